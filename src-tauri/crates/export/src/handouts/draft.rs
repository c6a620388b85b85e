//! The brief as one text, and where each citation stands in it.

use std::collections::HashMap;
use std::ops::Range;

use model::sentence::Paragraph;
use model::{Citation, Contents, whole_words};
use papers::Letters;

/// Empty for a table.
pub(super) struct Draft {
    pub text: String,
}

/// In bytes of the draft.
#[derive(Clone, Debug, Default)]
pub(super) struct Position {
    pub paragraph: Range<usize>,
    /// None where the paragraph does not have the citation as it is said to be written.
    pub citation: Option<Range<usize>>,
    /// Where the citation before it in the paragraph ends, or else where the paragraph starts.
    after: usize,
}

impl Position {
    pub fn order(&self) -> usize {
        self.citation.as_ref().map_or(self.after, |bytes| bytes.start)
    }
}

impl Draft {
    /// With the position of each of its citations.
    pub fn of(contents: &Contents) -> (Self, Vec<Position>) {
        let (mut draft, mut paragraphs) = (Self { text: String::new() }, HashMap::new());
        for unit in &contents.units {
            let start = draft.text.len();
            draft.text += Paragraph::read(unit.text().unwrap_or_default()).text();
            paragraphs.insert(unit.unit_id.as_str(), start..draft.text.len());
            draft.text.push('\n');
        }
        let mut positions: Vec<Position> = Vec::new();
        for citation in contents.citations() {
            let end = draft.text.len();
            let paragraph =
                citation.unit().and_then(|unit| paragraphs.get(unit.unit_id.as_str())).cloned().unwrap_or(end..end);
            let earlier = positions.last().filter(|it| it.paragraph == paragraph);
            let after = earlier.map_or(paragraph.start, |it| it.citation.as_ref().map_or(it.after, |bytes| bytes.end));
            positions.push(Position { citation: draft.place(citation, &paragraph, after), paragraph, after });
        }
        (draft, positions)
    }

    fn place(&self, citation: &Citation, paragraph: &Range<usize>, after: usize) -> Option<Range<usize>> {
        let read =
            citation.in_brief.as_ref().map(|it| paragraph.start + it.bytes.start..paragraph.start + it.bytes.end);
        let read = read.filter(|bytes| bytes.end <= paragraph.end && self.text.get(bytes.clone()).is_some());
        if read.as_ref().is_some_and(|bytes| self.text[bytes.clone()] == citation.written) {
            return read;
        }
        let all = self.occurrences(&citation.written, paragraph);
        let is_meant = |bytes: &&Range<usize>| match &read {
            Some(read) => bytes.start < read.end && read.start < bytes.end,
            None => bytes.start >= after,
        };
        all.iter().find(is_meant).or(all.first()).cloned().or(read)
    }

    /// Whatever their spaces, emphasis and style of marks.
    pub fn occurrences(&self, words: &str, within: &Range<usize>) -> Vec<Range<usize>> {
        let text = &self.text[within.clone()];
        let found = Letters::of(text).occurrences(text, words);
        found.into_iter().map(|bytes| within.start + bytes.start..within.start + bytes.end).collect()
    }

    /// Where the brief has these very words, whole, as part of this citation or nearest to it. A block quotation stands
    /// in a paragraph of its own, and a footnote's quotation in the paragraph that calls it.
    pub fn nearest(&self, words: &str, position: &Position) -> Option<usize> {
        let own = position.citation.clone()?;
        let distance = |start: &usize| match *start {
            start if start >= own.start && start + words.len() <= own.end => 0,
            start if start < own.start => 1 + own.start.saturating_sub(start + words.len()),
            start => 1 + start.saturating_sub(own.end),
        };
        let around = self.around(position);
        whole_words(&self.text[around.clone()], words).into_iter().map(|at| around.start + at).min_by_key(distance)
    }

    fn around(&self, position: &Position) -> Range<usize> {
        /// In bytes: about two pages.
        const REACH: usize = 6_000;
        let Range { start, end } = position.paragraph;
        self.text.floor_char_boundary(start.saturating_sub(REACH))..self.text.ceil_char_boundary(end + REACH)
    }
}
