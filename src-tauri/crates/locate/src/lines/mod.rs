//! Gathers a page's glyphs into lines, whatever order the file drew them in.

mod columns;
mod condensed;
mod order;
mod tidy;

use std::collections::BTreeMap;
use std::ops::Range;

use unicode_normalization::char::compose;

use crate::cell::{Cell, Marks};
use crate::page::Line;
use crate::{Gap, Glyph, Rect, Sheet, Turn, fold};

/// A gap wider than this many ems could hold a word that was drawn at another time.
const WIDE_GAP: f32 = 0.8;
/// Stretches drawn apart belong to one line when this close, in ems. Column gutters are wider.
const TOUCHING: f32 = 0.5;
/// How many stretches at nearly one height are compared, which keeps a crowded page linear.
const NEIGHBOURS: usize = 48;
/// No stretch is level with one whose baseline is this many ems away.
const FURTHEST_LEVEL: f32 = 1.4;
/// How many times a page is divided at a gutter, and its parts again.
const MOST_DIVISIONS: usize = 6;

/// A capital in smaller type than its line's, which a lawyer types in lower case.
pub(crate) const SMALL_CAPITAL: Marks = Marks::from_bits_retain(1 << 7);
const _: () = assert!(!Marks::all().intersects(SMALL_CAPITAL), "give SMALL_CAPITAL a bit that Marks does not use");

/// Glyphs drawn one after another along a baseline, in the frame where they read left to right.
#[derive(Clone)]
struct Stretch {
    glyphs: Range<usize>,
    turn: Turn,
    left: f32,
    right: f32,
    baseline: f32,
    size: f32,
    /// Where the next stretch starts, if that goes on with the same line.
    goes_on_at: Option<f32>,
}

impl Stretch {
    /// Allows for raised and lowered characters, but not for a watermark lying across the line.
    fn is_level_with(&self, other: &Self) -> bool {
        let (small, large) = (self.size.min(other.size), self.size.max(other.size));
        self.turn == other.turn && (self.baseline - other.baseline).abs() < 0.58 * large && large < 2.3 * small
    }

    /// Short enough to be a line's or a page's number.
    fn is_number(&self, glyphs: &[Glyph]) -> bool {
        self.glyphs.len() <= 3 && glyphs[self.glyphs.clone()].iter().all(|glyph| glyph.ch.is_ascii_digit())
    }

    fn leads_to(&self, other: &Self) -> bool {
        let reach = (self.right + TOUCHING * self.size).max(self.goes_on_at.unwrap_or(f32::MIN));
        other.left > self.right - 0.3 * self.size && other.left < reach && other.left > self.left
    }
}

pub(crate) fn is_private(ch: char) -> bool {
    matches!(ch, '\u{E000}'..='\u{F8FF}' | '\u{F0000}'..)
}

/// The page's characters and lines in reading order, and the glyph that each character came from.
pub(crate) fn gather(sheet: &Sheet, turn: Turn) -> (Vec<Cell>, Vec<Line>, Vec<usize>) {
    let size = (sheet.width, sheet.height);
    let upright = |glyph: &Glyph| Glyph {
        ink: glyph.turn.upright_rect(glyph.ink, size),
        origin: glyph.turn.upright(glyph.origin, size),
        ..*glyph
    };
    let is_upright =
        |Glyph { turn, ink, .. }: &Glyph| *turn == Turn::Right && ink.left <= ink.right && ink.top <= ink.bottom;
    let mut glyphs = sheet.glyphs.clone();
    glyphs.iter_mut().filter(|glyph| !is_upright(glyph)).for_each(|glyph| *glyph = upright(glyph));
    let (glyphs, sources) = tidy::tidy(glyphs);
    let stretches = tidy::without_overprints(stretches(&glyphs), &glyphs);
    let rules: Vec<Rect> = sheet.rules.iter().map(|rule| turn.upright_rect(*rule, size)).collect();
    let (cells, trace) = (Vec::with_capacity(glyphs.len()), Vec::with_capacity(glyphs.len()));
    let mut reader = Reader { glyphs: &glyphs, rules: &rules, turn, cells, lines: Vec::new(), trace };
    match condensed::zones(&stretches, &glyphs, turn) {
        Some(zones) => reader.read_zones(&stretches, &zones, 0),
        None => reader.read(&stretches, 0),
    }
    let trace = reader.trace.into_iter().map(|at| sources[at]).collect();
    (reader.cells, reader.lines, trace)
}

struct Reader<'a> {
    glyphs: &'a [Glyph],
    rules: &'a [Rect],
    turn: Turn,
    cells: Vec<Cell>,
    lines: Vec<Line>,
    trace: Vec<usize>,
}

impl Reader<'_> {
    /// Reads in the usual order, unless that would run across a gutter.
    fn read(&mut self, stretches: &[Stretch], depth: usize) {
        let rows = rows(stretches, self.glyphs);
        let shapes: Vec<Line> = rows.iter().map(|row| shape(row)).collect();
        let stamps: Vec<bool> = rows.iter().map(|row| is_time_stamp(row, self.glyphs)).collect();
        let order = order::reading_order(&shapes, &stamps, self.turn);
        let mut ranks = vec![0; stretches.len()];
        for (rank, &row) in order.iter().enumerate() {
            for stretch in &rows[row] {
                ranks[stretches.partition_point(|other| other.glyphs.start < stretch.glyphs.start)] = rank;
            }
        }
        if depth < MOST_DIVISIONS
            && let Some(zones) = columns::zones(stretches, &ranks, self.glyphs, self.rules, self.turn)
        {
            return self.read_zones(stretches, &zones, depth + 1);
        }
        for at in order {
            let start = self.cells.len();
            spell(&rows[at], &shapes[at], self.glyphs, &mut self.cells, &mut self.trace);
            if self.cells.len() > start {
                self.lines.push(Line { cells: start..self.cells.len(), ..shapes[at] });
            }
        }
    }

    /// `zones` gives each stretch a number. Each zone is read whole, as if it were a page, and the lowest first.
    fn read_zones(&mut self, stretches: &[Stretch], zones: &[usize], depth: usize) {
        let mut parts: BTreeMap<usize, Vec<Stretch>> = BTreeMap::new();
        for (at, stretch) in stretches.iter().enumerate() {
            let goes_on_at = stretch.goes_on_at.filter(|_| zones.get(at + 1) == Some(&zones[at]));
            parts.entry(zones[at]).or_default().push(Stretch { goes_on_at, ..stretch.clone() });
        }
        for part in parts.into_values() {
            self.read(&part, depth);
        }
    }
}

/// A row with nothing but a time of day, and perhaps a line number.
fn is_time_stamp(row: &[&Stretch], glyphs: &[Glyph]) -> bool {
    let mut chars = row.iter().flat_map(|stretch| &glyphs[stretch.glyphs.clone()]).map(|glyph| glyph.ch);
    chars.clone().all(|ch| ch.is_ascii_digit() || ":APMapm".contains(ch)) && chars.any(|ch| ch == ':')
}

fn stretches(glyphs: &[Glyph]) -> Vec<Stretch> {
    let mut stretches: Vec<Stretch> = Vec::new();
    for (at, glyph) in glyphs.iter().enumerate() {
        let next = Stretch {
            glyphs: at..at + 1,
            turn: glyph.turn,
            left: glyph.ink.left,
            right: glyph.ink.right,
            baseline: glyph.origin.1,
            size: glyph.size,
            goes_on_at: None,
        };
        if let Some(last) = stretches.last_mut()
            && last.is_level_with(&next)
            && next.left > glyphs[at - 1].ink.left - 0.6 * last.size
        {
            let same_type = (next.size - last.size).abs() < 0.05 * last.size;
            let same_height = (next.baseline - last.baseline).abs() < 0.2 * last.size;
            if same_type && same_height && next.left - last.right < WIDE_GAP * last.size {
                last.glyphs.end = at + 1;
                last.right = last.right.max(next.right);
                continue;
            }
            last.goes_on_at = Some(next.left);
        }
        stretches.push(next);
    }
    stretches
}

/// The stretches of each line from left to right; the lines in the order they were begun.
fn rows<'a>(stretches: &'a [Stretch], glyphs: &[Glyph]) -> Vec<Vec<&'a Stretch>> {
    let mut lines = Groups((0..stretches.len()).collect());
    let mut by_height: Vec<usize> = (0..stretches.len()).collect();
    by_height.sort_by(|&a, &b| stretches[a].baseline.total_cmp(&stretches[b].baseline));
    for (rank, &at) in by_height.iter().enumerate() {
        let this = &stretches[at];
        if this.goes_on_at.is_some() {
            lines.join(at, at + 1);
        }
        let around = &by_height[rank.saturating_sub(NEIGHBOURS)..by_height.len().min(rank + NEIGHBOURS)];
        let reach = FURTHEST_LEVEL * this.size;
        let around = &around[around.partition_point(|&other| stretches[other].baseline < this.baseline - reach)..];
        let around = &around[..around.partition_point(|&other| stretches[other].baseline <= this.baseline + reach)];
        let level = around.iter().copied().filter(|&other| other != at && this.is_level_with(&stretches[other]));
        for other in level.clone().filter(|&other| this.leads_to(&stretches[other])) {
            lines.join(at, other);
        }
        // Margin numbers are often drawn all at once. Each belongs at the head of its own line.
        if this.is_number(glyphs)
            && let Some(first) = level.min_by(|&a, &b| stretches[a].left.total_cmp(&stretches[b].left))
            && stretches[first].left > this.right
            && (stretches[first].baseline - this.baseline).abs() < 0.2 * this.size
        {
            lines.join(at, first);
        }
    }
    let mut rows: Vec<Vec<&Stretch>> = vec![Vec::new(); stretches.len()];
    for (at, stretch) in stretches.iter().enumerate() {
        rows[lines.first_of(at)].push(stretch);
    }
    rows.retain(|row| !row.is_empty());
    for row in &mut rows {
        let in_order =
            row.windows(2).all(|pair| pair[0].goes_on_at.is_some() && pair[0].glyphs.end == pair[1].glyphs.start);
        if !in_order {
            row.sort_by(|a, b| a.left.total_cmp(&b.left));
        }
    }
    rows
}

/// Disjoint sets, each named by its first member.
struct Groups(Vec<usize>);

impl Groups {
    fn first_of(&mut self, mut at: usize) -> usize {
        while self.0[at] != at {
            self.0[at] = self.0[self.0[at]];
            at = self.0[at];
        }
        at
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.first_of(a), self.first_of(b));
        self.0[a.max(b)] = a.min(b);
    }
}

/// A line takes its baseline from its longest stretch, and its size from the largest type on that baseline, so that
/// small capitals do not pass for a footnote.
fn shape(row: &[&Stretch]) -> Line {
    let largest = row.iter().map(|stretch| stretch.size).fold(0.0, f32::max);
    let weight = |stretch: &&&Stretch| (stretch.size > 0.7 * largest, stretch.glyphs.len());
    let main = row.iter().max_by_key(weight).unwrap_or(&row[0]);
    let left = row.iter().map(|stretch| stretch.left).fold(f32::MAX, f32::min);
    let on_baseline = row.iter().filter(|stretch| (stretch.baseline - main.baseline).abs() < 0.1 * main.size);
    let in_text = on_baseline.filter(|stretch| stretch.left > left || stretch.right > main.left - TOUCHING * main.size);
    Line {
        cells: 0..0,
        turn: main.turn,
        left,
        right: row.iter().map(|stretch| stretch.right).fold(f32::MIN, f32::max),
        baseline: main.baseline,
        size: in_text.map(|stretch| stretch.size).fold(main.size, f32::max),
    }
}

fn spell(row: &[&Stretch], line: &Line, glyphs: &[Glyph], cells: &mut Vec<Cell>, trace: &mut Vec<usize>) {
    let start = cells.len();
    let (mut before, mut space): (Option<usize>, bool) = (None, true);
    for at in row.iter().flat_map(|stretch| stretch.glyphs.clone()) {
        let glyph = &glyphs[at];
        if let Some(before) = before {
            let apart = (glyph.ink.left - glyphs[before].ink.right) / line.size;
            space |= match glyph.gap {
                Gap::Space if before + 1 == at => true,
                Gap::None if before + 1 == at => apart > WIDE_GAP,
                _ => apart > 0.18,
            };
        }
        before = Some(at);
        if !space
            && !glyph.ch.is_ascii()
            && let Some(last) = cells[start..].last_mut()
            && let Some(accented) = compose(last.ch, glyph.ch)
        {
            last.ch = accented;
            continue;
        }
        let raised = glyph.origin.1 < line.baseline - 0.2 * line.size && glyph.size < 1.05 * line.size;
        let ch = match glyph.ch {
            // Many fonts give their ordinary hyphen this code. Even undrawn, one that ends a line marks a broken word.
            fold::SOFT_HYPHEN if !glyph.ink.is_empty() || row.last().is_some_and(|last| last.glyphs.end == at + 1) => {
                '-'
            }
            ch if ch.is_control() => char::REPLACEMENT_CHARACTER,
            ch => ch,
        };
        let mut marks = Marks::empty();
        marks.set(Marks::RAISED, raised || fold::is_superscript(ch));
        marks.set(SMALL_CAPITAL, glyph.size < 0.9 * line.size && !raised && ch.is_uppercase());
        marks.set(Marks::SUSPECT, glyph.unmapped || is_private(ch) || ch == char::REPLACEMENT_CHARACTER);
        fold::as_drawn(ch, |letter| {
            marks.set(Marks::SPACE, std::mem::take(&mut space));
            cells.push(Cell::new(letter, glyph.ink.left, glyph.ink.right, marks));
            trace.push(at);
        });
    }
}
