//! What needs attention, worst first. The ranking stands beside the three axes and changes none of them.

use handoff::Support;
use review::LinkStatus;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Finding, Matter, Outcome, QuotationFinding, QuotationOutcome, Status, Verdict};

/// In order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    TopTierVerdict,
    PossiblyInvented,
    Misquoted,
    ExcerptNotInSource,
    SourceIssue,
    ExcerptDiffers,
    InvalidRecord,
    AdverseVerdict,
    SourceChanged,
    StaleVerdict,
    LinkContradicted,
    SourceNotSupplied,
    Unverified,
    ExcerptNotSought,
    ExcerptRepeats,
    QuotationUnchecked,
    QuotationCutShort,
    LocatorDisagrees,
    AwaitsAcceptance,
    DoubtfulText,
}

impl Concern {
    pub fn label(self) -> &'static str {
        match self {
            Self::TopTierVerdict => "Reviewer found a serious fault",
            Self::PossiblyInvented => Support::PotentialHallucinationOrCollision.label(),
            Self::Misquoted => QuotationOutcome::Mismatch.label(),
            Self::ExcerptNotInSource => "Excerpt not found in the source",
            Self::SourceIssue => "Cite-check found a problem",
            Self::ExcerptDiffers => "Excerpt differs from the source",
            Self::InvalidRecord => Support::InvalidHandoff.label(),
            Self::AdverseVerdict => "Reviewer could not confirm",
            Self::SourceChanged => "Source changed since the cite-check",
            Self::StaleVerdict => "Verdict out of date",
            Self::LinkContradicted => LinkStatus::Contradicted.label(),
            Self::SourceNotSupplied => "Source not supplied",
            Self::Unverified => Support::ClaimedUnverified.label(),
            Self::ExcerptNotSought => "Excerpt could not be sought",
            Self::ExcerptRepeats => "Excerpt appears more than once",
            Self::QuotationUnchecked => QuotationOutcome::Unresolved.label(),
            Self::QuotationCutShort => "Quotation may be cut short",
            Self::LocatorDisagrees => "Excerpt is not where the locator says",
            Self::AwaitsAcceptance => "Match awaits acceptance",
            Self::DoubtfulText => "Compare the words with the page",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Attention {
    pub concern: Concern,
    /// In plain English, with no path and no private note.
    pub reason: String,
}

impl Matter {
    /// Every item with a concern, worst first, and in the brief's order among equals. It counts only what has
    /// been sought so far, so call [`Matter::seek_all`] and [`Matter::check_quotations`] for the whole list.
    pub fn ranked(&self) -> Vec<Status<'_>> {
        let statuses = self.run.items().iter().map(|item| self.status(item));
        let mut ranked: Vec<_> = statuses.filter(|status| !status.concerns.is_empty()).collect();
        ranked.sort_by_key(|status| status.concerns.first().map(|worst| worst.concern));
        ranked
    }
}

pub(crate) fn concerns(matter: &Matter, status: &Status) -> Vec<Attention> {
    let Status { item, standing, .. } = status;
    let mut concerns = Vec::new();
    let mut add = |concern, reason: &str| concerns.push(Attention { concern, reason: reason.to_owned() });

    if let Some(concern) = of_support(item.support) {
        add(concern, &item.assessment.reason);
    }
    // A row that does not qualify for an image has nothing to add to its support's reason, unless it has none.
    let explains_itself = item.capturable().is_err() && of_support(item.support).is_some();
    if let Some(finding) = status.finding.as_deref().filter(|_| !explains_itself) {
        of_finding(finding, status, &mut add);
        // The file has been read by now, so this costs nothing.
        if let Some(warning) = item.capturable().ok().and_then(|(it, _)| matter.run.change_since_check(&it.source_id)) {
            add(Concern::SourceChanged, &warning);
        }
    }
    for quotation in matter.known_quotations(item).iter().flat_map(|row| &row.quotations) {
        of_quotation(quotation, status, &mut add);
    }
    match standing.verdict.as_ref().map(|signed| signed.value.verdict) {
        None | Some(Verdict::Confirmed) => {}
        Some(verdict) if verdict.is_top_tier() => add(Concern::TopTierVerdict, verdict.meaning()),
        Some(verdict) => add(Concern::AdverseVerdict, verdict.meaning()),
    }
    if standing.stale_verdict.is_some() {
        add(Concern::StaleVerdict, "The citation or its source has changed since the verdict, which no longer counts.");
    }
    if standing.link_check.as_ref().is_some_and(|check| check.value.status == LinkStatus::Contradicted) {
        add(Concern::LinkContradicted, "The page at the citation's link does not have the excerpt's words.");
    }
    concerns.sort_by_key(|attention| attention.concern);
    concerns
}

fn of_support(support: Support) -> Option<Concern> {
    Some(match support {
        Support::InvalidHandoff => Concern::InvalidRecord,
        Support::PotentialHallucinationOrCollision => Concern::PossiblyInvented,
        Support::SourceExistsOutsideEvidenceSet | Support::SourceCheckUnavailable => Concern::SourceNotSupplied,
        Support::SourceIssueFound => Concern::SourceIssue,
        Support::ClaimedUnverified => Concern::Unverified,
        // Every row of a table is user-supplied, so that alone would put them all on the list.
        Support::VerifiedAgainstSuppliedSource | Support::UserSupplied => return None,
    })
}

fn of_quotation(quotation: &QuotationFinding, status: &Status, add: &mut impl FnMut(Concern, &str)) {
    let reason = quotation.reason.as_deref().unwrap_or_default();
    match (quotation.outcome, &quotation.context) {
        (QuotationOutcome::Mismatch, _) => add(Concern::Misquoted, reason),
        // Where there is no source to read, the row's support has said so.
        (QuotationOutcome::Unresolved, _) if status.item.readable_source().is_ok() => {
            add(Concern::QuotationUnchecked, reason)
        }
        (_, Some(context)) => add(Concern::QuotationCutShort, context),
        _ => {}
    }
}

fn of_finding(finding: &Finding, status: &Status, add: &mut impl FnMut(Concern, &str)) {
    let concern = match finding.outcome {
        Outcome::Absent | Outcome::NotVisible => Some(Concern::ExcerptNotInSource),
        Outcome::Near => Some(Concern::ExcerptDiffers),
        Outcome::NoText | Outcome::NotAttempted => Some(Concern::ExcerptNotSought),
        Outcome::Ambiguous => status.standing.pins.is_empty().then_some(Concern::ExcerptRepeats),
        Outcome::Typographic | Outcome::Ocr => status.awaits_acceptance().then_some(Concern::AwaitsAcceptance),
        Outcome::Exact => None,
    };
    if let Some(concern) = concern {
        let reason = finding.reason.as_deref().unwrap_or(concern.label());
        let passed =
            status.item.support == Support::VerifiedAgainstSuppliedSource && concern <= Concern::ExcerptDiffers;
        add(
            concern,
            &if passed { format!("The cite-check passed this citation. {reason}") } else { reason.to_owned() },
        );
    }
    if finding.locator_agrees == Some(false) {
        add(Concern::LocatorDisagrees, "The excerpt is in the source, but not at the place that its locator names.");
    } else if finding.passage.is_some() && !finding.warnings.is_empty() {
        add(Concern::DoubtfulText, &finding.warnings.join(" "));
    }
}
