//! `Id.`, `supra` and "Ross at 824".

use super::pinpoint::{self, Pin};
use super::{Case, Found, What, case, law, name, reporter};
use crate::cursor::Cursor;
use crate::{Kind, words};

pub(super) fn form(at: Cursor, floor: usize) -> Option<Found> {
    let (word, end) = at.word()?;
    match word {
        "Id" | "id" | "Ibid" | "ibid" => id(at, end),
        "supra" | "Supra" => supra(at, end, floor),
        "ante" | "Ante" | "post" | "Post" => {
            let (pin, end) = pinpoint::introduced(end).filter(|_| end.eat(",").is_some())?;
            let is_name = words::before(at.text, floor, at.at).next().is_some_and(|it| {
                !it.is_last() && !it.is_opener() && !it.has_comma() && !at.text[..at.at].ends_with('(')
            });
            (!is_name).then(|| Found::new(at.at, end, What::Elsewhere, Some(pin)))
        }
        "at" => {
            let (pin, end) = pinpoint::introduced(at)?;
            let name = name::before(at.text, floor, at.at).filter(|name| !is_own_part(&name.written))?;
            Some(Found::new(name.start, end, What::NameAt(name.written), Some(pin)))
        }
        // In brackets after a citation it has been taken as that one's pinpoint.
        "slip" | "Slip" if floor == 0 || at.text[floor..at.at].trim() != "(" => {
            let (pin, end) = pinpoint::slip(at)?;
            Some(match name::before(at.text, floor, at.at) {
                Some(name) => Found::new(name.start, end, What::NameAt(name.written), Some(pin)),
                None => Found::work(at.at, end, Kind::Record, "Slip op.", Some(pin)),
            })
        }
        _ => None,
    }
}

/// Another part of the brief itself.
fn is_own_part(name: &str) -> bool {
    let first = name.split([' ', ',']).next().unwrap_or(name);
    matches!(first, "Supra" | "Infra" | "Part" | "Parts" | "Section" | "Sections" | "Point" | "Argument" | "Background")
}

fn id<'a>(start: Cursor<'a>, word_end: Cursor<'a>) -> Option<Found> {
    let stop = word_end.eat(".");
    let mut end = stop.unwrap_or(word_end);
    let bare = || {
        pinpoint::numbers(end.maybe(","))
            .filter(|(_, after)| stop.is_some() && start.until(word_end).len() == 2 && after.word().is_none())
    };
    let pinned = pinpoint::introduced(end).or_else(|| section(end)).or_else(|| pinpoint::note_alone(end)).or_else(bare);
    if pinned.is_none() && (stop.is_none() && start.until(word_end).len() == 2 || is_noun(start)) {
        return None;
    }
    let pin = pinned.map(|(pin, after)| {
        end = after;
        pin
    });
    let blanks = pinpoint::blanks(end).filter(|_| pin.is_none() && end.maybe(",").keyword(&["at"]).is_some());
    end = blanks.unwrap_or(end);
    let pin = pin.or_else(|| blanks.map(|_| Pin::blank()));
    let mut parallels = Vec::new();
    if let Some(first) = end.eat(",").and_then(reporter::listed).filter(|read| read.is_plain) {
        (parallels, end) = case::parallels(first);
    }
    Some(Found::new(start.at, end, What::Id(parallels), pin))
}

/// As in "a photo id." and "the user id.".
fn is_noun(start: Cursor) -> bool {
    let previous = words::before(start.text, 0, start.at).next();
    start.rest().starts_with("id")
        && start.text[..start.at].ends_with(' ')
        && previous.is_some_and(|word| {
            word.text.ends_with(char::is_lowercase) && !word.is_opener() && !word.text.ends_with("ing")
        })
}

fn section(at: Cursor) -> Option<(Pin, Cursor)> {
    let at = at.maybe(",");
    let from = at.keyword(&["at"]).unwrap_or(at);
    let end = from.eat("§").and_then(|sign| law::section(sign.maybe("§"))).map(|(_, end)| end);
    let end = end.or_else(|| law::subdivisions(from))?;
    Some((Pin::section(from.until(end)), end))
}

fn supra<'a>(start: Cursor<'a>, mut end: Cursor<'a>, floor: usize) -> Option<Found> {
    // With no name it points to another part of the brief.
    let name = name::before(start.text, floor, start.at).or_else(|| {
        let head = start.text[floor..start.at].trim_end().strip_suffix('(')?;
        name::before(start.text, floor, floor + head.len())
    })?;
    if is_own_part(&name.written) {
        return None;
    }
    if let Some(first) = reporter::listed(end.maybe(",")) {
        let from = name.start;
        let (cites, end) = case::parallels(first);
        let mut case = Case { name: Some(name), cites, is_supra: true, ..Case::default() };
        let (pin, end) = case::tail(&mut case, end);
        return Some(Found::new(from, end, What::Case(case), pin));
    }
    if let Some((_, after)) = end.maybe(",").keyword(&["note", "n"]).and_then(Cursor::digits) {
        end = after;
    }
    // "supra p. 12" is a page of the brief itself.
    let is_own_page = end.keyword(&["p", "pp"]).is_some();
    let (pin, end) = match pinpoint::introduced(end.touching(".").unwrap_or(end)).or_else(|| section(end)) {
        Some((pin, after)) => (Some(pin).filter(|_| !is_own_page), after),
        None => (None, pinpoint::blanks(end).filter(|_| end.maybe(",").word().is_some()).unwrap_or(end)),
    };
    Some(Found::new(name.start, end, What::Supra(name.written), pin))
}
