//! One open authority: its bytes, their digest and their text.

use std::sync::OnceLock;

use files::SourceFile;
use locate::Folding;
use model::Fingerprint;
use render::{Document, Format};

use crate::recognise::Recogniser;
use crate::sight::{self, Purpose};
use crate::{Error, Hidden, PageInfo, Passage, Shown, Text};

pub struct Source {
    pub(crate) fingerprint: Fingerprint,
    pub(crate) is_markdown: bool,
    pub(crate) document: Document,
    pub(crate) text: Text,
    pub(crate) pages: Vec<PageInfo>,
    pub(crate) recogniser: Recogniser,
    pub(crate) hidden: OnceLock<Vec<Hidden>>,
}

impl Source {
    pub(crate) fn new(file: &SourceFile, document: Document, text: Text, recogniser: Recogniser) -> Self {
        Self {
            fingerprint: file.fingerprint().clone(),
            is_markdown: Format::detect(file.file_name(), file.bytes()) == Some(Format::Markdown),
            recogniser,
            pages: text.pages(),
            hidden: OnceLock::new(),
            document,
            text,
        }
    }

    /// The text layer, which may hold words that cannot be seen: ask [`Self::show`] before showing any.
    pub fn text(&self) -> &Text {
        &self.text
    }

    pub fn fingerprint(&self) -> &Fingerprint {
        &self.fingerprint
    }

    pub fn pages(&self) -> Vec<PageInfo> {
        self.pages.clone()
    }

    /// Whether the pages are Citelight's layout rather than the publisher's.
    pub fn is_typeset(&self) -> bool {
        self.document.typesetting().is_some()
    }

    /// Whether any page is a picture, so that what is found may depend on OCR.
    pub fn has_scans(&self) -> bool {
        self.pages.iter().zip(1..).any(|(_, page)| self.recogniser.can_read(page))
    }

    /// Whether somebody's comments or highlights are left out of its pages and images.
    pub fn has_own_marks(&self) -> bool {
        self.document.facts().iter().any(|page| page.own_marks)
    }

    /// Fails if part of the file is damaged. Ask before saying that words are not in it. Worked out once.
    pub fn check_whole(&self) -> Result<(), Error> {
        self.document.check_whole()
    }

    /// A passage of [`Self::text`] or of [`Self::recognised`], if a reader sees all of it, with no bar or picture between
    /// its words. Draw the highlights that this gives: on a skewed scan they are not the passage's own.
    pub fn show(&self, passage: &Passage) -> Result<Option<Shown>, Error> {
        self.show_for(passage, Purpose::Offered)
    }

    /// The same, whatever stands between its words: for a quotation whose own ellipsis or brackets may stand for a bar.
    pub fn show_across_ink(&self, passage: &Passage) -> Result<Option<Shown>, Error> {
        self.show_for(passage, Purpose::Listed)
    }

    fn show_for(&self, passage: &Passage, purpose: Purpose) -> Result<Option<Shown>, Error> {
        if !passage.recognised {
            return Ok(self.look(&self.text, passage.clone(), purpose)?.shown());
        }
        // Its offsets count whichever pages had been recognised at the time, so it is found again by its place.
        let Some(text) = self.read_so_far() else { return Ok(None) };
        let lines = |passage: &Passage| -> Vec<_> {
            passage.places.iter().map(|place| (place.page, place.highlights.clone())).collect()
        };
        let candidates = text.passage(passage.start, passage.end).into_iter();
        let mut candidates = candidates.chain(text.find(&passage.words, Folding::TYPOGRAPHY));
        let printed = |found: &Passage| sight::as_printed(found.clone(), &|page| self.tilt(page));
        match candidates.find(|found| lines(found) == lines(passage) || lines(&printed(found)) == lines(passage)) {
            Some(found) => Ok(self.look(&text, found, purpose)?.shown()),
            None => Ok(None),
        }
    }

    pub fn visible(&self, passage: &Passage) -> Result<bool, Error> {
        Ok(self.show(passage)?.is_some())
    }

    pub fn page_png(&self, page: u32, pixels_per_point: f32) -> Result<Vec<u8>, Error> {
        self.document.page(page, pixels_per_point)
    }
}
