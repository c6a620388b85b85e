//! Watermarks and stamps that lie across the text, which nobody means to select.

use std::ops::Range;

use crate::text::{Leaf, Piece, Role, Text};
use crate::{Passage, PlacedWord};

/// Type this many times the size of the lines under it is laid over them.
const LARGER: f32 = 1.4;

impl Text {
    /// [`Self::page_words`], without those of a watermark or of a stamp across the text.
    pub fn unstamped_words(&self, page: u32) -> Vec<PlacedWord> {
        let stamps = self.leaf(page).map(|leaf| self.stamps(leaf)).unwrap_or_default();
        let mut words = self.page_words(page);
        words.retain(|word| !stamps.iter().any(|stamp| stamp.contains(&word.start)));
        words
    }

    /// [`Self::passage`], without the words of any watermark or stamp on the way.
    pub fn unstamped_passage(&self, start: usize, end: usize) -> Option<Passage> {
        let mut passage = self.passage(start, end)?;
        let leaves = passage.places.iter().filter_map(|place| self.leaf(place.page));
        let stamps: Vec<_> = leaves.flat_map(|leaf| self.stamps(leaf)).collect();
        let count = passage.spans.len();
        passage.spans.retain(|span| !stamps.iter().any(|stamp| stamp.contains(&span.start)));
        if passage.spans.len() == count { Some(passage) } else { self.passage_of(passage.spans) }
    }

    fn stamps(&self, leaf: &Leaf) -> Vec<Range<usize>> {
        let pieces = &self.pieces[leaf.pieces.clone()];
        let mut sizes: Vec<f32> = pieces.iter().map(|piece| piece.line.size).collect();
        sizes.sort_by(f32::total_cmp);
        let usual = sizes.get(sizes.len().saturating_sub(1) / 2).copied().unwrap_or_default();
        let place = |piece: &Piece| piece.line.turn.displayed(piece.line.rect(), leaf.size);
        let lies_on = |stamp: &Piece, under: &Piece| {
            let (shared, size) = (place(stamp).intersection(place(under)), under.line.size);
            let is_under = if stamp.line.turn == leaf.turn {
                stamp.line.size > LARGER * size
            } else {
                under.line.turn == leaf.turn
            };
            is_under && shared.width().min(shared.height()) > 0.5 * size
        };
        let is_stamp = |piece: &&Piece| {
            let large = piece.line.size > LARGER * usual;
            // One letter is a dropped capital.
            let across = || piece.line.cells.len() > 2 && pieces.iter().any(|under| lies_on(piece, under));
            (piece.line.size > 1.7 * usual && piece.role == Role::Furniture)
                || ((large || piece.line.turn != leaf.turn) && across())
        };
        pieces.iter().filter(is_stamp).map(|piece| piece.line.cells.clone()).collect()
    }
}
