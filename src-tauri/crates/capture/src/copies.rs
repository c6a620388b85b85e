//! A source's pages for a binder, and a brief's marked copy.

use files::SourceFile;
use papers::pdf::{Note, Sheaf};
use papers::{Marking, Placement};
use render::Traits;

use crate::{Engine, Error, Layer, Rect, ShownWord, Source, sight};

impl Source {
    /// These pages as the file has them, in objects that are numbered from `first`. A page that hides anything gets
    /// no leaf: ask [`Self::picture_of`] for it.
    pub fn copy_of(&self, pages: &[u32], first: u32) -> Result<(Sheaf, Vec<u8>), Error> {
        self.document.copy_of(pages, first)
    }

    pub fn picture_of(&self, page: u32, first: u32) -> Result<(Sheaf, Vec<u8>), Error> {
        self.document.picture_of(page, first)
    }

    /// The words that a page's leaf shows and does not have as text: all those of a picture, and those that OCR has
    /// read on a scan. None is hidden or marked for redaction.
    pub fn words_to_search(&self, page: u32, is_picture: bool) -> Result<Vec<(String, Rect)>, Error> {
        if !is_picture && !self.recogniser.is_unread(page) {
            return Ok(Vec::new());
        }
        let (mut words, survey) = (self.words_on(page)?, self.document.survey(page)?);
        let is_marked = |word: &ShownWord| {
            let mut typed = (word.start.offset..word.end.offset).filter(|_| word.start.layer == Layer::Text);
            typed.any(|at| survey.of(at).contains(Traits::MARKED))
                || sight::marks_at(&survey, word.rect).contains(Traits::MARKED)
        };
        words.retain(|word| (is_picture || word.start.layer == Layer::Ocr) && !is_marked(word));
        Ok(words.into_iter().map(|word| (word.text, word.rect)).collect())
    }
}

impl Engine {
    pub fn mark_docx(&self, brief: &SourceFile, marking: Marking) -> Result<(Vec<u8>, Placement), Error> {
        self.pool.mark_docx(brief.bytes().clone(), marking)
    }

    pub fn mark_pdf(&self, brief: &SourceFile, notes: Vec<Note>) -> Result<Vec<u8>, Error> {
        self.pool.mark_pdf(brief.bytes().clone(), notes)
    }
}
