//! The validated run as one document: what `citelight check --json` prints.

use handoff::{
    Authority, Coverage, Currentness, Limitation, Problem, Row, Stated, Support, SupportBasis, Target, Unit,
};
use review::{Change, CitatorCheck, Grade, Signed};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Assessed, Attention, Item, Matter, Verdict};

const SCHEMA_VERSION: &str = "citelight.check.v1";

#[derive(Serialize, JsonSchema)]
pub struct Check<'a> {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: &'static str,
    pub run_id: &'a str,
    pub handoff: Validity,
    pub coverage: Coverage,
    /// Only what makes the handoff invalid.
    pub problems: &'a [Problem],
    pub warnings: Vec<String>,
    pub target: &'a Target,
    /// Those that apply to every item.
    pub limitations: &'a [Limitation],
    pub unchecked_units: Vec<UncheckedUnit<'a>>,
    /// Checked, but the cite-check warns that each may hold a citation that has no row.
    pub units_missing_citations: Vec<UncheckedUnit<'a>>,
    pub authorities: Vec<&'a Authority>,
    /// Source IDs.
    pub uncited_authorities: Vec<&'a str>,
    pub items: Vec<CheckedItem<'a>>,
    /// Those that Citelight found in a cite-check's brief, and that have no row.
    pub missed_citations: Vec<CheckedItem<'a>>,
    /// How many reviewed citations are no longer in the brief or table.
    pub orphans: usize,
}

#[derive(Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Validity {
    Valid,
    Invalid,
}

#[derive(Serialize, JsonSchema)]
pub struct UncheckedUnit<'a> {
    #[serde(flatten)]
    pub unit: &'a Unit,
    pub text: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
pub struct CheckedItem<'a> {
    #[serde(skip)]
    pub item: &'a Item,
    pub evidence_id: &'a str,
    pub support: Support,
    pub support_basis: &'a SupportBasis,
    pub currentness: Currentness,
    pub citator_check: Option<Signed<CitatorCheck>>,
    /// Its authority's graded citator result.
    pub treatment: Option<Grade>,
    pub fix: Option<assess::FixState>,
    pub fix_text: Option<String>,
    /// The reviewer who supplied its source.
    pub source_added_by: Option<&'a str>,
    /// The earlier draft on which its verdict was given.
    pub carried_from: Option<String>,
    /// The latest that is not stale.
    pub verdict: Option<Verdict>,
    /// The latest verdict, where it no longer counts because the row or source has changed.
    pub stale_verdict: Option<Verdict>,
    /// What has changed since `stale_verdict`.
    pub changes: Vec<Change>,
    /// Where the brief's file no longer has the sentence that the cite-check saw.
    pub brief_change: Option<&'a model::BriefChange>,
    /// Those that are known without searching any source.
    pub concerns: Vec<Attention>,
    #[serde(flatten)]
    pub row: &'a Row,
    /// An evidence table's own columns.
    #[serde(flatten)]
    pub stated: Option<&'a Stated>,
    pub unit: Option<&'a Unit>,
    /// Those of its row, unit and authority. The document's own apply as well.
    pub limitations: Vec<&'a Limitation>,
}

impl Matter {
    /// Opens no source. It digests those that the review or the run's own record of digests mentions.
    pub fn check(&self) -> Check<'_> {
        let run = &self.run;
        Check {
            schema_version: SCHEMA_VERSION,
            run_id: run.id(),
            handoff: if run.is_valid() { Validity::Valid } else { Validity::Invalid },
            coverage: run.coverage(),
            problems: run.problems(),
            warnings: [self.review_warnings(), self.warnings()].concat(),
            target: run.target(),
            limitations: run.limitations(),
            unchecked_units: run.unchecked_units().map(|unit| UncheckedUnit { unit, text: unit.text() }).collect(),
            units_missing_citations: (run.units().iter().filter(|unit| unit.is_checked() && unit.may_miss_citation()))
                .map(|unit| UncheckedUnit { unit, text: unit.text() })
                .collect(),
            authorities: run.authorities().iter().map(AsRef::as_ref).collect(),
            uncited_authorities: run.uncited_authorities().map(|it| it.source_id.as_str()).collect(),
            orphans: self.histories().removed().len(),
            items: run.items().iter().map(|item| self.checked(item)).collect(),
            missed_citations: run.missed_items().iter().map(|item| self.checked(item)).collect(),
        }
    }

    fn checked<'a>(&self, item: &'a Item) -> CheckedItem<'a> {
        let Assessed { standing, assessment, .. } = self.assess(item);
        CheckedItem {
            item,
            evidence_id: &item.id,
            support: item.support,
            support_basis: &item.assessment,
            currentness: standing.currentness(),
            treatment: standing.treatment.as_ref().map(|signed| signed.value.grade),
            citator_check: standing.treatment.map(|it| it.map(|treatment| treatment.check)).or(standing.citator_check),
            fix: assessment.fix,
            fix_text: standing.fix.map(|signed| signed.value.text),
            source_added_by: item.source_added_by(),
            carried_from: standing.verdict.as_ref().and_then(|signed| Some(signed.carried_from.as_ref()?.name())),
            verdict: standing.verdict.map(|signed| signed.value.verdict),
            stale_verdict: standing.stale_verdict.map(|signed| signed.value.verdict),
            changes: standing.changes,
            brief_change: item.brief_change.as_ref(),
            concerns: assessment.concerns,
            row: &item.row,
            stated: item.stated.as_ref(),
            unit: item.unit.as_deref(),
            limitations: item.own_limitations().collect(),
        }
    }
}
