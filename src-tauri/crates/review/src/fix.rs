//! Whether a later draft has made a fix.

use model::{Part, Wording, whole_words};
use schemars::JsonSchema;
use serde::Serialize;

use crate::Fix;

const ARROWS: [&str; 3] = ["→", "->", "=>"];
/// Words that ask for nothing but a correction.
const ASKING: &str = "a and at be change citation cite correct fix for from is it must not of p page pin pincite pinpoint \
    please quotation quote read reads replace say says should source the this to use was with word year";
/// What a drafter types.
const DRAFTED: [Part; 6] =
    [Part::Citation, Part::Sentence, Part::Quotation, Part::Pinpoint, Part::Claim, Part::Excerpt];

/// What has become of the words since the fix was entered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FixProgress {
    #[default]
    Untouched,
    /// But not as the fix says.
    Reworded,
    Made,
}

impl Fix {
    /// Each clause such as "possible → imminent". None unless the whole text is such clauses, since the rest of it
    /// would still be owed.
    pub fn swaps_in(text: &str) -> Option<Vec<(String, String)>> {
        let bare = |words: &str| words.trim().trim_matches(['"', '“', '”']).to_owned();
        let swap = |clause: &str| {
            let (from, to) = ARROWS.iter().find_map(|arrow| clause.split_once(arrow))?;
            Some((bare(from), bare(to)))
        };
        text.split([';', '\n']).filter(|clause| !clause.trim().is_empty()).map(swap).collect()
    }

    /// "Change it to imminent" asks for the known "possible → imminent", and "Fix the quote" for all that are known. A
    /// text that says anything more asks for none, since no draft could show that it was all done.
    pub fn asked_in(text: &str, mut known: Vec<(String, String)>) -> Vec<(String, String)> {
        let text = text.to_lowercase();
        let has = |words: &str, word: &str| !whole_words(&words.to_lowercase(), word).is_empty();
        let is_known = |word: &str| known.iter().any(|(from, to)| has(from, word) || has(to, word));
        let mut words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        if !words.all(|word| has(ASKING, word) || is_known(word)) {
            return Vec::new();
        }
        let is_named = |(_, to): &(String, String)| has(&text, to.to_lowercase().trim_start_matches("at "));
        if known.iter().any(is_named) {
            known.retain(is_named);
        }
        known
    }

    pub(crate) fn progress(&self, then: &Wording, now: &Wording) -> FixProgress {
        // A cite-check's claim and excerpt are the AI's words, and say nothing of what the drafter did.
        let parts = if now.get(Part::Sentence).is_some() { &DRAFTED[..3] } else { &DRAFTED[..] };
        let shared: Vec<_> =
            parts.iter().filter(|part| then.get(**part).is_some() == now.get(**part).is_some()).collect();
        let text =
            |wording: &Wording| shared.iter().filter_map(|part| wording.get(**part)).collect::<Vec<_>>().join("\n");
        let (then, now) = (text(then), text(now));
        let count = |text: &str, words: &str| whole_words(text, words).len();
        let is_made = |(from, to): &(String, String)| {
            let is_out = count(&now, from) < count(&then, from) || to.contains(from.as_str());
            let is_in = from.contains(to.as_str())
                || (count(&now, to) > count(&then, to) && shares_a_neighbour((&then, from), (&now, to)));
            is_out && is_in && from != to
        };
        if then == now {
            return FixProgress::Untouched;
        }
        if !self.swaps.is_empty() && self.swaps.iter().all(is_made) { FixProgress::Made } else { FixProgress::Reworded }
    }
}

/// Whether the new words stand where the old ones did, and not merely somewhere in the sentence.
fn shares_a_neighbour(old: (&str, &str), new: (&str, &str)) -> bool {
    fn neighbours<'a>((text, words): (&'a str, &str)) -> Vec<[Option<&'a str>; 2]> {
        let split = |side: &'a str| side.split(|letter: char| !letter.is_alphanumeric()).filter(|it| !it.is_empty());
        let around = |at: usize| [split(&text[..at]).next_back(), split(&text[at + words.len()..]).next()];
        whole_words(text, words).into_iter().map(around).collect()
    }
    let (old, new) = (neighbours(old), neighbours(new));
    old.iter().any(|[before, after]| new.iter().any(|it| it[0] == *before || it[1] == *after))
}

#[cfg(test)]
mod tests {
    use super::FixProgress::*;
    use super::*;

    #[test]
    fn free_text_asks_for_a_known_correction_only_if_it_says_nothing_else() {
        let known = [("possible", "imminent"), ("at 20", "at 15")].map(|(from, to)| (from.to_owned(), to.to_owned()));
        for (text, expected) in [
            ("Change it to “Imminent”.", &known[..1]),
            ("The page should be 15", &known[1..]),
            ("Fix the quote", &known[..]),
            ("Limited in 2015 by Cole. Delete this sentence.", &[]),
            ("Use 15, and soften it", &[]),
        ] {
            assert_eq!(Fix::asked_in(text, known.to_vec()), expected, "{text}");
        }
    }

    #[test]
    fn only_the_change_that_was_asked_for_makes_a_fix() {
        let then = "It stops “the possible loss.” Ames at 20.";
        for (text, now, expected) in [
            ("possible → imminent", then, Untouched),
            ("possible → imminent", "It stops “the imminent loss.” Ames at 20.", Made),
            ("“possible” -> “imminent”", "It stops “the imminent loss.” Ames at 20.", Made),
            ("possible → imminent", "It stops “the likely loss.” Ames at 20.", Reworded),
            ("possible → imminent", "It stops imminent harm, “the possible loss.” Ames at 20.", Reworded),
            ("possible → imminent; at 20 → at 15", "It stops “the imminent loss.” Ames at 20.", Reworded),
            ("possible → imminent", "It stops imminent harm, “the likely loss.” Ames at 20.", Reworded),
            ("at 20 → at 15", "It stops “the possible loss.” Ames at 150.", Reworded),
            ("the → the very", "It stops “the very possible loss.” Ames at 20.", Made),
            ("the possible → the", "It stops “the loss.” Ames at 20.", Made),
            ("at 20 → at 15; and soften it", "It stops “the possible loss.” Ames at 15.", Reworded),
            ("Soften it", "It may stop “the possible loss.” Ames at 20.", Reworded),
        ] {
            let swaps = Fix::swaps_in(text).unwrap_or_default();
            let fix = Fix { text: text.into(), done: false, swaps, is_proposed: false };
            let [then, now] = [then, now].map(|sentence| Wording::of([(Part::Sentence, Some(sentence))]));
            assert_eq!(fix.progress(&then, &now), expected, "{text}: {now:?}");
        }
    }
}
