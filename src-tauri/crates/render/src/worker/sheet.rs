//! A PDF page as the glyphs and rules that `locate` reads.

use locate::{Gap, Glyph, Rect, Sheet, Turn};

use super::pdfium::{Characters, Drawing, PdfPage, TextObject};

/// Pictures over this share of a page may be a scan of it.
const PICTURE_SHARE: f32 = 0.25;
/// This many paths may be letters that were turned into outlines.
const OUTLINE_PATHS: usize = 300;
const MOST_RULES: usize = 400;

/// Also gives the text object that draws each glyph.
pub(super) fn read(page: &PdfPage) -> (Sheet, Vec<TextObject<'_>>) {
    let (width, height) = page.size;
    let (mut rules, mut pictured, mut paths) = (Vec::new(), 0.0, 0);
    for drawing in page.drawings() {
        match drawing {
            Drawing::Path(area) | Drawing::Image(area) if is_rule(area) => rules.push(area),
            Drawing::Path(_) => paths += 1,
            Drawing::Image(area) => pictured += area.width() * area.height(),
        }
    }
    rules.truncate(MOST_RULES);
    let pictorial = pictured > PICTURE_SHARE * width * height || paths > OUTLINE_PATHS;
    let (glyphs, objects) = page.characters().map(|characters| glyphs(&characters)).unwrap_or_default();
    (Sheet { width, height, label: page.label.clone(), glyphs, rules, pictorial }, objects)
}

fn is_rule(area: Rect) -> bool {
    area.width().min(area.height()) < 3.5 && area.width().max(area.height()) > 24.0
}

fn glyphs<'page>(characters: &Characters<'page>) -> (Vec<Glyph>, Vec<TextObject<'page>>) {
    let count = characters.count().max(0);
    let (mut glyphs, mut objects) = (Vec::with_capacity(count as usize), Vec::with_capacity(count as usize));
    let (mut gap, mut style) = (Gap::Break, None);
    let mut indices = 0..count;
    while let Some(at) = indices.next() {
        let ch = match characters.code(at) {
            // Garbled fonts give this code too, so only the flag can be believed.
            2 if characters.is_line_end_hyphen(at) => Some('-'),
            high @ 0xD800..0xDC00 => {
                let low = indices.next().map_or(0, |next| characters.code(next));
                char::decode_utf16([high as u16, low as u16]).next().and_then(Result::ok)
            }
            code => char::from_u32(code),
        };
        let ch = ch.unwrap_or(char::REPLACEMENT_CHARACTER);
        if ch.is_whitespace() {
            gap = if matches!(ch, '\r' | '\n') && gap != Gap::Space { Gap::Break } else { Gap::Space };
            continue;
        }
        let object = characters.object(at);
        if style.is_none_or(|(styled, _, _)| styled != object) {
            let em = characters.em(at);
            let ((across, down), up) = (em.vector(1.0, 0.0), em.vector(0.0, 1.0));
            style = Some((object, Turn::of(across, down), up.0.hypot(up.1)));
        }
        // Slanting text is a watermark or a stamp, and belongs to no line.
        let Some((_, Some(turn), size)) = style else { continue };
        let (ink, origin) = (characters.ink(at), characters.origin(at));
        if [ink.width(), ink.height(), origin.0, origin.1, size].iter().all(|measure| measure.is_finite()) {
            let (gap, unmapped) = (std::mem::replace(&mut gap, Gap::None), characters.is_unmapped(at));
            glyphs.push(Glyph { ch, ink, origin, size, turn, gap, unmapped });
            objects.push(object);
        }
    }
    correct_sizes(&mut glyphs);
    (glyphs, objects)
}

/// A Type 3 font may draw at any multiple of its stated size, so then the ink is the measure.
fn correct_sizes(glyphs: &mut [Glyph]) {
    let tall = |glyph: &Glyph| {
        if matches!(glyph.turn, Turn::Right | Turn::Left) { glyph.ink.height() } else { glyph.ink.width() }
    };
    for run in glyphs.chunk_by_mut(|a, b| a.size == b.size && b.gap != Gap::Break) {
        let tallest = run.iter().map(tall).fold(0.0, f32::max);
        if tallest > 2.0 * run[0].size {
            run.iter_mut().for_each(|glyph| glyph.size = tallest / 0.72);
        }
    }
}
