//! Whether an excerpt that was not found repeats words that its source hides.

use std::collections::HashSet;

use crate::{ChangeKind, Error, Finding, Hidden, Source, Watch};

/// So many words in a row are a quotation rather than a coincidence.
const IN_A_ROW: usize = 4;
/// So many words on each side mark the place that hidden words were left out of.
const BESIDE: usize = 2;

impl Source {
    /// A redline would print such words, and a reviewer should know why they are missing.
    pub(crate) fn echoes_hidden(&self, excerpt: &str, finding: &Finding, watch: &Watch) -> Result<bool, Error> {
        if finding.near.is_none() && !self.is_typeset() {
            return Ok(false);
        }
        let (hidden, quoted) = (self.hidden(watch)?, plain_words(excerpt));
        if self.is_typeset() && self.quotes_a_run(&quoted, &hidden) {
            return Ok(true);
        }
        let Some(near) = &finding.near else { return Ok(false) };
        let shown = plain_words(&near.passage.words);
        let fills_gap = |stretch: &Hidden| {
            let (before, after) = (plain_words(&stretch.before), plain_words(&stretch.after));
            let gap = [&before[before.len().saturating_sub(BESIDE)..], &after[..after.len().min(BESIDE)]].concat();
            let spans = |words: &[String]| words.windows(gap.len()).any(|run| run == gap);
            gap.len() > BESIDE && spans(&shown) && !spans(&quoted)
        };
        let unseen: HashSet<String> = hidden.iter().flat_map(|stretch| plain_words(&stretch.words)).collect();
        let added = near.difference.iter().filter(|change| change.kind == ChangeKind::OnlyInQuote);
        let mut added = added.flat_map(|change| plain_words(&change.text));
        Ok(hidden.iter().any(fills_gap) || added.any(|word| unseen.contains(&word) && !self.shows(&word)))
    }

    /// Hidden words are left off Citelight's own pages, so no search finds them there.
    fn quotes_a_run(&self, quoted: &[String], hidden: &[Hidden]) -> bool {
        let length = quoted.len().clamp(1, IN_A_ROW);
        let runs: HashSet<&[String]> = quoted.windows(length).collect();
        hidden.iter().any(|stretch| {
            let [before, own, after] = [&stretch.before, &stretch.words, &stretch.after].map(|it| plain_words(it));
            let reach = length - 1;
            let around =
                [&before[before.len().saturating_sub(reach)..], &own, &after[..after.len().min(reach)]].concat();
            !own.is_empty() && around.windows(length).any(|run| runs.contains(run) && !self.shows(&run.join(" ")))
        })
    }
}

fn plain_words(text: &str) -> Vec<String> {
    let bare = text.split_whitespace().map(|word| word.trim_matches(|letter: char| !letter.is_alphanumeric()));
    bare.filter(|word| !word.is_empty()).map(|word| word.replace('’', "'").to_lowercase()).collect()
}
