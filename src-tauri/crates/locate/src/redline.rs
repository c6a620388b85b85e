//! The difference between a quotation and its source, word by word.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag};

use crate::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ChangeKind {
    Same,
    OnlyInQuote,
    OnlyInSource,
}

/// A run of words. A space belongs between one change and the next.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Change {
    pub kind: ChangeKind,
    pub text: String,
}

/// Spacing and the style of quotation marks and dashes are not shown as changes.
pub fn redline(quote: &str, source: &str) -> Vec<Change> {
    let (quote, source): (Vec<&str>, Vec<&str>) =
        (quote.split_whitespace().collect(), source.split_whitespace().collect());
    let unstyled = |words: &[&str]| words.iter().map(|word| unstyled(word)).collect::<Vec<_>>();
    let (old, new) = (unstyled(&quote), unstyled(&source));
    let mut changes: Vec<Change> = Vec::new();
    let mut add = |kind: ChangeKind, words: &[&str]| match changes.last_mut() {
        _ if words.is_empty() => {}
        Some(last) if last.kind == kind => last.text = format!("{} {}", last.text, words.join(" ")),
        _ => changes.push(Change { kind, text: words.join(" ") }),
    };
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old, &new) {
        let (tag, from, to) = operation.as_tag_tuple();
        if tag == DiffTag::Equal || old[from.clone()].concat() == new[to.clone()].concat() {
            add(ChangeKind::Same, &source[to]);
        } else {
            add(ChangeKind::OnlyInQuote, &quote[from]);
            add(ChangeKind::OnlyInSource, &source[to]);
        }
    }
    changes
}

fn unstyled(word: &str) -> String {
    let mut plain = String::new();
    for ch in word.chars() {
        match ch {
            _ if fold::is_quote(ch) && plain.ends_with('\'') => {}
            _ if fold::is_dash(ch) && plain.ends_with('-') => {}
            _ if fold::is_quote(ch) => plain.push('\''),
            _ if fold::is_dash(ch) => plain.push('-'),
            _ => fold::as_drawn(ch, |letter| plain.push(letter)),
        }
    }
    plain
}
