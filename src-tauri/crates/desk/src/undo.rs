//! Undo, which takes back one whole step of the reviewer's own.

use matter::review::{Act, StepId};
use serde::Serialize;
use ts_rs::TS;

use crate::notes::Notes;
use crate::{Desk, Result};

#[derive(Serialize, TS)]
pub struct Undone {
    /// The citation that it was about.
    id: Option<String>,
    /// Those that came with an undone verdict. The window has no use for them: the earlier notes are back by themselves.
    #[ts(skip)]
    notes: Option<Notes>,
    message: String,
}

impl Desk {
    /// The reviewer's latest step in this matter.
    pub(crate) fn undo(&self) -> Result<Undone> {
        let matter = self.matter()?;
        self.refresh(&matter)?;
        match matter.last_undoable(&self.reviewer()) {
            Some(entry) => self.undo_step(entry.step.0),
            None => Ok(Undone { id: None, notes: None, message: "You have no entry to undo.".into() }),
        }
    }

    pub(crate) fn undo_step(&self, step: u32) -> Result<Undone> {
        let undone = self.matter()?.undo_step(StepId(step), &self.reviewer())?;
        let notes = match undone.entries.last().map(|entry| &entry.act) {
            Some(Act::Verdict(decision)) => Some(Notes::of(decision)),
            _ => None,
        };
        Ok(Undone {
            id: undone.citation.map(|id| id.to_string()),
            notes,
            message: format!("Undone. {}", undone.summary),
        })
    }
}
