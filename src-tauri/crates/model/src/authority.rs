//! A file that the lawyer supplied.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Limitation, SourceId, filled, last_segment};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Authority {
    pub source_id: String,
    /// Relative to the run root. Never for a client's eyes.
    pub path: String,
    /// As the manifest gave it, so it may hold a path: show [`Authority::file_name`].
    pub filename: String,
    pub readability: Readability,
    pub identity: ContentIdentity,
    /// Its notes in the manifest, and the aggregate's limitations for this source.
    pub limitations: Vec<Limitation>,
    /// The file is missing, outside the run or listed twice, and is never read.
    pub faulty: bool,
    /// The reviewer who supplied it. Its bytes are then in the review, and `path` is only its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(default)]
    pub added_by: Option<String>,
}

impl Authority {
    /// A readable file of which nothing else is known.
    pub fn at(source_id: String, path: &str) -> Self {
        Self {
            source_id,
            path: path.to_owned(),
            filename: last_segment(path).to_owned(),
            readability: Readability::Readable,
            identity: ContentIdentity::default(),
            limitations: Vec::new(),
            faulty: false,
            added_by: None,
        }
    }

    pub fn id(&self) -> SourceId {
        SourceId::new(&self.source_id)
    }

    pub fn file_name(&self) -> &str {
        last_segment(&self.filename)
    }

    /// What a lawyer would call it.
    pub fn name(&self) -> &str {
        let ContentIdentity { case_name, title, reporter_citation, .. } = &self.identity;
        [case_name, title, reporter_citation].into_iter().find_map(filled).unwrap_or(self.file_name())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Readability {
    Readable,
    Unreadable,
    Incomplete,
    Unknown,
}

impl Readability {
    pub fn label(self) -> &'static str {
        match self {
            Self::Readable => "Readable",
            Self::Unreadable => "Unreadable",
            Self::Incomplete => "Incomplete",
            Self::Unknown => "Not known to be readable",
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct ContentIdentity {
    pub case_name: Option<String>,
    pub reporter_citation: Option<String>,
    pub court: Option<String>,
    pub date: Option<String>,
    pub docket: Option<String>,
    pub title: Option<String>,
    pub section: Option<String>,
    /// Untrusted: pass it through [`crate::safe_link`].
    pub canonical_url: Option<String>,
}
