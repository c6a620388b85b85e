//! The one test of whether the characters of a text layer can be seen.
//!
//! The page is drawn with and without a character. If that makes no difference where it stands, it is white, unpainted,
//! clipped or covered, whatever else is printed there. A page of dark type with nothing near it need not be drawn.

use std::collections::BTreeMap;
use std::ops::Range;

use locate::{Gap, Glyph, Rect, Turn};

use super::canvas::Grey;
use super::crowd::{self, Crowd, Standing, has_shape};
use super::pdfium::{Kind, Paint, PdfPage};
use super::sheet::{Scene, band};
use super::{ligature, replaced, strike};
use crate::survey::Veil;
use crate::{Error, Survey, Traits};

pub(super) const PIXELS_PER_POINT: f32 = 2.0;
/// The least difference, out of 255, that a reader notices.
pub(super) const CONTRAST: u8 = 32;
/// Type of this many points, such as a watermark's, can be read when it is much fainter.
const LARGE_TYPE: f32 = 24.0;
/// Text piled deeper than this cannot be read, and is taken to be hidden.
const DEEPEST_PILE: usize = 6;
/// A drawing thinner than this many points is a rule, which stands for no word.
const THINNEST_BLOT: f32 = 2.0;
const MOST_DRAWINGS: usize = 200;

/// `trace` gives the glyph of each character of the page. A `thorough` survey infers nothing.
pub(super) fn survey(scene: &Scene, trace: &[usize], thorough: bool) -> Result<Survey, Error> {
    let (mut crowd, glyphs) = (Crowd::of(scene), &scene.sheet.glyphs);
    for standing in crowd.standings.iter_mut().filter(|standing| thorough && **standing == Standing::Plain) {
        *standing = Standing::Alone;
    }
    let mut traits = vec![Traits::empty(); glyphs.len()];
    let doubtful = glyphs.iter().zip(&crowd.standings).filter(|(_, standing)| **standing != Standing::Plain);
    let area =
        doubtful.map(|(glyph, _)| glyph.ink.union(middle(glyph)).union(band(glyph, -0.1, 0.8))).reduce(Rect::union);
    let area = area.unwrap_or_default().grown(1.0, 1.0).intersection(scene.page.whole());
    let draw = || Grey::draw(scene.page, area, PIXELS_PER_POINT);
    mark_hidden(scene, &crowd, &draw, &mut traits)?;
    let in_picture = scene.sheet.pictorial && traits.contains(&Traits::HIDDEN);
    if in_picture || crowd.drawn_on.contains(&true) {
        // Other text is no evidence that words are in the picture.
        let picture = scene.page.without(&scene.handles(|at| scene.objects[at].kind == Kind::Text), draw)?;
        for word in words(glyphs) {
            let (letters, traits) = (&glyphs[word.clone()], &mut traits[word.clone()]);
            if !traits.contains(&Traits::HIDDEN) {
                if crowd.drawn_on[word].contains(&true) {
                    strike::mark(letters, &picture, traits);
                }
            } else if in_picture && !crowd.standings[word].contains(&Standing::Lost) && is_pictured(letters, &picture) {
                traits.fill(Traits::OVER_INK);
            }
        }
    }
    replaced::mark(scene, &mut traits);
    // Only a plain glyph is ever inferred to show, so without one every glyph was looked at.
    let thorough = thorough || !crowd.standings.contains(&Standing::Plain);
    Ok(Survey { thorough, ..finish(scene, &crowd, trace, traits) })
}

/// The survey of a page whose every character is plain print.
pub(super) fn survey_undrawn(scene: &Scene, trace: &[usize]) -> Option<Survey> {
    if !crowd::may_be_plain(scene) {
        return None;
    }
    let crowd = Crowd::of(scene);
    if crowd.standings.iter().any(|standing| *standing != Standing::Plain) || replaced::any(scene) {
        return None;
    }
    Some(finish(scene, &crowd, trace, vec![Traits::empty(); scene.owners.len()]))
}

/// Whether the page has some ink in each of these places.
pub(super) fn all_inked(page: &PdfPage, places: &[Rect]) -> Result<bool, Error> {
    let area = places.iter().copied().reduce(Rect::union).unwrap_or_default().intersection(page.whole());
    let canvas = Grey::draw(page, area, PIXELS_PER_POINT)?;
    Ok(places
        .iter()
        .all(|place| canvas.rows(*place).flatten().any(|at| canvas.pixels[at][0] <= u8::MAX - 2 * CONTRAST)))
}

fn words(glyphs: &[Glyph]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    let joined = |a: &Glyph, b: &Glyph| b.gap == Gap::None && a.ink.grown(a.size, a.size).meets(b.ink.grown(0.1, 0.1));
    glyphs.chunk_by(joined).map(move |word| {
        end += word.len();
        end - word.len()..end
    })
}

fn mark_hidden(
    scene: &Scene,
    crowd: &Crowd,
    draw: &impl Fn() -> Result<Grey, Error>,
    traits: &mut [Traits],
) -> Result<(), Error> {
    let layers = layers(crowd);
    // By the layer that must be taken away to see them, if any.
    let mut tested: BTreeMap<Option<usize>, Vec<usize>> = BTreeMap::new();
    for (at, standing) in crowd.standings.iter().enumerate() {
        let layer = layers[scene.owners[at]];
        match standing {
            Standing::Plain => {}
            Standing::Alone => tested.entry(None).or_default().push(at),
            Standing::Crowded if layer < 2 * DEEPEST_PILE => tested.entry(Some(layer)).or_default().push(at),
            Standing::Crowded | Standing::Unpainted | Standing::Lost => traits[at] = Traits::HIDDEN,
        }
    }
    if tested.is_empty() {
        return Ok(());
    }
    let with = draw()?;
    for (layer, glyphs) in tested {
        let taken = scene.handles(|at| scene.objects[at].kind == Kind::Text && Some(layers[at]) == layer);
        let without = layer.map(|_| scene.page.without(&taken, draw)).transpose()?;
        for at in glyphs.into_iter().filter(|&at| !shows(&scene.sheet.glyphs[at], &with, without.as_ref())) {
            traits[at] = Traits::HIDDEN;
        }
    }
    Ok(())
}

/// For each object, a layer in which no two lie on one another, so that they can all be taken away in one drawing. Dark
/// type has the even layers, so that its edges never speak for a white letter beside it.
fn layers(crowd: &Crowd) -> Vec<usize> {
    let mut depths = vec![0; crowd.firsts.len()];
    let overlaps: Vec<_> = crowd.overlaps.iter().collect();
    for earlier in overlaps.chunk_by(|a, b| a.0 == b.0) {
        let is_free = |depth: &usize| earlier.iter().all(|(_, other)| depths[*other] != *depth);
        depths[earlier[0].0] = (0..DEEPEST_PILE).find(is_free).unwrap_or(DEEPEST_PILE);
    }
    crowd.firsts.iter().map(|&first| 2 * depths[first] + usize::from(crowd.paints[first] != Paint::Dark)).collect()
}

/// At least half of its height shows: the tips that stick out from under a redaction do not count. With no drawing
/// `without` it, it is compared with white paper.
fn shows(glyph: &Glyph, with: &Grey, without: Option<&Grey>) -> bool {
    if glyph.ink.is_empty() {
        return !glyph.ch.is_alphanumeric();
    }
    let contrast = if glyph.size >= LARGE_TYPE { CONTRAST / 4 } else { CONTRAST };
    let paper = |at: usize| without.map_or(u8::MAX, |without| without.pixels[at][0]);
    let differs = |at: usize| with.pixels[at][0].abs_diff(paper(at)) >= contrast;
    let inner = glyph.ink.grown(-(0.25 * glyph.ink.width()).min(0.25), 0.0);
    let (mut rows, mut showing) = (0, 0);
    for mut row in with.rows(inner) {
        rows += 1;
        showing += usize::from(row.any(differs));
    }
    showing > 0 && (!glyph.ch.is_alphanumeric() || showing * 2 >= rows)
}

fn is_pictured(word: &[Glyph], picture: &Grey) -> bool {
    !word.iter().any(|glyph| glyph.ch.is_alphanumeric())
        || word.iter().map(middle).reduce(Rect::union).is_some_and(|area| has_print(picture, area))
}

/// Adds what needs no drawing, and counts by the page's characters.
fn finish(scene: &Scene, crowd: &Crowd, trace: &[usize], mut traits: Vec<Traits>) -> Survey {
    let (glyphs, markup) = (&scene.sheet.glyphs, &scene.page.markup);
    ligature::mark_lost(glyphs, &mut traits);
    for (areas, kind) in [(&markup.marked, Traits::MARKED), (&markup.struck, Traits::STRUCK)] {
        for area in areas {
            let inside =
                glyphs.iter().zip(&mut traits).filter(|(glyph, _)| area.contains(band(glyph, 0.0, 0.6).center()));
            inside.for_each(|(_, traits)| *traits |= kind);
        }
    }
    let mut runs: Vec<(Range<usize>, Traits)> = Vec::new();
    for (index, traits) in trace.iter().map(|&glyph| traits[glyph]).enumerate().filter(|(_, it)| !it.is_empty()) {
        match runs.last_mut() {
            Some((run, theirs)) if run.end == index && *theirs == traits => run.end += 1,
            _ => runs.push((index..index + 1, traits)),
        }
    }
    Survey {
        runs,
        thorough: false,
        drawings: drawings(scene, crowd),
        veil: veil(scene, crowd, &traits),
        marked: markup.marked.clone(),
        struck: markup.struck.clone(),
        comments: markup.comments.clone(),
    }
}

fn drawings(scene: &Scene, crowd: &Crowd) -> Vec<Rect> {
    let spelled = crowd.spelled(scene);
    let unread = scene.objects.iter().zip(spelled).filter(|(object, spelled)| object.typed || !spelled);
    let bounds = unread.flat_map(|(object, _)| scene.page.inked(object)).chain(scene.page.markup.drawn.iter().copied());
    let drawings: Vec<Rect> = bounds.filter(|bounds| bounds.width().min(bounds.height()) >= THINNEST_BLOT).collect();
    if drawings.len() > MOST_DRAWINGS { vec![scene.page.whole()] } else { drawings }
}

fn veil(scene: &Scene, crowd: &Crowd, traits: &[Traits]) -> Veil {
    let (mut veil, mut veiled, glyphs) = (Veil::default(), vec![false; scene.objects.len()], &scene.sheet.glyphs);
    let is_hidden = |at: usize| traits[at].contains(Traits::HIDDEN);
    for (at, glyph) in glyphs.iter().enumerate().filter(|(at, _)| is_hidden(*at)) {
        let painted = crowd.paints[scene.owners[at]] != Paint::Unpainted && has_shape(glyph);
        if painted && glyph.ink.meets(scene.page.whole()) {
            veil.places.push(glyph.ink.grown(0.6, 0.8));
            let beside = (at.saturating_sub(1)..glyphs.len().min(at + 2)).filter(|&other| !is_hidden(other));
            veil.spared.extend(beside.map(|other| glyphs[other].ink));
            veiled[crowd.firsts[scene.owners[at]]] = true;
        }
    }
    Veil { objects: (0..veiled.len()).filter(|&at| veiled[crowd.firsts[at]]).collect(), ..veil }
}

/// Where the body of a letter is, since a hidden layer's font may have no shapes at all.
fn middle(glyph: &Glyph) -> Rect {
    match glyph.turn {
        Turn::Right => {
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
    lightest.saturating_sub(darkest) >= 2 * CONTRAST
        && !is_barred(picture, area)
        && strokes.max().is_some_and(|changes| changes >= fewest)
}

/// Solid ink from top to bottom, for longer than any letter is: a bar over part of the word.
fn is_barred(picture: &Grey, area: Rect) -> bool {
    let turn = if area.width() >= area.height() { Turn::Right } else { Turn::Down };
    let slices = picture.slices(area, turn);
    let is_solid = |slice: &Vec<u8>| slice.iter().all(|shade| *shade < 2 * CONTRAST);
    slices.split(|slice| !is_solid(slice)).any(|run| run.first().is_some_and(|slice| run.len() > 3 * slice.len()))
}
