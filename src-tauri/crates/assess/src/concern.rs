//! The kinds of thing that can be amiss, and how much each matters.

use model::{FlagKind, LinkStatus, Support};
use quotes::QuotationOutcome;
use schemars::JsonSchema;
use serde::Serialize;

/// In order of rank.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Concern {
    DoesNotExist,
    NegativeTreatment,
    TopTierVerdict,
    PossiblyInvented,
    AnotherCase,
    ImpossibleCitation,
    Misquoted,
    ExcerptNotInSource,
    SourceIssue,
    WrongPinpoint,
    WhoseWords,
    WrongYear,
    ExcerptDiffers,
    InvalidRecord,
    AdverseVerdict,
    FixOpen,
    SourceChanged,
    BriefChanged,
    StaleVerdict,
    LinkContradicted,
    LinkDead,
    LinkSuspicious,
    CautionTreatment,
    PartyDiffers,
    /// Only ever a rank. A query is private, so it is never among a citation's concerns.
    QueryOpen,
    UnsureAuthority,
    SourceNotSupplied,
    /// A table or a brief has no file for it yet.
    FileAwaited,
    MissedByCiteCheck,
    SourceAdded,
    Unverified,
    ExcerptNotSought,
    ExcerptRepeats,
    QuotationUnchecked,
    QuotationCutShort,
    LocatorDisagrees,
    ExcerptElsewhere,
    AwaitsAcceptance,
    QuotationFromScan,
    DoubtfulText,
    PinpointUnchecked,
}

impl From<FlagKind> for Concern {
    fn from(kind: FlagKind) -> Self {
        match kind {
            FlagKind::WrongPinpoint => Self::WrongPinpoint,
            FlagKind::PinpointUnchecked => Self::PinpointUnchecked,
            FlagKind::ExcerptElsewhere => Self::ExcerptElsewhere,
            FlagKind::WhoseWords => Self::WhoseWords,
            FlagKind::UnsureAuthority => Self::UnsureAuthority,
            FlagKind::AnotherCase => Self::AnotherCase,
            FlagKind::Impossible => Self::ImpossibleCitation,
            FlagKind::WrongYear => Self::WrongYear,
            FlagKind::PartyDiffers => Self::PartyDiffers,
        }
    }
}

impl Concern {
    pub fn label(self) -> &'static str {
        match self {
            Self::DoesNotExist => "The authority does not exist",
            Self::NegativeTreatment => "Negative treatment",
            Self::CautionTreatment => "The citator advises caution",
            Self::AnotherCase => "This citation is another case",
            Self::ImpossibleCitation => "No such citation can exist",
            Self::WrongPinpoint => "Not at the cited page",
            Self::WhoseWords => "Not the court’s own words",
            Self::WrongYear => "Wrong year",
            Self::PartyDiffers => "A party’s name differs",
            Self::FixOpen => "Fix open",
            Self::QueryOpen => "Query open",
            Self::UnsureAuthority => "Unsure which authority is meant",
            Self::MissedByCiteCheck => "Missed by the cite-check",
            Self::SourceAdded => "Source added by a reviewer",
            Self::ExcerptElsewhere => "Excerpt is not on the cited page",
            Self::PinpointUnchecked => "Pinpoint not checked",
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
            Self::ExcerptNotSought => "No passage located; read the cited page",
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
            DoesNotExist | NegativeTreatment | AnotherCase | WrongPinpoint | WrongYear | FixOpen => {
                (Gravity::Problem, false)
            }
            // The list of reporters may be wrong, and the sentence may itself say whose words they are.
            ExcerptNotInSource | ImpossibleCitation | WhoseWords => (Gravity::Problem, true),
            UnsureAuthority | MissedByCiteCheck | SourceAdded | PinpointUnchecked => (Gravity::Unchecked, true),
            CautionTreatment | PartyDiffers | ExcerptElsewhere => (Gravity::Doubt, true),
            QueryOpen => (Gravity::Doubt, false),
            InvalidRecord | SourceNotSupplied | FileAwaited | QuotationUnchecked => (Gravity::Unchecked, false),
            Unverified | ExcerptNotSought | BriefChanged => (Gravity::Unchecked, true),
            SourceChanged | StaleVerdict | QuotationFromScan => (Gravity::Doubt, false),
            ExcerptDiffers | ExcerptRepeats | QuotationCutShort | AwaitsAcceptance | DoubtfulText => {
                (Gravity::Doubt, true)
            }
        }
    }

    /// Whether a change to the brief's own words is what ends it.
    pub fn is_drafters(self) -> bool {
        use Concern::*;
        matches!(
            self,
            Misquoted | WrongPinpoint | WrongYear | WhoseWords | LocatorDisagrees | ExcerptElsewhere | SourceIssue
        )
    }

    /// Whether its reason is that of the excerpt's own outcome.
    pub fn explains_excerpt(self) -> bool {
        use Concern::*;
        matches!(self, ExcerptNotInSource | ExcerptDiffers | ExcerptNotSought | ExcerptRepeats | AwaitsAcceptance)
    }

    pub fn finder(self) -> Finder {
        use Concern::*;
        match self {
            TopTierVerdict | AdverseVerdict | FixOpen | QueryOpen => Finder::Reviewer,
            DoesNotExist | NegativeTreatment | CautionTreatment => Finder::Reviewer,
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
