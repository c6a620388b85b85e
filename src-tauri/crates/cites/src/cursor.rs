//! A place in a text. Each step gives a new place, so a form that does not fit costs nothing to abandon.

pub(crate) const DASHES: &str = "-‐‑‒–—−";
/// In bytes. A bracket that stays open for longer was never closed.
const LONGEST_GROUP: usize = 1500;
/// In bytes. No step goes further, which keeps the time linear whatever the text.
const LONGEST_RUN: usize = 300;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub text: &'a str,
    pub at: usize,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str, at: usize) -> Self {
        Self { text, at }
    }

    pub fn rest(self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn peek(self) -> Option<char> {
        self.rest().chars().next()
    }

    pub fn ahead(self, bytes: usize) -> Self {
        Self { at: self.at + bytes, ..self }
    }

    pub fn until(self, end: Self) -> &'a str {
        self.text[self.at..end.at].trim()
    }

    pub fn skip(self, is_skipped: impl Fn(char) -> bool) -> Self {
        let near = &self.rest()[..self.rest().floor_char_boundary(LONGEST_RUN)];
        self.ahead(near.find(|ch| !is_skipped(ch)).unwrap_or(near.len()))
    }

    pub fn spaced(self) -> Self {
        self.skip(char::is_whitespace)
    }

    /// Whether a letter or digit follows with no space.
    pub fn is_glued(self) -> bool {
        self.peek().is_some_and(char::is_alphanumeric)
    }

    /// The only step that passes over no space.
    pub fn touching(self, literal: &str) -> Option<Self> {
        self.rest().starts_with(literal).then(|| self.ahead(literal.len()))
    }

    pub fn eat(self, literal: &str) -> Option<Self> {
        self.spaced().touching(literal)
    }

    pub fn maybe(self, literal: &str) -> Self {
        self.eat(literal).unwrap_or(self)
    }

    pub fn one_of(self, marks: &str) -> Option<Self> {
        let start = self.spaced();
        start.peek().filter(|ch| marks.contains(*ch)).map(|ch| start.ahead(ch.len_utf8()))
    }

    /// Letters, with any apostrophe among them.
    pub fn word(self) -> Option<(&'a str, Self)> {
        let start = self.spaced();
        let mut end = start.skip(char::is_alphabetic);
        if end.at == start.at {
            return None;
        }
        if let Some(after) = end.touching("'").or(end.touching("’"))
            && after.peek().is_some_and(char::is_alphabetic)
        {
            end = after.skip(char::is_alphabetic);
        }
        Some((start.until(end), end))
    }

    /// One of these words in any case, with its stop.
    pub fn keyword(self, words: &[&str]) -> Option<Self> {
        let (word, end) = self.word()?;
        words.iter().any(|it| it.eq_ignore_ascii_case(word)).then(|| end.touching(".").unwrap_or(end))
    }

    pub fn digits(self) -> Option<(&'a str, Self)> {
        let start = self.spaced();
        let end = start.skip(|ch| ch.is_ascii_digit());
        (end.at > start.at).then(|| (start.until(end), end))
    }

    /// What is in the brackets that open here.
    pub fn group(self) -> Option<(&'a str, Self)> {
        let inside = self.one_of("([")?;
        let (open, close) = if self.eat("(").is_some() { ('(', ')') } else { ('[', ']') };
        let mut depth = 1;
        for (offset, ch) in inside.rest().char_indices().take_while(|(offset, _)| *offset < LONGEST_GROUP) {
            depth += i32::from(ch == open) - i32::from(ch == close);
            if depth == 0 {
                return Some((inside.until(inside.ahead(offset)), inside.ahead(offset + 1)));
            }
        }
        None
    }
}

/// With single spaces.
pub(crate) fn tidy(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
