//! One citation, with all that the right-hand column shows of it.

use matter::assess::Footing;
use matter::capture::CaptureStatus;
use matter::review::{Decision, Signed, Standing, Supplied};
use matter::{Assessed, Concern, Matter, Verdict};
use model::{NoSource, Opinion, Support};
use serde::Serialize;
use ts_rs::TS;

use crate::excerpt::{self, Excerpt, Quotation};
use crate::history::{self, Changed, Happened, OutOfDate};
use crate::notes::{self, Note, Notes};
use crate::overview::messages;
use crate::paging::Paging;
use crate::paragraph::{self, Marked, Run};
use crate::pins::{self, Pin};
use crate::row::{Row, row};
use crate::status::{self, Fact, Status, Tone, Toned, signed};
use crate::tasks::Task;
use crate::{Desk, Open, Result, audit};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "Citation")]
pub struct Panel {
    row: Row,
    /// Where it stands in the brief or table.
    place: String,
    source_id: Option<String>,
    /// Why no source is shown.
    no_source: Option<Status>,
    concerns: Vec<Status>,
    paragraph: Vec<Run>,
    nearby: Option<Vec<Run>>,
    excerpt: Excerpt,
    quotations: Vec<Quotation>,
    support: Status,
    coverage: Status,
    currentness: Status,
    triage: Option<Status>,
    advice: Option<String>,
    /// The cite-check's own answers, in plain words.
    fields: Vec<Fact>,
    limitations: Vec<String>,
    /// For showing. It is opened by the citation's ID.
    link: Option<String>,
    link_check: Option<Status>,
    pins: Vec<Pin>,
    images: Vec<Image>,
    verdict: Option<Given>,
    out_of_date: Option<OutOfDate>,
    /// The brief's file differs from what the cite-check saw.
    brief_change: Option<Changed>,
    /// Everybody's.
    notes: Vec<Note>,
    /// To offer for "Unverifiable".
    suggested_reason: Option<String>,
    /// There is a located excerpt or a pin for a verdict to stand on.
    grounded: bool,
    /// Latest first.
    history: Vec<Happened>,
}

#[derive(Serialize, TS)]
struct Image {
    id: u32,
    description: String,
    status: Status,
    /// An equivalence record could be added.
    bindable: bool,
}

#[derive(Serialize, TS)]
struct Given {
    /// Its entry, by which it can be withdrawn.
    id: u32,
    #[ts(as = "crate::shared::Verdict")]
    verdict: Verdict,
    reason: Option<String>,
    /// Superseded by the citation's own `notes`.
    #[ts(skip)]
    notes: Notes,
    signature: String,
}

impl Desk {
    /// What is known without seeking anything, so it is quick.
    pub(crate) fn citation(&self, id: String) -> Result<Panel> {
        let open = self.current()?;
        Ok(self.panel(&open, open.matter.citation(&id)?))
    }

    /// As [`Desk::citation`], for the one that is now on the desk.
    pub(crate) fn visit(&self, id: String) -> Result<Panel> {
        let open = self.current()?;
        self.settings.note_stop(&open.path, &id);
        self.refresh(&open.matter)?;
        self.citation(id)
    }

    /// Stopping it is no failure: the citation is then still pending.
    pub(crate) fn seek(&self, id: String) -> Result<Panel> {
        let open = self.current()?;
        let (matter, citation) = (&open.matter, open.matter.citation(&id)?);
        let seek = |watch: &_| {
            matter.finding(citation, watch)?;
            matter.quotations_of(citation, watch)?;
            matter.find_pins(citation, watch)
        };
        match self.watched(Task::Seek, seek) {
            Ok(()) | Err(matter::Error::Cancelled) => Ok(self.panel(&open, citation)),
            Err(error) => Err(error.into()),
        }
    }

    pub(crate) fn panel(&self, open: &Open, citation: &model::Citation) -> Panel {
        let matter = &open.matter;
        let (contents, assessed) = (matter.contents(), matter.assess(citation));
        let Assessed { standing, assessment, .. } = &assessed;
        let paging = citation.source().map_or(Paging::Other, |authority| open.paging(&authority.source_id));
        let Marked { whole, nearby } = paragraph_of(matter, citation);
        let pins = pins::pins(matter, citation, standing, paging);
        let mut excerpt = excerpt::excerpt(&assessed, paging);
        excerpt.pending |= pins.iter().any(|pin| pin.is_pending);
        let no_source = citation.source().err().map(|why| no_source(citation, why));
        let reported = no_source.as_ref().and_then(|status| status.reason.as_deref());
        Panel {
            row: row(&assessed),
            place: citation.place.words(),
            source_id: citation.source().ok().map(|authority| authority.source_id.clone()),
            suggested_reason: reported.map(|finding| contents.origin.reports(finding)),
            no_source,
            concerns: concerns(&assessed),
            paragraph: whole,
            nearby,
            excerpt,
            quotations: excerpt::quotations(&assessed, paging),
            support: support(citation),
            coverage: contents.coverage.status().because(contents.coverage_reason()),
            currentness: currentness(standing),
            triage: triage(citation),
            advice: citation.account.advice.clone(),
            fields: citation.account.answers.iter().map(|(question, answer)| Fact::new(*question, answer)).collect(),
            limitations: messages(citation.own_limitations().chain(&contents.limitations)),
            link: audit::link_of(citation),
            link_check: audit::result_of(citation, standing),
            pins,
            images: standing.images.iter().map(|supplied| image(citation, supplied)).collect(),
            verdict: standing.verdict.as_ref().map(given),
            out_of_date: history::out_of_date(standing),
            brief_change: citation.brief_change.as_ref().map(history::brief_change),
            notes: notes::notes(standing, &self.reviewer()),
            grounded: assessment.footing == Footing::Passage,
            history: history::history(matter.history(citation)),
        }
    }
}

fn concerns(Assessed { standing, assessment, .. }: &Assessed) -> Vec<Status> {
    let mut concerns: Vec<_> = assessment.findings().map(status::concern).collect();
    if standing.stale > 0 && !assessment.has(Concern::StaleVerdict) {
        let why = "The citation or its source has changed since they were made, so they no longer count. See History.";
        concerns.push(Status::new("Earlier entries are out of date", Tone::Caution).because(why));
    }
    concerns
}

fn paragraph_of(matter: &Matter, citation: &model::Citation) -> Marked {
    let Some((unit, text)) = citation.unit().and_then(|unit| Some((unit, unit.text()?))) else {
        return Marked::default();
    };
    let earlier = matter.contents().citations().take_while(|other| other.id != citation.id);
    let in_unit = earlier.filter(|other| other.unit().is_some_and(|it| it.unit_id == unit.unit_id));
    paragraph::marked(text, &in_unit.chain([citation]).map(|it| it.written.as_str()).collect::<Vec<_>>())
}

fn no_source(citation: &model::Citation, why: NoSource) -> Status {
    if why == NoSource::NotSupplied {
        // The row's own reason names the file that is awaited.
        return Status::new(Concern::FileAwaited.label(), Tone::Caution).because(&citation.account.reason);
    }
    let status = match citation.support {
        support if support.may_have_source() => Status::new("No source to show", Tone::Caution),
        Support::SourceCheckUnavailable => Status::new("Not supplied, and not searched for", Tone::Caution),
        support => support.status(),
    };
    status.because(format!("{} {}", why.words(), citation.account.search_notes.as_deref().unwrap_or_default()).trim())
}

fn support(citation: &model::Citation) -> Status {
    let reason = &citation.account.reason;
    citation.support.status().because(match &citation.account.opinion {
        Some(Opinion::Stated(status)) => format!("{reason} Its stated status is “{status}”."),
        // The row's own reason is about its file, and is said where the source would be.
        _ if citation.bar == Some(NoSource::NotSupplied) => citation.support.reason().to_owned(),
        _ => reason.clone(),
    })
}

fn currentness(standing: &Standing) -> Status {
    Status::new(standing.currentness().label(), Tone::Neutral).because(match &standing.citator_check {
        Some(Signed { value: check, author, .. }) => {
            format!("{}, {}: {} ({author})", check.service, check.date, check.result)
        }
        None => standing.currentness().reason().to_owned(),
    })
}

/// A missing severity is never shown as green.
fn triage(citation: &model::Citation) -> Option<Status> {
    let Some(Opinion::Triage { colour, as_given, reason }) = &citation.account.opinion else { return None };
    let unrated = || Status::new(as_given.as_deref().unwrap_or("Not rated"), Tone::Neutral);
    Some(colour.map_or_else(unrated, Toned::status).because(reason.clone().unwrap_or_default()))
}

fn image(citation: &model::Citation, Supplied { image, equivalence }: &Supplied) -> Image {
    let status =
        match equivalence {
            Some(record) => Status::new(CaptureStatus::SuppliedProvenanceMatched.label(), Tone::Neutral)
                .because(format!("{} ({})", record.value.grounds, signed(record))),
            None => Status::new(CaptureStatus::ExternalUnverified.label(), Tone::Caution).because(signed(image)),
        };
    let bindable = equivalence.is_none() && citation.source().is_ok();
    Image { id: image.id, description: image.value.description.clone(), status, bindable }
}

fn given(entry: &Signed<Decision>) -> Given {
    let decision = &entry.value;
    Given {
        id: entry.id,
        verdict: decision.verdict,
        reason: decision.reason.clone(),
        notes: Notes::of(decision),
        signature: signed(entry),
    }
}
