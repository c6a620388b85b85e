//! The TypeScript for types of other crates, which know nothing of the window. A field names one with `#[ts(as = …)]`.

// They exist only to be described.
#![allow(dead_code)]

use ts_rs::TS;

#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub(crate) enum Verdict {
    Confirmed,
    Misrepresented,
    CherryPicked,
    Irrelevant,
    Unverifiable,
}

/// A piece of a redline.
#[derive(TS)]
pub(crate) struct Change {
    kind: ChangeKind,
    text: String,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub(crate) enum ChangeKind {
    Same,
    OnlyInQuote,
    OnlyInSource,
}

/// The lawyer's own check of later history and treatment.
#[derive(TS)]
pub(crate) struct CitatorCheck {
    service: String,
    date: String,
    result: String,
}

#[derive(TS)]
#[ts(rename_all = "snake_case")]
pub(crate) enum Grade {
    Good,
    Caution,
    Negative,
}

// These stop compiling when a shared type changes.
impl From<matter::Verdict> for Verdict {
    fn from(verdict: matter::Verdict) -> Self {
        match verdict {
            matter::Verdict::Confirmed => Self::Confirmed,
            matter::Verdict::Misrepresented => Self::Misrepresented,
            matter::Verdict::CherryPicked => Self::CherryPicked,
            matter::Verdict::Irrelevant => Self::Irrelevant,
            matter::Verdict::Unverifiable => Self::Unverifiable,
        }
    }
}

impl From<locate::Change> for Change {
    fn from(locate::Change { kind, text }: locate::Change) -> Self {
        let kind = match kind {
            locate::ChangeKind::Same => ChangeKind::Same,
            locate::ChangeKind::OnlyInQuote => ChangeKind::OnlyInQuote,
            locate::ChangeKind::OnlyInSource => ChangeKind::OnlyInSource,
        };
        Self { kind, text }
    }
}

impl From<matter::review::CitatorCheck> for CitatorCheck {
    fn from(matter::review::CitatorCheck { service, date, result }: matter::review::CitatorCheck) -> Self {
        Self { service, date: date.to_string(), result }
    }
}

impl From<matter::review::Grade> for Grade {
    fn from(grade: matter::review::Grade) -> Self {
        match grade {
            matter::review::Grade::Good => Self::Good,
            matter::review::Grade::Caution => Self::Caution,
            matter::review::Grade::Negative => Self::Negative,
        }
    }
}
