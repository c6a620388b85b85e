//! What `citelight cites --json` prints.

use model::{Citation, Flag, FlagKind};
use quotes::{QuotationFinding, QuotationOutcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Cited, CitedAuthority};

const SCHEMA_VERSION: &str = "citelight.cites.v1";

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
    pub quotations: Vec<QuotationFinding>,
    /// Apart from those of its quotations and its authority.
    pub flags: Vec<Flag>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Unpaired {
    pub quote: String,
    pub place: String,
    pub reason: String,
    /// Its paragraph's place among the matter's units.
    #[serde(skip)]
    pub unit: usize,
}

impl FoundCitation {
    pub fn new(
        citation: &Citation,
        cited: &Cited,
        read: Option<&cites::Citation>,
        quotations: Vec<QuotationFinding>,
    ) -> Self {
        let sentence = citation.wording.get(model::Part::Sentence).or(citation.claim.as_deref());
        Self {
            evidence_id: citation.id.to_string(),
            authority: cited.of(citation).map(|authority| authority.id.clone()),
            written: citation.written.clone(),
            form: read.map_or(cites::Form::Full, |it| it.form),
            signal: read.and_then(|it| it.signal.clone()),
            pinpoint: citation.cited_pinpoint().map(str::to_owned),
            place: citation.whereabouts(),
            sentence: sentence.unwrap_or_default().to_owned(),
            quotations,
            flags: citation.flags.iter().filter(|flag| flag.kind == FlagKind::UnsureAuthority).cloned().collect(),
        }
    }

    pub fn all_flags(&self) -> impl Iterator<Item = &Flag> {
        self.flags.iter().chain(self.quotations.iter().flat_map(|quotation| &quotation.flags))
    }

    /// A misquotation or a wrong pinpoint.
    pub fn has_problem(&self) -> bool {
        self.quotations.iter().any(|it| it.outcome == QuotationOutcome::Mismatch)
            || self.all_flags().any(|flag| flag.kind == FlagKind::WrongPinpoint)
    }
}

impl BriefCheck {
    pub fn new(cited: &Cited, citations: Vec<FoundCitation>, unpaired: Vec<Unpaired>, warnings: Vec<String>) -> Self {
        Self { schema_version: SCHEMA_VERSION, authorities: cited.authorities.clone(), citations, unpaired, warnings }
    }

    pub fn has_problem(&self) -> bool {
        self.citations.iter().any(FoundCitation::has_problem) || self.authorities.iter().any(|it| !it.faults.is_empty())
    }
}
