//! A transcript's pages: their numbers, what stands between them, and the word index after them.

use std::collections::HashMap;
use std::ops::Range;

use super::{Run, words};
use crate::cell::{Cell, spelled};
use crate::layout::folios;
use crate::text::{Piece, Role, Text};
use crate::transcript::{NumberedLine, Transcript};

/// Numbers the transcript's pages, and sets aside what stands between them. `declared` has the file's label for each sheet.
pub(in crate::layout) fn read(text: &mut Text, runs: &[Run], declared: &[Option<u32>]) -> Transcript {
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
    let is_unnumbered = text.has_own_pages && labels.iter().flatten().count() * 4 < runs.len();
    let (counted, assumed) = if is_unnumbered { counted(runs, declared) } else { (Vec::new(), false) };
    let mut lines = Vec::new();
    for (at, run) in runs.iter().enumerate() {
        let (label, before) = (labels[at], at.checked_sub(1).and_then(|before| labels[before]));
        if let Some((piece, _)) = label {
            text.pieces[piece].role = Role::Furniture;
        }
        let page = counted.get(at).copied().or(label.map(|(_, page)| page)).or_else(|| implied(&labels, at));
        // An exhibit has only some of the pages, and one does not run on into another that is not the next.
        let is_cut = match (before, label) {
            (Some((_, before)), Some((_, page))) => before + 1 != page,
            _ => text.has_own_pages && !is_surely_next(runs, at),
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

/// A number for each page, from the sheets' own, and whether that is only an assumption.
fn counted(runs: &[Run], declared: &[Option<u32>]) -> (Vec<u32>, bool) {
    let sheets = || runs.chunk_by(|a, b| a.first().page == b.first().page);
    let most = sheets().map(<[Run]>::len).max().unwrap_or(0);
    let labelled: Option<Vec<u32>> = runs.iter().map(|run| declared[run.first().page]).collect();
    if let Some(pages) = labelled.filter(|_| most == 1) {
        return (pages, false);
    }
    let mut pages = Vec::new();
    for sheet in sheets() {
        // The title page has no numbered lines.
        let skipped = if pages.is_empty() { most - sheet.len() } else { 0 };
        let before = sheet[0].first().page * most + skipped;
        pages.extend((1..=sheet.len()).map(|at| (before + at) as u32));
    }
    (pages, true)
}

/// Of small pages without numbers. A file that draws them down the sheet reads so, but one that draws them across may
/// only be drawing row by row.
fn is_surely_next(runs: &[Run], at: usize) -> bool {
    let on_sheet = |run: &&Run| run.first().page == runs[at].first().page;
    let first = at - runs[..at].iter().rev().take_while(on_sheet).count();
    let lefts: Vec<f32> = runs[first..].iter().take_while(on_sheet).map(|run| run.first().left).collect();
    at == first || lefts.windows(2).all(|pair| pair[0] < pair[1] + 20.0)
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
