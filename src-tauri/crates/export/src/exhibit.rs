//! A citation's images: its excerpt's, and apart from them the reviewer's.

use capture::{Capture, Image};
use jiff::Timestamp;
use model::Fingerprint;
use review::{EntryId, PinKind, Signed, Standing};
use schemars::JsonSchema;
use serde::Serialize;

pub struct Exhibit {
    pub capture: Capture,
    pub pins: Vec<PinExhibit>,
    /// The review as it was when these were drawn.
    pub standing: Standing,
    /// The bytes of each of the standing's images.
    pub supplied: Vec<Vec<u8>>,
}

pub struct PinExhibit {
    pub record: PinRecord,
    /// One for each of the record's images.
    pub pngs: Vec<Vec<u8>>,
}

/// A passage that the reviewer chose. It is never the cite-check's excerpt.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PinRecord {
    pub id: EntryId,
    pub kind: PinKind,
    pub label: &'static str,
    pub pinned_by: String,
    pub pinned_at: String,
    /// The source's words or, for a judged pin, the reviewer's statement.
    pub words: String,
    pub start: Option<usize>,
    pub end: Option<usize>,
    pub source: Option<Fingerprint>,
    /// Why there is no image.
    pub reason: Option<String>,
    /// Why its words may not be what the page shows.
    pub warnings: Vec<String>,
    #[serde(skip)]
    pub is_marked_for_redaction: bool,
    pub images: Vec<Image>,
}

impl Exhibit {
    /// Keeps the records, for an export that may not show the images.
    pub fn drop_images(&mut self) {
        self.capture.pngs.clear();
        self.pins.iter_mut().for_each(|pin| pin.pngs.clear());
        self.supplied.clear();
    }

    /// The entries that an export shows, each with its time.
    pub(crate) fn entries(&self) -> Vec<(EntryId, Timestamp)> {
        fn stamp<T>(signed: &Signed<T>) -> (EntryId, Timestamp) {
            (signed.id, signed.time)
        }
        let standing = &self.standing;
        let mut entries = Vec::from_iter(standing.verdict.iter().map(stamp));
        entries.extend(standing.citator_check.iter().map(stamp));
        entries.extend(standing.treatment.iter().map(stamp));
        entries.extend(standing.fix.iter().map(stamp));
        entries.extend(standing.link_check.iter().map(stamp));
        entries.extend(standing.client_notes().map(stamp));
        entries.extend(standing.pins.iter().map(stamp));
        entries.extend(standing.acceptances.iter().map(stamp));
        entries.extend(standing.images.iter().map(|supplied| stamp(&supplied.image)));
        entries.extend(standing.images.iter().flat_map(|supplied| &supplied.equivalence).map(stamp));
        entries
    }

    /// Times are in whole seconds, so an entry of the same second may have come after.
    pub(crate) fn may_be_reviewed_since(&self, made: Timestamp) -> bool {
        self.entries().iter().any(|(_, time)| *time >= made)
    }

    pub(crate) fn image_count(&self) -> usize {
        let pinned: usize = self.pins.iter().map(|pin| pin.record.images.len()).sum();
        self.capture.record.images().len() + pinned + self.standing.images.len()
    }
}
