//! What `citelight cites --json` prints.

use capture::Part;
use quotes::{QuotationFinding, QuotationOutcome};
use schemars::JsonSchema;
use serde::Serialize;

use super::{Difference, MatchedBy};

pub(super) const SCHEMA_VERSION: &str = "citelight.cites.v1";

#[derive(Debug, Serialize, JsonSchema)]
pub struct BriefCheck {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: &'static str,
    /// In the order in which they are first cited.
    pub authorities: Vec<CitedAuthority>,
    pub citations: Vec<FoundCitation>,
    pub unpaired: Vec<Unpaired>,
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct CitedAuthority {
    pub id: String,
    pub kind: cites::Kind,
    pub name: String,
    /// Each with its reporter's standard abbreviation.
    pub cites: Vec<String>,
    /// Relative to the brief's folder, if it lies inside it.
    pub source: Option<String>,
    pub matched_by: Option<MatchedBy>,
    /// Files that may be it, best first. Nothing is judged against them.
    pub candidates: Vec<String>,
    pub differs: Vec<Difference>,
    /// What differs, or why no such citation can exist.
    pub faults: Vec<String>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct FoundCitation {
    pub evidence_id: String,
    /// An authority's ID.
    pub authority: Option<String>,
    pub written: String,
    pub form: cites::Form,
    pub signal: Option<String>,
    pub pinpoint: Option<String>,
    pub place: String,
    pub sentence: String,
    pub quotations: Vec<CitedQuotation>,
    /// Apart from those of its quotations.
    pub flags: Vec<Flag>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct CitedQuotation {
    #[serde(flatten)]
    pub finding: QuotationFinding,
    /// None where it could not be judged, and a flag then says why.
    pub pinpoint_agrees: Option<bool>,
    pub part: Option<Part>,
    pub flags: Vec<Flag>,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Flag {
    pub kind: FlagKind,
    pub reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FlagKind {
    WrongPinpoint,
    PinpointUnchecked,
    /// They are a dissent's or a publisher's, and the citation does not say so.
    WhoseWords,
    /// A short form may mean more than one authority, or means none that was cited.
    UnsureAuthority,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct Unpaired {
    pub quote: String,
    pub place: String,
    pub reason: String,
}

impl FoundCitation {
    pub fn all_flags(&self) -> impl Iterator<Item = &Flag> {
        self.flags.iter().chain(self.quotations.iter().flat_map(|quotation| &quotation.flags))
    }

    /// A misquotation or a wrong pinpoint.
    pub fn has_problem(&self) -> bool {
        self.quotations.iter().any(|it| it.finding.outcome == QuotationOutcome::Mismatch)
            || self.all_flags().any(|flag| flag.kind == FlagKind::WrongPinpoint)
    }
}

impl BriefCheck {
    pub fn has_problem(&self) -> bool {
        self.citations.iter().any(FoundCitation::has_problem) || self.authorities.iter().any(|it| !it.faults.is_empty())
    }
}
