//! Lines up two drafts' citations, by sentence, authority and pinpoint. When in doubt a citation has changed.

use std::collections::{HashMap, HashSet, VecDeque};

use model::{Citation, Likeness, Part, Support, Wording};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Matter;

/// Of its sentence's words, so much must be left for a citation of the same authority to be the same one, edited.
const LEAST_OF_SAME_AUTHORITY: f32 = 0.4;
const LEAST_OF_ANOTHER: f32 = 0.7;
/// How many are weighed on each side of where a citation is expected, which keeps the work linear.
const NEAREST: usize = 25;

#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Comparison {
    pub unchanged: usize,
    pub changed: usize,
    pub new: usize,
    pub removed: usize,
    /// Today's citations in order, and then the removed.
    pub citations: Vec<Drafted>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Drafted {
    pub fate: Fate,
    /// None for one that was removed.
    pub evidence_id: Option<String>,
    /// None for a new one.
    pub earlier_id: Option<String>,
    pub written: String,
    pub earlier_sentence: Option<String>,
    pub sentence: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fate {
    Unchanged,
    Changed,
    New,
    Removed,
}

impl Comparison {
    pub(crate) fn of(citations: Vec<Drafted>) -> Self {
        let [unchanged, changed, new, removed] = [Fate::Unchanged, Fate::Changed, Fate::New, Fate::Removed]
            .map(|fate| citations.iter().filter(|it| it.fate == fate).count());
        Self { unchanged, changed, new, removed, citations }
    }

    pub fn words(&self) -> String {
        let Self { unchanged, changed, new, removed, .. } = self;
        format!("{unchanged} unchanged, verdicts kept; {changed} changed; {new} new; {removed} removed")
    }
}

/// What is compared of a citation, whatever it was imported from.
struct Side<'a> {
    citation: &'a Citation,
    sentence: String,
    authority: String,
    /// Its sentence, authority and pinpoint.
    key: String,
    likeness: Likeness,
}

impl Matter {
    /// What has become of each of `earlier`'s citations, and which are new. It may digest the sources of both.
    pub fn compare(&self, earlier: &Matter) -> Comparison {
        let (then, now) = (earlier.sides(), self.sides());
        let pairs = pair(&then, &now);
        let is_same_kind =
            std::mem::discriminant(&earlier.contents().origin) == std::mem::discriminant(&self.contents().origin);
        // Two cite-checks word the same findings differently.
        let is_strict = is_same_kind && (!self.contents().origin.is_cite_check() || self.run.id() == earlier.run.id());
        let mut all = Vec::new();
        for (today, paired) in now.iter().zip(&pairs) {
            let before = paired.map(|at| &then[at]);
            let is_unchanged = |before: &Side| {
                let has_same_words =
                    if is_strict { before.citation.wording == today.citation.wording } else { before.key == today.key };
                has_same_words
                    && !is_worse(before.citation, today.citation)
                    && earlier.basis(before.citation).source == self.basis(today.citation).source
            };
            let fate =
                before.map_or(Fate::New, |before| if is_unchanged(before) { Fate::Unchanged } else { Fate::Changed });
            all.push(drafted(fate, before, Some(today)));
        }
        let kept: HashSet<_> = pairs.iter().flatten().collect();
        let gone = then.iter().enumerate().filter(|(at, _)| !kept.contains(at));
        all.extend(gone.map(|(_, before)| drafted(Fate::Removed, Some(before), None)));
        Comparison::of(all)
    }

    fn sides(&self) -> Vec<Side<'_>> {
        let side = |citation| {
            let sentence = sentence(citation);
            let authority = self.cited().of(citation).map(|it| it.key()).unwrap_or_default();
            let pinpoint = citation.cited_pinpoint().unwrap_or_default();
            let key = [sentence.as_str(), &authority, pinpoint.trim_start_matches(['p', '.', 'a', 't', ' '])]
                .map(bare)
                .join("\n");
            // Without the citation's own words, which every sentence that cites the case has.
            let own = Some(sentence.replace(&citation.written, " ")).filter(|it| it.contains(char::is_alphabetic));
            let likeness = Wording::of([(Part::Claim, Some(own.as_deref().unwrap_or(&sentence)))]).likeness();
            Side { citation, sentence, authority, key, likeness }
        };
        self.contents().citations().map(side).collect()
    }
}

/// A table has no sentence but its claim and its citation.
fn sentence(citation: &Citation) -> String {
    match citation.wording.get(Part::Sentence) {
        Some(sentence) => sentence.to_owned(),
        None => {
            format!("{} {}", citation.claim.as_deref().or(citation.excerpt()).unwrap_or_default(), citation.written)
                .trim()
                .to_owned()
        }
    }
}

/// Without what a change of format changes: spacing, the style of quotation marks, and a closing full stop.
fn bare(text: &str) -> String {
    let plain = text.replace(['“', '”'], "\"").replace(['‘', '’'], "'").replace('–', "-");
    plain.split_whitespace().collect::<Vec<_>>().join(" ").trim_end_matches('.').to_owned()
}

/// A cite-check that had no source says no more than a brief or table that had none.
fn is_worse(before: &Citation, today: &Citation) -> bool {
    let rank = |citation: &Citation| match citation.support {
        Support::UserSupplied if citation.source().is_err() => Support::SourceExistsOutsideEvidenceSet,
        Support::SourceCheckUnavailable => Support::SourceExistsOutsideEvidenceSet,
        support => support.min(Support::VerifiedAgainstSuppliedSource),
    };
    let has_new_fault = today.account.fault.is_some() && today.account.fault != before.account.fault;
    rank(today) < rank(before) || has_new_fault
}

/// For each of today's, its place among the earlier ones.
fn pair(then: &[Side], now: &[Side]) -> Vec<Option<usize>> {
    let mut pairs = vec![None; now.len()];
    let mut is_taken = vec![false; then.len()];
    // Of two that have the same sentence, the one whose every word agrees goes first.
    let keys: [fn(&Side) -> String; 2] =
        [|side| format!("{} {}", side.citation.wording.key(), side.key), |side| side.key.clone()];
    for key in keys {
        let mut waiting: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (at, side) in then.iter().enumerate().filter(|(at, _)| !is_taken[*at]) {
            waiting.entry(key(side)).or_default().push_back(at);
        }
        for (side, paired) in now.iter().zip(&mut pairs).filter(|(_, paired)| paired.is_none()) {
            *paired = waiting.get_mut(&key(side)).and_then(VecDeque::pop_front);
            paired.iter().for_each(|at| is_taken[*at] = true);
        }
    }
    for (_, _, today, before) in likely_pairs(then, now, &pairs, &is_taken) {
        if pairs[today].is_none() && !std::mem::replace(&mut is_taken[before], true) {
            pairs[today] = Some(before);
        }
    }
    pairs
}

/// Each with its score and its distance from where it was expected, the likeliest first.
fn likely_pairs(
    then: &[Side],
    now: &[Side],
    pairs: &[Option<usize>],
    is_taken: &[bool],
) -> Vec<(f32, usize, usize, usize)> {
    let left: Vec<usize> = (0..then.len()).filter(|at| !is_taken[*at]).collect();
    let mut by_authority: HashMap<&str, Vec<usize>> = HashMap::new();
    left.iter().for_each(|at| by_authority.entry(&then[*at].authority).or_default().push(*at));
    let (mut likely, mut expected) = (Vec::new(), 0);
    for (today, side) in now.iter().enumerate() {
        if let Some(before) = pairs[today] {
            expected = before + 1;
            continue;
        }
        for places in by_authority.get(side.authority.as_str()).into_iter().chain([&left]) {
            let middle = places.partition_point(|at| *at < expected);
            for &before in places.iter().take(middle + NEAREST).skip(middle.saturating_sub(NEAREST)) {
                let (score, is_same) =
                    (then[before].likeness.to(&side.likeness), then[before].authority == side.authority);
                if score >= if is_same { LEAST_OF_SAME_AUTHORITY } else { LEAST_OF_ANOTHER } {
                    likely.push((score + if is_same { 0.2 } else { 0.0 }, before.abs_diff(expected), today, before));
                }
            }
        }
        expected += 1;
    }
    likely.sort_by(|one, other| other.0.total_cmp(&one.0).then(one.1.cmp(&other.1)));
    likely
}

fn drafted(fate: Fate, before: Option<&Side>, today: Option<&Side>) -> Drafted {
    Drafted {
        fate,
        evidence_id: today.map(|it| it.citation.id.to_string()),
        earlier_id: before.map(|it| it.citation.id.to_string()),
        written: today.or(before).map(|it| it.citation.written.clone()).unwrap_or_default(),
        earlier_sentence: before.map(|it| it.sentence.clone()),
        sentence: today.map(|it| it.sentence.clone()),
    }
}
