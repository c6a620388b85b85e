//! What the cite-check says that it could not do. Each is stored once, with the thing that it is about.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Limitation {
    pub origin: LimitationOrigin,
    pub code: Option<String>,
    /// In the producer's own words.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LimitationOrigin {
    Aggregate,
    AggregateNote,
    Manifest,
    AuthorityNote,
}

impl Limitation {
    pub fn all(origin: LimitationOrigin, messages: Vec<String>) -> Vec<Self> {
        messages.into_iter().map(|message| Self { origin, code: None, message }).collect()
    }
}
