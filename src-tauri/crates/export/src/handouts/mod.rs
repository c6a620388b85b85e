//! What the marked brief, the fixes, the sign-off and the binder say. `papers` sets it down.
//!
//! They stay within the firm, so unlike a report they may have the brief's words, fixes and queries. They have no
//! private note, and all of their words pass the same scrubber.

mod binder;

use jiff::ZonedDateTime;
use model::Citation;
use report::Scrubber;

use crate::{Error, Examined, ExportOptions, Snapshot};
pub use binder::{Bound, Cited};

/// What each of them is written with.
pub struct Handout<'a> {
    snapshot: &'a Snapshot<'a>,
    options: &'a ExportOptions,
    scrubber: Scrubber,
    /// In the brief's order.
    entries: Vec<Entry<'a>>,
}

/// One citation, numbered as in the report.
struct Entry<'a> {
    number: usize,
    examined: &'a Examined<'a>,
    scrubber: Scrubber,
}

impl<'a> Handout<'a> {
    pub fn new(snapshot: &'a Snapshot<'a>, options: &'a ExportOptions) -> Result<Self, Error> {
        let (scrubber, mut entries) = (snapshot.scrubber()?, Vec::new());
        for (examined, number) in snapshot.citations.iter().zip(1..) {
            entries.push(Entry { number, examined, scrubber: scrubber.withholding(&examined.secrets)? });
        }
        Ok(Self { snapshot, options, scrubber, entries })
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
}

impl Entry<'_> {
    fn citation(&self) -> &Citation {
        self.examined.citation
    }

    fn safe(&self, text: &str) -> String {
        self.scrubber.text(text.trim()).to_string()
    }

    fn place(&self) -> String {
        self.safe(&self.citation().place.words())
    }
}

fn today() -> String {
    ZonedDateTime::now().strftime("%B %-d, %Y").to_string()
}
