//! Reads the clauses out of a locator's free text.

use std::ops::RangeInclusive;
use std::sync::LazyLock;

use regex::Regex;

use super::{Clause, Labels, Numbering};
use crate::LandmarkKind;
use crate::outline::Citation;
use crate::transcript::PageAndLine;

/// No real locator is longer, and one that is says nothing that can be relied on.
const LONGEST: usize = 400;

enum Form {
    Page(Numbering),
    Star,
    Landmark(LandmarkKind),
    PageAndLine,
    Reporter,
}

/// Most specific first: each form takes its words out of the locator before the next is tried.
/// `#` stands for a list of numbers and ranges.
static FORMS: [(&str, Form); 15] = [
    (r"pdf ?(?:pages?|pp?|pgs?|at|index)?\.? ?(#)", Form::Page(Numbering::Pdf)),
    (r"(?:pages?|pp?)\.? ?(#) (?:of|in) the pdf", Form::Page(Numbering::Pdf)),
    (r"(?:at |pp?\. ?)?(\*+ ?[0-9]+(?: ?- ?\**[0-9]+)?)", Form::Star),
    (
        r"(?:¶+|(?-u:\b)(?:para(?:graph)?|clause|cl)s?\.?) ?([0-9]+(?:\.[0-9]+)+)",
        Form::Landmark(LandmarkKind::Paragraph),
    ),
    (r"(?:¶+|(?-u:\b)(?:para(?:graph)?|clause)s?\.?) ?\[?(#)\]?", Form::Landmark(LandmarkKind::Paragraph)),
    (r"(?:at )?(\[[0-9]{1,3}\](?: ?- ?\[[0-9]{1,3}\])?)", Form::Landmark(LandmarkKind::Paragraph)),
    (r"(?:§+|(?-u:\b)sec(?:tion)?s?\.?) ?([0-9](?:[0-9a-z.-]*[0-9a-z])?)", Form::Landmark(LandmarkKind::Section)),
    (r"(?-u:\b)(?:nn?|fn|(?:foot|end)?notes?)\.? ?(#)", Form::Landmark(LandmarkKind::Note)),
    (r"(?:at |pp?\. ?|^|[ (])([0-9]+:[0-9]{1,2}(?: ?- ?[0-9]+(?::[0-9]+)?)?)(?:$|[ ,;).])", Form::PageAndLine),
    (r"(?-u:\b)(?:lines?|ll?\.) ?(#)", Form::Landmark(LandmarkKind::Line)),
    (r"slip op(?:inion)?\.?,? ?(?:at|pages?|pp?\.)? ?(#)", Form::Page(Numbering::Printed)),
    (
        r"(?-u:\b)([0-9]+) ((?:[a-z]+\. ?|[a-z]+['’][a-z]+ ?|fr |us |f[23]d |ohio |idaho |iowa |utah |alaska )+(?:[0-9](?:d|th|nd|rd))?),? ?(?:([0-9]+),(?: at)?|at) (#)",
        Form::Reporter,
    ),
    (r"(?-u:\b)(?:pages?|pp?|pgs?|at|tr)\.? ?(#)(?-u:\b)", Form::Page(Numbering::Either)),
    (r"(?-u:\b)(?:pages?|pp?\.|at) ([ivxl]+)(?-u:\b)", Form::Page(Numbering::Either)),
    (r"^ *(#)[ ,.&]*$", Form::Page(Numbering::Either)),
];

static PATTERNS: LazyLock<Vec<(Regex, &Form)>> = LazyLock::new(|| {
    let list = r"[0-9]+(?:(?: ?- ?| to |, ?| and | & )[0-9]+)*";
    FORMS.iter().filter_map(|(pattern, form)| Some((Regex::new(&pattern.replace('#', list)).ok()?, form))).collect()
});

pub(super) fn clauses(text: &str) -> Vec<Clause> {
    if text.len() > LONGEST {
        return Vec::new();
    }
    let mut rest =
        text.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase().replace(crate::fold::is_dash, "-");
    let mut clauses = Vec::new();
    let mut lines = testimony(&rest);
    for (pattern, form) in PATTERNS.iter() {
        if let Form::Reporter = form {
            rest = take_pinpoints(pattern, &rest, &mut clauses);
            continue;
        }
        let said: Vec<&str> = pattern.captures_iter(&rest).filter_map(|parts| Some(parts.get(1)?.as_str())).collect();
        match (form, said.first()) {
            (_, None) | (Form::Reporter, _) => continue,
            (Form::Star, Some(first)) => {
                clauses.push(Clause::Star(
                    first.bytes().take_while(|byte| *byte == b'*').count(),
                    labels(&said.join(",")),
                ));
            }
            (Form::Landmark(LandmarkKind::Section), Some(label)) => {
                clauses.push(Clause::Landmark(LandmarkKind::Section, Labels::Named((*label).to_owned())));
            }
            (Form::Page(numbering), _) => clauses.push(Clause::Page(numbering.clone(), labels(&said.join(",")))),
            (Form::Landmark(kind), _) => clauses.push(Clause::Landmark(*kind, labels(&said.join(",")))),
            (Form::PageAndLine, Some(said)) => clauses.extend(page_and_line(said)),
        }
        rest = pattern.replace_all(&rest, " ").into_owned();
    }
    if lines.is_empty() {
        lines = testimony_in_words(&clauses);
    }
    clauses.extend((!lines.is_empty()).then_some(Clause::Testimony(lines)));
    clauses
}

/// One clause for each of several parallel citations. Gives what is left of the locator.
fn take_pinpoints(pattern: &Regex, locator: &str, clauses: &mut Vec<Clause>) -> String {
    let (mut left, mut rest) = (String::new(), locator);
    while let Some(parts) = pattern.captures(rest) {
        let (whole, mut pages) = (parts.get_match(), &parts[4]);
        let mut end = whole.end();
        // In "556 U.S. 662, 678, 129 S. Ct. 1937", the last number of the list is the next citation's volume.
        let goes_on = rest[end..].strip_prefix(' ').is_some_and(|after| after.starts_with(char::is_alphabetic));
        let has_own_pages = match pages.rsplit_once(',').filter(|_| goes_on) {
            Some((own, volume)) => {
                (end, pages) = (end - volume.len(), own);
                true
            }
            // And in "556 U.S. 662, 129 S. Ct. 1937" there is no pinpoint at all.
            None => !(goes_on && parts.get(3).is_some() && is_reporter(&rest[end + 1..])),
        };
        if !has_own_pages {
            end -= pages.len();
        } else if let Some(citation) = Citation::new(&parts[1], &parts[2], parts.get(3).map(|page| page.as_str())) {
            clauses.push(Clause::Page(Numbering::Reporter(citation), labels(pages)));
        }
        left = format!("{left}{} ", &rest[..whole.start()]);
        rest = &rest[end..];
    }
    left + rest
}

fn is_reporter(words: &str) -> bool {
    words.split(' ').next().is_some_and(|word| word.contains('.')) && words.contains(|ch: char| ch.is_ascii_digit())
}

/// "45:3-9", "45:3-46:2", and lists such as "45:3-9, 12-14; 47:1".
fn testimony(locator: &str) -> Vec<RangeInclusive<PageAndLine>> {
    static LINES: LazyLock<Option<Regex>> = LazyLock::new(|| {
        Regex::new(
            r"(?-u:\b)(?:([0-9]{1,6}): ?)?([0-9]{1,2})(?: ?(?:-+|to) ?(?:([0-9]{1,6}): ?)?([0-9]{1,2}))?(?-u:\b)",
        )
        .ok()
    });
    let (mut spans, mut last_end): (Vec<RangeInclusive<PageAndLine>>, usize) = (Vec::new(), 0);
    let Some(pattern) = locator.contains(':').then(|| LINES.as_ref()).flatten() else { return spans };
    for parts in pattern.captures_iter(locator) {
        let (whole, number) = (parts.get_match(), |group: usize| parts.get(group)?.as_str().parse::<u32>().ok());
        let same_page = spans.last().filter(|_| locator[last_end..whole.start()].trim() == ",").map(|it| it.end().0);
        // A docket number or a time of day.
        let runs_on = locator[whole.end()..].starts_with(['-', ':']) || locator[..whole.start()].ends_with(':');
        if let Some((page, line)) = number(1).or(same_page).zip(number(2)).filter(|_| !runs_on) {
            let last = (number(3).unwrap_or(page), number(4).unwrap_or(line));
            spans.push((page, line)..=last.max((page, line)));
            last_end = whole.end();
        }
    }
    spans
}

/// "page 45, lines 3-9", and "page 45 line 3 to page 46 line 2".
fn testimony_in_words(clauses: &[Clause]) -> Vec<RangeInclusive<PageAndLine>> {
    let [
        Clause::Landmark(LandmarkKind::Line, Labels::Numbers(lines)),
        Clause::Page(Numbering::Either, Labels::Numbers(pages)),
    ] = clauses
    else {
        return Vec::new();
    };
    match (&pages[..], &lines[..]) {
        ([page], _) if page.start() == page.end() => {
            lines.iter().map(|lines| (*page.start(), *lines.start())..=(*page.start(), *lines.end())).collect()
        }
        ([first, last], [from, to]) => vec![(*first.start(), *from.start())..=(*last.end(), *to.end())],
        _ => Vec::new(),
    }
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

/// "12:5-9" on pleading paper, or "12:24-13:2", whose lines are not tested since they restart.
fn page_and_line(said: &str) -> Vec<Clause> {
    let page = |pages: &str| Clause::Page(Numbering::Either, labels(pages));
    match said.split(':').collect::<Vec<_>>()[..] {
        [pages, lines] => vec![page(pages), Clause::Landmark(LandmarkKind::Line, labels(lines))],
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
