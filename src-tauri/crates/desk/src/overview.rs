//! The whole matter at a glance: the header and the queue.

use std::collections::HashMap;

use matter::handoff::{self, Limitation, Support, Unit};
use matter::{Attention, Concern, Item, Matter, Outcome, QuotationOutcome};
use serde::Serialize;
use ts_rs::TS;

use crate::paragraph::{self, Run};
use crate::status::{Fact, Status, Tone, Toned};
use crate::tasks::Task;
use crate::welcome::shown;
use crate::{Desk, Result, excerpt, lock};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    serial: u32,
    name: String,
    context: Vec<Fact>,
    coverage: Status,
    /// What makes the handoff invalid.
    problems: Vec<String>,
    warnings: Vec<String>,
    limitations: Vec<String>,
    unchecked: Vec<Unchecked>,
    unpaired: Vec<String>,
    authorities: Vec<Authority>,
    /// In the brief's order.
    rows: Vec<Row>,
    /// Every excerpt and quotation has been sought, so the ranks are complete.
    surveyed: bool,
    resume_at: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Row {
    id: String,
    title: String,
    as_written: String,
    claim: String,
    /// Only where that source may be shown beside the citation.
    source_id: Option<String>,
    /// The worst that is known, verdict aside.
    headline: Status,
    /// The lower, the worse. None where nothing needs attention.
    rank: Option<u8>,
    /// What it can be filtered by.
    facets: Vec<Fact>,
    verdict: Option<Status>,
    /// A typographic match that could be accepted with the others.
    acceptable: bool,
}

#[derive(Serialize, TS)]
pub struct Unchecked {
    id: String,
    place: String,
    status: Status,
    text: String,
    paragraph: Vec<Run>,
}

#[derive(Serialize, TS)]
pub struct Authority {
    id: String,
    name: String,
    citations: usize,
    facts: Vec<Fact>,
    limitations: Vec<String>,
}

impl Desk {
    pub(crate) fn overview(&self) -> Result<Overview> {
        let open = self.current()?;
        let (matter, run, target) = (&open.matter, open.matter.run(), open.matter.run().target());
        matter.refresh_review()?;
        let surveyed = lock(&open.surveyed).clone();
        let mut cited = HashMap::new();
        for source_id in run.items().iter().filter_map(|item| item.row.matched_source_id.as_deref()) {
            *cited.entry(source_id).or_default() += 1;
        }
        // Asked only of files that the survey has read, since it takes their digests.
        let read =
            run.authorities().iter().filter(|it| surveyed.is_some() && cited.contains_key(it.source_id.as_str()));
        let changed = read.filter_map(|it| run.change_since_check(&it.source_id));
        let context = Fact::stated([
            ("Intended use", target.intended_use.clone()),
            ("Tribunal", target.tribunal.clone()),
            ("Jurisdiction", target.jurisdiction.clone()),
            ("Posture", target.procedural_posture.clone()),
            ("As of", target.as_of_date.clone()),
            ("Opened from", Some(shown(&open.path))),
            ("Review file", Some(shown(&matter.review_path()))),
        ]);
        Ok(Overview {
            serial: open.serial,
            name: name_of(matter),
            context,
            coverage: run.coverage().status().because(run.coverage().reason()),
            problems: run.problems().iter().map(|problem| problem.message.clone()).collect(),
            warnings: run.warnings().iter().cloned().chain(changed).collect(),
            limitations: messages(run.limitations()),
            unchecked: run.unchecked_units().map(unchecked).collect(),
            authorities: run.authorities().iter().map(|it| authority(it, &cited)).collect(),
            rows: run.items().iter().map(|item| row(matter, &matter.status(item))).collect(),
            surveyed: surveyed.is_some(),
            unpaired: surveyed.unwrap_or_default(),
            resume_at: self.settings.get().stopped_at(&open.path).filter(|id| run.item(id).is_some()),
        })
    }

    /// Seeks every excerpt and quotation, scans last. Stopping it is no failure: the rest are sought when opened.
    pub(crate) fn survey(&self) -> Result<()> {
        let open = self.current()?;
        self.watched(Task::Survey, |watch| {
            let quotations = open.matter.seek_unscanned(watch).and_then(|()| open.matter.check_quotations(watch));
            let sought = quotations.and_then(|quotations| open.matter.seek_all(watch, |_| ()).map(|()| quotations));
            match sought {
                Err(matter::Error::Cancelled) => Ok(()),
                sought => {
                    let unpaired = sought?.unpaired.iter().map(|it| format!("“{}” {}", it.quote, it.reason)).collect();
                    *lock(&open.surveyed) = Some(unpaired);
                    Ok(())
                }
            }
        })
    }
}

pub(crate) fn name_of(matter: &Matter) -> String {
    let named = matter.run().target().display_name.as_deref().filter(|name| !name.trim().is_empty());
    named.unwrap_or(matter.run().id()).to_owned()
}

/// The full citation, since "Id. at 26" means nothing in a list.
pub(crate) fn title_of(item: &Item) -> String {
    let full = item.row.matched_citation.as_deref().filter(|citation| !citation.trim().is_empty());
    full.unwrap_or(item.citation()).to_owned()
}

pub(crate) fn messages<'a>(limitations: impl IntoIterator<Item = &'a Limitation>) -> Vec<String> {
    limitations.into_iter().map(|limitation| limitation.message.clone()).collect()
}

/// The verdict has its own place on the desk, and giving one must not reorder the list under the reviewer's hand.
pub(crate) fn besides_verdict<'a>(status: &'a matter::Status) -> impl Iterator<Item = &'a Attention> {
    status.concerns.iter().filter(|it| !matches!(it.concern, Concern::TopTierVerdict | Concern::AdverseVerdict))
}

pub(crate) fn row(matter: &Matter, status: &matter::Status) -> Row {
    let item = status.item;
    let worst = besides_verdict(status).next();
    let outcome = status.finding.as_ref().map(|finding| finding.outcome);
    let quoted = matter.known_quotations(item).map(|row| row.outcome);
    let headline = match (worst, outcome) {
        (Some(worst), _) => worst.concern.status(),
        (None, None) => excerpt::not_sought(),
        (None, Some(_)) if quoted == Some(QuotationOutcome::Unresolved) => QuotationOutcome::Unresolved.status(),
        (None, Some(outcome)) if item.support == Support::UserSupplied => {
            Status { tone: Tone::Good, ..excerpt::found(outcome) }
        }
        (None, Some(_)) => item.support.status(),
    };
    let verdict = status.standing.verdict.as_ref().map(|signed| signed.value.verdict);
    let facets = Fact::stated([
        ("Verdict", Some(verdict.map_or("Not reviewed", |verdict| verdict.label()))),
        ("Support", Some(item.support.label())),
        ("Excerpt", outcome.map(Outcome::label)),
        ("Quotation", quoted.map(QuotationOutcome::label)),
        ("Link", status.standing.link_check.as_ref().map(|check| check.value.status.label())),
    ]);
    Row {
        id: item.id.to_string(),
        title: title_of(item),
        as_written: item.citation().to_owned(),
        claim: item.row.proposition.clone().unwrap_or_default(),
        source_id: item.source().ok().map(|authority| authority.source_id.clone()),
        headline,
        rank: worst.or(status.concerns.first()).map(|worst| worst.concern as u8),
        facets,
        verdict: verdict.map(Toned::status),
        acceptable: outcome == Some(Outcome::Typographic) && status.awaits_acceptance(),
    }
}

fn unchecked(unit: &Unit) -> Unchecked {
    let why = unit.state.map_or("The cite-check’s record of this passage is missing", |state| state.label());
    let paragraph = paragraph::plain(unit.text().unwrap_or_default());
    Unchecked {
        id: unit.unit_id.clone(),
        place: unit.place(),
        status: Status::new("Not checked", Tone::Caution).because(format!("{why}.")),
        text: paragraph.iter().map(|run| run.text.as_str()).collect(),
        paragraph,
    }
}

fn authority(authority: &handoff::Authority, cited: &HashMap<&str, usize>) -> Authority {
    let identity = &authority.identity;
    Authority {
        id: authority.source_id.clone(),
        name: authority.name().to_owned(),
        citations: cited.get(authority.source_id.as_str()).copied().unwrap_or_default(),
        facts: Fact::stated([
            ("File", Some(authority.file_name())),
            ("Citation", identity.reporter_citation.as_deref()),
            ("Court", identity.court.as_deref()),
            ("Date", identity.date.as_deref()),
            ("Docket", identity.docket.as_deref()),
            ("Section", identity.section.as_deref()),
            ("Readability", Some(authority.readability.label())),
        ]),
        limitations: messages(&authority.limitations),
    }
}
