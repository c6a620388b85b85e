//! The kinds of thing that can be amiss, and how much each matters.

use model::{LinkStatus, Support};
use quotes::QuotationOutcome;
use schemars::JsonSchema;
use serde::Serialize;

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
    BriefChanged,
    StaleVerdict,
    LinkContradicted,
    LinkDead,
    LinkSuspicious,
    SourceNotSupplied,
    /// A table names no file, or one that is not in its folder.
    FileAwaited,
    Unverified,
    ExcerptNotSought,
    ExcerptRepeats,
    QuotationUnchecked,
    QuotationCutShort,
    LocatorDisagrees,
    AwaitsAcceptance,
    QuotationFromScan,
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
            Self::SourceChanged => "The source’s file has changed",
            Self::BriefChanged => "Brief changed since the cite-check",
            Self::StaleVerdict => "Verdict out of date",
            Self::LinkContradicted => LinkStatus::Contradicted.label(),
            Self::LinkDead => "The link is dead",
            Self::LinkSuspicious => LinkStatus::UnverifiedSuspicious.label(),
            Self::SourceNotSupplied | Self::FileAwaited => "Source not supplied",
            Self::Unverified => Support::ClaimedUnverified.label(),
            Self::ExcerptNotSought => "Excerpt could not be sought",
            Self::ExcerptRepeats => "Excerpt appears more than once",
            Self::QuotationUnchecked => QuotationOutcome::Unresolved.label(),
            Self::QuotationCutShort => "Quotation may be cut short",
            Self::LocatorDisagrees => "Excerpt is not where the pinpoint says",
            Self::AwaitsAcceptance => "Match awaits acceptance",
            Self::QuotationFromScan => "Quotation read from a scan",
            Self::DoubtfulText => "Compare the words with the page",
        }
    }

    /// Its gravity, and whether a confirming verdict settles it. A verdict can settle a doubt about the evidence. It
    /// cannot mend a fault in the brief, or stand in for a check that nobody made.
    pub(crate) fn weight(self) -> (Gravity, bool) {
        use Concern::*;
        match self {
            TopTierVerdict | AdverseVerdict | PossiblyInvented | SourceIssue | Misquoted | LocatorDisagrees => {
                (Gravity::Problem, false)
            }
            LinkContradicted | LinkDead | LinkSuspicious => (Gravity::Problem, false),
            ExcerptNotInSource => (Gravity::Problem, true),
            InvalidRecord | SourceNotSupplied | FileAwaited | QuotationUnchecked => (Gravity::Unchecked, false),
            Unverified | ExcerptNotSought | BriefChanged => (Gravity::Unchecked, true),
            SourceChanged | StaleVerdict | QuotationFromScan => (Gravity::Doubt, false),
            ExcerptDiffers | ExcerptRepeats | QuotationCutShort | AwaitsAcceptance | DoubtfulText => {
                (Gravity::Doubt, true)
            }
        }
    }

    /// Whether its reason is that of the excerpt's own outcome.
    pub fn explains_excerpt(self) -> bool {
        use Concern::*;
        matches!(self, ExcerptNotInSource | ExcerptDiffers | ExcerptNotSought | ExcerptRepeats | AwaitsAcceptance)
    }

    pub fn finder(self) -> Finder {
        use Concern::*;
        match self {
            TopTierVerdict | AdverseVerdict => Finder::Reviewer,
            PossiblyInvented | SourceIssue | InvalidRecord | SourceNotSupplied | Unverified => Finder::CiteCheck,
            _ => Finder::Citelight,
        }
    }
}

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gravity {
    /// Something is wrong with the brief.
    Problem,
    /// Nobody could tell.
    Unchecked,
    /// Checked, but a person should look again.
    Doubt,
    /// It was in doubt, and a reviewer has confirmed it.
    Settled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finder {
    Reviewer,
    CiteCheck,
    Citelight,
}

impl Finder {
    pub fn label(self) -> &'static str {
        match self {
            Self::Reviewer => "Found by the reviewer",
            Self::CiteCheck => "From the cite-check",
            Self::Citelight => "Found by Citelight",
        }
    }
}
