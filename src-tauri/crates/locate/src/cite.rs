//! A place in a source, as a lawyer would cite it.

use std::ops::Range;

use crate::cell::spelled;
use crate::text::{Role, Text};
use crate::{LandmarkKind, Part};

/// In characters. A paragraph's number says nothing of words further on than this.
const LONGEST_PARAGRAPH: usize = 6000;

impl Text {
    /// Whether the file says that it is one, so that its page numbers are not a reporter's.
    pub fn is_slip_opinion(&self) -> bool {
        let mut pieces = self.leaves.iter().take(2).flat_map(|leaf| &self.pieces[leaf.pieces.clone()]);
        self.stars.is_empty()
            && pieces.any(|piece| {
                let line = spelled(self.cells_of(piece)).to_lowercase();
                line.starts_with("(slip opinion)") || (line.contains("cite as") && line.contains("__"))
            })
    }

    /// The volume of the U.S. Reports that its running heads name.
    pub fn us_volume(&self) -> Option<u32> {
        self.outline.printed_in.as_ref().map(|citation| citation.volume)
    }

    /// What is on a page, from 1: `824`, `824-25`, `*3`, `¶¶ 4-7`, or a transcript's `45-48`. `None` when the page has
    /// no number but the PDF's or Citelight's.
    pub fn page_label(&self, page: u32) -> Option<String> {
        let leaf = self.leaf(page)?;
        let mut body = self.pieces[leaf.pieces.clone()].iter().filter(|piece| piece.role == Role::Body);
        let Some(first) = body.next() else { return leaf.folio.clone() };
        let range = first.line.cells.start..body.next_back().unwrap_or(first).line.cells.end;
        let lines = self.transcript.over(range.clone());
        if let Some((first, last)) = lines.first().zip(lines.last()) {
            return (!self.transcript.assumed).then(|| pages(first.page, last.page));
        }
        let starred = self.outline.series.first().filter(|series| series.sure);
        match starred {
            Some(_) if self.outline.note_at(range.start).is_some() => None,
            Some(_) => self.star_pages(range),
            None => leaf.folio.clone().or_else(|| self.paragraphs(range)),
        }
    }

    pub(crate) fn cite(&self, range: Range<usize>) -> Option<String> {
        let lines = self.transcript.over(range.clone());
        if let Some((first, last)) = lines.first().zip(lines.last()).filter(|_| !self.transcript.assumed) {
            return Some(match (first.place(), last.place()) {
                (first, last) if first == last => format!("{}:{}", first.0, first.1),
                ((page, first), (same, last)) if page == same => format!("{page}:{first}-{last}"),
                (first, last) => format!("{}:{}-{}:{}", first.0, first.1, last.0, last.1),
            });
        }
        let in_text = self.outline.in_text(range.clone())?;
        let place = match self.outline.series.first().filter(|series| series.sure) {
            // The sheets of a download have numbers that nobody cites, and its headnotes are on no page of the reporter.
            Some(_) if self.part_at(range.start) == Some(Part::Headnotes) => None,
            Some(_) => self.star_pages(in_text),
            None => self.paragraphs(in_text).or_else(|| self.printed_pages(range.clone())),
        }?;
        Some(match self.outline.note_at(range.start).and_then(|note| note.label.as_ref()) {
            Some(note) => format!("{place} n.{note}"),
            None => place,
        })
    }

    fn star_pages(&self, range: Range<usize>) -> Option<String> {
        let series = self.outline.series.first()?;
        let last = series.latest_page_at(range.end - 1)?;
        let first = series.page_at(range.start).or(series.page_at(range.end - 1))?;
        Some(if series.is_database() { format!("*{}", pages(first, last)) } else { pages(first, last) })
    }

    fn paragraphs(&self, range: Range<usize>) -> Option<String> {
        let marks = self.landmarks.over(LandmarkKind::Paragraph, range.clone());
        let (first, last) = marks.first().zip(marks.last()).filter(|_| self.outline.cited_by_paragraph)?;
        if range.start.saturating_sub(first.0) > LONGEST_PARAGRAPH {
            return None;
        }
        Some(if first.1 == last.1 { format!("¶ {}", first.1) } else { format!("¶¶ {}-{}", first.1, last.1) })
    }

    fn printed_pages(&self, range: Range<usize>) -> Option<String> {
        let printed = |offset: usize| self.leaves[self.pieces[self.piece_at(offset)].page].folio.as_ref();
        let first = printed(range.start)?;
        match (first.parse(), printed(range.end - 1).map(|last| last.parse())) {
            (Ok(first), Some(Ok(last))) => Some(pages(first, last)),
            _ => Some(first.clone()),
        }
    }

    /// Whether most of the text lies in numbered paragraphs.
    pub(crate) fn has_numbered_paragraphs(&self) -> bool {
        let marks = self.landmarks.all(LandmarkKind::Paragraph);
        let lengths =
            marks.windows(2).map(|pair| pair[1].0 - pair[0].0).filter(|length| *length <= LONGEST_PARAGRAPH / 2);
        marks.len() >= 3 && lengths.sum::<usize>() * 2 > self.len()
    }
}

/// "824-25": the second number keeps its last two digits, and any that differ.
fn pages(first: u32, last: u32) -> String {
    if last <= first {
        first.to_string()
    } else if first >= 100 && first / 100 == last / 100 {
        format!("{first}-{:02}", last % 100)
    } else {
        format!("{first}-{last}")
    }
}
