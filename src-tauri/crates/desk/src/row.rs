//! A citation as one line of the list.

use locate::Change;
use matter::assess::{FixState, Gravity};
use matter::review::Standing;
use matter::{Assessed, Outcome, QuotationOutcome, Verdict};
use model::{MatchKind, Part, Support};
use serde::Serialize;
use ts_rs::TS;

use crate::status::{self, Fact, Status, Tone, Toned};
use crate::{Open, excerpt};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    id: String,
    title: String,
    as_written: String,
    /// Tells apart the rows of one authority.
    pinpoint: Option<String>,
    claim: String,
    /// It is new or differs since an earlier draft, or since its verdict: its sentence, redlined. Empty where something
    /// else has changed.
    #[ts(as = "Option<Vec<crate::shared::Change>>")]
    change: Option<Vec<Change>>,
    /// "Fix open", "Fix made" and "Query open", where they apply.
    owed: Vec<&'static str>,
    /// Only where that source may be shown beside the citation.
    source_id: Option<String>,
    /// The worst that is known, verdict aside.
    headline: Status,
    /// It belongs under "Needs attention", and is counted there. It may have a verdict all the same.
    needs_attention: bool,
    /// Its place in that list, the lower the worse. None where nothing is amiss.
    rank: Option<u8>,
    /// What it can be filtered by.
    facets: Vec<Fact>,
    /// What a search covers besides its other fields: its concerns, its verdict and reason, and everybody's notes.
    searchable: String,
    /// Green only where the citation is confirmed and nothing about it is still open.
    verdict: Option<Status>,
    /// A typographic match that could be accepted with the others.
    acceptable: bool,
}

pub(crate) fn row(open: &Open, assessed: &Assessed) -> Row {
    let Assessed { citation, standing, assessment, .. } = assessed;
    let outcome = assessed.finding.as_ref().map(|finding| finding.outcome);
    let quoted =
        assessed.quotations.as_ref().map(|all| all.iter().map(|it| it.outcome).max().unwrap_or(QuotationOutcome::None));
    let headline = match (assessment.lead(), outcome) {
        (Some(lead), _) => Status { reason: None, ..status::concern(lead) },
        (None, _) if citation.is_shown_by_quotation && quoted == Some(QuotationOutcome::None) => {
            excerpt::no_quotation()
        }
        (None, _) if citation.is_shown_by_quotation => quoted.map_or_else(excerpt::not_sought, Toned::status),
        (None, None) => excerpt::not_sought(),
        (None, Some(outcome)) if citation.support == Support::UserSupplied => {
            Status::new(outcome.excerpt_label(), Tone::Good)
        }
        (None, Some(_)) => citation.support.status(),
    };
    let unreviewed = if standing.stale_verdict.is_some() { "Out of date" } else { "Not reviewed" };
    let link = standing.link_check.as_ref().map(|check| status::link(&check.value).word);
    let fix = assessment.fix.map(|state| if state == FixState::Open { "Fix open" } else { "Fix made" });
    let query = assessment.has_query.then_some("Query open");
    let facets = Fact::stated([
        ("Verdict", Some(assessment.verdict.map_or(unreviewed, Verdict::label))),
        ("Fix", fix),
        ("Query", query),
        ("Support", Some(citation.support.label()).filter(|_| !citation.is_in_open_brief() && !citation.is_missed)),
        ("Excerpt", outcome.map(Outcome::label).filter(|_| !citation.is_shown_by_quotation)),
        ("Quotation", quoted.map(QuotationOutcome::label)),
        ("Link", link.as_deref()),
    ]);
    Row {
        id: citation.id.to_string(),
        title: citation.title.clone(),
        as_written: citation.written.clone(),
        pinpoint: citation.cited_pinpoint().or(citation.pinpoint.as_deref()).map(introduced),
        change: open.redline(citation).or_else(|| change_since_verdict(standing)),
        owed: fix.into_iter().chain(query).collect(),
        claim: citation.claim.clone().unwrap_or_default(),
        source_id: citation.source().ok().map(|authority| authority.source_id.clone()),
        headline,
        needs_attention: assessment.needs_attention(),
        rank: assessment.rank().map(|concern| concern as u8),
        facets,
        searchable: searchable(assessed),
        verdict: assessment.verdict.map(|verdict| verdict_status(verdict, assessed)),
        acceptable: assessment.unaccepted.iter().any(|found| found.kind == MatchKind::Typographic),
    }
}

fn introduced(pinpoint: &str) -> String {
    if pinpoint.starts_with(|letter: char| letter.is_ascii_digit() || letter == '*') {
        format!("at {pinpoint}")
    } else {
        pinpoint.to_owned()
    }
}

fn change_since_verdict(standing: &Standing) -> Option<Vec<Change>> {
    standing.stale_verdict.as_ref()?;
    let words = |part| standing.changes.iter().find(|change| change.part == part);
    let change = [Part::Sentence, Part::Claim, Part::Excerpt, Part::Citation].into_iter().find_map(words);
    Some(change.map(|change| excerpt::word_by_word(&change.then, &change.now)).unwrap_or_default())
}

fn verdict_status(verdict: Verdict, assessed: &Assessed) -> Status {
    let is_open = assessed.assessment.gravity().is_some_and(|gravity| gravity != Gravity::Settled);
    match verdict {
        Verdict::Confirmed if is_open => Status::new(verdict.label(), Tone::Neutral),
        _ => verdict.status(),
    }
}

fn searchable(Assessed { standing, assessment, .. }: &Assessed) -> String {
    let mut words: Vec<&str> = assessment.findings().map(|attention| attention.label).collect();
    for signed in standing.verdict.iter().chain(&standing.stale_verdict) {
        words.extend([signed.value.verdict.label(), &signed.author]);
        words.extend(signed.value.reason.as_deref());
    }
    words.extend(standing.notes.iter().map(|kept| kept.note.value.text.as_str()));
    words.extend(standing.fix.iter().map(|fix| fix.value.text.as_str()));
    words.extend(standing.query.iter().map(|query| query.value.text.as_str()));
    words.join(" ")
}
