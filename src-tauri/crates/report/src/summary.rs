//! The top of the report: what is wrong and what was not checked, to be taken in at a glance.

use std::collections::HashSet;

use assess::{Headline, Scope};

use crate::attention::Group;
use crate::{Citation, Fix, Gravity, Prominence, Report, Safe, counted};

#[derive(Debug)]
pub(crate) struct Summary<'a> {
    pub headline: String,
    /// Colours the headline.
    pub gravity: Option<Gravity>,
    pub rest: String,
    pub wrong: Vec<Line>,
    /// What must be told though its citation is counted under something worse.
    pub also: Vec<Line>,
    pub unchecked: Vec<Line>,
    /// What needs attention, worst first.
    pub groups: Vec<Group<'a>>,
    /// The label and detail of each long row.
    pub explained: HashSet<(&'a Safe, Option<&'a Safe>)>,
    pub has_verdicts: bool,
}

/// A line of the summary.
#[derive(Debug)]
pub(crate) struct Line {
    pub count: String,
    pub what: String,
    /// The ID of the part of the report that says more.
    pub anchor: String,
}

impl Line {
    pub(crate) fn new(count: impl ToString, what: impl ToString, anchor: impl ToString) -> Self {
        Self { count: count.to_string(), what: what.to_string(), anchor: anchor.to_string() }
    }
}

impl<'a> Summary<'a> {
    pub(crate) fn of(report: &'a Report) -> Self {
        let group = |gravity| {
            let mut citations: Vec<_> = report.citations.iter().filter(|it| it.gravity() == Some(gravity)).collect();
            citations.sort_by_key(|&citation| citation.concerns.first().map(|it| (it.rank, it.label.as_str())));
            citations
        };
        let (problems, unchecked, doubts) = (group(Gravity::Problem), group(Gravity::Unchecked), group(Gravity::Doubt));
        let (fixed, settled): (Vec<_>, Vec<_>) =
            group(Gravity::Settled).into_iter().partition(|citation| matches!(citation.fix, Some(Fix::Made(_))));
        let mut tally = assess::Tally::default();
        report.citations.iter().for_each(|citation| tally.count(citation.gravity(), citation.ruling.is_some()));
        let (total, clear, reviewed) = (tally.citations, tally.clear(), tally.reviewed);
        let Headline { words: headline, gravity } = tally.headline(Scope {
            is_valid: report.problems.is_empty(),
            is_covered: report.is_covered,
            unpaired_quotations: report.unpaired.len(),
            needs_verdicts: report.needs_verdicts,
            is_of_earlier_draft: report.is_of_earlier_draft,
        });
        let rest = [
            (unchecked.len(), format!("{} could not be checked.", unchecked.len())),
            (doubts.len(), format!("{} a second look.", counted(doubts.len(), "needs", "need"))),
            (if clear < total { clear } else { 0 }, format!("{} no open concern.", counted(clear, "has", "have"))),
        ];
        let mut rest: Vec<_> = rest.into_iter().filter(|(count, _)| *count > 0).map(|(_, words)| words).collect();
        rest.push(match reviewed {
            0 => "No reviewer has given a verdict.".into(),
            _ if reviewed == total => "Every citation has a reviewer’s verdict.".into(),
            _ => format!("A reviewer has given a verdict on {reviewed} of {total}."),
        });
        let fixes = || report.citations.iter().filter_map(|citation| citation.fix.as_ref());
        let open = fixes().filter(|fix| matches!(fix, Fix::Open)).count();
        let made = fixes().count() - open;
        rest.extend((made > 0).then(|| format!("{} fixed.", counted(made, "is marked as", "are marked as"))));
        rest.extend((open > 0).then(|| format!("{} still to be made.", counted(open, "fix is", "fixes are"))));
        if report.out_of_date > 0 {
            rest.push(format!("{} out of date.", counted(report.out_of_date, "verdict is", "verdicts are")));
        }

        let groups: Vec<_> = [
            Group::new("Problems found", Gravity::Problem, &problems),
            Group::new("Could not be checked", Gravity::Unchecked, &unchecked),
            Group::new("Needs a second look", Gravity::Doubt, &doubts),
            Group::new("Found, then fixed", Gravity::Settled, &fixed),
            Group::new("In doubt, then confirmed by the reviewer", Gravity::Settled, &settled),
        ]
        .into_iter()
        .filter(|group| !group.rows.is_empty())
        .collect();
        let long = groups.iter().flat_map(|group| &group.rows).filter(|row| row.is_long());
        Self {
            headline,
            gravity,
            rest: rest.join(" "),
            wrong: lines(&problems),
            also: also(report),
            has_verdicts: reviewed > 0,
            unchecked: lines(&unchecked).into_iter().chain(gaps(report)).collect(),
            explained: long.map(|row| (row.said.label, row.said.detail)).collect(),
            groups,
        }
    }
}

/// Counts each citation once, under its worst concern, so that the lines add up to the headline.
fn lines(worst_first: &[&Citation]) -> Vec<Line> {
    let label = |citation: &Citation| citation.concerns.first().map(|concern| concern.label.clone());
    let line = |alike: &[&Citation]| {
        let first = alike.first()?;
        Some(Line::new(alike.len(), label(first)?, format!("a{}", first.number)))
    };
    worst_first.chunk_by(|one, other| label(one) == label(other)).filter_map(line).collect()
}

fn also(report: &Report) -> Vec<Line> {
    let mut found: Vec<(&Safe, Vec<&Safe>)> = Vec::new();
    for citation in &report.citations {
        let others = citation.concerns.iter().skip(1);
        let others = others.filter(|it| citation.concerns.first().is_some_and(|worst| worst.label != it.label));
        for concern in others.filter(|it| it.prominence >= Prominence::Summary && it.gravity != Gravity::Settled) {
            match found.iter_mut().find(|(label, _)| **label == concern.label) {
                Some((_, numbers)) => numbers.push(&citation.number),
                None => found.push((&concern.label, vec![&citation.number])),
            }
        }
    }
    found.into_iter().map(|(label, numbers)| Line::new(numbers.len(), label, format!("a{}", numbers[0]))).collect()
}

/// What was not checked, other than single citations.
fn gaps(report: &Report) -> Vec<Line> {
    let mut gaps = Vec::new();
    match report.unchecked.len() {
        0 if report.is_covered => {}
        0 => gaps.push(Line::new("?", "Whether the brief has other citations", "scope")),
        1 => gaps.push(Line::new(1, "Passage of the brief never checked", "scope")),
        count => gaps.push(Line::new(count, "Passages of the brief never checked", "scope")),
    }
    match report.unpaired.len() {
        0 => {}
        1 => gaps.push(Line::new(1, "Quotation tied to no citation", "scope")),
        count => gaps.push(Line::new(count, "Quotations tied to no citation", "scope")),
    }
    let unread = report.citations.iter().filter(|citation| citation.ruling.is_none()).count();
    if report.needs_verdicts && unread > 0 {
        let count = if unread == report.citations.len() { "All".into() } else { unread.to_string() };
        gaps.push(Line::new(count, "Whether the source supports the sentence", "scope"));
    }
    let uncurrent = report.citations.iter().filter(|citation| !citation.has_citator_check).count();
    if uncurrent > 0 {
        let count = if uncurrent == report.citations.len() { "All".into() } else { uncurrent.to_string() };
        gaps.push(Line::new(count, "Whether the authority is still good law", "limits"));
    }
    gaps
}
