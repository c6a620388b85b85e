//! The text as it is printed, line by line, for telling what document a file is.

use std::ops::RangeInclusive;

use crate::cell::spelled;
use crate::text::{Role, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PrintedLine {
    pub text: String,
    /// From 1.
    pub page: u32,
    /// A running head or foot, page number or stamp.
    pub is_furniture: bool,
}

impl Text {
    /// Every line in order, without the numbers in the margins. It may hold words that cannot be seen.
    pub fn printed_lines(&self) -> impl Iterator<Item = PrintedLine> {
        let pieces = self.pieces.iter().filter(|piece| piece.role.is_prose() || piece.role == Role::Furniture);
        // On a single page, Citelight's own heading does not recur, and so is not known as a running head.
        let begins = self.landmarks.openings().map(|(at, _)| at).min().unwrap_or(0);
        pieces.map(move |piece| PrintedLine {
            text: spelled(self.cells_of(piece)),
            page: piece.page as u32 + 1,
            is_furniture: piece.role == Role::Furniture || piece.line.cells.end <= begins,
        })
    }

    /// The first and last star of each series that counts a reporter's pages, and not a database's.
    pub fn starred_pages(&self) -> Vec<RangeInclusive<u32>> {
        let reporters = self.outline.series.iter().filter(|series| !series.is_database());
        reporters.map(|series| series.numbers.clone()).collect()
    }

    /// The numbers of the first and last sheets, where two of the first few are numbered in step.
    pub fn folio_pages(&self) -> Option<RangeInclusive<u32>> {
        let numbered = (0..).zip(self.leaves.iter().take(8));
        let firsts: Vec<u32> =
            numbered.filter_map(|(at, leaf)| leaf.folio.as_ref()?.parse::<u32>().ok()?.checked_sub(at)).collect();
        let first = firsts.windows(2).find(|pair| pair[0] == pair[1])?[0];
        Some(first..=first.saturating_add(self.leaves.len() as u32 - 1))
    }
}
