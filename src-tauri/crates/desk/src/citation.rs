//! One citation, with all that the right-hand column shows of it.

use matter::assess::Footing;
use matter::capture::CaptureStatus;
use matter::review::{Decision, Signed, Supplied};
use matter::{Assessed, Concern, Matter, Verdict};
use model::{FlagKind, NoSource, Support};
use serde::Serialize;
use ts_rs::TS;

use crate::authorities::{self, Lacking};
use crate::checks::{self, Owed};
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
use crate::{Desk, Open, Result, audit, lock};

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
    lacking: Option<Lacking>,
    concerns: Vec<Status>,
    /// What Citelight would ask the drafter to change.
    proposal: Option<String>,
    fix: Option<Owed>,
    query: Option<Owed>,
    /// What it is cited for, unless `paragraph` shows that already.
    cited_for: Option<String>,
    paragraph: Vec<Run>,
    nearby: Option<Vec<Run>>,
    excerpt: Excerpt,
    quotations: Vec<Quotation>,
    support: Status,
    /// Whether its support says anything of this citation in particular.
    has_own_support: bool,
    /// Superseded by the matter's own, since it is the same for every citation.
    #[ts(skip)]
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
    /// There is a source that can be read, which is all that "Irrelevant" needs.
    readable: bool,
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
    /// What it was given on.
    ground: Option<&'static str>,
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
            if excerpt::needs_cited_place(&matter.assess(citation)) {
                // The reader itself says why a source cannot be opened.
                let place = matter.cited_place(citation).unwrap_or_default();
                lock(&open.cited_places).insert(citation.id.to_string(), place);
            }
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
        if excerpt::needs_cited_place(&assessed) {
            excerpt.lead_to(lock(&open.cited_places).get(citation.id.as_str()), paging);
        }
        excerpt.pending |= pins.iter().any(|pin| pin.is_pending);
        let no_source = citation.source().err().map(|why| no_source(citation, why));
        let reported = no_source.as_ref().and_then(|status| status.reason.as_deref());
        Panel {
            row: row(open, &assessed),
            place: citation.whereabouts(),
            source_id: citation.source().ok().map(|authority| authority.source_id.clone()),
            suggested_reason: reported.filter(|_| !citation.is_missed).map(|finding| contents.origin.reports(finding)),
            no_source,
            lacking: authorities::lacking(matter, citation),
            concerns: concerns(&assessed),
            proposal: matter.proposed_fix(citation),
            fix: checks::fix(&assessed),
            query: checks::query(standing),
            cited_for: cited_for(citation, nearby.as_ref().unwrap_or(&whole)),
            paragraph: whole,
            nearby,
            excerpt,
            quotations: excerpt::quotations(&assessed, paging),
            support: checks::support(&assessed),
            has_own_support: citation.support != Support::UserSupplied || citation.account.opinion.is_some(),
            coverage: contents.coverage.status().because(contents.coverage_reason()),
            currentness: checks::currentness(standing),
            triage: checks::triage(&assessed),
            advice: citation.account.advice.clone(),
            fields: citation.account.answers.iter().map(|(question, answer)| Fact::new(*question, answer)).collect(),
            limitations: messages(citation.own_limitations()),
            link: audit::link_of(citation),
            link_check: audit::result_of(citation, standing),
            pins,
            images: standing.images.iter().map(|supplied| image(citation, supplied)).collect(),
            verdict: standing.verdict.as_ref().map(given),
            out_of_date: history::out_of_date(standing),
            brief_change: citation.brief_change.as_ref().map(history::brief_change),
            notes: notes::notes(standing, &self.reviewer()),
            grounded: assessment.footing == Footing::Passage,
            readable: assessment.footing.refuses(Verdict::Irrelevant).is_none(),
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
    let is_here = |other: &&model::Citation| other.unit().is_some_and(|it| it.unit_id == unit.unit_id);
    let is_earlier = |other: &&model::Citation| match (&other.in_brief, &citation.in_brief) {
        (Some(other), Some(own)) => other.bytes.start < own.bytes.start,
        _ => matter.contents().place_of(&other.id) < matter.contents().place_of(&citation.id),
    };
    let mut in_unit: Vec<_> = matter.contents().citations().filter(is_here).filter(is_earlier).collect();
    if in_unit.iter().all(|it| it.in_brief.is_some()) {
        in_unit.sort_by_key(|it| it.in_brief.as_ref().map(|it| it.bytes.start));
    }
    // A cite-check gives its citations in Markdown. Citelight's own reading gives plain words.
    let markdown = |it: &model::Citation| match it.is_missed || it.is_in_open_brief() {
        true => matter::examine::escaped(&it.written),
        false => it.written.clone(),
    };
    let written: Vec<_> = in_unit.into_iter().chain([citation]).map(markdown).collect();
    paragraph::marked(text, &written.iter().map(String::as_str).collect::<Vec<_>>())
}

/// A citation that Citelight read has its sentence for a claim, which may begin in another paragraph.
fn cited_for(citation: &model::Citation, shown: &[Run]) -> Option<String> {
    const OPENING_WORDS: usize = 5;
    let claim = citation.claim.as_ref()?;
    let opening = claim.split(' ').take(OPENING_WORDS).collect::<Vec<_>>().join(" ");
    let is_shown = shown.iter().map(|run| run.text.as_str()).collect::<String>().contains(&opening);
    (!is_shown || !(citation.is_missed || citation.is_in_open_brief())).then(|| claim.clone())
}

fn no_source(citation: &model::Citation, why: NoSource) -> Status {
    let explains = |flag: &&model::Flag| matches!(flag.kind, FlagKind::AnotherCase | FlagKind::UnsureAuthority);
    if let Some(flag) = citation.flags.iter().find(explains).filter(|_| why == NoSource::Unmatched) {
        let tone = if flag.kind == FlagKind::AnotherCase { Tone::Alarm } else { Tone::Caution };
        return Status::new(Concern::from(flag.kind).label(), tone).because(&flag.reason);
    }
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
        ground: decision.ground.map(model::Ground::label),
    }
}
