//! Text, Markdown, HTML, DOCX and RTF laid out as PDF pages.
//!
//! A reader turns the file into one small block model, and `layout` sets that on US Letter pages. The PDF is then
//! searched and drawn like a court's own, so its geometry follows the conventions that `locate` reads. Nothing here
//! touches a file, the network or the system's fonts.

mod builder;
mod colour;
mod error;
mod format;
mod hidden;
mod landmarks;
mod layout;
mod limits;
mod model;
mod numerals;
mod read;
mod survey;
mod symbols;
#[cfg(test)]
mod tests;

use locate::Landmark;

pub use error::Error;
pub use format::Format;
pub use hidden::Hidden;
pub use layout::press;
pub use read::markdown::without_markup;

/// Stands where a source has words that are blacked out. Leaving them out would join the words on either side.
pub const REDACTION: &str = "███";

/// A source, laid out.
#[derive(Clone, Debug)]
pub struct Typeset {
    pub pdf: Vec<u8>,
    /// Where each paragraph number, section, note, star page and source line begins, in page order. One that
    /// runs on is repeated on the next page, and a note with no label is where the body takes over from a footnote.
    pub landmarks: Vec<Landmark>,
    /// What the bundled fonts lack. Each is drawn as U+FFFD.
    pub missing_characters: Vec<char>,
    /// What the file holds and a reader cannot see, in reading order. None of it is in `pdf`.
    pub hidden: Vec<Hidden>,
    /// From the file's own metadata, as written there.
    pub title: Option<String>,
    pub date: Option<String>,
}

/// Lays out a whole file. The same bytes always give the same PDF.
pub fn typeset(format: Format, bytes: &[u8]) -> Result<Typeset, Error> {
    let document = read::read(format, bytes)?;
    let (pdf, landmarks) = layout::set(&document)?;
    Ok(Typeset {
        pdf,
        landmarks,
        missing_characters: document.missing_characters.into_iter().collect(),
        hidden: document.hidden,
        title: document.title,
        date: document.date,
    })
}
