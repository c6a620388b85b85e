//! The words that a reader of the source is given: those of a page, and those that Find finds.

use std::sync::atomic::{AtomicUsize, Ordering};

use crate::sight::{Purpose, UNSEEN};
use crate::{Error, Layer, Passage, PlacedWord, Position, Rect, Shown, Source, Step, Text, Watch, fan_out};

/// A word that a reader sees on its page. Only [`Source::words_on`] makes one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShownWord {
    pub text: String,
    pub start: Position,
    pub end: Position,
    pub rect: Rect,
}

impl Source {
    /// The words of a page, for selection and for a screen reader: none that is hidden, and none of a watermark or of a
    /// stamp across the text. They are the recognised ones if it is a scan that has been read. Runs no OCR.
    pub fn words_on(&self, page: u32) -> Result<Vec<ShownWord>, Error> {
        self.words_in(page, self.layer_of(page, self.read_so_far().as_deref()))
    }

    /// The same from a given layer, such as that of a passage which is being extended.
    pub fn words_in(&self, page: u32, layer: Layer) -> Result<Vec<ShownWord>, Error> {
        let (words, first) = match (layer, self.read_so_far()) {
            (Layer::Text, _) => (self.seen_words(page)?, self.text.page_offsets(page).start),
            (Layer::Ocr, Some(text)) => (self.recognised_words(&text, page), text.page_offsets(page).start),
            (Layer::Ocr, None) => return Ok(Vec::new()),
        };
        let at = |offset: usize| Position { layer, page, offset: offset - first };
        let shown =
            |word: PlacedWord| ShownWord { start: at(word.start), end: at(word.end), rect: word.rect, text: word.text };
        Ok(words.into_iter().map(shown).collect())
    }

    /// Each in its real place, though the page is skewed.
    pub(crate) fn recognised_words(&self, text: &Text, page: u32) -> Vec<PlacedWord> {
        let (mut words, tilt) = (text.page_words(page), self.tilt(page));
        words.iter_mut().for_each(|word| word.rect = tilt.moved(word.rect).rounded());
        words
    }

    /// A word goes whole, since its first letters could give the rest away.
    fn seen_words(&self, page: u32) -> Result<Vec<PlacedWord>, Error> {
        let mut words = self.text.unstamped_words(page);
        if !words.is_empty() {
            let (survey, first) = (self.document.survey(page)?, self.text.page_offsets(page).start);
            words.retain(|word| (word.start..word.end).all(|at| !survey.of(at - first).intersects(UNSEEN)));
        }
        Ok(words)
    }

    /// The layer that has most of a page's words.
    fn layer_of(&self, page: u32, recognised: Option<&Text>) -> Layer {
        let read = recognised.map_or(0, |text| text.page_offsets(page).len());
        let is_fuller = read * 5 > self.text.page_offsets(page).len() * 6;
        if read > 0 && (is_fuller || self.recogniser.is_unread(page)) { Layer::Ocr } else { Layer::Text }
    }

    /// Every visible occurrence of what a reader types into Find, in page order. Scanned pages count once they have been
    /// read: [`Self::unread_pages`] says which have not. Runs no OCR.
    pub fn find(&self, typed: &str, watch: &Watch) -> Result<Vec<Shown>, Error> {
        let recognised = self.read_so_far();
        let page_of = |passage: &Passage| passage.places.first().map_or(0, |place| place.page);
        let mut found = Vec::new();
        for (layer, text) in [(Layer::Text, Some(&self.text)), (Layer::Ocr, recognised.as_deref())] {
            let Some(text) = text else { continue };
            let mut passages = text.search(typed);
            passages.retain(|passage| self.layer_of(page_of(passage), recognised.as_deref()) == layer);
            found.extend(self.listed(text, passages, watch)?);
        }
        found.sort_by_key(|shown| page_of(shown));
        Ok(found)
    }

    /// Those of many passages that can be seen.
    pub(crate) fn listed(&self, text: &Text, passages: Vec<Passage>, watch: &Watch) -> Result<Vec<Shown>, Error> {
        let mut pages: Vec<u32> = passages.iter().flat_map(|passage| &passage.places).map(|place| place.page).collect();
        pages.dedup();
        self.survey_all(&pages, watch)?;
        let mut shown = Vec::new();
        for passage in passages {
            shown.extend(self.look(text, passage, Purpose::Listed)?.shown());
        }
        Ok(shown)
    }

    /// On all cores. Most pages were surveyed when they were read.
    pub(crate) fn survey_all(&self, pages: &[u32], watch: &Watch) -> Result<(), Error> {
        let pages: Vec<u32> = pages.iter().copied().filter(|page| !self.document.is_surveyed(*page)).collect();
        let done = AtomicUsize::new(0);
        let survey = |&page: &u32| {
            if watch.is_cancelled() {
                return Err(Error::Cancelled);
            }
            self.document.survey(page)?;
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            watch.report(Step { what: "Looking for hidden words".to_owned(), done, total: pages.len() });
            Ok(())
        };
        fan_out(&pages, survey).into_iter().collect()
    }

    /// The visible words of the text layer.
    #[deprecated = "use `words_on`, whose positions know their layer"]
    pub fn page_words(&self, page: u32) -> Vec<PlacedWord> {
        self.seen_words(page).unwrap_or_else(|error| {
            tracing::warn!(page, %error, "a page's words are withheld, since it could not be surveyed");
            Vec::new()
        })
    }

    /// The visible occurrences in the text layer.
    #[deprecated = "use `find`, which also searches recognised words"]
    pub fn search(&self, typed: &str) -> Vec<Passage> {
        match self.listed(&self.text, self.text.search(typed), &Watch::default()) {
            Ok(found) => found.into_iter().map(Shown::into_passage).collect(),
            Err(error) => {
                tracing::warn!(%error, "a search found nothing, since the source could not be surveyed");
                Vec::new()
            }
        }
    }
}
