//! What became of the search for an excerpt.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{NearMiss, Passage};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema, ts_rs::TS)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Exact,
    Typographic,
    Ocr,
    Ambiguous,
    Near,
    Absent,
    NotVisible,
    NoText,
    NotAttempted,
}

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Exact => "Found word for word",
            Self::Typographic => "Found, with different typography",
            Self::Ocr => "Found by reading the scan",
            Self::Ambiguous => "Found in more than one place",
            Self::Near => "The source’s words differ",
            Self::Absent => "Not in the source",
            Self::NotVisible => "In the file, but not visible",
            Self::NoText => "Source has no searchable text",
            Self::NotAttempted => "Not searched for",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema, ts_rs::TS)]
pub struct Finding {
    pub outcome: Outcome,
    /// For every outcome but `exact`.
    pub reason: Option<String>,
    pub locator_agrees: Option<bool>,
    /// For `exact`, `typographic` and `ocr`. It has been seen on the page.
    pub passage: Option<Passage>,
    /// For `ambiguous`.
    pub occurrences: Vec<Passage>,
    /// For `near`. It has been seen on the page.
    pub near: Option<NearMiss>,
    pub warnings: Vec<String>,
}

impl Finding {
    pub fn not_attempted(reason: &str) -> Self {
        Self::new(Outcome::NotAttempted, reason)
    }

    pub(crate) fn new(outcome: Outcome, reason: impl Into<String>) -> Self {
        let (locator_agrees, passage, occurrences, near, warnings) = Default::default();
        Self { outcome, reason: Some(reason.into()), locator_agrees, passage, occurrences, near, warnings }
    }
}
