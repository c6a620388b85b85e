//! Whether two spellings name one code: "Gov't Code" and "Government Code".

use super::names::is_same_word;
use crate::table::key;
use crate::words::{is_abbreviated, is_among};

pub(super) fn are_same(one: &str, other: &str) -> bool {
    let (one, other) = (words(one), words(other));
    one.len() == other.len() && one.iter().zip(&other).all(|(a, b)| a == b || shortens(a, b) || shortens(b, a))
}

fn words(code: &str) -> Vec<String> {
    let mut words: Vec<String> = code.split([' ', '.']).map(key).collect();
    words.retain(|word| !word.is_empty() && !is_among("of and ann annotated", word));
    // "Federal Rules of Evidence, Rule 702".
    words.pop_if(|last| last == "rule");
    for word in words.iter_mut().filter(|word| *word == "rules") {
        word.pop();
    }
    words
}

/// "Mo." does not shorten "Mont.", nor title 2 title 28.
fn shortens(short: &str, long: &str) -> bool {
    short.len() < long.len()
        && long.chars().all(char::is_alphabetic)
        && !is_abbreviated(long)
        && (long.starts_with(short) || is_same_word(short, long))
}
