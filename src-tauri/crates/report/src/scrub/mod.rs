mod paths;
#[cfg(test)]
mod tests;
mod unseen;

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use paths::Paths;
use unseen::Unseen;

const PATH_REMOVED: &str = "[local path removed]";
const WORDS_WITHHELD: &str = "[words withheld]";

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

/// Takes local paths, and words that a source hides, out of free text.
#[derive(Debug)]
pub struct Scrubber {
    paths: Paths,
    unseen: Unseen,
}

impl Scrubber {
    /// `paths` are the run's own, relative or absolute. `unseen` are passages that a reader of the source cannot see.
    pub fn new<'a>(
        paths: impl IntoIterator<Item = &'a str>,
        unseen: impl IntoIterator<Item = &'a str>,
    ) -> Result<Self, TooMuchToScrub> {
        Ok(Self { paths: Paths::new(paths)?, unseen: Unseen::new(unseen)? })
    }

    pub fn text(&self, text: &str) -> Safe {
        let text: String = text.chars().filter_map(printable).collect();
        let text = replace(&text, self.unseen.find(&text), WORDS_WITHHELD);
        Safe(Cow::Owned(replace(&text, self.paths.find(&text), PATH_REMOVED)))
    }

    /// `None` for missing or blank text.
    pub fn optional(&self, text: Option<&str>) -> Option<Safe> {
        text.map(str::trim).filter(|text| !text.is_empty()).map(|text| self.text(text))
    }

    pub fn leaves_alone(&self, text: &str) -> bool {
        self.unseen.find(text).is_empty() && self.paths.find(text).is_empty()
    }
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
