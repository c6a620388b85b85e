//! Checks a capture folder or a client report against the matter, by making it again.
//!
//! Three things are asked of each part. Does it still have its seal? Does it mean what the matter gives, under keys
//! that no release changes? And, where nothing excuses a difference, is it word for word what would be written today?
//! The seal finds an edit whatever the release; the other two find one that was sealed again.

mod folder;
mod ledger;
mod records;
mod report;
mod statements;

use std::path::Path;

use capture::Accepted;
use files::{Folder, SourceFile};
pub use folder::{Captured, ExportedFolder};
use schemars::JsonSchema;
use serde::Serialize;

pub use self::report::ExportedReport;

/// Whatever was accepted when a record was made must be drawn again to be compared.
pub const EVERY_MATCH: Accepted = Accepted { typographic: true, ocr: true };

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Verification {
    pub records: usize,
    pub images: usize,
    /// It is verified only if this is empty.
    pub differences: Vec<Difference>,
    /// What to do about the differences, or what a verified export leaves out.
    pub notes: Vec<String>,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Difference {
    /// The evidence ID, or else the same as `place`.
    pub citation: String,
    /// The citation's number in the export. None for a part that belongs to no citation.
    pub number: Option<usize>,
    /// Such as "Citation 7, Ames v. Bell" or "The summary".
    pub place: String,
    pub what: String,
    /// What to do about it.
    pub cure: &'static str,
}

/// A file of bounded size, and the folder that holds it.
fn open(path: &Path) -> Result<(Folder, SourceFile), String> {
    let path = files::path::canonical(path).map_err(|error| format!("{error}."))?;
    let folder = Folder::open(path.parent().unwrap_or(&path)).map_err(|error| error.to_string())?;
    let file =
        folder.read(&path.file_name().unwrap_or_default().to_string_lossy()).map_err(|error| error.to_string())?;
    Ok((folder, file))
}
