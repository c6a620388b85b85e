//! Locators: free text such as `slip op. at 14` or `¶ 12`, and whether a passage is where one says.

mod parse;

use std::ops::RangeInclusive;

use crate::text::{Leaf, Role};
use crate::{LandmarkKind, Passage, Text};

/// One thing that a locator says about the place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Clause {
    Page(Numbering, Labels),
    Part(LandmarkKind, Labels),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Numbering {
    Pdf,
    /// A slip opinion's own numbers.
    Printed,
    /// A reporter's numbers, which the file may not have.
    Reporter,
    /// A bare page: printed, or the PDF's.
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

    /// False only when it plainly names another place in this source; `None` when that cannot be judged.
    /// A page outranks a finer part, since "p. 4, ¶ 2" may count paragraphs from the top of the page.
    pub fn agrees(&self, text: &Text, passage: &Passage) -> Option<bool> {
        let verdict = |pages: bool| {
            let clauses = self.0.iter().filter(|clause| matches!(clause, Clause::Page(..)) == pages);
            clauses
                .filter(|clause| clause.is_testable(text))
                .map(|clause| clause.fits(text, passage))
                .reduce(|a, b| a && b)
        };
        verdict(true).or_else(|| verdict(false))
    }

    /// The index of the one occurrence that fits. Never the first or the nearest by default.
    pub fn pick(&self, text: &Text, occurrences: &[Passage]) -> Option<usize> {
        let mut left: Vec<usize> = (0..occurrences.len()).collect();
        let mut clauses: Vec<&Clause> = self.0.iter().filter(|clause| clause.is_testable(text)).collect();
        clauses.sort_by_key(|clause| matches!(clause, Clause::Part(..)));
        for clause in clauses {
            if left.len() == 1 && matches!(clause, Clause::Part(..)) {
                break;
            }
            left.retain(|&at| clause.fits(text, &occurrences[at]));
        }
        (left.len() == 1).then(|| left[0])
    }

    /// The index of the one occurrence closest to the place named, for a person who asks for that.
    pub fn nearest(&self, text: &Text, occurrences: &[Passage]) -> Option<usize> {
        self.pick(text, occurrences).or_else(|| {
            let named: Vec<usize> =
                self.0.iter().map(|clause| clause.offsets(text)).find(|offsets| !offsets.is_empty())?;
            let by_page = matches!(self.0.iter().find(|clause| clause.is_testable(text)), Some(Clause::Page(..)));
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
        let named = |page: u32, leaf: &Leaf| {
            self.0
                .iter()
                .any(|clause| matches!(clause, Clause::Page(numbering, labels) if numbering.names(labels, page, leaf)))
        };
        (1..).zip(&text.leaves).filter(|(page, leaf)| named(*page, leaf)).map(|(page, _)| page).collect()
    }
}

impl Numbering {
    fn names(self, labels: &Labels, page: u32, leaf: &Leaf) -> bool {
        let mut printed = leaf.printed.iter().chain(&leaf.also_known_as).peekable();
        let unnumbered = printed.peek().is_none();
        let by_print = printed.any(|label| labels.has(label));
        match self {
            Self::Pdf => labels.has_number(page),
            Self::Printed => by_print || (unnumbered && labels.has_number(page)),
            Self::Reporter => by_print,
            Self::Either => by_print || labels.has_number(page),
        }
    }
}

impl Clause {
    /// A page number may also mean a star page, and a contract's sections are its numbered paragraphs.
    fn part(&self, text: &Text) -> Option<(LandmarkKind, &Labels)> {
        match self {
            Self::Part(LandmarkKind::Section, labels)
                if !text.has_own_pages && text.landmarks.all(LandmarkKind::Section).is_empty() =>
            {
                Some((LandmarkKind::Paragraph, labels))
            }
            Self::Part(kind, labels) => Some((*kind, labels)),
            Self::Page(Numbering::Reporter | Numbering::Either, labels) => Some((LandmarkKind::StarPage, labels)),
            Self::Page(..) => None,
        }
    }

    /// Where the places that it names begin.
    fn offsets(&self, text: &Text) -> Vec<usize> {
        let mut offsets = Vec::new();
        if let Self::Page(numbering, labels) = self
            && text.has_own_pages
        {
            let leaves = (1..).zip(&text.leaves).filter(|(page, leaf)| numbering.names(labels, *page, leaf));
            offsets.extend(leaves.map(|(_, leaf)| leaf.first_cell));
        }
        if let Some((kind, labels)) = self.part(text) {
            offsets.extend(unmarked_page(text, kind).filter(|(page, _)| labels.has_number(*page)).map(|_| 0));
            offsets.extend(text.landmarks.all(kind).iter().filter(|mark| labels.has(&mark.1)).map(|mark| mark.0));
        }
        offsets
    }

    /// Whether the source has the place that it names.
    fn is_testable(&self, text: &Text) -> bool {
        (text.has_own_pages && matches!(self, Self::Page(Numbering::Pdf, _))) || !self.offsets(text).is_empty()
    }

    fn fits(&self, text: &Text, passage: &Passage) -> bool {
        let on_page = |numbering: &Numbering, labels: &Labels| {
            passage
                .places
                .iter()
                .any(|place| text.leaf(place.page).is_some_and(|leaf| numbering.names(labels, place.page, leaf)))
        };
        matches!(self, Self::Page(numbering, labels) if text.has_own_pages && on_page(numbering, labels))
            || self.part(text).is_some_and(|(kind, labels)| in_part(text, passage, kind, labels))
    }
}

fn in_part(text: &Text, passage: &Passage, kind: LandmarkKind, labels: &Labels) -> bool {
    let in_note = text.pieces.get(text.piece_at(passage.start)).is_some_and(|piece| piece.role == Role::Note);
    if kind == LandmarkKind::Note && !in_note && text.has_own_pages {
        return false;
    }
    unmarked_page(text, kind).is_some_and(|(page, end)| labels.has_number(page) && passage.start < end)
        || text.landmarks.over(kind, passage.start..passage.end).iter().any(|mark| labels.has(&mark.1))
}

/// The page before the first star has no mark of its own: its number, and where it ends.
fn unmarked_page(text: &Text, kind: LandmarkKind) -> Option<(u32, usize)> {
    let (end, first) = text.landmarks.all(kind).first().filter(|_| kind == LandmarkKind::StarPage)?;
    Some((first.parse::<u32>().ok()?.checked_sub(1)?, *end))
}
