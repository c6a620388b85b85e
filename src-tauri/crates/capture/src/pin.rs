//! Passages that a reviewer chooses. Each is found again in the source, and seen on its page, or refused.

use locate::{Folding, Locator};

use crate::sight::{Look, Purpose};
use crate::{Error, LONGEST_EXCERPT, Layer, Passage, Position, Shown, Source, Text, Watch};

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
    #[error(
        "A bar or a picture stands between those words, so they do not read as one passage. Pin each side by itself, or draw a box."
    )]
    Interrupted,
    #[error(
        "The selection starts in the file’s own text and ends in a scan, or the reverse. Select within one of them."
    )]
    TwoLayers,
    #[error("A pin may have up to {LONGEST_EXCERPT} characters. Choose the part that matters.")]
    TooLong,
    #[error("The selection holds no text, or runs across a page that has none. Select words on the page.")]
    NothingSelected,
    #[error(transparent)]
    Unreadable(#[from] Error),
}

impl Source {
    /// Typed words, as the source has them: the style of the quotation marks that were typed does not matter. Where they
    /// repeat, `near` is a locator that picks the closest.
    pub fn choice(&self, words: &str, near: Option<&str>, watch: &Watch) -> Result<Shown, PinRefusal> {
        if words.chars().nth(LONGEST_EXCERPT).is_some() {
            return Err(PinRefusal::TooLong);
        }
        match self.choose_in(&self.text, words, near, watch) {
            Err(refusal @ (PinRefusal::NotFound | PinRefusal::Differs(_))) => {
                self.check_whole()?;
                self.choose_in_scans(words, near, refusal, watch)
            }
            chosen => chosen,
        }
    }

    fn choose_in_scans(
        &self,
        words: &str,
        near: Option<&str>,
        refusal: PinRefusal,
        watch: &Watch,
    ) -> Result<Shown, PinRefusal> {
        let chosen = match self.recognised(watch) {
            Ok(Some(scanned)) => self.choose_in(&scanned, words, near, watch),
            Ok(None) => return Err(refusal),
            Err(error) => Err(error.into()),
        };
        match (chosen, refusal) {
            (Err(PinRefusal::NotFound | PinRefusal::Unreadable(_)), differs @ PinRefusal::Differs(_)) => Err(differs),
            (chosen, _) => chosen,
        }
    }

    fn choose_in(&self, text: &Text, words: &str, near: Option<&str>, watch: &Watch) -> Result<Shown, PinRefusal> {
        let mut found = text.find(words, Folding::TYPOGRAPHY);
        if found.is_empty() {
            let Some(near) = text.closest(words) else { return Err(PinRefusal::NotFound) };
            return Err(match self.look(text, near.passage, Purpose::Offered)?.shown() {
                Some(shown) => PinRefusal::Differs(shown.into_passage().words),
                None => PinRefusal::NotFound,
            });
        }
        if found.len() > 1 {
            found = self.those_visible(text, found, watch)?.into_iter().map(Shown::into_passage).collect();
        }
        let chosen = match found.len() {
            0 => return Err(PinRefusal::NotVisible),
            1 => Some(0),
            _ => near.and_then(|near| Locator::parse(near).nearest(text, &found)),
        };
        let chosen = chosen.ok_or_else(|| PinRefusal::Repeated { count: found.len(), places: self.list(&found) })?;
        self.seen(text, found.swap_remove(chosen), Purpose::Quoted)
    }

    /// The words from one position to another, as [`Self::words_on`] and [`Shown::ends`] give them, without any
    /// watermark on the way. Runs no OCR.
    pub fn selection(&self, start: Position, end: Position) -> Result<Shown, PinRefusal> {
        let recognised = self.read_so_far();
        let text = match (start.layer, end.layer) {
            (Layer::Text, Layer::Text) => &self.text,
            (Layer::Ocr, Layer::Ocr) => recognised.as_deref().ok_or(PinRefusal::NothingSelected)?,
            _ => return Err(PinRefusal::TwoLayers),
        };
        let (start, end) = start.within(text).zip(end.within(text)).ok_or(PinRefusal::NothingSelected)?;
        self.between(text, start, end)
    }

    fn between(&self, text: &Text, start: usize, end: usize) -> Result<Shown, PinRefusal> {
        let passage = text.unstamped_passage(start, end).ok_or(PinRefusal::NothingSelected)?;
        if passage.words.chars().nth(LONGEST_EXCERPT).is_some() {
            return Err(PinRefusal::TooLong);
        }
        self.seen(text, passage, Purpose::Offered)
    }

    fn seen(&self, text: &Text, passage: Passage, purpose: Purpose) -> Result<Shown, PinRefusal> {
        match self.look(text, passage, purpose)? {
            Look::Shown(shown) => Ok(shown),
            Look::Hidden => Err(PinRefusal::NotVisible),
            Look::Interrupted(..) => Err(PinRefusal::Interrupted),
        }
    }

    /// From offsets in the text layer, such as those of a stored pin. Never give it those of recognised words.
    pub fn selection_in_text(&self, start: usize, end: usize) -> Result<Shown, PinRefusal> {
        self.between(&self.text, start, end)
    }

    #[deprecated = "use `choice`, which gives the warnings too"]
    pub fn choose(&self, words: &str, near: Option<&str>, watch: &Watch) -> Result<Passage, PinRefusal> {
        self.choice(words, near, watch).map(Shown::into_passage)
    }

    #[deprecated = "use `selection`, whose positions know their layer"]
    pub fn select(&self, start: usize, end: usize) -> Result<Passage, PinRefusal> {
        self.selection_in_text(start, end).map(Shown::into_passage)
    }
}
