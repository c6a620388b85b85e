//! What is to be marked in a brief.

use std::ops::Range;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Marking {
    /// The brief as it was read, in its order. Each range below counts its bytes.
    pub text: String,
    pub marks: Vec<Mark>,
    /// As in `2026-03-09T14:05:00Z`.
    pub time: String,
}

/// One comment, with the changes that go with it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mark {
    /// The words that it may stand on, best first.
    pub on: Vec<Range<usize>>,
    pub author: String,
    pub paragraphs: Vec<String>,
    /// Opens the comment where its words are not found, and says which citation is meant.
    pub if_astray: String,
    pub edits: Vec<Edit>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Edit {
    /// Empty where words are only added.
    pub from: Range<usize>,
    pub to: String,
}

/// What became of the marks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    pub comments: usize,
    /// Comments whose words were not found, and which stand at the brief's start.
    pub astray: usize,
    pub changes: usize,
}

impl Mark {
    pub(crate) fn comment(&self, is_astray: bool) -> impl Iterator<Item = &str> {
        let opening = is_astray.then_some(&self.if_astray);
        opening.into_iter().chain(&self.paragraphs).flat_map(|paragraph| paragraph.lines())
    }
}
