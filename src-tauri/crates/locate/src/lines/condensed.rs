//! The small pages on a condensed transcript's sheet, known by their line numbers and read in the order of their own.

use super::Stretch;
use crate::{Gap, Glyph, Rect, Turn};

/// Fewer numbered lines side by side could be two lists.
const FEWEST_LINES: u32 = 12;
/// No sheet has more small pages, nor a chart more lists that are worth following.
const MOST_RUNS: usize = 32;
/// How far left of its line numbers a small page may have time stamps, in ems.
const WIDEST_MARGIN: f32 = 9.0;

#[derive(Clone, Copy)]
struct Number {
    value: u32,
    left: f32,
    right: f32,
    baseline: f32,
    size: f32,
}

impl Number {
    fn of(word: &[Glyph]) -> Option<Self> {
        let (first, last) = (word.first().filter(|_| word.len() <= 5)?, word.last()?);
        let value = word.iter().try_fold(0, |value, glyph| Some(value * 10 + glyph.ch.to_digit(10)?))?;
        Some(Self { value, left: first.ink.left, right: last.ink.right, baseline: first.origin.1, size: first.size })
    }

    /// A scan's text layer loses a number now and then.
    fn follows(&self, last: &Self) -> bool {
        (last.value + 1..=last.value + 2).contains(&self.value)
            && self.left < last.right + 2.0
            && last.left < self.right + 2.0
            && self.baseline - last.baseline < 7.0 * last.size
    }
}

/// One small page's line numbers.
#[derive(Clone, Copy)]
struct Run {
    first: Number,
    last: Number,
}

impl Run {
    fn left(&self) -> f32 {
        self.first.left.min(self.last.left)
    }

    fn pitch(&self) -> f32 {
        (self.last.baseline - self.first.baseline) / (self.last.value - 1) as f32
    }

    fn is_left_of(&self, other: &Self) -> bool {
        other.left() - self.left() > 10.0 * self.first.size
    }

    fn has_height(&self, baseline: f32) -> bool {
        (self.first.baseline - self.pitch() / 2.0..self.last.baseline + self.pitch() / 2.0).contains(&baseline)
    }
}

/// Zones for the sheet's head, each small page in turn, and the rest. `None` for any other kind of page.
pub(super) fn zones(stretches: &[Stretch], glyphs: &[Glyph], turn: Turn) -> Option<Vec<usize>> {
    let upright = || stretches.iter().filter(move |stretch| stretch.turn == turn);
    let runs = runs(upright().filter_map(|stretch| line_number(&glyphs[stretch.glyphs.clone()])).collect());
    let leftmost = runs.iter().min_by(|a, b| a.left().total_cmp(&b.left()))?;
    // Pleading paper may be numbered in both margins.
    let words_beside =
        |run: &Run| upright().any(|it| it.right > run.last.right + it.size && run.has_height(it.baseline));
    if !runs.iter().any(|run| leftmost.is_left_of(run) && words_beside(run)) {
        return None;
    }
    let reach = upright().filter(|it| leftmost.has_height(it.baseline)).map(|it| leftmost.left() - it.left);
    let margin = reach.filter(|reach| *reach < WIDEST_MARGIN * leftmost.first.size).fold(0.0, f32::max);
    let areas: Vec<Rect> = runs.iter().map(|run| area(run, &runs, margin + 0.5 * run.first.size)).collect();
    let labels: Vec<Number> = upright().filter_map(|stretch| page_number(&glyphs[stretch.glyphs.clone()])).collect();
    let pages = in_order(&runs, &areas, &labels, &as_drawn(&areas, stretches));
    let top = pages.iter().map(|page| page.top).fold(f32::MAX, f32::min);
    let zone = |stretch: &Stretch| match pages.iter().position(|page| page.contains((stretch.left, stretch.baseline))) {
        Some(page) if stretch.turn == turn => page + 1,
        _ if stretch.turn == turn && stretch.baseline < top => 0,
        _ => pages.len() + 1,
    };
    Some(stretches.iter().map(zone).collect())
}

/// The number that opens a stretch, or follows its time stamp.
fn line_number(glyphs: &[Glyph]) -> Option<Number> {
    if !glyphs[0].ch.is_ascii_digit() {
        return None;
    }
    let mut words = glyphs.chunk_by(|_, next| next.gap == Gap::None);
    Number::of(words.find(|word| word.iter().all(|glyph| glyph.ch != ':'))?)
}

/// "13", "00013" or "Page 13".
fn page_number(glyphs: &[Glyph]) -> Option<Number> {
    let letters = glyphs.iter().take_while(|glyph| glyph.ch.is_alphabetic()).count();
    let word: String = glyphs[..letters].iter().map(|glyph| glyph.ch).collect();
    Number::of(&glyphs[letters..]).filter(|_| word.is_empty() || word.eq_ignore_ascii_case("page"))
}

fn runs(mut numbers: Vec<Number>) -> Vec<Run> {
    numbers.sort_by(|a, b| a.baseline.total_cmp(&b.baseline));
    let mut runs: Vec<Run> = Vec::new();
    for number in numbers {
        if let Some(run) = runs.iter_mut().rfind(|run| number.follows(&run.last)) {
            run.last = number;
        } else if number.value == 1 && runs.len() < MOST_RUNS {
            runs.push(Run { first: number, last: number });
        }
    }
    runs.retain(|run| run.last.value >= FEWEST_LINES);
    runs
}

/// From its own margin to the next small page's, and from its first line to its last.
fn area(run: &Run, runs: &[Run], margin: f32) -> Rect {
    let next = runs.iter().filter(|other| run.is_left_of(other)).map(Run::left).fold(f32::MAX, f32::min);
    let slack = 0.6 * run.pitch();
    [run.left() - margin, run.first.baseline - slack, next - margin, run.last.baseline + slack].into()
}

/// The small pages in the order in which the file begins them.
fn as_drawn(areas: &[Rect], stretches: &[Stretch]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..areas.len()).collect();
    order.sort_by_cached_key(|&at| stretches.iter().position(|it| areas[at].contains((it.left, it.baseline))));
    order
}

/// The areas, each grown to hold its page number. Without numbers to go by, they are left as they are drawn.
fn in_order(runs: &[Run], areas: &[Rect], labels: &[Number], drawn: &[usize]) -> Vec<Rect> {
    let label_of = |at: usize, above: bool| {
        let (area, run) = (areas[at], &runs[at]);
        let distance = |it: &Number| if above { area.top - it.baseline } else { it.baseline - area.bottom };
        let near = labels.iter().filter(|label| {
            (area.left..area.right).contains(&label.left)
                && (0.0..3.0 * run.pitch()).contains(&distance(label))
                && !areas.iter().any(|other| other.contains((label.left, label.baseline)))
        });
        near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    };
    let [above, below] = [true, false].map(|above| (0..runs.len()).map(|at| label_of(at, above)).collect::<Vec<_>>());
    let found = |labels: &[Option<&Number>]| labels.iter().flatten().count();
    let labels = if found(&above) >= found(&below) { above } else { below };
    let mut order = drawn.to_vec();
    if found(&labels) == runs.len() {
        order.sort_by_key(|&at| labels[at].map(|label| label.value));
    }
    let with_label = |at: usize| match labels[at] {
        Some(label) => areas[at].union([label.left, label.baseline - 1.0, label.left, label.baseline + 1.0].into()),
        None => areas[at],
    };
    order.into_iter().map(with_label).collect()
}
