//! One citation, with all that the right-hand column shows of it.

use matter::capture::CaptureStatus;
use matter::handoff::{Support, plain_words};
use matter::review::{self, Act, Decision, Past, PinKind, Signed, Supplied};
use matter::{Item, Matter, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::entries::Notes;
use crate::excerpt::{self, Excerpt, Quotation};
use crate::overview::{self, Row, besides_verdict, messages};
use crate::paragraph::{self, Marked, Run};
use crate::reader::{Paging, Place};
use crate::status::{Fact, Status, Tone, Toned, signature, signed};
use crate::tasks::Task;
use crate::{Desk, Result, audit};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Citation {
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
    /// There is a located excerpt or a pin for a verdict to stand on.
    grounded: bool,
    /// Latest first.
    history: Vec<Happened>,
}

#[derive(Serialize, TS)]
struct Pin {
    id: u32,
    judged: bool,
    words: String,
    start: Option<usize>,
    end: Option<usize>,
    places: Vec<Place>,
    label: String,
    signature: String,
    warning: Option<&'static str>,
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
    #[ts(as = "crate::shared::Verdict")]
    verdict: Verdict,
    reason: Option<String>,
    notes: Notes,
    signature: String,
}

#[derive(Serialize, TS)]
struct Happened {
    id: u32,
    summary: String,
    detail: Option<String>,
    signature: String,
    /// Why it no longer counts.
    lapsed: Option<&'static str>,
}

impl Desk {
    /// What is known without seeking anything, so it is quick.
    pub(crate) fn citation(&self, id: String) -> Result<Citation> {
        let matter = self.matter()?;
        Ok(citation(&matter, matter.item(&id)?))
    }

    /// As [`Desk::citation`], for the one that is now on the desk.
    pub(crate) fn visit(&self, id: String) -> Result<Citation> {
        let open = self.current()?;
        self.settings.note_stop(&open.path, &id);
        open.matter.refresh_review()?;
        self.citation(id)
    }

    /// Stopping it is no failure: the citation is then still pending.
    pub(crate) fn seek(&self, id: String) -> Result<Citation> {
        let matter = self.matter()?;
        let item = matter.item(&id)?;
        match self
            .watched(Task::Seek, |watch| matter.finding(item, watch).and_then(|_| matter.quotations_of(item, watch)))
        {
            Ok(_) | Err(matter::Error::Cancelled) => Ok(citation(&matter, item)),
            Err(error) => Err(error.into()),
        }
    }
}

pub(crate) fn citation(matter: &Matter, item: &Item) -> Citation {
    let (run, status) = (matter.run(), matter.status(item));
    let (standing, paging) = (&status.standing, Paging::of(item.source().ok()));
    let Marked { whole, nearby } = paragraph_of(matter, item);
    let quotations = matter.known_quotations(item);
    let mut excerpt = excerpt::excerpt(&status);
    excerpt.pending |= quotations.is_none();

    let mut concerns: Vec<_> = besides_verdict(&status).map(|it| it.concern.status().because(&it.reason)).collect();
    if standing.stale > usize::from(standing.stale_verdict.is_some()) {
        let why = "The citation or its source has changed since they were made, so they no longer count. See History.";
        concerns.push(Status::new("Earlier entries are out of date", Tone::Caution).because(why));
    }
    let mut quotations: Vec<_> =
        quotations.iter().flat_map(|row| &row.quotations).map(|it| excerpt::quotation(it, paging)).collect();
    // The concerns head the column, so a reason that they give is not given again below.
    let is_given = |words: &str| concerns.iter().filter_map(|it| it.reason.as_ref()).any(|given| given.contains(words));
    excerpt.warnings.retain(|warning| !is_given(warning));
    let below = quotations.iter_mut().flat_map(|it| [Some(&mut it.status), it.cut_short.as_mut()]).flatten();
    for Status { reason, .. } in below.chain([&mut excerpt.status]) {
        reason.take_if(|reason| is_given(reason));
    }
    let currentness = Status::new(status.currentness().label(), Tone::Neutral).because(match &standing.citator_check {
        Some(check) => {
            format!("{}, {}: {} ({})", check.value.service, check.value.date, check.value.result, check.author)
        }
        None => status.currentness().reason().to_owned(),
    });
    let stated = item.stated.as_ref().and_then(|stated| stated.status.as_ref());
    let stated = stated.map(|status| format!(" Its stated status is “{status}”.")).unwrap_or_default();

    Citation {
        row: overview::row(matter, &status),
        place: place_of(item),
        source_id: item.source().ok().map(|authority| authority.source_id.clone()),
        no_source: item.source().err().map(|why| no_source(item, why)),
        concerns,
        paragraph: whole,
        nearby,
        excerpt,
        quotations,
        support: item.support.status().because(format!("{}{stated}", item.assessment.reason)),
        coverage: run.coverage().status().because(run.coverage().reason()),
        currentness,
        triage: item.stated.is_none().then(|| triage(item)),
        advice: item.row.recommended_changes.clone().filter(|advice| !advice.trim().is_empty()),
        fields: fields(item),
        limitations: messages(run.limitations_of(item)),
        link: audit::link_of(item),
        link_check: audit::result_of(item, standing),
        pins: standing.pins.iter().map(|it| pin(it, paging)).collect(),
        images: standing.images.iter().map(|supplied| image(item, supplied)).collect(),
        verdict: standing.verdict.as_ref().map(given),
        grounded: !standing.pins.is_empty() || status.finding.as_ref().is_some_and(|it| it.passage.is_some()),
        history: matter.history(item).into_iter().rev().map(happened).collect(),
    }
}

fn paragraph_of(matter: &Matter, item: &Item) -> Marked {
    let Some((unit, text)) = item.unit.as_ref().and_then(|unit| Some((unit, unit.text()?))) else {
        return Marked::default();
    };
    let earlier = matter.run().items().iter().take_while(|other| other.id != item.id);
    let in_unit = earlier.filter(|other| other.unit.as_ref().is_some_and(|it| it.unit_id == unit.unit_id));
    paragraph::marked(text, &in_unit.chain([item]).map(Item::citation).collect::<Vec<_>>())
}

fn place_of(item: &Item) -> String {
    match (&item.unit, &item.stated) {
        (Some(unit), _) => format!("{} of the brief", unit.place()),
        (None, Some(stated)) => format!("Row {} of the table", stated.row_number),
        (None, None) => "Its place in the brief is not known".to_owned(),
    }
}

fn no_source(item: &Item, why: &str) -> Status {
    let status = match item.support {
        support if support.may_have_source() => Status::new("No source to show", Tone::Caution),
        Support::SourceCheckUnavailable => Status::new("Not supplied, and not searched for", Tone::Caution),
        support => support.status(),
    };
    status.because(format!("{why} {}", item.row.existence_check_notes.as_deref().unwrap_or_default()).trim())
}

/// A missing severity is never shown as green.
fn triage(item: &Item) -> Status {
    let triage = &item.row.triage;
    let unrated = || Status::new(triage.severity.as_deref().unwrap_or("Not rated"), Tone::Neutral);
    triage.colour().map_or_else(unrated, Toned::status).because(triage.severity_reason.clone().unwrap_or_default())
}

fn fields(item: &Item) -> Vec<Fact> {
    let row = &item.row;
    let plain = |raw: &String| plain_words(raw).map_or_else(|| raw.replace('_', " "), str::to_owned);
    let one = |raw: &Option<String>| raw.as_ref().map(plain);
    let all = |raw: &[String]| Some(raw.iter().map(plain).collect::<Vec<_>>().join(" "));
    Fact::stated([
        ("Source", one(&row.source_resolution)),
        ("Fairness", one(&row.accuracy_of_source_characterization)),
        ("Pinpoint", one(&row.pincite_accuracy)),
        ("Quotation", one(&row.accuracy_of_direct_quotation)),
        ("Search notes", row.existence_check_notes.clone()),
        ("Signs of invention", all(&row.fabrication_indicators)),
        ("Flags", all(&[row.validation_flags.as_slice(), &row.triage.aggregator_flags].concat())),
        ("Collides with", row.colliding_source_id.clone().or(row.triage.aggregator_colliding_source_id.clone())),
        ("Triage group", one(&row.triage.severity_bucket)),
    ])
}

fn pin(entry: &Signed<review::Pin>, paging: Paging) -> Pin {
    let pin = &entry.value;
    let judged = pin.kind == PinKind::Judged;
    let page =
        pin.places.first().map(|place| paging.name(place.page, place.printed_page.as_deref())).unwrap_or_default();
    Pin {
        id: entry.id,
        judged,
        words: pin.words.clone(),
        start: pin.start,
        end: pin.end,
        places: pin
            .places
            .iter()
            .map(|place| Place { page: place.page, highlights: place.highlights.clone() })
            .collect(),
        label: if judged { format!("{}, {page}", pin.kind.label()) } else { page },
        signature: signed(entry),
        warning: pin.warning(),
    }
}

fn image(item: &Item, Supplied { image, equivalence }: &Supplied) -> Image {
    let status =
        match equivalence {
            Some(record) => Status::new(CaptureStatus::SuppliedProvenanceMatched.label(), Tone::Neutral)
                .because(format!("{} ({})", record.value.grounds, signed(record))),
            None => Status::new(CaptureStatus::ExternalUnverified.label(), Tone::Caution).because(signed(image)),
        };
    let bindable = equivalence.is_none() && item.source().is_ok();
    Image { id: image.id, description: image.value.description.clone(), status, bindable }
}

fn given(entry: &Signed<Decision>) -> Given {
    let decision = &entry.value;
    Given {
        verdict: decision.verdict,
        reason: decision.reason.clone(),
        notes: Notes::of(decision),
        signature: signed(entry),
    }
}

fn happened(Past { entry, summary, undone, stale }: Past) -> Happened {
    let detail = match entry.act {
        Act::Verdict(it) => {
            [it.reason, it.private_note, it.client_note].into_iter().flatten().reduce(|a, b| format!("{a} · {b}"))
        }
        Act::Pin(pin) => Some(pin.words),
        Act::CitatorCheck(check) => Some(check.result),
        _ => None,
    };
    let lapsed = undone.then_some("undone").or(stale.then_some("out of date"));
    Happened { id: entry.id, summary, detail, signature: signature(&entry.author, entry.time), lapsed }
}
