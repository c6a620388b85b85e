//! Layout inside a line: footnote calls and star pages.

use std::ops::Range;

use crate::fold;
use crate::page::{Cell, Marks};
use crate::text::Text;

pub(super) fn is_note_mark(ch: char) -> bool {
    ch.is_ascii_digit() || fold::is_superscript(ch) || matches!(ch, '*' | '∗' | '†' | '‡')
}

/// Raised numbers and daggers, in the text or opening a note. Raised letters, as in "5th", are spelling.
pub(super) fn mark_calls(text: &mut Text) {
    for piece in &text.pieces {
        let cells = &mut text.cells[piece.line.cells.clone()];
        let mut at = 0;
        while at < cells.len() {
            let length = cells[at..].iter().take_while(|cell| cell.is(Marks::RAISED)).count();
            let run = &cells[at..at + length];
            let fraction = cells.get(at + length).is_some_and(|cell| matches!(cell.ch, '/' | '⁄'))
                && cells.get(at + length + 1).is_some_and(|cell| cell.ch.is_ascii_digit());
            if !fraction
                && run.iter().any(|cell| is_note_mark(cell.ch))
                && run.iter().all(|cell| is_note_mark(cell.ch) || "[](),/".contains(cell.ch))
            {
                cells[at..at + length].iter_mut().for_each(|cell| cell.marks |= Marks::CALL);
            }
            at += length.max(1);
        }
    }
}

/// `[*2]` always; a bare `*678` only in a counting series, since "2010 WL 123, at *3" is a citation.
pub(super) fn mark_star_pages(text: &mut Text) {
    let stars = (0..text.cells.len()).filter(|&at| text.cells[at].ch == '*');
    let found: Vec<Star> = stars.filter_map(|at| Star::at(&text.cells, at)).collect();
    for (at, star) in found.iter().enumerate() {
        let near = &found[at.saturating_sub(3)..found.len().min(at + 4)];
        let counts = |other: &Star| {
            let (first, second) = if other.cells.start < star.cells.start { (other, star) } else { (star, other) };
            first.number + 1 == second.number && second.cells.start - first.cells.start > SHORTEST_PAGE
        };
        if star.bracketed || near.iter().any(counts) {
            text.cells[star.cells.clone()]
                .iter_mut()
                .for_each(|cell| cell.marks = (cell.marks | Marks::STAR) - Marks::CALL);
        }
    }
}

/// In characters. Stars closer together than this are a list.
const SHORTEST_PAGE: usize = 200;

struct Star {
    cells: Range<usize>,
    number: u32,
    bracketed: bool,
}

impl Star {
    fn at(cells: &[Cell], star: usize) -> Option<Self> {
        let before = |count: usize| star.checked_sub(count).map(|at| cells[at].ch);
        let stars = cells[star..].iter().take(4).take_while(|cell| cell.ch == '*').count();
        let digits = cells[star + stars..].iter().take_while(|cell| cell.ch.is_ascii_digit() && !cell.is(Marks::SPACE));
        let digits: String = digits.take(6).map(|cell| cell.ch).collect();
        let (number, end) = (digits.parse().ok()?, star + stars + digits.len());
        let bracketed = before(1) == Some('[')
            && !cells[star].is(Marks::SPACE)
            && cells.get(end).is_some_and(|cell| cell.ch == ']');
        let cited = (before(2), before(1)) == (Some('a'), Some('t')) && cells[star - 2].is(Marks::SPACE);
        match bracketed {
            true => Some(Self { cells: star - 1..end + 1, number, bracketed }),
            false => (cells[star].is(Marks::SPACE) && !cited).then_some(Self { cells: star..end, number, bracketed }),
        }
    }
}
