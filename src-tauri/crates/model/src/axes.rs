//! The three status axes, which are never merged, and the words for each value.

use schemars::JsonSchema;
use serde::Serialize;

/// Whether the cite-check reached every passage of the brief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Coverage {
    Complete,
    Incomplete,
    InvalidHandoff,
    /// An evidence table, or a brief by itself.
    NotAssessed,
}

impl Coverage {
    pub fn label(self) -> &'static str {
        match self {
            Self::Complete => "Complete",
            Self::Incomplete => "Incomplete",
            Self::InvalidHandoff => "Unknown: invalid cite-check results",
            Self::NotAssessed => "Not assessed",
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::Complete => "The cite-check reached every passage of the brief.",
            Self::Incomplete => "The cite-check did not finish, so the brief may have citations that nobody checked.",
            Self::InvalidHandoff => "The cite-check's files have faults, so they cannot show what was checked.",
            Self::NotAssessed => "This is a table of evidence. No cite-check compared it with a brief.",
        }
    }
}

/// What the cite-check found for one citation. Ordered by the step of the ladder that gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Support {
    InvalidHandoff,
    PotentialHallucinationOrCollision,
    SourceExistsOutsideEvidenceSet,
    SourceCheckUnavailable,
    SourceIssueFound,
    ClaimedUnverified,
    VerifiedAgainstSuppliedSource,
    /// A row of an evidence table, or a citation that Citelight itself read.
    UserSupplied,
}

impl Support {
    pub fn label(self) -> &'static str {
        match self {
            Self::InvalidHandoff => "Invalid record",
            Self::PotentialHallucinationOrCollision => "Possibly invented",
            Self::SourceExistsOutsideEvidenceSet => "Exists, but not supplied",
            Self::SourceCheckUnavailable => "Could not be checked",
            Self::SourceIssueFound => "Problem found",
            Self::ClaimedUnverified => "Claimed, not verified",
            Self::VerifiedAgainstSuppliedSource => "Verified against supplied source",
            Self::UserSupplied => "Supplied by the user",
        }
    }

    /// What the label means in general. A citation's own reason says why it has it.
    pub fn reason(self) -> &'static str {
        match self {
            Self::InvalidHandoff => "The record of this citation is faulty, so nothing in it can be relied on.",
            Self::PotentialHallucinationOrCollision => {
                "The authority may not exist, or its citation may belong to a different case."
            }
            Self::SourceExistsOutsideEvidenceSet => {
                "The authority exists, but it was not supplied, so what it says was not checked."
            }
            Self::SourceCheckUnavailable => "The authority was not supplied, and no search for it could be made.",
            Self::SourceIssueFound => {
                "The cite-check read the supplied source and found a fault in the brief's use of it."
            }
            Self::ClaimedUnverified => "The cite-check did not give the evidence needed to verify this citation.",
            Self::VerifiedAgainstSuppliedSource => {
                "The cite-check compared this citation with the supplied source and reported no fault."
            }
            Self::UserSupplied => "This row comes from an evidence table. No cite-check has tested it.",
        }
    }

    /// False for steps 1 to 4, whose citations are never shown beside a source.
    pub fn may_have_source(self) -> bool {
        self >= Self::SourceIssueFound
    }
}

/// Whether anyone has checked that the authority is still good law.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Currentness {
    NotEstablishedByCiteCheck,
    /// The review holds a citator check. Its result may be good or bad: always show it with this.
    CitatorCheckRecorded,
}

impl Currentness {
    pub fn label(self) -> &'static str {
        match self {
            Self::NotEstablishedByCiteCheck => "Not established",
            Self::CitatorCheckRecorded => "Citator check recorded",
        }
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::NotEstablishedByCiteCheck => {
                "Only the supplied files were read. They say nothing of later history, treatment or amendment."
            }
            Self::CitatorCheckRecorded => {
                "A reviewer recorded the result of a citator check. Citelight did not make it."
            }
        }
    }
}
