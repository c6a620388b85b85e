//! Shading, and which cell of a row has which.

use super::state::Tables;
use super::tokens::{Token, Tokens};
use crate::colour::{Rgb, Shading};

/// Word's own limit is 63.
const MOST_CELLS: usize = 256;

/// A shading by the numbers of its colours, with the pattern's strength in hundredths of a percent.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Shade {
    pub fill: i32,
    pub pattern: i32,
    pub strength: i32,
}

impl Shade {
    pub fn over(self, ground: Rgb, tables: &Tables) -> Rgb {
        let percent = (self.strength / 100).clamp(0, 100) as u8;
        Shading { fill: tables.fill(self.fill), pattern: tables.fill(self.pattern), percent }.over(ground)
    }
}

/// What a row's definition says of shading.
#[derive(Clone, Default)]
struct Row {
    shade: Shade,
    cells: Vec<Shade>,
    next: Shade,
}

impl Row {
    fn follow(&mut self, word: &str, amount: i32) {
        match word {
            "trowd" => *self = Self::default(),
            "trcbpat" => self.shade.fill = amount,
            "trcfpat" => self.shade.pattern = amount,
            "trshdng" => self.shade.strength = amount,
            "clcbpat" => self.next.fill = amount,
            "clcfpat" => self.next.pattern = amount,
            "clshdng" => self.next.strength = amount,
            "clcbpatraw" if self.next.fill == 0 => self.next.fill = amount,
            "cellx" if self.cells.len() < MOST_CELLS => self.cells.push(std::mem::take(&mut self.next)),
            _ => {}
        }
    }

    fn ground(&self, cell: usize, ground: Rgb, tables: &Tables) -> Rgb {
        self.cells.get(cell).copied().unwrap_or_default().over(self.shade.over(ground, tables), tables)
    }
}

/// Follows the rows of a table, and of a table inside its cell.
#[derive(Default)]
pub struct CellFills {
    /// As last defined. A row that does not define itself is like the one before.
    defined: Row,
    in_nested_definition: bool,
    /// The row being read and the place of its cell, once some text has needed them.
    row: Option<Row>,
    cell: usize,
    nested_row: Option<Row>,
    nested_cell: usize,
}

impl CellFills {
    pub fn follow(&mut self, word: &str, amount: i32) {
        match word {
            "cell" => self.cell += 1,
            "row" => (self.row, self.cell) = (None, 0),
            "nestcell" => self.nested_cell += 1,
            "nesttableprops" => self.in_nested_definition = true,
            "nestrow" => (self.nested_row, self.nested_cell, self.in_nested_definition) = (None, 0, false),
            _ if !self.in_nested_definition => self.defined.follow(word, amount),
            _ => {}
        }
    }

    /// The colour behind the cell being read. A row's definition may come after its text, so this looks ahead.
    pub fn ground(&mut self, page: Rgb, is_nested: bool, ahead: &Tokens, tables: &Tables) -> Rgb {
        let row = self.row.get_or_insert_with(|| outer_row(ahead, self.defined.clone()));
        let ground = row.ground(self.cell, page, tables);
        if !is_nested {
            return ground;
        }
        self.nested_row.get_or_insert_with(|| nested_row(ahead)).ground(self.nested_cell, ground, tables)
    }
}

fn outer_row(ahead: &Tokens, defined: Row) -> Row {
    let mut fills = CellFills { defined, ..CellFills::default() };
    for token in ahead.clone() {
        match token {
            Token::Word("row", _) => break,
            Token::Word(word, value) => fills.follow(word, value.unwrap_or(0)),
            _ => {}
        }
    }
    fills.defined
}

fn nested_row(ahead: &Tokens) -> Row {
    let mut row = Row::default();
    for token in ahead.clone() {
        match token {
            Token::Word("nestrow", _) => break,
            Token::Word(word, value) => row.follow(word, value.unwrap_or(0)),
            _ => {}
        }
    }
    row
}
