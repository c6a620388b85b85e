//! Reads a lawyer's own brief, once it is open as a source, into paragraphs and footnotes.

mod blocks;
mod formalities;
mod hyphens;
mod lines;
mod margins;
mod notes;
mod places;
mod printed;
mod tables;
#[cfg(test)]
mod tests;
mod typed;
mod wording;
mod writing;

use std::ops::Range;

use blocks::Block;
use writing::Writer;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paragraph {
    /// On one line, with broken words joined, and with no footnote call, footnote number or page furniture.
    pub text: String,
    pub is_block_quote: bool,
    pub is_heading: bool,
    pub footnote: Option<Footnote>,
    /// Each word's bytes in `text`, with its offsets in the source's text. One that a line's end broke is two.
    pub words: Vec<(Range<usize>, Range<usize>)>,
    /// From a byte of `text` on, its place as a lawyer would say it: "p. 12", "p. 12 n.3", or the heading above it.
    pub places: Vec<(usize, String)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Footnote {
    pub label: String,
    /// The paragraph that calls it and the byte at which it does, if that is known.
    pub call: Option<(usize, usize)>,
}

impl Paragraph {
    pub fn place_at(&self, byte: usize) -> &str {
        self.places.iter().rfind(|(from, _)| *from <= byte).map_or("", |(_, place)| place)
    }
}

/// The body in order, with each footnote straight after the paragraph that calls it. Captions, tables of contents and
/// authorities, stamps, running heads and line numbers are left out, and so is each word for which `is_seen` is false.
pub fn paragraphs(text: &locate::Text, is_typeset: bool, is_seen: &dyn Fn(Range<usize>) -> bool) -> Vec<Paragraph> {
    let mut lines = lines::read(text, is_seen);
    let is_declared = lines.iter().any(|line| line.opening.is_some());
    margins::measure(&mut lines);
    let (body, notes) = notes::part(lines);
    let stretches = tables::without_tables(&body);
    let pitch = printed::usual_pitch(&body);
    let mut blocks: Vec<Block> = Vec::new();
    for lines in stretches {
        blocks.extend(if is_declared { typed::blocks(lines) } else { printed::blocks(lines, pitch) });
    }
    blocks::classify(&mut blocks);
    let blocks = formalities::without_formalities(blocks);

    let all_lines = body.iter().chain(notes.iter().flat_map(|note| &note.lines));
    let mut writer = Writer::new(hyphens::Spelling::of(all_lines), places::Places::new(text, is_typeset));
    let mut notes = notes.iter().peekable();
    for block in &blocks {
        while let Some(note) = notes.next_if(|note| note.belongs_at < block.offsets().start) {
            writer.note(note, &note.blocks(is_declared));
        }
        writer.body(block);
    }
    notes.for_each(|note| writer.note(note, &note.blocks(is_declared)));
    writer.finish()
}
