//! Why a file was not read.

use std::{fmt, io};

use model::Explanation;

use crate::limits::MEGABYTE;

/// No message holds a path, so each is safe to show anywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReadError {
    UnsafePath(&'static str),
    Missing,
    Outside,
    NotAFile,
    Unreadable(String),
    TooLarge(u64),
    Changed,
    Barred,
}

impl ReadError {
    pub fn explain(&self) -> Explanation {
        let (cause, cure) = match self {
            Self::UnsafePath(fault) => {
                (format!("The path {fault}."), "Give the file's place inside the folder, with \"/\" between its parts.")
            }
            Self::Missing => ("The file is missing.".into(), "Put it back, or correct its name."),
            Self::Outside => (
                "The file is a link to a place outside the folder.".into(),
                "Put a copy of the file in the folder instead.",
            ),
            Self::NotAFile => {
                ("It is not an ordinary file.".into(), "Name the document itself, not a folder or a device.")
            }
            Self::Unreadable(cause) => {
                (format!("The file could not be read ({cause})."), "Check that you may open it, then try again.")
            }
            Self::TooLarge(limit) => (
                format!("The file is larger than the limit of {} MB.", limit / MEGABYTE),
                "Split it into smaller files.",
            ),
            Self::Changed => (
                "The file has changed since Citelight first read it.".into(),
                "Open the matter again to use the new version.",
            ),
            Self::Barred => {
                ("The file is not read, because the handoff is invalid.".into(), "Correct the problems listed for it.")
            }
        };
        Explanation::new(cause, cure)
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.explain().fmt(f)
    }
}

impl std::error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::NotFound | io::ErrorKind::NotADirectory => Self::Missing,
            _ => Self::Unreadable(error.to_string()),
        }
    }
}
