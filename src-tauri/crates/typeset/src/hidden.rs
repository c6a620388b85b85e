//! The words that a file holds and a reader cannot see. They never reach the pages.

use serde::{Deserialize, Serialize};

/// How many visible words are kept on each side, and the most bytes that they may take.
const NEIGHBOURS: usize = 12;
const NEIGHBOUR_BYTES: usize = 240;

/// One stretch of hidden words, kept so that an export can withhold them wherever else they turn up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Hidden {
    pub words: String,
    /// Up to twelve visible words on each side.
    pub before: String,
    pub after: String,
}

/// Follows the reading of a file, to learn where each hidden stretch stands among the visible words.
#[derive(Default)]
pub struct Ledger {
    visible: String,
    /// Each with its place in `visible`.
    stretches: Vec<(usize, String)>,
    /// No visible word has come since the last stretch, so more hidden words belong to it.
    is_open: bool,
}

impl Ledger {
    pub fn show(&mut self, text: &str) {
        if text.trim().is_empty() {
            return self.part();
        }
        self.is_open = false;
        self.visible.push_str(text);
    }

    pub fn hide(&mut self, text: &str) {
        match self.stretches.last_mut() {
            Some((_, words)) if self.is_open => words.push_str(text),
            _ => self.stretches.push((self.visible.len(), text.to_owned())),
        }
        self.is_open = true;
    }

    /// A space, or the end of a line, a paragraph or a cell.
    pub fn part(&mut self) {
        if !self.visible.ends_with(' ') {
            self.visible.push(' ');
        }
        if self.is_open {
            self.hide(" ");
        }
    }

    /// No visible word has been read yet.
    pub fn is_blank(&self) -> bool {
        self.visible.trim_start().is_empty()
    }

    pub fn count(&self) -> usize {
        self.stretches.len()
    }

    pub fn finish(self) -> Vec<Hidden> {
        let mut hidden = Vec::new();
        for (place, words) in &self.stretches {
            if words.contains(char::is_alphanumeric) {
                let (before, after) = self.visible.split_at(*place);
                let words = words.split_whitespace().collect::<Vec<_>>().join(" ");
                hidden.push(Hidden { words, before: last_words(before), after: first_words(after) });
            }
        }
        hidden
    }
}

fn last_words(text: &str) -> String {
    let (_, end) = text.split_at(text.ceil_char_boundary(text.len().saturating_sub(NEIGHBOUR_BYTES)));
    let mut words: Vec<_> = end.split_whitespace().rev().take(NEIGHBOURS).collect();
    words.reverse();
    words.join(" ")
}

fn first_words(text: &str) -> String {
    let (start, _) = text.split_at(text.floor_char_boundary(NEIGHBOUR_BYTES));
    start.split_whitespace().take(NEIGHBOURS).collect::<Vec<_>>().join(" ")
}
