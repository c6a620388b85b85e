//! Gives each stored entry to the citation that it was made on, wherever that citation is today.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use model::{Citation, Contents, EvidenceId, MatterId, SourceId};

use crate::follow::follow;
use crate::{About, Anchor, Draft, Entry, EntryId, Log, Roster, State};

/// One matter's share of a review file.
pub struct Histories {
    matter: MatterId,
    roster: Arc<Roster>,
    citations: HashMap<EvidenceId, Traced>,
    authorities: HashMap<SourceId, Log>,
    removed: Vec<Log>,
    /// All of the above.
    all: Log,
    copied_from: Vec<String>,
}

#[derive(Default)]
struct Traced {
    log: Log,
    /// One entry of each history that led here.
    follows: Vec<EntryId>,
}

impl Histories {
    /// `roster` is that of `contents`.
    pub fn trace(state: &State, contents: &Contents, roster: Arc<Roster>) -> Self {
        let Kin { own, copied_from } = Kin::of(state, contents, &roster);
        let mut authorities: HashMap<SourceId, Log> = HashMap::new();
        for entry in state.log().iter().filter(|entry| entry.matter.as_ref().is_none_or(|matter| own.contains(matter)))
        {
            if let About::Authority(source_id) = &entry.about {
                authorities.entry(SourceId::new(source_id)).or_default().push(entry.clone());
            }
        }

        let (mut anchored, mut unanchored) = (Vec::new(), Vec::new());
        for log in state.histories() {
            match log.latest_anchored() {
                Some((entry, _)) if entry.matter.as_ref().is_some_and(|matter| own.contains(matter)) => {
                    anchored.push(log)
                }
                Some(_) => {}
                None => unanchored.push(log),
            }
        }
        let places = place_anchored(&anchored, state, contents, &roster);
        let mut placed: Vec<_> = anchored.into_iter().zip(places).collect();
        placed.extend(place_unanchored(unanchored, &placed, contents));

        let (mut citations, mut removed) = (HashMap::<EvidenceId, Traced>::new(), Vec::new());
        for (log, place) in placed {
            match place.and_then(|place| contents.citations.get(place)) {
                Some(citation) => {
                    let traced = citations.entry(citation.id.clone()).or_default();
                    traced.follows.extend(log.first().map(|entry| entry.id));
                    traced.log = Log::merged([&traced.log, &log]);
                }
                None => removed.push(log),
            }
        }
        let all = Log::merged(citations.values().map(|it| &it.log).chain(authorities.values()).chain(&removed));
        removed.retain(Log::has_work);
        Self { matter: contents.origin.matter_id(), roster, citations, authorities, removed, all, copied_from }
    }

    pub fn of(&self, citation: &Citation) -> Option<&Log> {
        self.citations.get(&citation.id).map(|traced| &traced.log)
    }

    pub fn of_authority(&self, source_id: &SourceId) -> Option<&Log> {
        self.authorities.get(source_id)
    }

    /// Those of citations that are gone.
    pub fn removed(&self) -> &[Log] {
        &self.removed
    }

    /// Every entry of this matter, and none of another's.
    pub fn all(&self) -> &Log {
        &self.all
    }

    /// The citation that an entry belongs to today.
    pub fn owner(&self, entry: EntryId) -> Option<&EvidenceId> {
        self.citations.iter().find(|(_, traced)| traced.log.entry(entry).is_some()).map(|(id, _)| id)
    }

    /// The file names of reviewed tables in the same folder that have most of this one's rows.
    pub fn copied_from(&self) -> &[String] {
        &self.copied_from
    }

    /// Makes a draft stand on the citation's wording.
    pub fn anchor(&self, draft: Draft, citation: &Citation, contents: &Contents) -> Draft {
        let anchor = Anchor {
            wording: citation.wording.clone(),
            roster: self.roster.sha256.clone(),
            place: contents.place_of(&citation.id).unwrap_or_default(),
            follows: self.citations.get(&citation.id).map(|traced| traced.follows.clone()).unwrap_or_default(),
            carried_from: None,
        };
        Draft { anchor: Some((anchor, self.roster.clone())), ..self.claim(draft) }
    }

    /// Makes a draft this matter's.
    pub fn claim(&self, draft: Draft) -> Draft {
        Draft { matter: Some(self.matter.clone()), ..draft }
    }
}

/// How the review's matters are related to the open one.
struct Kin {
    /// Its own ID, and those that it had before it was renamed.
    own: HashSet<MatterId>,
    copied_from: Vec<String>,
}

impl Kin {
    fn of(state: &State, contents: &Contents, today: &Roster) -> Self {
        let id = contents.origin.matter_id();
        let mut rosters: BTreeMap<&MatterId, BTreeSet<&str>> = BTreeMap::new();
        let mut latest = HashMap::new();
        for entry in state.entries() {
            if let (Some(matter), Some(anchor)) = (&entry.matter, &entry.anchor) {
                rosters.entry(matter).or_default().insert(&anchor.roster);
                latest.insert(matter, anchor.roster.as_str());
            }
        }
        let stored = |matter: &MatterId| rosters.get(matter).into_iter().flatten().filter_map(|it| state.roster(it));
        let mut kin = Self { own: HashSet::from([id.clone()]), copied_from: Vec::new() };
        let mut drafts: Vec<&Roster> = stored(&id).chain([today]).collect();
        let mut others: Vec<_> = rosters.keys().filter(|other| ***other != id).copied().collect();
        let is_like = |other: &MatterId, drafts: &[&Roster]| {
            let last = latest.get(other).and_then(|sha256| state.roster(sha256));
            last.is_some_and(|last| drafts.iter().any(|draft| last.is_mostly_in(draft)))
        };
        // A table may have been renamed more than once.
        while let Some(at) = others.iter().position(|it| contents.origin.may_have_been(it) && is_like(it, &drafts)) {
            let earlier = others.remove(at);
            drafts.extend(stored(earlier));
            kin.own.insert(earlier.clone());
        }
        if !rosters.contains_key(&id) {
            let copies = others.into_iter().filter(|other| is_like(other, &[today]));
            kin.copied_from =
                copies.filter_map(|other| contents.origin.fellow_table(other)).map(str::to_owned).collect();
        }
        kin
    }
}

/// Each history is followed from its latest anchor.
fn place_anchored(logs: &[Log], state: &State, contents: &Contents, today: &Roster) -> Vec<Option<usize>> {
    let anchors: Vec<&Anchor> = logs.iter().filter_map(|log| Some(log.latest_anchored()?.1)).collect();
    let mut wanted: HashMap<&str, BTreeMap<usize, _>> = HashMap::new();
    for anchor in &anchors {
        wanted.entry(&anchor.roster).or_default().insert(anchor.place, &anchor.wording);
    }
    let keys = OnceCell::new();
    let were_apart = |one: u64, other: u64| {
        let keys: &Vec<_> = keys.get_or_init(|| state.rosters().map(Roster::places_by_key).collect());
        one != other && keys.iter().any(|keys| keys.contains_key(&one) && keys.contains_key(&other))
    };
    let mut followed = HashMap::new();
    for (sha256, wanted) in &wanted {
        if let Some(then) = state.roster(sha256) {
            followed.insert(*sha256, follow(then, wanted, (today, contents), were_apart));
        }
    }
    anchors.iter().map(|anchor| followed.get(anchor.roster.as_str())?.get(&anchor.place).copied()).collect()
}

/// Format 1 kept only an evidence ID and the row's digest. Histories that are another matter's are left out.
fn place_unanchored(
    logs: Vec<Log>,
    anchored: &[(Log, Option<usize>)],
    contents: &Contents,
) -> Vec<(Log, Option<usize>)> {
    if logs.is_empty() {
        return Vec::new();
    }
    let mut by_row: HashMap<(&str, &str), Vec<usize>> = HashMap::new();
    for (place, citation) in contents.citations().enumerate() {
        by_row.entry((family(&citation.id), &citation.row_sha256)).or_default().push(place);
    }
    let same_row = |log: &Log| {
        let (id, row) = first_basis(log)?;
        let places = by_row.get(&(family(id), row))?;
        let own = contents.place_of(id).filter(|place| places.binary_search(place).is_ok());
        own.or(if let [only] = places[..] { Some(only) } else { None })
    };
    let places: Vec<_> = logs.iter().map(same_row).collect();

    // By place, the IDs under which that row is known to have been reviewed.
    let mut known_as: HashMap<usize, HashSet<&str>> = HashMap::new();
    for (log, place) in logs.iter().zip(&places).chain(anchored.iter().map(|(log, place)| (log, place))) {
        if let (Some(place), Some((id, _))) = (place, first_basis(log)) {
            known_as.entry(*place).or_default().insert(id);
        }
    }
    let mut placed = Vec::new();
    for (log, &place) in logs.iter().zip(&places) {
        let Some((id, _)) = first_basis(log) else { continue };
        let is_free = |place: &usize| known_as.get(place).is_none_or(|ids| ids.contains(id));
        // Of identical rows that were both reviewed, the one that is left keeps the history under its own ID.
        let is_twins = |place: &usize| {
            let here = contents.citations.get(*place).map_or(id, |citation| citation.id.as_str());
            here != id && known_as.get(place).is_some_and(|ids| ids.contains(here))
        };
        let place = match place {
            Some(place) => Some(place).filter(|place| !is_twins(place)),
            None => contents.place_of(id).filter(is_free),
        };
        if place.is_some() || contents.origin.must_have_had(id) {
            placed.push((log.clone(), place));
        }
    }
    placed
}

fn first_basis(log: &Log) -> Option<(&str, &str)> {
    let entry: &Entry = log.first()?;
    match &entry.about {
        About::Citation(id) => Some((id, entry.basis.row.as_deref().unwrap_or_default())),
        About::Authority(_) => None,
    }
}

/// An evidence ID without the number that changes when a row is added or removed beside it.
fn family(evidence_id: &str) -> &str {
    match evidence_id.rsplit_once(':') {
        Some((family, _)) if family.contains(':') => family,
        _ => evidence_id,
    }
}
