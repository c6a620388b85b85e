//! Footnote calls.

use crate::cell::Marks;
use crate::fold;
use crate::text::Text;

pub(super) fn is_note_mark(ch: char) -> bool {
    ch.is_ascii_digit() || fold::is_superscript(ch) || matches!(ch, '*' | '∗' | '†' | '‡')
}

/// Raised numbers and daggers, in the text or opening a note. Raised letters, as in "5th", are spelling.
pub(super) fn mark(text: &mut Text) {
    for piece in &text.pieces {
        let cells = &mut text.cells[piece.line.cells.clone()];
        let mut at = 0;
        while let Some(skipped) = cells[at..].iter().position(|cell| cell.is(Marks::RAISED)) {
            at += skipped;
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
            at += length;
        }
    }
}
