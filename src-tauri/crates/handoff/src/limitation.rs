//! What the cite-check says that it could not do. Each is stored once, with the thing that it is about.

use schemars::JsonSchema;
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
pub struct Limitation {
    pub origin: Origin,
    pub code: Option<String>,
    /// In the producer's own words.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema, TS)]
#[serde(rename_all = "snake_case")]
#[ts(rename = "LimitationOrigin")]
pub enum Origin {
    Aggregate,
    AggregateNote,
    Manifest,
    AuthorityNote,
}

impl Limitation {
    pub(crate) fn all(origin: Origin, messages: Vec<String>) -> Vec<Self> {
        messages.into_iter().map(|message| Self { origin, code: None, message }).collect()
    }
}
