//! A case's citation: its name, docket number, parallel reporters, court and year.

use super::name::{self, Name};
use super::parenthetical::court_and_year;
use super::pinpoint::{self, Pin};
use super::{Case, Cited, Found, What, docket, reporter};
use crate::cursor::Cursor;
use crate::words::{self, Word};

const MOST_PARALLELS: usize = 6;
/// "Ames, 2 Tr. at 45" is shaped like the short form of a case in a reporter that is on no list.
const RECORD_VOLUMES: [&str; 10] = ["Tr.", "Dep.", "Depo.", "R.", "Rec.", "R.R.", "C.R.", "R.T.", "C.T.", "J.A."];

pub(super) fn by_reporter(at: Cursor, floor: usize) -> Option<Found> {
    let listed = reporter::listed(at);
    let is_listed = listed.is_some();
    let first = listed.or_else(|| reporter::unlisted(at).filter(|_| !reporter::is_code_or_journal(at)))?;
    let (is_plain, is_short) = (first.is_plain, first.cited.is_short);
    let (mut case, start) = head(at, floor);
    let (cites, end) = parallels(first);
    case.cites = cites;
    let (pin, end) = tail(&mut case, end);
    let has_whole_name = case.name.as_ref().is_some_and(|name| !name.parties.is_empty());
    let is_vouched = if is_short {
        let is_record = case.cites.iter().any(|it| RECORD_VOLUMES.contains(&it.cite.reporter.as_str()));
        (is_listed || !is_record) && case.name.is_some() && at.text[..at.at].trim_end().ends_with(',')
    } else {
        has_whole_name && (is_listed || case.year.is_some()) || is_listed && case.year.is_some()
    };
    (is_plain || is_vouched).then(|| Found::new(start, end, What::Case(case), pin))
}

pub(super) fn by_docket(at: Cursor, floor: usize) -> Option<Found> {
    let (docket, mut end) = docket::number(at)?;
    let (mut case, start) = head(at, floor);
    case.docket = Some(docket);
    // Louisiana has the page and the date before the reporter: "2019-0123, p. 4 (La. 5/1/19), 271 So. 3d 12".
    let dated = pinpoint::introduced(end).map_or(end, |(_, after)| after).group();
    let dated = dated.filter(|(inside, _)| inside.starts_with("La.") && inside.contains('/'));
    if let Some((inside, after)) = dated {
        (case.court, end) = (inside.rsplit_once(' ').map(|(court, _)| court.to_owned()), after.maybe(";"));
    }
    if let Some(first) = reporter::listed(end.maybe(",")).filter(|read| read.is_plain) {
        (case.cites, end) = parallels(first);
    }
    // "No. 19-1392, ECF No. 27 (D. Mass. 2020)" cites a filing, which is read in its own right.
    let own_pin = pinpoint::introduced(end).filter(|_| case.cites.is_empty());
    let (slip, end) = tail(&mut case, own_pin.as_ref().map_or(end, |(_, end)| *end));
    let pin = slip.or(own_pin.map(|(pin, _)| pin));
    let has_whole_name = case.name.as_ref().is_some_and(|name| !name.parties.is_empty());
    let follows_comma = at.text[..at.at].trim_end().ends_with(',');
    // In "School District No. 1, 551 U.S. 701" the number is part of the name.
    let is_apart = follows_comma || case.name.is_none() || case.docket.as_ref().is_some_and(|it| it.len() > 4);
    let is_slip = pin.as_ref().is_some_and(|pin| pin.unit == pinpoint::Unit::Slip);
    let has_database = case.cites.iter().any(|cited| reporter::is_database(&cited.cite.reporter));
    let is_case =
        is_slip || has_database || (has_whole_name && (follows_comma || case.year.is_some() || case.court.is_some()));
    (is_apart && is_case).then(|| Found::new(start, end, What::Case(case), pin))
}

/// California's unreported "People v. Ames (Mar. 3, 2021, B301234)".
pub(super) fn by_date_and_docket(at: Cursor, floor: usize) -> Option<Found> {
    let (inside, end) = at.group().filter(|(_, end)| reporter::listed(end.maybe(",")).is_none())?;
    let (court, year) = court_and_year(inside)?;
    let docket = inside.rsplit(' ').next().filter(|it| {
        it.len() == 7 && it.starts_with(char::is_uppercase) && it.chars().skip(1).all(|ch| ch.is_ascii_digit())
    })?;
    let name = name::before(at.text, floor, at.at).filter(|name| !name.parties.is_empty())?;
    let start = name.start;
    let case = Case { name: Some(name), docket: Some(docket.to_owned()), court, year: Some(year), ..Case::default() };
    Some(Found::new(start, end, What::Case(case), None))
}

/// What stands before the numbers: the name, "supra", and in California the court and year.
fn head(at: Cursor, floor: usize) -> (Case, usize) {
    let (mut case, mut start) = (Case::default(), at.at);
    let before = at.text[floor..start].trim_end();
    if let Some(inside) = before.strip_suffix(',').unwrap_or(before).strip_suffix(')')
        && let Some((open, _)) = inside.char_indices().rev().take(100).find(|(_, ch)| *ch == '(')
        && let Some((court, year)) = court_and_year(&inside[open + 1..])
    {
        (case.court, case.year, start) = (court, Some(year), floor + open);
        let docket = inside[open..].find("No.").and_then(|no| docket::number(Cursor::new(inside, open + no)));
        case.docket = docket.map(|(number, _)| number);
    }
    if let Some(district) = ohio_district(at.text, floor, start) {
        (case.court, start) = (Some("Ohio Ct. App.".to_owned()), district);
    }
    case.name = name::before(at.text, floor, start).filter(|name| is_name(name, at.text, start, case.year.is_some()));
    // New York puts the citation in brackets after the name.
    if let Some(head) = before.strip_suffix('(').filter(|_| case.name.is_none()) {
        case.name = name::before(at.text, floor, floor + head.len()).filter(|name| !name.parties.is_empty());
    }
    let start = case.name.as_ref().map_or(start, |name| name.start);
    (case, start)
}

/// Where the "8th Dist. Cuyahoga" before a docket number begins.
fn ohio_district(text: &str, floor: usize, end: usize) -> Option<usize> {
    let mut words = words::before(text, floor, end).take(4).skip_while(|word| word.text != "Dist.").skip(1);
    let is_ordinal =
        |word: &Word| word.text.starts_with(|ch: char| ch.is_ascii_digit()) && word.text.ends_with(['t', 'd', 'h']);
    let start = words.next().filter(is_ordinal)?.start;
    (text[..start].ends_with(", ") && text[end..].starts_with("No")).then_some(start)
}

/// A short name is parted from its citation by a comma or a year. Otherwise it is only the sentence's last word.
fn is_name(name: &Name, text: &str, end: usize, has_year: bool) -> bool {
    !name.parties.is_empty() || has_year || text[..end].trim_end().ends_with(',')
}

/// The first citation and those parallel to it, each with its pinpoint.
pub(super) fn parallels(first: reporter::Read) -> (Vec<Cited>, Cursor) {
    let (mut cites, mut read, mut is_bracketed) = (Vec::<Cited>::new(), first, false);
    loop {
        let (mut cited, mut end) = (read.cited, read.end);
        // New York marks a decision that is only listed in the reporter.
        end = end.touching("[A]").or(end.touching("(A)")).unwrap_or(end);
        let first_page = cited.cite.page.as_ref().and_then(|page| page.parse().ok());
        let is_paged = !reporter::is_neutral(&cited.cite) && !reporter::is_database(&cited.cite.reporter);
        if let Some((pin, after)) = pinpoint::after_first_page(end, first_page.filter(|_| is_paged)) {
            (cited.pin, end) = (Some(pin), after);
        } else if let Some(after) = pinpoint::blanks(end) {
            end = after;
        }
        cites.push(cited);
        if let Some(closed) = end.eat("]").filter(|_| is_bracketed) {
            (end, is_bracketed) = (closed, false);
        }
        // Michigan parts them with a semicolon, and California brackets them.
        let next = end.one_of(",;[").and_then(reporter::listed).filter(|next| {
            let is_new = cites.iter().all(|it| it.cite.reporter != next.cited.cite.reporter);
            let is_alike = end.eat(";").is_none() || is_regional(&next.cited) && !next.cited.is_short;
            is_new && is_alike && cites.len() < MOST_PARALLELS
        });
        let Some(next) = next else { return (cites, end) };
        is_bracketed |= end.eat("[").is_some();
        read = next;
    }
}

fn is_regional(cited: &Cited) -> bool {
    ["N.W.", "N.E.", "S. Ct.", "L. Ed."].iter().any(|it| cited.cite.reporter.starts_with(it))
}

/// The court and year, and a slip opinion's page before or after them.
pub(super) fn tail<'a>(case: &mut Case, mut end: Cursor<'a>) -> (Option<Pin>, Cursor<'a>) {
    let mut slip = None;
    if let Some((pin, after)) = pinpoint::slip(end.maybe(",")) {
        (slip, end) = (Some(pin), after);
    }
    // Federal Cases numbers each decision: "(No. 15,510)".
    if let Some((_, after)) = end.group().filter(|(inside, _)| inside.starts_with("No.") && inside.len() < 14) {
        end = after;
    }
    if case.year.is_none()
        && let Some((inside, after)) = end.group().or_else(|| end.eat(",")?.group())
        && let Some((court, year)) = court_and_year(inside)
    {
        (case.court, case.year, end) = (court, Some(year), after);
        if let Some((pin, after)) = pinpoint::slip(end.maybe(",")) {
            (slip, end) = (Some(pin), after);
        }
    }
    (slip, end)
}
