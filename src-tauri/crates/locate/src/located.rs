//! From an excerpt and its locator to what the text says of them.

use crate::{Folding, Leeway, Locator, NearMiss, Passage, Text, leeway, pasted};

/// How many words after a match are compared with a citation that was taken off the excerpt.
const WORDS_COMPARED: usize = 16;

#[derive(Clone, Debug, PartialEq)]
pub enum Located {
    /// One occurrence, or several and the locator picks one.
    Found {
        passage: Passage,
        /// It matches only after folding typography or passing over a footnote call, or with the passage's `leeway`.
        typographic: bool,
        locator_agrees: Option<bool>,
    },
    Ambiguous(Vec<Passage>),
    Near(NearMiss),
    Absent,
}

/// A passage, and whether it matches only loosely.
type Occurrence = (Passage, bool);

impl Text {
    pub fn locate(&self, excerpt: &str, locator: &Locator) -> Located {
        let mut all = self.every_occurrence(excerpt);
        if all.is_empty() {
            all = self.as_pasted(excerpt);
        }
        let (mut passages, typographic): (Vec<Passage>, Vec<bool>) = all.into_iter().unzip();
        let chosen = match passages.len() {
            0 => return self.closest(excerpt).map_or(Located::Absent, Located::Near),
            1 => Some(0),
            _ => locator.pick(self, &passages),
        };
        let Some(chosen) = chosen else { return Located::Ambiguous(passages) };
        let passage = passages.swap_remove(chosen);
        let locator_agrees = locator.agrees(self, &passage);
        Located::Found { passage, typographic: typographic[chosen], locator_agrees }
    }

    fn every_occurrence(&self, excerpt: &str) -> Vec<Occurrence> {
        let exact = self.find(excerpt, Folding::NONE);
        // A repeat in another style of quotation mark is still a repeat, and may be the one that the locator means.
        let mut all: Vec<Occurrence> = Vec::new();
        for mut passage in self.find(excerpt, Folding::TYPOGRAPHY) {
            if exact.binary_search_by_key(&passage.end, |passage| passage.end).is_err() {
                passage.leeway = leeway::between(excerpt, &passage.words);
                all.push((passage, true));
            }
        }
        all.extend(exact.into_iter().map(|passage| (passage, false)));
        for (passage, typographic) in &mut all {
            if self.passes_lone_star(passage) {
                passage.leeway.push(Leeway::LoneStarPage);
                *typographic = true;
            }
        }
        all.sort_by_key(|(passage, _)| passage.start);
        all
    }

    /// One star that nothing confirms may be the author's, as in "dial *67".
    fn passes_lone_star(&self, passage: &Passage) -> bool {
        let from = &self.stars[self.stars.partition_point(|star| star.cells.start < passage.start)..];
        from.iter().take_while(|star| star.cells.start < passage.end).any(|star| {
            let is_page =
                |series: &crate::outline::Series| series.sure && series.starts(|_| true).contains(&star.cells.start);
            !star.sure
                && !passage.spans.iter().any(|span| span.contains(&star.cells.start))
                && !self.outline.series.iter().any(is_page)
        })
    }

    fn as_pasted(&self, excerpt: &str) -> Vec<Occurrence> {
        for trimmed in pasted::trimmings(excerpt) {
            let mut all = self.every_occurrence(&trimmed.words);
            let following = |passage: &Passage| -> Vec<String> {
                self.words_after(passage.end, WORDS_COMPARED).into_iter().map(|word| word.text).collect()
            };
            if all.iter().any(|(passage, _)| trimmed.misquotes(&following(passage))) {
                break;
            }
            for (passage, typographic) in &mut all {
                passage.leeway.extend(&trimmed.leeway);
                *typographic = true;
            }
            if !all.is_empty() {
                return all;
            }
        }
        Vec::new()
    }
}
