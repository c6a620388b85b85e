//! Pages, star pages, paragraphs and lines, with their ranges, lists and footnotes.

use super::reporter;
use crate::cursor::{Cursor, DASHES, tidy};

const LONGEST_LIST: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    Page,
    Star,
    Paragraph,
    /// A page and its lines.
    Line,
    /// A slip opinion's own page.
    Slip,
    Section,
    /// A footnote with no page.
    Note,
    /// A page that is not yet assigned, which is not that of the citation before.
    Blank,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Pin {
    pub written: String,
    pub unit: Unit,
    /// Its first number.
    pub first: u32,
}

impl Pin {
    pub fn section(written: &str) -> Self {
        Self { written: tidy(written), unit: Unit::Section, first: 0 }
    }

    pub fn blank() -> Self {
        Self { written: String::new(), unit: Unit::Blank, first: 0 }
    }
}

type Pinned<'a> = Option<(Pin, Cursor<'a>)>;

/// A page that is not yet assigned.
pub(crate) fn blank(at: Cursor) -> Option<Cursor> {
    let start = at.spaced();
    let end = start.skip(|ch| ch == '_' || DASHES.contains(ch));
    let marks = start.until(end);
    (marks.contains(['_', '—']) || marks.chars().count() > 1).then_some(end).filter(|end| !end.is_glued())
}

/// ", at ___, ___": a pinpoint to such pages.
pub(crate) fn blanks(at: Cursor) -> Option<Cursor> {
    let from = at.maybe(",");
    let mut end = blank(from.keyword(&["at"]).unwrap_or(from)).filter(|_| from.at > at.at || from.word().is_some())?;
    for _ in 0..LONGEST_LIST {
        let Some(next) = end.eat(",").and_then(blank) else { break };
        end = next;
    }
    Some(end)
}

/// One that says what it is, by "at", "p.", "¶", a star or "slip op.".
pub(crate) fn introduced(at: Cursor) -> Pinned {
    let at = at.maybe(",");
    if let Some(slip) = slip(at) {
        return Some(slip);
    }
    let after_at = at.keyword(&["at"]);
    let from = after_at.unwrap_or(at);
    if let Some(pages) = from.keyword(&["p", "pp", "page", "pages", "pg"]) {
        return numbers(pages);
    }
    paragraphs(from).or_else(|| numbers(from).filter(|(pin, _)| after_at.is_some() || pin.unit == Unit::Star))
}

/// After a case's first page, where a comma is introduction enough.
pub(crate) fn after_first_page(at: Cursor, first_page: Option<u32>) -> Pinned {
    introduced(at).or_else(|| note_alone(at)).or_else(|| {
        let from = at.eat(",")?;
        let (pin, end) = numbers(from).filter(|_| !is_volume(from))?;
        // "…, 456 U.S. 798, 12 states have…"
        let is_prose = runs_on(end) && first_page.is_none_or(|page| pin.first < page);
        (!is_prose).then_some((pin, end))
    })
}

pub(crate) fn slip(at: Cursor) -> Pinned {
    let from = at.keyword(&["slip"])?.keyword(&["op", "opn", "opinion"])?.maybe(",");
    let from = from.keyword(&["at"]).unwrap_or(from);
    let (pin, end) = numbers(from.keyword(&["p", "pp"]).unwrap_or(from))?;
    Some((Pin { written: format!("slip op. at {}", pin.written), unit: Unit::Slip, ..pin }, end))
}

pub(crate) fn note_alone(at: Cursor) -> Pinned {
    let end = past_note(at)?;
    Some((Pin { written: tidy(at.maybe(",").until(end)), unit: Unit::Note, first: 0 }, end))
}

fn paragraphs(at: Cursor) -> Pinned {
    let signs = at.eat("¶").map(|after| after.maybe("¶"));
    let (pin, end) = numbers(signs.or_else(|| at.keyword(&["para", "paras", "paragraph", "paragraphs"]))?)?;
    Some((Pin { written: tidy(at.until(end)), unit: Unit::Paragraph, ..pin }, end))
}

/// "824", "13-14, 17 & n.3", "*3", "45:3-46:2", "5a".
pub(crate) fn numbers(start: Cursor) -> Pinned {
    let (first, _) = start.spaced().skip(|ch| ch == '*').digits()?;
    let mut end = range(start)?;
    let unit = match start.until(end) {
        written if written.starts_with('*') => Unit::Star,
        written if written.contains(':') => Unit::Line,
        _ => Unit::Page,
    };
    for _ in 0..LONGEST_LIST {
        end = past_note(end).unwrap_or(end);
        let comma = end.eat(",").or_else(|| end.eat(";").filter(|_| unit == Unit::Line));
        let from = comma.unwrap_or(end);
        let Some(next) = from.eat("&").or_else(|| from.keyword(&["and"])).or(comma) else { break };
        match range(next) {
            Some(after) if !is_volume(next) && (!runs_on(after) || past_note(after).is_some()) => end = after,
            _ => break,
        }
    }
    Some((Pin { written: tidy(start.until(end)), unit, first: first.parse().ok()? }, end))
}

fn range(at: Cursor) -> Option<Cursor> {
    let end = number(at)?;
    let dash = end.one_of(DASHES).map(|dash| dash.touching("-").unwrap_or(dash));
    Some(dash.or_else(|| end.keyword(&["to"])).and_then(number).unwrap_or(end))
}

fn number(at: Cursor) -> Option<Cursor> {
    let (_, mut end) = at.spaced().skip(|ch| ch == '*').digits()?;
    if let Some((_, line)) = end.touching(":").filter(|colon| colon.is_glued()).and_then(Cursor::digits) {
        end = line;
    }
    // An appendix's pages are "5a", but "2d" is a series.
    end = end.touching("a").unwrap_or(end);
    (!end.is_glued() || past_note(end).is_some()).then_some(end)
}

fn past_note(at: Cursor) -> Option<Cursor> {
    let from = at.maybe(",");
    let from = from.eat("&").or_else(|| from.keyword(&["and"])).unwrap_or(from);
    let from = Some(from).filter(|it| it.spaced().peek().is_some_and(char::is_lowercase))?;
    range(from.keyword(&["n", "nn", "fn", "fns", "note", "footnote"])?)
}

/// The number here begins the next citation.
fn is_volume(at: Cursor) -> bool {
    reporter::listed(at).is_some()
}

/// A word follows, so the number before may count something.
fn runs_on(at: Cursor) -> bool {
    at.word().is_some() && at.keyword(&["and"]).is_none()
}
