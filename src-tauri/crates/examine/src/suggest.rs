//! The sentence on a cited page that shares most with the brief's. It is only where to start reading.

use std::collections::HashSet;
use std::ops::Range;

use capture::{Layer, Shown, ShownWord};
use locate::Locator;

use crate::{Source, logged};

/// A longer range of pages is for the lawyer to read.
const MOST_PAGES: usize = 6;
/// Fewer shared words than this are chance.
const FEWEST_SHARED: usize = 3;
/// Words are compared by so many letters, so that "search" finds "searches".
const STEM: usize = 5;
const COMMON: &str = "that this with from have been were which their there under would when such also into than only \
                      upon does must court they them these those where because other";

pub fn likeliest_sentence(source: &Source, locator: &str, sentence: &str) -> Option<Shown> {
    let (text, locator, wanted) = (source.text(), Locator::parse(locator), stems(sentence.split(' ')));
    let mut candidates = Vec::new();
    for page in locator.pages(text).into_iter().take(MOST_PAGES) {
        let (words, first) = (logged(source.words_in(page, Layer::Text)), text.page_offsets(page).start);
        for range in sentences(&words) {
            let own = stems(words[range.clone()].iter().map(|word| word.text.as_str()));
            let shared = own.intersection(&wanted).count();
            let offsets = first + words[range.start].start.offset..first + words[range.end - 1].end.offset;
            if shared >= FEWEST_SHARED {
                candidates.push((shared as f32 / (own.len() as f32).sqrt(), offsets));
            }
        }
    }
    candidates.sort_by(|one, other| other.0.total_cmp(&one.0));
    let passages = candidates.into_iter().filter_map(|(_, offsets)| text.passage(offsets.start, offsets.end));
    let mut cited = passages.filter(|it| !it.includes_furniture && locator.agrees(text, it) != Some(false));
    cited.find_map(|passage| logged(source.show(&passage)))
}

fn stems<'a>(words: impl Iterator<Item = &'a str>) -> HashSet<String> {
    let bare = words.map(|word| word.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), ""));
    let telling = bare.filter(|word| word.len() > 3 && !COMMON.split(' ').any(|common| common == word));
    telling.map(|word| word.chars().take(STEM).collect()).collect()
}

/// A full stop after a short word is taken for an abbreviation's.
fn sentences(words: &[ShownWord]) -> Vec<Range<usize>> {
    let (mut all, mut start) = (Vec::new(), 0);
    for (at, word) in words.iter().enumerate() {
        let bare = word.text.trim_end_matches(['"', '”', '’', ')']);
        let is_long =
            bare.len() > 4 || bare.starts_with(char::is_numeric) || ["it.", "so.", "not.", "law."].contains(&bare);
        let opens =
            |next: &ShownWord| next.text.trim_start_matches(['"', '“', '(', '[']).starts_with(char::is_uppercase);
        if words.get(at + 1).is_none_or(|next| bare.ends_with(['.', '?']) && is_long && opens(next)) {
            all.push(start..at + 1);
            start = at + 1;
        }
    }
    all
}
