//! What others have said of a citation, and what is owed on it: the cite-check, the citator, its fix and its query.

use matter::Assessed;
use matter::assess::{Finder, FixState, Gravity};
use matter::review::{CitatorCheck, Grade, Signed, Standing, Treatment};
use model::{NoSource, Opinion, Support};
use serde::Serialize;
use ts_rs::TS;

use crate::status::{Status, Tone, Toned, signed};

/// A fix or a query.
#[derive(Serialize, TS)]
pub struct Owed {
    /// Its entry, by which it can be withdrawn.
    id: u32,
    text: String,
    status: Status,
    open: bool,
    signature: String,
}

pub(crate) fn fix(Assessed { standing, assessment, .. }: &Assessed) -> Option<Owed> {
    let (entry, open) = (standing.fix.as_ref()?, assessment.fix? == FixState::Open);
    let status = match (open, entry.value.done) {
        (true, _) => Status::new("Fix open", Tone::Alarm),
        (false, true) => Status::new("Fix marked as made", Tone::Good),
        (false, false) => Status::new("Fix made in this draft", Tone::Good),
    };
    Some(Owed { id: entry.id, text: entry.value.text.clone(), status, open, signature: signed(entry) })
}

pub(crate) fn query(standing: &Standing) -> Option<Owed> {
    let entry = standing.query.as_ref()?;
    let open = !entry.value.answered;
    let status =
        if open { Status::new("Query open", Tone::Caution) } else { Status::new("Query answered", Tone::Neutral) };
    Some(Owed { id: entry.id, text: entry.value.text.clone(), status, open, signature: signed(entry) })
}

pub(crate) fn support(Assessed { citation, assessment, .. }: &Assessed) -> Status {
    let reason = &citation.account.reason;
    let is_gainsaid =
        assessment.concerns.iter().any(|it| it.gravity == Gravity::Problem && it.concern.finder() != Finder::CiteCheck);
    if citation.support == Support::VerifiedAgainstSuppliedSource && is_gainsaid {
        return Status::new("Passed by the cite-check", Tone::Neutral)
            .because("It did not report the problem found since.");
    }
    citation.support.status().because(match &citation.account.opinion {
        Some(Opinion::Stated(status)) => format!("{reason} Its stated status is “{status}”."),
        // The row's own reason is about its file, and is said where the source would be.
        _ if citation.bar == Some(NoSource::NotSupplied) => citation.support.reason().to_owned(),
        _ if citation.support == Support::VerifiedAgainstSuppliedSource => String::new(),
        _ => reason.clone(),
    })
}

pub(crate) fn currentness(standing: &Standing) -> Status {
    let checks = standing.treatment.iter().map(treatment).chain(standing.citator_check.iter().map(typed_check));
    let joined = |graded: Status, typed: Status| {
        let both =
            format!("{} Earlier: {}", graded.reason.clone().unwrap_or_default(), typed.reason.unwrap_or_default());
        graded.because(both)
    };
    checks.reduce(joined).unwrap_or_else(|| Status::new(standing.currentness().label(), Tone::Neutral))
}

pub(crate) fn treatment(entry: &Signed<Treatment>) -> Status {
    let tone = match entry.value.grade {
        Grade::Good => Tone::Good,
        Grade::Caution => Tone::Caution,
        Grade::Negative => Tone::Alarm,
    };
    Status::new(entry.value.grade.label(), tone).because(format!("{} ({})", entry.value.words(), entry.author))
}

/// It has no grade, so only its own words say whether it is good or bad.
pub(crate) fn typed_check(Signed { value: check, author, .. }: &Signed<CitatorCheck>) -> Status {
    let label = model::Currentness::CitatorCheckRecorded.label();
    Status::new(label, Tone::Neutral).because(format!("{}, {}: {} ({author})", check.service, check.date, check.result))
}

/// A missing severity is never shown as green, and nor is a green one beside a problem.
pub(crate) fn triage(Assessed { citation, assessment, .. }: &Assessed) -> Option<Status> {
    let Some(Opinion::Triage { colour, as_given, reason }) = &citation.account.opinion else { return None };
    let unrated = || Status::new(as_given.as_deref().unwrap_or("Not rated"), Tone::Neutral);
    let mut status = colour.map_or_else(unrated, Toned::status).because(reason.clone().unwrap_or_default());
    if status.tone == Tone::Good && assessment.gravity() == Some(Gravity::Problem) {
        status.tone = Tone::Neutral;
    }
    Some(status)
}
