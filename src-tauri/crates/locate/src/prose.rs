//! The lines of body and notes, word by word, for a reader who puts paragraphs together from them.

use std::collections::HashMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::cell::{Cell, Marks, spelled};
use crate::layout;
use crate::text::{Piece, Role, Text};

/// How a paragraph is set in a file that Citelight laid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Form {
    Plain,
    Heading,
    Centred,
    /// Set in from the margin as a whole.
    Inset,
    /// An item of a list, or a row of a table.
    Item,
}

/// The start of a paragraph, or of a line within one, as the file has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Opening {
    pub form: Form,
    /// Only a line break stands before it.
    pub follows_on: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Word,
    /// A footnote's call, or the raised mark that opens the note.
    Call,
    StarPage,
}

/// Characters of one kind with no space among them.
#[derive(Clone, Debug, PartialEq)]
pub struct Token {
    pub text: String,
    pub kind: TokenKind,
    pub offsets: Range<usize>,
    pub after_space: bool,
    pub left: f32,
    pub right: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ProseLine {
    /// From 1.
    pub page: u32,
    pub baseline: f32,
    pub size: f32,
    pub is_note: bool,
    /// Known only where Citelight laid the pages out.
    pub opening: Option<Opening>,
    pub tokens: Vec<Token>,
}

impl Text {
    /// In reading order, without furniture or line numbers. A paragraph's number opens its line.
    pub fn prose_lines(&self) -> Vec<ProseLine> {
        let openings: HashMap<usize, Opening> = self.landmarks.openings().collect();
        let mut lines: Vec<ProseLine> = Vec::new();
        let (mut opening, mut number) = (None, None::<&Piece>);
        for piece in &self.pieces {
            let start = piece.line.cells.start;
            opening = openings.get(&start).copied().or(opening);
            let is_lost_note = piece.role == Role::Furniture && self.is_lost_note(piece, lines.last());
            let is_prose = piece.role.is_prose() || is_lost_note || self.recurs_by_chance(piece);
            if !is_prose && piece.role != Role::ParagraphNumber {
                continue;
            }
            let is_numbered = number.is_some_and(|it| it.page == piece.page && it.line.shares_row(&piece.line));
            number = (piece.role == Role::ParagraphNumber).then_some(piece);
            match lines.last_mut().filter(|_| is_numbered) {
                Some(line) => line.tokens.extend(self.tokens(piece)),
                None => lines.push(ProseLine {
                    page: piece.page as u32 + 1,
                    baseline: piece.line.baseline,
                    size: piece.line.size,
                    is_note: is_lost_note || self.outline.note_at(start).is_some() || piece.role == Role::Note,
                    opening: opening.take(),
                    tokens: self.tokens(piece),
                }),
            }
        }
        lines
    }

    /// The number that a page, from 1, bears: its own, or else one that its foot, a stamp or the next page gives it.
    pub fn page_number(&self, page: u32) -> Option<&str> {
        let leaf = self.leaf(page).filter(|_| self.has_own_pages)?;
        leaf.folio.as_deref().or(leaf.also_known_as.last().map(String::as_str))
    }

    /// Notes that say the same at the foot of nearby pages recur as a running foot does.
    fn is_lost_note(&self, piece: &Piece, before: Option<&ProseLine>) -> bool {
        let (cells, line) = (self.cells_of(piece), &piece.line);
        let goes_on = |before: &ProseLine| {
            before.is_note
                && before.page as usize == piece.page + 1
                && (before.size - line.size).abs() < 0.02 * line.size
                && (0.0..1.35 * line.size).contains(&(line.baseline - before.baseline))
                && before.tokens.first().is_some_and(|it| (-4.0..0.3).contains(&((line.left - it.left) / line.size)))
        };
        cells.iter().any(|cell| cell.ch.is_alphabetic())
            && (cells[0].is(Marks::CALL) || (layout::is_finished(cells) && before.is_some_and(goes_on)))
    }

    /// Where Citelight broke the pages, "Id. at 4." may open several of them. Its own label is each page's first row.
    fn recurs_by_chance(&self, piece: &Piece) -> bool {
        let (cells, label) = (self.cells_of(piece), &self.pieces[self.leaves[piece.page].pieces.start]);
        piece.role == Role::Furniture
            && !self.has_own_pages
            && !label.line.shares_row(&piece.line)
            && cells.iter().any(|cell| cell.ch.is_lowercase())
            && cells.last().is_some_and(|cell| !cell.ch.is_ascii_digit())
    }

    fn tokens(&self, piece: &Piece) -> Vec<Token> {
        let mut start = piece.line.cells.start;
        let mut tokens = Vec::new();
        for cells in self.cells_of(piece).chunk_by(|a, b| !b.is(Marks::SPACE) && kind(a) == kind(b)) {
            tokens.push(Token {
                text: spelled(cells),
                kind: kind(&cells[0]),
                offsets: start..start + cells.len(),
                after_space: tokens.is_empty() || cells[0].is(Marks::SPACE),
                left: cells[0].left(),
                right: cells[cells.len() - 1].right(),
            });
            start += cells.len();
        }
        tokens
    }
}

fn kind(cell: &Cell) -> TokenKind {
    if cell.is(Marks::STAR) {
        TokenKind::StarPage
    } else if cell.is(Marks::CALL) {
        TokenKind::Call
    } else {
        TokenKind::Word
    }
}
