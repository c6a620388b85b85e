//! Taking entries back. Each is a later entry, so the history keeps both.

use assess::Footing;
use model::EvidenceId;
use review::{Act, Draft, Entry, EntryId, Refusal, StepId};

use crate::{Accepted, Error, Matter, Watch};

/// A step that has just been taken back.
#[derive(Clone, Debug)]
pub struct Undone {
    /// In order.
    pub entries: Vec<Entry>,
    /// What the step was.
    pub summary: String,
    /// The citation that its last entry was about.
    pub citation: Option<EvidenceId>,
}

impl Matter {
    /// The last entry of the reviewer's latest step in this matter that is still in force: what "Undo" takes back.
    pub fn last_undoable(&self, by: &str) -> Option<Entry> {
        self.histories().all().last_undoable(by).cloned()
    }

    /// Takes back every entry of one step, and nothing else.
    pub fn undo_step(&self, step: StepId, by: &str) -> Result<Undone, Error> {
        self.refresh()?;
        let histories = self.histories();
        let entries = histories.all().step(step);
        let Some(last) = entries.last() else {
            return Err(Error::Refused("That has been undone already.".into()));
        };
        let acts: Vec<_> = entries.iter().map(|entry| Act::Undo { entry: entry.id }).collect();
        self.check_taking_back(&entries, &acts)?;
        self.append(by, entries.iter().map(|entry| histories.claim(Draft::undo(entry))).collect())?;
        let accepted = entries.iter().filter(|entry| matches!(entry.act, Act::Acceptance(_))).count();
        Ok(Undone {
            summary: if accepted > 1 { format!("Accepted {accepted} matches") } else { histories.all().summary(last) },
            citation: histories.owner(last.id).cloned(),
            entries: entries.into_iter().cloned().collect(),
        })
    }

    /// Takes back one entry. Undoing an undo restores the first.
    pub fn undo(&self, id: EntryId, by: &str) -> Result<Entry, Error> {
        self.take_back(id, by, Act::Undo { entry: id }, Draft::undo)
    }

    /// Ends anyone's entry, under the reviewer's own name. No earlier verdict takes a withdrawn one's place.
    pub fn withdraw(&self, id: EntryId, by: &str) -> Result<Entry, Error> {
        self.refresh()?;
        if self.histories().all().is_taken_back(id) {
            return Err(Error::Refused("That has been withdrawn already.".into()));
        }
        self.take_back(id, by, Act::Withdrawal { entry: id }, Draft::withdrawal)
    }

    fn take_back(&self, id: EntryId, by: &str, act: Act, draft: fn(&Entry) -> Draft) -> Result<Entry, Error> {
        let histories = self.histories();
        let entry = histories.all().entry(id).ok_or(Refusal::NothingToUndo(id))?;
        self.check_taking_back(&[entry], &[act])?;
        self.append_one(by, vec![histories.claim(draft(entry))])
    }

    /// Refuses what would leave a verdict in force with nothing to stand on.
    fn check_taking_back(&self, entries: &[&Entry], acts: &[Act]) -> Result<(), Error> {
        let histories = self.histories();
        let may_matter = |entry: &&&Entry| !matches!(entry.act, Act::Acceptance(_) | Act::Note(_));
        for entry in entries.iter().filter(may_matter) {
            let Some(citation) = histories.owner(entry.id).and_then(|id| self.contents().citation(id)) else {
                continue;
            };
            let after = self.with_today(citation, |log, today| log.supposing(acts.iter().cloned()).standing(today));
            let needs_passage = after.verdict.as_ref().is_some_and(|signed| signed.value.verdict.needs_passage());
            if !needs_passage || !after.pins.is_empty() {
                continue;
            }
            let finding = self.finding(citation, &Watch::default())?;
            if self.assessment(citation, Some(&finding), None, &after, Accepted::default()).footing != Footing::Passage
            {
                let refusal = "That would leave the verdict with no highlight to stand on. Change the verdict, or highlight the passage, first.";
                return Err(Error::Refused(refusal.into()));
            }
        }
        Ok(())
    }
}
