//! One reader for each format.

mod docx;
mod fields;
mod html;
mod length;
pub mod markdown;
mod rtf;
mod text;

use encoding_rs::Encoding;

use crate::builder::Builder;
use crate::model::Document;
use crate::survey::Survey;
use crate::{Error, Format, landmarks, limits};

pub fn read(format: Format, bytes: &[u8]) -> Result<Document, Error> {
    let limit = if matches!(format, Format::Docx | Format::Rtf) { limits::FILE_BYTES } else { limits::MARKUP_BYTES };
    if bytes.len() > limit {
        return Err(Error::TooLarge { limit });
    }
    let mut builder = Builder::default();
    read_into(format, bytes, &mut builder)?;
    // A shape may cover words that come before it, so a file with one is read again, knowing where they all are.
    let reaches = builder.survey.reaches()?;
    if !reaches.is_empty() {
        builder = Builder::with(Survey::knowing(reaches));
        read_into(format, bytes, &mut builder)?;
    }
    let mut document = builder.finish()?;
    landmarks::mark(&mut document);
    Ok(document)
}

fn read_into(format: Format, bytes: &[u8], builder: &mut Builder) -> Result<(), Error> {
    match format {
        Format::Text => text::read(&decode(bytes, None)?, builder),
        Format::Markdown => markdown::read(&decode(bytes, None)?, builder),
        Format::Html => html::read(&decode(bytes, html::declared_charset(bytes))?, html::Origin::File, builder),
        Format::Docx => docx::read(bytes, builder),
        Format::Rtf => rtf::read(bytes, builder),
    }
}

/// A byte-order mark overrides a declared encoding, as `encoding_rs` sees to.
fn decode(bytes: &[u8], declared: Option<&'static Encoding>) -> Result<String, Error> {
    let text = match declared {
        Some(encoding) => encoding.decode(bytes).0.into_owned(),
        None => files::decode(bytes),
    };
    // A stray NUL is left by some converters; many mean a binary file.
    if text.matches('\0').count() > text.len() / 200 + 1 { Err(Error::NotText) } else { Ok(text) }
}

/// The text with every kind of line end as `\n`. A soft hyphen that ends a line was shown there, so it is kept.
fn with_plain_line_ends(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").replace("\u{ad}\n", "-\n")
}
