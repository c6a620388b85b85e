//! A court's own number for a case.

use super::reporter;
use crate::cursor::{Cursor, DASHES, tidy};

const LEADS: [&str; 11] = ["case", "civil", "civ", "action", "a", "c", "crim", "criminal", "docket", "appeal", "cause"];

/// "No. 19-1392", "Civ. A. No. 12 Civ. 345 (JSR)", or a bare "2:19-cv-1234".
pub(super) fn number(start: Cursor) -> Option<(String, Cursor)> {
    let mut lead = start;
    for _ in 0..3 {
        lead = lead.keyword(&LEADS).unwrap_or(lead);
    }
    let introduced = lead.keyword(&["no", "nos"]).map(|at| at.maybe(":"));
    let from = introduced.unwrap_or(start);
    let mut end = from;
    for _ in 0..8 {
        // A list goes on only with another number.
        let listed = end.eat(",").or_else(|| end.eat("&")).filter(|it| end.at > from.at && it.digits().is_some());
        let next = listed.unwrap_or(end);
        if reporter::listed(next).is_some_and(|read| read.is_plain) {
            break;
        }
        let Some(after) = piece(next) else { break };
        end = after;
    }
    let written = from.until(end);
    let is_bare_number = written.contains(|ch| DASHES.contains(ch)) && written.matches(char::is_numeric).count() > 3;
    if !written.contains(char::is_numeric) || (introduced.is_none() && !(is_bare_number && start.digits().is_some())) {
        return None;
    }
    // The judge's initials.
    let initials = end.group().filter(|(inside, _)| inside.len() < 9 && inside.chars().all(char::is_uppercase));
    Some((tidy(written), initials.map_or(end, |(_, after)| after)))
}

fn piece(at: Cursor) -> Option<Cursor> {
    let start = at.spaced();
    let mut end = start;
    while end.at - start.at < 40 {
        end = end.skip(|ch| ch.is_alphanumeric() || DASHES.contains(ch) || matches!(ch, ':' | '/'));
        match end.touching(".").filter(|after| after.is_glued()) {
            Some(after) => end = after,
            None => break,
        }
    }
    let piece = start.until(end);
    if matches!(piece, "Civ" | "CIV" | "CIV.A" | "Civ.A" | "Cr" | "Crim" | "Misc" | "cv" | "A") {
        return Some(end.touching(".").unwrap_or(end));
    }
    let is_code = piece.contains(char::is_numeric) || !piece.contains(char::is_lowercase);
    (!piece.is_empty() && is_code).then_some(end)
}
