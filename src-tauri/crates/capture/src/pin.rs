//! Passages that a reviewer chooses. Each is found again in the source, and seen on its page, or refused.

use locate::{Folding, Locator};

use crate::{Error, LONGEST_EXCERPT, Passage, Source, Text, Watch};

#[derive(Debug, thiserror::Error)]
pub enum PinRefusal {
    #[error("Those words are not in the source. Copy them from the page, or select them there.")]
    NotFound,
    #[error("Those words are not in the source. The closest are: “{0}”")]
    Differs(String),
    #[error("Those words appear {count} times: {places}. Say which is meant, by its page or by quoting more.")]
    Repeated { count: usize, places: String },
    #[error("Those words are in the file, but a reader cannot see them, so they cannot be pinned.")]
    NotVisible,
    #[error("A pin may have up to {LONGEST_EXCERPT} characters. Choose the part that matters.")]
    TooLong,
    #[error("The selection holds no text, or runs across a page that has none. Select words on the page.")]
    NothingSelected,
    #[error(transparent)]
    Unreadable(#[from] Error),
}

impl Source {
    /// The pin holds the source's own wording, so the style of the quotation marks that were typed does not matter.
    pub fn choose(&self, words: &str, near: Option<&str>, watch: &Watch) -> Result<Passage, PinRefusal> {
        if words.chars().nth(LONGEST_EXCERPT).is_some() {
            return Err(PinRefusal::TooLong);
        }
        match self.choose_in(&self.text, words, near) {
            Err(refusal @ (PinRefusal::NotFound | PinRefusal::Differs(_))) => match self.recognised(watch) {
                Ok(Some(scanned)) => self.choose_in(&scanned, words, near),
                Err(error) if matches!(refusal, PinRefusal::NotFound) => Err(error.into()),
                _ => Err(refusal),
            },
            chosen => chosen,
        }
    }

    fn choose_in(&self, text: &Text, words: &str, near: Option<&str>) -> Result<Passage, PinRefusal> {
        let found = text.find(words, Folding::TYPOGRAPHY);
        if found.is_empty() {
            return Err(match text.closest(words) {
                Some(near) if self.visible(&near.passage)? => PinRefusal::Differs(near.passage.words),
                _ => PinRefusal::NotFound,
            });
        }
        let mut found = self.those_visible(found)?;
        let chosen = match found.len() {
            0 => return Err(PinRefusal::NotVisible),
            1 => Some(0),
            _ => near.and_then(|near| Locator::parse(near).nearest(text, &found)),
        };
        let chosen = chosen.ok_or_else(|| PinRefusal::Repeated { count: found.len(), places: self.list(&found) })?;
        self.seen(found.swap_remove(chosen))
    }

    /// From offsets in the text layer.
    pub fn select(&self, start: usize, end: usize) -> Result<Passage, PinRefusal> {
        let passage = self.text.passage(start, end).ok_or(PinRefusal::NothingSelected)?;
        if passage.words.chars().nth(LONGEST_EXCERPT).is_some() { Err(PinRefusal::TooLong) } else { self.seen(passage) }
    }

    fn seen(&self, passage: Passage) -> Result<Passage, PinRefusal> {
        if self.visible(&passage)? { Ok(passage) } else { Err(PinRefusal::NotVisible) }
    }
}
