//! The ways in which an excerpt may differ from the page and still be its words, once a person accepts the match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Leeway {
    Spacing,
    SmallCapitals,
    LoneStarPage,
    QuotationMarks,
    StarPage,
    Citation,
}

impl Leeway {
    /// To follow "The words match, but".
    pub fn label(self) -> &'static str {
        match self {
            Self::Spacing => "a space between two letters differs",
            Self::SmallCapitals => "the source has small capitals",
            Self::LoneStarPage => "the excerpt leaves out what seems to be a star page",
            Self::QuotationMarks => "the excerpt has quotation marks around it",
            Self::StarPage => "the excerpt has a star page that the source does not",
            Self::Citation => "the excerpt ends with a citation, which was not sought",
        }
    }
}

/// What differs between an excerpt and the words that it matched only loosely.
pub(crate) fn between(excerpt: &str, words: &str) -> Vec<Leeway> {
    let (quoted, printed) = (letters(excerpt), letters(words));
    let pairs = || quoted.iter().zip(&printed).filter(|_| quoted.len() == printed.len());
    let mut leeway = Vec::new();
    if pairs().any(|(a, b)| a.1 != b.1) {
        leeway.push(Leeway::Spacing);
    }
    if pairs().any(|(a, b)| a.0.is_lowercase() && b.0.is_uppercase()) {
        leeway.push(Leeway::SmallCapitals);
    }
    leeway
}

/// Each letter or digit, and whether nothing but space parts it from the one before.
fn letters(words: &str) -> Vec<(char, bool)> {
    let needle = crate::fold::Needle::new(words);
    let after_letter = |at: usize| at > 0 && needle.chars[at - 1].is_alphanumeric();
    let letters = (0..needle.chars.len()).filter(|&at| needle.chars[at].is_alphanumeric());
    letters.map(|at| (needle.chars[at], needle.space_before[at] && after_letter(at))).collect()
}
