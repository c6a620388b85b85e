//! What is made of a file to be handed on: its pages for a binder, and a brief's marked copy.

use std::sync::Arc;

use papers::pdf::{Note, Sheaf};
use papers::{Marking, Placement};

use crate::document::loaded;
use crate::protocol::{Answer, Task};
use crate::{Document, Error, Pool, Traits};

const WITHHELD: Traits = Traits::HIDDEN.union(Traits::REPLACED).union(Traits::MARKED);

impl Document {
    /// These pages as the file has them, in objects that are numbered from `first`. A page that hides anything gets
    /// no leaf: ask [`Self::picture_of`] for it.
    pub fn copy_of(&self, pages: &[u32], first: u32) -> Result<(Sheaf, Vec<u8>), Error> {
        let mut plain = Vec::new();
        for &page in pages {
            if !self.survey(page)?.has(WITHHELD) {
                plain.push(page);
            }
        }
        let (Answer::Sheaf(mut sheaf), bytes) = self.ask(&Task::Copy { pages: plain.clone(), first })? else {
            return Err(Error::Crashed);
        };
        let leaf = |page| sheaf.leaves.get(plain.iter().position(|copied| copied == page)?).copied()?;
        sheaf.leaves = pages.iter().map(leaf).collect();
        Ok((sheaf, bytes))
    }

    /// One leaf, which holds nothing that the page hides or marks for redaction.
    pub fn picture_of(&self, page: u32, first: u32) -> Result<(Sheaf, Vec<u8>), Error> {
        let veil = self.survey(page)?.veil.clone();
        match self.ask(&Task::Portray { page, veil, first })? {
            (Answer::Sheaf(sheaf), bytes) if matches!(sheaf.leaves[..], [Some(_)]) => Ok((sheaf, bytes)),
            _ => Err(Error::Crashed),
        }
    }
}

impl Pool {
    pub fn mark_docx(&self, docx: Arc<Vec<u8>>, marking: Marking) -> Result<(Vec<u8>, Placement), Error> {
        match self.ask(&loaded(docx), &Task::MarkDocx(marking))? {
            (Answer::Marked(placement), copy) => Ok((copy, placement)),
            _ => Err(Error::Crashed),
        }
    }

    /// The file is opened afresh, since reading a page turns its earlier comments off.
    pub fn mark_pdf(&self, pdf: Arc<Vec<u8>>, notes: Vec<Note>) -> Result<Vec<u8>, Error> {
        match self.ask(&loaded(pdf), &Task::MarkPdf(notes))? {
            (Answer::Annotated, copy) => Ok(copy),
            _ => Err(Error::Crashed),
        }
    }
}
