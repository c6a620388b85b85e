mod common;
mod passwords;
mod paths;
#[cfg(test)]
mod tests;
mod unseen;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use common::is_common;
use paths::Paths;
use regex::Regex;
use unseen::Unseen;
pub use unseen::{CURRENCY_SIGNS, Secret};

const PATH_REMOVED: &str = "[local path removed]";
const PASSWORD_REMOVED: &str = "[password removed]";
const WORDS_WITHHELD: &str = "[words withheld]";
/// What stands in a text for something that was taken out.
pub const REMOVALS: [&str; 3] = [PATH_REMOVED, PASSWORD_REMOVED, WORDS_WITHHELD];

/// Text that may be shown to a client: a constant, or what a [`Scrubber`] let through. It is not yet escaped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Safe(Cow<'static, str>);

impl Safe {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl From<&'static str> for Safe {
    fn from(constant: &'static str) -> Self {
        Self(Cow::Borrowed(constant))
    }
}

impl fmt::Display for Safe {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the run has more paths or hidden text than can be checked for leaks; split it and export each part")]
pub struct TooMuchToScrub(#[from] aho_corasick::BuildError);

/// Takes local paths, passwords, and words that a source hides, out of free text.
#[derive(Clone, Debug)]
pub struct Scrubber {
    paths: Arc<Paths>,
    unseen: Vec<Arc<Unseen>>,
}

impl Scrubber {
    /// `paths` are the run's own, relative or absolute. `unseen` are passages that a reader of the source cannot see.
    pub fn new<'a>(
        paths: impl IntoIterator<Item = &'a str>,
        unseen: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, TooMuchToScrub> {
        let secrets: Vec<_> = unseen.into_iter().flat_map(Secret::fragments).collect();
        Self { paths: Arc::new(Paths::new(paths)?), unseen: Vec::new() }.withholding(&secrets)
    }

    /// One that withholds these too.
    pub fn withholding(&self, secrets: &[Secret]) -> Result<Self, TooMuchToScrub> {
        let mut scrubber = self.clone();
        if !secrets.is_empty() {
            scrubber.unseen.push(Arc::new(Unseen::new(secrets)?));
        }
        Ok(scrubber)
    }

    pub fn text(&self, text: &str) -> Safe {
        // Paths first, since a word withheld from the middle of one would hide its end.
        let text = self.seen(text).0;
        Safe(Cow::Owned(replace(&text, self.hidden_in(&text), WORDS_WITHHELD)))
    }

    /// For words that a reader sees on a source's page, and for Citelight's own, which hide nothing whatever they resemble.
    pub fn seen(&self, text: &str) -> Safe {
        let text: String = text.chars().filter_map(printable).collect();
        let text = replace(&text, self.paths.find(&text), PATH_REMOVED);
        Safe(Cow::Owned(replace(&text, passwords::find(&text), PASSWORD_REMOVED)))
    }

    /// `None` for missing or blank text.
    pub fn optional(&self, text: Option<&str>) -> Option<Safe> {
        text.map(str::trim).filter(|text| !text.is_empty()).map(|text| self.text(text))
    }

    pub fn leaves_alone(&self, text: &str) -> bool {
        self.hidden_in(text).is_empty() && self.paths.find(text).is_empty() && passwords::find(text).is_empty()
    }

    /// In order. Those with no word between them are one, so that not even the number of words shows.
    fn hidden_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut spans: Vec<_> = self.unseen.iter().flat_map(|unseen| unseen.find(text)).collect();
        spans.sort_by_key(|span| span.start);
        spans.dedup_by(|later, earlier| {
            let touches = text.get(earlier.end..later.start).is_none_or(|between| between.trim().is_empty());
            if touches {
                earlier.end = earlier.end.max(later.end);
            }
            touches
        });
        spans
    }
}

#[expect(clippy::expect_used, reason = "the patterns are constants, and the tests use each")]
fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// Direction overrides go, since they can make one text read as another.
fn printable(character: char) -> Option<char> {
    match character {
        '\n' | '\t' => Some(character),
        '\r' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if character.is_control() => Some(' '),
        _ => Some(character),
    }
}

/// `spans` are in order of their starts, and may overlap.
fn replace(text: &str, spans: Vec<Range<usize>>, with: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut from = 0;
    for span in spans {
        if let Some(before) = text.get(from..span.start) {
            kept.extend([before, with]);
        }
        from = from.max(span.end);
    }
    kept + text.get(from..).unwrap_or_default()
}
