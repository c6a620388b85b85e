//! The list of what needs attention. Citations of which it would say the same share a row.

use std::collections::HashMap;

use review::Verdict;

use crate::{Citation, Gravity, Note, Safe};

/// A row with more titles than this sets them as a compact list.
const MOST_TITLES: usize = 4;

#[derive(Debug)]
pub(crate) struct Group<'a> {
    pub heading: &'static str,
    pub gravity: Gravity,
    pub rows: Vec<Row<'a>>,
}

#[derive(Debug)]
pub(crate) struct Row<'a> {
    pub said: Said<'a>,
    /// Each title, with the numbers of its citations.
    pub titles: Vec<(&'a Safe, Vec<&'a Safe>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Said<'a> {
    /// Of the worst concern.
    pub label: &'a Safe,
    pub detail: Option<&'a Safe>,
    pub note: Option<&'a Note>,
    /// The labels of the other open concerns.
    pub also: Vec<Safe>,
    /// A reviewer confirmed the citation, and it is flagged all the same.
    pub is_confirmed: bool,
}

impl<'a> Group<'a> {
    pub(crate) fn new(heading: &'static str, gravity: Gravity, worst_first: &[&'a Citation]) -> Self {
        let (mut rows, mut places) = (Vec::<Row>::new(), HashMap::new());
        let mut title_places = HashMap::new();
        for (citation, said) in worst_first.iter().filter_map(|citation| Some((citation, Said::of(citation)?))) {
            let at = *places.entry(said.clone()).or_insert(rows.len());
            if at == rows.len() {
                rows.push(Row { said, titles: Vec::new() });
            }
            let titles = &mut rows[at].titles;
            let title_at = *title_places.entry((at, &citation.title)).or_insert(titles.len());
            if title_at == titles.len() {
                titles.push((&citation.title, Vec::new()));
            }
            titles[title_at].1.push(&citation.number);
        }
        Self { heading, gravity, rows }
    }
}

impl Row<'_> {
    pub(crate) fn is_long(&self) -> bool {
        self.titles.len() > MOST_TITLES
    }

    /// The part of the report that it is sealed with: its citation, where it has only one.
    pub(crate) fn part(&self) -> &str {
        match self.titles.as_slice() {
            [(_, numbers)] if numbers.len() == 1 => numbers[0].as_str(),
            _ => "attention",
        }
    }
}

impl<'a> Said<'a> {
    fn of(citation: &'a Citation) -> Option<Self> {
        let (worst, others) = citation.concerns.split_first()?;
        let mut also = Vec::new();
        for concern in others.iter().filter(|it| it.gravity != Gravity::Settled && it.label != worst.label) {
            if !also.contains(&concern.label) {
                also.push(concern.label.clone());
            }
        }
        Some(Self {
            label: &worst.label,
            detail: worst.detail.as_ref(),
            note: citation.ruling.as_ref().and_then(|ruling| ruling.note.as_ref()),
            also,
            is_confirmed: citation.verdict() == Some(Verdict::Confirmed) && worst.gravity != Gravity::Settled,
        })
    }
}
