use crate::EntryId;

/// The review file could not be read or written. Nothing of a failed write is stored.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("The review file is not a Citelight review. Move it aside, or keep the review in another file.")]
    Foreign,
    #[error("The review file is a folder, a link or a device. Keep the review in an ordinary file.")]
    NotAFile,
    #[error("The review file has format {0}, from a newer Citelight. Update Citelight to open it.")]
    Newer(i64),
    #[error("The review file is damaged ({0}). Restore it from a backup, or move it aside to start again.")]
    Damaged(String),
    #[error("The review file or its folder is read-only or missing. Keep the review in another place.")]
    ReadOnly,
    #[error("The disk is full. Free some space and try again.")]
    DiskFull,
    #[error("Another program has locked the review file. Close it and try again.")]
    Locked,
    #[error("The review file could not be used: {0}.")]
    Other(String),
}

/// An entry that breaks one of the review's own rules.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Give {0}.")]
    Missing(&'static str),
    #[error("Shorten {0}: it is longer than {max} characters.", max = crate::act::MAX_TEXT)]
    TooLong(&'static str),
    #[error("\"{0}\" is not a verdict. Use confirmed, misrepresented, cherry_picked, irrelevant or unverifiable.")]
    UnknownVerdict(String),
    #[error("A pin needs a place on a page of the source.")]
    NoPlace,
    #[error("This needs a matched source, and the citation has none.")]
    NoSource,
    #[error("Permission to embed is given for an authority, and everything else for a citation.")]
    WrongSubject,
    #[error("The review has no entry {0} here to undo.")]
    NothingToUndo(EntryId),
    #[error("The review does not hold that image for this citation. Supply it first.")]
    UnknownImage,
    #[error("The image is larger than 4 MiB. Crop it or save it at a lower resolution.")]
    ImageTooLarge,
    #[error("The image has more than 40 million pixels. Crop it or save it at a lower resolution.")]
    TooManyPixels,
    #[error("The image is damaged, or is not a PNG or JPEG. Save it as one of those.")]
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
