//! The citations that a file gives for itself, in its caption, its running heads and a research service's key.

use std::sync::LazyLock;

use regex::Regex;

use crate::cell::spelled;
use crate::fold::bare_word;
use crate::text::{Piece, Role, Text};

/// How many lines are searched before the first star page.
const CAPTION_LINES: usize = 80;

/// A volume of a reporter, or a year of a database.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Citation {
    pub volume: u32,
    /// Its letters and digits, in lower case: "f3d".
    pub reporter: String,
    /// The first page, or a database's number for the decision.
    pub page: Option<u32>,
}

impl Citation {
    pub fn new(volume: &str, reporter: &str, page: Option<&str>) -> Option<Self> {
        let reporter = match &*bare_word(reporter) {
            "supct" => "sct".to_owned(),
            "fedappx" | "fedapp" => "fappx".to_owned(),
            other => other.to_owned(),
        };
        Some(Self { volume: volume.parse().ok()?, reporter, page: page.and_then(|page| page.parse().ok()) })
    }

    /// Its pages are cited with a star.
    pub fn is_database(&self) -> bool {
        self.reporter == "wl" || self.reporter.ends_with("lexis")
    }
}

static CITATION: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(
        r"([0-9]{1,4}) ((?:[A-Z][A-Za-z'’&]*\.? ?){1,6}(?:[0-9](?:d|th|nd|rd) ?)?) ([0-9]+)(?: (\*+)(?:[;,]|$))?",
    )
    .ok()
});

/// In order, each with the number of stars that Lexis's key gives it: `801 F.3d 72 *; 2015 U.S. App. LEXIS 15572 **`.
pub(super) fn citations(text: &Text) -> Vec<(Citation, Option<usize>)> {
    let first_star = text.stars.first().map_or(0, |star| star.cells.start);
    let caption = text.pieces.iter().take(CAPTION_LINES).take_while(|piece| piece.line.cells.start < first_star);
    let is_list = |piece: &Piece| piece.line.cells.len() == 12 && spelled(text.cells_of(piece)) == "All Citations";
    let listed = text.pieces.iter().skip_while(|piece| !is_list(piece)).take(3);
    let mut citations = Vec::new();
    for piece in caption.chain(listed) {
        let mut line = spelled(text.cells_of(piece));
        // The key may run on to a second line.
        if let Some(next) = piece.next.filter(|_| line.contains(" *;")) {
            line = format!("{line} {}", spelled(text.cells_of(&text.pieces[next])));
        } else if is_prose(&line) || piece.previous.is_some_and(|at| runs_on(&spelled(text.cells_of(&text.pieces[at]))))
        {
            continue;
        }
        for parts in CITATION.iter().flat_map(|citation| citation.captures_iter(&line)) {
            let stars = parts.get(4).map(|stars| stars.len());
            citations.extend(Citation::new(&parts[1], &parts[2], Some(&parts[3])).map(|citation| (citation, stars)));
        }
    }
    citations
}

/// A treatment flag, a history and the opinion itself cite other decisions, and do so in sentences.
fn is_prose(line: &str) -> bool {
    let in_names = ["v.", "vs.", "of", "the", "and", "as:", "re", "ex", "rel.", "et", "al.", "al.,", "for", "de", "in"];
    line.split(' ').any(|word| word == "See" || (word.starts_with(char::is_lowercase) && !in_names.contains(&word)))
}

fn runs_on(line: &str) -> bool {
    is_prose(line) && (line.ends_with([',', ';']) || line.ends_with(char::is_lowercase)) && line.len() > 30
}

/// The U.S. Reports say on every other page which volume they are. A slip opinion has a blank for its page.
pub(super) fn printed_in(text: &Text) -> Option<Citation> {
    let pieces = text.leaves.iter().take(8).flat_map(|leaf| &text.pieces[leaf.pieces.clone()]);
    pieces.filter(|piece| piece.role == Role::Furniture && text.stars.is_empty()).find_map(|piece| {
        let head = spelled(text.cells_of(piece));
        let (before, after) = head.split_once(" U. S.").or_else(|| head.split_once(" U.S."))?;
        let is_own = before.contains("Cite as") || after.is_empty();
        Citation::new(before.rsplit(' ').next()?, "U.S.", None).filter(|_| is_own)
    })
}
