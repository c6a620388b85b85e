//! Why a file cannot be laid out, in words for the person who supplied it.

use std::fmt;

use ::model::Explanation;

use crate::limits::{DEPTH, MEGABYTE, PAGES};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    TooLarge { limit: usize },
    TooLong,
    TooDeep,
    TooComplex,
    Empty,
    NotText,
    NotRtf,
    DamagedRtf,
    ProtectedDocx,
    DamagedDocx(String),
    EmbeddedPart,
    Pdf(String),
}

impl Error {
    pub fn explain(&self) -> Explanation {
        const CITED_PART: &str = "Save the part that is cited as a PDF.";
        const AS_PDF: &str = "Open it and save it as a PDF.";
        const IN_WORD: &str = "Open it in Word and save it again.";
        let (cause, cure) = match self {
            Self::TooLarge { limit } => {
                (format!("The file holds more than {} MB, too much to lay out.", limit / MEGABYTE), CITED_PART)
            }
            Self::TooLong => (format!("The file would fill more than {PAGES} pages."), CITED_PART),
            Self::TooDeep => (format!("The file's markup is nested more than {DEPTH} levels deep."), AS_PDF),
            Self::TooComplex => ("The file has too much markup to lay out.".into(), AS_PDF),
            Self::Empty => ("The file has no text to show.".into(), "If it holds only pictures, save it as a PDF."),
            Self::NotText => (
                "The file is not text, though its name says so.".into(),
                "Open it and save it as UTF-8 text or as a PDF.",
            ),
            Self::NotRtf => {
                ("The file is not RTF, though its name says so.".into(), "Open it and save it as PDF or DOCX.")
            }
            Self::DamagedRtf => (
                "The file is damaged: part of it is missing or out of place.".into(),
                "Download it again, or ask for another copy.",
            ),
            Self::ProtectedDocx => (
                "The file has a password, or is in Word's older format.".into(),
                "Open it and save a copy as PDF or DOCX.",
            ),
            Self::DamagedDocx(fault) => (format!("The file is damaged or is not a Word document ({fault})."), IN_WORD),
            Self::EmbeddedPart => ("Part of the document is embedded in another format.".into(), IN_WORD),
            Self::Pdf(fault) => {
                (format!("Citelight could not write the pages ({fault})."), "Open the file and save it as a PDF.")
            }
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
