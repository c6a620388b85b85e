//! What a decision's file says of itself: its parts, its reporters' pages, and where each note is called.

mod bylines;
mod caption;
mod notes;
mod parts;
mod series;

use std::ops::Range;

pub(crate) use caption::Citation;
pub(crate) use notes::Note;
pub use parts::Part;
pub(crate) use series::Series;

use crate::text::Text;

#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// Where each part begins. Two dissents are two parts.
    parts: Vec<(usize, Option<Part>)>,
    notes: Vec<Note>,
    /// The first reporter's comes first.
    pub series: Vec<Series>,
    /// The volume whose pages these are, where the running heads name it.
    pub printed_in: Option<Citation>,
    /// Whether its paragraphs are numbered throughout, rather than in a list here and there.
    pub cited_by_paragraph: bool,
}

impl Outline {
    pub fn new(text: &Text) -> Self {
        let parts = parts::read(text);
        let notes = notes::read(text, &parts);
        let mut outline = Self { parts, notes, ..Self::default() };
        outline.series = series::read(text, |offset| outline.note_at(offset).is_some());
        outline.printed_in = caption::printed_in(text);
        outline.cited_by_paragraph = text.has_numbered_paragraphs();
        outline
    }

    pub fn has_notes(&self) -> bool {
        !self.notes.is_empty()
    }

    pub fn note_at(&self, offset: usize) -> Option<&Note> {
        let at = self.notes.partition_point(|note| note.cells.end <= offset);
        self.notes.get(at).filter(|note| note.cells.contains(&offset))
    }

    /// The place in the running text that stands for these offsets: a note belongs where it is called. `None` for a
    /// note at the end whose call was not found.
    pub fn in_text(&self, range: Range<usize>) -> Option<Range<usize>> {
        match self.note_at(range.start) {
            Some(Note { call: Some(call), .. }) => Some(*call..call + 1),
            Some(Note { at_end: true, .. }) => None,
            _ => Some(range),
        }
    }

    /// Counts the parts, so that two dissents can be told apart. `None` before the first.
    pub fn part_number(&self, offset: usize) -> Option<usize> {
        self.parts.partition_point(|part| part.0 <= offset).checked_sub(1)
    }
}

impl Text {
    /// Whether the file shows such a part. A download may have the court's opinion alone.
    pub fn has_part(&self, part: Part) -> bool {
        self.outline.parts.iter().any(|it| it.1 == Some(part))
    }

    pub(crate) fn part_at(&self, offset: usize) -> Option<Part> {
        let outline = &self.outline;
        let Some(place) = outline.in_text(offset..offset + 1) else {
            let has = |wanted: fn(Part) -> bool| outline.parts.iter().any(|part| part.1.is_some_and(wanted));
            return (has(|part| part == Part::Opinion) && !has(Part::is_separate)).then_some(Part::Opinion);
        };
        outline.parts[outline.part_number(place.start)?].1
    }
}
