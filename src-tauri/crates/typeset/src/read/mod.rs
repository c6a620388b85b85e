//! One reader for each format.

mod docx;
mod html;
pub mod markdown;
mod rtf;
mod text;

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8};

use crate::builder::Builder;
use crate::model::Document;
use crate::{Error, Format, landmarks, limits};

pub fn read(format: Format, bytes: &[u8]) -> Result<Document, Error> {
    let limit = if matches!(format, Format::Docx | Format::Rtf) { limits::FILE_BYTES } else { limits::MARKUP_BYTES };
    if bytes.len() > limit {
        return Err(Error::TooLarge { limit });
    }
    let mut builder = Builder::default();
    match format {
        Format::Text => text::read(&decode(bytes, None)?, &mut builder)?,
        Format::Markdown => markdown::read(&decode(bytes, None)?, &mut builder)?,
        Format::Html => html::read(&decode(bytes, html::declared_charset(bytes))?, html::Origin::File, &mut builder)?,
        Format::Docx => docx::read(bytes, &mut builder)?,
        Format::Rtf => rtf::read(bytes, &mut builder)?,
    }
    let mut document = builder.finish()?;
    landmarks::mark(&mut document);
    Ok(document)
}

/// A byte-order mark overrides the encoding, as `encoding_rs` sees to.
fn decode<'a>(bytes: &'a [u8], declared: Option<&'static Encoding>) -> Result<Cow<'a, str>, Error> {
    let encoding = declared.or(str::from_utf8(bytes).is_ok().then_some(UTF_8)).unwrap_or_else(|| {
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(bytes, true);
        detector.guess(None, Utf8Detection::Deny)
    });
    let (text, ..) = encoding.decode(bytes);
    // A stray NUL is left by some converters; many mean a binary file.
    if text.matches('\0').count() > text.len() / 200 + 1 { Err(Error::NotText) } else { Ok(text) }
}

/// The text with every kind of line end as `\n`. A soft hyphen that ends a line was shown there, so it is kept.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace("\u{ad}\n", "-\n")
}
