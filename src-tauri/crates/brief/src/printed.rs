//! Divides printed lines into paragraphs, by their indents, their length and the space between them.

use crate::blocks::{Block, Shape};
use crate::lines::Line;
use crate::margins::quantile;
use crate::wording::{self, Pattern};

/// Lines this many times further apart than their neighbours have a space between them.
const SET_OFF: f32 = 1.3;
/// In ems. Edges closer than this are one edge: an italic letter or a quotation mark may overhang.
const LEVEL: f32 = 0.55;
/// In ems. Words that may not be parted, as in a citation, can leave a line this much short.
const RAGGED: f32 = 9.0;
/// In ems. No quotation is set in further on the right.
const DEEPEST_INSET: f32 = 8.0;

/// The distance between the lines of an ordinary paragraph.
pub fn usual_pitch(lines: &[Line]) -> f32 {
    let full = lines.windows(2).filter(|pair| !pair[0].is_finished() && pair[0].slack < 4.0 * pair[0].size);
    let flush = full.filter(|pair| pair[1].indent < LEVEL * pair[1].size);
    quantile(flush.filter_map(|pair| pair[1].below(&pair[0])), 0.6).unwrap_or(f32::INFINITY)
}

pub fn blocks(lines: &[Line], pitch: f32) -> Vec<Block<'_>> {
    let (mut blocks, mut start) = (Vec::new(), 0);
    for at in 1..=lines.len() {
        if lines.get(at).is_none_or(|line| opens(&lines[start..at], line, lines.get(at + 1), pitch)) {
            blocks.push(Block::new(&lines[start..at], shape(&lines[start..at])));
            start = at;
        }
    }
    blocks
}

/// Whether `line` begins a paragraph, rather than going on with the lines so far.
fn opens(so_far: &[Line], line: &Line, next: Option<&Line>, pitch: f32) -> bool {
    // A footnote's call may have a line to itself.
    let Some(last) = so_far.last().filter(|last| !last.text.is_empty() && !line.text.is_empty()) else { return false };
    let em = last.size.max(line.size);
    // A quotation is set in on the right as well.
    let inset = last.indent.min(line.indent).clamp(0.0, DEEPEST_INSET * em);
    let word = line.tokens.first().map_or(0.0, |token| token.right - token.left) + 0.4 * em;
    let turn = Turn {
        so_far,
        last,
        line,
        next,
        step: (line.indent - last.indent) / em,
        room: (last.slack - inset - word) / em,
        runs_on: !last.is_finished() && wording::starts_small(&line.text) && !wording::has_marker(&line.text),
    };
    // No paragraph ends in the middle of a word.
    if turn.runs_on && last.text.strip_suffix('-').is_some_and(|rest| rest.ends_with(char::is_alphabetic)) {
        return false;
    }
    let is_ornament = so_far.len() == 1 && last.text.chars().all(|ch| matches!(ch, '*' | '∗' | ' '));
    if is_ornament || turn.is_set_off(pitch) || turn.opens_heading() || turn.opens_with_indent() {
        return true;
    }
    if is_centred(last) && is_centred(line) && turn.step.abs() >= LEVEL && wording::is_title(&last.text) {
        return last.is_finished() || !wording::is_title(&line.text) || last.slack > last.right - last.left;
    }
    match turn.step {
        step if step >= LEVEL => !turn.hangs(),
        step if step <= -LEVEL => !turn.follows_first_line(),
        _ => turn.opens_level(),
    }
}

/// The passage from one line to the next.
struct Turn<'a> {
    so_far: &'a [Line],
    last: &'a Line,
    line: &'a Line,
    next: Option<&'a Line>,
    /// In ems, how much further in the line begins.
    step: f32,
    /// In ems, what the last line would have had left had it taken the next word.
    room: f32,
    /// The words are plainly in the middle of a sentence.
    runs_on: bool,
}

impl Turn<'_> {
    fn is_set_off(&self, pitch: f32) -> bool {
        let Some(gap) = self.line.below(self.last) else { return false };
        let em = self.last.size.max(self.line.size);
        let own = match self.so_far {
            [.., before, last] => last.below(before),
            // A one-line paragraph may lead to a quotation that is more closely spaced.
            _ if self.last.text.ends_with(':') => {
                self.next.and_then(|next| next.below(self.line)).map(|it| it.min(pitch))
            }
            _ => None,
        };
        let is_apart = gap > SET_OFF * own.unwrap_or(pitch).max(em) || gap < 0.5 * em;
        is_apart && !(self.runs_on && self.step.abs() < LEVEL && self.room < RAGGED)
    }

    /// A heading may stand at the margin, with no space above it.
    fn opens_heading(&self) -> bool {
        static REPORTER: Pattern = Pattern::new(r"^[A-Z]\. (?:[A-Z][a-z]*\.|[0-9§]|g\.|App)");
        let (line, text) = (self.line, &self.line.text);
        if !self.last.is_finished() || wording::cites(text) || REPORTER.is_in(text) {
            return false;
        }
        let is_short = line.slack > RAGGED * line.size;
        let is_capitals = !text.contains(char::is_lowercase) && text.contains(char::is_uppercase);
        if !wording::has_outline_number(text) {
            return is_capitals && is_short && !line.is_finished();
        }
        let hangs = self.next.is_some_and(|next| next.indent > line.indent + LEVEL * line.size) && !line.is_finished();
        is_capitals || hangs || (wording::is_title(text) && (self.room > 0.0 || is_short))
    }

    fn opens_with_indent(&self) -> bool {
        let is_first =
            self.line.indent >= LEVEL * self.line.size && self.next.is_some_and(|it| is_first_line(self.line, it));
        // The last line of a quotation may be full too, but a first line may also end in "U.S.".
        let could_be_last = self.line.is_finished()
            && (self.so_far.len() > 1 && self.step.abs() < LEVEL
                || !self.last.is_finished() && !wording::is_title(&self.last.text));
        is_first
            && !could_be_last
            && !self.runs_on
            && (self.last.is_finished() || self.room > 0.0 || wording::is_title(&self.last.text))
    }

    /// Whether the line is the second of a heading or of a list's item.
    fn hangs(&self) -> bool {
        let last = self.last;
        let is_item = wording::has_marker(&last.text) && !wording::has_marker(&self.line.text);
        let may_hang = is_item || (last.indent < LEVEL * last.size && !last.is_finished());
        let is_wrapped = self.room < if last.is_finished() { 0.0 } else { RAGGED };
        self.so_far.len() == 1 && may_hang && is_wrapped && !last.text.ends_with(':')
    }

    fn follows_first_line(&self) -> bool {
        let last = self.last;
        let could_end = last.is_finished() || (wording::is_title(&last.text) && !wording::cites(&last.text));
        let is_title = could_end && is_centred(last) && last.indent > 5.0 * last.size && wording::is_title(&last.text);
        self.so_far.len() == 1 && (self.runs_on || (!is_title && self.room < if could_end { 1.0 } else { RAGGED }))
    }

    fn opens_level(&self) -> bool {
        let (first, line) = (&self.so_far[0], self.line);
        let is_next_item = wording::has_marker(&line.text) && wording::has_marker(&first.text) && self.room > 0.0;
        // Where paragraphs are indented, a short line before a flush one is more likely ragged than a paragraph's end.
        let is_ragged = line.indent < LEVEL * line.size && first.indent >= LEVEL * line.size;
        let is_short = self.room > if self.last.is_finished() && !is_ragged { 4.0 } else { RAGGED };
        !self.runs_on && (is_next_item || is_short)
    }
}

/// Whether a line is the indented first of a paragraph that goes on at the margin.
fn is_first_line(line: &Line, next: &Line) -> bool {
    let word = next.tokens.first().map_or(0.0, |token| token.right - token.left);
    next.indent < LEVEL * line.size && line.slack < word + 2.0 * line.size
}

fn is_centred(line: &Line) -> bool {
    line.indent > LEVEL * line.size && (line.indent - line.slack).abs() < 1.5 * line.size
}

fn shape(lines: &[Line]) -> Shape {
    let (first, em) = (&lines[0], lines[0].size);
    let Some(second) = lines.get(1) else {
        return match first.indent {
            _ if is_centred(first) && (!first.is_finished() || first.indent > 8.0 * em) => Shape::Centred,
            indent if indent >= LEVEL * em => Shape::OneLine,
            _ => Shape::Flush,
        };
    };
    if (second.indent - first.indent).abs() >= LEVEL * em && lines.iter().all(is_centred) {
        Shape::Centred
    } else if second.indent - first.indent >= LEVEL * em {
        Shape::Hanging
    } else if lines
        .iter()
        .all(|line| line.indent >= 0.8 * em && line.indent < 0.6 * (line.right - line.left + line.slack))
    {
        Shape::Inset
    } else {
        Shape::Flush
    }
}
