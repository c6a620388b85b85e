//! Finds the citations of one paragraph as they are written, in one pass and with no regard to the rest of the brief.

mod case;
mod docket;
mod law;
pub(crate) mod name;
mod other;
mod parenthetical;
pub(crate) mod pinpoint;
mod record;
pub(crate) mod reporter;
mod rule;
mod short;

use std::ops::Range;

use self::name::Name;
pub(crate) use self::parenthetical::Asides;
use self::pinpoint::Pin;
use crate::cursor::Cursor;
use crate::{Kind, ReporterCite};

#[derive(Clone, Debug)]
pub(crate) struct Found {
    pub span: Range<usize>,
    pub what: What,
    /// A case's pinpoints stand with their reporters, unless it is a slip opinion's.
    pub pin: Option<Pin>,
    pub asides: Asides,
}

#[derive(Clone, Debug)]
pub(crate) enum What {
    Case(Case),
    /// With any parallel pinpoints: `Id. at 824, 102 S. Ct. at 2172`.
    Id(Vec<Cited>),
    /// `Ross, supra`.
    Supra(String),
    /// `Ross at 824`, which may yet prove to be prose.
    NameAt(String),
    Work(Work),
    /// `§ 1331` with no code.
    Section(String),
    /// Another opinion in the same case: `ante, at 5`.
    Elsewhere,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Case {
    pub name: Option<Name>,
    pub cites: Vec<Cited>,
    pub docket: Option<String>,
    pub court: Option<String>,
    pub year: Option<u16>,
    pub is_supra: bool,
}

impl Case {
    pub fn is_short(&self) -> bool {
        !self.cites.is_empty() && self.cites.iter().all(|cited| cited.is_short)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Cited {
    pub cite: ReporterCite,
    /// Up to its first page.
    pub span: Range<usize>,
    /// It gives no first page: `456 U.S. at 824`.
    pub is_short: bool,
    pub pin: Option<Pin>,
}

/// Anything but a case.
#[derive(Clone, Debug)]
pub(crate) struct Work {
    pub kind: Kind,
    pub name: String,
    /// Of a law that is cited by section: its code and that section.
    pub section: Option<(String, String)>,
}

impl Found {
    fn new(start: usize, end: Cursor, what: What, pin: Option<Pin>) -> Self {
        let asides = parenthetical::asides(end);
        Self { span: start..end.at, what, pin: asides.slip.clone().or(pin), asides }
    }

    fn work(start: usize, end: Cursor, kind: Kind, name: &str, pin: Option<Pin>) -> Self {
        let name = crate::cursor::tidy(name.trim_end_matches([',', ' ']));
        Self::new(start, end, What::Work(Work { kind, name, section: None }), pin)
    }
}

/// In order, and never overlapping.
pub(crate) fn all(text: &str) -> Vec<Found> {
    let (mut all, mut floor, mut previous) = (Vec::new(), 0, ' ');
    for (at, ch) in text.char_indices() {
        let begins = (ch.is_alphanumeric() && !previous.is_alphanumeric()) || matches!(ch, '§' | '(');
        previous = ch;
        if at < floor || !begins {
            continue;
        }
        let Some(found) = one(Cursor::new(text, at), floor) else { continue };
        let listed = law::rest_of_list(text, &found);
        all.pop_if(|last| law::is_of_session_law(text, last, &found));
        floor = listed.last().unwrap_or(&found).span.end;
        all.push(found);
        all.extend(listed);
    }
    all
}

/// The cases alone, which is quicker.
pub(crate) fn cases(text: &str) -> Vec<Case> {
    let (mut cases, mut floor, mut previous) = (Vec::new(), 0, ' ');
    for (at, ch) in text.char_indices() {
        let begins = ch.is_ascii_digit() && !previous.is_alphanumeric() && at >= floor;
        previous = ch;
        if begins
            && let Some(Found { span, what: What::Case(case), .. }) = case::by_reporter(Cursor::new(text, at), floor)
        {
            floor = span.end;
            cases.push(case);
        }
    }
    cases
}

/// Each form is known by something that begins here, and may reach back as far as `floor` for its name.
fn one(at: Cursor, floor: usize) -> Option<Found> {
    match at.peek()? {
        '§' => law::by_section_sign(at, floor),
        '(' => case::by_date_and_docket(at, floor).or_else(|| other::by_date(at, floor)),
        '0'..='9' => law::by_title(at)
            .or_else(|| record::run_together(at))
            .or_else(|| case::by_reporter(at, floor))
            .or_else(|| case::by_docket(at, floor))
            .or_else(|| other::journal(at, floor)),
        first if first.is_uppercase() => short::form(at, floor)
            .or_else(|| case::by_docket(at, floor))
            .or_else(|| law::constitution(at, floor))
            .or_else(|| law::session_law_or_bill(at))
            .or_else(|| law::by_article(at, floor))
            .or_else(|| law::by_code(at))
            .or_else(|| law::by_section_sign(at, floor))
            .or_else(|| rule::court_rule(at, floor))
            .or_else(|| other::legislative_paper(at, floor))
            .or_else(|| record::cite(at, floor)),
        _ => short::form(at, floor)
            .or_else(|| law::by_article(at, floor))
            .or_else(|| law::by_section_sign(at, floor))
            .or_else(|| rule::court_rule(at, floor))
            .or_else(|| record::in_lower_case(at, floor))
            .or_else(|| other::web_address(at)),
    }
}
