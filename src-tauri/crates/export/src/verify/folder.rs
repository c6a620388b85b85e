//! The accounts of a capture folder.

use std::path::Path;

use files::{Folder, SourceFile};
use serde::Deserialize;

use super::Account;
use crate::Error;
use crate::capture_folder::{INDEX, SCHEMA_VERSION};
use crate::record::Recorded;

#[derive(Deserialize)]
struct Index {
    schema_version: String,
    captures: Vec<Recorded>,
}

/// The folder is untrusted, so its paths are read as a handoff's are: only inside it.
pub(super) fn read(path: &Path) -> Result<Vec<Account>, Error> {
    let index = if path.is_dir() { path.join(INDEX) } else { path.to_owned() };
    let refused = |reason: String| Error::NotVerifiable { path: index.clone(), reason };
    let (folder, file) = open(&index).map_err(refused)?;
    let index: Index = serde_json::from_slice(file.bytes())
        .map_err(|error| refused(format!("it is not a capture index ({error}).")))?;
    if index.schema_version != SCHEMA_VERSION {
        return Err(refused("it is not a capture index of this version.".into()));
    }
    let account = |recorded: &Recorded| {
        let real = |path| folder.read(path).map(|file| file.fingerprint().clone()).map_err(|error| error.to_string());
        let images = recorded.files().map(|(name, file)| (name, real(&file.path))).collect();
        Account { facts: recorded.facts(), images, ..Account::default() }
    };
    Ok(capture::fan_out(&index.captures, account))
}

/// A file of bounded size, and the folder that holds it.
pub(super) fn open(path: &Path) -> Result<(Folder, SourceFile), String> {
    let path = path.canonicalize().map_err(|error| format!("{error}."))?;
    let folder = Folder::open(path.parent().unwrap_or(&path)).map_err(|error| error.to_string())?;
    let file =
        folder.read(&path.file_name().unwrap_or_default().to_string_lossy()).map_err(|error| error.to_string())?;
    Ok((folder, file))
}
