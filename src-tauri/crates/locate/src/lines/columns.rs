//! Finds a gutter that the file's order runs across. Columns are known by where they stand, however they are drawn.

use super::{NEIGHBOURS, Stretch, WIDE_GAP};
use crate::{Glyph, Rect, Turn};

/// A line of a column has at least this many letters. A table's cell or a form's label mostly has fewer.
const PROSE_LETTERS: usize = 18;
/// The widest space in a justified line, in ems.
const LOOSEST_SPACE: f32 = 1.5;
/// A gutter this many ems wide needs only a few rows. A narrower one may be spaces that line up by chance.
const PLAIN_GUTTER: f32 = 2.0;
const FEWEST_ROWS: usize = 3;
const FEWEST_ROWS_IF_NARROW: usize = 8;
/// How many left edges are tried, the commonest first.
const EDGES_TRIED: usize = 4;

/// Two stretches at about one height, with a wide gap and nothing else between them.
#[derive(Clone, Copy)]
struct Hop {
    from: usize,
    to: usize,
    /// Both sides read like lines of a column.
    prose: bool,
}

struct Layout<'a> {
    stretches: &'a [Stretch],
    glyphs: &'a [Glyph],
    /// The stretches that run the page's way, from the top. Margin numbers may stand in a gutter, and are left out.
    downward: Vec<usize>,
}

/// Zones for what is above the columns, the two sides, and what is below. `None` when `ranks`, the place of each
/// stretch's line in the usual order, already keeps to the columns.
pub(super) fn zones(
    stretches: &[Stretch],
    ranks: &[usize],
    glyphs: &[Glyph],
    rules: &[Rect],
    turn: Turn,
) -> Option<Vec<usize>> {
    let mut downward: Vec<usize> =
        (0..stretches.len()).filter(|&at| stretches[at].turn == turn && !stretches[at].is_number(glyphs)).collect();
    downward.sort_by(|&a, &b| stretches[a].baseline.total_cmp(&stretches[b].baseline));
    let layout = Layout { stretches, glyphs, downward };
    let hops = layout.hops();
    for (edge, size) in layout.left_edges(&hops) {
        let cut = edge - WIDE_GAP / 2.0 * size;
        let over = |hop: &&Hop| stretches[hop.from].right < cut && cut < stretches[hop.to].left;
        let across: Vec<Hop> = hops.iter().filter(over).copied().collect();
        let bars = layout.bars(cut, size, &across, rules);
        let band_of = |hop: &Hop| bars.partition_point(|bar| bar.0 < stretches[hop.from].baseline);
        for band in across.chunk_by(|a, b| band_of(a) == band_of(b)) {
            let below = band_of(&band[0]);
            let top = below.checked_sub(1).map_or(f32::MIN, |above| bars[above].1);
            let bottom = bars.get(below).map_or(f32::MAX, |bar| bar.0);
            if !is_read_across(band, ranks) {
                continue;
            }
            if let Some(gutter) = layout.gutter(band, [f32::MIN, top, edge, bottom].into(), size) {
                return Some(stretches.iter().map(|stretch| zone(stretch, gutter, turn)).collect());
            }
        }
    }
    None
}

fn zone(stretch: &Stretch, gutter: Rect, turn: Turn) -> usize {
    if stretch.turn != turn || stretch.baseline >= gutter.bottom {
        3
    } else if stretch.baseline <= gutter.top {
        0
    } else if stretch.left - gutter.left < 0.5 * (gutter.right - stretch.right) {
        1
    } else {
        // With a number in the middle of the gutter, which then stands in this column's margin.
        2
    }
}

/// Whether the right side keeps coming before the left side's next line. In a table that is drawn cell by cell, that
/// happens only once for each of its rows.
fn is_read_across(band: &[Hop], ranks: &[usize]) -> bool {
    let prose: Vec<&Hop> = band.iter().filter(|hop| hop.prose).collect();
    let (mut crossed, mut run, mut longest) = (0, 0, 0);
    for pair in prose.windows(2) {
        let crosses = ranks[pair[0].to] < ranks[pair[1].from] || ranks[pair[0].to] == ranks[pair[0].from];
        run = if crosses { run + 1 } else { 0 };
        crossed += usize::from(crosses);
        longest = longest.max(run);
    }
    prose.len() >= FEWEST_ROWS && (crossed * 4 >= (prose.len() - 1) * 3 || longest >= FEWEST_ROWS_IF_NARROW)
}

impl Layout<'_> {
    /// From the top.
    fn hops(&self) -> Vec<Hop> {
        let count = self.stretches.len();
        let (mut before, mut after, mut wide) = (vec![None; count], vec![None; count], Vec::new());
        for (rank, &from) in self.downward.iter().enumerate() {
            let Some(to) = self.right_of(rank) else { continue };
            let (this, next) = (&self.stretches[from], &self.stretches[to]);
            let gap = (next.left - this.right) / this.size;
            if gap < LOOSEST_SPACE && this.is_level_with(next) {
                (after[from], before[to]) = (Some(to), Some(from));
            }
            if gap >= WIDE_GAP {
                wide.push((from, to));
            }
        }
        let is_label = |at: usize| self.glyphs[self.stretches[at].glyphs.end - 1].ch == ':';
        let hop = |(from, to): (usize, usize)| Hop {
            from,
            to,
            prose: !is_label(from) && self.is_prose(from, &before) && self.is_prose(to, &after),
        };
        wide.into_iter().map(hop).collect()
    }

    /// The next stretch on the same row, or else on a row that is out of step with it, as two columns' rows may be.
    fn right_of(&self, rank: usize) -> Option<usize> {
        let this = &self.stretches[self.downward[rank]];
        let close = |at: &&usize| (self.stretches[**at].baseline - this.baseline).abs() < 1.3 * this.size;
        let above = self.downward[..rank].iter().rev().take(NEIGHBOURS).take_while(close);
        let below = self.downward[rank + 1..].iter().take(NEIGHBOURS).take_while(close);
        let onward = above.chain(below).copied().filter(|&at| {
            let other = &self.stretches[at];
            other.left > this.left && other.left > this.right - 0.3 * this.size
        });
        let nearest = |a: &usize, b: &usize| self.stretches[*a].left.total_cmp(&self.stretches[*b].left);
        let level = onward.clone().filter(|&at| this.is_level_with(&self.stretches[at]));
        level.min_by(nearest).or_else(|| onward.min_by(nearest))
    }

    fn is_prose(&self, first: usize, onward: &[Option<usize>]) -> bool {
        let line = std::iter::successors(Some(first), |&at| onward[at]).take(NEIGHBOURS);
        let glyphs = line.flat_map(|at| &self.glyphs[self.stretches[at].glyphs.clone()]);
        glyphs.filter(|glyph| glyph.ch.is_alphabetic()).nth(PROSE_LETTERS - 1).is_some()
    }

    /// Where several lines start after a gap, each with the size of their type.
    fn left_edges(&self, hops: &[Hop]) -> Vec<(f32, f32)> {
        let mut starts: Vec<&Stretch> =
            hops.iter().filter(|hop| hop.prose).map(|hop| &self.stretches[hop.to]).collect();
        starts.sort_by(|a, b| a.left.total_cmp(&b.left));
        let aligned = starts.chunk_by(|a, b| b.left - a.left < 0.15 * a.size);
        let mut edges: Vec<&[&Stretch]> = aligned.filter(|edge| edge.len() >= FEWEST_ROWS).collect();
        edges.sort_by_key(|edge| std::cmp::Reverse(edge.len()));
        edges.into_iter().take(EDGES_TRIED).map(|edge| &edge[edge.len() / 2]).map(|it| (it.left, it.size)).collect()
    }

    /// The heights, from and to, at which a wide line or a table's rule lies across the cut and ends the columns.
    fn bars(&self, cut: f32, size: f32, across: &[Hop], rules: &[Rect]) -> Vec<(f32, f32)> {
        let is_watermark = |stretch: &Stretch| {
            let covered = stretch.baseline - 0.7 * stretch.size..=stretch.baseline;
            stretch.size > 1.7 * size && across.iter().any(|hop| covered.contains(&self.stretches[hop.from].baseline))
        };
        let lines = self.downward.iter().map(|&at| &self.stretches[at]);
        let lines = lines.filter(|stretch| stretch.left < cut && cut < stretch.right && !is_watermark(stretch));
        let mut bars: Vec<(f32, f32)> = lines
            .map(|stretch| (stretch.baseline - 0.5 * stretch.size, stretch.baseline + 0.3 * stretch.size))
            .collect();
        let rules = rules.iter().filter(|rule| rule.width() > rule.height() && rule.left < cut && cut < rule.right);
        bars.extend(rules.map(|rule| (rule.top, rule.bottom)));
        bars.sort_by(|a, b| a.0.total_cmp(&b.0));
        bars
    }

    /// The white strip between two columns, within `room`, if that is what these hops cross.
    fn gutter(&self, band: &[Hop], room: Rect, size: f32) -> Option<Rect> {
        let prose: Vec<&Hop> = band.iter().filter(|hop| hop.prose).collect();
        let mut ends: Vec<f32> = prose.iter().map(|hop| self.stretches[hop.from].right).collect();
        ends.sort_by(f32::total_cmp);
        let inside = self.downward.iter().map(|&at| &self.stretches[at]);
        let mut inside: Vec<&Stretch> =
            inside.filter(|it| room.top < it.baseline && it.baseline < room.bottom && it.size < 1.7 * size).collect();
        // Beside the one-line cell of a table, the other cell runs on for lines that have no partner.
        let heights = self.stretches[band[0].from].baseline..=self.stretches[band[band.len() - 1].from].baseline;
        let rows = |right: bool| {
            let side = inside.iter().filter(|it| heights.contains(&it.baseline) && (it.right > room.right) == right);
            side.collect::<Vec<_>>().chunk_by(|a, b| a.is_level_with(b)).count()
        };
        if prose.len() * 2 < band.len() || band.len() * 5 < rows(false).max(rows(true)) * 3 {
            return None;
        }
        inside.sort_by(|a, b| a.left.total_cmp(&b.left));
        let (mut reached, mut widest) = (*ends.get(ends.len() / 2)?, Rect::default());
        for stretch in inside.into_iter().take_while(|stretch| stretch.left < room.right + size) {
            if stretch.left - reached > widest.width() {
                widest = Rect { left: reached, right: stretch.left, ..room };
            }
            reached = reached.max(stretch.right);
        }
        let fewest = if widest.width() >= PLAIN_GUTTER * size { FEWEST_ROWS } else { FEWEST_ROWS_IF_NARROW };
        (widest.width() >= WIDE_GAP * size && prose.len() >= fewest).then_some(widest)
    }
}
