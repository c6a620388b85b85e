//! A table to fill in, with a row for each document in a folder.

use std::path::Path;

use super::columns::NAMES;
use super::paths::relative_files;
use crate::{OpenError, discover, limits};

/// Tables, Citelight's own outputs and a file manager's notes. Any other file may be an authority.
const NOT_AUTHORITIES: &[&str] = &["csv", "tsv", "xlsx", "json", "sqlite", "png", "jpg", "jpeg", "db", "ini"];
/// A spreadsheet runs a cell that starts with one of these as a formula.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// The bytes of a `.csv`. Its paths are relative to `folder`, so it must be saved there.
pub fn starter_table(folder: &Path) -> Result<Vec<u8>, OpenError> {
    let folder = discover::open(folder)?;
    let row = |source: &String| {
        let path = Path::new(source);
        // Word keeps a "~$" file beside each open document.
        let name = path.file_stem()?.to_str().filter(|name| !name.starts_with("~$"))?;
        let is_authority = !discover::has_extension(path, NOT_AUTHORITIES) && folder.identify(source).is_ok();
        is_authority.then(|| [name, source].map(guarded))
    };
    let rows: Vec<_> = relative_files(&folder).iter().filter_map(row).collect();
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
