//! The passage closest to words that are not in the source. It explains a miss, and is never a match.

use std::collections::HashMap;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

use crate::fold::bare_word;
use crate::index::Key;
use crate::{Change, ChangeKind, Part, Passage, Text, Word, redline};

/// The share of words that must agree. Unrelated legal prose stays well below it.
const CLOSE: f32 = 0.6;
/// How much less close the opinion may be than a summary of it, and still be shown.
const SUMMARY_LEEWAY: f32 = 0.2;
/// Letters that begin more words than this say nothing about where the passage is.
const COMMON: usize = 300;
/// How many likely places are compared word by word.
const PLACES_TRIED: usize = 4;
/// How many words an ellipsis may stand for.
const OMITTED_WORDS: usize = 150;

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct NearMiss {
    pub passage: Passage,
    pub difference: Vec<Change>,
    /// From 0 to 1.
    pub similarity: f32,
}

impl NearMiss {
    /// The quoted word and the text layer's, when every difference is a ligature that lost letters: "filed", "fled".
    pub fn lost_ligature(&self) -> Option<(String, String)> {
        let words = |kind: ChangeKind| -> Vec<&str> {
            self.difference
                .iter()
                .filter(|change| change.kind == kind)
                .flat_map(|change| change.text.split(' '))
                .collect()
        };
        let (quoted, layer) = (words(ChangeKind::OnlyInQuote), words(ChangeKind::OnlyInSource));
        let explained = |(quoted, layer): (&&str, &&str)| {
            let (quoted, layer) = (bare_word(quoted), bare_word(layer));
            let losses = ["ffi", "ffl", "ff", "fi", "fl"]
                .into_iter()
                .flat_map(|whole| ["", "f", "ff"].map(|left| (whole, left)));
            quoted != layer && losses.into_iter().any(|(whole, left)| quoted.replace(whole, left) == layer)
        };
        let trimmed = |word: &str| word.trim_matches(|ch: char| ch.is_ascii_punctuation()).to_owned();
        let all = quoted.len() == layer.len() && quoted.iter().zip(&layer).all(explained);
        all.then_some((trimmed(quoted.first()?), trimmed(layer.first()?)))
    }
}

/// A word of the quotation, without case or punctuation.
struct Sought {
    bare: String,
    /// An ellipsis follows it, so the source may have any words there.
    elided: bool,
}

impl Text {
    pub fn closest(&self, words: &str) -> Option<NearMiss> {
        let sought = sought(words);
        let slack = 6 + sought.len() / 2 + if sought.iter().any(|word| word.elided) { OMITTED_WORDS } else { 0 };
        let compare = |(offset, index): (usize, usize)| {
            let mut window = self.words_before(offset, index + slack);
            window.extend(self.words_after(offset, sought.len() - index + slack));
            window.retain(|word| !bare_word(&word.text).is_empty());
            let (cost, fit) = fit(&sought, &window);
            Some((cost, window.get(fit.start)?.start, window.get(fit.end.checked_sub(1)?)?.end))
        };
        let fits: Vec<_> = self.likely_places(&sought).into_iter().filter_map(compare).collect();
        let similarity = |cost: usize| 1.0 - cost as f32 / (WRONG_WORD * sought.len()) as f32;
        let best = *fits.iter().min()?;
        // A headnote or syllabus repeats the court's words, and it is the court's that the lawyer must see.
        let leeway = if self.part_at(best.1).is_some_and(Part::is_summary) { SUMMARY_LEEWAY } else { 0.0 };
        let is_as_close = |cost: usize| similarity(cost) >= CLOSE.max(similarity(best.0) - leeway);
        let in_opinion = fits.iter().filter(|fit| is_as_close(fit.0) && self.part_at(fit.1) == Some(Part::Opinion));
        let (cost, start, end) = in_opinion.min().copied().unwrap_or(best);
        let similarity = similarity(cost);
        let mut passage = self.passage(start, end).filter(|_| similarity >= CLOSE)?;
        // A line-end hyphen can be read as the quotation reads it, so it is no difference.
        for word in self.words_after(start, passage.words.len()).into_iter().take_while(|word| word.start < end) {
            match word.hyphenated {
                Some(kept) if words.contains(&kept) => passage.words = passage.words.replacen(&word.text, &kept, 1),
                _ => {}
            }
        }
        Some(NearMiss { difference: redline(words, &passage.words), passage, similarity })
    }

    /// Offsets where many of the words stand at about the right distance, each with the index of its word.
    fn likely_places(&self, sought: &[Sought]) -> Vec<(usize, usize)> {
        const STRETCH: usize = 96;
        let mut votes: HashMap<usize, (f32, usize, usize)> = HashMap::new();
        let mut letters = 0;
        for (index, word) in sought.iter().enumerate() {
            let mut hits = self.index.beginning(Key::of(sought[index..].iter().flat_map(|word| word.bare.chars())));
            if hits.len() == 0 {
                hits = self.index.beginning(Key::of(word.bare.chars()));
            }
            let weight = 1.0 / (hits.len() as f32).sqrt();
            if hits.len() <= COMMON {
                for offset in hits {
                    votes.entry(offset.saturating_sub(letters) / STRETCH).or_insert((0.0, offset, index)).0 += weight;
                }
            }
            letters += word.bare.chars().count();
        }
        let mut votes: Vec<_> = votes.into_values().collect();
        votes.sort_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        let mut places = votes
            .into_iter()
            .map(|(_, offset, index)| (offset, index))
            .filter(|it| !self.transcript.is_word_index(it.0));
        let mut likely: Vec<(usize, usize)> = places.by_ref().take(PLACES_TRIED).collect();
        if likely.iter().any(|place| self.part_at(place.0).is_some_and(Part::is_summary)) {
            likely.extend(places.filter(|place| self.part_at(place.0) == Some(Part::Opinion)).take(PLACES_TRIED / 2));
        }
        likely
    }
}

fn sought(words: &str) -> Vec<Sought> {
    let mut sought: Vec<Sought> = Vec::new();
    let words = words.replace(". . .", "…").replace("...", "…").replace("* * *", "…").replace('…', " … ");
    for word in words.split_whitespace() {
        match (bare_word(word), sought.last_mut()) {
            (_, Some(last)) if word == "…" => last.elided = true,
            (bare, _) if !bare.is_empty() => sought.push(Sought { bare, elided: false }),
            _ => {}
        }
    }
    sought
}

const WRONG_WORD: usize = 2;
/// Cheaper than a wrong word, so that a quotation that drops a whole line is still shown against all of its source.
const DROPPED_WORD: usize = 1;

/// The least cost of editing the quotation into some run of the window, and that run.
fn fit(sought: &[Sought], window: &[Word]) -> (usize, Range<usize>) {
    let window: Vec<String> = window.iter().map(|word| bare_word(&word.text)).collect();
    // For each end in the window: the cost so far, and where that run starts.
    let mut row: Vec<(usize, usize)> = (0..=window.len()).map(|start| (0, start)).collect();
    for word in sought {
        let mut diagonal = row[0];
        row[0].0 += WRONG_WORD;
        for (at, theirs) in window.iter().enumerate() {
            let paired = (diagonal.0 + if *theirs == word.bare { 0 } else { WRONG_WORD }, diagonal.1);
            let added = (row[at + 1].0 + WRONG_WORD, row[at + 1].1);
            let dropped = (row[at].0 + if word.elided { 0 } else { DROPPED_WORD }, row[at].1);
            diagonal = std::mem::replace(&mut row[at + 1], paired.min(added).min(dropped));
        }
    }
    // Among equal costs, the run nearest in length pairs a changed first or last word with the source's.
    let misfit = |&(end, &(cost, start)): &(usize, &(usize, usize))| (cost, (end - start).abs_diff(sought.len()));
    row.iter().enumerate().min_by_key(misfit).map_or((usize::MAX, 0..0), |(end, &(cost, start))| (cost, start..end))
}
