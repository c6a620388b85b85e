//! The entries in memory.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{About, Act, Anchor, Entry, EntryId, Roster, StepId, Today};

/// Everything in a review file, for every matter that shares it.
#[derive(Clone, Debug, Default)]
pub struct State {
    log: Log,
    rosters: HashMap<String, Arc<Roster>>,
}

/// Some entries, oldest first.
#[derive(Clone, Debug, Default)]
pub struct Log(Vec<Arc<Entry>>);

/// A line of the history.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Past {
    pub entry: Entry,
    pub summary: String,
    /// Or withdrawn.
    pub undone: bool,
    pub stale: bool,
}

impl State {
    pub(crate) fn push(&mut self, entry: Entry) {
        self.log.push(Arc::new(entry));
    }

    pub(crate) fn keep_roster(&mut self, roster: Arc<Roster>) {
        self.rosters.insert(roster.sha256.clone(), roster);
    }

    pub(crate) fn roster(&self, sha256: &str) -> Option<&Roster> {
        self.rosters.get(sha256).map(Arc::as_ref)
    }

    pub fn log(&self) -> &Log {
        &self.log
    }

    /// Oldest first.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = &Entry> + ExactSizeIterator {
        self.log.iter().map(Arc::as_ref)
    }

    pub fn entry(&self, id: EntryId) -> Option<&Entry> {
        self.log.entry(id)
    }

    /// The entries about citations, grouped by the citation that each was made on.
    pub(crate) fn histories(&self) -> Vec<Log> {
        let mut groups = Groups::default();
        // Entries that name one citation of one roster, or of format 1, belong together though neither saw the other.
        let mut firsts: HashMap<(&About, &str, Option<&str>), EntryId> = HashMap::new();
        let about_citations = || self.log.iter().filter(|entry| matches!(entry.about, About::Citation(_)));
        for entry in about_citations() {
            let same = match (entry.act.takes_back(), &entry.anchor) {
                (Some(earlier), _) => earlier,
                (None, Some(anchor)) => {
                    anchor.follows.iter().for_each(|earlier| groups.join(*earlier, entry.id));
                    *firsts.entry((&entry.about, &anchor.roster, entry.matter.as_deref())).or_insert(entry.id)
                }
                (None, None) => *firsts
                    .entry((&entry.about, entry.basis.row.as_deref().unwrap_or_default(), None))
                    .or_insert(entry.id),
            };
            groups.join(same, entry.id);
        }
        let mut logs: BTreeMap<EntryId, Log> = BTreeMap::new();
        for entry in about_citations() {
            logs.entry(groups.first(entry.id)).or_default().push(entry.clone());
        }
        logs.into_values().collect()
    }
}

/// Each entry points to an earlier one of its group, and so in the end to the first.
#[derive(Default)]
struct Groups(HashMap<EntryId, EntryId>);

impl Groups {
    fn first(&self, mut id: EntryId) -> EntryId {
        while let Some(earlier) = self.0.get(&id) {
            id = *earlier;
        }
        id
    }

    fn join(&mut self, one: EntryId, other: EntryId) {
        let (one, other) = (self.first(one), self.first(other));
        if one != other {
            self.0.insert(one.max(other), one.min(other));
        }
    }
}

impl Deref for Log {
    type Target = [Arc<Entry>];

    fn deref(&self) -> &[Arc<Entry>] {
        &self.0
    }
}

impl FromIterator<Arc<Entry>> for Log {
    fn from_iter<I: IntoIterator<Item = Arc<Entry>>>(entries: I) -> Self {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|entry| entry.id);
        Self(entries)
    }
}

impl Log {
    pub(crate) fn push(&mut self, entry: Arc<Entry>) {
        self.0.push(entry);
    }

    pub(crate) fn merged<'a>(logs: impl IntoIterator<Item = &'a Log>) -> Self {
        logs.into_iter().flat_map(|log| log.iter().cloned()).collect()
    }

    pub fn entry(&self, id: EntryId) -> Option<&Entry> {
        let index = self.binary_search_by_key(&id, |entry| entry.id).ok()?;
        self.get(index).map(Arc::as_ref)
    }

    pub fn latest_anchored(&self) -> Option<(&Entry, &Anchor)> {
        self.iter().rev().find_map(|entry| Some((entry.as_ref(), entry.anchor.as_ref()?)))
    }

    /// As it would be after these acts, none of which has a basis of its own.
    pub fn supposing(&self, acts: impl IntoIterator<Item = Act>) -> Self {
        let mut log = self.clone();
        for act in acts {
            if let Some(last) = log.last() {
                log.push(Arc::new(Entry { id: last.id.saturating_add(1), act, ..Entry::clone(last) }));
            }
        }
        log
    }

    /// Whether the authority's images may be embedded. A permission lapses when the file changes.
    pub fn permits(&self, source_sha256: Option<&str>) -> bool {
        let latest = self.in_force().into_iter().rfind(|entry| matches!(entry.act, Act::Permission(_)));
        latest.is_some_and(|entry| {
            matches!(entry.act, Act::Permission(permission) if permission.granted)
                && entry.basis.source.as_deref() == source_sha256
        })
    }

    /// Oldest first, undos included.
    pub fn history(&self, today: &Today) -> Vec<Past> {
        let (undone, in_force) = (self.undone(), self.in_force());
        let withdrawn: HashSet<_> = in_force.iter().filter_map(|entry| entry.act.takes_back()).collect();
        let renewal = today.renewal(&in_force);
        let past = |entry: &Arc<Entry>| Past {
            summary: self.summary(entry),
            undone: undone.contains(&entry.id) || withdrawn.contains(&entry.id),
            stale: entry.act.takes_back().is_none() && !today.counts(entry, renewal),
            entry: Entry::clone(entry),
        };
        self.iter().map(past).collect()
    }

    /// Names what an undo or a withdrawal took back, which its number would not tell a lawyer.
    pub fn summary(&self, entry: &Entry) -> String {
        match (&entry.act, entry.act.takes_back().and_then(|earlier| self.entry(earlier))) {
            (Act::Withdrawal { .. }, Some(earlier)) => format!("Withdrew “{}”", earlier.act.summary()),
            (Act::Undo { .. }, Some(Entry { act: Act::Withdrawal { .. }, .. })) => "Undid a withdrawal".to_owned(),
            (Act::Undo { .. }, Some(earlier)) => format!("Undid “{}”", earlier.act.summary()),
            (act, _) => act.summary(),
        }
    }

    /// The entry whose step "Undo" takes back: the author's latest that is in force, link audits aside.
    pub fn last_undoable(&self, author: &str) -> Option<&Entry> {
        let is_theirs = |entry: &&Entry| {
            entry.author == author.trim() && entry.carried_from().is_none() && !matches!(entry.act, Act::LinkCheck(_))
        };
        self.in_force().into_iter().rfind(is_theirs)
    }

    /// Whether the entry has been undone or withdrawn.
    pub fn is_taken_back(&self, id: EntryId) -> bool {
        self.undone().contains(&id) || self.in_force().iter().any(|entry| entry.act.takes_back() == Some(id))
    }

    /// The entries of a step that are still in force.
    pub fn step(&self, step: StepId) -> Vec<&Entry> {
        let mut entries = self.in_force();
        entries.retain(|entry| entry.step == step);
        entries
    }

    /// Leaves out undos and what they took back. A withdrawal stays, and so does a verdict or note that it ends.
    pub fn in_force(&self) -> Vec<&Entry> {
        let undone = self.undone();
        let counts = |entry: &&Entry| !undone.contains(&entry.id) && !matches!(entry.act, Act::Undo { .. });
        self.iter().map(Arc::as_ref).filter(counts).collect()
    }

    /// Reads newest first, since an undo that was itself undone takes nothing back.
    fn undone(&self) -> HashSet<EntryId> {
        let mut undone = HashSet::new();
        for entry in self.iter().rev() {
            let Some(earlier) = entry.act.takes_back().filter(|_| !undone.contains(&entry.id)) else { continue };
            let is_ended = matches!(entry.act, Act::Withdrawal { .. })
                && self.entry(earlier).is_some_and(|it| matches!(it.act, Act::Verdict(_) | Act::Note(_)));
            if !is_ended {
                undone.insert(earlier);
            }
        }
        undone
    }
}
