//! The evidence table: a `.csv` or `.xlsx` that stands in for a cite-check.

mod columns;
mod paths;
mod sheet;
mod starter;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use columns::Entry;
use paths::{Lookup, Paths};
pub use starter::starter_table;

use model::{Imported, Origin, quoted};

use crate::citation::Joined;
use crate::{
    Authority, Coverage, EvidenceId, Fingerprint, Folder, Item, OpenError, Problem, ProblemCode, Row, Run, Stated,
    Support, SupportBasis, Target, discover, last_segment, limits,
};

pub(crate) const EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx"];
/// Excel's "Unicode Text". Most files of this kind are not tables.
pub(crate) const TEXT: &[&str] = &["txt"];

/// In bytes. A longer cell is prose.
const LONGEST_HEADING: usize = 20;
const LONGEST_GLANCED_AT: u64 = 2 * limits::MEGABYTE;

/// What a row's source cell leads to.
enum Named {
    Found(Arc<Authority>),
    NotSupplied { source_id: String, file_name: String },
    Unusable(Arc<Authority>, String),
}

/// Opens the only table in a folder that has no cite-check. None where there is no table.
pub(crate) fn open_folder(folder: &Path) -> Option<Result<Run, OpenError>> {
    let (tables, others): (Vec<_>, Vec<_>) = tables_in(folder).into_iter().partition(|path| read(path).is_ok());
    let name = files::path::resolved(folder).file_name().map(|name| name.to_string_lossy().into_owned());
    match (&tables[..], &others[..]) {
        ([only], _) => Some(open_as(only, name)),
        // Its own fault says more than "not a cite-check".
        ([], [only]) if discover::has_extension(only, EXTENSIONS) => Some(open(only)),
        ([], _) => None,
        _ => Some(Err(OpenError::SeveralTables(tables))),
    }
}

fn read(path: &Path) -> Result<sheet::Table, OpenError> {
    let bytes = Folder::read_chosen(path, limits::TABLE_BYTES).map_err(OpenError::unreadable(path))?;
    let read = if discover::has_extension(path, &["xlsx"]) { sheet::read_workbook } else { sheet::read_text };
    read(&bytes).map_err(|reason| OpenError::NotATable { path: path.to_owned(), reason })
}

pub(crate) fn open(path: &Path) -> Result<Run, OpenError> {
    open_as(path, None)
}

fn open_as(path: &Path, name: Option<String>) -> Result<Run, OpenError> {
    let (entries, mut warnings) = read(path)?;
    OpenError::check_limit(path, entries.len(), limits::ROWS, "rows")?;
    if entries.is_empty() {
        warnings.push("The table has no rows under its headings. Add one for each citation.".to_owned());
    }
    warnings.extend(entries.iter().filter_map(|entry| entry.warning.clone()));

    let folder = discover::open(discover::parent(path))?;
    let (paths, mut sources, mut authorities) = (Paths::new(&folder), HashMap::new(), Vec::new());
    for typed in entries.iter().filter_map(|entry| entry.source.as_ref()) {
        sources.entry(typed.clone()).or_insert_with(|| named(typed, &paths, &mut authorities));
        OpenError::check_limit(path, sources.len(), limits::AUTHORITIES, "authorities")?;
    }

    let mut problems = Vec::new();
    let ids = evidence_ids(&entries);
    let items = entries.into_iter().zip(ids).map(|(entry, id)| {
        let source = entry.source.as_ref().and_then(|source| sources.get(source));
        item(id, entry, source, &mut problems)
    });
    let items: Vec<_> = items.collect();
    let name = name.unwrap_or_else(|| path.file_stem().unwrap_or_default().to_string_lossy().into_owned());
    let imported = Imported {
        origin: origin(path, &folder),
        run_id: "table".to_owned(),
        target: Target { display_name: Some(name), ..Target::default() },
        coverage: Coverage::NotAssessed,
        citations: items.iter().map(|item| item.citation.clone()).collect(),
        authorities,
        units: Vec::new(),
        problems,
        warnings,
        limitations: Vec::new(),
    };
    Ok(Run::new(imported, items, folder, vec![path.to_owned()], HashMap::new()))
}

fn origin(path: &Path, folder: &Folder) -> Origin {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let tables = tables_in(folder.root()).into_iter().filter(|table| may_be_table(table, folder));
    let mut tables: Vec<_> = tables.map(|table| name(&table)).collect();
    // Windows and macOS open a file under any letter case, and the review must know it by one name.
    let typed = name(path);
    let own = tables.iter().position(|table| *table == typed);
    let own = own.or_else(|| tables.iter().position(|table| table.to_lowercase() == typed.to_lowercase()));
    Origin::Table { file_name: own.map_or(typed, |at| tables.remove(at)), others_in_folder: tables }
}

/// Whether a text file has a table's headings, or a tab in its first line. Any other may be a brief.
pub(crate) fn is_tabular(path: &Path) -> bool {
    let Ok(bytes) = Folder::read_chosen(path, limits::TABLE_BYTES) else { return true };
    let has_cells =
        |line: &str| line.trim().contains('\t') && line.split('\t').all(|cell| cell.len() < LONGEST_HEADING);
    sheet::has_header(&bytes) || files::decode(&bytes).lines().next().is_some_and(has_cells)
}

/// A workbook or a long file is not opened just to tell.
fn may_be_table(path: &Path, folder: &Folder) -> bool {
    match folder.bytes_at(path, LONGEST_GLANCED_AT) {
        Ok((bytes, _)) if !discover::has_extension(path, &["xlsx"]) => sheet::has_header(&bytes),
        _ => true,
    }
}

/// Leaves out the "~$" file that Excel keeps beside an open workbook.
pub(crate) fn tables_in(folder: &Path) -> Vec<PathBuf> {
    let is_lock = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"));
    let mut files = discover::files_under(folder, 0);
    files.retain(|path| {
        (discover::has_extension(path, EXTENSIONS) || discover::has_extension(path, TEXT)) && !is_lock(path)
    });
    files
}

/// Sixty-four bits of a digest: short enough to type, and no two rows of a table will share it by chance.
fn short_digest(of: &impl serde::Serialize) -> String {
    Fingerprint::of(&serde_json::to_vec(of).unwrap_or_default()).sha256.chars().take(16).collect()
}

/// Two spellings of one file share its authority.
fn named(typed: &str, paths: &Paths, authorities: &mut Vec<Arc<Authority>>) -> Named {
    let mut kept = |path: &str, faulty| {
        authorities.iter().find(|known| known.path == path).cloned().unwrap_or_else(|| {
            let authority = Arc::new(authority(path, faulty));
            authorities.push(authority.clone());
            authority
        })
    };
    match paths.look_up(typed) {
        Lookup::Found(path) => Named::Found(kept(&path, false)),
        Lookup::Unusable(why) => Named::Unusable(kept(typed, true), why),
        Lookup::NotSupplied => {
            let file_name = last_segment(&typed.replace('\\', "/")).to_owned();
            Named::NotSupplied { source_id: source_id(typed), file_name }
        }
    }
}

/// Not the path itself, since a source ID may be shown to a client.
fn source_id(path: &str) -> String {
    format!("file-{}", short_digest(&path))
}

fn authority(path: &str, faulty: bool) -> Authority {
    Authority { faulty, ..Authority::at(source_id(path), path) }
}

/// Made from what a row cites and quotes, so that they survive re-sorting. Rows that
/// agree in those are numbered in the order of their other cells.
fn evidence_ids(entries: &[Entry]) -> Vec<EvidenceId> {
    let mut ids: Vec<_> = entries.iter().map(|it| short_digest(&(&it.citation, &it.source, &it.excerpt))).collect();
    let mut order: Vec<_> = entries.iter().zip(0..).collect();
    order.sort_by_key(|&(it, _)| {
        (&it.proposition, &it.locator, &it.url, &it.date, &it.current, &it.status, &it.quotation)
    });
    let mut uses = HashMap::<String, usize>::new();
    for (_, place) in order {
        let id: &mut String = &mut ids[place];
        let count = uses.entry(id.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            *id = format!("{id}:{count}");
        }
    }
    ids.into_iter().map(|id| EvidenceId::new(format!("table:{id}"))).collect()
}

fn item(id: EvidenceId, entry: Entry, source: Option<&Named>, problems: &mut Vec<Problem>) -> Item {
    let current = yes_or_no(entry.current.as_deref());
    let mut faults = entry.faults;
    if entry.citation.is_none() {
        faults.push("It has no citation. Fill that cell in, or delete the row.".to_owned());
    }
    if let Some(Named::Unusable(authority, why)) = source {
        faults.push(format!("Its source, {}, cannot be used. {why}", quoted(&authority.path)));
    }
    if current.is_none() {
        faults.push("Its \"current\" cell is neither yes nor no. Write one of those, or leave it empty.".to_owned());
    }

    let support = if faults.is_empty() { Support::UserSupplied } else { Support::InvalidHandoff };
    let reason = match source {
        _ if !faults.is_empty() => {
            let problem = Problem::new(ProblemCode::TableRow, &format!("Row {}", entry.number), &faults.join(" "));
            problems.push(problem.clone());
            problem.message
        }
        Some(Named::NotSupplied { file_name, .. }) => {
            format!("Its source, {}, is not supplied: no such file is in the table’s folder yet.", quoted(file_name))
        }
        None if entry.url.is_none() => "Its source is not supplied: the row names no file or link yet.".to_owned(),
        _ => support.reason().to_owned(),
    };
    let (matched_source_id, authority) = match source {
        Some(Named::Found(it) | Named::Unusable(it, _)) => (Some(it.source_id.clone()), Some(it.clone())),
        Some(Named::NotSupplied { source_id, .. }) => (Some(source_id.clone()), None),
        None => (None, None),
    };
    let Entry { number, citation, excerpt, locator, proposition, url, date, status, quotation, .. } = entry;
    let joined = Joined {
        id,
        row: Row {
            citation_as_written_in_unit: citation,
            proposition,
            matched_source_id,
            source_excerpt: excerpt,
            source_locator: locator,
            ..Row::default()
        },
        support,
        basis: SupportBasis { reason, decided_by: Vec::new() },
        unit: None,
        sentence: None,
        authority,
        limitations: Vec::new(),
        stated: Some(Stated { row_number: number, url, date, current: current.unwrap_or_default(), status, quotation }),
    };
    joined.into_item()
}

fn yes_or_no(cell: Option<&str>) -> Option<bool> {
    match cell.unwrap_or("no").to_lowercase().as_str() {
        "yes" | "y" | "true" | "1" | "x" => Some(true),
        "no" | "n" | "false" | "0" | "-" | "n/a" => Some(false),
        _ => None,
    }
}
