//! What became of the search for an excerpt.

use model::{ExcerptReason, ExcerptWarning, Outcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Change, Error, NearMiss, Passage, Shown};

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
    /// What the fields above were made from: the passage, the occurrences or the near miss's passage. Pin one of these.
    #[serde(skip)]
    pub shown: Vec<Shown>,
    #[serde(skip)]
    pub cautions: Vec<ExcerptWarning>,
    /// The same, in words.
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
        let (locator_agrees, passage, occurrences, near, shown, cautions, warnings) = Default::default();
        let reason = why.as_ref().map(|why| why.explain().to_string());
        Self { outcome, why, reason, locator_agrees, passage, occurrences, near, shown, cautions, warnings }
    }

    pub(crate) fn with_passage(self, shown: Shown) -> Self {
        Self { passage: Some(shown.passage().clone()), ..self }.warned_by(shown)
    }

    pub(crate) fn with_near(self, shown: Shown, difference: Vec<Change>, similarity: f32) -> Self {
        let near = NearMiss { passage: shown.passage().clone(), difference, similarity };
        Self { near: Some(near), ..self }.warned_by(shown)
    }

    pub(crate) fn with_occurrences(self, shown: Vec<Shown>) -> Self {
        Self { occurrences: shown.iter().map(|shown| shown.passage().clone()).collect(), shown, ..self }
    }

    fn warned_by(mut self, shown: Shown) -> Self {
        // The reason already says that OCR was used.
        for warning in shown.warnings().iter().filter(|warning| **warning != ExcerptWarning::Recognised) {
            self.warn(warning.clone());
        }
        self.shown.push(shown);
        self
    }

    pub(crate) fn warn(&mut self, warning: ExcerptWarning) {
        self.warnings.push(warning.explain().to_string());
        self.cautions.push(warning);
    }
}

/// Why nothing could be sought in a file that gave this error.
pub fn unreadable(error: &Error) -> ExcerptReason {
    match error {
        Error::CannotStart(_) => ExcerptReason::NoWorker(error.explain()),
        _ => ExcerptReason::Unreadable(error.explain()),
    }
}
