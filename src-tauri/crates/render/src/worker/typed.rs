//! Sets the words of fields and typed annotations in the lines that they complete.

use std::ops::Range;

use locate::{Gap, Glyph, Rect, Turn};

use super::sheet::{Scene, band};

/// A field this many ems from a line's words belongs to that line.
const REACH: f32 = 4.0;

/// They are drawn last and seldom quite on the baseline, where they could pass for a footnote call or another line.
pub(super) fn set_in_lines(scene: &mut Scene) {
    let Some(printed) = first_typed(scene) else { return };
    let mut filled = vec![false; scene.owners.len()];
    let (page, typed) = scene.sheet.glyphs.split_at_mut(printed);
    for line in typed.chunk_by_mut(|a, b| b.origin.1 == a.origin.1 && b.ink.left - a.ink.right < a.size) {
        let Some(area) = line.iter().map(|glyph| band(glyph, 0.0, 0.7)).reduce(Rect::union) else { continue };
        let Some(beside) = nearest(page, area).filter(|_| line[0].turn == Turn::Right) else { continue };
        line.iter_mut().for_each(|glyph| glyph.origin.1 = beside.origin.1);
        line[0].gap = Gap::Break;
        blanks_under(page, area).for_each(|blank| filled[blank].fill(true));
    }
    scene.drop_glyphs(&filled);
}

/// Moves the typed glyphs to the end, where they nearly always are, and says where they begin.
fn first_typed(scene: &mut Scene) -> Option<usize> {
    scene.objects.last().filter(|object| object.typed)?;
    let mut glyphs: Vec<(Glyph, usize)> =
        scene.sheet.glyphs.iter().copied().zip(scene.owners.iter().copied()).collect();
    glyphs.sort_by_key(|(_, owner)| scene.objects[*owner].typed);
    (scene.sheet.glyphs, scene.owners) = glyphs.into_iter().unzip();
    scene.owners.iter().position(|owner| scene.objects[*owner].typed)
}

/// The closest printed glyph whose line the area mostly shares.
fn nearest(printed: &[Glyph], area: Rect) -> Option<Glyph> {
    let off = |glyph: &Glyph| (glyph.origin.1 - area.bottom).abs();
    let apart = |glyph: &Glyph| (area.left - glyph.ink.right).max(glyph.ink.left - area.right).max(0.0);
    let beside = printed.iter().filter(|glyph| {
        glyph.turn == Turn::Right && off(glyph) < 0.6 * glyph.size && apart(glyph) < REACH * glyph.size
    });
    beside.min_by(|a, b| (apart(a) + 8.0 * off(a)).total_cmp(&(apart(b) + 8.0 * off(b)))).copied()
}

/// The runs of underscores that words in this area fill in.
fn blanks_under(printed: &[Glyph], area: Rect) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    printed.chunk_by(|a, b| a.ch == '_' && b.ch == '_' && b.gap == Gap::None).filter_map(move |run| {
        end += run.len();
        let filled = run[0].ch == '_' && run.iter().any(|glyph| band(glyph, 0.0, 0.7).meets(area));
        filled.then(|| end - run.len()..end)
    })
}
