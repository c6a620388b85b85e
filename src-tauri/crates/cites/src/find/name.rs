//! The name of a case, read backwards from its citation.

use crate::cursor::tidy;
use crate::words::{self, Word, is_among};

const MOST_WORDS: usize = 24;
/// Words in lower case that may stand inside the first party's name.
const JOINERS: &str = "of for the de del la le du van von der den y ex rel et al ux dba";
/// The second party is bounded on both sides, so it may hold more.
const LATER_JOINERS: &str = "and in on to at by a an with against etc re";
/// They follow a comma inside a name.
const SUFFIXES: &str =
    "inc llc ltd lp llp lllp pllc plc pc pa na sa nv bv ag gmbh co corp jr sr et fsb ii iii local spa usa aflcio";

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub start: usize,
    pub written: String,
    /// Empty unless it is a whole name: "A v. B", "In re A".
    pub parties: Vec<String>,
}

impl Name {
    /// Whether a short name is surely a party's, and not merely the words before a citation: "the Second Circuit, 1 F.3d 2".
    pub fn is_party(&self, text: &str) -> bool {
        let is_apart = words::before(text, 0, self.start).next().is_none_or(|it| it.is_last() || it.is_opener());
        let is_other = |word: &str| is_among("court circuit opinion order decision op panel", &crate::table::key(word));
        is_apart && self.written.contains(char::is_lowercase) && !self.written.split(' ').any(is_other)
    }
}

/// The whole or short name that ends at `end`.
pub(crate) fn before(text: &str, floor: usize, end: usize) -> Option<Name> {
    let head = text.get(floor..end)?.trim_end();
    let end = floor + head.strip_suffix(',').unwrap_or(head).trim_end().len();
    whole(text, floor, end).or_else(|| {
        let start = party_start(text, floor, end)?;
        Some(Name { start, written: tidy(&text[start..end]), parties: Vec::new() })
    })
}

fn whole(text: &str, floor: usize, end: usize) -> Option<Name> {
    let mut words = words::before(text, floor, end).take(MOST_WORDS).peekable();
    let (mut second, mut unsure_stops) = (end, 0);
    while let Some(word) = words.next() {
        let name = |start: usize, parties: &[&str]| {
            let parties = parties.iter().map(|party| tidy(party.trim_end_matches([',', ' ']))).collect();
            Some(Name { start, written: tidy(&text[start..end]), parties })
        };
        let previous = words.peek().copied();
        // A bankruptcy case adds "(In re Cole)" to its parties.
        let is_aside = |first: &Word| first.is_first && text[..end].ends_with(')');
        if second < end && is_versus(&word) {
            let start = party_start(text, floor, word.start)?;
            return name(start, &[&text[start..word.start], &text[second..end]]);
        }
        if let Some(first) = previous.filter(|first| second < end && is_procedural(first, &word) && !is_aside(first)) {
            return name(first.start, &[&text[second..end]]);
        }
        if word.is_last() && !word.text.trim_end_matches(',').ends_with(')') {
            // A short word with a stop may be an abbreviation that is in no list.
            unsure_stops += 1;
            if unsure_stops > 2
                || !word.is_capitalised()
                || !word.text.ends_with('.')
                || word.text.len() > 9
                || (second < end && ends_sentence(text, second, end))
            {
                return None;
            }
        }
        let is_joiner = is_among(JOINERS, &word.key()) || is_among(LATER_JOINERS, &word.key()) || word.text == "&";
        let is_named = word.is_capitalised() || word.text.contains(|ch: char| ch.is_ascii_digit());
        let is_bracketed = word.is_first && text[word.start..end].contains(')');
        let begins_anew = word.is_capitalised() && word.is_opener() && previous.is_none_or(|it| it.is_last());
        // "Ames v. Bell and Cole, 1 U.S. 1" is one name, but "Ames v. Bell, and in Cole, 1 U.S. 1" is two.
        let joins_clause = !is_named && word.text != "et" && previous.is_some_and(|it| it.has_comma());
        if !(is_named || is_joiner && second < end || word.key() == "al")
            || (word.is_first && !is_bracketed)
            || begins_anew
            || (joins_clause && !word.text.contains('/'))
        {
            return None;
        }
        second = word.start;
    }
    None
}

/// In "…Ames v. Bell. Cole, 1 U.S. at 2" one plain word follows the stop, where a name would go on to "Co." or the like.
fn ends_sentence(text: &str, next: usize, end: usize) -> bool {
    let rest = &text[next..end];
    !rest.contains([' ', '.']) && !is_among(SUFFIXES, &crate::table::key(rest))
}

fn is_versus(word: &Word) -> bool {
    matches!(word.text, "v." | "v" | "vs." | "vs" | "versus" | "v.,")
}

fn is_procedural(first: &Word, second: &Word) -> bool {
    matches!(
        (first.text, second.text.trim_end_matches(':')),
        ("In" | "in", "re" | "Re") | ("Ex" | "ex", "parte" | "Parte") | ("Matter", "of")
    )
}

fn party_start(text: &str, floor: usize, end: usize) -> Option<usize> {
    let joins = |word: &Word, after: &str| {
        let next = after.split([' ', ',']).next().unwrap_or("");
        if word.has_comma() {
            let follows_and = words::before(text, floor, word.start).next().is_some_and(|it| it.text == "&");
            let is_firm = word.is_capitalised() && (follows_and || after.split(' ').take(4).any(|it| it == "&"));
            return after.is_empty() || is_firm || is_among(SUFFIXES, &crate::table::key(next));
        }
        let is_number = word.text.chars().all(|ch| ch.is_ascii_digit());
        // "of the" joins, but "the Constitution the Ames court" does not.
        let follows_of = || words::before(text, floor, word.start).next().is_some_and(|it| it.text == "of");
        match word.text {
            "the" => follows_of(),
            "&" => true,
            _ => is_number || is_among(JOINERS, &word.key()),
        }
    };
    let mut start = words::title_start(text, floor, end, 14, joins)?;
    if let Some(unlisted) = unlisted_abbreviation(text, floor, start, end) {
        let earlier = words::title_start(text, floor, unlisted.start, 6, joins).filter(|_| !unlisted.is_first);
        start = earlier.unwrap_or(unlisted.start);
    }
    start = with_address(text, floor, start);
    // "The" begins a sentence more often than a name.
    Some(text[start..end].strip_prefix("The ").map_or(start, |rest| end - rest.len()))
}

/// The numbers of "14 Penn Plaza LLC" and "511 W. 232nd Owners Corp.". One just after a sentence may be a footnote's call.
fn with_address(text: &str, floor: usize, name: usize) -> usize {
    let mut start = name;
    for word in words::before(text, floor, name).take(3) {
        let digits = word.text.trim_end_matches(char::is_lowercase);
        let is_number = !digits.is_empty() && digits.chars().all(|ch| ch.is_ascii_digit());
        let is_introduced = || {
            word.is_first
                || words::before(text, floor, word.start)
                    .next()
                    .is_some_and(|it| it.is_opener() || it.text.ends_with(';'))
        };
        if is_number && (digits.len() < word.text.len() || start < name || is_introduced()) {
            start = word.start;
        } else if !matches!(word.text, "N." | "S." | "E." | "W.") {
            break;
        }
        if word.is_first {
            break;
        }
    }
    start
}

/// The "Petrol." of "Am. Petrol. Inst.": an abbreviation follows it, and no prose leads up to it.
fn unlisted_abbreviation(text: &str, floor: usize, start: usize, end: usize) -> Option<Word<'_>> {
    let next = text[start..end].split_whitespace().next()?.trim_end_matches(',');
    let mut before = words::before(text, floor, start);
    let word = before.next().filter(|word| word.text.ends_with('.') && word.text.len() <= 8 && !word.is_opener())?;
    let is_plain =
        word.text.starts_with(char::is_uppercase) && word.text.trim_end_matches('.').chars().all(char::is_alphabetic);
    let is_after_prose =
        !word.is_first && before.next().is_some_and(|it| it.text.ends_with(char::is_alphabetic) && it.key() != "see");
    (next.ends_with('.') && is_plain && !is_after_prose).then_some(word)
}

/// "A v. B" in running text, where the "v." is the word given. The second party ends with its capitals.
pub(crate) fn around(text: &str, floor: usize, versus: &Word) -> Option<Name> {
    let from = versus.start + versus.text.len();
    let mut end = None;
    for piece in text[from..].split_whitespace().take(8) {
        let word = Word { start: piece.as_ptr().addr() - text.as_ptr().addr(), text: piece, is_first: false };
        if word.is_capitalised() && !piece.starts_with(['(', '“', '"']) {
            let marks: &[char] = if word.is_last() { &['.', ',', ';', ':', ')'] } else { &[','] };
            end = Some(word.start + piece.trim_end_matches(marks).len());
        } else if !matches!(piece, "of" | "&") {
            break;
        }
        if word.is_last() || word.has_comma() {
            break;
        }
    }
    whole(text, floor, end?)
}
