//! The words of a source around one place, as tokens that know their offsets.

use std::ops::Range;

use locate::{Passage, Text, Word};

use crate::tokens::{Token, shown, tokens};

/// The words around `offset`, read in one pass so that none is split there.
pub(crate) fn whole_words(source: &Text, offset: usize, before: usize, after: usize) -> Vec<Word> {
    let earlier = source.words_before(offset, before);
    source.words_after(earlier.first().map_or(offset, |word| word.start), earlier.len() + after)
}

pub(crate) struct Stretch {
    text: String,
    pub tokens: Vec<Token>,
    /// Each word, with where it begins in `text`.
    words: Vec<(usize, Word)>,
}

impl Stretch {
    /// `quote` settles whether a hyphen at a line's end is part of its word.
    pub fn around(source: &Text, offset: usize, before: usize, after: usize, quote: &str) -> Self {
        // Words pasted from a PDF keep such a hyphen, with a space.
        let quote = quote.to_lowercase().replace("- ", "-").replace(" -", "-");
        let words = whole_words(source, offset, before, after);
        let mut text = String::new();
        let place = |mut word: Word| {
            let is_quoted = |spelling: &String| {
                quote.contains(&spelling.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase())
            };
            word.text = word.hyphenated.take().filter(is_quoted).unwrap_or(word.text);
            let start = text.len();
            text.extend([&word.text, " "]);
            (start, word)
        };
        let words = words.into_iter().map(place).collect();
        Self { tokens: tokens(&text), text, words }
    }

    pub fn part(&self, range: Range<usize>) -> &[Token] {
        self.tokens.get(range).unwrap_or_default()
    }

    /// With the space after it, if any.
    pub fn shown(&self, range: Range<usize>) -> &str {
        shown(&self.text, self.part(range))
    }

    pub fn passage(&self, source: &Text, range: Range<usize>) -> Option<Passage> {
        let part = self.part(range);
        let (start, end) = (part.first()?.span.start, part.last()?.span.end);
        // Counted from the word's nearer edge, as a dropped hyphen or a page's furniture may lie inside it.
        let word_at = |byte: usize| self.words.get(self.words.partition_point(|(at, _)| *at <= byte).checked_sub(1)?);
        let ((first_at, first), (last_at, last)) = (word_at(start)?, word_at(end - 1)?);
        let skipped = first.text.get(..start - first_at)?.chars().count();
        let left_over = last.text.get(end - last_at..)?.chars().count();
        source.passage(first.start + skipped, last.end.checked_sub(left_over)?)
    }
}
