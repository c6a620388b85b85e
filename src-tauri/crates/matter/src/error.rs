use std::io;
use std::path::{Path, PathBuf};

use files::path::written;
use files::write::{WriteError, cure};
use model::ExcerptReason;

use crate::LostReview;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Open(#[from] handoff::OpenError),
    #[error(transparent)]
    Review(#[from] review::Error),
    #[error("This run has no citation with the evidence ID \"{0}\". Take the ID from the run's list of citations.")]
    UnknownItem(String),
    /// Why an authority cannot be read or shown, in a lawyer's words and with no path.
    #[error("{0}")]
    Source(String),
    /// An entry that the review's rules do not allow.
    #[error("{0}")]
    Refused(String),
    #[error("{} already exists. Choose another name, or have it replaced.", written(.0))]
    Exists(PathBuf),
    #[error("{} is, or holds, one of the run's own files, which Citelight never changes. Choose another place.", written(.0))]
    RunsOwnFile(PathBuf),
    #[error("{} is not something that Citelight wrote, so it will not be replaced. Choose another place.", written(.0))]
    NotReplaceable(PathBuf),
    #[error(
        "{} would not open, since a report is HTML and a table is Markdown. For a PDF, export to a .html file and \
         print that from a browser.", written(.0)
    )]
    WouldNotOpen(PathBuf),
    #[error("{} would not open, since this export is a .{} file. Give it that extension.", written(.0), .1)]
    WrongExtension(PathBuf, &'static str),
    #[error(transparent)]
    Paper(#[from] papers::Error),
    #[error("{} could not be written, and nothing was changed: {}", written(path), cure(error))]
    Write { path: PathBuf, error: io::Error },
    #[error("The domain list {} cannot be used. {}", written(.0), .1)]
    DomainList(PathBuf, String),
    #[error("The link audit could not start: {0}. Close other programs, and try again.")]
    Network(io::Error),
    #[error(
        "The handoff is invalid, so nothing was exported. Put its faults right, or insist on exporting it as it is."
    )]
    InvalidHandoff,
    #[error("This run has no authority with the source ID \"{0}\". Take the ID from its manifest.")]
    UnknownAuthority(String),
    #[error("{} cannot be verified: {reason}", written(path))]
    NotVerifiable { path: PathBuf, reason: String },
    #[error("{0}")]
    LostReview(LostReview),
    #[error("{} does not hold this review’s entries, and they would be left behind. Choose a name that is not in use.", written(.0))]
    AnotherReview(PathBuf),
    #[error(transparent)]
    Brief(examine::Error),
    #[error("{} cannot be added. {}", written(.0), .1)]
    UnreadableAuthority(PathBuf, String),
    /// Nothing could be read, whatever the files hold.
    #[error("{0}")]
    NoWorker(String),
    #[error("Cancelled. Nothing was written.")]
    Cancelled,
}

impl Error {
    /// Whether the request was understood and turned down, rather than impossible to carry out.
    pub fn is_refusal(&self) -> bool {
        matches!(
            self,
            Self::Refused(_)
                | Self::InvalidHandoff
                | Self::UnknownItem(_)
                | Self::Source(_)
                | Self::Review(review::Error::Refused(_))
        )
    }

    /// Whether the cure is to keep the review in another file.
    pub fn needs_another_review(&self) -> bool {
        use review::Error::{Damaged, Foreign, NotAFile, ReadOnly};
        matches!(self, Self::Review(ReadOnly | Foreign | NotAFile | Damaged(_)))
    }

    /// Whether the cure is to say where the review is.
    pub fn has_lost_review(&self) -> bool {
        matches!(self, Self::LostReview(_) | Self::Review(review::Error::Vanished))
    }

    pub(crate) fn unopened(why: &ExcerptReason) -> Self {
        match why {
            ExcerptReason::NoWorker(fault) => Self::NoWorker(fault.to_string()),
            _ => Self::of_source(why.explain()),
        }
    }

    pub(crate) fn writing(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Write { path: path.to_owned(), error }
    }

    pub(crate) fn of_source(reason: impl ToString) -> Self {
        Self::Source(reason.to_string())
    }
}

impl From<review::Refusal> for Error {
    fn from(refusal: review::Refusal) -> Self {
        Self::Review(refusal.into())
    }
}

impl From<WriteError> for Error {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::Exists(path) => Self::Exists(path),
            WriteError::NotReplaceable(path) => Self::NotReplaceable(path),
            WriteError::Failed { path, error } => Self::Write { path, error },
        }
    }
}

impl From<export::Error> for Error {
    fn from(error: export::Error) -> Self {
        match error {
            export::Error::Write(error) => error.into(),
            export::Error::NotVerifiable { path, reason } => Self::NotVerifiable { path, reason },
            export::Error::TooMuchToScrub(_) | export::Error::Record(_) | export::Error::Layout(_) => {
                Self::of_source(error)
            }
        }
    }
}

impl From<examine::Error> for Error {
    fn from(error: examine::Error) -> Self {
        match error {
            examine::Error::Cancelled => Self::Cancelled,
            examine::Error::NoWorker(why) => Self::NoWorker(why),
            error => Self::Brief(error),
        }
    }
}
