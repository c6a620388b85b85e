//! A status as the window shows it. The words are each enum's own; only how loudly to say them is decided here.

use matter::assess::{Gravity, LinkFinding};
use matter::review::{LinkCheck, Signed};
use matter::{Attention, Concern, Outcome, QuotationOutcome, Verdict};
use model::{Coverage, Severity, Support};
use serde::Serialize;
use ts_rs::TS;

/// Each has a shape and a colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    Alarm,
    Caution,
    Good,
    Neutral,
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Status {
    pub word: String,
    pub tone: Tone,
    pub reason: Option<String>,
}

impl Status {
    pub fn new(word: impl Into<String>, tone: Tone) -> Self {
        Self { word: word.into(), tone, reason: None }
    }

    pub fn because(self, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()).filter(|reason| !reason.is_empty()), ..self }
    }
}

#[derive(Clone, Debug, Serialize, TS)]
pub struct Fact {
    pub label: String,
    pub value: String,
}

impl Fact {
    pub fn new(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into() }
    }

    /// Those that have a value.
    pub fn stated<'a, V: AsRef<str>>(facts: impl IntoIterator<Item = (&'a str, Option<V>)>) -> Vec<Self> {
        let fact = |(label, value): (&str, Option<V>)| Some(Self::new(label, value?.as_ref()));
        facts.into_iter().filter_map(fact).filter(|fact| !fact.value.trim().is_empty()).collect()
    }
}

/// Who and when, in this computer's time.
pub(crate) fn signed<T>(Signed { author, time, carried_from, .. }: &Signed<T>) -> String {
    let carried = carried_from.as_ref().map(|from| format!(", carried from {}", from.name())).unwrap_or_default();
    format!("{author}, {}{carried}", time.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%b %-d, %Y, %H:%M"))
}

pub(crate) trait Toned: Copy {
    fn tone(self) -> Tone;
    fn status(self) -> Status;
}

macro_rules! tones {
    ($($kind:ident { $($($value:ident)|+ => $tone:ident),+ $(,)? })*) => {$(
        impl Toned for $kind {
            fn tone(self) -> Tone {
                match self {
                    $($(Self::$value)|+ => Tone::$tone),+
                }
            }

            fn status(self) -> Status {
                Status::new(self.label(), self.tone())
            }
        }
    )*};
}

tones! {
    Support {
        InvalidHandoff | PotentialHallucinationOrCollision | SourceIssueFound => Alarm,
        SourceExistsOutsideEvidenceSet | SourceCheckUnavailable | ClaimedUnverified => Caution,
        VerifiedAgainstSuppliedSource => Good,
        UserSupplied => Neutral,
    }
    Coverage { InvalidHandoff => Alarm, Incomplete => Caution, Complete => Good, NotAssessed => Neutral }
    Severity { Red => Alarm, Amber | Yellow => Caution, Green => Good }
    Outcome {
        Absent | NotVisible | Near => Alarm,
        Typographic | Ocr | Ambiguous | NoText => Caution,
        Exact => Good,
        NotAttempted => Neutral,
    }
    QuotationOutcome { Mismatch => Alarm, Unresolved => Caution, Match | Altered => Good, None => Neutral }
    Verdict { Misrepresented | CherryPicked => Alarm, Irrelevant | Unverifiable => Caution, Confirmed => Good }
}

/// A concern, with its reason.
pub(crate) fn concern(attention: &Attention) -> Status {
    let tone = match (attention.gravity, attention.concern) {
        (Gravity::Settled, _) => Tone::Neutral,
        (Gravity::Problem, _) | (_, Concern::ExcerptDiffers | Concern::InvalidRecord) => Tone::Alarm,
        (Gravity::Unchecked | Gravity::Doubt, _) => Tone::Caution,
    };
    Status::new(attention.label, tone).because(&attention.reason)
}

pub(crate) fn link(check: &LinkCheck) -> Status {
    let finding = LinkFinding { status: check.status, dead: check.dead };
    let tone = match finding.gravity() {
        None => Tone::Good,
        Some(Gravity::Problem) => Tone::Alarm,
        Some(_) => Tone::Neutral,
    };
    Status::new(finding.label(), tone)
}
