use crate::EntryId;

/// The review file could not be read or written. Nothing of a failed write is stored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("the review file is not a Citelight review; move it aside, or keep the review in another file")]
    Foreign,
    #[error("the review file is a folder, a link or a device; keep the review in an ordinary file")]
    NotAFile,
    #[error("the review file has format {0}, from a newer Citelight; update Citelight to open it")]
    Newer(i64),
    #[error("the review file is damaged ({0}); restore it from a backup, or move it aside to start again")]
    Damaged(String),
    #[error("the review file or its folder is read-only or missing; keep the review in another place")]
    ReadOnly,
    #[error("the disk is full; free some space and try again")]
    DiskFull,
    #[error("another program has locked the review file; close it and try again")]
    Locked,
    #[error("the review file could not be used: {0}")]
    Other(String),
}

/// An entry that breaks one of the review's own rules.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("give {0}")]
    Missing(&'static str),
    #[error("{0} is longer than {max} characters; shorten it", max = crate::act::MAX_TEXT)]
    TooLong(&'static str),
    #[error("\"{0}\" is not a verdict; use confirmed, misrepresented, cherry_picked, irrelevant or unverifiable")]
    UnknownVerdict(String),
    #[error("a pin needs a place on a page of the source")]
    NoPlace,
    #[error("this needs a matched source, and the citation has none")]
    NoSource,
    #[error("permission to embed is given for an authority, and everything else for a citation")]
    WrongSubject,
    #[error("the review has no entry {0} here to undo")]
    NothingToUndo(EntryId),
    #[error("the review does not hold that image for this citation; supply it first")]
    UnknownImage,
    #[error("the image is larger than 4 MiB; crop it or save it at a lower resolution")]
    ImageTooLarge,
    #[error("the image has more than 40 million pixels; crop it or save it at a lower resolution")]
    TooManyPixels,
    #[error("the image is damaged, or is not a PNG or JPEG; save it as one of those")]
    NotAnImage,
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode as Code;
        match error.sqlite_error_code() {
            Some(Code::NotADatabase) => Self::Foreign,
            Some(Code::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            Some(Code::ReadOnly | Code::CannotOpen | Code::PermissionDenied) => Self::ReadOnly,
            Some(Code::DiskFull) => Self::DiskFull,
            Some(Code::DatabaseBusy | Code::DatabaseLocked) => Self::Locked,
            _ => Self::Other(error.to_string()),
        }
    }
}
