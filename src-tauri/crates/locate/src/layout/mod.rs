//! Tells a source's layout from its body, by that source's own regularities.
//!
//! Taking body for furniture could hide a dropped word, while the reverse only costs a match. So each rule asks for
//! evidence, and a line without any is body.

mod calls;
mod flow;
mod folios;
mod heads;
mod languages;
mod margins;
mod notes;
mod stars;
mod testimony;

pub(crate) use flow::ends_paragraph;
pub(crate) use margins::numbered_paragraphs;
pub(crate) use notes::{is_finished, note_label, opening_mark};
pub(crate) use stars::{Star, follows_citation};

use crate::page::Line;
use crate::text::{Leaf, Piece, Role, Text};
use crate::{Page, Rect};

pub(crate) fn analyse(pages: Vec<Page>, has_own_pages: bool) -> Text {
    let mut text = Text {
        cells: Vec::with_capacity(pages.iter().map(|page| page.cells.len()).sum()),
        pieces: Vec::new(),
        leaves: Vec::with_capacity(pages.len()),
        has_own_pages,
        recognised: false,
        landmarks: Default::default(),
        index: Default::default(),
        stars: Vec::new(),
        editors_numbers: Vec::new(),
        transcript: Default::default(),
        outline: Default::default(),
    };
    let mut rules = Vec::with_capacity(pages.len());
    for (number, page) in pages.into_iter().enumerate() {
        let (first_cell, first_piece) = (text.cells.len(), text.pieces.len());
        text.cells.extend(page.cells);
        text.pieces.extend(page.lines.into_iter().map(|line| Piece {
            line: Line { cells: first_cell + line.cells.start..first_cell + line.cells.end, ..line },
            page: number,
            role: Role::Body,
            next: None,
            previous: None,
            cut_off: false,
        }));
        text.leaves.push(Leaf {
            size: page.size,
            turn: page.turn,
            pieces: first_piece..text.pieces.len(),
            first_cell,
            unread: page.unread,
            printed: None,
            folio: None,
            also_known_as: page.label.into_iter().collect(),
        });
        rules.push(page.rules);
    }
    let testimony = testimony::split_margins(&mut text);
    margins::split_line_numbers(&mut text);
    heads::mark(&mut text);
    let declared: Vec<Option<u32>> = text.leaves.iter().map(|leaf| leaf.also_known_as.first()?.parse().ok()).collect();
    folios::read(&mut text);
    text.transcript = testimony::read(&mut text, &testimony, &declared);
    calls::mark(&mut text);
    stars::mark(&mut text);
    let carried_over = notes::mark(&mut text, &rules);
    margins::split_paragraph_numbers(&mut text);
    let second_language = languages::second_language(&text);
    flow::link(&mut text, &carried_over, &second_language);
    text
}

impl Text {
    /// The size of type that most characters in these pieces have.
    fn usual_size<'a>(pieces: impl Iterator<Item = &'a Piece>) -> f32 {
        let mut counts = std::collections::BTreeMap::new();
        for piece in pieces {
            *counts.entry((piece.line.size * 4.0).round() as u32).or_insert(0) += piece.line.cells.len();
        }
        counts.into_iter().max_by_key(|(_, count)| *count).map_or(0.0, |(size, _)| size as f32 / 4.0)
    }

    /// The pieces of a page that run its way and are still taken for body, with their indices.
    fn body_of(&self, leaf: &Leaf) -> impl Iterator<Item = (usize, &Piece)> + Clone {
        let turn = leaf.turn;
        let pieces = leaf.pieces.clone().zip(&self.pieces[leaf.pieces.clone()]);
        pieces.filter(move |(_, piece)| piece.role == Role::Body && piece.line.turn == turn)
    }
}

impl Leaf {
    /// The page, turned so that its text reads left to right.
    fn upright(&self) -> Rect {
        self.turn.upright_rect(Rect::between((0.0, 0.0), self.size), self.size)
    }
}
