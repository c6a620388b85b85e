//! A page's own words, apart from what Citelight added in laying it out: a running head, page numbers and placeholders.

use locate::{Passage, PlacedWord, Text};

/// What the layout sets for a thing that it cannot show.
const PLACEHOLDERS: [&str; 8] = ["[picture]", "[blank]", "[text box]", "[equation]", "[field]", "□", "███", "\u{fffd}"];

#[derive(Clone, Copy)]
pub(crate) struct OwnWords<'a> {
    pub text: &'a Text,
    /// False for a PDF, to which nothing is added.
    pub is_laid_out: bool,
}

impl OwnWords<'_> {
    /// The words printed on each page, below the running head.
    pub fn pages(self) -> impl Iterator<Item = Vec<PlacedWord>> {
        (1..).take(self.text.pages().len()).map(move |page| self.head_and_body(page).1)
    }

    /// The running head and the page number are the top row of every page that is laid out.
    fn head_and_body(self, page: u32) -> (Vec<PlacedWord>, Vec<PlacedWord>) {
        let words = self.text.page_words(page);
        let row_ends = words.iter().map(|word| word.rect.bottom).fold(f32::MAX, f32::min);
        words.into_iter().partition(|word| self.is_laid_out && word.rect.top < row_ends)
    }

    pub fn takes_in_head(self, passage: &Passage) -> bool {
        self.is_laid_out
            && passage.places.iter().any(|place| {
                let (head, _) = self.head_and_body(place.page);
                head.first().is_some_and(|word| place.highlights.iter().any(|line| line.top < word.rect.bottom))
            })
    }

    pub fn without_head(self, passage: &Passage) -> String {
        let body = passage.places.iter().flat_map(|place| self.head_and_body(place.page).1);
        let within = body.filter(|word| passage.start < word.end && word.start < passage.end);
        within.map(|word| word.text).collect::<Vec<_>>().join(" ")
    }

    pub fn has_placeholder(self, words: &str) -> bool {
        self.is_laid_out && PLACEHOLDERS.iter().any(|placeholder| words.contains(placeholder))
    }

    /// With an ellipsis where placeholders part two words, so that those are not quoted as neighbours.
    pub fn without_placeholders(self, words: &str) -> String {
        if !self.has_placeholder(words) {
            return words.to_owned();
        }
        let marked = PLACEHOLDERS.iter().fold(words.to_owned(), |words, placeholder| words.replace(placeholder, "\0"));
        let parts = marked.split('\0').map(str::trim).filter(|part| !part.is_empty());
        parts.collect::<Vec<_>>().join(" … ")
    }
}
