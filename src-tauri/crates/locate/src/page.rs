//! One page: the glyphs that a reader of the file hands in, and the compact lines made of them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::cell::{self, Cell};
use crate::{Rect, Turn, lines};

/// What the text layer has between a glyph and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    None,
    Space,
    /// A guessed line break. Text layers also put one around a raised character, so geometry decides.
    Break,
}

/// One drawn character, other than a space.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    pub ch: char,
    pub ink: Rect,
    /// Where it stands on its baseline.
    pub origin: (f32, f32),
    pub size: f32,
    pub turn: Turn,
    pub gap: Gap,
    /// The font does not say what character this is.
    pub unmapped: bool,
}

impl Glyph {
    /// As it would be on a page of this size that was turned for it to read left to right.
    pub fn upright(&self, page: (f32, f32)) -> Self {
        let (ink, origin) = (self.turn.upright_rect(self.ink, page), self.turn.upright(self.origin, page));
        Self { ink, origin, turn: Turn::Right, ..*self }
    }
}

/// Everything known about a page, with the glyphs in the order the file draws them.
#[derive(Clone, Debug, Default)]
pub struct Sheet {
    pub width: f32,
    pub height: f32,
    /// The page label that the file declares.
    pub label: Option<String>,
    pub glyphs: Vec<Glyph>,
    /// Thin drawn lines, one of which may set off the footnotes.
    pub rules: Vec<Rect>,
    /// Pictures or outlines fill enough of the page to hold text of their own.
    pub pictorial: bool,
}

impl Sheet {
    /// The direction of most of its text.
    pub fn turn(&self) -> Turn {
        let mut counts = [0; Turn::ALL.len()];
        for run in self.glyphs.chunk_by(|a, b| a.turn == b.turn) {
            counts[run[0].turn as usize] += run.len();
        }
        Turn::ALL.into_iter().rev().max_by_key(|turn| counts[*turn as usize]).unwrap_or_default()
    }
}

/// A printed line, measured in the frame where it reads left to right. It is never empty.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Line {
    pub cells: Range<usize>,
    pub turn: Turn,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
}

impl Line {
    /// From the top of the ascenders to the foot of the descenders, in a typical text face.
    pub fn rect(&self) -> Rect {
        [self.left, self.baseline - 0.82 * self.size, self.right, self.baseline + 0.24 * self.size].into()
    }

    pub fn shares_row(&self, other: &Self) -> bool {
        self.turn == other.turn && (self.baseline - other.baseline).abs() < 0.5 * self.size.min(other.size)
    }

    pub fn shares_column(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right
    }
}

/// A page's lines in reading order.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Page {
    pub(crate) size: (f32, f32),
    pub(crate) label: Option<String>,
    /// The direction of most of its text.
    pub(crate) turn: Turn,
    #[serde(serialize_with = "cell::pack", deserialize_with = "cell::unpack")]
    pub(crate) cells: Vec<Cell>,
    pub(crate) lines: Vec<Line>,
    pub(crate) rules: Vec<Rect>,
    pub(crate) unread: bool,
}

/// A filing stamp and a few annotations on a scan stay under this many characters.
const STAMP_CHARACTERS: usize = 400;

impl Page {
    pub fn read(sheet: &Sheet) -> Self {
        Self::read_traced(sheet).0
    }

    /// Also gives, for each character of the page, the index of the glyph that it came from.
    pub fn read_traced(sheet: &Sheet) -> (Self, Vec<usize>) {
        let size = (sheet.width, sheet.height);
        let turn = sheet.turn();
        let (cells, lines, trace) = lines::gather(sheet, turn);
        let rules = sheet.rules.iter().map(|rule| turn.upright_rect(*rule, size));
        let rules = rules.filter(|rule| rule.width() > rule.height()).collect();
        let unread = (sheet.pictorial && cells.len() < STAMP_CHARACTERS) || is_garbled(&cells);
        (Self { size, label: sheet.label.clone(), turn, cells, lines, rules, unread }, trace)
    }

    /// Stands for a page whose words are not known. No passage runs across it.
    pub fn unread(width: f32, height: f32) -> Self {
        Self { size: (width, height), unread: true, ..Self::default() }
    }

    pub fn characters(&self) -> usize {
        self.cells.len()
    }

    /// Whether the lines divide the characters between them, as they must before a worker's page is believed.
    pub fn is_sound(&self) -> bool {
        let end = self
            .lines
            .iter()
            .try_fold(0, |at, line| (line.cells.start == at && line.cells.end > at).then_some(line.cells.end));
        end == Some(self.cells.len())
    }
}

/// A font with a wrong mapping yields unmapped characters, or a soup of symbols and digits. Colons and slashes do not
/// count, since a transcript's index and a table of dates are full of them.
fn is_garbled(cells: &[Cell]) -> bool {
    let share = |test: fn(&Cell) -> bool| cells.iter().filter(|cell| test(cell)).count() as f32 / cells.len() as f32;
    let unreadable = share(|cell| cell.ch == char::REPLACEMENT_CHARACTER || lines::is_private(cell.ch));
    let symbols =
        share(|cell| matches!(cell.ch, '!' | '#' | '&' | '*' | '+' | ';'..='@' | '\\' | '^' | '`' | '{'..='~'));
    cells.len() >= 40 && (unreadable > 0.2 || (symbols > 0.1 && share(|cell| cell.ch.is_alphabetic()) < 0.4))
}
