//! The reviewer's entries.

use assess::Footing;
use model::{Citation, Fingerprint, Ground};
use review::{
    Acceptance, Act, Audience, Basis, CitatorCheck, CleanImage, Draft, Entry, Equivalence, Note, Refusal, StepId,
};

use crate::{Decision, Error, Matter, Outcome, Watch};

/// Each method returns once its entry is on disk. `by` is the reviewer's name.
impl Matter {
    /// It keeps the citation's notes and pins, out of date or not. Pins on an earlier version of the source are made
    /// again where their words are still there.
    pub fn give_verdict(
        &self,
        citation: &Citation,
        by: &str,
        decision: Decision,
        watch: &Watch,
    ) -> Result<Entry, Error> {
        self.refresh()?;
        let basis = self.basis_to_write(citation)?;
        let mut acts: Vec<_> = self.pins_found_again(citation, watch).into_iter().map(Act::Pin).collect();
        let ground = if acts.is_empty() { self.check_footing(citation, &decision, watch)? } else { Some(Ground::Pin) };
        acts.push(Act::Verdict(Decision { ground, ..decision }));
        let drafts = acts.into_iter().map(|act| self.anchored(Draft::new(&citation.id, basis.clone(), act), citation));
        self.append_one(by, drafts.collect())
    }

    /// Gives an out-of-date verdict again, with its reason, under the name of the reviewer who does so.
    pub fn give_again(&self, citation: &Citation, by: &str, watch: &Watch) -> Result<Entry, Error> {
        let Some(stale) = self.standing(citation).stale_verdict else {
            return Err(Error::Refused("This citation has no out-of-date verdict to give again.".into()));
        };
        self.give_verdict(citation, by, Decision { private_note: None, client_note: None, ..stale.value }, watch)
    }

    fn check_footing(&self, citation: &Citation, decision: &Decision, watch: &Watch) -> Result<Option<Ground>, Error> {
        let verdict = decision.verdict;
        if verdict.needs_source() && self.assess(citation).assessment.footing != Footing::Passage {
            self.finding(citation, watch)?;
        }
        let assessment = self.assess(citation).assessment;
        match (assessment.footing.refuses(verdict), assessment.ground) {
            (Some(why), _) => Err(Error::Refused(why.to_string())),
            _ if !verdict.needs_source() => Ok(None),
            // Nothing was sought in it, so nothing has shown that it can be read.
            (None, None) => self.source_of(citation).map(|_| Some(Ground::Source)),
            (None, ground) => Ok(ground),
        }
    }

    /// Signs nothing else. None if it is what the author had written already. `continues` is the step of the last save
    /// in the same spell of typing, so that Undo takes back the whole spell.
    pub fn write_note(
        &self,
        citation: &Citation,
        by: &str,
        note: Note,
        continues: Option<StepId>,
    ) -> Result<Option<Entry>, Error> {
        if self.own_note(citation, by, note.audience).trim() == note.text.trim() {
            return Ok(None);
        }
        let is_latest = |step: &StepId| {
            let last = self.last_undoable(by).filter(|last| last.step == *step && matches!(last.act, Act::Note(_)));
            last.is_some_and(|last| self.histories().owner(last.id) == Some(&citation.id))
        };
        // Even on a source that has just changed, since nothing that was typed may be lost.
        let draft = self.anchored(Draft::new(&citation.id, self.basis(citation), Act::Note(note)), citation);
        let entries = self.review_to_write()?.continue_step(continues.filter(is_latest), by, vec![draft])?;
        self.digest_reviewed();
        Ok(entries.into_iter().next())
    }

    fn own_note(&self, citation: &Citation, by: &str, audience: Audience) -> String {
        let mut notes = self.known_standing(citation).notes.into_iter().map(|kept| kept.note);
        let own = notes.find(|note| note.author == by.trim() && note.value.audience == audience);
        own.map(|note| note.value.text).unwrap_or_default()
    }

    /// Accepts typographic or recognised matches, all or none, as one step. Those already accepted are passed over.
    pub fn accept(&self, citations: &[&impl AsRef<Citation>], by: &str, watch: &Watch) -> Result<Vec<Entry>, Error> {
        let mut drafts = Vec::new();
        for citation in citations.iter().map(|citation| (*citation).as_ref()) {
            let outcome = self.finding(citation, watch)?.outcome;
            let unaccepted = self.assess(citation).assessment.unaccepted;
            if unaccepted.is_empty() && !matches!(outcome, Outcome::Typographic | Outcome::Ocr) {
                return Err(Error::Refused(format!("{} has no match that awaits acceptance.", citation.written)));
            }
            for found in unaccepted {
                drafts
                    .push(self.draft(citation, Act::Acceptance(Acceptance { kind: found.kind, words: found.words }))?);
            }
        }
        self.append(by, drafts)
    }

    /// Gives or withdraws permission to embed each authority's images. Records only what changes.
    pub fn permit(&self, choices: &[(&str, bool)], by: &str) -> Result<Vec<Entry>, Error> {
        let mut drafts = Vec::new();
        for &(source_id, granted) in choices.iter().filter(|(id, granted)| self.permits(id) != *granted) {
            let file = self.run.source_fingerprint(source_id).map_err(Error::of_source)?;
            drafts.push(self.histories().claim(Draft::permission(source_id, Some(&file.sha256), granted)));
        }
        self.append(by, drafts)
    }

    pub fn record_citator_check(&self, citation: &Citation, by: &str, check: CitatorCheck) -> Result<Entry, Error> {
        if check.date > jiff::ZonedDateTime::now().date() {
            return Err(Error::Refused("The citator check's date is in the future. Give the day it was made.".into()));
        }
        self.record(citation, by, Act::CitatorCheck(check))
    }

    /// Stores a PNG or JPEG, re-encoded without its metadata.
    pub fn supply_image(&self, citation: &Citation, by: &str, bytes: &[u8], description: &str) -> Result<Entry, Error> {
        let draft = Draft::image(&citation.id, self.basis_to_write(citation)?, CleanImage::new(bytes)?, description);
        self.append_one(by, vec![self.anchored(draft, citation)])
    }

    pub fn supplied_image(&self, file: &Fingerprint) -> Result<Vec<u8>, Error> {
        Ok(self.review().image(file)?)
    }

    /// Binds a supplied image to the matched file.
    pub fn record_equivalence(&self, citation: &Citation, by: &str, record: Equivalence) -> Result<Entry, Error> {
        if let Err(why) = citation.source() {
            return Err(Error::Refused(format!("There is no matched file to bind the image to. {}", why.words())));
        }
        if self.standing(citation).images.iter().all(|supplied| supplied.image.value.file != record.image) {
            return Err(Refusal::UnknownImage.into());
        }
        self.record(citation, by, Act::Equivalence(record))
    }

    pub(crate) fn record(&self, citation: &Citation, by: &str, act: Act) -> Result<Entry, Error> {
        self.append_one(by, vec![self.draft(citation, act)?])
    }

    fn draft(&self, citation: &Citation, act: Act) -> Result<Draft, Error> {
        Ok(self.anchored(Draft::new(&citation.id, self.basis_to_write(citation)?, act), citation))
    }

    fn anchored(&self, draft: Draft, citation: &Citation) -> Draft {
        self.histories().anchor(draft, citation, self.contents())
    }

    /// The digests of the row and source as they are now.
    pub(crate) fn basis(&self, citation: &Citation) -> Basis {
        let source = citation.source().ok().and_then(|authority| self.look_at(&authority.id()));
        Basis { row: Some(citation.row_sha256.clone()), source }
    }

    /// Refused where the file is no longer the one that the reviewer was shown.
    fn basis_to_write(&self, citation: &Citation) -> Result<Basis, Error> {
        let basis = self.basis(citation);
        match citation.source().ok().and_then(|authority| self.run.shelf().change(&authority.id())) {
            Some(change) => Err(Error::of_source(change)),
            None => Ok(basis),
        }
    }

    pub(crate) fn append(&self, by: &str, drafts: Vec<Draft>) -> Result<Vec<Entry>, Error> {
        let entries = self.review_to_write()?.append(by, drafts)?;
        // The write has also taken in whatever a colleague added.
        self.digest_reviewed();
        Ok(entries)
    }

    /// Returns the step's last entry.
    pub(crate) fn append_one(&self, by: &str, drafts: Vec<Draft>) -> Result<Entry, Error> {
        let entry = self.append(by, drafts)?.pop();
        Ok(entry.ok_or_else(|| review::Error::Other("the entry was not stored".into()))?)
    }
}
