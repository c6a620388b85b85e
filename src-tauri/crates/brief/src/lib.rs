//! Reads a lawyer's own brief, once it is open as a source, into paragraphs and footnotes.

use std::ops::Range;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    /// On one line, with broken words joined, and with no footnote call, footnote number or page furniture.
    pub text: String,
    pub is_block_quote: bool,
    pub is_heading: bool,
    pub footnote: Option<Footnote>,
    /// Each word's bytes in `text`, with its offsets in the source's text.
    pub words: Vec<(Range<usize>, Range<usize>)>,
    /// From a byte of `text` on, its place as a lawyer would say it: "p. 12", "p. 12 n.3", or the heading above it.
    pub places: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footnote {
    pub label: String,
    /// The paragraph that calls it and the byte at which it does, if that is known.
    pub call: Option<(usize, usize)>,
}

impl Paragraph {
    pub fn place_at(&self, byte: usize) -> &str {
        self.places.iter().rfind(|(from, _)| *from <= byte).map_or("", |(_, place)| place)
    }
}

/// The body in order, with each footnote straight after the paragraph that calls it. Captions, tables of contents and
/// authorities, stamps, running heads and line numbers are left out, and so is each word for which `is_seen` is false.
pub fn paragraphs(_text: &locate::Text, _is_typeset: bool, _is_seen: &dyn Fn(Range<usize>) -> bool) -> Vec<Paragraph> {
    Vec::new()
}
