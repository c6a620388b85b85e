//! Why there is no run to show at all.

use std::path::PathBuf;

use files::path::written;

use crate::{ReadError, Role};

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("{}: {error}", written(path))]
    Unreadable { path: PathBuf, error: ReadError },
    #[error(
        "{} is not a cite-check run, a brief or an evidence table. Open a brief (DOCX, PDF, RTF, HTML, Markdown or \
         text), a cite-check's folder, manifest or results file, or a table (.csv or .xlsx).", written(.0)
    )]
    NoRun(PathBuf),
    #[error(
        "{} holds a manifest but no results. Let the cite-check finish, or name its results file.", written(.0)
    )]
    NoResults(PathBuf),
    /// Ask the user, then open again with the answer in a [`crate::Choice`].
    #[error("More than one file could be the {}: {}. Choose one.", role.label(), list(candidates))]
    Ambiguous { role: Role, candidates: Vec<PathBuf> },
    #[error("The folder holds more than one evidence table: {}. Open the one that you mean.", list(.0))]
    SeveralTables(Vec<PathBuf>),
    #[error(
        "{} is not valid JSON ({detail}). It may be cut short: copy it again, or run the cite-check again.",
        written(path)
    )]
    NotJson { path: PathBuf, detail: String },
    #[error("{} is past the limit of {limit} {what}. Split the matter into smaller runs.", written(path))]
    PastLimit { path: PathBuf, limit: usize, what: &'static str },
    #[error("{} cannot be read as an evidence table. {reason}", written(path))]
    NotATable { path: PathBuf, reason: String },
}

impl OpenError {
    pub(crate) fn unreadable(path: &std::path::Path) -> impl FnOnce(ReadError) -> Self {
        move |error| Self::Unreadable { path: path.to_owned(), error }
    }

    pub(crate) fn check_limit(
        path: &std::path::Path,
        count: usize,
        limit: usize,
        what: &'static str,
    ) -> Result<(), Self> {
        if count > limit { Err(Self::PastLimit { path: path.to_owned(), limit, what }) } else { Ok(()) }
    }
}

fn list(paths: &[PathBuf]) -> String {
    paths.iter().map(|path| written(path)).collect::<Vec<_>>().join(", ")
}
