use std::fmt;

use model::Explanation;
use serde::{Deserialize, Serialize};

use crate::limits;

/// Each reads as the reason that a lawyer is given, and holds no path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Error {
    Unsupported,
    Damaged,
    DamagedPage(u32),
    DamagedPicture,
    /// A kind of TIFF that is not decoded.
    UnsupportedPicture,
    Portfolio,
    /// An XFA form whose pages are only a placeholder.
    DynamicForm,
    NoSuchPage(u32),
    Password,
    TooManyPages(usize),
    TooMuchText,
    PageTooLarge(u32),
    Typesetting(Explanation),
    Crashed,
    TimedOut(u64),
    CannotStart(String),
    NoTesseract,
    OcrFailed(u32),
    Cancelled,
}

impl Error {
    pub fn explain(&self) -> Explanation {
        const FRESH_COPY: &str = "Get a fresh copy of it.";
        const CITED_PART: &str = "Supply the cited part as a file of its own.";
        const NEW_PDF: &str = "Print the file to a new PDF and supply that.";
        let (cause, cure) = match self {
            Self::Unsupported => {
                ("Citelight cannot read this type of file.".into(), "Save it as PDF or DOCX and supply that.")
            }
            Self::Damaged => ("The file is damaged, or is not a PDF.".into(), FRESH_COPY),
            Self::DamagedPage(page) => (format!("Page {page} of the file is damaged."), FRESH_COPY),
            Self::DamagedPicture => ("The image file is damaged.".into(), FRESH_COPY),
            Self::UnsupportedPicture => {
                ("Citelight cannot read this kind of TIFF.".into(), "Save it as PDF and supply that.")
            }
            Self::Portfolio => (
                "The file is a PDF portfolio, which holds other files.".into(),
                "Open it, save the cited document by itself and supply that.",
            ),
            Self::DynamicForm => (
                "The file is a dynamic (XFA) form, which only Acrobat can show.".into(),
                "Print it from Acrobat to a new PDF and supply that.",
            ),
            Self::NoSuchPage(page) => return format!("The file has no page {page}.").into(),
            Self::Password => {
                ("The file is protected by a password.".into(), "Save a copy without the password and supply that.")
            }
            Self::TooManyPages(pages) => {
                (format!("The file has {pages} pages, and the limit is {}.", limits::PAGES), CITED_PART)
            }
            Self::TooMuchText => {
                (format!("The file has more than {} million characters.", limits::CHARACTERS / 1_000_000), CITED_PART)
            }
            Self::PageTooLarge(page) => (
                format!("Page {page} is too large to draw."),
                "Print the file to PDF at an ordinary paper size and supply that.",
            ),
            Self::Typesetting(fault) => return fault.clone(),
            Self::Crashed => ("Reading this file crashed the reader or used up its memory.".into(), NEW_PDF),
            Self::TimedOut(seconds) => {
                (format!("Reading this file took more than {seconds} seconds and was stopped."), NEW_PDF)
            }
            Self::CannotStart(cause) => (
                format!("Citelight could not start its PDF reader ({cause})."),
                "Check that the disk has room and that no security software blocks it, or install Citelight again.",
            ),
            Self::NoTesseract => (
                "Tesseract, which reads scanned pages, was not found.".into(),
                "Install it (Debian: apt install tesseract-ocr; macOS: brew install tesseract; Windows: winget install \
                 UB-Mannheim.TesseractOCR), or say where it is in Settings or in CITELIGHT_TESSERACT.",
            ),
            Self::OcrFailed(page) => (
                format!("Tesseract could not read page {page}."),
                "Check that it runs and has its English language data.",
            ),
            Self::Cancelled => return "Stopped before it was finished.".into(),
        };
        Explanation::new(cause, cure)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl std::error::Error for Error {}
