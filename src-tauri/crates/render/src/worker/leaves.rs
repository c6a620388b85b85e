//! Pages for a binder: as the file has them where that gives nothing away, and otherwise as pictures.

use locate::Rect;
use papers::pdf::{Original, Picture, Sheaf};

use super::canvas::Colour;
use super::pdfium::{Kind, Object, Pdf, PdfPage};
use super::sheet::Scene;
use super::veil;
use crate::survey::Veil;
use crate::{CAPTURE_DPI, Error};

/// In points. A thinner drawing is a rule, which covers no word.
const THINNEST_COVER: f32 = 2.0;
/// In points. A picture may lose this much of its edge without losing a word.
const TRIM: f32 = 6.0;
/// In points. A drawing no larger may be a letter that was turned into an outline.
const LARGEST_LETTER: f32 = 24.0;
/// So many such letters, under a bar or off the page, may be a word.
const FEWEST_LETTERS: usize = 3;
/// Past this many comparisons of one drawing with another, the page is taken to cover something.
const MOST_COMPARISONS: usize = 20_000_000;

/// Its pages must hide no character of their text. One that may hide anything else gets no leaf.
pub(super) fn copy(pdf: &mut Pdf, pages: &[u32], first: u32) -> Result<(Sheaf, Vec<u8>), Error> {
    let (mut plain, mut originals) = (Vec::new(), Vec::new());
    for &number in pages {
        let scene = Scene::read(pdf.page(number)?);
        if !may_hide(&scene) {
            let (to_display, from_display) = scene.page.transforms();
            originals.push(Original { size: scene.page.size, ink: ink(scene.page), to_display, from_display });
            plain.push(number);
        }
    }
    let mut sheaf = Sheaf::numbered_from(first);
    let copied = pdf.plain_pages(&plain).and_then(|file| sheaf.copy(&file, &originals, &|| pdf.plain_copy()).ok());
    // What cannot be copied can still be drawn.
    let (mut sheaf, bytes) = copied.map_or_else(|| (Sheaf::numbered_from(first), Vec::new()), |bytes| (sheaf, bytes));
    let leaf = |number| sheaf.leaves.get(plain.iter().position(|copied| copied == number)?).copied()?;
    sheaf.leaves = pages.iter().map(leaf).collect();
    Ok((sheaf, bytes))
}

/// Drawn without what it hides, and with a bar over what is marked for redaction.
pub(super) fn picture(page: &PdfPage, veil: &Veil, first: u32) -> Result<(Sheaf, Vec<u8>), Error> {
    let mut canvas = super::whole(page, CAPTURE_DPI as f32 / 72.0, veil)?;
    veil::bar(&mut canvas, &page.markup.marked, &[]);
    let mut sheaf = Sheaf::numbered_from(first);
    let bytes = sheaf.picture(&packed(&canvas), page.size, ink(page)).map_err(|_| Error::Crashed)?;
    Ok((sheaf, bytes))
}

fn packed(canvas: &Colour) -> Picture {
    let greys = canvas.greys();
    let (is_grey, across) = (greys.is_some(), canvas.width * if greys.is_some() { 1 } else { 3 });
    let mut samples = greys.unwrap_or_else(|| super::encode::rgb(canvas));
    samples.iter_mut().for_each(|sample| *sample >>= 4);
    Picture { width: canvas.width, height: canvas.height, is_grey, samples: super::encode::packed(&samples, across) }
}

fn ink(page: &PdfPage) -> Rect {
    let drawn = page.objects().into_iter().map(|object| object.bounds).chain(page.markup.drawn.iter().copied());
    let inked = drawn.map(|area| area.grown(1.0, 1.0).intersection(page.whole())).filter(|area| !area.is_empty());
    inked.reduce(Rect::union).unwrap_or(page.whole())
}

/// The test of visibility knows only level text. A scan under a bar, or slanting type, could be lifted out of a copy.
/// And a copy has no annotations, though a stamp or a field is part of what the page says.
fn may_hide(scene: &Scene) -> bool {
    let (page, markup) = (scene.page, &scene.page.markup);
    let has_annotations = markup.overlay.is_some() || !markup.drawn.is_empty() || !markup.struck.is_empty();
    let is_cut = |picture: &Object| {
        let mut frames = page.clips(picture).into_iter().chain([page.whole()]);
        frames.any(|frame| !encloses(frame.grown(TRIM, TRIM), picture.bounds))
    };
    let off_the_page = scene.objects.iter().filter(|it| is_letter(page, it) && !it.bounds.meets(page.whole()));
    has_annotations
        || scene.has_slanting_text
        || scene.objects.iter().any(|object| object.kind == Kind::Image && is_cut(object))
        || off_the_page.count() >= FEWEST_LETTERS
        || covers_something(scene)
}

fn covers_something(scene: &Scene) -> bool {
    let (mut pictures, mut letters, mut comparisons) = (Vec::<Rect>::new(), Vec::new(), 0);
    for object in scene.objects.iter().filter(|object| object.kind != Kind::Text) {
        if is_letter(scene.page, object) && pictures.is_empty() {
            letters.push(object.bounds);
            continue;
        }
        for cover in scene.page.inked(object).into_iter().filter(|area| is_thick(*area)) {
            comparisons += pictures.len() + letters.len();
            if comparisons > MOST_COMPARISONS
                || pictures.iter().any(|picture| is_thick(picture.intersection(cover)))
                || letters.iter().filter(|letter| encloses(cover, **letter)).count() >= FEWEST_LETTERS
            {
                return true;
            }
        }
        if object.kind == Kind::Image {
            pictures.push(object.bounds);
        } else if is_letter(scene.page, object) {
            letters.push(object.bounds);
        }
    }
    false
}

fn is_letter(page: &PdfPage, object: &Object) -> bool {
    let is_small = object.bounds.width().max(object.bounds.height()) <= LARGEST_LETTER;
    object.kind == Kind::Path && is_small && is_thick(object.bounds) && page.is_filled(object.handle)
}

fn is_thick(area: Rect) -> bool {
    area.width().min(area.height()) >= THINNEST_COVER
}

fn encloses(outer: Rect, inner: Rect) -> bool {
    outer.contains((inner.left, inner.top)) && outer.contains((inner.right, inner.bottom))
}
