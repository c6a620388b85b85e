use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Refusal;

/// What the reviewer concluded about a citation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    Confirmed,
    Misrepresented,
    CherryPicked,
    Irrelevant,
    Unverifiable,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Confirmed, Self::Misrepresented, Self::CherryPicked, Self::Irrelevant, Self::Unverifiable];

    pub fn label(self) -> &'static str {
        match self {
            Self::Confirmed => "Confirmed",
            Self::Misrepresented => "Misrepresented",
            Self::CherryPicked => "Cherry-picked",
            Self::Irrelevant => "Irrelevant",
            Self::Unverifiable => "Unverifiable",
        }
    }

    pub fn meaning(self) -> &'static str {
        match self {
            Self::Confirmed => "The source says what the brief claims.",
            Self::Misrepresented => "The source says something materially different.",
            Self::CherryPicked => "The words are there, but their context reverses or limits the claim.",
            Self::Irrelevant => "The source does not address the claim.",
            Self::Unverifiable => "The citation could not be checked.",
        }
    }

    /// Top-tier findings lead every summary.
    pub fn is_top_tier(self) -> bool {
        matches!(self, Self::Misrepresented | Self::CherryPicked)
    }

    /// Whether it needs a place in the source to stand on. Nobody can highlight what a case does not say.
    pub fn needs_passage(self) -> bool {
        !matches!(self, Self::Unverifiable | Self::Irrelevant)
    }

    pub fn needs_source(self) -> bool {
        self != Self::Unverifiable
    }
}

/// What a verdict was given on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Ground {
    Excerpt,
    Quotation,
    Pin,
    CitedPage,
    Source,
}

impl Ground {
    /// Follows "on".
    pub fn label(self) -> &'static str {
        match self {
            Self::Excerpt => "the excerpt",
            Self::Quotation => "the quotation",
            Self::Pin => "the reviewer’s highlight",
            Self::CitedPage => "the cited page",
            Self::Source => "the source as a whole",
        }
    }
}

/// Takes the stored name or the label, in any letter case.
impl FromStr for Verdict {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let name = typed.trim().replace(['_', ' '], "-");
        let named = |verdict: &Self| verdict.label().eq_ignore_ascii_case(&name);
        Self::ALL.into_iter().find(named).ok_or_else(|| Refusal::UnknownVerdict(typed.to_owned()))
    }
}

/// A kind of match that a person must accept before it gives an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MatchKind {
    Typographic,
    Ocr,
}
