//! Writes each paragraph's words on one line.

use std::collections::HashMap;

use locate::{Token, TokenKind};

use crate::blocks::{Block, Kind};
use crate::hyphens::{Spelling, is_hyphen};
use crate::notes::Note;
use crate::places::Places;
use crate::{Footnote, Paragraph};

pub struct Writer<'a> {
    spelling: Spelling,
    places: Places<'a>,
    paragraphs: Vec<Paragraph>,
    /// For the offset of each call so far, its paragraph and byte.
    calls: HashMap<usize, (usize, usize)>,
}

impl<'a> Writer<'a> {
    pub fn new(spelling: Spelling, places: Places<'a>) -> Self {
        Self { spelling, places, paragraphs: Vec::new(), calls: HashMap::new() }
    }

    pub fn body(&mut self, block: &Block) {
        if block.kind == Kind::Heading {
            self.places.pass_heading(&block.text);
        }
        self.write(block, None);
    }

    pub fn note(&mut self, note: &Note, blocks: &[Block]) {
        let call = note.call.and_then(|offset| self.calls.get(&offset).copied());
        for block in blocks {
            self.write(block, Some(Footnote { label: note.label.clone(), call }));
        }
    }

    pub fn finish(self) -> Vec<Paragraph> {
        self.paragraphs
    }

    fn write(&mut self, block: &Block, footnote: Option<Footnote>) {
        if block.text.trim().is_empty() {
            return;
        }
        let label = footnote.as_ref().map_or(String::new(), |note| note.label.clone());
        let (is_block_quote, is_heading) = (block.kind == Kind::Quotation, block.kind == Kind::Heading);
        let mut paragraph = Paragraph { is_block_quote, is_heading, footnote, ..Paragraph::default() };
        let mut page = None;
        for line in block.lines {
            let (mut opens_line, mut after_call) = (true, false);
            for token in &line.tokens {
                if token.kind == TokenKind::Call {
                    self.calls.insert(token.offsets.start, (self.paragraphs.len(), paragraph.text.len()));
                    after_call = true;
                    continue;
                }
                let is_parted = std::mem::take(&mut after_call)
                    && token.text.starts_with(char::is_alphabetic)
                    && !paragraph.text.ends_with(['—', '(']);
                let is_spaced = match std::mem::take(&mut opens_line) {
                    true => self.turn_line(&mut paragraph, &token.text),
                    false => token.after_space || is_parted,
                };
                let start = push(&mut paragraph, token, is_spaced);
                if token.text.ends_with(['*', '∗', '†', '‡']) {
                    self.calls.insert(token.offsets.start, (self.paragraphs.len(), paragraph.text.len()));
                }
                if page.replace(line.page) != Some(line.page) {
                    let place = self.places.name(line.page, &label);
                    if paragraph.places.last().is_none_or(|last| last.1 != place) {
                        paragraph.places.push((start, place));
                    }
                }
            }
        }
        self.paragraphs.push(paragraph);
    }

    /// Takes off a hyphen that only broke a word, and says whether a space stands for the line's end.
    fn turn_line(&self, paragraph: &mut Paragraph, next: &str) -> bool {
        let word = paragraph.words.last().and_then(|word| paragraph.text.get(word.0.clone())).unwrap_or_default();
        let Some(last) = word.chars().next_back() else { return false };
        let head = &word[..word.len() - last.len_utf8()];
        if head.is_empty() || !is_hyphen(last) {
            let clings = matches!(last, '—' | '–' | '/') && !head.is_empty();
            return !(clings || (next.starts_with('—') && next != "—"));
        }
        if self.spelling.keeps_hyphen(head, next) {
            // "pre- and post-trial"
            return matches!(next, "and" | "or") && !head.contains(is_hyphen);
        }
        paragraph.text.pop();
        if let Some((bytes, _)) = paragraph.words.last_mut() {
            bytes.end = paragraph.text.len();
        }
        false
    }
}

/// Gives the byte at which it starts. The halves of a broken word stay two, for a page's foot may lie between them.
fn push(paragraph: &mut Paragraph, token: &Token, is_spaced: bool) -> usize {
    if is_spaced && !paragraph.text.is_empty() {
        paragraph.text.push(' ');
    }
    let start = paragraph.text.len();
    paragraph.text.push_str(&token.text);
    paragraph.words.push((start..paragraph.text.len(), token.offsets.clone()));
    start
}
