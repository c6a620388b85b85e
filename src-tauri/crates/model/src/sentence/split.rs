//! A paragraph's plain text, and where its sentences end.

use std::ops::Range;

/// A capitalised word of up to this many letters, before a period, may be an abbreviation such as "Transp."
const LONGEST_ABBREVIATION: usize = 7;
/// Lower-case words whose period ends no sentence.
const ABBREVIATIONS: &str = "v vs op cf al p pp n nn no ed eds cert rel seq art cl ch pt para sec app supp etc viz \
                             mem ft lb approx";
/// No footnote has a longer label, in bytes.
const LONGEST_LABEL: usize = 40;

pub(super) struct Plain {
    pub text: String,
    pub label: Option<String>,
    pub calls: Vec<(String, usize)>,
}

/// Without emphasis, line breaks or footnote calls, whose numbers change whenever a note is added.
pub(super) fn plain(markdown: &str) -> Plain {
    let mut plain = Plain { text: String::new(), label: None, calls: Vec::new() };
    for line in markdown.lines() {
        let mut rest = line.trim_start_matches(['>', '#', ' ', '\t']);
        rest = rest.strip_prefix("- ").unwrap_or(rest);
        while let Some(letter) = rest.chars().next() {
            if let Some((label, after)) = footnote_mark(rest) {
                match after.strip_prefix(':').filter(|_| plain.text.is_empty()) {
                    Some(note) => (plain.label, rest) = (Some(label.to_owned()), note),
                    None => {
                        plain.calls.push((label.to_owned(), plain.text.len()));
                        rest = after;
                    }
                }
                continue;
            }
            push(&mut plain.text, letter);
            rest = &rest[letter.len_utf8()..];
        }
        push(&mut plain.text, ' ');
    }
    plain.text.truncate(plain.text.trim_end().len());
    plain
}

fn push(text: &mut String, letter: char) {
    match letter {
        '*' | '_' | '\\' | '\u{feff}' => {}
        _ if !letter.is_whitespace() => text.push(letter),
        _ if text.is_empty() || text.ends_with(' ') => {}
        _ => text.push(' '),
    }
}

/// The label of a leading `[^1]`, and what follows it.
fn footnote_mark(text: &str) -> Option<(&str, &str)> {
    let rest = text.strip_prefix("[^")?;
    let end = rest.bytes().take(LONGEST_LABEL).position(|byte| byte == b']')?;
    Some((&rest[..end], &rest[end + 1..]))
}

/// No sentence ends inside a quotation or parentheses. A missed end only makes a verdict stand on more.
pub(super) fn sentences(text: &str) -> Vec<Range<usize>> {
    let (mut sentences, mut start, mut nesting) = (Vec::new(), 0, Nesting::default());
    for (at, letter) in text.char_indices() {
        nesting.read(letter);
        if letter == ' ' && nesting.is_outside() && ends_sentence(&text[start..at], &text[at + 1..]) {
            sentences.push(start..at);
            start = at + 1;
        }
    }
    sentences.push(start..text.len());
    sentences
}

fn ends_sentence(before: &str, after: &str) -> bool {
    let closed = before.trim_end_matches(['”', '’', '"', '\'', ')', ']']);
    let Some(words) = closed.strip_suffix(['.', '?', '!']) else { return false };
    let is_sure = closed.len() < before.len() || !closed.ends_with('.');
    let word = words.rsplit(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
    let is_whole_word = match word {
        "" | "Id" | "id" | "Ibid" => true,
        _ if word.starts_with(char::is_uppercase) => word.chars().count() > LONGEST_ABBREVIATION,
        _ if word.starts_with(char::is_numeric) => true,
        _ => word.len() > 1 && !ABBREVIATIONS.split(' ').any(|it| it == word),
    };
    let opens = after.starts_with(|letter: char| letter.is_uppercase() || "“\"".contains(letter));
    let opens_citation = ["Id.", "See ", "Cf. ", "But see ", "Accord "].iter().any(|signal| after.starts_with(signal));
    opens_citation || (opens && (is_sure || is_whole_word))
}

/// Those outside quotations and parentheses.
pub(super) fn semicolons(text: &str) -> Vec<usize> {
    let (mut found, mut nesting) = (Vec::new(), Nesting::default());
    for (at, letter) in text.char_indices() {
        nesting.read(letter);
        if letter == ';' && nesting.is_outside() {
            found.push(at);
        }
    }
    found
}

pub(super) fn outside_parentheses(text: &str) -> String {
    let (mut outside, mut nesting) = (String::new(), Nesting::default());
    for letter in text.chars() {
        nesting.read(letter);
        outside.push(if nesting.parentheses == 0 { letter } else { ' ' });
    }
    outside
}

#[derive(Default)]
struct Nesting {
    parentheses: usize,
    curly: usize,
    straight: bool,
}

impl Nesting {
    fn read(&mut self, letter: char) {
        match letter {
            '(' => self.parentheses += 1,
            ')' => self.parentheses = self.parentheses.saturating_sub(1),
            '“' => self.curly += 1,
            '”' => self.curly = self.curly.saturating_sub(1),
            '"' => self.straight = !self.straight,
            _ => {}
        }
    }

    fn is_outside(&self) -> bool {
        self.parentheses == 0 && self.curly == 0 && !self.straight
    }
}
