//! A citation with the row that it was imported from, which `check --json` prints as it was given.

use std::ops::Deref;
use std::sync::Arc;

use model::{Citation, NoSource, Place};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Authority, EvidenceId, Fingerprint, Limitation, Row, Support, SupportBasis, Unit, format_1};

/// It dereferences to its [`Citation`], which is all that the other crates use.
#[derive(Clone, Debug)]
pub struct Item {
    pub id: EvidenceId,
    pub row: Row,
    pub support: Support,
    pub assessment: SupportBasis,
    /// None in an evidence table, and where an invalid handoff does not list the unit.
    pub unit: Option<Arc<Unit>>,
    /// Whatever `matched_source_id` joins to.
    pub authority: Option<Arc<Authority>>,
    /// The aggregate's limitations for this row alone.
    pub row_limitations: Vec<Limitation>,
    /// What a row of an evidence table says beyond the cite-check's fields.
    pub stated: Option<Stated>,
    pub(crate) citation: Arc<Citation>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Stated {
    /// As a spreadsheet numbers it.
    pub row_number: usize,
    pub url: Option<String>,
    pub date: Option<String>,
    /// The claim is about the present.
    pub current: bool,
    /// Shown as written. It is never a support label.
    pub status: Option<String>,
    /// The words that the brief quotes.
    pub quotation: Option<String>,
}

impl Deref for Item {
    type Target = Citation;

    fn deref(&self) -> &Citation {
        &self.citation
    }
}

impl AsRef<Citation> for Item {
    fn as_ref(&self) -> &Citation {
        self
    }
}

impl Item {
    /// For a citation that came from no row.
    pub(crate) fn of(citation: &Arc<Citation>) -> Self {
        let row = Row {
            citation_as_written_in_unit: Some(citation.written.clone()),
            matched_citation: Some(citation.title.clone()),
            proposition: citation.claim.clone(),
            matched_source_id: citation.source().ok().map(|authority| authority.source_id.clone()),
            source_locator: citation.pinpoint.clone(),
            ..Row::default()
        };
        Self {
            id: citation.id.clone(),
            row,
            support: citation.support,
            assessment: SupportBasis { reason: citation.account.reason.clone(), decided_by: Vec::new() },
            unit: if let Place::Brief(unit) = &citation.place { Some(unit.clone()) } else { None },
            authority: citation.named.clone(),
            row_limitations: Vec::new(),
            stated: None,
            citation: citation.clone(),
        }
    }

    #[deprecated = "use `Citation::written`"]
    pub fn citation(&self) -> &str {
        &self.written
    }

    #[deprecated = "use `Citation::pinpoint`"]
    pub fn locator(&self) -> Option<&str> {
        self.pinpoint.as_deref()
    }

    #[deprecated = "use `Citation::source`, whose reason is a value"]
    pub fn source(&self) -> Result<&Authority, &'static str> {
        self.citation.source().map_err(NoSource::words)
    }

    #[deprecated = "use `Citation::readable_source`, whose reason is a value"]
    pub fn readable_source(&self) -> Result<&Authority, &'static str> {
        self.citation.readable_source().map_err(NoSource::words)
    }

    #[deprecated = "use `Citation::excerpt_source`, whose reason is a value"]
    pub fn capturable(&self) -> Result<(&Authority, &str), &'static str> {
        Ok((self.excerpt_source().map_err(NoSource::words)?, self.excerpt().unwrap_or_default()))
    }

    #[deprecated = "a verdict stands on `Citation::wording`"]
    pub fn row_fingerprint(&self) -> Fingerprint {
        format_1::row_fingerprint(&self.row, self.stated.as_ref())
    }
}
