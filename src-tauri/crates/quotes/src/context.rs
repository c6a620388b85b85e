//! What the source says just before and after a quotation.

use std::ops::Range;

use crate::sense::{ends_clause, ends_sentence, negates};
use crate::tokens::Token;
use crate::vocabulary::{LIMITS, NEXT_LIMITS, listed};

/// How far a sentence is followed on either side, in tokens.
pub(crate) const SENTENCE_TOKENS: usize = 60;
/// "Just before" reaches as far as the "not" of "we do not mean to suggest that".
const NEGATION_TOKENS: usize = 5;

/// The rest of the sentence after `end`.
pub(crate) fn rest_of_sentence(source: &[Token], end: usize) -> Range<usize> {
    let limit = source.len().min(end + SENTENCE_TOKENS);
    let stop = (end.saturating_sub(1)..limit).find(|&at| ends_sentence(source, at));
    end..stop.map_or(limit, |stop| stop + 1).max(end)
}

/// The tokens before `start`, back to the nearest that `ends` a sentence or clause.
pub(crate) fn lead_in(source: &[Token], start: usize, ends: fn(&[Token], usize) -> bool) -> Range<usize> {
    let limit = start.saturating_sub(SENTENCE_TOKENS);
    (limit..start).rev().find(|&at| ends(source, at)).map_or(limit, |stop| stop + 1)..start
}

/// The rest of the sentence, where it limits the words that end at `end`.
pub(crate) fn limit_after(source: &[Token], end: usize) -> Option<Range<usize>> {
    let rest = rest_of_sentence(source, end);
    let words: Vec<&str> = source.get(rest.clone())?.iter().filter(|t| t.is_word()).map(|t| t.word.as_str()).collect();
    // "Not only this but that" adds; it does not limit.
    let spaced = format!(" {} ", words.join(" ")).replace(" but also ", " ").replace(" but for ", " ");
    let limits =
        listed(NEXT_LIMITS, words.first()?) || LIMITS.iter().any(|limit| spaced.contains(&format!(" {limit} ")));
    limits.then_some(rest)
}

/// The start of the clause, where it negates the words that begin at `start`.
pub(crate) fn negation_before(source: &[Token], start: usize) -> Option<Range<usize>> {
    let clause = lead_in(source, start, ends_clause);
    let is_prefixed =
        matches!(source.get(clause.clone()), Some([.., prefix, dash]) if prefix.word == "non" && dash.key == "-");
    (is_prefixed || clause.clone().rev().take(NEGATION_TOKENS).any(|at| negates(source, at))).then_some(clause)
}
