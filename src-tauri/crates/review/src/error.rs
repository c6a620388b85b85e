use crate::Refusal;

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
    #[error(
        "The review file has gone or been emptied since it was opened, and nothing can be read from it or saved. Put it back."
    )]
    Vanished,
    #[error("The disk is full. Free some space and try again.")]
    DiskFull,
    #[error("Another program has locked the review file. Close it and try again.")]
    Locked,
    #[error("The review file could not be used: {0}.")]
    Other(String),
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
