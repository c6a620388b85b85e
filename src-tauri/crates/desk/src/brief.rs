//! The brief's own pages, beside the source's.

use matter::capture::Layer;
use serde::Serialize;
use ts_rs::TS;

use crate::entries::Done;
use crate::offset::Offset;
use crate::reader::Place;
use crate::{Desk, Failure, Result};

#[derive(Serialize, TS)]
pub struct OnBrief {
    id: String,
    places: Vec<Place>,
}

impl Desk {
    /// Where each citation is on the brief's pages.
    pub(crate) fn brief_marks(&self) -> Result<Vec<OnBrief>> {
        let matter = self.matter()?;
        let brief = matter.brief_source()?;
        let mark = |citation: &model::Citation| {
            let offsets = citation.in_brief.as_ref()?.offsets.as_ref()?;
            let places = brief.text().passage(offsets.start, offsets.end)?.places.iter().map(Place::of).collect();
            Some(OnBrief { id: citation.id.to_string(), places })
        };
        Ok(matter.contents().citations().filter_map(mark).collect())
    }

    /// `authority` is None for one that the brief cites nowhere else.
    pub(crate) fn add_citation(&self, start: Offset, end: Offset, authority: Option<String>) -> Result<Done> {
        let matter = self.matter()?;
        if start.layer() != Layer::Text {
            return Err(Failure::to("add the citation")("it is on a scanned page. Open the brief’s Word file instead"));
        }
        let shown = self.select(&*matter.brief_source()?, start, end, "add the citation")?;
        let entry = matter.add_citation((shown.start, shown.end), authority.as_deref(), &self.reviewer())?;
        self.note_review(&matter);
        Ok(Done::summarised(entry))
    }
}
