//! Compares what a report states with what the matter gives today, by meaning and not by wording.

use std::collections::HashSet;

use capture::Source;
use report::{Key, REMOVALS, Statement};

use super::ledger::{contrast, shortened};
use super::records::Excuses;
use crate::Examined;

/// Of the matter as a whole.
pub(super) fn of_frame(claimed: &[Statement], today: &[Statement]) -> Vec<String> {
    // Release 0.1.0 listed the cite-check's messages among the limitations.
    let messages = today.iter().filter(|it| it.key == Key::Message);
    let messages: Vec<_> = messages.map(|it| Statement { key: Key::Limitation, words: it.words.clone() }).collect();
    told(unmatched(unmatched(claimed, today), &messages), unmatched(today, claimed))
}

/// One citation, with what may excuse a difference in it.
pub(super) struct Comparison<'a> {
    pub examined: &'a Examined<'a>,
    pub source: Option<&'a Source>,
    pub claimed: &'a [Statement],
    pub today: &'a [Statement],
    pub excuses: Excuses,
    pub is_earlier_release: bool,
}

impl Comparison<'_> {
    pub fn differences(&self) -> Vec<String> {
        let (mut added, mut omitted) = (unmatched(self.claimed, self.today), unmatched(self.today, self.claimed));
        added.retain(|statement| !self.may_state(statement));
        // What has taken a statement's place is told with it.
        omitted.retain(|statement| added.iter().any(|it| it.key == statement.key) || !self.may_omit(statement));
        told(added, omitted)
    }

    fn has_scans(&self) -> bool {
        self.source.is_some_and(Source::has_scans)
    }

    /// Today's rules may withhold what an earlier release printed.
    fn is_withheld(&self, key: Key) -> bool {
        let is_hiding = self.excuses.is_withheld || self.examined.quotations.iter().any(|it| it.concealed);
        let is_words = key.is_quotation() || matches!(key, Key::Passage | Key::Excerpt | Key::Redline | Key::Advice);
        self.is_earlier_release && is_hiding && is_words
    }

    /// Whether it is true, though it would not be stated today.
    fn may_state(&self, Statement { key, words }: &Statement) -> bool {
        let citation = self.examined.citation;
        let may_read_otherwise = self.is_earlier_release || self.has_scans();
        match key {
            _ if self.is_withheld(*key) => true,
            Key::Excerpt => may_read_otherwise && citation.excerpt().is_some_and(|given| is_within(words, given)),
            Key::Redline => may_read_otherwise && self.source.is_some_and(|source| source.shows(words)),
            Key::FaithfulQuotation if has(self.today, Key::Misquotation, words) => false,
            _ if key.is_quotation() => {
                let texts = [citation.unit().and_then(|unit| unit.text()), citation.quotation.as_deref()];
                let mut texts = texts.into_iter().flatten().chain(self.examined.quotations.iter().map(|it| &*it.quote));
                may_read_otherwise && texts.any(|text| is_within(words, text))
            }
            Key::Written => self.is_earlier_release && is_within(words, &citation.written),
            Key::Link => {
                self.is_earlier_release
                    && citation.url().and_then(model::safe_link).is_some_and(|it| it.as_str() == words)
            }
            _ => false,
        }
    }

    fn may_omit(&self, Statement { key, words }: &Statement) -> bool {
        let may_read_otherwise = self.is_earlier_release || self.has_scans();
        match key {
            _ if self.is_withheld(*key) => true,
            _ if key.is_reviewers() => self.excuses.is_reviewed_since,
            Key::Passage | Key::Excerpt => {
                self.excuses.is_read_otherwise
                    || self.has_scans() && self.claimed.iter().any(|it| it.key == Key::Excerpt)
            }
            Key::Misquotation => may_read_otherwise && has(self.claimed, Key::UncheckedQuotation, words),
            Key::FaithfulQuotation | Key::UncheckedQuotation | Key::Redline => may_read_otherwise,
            Key::Advice | Key::Link => self.is_earlier_release,
            _ => false,
        }
    }
}

/// Those of `some` that `others` lack. The cite-check's messages mean nothing to a reader, and are left to the seal.
fn unmatched<'a>(some: impl IntoIterator<Item = &'a Statement>, others: &[Statement]) -> Vec<&'a Statement> {
    let known: HashSet<_> = others.iter().map(|it| (it.key, bare(it.key, &it.words))).collect();
    let scrubbed: Vec<_> = others.iter().filter(|it| is_scrubbed(&it.words)).collect();
    // Another release may take out more of a text, or less.
    let is_known = |one: &Statement| {
        known.contains(&(one.key, bare(one.key, &one.words)))
            || scrubbed.iter().any(|other| other.key == one.key && is_scrubbed_from(&other.words, &one.words))
            || is_scrubbed(&one.words)
                && others.iter().any(|it| it.key == one.key && is_scrubbed_from(&one.words, &it.words))
    };
    some.into_iter().filter(|one| one.key != Key::Message && !is_known(one)).collect()
}

fn told(added: Vec<&Statement>, mut omitted: Vec<&Statement>) -> Vec<String> {
    let mut found = Vec::new();
    for Statement { key, words } in added {
        let label = key.label();
        let today = omitted.iter().position(|it| it.key == *key).map(|at| omitted.remove(at));
        found.push(match today.and_then(|today| contrast(words, &today.words)) {
            Some([claimed, now]) => format!("For {label} the report has “{claimed}”, and the matter “{now}”."),
            None => format!("The report gives {label}, “{}”, which the matter does not.", shortened(words)),
        });
    }
    found.extend(
        omitted.iter().map(|it| format!("The report leaves out {}: “{}”.", it.key.label(), shortened(&it.words))),
    );
    found
}

fn has(statements: &[Statement], key: Key, words: &str) -> bool {
    statements.iter().any(|it| it.key == key && letters(&it.words) == letters(words))
}

/// A redline passes over the style of marks, so words that may come from one are compared without any.
fn bare(key: Key, words: &str) -> String {
    match key {
        _ if key.is_quotation() => letters(words),
        Key::Excerpt | Key::Redline => letters(words),
        _ => words.split_whitespace().collect(),
    }
}

fn letters(words: &str) -> String {
    words.chars().filter(|letter| letter.is_alphanumeric()).collect()
}

fn is_scrubbed(words: &str) -> bool {
    REMOVALS.iter().any(|removal| words.contains(removal))
}

/// What is left between the removals.
fn pieces(words: &str) -> Vec<String> {
    let marked = REMOVALS.iter().fold(words.to_owned(), |words, removal| words.replace(removal, "\0"));
    marked.split('\0').map(letters).collect()
}

fn is_within(words: &str, text: &str) -> bool {
    let text = letters(text);
    let mut rest = Some(text.as_str());
    for piece in pieces(words) {
        rest = rest.and_then(|rest| rest.split_once(&piece)).map(|(_, after)| after);
    }
    rest.is_some()
}

fn is_scrubbed_from(scrubbed: &str, whole: &str) -> bool {
    let (pieces, text) = (pieces(scrubbed), letters(whole));
    pieces.first().is_some_and(|first| text.starts_with(first))
        && pieces.last().is_some_and(|last| text.ends_with(last))
        && is_within(scrubbed, whole)
}

#[cfg(test)]
mod tests {
    use super::is_scrubbed_from;

    #[test]
    fn a_removal_stands_for_any_words_and_the_rest_must_agree() {
        assert!(is_scrubbed_from("[words withheld] was paid.", "Mr. Swift was paid."));
        assert!(is_scrubbed_from("See [local path removed] at 4.", "See a/b.pdf at 4."));
        assert!(!is_scrubbed_from("[words withheld] was paid.", "Mr. Swift was not paid."));
        assert!(!is_scrubbed_from("See [local path removed]", "Do not see a/b.pdf"));
    }
}
