//! The footnotes under a page's or a column's text.

use unicode_normalization::UnicodeNormalization;

use super::calls::is_note_mark;
use crate::cell::{Cell, Marks, first_word};
use crate::page::Line;
use crate::text::{Piece, Role, Text};
use crate::{Rect, fold};

/// Type this much smaller than the body's is a sign of a note, though block quotations are set so too.
const SMALLER: f32 = 0.95;

/// What the column before left behind.
#[derive(Clone, Copy)]
struct Earlier {
    size: f32,
    /// Its last note stops in mid-sentence.
    unfinished: bool,
    rule: Option<Rect>,
}

/// The number or dagger that opens a line, and whether it is raised.
pub(crate) fn opening_mark(cells: &[Cell]) -> Option<(String, bool)> {
    if cells[0].is(Marks::STAR) {
        return None;
    }
    let raised = cells.iter().take_while(|cell| cell.is(Marks::RAISED)).count();
    let word = &cells[..if raised > 0 { raised } else { first_word(cells) }];
    let marks = word.iter().map(|cell| cell.ch).skip_while(|ch| matches!(ch, '[' | '('));
    let label: String = marks.clone().take_while(|ch| is_note_mark(*ch)).nfkc().collect();
    let mut rest = marks.skip_while(|ch| is_note_mark(*ch));
    let dagger = !label.starts_with(|ch: char| ch.is_ascii_digit());
    (!label.is_empty() && label.len() <= 4 && (dagger || rest.all(|ch| ".])/".contains(ch))))
        .then_some((label, raised > 0))
}

/// The label of the note that this line opens. A number on the baseline counts only after a finished sentence.
pub(crate) fn note_label(cells: &[Cell], line_before: Option<&[Cell]>) -> Option<String> {
    let (label, raised) = opening_mark(cells)?;
    let capital = cells.get(first_word(cells)).is_some_and(|cell| !cell.ch.is_lowercase());
    (raised || line_before.is_none_or(|line| capital && is_finished(line) && label.len() <= 2)).then_some(label)
}

pub(crate) fn is_finished(line: &[Cell]) -> bool {
    let last = line.iter().rev().find(|cell| !fold::is_quote(cell.ch) && !matches!(cell.ch, ')' | ']'));
    last.is_some_and(|cell| matches!(cell.ch, '.' | '?' | '!'))
}

fn is_typed_rule(cells: &[Cell]) -> bool {
    cells.len() >= 4 && cells.iter().all(|cell| fold::is_dash(cell.ch) || matches!(cell.ch, '_' | '─'))
}

/// Marks the notes, and gives the first offset of each block that goes on with the note before it.
pub(super) fn mark(text: &mut Text, rules: &[Vec<Rect>]) -> Vec<usize> {
    let usual = Text::usual_size(text.pieces.iter().filter(|piece| piece.role == Role::Body));
    let (mut carried_over, mut earlier) = (Vec::new(), None);
    for (page, rules) in rules.iter().enumerate() {
        let body: Vec<usize> = text.body_of(&text.leaves[page]).map(|(at, _)| at).collect();
        let calls = calls(text, &body);
        let line = |at: &usize| &text.pieces[*at].line;
        let at_foot = |column: &&[usize]| {
            let last = line(&column[column.len() - 1]);
            !body.iter().map(line).any(|other| other.baseline > last.baseline + last.size && other.shares_column(last))
        };
        let columns = body.chunk_by(|a, b| line(b).baseline > line(a).baseline - line(a).size);
        let columns: Vec<&[usize]> = columns.filter(at_foot).collect();
        for column in columns {
            let foot = Foot { text, column, rules, calls: &calls, usual, earlier };
            let Some((first, rule)) = (0..column.len()).find_map(|first| foot.opens_at(first)) else {
                earlier = None;
                continue;
            };
            let (opening, last) = (&text.pieces[column[first]], &text.pieces[column[column.len() - 1]]);
            if foot.mark_at(first).is_none() {
                carried_over.push(opening.line.cells.start);
            }
            earlier = Some(Earlier { size: last.line.size, unfinished: !is_finished(text.cells_of(last)), rule });
            if first > 0 && is_typed_rule(text.cells_of(&text.pieces[column[first - 1]])) {
                text.pieces[column[first - 1]].role = Role::Furniture;
            }
            column[first..].iter().for_each(|&at| text.pieces[at].role = Role::Note);
        }
    }
    carried_over
}

/// The footnote calls on a page, each with the piece that makes it.
fn calls(text: &Text, body: &[usize]) -> Vec<(usize, String)> {
    let mut calls = Vec::new();
    for &at in body {
        let is_call = |cell: &Cell| cell.is(Marks::CALL) || matches!(cell.ch, '*' | '∗' | '†' | '‡');
        if !text.cells_of(&text.pieces[at]).iter().any(is_call) {
            continue;
        }
        let runs = text
            .cells_of(&text.pieces[at])
            .chunk_by(|a, b| is_call(a) == is_call(b))
            .skip(1)
            .filter(|run| is_call(&run[0]));
        for run in runs {
            let run: String = run.iter().map(|cell| cell.ch).nfkc().collect();
            calls.extend(run.split(|ch| !is_note_mark(ch)).map(|label| (at, label.to_owned())));
        }
    }
    calls
}

/// A column that reaches the foot of its page.
struct Foot<'a> {
    text: &'a Text,
    column: &'a [usize],
    rules: &'a [Rect],
    calls: &'a [(usize, String)],
    usual: f32,
    earlier: Option<Earlier>,
}

impl Foot<'_> {
    fn piece(&self, at: usize) -> &Piece {
        &self.text.pieces[self.column[at]]
    }

    /// The mark that opens a note here: whether it is raised, and whether the text above calls it.
    fn mark_at(&self, at: usize) -> Option<(bool, bool)> {
        let (label, raised) = opening_mark(self.text.cells_of(self.piece(at)))?;
        let called = self.calls.iter().any(|(piece, call)| *piece < self.column[at] && *call == label);
        (raised || called || !self.earlier.is_some_and(|earlier| earlier.unfinished)).then_some((raised, called))
    }

    /// The rule just above a line, drawn or typed. An underline lies closer to the line before.
    fn rule_over(&self, at: usize) -> Option<Rect> {
        let (above, line): (&Piece, &Line) = (self.piece(at.checked_sub(1)?), &self.piece(at).line);
        if is_typed_rule(self.text.cells_of(above)) {
            return Some(above.line.rect());
        }
        let between = (above.line.baseline + 0.35 * above.line.size).max(line.baseline - 4.0 * line.size)
            ..line.baseline - 0.5 * line.size;
        let at_margin = |rule: &&Rect| {
            rule.left < line.left + 6.0 && rule.right > line.left - 40.0 && rule.left > line.left - 110.0
        };
        self.rules.iter().filter(at_margin).find(|rule| between.contains(&rule.top)).copied()
    }

    /// Whether the notes begin at this line. Small type or a rule alone is not enough: block quotations, tables and
    /// signatures have those too.
    fn opens_at(&self, at: usize) -> Option<(usize, Option<Rect>)> {
        let (mark, size) = (self.mark_at(at), self.piece(at).line.size);
        if (mark.is_none() && self.earlier.is_none()) || is_typed_rule(self.text.cells_of(self.piece(at))) {
            return None;
        }
        let rule = self.rule_over(at);
        let above = at.checked_sub(1).map(|above| &self.piece(above).line);
        let smaller = size < SMALLER * above.map_or(self.usual, |above| above.size.max(self.usual));
        let opens = match (mark, self.earlier) {
            (Some((raised, called)), _) => {
                [raised, called, smaller, rule.is_some()].into_iter().filter(|sign| *sign).count() >= 2
                    && (raised || called || above.is_some())
            }
            (None, Some(earlier)) if (earlier.size - size).abs() < 0.05 * size => match rule {
                Some(rule) => {
                    smaller
                        || earlier.unfinished
                        || earlier.rule.is_some_and(|known| (known.width() - rule.width()).abs() < 2.0)
                }
                None => {
                    earlier.unfinished
                        && earlier.rule.is_none()
                        && above.is_some_and(|above| size < SMALLER * above.size)
                }
            },
            _ => false,
        };
        // A mark on a line of its own is smaller than its note.
        let note_size = if self.piece(at).line.cells.len() <= 4 { self.usual.max(size) } else { size };
        let to_the_foot = || (at..self.column.len()).all(|below| self.piece(below).line.size < 1.08 * note_size);
        (opens && to_the_foot()).then_some((at, rule))
    }
}
