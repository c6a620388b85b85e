//! One citation, joined to its passage and its authority.

use std::borrow::Borrow;
use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::row::{MATCHED, filled};
use crate::{Assessment, Authority, Fingerprint, Limitation, Readability, Row, Support, Unit};

/// `ccv2:<runId>:<unitId>:<index>`, or `table:…`. It holds within one run only.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct EvidenceId(pub(crate) String);

impl EvidenceId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Deref for EvidenceId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for EvidenceId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for EvidenceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub id: EvidenceId,
    pub row: Row,
    pub support: Support,
    pub assessment: Assessment,
    /// None in an evidence table, and where an invalid handoff does not list the unit.
    pub unit: Option<Arc<Unit>>,
    /// Whatever `matched_source_id` joins to. Show its pages only if [`Item::source`] allows.
    pub authority: Option<Arc<Authority>>,
    /// The aggregate's limitations for this row alone. [`crate::Run::limitations_of`] merges all that apply.
    pub row_limitations: Vec<Limitation>,
    /// What a row of an evidence table says beyond the cite-check's fields.
    pub stated: Option<Stated>,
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
}

impl Item {
    /// The citation as the brief has it.
    pub fn citation(&self) -> &str {
        filled(&self.row.citation_as_written_in_unit)
            .or(filled(&self.row.matched_citation))
            .unwrap_or("(no citation given)")
    }

    /// None where it is blank.
    pub fn excerpt(&self) -> Option<&str> {
        filled(&self.row.source_excerpt)
    }

    /// None where it is blank.
    pub fn locator(&self) -> Option<&str> {
        filled(&self.row.source_locator)
    }

    /// Untrusted: pass it through [`crate::safe_link`].
    pub fn url(&self) -> Option<&str> {
        match &self.stated {
            Some(stated) => filled(&stated.url),
            None => filled(&self.authority.as_ref()?.identity.canonical_url),
        }
    }

    /// The authority that may be shown beside this citation and pinned in, or why none may.
    pub fn source(&self) -> Result<&Authority, &'static str> {
        let is_matched = self.stated.is_some() || self.row.source_resolution.as_deref() == Some(MATCHED);
        match self.authority.as_deref() {
            _ if !self.support.may_have_source() => Err(self.support.reason()),
            _ if filled(&self.row.colliding_source_id).is_some() => {
                Err("The cite-check says that this citation collides with another authority's, so no source is shown.")
            }
            Some(authority) if is_matched => Ok(authority),
            _ => Err("No supplied file is matched to this citation."),
        }
    }

    /// The authority in which quotations may be sought, or why there is none.
    pub fn readable_source(&self) -> Result<&Authority, &'static str> {
        match self.source()? {
            authority if authority.readability == Readability::Readable => Ok(authority),
            _ => Err("The cite-check did not record the matched file as readable, so nothing is sought in it."),
        }
    }

    /// The authority and excerpt for which an image may be attempted, or why none may.
    pub fn capturable(&self) -> Result<(&Authority, &str), &'static str> {
        let authority = self.readable_source()?;
        let excerpt = self.excerpt().ok_or("No excerpt was given, so there is nothing to look for.")?;
        if self.locator().is_none() && self.stated.is_none() {
            return Err("The cite-check did not say where in the source its excerpt is, so it was not sought.");
        }
        Ok((authority, excerpt))
    }

    /// The limitations of its row, its unit and its authority: all but the run-wide ones.
    pub fn own_limitations(&self) -> impl Iterator<Item = &Limitation> {
        let unit = self.unit.iter().flat_map(|unit| &unit.limitations);
        self.row_limitations.iter().chain(unit).chain(self.authority.iter().flat_map(|it| &it.limitations))
    }

    /// Changes when anything that the row says changes, and not when the row merely moves.
    pub fn row_fingerprint(&self) -> Fingerprint {
        let stated = self.stated.as_ref().map(|it| (&it.url, &it.date, it.current, &it.status));
        Fingerprint::of(&serde_json::to_vec(&(&self.row, stated)).unwrap_or_default())
    }
}
