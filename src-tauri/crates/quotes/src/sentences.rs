//! Where sentences end in legal prose, in which most periods end nothing.

use crate::marks::is_quote_mark;
use crate::prose::{Prose, Span, holding};
use crate::vocabulary::{ABBREVIATIONS, listed};

/// Whether a period after this word may end a sentence.
pub(crate) fn may_end_sentence(word: &str) -> bool {
    let is_initial = word.chars().count() == 1 && word.chars().all(char::is_alphabetic);
    !is_initial && !listed(ABBREVIATIONS, &word.to_lowercase())
}

/// Splits a block into sentences. One may end with a span in `whole`, but never inside it.
pub(crate) fn sentences(prose: &Prose, block: &Span, whole: &[Span]) -> Vec<Span> {
    let text = prose.slice(block.clone());
    let mut found = Vec::new();
    let mut start = block.start;
    for (at, stop) in text.match_indices(['.', '?', '!']) {
        let (before, after) = text.split_at(at);
        let closed = after.get(1..).unwrap_or_default().trim_start_matches(|c| is_quote_mark(c) || ")]".contains(c));
        let mut end = block.end - closed.len();
        if end <= start || holding(whole, end).is_some_and(|span| span.start < end) {
            continue;
        }
        // A citation in parentheses after the period is still that sentence's.
        if let Some(citation) = holding(whole, end + 1).filter(|_| closed.starts_with(" (")) {
            end = citation.end;
        }
        let closed = prose.slice(end..block.end);
        let next = closed.trim_start();
        let opens_sentence = next.len() < closed.len()
            && (next.starts_with(|c: char| c.is_uppercase() || is_quote_mark(c))
                || (next.starts_with(char::is_numeric) && before.ends_with(|c: char| !c.is_alphabetic())));
        if !opens_sentence {
            continue;
        }
        let word = before.rsplit(|c: char| !c.is_alphanumeric()).next().unwrap_or_default();
        // A quotation or citation that has just closed ends with a real period, whatever its last word.
        let closes_span = holding(whole, block.start + at).is_some();
        if stop != "." || closes_span || may_end_sentence(word) {
            found.push(start..end);
            start = end;
        }
    }
    found.push(start..block.end);
    found
}
