//! The two file formats of an evidence table. Each gives the rows and any warnings, or the reason that it cannot.

use std::io::{self, Cursor, Read};

use calamine::{Data, ExcelDateTime, Reader, SheetVisible, Xlsx};

use super::columns::{self, Entry, Line, NO_HEADER};
use crate::limits::{MEGABYTE, TABLE_BYTES};
use model::quoted;

pub(super) type Table = (Vec<Entry>, Vec<String>);

/// In days. Excel reads no more than 9,999 hours as a time.
const LONGEST_TIME: f64 = 417.0;

const SEPARATORS: &[u8] = b",;\t|";
const HEAD_BYTES: usize = 16_384;

const UNCLOSED: &str =
    "A quotation mark in it is never closed, so later rows may have been read as part of it. Close the mark.";
const TOO_WIDE: &str =
    "It has more cells than the header has. Put quotation marks round any cell that holds the separator.";

pub(super) fn read_text(bytes: &[u8]) -> Result<Table, String> {
    let text = plain_text(bytes);
    // Only the right separator splits the header into its headings.
    let mut readings = SEPARATORS.iter().map(|separator| columns::entries(text_lines(&text, *separator)));
    Ok((readings.find_map(Result::transpose).ok_or(NO_HEADER)??, Vec::new()))
}

/// Reads only the start.
pub(super) fn has_header(bytes: &[u8]) -> bool {
    let text = plain_text(&bytes[..bytes.len().min(HEAD_BYTES)]);
    SEPARATORS.iter().any(|separator| text_lines(&text, *separator).any(|line| columns::is_header(&line)))
}

fn plain_text(bytes: &[u8]) -> String {
    files::decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

fn text_lines(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let mut reader =
        csv::ReaderBuilder::new().has_headers(false).flexible(true).delimiter(separator).from_reader(text.as_bytes());
    let mut record = csv::StringRecord::new();
    let (mut number, mut start, mut width) = (0, 0, None);
    std::iter::from_fn(move || {
        reader.read_record(&mut record).ok().filter(|has_more| *has_more)?;
        let end = reader.position().byte() as usize;
        let raw = text.get(std::mem::replace(&mut start, end)..end)?;
        // The reader passes over empty lines, which a spreadsheet numbers.
        number += 1 + raw.bytes().take_while(|byte| *byte == b'\n').count();
        let cells: Vec<_> = record
            .iter()
            .enumerate()
            .filter(|(_, cell)| !cell.trim().is_empty())
            .map(|(at, cell)| (at, cell.to_owned()))
            .collect();
        let fault = if raw.trim().contains('\n') && raw.matches('"').count() % 2 == 1 {
            Some(UNCLOSED)
        } else {
            cells.last().zip(width).is_some_and(|((last, _), width)| *last >= width).then_some(TOO_WIDE)
        };
        let line = Line { number, cells, dates: Vec::new(), fault };
        width = width.or_else(|| columns::is_header(&line).then_some(record.len()));
        Some(line)
    })
}

pub(super) fn read_workbook(bytes: &[u8]) -> Result<Table, String> {
    check_unpacked_size(bytes)?;
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let visible = workbook.sheets_metadata().iter().filter(|sheet| sheet.visible == SheetVisible::Visible);
    let names: Vec<_> = visible.map(|sheet| sheet.name.clone()).collect();
    let (mut first, mut warnings) = (None, Vec::new());
    for name in names {
        match columns::entries(sheet_lines(&mut workbook, &name)?.into_iter())? {
            Some(entries) if first.is_none() => first = Some(entries),
            Some(_) => warnings.push(format!(
                "Only the first sheet of evidence was read, and not {}. Move its rows to the first sheet.",
                quoted(&name)
            )),
            None => {}
        }
    }
    Ok((first.ok_or(NO_HEADER)?, warnings))
}

/// Reads cell by cell: the library's grid would be as large as the sheet's farthest cell makes it.
fn sheet_lines(workbook: &mut Xlsx<Cursor<&[u8]>>, name: &str) -> Result<Vec<Line>, String> {
    let mut cells = match workbook.worksheet_cells_reader(name) {
        Err(calamine::XlsxError::NotAWorksheet(_)) => return Ok(Vec::new()),
        cells => cells.map_err(damaged)?,
    };
    let mut lines = Vec::<Line>::new();
    // One long shared string may stand in any number of cells.
    let mut room = TABLE_BYTES as usize;
    while let Some(cell) = cells.next_cell().map_err(damaged)? {
        let (text, is_date) = match Data::from(cell.get_value().clone()) {
            Data::Empty => continue,
            Data::DateTime(time) => page_and_line(&time).map_or_else(|| (day(&time), true), |typed| (typed, false)),
            other => (other.to_string(), false),
        };
        room = room.checked_sub(text.len() + size_of::<Line>()).ok_or_else(too_large)?;
        let (row, column) = cell.get_position();
        let (number, column) = (row as usize + 1, column as usize);
        if lines.last().is_none_or(|line| line.number != number) {
            lines.push(Line { number, cells: Vec::new(), dates: Vec::new(), fault: None });
        }
        if let Some(line) = lines.last_mut() {
            line.cells.push((column, text));
            line.dates.extend(is_date.then_some(column));
        }
    }
    Ok(lines)
}

/// Excel takes a typed "12:5" for hours and minutes, and keeps it as a number of days.
fn page_and_line(time: &ExcelDateTime) -> Option<String> {
    let days = time.as_f64();
    let seconds = (days * 86_400.0).round() as u64;
    let is_time = (0.0..LONGEST_TIME).contains(&days) && (time.is_duration() || days.fract() != 0.0);
    (is_time && seconds.is_multiple_of(60)).then(|| format!("{}:{}", seconds / 3_600, seconds / 60 % 60))
}

fn day(time: &ExcelDateTime) -> String {
    let (year, month, day, ..) = time.to_ymd_hms_milli();
    format!("{year:04}-{month:02}-{day:02}")
}

/// Counts what really comes out, since an archive can lie about its sizes.
fn check_unpacked_size(bytes: &[u8]) -> Result<(), String> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut room = TABLE_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = io::copy(&mut part.take(room + 1), &mut io::sink()).map_err(damaged)?;
        room = room.checked_sub(size).ok_or_else(too_large)?;
    }
    Ok(())
}

fn damaged(error: impl std::fmt::Display) -> String {
    format!(
        "It is damaged, has a password or is not an Excel workbook ({error}). Save it again as .xlsx, with no password."
    )
}

fn too_large() -> String {
    format!("Unpacked, it is past the limit of {} MB. Split it into smaller tables.", TABLE_BYTES / MEGABYTE)
}
