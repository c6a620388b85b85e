//! The brief's lines, with only the words that a reader sees.

use std::ops::Range;

use locate::{Opening, ProseLine, Text, Token, TokenKind};

use crate::wording::{self, Pattern};

#[derive(Clone, Debug)]
pub struct Line {
    pub page: u32,
    pub baseline: f32,
    pub size: f32,
    pub is_note: bool,
    pub opening: Option<Opening>,
    /// Never empty.
    pub tokens: Vec<Token>,
    /// Without footnote calls.
    pub text: String,
    pub left: f32,
    pub right: f32,
    /// From the left margin.
    pub indent: f32,
    /// To the right margin.
    pub slack: f32,
}

pub fn read(text: &Text, is_seen: &dyn Fn(Range<usize>) -> bool) -> Vec<Line> {
    let mut printed = text.prose_lines();
    // Citelight's own running head is not known for one where there is only one page.
    printed.drain(..printed.iter().position(|line| line.opening.is_some()).unwrap_or(0));
    let (mut lines, mut opening): (Vec<Line>, _) = (Vec::new(), None);
    for mut line in printed {
        opening = line.opening.or(opening);
        let before = lines.iter().rev().take(1).find_map(|line| line.tokens.last());
        line.tokens = seen(line.tokens, before.map_or("", |token| &token.text), is_seen);
        if let Some(line) = Line::new(line).filter(|line| !is_furniture(&line.text)) {
            lines.push(Line { opening: opening.take(), ..line });
        }
    }
    lines
}

/// A brief from a research service has star pages of its own, which are left out. Those that it cites are words.
fn seen(tokens: Vec<Token>, word_before: &str, is_seen: &dyn Fn(Range<usize>) -> bool) -> Vec<Token> {
    static LEADS_TO_PAGE: Pattern = Pattern::new(r"^at$|[0-9][,–-]$|^[–-]$");
    let (mut kept, mut space): (Vec<Token>, bool) = (Vec::with_capacity(tokens.len()), false);
    for mut token in tokens {
        space |= token.after_space;
        if token.kind == TokenKind::StarPage && LEADS_TO_PAGE.is_in(kept.last().map_or(word_before, |it| &it.text)) {
            token.kind = TokenKind::Word;
        }
        if token.kind != TokenKind::StarPage && is_seen(token.offsets.clone()) {
            token.after_space = std::mem::take(&mut space);
            kept.push(token);
        }
    }
    kept
}

/// What is known by its words, even where it does not recur: a filing stamp, a typed rule, the slashes that fill a page.
fn is_furniture(text: &str) -> bool {
    static STAMP: Pattern = Pattern::new(
        r"^(?:USCA[0-9]* |Appellate )?(?:Case|Appeal):? .*(?:Doc|ECF|Dkt|ID).* (?:Page:? [0-9]|PageID)|^(?:/ ?){2,}$|^[_—–─-]{4,}$",
    );
    STAMP.is_in(text)
}

impl Line {
    fn new(line: ProseLine) -> Option<Self> {
        let ProseLine { page, baseline, size, is_note, opening, tokens } = line;
        let (left, right) = (tokens.first()?.left, tokens.last()?.right);
        let text = spelled(&tokens);
        Some(Self { page, baseline, size, is_note, opening, tokens, text, left, right, indent: 0.0, slack: 0.0 })
    }

    pub fn offsets(&self) -> Range<usize> {
        self.tokens.first().map_or(0, |it| it.offsets.start)..self.tokens.last().map_or(0, |it| it.offsets.end)
    }

    pub fn is_finished(&self) -> bool {
        wording::is_finished(&self.text)
    }

    /// How far below another line it stands, if they are on one page.
    pub fn below(&self, other: &Self) -> Option<f32> {
        (self.page == other.page).then_some(self.baseline - other.baseline)
    }
}

pub fn spelled(tokens: &[Token]) -> String {
    let mut text = String::new();
    for token in tokens.iter().filter(|token| token.kind == TokenKind::Word) {
        if token.after_space && !text.is_empty() {
            text.push(' ');
        }
        text.push_str(&token.text);
    }
    text
}
