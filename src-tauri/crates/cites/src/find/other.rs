//! Journals, books, legislative papers and web addresses. They are listed so that an `Id.` after one is no case's.

use super::parenthetical::{court_and_year, is_month};
use super::pinpoint::{self, Pin};
use super::{Found, law, reporter};
use crate::Kind;
use crate::cursor::Cursor;
use crate::table::{self, Class};
use crate::words::{self, Word, is_among};

/// "76 Harv. L. Rev. 441, 450 (1963)", "18 Cong. Rec. 834".
pub(super) fn journal(at: Cursor, floor: usize) -> Option<Found> {
    let (_, after_volume) = at.digits()?;
    let listed = table::names_at(after_volume).into_iter().next();
    let listed = listed.filter(|(entries, _)| entries.iter().any(|it| it.class == Class::Journal));
    let listed =
        listed.and_then(|(_, end)| end.digits().map(|(_, page)| page).or(pinpoint::introduced(end).map(|_| end)));
    let name_end = listed.or_else(|| Some(reporter::unlisted(at)?.end))?;
    let (pin, end) = pinpoint::after_first_page(name_end, None).map_or((None, name_end), |(pin, end)| (Some(pin), end));
    let dated = law::past_year(end);
    let is_known = at.until(name_end).contains("Rev.") || at.until(name_end).contains("Cong.");
    if dated.at == end.at && !is_known && (listed.is_none() || !at.until(name_end).contains('.')) {
        return None;
    }
    let has_title = at.text[..at.at].trim_end().ends_with(',');
    let start = title_start(at.text, floor, at.at).filter(|_| has_title).unwrap_or(at.at);
    Some(Found::work(start, dated, Kind::Other, &at.text[start..name_end.at], pin))
}

/// "H.R. Rep. No. 94-1476, at 5 (1976)", "The Federalist No. 78".
pub(super) fn legislative_paper(at: Cursor, floor: usize) -> Option<Found> {
    let from = at.keyword(&["rep", "doc", "federalist"])?.keyword(&["no"])?;
    let (_, name_end) = law::section(from)?;
    let start = words::title_start(at.text, floor, at.at, 3, |_, _| false);
    let is_chamber =
        start.is_some_and(|start| at.text[start..].starts_with("H.") || at.text[start..].starts_with("S."));
    if at.keyword(&["doc"]).is_some() && !is_chamber {
        return None;
    }
    // "…, 94th Cong., 2d Sess. 5 (1976)".
    let ordinal = |at, word| Cursor::maybe(at, ",").digits()?.1.word()?.1.keyword(&[word]);
    let session = ordinal(name_end, "cong").and_then(|it| ordinal(it, "sess"));
    let pinned = pinpoint::introduced(session.unwrap_or(name_end)).or_else(|| pinpoint::numbers(session?.maybe(",")));
    let (pin, end) = pinned.map_or((None, session.unwrap_or(name_end)), |(pin, end)| (Some(pin), end));
    let start = start.unwrap_or(at.at);
    Some(Found::work(start, law::past_year(end), Kind::Other, &at.text[start..name_end.at], pin))
}

/// Anything else with a title, and a page or an edition, before its date: "Black's Law Dictionary 123 (10th ed. 2014)".
pub(super) fn by_date(at: Cursor, floor: usize) -> Option<Found> {
    let (inside, end) = at.group()?;
    court_and_year(inside)?;
    // California puts a case's year before its volume.
    if reporter::listed(end.maybe(",")).or_else(|| reporter::unlisted(end)).is_some() {
        return None;
    }
    let is_page = |word: &Word| word.text.starts_with(|ch: char| ch.is_ascii_digit()) || word.text == "at";
    let pages = words::before(at.text, floor, at.at).take(4).take_while(is_page).last();
    let is_publication = inside.contains("ed.") || inside.split(' ').any(is_month) || end.eat("¶").is_some();
    let title_end = pages.map_or(at.at, |word| word.start);
    let start = title_start(at.text, floor, title_end).filter(|_| pages.is_some() || is_publication)?;
    // California's treatises have their section after the date, and a deposition its lines.
    if pinpoint::numbers(end).is_some() {
        return None;
    }
    if let Some((pin, end)) = chapter_and_section(end).filter(|_| pages.is_none()) {
        return Some(Found::work(start, end, Kind::Other, &at.text[start..title_end], Some(pin)));
    }
    if matches!(at.text[start..title_end].trim_end(), "No." | "Nos.") {
        return Some(Found::work(start, end, Kind::Other, &at.text[start..at.at], None));
    }
    let from = Cursor::new(at.text, title_end);
    let pin = pinpoint::introduced(from).or_else(|| pinpoint::numbers(from)).map(|(pin, _)| pin);
    Some(Found::work(start, end, Kind::Other, &at.text[start..title_end], pin))
}

/// After a California treatise's date: "Appeal, § 202", "¶ 10:271".
fn chapter_and_section(mut at: Cursor) -> Option<(Pin, Cursor)> {
    for _ in 0..6 {
        let Some((_, after)) = at.word().filter(|(word, _)| word.starts_with(char::is_uppercase) || word.len() < 4)
        else {
            break;
        };
        at = after;
    }
    let from = at.maybe(",");
    let (_, end) = law::section(from.one_of("§¶")?)?;
    Some((Pin::section(from.until(end)), end))
}

pub(super) fn title_start(text: &str, floor: usize, end: usize) -> Option<usize> {
    const SMALL: &str = "a an and as at by for from in of on or the to with et al";
    let joins = |word: &Word, _: &str| word.is_capitalised() || word.text == "&" || is_among(SMALL, &word.key());
    words::title_start(text, floor, end, 24, joins)
}

pub(super) fn web_address(at: Cursor) -> Option<Found> {
    ["http://", "https://", "www."].iter().find_map(|scheme| at.touching(scheme))?;
    let address =
        at.until(at.skip(|ch| !ch.is_whitespace())).trim_end_matches(['.', ',', ';', ')', ']', '>', '”', '"']);
    Some(Found::work(at.at, at.ahead(address.len()), Kind::Other, address, None))
}
