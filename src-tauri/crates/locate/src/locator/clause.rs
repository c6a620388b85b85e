//! The places that one clause of a locator names in a source.

use std::ops::RangeInclusive;

use super::{Clause, Labels, Numbering};
use crate::outline::Series;
use crate::text::{Leaf, Role};
use crate::transcript::{NumberedLine, PageAndLine};
use crate::{LandmarkKind, Part, Passage, Text};

impl Numbering {
    fn names(&self, labels: &Labels, text: &Text, page: u32, leaf: &Leaf) -> bool {
        let mut printed = leaf.folio.iter().chain(&leaf.also_known_as).peekable();
        let unnumbered = printed.peek().is_none();
        let by_print = printed.any(|label| labels.has(label));
        match self {
            Self::Pdf => labels.has_number(page),
            Self::Printed => by_print || (unnumbered && labels.has_number(page)),
            Self::Either => by_print || labels.has_number(page),
            Self::Reporter(cited) => {
                let is_other = text.outline.printed_in.as_ref().is_some_and(|own| own.reporter != cited.reporter);
                // A download numbers its own sheets, from 1 or from after its cover.
                let is_download = text.outline.series.first().is_some_and(|series| series.sure)
                    && leaf.folio.as_ref().and_then(|it| it.parse::<u32>().ok()).is_none_or(|number| number <= page);
                by_print && !is_other && !is_download
            }
        }
    }
}

impl Clause {
    pub(super) fn is_page(&self) -> bool {
        matches!(self, Self::Page(..) | Self::Testimony(_))
    }

    /// Whether it names a page of a reporter or a database, whether or not the file has that page.
    pub(super) fn is_pinpoint(&self, text: &Text) -> bool {
        matches!(self, Self::Page(Numbering::Reporter(_), _) | Self::Star(..)) || !self.series(text).is_empty()
    }

    /// The pages of the file, from 1, that it names by their own numbers.
    pub(super) fn sheets(&self, text: &Text) -> Vec<u32> {
        let Self::Page(numbering, labels) = self else { return Vec::new() };
        let named = (1..).zip(&text.leaves).filter(|(page, leaf)| numbering.names(labels, text, *page, leaf));
        named.map(|(page, _)| page).collect()
    }

    /// The series of star pages in which it is to be judged.
    fn series<'a>(&self, text: &'a Text) -> Vec<&'a Series> {
        let (Self::Page(Numbering::Reporter(_) | Numbering::Either, labels) | Self::Star(_, labels)) = self else {
            return Vec::new();
        };
        let all = text.outline.series.iter();
        let mut having: Vec<&Series> =
            all.clone().filter(|it| !it.starts(|page| labels.has_number(page)).is_empty()).collect();
        match self {
            Self::Page(Numbering::Reporter(cited), _) => {
                let is_own = |series: &&Series| {
                    series
                        .citation
                        .as_ref()
                        .is_some_and(|own| (own.volume, &own.reporter) == (cited.volume, &cited.reporter))
                };
                let own: Vec<&Series> = all.filter(is_own).collect();
                having.retain(|series| series.citation.is_none());
                if own.is_empty() { having } else { own }
            }
            // Lexis prints its own pages with two stars or more, and they are cited with one.
            Self::Star(stars, _) => {
                let fit = |series: &Series| (series.is_database(), series.stars == *stars);
                let best = having.iter().map(|series| fit(series)).max();
                having.retain(|series| Some(fit(series)) == best);
                having
            }
            _ => having,
        }
    }

    /// A contract's sections are its numbered paragraphs.
    fn landmark(&self, text: &Text) -> Option<(LandmarkKind, &Labels)> {
        match self {
            Self::Landmark(LandmarkKind::Section, labels)
                if !text.has_own_pages && text.landmarks.all(LandmarkKind::Section).is_empty() =>
            {
                Some((LandmarkKind::Paragraph, labels))
            }
            Self::Landmark(kind, labels) => Some((*kind, labels)),
            _ => None,
        }
    }

    /// Where the places that it names begin, other than the file's own pages.
    pub(super) fn starts(&self, text: &Text) -> Vec<usize> {
        let mut starts = Vec::new();
        match self {
            Self::Page(Numbering::Pdf, _) => {}
            Self::Page(_, labels) | Self::Star(_, labels) => {
                starts
                    .extend(self.series(text).iter().flat_map(|series| series.starts(|page| labels.has_number(page))));
                let pages = text.transcript.lines.chunk_by(|a, b| a.page == b.page).map(|lines| &lines[0]);
                starts.extend(pages.filter(|it| self.is_page() && labels.has_number(it.page)).map(|it| it.cells.start));
            }
            Self::Testimony(spans) => starts.extend(spans.iter().flat_map(|lines| text.transcript.starts(lines))),
            Self::Landmark(..) => {
                if let Some((kind, labels)) = self.landmark(text) {
                    starts
                        .extend(text.landmarks.all(kind).iter().filter(|mark| labels.has(&mark.1)).map(|mark| mark.0));
                }
            }
        }
        starts
    }

    /// Where all the places that it names begin.
    pub(super) fn offsets(&self, text: &Text) -> Vec<usize> {
        let mut offsets = self.starts(text);
        if text.has_own_pages {
            offsets.extend(self.sheets(text).into_iter().filter_map(|page| Some(text.leaf(page)?.first_cell)));
        }
        offsets
    }

    /// Whether the source has the place that it names, or every page of the report that it cites.
    pub(super) fn is_testable(&self, text: &Text) -> bool {
        (text.has_own_pages && matches!(self, Self::Page(Numbering::Pdf, _)))
            || !self.series(text).is_empty()
            || !self.offsets(text).is_empty()
    }

    /// `None` when the source does not show where the passage is, in this clause's terms.
    pub(super) fn fits(&self, text: &Text, passage: &Passage) -> Option<bool> {
        let lines = text.transcript.over(passage.start..passage.end);
        match self {
            Self::Page(numbering, labels) => {
                let names = |page: u32| text.leaf(page).is_some_and(|leaf| numbering.names(labels, text, page, leaf));
                let on_sheet = text.has_own_pages && passage.places.iter().any(|place| names(place.page));
                let in_testimony =
                    *numbering != Numbering::Pdf && lines.iter().any(|line| labels.has_number(line.page));
                if on_sheet || in_testimony { Some(true) } else { self.on_star_page(text, passage, labels) }
            }
            Self::Star(_, labels) => self.on_star_page(text, passage, labels),
            Self::Testimony(_) if lines.is_empty() => None,
            Self::Testimony(spans) => on_lines(text, lines, spans),
            Self::Landmark(..) => self.landmark(text).map(|(kind, labels)| in_landmark(text, passage, kind, labels)),
        }
    }

    fn on_star_page(&self, text: &Text, passage: &Passage, labels: &Labels) -> Option<bool> {
        let series = self.series(text);
        if series.is_empty() || passage.part == Some(Part::Headnotes) {
            return Some(false);
        }
        let range = text.outline.in_text(passage.start..passage.end)?;
        let pages = || series.iter().flat_map(|series| series.pages_over(range.clone()));
        if pages().any(|page| labels.has_number(page)) {
            return Some(true);
        }
        // A note may run over to the pages after its call, and the file does not show where.
        let in_note = text.outline.note_at(passage.start).is_some();
        let may_run_over = in_note && pages().any(|page| labels.has_number(page + 1) || labels.has_number(page + 2));
        (!may_run_over).then_some(false)
    }
}

fn on_lines(text: &Text, lines: &[NumberedLine], spans: &[RangeInclusive<PageAndLine>]) -> Option<bool> {
    if lines.iter().any(|line| spans.iter().any(|span| span.contains(&line.place()))) {
        return Some(true);
    }
    let has_line = |span: &RangeInclusive<PageAndLine>| {
        lines.iter().any(|it| span.contains(&(span.start().0, it.line)) || span.contains(&(span.end().0, it.line)))
    };
    if text.transcript.assumed && spans.iter().any(has_line) { None } else { Some(false) }
}

fn in_landmark(text: &Text, passage: &Passage, kind: LandmarkKind, labels: &Labels) -> bool {
    let in_note = text.pieces.get(text.piece_at(passage.start)).is_some_and(|piece| piece.role == Role::Note);
    if kind == LandmarkKind::Note && !in_note && text.has_own_pages {
        return false;
    }
    text.landmarks.over(kind, passage.start..passage.end).iter().any(|mark| labels.has(&mark.1))
}
