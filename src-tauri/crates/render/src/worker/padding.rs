//! Court reporters' software fills the spaces in a transcript with white dots. They are layout, not hidden words.

use super::bands::Bands;
use super::pdfium::{Kind, Paint};
use super::sheet::Scene;

fn is_raised_dot(ch: char) -> bool {
    matches!(ch, '·' | '•' | '∙' | '⋅')
}

pub(super) fn drop_dots(scene: &mut Scene) {
    let glyphs = &scene.sheet.glyphs;
    let (mut dropped, mut start) = (Vec::new(), 0);
    let mut backgrounds = None;
    for run in scene.owners.chunk_by(|a, b| a == b) {
        let (object, range) = (&scene.objects[run[0]], start..start + run.len());
        start = range.end;
        if !glyphs[range.clone()].iter().all(|glyph| glyph.ch == '.' || is_raised_dot(glyph.ch)) {
            continue;
        }
        let raised = glyphs[range.clone()].iter().all(|glyph| is_raised_dot(glyph.ch));
        // A full stop in white type on a dark ground shows, and so does one in a scan's hidden layer.
        let padding = match scene.page.paint(object.handle) {
            Paint::White | Paint::Unpainted if raised => true,
            Paint::White => !backgrounds.get_or_insert_with(|| grounds(scene)).meets(object.bounds),
            _ => false,
        };
        if padding {
            dropped.resize(glyphs.len(), false);
            dropped[range].fill(true);
        }
    }
    if !dropped.is_empty() {
        scene.drop_glyphs(&dropped);
    }
}

/// What could be a ground for white type. The frame round a transcript's page is not filled.
fn grounds(scene: &Scene) -> Bands {
    let filled = scene.objects.iter().filter(|object| match object.kind {
        Kind::Text => false,
        Kind::Path => scene.page.is_filled(object.handle),
        Kind::Image | Kind::Other => true,
    });
    Bands::new(scene.sheet.height, filled.map(|object| object.bounds).enumerate())
}
