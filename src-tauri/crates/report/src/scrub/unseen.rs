//! Finds hidden passages where other text repeats them, whole or in part, whatever its case, spacing or punctuation.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, BuildError};
use unicode_normalization::UnicodeNormalization;

/// For whole passages given to `Scrubber::new`, as release 0.1.0 gave them. Exports give their own [`Secret`]s.
const FRAGMENT_WORDS: usize = 6;

/// They tell a small amount from a page number.
pub const CURRENCY_SIGNS: [char; 3] = ['$', '£', '€'];

/// Hidden words. Ones that could be any prose are withheld only between the visible words that stood beside them.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Secret {
    pub before: String,
    pub words: String,
    pub after: String,
}

impl Secret {
    /// Withheld wherever they stand.
    pub fn anywhere(words: impl Into<String>) -> Self {
        Self { words: words.into(), ..Self::default() }
    }

    /// Every stretch of a passage that is long enough to have come from it.
    pub(super) fn fragments(passage: &str) -> Vec<Self> {
        let words: Vec<_> = passage.split_whitespace().filter(|word| word.contains(char::is_alphanumeric)).collect();
        words.windows(words.len().clamp(1, FRAGMENT_WORDS)).map(|words| Self::anywhere(words.concat())).collect()
    }
}

#[derive(Debug)]
pub(super) struct Unseen {
    patterns: AhoCorasick,
    /// For each pattern, the part of it that is withheld.
    withheld: Vec<Range<usize>>,
}

impl Unseen {
    pub(super) fn new<'a>(secrets: impl IntoIterator<Item = &'a Secret>) -> Result<Self, BuildError> {
        let (mut patterns, mut withheld) = (Vec::new(), Vec::new());
        for secret in secrets.into_iter().collect::<BTreeSet<_>>() {
            let [before, words, after] = [&secret.before, &secret.words, &secret.after].map(|part| letters(part).0);
            if !words.is_empty() {
                withheld.push(before.len()..before.len() + words.len());
                patterns.push([before, words, after].concat());
            }
        }
        Ok(Self { patterns: AhoCorasick::new(patterns)?, withheld })
    }

    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        if self.withheld.is_empty() {
            return Vec::new();
        }
        let (letters, origins) = letters(text);
        let whole_words = |found: aho_corasick::Match| {
            let span = origins.get(found.start())?.start..origins.get(found.end() - 1)?.end;
            let joined = text.get(..span.start)?.ends_with(|c: char| c.is_ascii_alphanumeric())
                || text.get(span.end..)?.starts_with(|c: char| c.is_ascii_alphanumeric());
            let part = self.withheld.get(found.pattern().as_usize()).filter(|_| !joined)?;
            Some(origins.get(found.start() + part.start)?.start..origins.get(found.start() + part.end - 1)?.end)
        };
        self.patterns.find_overlapping_iter(&letters).filter_map(whole_words).collect()
    }
}

/// The letters, digits and currency signs in lower case, and for each of their bytes the character that it came from.
fn letters(text: &str) -> (String, Vec<Range<usize>>) {
    let (mut letters, mut origins) = (String::new(), Vec::new());
    let counts = |character: &char| character.is_alphanumeric() || CURRENCY_SIGNS.contains(character);
    for (at, character) in text.char_indices().filter(|(_, character)| counts(character)) {
        // An accent may be dropped or typed apart from its letter.
        letters.extend(character.nfkd().filter(counts).flat_map(char::to_lowercase));
        origins.resize(letters.len(), at..at + character.len_utf8());
    }
    (letters, origins)
}
