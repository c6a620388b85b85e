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

/// "Fed. R. Civ. P. 12(b)(6)", "Federal Rule of Evidence 702", "Cal. Rules of Court, rule 8.204", "Rule 56".
pub(super) fn court_rule(at: Cursor, floor: usize) -> Option<Found> {
    let (word, after) = at.word()?;
    if !matches!(word, "R" | "Rule" | "Rules" | "rule") && !INITIALS.contains(&word) {
        return None;
    }
    let mut from = if word == "R" { after.maybe(".") } else { after };
    let bare_end = from.at;
    for _ in 0..5 {
        let Some((_, end)) = from.word().filter(|(word, _)| is_among(SUBJECTS, &key(word))) else { break };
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
    if word == "R" && !has_subject && !is_of_court {
        return None;
    }
    let pin = Some(Pin::section(from.until(end))).filter(|pin| pin.written != number);
    if start.is_none() && !has_subject && !INITIALS.contains(&word) {
        return (word != "rule").then(|| Found::new(at.at, end, What::Section(number.to_owned()), pin));
    }
    let start = start.unwrap_or(at.at);
    let code = tidy(&at.text[start..from.at]);
    let work = Work { kind: Kind::Law, name: format!("{code} {number}"), section: Some((code, number.to_owned())) };
    Some(Found::new(start, end, What::Work(work), pin))
}
