//! The reviewer's entries. Each answer is sent only once its entry is on disk.

use locate::Change;
use matter::review::{self, CitatorCheck, Entry, Equivalence, StepId, SuppliedImage};
use matter::{Citation, Decision, Matter, Pinned, Verdict, Watch};
use model::{MatchKind, counted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::citation::Panel;
use crate::excerpt::word_by_word;
use crate::notes::{Audience, Notes};
use crate::offset::Offset;
use crate::overview::Tally;
use crate::tasks::Task;
use crate::{Desk, Failure, Result};

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Intent {
    Verdict {
        #[ts(as = "crate::shared::Verdict")]
        verdict: Verdict,
        reason: Option<String>,
        /// Superseded by the intent `note`.
        #[serde(default)]
        #[ts(skip)]
        notes: Option<Notes>,
    },
    /// The out-of-date verdict, with its reason, notes and pins.
    GiveAgain,
    /// Replaces the reviewer's own note. Empty text removes it, and unchanged text stores nothing.
    Note {
        audience: Audience,
        text: String,
        /// The step of the last save in the same spell of typing.
        continues: Option<u32>,
    },
    /// With no text, it closes the fix that the citation has.
    Fix {
        text: Option<String>,
    },
    /// With no text, it answers the query that the citation has.
    Query {
        text: Option<String>,
    },
    /// The authority that a short form means, by its ID.
    Meaning {
        authority: String,
    },
    Accept,
    Pin {
        start: Offset,
        end: Offset,
    },
    PinWords {
        words: String,
        near: Option<String>,
    },
    PinBox {
        page: u32,
        rect: [f32; 4],
        statement: String,
    },
    Citator {
        #[ts(as = "crate::shared::CitatorCheck")]
        check: CitatorCheck,
    },
    /// The image comes from a native dialog.
    Image {
        description: String,
    },
    Equivalence {
        image: u32,
        grounds: String,
    },
    Withdraw {
        entry: u32,
    },
}

#[derive(Serialize, TS)]
pub struct Stored {
    citation: Panel,
    tally: Tally,
    #[serde(flatten)]
    done: Done,
}

#[derive(Serialize, TS)]
pub struct Done {
    message: String,
    /// What `undoStep` takes back. None where nothing needed storing.
    step: Option<u32>,
}

#[derive(Serialize, TS)]
pub struct Acceptable {
    id: String,
    title: String,
    #[ts(as = "Vec<crate::shared::Change>")]
    redline: Vec<Change>,
}

impl Done {
    pub(crate) fn of(entry: Option<&Entry>, message: impl Into<String>) -> Self {
        Self { message: message.into(), step: entry.map(|entry| entry.step.0) }
    }

    pub(crate) fn summarised(entry: Entry) -> Self {
        Self::of(Some(&entry), entry.act.summary())
    }

    fn judged(entry: Entry, citation: &Citation) -> Self {
        let verdict = if let review::Act::Verdict(decision) = &entry.act { decision.verdict.label() } else { "Saved" };
        // A table's authority has no name but its file's.
        let name = if citation.unit().is_some() { citation.source_name() } else { &citation.title };
        Self::of(Some(&entry), format!("{verdict}: {name}"))
    }

    fn pinned(pin: Pinned) -> Self {
        if !pin.is_new {
            return Self::of(None, "Those words are highlighted already.");
        }
        let warnings = pin.cautions.iter().map(String::as_str).chain(pin.warning);
        Self { message: ["Highlighted."].into_iter().chain(warnings).collect::<Vec<_>>().join(" "), step: Some(pin.id) }
    }
}

impl Desk {
    /// None if the dialog for an image was cancelled.
    pub(crate) fn record(&self, id: String, intent: Intent) -> Result<Option<Stored>> {
        let open = self.current()?;
        let (matter, citation) = (&open.matter, open.matter.citation(&id)?);
        // A refusal may be the first news of a change on disk, which the list must then show too.
        self.refresh(matter)?;
        let Some(done) = self.store(matter, citation, intent)? else { return Ok(None) };
        self.note_review(matter);
        Ok(Some(Stored { citation: self.panel(&open, citation), tally: Tally::of(matter), done }))
    }

    fn store(&self, matter: &Matter, citation: &Citation, intent: Intent) -> Result<Option<Done>> {
        let (by, known) = (&self.reviewer(), &Watch::default());
        Ok(Some(match intent {
            Intent::Verdict { verdict, reason, notes } => {
                let Notes { private, client } = notes.unwrap_or_default();
                let [private_note, client_note] =
                    [private, client].map(|text| Some(text).filter(|it| !it.trim().is_empty()));
                let decision = Decision { private_note, client_note, ..Decision::because(verdict, reason) };
                Done::judged(matter.give_verdict(citation, by, decision, known)?, citation)
            }
            Intent::GiveAgain => Done::judged(matter.give_again(citation, by, known)?, citation),
            Intent::Note { audience, text, continues } => {
                let note = review::Note { audience: audience.into(), text };
                Done::of(matter.write_note(citation, by, note, continues.map(StepId))?.as_ref(), "Note saved.")
            }
            Intent::Fix { text } => {
                Done::summarised(matter.enter_fix(citation, by, text.as_deref(), text.is_none(), known)?)
            }
            Intent::Query { text } => Done::summarised(matter.enter_query(citation, by, text.as_deref())?),
            Intent::Meaning { authority } => Done::summarised(matter.choose_meaning(citation, &authority, by)?),
            Intent::Accept => Done::of(matter.accept(&[citation], by, known)?.first(), "Match accepted."),
            Intent::Pin { start, end } => {
                let shown = self.select(&*matter.source_of(citation)?, start, end, "pin those words")?;
                Done::pinned(matter.pin(citation, by, shown)?)
            }
            Intent::PinWords { words, near } => Done::pinned(
                self.watched(Task::Seek, |watch| matter.pin_words(citation, by, &words, near.as_deref(), watch))?,
            ),
            Intent::PinBox { page, rect, statement } => {
                Done::pinned(matter.pin_box(citation, by, page, rect, &statement)?)
            }
            Intent::Citator { check } => Done::summarised(matter.record_citator_check(citation, by, check)?),
            Intent::Image { description } => {
                let Some(bytes) = self.pick_image("Choose the image")? else { return Ok(None) };
                Done::summarised(matter.supply_image(citation, by, &bytes, &description)?)
            }
            Intent::Equivalence { image, grounds } => {
                let image = supplied(matter, citation, image)?.file;
                Done::summarised(matter.record_equivalence(citation, by, Equivalence { image, grounds })?)
            }
            Intent::Withdraw { entry } => {
                Done::of(Some(&matter.withdraw(entry, by)?), "Withdrawn. The history keeps it.")
            }
        }))
    }

    pub(crate) fn acceptable(&self) -> Result<Vec<Acceptable>> {
        let matter = self.matter()?;
        let waiting = |citation: &Citation| {
            let mut unaccepted = matter.assess(citation).assessment.unaccepted.into_iter();
            let found = unaccepted.find(|found| found.kind == MatchKind::Typographic)?;
            let redline = word_by_word(citation.excerpt()?, &found.words);
            Some(Acceptable { id: citation.id.to_string(), title: citation.title.clone(), redline })
        };
        Ok(matter.contents().citations().filter_map(waiting).collect())
    }

    /// Takes the IDs that were shown, so that a match found since is not accepted unseen.
    pub(crate) fn accept_matches(&self, ids: Vec<String>) -> Result<Done> {
        let matter = self.matter()?;
        let citations = ids.iter().map(|id| matter.citation(id)).collect::<Result<Vec<_>, _>>()?;
        let accepted = matter.accept(&citations, &self.reviewer(), &Watch::default())?;
        self.note_review(&matter);
        Ok(Done::of(accepted.first(), format!("Accepted {}.", counted(accepted.len(), "match", "matches"))))
    }

    /// Superseded by [`Desk::accept_matches`], whose answer can be undone.
    pub(crate) fn accept_all(&self, ids: Vec<String>) -> Result<String> {
        Ok(self.accept_matches(ids)?.message)
    }
}

pub(crate) fn supplied(matter: &Matter, citation: &Citation, entry: u32) -> Result<SuppliedImage> {
    let mut images = matter.known_standing(citation).images.into_iter().map(|supplied| supplied.image);
    Ok(images.find(|image| image.id == entry).ok_or(Failure::Gone("image"))?.value)
}
