//! How much of a page to show around a highlight.

use crate::page::Line;
use crate::text::{Role, Text};
use crate::{Rect, Turn};

const CONTEXT_LINES: usize = 3;
/// White space kept beside the text, in points.
const MARGIN: f32 = 14.0;
/// Kept around a box on a page with no lines to count, in points.
const BLIND_CONTEXT: f32 = 72.0;

impl Text {
    /// Whole lines of the highlight's column, with three more above and below where the page has them.
    /// In whole points, so that the crop falls on whole pixels.
    pub fn crop(&self, page: u32, highlights: &[Rect]) -> Option<Rect> {
        let leaf = self.leaf(page)?;
        let marked = leaf.turn.upright_rect(highlights.iter().copied().reduce(Rect::union)?, leaf.size);
        let pieces = self.pieces[leaf.pieces.clone()].iter().filter(|piece| piece.line.turn == leaf.turn);
        let (numbers, lines): (Vec<_>, Vec<_>) =
            pieces.partition(|piece| matches!(piece.role, Role::LineNumber | Role::ParagraphNumber));
        let lines: Vec<&Line> = lines.into_iter().map(|piece| &piece.line).collect();
        let crop = match leaf.unread || lines.is_empty() {
            true => marked.grown(f32::from(i16::MAX), BLIND_CONTEXT),
            false => {
                let crop = around(marked, &lines);
                let beside = |number: &Rect| {
                    number.top < crop.bottom
                        && number.bottom > crop.top
                        && !lines.iter().any(|line| {
                            line.left > number.left
                                && line.right < crop.left
                                && line.rect().contains((line.left, number.center().1))
                        })
                        && number.left < crop.right
                };
                let left = numbers
                    .iter()
                    .map(|piece| piece.line.rect())
                    .filter(beside)
                    .fold(crop.left, |left, number| left.min(number.left));
                with_margin(Rect { left, ..crop }, &lines)
            }
        };
        in_whole_points(leaf.turn.displayed(crop, leaf.size), leaf.size)
    }

    /// The same for a picture of print that runs this way, whatever lines the text layer has there.
    pub fn crop_picture(&self, page: u32, highlights: &[Rect], turn: Turn) -> Option<Rect> {
        let size = self.leaf(page)?.size;
        let marked = turn.upright_rect(highlights.iter().copied().reduce(Rect::union)?, size);
        in_whole_points(turn.displayed(marked.grown(f32::from(i16::MAX), BLIND_CONTEXT), size), size)
    }
}

fn in_whole_points(crop: Rect, size: (f32, f32)) -> Option<Rect> {
    let crop = Rect::from([crop.left.floor(), crop.top.floor(), crop.right.ceil(), crop.bottom.ceil()]);
    Some(crop.intersection(Rect::between((0.0, 0.0), size))).filter(|crop| !crop.is_empty())
}

fn around(marked: Rect, lines: &[&Line]) -> Rect {
    let touching = |area: Rect| {
        lines
            .iter()
            .map(|line| line.rect())
            .filter(move |rect| !rect.grown(0.0, -0.25 * rect.height()).intersection(area).is_empty())
    };
    let mut crop = touching(marked).fold(marked, Rect::union);
    for _ in 0..CONTEXT_LINES {
        let column =
            || lines.iter().map(|line| line.rect()).filter(|rect| rect.left < crop.right && rect.right > crop.left);
        let above = column().filter(|rect| rect.center().1 < crop.top).max_by(|a, b| a.bottom.total_cmp(&b.bottom));
        let below = column().filter(|rect| rect.center().1 > crop.bottom).min_by(|a, b| a.top.total_cmp(&b.top));
        crop = above.into_iter().chain(below).fold(crop, Rect::union);
    }
    // A wide running head brings the next column in, and its lines must be whole too.
    for _ in 0..CONTEXT_LINES {
        crop = touching(crop).fold(crop, |crop, rect| Rect {
            left: crop.left.min(rect.left),
            right: crop.right.max(rect.right),
            ..crop
        });
    }
    crop
}

/// Adds white space, stopping short of the neighbouring lines and columns.
fn with_margin(crop: Rect, lines: &[&Line]) -> Rect {
    let mut outer = crop.grown(MARGIN, MARGIN);
    for rect in lines.iter().map(|line| line.rect()) {
        let (_, y) = rect.center();
        if rect.intersection(outer).is_empty() {
        } else if rect.right <= crop.left {
            outer.left = (rect.right + 2.0).min(crop.left);
        } else if rect.left >= crop.right {
            outer.right = (rect.left - 2.0).max(crop.right);
        } else if y < crop.top {
            outer.top = (rect.bottom + 0.2 * rect.height()).min(crop.top + 1.0);
        } else if y > crop.bottom {
            outer.bottom = (rect.top - 0.5).max(crop.bottom - 1.0);
        }
    }
    outer
}
