//! The reviewer's entries, and the rules for them that need the run or a source.

use handoff::Fingerprint;
use review::{About, Acceptance, Act, CitatorCheck, CleanImage, Draft, Entry, EntryId, Equivalence, Refusal};

use crate::status::{is_accepted, match_kind};
use crate::{Decision, Error, Item, Matter, Verdict, Watch};

/// Each method returns once its entry is on disk. `by` is the reviewer's name.
impl Matter {
    pub fn give_verdict(&self, item: &Item, by: &str, decision: Decision, watch: &Watch) -> Result<Entry, Error> {
        self.check_footing(item, decision.verdict, watch)?;
        self.record(item, by, Act::Verdict(decision))
    }

    fn check_footing(&self, item: &Item, verdict: Verdict, watch: &Watch) -> Result<(), Error> {
        if !verdict.needs_passage() || !self.standing(item).pins.is_empty() {
            return Ok(());
        }
        let finding = self.finding(item, watch)?;
        if finding.passage.is_some() {
            return Ok(());
        }
        let (verdict, why) = (verdict.label(), finding.reason.as_deref().unwrap_or_default());
        let cure = if item.source().is_ok() { "Pin the passage first, or give" } else { "Give" };
        Err(Error::Refused(format!(
            "\"{verdict}\" needs a located excerpt or a pin to stand on. {why} \
             {cure} the verdict \"Unverifiable\" with a reason."
        )))
    }

    /// Accepts typographic or recognised matches, all or none. Those already accepted are passed over.
    pub fn accept(&self, items: &[&Item], by: &str, watch: &Watch) -> Result<Vec<Entry>, Error> {
        let mut drafts = Vec::new();
        for item in items {
            let finding = self.finding(item, watch)?;
            let (Some(kind), Some(passage)) = (match_kind(&finding), &finding.passage) else {
                return Err(Error::Refused(format!("{} has no match that awaits acceptance.", item.citation())));
            };
            if !is_accepted(&finding, &self.standing(item)) {
                let act = Act::Acceptance(Acceptance { kind, words: passage.words.clone() });
                drafts.push(Draft::new(&item.id, self.basis_to_write(item)?, act));
            }
        }
        Ok(self.review().append(by, drafts)?)
    }

    /// Gives or withdraws permission to embed each authority's images. Records only what changes.
    pub fn permit(&self, choices: &[(&str, bool)], by: &str) -> Result<Vec<Entry>, Error> {
        let mut drafts = Vec::new();
        for &(source_id, granted) in choices.iter().filter(|(id, granted)| self.permits(id) != *granted) {
            let file = self.run.source_fingerprint(source_id).map_err(Error::of_source)?;
            drafts.push(Draft::permission(source_id, Some(&file.sha256), granted));
        }
        Ok(self.review().append(by, drafts)?)
    }

    pub fn record_citator_check(&self, item: &Item, by: &str, check: CitatorCheck) -> Result<Entry, Error> {
        if check.date > jiff::ZonedDateTime::now().date() {
            return Err(Error::Refused("The citator check's date is in the future. Give the day it was made.".into()));
        }
        self.record(item, by, Act::CitatorCheck(check))
    }

    /// Stores a PNG or JPEG, re-encoded without its metadata.
    pub fn supply_image(&self, item: &Item, by: &str, bytes: &[u8], description: &str) -> Result<Entry, Error> {
        self.append(by, Draft::image(&item.id, self.basis_to_write(item)?, CleanImage::new(bytes)?, description))
    }

    pub fn supplied_image(&self, file: &Fingerprint) -> Result<Vec<u8>, Error> {
        Ok(self.review().image(file)?)
    }

    /// Binds a supplied image to the matched file.
    pub fn record_equivalence(&self, item: &Item, by: &str, record: Equivalence) -> Result<Entry, Error> {
        item.source().map_err(|why| Error::Refused(format!("There is no matched file to bind the image to. {why}")))?;
        self.record(item, by, Act::Equivalence(record))
    }

    /// Takes an entry back, by a later entry. Undoing an undo restores the first.
    pub fn undo(&self, id: EntryId, by: &str) -> Result<Entry, Error> {
        let entry = self.review().state().entry(id).cloned().ok_or(Refusal::NothingToUndo(id))?;
        if let About::Citation(evidence_id) = &entry.about
            && let Some(item) = self.run.item(evidence_id)
        {
            self.check_undo(item, &entry)?;
        }
        self.append(by, Draft::undo(&entry))
    }

    /// The reviewer's latest entry that is still in force: what "Undo" should take back.
    pub fn last_undoable(&self, by: &str) -> Option<Entry> {
        self.review().state().last_undoable(by).cloned()
    }

    /// Refuses an undo that would leave a verdict in force with nothing to stand on.
    fn check_undo(&self, item: &Item, undone: &Entry) -> Result<(), Error> {
        let basis = self.basis(item);
        let after = self.review().state().standing_if_undone(&item.id, &basis, undone);
        let needs_passage = after.verdict.is_some_and(|signed| signed.value.verdict.needs_passage());
        if needs_passage && after.pins.is_empty() && self.finding(item, &Watch::default())?.passage.is_none() {
            let refusal =
                "That would leave the verdict with no pin to stand on. Change the verdict, or pin the passage, first.";
            return Err(Error::Refused(refusal.into()));
        }
        Ok(())
    }

    pub(crate) fn record(&self, item: &Item, by: &str, act: Act) -> Result<Entry, Error> {
        self.append(by, Draft::new(&item.id, self.basis_to_write(item)?, act))
    }

    fn append(&self, by: &str, draft: Draft) -> Result<Entry, Error> {
        let entry = self.review().append(by, vec![draft])?.pop();
        Ok(entry.ok_or_else(|| review::Error::Other("the entry was not stored".into()))?)
    }
}
