//! Rules of court.

use super::pinpoint::Pin;
use super::{Found, What, Work, law};
use crate::Kind;
use crate::cursor::{Cursor, tidy};
use crate::table::key;
use crate::words::{self, Word, is_among};

/// Between "R." or "Rule" and the number.
const SUBJECTS: &str = "of civ civil crim criminal app appellate evid evidence bankr bankruptcy p proc pro procedure prac \
    practice ct court prof profl professional conduct ann";
/// Before "R.", which is otherwise the record.
const COURTS: &str = "fed sup ct cir l loc local civ evid app crim bankr";
const INITIALS: [&str; 13] =
    ["FRCP", "FRE", "FRAP", "FRCrP", "LCR", "LCvR", "LR", "MCR", "MRE", "CrR", "RAP", "CRC", "TRCP"];
const SPELLED_OUT: [(&str, &str); 4] =
    [("FRCP", "Fed. R. Civ. P."), ("FRE", "Fed. R. Evid."), ("FRAP", "Fed. R. App. P."), ("FRCrP", "Fed. R. Crim. P.")];

/// "Fed. R. Civ. P. 12(b)(6)", "Federal Rule of Evidence 702", "Cal. Rules of Court, rule 8.204", "Rule 56".
pub(super) fn court_rule(at: Cursor, floor: usize) -> Option<Found> {
    let (word, after) = at.word()?;
    if !matches!(word, "R" | "Rule" | "Rules" | "rule") && !INITIALS.contains(&word) {
        return None;
    }
    let mut from = if word == "R" { after.maybe(".") } else { after };
    let bare_end = from.at;
    for _ in 0..5 {
        let Some((_, end)) = from.word().filter(|(word, _)| *word == "A" || is_among(SUBJECTS, &key(word))) else {
            break;
        };
        from = end.touching(".").unwrap_or(end);
    }
    let has_subject = from.at > bare_end;
    from = from.maybe(",").keyword(&["rule"]).unwrap_or(from);
    let (number, end) = law::section(from)?;
    let joins = |word: &Word, _: &str| word.text.starts_with(|ch: char| ch.is_ascii_digit()) && !word.has_comma();
    let previous = words::before(at.text, floor, at.at).next();
    let is_of_court = previous.is_some_and(|it| !it.has_comma() && is_among(COURTS, &it.key()));
    let start =
        words::title_start(at.text, floor, at.at, 3, joins).filter(|_| previous.is_some_and(|it| !it.has_comma()));
    // New Jersey's "R. 4:46-2(c)" is told from a page and its lines by the subsection.
    let is_new_jerseys = number.contains(':') && from.until(end).ends_with(')');
    if word == "R" && !has_subject && !is_of_court && !is_new_jerseys {
        return None;
    }
    let pin = Some(Pin::section(from.until(end))).filter(|pin| pin.written != number);
    if start.is_none() && !has_subject && !is_new_jerseys && !INITIALS.contains(&word) {
        return (word != "rule").then(|| Found::new(at.at, end, What::Section(number.to_owned()), pin));
    }
    let spelled_out = SPELLED_OUT.iter().find(|(initials, _)| *initials == word).map(|(_, code)| *code);
    let start = start.filter(|_| spelled_out.is_none()).map_or(at.at, |start| with_ordinal(at.text, floor, start));
    let code = tidy(spelled_out.unwrap_or(&at.text[start..from.at]));
    let work = Work { kind: Kind::Law, name: format!("{code} {number}"), section: Some((code, number.to_owned())) };
    Some(Found::new(start, end, What::Work(work), pin))
}

/// The "9th" of "9th Cir. R. 36-3".
fn with_ordinal(text: &str, floor: usize, start: usize) -> usize {
    let is_ordinal =
        |word: &Word| word.text.starts_with(|ch: char| ch.is_ascii_digit()) && word.text.ends_with(['t', 'd', 'h']);
    let ordinal = words::before(text, floor, start).next().filter(is_ordinal);
    ordinal.filter(|_| text[start..].starts_with("Cir")).map_or(start, |word| word.start)
}
