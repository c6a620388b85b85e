//! Locators: free text such as `slip op. at 14` or `¶ 12`, and whether a passage is where one says.

mod clause;
mod parse;
mod spot;

use std::ops::RangeInclusive;

pub use spot::Spot;

use crate::outline::Citation;
use crate::transcript::PageAndLine;
use crate::{LandmarkKind, Part, Passage, Text};

/// One thing that a locator says about the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clause {
    Page(Numbering, Labels),
    /// A database's page, with the number of its stars.
    Star(usize, Labels),
    /// A transcript's pages and lines.
    Testimony(Vec<RangeInclusive<PageAndLine>>),
    Landmark(LandmarkKind, Labels),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    Pdf,
    /// A slip opinion's own numbers.
    Printed,
    /// A reporter's numbers, which the file may not have.
    Reporter(Citation),
    /// A bare page: printed, starred, a transcript's or the PDF's.
    Either,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    Numbers(Vec<RangeInclusive<u32>>),
    /// In lower case: "iv", "1395w-4".
    Named(String),
}

impl Labels {
    fn has_number(&self, number: u32) -> bool {
        matches!(self, Self::Numbers(ranges) if ranges.iter().any(|range| range.contains(&number)))
    }

    fn has(&self, label: &str) -> bool {
        match self {
            // Clause 4.2 is part of clause 4.
            Self::Numbers(_) => label
                .split('.')
                .next()
                .and_then(|whole| whole.parse().ok())
                .is_some_and(|number| self.has_number(number)),
            Self::Named(name) => {
                label.to_lowercase().strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
            }
        }
    }
}

/// Any text is a locator, though it may say nothing that can be tested ("passim", "Part II").
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Locator(pub(crate) Vec<Clause>);

impl Locator {
    pub fn parse(text: &str) -> Self {
        Self(parse::clauses(text))
    }

    /// The clauses that can be tested in this source, pages first. Only a transcript reads `5:16` by its lines.
    fn clauses(&self, text: &Text) -> Vec<&Clause> {
        let by_lines = !text.transcript.lines.is_empty() && self.0.iter().any(|it| matches!(it, Clause::Testimony(_)));
        let applies = |clause: &&Clause| match clause {
            Clause::Testimony(_) => by_lines,
            Clause::Page(Numbering::Either, _) | Clause::Landmark(LandmarkKind::Line, _) if by_lines => false,
            _ => clause.is_testable(text),
        };
        let mut clauses: Vec<&Clause> = self.0.iter().filter(applies).collect();
        clauses.sort_by_key(|clause| !clause.is_page());
        clauses
    }

    /// False only when it plainly names another place in this source; `None` when that cannot be judged.
    /// A page outranks a finer part, since "p. 4, ¶ 2" may count paragraphs from the top of the page.
    pub fn agrees(&self, text: &Text, passage: &Passage) -> Option<bool> {
        let clauses = self.clauses(text);
        let verdict = |pages: bool| {
            let clauses = clauses.iter().filter(|clause| clause.is_page() == pages);
            clauses.filter_map(|clause| clause.fits(text, passage)).reduce(|a, b| a && b)
        };
        // Notes that a download gathers at its end, with nothing to mark them, seem to be on its last page.
        let cites_note = self.0.iter().any(|it| matches!(it, Clause::Landmark(LandmarkKind::Note, _)));
        let may_be_in_note = cites_note && !text.has_own_pages && !text.outline.has_notes();
        verdict(true).or_else(|| verdict(false)).filter(|agrees| *agrees || !may_be_in_note)
    }

    /// The index of the one occurrence that fits. Never the first or the nearest by default.
    pub fn pick(&self, text: &Text, occurrences: &[Passage]) -> Option<usize> {
        let mut left: Vec<usize> = (0..occurrences.len()).collect();
        // A headnote is on none of the reporter's pages, so the court's own words are the only ones meant.
        if self.0.iter().any(|clause| clause.is_pinpoint(text)) {
            left.retain(|&at| occurrences[at].part != Some(Part::Headnotes));
            if left.len() == 1 && occurrences.len() > 1 {
                return Some(left[0]);
            }
        }
        for clause in self.clauses(text) {
            if left.len() == 1 && !clause.is_page() {
                break;
            }
            // An occurrence whose page is not known could be the one that is meant.
            let fits: Vec<(usize, Option<bool>)> =
                left.iter().map(|&at| (at, clause.fits(text, &occurrences[at]))).collect();
            if fits.iter().all(|(_, fits)| *fits != Some(true)) {
                return None;
            }
            left = fits.into_iter().filter(|(_, fits)| *fits != Some(false)).map(|(at, _)| at).collect();
        }
        (left.len() == 1).then(|| left[0])
    }

    /// The index of the one occurrence closest to the place named, for a person who asks for that.
    pub fn nearest(&self, text: &Text, occurrences: &[Passage]) -> Option<usize> {
        self.pick(text, occurrences).or_else(|| {
            let clause = *self.clauses(text).first()?;
            let named = Some(clause.offsets(text)).filter(|offsets| !offsets.is_empty())?;
            let by_page = matches!(clause, Clause::Page(..));
            let measure = |offset: usize| {
                if by_page { text.leaves.partition_point(|leaf| leaf.first_cell <= offset) } else { offset }
            };
            let distance =
                |passage: &Passage| named.iter().map(|&offset| measure(offset).abs_diff(measure(passage.start))).min();
            let distances: Vec<_> = occurrences.iter().map(distance).collect();
            let least = distances.iter().min()?;
            let mut closest = (0..distances.len()).filter(|&at| distances[at] == *least);
            closest.next().filter(|_| closest.next().is_none())
        })
    }

    /// The pages, from 1, that it may name.
    pub fn pages(&self, text: &Text) -> Vec<u32> {
        let mut pages: Vec<u32> = self.0.iter().flat_map(|clause| clause.sheets(text)).collect();
        pages.sort_unstable();
        pages.dedup();
        pages
    }
}
