//! The evidence table: a `.csv` or `.xlsx` that stands in for a cite-check.

mod columns;
mod sheet;
mod starter;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use columns::Entry;
pub use starter::starter_table;

use model::{Imported, Origin, quoted};

use crate::citation::Joined;
use crate::{
    Authority, Coverage, EvidenceId, Fingerprint, Folder, Item, OpenError, Problem, ProblemCode, ReadError,
    Readability, Row, Run, Stated, Support, SupportBasis, Target, discover, last_segment, limits,
};

pub(crate) const EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx"];

pub(crate) fn open(path: &Path) -> Result<Run, OpenError> {
    let bytes = Folder::read_chosen(path, limits::TABLE_BYTES).map_err(OpenError::unreadable(path))?;
    let read = if discover::has_extension(path, &["xlsx"]) { sheet::read_workbook } else { sheet::read_text };
    let (entries, mut warnings) =
        read(&bytes).map_err(|reason| OpenError::NotATable { path: path.to_owned(), reason })?;
    OpenError::check_limit(path, entries.len(), limits::ROWS, "rows")?;
    if entries.is_empty() {
        warnings.push("The table has no rows under its headings. Add one for each citation.".to_owned());
    }

    let folder = discover::open(discover::parent(path))?;
    let mut sources = HashMap::new();
    let mut authorities = Vec::new();
    for source in entries.iter().filter_map(|entry| entry.source.as_ref()) {
        sources.entry(source.clone()).or_insert_with(|| {
            let fault = folder.identify(source).err();
            let authority = Arc::new(authority(source, fault.is_some()));
            authorities.push(authority.clone());
            (authority, fault)
        });
        OpenError::check_limit(path, authorities.len(), limits::AUTHORITIES, "authorities")?;
    }

    let mut problems = Vec::new();
    let ids = evidence_ids(&entries);
    let items = entries.into_iter().zip(ids).map(|(entry, id)| {
        let source = entry.source.as_ref().and_then(|source| sources.get(source));
        item(id, entry, source, &mut problems)
    });
    let items: Vec<_> = items.collect();
    let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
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
    let mut tables: Vec<_> = tables_in(folder.root()).iter().map(|table| name(table)).collect();
    // Windows and macOS open a file under any letter case, and the review must know it by one name.
    let typed = name(path);
    let own = tables.iter().position(|table| *table == typed);
    let own = own.or_else(|| tables.iter().position(|table| table.to_lowercase() == typed.to_lowercase()));
    Origin::Table { file_name: own.map_or(typed, |at| tables.remove(at)), others_in_folder: tables }
}

/// Leaves out the "~$" file that Excel keeps beside an open workbook.
pub(crate) fn tables_in(folder: &Path) -> Vec<PathBuf> {
    let is_lock = |path: &Path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"~$"));
    let mut files = discover::files_under(folder, 0);
    files.retain(|path| discover::has_extension(path, EXTENSIONS) && !is_lock(path));
    files
}

/// Sixty-four bits of a digest: short enough to type, and no two rows of a table will share it by chance.
fn short_digest(of: &impl serde::Serialize) -> String {
    Fingerprint::of(&serde_json::to_vec(of).unwrap_or_default()).sha256.chars().take(16).collect()
}

fn authority(path: &str, faulty: bool) -> Authority {
    Authority {
        // Not the path itself, since a source ID may be shown to a client.
        source_id: format!("file-{}", short_digest(&path)),
        path: path.to_owned(),
        filename: last_segment(path).to_owned(),
        readability: Readability::Readable,
        identity: Default::default(),
        limitations: Vec::new(),
        faulty,
    }
}

/// Made from what a row cites and quotes, so that they survive re-sorting. Rows that
/// agree in those are numbered in the order of their other cells.
fn evidence_ids(entries: &[Entry]) -> Vec<EvidenceId> {
    let mut ids: Vec<_> = entries.iter().map(|it| short_digest(&(&it.citation, &it.source, &it.excerpt))).collect();
    let mut order: Vec<_> = entries.iter().zip(0..).collect();
    order.sort_by_key(|&(it, _)| (&it.proposition, &it.locator, &it.url, &it.date, &it.current, &it.status));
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

fn item(
    id: EvidenceId,
    entry: Entry,
    source: Option<&(Arc<Authority>, Option<ReadError>)>,
    problems: &mut Vec<Problem>,
) -> Item {
    let current = yes_or_no(entry.current.as_deref());
    let mut faults: Vec<_> = entry.fault.map(str::to_owned).into_iter().collect();
    if entry.citation.is_none() {
        faults.push("It has no citation. Fill that cell in, or delete the row.".to_owned());
    }
    if entry.source.is_none() && entry.url.is_none() {
        faults.push("It names neither a source file nor a URL. Give one of them.".to_owned());
    }
    if let Some((authority, Some(error))) = source {
        faults.push(format!("Its source, {}, cannot be used. {error}", quoted(&authority.path)));
    }
    if current.is_none() {
        faults.push("Its \"current\" cell is neither yes nor no. Write one of those, or leave it empty.".to_owned());
    }

    let support = if faults.is_empty() { Support::UserSupplied } else { Support::InvalidHandoff };
    let reason = if faults.is_empty() {
        support.reason().to_owned()
    } else {
        let problem = Problem::new(ProblemCode::TableRow, &format!("Row {}", entry.number), &faults.join(" "));
        problems.push(problem.clone());
        problem.message
    };
    let Entry { number, citation, excerpt, locator, proposition, url, date, status, .. } = entry;
    let joined = Joined {
        id,
        row: Row {
            citation_as_written_in_unit: citation,
            proposition,
            matched_source_id: source.map(|(authority, _)| authority.source_id.clone()),
            source_excerpt: excerpt,
            source_locator: locator,
            ..Row::default()
        },
        support,
        basis: SupportBasis { reason, decided_by: Vec::new() },
        unit: None,
        sentence: None,
        authority: source.map(|(authority, _)| authority.clone()),
        limitations: Vec::new(),
        stated: Some(Stated { row_number: number, url, date, current: current.unwrap_or_default(), status }),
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
