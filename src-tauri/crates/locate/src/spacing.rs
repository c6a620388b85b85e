//! Whether the page has a space where an excerpt has one. Between two letters, a space decides what the words are.

use crate::cell::{Cell, Marks};
use crate::index::Key;
use crate::text::{Text, is_unspaced_script};

/// In ems. A text layer guesses spaces, and one between letters that all but touch is not on the page.
const TOUCHING: f32 = 0.04;
/// Letters this far apart may have a space between them that the text layer lost.
const APART: f32 = 0.14;
/// No word is longer, so a line with such a run of letters has lost its spaces.
const LONGEST_WORD: usize = 30;
/// This many single letters in a row are one word, spaced out as in "O R D E R".
const SPACED_OUT: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Agrees,
    /// It differs from the text layer, but a reader of the page might take it either way.
    Doubtful,
    Differs,
}

impl Text {
    /// Compares what lies between two characters that are read one after the other with an excerpt's space, or lack of one.
    pub(crate) fn spacing(&self, last: usize, next: usize, quoted_apart: bool) -> Spacing {
        let (before, after) = (self.cells[last], self.cells[next]);
        let spaced = after.is(Marks::SPACE) || self.cells[last + 1].is(Marks::SPACE);
        let apart = spaced && !self.cells[last + 1].is(Marks::HYPHEN);
        if apart == quoted_apart || !could_be_one_word(before, after) {
            return Spacing::Agrees;
        }
        // Text that is copied from the page often has a space for the hyphen that broke a word.
        if self.cells[last + 1].is(Marks::HYPHEN) && !self.are_both_words(last, next) {
            return Spacing::Agrees;
        }
        let line = &self.pieces[self.piece_at(next)].line;
        // Where a line or a reporter's page ends, a word may be broken without a hyphen.
        if last + 1 < next || next == line.cells.start {
            return Spacing::Doubtful;
        }
        let (cells, at) = (&self.cells[line.cells.clone()], next - line.cells.start);
        let gap = (after.left() - before.right()) / line.size;
        if apart {
            return match gap <= TOUCHING {
                // The hook of an f overhangs a real space.
                true if before.ch == 'f' || after.ch == 'f' => Spacing::Doubtful,
                true => Spacing::Agrees,
                false if is_spaced_out(cells, at) => Spacing::Doubtful,
                false => Spacing::Differs,
            };
        }
        // A drop capital stands as far from the rest of its word as from the next word.
        let after_initial =
            at == 1 && matches!(before.ch, 'A' | 'I' | 'O') && before.right() - before.left() > line.size;
        if gap >= APART || after_initial || unbroken_letters(cells, at) > LONGEST_WORD {
            Spacing::Doubtful
        } else {
            Spacing::Differs
        }
    }

    /// Whether the letters that end at `last`, and those that start at `next`, each stand alone somewhere in the source.
    fn are_both_words(&self, last: usize, next: usize) -> bool {
        let goes_on = |at: usize| self.cells[at].ch.is_alphabetic() && !self.cells[at].is(Marks::SPACE);
        let start = (1..=last).rev().find(|&at| !goes_on(at) || !self.cells[at - 1].ch.is_alphabetic()).unwrap_or(0);
        let end = (next + 1..self.cells.len()).find(|&at| !goes_on(at)).unwrap_or(self.cells.len());
        [&self.cells[start..=last], &self.cells[next..end]].into_iter().all(|word| {
            let letters = || word.iter().map(|cell| cell.ch);
            self.index.beginning(Key::of(letters())).any(|at| {
                self.cells[at..].iter().take(word.len()).map(|cell| cell.ch).eq(letters())
                    && self.ends_word(at + word.len())
            })
        })
    }
}

fn could_be_one_word(before: Cell, after: Cell) -> bool {
    let is_letter = |cell: Cell| cell.ch.is_alphabetic() && !is_unspaced_script(cell.ch);
    let is_digit = |cell: Cell| cell.ch.is_ascii_digit();
    let in_text = |cell: Cell| !cell.is(Marks::RAISED | Marks::CALL | Marks::STAR);
    in_text(before)
        && in_text(after)
        && ((is_letter(before) && is_letter(after)) || (is_digit(before) && is_digit(after)))
}

fn is_spaced_out(cells: &[Cell], at: usize) -> bool {
    let spaced = |cell: &&Cell| cell.is(Marks::SPACE) && cell.ch.is_alphabetic();
    let earlier = cells[..at].iter().rev().take(SPACED_OUT).take_while(spaced).count();
    earlier > 0 && earlier + cells[at..].iter().take(SPACED_OUT).take_while(spaced).count() >= SPACED_OUT
}

fn unbroken_letters(cells: &[Cell], at: usize) -> usize {
    let unspaced = |cell: &&Cell| !cell.is(Marks::SPACE);
    cells[..at].iter().rev().take(LONGEST_WORD).take_while(unspaced).count()
        + cells[at..].iter().take(LONGEST_WORD + 1).take_while(unspaced).count()
}
