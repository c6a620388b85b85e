//! The brief's sentence for a citation: its claim, the quotations that lead up to it, and its own clause.
//!
//! Verdicts stand on this text, so these rules are part of review format 2 and are kept apart from the quotation
//! check's, which may improve. They read only the paragraph, never the other citations, and take more when in doubt.

mod split;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::ops::Range;

use crate::wording::{bounded, overlap, word_set};

/// A longer paragraph, in bytes, stands whole for each of its citations.
const LONGEST_SEARCHED: usize = 50_000;
/// In paragraphs.
const LONGEST_BLOCK_QUOTE: usize = 20;
/// So many words of prose before a citation are a claim. After it, more are needed, as "and cases cited" is none.
const CLAIM_BEFORE: usize = 3;
const CLAIM_AFTER: usize = 6;
/// Lower-case words that citations are made of.
const CITING: &str = "v vs at see also cf but e g id ibid supra infra slip op of the and in re ex rel et al n nn seq \
                      generally accord compare with contra for on de d th st nd rd ed aff rev cert denied p pp";

/// A paragraph, footnote or cell of the brief, without its Markdown.
pub struct Paragraph {
    text: String,
    sentences: Vec<Range<usize>>,
    is_block_quote: bool,
    /// A footnote's own label.
    label: Option<String>,
    /// Each footnote that it calls, and where.
    calls: Vec<(String, usize)>,
}

/// A citation to look for.
pub struct Cited<'a> {
    pub written: &'a str,
    /// Tells one "Id." from another where their order cannot.
    pub claim: &'a str,
}

impl Paragraph {
    pub fn read(markdown: &str) -> Self {
        let split::Plain { text, label, calls } = split::plain(markdown);
        let is_block_quote = markdown.trim_start().starts_with('>');
        Self { sentences: split::sentences(&text), text, is_block_quote, label, calls }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn is_block_quote(&self) -> bool {
        self.is_block_quote
    }

    /// From 0, for no word in common, to 1.
    pub fn likeness(&self, other: &Self) -> f32 {
        overlap(&word_set(&self.text), &word_set(&other.text))
    }

    /// What a citation that opens a paragraph is cited for, from the paragraphs of prose above it, the nearest first: the
    /// last sentence, or a block quotation with the sentence that introduces it.
    pub fn lead_in<'a>(above: impl Iterator<Item = &'a Self>) -> String {
        let mut parts = Vec::new();
        for paragraph in above.take(LONGEST_BLOCK_QUOTE) {
            if !paragraph.is_block_quote {
                parts.push(paragraph.claim_before(paragraph.sentences.len(), ""));
                break;
            }
            parts.push(paragraph.text.clone());
        }
        parts.reverse();
        bounded(parts.join(" ").trim().to_owned())
    }

    /// The byte at which it calls `footnote`.
    pub fn call_to(&self, footnote: &Self) -> Option<usize> {
        self.calls.iter().find(|(label, _)| Some(label) == footnote.label.as_ref()).map(|(_, at)| *at)
    }

    /// What a citation that opens `footnote` is cited for.
    pub fn calling(&self, footnote: &Self) -> String {
        match self.call_to(footnote) {
            Some(at) => self.claim_before(self.sentences.partition_point(|it| it.start < at), ""),
            None => bounded(self.text.clone()),
        }
    }

    /// The sentence for each citation. One that cannot be placed gets the whole paragraph.
    pub fn sentences_for(&self, cited: &[Cited], lead_in: &str) -> Vec<String> {
        let whole = bounded(self.text.clone());
        let mut sentences = vec![whole; cited.len()];
        if self.text.len() > LONGEST_SEARCHED {
            return sentences;
        }
        let mut alike: HashMap<String, Vec<usize>> = HashMap::new();
        for (index, citation) in cited.iter().enumerate() {
            alike.entry(split::plain(citation.written).text).or_default().push(index);
        }
        for (written, indices) in alike {
            let found: Vec<String> =
                self.occurrences(&written).into_iter().map(|at| self.around(at, lead_in)).collect();
            for (turn, &index) in indices.iter().enumerate() {
                let chosen =
                    if found.len() == indices.len() { found.get(turn) } else { closest(&found, cited[index].claim) };
                if let Some(sentence) = chosen {
                    sentences[index].clone_from(sentence);
                }
            }
        }
        sentences
    }

    /// Prefers those that are the whole citation: "Id." is also the start of "Id. at 4", and "at 1" of "at 14".
    fn occurrences(&self, written: &str) -> Vec<Range<usize>> {
        if written.is_empty() {
            return Vec::new();
        }
        let all: Vec<_> = self.text.match_indices(written).map(|(at, _)| at..at + written.len()).collect();
        let goes_on = |rest: &str| rest.starts_with(char::is_alphanumeric) || rest.starts_with(" at ");
        let whole: Vec<_> = all.iter().filter(|found| !goes_on(&self.text[found.end..])).cloned().collect();
        if whole.is_empty() { all } else { whole }
    }

    fn around(&self, citation: Range<usize>, lead_in: &str) -> String {
        let first = self.sentences.partition_point(|it| it.end <= citation.start);
        let last = self.sentences.partition_point(|it| it.end < citation.end);
        let start = self.sentences.get(first).map_or(0, |it| it.start).min(citation.start);
        let end = self.sentences.get(last).map_or(self.text.len(), |it| it.end).max(citation.end);
        let (before, after) = (&self.text[start..citation.start], &self.text[citation.end..end]);

        let own = if prose_words(before) >= CLAIM_BEFORE || prose_words(after) >= CLAIM_AFTER {
            vec![self.quotations_before(first), self.text[start..end].to_owned()]
        } else {
            // The other citations of a string cite may come and go.
            let from = split::semicolons(before).last().map_or(start, |at| start + at + 1);
            let to = split::semicolons(after).first().map_or(end, |at| citation.end + at);
            vec![self.claim_before(first, lead_in), self.text[from..to].trim().trim_end_matches('.').to_owned() + "."]
        };
        bounded(own.join(" ").trim().to_owned())
    }

    /// The nearest sentence of prose before the one at `index`, with the quotations that lead up to it.
    fn claim_before(&self, index: usize, lead_in: &str) -> String {
        let Some(claim) = (0..index).rfind(|earlier| self.is_claim(*earlier)) else { return lead_in.to_owned() };
        bounded(format!("{} {}", self.quotations_before(claim), self.sentence(claim)).trim().to_owned())
    }

    /// The sentences that quote, back to the last citation.
    fn quotations_before(&self, index: usize) -> String {
        let since = (0..index).rfind(|earlier| !self.is_claim(*earlier)).map_or(0, |citation| citation + 1);
        let quoting = (since..index).map(|at| self.sentence(at)).filter(|sentence| sentence.contains(['“', '"']));
        quoting.collect::<Vec<_>>().join(" ")
    }

    /// Anything that is not plainly a citation: "Not so." is a claim.
    fn is_claim(&self, index: usize) -> bool {
        let sentence = self.sentence(index);
        let cites = sentence.contains(|letter: char| letter.is_ascii_digit())
            || sentence.contains(" v. ")
            || ["Id.", "id.", "Ibid."].iter().any(|short| sentence.contains(short));
        !cites || sentence.starts_with(['“', '"']) || prose_words(sentence) > 0
    }

    fn sentence(&self, index: usize) -> &str {
        self.sentences.get(index).map_or("", |range| &self.text[range.clone()])
    }
}

/// The only sentence that is most like the claim.
fn closest<'a>(sentences: &'a [String], claim: &str) -> Option<&'a String> {
    let claim = word_set(claim);
    let scores: Vec<f32> = sentences.iter().map(|sentence| overlap(&word_set(sentence), &claim)).collect();
    let best = scores.iter().copied().fold(0.0, f32::max);
    let mut tied = sentences.iter().zip(scores).filter(|(_, score)| *score >= best);
    match (tied.next(), tied.next()) {
        (Some((sentence, _)), None) => Some(sentence),
        _ => None,
    }
}

/// How many lower-case words stand outside parentheses, leaving out those that citations are made of.
fn prose_words(text: &str) -> usize {
    let outside = split::outside_parentheses(text);
    let words = outside.split(|letter: char| !letter.is_alphanumeric() && !"’'".contains(letter));
    words.filter(|word| word.starts_with(char::is_lowercase) && !CITING.split(' ').any(|it| it == *word)).count()
}
