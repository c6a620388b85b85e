//! Tells a transcript by its numbered lines and its speakers, and sets aside the numbers and time stamps.
//!
//! It follows the count from line to line rather than the sheet, since a sheet may hold four of the transcript's pages,
//! and Citelight's layout of a text file breaks them anywhere.

mod pages;

use std::ops::Range;

pub(super) use pages::read;

use super::margins;
use crate::cell::{Cell, Marks, spelled};
use crate::text::{Role, Text};

/// A shorter count is a list, unless it is the last page of a transcript.
const FEWEST_LINES: usize = 8;
const MOST_LINES: u32 = 40;
/// In testimony, someone starts to speak on at least one line in this many.
const LINES_A_SPEAKER: usize = 25;
/// In a filing, a transcript may be only an exhibit. Then this many pages to each side are judged with each.
const NEARBY: usize = 2;

#[derive(Clone)]
struct Number {
    cells: Range<usize>,
    value: u32,
    page: usize,
    left: f32,
    right: f32,
    /// Nothing follows it closely on its line.
    set_apart: bool,
    has_speaker: bool,
}

/// The line numbers of one of the transcript's pages.
pub(super) struct Run(Vec<Number>);

impl Run {
    fn first(&self) -> &Number {
        &self.0[0]
    }

    fn last(&self) -> &Number {
        &self.0[self.0.len() - 1]
    }

    fn goes_on_with(&self, number: &Number, text: &Text) -> bool {
        let last = self.last();
        let is_over = |other: &Number| number.left < other.right + 2.0 && other.left < number.right + 2.0;
        // Citelight hangs the number of a line that has words, and leaves that of a blank one where it is.
        let in_place = match text.has_own_pages {
            true => number.page == last.page && is_over(last),
            false => is_over(last) || is_over(self.first()) || (number.set_apart && number.left < last.right + 60.0),
        };
        // A scan's text layer loses a number now and then.
        in_place && (last.value + 1..=last.value + 2).contains(&number.value)
    }
}

/// Splits off the line numbers and time stamps, and gives the pages that they count.
pub(super) fn split_margins(text: &mut Text) -> Vec<Run> {
    let runs = spoken(runs(text));
    let mut stamps: Vec<Range<usize>> = Vec::new();
    for run in &runs {
        stamps.extend(time_stamps(text, run));
    }
    margins::split(text, stamps, Role::Margin);
    margins::split(text, runs.iter().flat_map(|run| &run.0).map(|it| it.cells.clone()).collect(), Role::LineNumber);
    runs
}

fn words(cells: &[Cell]) -> impl DoubleEndedIterator<Item = &[Cell]> {
    cells.chunk_by(|_, next| !next.is(Marks::SPACE))
}

/// The length of the "10:33", "10:33:05" or "10:33 AM" that these cells begin with.
fn time_stamp(cells: &[Cell]) -> Option<usize> {
    let word = words(cells).next().filter(|word| word[0].ch.is_ascii_digit())?;
    let length = word.iter().take_while(|cell| cell.ch.is_ascii_digit() || cell.ch == ':').count();
    let parts: Vec<usize> = word[..length].split(|cell| cell.ch == ':').map(<[Cell]>::len).collect();
    if !matches!(parts[..], [1 | 2, 2] | [1 | 2, 2, 2]) {
        return None;
    }
    let half_day = words(&cells[length..]).next().filter(|word| matches!(&*spelled(word), "AM" | "PM"));
    half_day.map(|word| length + word.len()).or((length == word.len()).then_some(length))
}

fn number(text: &Text, at: usize) -> Option<Number> {
    let piece = &text.pieces[at];
    let cells = Some(text.cells_of(piece)).filter(|cells| cells[0].ch.is_ascii_digit())?;
    let skipped = time_stamp(cells).unwrap_or(0);
    let word = words(&cells[skipped..]).next().filter(|word| word.len() <= 2)?;
    let value = spelled(word).parse().ok().filter(|value| (1..=MOST_LINES).contains(value))?;
    let (start, rest) = (piece.line.cells.start + skipped, &cells[skipped + word.len()..]);
    let right = word[word.len() - 1].right();
    let beside = text.pieces.get(at + 1).filter(|next| rest.is_empty() && next.line.shares_row(&piece.line));
    Some(Number {
        cells: start..start + word.len(),
        value,
        page: piece.page,
        left: word[0].left(),
        right,
        set_apart: rest.first().is_none_or(|next| next.left() - right > 0.8 * piece.line.size),
        has_speaker: names_speaker(beside.map_or(rest, |next| text.cells_of(next))),
    })
}

/// "Q.", "THE COURT:" or "MR. ALDER:".
fn names_speaker(cells: &[Cell]) -> bool {
    let cells = &cells[time_stamp(cells).unwrap_or(0)..];
    let Some(first) = words(cells).next() else { return false };
    let name = cells.iter().take(32).position(|cell| cell.ch == ':').map(|colon| &cells[..colon]);
    match &*spelled(first) {
        "Q" | "Q." | "Q:" | "QUESTION:" => true,
        "THE" | "MR." | "MS." | "MRS." | "DR." | "JUSTICE" | "CHIEF" | "JUDGE" | "GENERAL" | "ATTORNEY" => {
            name.is_some()
        }
        _ => false,
    }
}

fn runs(text: &Text) -> Vec<Run> {
    let body = text.leaves.iter().flat_map(|leaf| text.body_of(leaf));
    let (mut runs, mut opening): (Vec<Run>, Option<Run>) = (Vec::new(), None);
    for number in body.filter_map(|(at, _)| number(text, at)) {
        // A 1 begins a page only if a 2 follows it.
        if number.value == 1 {
            opening = Some(Run(vec![number]));
        } else if let Some(mut run) = opening.take().filter(|run| run.goes_on_with(&number, text)) {
            run.0.push(number);
            runs.push(run);
        } else if let Some(run) = runs.last_mut().filter(|run| run.goes_on_with(&number, text)) {
            run.0.push(number);
        }
    }
    drop_page_numbers(&mut runs);
    let mut after_full_page = false;
    runs.retain(|run| {
        let is_full = run.0.len() >= FEWEST_LINES;
        let is_last = after_full_page && run.0.iter().all(|number| number.set_apart);
        after_full_page = is_full;
        is_full || is_last
    });
    runs
}

/// In a text file, the heading of page 26 can pass for the 26th line of page 25.
fn drop_page_numbers(runs: &mut [Run]) {
    let mut lengths: Vec<u32> = runs.iter().map(|run| run.last().value).collect();
    lengths.sort_unstable();
    let Some(&usual) = lengths.get(lengths.len().saturating_sub(1) / 2) else { return };
    if lengths.iter().filter(|length| **length > usual).count() > 2 {
        return;
    }
    for run in runs.iter_mut().filter(|run| run.0.len() > FEWEST_LINES) {
        if run.last().value > usual && run.0[run.0.len() - 2].value == usual && run.last().set_apart {
            run.0.pop();
        }
    }
}

/// Those pages that are testimony, rather than a pleading or a bill.
fn spoken(runs: Vec<Run>) -> Vec<Run> {
    let is_testimony = |runs: &[Run]| {
        let lines = || runs.iter().flat_map(|run| &run.0);
        let speakers = lines().filter(|line| line.has_speaker).count();
        speakers >= 3 && speakers * LINES_A_SPEAKER >= lines().count()
    };
    if is_testimony(&runs) {
        return runs;
    }
    let is_exhibit = |at: usize| {
        is_testimony(&runs[at.saturating_sub(NEARBY)..=at]) && is_testimony(&runs[at..runs.len().min(at + NEARBY + 1)])
    };
    let kept: Vec<bool> = (0..runs.len()).map(is_exhibit).collect();
    runs.into_iter().zip(kept).filter(|(_, kept)| *kept).map(|(run, _)| run).collect()
}

/// A time that the witness mentions does not stand in the same margin on line after line.
fn time_stamps(text: &Text, run: &Run) -> Vec<Range<usize>> {
    let (first, last) = (text.piece_at(run.first().cells.start), text.piece_at(run.last().cells.start));
    let beside =
        |at: usize, number: usize| text.pieces.get(at).is_some_and(|it| it.line.shares_row(&text.pieces[number].line));
    let first = first - usize::from(first > 0 && beside(first - 1, first));
    let last = last + (1..=2).take_while(|step| beside(last + step, last)).count();
    let (mut opening, mut closing) = (Vec::new(), Vec::new());
    for piece in &text.pieces[first..=last] {
        let (line, size) = (piece.line.cells.clone(), piece.line.size);
        let number = run.0.iter().find(|number| line.contains(&number.cells.start));
        let is_apart = |at: usize| text.cells[at].left() - text.cells[at - 1].right() > 0.8 * size;
        let at_start = time_stamp(&text.cells[line.clone()]).map(|length| line.start..line.start + length);
        let at_start = at_start.filter(|stamp| number.is_some() || stamp.end == line.end || is_apart(stamp.end));
        let after_number = number.and_then(|number| {
            let stamp = number.cells.end..number.cells.end + time_stamp(&text.cells[number.cells.end..line.end])?;
            (stamp.end == line.end || is_apart(stamp.end)).then_some(stamp)
        });
        let stamp = at_start.or(after_number);
        let closes = |at: &usize| {
            text.cells[*at].is(Marks::SPACE)
                && time_stamp(&text.cells[*at..line.end]) == Some(line.end - at)
                && is_apart(*at)
        };
        let free = stamp.as_ref().map_or(line.start + 1, |stamp| stamp.end);
        closing.extend((free..line.end).find(closes).map(|start| start..line.end));
        // On a blank line, it could be in either margin.
        closing.extend(stamp.clone().filter(|stamp| stamp.end == line.end));
        opening.extend(stamp);
    }
    [opening, closing].into_iter().filter(|stamps| stamps.len() >= 3).flatten().collect()
}
