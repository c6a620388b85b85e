//! Follows citations from an earlier roster to today's, through moves and edits.
//!
//! A guess here can only show a history as out of date beside a citation. It never makes a verdict count.

use std::collections::{BTreeMap, HashMap, HashSet};

use model::{Contents, Likeness, Part, Wording};

use crate::Roster;

/// With less in common than this, a citation is another one. One of the same authority with a new claim has about 0.5.
const LEAST_LIKENESS: f32 = 0.55;
/// How many candidates are weighed on each side of where a citation is expected, which keeps the work linear.
const NEAREST: usize = 6;
/// An edit seldom touches all of these.
const TELLING: [Part; 4] = [Part::Citation, Part::Excerpt, Part::Claim, Part::Sentence];

/// Today's place for each wanted place of `then`. `were_apart` says whether two wordings, by key, ever stood together.
pub(crate) fn follow(
    then: &Roster,
    wanted: &BTreeMap<usize, &Wording>,
    (today, contents): (&Roster, &Contents),
    were_apart: impl Fn(u64, u64) -> bool,
) -> HashMap<usize, usize> {
    let untouched = then.untouched_in(today);
    let mut followed: HashMap<usize, usize> =
        wanted.keys().filter_map(|place| Some((*place, (*untouched.get(*place)?)?))).collect();
    if followed.len() == wanted.len() {
        return followed;
    }

    let mut taken: HashSet<usize> = untouched.iter().flatten().copied().collect();
    let fresh = Fresh::new(contents, &taken);
    let expected = expected_places(&untouched);
    let mut pairs = Vec::new();
    for (&place, wording) in wanted.iter().filter(|(place, _)| !followed.contains_key(place)) {
        let (likeness, key, near) = (wording.likeness(), wording.key(), expected.get(place).copied().unwrap_or(place));
        for candidate in fresh.candidates(wording, near) {
            let score = fresh.likenesses.get(&candidate).map_or(0.0, |other| likeness.to(other));
            if score >= LEAST_LIKENESS && today.lines.get(candidate).is_some_and(|line| !were_apart(key, line.key)) {
                pairs.push((score, candidate.abs_diff(near), place, candidate));
            }
        }
    }
    pairs.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    for (_, _, place, candidate) in pairs {
        if !followed.contains_key(&place) && taken.insert(candidate) {
            followed.insert(place, candidate);
        }
    }
    followed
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

/// Today's citations that are new or edited. Every list of places is in order.
#[derive(Default)]
struct Fresh<'a> {
    places: Vec<usize>,
    by_part: HashMap<(Part, &'a str), Vec<usize>>,
    likenesses: HashMap<usize, Likeness>,
}

impl<'a> Fresh<'a> {
    fn new(contents: &'a Contents, untouched: &HashSet<usize>) -> Self {
        let mut fresh = Self::default();
        for (place, citation) in contents.citations().enumerate().filter(|(place, _)| !untouched.contains(place)) {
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
