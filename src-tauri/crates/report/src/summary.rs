//! The top of the report: what is wrong and what was not checked, to be taken in at a glance.

use crate::{Citation, Gravity, Report};

#[derive(Debug)]
pub(crate) struct Summary<'a> {
    pub headline: String,
    /// Colours the headline.
    pub gravity: Option<Gravity>,
    pub rest: String,
    pub wrong: Vec<Tally>,
    pub unchecked: Vec<Tally>,
    /// Each gravity that occurs, with its citations, worst first.
    pub groups: Vec<(Gravity, Vec<&'a Citation>)>,
}

/// A line of the summary.
#[derive(Debug)]
pub(crate) struct Tally {
    pub count: String,
    pub what: String,
    /// The ID of the part of the report that says more.
    pub anchor: String,
}

impl Tally {
    pub(crate) fn new(count: impl ToString, what: impl ToString, anchor: impl ToString) -> Self {
        Self { count: count.to_string(), what: what.to_string(), anchor: anchor.to_string() }
    }
}

/// "1 citation", "2 citations".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

impl<'a> Summary<'a> {
    pub(crate) fn of(report: &'a Report) -> Self {
        let group = |gravity| {
            let mut citations: Vec<_> = report.citations.iter().filter(|it| it.gravity() == Some(gravity)).collect();
            citations.sort_by_key(|&citation| citation.concerns.first().map(|it| (it.rank, it.label.as_str())));
            citations
        };
        let (problems, unchecked, doubts) = (group(Gravity::Problem), group(Gravity::Unchecked), group(Gravity::Doubt));
        let settled = group(Gravity::Settled);
        let total = report.citations.len();
        let all = counted(total, "citation", "citations");
        let clear = total - problems.len() - unchecked.len() - doubts.len();
        let reviewed = report.citations.iter().filter(|citation| citation.ruling.is_some()).count();

        let (gravity, headline) = match (problems.len(), total - clear) {
            _ if !report.problems.is_empty() => (Some(Gravity::Problem), "This check cannot be relied on.".into()),
            _ if total == 0 => (Some(Gravity::Unchecked), "No citation was checked.".into()),
            (1, _) => (Some(Gravity::Problem), format!("1 of {all} has a problem.")),
            (0, 0) if report.is_covered => (None, format!("No problem was found in {all}.")),
            (0, _) if report.is_covered && unchecked.is_empty() => {
                (Some(Gravity::Doubt), "No problem was found, but some doubt remains.".into())
            }
            (0, _) => (Some(Gravity::Unchecked), "No problem was found, but not everything was checked.".into()),
            (count, _) => (Some(Gravity::Problem), format!("{count} of {all} have a problem.")),
        };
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

        Self {
            headline,
            gravity,
            rest: rest.join(" "),
            wrong: tallies(&problems),
            unchecked: tallies(&unchecked).into_iter().chain(gaps(report)).collect(),
            groups: [
                (Gravity::Problem, problems),
                (Gravity::Unchecked, unchecked),
                (Gravity::Doubt, doubts),
                (Gravity::Settled, settled),
            ]
            .into_iter()
            .filter(|(_, citations)| !citations.is_empty())
            .collect(),
        }
    }
}

/// Counts each citation once, under its worst concern, so that the lines add up to the headline.
fn tallies(worst_first: &[&Citation]) -> Vec<Tally> {
    let label = |citation: &Citation| citation.concerns.first().map(|concern| concern.label.clone());
    let tally = |alike: &[&Citation]| {
        let first = alike.first()?;
        Some(Tally::new(alike.len(), label(first)?, format!("a{}", first.number)))
    };
    worst_first.chunk_by(|one, other| label(one) == label(other)).filter_map(tally).collect()
}

/// What was not checked, other than single citations.
fn gaps(report: &Report) -> Vec<Tally> {
    let mut gaps = Vec::new();
    match report.unchecked.len() {
        0 if report.is_covered => {}
        0 => gaps.push(Tally::new("?", "Whether the brief has other citations", "scope")),
        1 => gaps.push(Tally::new(1, "Passage of the brief never checked", "scope")),
        count => gaps.push(Tally::new(count, "Passages of the brief never checked", "scope")),
    }
    match report.unpaired.len() {
        0 => {}
        1 => gaps.push(Tally::new(1, "Quotation tied to no citation", "scope")),
        count => gaps.push(Tally::new(count, "Quotations tied to no citation", "scope")),
    }
    let uncurrent = report.citations.iter().filter(|citation| !citation.has_citator_check).count();
    if uncurrent > 0 {
        let count = if uncurrent == report.citations.len() { "All".into() } else { uncurrent.to_string() };
        gaps.push(Tally::new(count, "Whether the authority is still good law", "limits"));
    }
    gaps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Concern;

    #[track_caller]
    fn check(gravities: &[Option<Gravity>], is_covered: bool, headline: &str) {
        let concern = |gravity| Concern { gravity, rank: 0, label: "x".into(), finder: "y".into(), detail: None };
        let citation = |it: &Option<Gravity>| Citation { concerns: Vec::from_iter(it.map(concern)), ..<_>::default() };
        let report = Report { citations: gravities.iter().map(citation).collect(), is_covered, ..<_>::default() };
        assert_eq!(Summary::of(&report).headline, headline);
    }

    #[test]
    fn the_headline_is_clean_only_when_everything_was_checked() {
        let partial = "No problem was found, but not everything was checked.";
        check(&[None, None], true, "No problem was found in 2 citations.");
        check(&[None, None], false, partial);
        check(&[None, Some(Gravity::Unchecked)], true, partial);
        check(&[None, Some(Gravity::Doubt)], true, "No problem was found, but some doubt remains.");
        check(&[Some(Gravity::Problem), Some(Gravity::Doubt)], true, "1 of 2 citations has a problem.");
        check(&[], true, "No citation was checked.");
    }
}
