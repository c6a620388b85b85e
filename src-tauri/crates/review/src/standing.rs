//! What counts today for one citation.

use std::collections::HashMap;
use std::mem::discriminant;

use model::Currentness;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    Acceptance, Act, Audience, Change, CitatorCheck, Decision, Entry, EntryId, Equivalence, Fix, FixProgress,
    LinkCheck, LinkStatus, Log, MatchKind, Note, Pin, Query, Signed, SuppliedImage, Today, Treatment,
};

/// Nothing here is undone, and nothing is out of date unless its name says so.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Standing {
    pub verdict: Option<Signed<Decision>>,
    /// The verdict is of format 1, and so does not stand on the brief's sentence.
    pub verdict_ignores_sentence: bool,
    /// The latest verdict, where none stands because the citation or its source has changed since.
    pub stale_verdict: Option<Signed<Decision>>,
    /// What has changed since `stale_verdict`.
    pub changes: Vec<Change>,
    /// Each author's latest for each audience, out of date or not.
    pub notes: Vec<KeptNote>,
    pub pins: Vec<Signed<Pin>>,
    /// Out of date, on the same file. The next verdict keeps them.
    pub stale_pins: Vec<Signed<Pin>>,
    /// Out of date, on another version of the file.
    pub displaced_pins: Vec<Signed<Pin>>,
    pub acceptances: Vec<Signed<Acceptance>>,
    pub citator_check: Option<Signed<CitatorCheck>>,
    /// Its authority's graded citator result.
    pub treatment: Option<Signed<Treatment>>,
    pub fix: Option<Signed<Fix>>,
    pub fix_progress: FixProgress,
    /// Never for a client's eyes.
    pub query: Option<Signed<Query>>,
    pub images: Vec<Supplied>,
    /// The latest that says anything: an audit that did not reach the page leaves an earlier finding standing.
    pub link_check: Option<Signed<LinkCheck>>,
    /// How many entries are out of date and were not made again, notes aside.
    pub stale: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct KeptNote {
    pub note: Signed<Note>,
    /// It was written on an earlier wording, and no verdict has been given since; or as part of another verdict. It is
    /// not exported.
    pub stale: bool,
}

/// A supplied image, with the record that binds it to the matched file if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Supplied {
    pub image: Signed<SuppliedImage>,
    pub equivalence: Option<Signed<Equivalence>>,
}

impl Log {
    pub fn standing(&self, today: &Today) -> Standing {
        let in_force = self.in_force();
        let renewal = today.renewal(&in_force);
        let mut standing = Standing::default();
        let mut stale = HashMap::new();
        for entry in in_force {
            let counts = today.counts(entry, renewal);
            standing.take_notes(entry, !counts && Some(entry.id) >= renewal, self);
            match &entry.act {
                Act::Note(_) => {}
                Act::Withdrawal { entry: earlier } => standing.end(*earlier, self),
                Act::Fix(fix) => {
                    let wordings = entry.anchor.as_ref().zip(today.wording);
                    standing.fix_progress =
                        wordings.map(|(then, now)| fix.progress(&then.wording, now)).unwrap_or_default();
                    standing.fix = Some(entry.sign(fix));
                }
                Act::Query(query) => standing.query = Some(entry.sign(query)),
                Act::Verdict(decision) if !counts => standing.outdate(entry, decision, today, self),
                _ if counts => {
                    standing.apply(entry);
                    stale.remove(&discriminant(&entry.act));
                }
                Act::Pin(pin) if today.can_renew(entry) => standing.stale_pins.push(entry.sign(pin)),
                Act::Pin(pin) => standing.displaced_pins.push(entry.sign(pin)),
                act => *stale.entry(discriminant(act)).or_default() += 1,
            }
        }
        if standing.verdict.is_some() {
            (standing.stale_verdict, standing.changes) = (None, Vec::new());
        }
        standing.notes.sort_by_key(|kept| kept.note.value.audience);
        standing.stale = stale.values().sum::<usize>()
            + usize::from(standing.stale_verdict.is_some())
            + standing.stale_pins.len()
            + standing.displaced_pins.len();
        standing
    }

    /// What stood when its last entry was made.
    pub fn last_standing(&self) -> Standing {
        let Some(last) = self.iter().rfind(|entry| entry.act.takes_back().is_none()) else {
            return Standing::default();
        };
        self.standing(&Today {
            wording: last.anchor.as_ref().map(|anchor| &anchor.wording),
            row_sha256: last.basis.row.as_deref(),
            source_sha256: last.basis.source.as_deref(),
        })
    }

    /// Whether it holds anything that a person did and has not taken back.
    pub(crate) fn has_work(&self) -> bool {
        let standing = Standing { link_check: None, ..self.last_standing() };
        standing != Standing::default()
    }
}

impl Standing {
    pub fn currentness(&self) -> Currentness {
        match (&self.citator_check, &self.treatment) {
            (None, None) => Currentness::NotEstablishedByCiteCheck,
            _ => Currentness::CitatorCheckRecorded,
        }
    }

    /// The latest of its kind.
    pub fn acceptance(&self, kind: MatchKind) -> Option<&Signed<Acceptance>> {
        self.acceptances.iter().rfind(|acceptance| acceptance.value.kind == kind)
    }

    /// Those that a client may be shown.
    pub fn client_notes(&self) -> impl Iterator<Item = &Signed<Note>> {
        let current = self.notes.iter().filter(|kept| !kept.stale).map(|kept| &kept.note);
        current.filter(|note| note.value.audience == Audience::Client)
    }

    fn apply(&mut self, entry: &Entry) {
        match &entry.act {
            Act::Verdict(decision) => {
                self.verdict = Some(entry.sign(decision));
                self.verdict_ignores_sentence = entry.anchor.is_none();
            }
            Act::Pin(pin) => {
                self.stale_pins.retain(|earlier| earlier.value != *pin);
                self.displaced_pins.retain(|earlier| earlier.value.words != pin.words);
                self.pins.push(entry.sign(pin));
            }
            Act::Acceptance(acceptance) => self.acceptances.push(entry.sign(acceptance)),
            Act::CitatorCheck(check) => self.citator_check = Some(entry.sign(check)),
            Act::LinkCheck(check) if self.link_check.as_ref().is_none_or(|earlier| replaces(check, &earlier.value)) => {
                self.link_check = Some(entry.sign(check));
            }
            Act::Image(image) => self.images.push(Supplied { image: entry.sign(image), equivalence: None }),
            Act::Equivalence(record) => {
                for supplied in self.images.iter_mut().filter(|supplied| supplied.image.value.file == record.image) {
                    supplied.equivalence = Some(entry.sign(record));
                }
            }
            _ => {}
        }
    }

    fn outdate(&mut self, entry: &Entry, decision: &Decision, today: &Today, log: &Log) {
        // A verdict of format 1 stands on less, and must not come back when the one that replaced it lapses.
        let standing = self.verdict.as_ref().and_then(|signed| log.entry(signed.id));
        let stands_on_less = standing.is_some_and(|earlier| earlier.anchor.is_none() && earlier.basis == entry.basis);
        // Nor may an edit that is taken back overrule a colleague's later verdict.
        let is_overruled =
            entry.anchor.is_some() && self.verdict.as_ref().is_some_and(|it| it.value.verdict != decision.verdict);
        if stands_on_less || is_overruled {
            (self.verdict, self.verdict_ignores_sentence) = (None, false);
        }
        (self.stale_verdict, self.changes) = (Some(entry.sign(decision)), today.changes(entry));
    }

    /// A withdrawn verdict leaves its notes, which are entries of their own.
    fn end(&mut self, withdrawn: EntryId, log: &Log) {
        if self.verdict.iter().chain(&self.stale_verdict).any(|signed| signed.id == withdrawn) {
            (self.verdict, self.verdict_ignores_sentence) = (None, false);
            (self.stale_verdict, self.changes) = (None, Vec::new());
        }
        if log.entry(withdrawn).is_some_and(|entry| matches!(entry.act, Act::Note(_))) {
            self.notes.retain(|kept| kept.note.id != withdrawn);
        }
    }

    fn take_notes(&mut self, entry: &Entry, stale: bool, log: &Log) {
        match &entry.act {
            Act::Note(note) => self.keep_note(entry, note.clone(), stale),
            Act::Verdict(decision) => {
                // In format 1 a verdict held all the notes that there were.
                if entry.anchor.is_none() {
                    self.notes.clear();
                }
                // A note that was given as part of one verdict does not explain another.
                let explains_another = |id| matches!(log.entry(id).map(|it| &it.act), Some(Act::Verdict(it)) if it.verdict != decision.verdict);
                self.notes.iter_mut().for_each(|kept| kept.stale |= explains_another(kept.note.id));
                for (audience, text) in
                    [(Audience::Private, &decision.private_note), (Audience::Client, &decision.client_note)]
                {
                    if let Some(text) = text {
                        self.keep_note(entry, Note { audience, text: text.clone() }, stale);
                    }
                }
            }
            _ => {}
        }
    }

    fn keep_note(&mut self, entry: &Entry, note: Note, stale: bool) {
        self.notes.retain(|kept| (&kept.note.author, kept.note.value.audience) != (&entry.author, note.audience));
        if !note.text.trim().is_empty() {
            self.notes.push(KeptNote { note: entry.sign(&note), stale });
        }
    }
}

/// Only a page that was read can lift an earlier finding.
fn replaces(later: &LinkCheck, earlier: &LinkCheck) -> bool {
    let gravity = |check: &LinkCheck| match check.status {
        LinkStatus::Contradicted => 2,
        LinkStatus::UnverifiedSuspicious => 1,
        LinkStatus::UnverifiedButPlausible | LinkStatus::Verified => u8::from(check.dead),
    };
    later.url != earlier.url || later.status == LinkStatus::Verified || gravity(later) >= gravity(earlier)
}
