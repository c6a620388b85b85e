//! Divides printed lines into paragraphs, by their indents, their length and the space between them.

use crate::blocks::{Block, Shape};
use crate::lines::Line;
use crate::margins::quantile;
use crate::wording;

/// Lines this many times further apart than their neighbours have a space between them.
const SET_OFF: f32 = 1.3;
/// In ems. Edges closer than this are one edge: an italic letter or a quotation mark may overhang.
const LEVEL: f32 = 0.55;
/// In ems. Words that may not be parted, as in a citation, can leave a line this much short.
const RAGGED: f32 = 9.0;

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
    let Some((last, earlier)) = so_far.split_last() else { return false };
    // A footnote's call or number may have a line to itself.
    if last.text.is_empty() || line.text.is_empty() {
        return false;
    }
    let em = last.size.max(line.size);
    let step = line.indent - last.indent;
    let is_first = earlier.is_empty();
    // What was left on the last line, had it taken the next word. A quotation is set in on the right as well.
    let word = line.tokens.first().map_or(0.0, |token| token.right - token.left) + 0.4 * em;
    let room = (last.slack - last.indent.min(line.indent).max(0.0) - word) / em;
    let runs_on = !last.is_finished() && wording::starts_small(&line.text) && !wording::has_marker(&line.text);
    if let Some(gap) = line.below(last) {
        let own = earlier.last().and_then(|before| last.below(before)).unwrap_or(pitch).max(em);
        let is_apart = gap > SET_OFF * own || gap < 0.5 * em;
        if is_apart && !(runs_on && step.abs() < LEVEL * em && room < RAGGED) {
            return true;
        }
    }
    if is_centred(last) && is_centred(line) && step.abs() >= LEVEL * em && wording::is_title(&last.text) {
        return last.is_finished() || !wording::is_title(&line.text) || last.slack > last.right - last.left;
    }
    if step >= LEVEL * em {
        let is_item = wording::has_marker(&last.text) && !wording::has_marker(&line.text);
        let is_wrapped =
            room < RAGGED && !last.text.ends_with(':') && next.is_none_or(|next| !is_first_line(line, next));
        let may_hang = is_item || (last.indent < LEVEL * em && !last.is_finished());
        return !(is_first && may_hang && is_wrapped && (room < 0.0 || !last.is_finished()));
    }
    if step <= -LEVEL * em {
        let is_full = room < if last.is_finished() { 1.0 } else { RAGGED };
        let is_title = wording::has_outline_number(&line.text) && wording::is_title(&line.text) && last.is_finished();
        // The first line of a quotation's paragraph is set in on the right too.
        return !(is_first && (is_full || runs_on)) || is_title;
    }
    if runs_on {
        return false;
    }
    let is_indented = line.indent >= LEVEL * em;
    if is_indented && next.is_some_and(|next| is_first_line(line, next)) {
        return last.is_finished() || room > 0.0 || wording::is_title(&last.text);
    }
    let is_next_item = wording::has_marker(&line.text) && wording::has_marker(&so_far[0].text) && room > 0.0;
    // Where paragraphs are indented, a short line before a flush one is more likely ragged than a paragraph's end.
    let is_ragged = !is_indented && so_far[0].indent >= LEVEL * em;
    is_next_item || room > RAGGED || (last.is_finished() && room > if is_ragged { RAGGED } else { 4.0 })
}

/// Whether a line is the indented first of a paragraph that goes on at the margin.
fn is_first_line(line: &Line, next: &Line) -> bool {
    let word = next.tokens.first().map_or(0.0, |token| token.right - token.left);
    next.indent < LEVEL * line.size && !line.is_finished() && line.slack < word + 2.0 * line.size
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
