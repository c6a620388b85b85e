//! Whether a hyphen at a line's end is part of the word, judged by how the brief spells its words elsewhere.

use std::collections::BTreeSet;

use crate::lines::Line;

/// First halves that keep their hyphen.
const HYPHENATED: [&str; 12] =
    ["self", "well", "quasi", "cross", "half", "ill", "so", "third", "twenty", "thirty", "forty", "fifty"];
/// Words that are also the start of many longer ones.
const PREFIXES: [&str; 14] = [
    "over", "under", "with", "there", "where", "here", "counter", "inter", "fore", "some", "every", "never", "out",
    "for",
];
/// Words that are also the end of many longer ones.
const SUFFIXES: [&str; 12] =
    ["able", "less", "ship", "ward", "wise", "hood", "ever", "ally", "out", "age", "not", "her"];
/// Second halves that take a hyphen after any word.
const QUALIFIERS: [&str; 8] = ["based", "related", "specific", "neutral", "called", "settled", "established", "known"];

pub struct Spelling {
    /// In lower case: each word that is printed whole, and each pair that is printed with a hyphen between.
    words: BTreeSet<String>,
    /// Word processors do not break words unless they are asked to.
    breaks_words: bool,
}

pub fn is_hyphen(ch: char) -> bool {
    matches!(ch, '-' | '\u{2010}' | '\u{2011}' | '\u{ad}')
}

impl Spelling {
    pub fn of<'a>(lines: impl Iterator<Item = &'a Line>) -> Self {
        let (mut words, mut broken) = (BTreeSet::new(), Vec::new());
        let mut head: Option<String> = None;
        for line in lines {
            let text = line.text.to_lowercase().replace(is_hyphen, "-");
            let mut whole: Vec<&str> = text.split(' ').collect();
            if let Some(head) = head.take() {
                broken.push(head + first_letters(whole.remove(0)));
            }
            if let Some(rest) = text.strip_suffix('-').filter(|rest| rest.ends_with(char::is_alphabetic)) {
                head = Some(last_letters(rest).to_owned());
                whole.pop();
            }
            for word in whole.iter().flat_map(|word| word.split(|ch: char| !ch.is_alphabetic() && ch != '-')) {
                let parts: Vec<&str> = word.split('-').collect();
                words.extend(parts.windows(2).map(|pair| pair.join("-")));
                words.extend(parts.into_iter().map(str::to_owned));
            }
        }
        let mended = broken.iter().filter(|word| words.contains(*word)).count();
        Self { breaks_words: mended > 0 && mended * 5 >= broken.len(), words }
    }

    /// `before` leads up to the hyphen, and `after` opens the next line.
    pub fn keeps_hyphen(&self, before: &str, after: &str) -> bool {
        let (written_head, written_tail) = (last_letters(before), first_letters(after));
        let (head, tail) = (written_head.to_lowercase(), written_tail.to_lowercase());
        if head.chars().count() < 2 || tail.chars().count() < 2 {
            return true;
        }
        let joined = format!("{head}{tail}");
        if self.words.contains(&format!("{head}-{tail}")) {
            return true;
        }
        if self.words.contains(&joined) {
            return false;
        }
        let is_name = written_head.ends_with(char::is_lowercase) && written_tail.starts_with(char::is_uppercase);
        let is_suspended = after == "and" || (after == "or" && ["pre", "post"].contains(&&*head));
        if is_name || is_suspended || QUALIFIERS.contains(&&*tail) {
            return true;
        }
        if !self.breaks_words {
            return !is_ending(&tail);
        }
        let stem: String = joined.chars().take(head.chars().count() + 4).collect();
        if is_ending(&tail) || self.has_word_from(&stem) {
            return false;
        }
        let is_word =
            |half: &str, affixes: &[&str]| half.len() > 2 && self.words.contains(half) && !affixes.contains(&half);
        let in_compound = before[..before.len() - written_head.len()].ends_with(is_hyphen)
            || after[written_tail.len()..].starts_with(is_hyphen);
        // Nothing long is built on a word that has its ending already: "government-administered".
        let is_complete = head.len() >= 8 && ["ment", "tion", "ing"].iter().any(|ending| head.ends_with(ending));
        (is_complete && tail.len() >= 7)
            || (HYPHENATED.contains(&&*head) && tail.len() > 4)
            || (is_word(&head, &PREFIXES) && is_word(&tail, &SUFFIXES))
            || (in_compound && self.words.contains(&head) && self.words.contains(&tail))
    }

    fn has_word_from(&self, stem: &str) -> bool {
        self.words.range(stem.to_owned()..).next().is_some_and(|word| word.starts_with(stem))
    }
}

/// No word by itself.
fn is_ending(tail: &str) -> bool {
    let ending = tail.strip_suffix('s').unwrap_or(tail);
    ["tion", "sion", "tional", "ment", "ing", "ly", "ed", "ity", "ty", "tive", "ble", "ance", "ence", "nes"]
        .contains(&ending)
}

fn first_letters(text: &str) -> &str {
    &text[..text.len() - text.trim_start_matches(char::is_alphabetic).len()]
}

fn last_letters(text: &str) -> &str {
    &text[text.trim_end_matches(char::is_alphabetic).len()..]
}
