//! A paragraph's lines, and whether it is a heading, a block quotation or plain text.

use std::ops::Range;

use crate::lines::Line;
use crate::margins::quantile;
use crate::wording::{self, Pattern};

/// In bytes.
const LONGEST_HEADING: usize = 400;

/// How a paragraph stands on the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Flush,
    /// Every line is set in.
    Inset,
    /// One indented line, which could be a whole quotation or the first line of a paragraph.
    OneLine,
    Hanging,
    Centred,
    /// The file says that it is one.
    Heading,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    Heading,
    Quotation,
}

#[derive(Debug)]
pub struct Block<'a> {
    /// Never empty.
    pub lines: &'a [Line],
    /// The lines with a space between them, to judge by.
    pub text: String,
    pub shape: Shape,
    pub kind: Kind,
}

impl<'a> Block<'a> {
    pub fn new(lines: &'a [Line], shape: Shape) -> Self {
        let text = lines.iter().map(|line| line.text.as_str()).collect::<Vec<_>>().join(" ");
        Self { lines, text, shape, kind: Kind::Text }
    }

    pub fn offsets(&self) -> Range<usize> {
        self.lines[0].offsets().start..self.lines[self.lines.len() - 1].offsets().end
    }

    /// Of a list.
    fn is_item(&self) -> bool {
        self.kind == Kind::Text
            && matches!(self.shape, Shape::Hanging | Shape::Inset)
            && wording::has_marker(&self.text)
    }

    fn is_heading(&self, before: Option<&Self>) -> bool {
        static SECOND_SENTENCE: Pattern = Pattern::new(r"[a-z]{4}[.?][”\x22]? [A-Z]");
        let text = &self.text;
        if self.shape == Shape::Heading {
            return text.len() <= 2 * LONGEST_HEADING;
        }
        if self.lines[0].is_note || text.len() > LONGEST_HEADING || wording::cites(text) || text.ends_with([',', ';']) {
            return false;
        }
        if self.shape == Shape::Centred && text.len() <= 2 && text.parse::<u8>().is_ok() {
            return true;
        }
        // An answer in quoted testimony.
        if text.starts_with("A. ") && before.is_some_and(|it| it.text.starts_with("Q. ")) {
            return false;
        }
        let is_led_to = before.is_some_and(|it| it.kind != Kind::Heading && it.text.ends_with([':', ';']));
        if wording::has_outline_number(text) && !is_led_to {
            let is_next_item = before.is_some_and(Self::is_item);
            let stands_out = !is_next_item && (self.shape != Shape::Flush || !wording::is_finished(text));
            return wording::is_title(text) || (stands_out && !SECOND_SENTENCE.is_in(text) && !text.ends_with(':'));
        }
        let stands_out =
            self.shape == Shape::Centred || !wording::is_finished(text) || !text.contains(char::is_lowercase);
        !is_led_to && stands_out && wording::is_title(text) && !text.starts_with(['"', '“', '(', '['])
    }
}

pub fn classify(blocks: &mut [Block]) {
    let weight = |shape| blocks.iter().filter(|it| it.shape == shape).map(|it| it.text.len()).sum::<usize>();
    // Where nearly everything is set in, that is only the margin.
    let insets_quote = blocks.len() < 8 || weight(Shape::Inset) <= 6 * (weight(Shape::Flush) + weight(Shape::OneLine));
    let paragraphs = blocks.iter().filter(|it| matches!(it.shape, Shape::Flush | Shape::OneLine) && it.lines.len() > 1);
    let first_line = quantile(paragraphs.map(|it| it.lines[0].indent), 0.6).unwrap_or(0.0);
    for at in 0..blocks.len() {
        let (block, before) = (&blocks[at], at.checked_sub(1).map(|before| &blocks[before]));
        blocks[at].kind = if block.is_heading(before) {
            Kind::Heading
        } else if insets_quote
            && before.is_some_and(|before| is_quotation(block, before, blocks.get(at + 1), first_line))
        {
            Kind::Quotation
        } else {
            Kind::Text
        };
    }
}

/// `first_line` is the indent with which the brief's paragraphs begin.
fn is_quotation(block: &Block, before: &Block, after: Option<&Block>, first_line: f32) -> bool {
    static OMISSION: Pattern = Pattern::new(r"^\[?(?:[.*…] ?)+\]?$");
    static SUBSECTION: Pattern = Pattern::new(r"^\([0-9A-Za-z]{1,4}\)");
    static INTRODUCES: Pattern =
        Pattern::new(r" (?:provide[sd]|reads)(?:,? (?:as follows|in (?:[a-z]+ )?part|that))*,?:$");
    let (goes_on, line) = (before.kind == Kind::Quotation, &block.lines[0]);
    if OMISSION.is_in(&block.text) {
        return goes_on && after.is_some_and(|after| after.shape == Shape::Inset);
    }
    if wording::is_title(&block.text) && !block.text.starts_with(['"', '“']) {
        return false;
    }
    // A list is the brief's own, unless it is part of what is being quoted.
    if wording::has_marker(&block.text) {
        let is_set_in = block.shape != Shape::Flush && line.indent >= before.lines[0].indent.min(2.0 * line.size) - 2.0;
        let is_narrow = block.shape == Shape::Inset
            && line.opening.is_none()
            && block.lines.iter().all(|line| line.slack > 1.5 * line.size);
        let is_led_to = before.text.ends_with(':') && (is_narrow || INTRODUCES.is_in(&before.text));
        return SUBSECTION.is_in(&block.text)
            && if goes_on { is_set_in } else { is_led_to && block.shape != Shape::Flush };
    }
    match block.shape {
        Shape::Inset => {
            // The second paragraph of a list's item lines up with the first.
            let is_in_item = before.is_item()
                && !before.text.ends_with(':')
                && (line.opening.is_some()
                    || before.lines.last().is_some_and(|last| (last.indent - line.indent).abs() < 2.0));
            !is_in_item && (before.kind != Kind::Heading || block.text.starts_with(['"', '“']))
        }
        Shape::OneLine => {
            let is_led_to = before.text.ends_with(':');
            let is_within = (goes_on || is_led_to) && after.is_some_and(|after| after.shape == Shape::Inset);
            let is_deeper = line.indent > first_line + 0.5 * line.size;
            let is_citation = goes_on && wording::cites(&block.text);
            !is_citation && ((is_deeper && (goes_on || is_led_to)) || (is_within && !block.text.ends_with(':')))
        }
        _ => false,
    }
}
