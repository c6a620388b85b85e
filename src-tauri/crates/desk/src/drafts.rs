//! A matter changes under the reviewer's hand: it is saved in place, gains a file, or gives way to a new draft.

use std::collections::HashMap;
use std::mem::take;
use std::sync::Arc;

use locate::Change;
use matter::{Comparison, Fate, Matter};
use model::{Citation, SourceId, counted};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::excerpt::word_by_word;
use crate::opening::Attempt;
use crate::overview::Overview;
use crate::tasks::Task;
use crate::{Desk, Failure, Open, Pick, Result, lock};

/// What the desk knows of the drafts before this one. It is forgotten when the matter is closed.
#[derive(Default)]
pub(crate) struct Drafts {
    /// By evidence ID, each new or changed sentence against the earliest that was on the desk.
    sentences: HashMap<String, (String, String)>,
    /// How the files stood at the last look.
    seen: Option<u64>,
    /// How they stood when reading them again changed nothing, or failed.
    passed_over: Option<u64>,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum NewDraft {
    /// A brief or a table, from a dialog.
    File,
    /// A cite-check's, from a dialog.
    Folder,
    /// The matter on the desk, which takes the review of an earlier draft in its folder.
    This,
}

#[derive(Serialize, TS)]
pub struct Renewed {
    overview: Box<Overview>,
    /// What the citation that was on the desk has become.
    at: Option<String>,
    message: Option<String>,
}

impl Open {
    /// Its sentence, redlined against an earlier draft's.
    pub(crate) fn redline(&self, citation: &Citation) -> Option<Vec<Change>> {
        lock(&self.drafts).sentences.get(citation.id.as_str()).map(|(then, now)| word_by_word(then, now))
    }
}

impl Desk {
    /// Whether its files have changed and come to rest. Word saves in several steps, so one look is not enough.
    pub(crate) fn has_changed(&self) -> Result<bool> {
        let open = self.current()?;
        let now = open.matter.change_on_disk();
        let mut drafts = lock(&open.drafts);
        let before = std::mem::replace(&mut drafts.seen, now);
        Ok(now.is_some() && now == before && now != drafts.passed_over)
    }

    /// Reads the matter again. None if nothing in it has changed. After a failure the earlier reading stays on the desk.
    pub(crate) fn renew(&self, at: Option<String>) -> Result<Option<Renewed>> {
        let open = self.current()?;
        lock(&open.drafts).passed_over = open.matter.change_on_disk();
        let (attempt, today) = match open.attempt.clone().make(&self.settings, &self.tasks) {
            (attempt, Ok(matter)) => (attempt, matter),
            // Cancelled too, since the reviewer must be told that the desk is behind the file.
            (_, Err(error)) => return Err(error.into()),
        };
        let comparison = today.compare(&open.matter);
        // Another matter may have been opened meanwhile.
        if self.current()?.serial != open.serial || is_same(&open.matter, &today) {
            return Ok(None);
        }
        let message = saved(&open.matter, &today, &comparison);
        self.replace(&open, (attempt, today), &comparison, at, message).map(Some)
    }

    /// None if the dialog was cancelled.
    pub(crate) fn open_draft(&self, what: NewDraft, at: Option<String>) -> Result<Option<Renewed>> {
        let open = self.current()?;
        let read = |attempt: Attempt| match attempt.make(&self.settings, &self.tasks) {
            (attempt, Ok(matter)) => Ok((attempt, matter)),
            (_, Err(error)) => Err(Failure::from(error)),
        };
        let picked = |pick| self.host.pick("Choose the new draft", pick).map(|path| Attempt::at(&path));
        let (earlier, attempt) = match what {
            NewDraft::File => (open.matter.clone(), picked(Pick::File { kind: "Drafts", extensions: &[] })),
            NewDraft::Folder => (open.matter.clone(), picked(Pick::Folder)),
            NewDraft::This => {
                let path = open.matter.earlier_draft().ok_or(Failure::Gone("draft"))?;
                (read(Attempt::at(&path))?.1, Some(open.attempt.clone()))
            }
        };
        let Some(attempt) = attempt else { return Ok(None) };
        let (mut attempt, mut today) = read(attempt)?;
        let comparison = self.watched(Task::Open, |watch| today.carry_from(&earlier, &self.reviewer(), watch))?;
        if today.has_new_choices() {
            (attempt, today) = read(attempt)?;
        }
        let message = format!("{}.{}", comparison.words(), fixes_made(&earlier, &today));
        self.replace(&open, (attempt, today), &comparison, at, Some(message)).map(Some)
    }

    fn replace(
        &self,
        earlier: &Open,
        (attempt, matter): (Attempt, Arc<Matter>),
        comparison: &Comparison,
        at: Option<String>,
        message: Option<String>,
    ) -> Result<Renewed> {
        let open = self.seat(attempt, matter)?;
        if open.path == earlier.path {
            *lock(&open.outbox) = take(&mut *lock(&earlier.outbox));
        }
        let mut known = take(&mut lock(&earlier.drafts).sentences);
        for drafted in &comparison.citations {
            let (Some(id), Some(now)) = (&drafted.evidence_id, &drafted.sentence) else { continue };
            let first = drafted.earlier_id.as_ref().and_then(|id| known.remove(id)).map(|(then, _)| then);
            let then = first.or(drafted.earlier_sentence.clone().filter(|_| drafted.fate != Fate::Unchanged));
            let then = then.or((drafted.fate == Fate::New).then(String::new)).filter(|then| then != now);
            lock(&open.drafts).sentences.extend(then.map(|then| (id.clone(), (then, now.clone()))));
        }
        let became = comparison.citations.iter().find(|it| at.is_some() && it.earlier_id == at);
        let at = became.map_or(at, |it| it.evidence_id.clone());
        Ok(Renewed { overview: Box::new(self.overview()?), at, message })
    }
}

/// As when a file that is no authority, such as an export, has been put in a brief's folder.
fn is_same(earlier: &Matter, today: &Matter) -> bool {
    let facts = |matter: &Matter| {
        let ids = matter.contents().authorities.iter().map(|it| it.id()).chain([SourceId::new(matter::BRIEF_SOURCE)]);
        let files: Vec<_> = ids.map(|id| (matter.run().shelf().look(&id), id)).collect();
        let offered: Vec<_> =
            matter.cited().authorities.iter().map(|it| (it.candidates.clone(), it.faults.clone())).collect();
        (files, offered, matter.contents().warnings.clone())
    };
    today.contents().origin.is_brief() && !earlier.has_new_choices() && facts(earlier) == facts(today)
}

/// None where only the reviewer's own choice has taken effect, which has been announced already.
fn saved(earlier: &Matter, today: &Matter, comparison: &Comparison) -> Option<String> {
    if earlier.has_new_choices() {
        return None;
    }
    let supplied = |matter: &Matter| matter.contents().authorities.len();
    let is_reworded = comparison.citations.iter().any(|it| it.earlier_sentence != it.sentence);
    Some(match supplied(today).saturating_sub(supplied(earlier)) {
        more if more > 0 && !is_reworded => {
            format!("Found {} in the folder.", counted(more, "more authority", "more authorities"))
        }
        _ => format!(
            "The {} was read again: {}.{}",
            today.contents().origin.draft(),
            comparison.words(),
            fixes_made(earlier, today)
        ),
    })
}

fn fixes_made(earlier: &Matter, today: &Matter) -> String {
    match today.tally().fixes_done.saturating_sub(earlier.tally().fixes_done) {
        0 => String::new(),
        made => format!(" {} made.", counted(made, "fix", "fixes")),
    }
}
