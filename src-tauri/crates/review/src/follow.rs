//! Follows citations from an earlier roster to today's, through moves and edits.
//!
//! A guess here can only show a history as out of date beside a citation. It never makes a verdict count.

use std::collections::{HashMap, HashSet};

use model::{Contents, Likeness, Part, Wording};

use crate::{Anchor, Roster};

/// With less in common than this, a citation is another one.
const LEAST_LIKENESS: f32 = 0.55;
/// How many candidates are weighed on each side of where a citation is expected, which keeps the work linear.
const NEAREST: usize = 6;
/// An edit seldom touches all of these.
const TELLING: [Part; 4] = [Part::Citation, Part::Excerpt, Part::Claim, Part::Sentence];

/// Today's place for each anchor. `rosters` are the matter's own in the order of their use, ending with today's.
pub(crate) fn follow(anchors: &[&Anchor], rosters: &[&Roster], contents: &Contents) -> Vec<Option<usize>> {
    let Some(today) = rosters.last() else { return vec![None; anchors.len()] };
    // Of a roster that came back, the latest turn.
    let turns: HashMap<&str, usize> = rosters.iter().map(|roster| roster.sha256.as_str()).zip(0..).collect();
    let mut untouched: HashMap<usize, Vec<Option<usize>>> = HashMap::new();
    let (mut places, mut lost) = (vec![None; anchors.len()], Vec::new());
    for (index, anchor) in anchors.iter().enumerate() {
        let Some(&turn) = turns.get(anchor.roster.as_str()) else { continue };
        let untouched = untouched.entry(turn).or_insert_with(|| rosters[turn].untouched_in(today));
        places[index] = untouched.get(anchor.place).copied().flatten();
        if places[index].is_none() {
            lost.push((index, turn));
        }
    }
    if lost.is_empty() {
        return places;
    }

    let mut taken: HashSet<usize> = places.iter().flatten().copied().collect();
    let expected: HashMap<_, _> = untouched.iter().map(|(turn, places)| (*turn, expected_places(places))).collect();
    let (succession, mut heirs) = (Succession::of(rosters), HashMap::new());
    let mut pairs = Vec::new();
    for (index, turn) in lost {
        let Anchor { wording, place, .. } = anchors[index];
        // A carried entry may stand on an earlier wording than its roster has, or on a citation that is gone.
        let line = rosters[turn].lines.get(*place);
        let Some(gone) = line.and_then(|line| succession.turn_gone(line.key, turn)) else { continue };
        let fresh = heirs.entry(gone).or_insert_with(|| Fresh::new(contents, today, &succession.heirs(gone)));
        let near = expected.get(&turn).and_then(|places| places.get(*place)).copied().unwrap_or(*place);
        let likeness = wording.likeness();
        for candidate in fresh.candidates(wording, near) {
            let score = fresh.likenesses.get(&candidate).map_or(0.0, |other| likeness.to(other));
            if score >= if candidate == near { Likeness::DOUBTFUL } else { LEAST_LIKENESS } {
                pairs.push((score, candidate.abs_diff(near), index, candidate));
            }
        }
    }
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    for (_, _, index, candidate) in pairs {
        if places[index].is_none() && taken.insert(candidate) {
            places[index] = Some(candidate);
        }
    }
    places
}

/// How many citations had each wording, in each roster in turn.
struct Succession(Vec<HashMap<u64, usize>>);

impl Succession {
    fn of(rosters: &[&Roster]) -> Self {
        let counts =
            |roster: &&Roster| roster.places_by_key().into_iter().map(|(key, places)| (key, places.len())).collect();
        Self(rosters.iter().map(counts).collect())
    }

    fn count(&self, turn: usize, key: u64) -> usize {
        self.0.get(turn).and_then(|counts| counts.get(&key)).copied().unwrap_or(0)
    }

    /// The first turn after `since` with fewer citations of this wording.
    fn turn_gone(&self, key: u64, since: usize) -> Option<usize> {
        (since + 1..self.0.len()).find(|turn| self.count(*turn, key) < self.count(turn - 1, key))
    }

    /// What a citation that went at this turn may have become: something that came with it, or what that became.
    fn heirs(&self, gone: usize) -> HashSet<u64> {
        let mut heirs = HashSet::new();
        for (turn, counts) in self.0.iter().enumerate().skip(gone) {
            if turn == gone || heirs.iter().any(|key| self.count(turn, *key) < self.count(turn - 1, *key)) {
                heirs.extend(
                    counts.iter().filter(|(key, count)| **count > self.count(turn - 1, **key)).map(|(key, _)| *key),
                );
            }
        }
        heirs
    }
}

/// Where each citation would be if it had stayed as far after the last untouched one.
fn expected_places(untouched: &[Option<usize>]) -> Vec<usize> {
    let mut next = 0;
    let expect = |place: &Option<usize>| {
        let here = place.unwrap_or(next);
        next = here + 1;
        here
    };
    untouched.iter().map(expect).collect()
}

/// Today's citations that an earlier one may have become. Every list of places is in order.
#[derive(Default)]
struct Fresh<'a> {
    places: Vec<usize>,
    by_part: HashMap<(Part, &'a str), Vec<usize>>,
    likenesses: HashMap<usize, Likeness>,
}

impl<'a> Fresh<'a> {
    fn new(contents: &'a Contents, today: &Roster, keys: &HashSet<u64>) -> Self {
        let mut fresh = Self::default();
        let is_heir = |place: usize| today.lines.get(place).is_some_and(|line| keys.contains(&line.key));
        for (place, citation) in contents.citations().enumerate().filter(|(place, _)| is_heir(*place)) {
            fresh.places.push(place);
            fresh.likenesses.insert(place, citation.wording.likeness());
            for part in TELLING {
                if let Some(text) = citation.wording.get(part) {
                    fresh.by_part.entry((part, text)).or_default().push(place);
                }
            }
        }
        fresh
    }

    fn candidates(&self, wording: &Wording, near: usize) -> Vec<usize> {
        let sharing = TELLING.into_iter().filter_map(|part| self.by_part.get(&(part, wording.get(part)?)));
        let mut candidates = Vec::new();
        for places in sharing.chain([&self.places]) {
            let middle = places.partition_point(|place| *place < near);
            candidates.extend(places.iter().take(middle + NEAREST).skip(middle.saturating_sub(NEAREST)));
        }
        candidates.sort_unstable();
        candidates.dedup();
        candidates
    }
}
