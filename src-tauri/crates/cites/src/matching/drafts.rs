//! Tells another draft of the brief, which has its every quotation, from an authority.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

use locate::Text;

use super::words::bare;

/// So many words in a row are not shared by chance.
const RUN: usize = 6;

/// The runs of words in a document.
pub struct WordRuns(HashSet<u64>);

impl WordRuns {
    pub fn of(text: &Text) -> Self {
        let mut words = Vec::new();
        for line in text.printed_lines().filter(|line| !line.is_furniture) {
            words.extend(line.text.split(' ').map(bare).filter(|word| !word.is_empty()).map(|word| digest(&word)));
        }
        Self(words.windows(RUN).map(|run| digest(&run)).collect())
    }

    /// An authority that the brief quotes at length is still a small part of the brief, or the quotation of it.
    pub fn is_draft_of(&self, brief: &Self) -> bool {
        let shared = self.0.intersection(&brief.0).count();
        let (own, briefs) = (self.0.len(), brief.0.len());
        shared > 0 && shared * 2 >= own.min(briefs) && shared * 3 >= own.max(briefs)
    }
}

fn digest(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
