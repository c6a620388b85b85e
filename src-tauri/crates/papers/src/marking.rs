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
    /// The citation as written, which a comment gives when it cannot stand on it.
    pub about: String,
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

/// Where a comment stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stand {
    OnItsWords,
    /// Its words are in a note. LibreOffice cannot open a file that has a comment there.
    OnTheCall,
    /// At the brief's start, since its words were not found.
    Astray,
}

impl Mark {
    pub(crate) fn comment(&self, stand: Stand) -> Vec<String> {
        let opening = match stand {
            Stand::OnItsWords => None,
            Stand::OnTheCall => Some(format!("In this note: {}", self.about)),
            Stand::Astray => Some(format!("Citelight could not find this citation in the file: {}", self.about)),
        };
        opening.iter().chain(&self.paragraphs).flat_map(|paragraph| paragraph.lines()).map(str::to_owned).collect()
    }
}
