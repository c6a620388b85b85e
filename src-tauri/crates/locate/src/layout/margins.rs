//! Numbers in the margin: line numbers on pleading paper and bills, and paragraph numbers.

use std::ops::Range;

use crate::cell::{Cell, Marks, first_word, spelled};
use crate::page::Line;
use crate::text::{Leaf, Piece, Role, Text};

/// Fewer numbered lines than this could be a list, unless the page before numbers its lines in the same place.
const FEWEST_LINES: usize = 6;
/// Stamps and running heads may reach across the margin within this share of the page's height from an edge.
const EDGE: f32 = 0.11;

/// The number that opens a line.
#[derive(Clone, Copy)]
struct Opening {
    piece: usize,
    cells: usize,
    value: u32,
    left: f32,
    right: f32,
}

impl Opening {
    fn new(piece: usize, cells: &[Cell], value: u32) -> Self {
        Self { piece, cells: cells.len(), value, left: cells[0].left(), right: cells[cells.len() - 1].right() }
    }

    fn range(&self, text: &Text) -> Range<usize> {
        let start = text.pieces[self.piece].line.cells.start;
        start..start + self.cells
    }

    fn is_over(&self, other: &Self) -> bool {
        self.left < other.right + 2.0 && other.left < self.right + 2.0
    }
}

pub(super) fn split_line_numbers(text: &mut Text) {
    let (mut numbers, mut last_page): (Vec<Opening>, Option<Opening>) = (Vec::new(), None);
    let mut on_the_right = Vec::new();
    for leaf in &text.leaves {
        // A transcript's have been found already.
        if text.pieces[leaf.pieces.clone()].iter().any(|piece| piece.role == Role::LineNumber) {
            continue;
        }
        on_the_right.extend(right_margin(text, leaf));
        let mut columns: Vec<Vec<Opening>> = Vec::new();
        for (at, piece) in text.body_of(leaf) {
            let cells = text.cells_of(piece);
            let word = &cells[..first_word(cells)];
            let digits = word.len() <= 3 && word.iter().all(|cell| cell.ch.is_ascii_digit());
            let Some(value) = digits.then(|| spelled(word).parse().ok()).flatten() else { continue };
            let number = Opening::new(at, word, value);
            match columns.iter_mut().find(|column| column[0].is_over(&number)) {
                Some(column) => column.push(number),
                None => columns.push(vec![number]),
            }
        }
        let known = last_page.take();
        for mut column in columns {
            column.sort_by(|a, b| text.pieces[a.piece].line.baseline.total_cmp(&text.pieces[b.piece].line.baseline));
            let carried = known.filter(|known| known.is_over(&column[0])).map(|known| known.value);
            let column = counting(&column, carried);
            let by_fives = column.first().is_some_and(|first| first.value == 5);
            let fewest = if carried.is_some() {
                1
            } else if by_fives {
                FEWEST_LINES / 2
            } else {
                FEWEST_LINES
            };
            if column.len() >= fewest && stands_clear(text, leaf, &column) {
                last_page = column.last().copied();
                numbers.extend(column);
            }
        }
    }
    let numbers = numbers.iter().map(|number| number.range(text)).chain(on_the_right).collect();
    split(text, numbers, Role::LineNumber);
}

/// Numbers that end their lines, right of everything else. A table's last column could look the same, so each must
/// also be as many lines below the last as it is greater.
fn right_margin(text: &Text, leaf: &Leaf) -> Vec<Range<usize>> {
    let mut numbers: Vec<(Opening, &Line)> = Vec::new();
    for (at, piece) in text.body_of(leaf) {
        let cells = text.cells_of(piece);
        let start = cells.len() - cells.iter().rev().take(3).take_while(|cell| cell.ch.is_ascii_digit()).count();
        let set_apart = start == 0
            || cells.get(start).is_some_and(|it| it.left() - cells[start - 1].right() > 0.8 * piece.line.size);
        if let Some(value) = set_apart.then(|| spelled(&cells[start..]).parse().ok()).flatten() {
            numbers.push((Opening::new(at, &cells[start..], value), &piece.line));
        }
    }
    let Some(outermost) = numbers.iter().map(|it| it.0).max_by(|a, b| a.right.total_cmp(&b.right)) else {
        return Vec::new();
    };
    numbers.retain(|(number, _)| number.is_over(&outermost));
    numbers.sort_by(|a, b| a.1.baseline.total_cmp(&b.1.baseline));
    let step = numbers[0].0.value.clamp(1, 5);
    let counts = |pair: &[(Opening, &Line)]| {
        let between = pair[0].1.baseline + 0.5 * pair[0].1.size..pair[1].1.baseline + 0.5 * pair[1].1.size;
        let lines =
            text.body_of(leaf).filter(|(_, it)| between.contains(&it.line.baseline) && it.line.left < outermost.left);
        pair[0].0.value + step == pair[1].0.value && lines.count() == step as usize
    };
    let numbered = numbers.windows(2).take_while(|pair| counts(pair)).count() + 1;
    numbers.truncate(numbered);
    let height = leaf.upright().height();
    let intrudes = |(at, piece): (usize, &Piece)| {
        piece.line.right > outermost.left
            && (EDGE * height..(1.0 - EDGE) * height).contains(&piece.line.baseline)
            && numbers.iter().all(|(number, _)| number.piece != at)
    };
    let is_enough =
        (step == 1 && numbered >= FEWEST_LINES) || (step == 5 && numbered >= 2 && numbers[0].0.value.is_multiple_of(5));
    if !is_enough || text.body_of(leaf).any(intrudes) {
        return Vec::new();
    }
    numbers.iter().map(|(number, line)| line.cells.end - number.cells..line.cells.end).collect()
}

/// The numbers that count up by ones or by fives, from the top or from where the page before left off. They start again
/// in a condensed transcript, and in some courts' footnotes.
fn counting(column: &[Opening], carried: Option<u32>) -> Vec<Opening> {
    let count = |step: u32, from: u32| {
        let mut counted: Vec<Opening> = Vec::new();
        for number in column {
            let last = counted.last().map_or(from, |last| last.value);
            // A scan's text layer loses a number now and then.
            let follows = number.value > last && number.value <= last + 2 * step && number.value % step == 0;
            if follows || (number.value == 1 && step == 1 && counted.len() >= FEWEST_LINES) {
                counted.push(*number);
            }
        }
        counted
    };
    [count(5, 0), count(1, carried.unwrap_or(0)), count(1, 0)].into_iter().max_by_key(Vec::len).unwrap_or_default()
}

/// A margin has nothing else in it. The first column of a table shares its place with the paragraphs around it.
fn stands_clear(text: &Text, leaf: &Leaf, column: &[Opening]) -> bool {
    let left = column.iter().map(|number| number.left).fold(f32::MAX, f32::min);
    let right = column.iter().map(|number| number.right).fold(f32::MIN, f32::max);
    let height = leaf.upright().height();
    let intrudes = |(at, piece): (usize, &Piece)| {
        let line = &piece.line;
        line.left < right
            && line.right > left + 4.0 * line.size
            && (EDGE * height..(1.0 - EDGE) * height).contains(&line.baseline)
            && column.iter().all(|number| number.piece != at)
    };
    !text.body_of(leaf).any(intrudes)
}

/// How a paragraph's number is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Style {
    Pilcrow,
    Bracketed,
    Dotted,
    Bare,
}

fn paragraph_number(at: usize, cells: &[Cell]) -> Option<(Opening, Style)> {
    if !(cells[0].ch.is_ascii_digit() || matches!(cells[0].ch, '¶' | '[' | '{'))
        || cells[0].is(Marks::RAISED | Marks::STAR)
    {
        return None;
    }
    let mut length = first_word(cells);
    if cells[length - 1].ch == '¶' {
        length += first_word(&cells[length..]);
    }
    let word: String = cells[..length].iter().map(|cell| cell.ch).collect();
    let digits = word.trim_matches(['¶', '[', ']', '{', '}', '.']);
    let style = match word.replace(digits, "").as_str() {
        "¶" | "¶." | "{¶}" | "[¶]" => Style::Pilcrow,
        "[]" => Style::Bracketed,
        "." => Style::Dotted,
        "" => Style::Bare,
        _ => return None,
    };
    let value = digits.parse().ok().filter(|value| *value < 1000)?;
    Some((Opening::new(at, &cells[..length], value), style))
}

/// Opening numbers with the one before or after close by in the same style and place.
fn in_series(text: &Text) -> Vec<(Opening, Style)> {
    let pieces =
        text.pieces.iter().enumerate().filter(|(_, piece)| matches!(piece.role, Role::Body | Role::ParagraphNumber));
    let all: Vec<(Opening, Style)> =
        pieces.filter_map(|(at, piece)| paragraph_number(at, text.cells_of(piece))).collect();
    let counts = |at: &usize| {
        let follows =
            |a: &(Opening, Style), b: &(Opening, Style)| a.1 == b.1 && a.0.value + 1 == b.0.value && a.0.is_over(&b.0);
        all[at.saturating_sub(8)..*at].iter().any(|before| follows(before, &all[*at]))
            || all[at + 1..].iter().take(8).any(|after| follows(&all[*at], after))
    };
    (0..all.len()).filter(counts).map(|at| all[at]).collect()
}

/// The pieces that open numbered paragraphs, with their numbers, whether or not those stand in the margin.
pub(crate) fn numbered_paragraphs(text: &Text) -> Vec<(usize, u32)> {
    let certain = |(number, style): &(Opening, Style)| {
        *style != Style::Bare || text.pieces[number.piece].role == Role::ParagraphNumber
    };
    in_series(text).into_iter().filter(certain).map(|(number, _)| (number.piece, number.value)).collect()
}

/// "[30]" and "¶ 4" need only be set off by a tab. "12." and "12" could be the body's, so they must hang in the margin.
pub(super) fn split_paragraph_numbers(text: &mut Text) {
    let series = in_series(text);
    let in_margin = |(number, style): &(Opening, Style)| {
        let piece = &text.pieces[number.piece];
        let set_off = text
            .cells_of(piece)
            .get(number.cells)
            .is_none_or(|next| next.left() - number.right > 0.55 * piece.line.size);
        let opens_paragraph = |at: usize| series.binary_search_by_key(&at, |(number, _)| number.piece).is_ok();
        let others = text.body_of(&text.leaves[piece.page]).filter(|(at, _)| !opens_paragraph(*at));
        let (all, level) = (others.clone().count(), others.filter(|(_, other)| other.line.left < number.right).count());
        let hangs = all > 0 && level * 8 <= all;
        match style {
            Style::Pilcrow | Style::Bracketed => set_off || hangs,
            Style::Dotted | Style::Bare => hangs,
        }
    };
    let numbers = series.iter().filter(|number| in_margin(number)).map(|(number, _)| number.range(text)).collect();
    split(text, numbers, Role::ParagraphNumber);
}

/// Makes each range of cells a piece of its own. None may leave its line.
pub(super) fn split(text: &mut Text, mut ranges: Vec<Range<usize>>, role: Role) {
    if ranges.is_empty() {
        return;
    }
    ranges.sort_by_key(|range| range.start);
    ranges.dedup_by(|next, last| next.start < last.end);
    let mut ranges = ranges.into_iter().peekable();
    let mut pieces = Vec::with_capacity(text.pieces.len() + ranges.len());
    for leaf in &mut text.leaves {
        let first = pieces.len();
        for at in leaf.pieces.clone() {
            let mut rest = text.pieces[at].clone();
            while let Some(range) = ranges.next_if(|range| range.start < rest.line.cells.end) {
                for (end, role) in [(range.start, rest.role), (range.end, role)] {
                    if end > rest.line.cells.start {
                        let line =
                            Line { cells: rest.line.cells.start..end, right: text.cells[end - 1].right(), ..rest.line };
                        pieces.push(Piece { line, role, ..rest });
                        rest.line.cells.start = end;
                        rest.line.left = text.cells.get(end).map_or(0.0, |next| next.left());
                    }
                }
            }
            if !rest.line.cells.is_empty() {
                pieces.push(rest);
            }
        }
        leaf.pieces = first..pieces.len();
    }
    text.pieces = pieces;
}
