//! The sentence that opens an opinion by naming its author: "JUSTICE ALDER, with whom JUSTICE BIRCH joins, dissenting."

use super::Part;
use super::parts::court_words;
use crate::cell::Marks;
use crate::layout::is_finished;
use crate::text::{Piece, Text};

const MOST_LINES: usize = 5;
const TITLES: [&str; 8] = ["justice", "justices", "judge", "j", "cj", "pj", "jj", "chancellor"];
/// All that a byline has in lower case. Any other word makes it a sentence about a judge.
const WORDS: [&str; 44] = [
    "with",
    "whom",
    "and",
    "join",
    "joins",
    "joined",
    "joining",
    "by",
    "as",
    "to",
    "in",
    "part",
    "the",
    "of",
    "for",
    "except",
    "all",
    "but",
    "from",
    "denial",
    "rehearing",
    "en",
    "banc",
    "certiorari",
    "concurring",
    "dissenting",
    "specially",
    "judgment",
    "result",
    "only",
    "delivered",
    "announced",
    "opinion",
    "court",
    "de",
    "van",
    "after",
    "stating",
    "making",
    "foregoing",
    "statement",
    "case",
    "facts",
    "above",
];
/// A citation, a list of the panel or the name of the judge below.
const NOT_AN_AUTHOR: [&str; 10] = ["see", "cf", "but", "id", "accord", "before", "present", "hon", "honorable", "by"];

/// The part that this line opens, if it is a byline.
pub(super) fn read(text: &Text, piece: &Piece) -> Option<Part> {
    let cells = text.cells_of(piece);
    // Its first lower-case word comes after a title or a comma, which rules out most lines at a glance.
    let lower = cells.iter().position(|cell| cell.is(Marks::SPACE) && cell.ch.is_lowercase()).unwrap_or(cells.len());
    if !cells[..lower].iter().any(|cell| matches!(cell.ch, 'J' | ',')) {
        return None;
    }
    let before = piece.previous.map(|at| &text.pieces[at]);
    let opens_paragraph = before.is_none_or(|it| {
        is_finished(text.cells_of(it)) || crate::layout::ends_paragraph(text, it, piece) || is_short(text, it)
    });
    let mut byline = Byline::default();
    for line in std::iter::successors(Some(piece), |it| it.next.map(|at| &text.pieces[at])).take(MOST_LINES) {
        let words = court_words(text.cells_of(line));
        let mut words = words.split(' ').peekable();
        while let Some(word) = words.next() {
            byline.add(word)?;
            let ends_line = words.peek().is_none();
            // "BIRCH, J. (dissenting)." has not ended at the title.
            if words.peek().is_some_and(|next| next.starts_with('(')) && byline.separate.is_none() {
                continue;
            }
            if let Some(part) = byline.part(word, ends_line).filter(|_| opens_paragraph) {
                return Some(part);
            }
        }
        // A running head, in a text that was copied from a slip opinion.
        if byline.length <= 6
            && byline.broken.is_empty()
            && byline.has_title
            && matches!(&*byline.last, "concurring" | "dissenting" | "judgment")
            && !text.has_own_pages
        {
            return byline.separate;
        }
    }
    None
}

/// A heading, or a line that ends with a footnote call or a star page.
fn is_short(text: &Text, piece: &Piece) -> bool {
    piece.line.cells.len() < 24 || text.cells[piece.line.cells.end - 1].is(Marks::CALL | Marks::STAR)
}

#[derive(Default)]
struct Byline {
    length: usize,
    first: String,
    last: String,
    /// The half of a word that a line's end broke.
    broken: String,
    /// Its first word is in capitals, as no sentence's is.
    in_capitals: bool,
    has_title: bool,
    has_comma: bool,
    parentheses: usize,
    separate: Option<Part>,
    delivered: bool,
    announced: bool,
}

impl Byline {
    /// `None` when no byline has such a word.
    fn add(&mut self, word: &str) -> Option<()> {
        if let Some(half) = word.strip_suffix('-') {
            self.broken = half.to_owned();
            return Some(());
        }
        let word = std::mem::take(&mut self.broken) + word;
        let bare = crate::fold::bare_word(&word);
        let is_name = word.trim_start_matches('(').starts_with(char::is_uppercase)
            && !word.contains(|ch: char| ch.is_ascii_digit());
        if !(is_name || bare.is_empty() || WORDS.contains(&&*bare))
            || (self.length == 0 && NOT_AN_AUTHOR.contains(&&*bare))
        {
            return None;
        }
        self.parentheses = (self.parentheses + word.matches('(').count()).checked_sub(word.matches(')').count())?;
        self.has_title |= TITLES.contains(&&*bare);
        self.has_comma |= word.ends_with(',');
        match &*bare {
            "dissenting" => self.separate = Some(Part::Dissent),
            "concurring" => self.separate = self.separate.or(Some(Part::Concurrence)),
            "delivered" => self.delivered = true,
            "announced" => self.announced = true,
            _ => {}
        }
        if self.length == 0 {
            self.first.clone_from(&bare);
            self.in_capitals = word.chars().filter(|ch| ch.is_uppercase()).count() >= 3;
        }
        (self.length, self.last) = (self.length + 1, bare);
        Some(())
    }

    /// The part that it opens, if it ends with this word.
    fn part(&self, word: &str, ends_line: bool) -> Option<Part> {
        if !self.has_title || self.parentheses > 0 || !self.broken.is_empty() {
            return None;
        }
        // A syllabus ends by saying who wrote what, in the form "ALDER, J., announced the judgment of the Court".
        if self.announced && self.last == "court" && matches!(&*self.first, "justice" | "chief" | "mr" | "the") {
            return Some(Part::Opinion);
        }
        if !word.ends_with(['.', ':']) {
            return None;
        }
        match self.separate {
            Some(part) => (ends_line || WORDS.contains(&&*self.last)).then_some(part),
            None if self.delivered => (self.last == "court").then_some(Part::Opinion),
            None => {
                let names_author =
                    self.has_comma && self.length <= 9 && TITLES.contains(&&*self.last) && self.last != "jj";
                (names_author && self.first != "the" && (ends_line || self.in_capitals || word.ends_with(':')))
                    .then_some(Part::Opinion)
            }
        }
    }
}
