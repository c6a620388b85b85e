//! Takes a review to a new draft, in one step. The earlier review is only read.

use std::collections::HashSet;
use std::sync::Arc;

use assess::Gravity;
use model::{Citation, MatterId, Part, SourceId, Wording};
use review::{About, Act, Basis, Decision, Draft, Entry, EntryId, Log, Standing};

use crate::choices::THE_BRIEF;
use crate::{Comparison, Error, Fate, Matter, Watch};

/// An entry that goes along, and whether it counts on the earlier draft.
struct Carried {
    id: EntryId,
    act: Act,
    counts: bool,
}

impl Matter {
    /// What is carried already is passed over, and so is whatever would replace an entry made on this draft. Sources
    /// that came along serve from when the matter is next opened.
    pub fn carry_from(&self, earlier: &Matter, by: &str, watch: &Watch) -> Result<Comparison, Error> {
        let from = earlier.contents().origin.matter_id();
        let is_same_review =
            files::path::resolved(&earlier.review_path()) == files::path::resolved(&self.review_path());
        if is_same_review && from == self.contents().origin.matter_id() {
            return Err(Error::Refused(
                "Both are the same draft, with the same review. There is nothing to carry.".into(),
            ));
        }
        earlier.refresh()?;
        earlier.require_review()?;
        self.refresh()?;

        let (mut drafts, rebuilt) = self.carry_choices(earlier, &from, watch)?;
        let today = rebuilt.as_ref().unwrap_or(self);
        let comparison = today.compare_findings(earlier, watch)?;
        for drafted in &comparison.citations {
            let Some(before) = drafted.earlier_id.as_ref().and_then(|id| earlier.contents().citation(id)) else {
                continue;
            };
            let citation = drafted.evidence_id.as_ref().and_then(|id| today.contents().citation(id));
            drafts.extend(today.carry_citation(earlier, before, citation.map(|it| (it, drafted.fate)))?);
        }
        for (number, log) in earlier.histories().removed().iter().enumerate() {
            let wording = log.latest_anchored().map(|(_, anchor)| anchor.wording.clone()).unwrap_or_default();
            drafts.extend(today.carry_removed(earlier, log, &log.last_standing(), &wording, &number.to_string())?);
        }
        drafts.extend(today.carry_permissions(earlier, &from));
        if !drafts.is_empty() {
            drafts.push(today.choice(THE_BRIEF, Act::Carried { from }));
            today.append(by, drafts)?;
        }
        self.refresh()?;
        Ok(comparison)
    }

    /// The entries about authorities, with this matter as it will be once those that shape it are stored.
    fn carry_choices(
        &self,
        earlier: &Matter,
        from: &MatterId,
        watch: &Watch,
    ) -> Result<(Vec<Draft>, Option<Matter>), Error> {
        let (theirs, ours) = (earlier.histories(), self.histories());
        let (mut chosen, mut drafts, mut reshapes) = (self.chosen()?, Vec::new(), false);
        chosen.choices.folders.clone_from(&self.opened.choices.folders);
        for entry in theirs.all().in_force() {
            let (About::Authority(key), false) = (&entry.about, matches!(entry.act, Act::Folders { .. })) else {
                continue;
            };
            let own = ours.of_authority(&SourceId::new(key)).map(|log| log.in_force()).unwrap_or_default();
            let is_replaced = own.iter().any(|it| match entry.act {
                Act::AddedCitation(_) => it.act == entry.act,
                // A later result from the citator is news, whichever draft it was entered on.
                Act::Treatment(_) => it.time >= entry.time,
                _ => std::mem::discriminant(&it.act) == std::mem::discriminant(&entry.act),
            });
            if !is_replaced && (entry.act.shapes_the_matter() || matches!(entry.act, Act::Treatment(_))) {
                chosen.take(entry, &earlier.review(), earlier.run.root())?;
                reshapes |= entry.act.shapes_the_matter();
                drafts.push(earlier.with_bytes(self.choice(key, entry.act.clone()), &entry.act)?.carried(entry, from));
            }
        }
        // A new draft is often saved somewhere else, away from its authorities.
        let folders =
            if earlier.folders().is_empty() { vec![earlier.run.root().to_owned()] } else { earlier.folders() };
        let elsewhere: Vec<_> =
            folders.into_iter().filter(|it| !self.folders().iter().any(|own| it.starts_with(own))).collect();
        let lacks_files = self.cited().needed().any(|it| it.source.is_none());
        if self.contents().origin.is_brief() && lacks_files && !elsewhere.is_empty() {
            (chosen.choices.folders, reshapes) = ([self.folders(), elsewhere].concat(), true);
            drafts.push(self.folders_draft(&chosen.choices.folders));
        }
        Ok((drafts, if reshapes { Some(self.rebuilt(chosen, watch)?) } else { None }))
    }

    /// As [`Matter::compare`], but a reviewed citation in which Citelight now finds more that is wrong has changed.
    fn compare_findings(&self, earlier: &Matter, watch: &Watch) -> Result<Comparison, Error> {
        let mut citations = self.compare(earlier).citations;
        let mut is_sought = false;
        for drafted in citations.iter_mut().filter(|it| it.fate == Fate::Unchanged) {
            let [Some(before), Some(today)] = [(earlier, &drafted.earlier_id), (self, &drafted.evidence_id)]
                .map(|(matter, id)| matter.contents().citation(id.as_ref()?))
            else {
                continue;
            };
            if before.wording == today.wording || earlier.known_standing(before).verdict.is_none() {
                continue;
            }
            if !std::mem::replace(&mut is_sought, true) {
                earlier.seek_everything(watch)?;
                self.seek_everything(watch)?;
            }
            // A verdict would settle these unseen.
            let had = earlier.assess(before).assessment;
            let is_new = |it: &assess::Attention| {
                !had.has(it.concern) && (it.gravity == Gravity::Problem || it.concern == crate::Concern::ExcerptDiffers)
            };
            if self.assess(today).assessment.findings().any(is_new) {
                drafted.fate = Fate::Changed;
            }
        }
        Ok(Comparison::of(citations))
    }

    fn carry_citation(
        &self,
        earlier: &Matter,
        before: &Citation,
        now: Option<(&Citation, Fate)>,
    ) -> Result<Vec<Draft>, Error> {
        let (histories, standing) = (earlier.histories(), earlier.standing(before));
        let Some(log) = histories.of(before) else { return Ok(Vec::new()) };
        let Some((citation, fate)) = now else {
            return self.carry_removed(earlier, log, &standing, &before.wording, &before.id);
        };
        let (from, own, ours) = (earlier.contents().origin.matter_id(), self.standing(citation), self.histories());
        let mut drafts = Vec::new();
        for Carried { id, act, counts } in carried(&standing) {
            let Some(entry) = log.entry(id) else { continue };
            if is_superseded(&act, entry, &own) || ours.of(citation).is_some_and(|log| has_copy(log, entry, &act)) {
                continue;
            }
            // A fix is measured from the words that it was entered on, so that this draft can show it made.
            let is_kept = counts && fate == Fate::Unchanged && !matches!(act, Act::Fix(_));
            let basis = if is_kept { self.basis(citation) } else { entry.basis.clone() };
            let is_on_same_file = basis.source == self.basis(citation).source;
            let mut draft = ours.anchor(Draft::new(&citation.id, basis, act.clone()), citation, self.contents());
            if !is_kept {
                let wording = entry.anchor.as_ref().map_or(&before.wording, |anchor| &anchor.wording).clone();
                let would_count = is_on_same_file && wording == citation.wording && !matches!(act, Act::Fix(_));
                draft = draft.made_on(if would_count { wording.with(Part::Row, "earlier") } else { wording });
            }
            drafts.push(earlier.with_bytes(draft, &act)?.carried(entry, &from));
        }
        Ok(drafts)
    }

    /// So that its notes are listed among the removed, as they would be had the draft been saved in place.
    fn carry_removed(
        &self,
        earlier: &Matter,
        log: &Log,
        standing: &Standing,
        wording: &Wording,
        name: &str,
    ) -> Result<Vec<Draft>, Error> {
        let (from, ours, mut drafts) = (earlier.contents().origin.matter_id(), self.histories(), Vec::new());
        for Carried { id, act, .. } in carried(standing) {
            let Some(entry) = log.entry(id).filter(|entry| !has_copy(ours.all(), entry, &act)) else { continue };
            let basis = Basis { row: None, ..entry.basis.clone() };
            let draft =
                ours.anchor_removed(Draft::new(&format!("removed:{from}:{name}"), basis, act.clone()), wording.clone());
            drafts.push(earlier.with_bytes(draft, &act)?.carried(entry, &from));
        }
        Ok(drafts)
    }

    /// Permission to embed goes with the very same file.
    fn carry_permissions(&self, earlier: &Matter, from: &MatterId) -> Vec<Draft> {
        let (theirs, ours, mut drafts) = (earlier.histories(), self.histories(), Vec::new());
        let permitted = earlier.contents().authorities.iter().filter(|it| earlier.permits(&it.source_id));
        let entries: Vec<_> = permitted.filter_map(|it| theirs.of_authority(&it.id())?.in_force().pop()).collect();
        for authority in
            self.contents().authorities.iter().filter(|it| !entries.is_empty() && ours.of_authority(&it.id()).is_none())
        {
            let file = self.look_at(&authority.id());
            if let Some(entry) = entries.iter().find(|entry| file.is_some() && entry.basis.source == file) {
                drafts.push(
                    ours.claim(Draft::permission(&authority.source_id, file.as_deref(), true)).carried(entry, from),
                );
            }
        }
        drafts
    }

    fn with_bytes(&self, draft: Draft, act: &Act) -> Result<Draft, Error> {
        let file = match act {
            Act::Image(image) => &image.file,
            Act::AddedSource(added) => &added.file,
            _ => return Ok(draft),
        };
        Ok(draft.with_bytes(Arc::new(self.review().image(file)?)))
    }
}

/// Everything that stands or is out of date, and nothing that was taken back. A verdict comes first, since it would
/// renew whatever came before it.
fn carried(standing: &Standing) -> Vec<Carried> {
    let mut all = Vec::new();
    let mut add = |id, act, counts| all.push(Carried { id, act, counts });
    for (verdict, counts) in [(&standing.verdict, true), (&standing.stale_verdict, false)] {
        if let Some(signed) = verdict {
            add(
                signed.id,
                Act::Verdict(Decision { private_note: None, client_note: None, ..signed.value.clone() }),
                counts,
            );
        }
    }
    standing.notes.iter().for_each(|kept| add(kept.note.id, Act::Note(kept.note.value.clone()), !kept.stale));
    for (pins, counts) in [(&standing.pins, true), (&standing.stale_pins, false), (&standing.displaced_pins, false)] {
        pins.iter().for_each(|pin| add(pin.id, Act::Pin(pin.value.clone()), counts));
    }
    standing.acceptances.iter().for_each(|it| add(it.id, Act::Acceptance(it.value.clone()), true));
    standing.citator_check.iter().for_each(|it| add(it.id, Act::CitatorCheck(it.value.clone()), true));
    standing.link_check.iter().for_each(|it| add(it.id, Act::LinkCheck(it.value.clone()), true));
    standing.fix.iter().for_each(|it| add(it.id, Act::Fix(it.value.clone()), true));
    standing.query.iter().for_each(|it| add(it.id, Act::Query(it.value.clone()), true));
    for supplied in &standing.images {
        add(supplied.image.id, Act::Image(supplied.image.value.clone()), true);
        supplied.equivalence.iter().for_each(|it| add(it.id, Act::Equivalence(it.value.clone()), true));
    }
    all
}

/// Whether the new draft has an entry of its own that this one would replace.
fn is_superseded(act: &Act, entry: &Entry, own: &Standing) -> bool {
    let is_own = |carried_from: &Option<MatterId>| carried_from.is_none();
    match act {
        Act::Verdict(_) => own.verdict.iter().chain(&own.stale_verdict).any(|it| is_own(&it.carried_from)),
        Act::Fix(_) => own.fix.as_ref().is_some_and(|it| is_own(&it.carried_from)),
        Act::Query(_) => own.query.as_ref().is_some_and(|it| is_own(&it.carried_from)),
        Act::Note(note) => own
            .notes
            .iter()
            .map(|kept| &kept.note)
            .any(|it| is_own(&it.carried_from) && (&it.author, it.value.audience) == (&entry.author, note.audience)),
        _ => false,
    }
}

/// A copy that has since been withdrawn stays withdrawn. One whose carrying was undone may be carried again.
fn has_copy(log: &Log, entry: &Entry, act: &Act) -> bool {
    let undone: HashSet<_> =
        log.iter().filter(|it| matches!(it.act, Act::Undo { .. })).filter_map(|it| it.act.takes_back()).collect();
    let is_copy =
        |it: &Entry| it.carried_from().is_some() && (&it.author, it.time, &it.act) == (&entry.author, entry.time, act);
    log.iter().any(|it| is_copy(it) && !undone.contains(&it.id))
}
