//! A whole source: its characters, and which of its lines are body, footnote or furniture.

use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use crate::cell::{Cell, Marks};
use crate::index::Index;
use crate::landmark::Landmarks;
use crate::layout::Star;
use crate::outline::Outline;
use crate::page::Line;
use crate::transcript::Transcript;
use crate::{Gap, Glyph, Landmark, Page, Rect, Sheet, Turn, fold, layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Body,
    Note,
    /// A running head or foot, page number, stamp or watermark.
    Furniture,
    LineNumber,
    ParagraphNumber,
    /// A time stamp, or a star page's number repeated beside its line.
    Margin,
}

impl Role {
    pub fn is_prose(self) -> bool {
        matches!(self, Self::Body | Self::Note)
    }
}

/// A line, or the margin number split from one.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub line: Line,
    /// From 0.
    pub page: usize,
    pub role: Role,
    /// The line of the same body or footnote that is read next.
    pub next: Option<usize>,
    pub previous: Option<usize>,
    /// What is printed before it does not lead to it: pages are missing, or it is in another language.
    pub cut_off: bool,
}

#[derive(Debug)]
pub(crate) struct Leaf {
    pub size: (f32, f32),
    pub turn: Turn,
    pub pieces: Range<usize>,
    pub first_cell: usize,
    pub unread: bool,
    pub printed: Option<String>,
    /// The number to cite. It is the printed one, unless that is only a reminder of where the decision began.
    pub folio: Option<String>,
    /// Other numbers that a citation could mean: a filing stamp's, the file's label, one implied by the next page.
    pub also_known_as: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct PageInfo {
    pub width: f32,
    pub height: f32,
    pub printed_page: Option<String>,
}

/// Offsets into it count characters, whitespace excluded.
#[derive(Debug)]
pub struct Text {
    pub(crate) cells: Vec<Cell>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) leaves: Vec<Leaf>,
    /// False when the pages are Citelight's layout, whose numbers no locator can mean.
    pub(crate) has_own_pages: bool,
    pub(crate) recognised: bool,
    pub(crate) landmarks: Landmarks,
    pub(crate) index: Index,
    pub(crate) stars: Vec<Star>,
    /// A research service's numbers for headnotes and paragraphs. Like star pages, they are marked `STAR`.
    pub(crate) editors_numbers: Vec<Range<usize>>,
    pub(crate) transcript: Transcript,
    pub(crate) outline: Outline,
}

impl Text {
    /// The pages of a source that came with its own layout.
    pub fn new(pages: Vec<Page>) -> Self {
        Self::indexed(layout::analyse(pages, true), &[])
    }

    /// Pages read by OCR.
    pub fn recognised(pages: Vec<Page>) -> Self {
        Self { recognised: true, ..Self::new(pages) }
    }

    /// Pages that Citelight laid out, with the landmarks that it knows. Other kinds are read from the pages.
    pub fn typeset(pages: Vec<Page>, declared: &[Landmark]) -> Self {
        let mut text = layout::analyse(pages, false);
        text.leaves.iter_mut().for_each(|leaf| (leaf.printed, leaf.folio) = (None, None));
        Self::indexed(text, declared)
    }

    fn indexed(mut text: Self, declared: &[Landmark]) -> Self {
        text.landmarks = Landmarks::new(&text, declared);
        text.outline = Outline::new(&text);
        text.index = Index::new(&text);
        text
    }

    /// Unformatted text, on one endless page.
    pub fn plain(text: &str) -> Self {
        const SIZE: f32 = 10.0;
        let mut glyphs = Vec::new();
        for (row, line) in text.lines().enumerate() {
            let (baseline, mut gap) = ((row + 1) as f32 * 1.2 * SIZE, Gap::Space);
            for (column, ch) in line.chars().enumerate() {
                if ch.is_whitespace() {
                    gap = Gap::Space;
                } else if ch != fold::SOFT_HYPHEN {
                    let left = column as f32 * SIZE / 2.0;
                    let ink = Rect::between((left, baseline - SIZE), (left + SIZE / 2.0, baseline));
                    let (origin, gap) = ((left, baseline), std::mem::replace(&mut gap, Gap::None));
                    glyphs.push(Glyph { ch, ink, origin, size: SIZE, turn: Turn::Right, gap, unmapped: false });
                }
            }
        }
        let height = glyphs.last().map_or(0.0, |glyph| glyph.origin.1) + SIZE;
        Self::typeset(vec![Page::read(&Sheet { width: 612.0, height, glyphs, ..Sheet::default() })], &[])
    }

    pub fn pages(&self) -> Vec<PageInfo> {
        let info =
            |leaf: &Leaf| PageInfo { width: leaf.size.0, height: leaf.size.1, printed_page: leaf.printed.clone() };
        self.leaves.iter().map(info).collect()
    }

    /// Pages, from 1, that show something but have no usable text: scans, and pages whose fonts are garbled.
    pub fn unread_pages(&self) -> Vec<u32> {
        (1..).zip(&self.leaves).filter(|(_, leaf)| leaf.unread).map(|(page, _)| page).collect()
    }

    pub fn is_all_unread(&self) -> bool {
        self.leaves.iter().all(|leaf| leaf.unread)
    }

    pub fn len(&self) -> usize {
        self.cells.len()
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    pub(crate) fn leaf(&self, page: u32) -> Option<&Leaf> {
        self.leaves.get((page as usize).checked_sub(1)?)
    }

    /// The piece that holds an offset; past the last piece when the offset is past the text.
    pub(crate) fn piece_at(&self, offset: usize) -> usize {
        self.pieces.partition_point(|piece| piece.line.cells.end <= offset)
    }

    pub(crate) fn cells_of(&self, piece: &Piece) -> &[Cell] {
        &self.cells[piece.line.cells.clone()]
    }

    #[inline]
    pub(crate) fn starts_word(&self, at: usize) -> bool {
        // The index asks this of every character, and most are plain letters after plain letters.
        let is_plain = |cell: Cell| cell.ch.is_ascii_alphabetic() && !cell.is(Marks::CALL | Marks::STAR);
        let cell = self.cells[at];
        let is_inside = at > 0 && !cell.is(Marks::SPACE) && is_plain(cell) && is_plain(self.cells[at - 1]);
        !is_inside && !cell.is(Marks::JOINED) && self.is_edge(at)
    }

    pub(crate) fn ends_word(&self, end: usize) -> bool {
        !self.cells[end - 1].is(Marks::HYPHEN) && self.is_edge(end)
    }

    /// "lawful" is not in "unlawful", nor "exempt" in "non-exempt", "can" in "can't" or "10" in "10,000".
    fn is_edge(&self, at: usize) -> bool {
        let Some(after) = self.cells.get(at).filter(|cell| at > 0 && !cell.is(Marks::SPACE)) else { return true };
        let before = self.cells[at - 1];
        if (before.marks ^ after.marks).intersects(Marks::CALL | Marks::STAR) {
            return !self.is_star_in_word(if after.is(Marks::STAR) { at } else { at - 1 });
        }
        match (before.ch.is_alphanumeric(), after.ch.is_alphanumeric()) {
            (true, true) => is_unspaced_script(before.ch) || is_unspaced_script(after.ch),
            (true, false) => !self.binds(at) || self.is_possessive(at),
            (false, true) => !self.binds(at - 1),
            (false, false) => true,
        }
    }

    /// "house" is not in "ware*213house".
    fn is_star_in_word(&self, at: usize) -> bool {
        let Some(star) = self.star_at(at).filter(|star| star.cells.start > 0) else { return false };
        let before = self.cells[star.cells.start - 1].ch;
        (before.is_alphabetic() || before == '-')
            && self.attached(star.cells.start).is_some()
            && self.attached(star.cells.end).is_some_and(char::is_alphabetic)
    }

    pub(crate) fn star_at(&self, offset: usize) -> Option<&Star> {
        let at = self.stars.partition_point(|star| star.cells.end <= offset);
        self.stars.get(at).filter(|star| star.cells.contains(&offset))
    }

    fn attached(&self, at: usize) -> Option<char> {
        self.cells.get(at).filter(|cell| !cell.is(Marks::SPACE | Marks::CALL)).map(|cell| cell.ch)
    }

    /// Whether the mark here holds two parts of one word or number together.
    fn binds(&self, at: usize) -> bool {
        let (Some(mark), Some(before)) = (self.attached(at), at.checked_sub(1)) else { return false };
        let (before, after) = (self.cells[before].ch, self.attached(at + 1).unwrap_or(' '));
        match mark {
            '.' | ',' => before.is_ascii_digit() && after.is_ascii_digit(),
            _ if self.cells[at].is(Marks::HYPHEN) => true,
            _ => (mark == '-' || fold::is_single_quote(mark)) && before.is_alphanumeric() && after.is_alphanumeric(),
        }
    }

    fn is_possessive(&self, at: usize) -> bool {
        fold::is_single_quote(self.cells[at].ch)
            && self.attached(at + 1) == Some('s')
            && !self.attached(at + 2).is_some_and(char::is_alphanumeric)
    }
}

/// Thai, Japanese and Chinese put no spaces between words.
pub(crate) fn is_unspaced_script(ch: char) -> bool {
    matches!(ch, '\u{E00}'..='\u{E7F}' | '\u{3040}'..='\u{9FFF}')
}
