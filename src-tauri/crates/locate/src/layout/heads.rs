//! Running heads and feet, page numbers, filing stamps and watermarks.

use std::collections::HashMap;

use super::folios;
use crate::cell::spelled;
use crate::text::{Piece, Role, Text};

/// The most rows of furniture at one edge. Where more than that recur, the pages are copies of a form.
const MOST_ROWS: usize = 5;
/// Slip opinions put their heads a fifth of the way down the sheet.
const REACH: f32 = 0.3;
/// How many pages to each side are compared. Heads alternate, and change with each opinion.
const NEARBY: usize = 4;
/// More sideways characters than this are a table or a figure, not a stamp.
const LONGEST_STAMP: usize = 300;

/// The pieces at one height near a page's edge.
struct Row {
    pieces: Vec<usize>,
    /// From the edge.
    depth: f32,
    size: f32,
    /// Without digits or spaces.
    letters: String,
    /// Not the star pages that Lexis repeats in its head, which keep no step with the sheets.
    numbers: Vec<i64>,
    /// A number that stands alone or apart at one end.
    folio: Option<i64>,
    folio_first: bool,
    /// Whether the row is nothing but that number.
    lone: bool,
    /// The distance to the next row inward.
    clearance: f32,
}

impl Row {
    fn is_level_with(&self, other: &Self) -> bool {
        (self.depth - other.depth).abs() < 0.6 * self.size && (self.size - other.size).abs() < 0.2 * self.size
    }

    fn counts_on(&self, other: &Self, pages: i64) -> bool {
        self.folio.zip(other.folio).is_some_and(|(this, that)| that - this == pages)
    }

    /// The same words, with every number the same or counting the pages.
    fn repeats(&self, other: &Self, pages: i64) -> bool {
        let numbers = self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(|(this, that)| this == that || that - this == pages);
        if self.lone { self.counts_on(other, pages) } else { self.letters == other.letters && numbers }
    }
}

pub(super) fn mark(text: &mut Text) {
    mark_overlays(text);
    let mut edges =
        [true, false].map(|top| (0..text.leaves.len()).map(|page| rows(text, page, top)).collect::<Vec<_>>());
    edges.iter_mut().for_each(|edge| line_up(edge));
    for edge in &edges {
        let recurring: Vec<Vec<bool>> =
            (0..edge.len()).map(|page| edge[page].iter().map(|row| recurs(edge, page, row)).collect()).collect();
        for (page, rows) in edge.iter().enumerate() {
            let form = recurring[page].len() > MOST_ROWS && recurring[page].iter().all(|recurs| *recurs);
            let mut numbered = false;
            for (at, row) in rows.iter().enumerate().take(MOST_ROWS) {
                let furniture = match row.lone {
                    true => !std::mem::replace(&mut numbered, true) && is_page_number(&edges, page, row),
                    false if form => nearby(edge, page)
                        .any(|(pages, other)| row.repeats(other, pages) && row.numbers != other.numbers),
                    false => is_head(edge, &recurring, page, at),
                };
                if !furniture {
                    break;
                }
                row.pieces.iter().for_each(|&piece| text.pieces[piece].role = Role::Furniture);
            }
        }
    }
}

/// A page that was scanned or printed out of register has its heads a little higher or lower than the others.
fn line_up(edge: &mut [Vec<Row>]) {
    const FURTHEST: f32 = 3.0;
    for page in 0..edge.len() {
        let Some(row) = edge[page].first().filter(|row| !row.letters.is_empty() && !recurs(edge, page, row)) else {
            continue;
        };
        let is_same = |other: &usize| {
            edge[*other].first().is_some_and(|head| {
                row.repeats(head, *other as i64 - page as i64)
                    && (row.depth - head.depth).abs() < FURTHEST * row.size
                    && row.clearance > 1.1 * row.size
                    && recurs(edge, *other, head)
            })
        };
        if let Some(other) = pages_near(page, edge.len()).find(is_same) {
            let shift = edge[other][0].depth - row.depth;
            edge[page].iter_mut().for_each(|row| row.depth += shift);
        }
    }
}

fn pages_near(page: usize, count: usize) -> impl Iterator<Item = usize> {
    (page.saturating_sub(NEARBY)..count.min(page + NEARBY + 1)).filter(move |other| *other != page)
}

/// The rows of nearby pages, each with how many pages later it stands.
fn nearby(edge: &[Vec<Row>], page: usize) -> impl Iterator<Item = (i64, &Row)> {
    pages_near(page, edge.len())
        .flat_map(move |other| edge[other].iter().map(move |row| (other as i64 - page as i64, row)))
}

/// A head whose words change with the section still carries the page's number.
fn recurs(edge: &[Vec<Row>], page: usize, row: &Row) -> bool {
    let level = || nearby(edge, page).filter(|(_, other)| row.is_level_with(other));
    level().any(|(pages, other)| row.repeats(other, pages))
        || level().filter(|(pages, other)| row.counts_on(other, *pages)).count() >= 2
        // Two pages have no third to go by, but facing pages have their numbers at opposite ends, as no list does.
        || (edge.len() == 2 && level().any(|(pages, other)| row.counts_on(other, pages) && row.folio_first != other.folio_first))
}

/// A line of body can recur by chance, as in a bill or a transcript. Only a head stands where most lines recur.
fn is_head(edge: &[Vec<Row>], recurring: &[Vec<bool>], page: usize, at: usize) -> bool {
    let row = &edge[page][at];
    let others = pages_near(page, edge.len()).flat_map(|other| edge[other].iter().zip(&recurring[other]));
    let level: Vec<(&Row, &bool)> = others.filter(|(other, _)| row.is_level_with(other)).collect();
    let heads = level.iter().filter(|(_, recurs)| **recurs).count();
    // The numbers start again with each opinion of a slip opinion.
    let renumbered = || level.iter().any(|(other, recurs)| **recurs && other.letters == row.letters);
    heads * 2 >= level.len() && (recurring[page][at] || renumbered())
}

/// It stands clear of the body and counts with its neighbours, though the first page's is often at the other edge.
fn is_page_number(edges: &[Vec<Vec<Row>>; 2], page: usize, row: &Row) -> bool {
    let counts = || edges.iter().flat_map(|edge| nearby(edge, page)).any(|(pages, other)| row.counts_on(other, pages));
    let in_place = || {
        edges
            .iter()
            .flat_map(|edge| nearby(edge, page))
            .any(|(pages, other)| row.is_level_with(other) && row.counts_on(other, pages))
    };
    in_place() || (row.clearance > 1.8 * row.size && (counts() || row.folio == Some(page as i64 + 1)))
}

/// The outermost rows of a page, from the top or from the foot.
fn rows(text: &Text, page: usize, top: bool) -> Vec<Row> {
    let leaf = &text.leaves[page];
    let height = leaf.upright().height();
    let depth = |piece: &Piece| if top { piece.line.baseline } else { height - piece.line.baseline };
    let mut pieces: Vec<(usize, &Piece)> = text.body_of(leaf).collect();
    pieces.sort_by(|a, b| depth(a.1).total_cmp(&depth(b.1)));
    let groups: Vec<_> = pieces.chunk_by(|a, b| a.1.line.shares_row(&b.1.line)).take(MOST_ROWS + 2).collect();
    let row = |(at, group): (usize, &&[(usize, &Piece)])| {
        let mut across = group.to_vec();
        across.sort_by(|a, b| a.1.line.left.total_cmp(&b.1.line.left));
        let cells: Vec<_> = across.iter().flat_map(|(_, piece)| text.cells_of(piece)).copied().collect();
        let (words, first) = (spelled(&cells), group[0].1);
        let lone = folios::lone(&words);
        let words = without_section(words);
        Row {
            pieces: group.iter().map(|(at, _)| *at).collect(),
            depth: depth(first),
            size: group.iter().map(|(_, piece)| piece.line.size).fold(0.0, f32::max),
            letters: words.chars().filter(|ch| !ch.is_ascii_digit() && *ch != ' ').collect(),
            numbers: words
                .split(|ch: char| !ch.is_ascii_digit() && ch != '*')
                .filter_map(|digits| digits.parse().ok())
                .collect(),
            folio: lone.clone().or_else(|| folios::at_either_end(&cells, first.line.size)).map(|folio| folio.value),
            folio_first: cells[0].ch.is_ascii_digit(),
            lone: lone.is_some(),
            clearance: groups.get(at + 1).map_or(height, |inner| depth(inner[0].1) - depth(first)),
        }
    };
    groups.iter().enumerate().take(MOST_ROWS + 1).map(row).take_while(|row| row.depth < REACH * height).collect()
}

/// A code's head names the section that is on its page, in words that otherwise stay the same.
fn without_section(head: String) -> String {
    const FEWEST_LEFT: usize = 16;
    let Some((before, section)) = head.split_once('§') else { return head };
    let after = section.trim_start_matches(['§', ' ']).split_once(' ').map_or("", |(_, after)| after);
    let is_at_one_end = before.is_empty() || after.is_empty();
    if is_at_one_end && before.len() + after.len() >= FEWEST_LEFT { format!("§{before}{after}") } else { head }
}

/// Stamps that run up the margin, and large words that lie in the same place on page after page.
fn mark_overlays(text: &mut Text) {
    let usual = Text::usual_size(text.pieces.iter());
    let mut large: HashMap<(String, i32), Vec<usize>> = HashMap::new();
    for leaf in &text.leaves {
        let sideways = |piece: &Piece| piece.line.turn != leaf.turn;
        let pieces = &mut text.pieces[leaf.pieces.clone()];
        if pieces.iter().filter(|piece| sideways(piece)).map(|piece| piece.line.cells.len()).sum::<usize>()
            <= LONGEST_STAMP
        {
            pieces.iter_mut().filter(|piece| sideways(piece)).for_each(|piece| piece.role = Role::Furniture);
        }
        for at in leaf.pieces.clone().filter(|&at| text.pieces[at].line.size > 1.7 * usual) {
            let piece = &text.pieces[at];
            large.entry((spelled(text.cells_of(piece)), piece.line.baseline as i32)).or_default().push(at);
        }
    }
    for same in large.into_values() {
        if same.windows(2).any(|pair| (1..=2).contains(&(text.pieces[pair[1]].page - text.pieces[pair[0]].page))) {
            same.into_iter().for_each(|at| text.pieces[at].role = Role::Furniture);
        }
    }
}
