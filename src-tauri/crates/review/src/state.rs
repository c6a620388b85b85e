use std::collections::{HashMap, HashSet};
use std::mem::discriminant;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{
    About, Acceptance, Act, Basis, CitatorCheck, Decision, Entry, EntryId, Equivalence, LinkCheck, MatchKind, Pin,
    Signed, SuppliedImage,
};

/// Every entry, indexed so that a question about one citation reads only that citation's entries.
#[derive(Clone, Debug, Default)]
pub struct State {
    entries: Vec<Arc<Entry>>,
    by_subject: HashMap<About, Vec<Arc<Entry>>>,
}

/// What counts today for one citation: nothing undone and nothing stale.
#[derive(Clone, Debug, Default, PartialEq, Serialize, JsonSchema)]
pub struct Standing {
    pub verdict: Option<Signed<Decision>>,
    /// The latest verdict, where none stands because the row or source has changed since.
    pub stale_verdict: Option<Signed<Decision>>,
    pub pins: Vec<Signed<Pin>>,
    pub acceptances: Vec<Signed<Acceptance>>,
    pub citator_check: Option<Signed<CitatorCheck>>,
    pub images: Vec<Supplied>,
    pub link_check: Option<Signed<LinkCheck>>,
    /// How many entries count for nothing because the row or source has changed, and were not made again.
    pub stale: usize,
}

/// A supplied image, with the record that binds it to the matched file if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Supplied {
    pub image: Signed<SuppliedImage>,
    pub equivalence: Option<Signed<Equivalence>>,
}

/// A line of the history.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Past {
    pub entry: Entry,
    pub summary: String,
    pub undone: bool,
    pub stale: bool,
}

impl State {
    pub(crate) fn push(&mut self, entry: Entry) {
        let entry = Arc::new(entry);
        self.by_subject.entry(entry.about.clone()).or_default().push(entry.clone());
        self.entries.push(entry);
    }

    /// Oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.entries.iter().map(Arc::as_ref)
    }

    pub fn entry(&self, id: EntryId) -> Option<&Entry> {
        let index = self.entries.binary_search_by_key(&id, |entry| entry.id).ok()?;
        self.entries.get(index).map(Arc::as_ref)
    }

    /// Where this is false the caller need not read the source to find the basis.
    pub fn mentions(&self, about: &About) -> bool {
        self.by_subject.contains_key(about)
    }

    /// `now` holds the digests of the row and source as they are today.
    pub fn standing(&self, evidence_id: &str, now: &Basis) -> Standing {
        let mut standing = Standing::default();
        let mut stale = HashMap::new();
        for entry in self.in_force(&About::Citation(evidence_id.to_owned())) {
            if entry.basis == *now {
                standing.apply(entry);
                stale.remove(&discriminant(&entry.act));
            } else {
                *stale.entry(discriminant(&entry.act)).or_default() += 1;
                if let Act::Verdict(decision) = &entry.act {
                    standing.stale_verdict = Some(entry.sign(decision));
                }
            }
        }
        standing.stale = stale.values().sum();
        if standing.verdict.is_some() {
            standing.stale_verdict = None;
        }
        standing
    }

    /// What would stand after undoing one of the citation's entries.
    pub fn standing_if_undone(&self, evidence_id: &str, now: &Basis, entry: &Entry) -> Standing {
        let undo = Entry { id: EntryId::MAX, act: Act::Undo { entry: entry.id }, ..entry.clone() };
        let mut after = Self::default();
        self.about(&entry.about).iter().map(|it| Entry::clone(it)).chain([undo]).for_each(|it| after.push(it));
        after.standing(evidence_id, now)
    }

    /// Whether the authority's images may be embedded. A permission lapses when the file changes.
    pub fn permits(&self, source_id: &str, source_sha256: Option<&str>) -> bool {
        self.in_force(&About::Authority(source_id.to_owned())).last().is_some_and(|entry| {
            matches!(entry.act, Act::Permission(permission) if permission.granted)
                && entry.basis == Basis::of_authority(source_sha256)
        })
    }

    /// Oldest first, undos included.
    pub fn history(&self, about: &About, now: &Basis) -> Vec<Past> {
        let entries = self.about(about);
        let undone = undone(entries);
        let past = |entry: &Arc<Entry>| Past {
            summary: entry.act.summary(),
            undone: undone.contains(&entry.id),
            stale: entry.basis != *now,
            entry: Entry::clone(entry),
        };
        entries.iter().map(past).collect()
    }

    /// The entry that "Undo" takes back: the author's latest that is in force, link audits aside.
    pub fn last_undoable(&self, author: &str) -> Option<&Entry> {
        let undone = undone(&self.entries);
        self.entries().rev().find(|entry| {
            entry.author == author.trim()
                && !undone.contains(&entry.id)
                && !matches!(entry.act, Act::Undo { .. } | Act::LinkCheck(_))
        })
    }

    fn about(&self, about: &About) -> &[Arc<Entry>] {
        self.by_subject.get(about).map_or(&[], Vec::as_slice)
    }

    fn in_force(&self, about: &About) -> impl Iterator<Item = &Entry> + use<'_> {
        let entries = self.about(about);
        let undone = undone(entries);
        let counts = move |entry: &&Entry| !undone.contains(&entry.id) && !matches!(entry.act, Act::Undo { .. });
        entries.iter().map(Arc::as_ref).filter(counts)
    }
}

/// Reads newest first, since an undo that was itself undone takes nothing back.
fn undone(entries: &[Arc<Entry>]) -> HashSet<EntryId> {
    let mut undone = HashSet::new();
    for entry in entries.iter().rev() {
        if let Act::Undo { entry: earlier } = entry.act
            && !undone.contains(&entry.id)
        {
            undone.insert(earlier);
        }
    }
    undone
}

impl Standing {
    pub fn acceptance(&self, kind: MatchKind) -> Option<&Signed<Acceptance>> {
        self.acceptances.iter().rfind(|acceptance| acceptance.value.kind == kind)
    }

    fn apply(&mut self, entry: &Entry) {
        match &entry.act {
            Act::Verdict(decision) => self.verdict = Some(entry.sign(decision)),
            Act::Pin(pin) => self.pins.push(entry.sign(pin)),
            Act::Acceptance(acceptance) => self.acceptances.push(entry.sign(acceptance)),
            Act::CitatorCheck(check) => self.citator_check = Some(entry.sign(check)),
            Act::LinkCheck(check) => self.link_check = Some(entry.sign(check)),
            Act::Image(image) => self.images.push(Supplied { image: entry.sign(image), equivalence: None }),
            Act::Equivalence(record) => {
                for supplied in self.images.iter_mut().filter(|supplied| supplied.image.value.file == record.image) {
                    supplied.equivalence = Some(entry.sign(record));
                }
            }
            Act::Permission(_) | Act::Undo { .. } => {}
        }
    }
}
