//! The blank places that a reader's eye crosses within a passage, where a bar or a picture could stand for words.

use serde::{Deserialize, Serialize};

use crate::page::Line;
use crate::text::{Piece, Text};
use crate::{Passage, Rect, Turn};

/// A space narrower than this many ems holds nothing.
const NARROWEST: f32 = 0.6;
/// A bar that ends or opens a line may reach this many ems past the lines around it.
const OVERHANG: f32 = 1.5;
/// How many lines on each side say how wide the column is.
const NEIGHBOURS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum BlankKind {
    InLine,
    /// After the last word of a line, or before the first of the next.
    LineEnd,
    BetweenLines,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Blank {
    pub kind: BlankKind,
    /// From 1.
    pub page: u32,
    pub area: Rect,
    /// Some of the passage's print next to it, which shows the shade of the paper.
    pub beside: Rect,
    pub turn: Turn,
    /// Of the type.
    pub size: f32,
    /// The offset at which the passage stops before it.
    pub after: usize,
}

impl Text {
    /// In reading order.
    pub fn blanks(&self, passage: &Passage) -> Vec<Blank> {
        let (mut blanks, mut last): (_, Option<(usize, usize)>) = (Vec::new(), None);
        for span in passage.spans.iter().filter(|span| span.end <= self.cells.len()) {
            let piece = self.piece_at(span.start);
            for at in span.clone() {
                if let Some(last) = last.replace((at, piece)) {
                    self.add_blanks(last, (at, piece), &mut blanks);
                }
            }
        }
        blanks
    }

    /// Between two characters that are read one after the other, each with its piece.
    fn add_blanks(&self, (from, first): (usize, usize), (to, second): (usize, usize), blanks: &mut Vec<Blank>) {
        let (one, other) = (&self.pieces[first], &self.pieces[second]);
        let (stop, start) = (self.cells[from].right(), self.cells[to].left());
        let mut add = |kind, piece: &Piece, area: Rect, near: f32| {
            let (Line { turn, size, .. }, sheet) = (piece.line.clone(), self.leaves[piece.page].size);
            if area.width() > NARROWEST * size && area.height() > 0.4 * size {
                let beside = body(&piece.line, near - 2.0 * size, near + 2.0 * size);
                let beside = if near == stop { Rect { right: near, ..beside } } else { Rect { left: near, ..beside } };
                let (area, beside) = (turn.displayed(area, sheet), turn.displayed(beside, sheet));
                blanks.push(Blank { kind, page: piece.page as u32 + 1, area, beside, turn, size, after: from + 1 });
            }
        };
        if first == second || (one.page == other.page && one.line.shares_row(&other.line)) {
            return add(BlankKind::InLine, one, body(&one.line, stop + 0.5, start - 0.5), stop);
        }
        let ((left, right), (next_left, _)) = (self.column_of(first), self.column_of(second));
        let (size, next_size) = (one.line.size, other.line.size);
        add(BlankKind::LineEnd, one, body(&one.line, stop + 0.5, right + OVERHANG * size), stop);
        if one.page == other.page && one.line.turn == other.line.turn && next_left < right {
            let area = [left, one.line.baseline + 0.3 * size, right, other.line.baseline - 0.9 * next_size];
            add(BlankKind::BetweenLines, one, area.into(), stop);
        }
        add(BlankKind::LineEnd, other, body(&other.line, next_left - OVERHANG * next_size, start - 0.5), start);
    }

    /// The left and right edges of the lines that are read around this one.
    fn column_of(&self, piece: usize) -> (f32, f32) {
        let this = &self.pieces[piece];
        let onward = std::iter::successors(this.next, |&at| self.pieces[at].next).take(NEIGHBOURS);
        let back = std::iter::successors(this.previous, |&at| self.pieces[at].previous).take(NEIGHBOURS);
        let (mut left, mut right) = (this.line.left, this.line.right);
        for other in onward.chain(back).map(|at| &self.pieces[at]) {
            // The next line may be at the head of another column.
            let adjoins = (other.line.baseline - this.line.baseline).abs() < 8.0 * this.line.size;
            if other.page == this.page
                && other.line.turn == this.line.turn
                && adjoins
                && !other.line.shares_row(&this.line)
            {
                (left, right) = (left.min(other.line.left), right.max(other.line.right));
            }
        }
        (left, right)
    }
}

/// The height of a line's letters, clear of an underline.
fn body(line: &Line, left: f32, right: f32) -> Rect {
    [left, line.baseline - 0.7 * line.size, right, line.baseline - 0.05 * line.size].into()
}
