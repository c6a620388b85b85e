//! The numbered places that a locator can name, other than pages.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;
use serde::{Deserialize, Serialize};

use crate::cell::{Marks, spelled};
use crate::text::{Role, Text};
use crate::{Opening, layout};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum LandmarkKind {
    Paragraph,
    Section,
    Note,
    StarPage,
    Line,
    /// Has no label, and no locator names it.
    Opening(Opening),
}

/// Where a numbered part of a source begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub kind: LandmarkKind,
    /// Bare, as in "184".
    pub label: String,
    /// From 1.
    pub page: u32,
    /// The top of its first line.
    pub top: f32,
}

/// For each kind, the labels with their offsets, in order. Each runs to the next of its kind.
#[derive(Debug, Default)]
pub(crate) struct Landmarks(HashMap<LandmarkKind, Vec<(usize, String)>>);

/// A heading such as "§ 12. Time" or "SEC. 101. SHORT TITLE".
static SECTION: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"^[‘“'\x22]*(?:§|SEC\.|Sec\.|SECTION|Section) ?([0-9][0-9A-Za-z.–-]*?)\.? ?[—–]? \p{Lu}").ok()
});

impl Landmarks {
    pub fn new(text: &Text, declared: &[Landmark]) -> Self {
        let mut given = Self::default();
        for landmark in declared {
            let Some(leaf) = text.leaf(landmark.page) else { continue };
            let pieces = &text.pieces[leaf.pieces.clone()];
            if let Some(piece) =
                pieces.iter().find(|piece| piece.role != Role::Furniture && piece.line.baseline > landmark.top)
            {
                // Westlaw's "[1]" looks like a paragraph's number.
                let is_headnote = matches!(text.cells_of(piece), [open, digit, ..] if open.is(Marks::STAR) && open.ch == '[' && digit.ch.is_ascii_digit());
                if !(is_headnote && landmark.kind == LandmarkKind::Paragraph) {
                    given.add(landmark.kind, piece.line.cells.start, &landmark.label);
                }
            }
        }
        let mut all = Self::printed(text);
        // A printed star page is known to the character, a declared one only to the line.
        given.0.retain(|kind, _| *kind != LandmarkKind::StarPage || !all.0.contains_key(kind));
        all.0.extend(given.0);
        all.0.values_mut().for_each(|marks| marks.sort_by_key(|mark| mark.0));
        all
    }

    fn printed(text: &Text) -> Self {
        let mut found = Self::default();
        for (piece, number) in layout::numbered_paragraphs(text) {
            found.add(LandmarkKind::Paragraph, text.pieces[piece].line.cells.start, &number.to_string());
        }
        for (at, piece) in text.pieces.iter().enumerate() {
            let (cells, start) = (text.cells_of(piece), piece.line.cells.start);
            if piece.role == Role::LineNumber {
                // A number in the right margin follows its line.
                let before =
                    text.pieces[..at].last().filter(|it| it.role == Role::Body && it.line.shares_row(&piece.line));
                found.add(LandmarkKind::Line, before.map_or(start, |it| it.line.cells.start), &spelled(cells));
            } else if piece.role == Role::Note
                && let Some(label) = layout::note_label(cells, piece.previous.map(|at| text.cells_of(&text.pieces[at])))
            {
                found.add(LandmarkKind::Note, start, &label);
            } else if piece.role == Role::Body
                && cells.iter().take(3).any(|cell| matches!(cell.ch, '§' | 'S'))
                && let Some(heading) = SECTION
                    .as_ref()
                    .and_then(|section| section.captures(&spelled(cells)).map(|parts| parts[1].to_owned()))
                && piece.previous.is_none_or(|at| layout::ends_paragraph(text, &text.pieces[at], piece))
            {
                found.add(LandmarkKind::Section, start, &heading);
            }
        }
        for star in &text.stars {
            found.add(LandmarkKind::StarPage, star.cells.start, &star.number.to_string());
        }
        for number in &text.editors_numbers {
            let written = spelled(&text.cells[number.clone()]);
            if let Some(label) = written.trim_start_matches(['[', '*']).strip_prefix('P') {
                found.add(LandmarkKind::Paragraph, number.start, label.trim_end_matches(']'));
            }
        }
        found
    }

    fn add(&mut self, kind: LandmarkKind, offset: usize, label: &str) {
        self.0.entry(kind).or_default().push((offset, label.to_lowercase().replace('–', "-")));
    }

    pub fn all(&self, kind: LandmarkKind) -> &[(usize, String)] {
        self.0.get(&kind).map_or(&[], Vec::as_slice)
    }

    /// With their offsets, in no order.
    pub fn openings(&self) -> impl Iterator<Item = (usize, Opening)> {
        let openings = self.0.iter().filter_map(|(kind, marks)| match kind {
            LandmarkKind::Opening(opening) => Some(marks.iter().map(|mark| (mark.0, *opening))),
            _ => None,
        });
        openings.flatten()
    }

    /// Those in force anywhere in a range of offsets. Several may begin on one laid-out line.
    pub fn over(&self, kind: LandmarkKind, range: Range<usize>) -> &[(usize, String)] {
        let marks = self.all(kind);
        let begun = marks[..marks.partition_point(|mark| mark.0 <= range.start)].last();
        let from = begun.map_or(0, |begun| marks.partition_point(|mark| mark.0 < begun.0));
        &marks[from..marks.partition_point(|mark| mark.0 < range.end).max(from)]
    }
}
