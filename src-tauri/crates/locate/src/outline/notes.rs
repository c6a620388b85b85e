//! Pairs each note with its call. A research service gathers the notes at the end, far from the pages that they are on.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::Part;
use super::parts::court_words;
use crate::cell::Marks;
use crate::text::{Piece, Role, Text};
use crate::{LandmarkKind, layout};

/// How many calls back a footnote's own may be.
const CALLS_ON_A_PAGE: usize = 40;
/// How many calls may have no note at the end, as exponents do, before the next that has.
const CALLS_SKIPPED: usize = 4;

/// A note, or so much of it as is on one page.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub cells: Range<usize>,
    pub label: Option<String>,
    pub call: Option<usize>,
    pub at_end: bool,
}

struct Reader<'a> {
    text: &'a Text,
    /// Offsets and labels.
    calls: Vec<(usize, String)>,
    /// How many of them have been passed by the notes so far.
    answered: usize,
    notes: Vec<Note>,
}

pub(super) fn read(text: &Text, parts: &[(usize, Option<Part>)]) -> Vec<Note> {
    let mut reader = Reader { text, calls: Vec::new(), answered: 0, notes: Vec::new() };
    // The text takes up again where another opinion begins, or a page that has not been seen yet.
    let mut resumptions: Vec<usize> = parts.iter().map(|part| part.0).chain(new_pages(text)).collect();
    resumptions.sort_unstable();
    let (mut resumptions, mut at_end) = (resumptions.into_iter().peekable(), false);
    for piece in &text.pieces {
        while resumptions.next_if(|offset| *offset < piece.line.cells.end).is_some() {
            at_end = false;
        }
        match piece.role {
            Role::Note => reader.footnote(piece),
            Role::Body | Role::ParagraphNumber if at_end || reader.opens_endnotes(piece) => {
                reader.endnote(piece, at_end);
                at_end = true;
            }
            Role::Body => reader.note_calls(piece),
            _ => {}
        }
    }
    reader.notes
}

fn new_pages(text: &Text) -> Vec<usize> {
    let mut seen = std::collections::HashSet::new();
    let is_next = |star: &&layout::Star| {
        let follows = seen.contains(&(star.stars, star.number.wrapping_sub(1)));
        // Lexis numbers its own pages through the notes as well.
        seen.insert((star.stars, star.number)) && follows && star.stars == 1
    };
    text.stars.iter().filter(is_next).map(|star| star.cells.start).collect()
}

impl Reader<'_> {
    fn note_calls(&mut self, piece: &Piece) {
        let mut offset = piece.line.cells.start;
        for run in self.text.cells_of(piece).chunk_by(|a, b| a.is(Marks::CALL) == b.is(Marks::CALL)) {
            if run[0].is(Marks::CALL) {
                let written: String = run.iter().map(|cell| cell.ch).nfkc().collect();
                let labels = written.split(['[', ']', '(', ')', ',', '/']).filter(|label| !label.is_empty());
                self.calls.extend(labels.map(|label| (offset, label.to_owned())));
            }
            offset += run.len();
        }
    }

    fn footnote(&mut self, piece: &Piece) {
        let (cells, before) = (piece.line.cells.clone(), piece.previous.map(|at| &self.text.pieces[at]));
        let label = layout::note_label(self.text.cells_of(piece), before.map(|it| self.text.cells_of(it)));
        if label.is_none() && before.is_some() {
            return self.go_on(cells);
        }
        let recent = self.calls.len().saturating_sub(CALLS_ON_A_PAGE)..self.calls.len();
        let call = recent.rev().find(|&at| Some(&self.calls[at].1) == label.as_ref());
        self.answered = self.answered.max(call.map_or(0, |at| at + 1));
        self.notes.push(Note { cells, label, call: call.map(|at| self.calls[at].0), at_end: false });
    }

    fn go_on(&mut self, cells: Range<usize>) {
        match self.notes.last_mut() {
            Some(last) if last.cells.end == cells.start => last.cells.end = cells.end,
            Some(last) => {
                let rest = Note { cells, ..last.clone() };
                self.notes.push(rest);
            }
            None => {}
        }
    }

    fn opens_endnotes(&self, piece: &Piece) -> bool {
        let (text, cells) = (self.text, self.text.cells_of(piece));
        if text.stars.is_empty() && self.answered == self.calls.len() {
            return false;
        }
        if cells.len() <= 9
            && matches!(&*court_words(cells), "Footnotes" | "FOOTNOTES" | "NOTES" | "Endnotes" | "ENDNOTES")
        {
            return true;
        }
        if text.has_own_pages {
            return false;
        }
        let declared = text.landmarks.over(LandmarkKind::Note, piece.line.cells.clone());
        let is_declared = declared.iter().any(|(offset, label)| *offset == piece.line.cells.start && !label.is_empty());
        // "[1]" opens a note only where the call is written so. Otherwise it numbers a paragraph or a headnote.
        let is_bracketed = self.calls.get(self.answered).is_some_and(|call| text.cells[call.0].ch == '[');
        let is_marked = cells[0].is(Marks::RAISED) || (cells[0].ch == '[' && is_bracketed);
        is_declared || (is_marked && piece.role == Role::Body && self.call_of(piece) == Some(self.answered))
    }

    /// The index of the call that this line answers, if it opens a note.
    fn call_of(&self, piece: &Piece) -> Option<usize> {
        let cells = self.text.cells_of(piece);
        let (label, raised) = layout::opening_mark(cells)?;
        let before = piece.previous.map(|at| &self.text.pieces[at]);
        let is_fresh =
            |it: &Piece| layout::is_finished(self.text.cells_of(it)) || layout::ends_paragraph(self.text, it, piece);
        let awaited = self.answered..self.calls.len().min(self.answered + CALLS_SKIPPED);
        awaited
            .into_iter()
            .find(|&at| self.calls[at].1 == label)
            .filter(|_| raised || cells.len() <= 5 || before.is_none_or(is_fresh))
    }

    fn endnote(&mut self, piece: &Piece, goes_on: bool) {
        let cells = piece.line.cells.clone();
        if let Some(at) = self.call_of(piece) {
            self.answered = at + 1;
            let (call, label) = self.calls[at].clone();
            return self.notes.push(Note { cells, label: Some(label), call: Some(call), at_end: true });
        }
        // The next note, whose call was not seen, must not pass for the rest of the last.
        let next =
            self.notes.last().and_then(|last| last.label.as_ref()?.parse::<u32>().ok()).map(|it| (it + 1).to_string());
        let opens_next = layout::opening_mark(self.text.cells_of(piece)).is_some_and(|mark| Some(mark.0) == next);
        if goes_on && !opens_next {
            return self.go_on(cells);
        }
        self.notes.push(Note { cells, label: None, call: None, at_end: true });
    }
}
