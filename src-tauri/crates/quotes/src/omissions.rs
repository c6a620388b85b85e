//! The changes that a parenthetical declares instead of marking, and what each one covers.

use crate::tokens::{Token, tokens};
use crate::vocabulary::{CITATION_SIGNS, CITATION_WORDS, listed};

/// A string of citations with their parentheticals.
const LONGEST_CITATION: usize = 300;
/// How far after a quotation its parentheticals are sought.
const NOTES_BYTES: usize = 2000;

#[derive(Debug, Clone, Default)]
pub(crate) struct Declared {
    /// The parenthetical as written.
    pub written: String,
    pub citations: bool,
    pub footnotes: bool,
    /// The source's own brackets and ellipses.
    pub alterations: bool,
    pub capitals: bool,
    pub punctuation: bool,
    /// With which goes a comma that stood inside the closing one.
    pub quotation_marks: bool,
}

impl Declared {
    pub fn read(citation: &str) -> Self {
        let mut declared = Self::default();
        let mut written = Vec::new();
        let citation = citation.get(..citation.floor_char_boundary(NOTES_BYTES)).unwrap_or_default();
        for (note, _) in citation.split('(').skip(1).filter_map(|rest| rest.split_once(')')) {
            let words = tokens(note);
            let has = |list: &str| words.iter().any(|token| listed(list, token.word.trim_end_matches('s')));
            let all = has("cleaned simplified") || (has("citation quotation") && has("modified"));
            if !all && !has("omitted removed deleted altered adopted accepted changed modified normalized") {
                continue;
            }
            declared.citations |= all || has("citation cite reference");
            declared.footnotes |= all || has("footnote");
            declared.alterations |= all || has("alteration bracket ellipsi ellipse modification");
            declared.capitals |= all || has("capitalization capitalisation");
            declared.punctuation |= has("punctuation");
            declared.quotation_marks |= all || has("quotation quote");
            written.push(format!("({note})"));
        }
        Self { written: written.join(" "), ..declared }
    }

    /// Where each stretch ends that starts at `start` and may be left out without a mark.
    pub fn omissions(&self, source: &[Token], start: usize) -> Vec<usize> {
        let Some((before, rest @ [first, ..])) = source.split_at_checked(start) else { return Vec::new() };
        let follows_punctuation = before.last().is_some_and(|token| !token.is_word());
        let mut ends = Vec::new();
        let is_call = first.is_word()
            && first.word.len() <= 3
            && first.word.chars().all(|c| c.is_ascii_digit())
            && (first.key.starts_with('[')
                || (follows_punctuation
                    && before
                        .last()
                        .is_some_and(|last| !last.is_one_of("$§¶(-/:") && last.span.end == first.span.start)));
        let is_inside_mark = self.quotation_marks && first.key == "," && first.ends_quotation;
        if (self.footnotes && is_call) || (self.punctuation && !first.is_word()) || is_inside_mark {
            ends.push(start + 1);
        }
        if self.alterations {
            let dots = rest.iter().take_while(|token| token.is_one_of("...*")).map(|token| token.key.len());
            let (count, length) = dots.fold((0, 0), |(count, length), dots| (count + 1, length + dots));
            if length >= 3 {
                ends.push(start + count);
            } else if first.word.is_empty() {
                ends.push(start + 1);
            }
        }
        if self.citations && (follows_punctuation || !first.is_word() || first.word == "see") {
            ends.extend(citation_lengths(rest).into_iter().map(|length| start + length));
        }
        ends
    }
}

/// The lengths at which these tokens make a whole citation: names, numbers and signals, with no prose but in
/// the parentheticals that follow.
fn citation_lengths(tokens: &[Token]) -> Vec<usize> {
    let has_digit = |token: &Token| token.word.contains(|c: char| c.is_ascii_digit());
    let is_name = |token: &Token| token.key.starts_with(char::is_uppercase);
    let mut lengths = Vec::new();
    let (mut depth, mut is_citation) = (0usize, false);
    for (index, token) in tokens.iter().enumerate().take(LONGEST_CITATION) {
        let fits = !token.is_word() || has_digit(token) || is_name(token) || listed(CITATION_WORDS, &token.word);
        if !(fits || (depth > 0 && is_citation)) || (token.key == ")" && depth == 0) {
            break;
        }
        depth = depth + usize::from(token.key == "(") - usize::from(token.key == ")");
        is_citation |= listed(CITATION_SIGNS, &token.word)
            || match tokens.get(index..) {
                // "556 U.S." or "Smith, at 12"
                Some([volume, reporter, stop, ..]) if has_digit(volume) && is_name(reporter) => stop.key == ".",
                Some([comma, at, page, ..]) => comma.key == "," && at.key == "at" && has_digit(page),
                _ => false,
            };
        let at_edge = !token.is_word() || tokens.get(index + 1).is_some_and(|next| !next.is_word());
        if is_citation && depth == 0 && at_edge {
            lengths.push(index + 1);
        }
    }
    lengths
}
