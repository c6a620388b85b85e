//! The reviewer's entries. Each answer is sent only once its entry is on disk.

use locate::Change;
use matter::handoff;
use matter::review::{About, Act, CitatorCheck, Equivalence};
use matter::{Decision, Item, Matter, Outcome, Pinned, Verdict, Watch};
use report::counted;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::citation::{Citation, citation};
use crate::excerpt::typography;
use crate::overview::{name_of, title_of};
use crate::tasks::Task;
use crate::welcome::shown;
use crate::{Desk, Failure, Result};

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Intent {
    Verdict {
        #[ts(as = "crate::shared::Verdict")]
        verdict: Verdict,
        reason: Option<String>,
        notes: Notes,
    },
    Accept,
    Pin {
        start: usize,
        end: usize,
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

#[derive(Serialize, Deserialize, TS)]
pub struct Notes {
    pub private: String,
    pub client: String,
}

impl Notes {
    pub(crate) fn of(Decision { private_note, client_note, .. }: &Decision) -> Self {
        Self { private: private_note.clone().unwrap_or_default(), client: client_note.clone().unwrap_or_default() }
    }
}

#[derive(Serialize, TS)]
pub struct Stored {
    citation: Citation,
    message: String,
}

#[derive(Serialize, TS)]
pub struct Acceptable {
    id: String,
    title: String,
    #[ts(as = "Vec<crate::shared::Change>")]
    redline: Vec<Change>,
}

#[derive(Serialize, TS)]
pub struct Undone {
    /// The citation that it was about.
    id: Option<String>,
    /// Those of an undone verdict.
    notes: Option<Notes>,
    message: String,
}

impl Desk {
    /// None if the dialog for an image was cancelled.
    pub(crate) fn record(&self, id: String, intent: Intent) -> Result<Option<Stored>> {
        let matter = self.matter()?;
        let item = matter.item(&id)?;
        let message = self.store(&matter, item, intent)?;
        Ok(message.map(|message| Stored { citation: citation(&matter, item), message }))
    }

    fn store(&self, matter: &Matter, item: &Item, intent: Intent) -> Result<Option<String>> {
        let (by, known) = (&self.reviewer(), &Watch::default());
        let filled = |text: String| Some(text).filter(|text| !text.trim().is_empty());
        let pinned = |pin: Pinned| format!("Pinned. {}", pin.warning.unwrap_or_default()).trim().to_owned();
        Ok(Some(match intent {
            Intent::Verdict { verdict, reason, notes } => {
                let decision = Decision {
                    verdict,
                    reason,
                    private_note: filled(notes.private),
                    client_note: filled(notes.client),
                };
                matter.give_verdict(item, by, decision, known)?;
                let name = item.source().map_or(item.citation(), |authority| authority.name());
                format!("{}: {name}", verdict.label())
            }
            Intent::Accept => matter.accept(&[item], by, known).map(|_| "Match accepted.".to_owned())?,
            Intent::Pin { start, end } => pinned(matter.pin_range(item, by, start, end)?),
            Intent::PinWords { words, near } => {
                pinned(self.watched(Task::Seek, |watch| matter.pin_words(item, by, &words, near.as_deref(), watch))?)
            }
            Intent::PinBox { page, rect, statement } => pinned(matter.pin_box(item, by, page, rect, &statement)?),
            Intent::Citator { check } => matter.record_citator_check(item, by, check)?.act.summary(),
            Intent::Image { description } => {
                let Some(bytes) = self.pick_image("Choose the image")? else { return Ok(None) };
                matter.supply_image(item, by, &bytes, &description)?.act.summary()
            }
            Intent::Equivalence { image, grounds } => {
                let image = supplied(matter, item, image)?.file;
                matter.record_equivalence(item, by, Equivalence { image, grounds })?.act.summary()
            }
            Intent::Withdraw { entry } => {
                matter.undo(entry, by).map(|_| "Withdrawn. The history keeps it.".to_owned())?
            }
        }))
    }

    pub(crate) fn acceptable(&self) -> Result<Vec<Acceptable>> {
        let matter = self.matter()?;
        let waiting = |item: &Item| {
            let finding = matter.known_finding(item).filter(|finding| finding.outcome == Outcome::Typographic)?;
            let passage = finding.passage.as_ref().filter(|_| matter.status(item).awaits_acceptance())?;
            let redline = typography(item.excerpt()?, &passage.words);
            Some(Acceptable { id: item.id.to_string(), title: title_of(item), redline })
        };
        Ok(matter.run().items().iter().filter_map(waiting).collect())
    }

    /// Takes the IDs that were shown, so that a match found since is not accepted unseen.
    pub(crate) fn accept_all(&self, ids: Vec<String>) -> Result<String> {
        let matter = self.matter()?;
        let items = ids.iter().map(|id| matter.item(id)).collect::<Result<Vec<_>, _>>()?;
        let accepted = matter.accept(&items, &self.reviewer(), &Watch::default())?;
        Ok(format!("Accepted {}.", counted(accepted.len(), "match", "matches")))
    }

    pub(crate) fn undo(&self) -> Result<Undone> {
        let (matter, by) = (self.matter()?, self.reviewer());
        let Some(entry) = matter.last_undoable(&by) else {
            return Ok(Undone { id: None, notes: None, message: "You have no entry to undo.".into() });
        };
        matter.undo(entry.id, &by)?;
        let id = if let About::Citation(id) = entry.about { Some(id) } else { None };
        let notes = if let Act::Verdict(decision) = &entry.act { Some(Notes::of(decision)) } else { None };
        Ok(Undone { id, notes, message: format!("Undone. {}", entry.act.summary()) })
    }

    pub(crate) fn move_review(&self) -> Result<Option<String>> {
        let matter = self.matter()?;
        let Some(path) = self.pick_review(&format!("{} – review", name_of(&matter))) else { return Ok(None) };
        matter.use_review(&path)?;
        let message = format!("The review is now kept in {}.", shown(&path));
        self.settings.change(|settings| drop(settings.reviews.insert(handoff::resolved(matter.run().root()), path)))?;
        Ok(Some(message))
    }
}

pub(crate) fn supplied(matter: &Matter, item: &Item, entry: u32) -> Result<matter::review::SuppliedImage> {
    let mut images = matter.standing(item).images.into_iter().map(|supplied| supplied.image);
    Ok(images.find(|image| image.id == entry).ok_or(Failure::Gone("image"))?.value)
}
