//! Finds the header among a sheet's rows, and names the cells of the rows under it.

use super::starter::without_formula_guard;
use crate::limits;

pub(super) const NAMES: [&str; 9] =
    ["citation", "source", "excerpt", "locator", "proposition", "url", "date", "current", "status"];
/// Room for a title and a few notes above the header.
const HEADER_WITHIN: usize = 50;

pub(super) const NO_HEADER: &str =
    "No row near its top has the headings citation, source and excerpt. Add them, one to a column.";

/// A row as the file has it.
pub(super) struct Line {
    /// As a spreadsheet shows it.
    pub number: usize,
    /// By column, from 0. Empty cells may be left out.
    pub cells: Vec<(usize, String)>,
    pub fault: Option<&'static str>,
}

/// A row's cells by name, trimmed. An empty one is None.
pub(super) struct Entry {
    pub number: usize,
    pub fault: Option<&'static str>,
    pub citation: Option<String>,
    pub source: Option<String>,
    pub excerpt: Option<String>,
    pub locator: Option<String>,
    pub proposition: Option<String>,
    pub url: Option<String>,
    pub date: Option<String>,
    pub current: Option<String>,
    pub status: Option<String>,
}

/// Each known heading's column, with its place in [`NAMES`].
type Header = Vec<(usize, usize)>;

fn header(line: &Line) -> Option<Header> {
    let name = |cell: &str| NAMES.iter().position(|name| cell.trim().eq_ignore_ascii_case(name));
    let header: Header = line.cells.iter().filter_map(|(column, cell)| Some((*column, name(cell)?))).collect();
    let has = |wanted| header.iter().any(|(_, name)| NAMES[*name] == wanted);
    (has("citation") && has("excerpt") && (has("source") || has("url"))).then_some(header)
}

/// None where there is no header. Stops one row past the limit, which the caller reports.
pub(super) fn entries(mut lines: impl Iterator<Item = Line>) -> Result<Option<Vec<Entry>>, String> {
    let Some(columns) = lines.by_ref().take(HEADER_WITHIN).find_map(|line| header(&line)) else { return Ok(None) };
    let is_repeated = |wanted: &usize| columns.iter().filter(|(_, name)| name == wanted).count() > 1;
    if let Some(name) = (0..NAMES.len()).find(is_repeated) {
        return Err(format!("It has two columns headed \"{}\". Rename or delete one.", NAMES[name]));
    }
    // The header comes again where two tables were pasted together.
    let rows = lines.filter(|line| !is_header(line)).filter_map(|line| entry(line, &columns));
    Ok(Some(rows.take(limits::ROWS + 1).collect()))
}

/// None for a row with nothing in the table's columns.
fn entry(line: Line, columns: &Header) -> Option<Entry> {
    let mut named: [Option<String>; NAMES.len()] = Default::default();
    for (column, cell) in &line.cells {
        if let Some((_, name)) = columns.iter().find(|(known, _)| known == column) {
            let text = without_formula_guard(cell.trim()).replace("\r\n", "\n");
            named[*name] = Some(text).filter(|text| !text.is_empty());
        }
    }
    let is_blank = named.iter().all(Option::is_none);
    let [citation, source, excerpt, locator, proposition, url, date, current, status] = named;
    let Line { number, fault, .. } = line;
    (!is_blank).then_some(Entry {
        number,
        fault,
        citation,
        source,
        excerpt,
        locator,
        proposition,
        url,
        date,
        current,
        status,
    })
}

pub(super) fn is_header(line: &Line) -> bool {
    header(line).is_some()
}
