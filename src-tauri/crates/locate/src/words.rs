//! The text word by word, in the order it is read.

mod blanks;
mod stamps;

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

pub use self::blanks::{Blank, BlankKind};
use crate::Rect;
use crate::cell::{Marks, first_word, spelled};
use crate::index::Key;
use crate::page::Line;
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Word {
    /// With its punctuation, and without a hyphen that broke it at a line's end.
    pub text: String,
    pub start: usize,
    pub end: usize,
    /// The word with that hyphen kept, which may be its real spelling.
    pub hyphenated: Option<String>,
}

/// A word as it is printed on one line.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PlacedWord {
    pub text: String,
    pub start: usize,
    pub end: usize,
    pub rect: Rect,
}

impl Text {
    /// Up to `count` words from `offset` on, in the same body or footnote, without furniture or footnote calls.
    pub fn words_after(&self, offset: usize, count: usize) -> Vec<Word> {
        let first = Some(self.piece_at(offset)).filter(|&at| at < self.pieces.len());
        let lines = std::iter::successors(first, |&at| self.pieces[at].next).map(|at| &self.pieces[at].line.cells);
        self.words_in(lines.map(|line| line.start.max(offset)..line.end), count)
    }

    /// Up to `count` words that lead to `offset`, in reading order.
    pub fn words_before(&self, offset: usize, count: usize) -> Vec<Word> {
        let last = self.piece_at(offset).min(self.pieces.len().saturating_sub(1));
        let (mut lines, mut spaces) = (Vec::new(), 0);
        for at in std::iter::successors(self.pieces.get(last).map(|_| last), |&at| self.pieces[at].previous) {
            let line = self.pieces[at].line.cells.start..self.pieces[at].line.cells.end.min(offset);
            let starts_word = |at: &usize| {
                self.cells[*at].marks & (Marks::SPACE | Marks::JOINED | Marks::STAR | Marks::CALL) == Marks::SPACE
            };
            spaces += line.clone().filter(starts_word).count();
            lines.push(line);
            if spaces > count {
                break;
            }
        }
        let mut words = self.words_in(lines.into_iter().rev(), usize::MAX);
        words.split_off(words.len().saturating_sub(count))
    }

    fn words_in(&self, lines: impl Iterator<Item = Range<usize>>, count: usize) -> Vec<Word> {
        let mut words: Vec<Word> = Vec::new();
        let mut space = true;
        for at in lines.flatten() {
            let cell = self.cells[at];
            space |= cell.is(Marks::SPACE) && !cell.is(Marks::JOINED);
            if cell.is(Marks::STAR | Marks::CALL) {
                continue;
            }
            if std::mem::take(&mut space) {
                if words.len() == count {
                    break;
                }
                words.push(Word { text: String::new(), start: at, end: at, hyphenated: None });
            }
            let Some(word) = words.last_mut() else { break };
            word.end = at + 1;
            if cell.is(Marks::HYPHEN) && !self.cells[at - 1].ch.is_ascii_digit() {
                word.hyphenated.get_or_insert_with(|| word.text.clone());
            } else {
                word.text.push(cell.ch);
            }
            if let Some(hyphenated) = &mut word.hyphenated {
                hyphenated.push(cell.ch);
            }
        }
        words
    }

    /// Whether the hyphen that ends a line is part of the word's spelling, as far as this source shows.
    /// This only chooses how the source's words are written out; a match may read the hyphen either way.
    pub(crate) fn is_real_hyphen(&self, at: usize) -> bool {
        let piece = &self.pieces[self.piece_at(at)];
        let Some(next) = piece.next.map(|next| self.cells_of(&self.pieces[next])) else { return true };
        let before = &self.cells[piece.line.cells.start..at];
        let head = &before[before.iter().rposition(|cell| !cell.ch.is_alphabetic()).map_or(0, |mark| mark + 1)..];
        let head = &head[head.iter().rposition(|cell| cell.is(Marks::SPACE)).unwrap_or(0)..];
        let tail: Vec<char> =
            next[..first_word(next)].iter().map(|cell| cell.ch).take_while(|ch| ch.is_alphabetic()).collect();
        let (Some(last), Some(first)) = (head.last(), tail.first()) else { return true };
        if last.ch.is_lowercase() && first.is_uppercase() {
            return true;
        }
        let compound: Vec<char> = head.iter().map(|cell| cell.ch).chain(['-']).chain(tail).collect();
        let printed_at = |start: usize| {
            self.cells[start..].iter().map(|cell| cell.ch).take(compound.len()).eq(compound.iter().copied())
        };
        let unbroken = |start: usize| !self.cells[start + head.len()].is(Marks::HYPHEN);
        let in_compound =
            before.len() > head.len() && !head[0].is(Marks::SPACE) && before[before.len() - head.len() - 1].ch == '-';
        in_compound
            || self
                .index
                .beginning(Key::of(compound.iter().copied()))
                .take(200)
                .any(|start| printed_at(start) && unbroken(start))
    }

    /// The offsets of a page's characters. Pages count from 1.
    pub fn page_offsets(&self, page: u32) -> Range<usize> {
        let end = self.leaves.get(page as usize).map_or(self.cells.len(), |next| next.first_cell);
        self.leaf(page).map_or(0..0, |leaf| leaf.first_cell..end)
    }

    /// Whether the character at an offset is a letter or a digit.
    pub fn is_letter_at(&self, offset: usize) -> bool {
        self.cells.get(offset).is_some_and(|cell| cell.ch.is_alphanumeric())
    }

    /// Every word printed on a page, from 1, furniture included.
    pub fn page_words(&self, page: u32) -> Vec<PlacedWord> {
        let Some(leaf) = self.leaf(page) else { return Vec::new() };
        let mut words = Vec::new();
        for piece in &self.pieces[leaf.pieces.clone()] {
            let mut start = piece.line.cells.start;
            for cells in self.cells_of(piece).chunk_by(|_, next| !next.is(Marks::SPACE)) {
                let line = Line { left: cells[0].left(), right: cells[cells.len() - 1].right(), ..piece.line.clone() };
                let rect = line.turn.displayed(line.rect(), leaf.size).rounded();
                words.push(PlacedWord { text: spelled(cells), start, end: start + cells.len(), rect });
                start += cells.len();
            }
        }
        words
    }
}
