//! Gives each stored entry to the citation that it was made on, wherever that citation is today.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use model::{Citation, Contents, EvidenceId, MatterId, SourceId, Wording};

use crate::follow::follow;
use crate::unanchored::place_unanchored;
use crate::{About, Act, Anchor, Draft, EntryId, Log, Roster, Signed, State, Treatment};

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
    stranded: Vec<String>,
    /// The citator results under each key of their authorities, oldest first.
    treatments: HashMap<String, Vec<FiledTreatment>>,
}

#[derive(Default)]
struct Traced {
    log: Log,
    /// One entry of each history that led here.
    follows: Vec<EntryId>,
}

/// A citator result, with every key that it was entered under.
#[derive(Clone)]
pub struct FiledTreatment {
    pub treatment: Signed<Treatment>,
    pub keys: Vec<String>,
}

fn treatments(all: &Log) -> HashMap<String, Vec<FiledTreatment>> {
    let mut by_key: HashMap<_, Vec<_>> = HashMap::new();
    for entry in all.in_force() {
        if let (About::Authority(keys), Act::Treatment(treatment)) = (&entry.about, &entry.act) {
            let keys = keys.split(Treatment::BETWEEN_KEYS).map(str::to_owned).collect();
            let filed = FiledTreatment { treatment: entry.sign(treatment), keys };
            filed.keys.iter().for_each(|key| by_key.entry(key.clone()).or_default().push(filed.clone()));
        }
    }
    by_key
}

impl Histories {
    /// `roster` is that of `contents`.
    pub fn trace(state: &State, contents: &Contents, roster: Arc<Roster>) -> Self {
        let Kin { own, copied_from, stranded } = Kin::of(state, contents, &roster);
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
        Self {
            matter: contents.origin.matter_id(),
            treatments: treatments(&all),
            roster,
            citations,
            authorities,
            removed,
            all,
            copied_from,
            stranded,
        }
    }

    pub fn of(&self, citation: &Citation) -> Option<&Log> {
        self.citations.get(&citation.id).map(|traced| &traced.log)
    }

    pub fn of_authority(&self, source_id: &SourceId) -> Option<&Log> {
        self.authorities.get(source_id)
    }

    pub fn has_treatments(&self) -> bool {
        !self.treatments.is_empty()
    }

    /// Oldest first.
    pub fn treatments(&self, key: &str) -> &[FiledTreatment] {
        self.treatments.get(key).map_or(&[], Vec::as_slice)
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

    /// The file names of reviewed tables or briefs in the same folder that have most of this one's rows, the latest
    /// reviewed first.
    pub fn copied_from(&self) -> &[String] {
        &self.copied_from
    }

    /// The file names of reviewed tables or briefs that are gone from the folder, while this one has no review.
    pub fn stranded(&self) -> &[String] {
        &self.stranded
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

    /// As [`Histories::anchor`], for a citation that an earlier draft had and this one does not.
    pub fn anchor_removed(&self, draft: Draft, wording: Wording) -> Draft {
        let (roster, place) = (self.roster.sha256.clone(), self.roster.lines.len());
        let anchor = Anchor { wording, roster, place, follows: Vec::new(), carried_from: None };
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
    stranded: Vec<String>,
}

impl Kin {
    fn of(state: &State, contents: &Contents, today: &Roster) -> Self {
        let id = contents.origin.matter_id();
        let mut rosters: BTreeMap<&MatterId, BTreeSet<&str>> = BTreeMap::new();
        let (mut latest, mut spans) = (HashMap::new(), HashMap::new());
        for entry in state.entries() {
            if let (Some(matter), Some(anchor)) = (&entry.matter, &entry.anchor) {
                rosters.entry(matter).or_default().insert(&anchor.roster);
                latest.insert(matter, anchor.roster.as_str());
                spans.entry(matter).or_insert((entry.id, entry.id)).1 = entry.id;
            }
        }
        let stored = |matter: &MatterId| rosters.get(matter).into_iter().flatten().filter_map(|it| state.roster(it));
        let mut kin = Self { own: HashSet::from([id.clone()]), copied_from: Vec::new(), stranded: Vec::new() };
        let mut drafts: Vec<&Roster> = stored(&id).chain([today]).collect();
        // One whose review was carried on is an earlier draft, and its entries must not count twice.
        let carried: HashSet<_> = state.entries().filter_map(|entry| entry.carried_from()).collect();
        let mut others: Vec<_> = rosters.keys().filter(|other| ***other != id).copied().collect();
        let is_like = |other: &MatterId, drafts: &[&Roster]| {
            let last = latest.get(other).and_then(|sha256| state.roster(sha256));
            last.is_some_and(|last| drafts.iter().any(|draft| last.is_mostly_in(draft)))
        };
        // A table may have been renamed more than once. One that was reviewed alongside it is another table.
        let mut begins = spans.get(&id).map_or(EntryId::MAX, |(first, _)| *first);
        others.sort_by_key(|other| Reverse(spans.get(other).map(|(_, last)| *last)));
        others.retain(|other| {
            let Some(&(first, last)) = spans.get(other) else { return true };
            let is_earlier_name = last < begins
                && !carried.contains(other)
                && contents.origin.may_have_been(other)
                && is_like(other, &drafts);
            if is_earlier_name {
                begins = first;
                drafts.extend(stored(other));
                kin.own.insert((*other).clone());
            }
            !is_earlier_name
        });
        if !rosters.contains_key(&id) {
            for other in others {
                let name = contents.origin.fellow(other).map(str::to_owned);
                if contents.origin.may_have_been(other) {
                    kin.stranded.extend(name.filter(|_| kin.own.len() == 1));
                } else if is_like(other, &[today]) {
                    kin.copied_from.extend(name);
                }
            }
        }
        kin
    }
}

/// Each history is followed from its latest anchor.
fn place_anchored(logs: &[Log], state: &State, contents: &Contents, today: &Roster) -> Vec<Option<usize>> {
    let anchors: Vec<&Anchor> = logs.iter().filter_map(|log| Some(log.latest_anchored()?.1)).collect();
    let entries = Log::merged(logs);
    let used = entries.iter().filter_map(|entry| state.roster(&entry.anchor.as_ref()?.roster));
    let mut rosters: Vec<&Roster> = used.chain([today]).collect();
    rosters.dedup_by_key(|roster| &roster.sha256);
    follow(&anchors, &rosters, contents)
}
