//! One open authority: its bytes, their digest and their text.

use std::sync::Arc;

use files::SourceFile;
use model::Fingerprint;
use render::{Document, Format, Ocr, Sight};

use crate::recognise::Recogniser;
use crate::{Error, PageInfo, Passage, PlacedWord, Text};

pub struct Source {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) is_markdown: bool,
    pub(crate) document: Document,
    pub(crate) text: Text,
    pub(crate) pages: Vec<PageInfo>,
    pub(crate) recogniser: Recogniser,
}

impl Source {
    pub(crate) fn new(file: &SourceFile, document: Document, text: Text, ocr: Arc<Ocr>) -> Self {
        Self {
            fingerprint: file.fingerprint().clone(),
            is_markdown: Format::of(file.file_name()) == Some(Format::Markdown),
            recogniser: Recogniser::new(ocr, text.unread_pages()),
            pages: text.pages(),
            document,
            text,
        }
    }

    /// The text layer, which may hold words that cannot be seen: ask [`Self::visible`] before showing any.
    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn pages(&self) -> Vec<PageInfo> {
        self.pages.clone()
    }

    /// Whether the pages are Citelight's layout rather than the publisher's.
    pub fn is_typeset(&self) -> bool {
        self.document.typesetting().is_some()
    }

    pub fn visible(&self, passage: &Passage) -> Result<bool, Error> {
        Ok(self.sight(passage)? != Sight::Hidden)
    }

    pub(crate) fn sight(&self, passage: &Passage) -> Result<Sight, Error> {
        sight(&self.document, &self.text, passage)
    }

    pub fn page_png(&self, page: u32, pixels_per_point: f32) -> Result<Vec<u8>, Error> {
        self.document.page(page, pixels_per_point)
    }

    pub fn page_words(&self, page: u32) -> Vec<PlacedWord> {
        self.text.page_words(page)
    }

    pub fn search(&self, typed: &str) -> Vec<Passage> {
        self.text.search(typed)
    }
}

pub(crate) fn sight(document: &Document, text: &Text, passage: &Passage) -> Result<Sight, Error> {
    // OCR reads only what is drawn, and typesetting draws all that it keeps.
    if passage.recognised || document.typesetting().is_some() {
        return Ok(Sight::Drawn);
    }
    let sights = text.characters(passage).into_iter().map(|(page, characters)| document.look(page, characters));
    Ok(sights.collect::<Result<Vec<_>, _>>()?.into_iter().max().unwrap_or(Sight::Hidden))
}
