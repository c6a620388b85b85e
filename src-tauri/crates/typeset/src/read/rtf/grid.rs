//! The table being read. RTF has only rows: a table ends at the first text outside one.

use std::mem::take;

use super::shading::CellFills;
use crate::builder::Builder;
use crate::model::{Block, Cell};

#[derive(Default)]
pub struct Grid {
    rows: Vec<Vec<Cell<Block>>>,
    row: Vec<Cell<Block>>,
    in_cell: bool,
    pub fills: CellFills,
}

impl Grid {
    /// Opens a cell or ends the table, as the next paragraph requires.
    pub fn settle(&mut self, in_table: bool, builder: &mut Builder) {
        match (self.in_cell, in_table) {
            // Some writers mark only the first paragraph of a cell.
            (true, _) => {}
            (false, true) => {
                builder.survey.begin_cell(self.row.is_empty());
                builder.enter();
                self.in_cell = true;
            }
            (false, false) => self.end_table(builder),
        }
    }

    pub fn is_in_cell(&self) -> bool {
        self.in_cell
    }

    pub fn end_cell(&mut self, builder: &mut Builder) {
        if take(&mut self.in_cell) {
            self.row.push(Cell { content: builder.leave(), columns: 1 });
        }
    }

    pub fn end_row(&mut self, builder: &mut Builder) {
        self.end_cell(builder);
        if !self.row.is_empty() {
            builder.survey.end_row();
            self.rows.push(take(&mut self.row));
        }
    }

    pub fn end_table(&mut self, builder: &mut Builder) {
        self.end_row(builder);
        if !self.rows.is_empty() {
            builder.table(take(&mut self.rows));
        }
    }
}
