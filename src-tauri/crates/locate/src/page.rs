//! One page: the glyphs that a reader of the file hands in, and the compact lines made of them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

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

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
    pub(crate) struct Marks: u8 {
        /// A space or a line break stands before it.
        const SPACE = 1;
        const RAISED = 1 << 1;
        /// Its font mapping is missing or private, so the page may show something else.
        const SUSPECT = 1 << 2;
        /// Part of a footnote call.
        const CALL = 1 << 3;
        /// Part of a star page, such as `[*2]`.
        const STAR = 1 << 4;
        /// A hyphen that ends a line.
        const HYPHEN = 1 << 5;
        /// Goes on with the word that such a hyphen broke.
        const JOINED = 1 << 6;
    }
}

/// A character of the text. There are millions, so its edges are kept in half points.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Cell {
    pub ch: char,
    left: i16,
    right: i16,
    pub marks: Marks,
}

impl Cell {
    pub fn new(ch: char, left: f32, right: f32, marks: Marks) -> Self {
        Self { ch, left: (left * 2.0).floor() as i16, right: (right * 2.0).ceil() as i16, marks }
    }

    pub fn left(self) -> f32 {
        f32::from(self.left) / 2.0
    }

    pub fn right(self) -> f32 {
        f32::from(self.right) / 2.0
    }

    /// Whether it has any of these marks.
    pub fn is(self, marks: Marks) -> bool {
        self.marks.intersects(marks)
    }
}

/// The characters with their spaces.
pub(crate) fn spelled(cells: &[Cell]) -> String {
    let mut text = String::with_capacity(cells.len() + cells.len() / 4);
    for cell in cells {
        if cell.is(Marks::SPACE) && !text.is_empty() {
            text.push(' ');
        }
        text.push(cell.ch);
    }
    text
}

/// How many cells the first word has.
pub(crate) fn first_word(cells: &[Cell]) -> usize {
    cells.iter().skip(1).position(|cell| cell.is(Marks::SPACE)).map_or(cells.len(), |at| at + 1)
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
