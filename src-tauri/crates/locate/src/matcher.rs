//! Finds words in a text, character for character, passing over layout and nothing else.

use std::collections::HashSet;
use std::ops::Range;

use unicode_normalization::char::compose;

use crate::cell::{Cell, Marks};
use crate::fold::{self, Needle};
use crate::lines::SMALL_CAPITAL;
use crate::spacing::Spacing;
use crate::text::{Role, Text};
use crate::{Folding, Passage};

/// The most pieces of furniture and footnote between two lines of one passage.
const MOST_PASSED: usize = 600;
/// The most characters that one folded character stands for.
const LOOKAHEAD: usize = 4;

/// One way of reading the text against the needle.
#[derive(Clone)]
struct Reading {
    cell: usize,
    letter: usize,
    piece: usize,
    /// The last line of body or footnote that was matched, which says where the prose goes on.
    prose: Option<usize>,
    /// Where the stretch now being matched began.
    from: usize,
    /// The last character that was matched.
    last: Option<usize>,
    /// The stretches before it, as an index into `Search::trail`.
    earlier: Option<usize>,
}

struct Search<'a> {
    text: &'a Text,
    needle: &'a Needle,
    folding: Folding,
    whole_words: bool,
    open: Vec<Reading>,
    trail: Vec<(Range<usize>, Option<usize>)>,
    /// A line's end and the next line's start are one offset, so the piece tells them apart.
    tried: HashSet<(usize, usize, usize)>,
}

impl Text {
    /// Every occurrence, from a word's edge to a word's edge, in order.
    pub fn find(&self, words: &str, folding: Folding) -> Vec<Passage> {
        let words = if folding.drop_quotes {
            words.trim_matches(|ch: char| ch.is_whitespace() || fold::is_quote(ch))
        } else {
            words
        };
        let mut found = self.occurrences(words, folding, true);
        // Text that is copied from a transcript has the reporter's white padding dots in it.
        if found.is_empty() && words.contains('·') && !self.transcript.lines.is_empty() {
            found = self.occurrences(&words.replace('·', " "), folding, true);
        }
        found.retain(|passage| !self.transcript.is_word_index(passage.start));
        found
    }

    /// What a reader types into a find box: any letter case or typography, and the last word may be unfinished.
    pub fn search(&self, typed: &str) -> Vec<Passage> {
        self.occurrences(typed, Folding { case: true, compatibility: true, ..Folding::TYPOGRAPHY }, false)
    }

    fn occurrences(&self, words: &str, folding: Folding, whole_words: bool) -> Vec<Passage> {
        let needle = Needle::new(words);
        let Some(&first) = needle.chars.first() else { return Vec::new() };
        let (open, trail, tried) = Default::default();
        let mut search = Search { text: self, needle: &needle, folding, whole_words, open, trail, tried };
        let mut found: Vec<Vec<Range<usize>>> = Vec::new();
        for start in self.index.starts(&needle.chars) {
            let opens = self.cells[start].ch == first || search.reconcile(start, self.cells.len(), 0).is_some();
            let Some(spans) = opens.then(|| search.from(start)).flatten() else { continue };
            // Two readings that end together are one occurrence, as when its first word is also a margin number.
            let end = |spans: &[Range<usize>]| spans.last().map(|span| span.end);
            match found.last_mut().filter(|last| end(last) == end(&spans)) {
                Some(last) if !self.pieces[self.piece_at(last[0].start)].role.is_prose() => *last = spans,
                Some(_) => {}
                None => found.push(spans),
            }
        }
        found.into_iter().filter_map(|spans| self.passage_of(spans)).collect()
    }
}

impl Search<'_> {
    /// The stretches of text that spell the needle from `start`, if any do.
    fn from(&mut self, start: usize) -> Option<Vec<Range<usize>>> {
        let piece = self.text.piece_at(start);
        let prose = self.text.pieces[piece].role.is_prose().then_some(piece);
        self.trail.clear();
        self.tried.clear();
        self.open.clear();
        self.open.push(Reading { cell: start, letter: 0, piece, prose, from: start, last: None, earlier: None });
        while let Some(reading) = self.open.pop() {
            if let Some(done) = self.follow(reading) {
                let earlier = std::iter::successors(done.earlier, |&at| self.trail[at].1);
                let mut spans: Vec<_> = earlier.map(|at| self.trail[at].0.clone()).collect();
                spans.reverse();
                spans.push(done.from..done.cell);
                spans.retain(|span| !span.is_empty());
                return Some(spans);
            }
        }
        None
    }

    /// Matches to the end of the line, noting each other way in which the text could be read.
    fn follow(&mut self, mut at: Reading) -> Option<Reading> {
        let (cells, chars) = (&self.text.cells, &self.needle.chars);
        let piece = &self.text.pieces[at.piece];
        while at.letter < chars.len() {
            if at.cell == piece.line.cells.end {
                self.turn_line(&at, at.cell);
                return None;
            }
            let cell = cells[at.cell];
            if at.letter > 0 {
                self.note_omissions(&at);
            }
            if self.runs_into_exponent(&at) || !self.spacing_fits(&at) {
                return None;
            }
            let (used, spelled) = match cell.ch == chars[at.letter] {
                true => (1, 1),
                false => self.reconcile(at.cell, piece.line.cells.end, at.letter).or_else(|| self.stray(&at))?,
            };
            at.cell += used;
            at.last = if used > 0 { Some(at.cell - 1) } else { at.last };
            at.letter += spelled;
        }
        // Ending on the next line's margin number would make "within 12" of "within / 12  thirty days".
        let on_margin = matches!(piece.role, Role::LineNumber | Role::Margin) && at.prose.is_some();
        (at.cell > at.from && !on_margin && (!self.whole_words || self.text.ends_word(at.cell))).then_some(at)
    }

    fn reconcile(&self, cell: usize, end: usize, letter: usize) -> Option<(usize, usize)> {
        if self.folding == Folding::NONE {
            return None;
        }
        let cells = &self.text.cells[cell..end.min(cell + LOOKAHEAD)];
        if cells[0].is(SMALL_CAPITAL) && self.needle.chars[letter].to_uppercase().eq([cells[0].ch]) {
            return Some((1, 1));
        }
        let ahead: [char; LOOKAHEAD] = std::array::from_fn(|at| cells.get(at).map_or(' ', |cell| cell.ch));
        self.folding.reconcile(&ahead[..cells.len()], &self.needle.chars[letter..])
    }

    /// A mark that one side may have without the other.
    fn stray(&self, at: &Reading) -> Option<(usize, usize)> {
        let (ch, wanted) = (self.text.cells[at.cell].ch, self.needle.chars[at.letter]);
        if ch == '-' && self.needle.soft_before[at.letter] {
            return Some((1, 0));
        }
        // Text that is copied from a page with loose accents has them loose too.
        if let Some(&[first, second]) = self.needle.chars.get(at.letter..at.letter + 2) {
            let joined = |letter: char, accent: char| fold::combining(accent).and_then(|mark| compose(letter, mark));
            if joined(first, second) == Some(ch) || joined(second, first) == Some(ch) {
                return Some((1, 2));
            }
        }
        if !self.folding.drop_quotes {
            return None;
        }
        // An apostrophe inside a word is spelling: "we'll" is not "well".
        let inside = |letter: usize| !self.needle.space_before.get(letter).is_none_or(|space| *space);
        let letter_at = |letter: usize| self.needle.chars.get(letter).is_some_and(|ch| ch.is_alphanumeric());
        let in_needle_word =
            inside(at.letter) && inside(at.letter + 1) && letter_at(at.letter - 1) && letter_at(at.letter + 1);
        if fold::is_quote(ch) && self.text.ends_word(at.cell + 1) {
            Some((1, 0))
        } else {
            (fold::is_quote(wanted) && !in_needle_word).then_some((0, 1))
        }
    }

    /// "not able" is not "notable". A find box and OCR, which loses spaces, are not held to that.
    fn spacing_fits(&self, at: &Reading) -> bool {
        let Some(last) = at.last.filter(|_| self.whole_words && !self.text.recognised) else { return true };
        let quoted = &self.needle.chars[at.letter.saturating_sub(1)..=at.letter];
        if self.needle.soft_before[at.letter] || !quoted.iter().all(|ch| ch.is_alphanumeric()) {
            return true;
        }
        match self.text.spacing(last, at.cell, self.needle.space_before[at.letter]) {
            Spacing::Agrees => true,
            Spacing::Doubtful => self.folding != Folding::NONE,
            Spacing::Differs => false,
        }
    }

    /// A raised 2 after "10" does not make "102".
    fn runs_into_exponent(&self, at: &Reading) -> bool {
        let cells = &self.text.cells;
        let cell = cells[at.cell];
        cell.is(Marks::RAISED)
            && cell.ch.is_ascii_digit()
            && !self.needle.space_before[at.letter]
            && at.cell > at.from
            && cells[at.cell - 1].ch.is_ascii_digit()
            && !cells[at.cell - 1].is(Marks::RAISED)
    }

    /// A line-end hyphen, a star page or a footnote call may be left out.
    fn note_omissions(&mut self, at: &Reading) {
        let cells = &self.text.cells;
        let cell = cells[at.cell];
        let passable = if self.folding.footnote_calls { Marks::STAR | Marks::CALL } else { Marks::STAR };
        if cell.is(Marks::HYPHEN) {
            // "10-" and "20" are a range, never 1020.
            if !(cells[at.cell - 1].ch.is_ascii_digit() && self.needle.chars[at.letter].is_ascii_digit()) {
                self.turn_line(at, at.cell);
            }
        } else if cell.is(passable) {
            let (kind, line) = (cell.marks & passable, &self.text.pieces[at.piece].line.cells);
            // Of two star pages side by side, an excerpt may keep either.
            let goes_on =
                |cell: &Cell| cell.is(kind) && !(kind == Marks::STAR && cell.is(Marks::SPACE) && cell.ch != ']');
            if at.cell == line.start || !cells[at.cell - 1].is(kind) || !goes_on(&cell) {
                let length = 1 + cells[at.cell + 1..line.end].iter().take_while(|cell| goes_on(cell)).count();
                self.branch(at, at.cell, at.piece, at.cell + length);
            }
        } else if cell.ch == '-'
            && !cell.is(Marks::SPACE)
            && cells[..at.cell].last().is_some_and(|letter| letter.ch.is_alphabetic())
            && let Some(star) = self.text.star_at(at.cell + 1)
            && star.cells.end <= self.text.pieces[at.piece].line.cells.end
        {
            // The reporter's page ended in the middle of a word.
            self.branch(at, at.cell, at.piece, star.cells.end);
        }
    }

    /// Goes on at each piece that may follow this one. Prose is tried before furniture.
    fn turn_line(&mut self, at: &Reading, end: usize) {
        let pieces = &self.text.pieces;
        let here = &pieces[at.piece];
        // Furniture stands in an excerpt as words of its own: margin number 1 and "5 days" are not "15 days".
        let apart = self.needle.space_before[at.letter];
        if !here.role.is_prose() && !apart {
            return;
        }
        let onward = at.prose.and_then(|prose| pieces[prose].next).filter(|&next| next > at.piece);
        let mut adjacent = None;
        for (next, piece) in pieces.iter().enumerate().skip(at.piece + 1).take(MOST_PASSED) {
            if Some(next) == onward
                || piece.cut_off
                || (adjacent.is_some() && onward.is_none())
                || !self.text.runs_on(here.page, piece.page)
            {
                break;
            }
            if piece.role.is_prose() {
                adjacent = adjacent.or(Some(next));
            } else if apart {
                self.branch(at, end, next, piece.line.cells.start);
            }
        }
        for next in adjacent.into_iter().chain(onward) {
            self.branch(at, end, next, pieces[next].line.cells.start);
        }
    }

    fn branch(&mut self, at: &Reading, end: usize, piece: usize, cell: usize) {
        if self.tried.insert((piece, cell, at.letter)) {
            self.trail.push((at.from..end, at.earlier));
            let prose = if self.text.pieces[piece].role.is_prose() { Some(piece) } else { at.prose };
            let earlier = Some(self.trail.len() - 1);
            self.open.push(Reading { cell, letter: at.letter, piece, prose, from: cell, last: at.last, earlier });
        }
    }
}
