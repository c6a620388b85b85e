use std::path::PathBuf;

use files::path::written;
use files::write::WriteError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Write(#[from] WriteError),
    #[error(transparent)]
    TooMuchToScrub(#[from] report::TooMuchToScrub),
    #[error("A capture record could not be put into words ({0}). Export again, and report this if it recurs.")]
    Record(#[from] serde_json::Error),
    #[error("The report could not be laid out ({0}). Try again, and report this if it recurs.")]
    Layout(std::io::Error),
    #[error("{} cannot be verified: {reason}", written(path))]
    NotVerifiable { path: PathBuf, reason: String },
}
