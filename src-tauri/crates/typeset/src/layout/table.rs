//! Sets a table row by row, and each row cell by cell, which is the order in which it is read.

use super::lines::Setter;
use super::strip::{Rule, Strip};
use super::{BODY, BODY_HEIGHT, MEASURE};
use crate::model::{Cell, Paragraph};

/// Between columns, and above and below a row's text, in points.
const GUTTER: f32 = 14.0;
const PADDING: f32 = 3.0;
/// A generous width for one character, so that a column's longest word fits.
const CHARACTER_WIDTH: f32 = 0.56 * BODY.size;
/// A longer word is an address or the like, and may be split.
const LONGEST_WORD: usize = 18;
/// A row never crosses a page, for its cells would then be read out of order. A taller one is stacked.
const TALLEST_ROW: f32 = BODY_HEIGHT * 0.6;
const MOST_COLUMNS: usize = 24;

pub struct Table {
    /// With their gutters. Empty if the columns do not fit side by side.
    widths: Vec<f32>,
}

impl Table {
    pub fn new(rows: &[Vec<Cell<Paragraph>>]) -> Self {
        let count = rows.iter().map(|row| row.iter().map(|cell| cell.columns).sum()).max().unwrap_or(0);
        if count > MOST_COLUMNS {
            return Self { widths: Vec::new() };
        }
        // For each column, the width of its longest word and of its longest paragraph.
        let mut needs = vec![(0.0_f32, 0.0_f32); count];
        for row in rows {
            let mut column = 0;
            for cell in row {
                let width = |count: usize| (count as f32 * CHARACTER_WIDTH + GUTTER) / cell.columns as f32;
                for text in cell.content.iter().map(|paragraph| &paragraph.text) {
                    let word = text.split(' ').map(letters).max().unwrap_or(0).min(LONGEST_WORD);
                    for (least, most) in needs.iter_mut().skip(column).take(cell.columns) {
                        (*least, *most) = (least.max(width(word)), most.max(width(letters(text)).min(MEASURE)));
                    }
                }
                column += cell.columns;
            }
        }
        let (least, most) = needs.iter().fold((0.0, 0.0), |sum, need| (sum.0 + need.0, sum.1 + need.1));
        let room = MEASURE + GUTTER;
        let width = |need: &(f32, f32)| match most <= room {
            true => need.1 * room / most,
            false => need.0 + (need.1 - need.0) * (room - least) / (most - least),
        };
        Self { widths: if least > room { Vec::new() } else { needs.iter().map(width).collect() } }
    }

    pub fn row(&self, cells: &[Cell<Paragraph>], is_first: bool, setter: &mut Setter) -> Vec<Strip> {
        let mut strips = self.side_by_side(cells, setter).map(|row| vec![row]).unwrap_or_else(|| {
            let paragraphs = cells.iter().flat_map(|cell| &cell.content);
            paragraphs.flat_map(|paragraph| setter.unhung(paragraph, BODY, MEASURE)).collect()
        });
        if let Some(first) = strips.first_mut() {
            first.gap = if is_first { 1.5 * BODY.paragraph_gap } else { 0.0 };
            first.keeps_with_next |= is_first;
            first.rules.push(Rule::line(0.0, 0.0, MEASURE));
        }
        if let Some(last) = strips.last_mut() {
            last.height += PADDING;
            last.rules.push(Rule::line(0.0, last.height, MEASURE));
        }
        strips
    }

    fn side_by_side(&self, cells: &[Cell<Paragraph>], setter: &mut Setter) -> Option<Strip> {
        let mut row = Strip::default();
        let (mut column, mut left) = (0, 0.0);
        for cell in cells {
            let width: f32 = self.widths.get(column..column + cell.columns)?.iter().sum();
            let mut text = Strip::default();
            for paragraph in &cell.content {
                let mut paragraph = paragraph.clone();
                (paragraph.shape.indent, paragraph.shape.first_line_indent) = (0.0, 0.0);
                setter.unhung(&paragraph, BODY, width - GUTTER).into_iter().for_each(|line| text.push(line));
                if text.height > TALLEST_ROW {
                    return None;
                }
            }
            row.place(text, left, PADDING);
            column += cell.columns;
            left += width;
        }
        Some(row)
    }
}

/// How many letters' room a text takes. A bar is wider than any letter.
fn letters(text: &str) -> usize {
    text.chars().count() + text.matches(crate::REDACTION).count()
}
