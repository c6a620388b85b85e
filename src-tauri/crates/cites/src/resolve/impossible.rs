//! Citations that cannot exist. The list's years are rough for most reporters, so only the well-known ones are judged.

use crate::table::{self, key};
use crate::{Authority, ReporterCite};

/// Each stands for all of its series.
const JUDGED: [&str; 15] =
    ["f", "fsupp", "fappx", "a", "ne", "nw", "p", "se", "so", "sw", "cal", "calapp", "calrptr", "ny", "led"];
/// Series overlap, and a decision may be printed years after it is made.
const YEARS_EARLY: u16 = 5;
const YEARS_LATE: u16 = 2;
/// The list has every series that had begun by this year.
const LISTED_THROUGH: u16 = 2025;

pub(super) fn reason(authority: &Authority) -> Option<String> {
    authority.cites.iter().find_map(|cite| of_cite(cite, authority.year)).or_else(|| of_court(authority))
}

fn of_court(authority: &Authority) -> Option<String> {
    let court = authority.court.as_ref().filter(|court| court.ends_with(" Cir."))?;
    let is_supreme = |cite: &ReporterCite| matches!(cite.reporter.as_str(), "U.S." | "S. Ct.");
    let reporter = &authority.cites.first().filter(|_| authority.cites.iter().all(is_supreme))?.reporter;
    Some(format!("{reporter} reports the Supreme Court, so it has no decision of the {court}"))
}

fn of_cite(cite: &ReporterCite, year: Option<u16>) -> Option<String> {
    let (reporter, spelt) = (&cite.reporter, key(&cite.reporter));
    let (family, series) = spelt.split_at(spelt.find(|ch: char| ch.is_ascii_digit()).unwrap_or(spelt.len()));
    if !JUDGED.contains(&family) || series.len() > 3 {
        return None;
    }
    let Some(entry) = table::entries(&spelt).and_then(<[_]>::first) else {
        return year.filter(|year| *year <= LISTED_THROUGH).map(|year| format!("There was no {reporter} in {year}."));
    };
    // West begins a new series after volume 999.
    if cite.volume.len() > 3 {
        return Some(format!("{reporter} has no volume {}.", cite.volume));
    }
    let year = year?;
    if let Some(first) = entry.first_year.filter(|first| year + YEARS_EARLY < *first) {
        return Some(format!("{reporter} began in {first}, so it has no decision of {year}."));
    }
    let last = entry.last_year.filter(|last| year > last + YEARS_LATE)?;
    Some(format!("{reporter} ended in {last}, so it has no decision of {year}."))
}
