//! What the check says of one quotation.

use locate::{Change, Part, Passage};
use model::{Explanation, Flag};
use schemars::JsonSchema;
use serde::Serialize;

const TELLING_WORDS: usize = 5;

/// In order from best to worst, so that a row's outcome is the greatest of its quotations'.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum QuotationOutcome {
    /// There is no quotation.
    None,
    /// The words are the source's.
    Match,
    /// They are the source's but for marked changes.
    Altered,
    /// There is no source to check against, or it is in doubt which source is meant.
    Unresolved,
    /// An unmarked change, or a mark that changes the meaning.
    Mismatch,
}

impl QuotationOutcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::None => "No quotation",
            Self::Match => "Quotation matches the source",
            Self::Altered => "Quotation has marked changes",
            Self::Unresolved => "Quotation could not be checked",
            Self::Mismatch => "Quotation differs from the source",
        }
    }
}

/// A marked change, and the source's words behind it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Alteration {
    /// The mark as the brief has it: `. . .`, `[t]he` or `(citation omitted)`.
    pub written: String,
    /// Empty where the mark only adds words.
    pub hides: String,
}

#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct QuotationFinding {
    /// The brief's words, without emphasis marks.
    pub quote: String,
    pub outcome: QuotationOutcome,
    #[serde(skip)]
    pub why: Option<Explanation>,
    /// The same, in one piece.
    pub reason: Option<String>,
    /// The brief against the source. Empty where nothing in the source is close.
    pub redline: Vec<Change>,
    pub alterations: Vec<Alteration>,
    /// The source's sentence goes on with a limit, or had a negation just before. A prompt to look, not a verdict.
    pub cut_short: bool,
    /// Why it is cut short, with the source's words.
    pub context: Option<String>,
    /// The quoted place.
    pub passage: Option<Passage>,
    /// The words are only where a reader cannot see them, perhaps under a redaction: a report must not repeat them.
    pub concealed: bool,
    /// Whether the words are at the brief's own pinpoint. None where that was not judged.
    pub pinpoint_agrees: Option<bool>,
    /// Whose words they are, where the file shows it.
    pub part: Option<Part>,
    /// About their place.
    pub flags: Vec<Flag>,
    #[serde(skip)]
    pub(crate) is_close: bool,
    /// How many of the quotation's words the passage has, where it was laid over them.
    #[serde(skip)]
    pub(crate) shared_words: usize,
}

impl QuotationFinding {
    pub(crate) fn bare(quote: &str, outcome: QuotationOutcome, why: Option<Explanation>) -> Self {
        Self {
            quote: quote.to_owned(),
            outcome,
            reason: why.as_ref().map(Explanation::to_string),
            why,
            redline: Vec::new(),
            alterations: Vec::new(),
            cut_short: false,
            context: None,
            passage: None,
            concealed: false,
            pinpoint_agrees: None,
            part: None,
            flags: Vec::new(),
            is_close: false,
            shared_words: 0,
        }
    }

    pub fn unresolved(quote: &str, reason: impl Into<Explanation>) -> Self {
        Self::bare(quote, QuotationOutcome::Unresolved, Some(reason.into()))
    }

    pub fn explained(self, reason: impl Into<Explanation>) -> Self {
        let why = reason.into();
        Self { reason: Some(why.to_string()), why: Some(why), ..self }
    }

    /// The same comparison, from which no conclusion can be drawn.
    pub fn doubted(self, reason: impl Into<Explanation>) -> Self {
        Self { outcome: QuotationOutcome::Unresolved, ..self.explained(reason) }
    }

    /// Whether most of the words stand together in the source, which is then surely the one that was meant.
    pub fn is_close(&self) -> bool {
        self.is_close
    }

    /// Whether the passage is surely the one that was quoted. A few words stand together in any opinion.
    pub fn is_placed(&self) -> bool {
        self.is_faithful() || (self.is_close && self.shared_words >= TELLING_WORDS)
    }

    /// Whether the words are the source's, with or without marked changes.
    pub fn is_faithful(&self) -> bool {
        matches!(self.outcome, QuotationOutcome::Match | QuotationOutcome::Altered)
    }
}
