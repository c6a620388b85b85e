//! A table to fill in, with a row for each document in a folder.

use std::path::Path;

use super::columns::NAMES;
use crate::{OpenError, discover, limits};

/// How many folders down to look.
const DEPTH: usize = 4;
/// Tables, Citelight's own outputs and a file manager's notes. Any other file may be an authority.
const NOT_AUTHORITIES: &[&str] = &["csv", "tsv", "xlsx", "json", "sqlite", "png", "jpg", "jpeg", "db", "ini"];
/// A spreadsheet runs a cell that starts with one of these as a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// The bytes of a `.csv`. Its paths are relative to `folder`, so it must be saved there.
pub fn starter_table(folder: &Path) -> Result<Vec<u8>, OpenError> {
    let folder = discover::open(folder)?;
    let files = discover::files_under(folder.root(), DEPTH);
    let rows: Vec<_> = files
        .iter()
        .filter(|path| !discover::has_extension(path, NOT_AUTHORITIES))
        .filter_map(|path| {
            let parts: Option<Vec<_>> =
                path.strip_prefix(folder.root()).ok()?.iter().map(|part| part.to_str()).collect();
            let (name, source) = (path.file_stem()?.to_str()?, parts?.join("/"));
            // Word keeps a "~$" file beside each open document.
            (!name.starts_with("~$") && folder.identify(&source).is_ok()).then(|| [name, &source].map(guarded))
        })
        .collect();
    OpenError::check_limit(folder.root(), rows.len(), limits::AUTHORITIES, "authorities")?;

    let write = || {
        // Excel takes a file for UTF-8 only if it starts with this mark.
        let mut table = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
        table.write_record(NAMES).ok()?;
        for row in &rows {
            table.write_record(row.iter().map(String::as_str).chain(std::iter::repeat("")).take(NAMES.len())).ok()?;
        }
        table.into_inner().ok()
    };
    // Writing to memory does not fail.
    Ok(write().unwrap_or_default())
}

fn guarded(cell: &str) -> String {
    if cell.trim_start().starts_with(FORMULA_STARTS) { format!("'{cell}") } else { cell.to_owned() }
}

pub(super) fn without_formula_guard(cell: &str) -> &str {
    cell.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(FORMULA_STARTS)).unwrap_or(cell)
}
