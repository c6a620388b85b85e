//! Words and punctuation, with typography folded. A quotation and its source are cut up alike.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::marks::{is_quote_mark, is_single};
use crate::prose::Span;

#[derive(Debug, Clone)]
pub(crate) struct Token {
    /// Folded for comparison. A word keeps the brackets that touch it.
    pub key: String,
    /// In lower case and without brackets.
    pub word: String,
    /// Its own characters in the string.
    pub span: Span,
    /// With the quotation marks around it and the space after it.
    pub shown: Span,
    /// A quotation mark touches its end.
    pub ends_quotation: bool,
}

impl Token {
    pub fn is_word(&self) -> bool {
        self.word.starts_with(char::is_alphanumeric)
    }

    pub fn is_one_of(&self, marks: &str) -> bool {
        !self.is_word() && marks.contains(self.key.as_str())
    }
}

/// Quotation marks yield no token: nesting changes them, and a brief may leave them out.
pub(crate) fn tokens(text: &str) -> Vec<Token> {
    let mut found: Vec<Token> = Vec::new();
    let mut in_word = false;
    let mut shown_from = 0;
    let mut characters = text.char_indices().peekable();
    while let Some((at, c)) = characters.next() {
        let end = at + c.len_utf8();
        let joins = |c: char| c.is_alphanumeric() || is_combining_mark(c) || "[]".contains(c);
        let is_apostrophe = is_single(c) && in_word && characters.peek().is_some_and(|&(_, next)| joins(next));
        if matches!(c, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}') {
            continue;
        }
        if c.is_whitespace() || (is_quote_mark(c) && !is_apostrophe) {
            in_word = false;
            if c.is_whitespace() {
                shown_from = end;
            }
            continue;
        }
        // "1,000" and "2.5" are each one word, so that "$1" is not a quotation of "$1,000".
        let in_number = ",.".contains(c)
            && found.last().is_some_and(|last| last.key.ends_with(|c: char| c.is_ascii_digit()))
            && characters.peek().is_some_and(|(_, next)| next.is_ascii_digit());
        let in_dash = c == '-' && found.last().is_some_and(|last| last.key == "-" && last.span.end == at);
        // A footnote's number is often set against its first word: "6The".
        let after_number = c.is_uppercase()
            && found.last().is_some_and(|last| last.key.len() <= 3 && last.key.chars().all(|c| c.is_ascii_digit()))
            && characters.peek().is_some_and(|(_, next)| next.is_lowercase());
        in_word &= !after_number;
        let continues = in_dash || (in_word && (joins(c) || is_apostrophe || in_number));
        in_word = !in_dash && (continues || joins(c));
        if !continues {
            let start = if found.last().is_none_or(|last| last.span.end <= shown_from) { shown_from } else { at };
            if let Some(last) = found.last_mut() {
                last.shown.end = start;
            }
            found.push(Token {
                key: String::new(),
                word: String::new(),
                span: at..end,
                shown: start..text.len(),
                ends_quotation: false,
            });
        }
        if let Some(token) = found.last_mut() {
            token.span.end = end;
            if !in_dash {
                fold(c, &mut token.key);
            }
        }
    }
    for token in &mut found {
        if !token.key.is_ascii() {
            token.key = token.key.nfc().collect();
        }
        token.word = token.key.to_lowercase();
        token.word.retain(|c| !matches!(c, '[' | ']'));
        token.ends_quotation = text.get(token.span.end..).is_some_and(|rest| rest.starts_with(is_quote_mark));
    }
    found
}

fn fold(c: char, key: &mut String) {
    match c {
        '‐'..='―' | '−' => key.push('-'),
        '…' | 'ﬀ'..='ﬆ' => key.extend(std::iter::once(c).nfkc()),
        _ if is_single(c) => key.push('\''),
        _ => key.push(c),
    }
}

/// The text that these tokens came from.
pub(crate) fn shown<'a>(text: &'a str, tokens: &[Token]) -> &'a str {
    let span = tokens.first().zip(tokens.last()).map(|(first, last)| first.shown.start..last.shown.end);
    span.and_then(|span| text.get(span)).unwrap_or_default()
}

pub(crate) fn count_words(tokens: &[Token]) -> usize {
    tokens.iter().filter(|token| token.is_word()).count()
}
