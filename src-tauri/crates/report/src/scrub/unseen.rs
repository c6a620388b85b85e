//! Finds hidden passages where other text repeats them, whole or in part, whatever its case, spacing or punctuation.

use std::collections::BTreeSet;
use std::ops::Range;

use aho_corasick::{AhoCorasick, BuildError};

/// So many words in a row come from the passage. Fewer may be any legal prose.
const FRAGMENT_WORDS: usize = 6;

#[derive(Debug)]
pub(super) struct Unseen(AhoCorasick);

impl Unseen {
    pub(super) fn new<'a>(passages: impl IntoIterator<Item = &'a str>) -> Result<Self, BuildError> {
        let mut fragments = BTreeSet::new();
        for passage in passages {
            let words: Vec<_> =
                passage.split_whitespace().map(|word| letters(word).0).filter(|word| !word.is_empty()).collect();
            fragments.extend(words.windows(words.len().clamp(1, FRAGMENT_WORDS)).map(|words| words.concat()));
        }
        AhoCorasick::new(fragments).map(Self)
    }

    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        if self.0.patterns_len() == 0 {
            return Vec::new();
        }
        let (letters, origins) = letters(text);
        let whole_words = |found: aho_corasick::Match| {
            let span = origins.get(found.start())?.start..origins.get(found.end() - 1)?.end;
            let joined = text.get(..span.start)?.ends_with(|c: char| c.is_ascii_alphanumeric())
                || text.get(span.end..)?.starts_with(|c: char| c.is_ascii_alphanumeric());
            (!joined).then_some(span)
        };
        let mut spans: Vec<_> = self.0.find_overlapping_iter(&letters).filter_map(whole_words).collect();
        spans.sort_by_key(|span| span.start);
        spans
    }
}

/// The letters and digits in lower case, and for each of their bytes the character that it came from.
fn letters(text: &str) -> (String, Vec<Range<usize>>) {
    let (mut letters, mut origins) = (String::new(), Vec::new());
    for (at, character) in text.char_indices().filter(|(_, character)| character.is_alphanumeric()) {
        letters.extend(character.to_lowercase());
        origins.resize(letters.len(), at..at + character.len_utf8());
    }
    (letters, origins)
}
