//! Rows of type, one under another, on as many pages as they need.

use typeset::press::{Block, Colour, Face, Press, Sheet};

use crate::look::{LETTER, QUIET, rule, shortened};

// In points.
pub const LEFT: f32 = 60.0;
pub const RIGHT: f32 = LETTER.0 - LEFT;
pub const WIDTH: f32 = RIGHT - LEFT;
const TOP: f32 = 56.0;
pub const BOTTOM: f32 = LETTER.1 - 58.0;

/// Blocks that stay on one page, in columns.
#[derive(Default)]
pub struct Row {
    /// Each with its distance from the left margin and from the row's top.
    blocks: Vec<(Block, f32, f32, Colour)>,
    /// Each column's left edge, and how far down it is filled.
    columns: Vec<(f32, f32)>,
}

impl Row {
    /// Under whatever is already in the column that starts here.
    pub fn with(mut self, left: f32, block: Block, colour: Colour) -> Self {
        let at = self.columns.iter().position(|(edge, _)| *edge == left).unwrap_or_else(|| {
            self.columns.push((left, 0.0));
            self.columns.len() - 1
        });
        let top = self.columns[at].1;
        self.columns[at].1 += block.height();
        self.blocks.push((block, left, top, colour));
        self
    }

    pub fn flush_right(self, block: Block, colour: Colour) -> Self {
        self.with(WIDTH - block.width(), block, colour)
    }

    pub fn height(&self) -> f32 {
        self.columns.iter().map(|(_, filled)| *filled).fold(0.0, f32::max)
    }
}

pub struct Flow {
    done: Vec<Sheet>,
    sheet: Sheet,
    /// How far down the page the next row goes.
    pub top: f32,
}

impl Flow {
    pub fn new() -> Self {
        Self { done: Vec::new(), sheet: Sheet::new(LETTER), top: TOP }
    }

    /// From 0.
    pub fn page(&self) -> usize {
        self.done.len()
    }

    /// Turns the page unless it has so many points left.
    pub fn make_room(&mut self, height: f32) {
        if self.top + height > BOTTOM && self.top > TOP {
            self.done.push(std::mem::replace(&mut self.sheet, Sheet::new(LETTER)));
            self.top = TOP;
        }
    }

    /// With `gap` points below it.
    pub fn add(&mut self, row: Row, gap: f32) {
        let height = row.height();
        self.make_room(height);
        for (block, left, top, colour) in row.blocks {
            self.sheet.place(block, (LEFT + left, self.top + top), colour);
        }
        self.top += height + gap;
    }

    pub fn letterhead(&mut self, press: &mut Press, firm: Option<&str>, date: &str) {
        let firm = press.set(&[(Face::Bold, &shortened(firm.unwrap_or_default(), 120))], 10.0, 0.7 * WIDTH);
        let date = press.set(&[(Face::Plain, date)], 10.0, WIDTH);
        self.add(Row::default().with(0.0, firm, QUIET).flush_right(date, QUIET), 8.0);
    }

    pub fn paragraph(&mut self, block: Block, colour: Colour, gap: f32) {
        self.add(Row::default().with(0.0, block, colour), gap);
    }

    /// Its ends are measured from the left margin.
    pub fn rule(&mut self, (from, to): (f32, f32), colour: Colour, gap: f32) {
        rule(&mut self.sheet, (LEFT + from, LEFT + to), self.top, colour);
        self.top += gap;
    }

    pub fn finish(mut self) -> Vec<Sheet> {
        self.done.push(self.sheet);
        self.done
    }
}
