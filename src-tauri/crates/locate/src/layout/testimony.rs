//! Tells a transcript by its numbered lines and its speakers, and sets aside the numbers, time stamps and page labels.
//!
//! It follows the count from line to line rather than the sheet, since a sheet may hold four of the transcript's pages,
//! and Citelight's layout of a text file breaks them anywhere.

use std::collections::HashMap;
use std::ops::Range;

use super::{folios, margins};
use crate::page::{Cell, Marks, spelled};
use crate::text::{Piece, Role, Text};
use crate::transcript::{NumberedLine, Transcript};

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
        opening.extend(stamp);
    }
    [opening, closing].into_iter().filter(|stamps| stamps.len() >= 3).flatten().collect()
}

/// Numbers the transcript's pages, and sets aside what stands between them. `declared` has the file's label for each sheet.
pub(super) fn read(text: &mut Text, runs: &[Run], declared: &[Option<u32>]) -> Transcript {
    let spans: Vec<Range<usize>> = runs.iter().map(|run| pieces_of(text, run)).collect();
    let outside: Vec<Range<usize>> = (0..=runs.len())
        .map(|at| {
            let start = at.checked_sub(1).map_or(0, |before| spans[before].end);
            start..spans.get(at).map_or(text.pieces.len(), |span| span.start).max(start)
        })
        .collect();
    let labels = labels(text, runs, &outside);
    mark_recurring(text, runs, &outside);
    // Some reporters' software stamps the page numbers on, outside the text.
    let by_sheet = text.has_own_pages
        && labels.iter().flatten().count() * 4 < runs.len()
        && runs.windows(2).all(|pair| pair[0].first().page < pair[1].first().page);
    let assumed = by_sheet && runs.iter().any(|run| declared[run.first().page].is_none());
    let mut lines = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let (label, before) = (labels[at], at.checked_sub(1).and_then(|before| labels[before]));
        if let Some((piece, _)) = label {
            text.pieces[piece].role = Role::Furniture;
        }
        let page = match by_sheet {
            true => declared[run.first().page].or(Some(run.first().page as u32 + 1)),
            false => label.map(|(_, page)| page).or_else(|| implied(&labels, at)),
        };
        // An exhibit has only some of the pages, and one does not run on into another that is not the next.
        let is_cut = match (before, label) {
            (Some((_, before)), Some((_, page))) => before + 1 != page,
            _ => at > 0 && text.has_own_pages && runs[at - 1].last().page == run.first().page,
        };
        for number in &run.0 {
            let words = text.piece_at(number.cells.start) + 1;
            // Two pages may open with the same words, which are then no running head.
            if text
                .pieces
                .get(words)
                .is_some_and(|it| it.role == Role::Furniture && it.line.shares_row(&text.pieces[words - 1].line))
            {
                text.pieces[words].role = Role::Body;
            }
        }
        if let Some(first) = text.pieces[spans[at].clone()].iter_mut().find(|piece| piece.role == Role::Body) {
            first.cut_off = is_cut;
        }
        let ends =
            run.0.iter().skip(1).map(|next| next.cells.start).chain([text.pieces[spans[at].end - 1].line.cells.end]);
        let Some(page) = page else { continue };
        lines.extend(run.0.iter().zip(ends).map(|(it, end)| NumberedLine {
            cells: it.cells.start..end,
            page,
            line: it.value,
        }));
    }
    let word_index = runs.first().map(|run| word_index(text, run.first().page)).unwrap_or_default();
    Transcript { lines, assumed, word_index }
}

/// From the first line number to the end of the last line's row.
fn pieces_of(text: &Text, run: &Run) -> Range<usize> {
    let (first, last) = (text.piece_at(run.first().cells.start), text.piece_at(run.last().cells.start));
    let beside =
        |piece: &&Piece| piece.page == text.pieces[last].page && piece.line.shares_row(&text.pieces[last].line);
    first..last + text.pieces[last..].iter().take_while(beside).count().max(1)
}

/// Those of the pieces before or after a page that can belong to it.
fn around<'a>(text: &'a Text, run: &Run, pieces: Range<usize>) -> impl DoubleEndedIterator<Item = usize> + 'a {
    const MOST: usize = 12;
    let (page, first) = (run.first().page, text.piece_at(run.first().cells.start));
    let near = match pieces.end <= first {
        true => pieces.start.max(pieces.end.saturating_sub(MOST))..pieces.end,
        false => pieces.start..pieces.end.min(pieces.start + MOST),
    };
    near.filter(move |&at| !text.has_own_pages || text.pieces[at].page == page)
}

/// For each page, the piece that numbers it and that number. They stand above every page, or below every page.
fn labels(text: &Text, runs: &[Run], outside: &[Range<usize>]) -> Vec<Option<(usize, u32)>> {
    let nearest = |pieces: Vec<usize>| {
        let labelled = pieces.into_iter().filter_map(|at| Some((at, label(text, &text.pieces[at])?)));
        labelled.min_by_key(|(_, (_, lone))| !lone).map(|(at, (page, _))| (at, page))
    };
    let side = |above: bool| -> Vec<Option<(usize, u32)>> {
        let label = |(at, run): (usize, &Run)| match above {
            true => nearest(around(text, run, outside[at].clone()).rev().collect()),
            false => nearest(around(text, run, outside[at + 1].clone()).collect()),
        };
        runs.iter().enumerate().map(label).collect()
    };
    // A date or a docket number in the head does not count up.
    let worth = |labels: &[Option<(usize, u32)>]| {
        let pages: Vec<u32> = labels.iter().flatten().map(|(_, page)| *page).collect();
        pages.len() + pages.windows(2).filter(|pair| pair[0] < pair[1]).count()
    };
    let (above, below) = (side(true), side(false));
    if worth(&above) >= worth(&below) { above } else { below }
}

/// "13", "00013" or "Page 13", and whether that is all there is on its line. "Page 3 of 20" counts an exhibit's sheets.
fn label(text: &Text, piece: &Piece) -> Option<(u32, bool)> {
    let cells = text.cells_of(piece);
    let line = spelled(cells).to_lowercase();
    let words: Vec<&str> = line.split([' ', '-']).filter(|word| !word.is_empty()).collect();
    let page = |word: &str| word.parse().ok().filter(|page| (1..100_000).contains(page));
    match words[..] {
        _ if piece.role == Role::LineNumber => None,
        [number] | ["page", number] => Some((page(number)?, true)),
        [.., "page", number] => Some((page(number)?, false)),
        _ if text.has_own_pages => Some((folios::at_either_end(cells, piece.line.size)?.label.parse().ok()?, false)),
        _ => None,
    }
}

/// A first page often goes unnumbered.
fn implied(labels: &[Option<(usize, u32)>], at: usize) -> Option<u32> {
    let after = labels.get(at + 1).copied().flatten()?.1.checked_sub(1).filter(|page| *page > 0)?;
    (at == 0 || labels[at - 1].is_some_and(|(_, before)| before + 1 == after)).then_some(after)
}

/// Words outside the numbered lines that recur on most sheets are the reporter's heads and feet.
fn mark_recurring(text: &mut Text, runs: &[Run], outside: &[Range<usize>]) {
    let mut same: HashMap<String, Vec<usize>> = HashMap::new();
    for (at, run) in runs.iter().enumerate() {
        for piece in around(text, run, outside[at].clone()).chain(around(text, run, outside[at + 1].clone())) {
            let letters =
                text.cells_of(&text.pieces[piece]).iter().map(|cell| cell.ch).filter(|ch| !ch.is_ascii_digit());
            same.entry(letters.collect()).or_default().push(piece);
        }
    }
    let sheets = runs.chunk_by(|a, b| text.has_own_pages && a.first().page == b.first().page).count();
    for mut pieces in same.into_values() {
        pieces.sort_unstable();
        pieces.dedup();
        if pieces.len() >= 2 && pieces.len() * 2 > sheets {
            for at in pieces {
                if text.pieces[at].role == Role::Body {
                    text.pieces[at].role = Role::Furniture;
                }
            }
        }
    }
}

/// The stretches after the testimony begins that are thick with references such as "45:3".
fn word_index(text: &mut Text, first_page: usize) -> Vec<Range<usize>> {
    const FEWEST_REFERENCES: usize = 6;
    let is_reference = |word: &&[Cell]| {
        word.windows(3).any(|it| it[0].ch.is_ascii_digit() && it[1].ch == ':' && it[2].ch.is_ascii_digit())
    };
    let mut index = Vec::new();
    for page in first_page..text.leaves.len() {
        let pieces = text.leaves[page].pieces.clone();
        let last_number = pieces.clone().rfind(|&at| text.pieces[at].role == Role::LineNumber);
        let start = last_number.map_or(pieces.start, |at| pieces.end.min(at + 2));
        let body = || text.pieces[start..pieces.end].iter().filter(|piece| piece.role.is_prose());
        let all = || body().flat_map(|piece| words(text.cells_of(piece)));
        let references = all().filter(is_reference).count();
        if references >= FEWEST_REFERENCES && references * 5 >= all().count() {
            index.push(text.pieces[start].line.cells.start..text.pieces[pieces.end - 1].line.cells.end);
            if let Some(first) = text.pieces[start..pieces.end].iter_mut().find(|piece| piece.role == Role::Body) {
                first.cut_off = true;
            }
        }
    }
    index
}
