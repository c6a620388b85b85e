//! Find in a source, and the scanned pages that it cannot search until they are read.

use matter::Watch;
use matter::capture::{self, Shown};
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
        let found = source.find(&typed, &Watch::default()).map_err(Failure::to("search the source"))?;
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

fn is_after(shown: &Shown, (page, top): (u32, f32)) -> bool {
    let Some(place) = shown.places.first() else { return false };
    place.page > page || (place.page == page && place.highlights.iter().any(|line| line.bottom > top))
}
