//! Star pages, sorted into one series for each reporter.

use std::ops::{Range, RangeInclusive};

use super::Citation;
use super::caption;
use crate::LandmarkKind;
use crate::layout::Star;
use crate::text::Text;

/// A star further than this from a series' others belongs to another reporter.
const FURTHEST: u32 = 25;
/// An old report's arguments of counsel, which a download leaves out, may fill this many pages.
const MOST_LEFT_OUT: u32 = 100;
/// The headnotes and the syllabus may fill this many pages before the first star.
const MOST_UNMARKED: u32 = 40;
/// In characters. The last this many before the first star are surely on the page before it.
const SHORT_PAGE: usize = 1500;

#[derive(Debug)]
pub(crate) struct Series {
    pub stars: usize,
    /// Where the file says which reporter it is.
    pub citation: Option<Citation>,
    /// False when it is only one star that nothing confirms.
    pub sure: bool,
    /// Each page's first offset and its number, in the order of the text. Never empty.
    marks: Vec<(usize, u32)>,
    pub numbers: RangeInclusive<u32>,
}

impl Series {
    fn new(star: &Star) -> Self {
        let marks = vec![(star.cells.start, star.number)];
        Self { stars: star.stars, citation: None, sure: star.sure, marks, numbers: star.number..=star.number }
    }

    fn takes(&self, star: &Star) -> bool {
        let near = self.numbers.start().saturating_sub(FURTHEST)..=self.numbers.end() + FURTHEST;
        self.stars == star.stars && near.contains(&star.number)
    }

    /// Takes the pages of a series that only goes on with this one, after pages that the file leaves out.
    fn take_over(&mut self, later: &mut Self) -> bool {
        let skipped = later.numbers.start().saturating_sub(*self.numbers.end());
        let goes_on = (self.stars, true) == (later.stars, later.sure)
            && !self.is_database()
            && (1..=MOST_LEFT_OUT).contains(&skipped)
            && self.marks[self.marks.len() - 1].0 < later.marks[0].0;
        if goes_on {
            self.marks.append(&mut later.marks);
            (self.numbers, self.sure) = (*self.numbers.start()..=*later.numbers.end(), true);
        }
        goes_on
    }

    /// Whether its pages are cited as `*3`. A file that does not say has them so when they count from the start.
    pub fn is_database(&self) -> bool {
        self.citation.as_ref().map_or(self.marks[0].1 <= 2, Citation::is_database)
    }

    /// The pages before the first star, which have no mark of their own.
    fn unmarked(&self) -> RangeInclusive<u32> {
        let last = self.marks[0].1.saturating_sub(1).max(1);
        let first = self.citation.as_ref().filter(|it| !it.is_database()).and_then(|it| it.page);
        first.unwrap_or(last)..=last.max(first.unwrap_or(0))
    }

    /// The pages that the text from a mark to the next may be on. `None` is the text before the first.
    fn pages_from(&self, mark: Option<usize>) -> RangeInclusive<u32> {
        let Some(at) = mark else { return self.unmarked() };
        let page = self.marks[at].1;
        match self.marks.get(at + 1) {
            Some(&(_, next)) if (page + 1..=page + 3).contains(&next) => page..=next - 1,
            _ => page..=page,
        }
    }

    fn mark_at(&self, offset: usize) -> Option<usize> {
        self.marks.partition_point(|mark| mark.0 <= offset).checked_sub(1)
    }

    /// Every page that some of these offsets may be on.
    pub fn pages_over(&self, range: Range<usize>) -> impl Iterator<Item = u32> {
        let (first, last) = (self.mark_at(range.start), self.mark_at(range.end - 1));
        let marks = first.unwrap_or(0)..last.map_or(0, |last| last + 1);
        first.is_none().then_some(None).into_iter().chain(marks.map(Some)).flat_map(|mark| self.pages_from(mark))
    }

    /// The last page that an offset may be on. It is later than [`Series::page_at`] where the file lacks the next star.
    pub fn latest_page_at(&self, offset: usize) -> Option<u32> {
        self.mark_at(offset).map(|at| *self.pages_from(Some(at)).end()).or_else(|| self.page_at(offset))
    }

    /// The page that the file's marks put an offset on, if they do.
    pub fn page_at(&self, offset: usize) -> Option<u32> {
        if let Some(at) = self.mark_at(offset) {
            return Some(self.marks[at].1);
        }
        let unmarked = self.unmarked();
        let is_only = self.citation.is_some() && unmarked.start() == unmarked.end();
        (is_only || self.marks[0].0 - offset < SHORT_PAGE).then_some(*unmarked.end())
    }

    /// Where the pages that pass a test begin.
    pub fn starts(&self, wanted: impl Fn(u32) -> bool) -> Vec<usize> {
        let marked = (0..self.marks.len()).filter(|&at| self.pages_from(Some(at)).any(&wanted));
        let opens_earlier = self.unmarked().any(|page| page < self.marks[0].1 && wanted(page));
        opens_earlier.then_some(0).into_iter().chain(marked.map(|at| self.marks[at].0)).collect()
    }
}

/// A star inside a note says where the note runs over, and nothing of the text around it.
pub(super) fn read(text: &Text, in_note: impl Fn(usize) -> bool) -> Vec<Series> {
    const MOST_SERIES: usize = 16;
    let mut stars = text.stars.clone();
    if stars.is_empty() {
        for (offset, label) in text.landmarks.all(LandmarkKind::StarPage) {
            let number = label.parse().ok().filter(|number| *number < 1_000_000);
            stars.extend(number.map(|number| Star { cells: *offset..*offset, stars: 1, number, sure: false }));
        }
    }
    let mut all: Vec<Series> = Vec::new();
    for star in stars.iter().filter(|star| !in_note(star.cells.start)) {
        match all.iter().position(|series| series.takes(star)) {
            // A stray star in a series is no page of it.
            Some(at) if !star.sure && all[at].sure && star.number != all[at].numbers.end() + 1 => {}
            Some(at) => {
                let series = &mut all[at];
                series.marks.push((star.cells.start, star.number));
                series.numbers = star.number.min(*series.numbers.start())..=star.number.max(*series.numbers.end());
                series.sure |= star.sure;
            }
            None if all.len() < MOST_SERIES => all.push(Series::new(star)),
            None => {}
        }
    }
    all.dedup_by(|later, earlier| earlier.take_over(later));
    if !all.is_empty() {
        tie(&mut all, caption::citations(text));
    }
    all.sort_by_key(|series| (!series.sure, series.is_database(), series.stars, std::cmp::Reverse(series.marks.len())));
    all
}

/// Lexis has a key. Otherwise a series is that of the citation whose first page comes shortly before its first star.
fn tie(all: &mut [Series], mut citations: Vec<(Citation, Option<usize>)>) {
    for series in all {
        let first = series.marks[0].1;
        let distance = |(citation, key): &(Citation, Option<usize>)| match key {
            Some(stars) if *stars != series.stars => None,
            _ if citation.is_database() => (first <= 2).then_some((key.is_none(), 1)),
            _ => {
                first.checked_sub(citation.page?).filter(|pages| *pages <= MOST_UNMARKED).map(|it| (key.is_none(), it))
            }
        };
        let nearest = citations.iter().filter_map(|it| Some((distance(it)?, &it.0))).min_by_key(|it| it.0);
        series.citation = nearest.map(|(_, citation)| citation.clone());
        series.sure |= series.citation.is_some();
        citations.retain(|(citation, _)| Some(citation) != series.citation.as_ref());
    }
}
