//! What Citelight's own reading of a brief finds amiss, apart from a quotation's words.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Flag {
    pub kind: FlagKind,
    pub reason: String,
    /// What the citation has, and what it should have.
    #[serde(skip)]
    pub mend: Option<(String, String)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    WrongPinpoint,
    PinpointUnchecked,
    /// A cite-check's excerpt is not on the page that the brief cites.
    ExcerptElsewhere,
    /// They are a dissent's or a publisher's, and the citation does not say so.
    WhoseWords,
    /// A short form may mean more than one authority, or means none that was cited.
    UnsureAuthority,
    /// A supplied file has this citation, and other parties.
    AnotherCase,
    Impossible,
    WrongYear,
    /// The matched file's caption has only one of the two parties.
    PartyDiffers,
}

impl Flag {
    pub fn new(kind: FlagKind, reason: impl Into<String>) -> Self {
        Self { kind, reason: reason.into(), mend: None }
    }

    pub fn mended(self, wrong: impl Into<String>, right: impl Into<String>) -> Self {
        Self { mend: Some((wrong.into(), right.into())), ..self }
    }
}

/// A change that would put the brief right.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Correction {
    /// The quotation or the citation, as the brief has it.
    pub within: String,
    /// The byte of `within` at which `from` starts.
    pub at: usize,
    pub from: String,
    pub to: String,
    /// Nothing else could be meant, so it may be made as a tracked change.
    pub is_certain: bool,
}

impl Correction {
    /// Such as "possible → imminent".
    pub fn words(&self) -> String {
        format!("{} → {}", self.from, self.to)
    }
}
