//! Where to start reading, for a citation that quotes nothing: the cited lines, and the likeliest sentence in them.

use std::collections::HashSet;
use std::ops::Range;

use capture::{Layer, Place, Rect, Shown, ShownWord};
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

#[derive(Clone, Debug, Default)]
pub struct CitedPlace {
    /// One rectangle round each run of lines that the pinpoint names.
    pub lines: Vec<Place>,
    /// The one there that shares most with the brief's. It is only a suggestion.
    pub sentence: Option<Shown>,
}

pub fn cited_place(source: &Source, locator: &str, sentence: &str) -> CitedPlace {
    let locator = Locator::parse(locator);
    let pages = pages(source, &locator).into_iter();
    let lines = pages.map(|page| cited_lines(source, &locator, page)).filter(|it| !it.highlights.is_empty()).collect();
    CitedPlace { lines, sentence: likeliest_sentence(source, &locator, sentence) }
}

/// A star page or a section has no sheet of its own: it runs on from where it opens.
fn pages(source: &Source, locator: &Locator) -> Vec<u32> {
    let (text, mut pages) = (source.text(), locator.pages(source.text()));
    if let Some(spot) = text.opens_at(locator).filter(|spot| !pages.contains(&spot.page)) {
        pages = (spot.page..=text.pages().len() as u32).take(MOST_PAGES).collect();
    }
    pages.truncate(MOST_PAGES);
    pages
}

fn cited_lines(source: &Source, locator: &Locator, page: u32) -> Place {
    let (text, mut runs) = (source.text(), Vec::<Rect>::new());
    let (words, first) = (logged(source.words_in(page, Layer::Text)), text.page_offsets(page).start);
    for line in words.chunk_by(|one, next| next.rect.left > one.rect.left && next.rect.top < one.rect.bottom) {
        let (start, end) = (&line[0], &line[line.len() - 1]);
        let passage = text.passage(first + end.start.offset, first + end.end.offset);
        if passage.is_none_or(|passage| locator.agrees(text, &passage) != Some(true)) {
            continue;
        }
        let rect = Rect::from([start.rect.left, start.rect.top, end.rect.right, start.rect.bottom]);
        match runs.last_mut() {
            Some(run) if (run.top..run.bottom + 3.0 * (rect.bottom - rect.top)).contains(&rect.top) => {
                (run.left, run.right, run.bottom) = (run.left.min(rect.left), run.right.max(rect.right), rect.bottom);
            }
            _ => runs.push(rect),
        }
    }
    Place { page, printed_page: None, highlights: runs }
}

fn likeliest_sentence(source: &Source, locator: &Locator, sentence: &str) -> Option<Shown> {
    let (text, wanted) = (source.text(), stems(sentence.split(' ')));
    let mut candidates = Vec::new();
    for page in pages(source, locator) {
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
        let opens = |next: &ShownWord| {
            next.text.trim_start_matches(['"', '“', '(', '[']).starts_with(|it: char| it.is_uppercase() || it == '*')
        };
        if start == at && word.text.trim_start_matches('[').starts_with('*') {
            // A star page is no part of the sentence that follows it.
            start = at + 1;
        } else if words.get(at + 1).is_none_or(|next| bare.ends_with(['.', '?']) && is_long && opens(next)) {
            all.push(start..at + 1);
            start = at + 1;
        }
    }
    all
}
