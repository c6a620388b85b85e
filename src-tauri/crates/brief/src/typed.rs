//! Divides into paragraphs a file that Citelight laid out, which says where its paragraphs and its own lines begin.

use locate::{Form, Opening};

use crate::blocks::{Block, Shape};
use crate::lines::Line;
use crate::wording;

/// In bytes. A longer line was not wrapped by hand, so it is a paragraph.
const LONGEST_TYPED_LINE: usize = 130;
/// In bytes. A shorter line was not ended for want of room.
const SHORTEST_FULL_LINE: usize = 40;
/// In points, which is more than one typed space.
const STEP: f32 = 7.0;

/// A line of the file, however many it takes on the page.
struct Typed {
    start: usize,
    opening: Opening,
    indent: f32,
    text: String,
}

pub fn blocks(lines: &[Line]) -> Vec<Block<'_>> {
    let typed = typed_lines(lines);
    let (mut blocks, mut first) = (Vec::new(), 0);
    for at in 1..=typed.len() {
        if typed.get(at).is_none_or(|line| opens(&typed[first..at], line)) {
            let end = typed.get(at).map_or(lines.len(), |line| line.start);
            blocks.push(Block::new(&lines[typed[first].start..end], shape(&typed[first..at])));
            first = at;
        }
    }
    blocks
}

fn typed_lines(lines: &[Line]) -> Vec<Typed> {
    let mut typed: Vec<Typed> = Vec::new();
    for (start, line) in lines.iter().enumerate() {
        let is_next_cell = start > 0 && line.below(&lines[start - 1]).is_some_and(|gap| gap < 0.5 * line.size);
        match typed.last_mut().filter(|_| line.opening.is_none() && !is_next_cell) {
            Some(last) => last.text.extend([" ", &line.text]),
            None => {
                let opening = line.opening.unwrap_or(Opening { form: Form::Item, follows_on: false });
                typed.push(Typed { start, opening, indent: line.indent.max(0.0), text: line.text.clone() });
            }
        }
    }
    typed
}

fn opens(so_far: &[Typed], line: &Typed) -> bool {
    let Some(last) = so_far.last() else { return false };
    let (step, is_finished) = (line.indent - last.indent, wording::is_finished(&last.text));
    let is_level = step.abs() < STEP || (step < 0.0 && so_far.len() == 1);
    if !line.opening.follows_on {
        // Double spacing in a text file, or a page's end in a converted one, parts a sentence.
        let is_wrapped = (so_far.len() > 1 || step <= -STEP)
            && last.text.len() <= LONGEST_TYPED_LINE
            && !wording::has_marker(&last.text)
            && last.text.split(' ').any(wording::starts_small)
            && line.text.contains(char::is_lowercase);
        let is_parted =
            !is_finished && last.text.len() >= SHORTEST_FULL_LINE && (is_wrapped || wording::starts_small(&line.text));
        let is_alike = line.opening.form == last.opening.form && matches!(line.opening.form, Form::Plain | Form::Inset);
        return !(is_parted && is_alike && is_level && !last.text.ends_with(';') && !wording::has_marker(&line.text));
    }
    if line.opening.form != Form::Plain {
        return line.opening.form == Form::Item;
    }
    let hangs = so_far.len() == 1 && wording::has_marker(&last.text) && !is_finished;
    let is_title = so_far.len() == 1
        && wording::is_title(&last.text)
        && !wording::cites(&last.text)
        && (last.text.len() < SHORTEST_FULL_LINE || !last.text.contains(char::is_lowercase))
        && !wording::starts_small(&line.text);
    let is_whole = is_finished && !(SHORTEST_FULL_LINE..=LONGEST_TYPED_LINE).contains(&last.text.len());
    is_title || is_whole || !(is_level || hangs)
}

fn shape(lines: &[Typed]) -> Shape {
    match (lines[0].opening.form, lines) {
        (Form::Heading, _) => Shape::Heading,
        (Form::Centred, _) => Shape::Centred,
        (Form::Inset, _) => Shape::Inset,
        (Form::Item, _) => Shape::Hanging,
        (Form::Plain, [line]) if line.indent >= STEP => Shape::OneLine,
        (Form::Plain, [first, second, ..]) if second.indent >= first.indent + STEP => Shape::Hanging,
        (Form::Plain, _) if lines.iter().all(|line| line.indent >= STEP) => Shape::Inset,
        (Form::Plain, _) => Shape::Flush,
    }
}
