//! From an excerpt and its locator to what the text says of them.

use crate::{Folding, Locator, NearMiss, Passage, Text};

#[derive(Clone, Debug, PartialEq)]
pub enum Located {
    /// One occurrence, or several and the locator picks one.
    Found {
        passage: Passage,
        /// It matches only after folding typography or passing over a footnote call.
        typographic: bool,
        locator_agrees: Option<bool>,
    },
    Ambiguous(Vec<Passage>),
    Near(NearMiss),
    Absent,
}

impl Text {
    pub fn locate(&self, excerpt: &str, locator: &Locator) -> Located {
        let exact = self.find(excerpt, Folding::NONE);
        // A repeat in another style of quotation mark is still a repeat, and may be the one that the locator means.
        let mut all = self.find(excerpt, Folding::TYPOGRAPHY);
        let has = |passages: &[Passage], end: usize| passages.binary_search_by_key(&end, |passage| passage.end).is_ok();
        all.retain(|passage| !has(&exact, passage.end));
        let mut all: Vec<(Passage, bool)> = all.into_iter().map(|passage| (passage, true)).collect();
        all.extend(exact.into_iter().map(|passage| (passage, false)));
        all.sort_by_key(|(passage, _)| passage.start);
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
}
