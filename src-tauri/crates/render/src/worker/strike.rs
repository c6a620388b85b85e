//! Words with a line drawn through them.

use locate::{Glyph, Rect, Turn};

use super::canvas::{Grey, median};
use super::sheet::band;
use super::sight::PIXELS_PER_POINT;
use crate::Traits;

/// How far a line must stand out from the paper, out of 255. A pale watermark does not.
const CONTRAST: u8 = 48;

/// `picture` is the page drawn without its text.
pub(super) fn mark(word: &[Glyph], picture: &Grey, traits: &mut [Traits]) {
    let Some(area) = word.iter().map(|glyph| band(glyph, 0.0, 0.75)).reduce(Rect::union) else { return };
    let turn: Turn = word[0].turn;
    let crossed: Vec<bool> = picture.slices(area, turn).into_iter().map(is_crossed).collect();
    let em = word[0].size * PIXELS_PER_POINT;
    let shortest = (0.8 * crossed.len() as f32).min(1.2 * em).max(0.2 * em);
    let mut start = 0;
    for run in crossed.chunk_by(|a, b| a == b) {
        let line = start as f32..(start + run.len()) as f32;
        start += run.len();
        if !run[0] || (run.len() as f32) < shortest {
            continue;
        }
        for (glyph, traits) in word.iter().zip(&mut *traits) {
            let (x, y) = glyph.ink.center();
            let along = if turn.is_level() { x - area.left } else { y - area.top };
            if line.contains(&(along * PIXELS_PER_POINT)) {
                *traits |= Traits::STRUCK;
            }
        }
    }
}

/// It has ink well inside it, with paper on both sides. An underline or the edge of some shading has not.
fn is_crossed(slice: Vec<u8>) -> bool {
    let (paper, margin) = (median(slice.clone()), slice.len() / 5);
    let is_ink = |shade: &u8| shade.abs_diff(paper) >= CONTRAST;
    let has_paper = |shades: &[u8]| !shades.iter().all(is_ink);
    (margin..slice.len() - margin).any(|at| is_ink(&slice[at]) && has_paper(&slice[..at]) && has_paper(&slice[at..]))
}
