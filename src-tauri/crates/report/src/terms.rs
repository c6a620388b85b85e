//! What a report was made with, so that verification can make it again.

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};

/// Raised in each release that changes a word or the markup of a report or a capture record. Those of release 0.1.0
/// name no edition.
pub const EDITION: u32 = 2;

/// It holds nothing of the matter. Its JSON is in the report, so a field may be added but never renamed.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    pub edition: u32,
    pub made: Timestamp,
    zone: Option<String>,
    /// In seconds, for a zone that has no name.
    offset: i32,
    /// The latest entry of the review that it shows.
    pub last_entry: u32,
    /// The authorities whose images were permitted, by their places in the list.
    pub images: Vec<usize>,
    pub loose_images: bool,
    pub accepts_typography: bool,
    pub accepts_scans: bool,
    pub advice: bool,
}

impl Terms {
    /// Here and now, with nothing permitted or accepted.
    pub fn now() -> Self {
        let (made, zone) = (Timestamp::now(), TimeZone::system());
        let offset = zone.to_offset(made).seconds();
        Self { edition: EDITION, made, zone: zone.iana_name().map(str::to_owned), offset, ..Self::default() }
    }

    /// The zone in which the report's dates are given.
    pub fn zone(&self) -> TimeZone {
        match self.zone.as_deref().map(TimeZone::get) {
            Some(Ok(named)) => named,
            _ => Offset::from_seconds(self.offset).map_or(TimeZone::UTC, Offset::to_time_zone),
        }
    }

    pub(crate) fn json(&self) -> askama::Result<String> {
        serde_json::to_string(self).map_err(askama::Error::custom)
    }
}
