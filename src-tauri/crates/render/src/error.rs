use serde::{Deserialize, Serialize};

use crate::limits;

/// Each reads as the reason that a lawyer is given, and holds no path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error("Citelight cannot read this type of file. Save it as PDF or DOCX and supply that.")]
    Unsupported,
    #[error("The file is damaged, or is not a PDF. Get a fresh copy of it.")]
    Damaged,
    #[error("Page {0} of the file is damaged. Get a fresh copy of it.")]
    DamagedPage(u32),
    #[error("The file has no page {0}.")]
    NoSuchPage(u32),
    #[error("The file is protected by a password. Save a copy without the password and supply that.")]
    Password,
    #[error("The file has {0} pages, and the limit is {most}. Supply the cited part as a file of its own.", most = limits::PAGES)]
    TooManyPages(usize),
    #[error("The file has more than {} million characters. Supply the cited part as a file of its own.", limits::CHARACTERS / 1_000_000)]
    TooMuchText,
    #[error("Page {0} is too large to draw. Print the file to PDF at an ordinary paper size and supply that.")]
    PageTooLarge(u32),
    #[error("{0}")]
    Typesetting(String),
    #[error("Reading this file crashed the reader or used up its memory. Print the file to a new PDF and supply that.")]
    Crashed,
    #[error(
        "Reading this file took more than {0} seconds and was stopped. Print the file to a new PDF and supply that."
    )]
    TimedOut(u64),
    #[error(
        "Citelight could not start its PDF reader ({0}). Check that the disk has room, or install Citelight again."
    )]
    CannotStart(String),
    #[error(
        "Tesseract, which reads scanned pages, was not found. Install it (Debian: apt install tesseract-ocr; macOS: \
         brew install tesseract; Windows: winget install UB-Mannheim.TesseractOCR), or say where it is in Settings \
         or in CITELIGHT_TESSERACT."
    )]
    NoTesseract,
    #[error("Tesseract could not read page {0}. Check that it runs and has its English language data.")]
    OcrFailed(u32),
    #[error("Stopped before it was finished.")]
    Cancelled,
}
