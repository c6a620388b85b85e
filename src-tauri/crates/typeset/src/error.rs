//! Why a file cannot be laid out, in words for the person who supplied it.

use crate::limits::{DEPTH, MEGABYTE, PAGES};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("The file holds more than {} MB, too much to lay out. Save the part that is cited as a PDF.", .limit / MEGABYTE)]
    TooLarge { limit: usize },
    #[error("The file would fill more than {PAGES} pages. Save the part that is cited as a PDF.")]
    TooLong,
    #[error("The file's markup is nested more than {DEPTH} levels deep. Open it and save it as a PDF.")]
    TooDeep,
    #[error("The file has too much markup to lay out. Open it and save it as a PDF.")]
    TooComplex,
    #[error("The file has no text to show. If it holds only pictures, save it as a PDF.")]
    Empty,
    #[error("The file is not text, though its name says so. Open it and save it as UTF-8 text or as a PDF.")]
    NotText,
    #[error("The file is not RTF, though its name says so. Open it and save it as PDF or DOCX.")]
    NotRtf,
    #[error("The file has a password, or is in Word's older format. Open it and save a copy as PDF or DOCX.")]
    ProtectedDocx,
    #[error("The file is damaged or is not a Word document ({0}). Open it in Word and save it again.")]
    DamagedDocx(String),
    #[error("Part of the document is embedded in another format. Open it in Word and save it again.")]
    EmbeddedPart,
    #[error("Citelight could not write the pages ({0}). Open the file and save it as a PDF.")]
    Pdf(String),
}
