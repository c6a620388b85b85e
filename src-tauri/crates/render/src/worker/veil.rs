//! Draws a page so that the image holds nothing that the page hides.

use locate::Rect;

use super::canvas::Colour;
use super::pdfium::PdfPage;
use crate::Error;
use crate::survey::Veil;

/// Black type on a nearly black bar cannot be read on the page, but could be brought out of an image. So where a
/// character is hidden, the pixels come from a drawing without it.
pub(super) fn draw(page: &PdfPage, area: Rect, pixels_per_point: f32, veil: &Veil) -> Result<Colour, Error> {
    let mut canvas = Colour::draw_recycled(page, area, pixels_per_point)?;
    if !veil.places.iter().any(|place| place.meets(area)) {
        return Ok(canvas);
    }
    let objects = page.objects();
    let veiled: Vec<_> = veil.objects.iter().filter_map(|&at| objects.get(at)).map(|object| object.handle).collect();
    let bare = page.without(&veiled, || Colour::draw(page, area, pixels_per_point))?;
    sparing(&mut canvas, &veil.spared, |canvas| {
        for row in veil.places.iter().flat_map(|place| bare.rows(*place)) {
            canvas.pixels[row.clone()].copy_from_slice(&bare.pixels[row]);
        }
    });
    Ok(canvas)
}

/// Applies the redactions that are only marked, except to the words that were asked for.
pub(super) fn bar(canvas: &mut Colour, marked: &[Rect], highlights: &[Rect]) {
    if marked.is_empty() {
        return;
    }
    sparing(canvas, highlights, |canvas| {
        for area in marked {
            canvas.rows(*area).for_each(|row| canvas.pixels[row].fill([0; 3]));
        }
    });
}

fn sparing(canvas: &mut Colour, spared: &[Rect], paint: impl FnOnce(&mut Colour)) {
    let rows = spared.iter().flat_map(|area| canvas.rows(*area));
    let kept: Vec<_> = rows.map(|row| (canvas.pixels[row.clone()].to_vec(), row)).collect();
    paint(canvas);
    for (pixels, row) in kept {
        canvas.pixels[row].copy_from_slice(&pixels);
    }
}
