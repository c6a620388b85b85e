//! What became of the search for an excerpt.

use model::{ExcerptReason, Outcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Error, NearMiss, Passage};

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Finding {
    pub outcome: Outcome,
    /// For every outcome but `exact`.
    #[serde(skip)]
    pub why: Option<ExcerptReason>,
    /// The same, in words.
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
    #[deprecated = "use `Finding::unsought`, whose reason is a value"]
    pub fn not_attempted(reason: &str) -> Self {
        Self::unsought(ExcerptReason::Unreadable(reason.into()))
    }

    pub fn unsought(why: ExcerptReason) -> Self {
        Self::new(Outcome::NotAttempted, Some(why))
    }

    pub(crate) fn new(outcome: Outcome, why: Option<ExcerptReason>) -> Self {
        let (locator_agrees, passage, occurrences, near, warnings) = Default::default();
        let reason = why.as_ref().map(|why| why.explain().to_string());
        Self { outcome, why, reason, locator_agrees, passage, occurrences, near, warnings }
    }
}

/// Why nothing could be sought in a file that gave this error.
pub fn unreadable(error: &Error) -> ExcerptReason {
    match error {
        Error::CannotStart(_) => ExcerptReason::NoWorker(error.explain()),
        _ => ExcerptReason::Unreadable(error.explain()),
    }
}
