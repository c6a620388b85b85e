use std::path::PathBuf;

use files::path::written;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{} cannot be read as a brief. {}", written(.0), .1)]
    UnreadableBrief(PathBuf, String),
    /// Ask the user, then open the one that they choose.
    #[error("More than one file in the folder could be the brief: {}. Open the one that you mean.", names(.0))]
    SeveralBriefs(Vec<PathBuf>),
    #[error("The folder of authorities, {}, cannot be opened. {}", written(.0), .1)]
    AuthoritiesFolder(PathBuf, files::ReadError),
    #[error(
        "{} and the folders in it hold more than {} files, which is the most that Citelight searches for a brief's \
         authorities. Put the brief and its authorities in a folder of their own.", written(.0), .1
    )]
    TooManyAuthorities(PathBuf, usize),
    #[error("{0}")]
    NoWorker(String),
    #[error("Cancelled.")]
    Cancelled,
}

fn names(paths: &[PathBuf]) -> String {
    const MOST_NAMED: usize = 8;
    let names: Vec<_> =
        paths.iter().take(MOST_NAMED).filter_map(|it| it.file_name()).map(|it| it.to_string_lossy()).collect();
    names.join(", ") + if paths.len() > MOST_NAMED { ", and more" } else { "" }
}
