//! Ligatures that a font spells with their first letter only, so that "filed" is stored as "fled".

use locate::{Gap, Glyph};

use crate::Traits;

/// How many glyphs on each side are searched for a narrow letter to compare with.
const NEARBY: usize = 60;

/// An "f" is hardly wider than an "i" or a "t", in any face and at any spacing. One that is holds a second letter.
pub(super) fn mark_lost(glyphs: &[Glyph], traits: &mut [Traits]) {
    for at in (0..glyphs.len()).filter(|&at| glyphs[at].ch == 'f') {
        // The letters of a ligature that is spelled in full share one place.
        let letters = glyphs[..=at].iter().rev().take(3).take_while(|glyph| glyph.origin == glyphs[at].origin).count();
        let Some(width) = advance(glyphs, at).filter(|width| *width > 0.45) else { continue };
        let nearby = at.saturating_sub(NEARBY)..glyphs.len().min(at + NEARBY);
        let narrow = nearby.filter(|&other| matches!(glyphs[other].ch, 'i' | 'l' | 't'));
        let mut narrow: Vec<f32> = narrow.filter_map(|other| advance(glyphs, other)).collect();
        narrow.sort_by(f32::total_cmp);
        if narrow.get(narrow.len() / 2).is_some_and(|narrow| width > (narrow + 0.03) * letters as f32 + 0.14) {
            traits[at] |= Traits::LOST_LIGATURE;
        }
    }
}

/// In ems, to the next letter of the same word.
fn advance(glyphs: &[Glyph], at: usize) -> Option<f32> {
    let (glyph, next) = (&glyphs[at], glyphs.get(at + 1)?);
    let distance = (next.origin.0 - glyph.origin.0).hypot(next.origin.1 - glyph.origin.1);
    let touching = next.ink.grown(0.2 * glyph.size, 0.2 * glyph.size).meets(glyph.ink);
    (next.gap == Gap::None && next.ch.is_alphabetic() && touching).then_some(distance / glyph.size)
}
