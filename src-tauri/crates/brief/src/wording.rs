//! What a few words look like: a sentence, a title, a citation, a list's number.

use std::sync::OnceLock;

use regex::Regex;

/// A regular expression that is compiled when first used.
pub struct Pattern(&'static str, OnceLock<Option<Regex>>);

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self(source, OnceLock::new())
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.1.get_or_init(|| Regex::new(self.0).ok()).as_ref().is_some_and(|regex| regex.is_match(text))
    }
}

const CLOSERS: [char; 7] = ['"', '\'', '”', '’', ')', ']', ' '];

/// Whether a sentence, or the words that lead to a quotation, could end here.
pub fn is_finished(text: &str) -> bool {
    text.trim_end_matches(CLOSERS).ends_with(['.', '?', '!', ':'])
}

pub fn starts_small(text: &str) -> bool {
    text.starts_with(char::is_lowercase)
}

pub fn has_quotation_mark(text: &str) -> bool {
    text.contains(['"', '“', '”'])
}

/// A volume, reporter and page, or a pinpoint.
pub fn cites(text: &str) -> bool {
    static CITATION: Pattern = Pattern::new(
        r"[0-9] (?:[A-Z][A-Za-z]*\. ?)+(?:[A-Za-z0-9.]+ )?(?:§+ ?)?[0-9_]|[0-9] WL [0-9]| at \*?[0-9]+(?:[^0-9: ]|$)|¶|(?:^| )(?:[Ii]d|Ibid)\.",
    );
    CITATION.is_in(text)
}

/// "II.", "A.", "3.", "(b)", "iv)" or a bullet, opening the text. Not the "v." of a case's name.
pub fn has_marker(text: &str) -> bool {
    static MARKER: Pattern = Pattern::new(
        r"^(?:(?:[IVX]{1,5}|[ivx]{2,5}|[A-Za-uw-z]|[0-9]{1,3})[.)] |\((?:[ivx]{1,5}|[A-Za-z]|[0-9]{1,2})\) |[•●▪■◦·\u{E000}-\u{F8FF}]|[-–o] )",
    );
    MARKER.is_in(text)
}

/// The markers that headings take.
pub fn has_outline_number(text: &str) -> bool {
    static NUMBER: Pattern = Pattern::new(r"^(?:[IVX]{1,5}|[ivx]{2,4}|[A-Za-i]|[0-9]{1,2})\.(?: |$)");
    NUMBER.is_in(text)
}

/// In capitals, or with a capital to nearly every word that is not a small one.
pub fn is_title(text: &str) -> bool {
    let words = text.split(' ').map(|word| word.trim_matches(|ch: char| !ch.is_alphabetic()));
    let (mut capital, mut small) = (0, 0);
    for word in words.filter(|word| !word.is_empty()) {
        if !starts_small(word) {
            capital += 1;
        } else if word.len() > 3 && !["with", "from", "that", "under", "into", "upon"].contains(&word) {
            small += 1;
        }
    }
    capital > 0 && small * 6 <= capital
}

/// Running text, as against names, addresses and titles.
pub fn is_prose(text: &str) -> bool {
    let (words, small) = (text.split(' ').count(), text.split(' ').filter(|word| starts_small(word)).count());
    let is_sentence = (words >= 6 && is_finished(text)) || small >= 9;
    (is_sentence && small * 5 >= words * 2 && !is_title(text)) || small >= 25
}
