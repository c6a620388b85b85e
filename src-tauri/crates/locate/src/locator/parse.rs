//! Reads the clauses out of a locator's free text.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::{Clause, Labels, Numbering};
use crate::LandmarkKind;

/// No real locator is longer, and one that is says nothing that can be relied on.
const LONGEST: usize = 400;

#[derive(Clone, Copy)]
enum Form {
    Page(Numbering),
    Part(LandmarkKind),
    PageAndLine,
}

/// Most specific first: each form takes its words out of the locator before the next is tried.
/// `#` stands for a list of numbers and ranges.
const FORMS: [(&str, Form); 15] = [
    (r"pdf ?(?:pages?|pp?|pgs?|at|index)?\.? ?(#)", Form::Page(Numbering::Pdf)),
    (r"(?:pages?|pp?)\.? ?(#) (?:of|in) the pdf", Form::Page(Numbering::Pdf)),
    (r"(?:at |pp?\. ?)?\*+ ?([0-9]+(?: ?- ?\**[0-9]+)?)", Form::Part(LandmarkKind::StarPage)),
    (r"(?:¶+|(?-u:\b)(?:para(?:graph)?|clause|cl)s?\.?) ?([0-9]+(?:\.[0-9]+)+)", Form::Part(LandmarkKind::Paragraph)),
    (r"(?:¶+|(?-u:\b)(?:para(?:graph)?|clause)s?\.?) ?\[?(#)\]?", Form::Part(LandmarkKind::Paragraph)),
    (r"(?:at )?(\[[0-9]{1,3}\](?: ?- ?\[[0-9]{1,3}\])?)", Form::Part(LandmarkKind::Paragraph)),
    (r"(?:§+|(?-u:\b)sec(?:tion)?s?\.?) ?([0-9](?:[0-9a-z.-]*[0-9a-z])?)", Form::Part(LandmarkKind::Section)),
    (r"(?-u:\b)(?:nn?|fn|(?:foot|end)?notes?)\.? ?(#)", Form::Part(LandmarkKind::Note)),
    (r"(?:at |pp?\. ?|^|[ (])([0-9]+:[0-9]{1,2}(?: ?- ?[0-9]+(?::[0-9]+)?)?)(?:$|[ ,;).])", Form::PageAndLine),
    (r"(?-u:\b)(?:lines?|ll?\.) ?(#)", Form::Part(LandmarkKind::Line)),
    (r"slip op(?:inion)?\.?,? ?(?:at|pages?|pp?\.)? ?(#)", Form::Page(Numbering::Printed)),
    (
        r"(?-u:\b)[0-9]+ (?:[a-z]+\. ?|fr |us )+(?:[0-9](?:d|th) )?(?:[0-9]+,(?: at)?|at) (#)",
        Form::Page(Numbering::Reporter),
    ),
    (r"(?-u:\b)(?:pages?|pp?|pgs?|at)\.? ?(#)(?-u:\b)", Form::Page(Numbering::Either)),
    (r"(?-u:\b)(?:pages?|pp?\.|at) ([ivxl]+)(?-u:\b)", Form::Page(Numbering::Either)),
    (r"^ *(#)[ ,.&]*$", Form::Page(Numbering::Either)),
];

static PATTERNS: LazyLock<Vec<(Regex, Form)>> = LazyLock::new(|| {
    let list = r"[0-9]+(?:(?: ?- ?| to |, ?| and | & )[0-9]+)*";
    FORMS.iter().filter_map(|(pattern, form)| Some((Regex::new(&pattern.replace('#', list)).ok()?, *form))).collect()
});

pub(super) fn clauses(text: &str) -> Vec<Clause> {
    if text.len() > LONGEST {
        return Vec::new();
    }
    let mut rest =
        text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace(crate::fold::is_dash, "-");
    let mut clauses = Vec::new();
    for (pattern, form) in PATTERNS.iter() {
        let said: Vec<&str> = pattern.captures_iter(&rest).filter_map(|parts| Some(parts.get(1)?.as_str())).collect();
        match (form, said.first()) {
            (_, None) => continue,
            (Form::Part(LandmarkKind::Section), Some(label)) => {
                clauses.push(Clause::Part(LandmarkKind::Section, Labels::Named((*label).to_owned())));
            }
            (Form::Page(numbering), _) => clauses.push(Clause::Page(*numbering, labels(&said.join(",")))),
            (Form::Part(kind), _) => clauses.push(Clause::Part(*kind, labels(&said.join(",")))),
            (Form::PageAndLine, Some(said)) => clauses.extend(page_and_line(said)),
        }
        rest = pattern.replace_all(&rest, " ").into_owned();
    }
    clauses
}

fn labels(said: &str) -> Labels {
    if said.contains('.') {
        return Labels::Named(said.to_owned());
    }
    let list = said.replace(" to ", "-").replace(" and ", ",").replace(" & ", ",");
    let ranges: Vec<_> = list.split(',').filter_map(range).collect();
    if ranges.is_empty() { Labels::Named(said.to_owned()) } else { Labels::Numbers(ranges) }
}

/// "678-79" is 678 to 679.
fn range(said: &str) -> Option<RangeInclusive<u32>> {
    let mut ends = said.split('-').map(|end| end.trim_matches(|ch: char| !ch.is_ascii_digit()));
    let first = ends.next()?;
    let last = ends.next_back().unwrap_or(first);
    let implied = first.get(..first.len().saturating_sub(last.len()))?;
    let (first, last): (u32, u32) = (first.parse().ok()?, format!("{implied}{last}").parse().ok()?);
    Some(first..=last.max(first))
}

/// A transcript's "12:5-9", or "12:24-13:2", whose lines are not tested since they restart.
fn page_and_line(said: &str) -> Vec<Clause> {
    let page = |pages: &str| Clause::Page(Numbering::Either, labels(pages));
    match said.split(':').collect::<Vec<_>>()[..] {
        [pages, lines] => vec![page(pages), Clause::Part(LandmarkKind::Line, labels(lines))],
        [first, middle, _] => vec![page(&format!("{first}-{}", middle.rsplit('-').next().unwrap_or(first)))],
        _ => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_form_compiles() {
        assert_eq!(super::PATTERNS.len(), super::FORMS.len());
    }
}
