//! Find in a source, and the scanned pages that it cannot search until they are read.

use std::collections::HashSet;

use matter::capture::{self, Shown};
use matter::{Source, Watch};
use model::ExcerptWarning;
use serde::Serialize;
use ts_rs::TS;

use crate::reader::Spot;
use crate::tasks::Task;
use crate::{Desk, Failure, Result};

/// In one answer. "The" has tens of thousands, so the window asks for the rest as it reaches them.
const MOST_MATCHES: usize = 500;

#[derive(Serialize, TS)]
pub struct Found {
    /// The matches around the one that was asked for.
    spots: Vec<Spot>,
    /// How many come before those.
    first: usize,
    /// The one that was asked for, among them all and from 0.
    at: usize,
    total: usize,
    /// Superseded by `total`.
    #[ts(skip)]
    more: bool,
}

impl Desk {
    /// The match numbered `at`, or else the first from a page and a height on it, going round to the top.
    pub(crate) fn find(
        &self,
        source_id: String,
        typed: String,
        from: Option<(u32, f32)>,
        at: Option<usize>,
    ) -> Result<Found> {
        let open = self.current()?;
        let (paging, source) = (open.paging(&source_id), open.matter.source(&source_id)?);
        let found = matches(&source, &typed).map_err(Failure::to("search the source"))?;
        let onward = || from.and_then(|from| found.iter().position(|shown| is_after(shown, from)));
        let at = at.filter(|at| *at < found.len()).or_else(onward).unwrap_or_default();
        let first = at.saturating_sub(MOST_MATCHES / 2);
        Ok(Found {
            spots: found.iter().skip(first).take(MOST_MATCHES).map(|shown| Spot::shown(shown, paging)).collect(),
            first,
            at,
            total: found.len(),
            more: found.len() > first + MOST_MATCHES,
        })
    }

    pub(crate) fn unread_pages(&self, source_id: String) -> Result<Vec<u32>> {
        Ok(self.matter()?.source(&source_id)?.unread_pages())
    }

    /// From the page on the screen onwards. Stopping it is no failure: the pages read by then are kept.
    pub(crate) fn read_scans(&self, source_id: String, from: u32) -> Result<()> {
        let source = self.matter()?.source(&source_id)?;
        let mut pages = source.unread_pages();
        pages.sort_by_key(|page| *page < from);
        match self.watched(Task::Read, |watch| source.read_pages(&pages, watch)) {
            Ok(()) | Err(capture::Error::Cancelled) => Ok(()),
            Err(error) => Err(Failure::to("read the scanned pages")(error)),
        }
    }
}

/// Some files have "fled" where the page shows "filed". Find must not deny what the lawyer can see.
fn matches(source: &Source, typed: &str) -> Result<Vec<Shown>, capture::Error> {
    let mut found = source.find(typed, &Watch::default())?;
    let shortened = without_ligatures(typed);
    if shortened == typed {
        return Ok(found);
    }
    let known: HashSet<_> = found.iter().map(|shown| shown.ends().0).collect();
    let mut others = source.find(&shortened, &Watch::default())?;
    others.retain(|it| it.warnings().contains(&ExcerptWarning::LostLigature) && !known.contains(&it.ends().0));
    found.extend(others);
    found.sort_by_key(|shown| (shown.ends().0.page, shown.ends().0));
    Ok(found)
}

fn without_ligatures(typed: &str) -> String {
    let (mut kept, mut before) = (String::new(), ' ');
    for letter in typed.chars() {
        if !matches!((before, letter), ('f' | 'F', 'i' | 'l' | 'I' | 'L')) {
            kept.push(letter);
        }
        before = letter;
    }
    kept
}

fn is_after(shown: &Shown, (page, top): (u32, f32)) -> bool {
    let Some(place) = shown.places.first() else { return false };
    place.page > page || (place.page == page && place.highlights.iter().any(|line| line.bottom > top))
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_the_second_letter_of_a_ligature_is_lost() {
        assert_eq!(super::without_ligatures("filed a conflict in the office"), "fled a confict in the offce");
    }
}
