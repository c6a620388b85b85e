//! What the marked brief, the fixes, the sign-off and the binder say. `papers` sets it down.
//!
//! They stay within the firm, so unlike a report they may have the brief's words, fixes and queries. They have no
//! private note, and all of their words pass the same scrubber.

mod binder;
mod draft;
mod fixes;
mod marked;
mod places;
mod signoff;
mod tasks;

use assess::{Assessment, Tally};
use jiff::ZonedDateTime;
use model::Citation;
use report::Scrubber;
use review::Standing;

use crate::plan::cautions;
use crate::{Error, Examined, ExportOptions, ExportSummary, Snapshot};
pub use binder::{Bound, Supplied};
use draft::{Draft, Position};

/// The authority that a citation names, whether or not there is a file for it.
pub struct Named {
    /// In full, with no pinpoint.
    pub title: String,
    pub is_case: bool,
    /// No citator covers a paper in the record.
    pub is_law: bool,
}

/// What each of them is written with.
pub struct Handout<'a> {
    snapshot: &'a Snapshot<'a>,
    options: &'a ExportOptions,
    scrubber: Scrubber,
    draft: Draft,
    /// In the brief's order, those that a cite-check missed among the rest.
    entries: Vec<Entry<'a>>,
}

/// One citation, numbered as in the report.
struct Entry<'a> {
    number: usize,
    examined: &'a Examined<'a>,
    named: Named,
    /// It is a short form that refers to nothing known, so `named` has only its own words.
    is_stray: bool,
    position: Position,
    short_place: Option<String>,
    scrubber: Scrubber,
}

impl<'a> Handout<'a> {
    pub fn new(
        snapshot: &'a Snapshot<'a>,
        options: &'a ExportOptions,
        name: impl Fn(&Citation) -> Option<Named>,
    ) -> Result<Self, Error> {
        let (scrubber, mut entries) = (snapshot.scrubber()?, Vec::new());
        let (draft, positions) = Draft::of(snapshot.contents);
        let places = places::short_places(snapshot.contents, &scrubber);
        for ((examined, position), number) in snapshot.citations.iter().zip(positions).zip(1..) {
            let named = name(examined.citation);
            let is_stray = named.is_none();
            let named = named.unwrap_or(Named { title: examined.citation.title.clone(), is_case: false, is_law: true });
            let short_place = examined.citation.unit().and_then(|unit| places.get(unit.unit_id.as_str())).cloned();
            entries.push(Entry {
                short_place,
                number,
                examined,
                named,
                is_stray,
                position,
                scrubber: scrubber.withholding(&examined.secrets)?,
            });
        }
        entries.sort_by_key(|entry| entry.position.order());
        Ok(Self { snapshot, options, scrubber, draft, entries })
    }

    fn safe(&self, text: &str) -> String {
        self.scrubber.text(text.trim()).to_string()
    }

    fn brief(&self) -> String {
        self.safe(self.snapshot.contents.name())
    }

    fn firm(&self) -> Option<String> {
        self.options.firm.as_deref().map(|firm| self.safe(firm))
    }

    /// What must be said first of an invalid cite-check.
    fn banner(&self) -> Option<&'static str> {
        (!self.snapshot.contents.is_valid()).then_some("The cite-check results are invalid, and cannot be relied on.")
    }

    fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.entries.iter().for_each(|entry| tally.add(entry.assessment()));
        tally
    }

    fn summary(&self, citations: usize, message: String) -> ExportSummary {
        let cautions = cautions(self.snapshot.contents, &self.snapshot.concealed);
        ExportSummary { citations, message, cautions, ..ExportSummary::default() }
    }
}

impl Entry<'_> {
    fn citation(&self) -> &Citation {
        self.examined.citation
    }

    fn assessment(&self) -> &Assessment {
        &self.examined.assessment
    }

    fn standing(&self) -> &Standing {
        &self.examined.exhibit.standing
    }

    fn safe(&self, text: &str) -> String {
        self.scrubber.text(text.trim()).to_string()
    }

    fn place(&self) -> String {
        self.safe(&self.citation().whereabouts())
    }

    fn short_place(&self) -> String {
        self.short_place.as_ref().map_or_else(|| self.place(), |place| self.safe(place))
    }

    fn authority(&self) -> String {
        self.safe(&self.named.title)
    }

    /// Without the emphasis marks of a cite-check's Markdown.
    fn written(&self) -> String {
        self.safe(model::sentence::Paragraph::read(&self.citation().written).text())
    }

    /// The brief's own sentence where it is known, and otherwise the row's claim.
    fn sentence(&self) -> Option<&str> {
        self.citation().wording.get(model::Part::Sentence).or(self.citation().claim.as_deref())
    }
}

fn today() -> String {
    ZonedDateTime::now().strftime("%B %-d, %Y").to_string()
}
