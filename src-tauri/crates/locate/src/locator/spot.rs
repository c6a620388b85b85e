//! Where a reader should be taken for a page that a lawyer types, or for a pinpoint.

use schemars::JsonSchema;
use serde::Serialize;

use super::{Clause, Labels, Locator, Numbering};
use crate::{Part, Text};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Spot {
    /// From 1.
    pub page: u32,
    /// In points from the top of the page as displayed. 0 when the whole page is meant.
    pub top: f32,
}

/// A spot, with an offset that says which part it is in.
type Candidate = (Spot, usize);

impl Text {
    /// For `824`, `iv`, `PDF 3`, `*3`, `¶ 4`, `5:16` or any other locator. Where a number recurs, as in a slip opinion,
    /// the opinion on the page that is showing is preferred, and then the court's.
    pub fn go_to(&self, typed: &str, showing: u32) -> Option<Spot> {
        let mut locator = Locator::parse(typed);
        if locator.0.is_empty() {
            // A label such as "iv" or "A-12" is no locator by itself.
            let label = typed.split(|ch: char| ch.is_whitespace() || ch == '.').rfind(|word| !word.is_empty())?;
            locator.0.push(Clause::Page(Numbering::Either, Labels::Named(label.to_lowercase())));
        }
        self.spot(&locator, Some(showing))
    }

    /// Where a pinpoint opens: at the start of its range, and in the court's opinion if others have such a page too.
    pub fn opens_at(&self, locator: &Locator) -> Option<Spot> {
        self.spot(locator, None)
    }

    fn spot(&self, locator: &Locator, showing: Option<u32>) -> Option<Spot> {
        let by_lines =
            !self.transcript.lines.is_empty() && locator.0.iter().any(|it| matches!(it, Clause::Testimony(_)));
        let mut clauses: Vec<Clause> = locator.0.iter().map(Clause::opening).collect();
        clauses.retain(|clause| matches!(clause, Clause::Testimony(_)) == by_lines);
        let (pages, finer): (Vec<Clause>, Vec<Clause>) =
            clauses.into_iter().partition(|clause| clause.is_page() || matches!(clause, Clause::Star(..)));
        let best = |clause: &Clause| self.preferred(self.candidates(clause, showing.is_some()), showing);
        if pages.is_empty() {
            return finer.iter().find_map(best);
        }
        let Some(page) = pages.iter().find_map(best) else {
            // Every page of pleading paper has a line 16.
            let is_line = |clause: &&Clause| matches!(clause, Clause::Landmark(crate::LandmarkKind::Line, _));
            return finer.iter().filter(|clause| !is_line(clause)).find_map(best);
        };
        let mut within = finer.iter().flat_map(|clause| self.candidates(clause, false)).map(|(spot, _)| spot);
        Some(within.find(|spot| spot.page == page.page).unwrap_or(page))
    }

    /// The number that a lawyer would cite comes before the file's own. Only a reader can mean a page of Citelight's.
    fn candidates(&self, clause: &Clause, is_typed: bool) -> Vec<Candidate> {
        let starts: Vec<Candidate> =
            clause.starts(self).into_iter().filter_map(|at| Some((self.spot_at(at)?, at))).collect();
        let Clause::Page(numbering, labels) = clause else { return starts };
        if !starts.is_empty() || !(self.has_own_pages || is_typed) {
            return starts;
        }
        let mut pages = clause.sheets(self);
        let directness = |page: &u32| {
            let leaf = self.leaf(*page).filter(|_| *numbering != Numbering::Pdf)?;
            let is_printed = leaf.folio.as_ref().is_some_and(|label| labels.has(label));
            // A part's first page often has its number only by implication.
            let is_implied = leaf.folio.is_none() && leaf.also_known_as.iter().any(|label| labels.has(label));
            (is_printed || is_implied).then_some(())
        };
        let best = pages.iter().map(directness).max();
        pages.retain(|page| Some(directness(page)) == best);
        pages.into_iter().map(|page| (Spot { page, top: 0.0 }, self.middle_of(page))).collect()
    }

    fn preferred(&self, candidates: Vec<Candidate>, showing: Option<u32>) -> Option<Spot> {
        let on_screen =
            showing.map(|page| self.middle_of(page)).filter(|&at| self.part_at(at) > Some(Part::FrontMatter));
        let on_screen = on_screen.and_then(|at| self.outline.part_number(at));
        // Failing that, asking again reaches the next.
        let rank = |(spot, at): &Candidate| {
            let is_elsewhere = on_screen.is_none() || self.outline.part_number(*at) != on_screen;
            (is_elsewhere, self.part_at(*at) != Some(Part::Opinion), Some(spot.page) <= showing)
        };
        candidates.into_iter().min_by_key(rank).map(|(spot, _)| spot)
    }

    fn middle_of(&self, page: u32) -> usize {
        let first_cell = |page: u32| self.leaf(page).map_or(self.len(), |leaf| leaf.first_cell);
        first_cell(page).midpoint(first_cell(page.saturating_add(1)))
    }

    fn spot_at(&self, offset: usize) -> Option<Spot> {
        let piece = self.pieces.get(self.piece_at(offset))?;
        let line = piece.line.turn.displayed(piece.line.rect(), self.leaves[piece.page].size);
        Some(Spot { page: piece.page as u32 + 1, top: line.rounded().top.max(0.0) })
    }
}

impl Clause {
    /// Only the first of the places that it names.
    fn opening(&self) -> Self {
        let first = |labels: &Labels| match labels {
            Labels::Numbers(ranges) => {
                Labels::Numbers(ranges.iter().take(1).map(|it| *it.start()..=*it.start()).collect())
            }
            named => named.clone(),
        };
        match self {
            Self::Page(numbering, labels) => Self::Page(numbering.clone(), first(labels)),
            Self::Star(stars, labels) => Self::Star(*stars, first(labels)),
            Self::Testimony(spans) => Self::Testimony(spans.iter().take(1).cloned().collect()),
            Self::Landmark(kind, labels) => Self::Landmark(*kind, first(labels)),
        }
    }
}
