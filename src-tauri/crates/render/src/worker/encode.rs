//! Drawn pages as PNG files.

use locate::Rect;
use png::{BitDepth, ColorType, Compression, DeflateCompression, Encoder, Filter, PixelDimensions, Unit};

use super::canvas::{Canvas, Colour, Grey};
use crate::{CAPTURE_DPI, Error};

/// Multiplied with the page, like a marker pen: paper turns yellow and ink stays as dark as it was.
const HIGHLIGHT: [u8; 3] = [255, 233, 110];
/// Enough to smooth the edges of type at 216 dpi, and with their highlighted twins they fit in four bits.
const GREYS: u8 = 8;

fn marked(colour: [u8; 3]) -> [u8; 3] {
    std::array::from_fn(|at| (u16::from(colour[at]) * u16::from(HIGHLIGHT[at]) / 255) as u8)
}

pub(super) fn rgb(canvas: &Colour) -> Vec<u8> {
    let colours: Vec<[u8; 3]> = canvas.pixels.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect();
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

/// Compact, since it is kept and mailed.
pub(super) fn capture(mut canvas: Colour, highlights: &[Rect]) -> Result<Vec<u8>, Error> {
    let rows: Vec<_> = highlights.iter().flat_map(|area| canvas.rows(*area)).collect();
    let mut palette = Vec::new();
    let data = if let Some(mut indices) = canvas.greys() {
        let greys = (0..GREYS).map(|level| [(u16::from(level) * 255 / u16::from(GREYS - 1)) as u8; 3]);
        palette = greys.clone().chain(greys.map(marked)).flatten().collect();
        indices.iter_mut().for_each(|grey| *grey = ((u16::from(*grey) * u16::from(GREYS - 1) + 128) >> 8) as u8);
        rows.into_iter().for_each(|row| indices[row].iter_mut().for_each(|index| *index |= GREYS));
        packed(&indices, canvas.width)
    } else {
        // The spare byte notes what is marked, so that overlapping highlights mark a pixel once.
        canvas.pixels.iter_mut().for_each(|pixel| pixel[3] = 0);
        for at in rows.into_iter().flatten() {
            if let [red, green, blue, 0] = canvas.pixels[at] {
                let [red, green, blue] = marked([red, green, blue]);
                canvas.pixels[at] = [red, green, blue, 1];
            }
        }
        rgb(&canvas)
    };
    write(&canvas, &data, |encoder| {
        let per_metre = (CAPTURE_DPI as f32 / 0.0254).round() as u32;
        encoder.set_pixel_dims(Some(PixelDimensions { xppu: per_metre, yppu: per_metre, unit: Unit::Meter }));
        encoder.set_deflate_compression(DeflateCompression::Level(2));
        encoder.set_filter(Filter::NoFilter);
        encoder.set_color(if palette.is_empty() { ColorType::Rgb } else { ColorType::Indexed });
        if !palette.is_empty() {
            encoder.set_depth(BitDepth::Four);
            encoder.set_palette(palette);
        }
    })
}

/// Quick, since it is shown once and dropped.
pub(super) fn page(canvas: &Colour) -> Result<Vec<u8>, Error> {
    let (colour, data) =
        canvas.greys().map_or_else(|| (ColorType::Rgb, rgb(canvas)), |greys| (ColorType::Grayscale, greys));
    write(canvas, &data, |encoder| {
        encoder.set_color(colour);
        encoder.set_compression(Compression::Fastest);
    })
}

pub(super) fn grey_page(canvas: &Grey) -> Result<Vec<u8>, Error> {
    write(canvas, canvas.pixels.as_flattened(), |encoder| {
        encoder.set_color(ColorType::Grayscale);
        encoder.set_compression(Compression::Fastest);
    })
}

fn write<const BYTES: usize>(
    canvas: &Canvas<BYTES>,
    data: &[u8],
    set_up: impl FnOnce(&mut Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>, Error> {
    let mut png = Vec::new();
    let mut encoder = Encoder::new(&mut png, canvas.width as u32, canvas.height as u32);
    set_up(&mut encoder);
    let written =
        encoder.write_header().and_then(|mut writer| writer.write_image_data(data).and_then(|()| writer.finish()));
    written.map(|()| png).map_err(|_| Error::Crashed)
}
