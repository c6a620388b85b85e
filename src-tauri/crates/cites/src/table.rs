//! Reporters, codes and journals, looked up by their letters and digits so that spacing and stops do not matter.

use std::collections::HashSet;
use std::sync::LazyLock;

use crate::cursor::Cursor;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Case,
    /// Its volume is a year, and its page the decision's number.
    Neutral,
    Law,
    Journal,
}

#[derive(Debug)]
pub(crate) struct Entry {
    pub key: &'static str,
    pub class: Class,
    pub standard: &'static str,
    pub first_year: Option<u16>,
    pub last_year: Option<u16>,
}

/// In the order of their keys, and of preference within a key.
static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| include_str!("../data/reporters.tsv").lines().skip(1).filter_map(entry).collect());

static ABBREVIATIONS: LazyLock<HashSet<&str>> =
    LazyLock::new(|| include_str!("../data/abbreviations.txt").lines().skip(1).collect());

fn entry(line: &'static str) -> Option<Entry> {
    let mut fields = line.split('\t');
    let key = fields.next()?;
    let class = match fields.next()? {
        "case" => Class::Case,
        "neutral" => Class::Neutral,
        "law" => Class::Law,
        _ => Class::Journal,
    };
    let standard = fields.next()?;
    let mut year = || fields.next()?.parse().ok();
    Some(Entry { key, class, standard, first_year: year(), last_year: year() })
}

/// Letters and digits, in lower case.
pub(crate) fn key(text: &str) -> String {
    text.chars().filter(|ch| ch.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(crate) fn is_abbreviation(key: &str) -> bool {
    ABBREVIATIONS.contains(key)
}

/// None if no key so much as begins with this.
pub(crate) fn entries(key: &str) -> Option<&'static [Entry]> {
    let from = &ENTRIES[ENTRIES.partition_point(|entry| entry.key < key)..];
    let same = from.iter().take_while(|entry| entry.key == key).count();
    from.first().filter(|entry| entry.key.starts_with(key)).map(|_| &from[..same])
}

/// Each listed name that begins here, with its end. The longest is first.
pub(crate) fn names_at(start: Cursor) -> Vec<(&'static [Entry], Cursor)> {
    let (mut names, mut spelt, mut at, mut is_open) = (Vec::new(), String::new(), start, false);
    if !start.spaced().peek().is_some_and(char::is_uppercase) {
        return names;
    }
    loop {
        if let Some((word, end)) = at.word() {
            let is_ordinal = at.is_glued() && spelt.ends_with(|ch: char| ch.is_ascii_digit());
            spelt += &if is_ordinal && matches!(word, "nd" | "rd") { "d".to_owned() } else { key(word) };
            at = end;
        } else if let Some((digits, end)) = at.digits() {
            spelt += digits;
            at = end;
        } else {
            break;
        }
        let Some(same) = entries(&spelt) else { break };
        at = at.touching(".").unwrap_or(at);
        if let Some(closed) = at.touching(")").filter(|_| is_open) {
            (at, is_open) = (closed, false);
        }
        if !same.is_empty() && !is_open {
            names.push((same, at));
        }
        if let Some(opened) = at.eat("(") {
            (at, is_open) = (opened, true);
        }
        at = at.maybe("&");
    }
    names.reverse();
    names
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_list_is_whole_and_in_order() {
        assert_eq!(super::ENTRIES.len(), include_str!("../data/reporters.tsv").lines().count() - 1);
        assert!(super::ENTRIES.is_sorted_by_key(|entry| entry.key));
    }
}
