//! A volume, a reporter and a page.

use super::Cited;
use super::pinpoint;
use crate::ReporterCite;
use crate::cursor::{Cursor, DASHES, tidy};
use crate::table::{self, Class, Entry, key};

pub(crate) struct Read<'a> {
    pub cited: Cited,
    /// Before any pinpoint.
    pub end: Cursor<'a>,
    /// It could be nothing else. "2 App. 45" and "5 Mar. 2020" need a case's name or year to vouch for them.
    pub is_plain: bool,
}

pub(crate) fn listed(start: Cursor) -> Option<Read> {
    let (volume, after) = volume(start)?;
    let is_year = is_year(volume);
    // As in "2020-Ohio-1234".
    let dashed = after.one_of(DASHES).filter(|_| is_year);
    let from = dashed.unwrap_or(after);
    for (entries, end) in table::names_at(from) {
        let preferred = if is_year { Class::Neutral } else { Class::Case };
        let entry = entries.iter().find(|it| it.class == preferred).or(entries.first())?;
        if matches!(entry.class, Class::Law | Class::Journal) {
            return None;
        }
        let before_page = if dashed.is_some() { end.one_of(DASHES) } else { Some(past_nominative(end)) };
        let Some(mut read) = before_page.and_then(|at| with_page(start, volume, entry.standard, at)) else { continue };
        read.is_plain = is_plain(entry, from.until(end), is_year);
        return Some(read);
    }
    None
}

/// Shaped like a citation, though in no list: capitalised abbreviations between two numbers.
pub(crate) fn unlisted(start: Cursor) -> Option<Read> {
    let (volume, from) = volume(start)?;
    let mut end = from;
    for _ in 0..7 {
        let Some((_, after)) = end.maybe("&").word().filter(|(word, _)| word.starts_with(char::is_uppercase)) else {
            break;
        };
        end = after.touching(".").unwrap_or(after);
    }
    if !from.until(end).contains('.') {
        return None;
    }
    let series = end.digits().filter(|(_, at)| at.is_glued()).and_then(|(_, at)| at.keyword(&["d", "th", "nd", "rd"]));
    let end = series.unwrap_or(end);
    with_page(start, volume, &tidy(from.until(end)), end)
}

pub(crate) fn is_code_or_journal(start: Cursor) -> bool {
    let names = volume(start).map(|(_, after)| table::names_at(after)).unwrap_or_default();
    names.first().is_some_and(|(entries, _)| entries.iter().all(|it| matches!(it.class, Class::Law | Class::Journal)))
}

fn volume(start: Cursor<'_>) -> Option<(&str, Cursor<'_>)> {
    start.digits().filter(|(volume, _)| volume.len() <= 4 && !volume.starts_with('0'))
}

fn is_year(volume: &str) -> bool {
    volume.parse().is_ok_and(|year: u16| (1900..2100).contains(&year))
}

fn is_plain(entry: &Entry, written: &str, is_year: bool) -> bool {
    if entry.class == Class::Neutral {
        return is_year && entry.key == key(entry.standard);
    }
    let has_series = entry.key.contains(|ch: char| ch.is_ascii_digit()) && entry.key.len() > 2;
    let is_abbreviated = written.contains('.') || matches!(written, "US" | "Ohio" | "Idaho" | "Iowa" | "Utah");
    let is_standard = entry.key == key(entry.standard);
    has_series
        || (is_year && is_database(entry.standard))
        || (is_abbreviated && is_standard)
        || written.matches('.').count() > 1 && entry.key.len() > 3
        || matches!(entry.key, "sct" | "led" | "fappx" | "fedappx" | "nyslipop" | "cranch")
}

pub(crate) fn is_database(reporter: &str) -> bool {
    reporter == "WL" || reporter.ends_with("LEXIS")
}

/// Its "page" is the decision's number.
pub(crate) fn is_neutral(cite: &ReporterCite) -> bool {
    is_year(&cite.volume) && !is_database(&cite.reporter)
}

/// "5 U.S. (1 Cranch) 137".
fn past_nominative(at: Cursor) -> Cursor {
    let is_reporter = |inside: &str| {
        let name = inside.trim_start_matches(|ch: char| ch.is_ascii_digit());
        inside.len() < 24 && table::entries(&key(name)).is_some_and(|same| !same.is_empty())
    };
    at.group().filter(|(inside, _)| is_reporter(inside)).map_or(at, |(_, end)| end)
}

fn with_page<'a>(start: Cursor<'a>, volume: &str, reporter: &str, at: Cursor<'a>) -> Option<Read<'a>> {
    let mut cite = ReporterCite { volume: volume.to_owned(), reporter: reporter.to_owned(), page: None };
    let (mut end, mut is_short) = (at, false);
    if let Some((page, after)) = at.digits() {
        end = if is_neutral(&cite) { past_suffix(after) } else { after };
        if end.is_glued() || page.len() > 9 {
            return None;
        }
        cite.page = Some(if is_neutral(&cite) { at.until(end) } else { page }.to_owned());
    } else if let Some(after) = pinpoint::blank(at) {
        end = after;
    } else {
        let pages = at.maybe(",").keyword(&["at"])?;
        is_short = pinpoint::blank(pages).is_some() || pinpoint::introduced(at).is_some();
        if !is_short {
            return None;
        }
    }
    Some(Read { cited: Cited { cite, span: start.spaced().at..end.at, is_short, pin: None }, end, is_plain: false })
}

/// The mark of an unpublished or amended decision: "23N", "120583-U", "51350(U)".
fn past_suffix(at: Cursor) -> Cursor {
    let suffixes = ["(U)", "[U]", "-U", "-B", "N", "A", "U"];
    suffixes.iter().find_map(|suffix| at.touching(suffix)).filter(|end| !end.is_glued()).unwrap_or(at)
}
