//! Takes the footnotes out of the body, each whole, and pairs them with their calls.

use std::collections::HashMap;

use locate::TokenKind;

use crate::blocks::{self, Block};
use crate::lines::{Line, spelled};
use crate::margins::quantile;
use crate::{printed, typed};

pub struct Note {
    pub label: String,
    /// The offset of its call.
    pub call: Option<usize>,
    /// That of its call, or else its own.
    pub belongs_at: usize,
    /// Without its number.
    pub lines: Vec<Line>,
}

impl Note {
    pub fn blocks(&self, is_declared: bool) -> Vec<Block<'_>> {
        let mut blocks = match is_declared {
            true => typed::blocks(&self.lines),
            false => printed::blocks(&self.lines, printed::usual_pitch(&self.lines)),
        };
        // Some set every note in from the margin.
        if blocks.first().is_some_and(|first| first.shape != blocks::Shape::Inset) {
            blocks::classify(&mut blocks);
        }
        blocks
    }
}

/// The body, and the notes in the order of their calls.
pub fn part(lines: Vec<Line>) -> (Vec<Line>, Vec<Note>) {
    let (mut body, mut notes): (Vec<Line>, Vec<Note>) = (Vec::new(), Vec::new());
    // The latest call of each label that no note has answered.
    let mut calls: HashMap<String, usize> = HashMap::new();
    for mut line in lines {
        if !line.is_note {
            for token in &line.tokens {
                let marks = match token.kind {
                    TokenKind::Call => &token.text,
                    _ => &token.text[token.text.trim_end_matches(is_dagger).len()..],
                };
                calls.extend(marks.split(',').map(|mark| (label(mark), token.offsets.start)));
            }
            body.push(line);
            continue;
        }
        let start = line.offsets().start;
        if let Some(label) = opening_label(&line, notes.last(), &calls) {
            let call = calls.remove(&label);
            notes.push(Note { label, call, belongs_at: call.unwrap_or(start), lines: Vec::new() });
            line.tokens.remove(0);
            line.text = spelled(&line.tokens);
        } else if notes.is_empty() {
            notes.push(Note { label: String::new(), call: None, belongs_at: start, lines: Vec::new() });
        }
        if let Some(note) = notes.last_mut().filter(|_| !line.tokens.is_empty()) {
            note.lines.push(line);
        }
    }
    set_flush(&mut notes);
    notes.sort_by_key(|note| note.belongs_at);
    (body, notes)
}

fn is_dagger(ch: char) -> bool {
    matches!(ch, '*' | '∗' | '†' | '‡')
}

/// "3" for "³", "[3]" or "3.".
fn label(mark: &str) -> String {
    let plain = |ch| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().zip('0'..='9').find(|pair| pair.0 == ch).map_or(ch, |pair| pair.1);
    mark.trim_matches(['[', ']', '(', ')', '.', '/']).chars().map(plain).collect()
}

/// A number on the baseline may be a volume's, as in "5 U.S.C.", so it must be the one that is due.
fn opening_label(line: &Line, last: Option<&Note>, calls: &HashMap<String, usize>) -> Option<String> {
    let first = line.tokens.first()?;
    let label = label(&first.text);
    if label.is_empty() || first.kind == TokenKind::Call {
        return Some(label).filter(|label| !label.is_empty());
    }
    let number: Option<u32> = label.parse().ok();
    let is_mark = number.is_some() || label.chars().all(is_dagger);
    let Some(last) = last else { return is_mark.then_some(label) };
    let is_next = number.is_some() && last.label.parse::<u32>().ok().and_then(|it| it.checked_add(1)) == number;
    let is_fresh = line.opening.is_some() || last.lines.last().is_none_or(Line::is_finished);
    let is_called = calls.contains_key(&label) && (number.is_some() || line.text.contains(char::is_alphabetic));
    (is_mark && is_fresh && (is_called || is_next)).then_some(label)
}

/// Measures indents from the notes' own edge, since their numbers often hang.
fn set_flush(notes: &mut [Note]) {
    let wrapped = notes.iter().filter_map(|note| match &note.lines[..] {
        [first, second, ..] if !first.is_finished() => Some(second.indent),
        _ => None,
    });
    let edge = quantile(wrapped, 0.5).unwrap_or(0.0);
    for note in notes {
        for (at, line) in note.lines.iter_mut().enumerate() {
            line.indent = if at == 0 { 0.0 } else { (line.indent - edge).max(0.0) };
        }
    }
}
