//! Whether a pinpoint can be an authority's, and how to say it so that it is judged in the right reporter's pages.

use super::authorities::Authorities;
use crate::find::pinpoint::{Pin, Unit};
use crate::find::reporter::{is_database, is_neutral};
use crate::table::key;
use crate::{Authority, Kind, ReporterCite};

/// Few decisions run to more pages.
const LONGEST_DECISION: u32 = 250;
const USUAL_DECISION: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fit {
    Yes,
    Maybe,
    No,
}

fn is_paged(cite: &ReporterCite) -> bool {
    !is_database(&cite.reporter) && !is_neutral(cite)
}

fn first_page(cite: &ReporterCite) -> Option<u32> {
    cite.page.as_ref().filter(|_| is_paged(cite))?.parse().ok()
}

/// The same volume of the same reporter, whatever its series.
pub(super) fn is_same_run(a: &ReporterCite, b: &ReporterCite) -> bool {
    let family = |cite: &ReporterCite| key(cite.reporter.split(|ch: char| ch.is_ascii_digit()).next().unwrap_or(""));
    a.volume == b.volume && family(a) == family(b)
}

pub(super) fn is_supreme_courts(cite: &ReporterCite) -> bool {
    matches!(&*cite.reporter, "U.S." | "S. Ct." | "L. Ed. 2d")
}

/// How far into the decision a page lies, if it can be one of its pages.
pub(super) fn depth(cite: &ReporterCite, page: u32) -> Option<u32> {
    page.checked_sub(first_page(cite)?).filter(|depth| *depth <= LONGEST_DECISION)
}

pub(super) fn fit(authorities: &Authorities, authority: Option<usize>, pin: Option<&Pin>) -> Fit {
    let (Some(at), Some(pin)) = (authority, pin) else { return Fit::Maybe };
    let Authority { kind, cites, docket, .. } = &authorities.all[at];
    match (kind, pin.unit) {
        (_, Unit::Note | Unit::Blank) | (Kind::Case, Unit::Slip) => Fit::Maybe,
        (Kind::Case, Unit::Page) if cites.iter().any(|cite| depth(cite, pin.first).is_some()) => Fit::Yes,
        (Kind::Case, Unit::Page) if cites.iter().all(|cite| first_page(cite).is_none()) => Fit::Maybe,
        (Kind::Case, Unit::Star) if cites.iter().any(|cite| is_database(&cite.reporter)) => Fit::Yes,
        (Kind::Case, Unit::Paragraph) if cites.iter().any(is_neutral) => Fit::Yes,
        (Kind::Case, Unit::Star | Unit::Paragraph | Unit::Line) if docket.is_some() => Fit::Maybe,
        (Kind::Law, Unit::Section) | (Kind::Record, Unit::Paragraph | Unit::Line) => Fit::Yes,
        (Kind::Law, Unit::Page) if !authorities.is_section(at) => Fit::Maybe,
        (Kind::Case | Kind::Law, _) | (_, Unit::Star) => Fit::No,
        (Kind::Record | Kind::Other, _) => Fit::Maybe,
    }
}

/// Whether the pinpoint fits, and is not so far into the decision that few are as long.
pub(super) fn is_likely(authorities: &Authorities, authority: Option<usize>, pin: Option<&Pin>) -> bool {
    let (Some(at), Some(own)) = (authority, pin) else { return false };
    let mut depths = authorities.all[at].cites.iter().filter_map(|cite| depth(cite, own.first)).peekable();
    let is_deep = own.unit == Unit::Page && depths.peek().is_some() && depths.all(|it| it > USUAL_DECISION);
    fit(authorities, authority, pin) == Fit::Yes && !is_deep
}

/// The reporter whose page this is, where the citation does not say: the one used last, unless only another can have it.
pub(super) fn series<'a>(authority: &'a Authority, pin: &Pin, last: Option<&str>) -> Option<&'a ReporterCite> {
    let paged = authority.cites.iter().filter(|cite| is_paged(cite));
    paged.min_by_key(|cite| (depth(cite, pin.first).is_none(), cite.page.is_none(), last != Some(&cite.reporter)))
}

pub(super) fn locator(cite: Option<&ReporterCite>, pin: &Pin) -> Option<String> {
    // "824, and n. 5" would otherwise leave a word where a number is looked for.
    let written = pin.written.replace(", and ", ", ").replace("& n", "n").replace("and n", "n");
    match (pin.unit, cite.filter(|cite| is_paged(cite))) {
        (Unit::Page, Some(cite)) => {
            let first = cite.page.as_ref().map_or(String::new(), |page| format!(" {page},"));
            Some(format!("{} {}{first} at {written}", cite.volume, dotted(&cite.reporter)))
        }
        // A Bates number is no page of the file.
        (Unit::Page, None) if written.starts_with(char::is_alphabetic) => Some(written),
        (Unit::Page | Unit::Star | Unit::Line, _) => Some(format!("at {written}")),
        (Unit::Section, _) => Some(written).filter(|it| it.starts_with('§') && !it.starts_with("§§")),
        (Unit::Paragraph | Unit::Slip | Unit::Note, _) => Some(written),
        (Unit::Blank, _) => None,
    }
}

/// A locator knows a reporter by the stops after its words.
fn dotted(reporter: &str) -> String {
    let words = reporter.split(' ').filter(|word| word.starts_with(char::is_alphanumeric));
    let needs_stop = |word: &str| !word.ends_with('.') && !word.contains(|ch: char| ch == '\'' || ch.is_ascii_digit());
    words.map(|word| if needs_stop(word) { format!("{word}.") } else { word.to_owned() }).collect::<Vec<_>>().join(" ")
}
