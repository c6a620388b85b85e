//! What a verdict stands on, besides the source's file.
//!
//! An importer lists the parts by hand, so that a new field elsewhere puts no verdict out of date. Reviews keep these
//! names and texts for years: a part may be added only if it is blank for every citation that could be reviewed before.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// A longer part is kept as its beginning and its digest.
const LONGEST_PART: usize = 4_000;
/// A part that keeps less than this of its words was replaced, not edited.
const REWORDED: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Part {
    Citation,
    FullCitation,
    Pinpoint,
    Sentence,
    Claim,
    Excerpt,
    /// Which supplied file is named.
    Source,
    /// The cite-check's answers and flags.
    Findings,
    /// The cite-check's triage, search notes and advice.
    Remarks,
    Link,
    Date,
    Current,
    Status,
    Quotation,
    /// The bytes of the source. Compared by digest, and never in a [`Wording`].
    SourceFile,
    /// Any of the row, for an entry of review format 1, which kept only a digest.
    Row,
}

impl Part {
    /// As the subject of "… has changed".
    pub fn label(self) -> &'static str {
        match self {
            Self::Citation => "the citation",
            Self::FullCitation => "the full citation",
            Self::Pinpoint => "the pinpoint",
            Self::Sentence => "the brief’s sentence",
            Self::Claim => "the claim",
            Self::Excerpt => "the excerpt",
            Self::Source => "the choice of source",
            Self::Findings => "what the cite-check found",
            Self::Remarks => "the cite-check’s triage or advice",
            Self::Link => "the link",
            Self::Date => "the date",
            Self::Current => "whether the claim is about the present",
            Self::Status => "the stated status",
            Self::Quotation => "the quotation",
            Self::SourceFile => "the source’s file",
            Self::Row => "the citation’s row",
        }
    }

    /// Whether its text is words for a person to compare, rather than a producer's codes.
    pub fn is_readable(self) -> bool {
        !matches!(self, Self::Source | Self::Findings | Self::Remarks | Self::SourceFile | Self::Row)
    }

    /// How much it says about which citation this is.
    fn weight(self) -> f32 {
        match self {
            Self::Excerpt => 2.0,
            Self::Citation | Self::FullCitation | Self::Sentence | Self::Claim | Self::Source | Self::Link => 1.0,
            Self::Quotation => 1.0,
            Self::Pinpoint => 0.5,
            _ => 0.0,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Citation => "citation",
            Self::FullCitation => "full_citation",
            Self::Pinpoint => "pinpoint",
            Self::Sentence => "sentence",
            Self::Claim => "claim",
            Self::Excerpt => "excerpt",
            Self::Source => "source",
            Self::Findings => "findings",
            Self::Remarks => "remarks",
            Self::Link => "link",
            Self::Date => "date",
            Self::Current => "current",
            Self::Status => "status",
            Self::Quotation => "quotation",
            Self::SourceFile => "source_file",
            Self::Row => "row",
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wording(BTreeMap<Part, String>);

impl Wording {
    /// Spacing is no part of the wording, and a blank part is a missing one.
    pub fn of<'a>(parts: impl IntoIterator<Item = (Part, Option<&'a str>)>) -> Self {
        let mut wording = BTreeMap::new();
        for (part, text) in parts {
            let text = text.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
            if !text.is_empty() {
                wording.insert(part, bounded(text));
            }
        }
        Self(wording)
    }

    pub fn get(&self, part: Part) -> Option<&str> {
        self.0.get(&part).map(String::as_str)
    }

    pub fn with(mut self, part: Part, text: &str) -> Self {
        self.0.extend(Self::of([(part, Some(text))]).0);
        self
    }

    /// The parts in which the two differ.
    pub fn differences(&self, other: &Self) -> Vec<Part> {
        let mut parts: Vec<Part> = self.0.keys().chain(other.0.keys()).copied().collect();
        parts.sort();
        parts.dedup();
        parts.retain(|part| self.get(*part) != other.get(*part));
        parts
    }

    /// Equal for equal wordings, in every release. It only finds a citation again: nothing counts by it.
    pub fn key(&self) -> u64 {
        let mut hasher = Sha256::new();
        for (part, text) in &self.0 {
            hasher.update(format!("{}={text}\n", part.name()));
        }
        hasher.finalize().iter().take(8).fold(0, |key, byte| (key << 8) | u64::from(*byte))
    }

    pub fn likeness(&self) -> Likeness {
        let telling = self.0.iter().filter(|(part, _)| part.weight() > 0.0);
        let mut sets: BTreeMap<_, _> = telling.map(|(part, text)| (*part, words(*part, text))).collect();
        if let Some((sentence, citation)) = self.get(Part::Sentence).zip(self.get(Part::Citation)) {
            let own = words(Part::Claim, &sentence.replace(citation, " "));
            sets.extend((!own.is_empty()).then_some((Part::Sentence, own)));
        }
        Likeness(sets)
    }
}

pub(crate) fn bounded(text: String) -> String {
    match text.char_indices().nth(LONGEST_PART) {
        Some(_) => {
            // Short enough with its digest to be left alone a second time.
            let start: String = text.chars().take(LONGEST_PART / 2).collect();
            format!("{start}… [{}]", hex::encode(Sha256::digest(&text)))
        }
        None => text,
    }
}

/// A wording's words, for telling an edited citation from another one.
pub struct Likeness(BTreeMap<Part, Vec<u64>>);

impl Likeness {
    /// Enough only for a citation that stands in the same place. A bare row whose excerpt was replaced has just this.
    pub const DOUBTFUL: f32 = 0.5;

    /// From 0, for nothing in common, to 1. A part that only one has was filled in or cleared, and says nothing.
    pub fn to(&self, other: &Self) -> f32 {
        let is_new = |part| self.0.get(&part).zip(other.0.get(&part)).is_some_and(|(a, b)| overlap(a, b) < REWORDED);
        if is_new(Part::Claim) && is_new(Part::Excerpt) {
            return 0.0;
        }
        let (mut shared, mut weights) = (0.0, 0.0);
        for (part, words) in &self.0 {
            if let Some(others) = other.0.get(part) {
                shared += part.weight() * overlap(words, others);
                weights += part.weight();
            }
        }
        let likeness = if weights > 0.0 { shared / weights } else { 0.0 };
        // A brief cites one case many times, and only the sentences tell those citations apart.
        let has_only_sentence = !self.0.contains_key(&Part::Claim) && !self.0.contains_key(&Part::Excerpt);
        if has_only_sentence && is_new(Part::Sentence) { likeness.min(Self::DOUBTFUL) } else { likeness }
    }
}

fn words(part: Part, text: &str) -> Vec<u64> {
    // Any two sentences share "the", "is" and "to".
    let telling = || text.split(' ').filter(|word| word.len() > 3).collect::<Vec<_>>().join(" ");
    match part {
        Part::Source | Part::Link => vec![hashed(text)],
        Part::Claim | Part::Excerpt => {
            Some(word_set(&telling())).filter(|set| !set.is_empty()).unwrap_or_else(|| word_set(text))
        }
        _ => word_set(text),
    }
}

/// Each different word, whatever its case, in sorted order.
pub(crate) fn word_set(text: &str) -> Vec<u64> {
    let lower = text.to_lowercase();
    let words = lower.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut set: Vec<u64> = words.map(hashed).collect();
    set.sort_unstable();
    set.dedup();
    set
}

fn hashed(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

/// Dice's measure of two word sets.
pub(crate) fn overlap(one: &[u64], other: &[u64]) -> f32 {
    let shared = one.iter().filter(|word| other.binary_search(word).is_ok()).count();
    2.0 * shared as f32 / (one.len() + other.len()).max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wording(citation: &str, claim: &str) -> Wording {
        Wording::of([(Part::Citation, Some(citation)), (Part::Claim, Some(claim)), (Part::Date, None)])
    }

    #[test]
    fn only_words_make_a_difference() {
        assert_eq!(wording("Ames,\r\n at 4 ", " "), wording("Ames, at 4", ""));
        assert_eq!(wording("Ames, at 4", "").differences(&wording("Ames, at 5", "So.")), [Part::Citation, Part::Claim]);
        let long = "word ".repeat(5_000);
        assert_eq!(wording("Ames", &long).differences(&wording("Ames", &format!("{long} not"))), [Part::Claim]);
    }

    #[test]
    fn a_key_never_changes() {
        assert_eq!(format!("{:016x}", wording("Ames, at 4", "So held.").key()), "72ffef295c64ef91");
    }
}
