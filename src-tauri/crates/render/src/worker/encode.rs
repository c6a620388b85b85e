//! Drawn pages as PNG files.

use std::ops::Range;

use locate::Rect;
use png::{BitDepth, ColorType, Compression, DeflateCompression, Encoder, Filter, PixelDimensions, Unit};

use super::canvas::{Colour, Grey, Tone};
use crate::{CAPTURE_DPI, Error};

/// Multiplied with the page, like a marker pen: paper turns yellow and ink stays as dark as it was.
const HIGHLIGHT: [u8; 3] = [255, 233, 110];
/// Enough to smooth the edges of type at 216 dpi, and with their highlighted twins they fit in four bits.
const GREYS: u8 = 8;

fn marked(colour: [u8; 3]) -> [u8; 3] {
    std::array::from_fn(|at| (u16::from(colour[at]) * u16::from(HIGHLIGHT[at]) / 255) as u8)
}

pub(super) fn rgb(canvas: &Colour) -> Vec<u8> {
    let mut colours = canvas.pixels.clone();
    colours.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    colours.into_flattened()
}

/// Two pixels to a byte, each row starting a new one.
pub(super) fn packed(indices: &[u8], width: usize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(indices.len() / 2 + indices.len() / width);
    for (pairs, odd) in indices.chunks(width).map(<[u8]>::as_chunks) {
        bytes.extend(pairs.iter().map(|pair| u16::from_le_bytes(*pair)).map(|pair| (pair << 4 | pair >> 8) as u8));
        bytes.extend(odd.iter().map(|last| last << 4));
    }
    bytes
}

/// Compact, since it is kept and mailed. It spoils the canvas.
pub(super) fn capture(canvas: &mut Colour, highlights: &[Rect]) -> Result<Vec<u8>, Error> {
    let highlighted: Vec<_> = highlights.iter().flat_map(|area| canvas.rows(*area)).collect();
    let (width, height) = (canvas.width, canvas.height);
    let indices = palette_indices(canvas, &highlighted);
    let data = match &indices {
        Some(indices) => indices,
        None => colours(canvas, &highlighted),
    };
    write((width, height), data, |encoder| {
        let per_metre = (CAPTURE_DPI as f32 / 0.0254).round() as u32;
        encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }));
        encoder.set_deflate_compression(DeflateCompression::Level(2));
        encoder.set_filter(Filter::NoFilter);
        encoder.set_color(if indices.is_some() { ColorType::Indexed } else { ColorType::Rgb });
        if indices.is_some() {
            let greys = (0..GREYS).map(|level| [(u16::from(level) * 255 / u16::from(GREYS - 1)) as u8; 3]);
            encoder.set_depth(BitDepth::Four);
            encoder.set_palette(greys.clone().chain(greys.map(marked)).flatten().collect::<Vec<_>>());
        }
    })
}

/// Each pixel's place in a palette of greys and their highlighted twins, packed. `None` if any has a colour.
fn palette_indices(canvas: &Colour, highlighted: &[Range<usize>]) -> Option<Vec<u8>> {
    let (width, across) = (canvas.width, canvas.width.div_ceil(2));
    let levels: [u8; 256] = std::array::from_fn(|grey| ((grey * usize::from(GREYS - 1) + 128) >> 8) as u8);
    let level = |pixel: &[u8; 3]| levels[usize::from(pixel[0])];
    let (paper, mut bytes) = (packed(&vec![GREYS - 1; width], width), Vec::with_capacity(across * canvas.height));
    for row in canvas.pixels.chunks(width) {
        match Tone::of(row) {
            Tone::Paper => bytes.extend(&paper),
            Tone::Grey => {
                let (pairs, odd) = row.as_chunks();
                bytes.extend(pairs.iter().map(|[first, second]| level(first) << 4 | level(second)));
                bytes.extend(odd.iter().map(|last| level(last) << 4));
            }
            Tone::Colour => return None,
        }
    }
    for pixels in highlighted.iter().filter(|pixels| !pixels.is_empty()) {
        let (row, first) = (&mut bytes[pixels.start / width * across..], pixels.start % width);
        let end = first + pixels.len();
        // The even columns are the bytes' high halves.
        row[first.div_ceil(2)..end.div_ceil(2)].iter_mut().for_each(|pair| *pair |= GREYS << 4);
        row[first / 2..end / 2].iter_mut().for_each(|pair| *pair |= GREYS);
    }
    Some(bytes)
}

/// Red, green and blue, written over the canvas's own pixels.
fn colours<'a>(canvas: &'a mut Colour, highlighted: &[Range<usize>]) -> &'a [u8] {
    canvas.pixels.iter_mut().for_each(|pixel| pixel.swap(0, 2));
    // Overlapping highlights mark a pixel once.
    let mut is_marked = vec![false; canvas.pixels.len()];
    for at in highlighted.iter().cloned().flatten() {
        if !std::mem::replace(&mut is_marked[at], true) {
            canvas.pixels[at] = marked(canvas.pixels[at]);
        }
    }
    canvas.pixels.as_flattened()
}

/// Quick, since it is shown once and dropped.
pub(super) fn page(canvas: &Colour) -> Result<Vec<u8>, Error> {
    let (colour, data) =
        canvas.greys().map_or_else(|| (ColorType::Rgb, rgb(canvas)), |greys| (ColorType::Grayscale, greys));
    write((canvas.width, canvas.height), &data, |encoder| {
        encoder.set_color(colour);
        encoder.set_compression(Compression::Fastest);
    })
}

pub(super) fn grey_page(canvas: &Grey) -> Result<Vec<u8>, Error> {
    write((canvas.width, canvas.height), canvas.pixels.as_flattened(), |encoder| {
        encoder.set_color(ColorType::Grayscale);
        encoder.set_compression(Compression::Fastest);
    })
}

fn write(
    (width, height): (usize, usize),
    data: &[u8],
    set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>, Error> {
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, width as u32, height as u32);
    set_up(&mut encoder);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(data).and_then(|()| writer.finish()));
    written.map(|()| png).map_err(|_| Error::Crashed)
}

#[cfg(test)]
mod tests {
    use super::*;

    const WHITE: [u8; 3] = [255; 3];

    /// Two highlights that overlap, in the last two rows of an image that is three pixels wide.
    fn captured(pixels: [[u8; 3]; 9]) -> Vec<[u8; 3]> {
        let highlights = [[1.0, 1.0, 3.0, 3.0].into(), [2.0, 2.0, 9.0, 9.0].into()];
        let png = capture(&mut Colour::of(pixels.to_vec(), 3), &highlights).unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut colours = vec![[0; 3]; 9];
        decoder.read_info().unwrap().next_frame(colours.as_flattened_mut()).unwrap();
        colours
    }

    #[test]
    fn print_keeps_its_shade_and_paper_is_marked_once() {
        let (black, grey) = ([0; 3], [109; 3]);
        assert_eq!(
            captured([black, WHITE, grey, WHITE, WHITE, WHITE, grey, black, WHITE]),
            [black, WHITE, grey, WHITE, HIGHLIGHT, HIGHLIGHT, grey, black, HIGHLIGHT]
        );
    }

    #[test]
    fn the_faintest_tint_anywhere_is_kept_in_its_own_colour() {
        for (at, channel) in [0, 1, 2, 3, 6].into_iter().flat_map(|at| [0, 1, 2].map(|channel| (at, channel))) {
            let mut drawn = [WHITE; 9];
            let mut expected = [WHITE, WHITE, WHITE, WHITE, HIGHLIGHT, HIGHLIGHT, WHITE, HIGHLIGHT, HIGHLIGHT];
            (drawn[at][channel], expected[at][2 - channel]) = (254, 254);
            assert_eq!(captured(drawn), expected);
        }
    }
}
