//! The whole matter at a glance: the header and the queue.

use std::collections::HashMap;

use matter::Matter;
use matter::assess::{self, Gravity};
use model::{Limitation, Readability, Unit};
use serde::Serialize;
use ts_rs::TS;

use crate::notes::{self, Note};
use crate::paragraph::{self, Run};
use crate::row::{Row, row};
use crate::status::{Fact, Status, Tone, Toned, signed};
use crate::tasks::Task;
use crate::welcome::shown;
use crate::{Desk, Result, lock};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Overview {
    serial: u32,
    name: String,
    /// For a brief that was opened by itself.
    brief: Option<Brief>,
    /// The name of a reviewed draft in the same folder, whose review could be carried here.
    earlier_draft: Option<String>,
    /// A reviewer's choice awaits the next reading of the matter.
    outdated: bool,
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
    tally: Tally,
    removed: Vec<Removed>,
    /// Every excerpt and quotation has been sought, so the ranks are complete.
    surveyed: bool,
    resume_at: Option<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Brief {
    /// Under which its own pages are read.
    source_id: &'static str,
    sources: Status,
}

/// The same numbers as an export's.
#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Tally {
    citations: usize,
    reviewed: usize,
    out_of_date: usize,
    needing_attention: usize,
    /// Citations with something wrong, reviewed or not.
    problems: usize,
    fixes_open: usize,
    queries_open: usize,
    /// What a client's report would open with. None until every excerpt and quotation has been sought.
    headline: Option<Status>,
}

/// A citation that was reviewed, and is no longer in the brief or table.
#[derive(Serialize, TS)]
pub struct Removed {
    title: String,
    claim: Option<String>,
    /// With its reason and signature.
    verdict: Option<Status>,
    notes: Vec<Note>,
    pins: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct Unchecked {
    id: String,
    place: String,
    /// It was checked, but a citation in it may have been missed.
    missed: bool,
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
        let (matter, contents) = (&open.matter, open.matter.contents());
        self.refresh(matter)?;
        let (surveyed, target, reviewer) = (lock(&open.surveyed).clone(), &contents.target, self.reviewer());
        let mut cited = HashMap::new();
        for authority in contents.citations().filter_map(|citation| citation.named.as_ref()) {
            *cited.entry(authority.source_id.as_str()).or_default() += 1;
        }
        let (mut rows, mut tally) = (Vec::new(), assess::Tally::default());
        for assessed in contents.citations().map(|citation| matter.assess(citation)) {
            tally.add(&assessed.assessment);
            rows.push(row(&open, &assessed));
        }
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
            name: contents.name().to_owned(),
            brief: contents.origin.is_brief().then(|| brief(matter)),
            earlier_draft: matter
                .earlier_draft()
                .and_then(|path| Some(path.file_name()?.to_string_lossy().into_owned())),
            outdated: matter.has_new_choices(),
            context,
            coverage: contents.coverage.status().because(contents.coverage_reason()),
            problems: contents.problems.iter().map(|problem| problem.message.clone()).collect(),
            warnings: [matter.review_warnings(), matter.known_warnings()].concat(),
            limitations: messages(contents.general_limitations()),
            unchecked: contents.gaps().map(unchecked).collect(),
            authorities: contents.authorities.iter().map(|it| authority(it, &cited)).collect(),
            rows,
            tally: Tally::new(tally, matter),
            removed: matter.removed().into_iter().map(|it| removed(it, &reviewer)).collect(),
            surveyed: surveyed.is_some(),
            unpaired: surveyed.unwrap_or_default(),
            resume_at: self.settings.get().stopped_at(&open.path).filter(|id| contents.citation(id).is_some()),
        })
    }

    /// Seeks every excerpt and quotation, scans last. Stopping it is no failure: the rest are sought when opened.
    pub(crate) fn survey(&self) -> Result<()> {
        let open = self.current()?;
        let quotations = match self.watched(Task::Survey, |watch| open.matter.survey(watch)) {
            Err(matter::Error::Cancelled) => return Ok(()),
            surveyed => surveyed?,
        };
        let unpaired = quotations.unpaired.iter().map(|it| format!("“{}” {}", it.quote, it.reason));
        *lock(&open.surveyed) = Some(unpaired.collect());
        Ok(())
    }
}

impl Tally {
    pub(crate) fn of(matter: &Matter) -> Self {
        Self::new(matter.tally(), matter)
    }

    fn new(tally: assess::Tally, matter: &Matter) -> Self {
        let headline = (tally.pending == 0).then(|| tally.headline(matter.scope())).map(|headline| {
            let tone = match headline.gravity {
                None | Some(Gravity::Settled) => Tone::Good,
                Some(Gravity::Problem) => Tone::Alarm,
                Some(Gravity::Unchecked | Gravity::Doubt) => Tone::Caution,
            };
            Status::new(headline.words, tone)
        });
        let assess::Tally {
            citations,
            reviewed,
            out_of_date,
            needing_attention,
            problems,
            fixes_open,
            queries_open,
            ..
        } = tally;
        Self { citations, reviewed, out_of_date, needing_attention, problems, fixes_open, queries_open, headline }
    }
}

fn brief(matter: &Matter) -> Brief {
    let tone = if matter.cited().needed().all(|it| it.source.is_some()) { Tone::Good } else { Tone::Caution };
    Brief {
        source_id: matter::BRIEF_SOURCE,
        sources: Status::new(matter.cited().summary(matter.contents().citations.len()), tone),
    }
}

pub(crate) fn messages<'a>(limitations: impl IntoIterator<Item = &'a Limitation>) -> Vec<String> {
    limitations.into_iter().map(|limitation| limitation.message.clone()).collect()
}

fn removed(matter::Removed { title, claim, standing }: matter::Removed, reviewer: &str) -> Removed {
    let verdict = standing.verdict.as_ref().or(standing.stale_verdict.as_ref()).map(|given| {
        let reason = given.value.reason.as_deref().unwrap_or_default();
        given.value.verdict.status().because(format!("{reason} ({})", signed(given)).trim())
    });
    let pins = standing.pins.iter().chain(&standing.stale_pins).chain(&standing.displaced_pins);
    let pins = pins.map(|pin| pin.value.words.clone()).collect();
    Removed { title, claim, verdict, notes: notes::notes(&standing, reviewer), pins }
}

fn unchecked((unit, why): (&Unit, &str)) -> Unchecked {
    let label = if unit.is_checked() { "A citation may have been missed" } else { "Not checked" };
    let paragraph = paragraph::plain(unit.text().unwrap_or_default());
    Unchecked {
        id: unit.unit_id.clone(),
        place: unit.whereabouts(),
        missed: unit.is_checked(),
        status: Status::new(label, Tone::Caution).because(format!("{why}.")),
        text: paragraph.iter().map(|run| run.text.as_str()).collect(),
        paragraph,
    }
}

fn authority(authority: &model::Authority, cited: &HashMap<&str, usize>) -> Authority {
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
            (
                "Readability",
                Some(authority.readability).filter(|it| *it != Readability::Readable).map(Readability::label),
            ),
            ("Added by", authority.added_by.as_deref()),
        ]),
        limitations: messages(&authority.limitations),
    }
}
