//! Replacement text (`ActualText`) that says something other than what is drawn.

use locate::Glyph;
use unicode_normalization::UnicodeNormalization;

use super::pdfium::Kind;
use super::sheet::Scene;
use crate::Traits;

/// The most letters that one glyph, such as a ligature, stands for.
const LONGEST_LIGATURE: usize = 3;

fn is_replaced(scene: &Scene, at: usize) -> bool {
    let object = &scene.objects[at];
    object.kind == Kind::Text && scene.page.has_replacement(object.handle)
}

pub(super) fn any(scene: &Scene) -> bool {
    (0..scene.objects.len()).any(|at| is_replaced(scene, at))
}

pub(super) fn mark(scene: &Scene, traits: &mut [Traits]) {
    if !any(scene) {
        return;
    }
    // A replacement for several objects is given to the first, so each span is named by that one.
    let mut spans: Vec<Option<usize>> = Vec::with_capacity(scene.objects.len());
    for at in 0..scene.objects.len() {
        let open = spans.last().copied().flatten().filter(|_| !scene.spelled[at]);
        spans.push(is_replaced(scene, at).then(|| open.unwrap_or(at)));
    }
    let copy = scene.page.without_replacements();
    let stated = by_span(scene, &spans);
    let drawn = copy.as_ref().map_or_else(|| vec![Vec::new(); spans.len()], |copy| by_span(&Scene::read(copy), &spans));
    let differs: Vec<bool> = stated.iter().zip(&drawn).map(|(stated, drawn)| !agree(stated, drawn)).collect();
    for (traits, &owner) in traits.iter_mut().zip(&scene.owners) {
        if spans[owner].is_some_and(|span| differs[span]) {
            *traits |= Traits::REPLACED;
        }
    }
}

fn by_span(scene: &Scene, spans: &[Option<usize>]) -> Vec<Vec<Glyph>> {
    let mut glyphs = vec![Vec::new(); spans.len()];
    for (glyph, &owner) in scene.sheet.glyphs.iter().zip(&scene.owners) {
        if let Some(&Some(span)) = spans.get(owner) {
            glyphs[span].push(*glyph);
        }
    }
    glyphs
}

fn agree(stated: &[Glyph], drawn: &[Glyph]) -> bool {
    let letters = |glyphs: &[Glyph]| -> Vec<char> {
        let plain = glyphs.iter().map(|glyph| glyph.ch).nfkd();
        plain.filter(|ch| ch.is_alphanumeric()).flat_map(char::to_lowercase).collect()
    };
    // The proper use of a replacement is to spell one glyph that its font does not.
    let spells_glyph = matches!(drawn, [glyph] if glyph.unmapped || !glyph.ch.is_ascii() || glyph.ch == 'f');
    letters(stated) == letters(drawn) || (spells_glyph && stated.len() <= LONGEST_LIGATURE)
}
