//! Finds the header among a sheet's rows, and names the cells of the rows under it.

use model::quoted;

use super::starter::without_formula_guard;
use crate::limits;

pub(super) const NAMES: [&str; 10] =
    ["citation", "source", "excerpt", "locator", "proposition", "url", "date", "current", "status", "quotation"];
/// Room for a title and a few notes above the header.
const HEADER_WITHIN: usize = 50;

const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const RETYPE: &str = "Format the cell as text, and type the page or line again.";

pub(super) const NO_HEADER: &str =
    "No row near its top has the headings citation, source and excerpt. Add them, one to a column.";

/// A row as the file has it.
pub(super) struct Line {
    /// As a spreadsheet shows it.
    pub number: usize,
    /// By column, from 0. Empty cells may be left out.
    pub cells: Vec<(usize, String)>,
    /// The columns that a workbook holds as dates.
    pub dates: Vec<usize>,
    pub fault: Option<&'static str>,
}

/// A row's cells by name, trimmed. An empty one is None.
pub(super) struct Entry {
    pub number: usize,
    pub faults: Vec<String>,
    pub warning: Option<String>,
    pub citation: Option<String>,
    pub source: Option<String>,
    pub excerpt: Option<String>,
    pub locator: Option<String>,
    pub proposition: Option<String>,
    pub url: Option<String>,
    pub date: Option<String>,
    pub current: Option<String>,
    pub status: Option<String>,
    pub quotation: Option<String>,
}

/// Each known heading's column, with its place in [`NAMES`].
type Header = Vec<(usize, usize)>;

fn header(line: &Line) -> Option<Header> {
    let name = |cell: &str| NAMES.iter().position(|name| cell.trim().eq_ignore_ascii_case(name));
    let header: Header = line.cells.iter().filter_map(|(column, cell)| Some((*column, name(cell)?))).collect();
    let has = |wanted| header.iter().any(|(_, name)| NAMES[*name] == wanted);
    (has("citation") && (has("excerpt") || has("quotation")) && (has("source") || has("url"))).then_some(header)
}

/// None where there is no header. Stops one row past the limit, which the caller reports.
pub(super) fn entries(mut lines: impl Iterator<Item = Line>) -> Result<Option<Vec<Entry>>, String> {
    let Some(columns) = lines.by_ref().take(HEADER_WITHIN).find_map(|line| header(&line)) else { return Ok(None) };
    let is_repeated = |wanted: &usize| columns.iter().filter(|(_, name)| name == wanted).count() > 1;
    if let Some(name) = (0..NAMES.len()).find(is_repeated) {
        return Err(format!("It has two columns headed \"{}\". Rename or delete one.", NAMES[name]));
    }
    // The header comes again where two tables were pasted together.
    let rows = lines.filter(|line| !is_header(line) && !is_fence(line)).filter_map(|line| entry(line, &columns));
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
    if named.iter().all(Option::is_none) {
        return None;
    }
    let [citation, source, excerpt, locator, proposition, url, date, current, status, quotation] = named;
    let (number, mut faults, mut warning) = (line.number, Vec::from_iter(line.fault.map(str::to_owned)), None);
    if let Some(((column, _), typed)) = columns.iter().find(|(_, name)| NAMES[*name] == "locator").zip(locator.as_ref())
    {
        let cell = format!("Its locator, {} in cell {}{number},", quoted(typed), column_name(*column));
        if line.dates.contains(column) {
            faults.push(format!("{cell} was turned into a date by the spreadsheet. {RETYPE}"));
        } else if looks_converted(typed) {
            warning = Some(format!(
                "Row {number}: {cell} may have been turned into a date or time by a spreadsheet. {RETYPE}"
            ));
        }
    }
    let quotation = quotation.map(|quote| without_quotation_marks(&quote).to_owned());
    Some(Entry {
        number,
        faults,
        warning,
        citation,
        source,
        excerpt,
        locator,
        proposition,
        url,
        date,
        current,
        status,
        quotation,
    })
}

/// As Excel saves "45:3", "12:5" and "3-5": "45:03:00", "12:05:00 PM", and "5-Mar" or "Mar-05".
fn looks_converted(locator: &str) -> bool {
    let is_number = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let time: Vec<_> = locator.trim_end_matches([' ', 'A', 'P', 'M']).split(':').collect();
    let is_time = matches!(time[..], [page, line, "00"] if is_number(page) && is_number(line));
    let is_day = |(day, month): (&str, &str)| is_number(day) && MONTHS.contains(&month);
    is_time || locator.split_once('-').is_some_and(|(one, other)| is_day((one, other)) || is_day((other, one)))
}

/// "A" for 0, and "AA" for 26.
fn column_name(column: usize) -> String {
    let letter = char::from(b'A' + (column % 26) as u8);
    if column < 26 { letter.to_string() } else { format!("{}{letter}", column_name(column / 26 - 1)) }
}

fn without_quotation_marks(quote: &str) -> &str {
    let inner = quote.strip_prefix(['"', '“']).and_then(|rest| rest.strip_suffix(['"', '”']));
    inner.filter(|inner| !inner.is_empty() && !inner.contains(['"', '“', '”'])).unwrap_or(quote)
}

/// What ends a table that was copied from a chat.
fn is_fence(line: &Line) -> bool {
    matches!(&line.cells[..], [(0, only)] if only.trim() == "```")
}

pub(super) fn is_header(line: &Line) -> bool {
    header(line).is_some()
}
