//! Whether words in a text layer can be seen, judged on the pixels.
//!
//! The page is drawn with and without the words. If that makes no difference where a character stands, it is white,
//! unpainted, clipped or covered, whatever else is printed there.

use locate::{Character, Gap, Glyph, Page, Rect};

use super::canvas::Grey;
use super::pdfium::{PdfPage, TextObject};
use super::sheet;
use crate::{Error, Sight};

const PIXELS_PER_POINT: f32 = 2.0;
/// The least difference, out of 255, that a reader notices.
const CONTRAST: u8 = 32;
/// Smaller type, in points, is a speck.
const SMALLEST_TYPE: f32 = 2.0;

pub(super) fn look(page: &PdfPage, characters: &[Character]) -> Result<Sight, Error> {
    if plainly_drawn(page, characters)? {
        return Ok(Sight::Drawn);
    }
    let (sheet, objects) = sheet::read(page);
    let (_, trace) = Page::read_traced(&sheet);
    let Some(chosen) =
        characters.iter().map(|character| trace.get(character.index).copied()).collect::<Option<Vec<usize>>>()
    else {
        return Ok(Sight::Hidden);
    };
    let glyphs: Vec<&Glyph> = chosen.iter().map(|&at| &sheet.glyphs[at]).collect();
    let whole = Rect::between((0.0, 0.0), page.size);
    if glyphs.iter().any(|glyph| !whole.contains(glyph.ink.center()) || glyph.size < SMALLEST_TYPE) {
        return Ok(Sight::Hidden);
    }
    let Some(area) = glyphs.iter().map(|glyph| glyph.ink.union(middle(glyph))).reduce(Rect::union) else {
        return Ok(Sight::Hidden);
    };
    let draw = || Grey::draw(page, area.grown(1.0, 1.0).intersection(whole), PIXELS_PER_POINT);
    let own = distinct(chosen.iter().map(|&at| objects[at]));
    let (with, without) = (draw()?, page.without(&own, draw)?);
    if glyphs.iter().all(|glyph| shows(glyph, &with, &without)) {
        return Ok(Sight::Drawn);
    }
    if !sheet.pictorial {
        return Ok(Sight::Hidden);
    }
    // Other text is no evidence that these words are in the picture.
    let picture = page.without(&distinct(objects.iter().copied()), draw)?;
    let pictured = |word: &[&Glyph]| {
        !word.iter().any(|glyph| glyph.ch.is_alphanumeric())
            || word.iter().map(|glyph| middle(glyph)).reduce(Rect::union).is_some_and(|area| has_print(&picture, area))
    };
    let mut words = glyphs.chunk_by(|_, next| next.gap == Gap::None);
    Ok(if words.all(pictured) { Sight::OverInk } else { Sight::Hidden })
}

/// The usual case, in one drawing: where the page draws nothing else in a character's place, any ink there is its own.
fn plainly_drawn(page: &PdfPage, characters: &[Character]) -> Result<bool, Error> {
    let cores = || characters.iter().map(|character| character.core);
    let (Some(area), Some(mut objects)) = (cores().reduce(Rect::union), page.objects()) else { return Ok(false) };
    let meets = |a: Rect, b: Rect| !a.intersection(b).is_empty();
    // Text in a font without shapes has no area, and must not pass for the visible text that it lies on.
    objects.iter_mut().filter(|(bounds, _)| bounds.is_empty()).for_each(|(bounds, _)| *bounds = bounds.grown(2.0, 2.0));
    objects.retain(|(bounds, _)| meets(*bounds, area));
    let alone = |core: Rect| {
        let mut there = objects.iter().filter(|(bounds, _)| meets(*bounds, core));
        matches!((there.next(), there.next()), (Some((_, true)), None))
            && core.width().max(core.height()) >= SMALLEST_TYPE
    };
    if !cores().all(alone) || area.intersection(Rect::between((0.0, 0.0), page.size)) != area {
        return Ok(false);
    }
    let canvas = Grey::draw(page, area, PIXELS_PER_POINT)?;
    Ok(cores().all(|core| canvas.rows(core).flatten().any(|at| canvas.pixels[at][0] <= u8::MAX - 2 * CONTRAST)))
}

fn distinct<'page>(objects: impl Iterator<Item = TextObject<'page>>) -> Vec<TextObject<'page>> {
    let mut objects: Vec<_> = objects.collect();
    objects.sort_unstable();
    objects.dedup();
    objects
}

/// At least half of its height shows: the tips that stick out from under a redaction do not count.
fn shows(glyph: &Glyph, with: &Grey, without: &Grey) -> bool {
    if glyph.ink.is_empty() {
        return !glyph.ch.is_alphanumeric();
    }
    let differs = |at: usize| with.pixels[at][0].abs_diff(without.pixels[at][0]) >= CONTRAST;
    let rows: Vec<bool> = with.rows(glyph.ink).map(|mut row| row.any(differs)).collect();
    let showing = rows.iter().filter(|shows| **shows).count();
    showing > 0 && (!glyph.ch.is_alphanumeric() || showing * 2 >= rows.len())
}

/// Where the body of a letter is, since a hidden layer's font may have no shapes at all.
fn middle(glyph: &Glyph) -> Rect {
    match glyph.turn {
        locate::Turn::Right => {
            let (left, baseline) = glyph.origin;
            Rect::between((left, baseline - 0.5 * glyph.size), (glyph.ink.right.max(left + 0.3 * glyph.size), baseline))
        }
        _ => glyph.ink,
    }
}

/// Strokes on paper: neither blank nor a solid bar, whose edge gives a row at most two changes of shade.
fn has_print(picture: &Grey, area: Rect) -> bool {
    let shade = |at: usize| picture.pixels[at][0];
    let (darkest, lightest) = picture
        .rows(area)
        .flatten()
        .map(shade)
        .fold((u8::MAX, 0), |(low, high), shade| (low.min(shade), high.max(shade)));
    let is_ink = |at: usize| shade(at) < darkest.midpoint(lightest);
    let strokes =
        picture.rows(area).map(|row| row.clone().zip(row.skip(1)).filter(|(a, b)| is_ink(*a) != is_ink(*b)).count());
    // A one-letter word has a single stroke.
    let fewest = if area.width() > 3.0 * area.height() { 3 } else { 1 };
    lightest.saturating_sub(darkest) >= 2 * CONTRAST && strokes.max().is_some_and(|changes| changes >= fewest)
}
