//! Part of a page, drawn.

use std::cell::Cell;
use std::ops::Range;

use locate::{Rect, Turn};

use super::pdfium::PdfPage;
use crate::{Error, limits};

/// Blue, green and red. PDFium draws type in that order, and any other costs it two conversions.
pub(super) type Colour = Canvas<3>;
/// Several times quicker to draw.
pub(super) type Grey = Canvas<1>;

pub(super) struct Canvas<const BYTES: usize> {
    pub pixels: Vec<[u8; BYTES]>,
    pub width: usize,
    pub height: usize,
    /// Pixels to the point.
    scale: (f32, f32),
    /// How far into the page it starts, in pixels.
    corner: (f32, f32),
}

impl<const BYTES: usize> Canvas<BYTES> {
    pub fn draw(page: &PdfPage, area: Rect, pixels_per_point: f32) -> Result<Self, Error> {
        Self::draw_in(Vec::new(), page, area, pixels_per_point)
    }

    fn draw_in(mut pixels: Vec<[u8; BYTES]>, page: &PdfPage, area: Rect, pixels_per_point: f32) -> Result<Self, Error> {
        let whole =
            ((page.size.0 * pixels_per_point).round().max(1.0), (page.size.1 * pixels_per_point).round().max(1.0));
        let [left, top, right, bottom] = <[f32; 4]>::from(area).map(|edge| (edge * pixels_per_point).round());
        let (width, height) = ((right - left).max(1.0) as usize, (bottom - top).max(1.0) as usize);
        if (width as u64).saturating_mul(height as u64) > limits::PIXELS {
            return Err(Error::PageTooLarge(page.number));
        }
        pixels.clear();
        pixels.resize(width * height, [u8::MAX; BYTES]);
        page.draw(&mut pixels, width, (left as i32, top as i32), (whole.0 as i32, whole.1 as i32));
        Ok(Self { pixels, width, height, scale: (whole.0 / page.size.0, whole.1 / page.size.1), corner: (left, top) })
    }

    /// Pixels that are no longer in their places on the page.
    pub fn of(pixels: Vec<[u8; BYTES]>, width: usize) -> Self {
        Self { height: pixels.len() / width.max(1), pixels, width, scale: (1.0, 1.0), corner: (0.0, 0.0) }
    }

    /// For each row of pixels that a rectangle of the page touches, the indices of those pixels.
    pub fn rows(&self, area: Rect) -> impl Iterator<Item = Range<usize>> + use<BYTES> {
        let span = |from: f32, to: f32, scale: f32, corner: f32, most: usize| {
            let start = ((from * scale - corner).floor() as usize).min(most);
            start..((to * scale - corner).ceil() as usize).clamp(start, most)
        };
        let across = span(area.left, area.right, self.scale.0, self.corner.0, self.width);
        let (down, width) = (span(area.top, area.bottom, self.scale.1, self.corner.1, self.height), self.width);
        down.map(move |row| row * width + across.start..row * width + across.end)
    }
}

impl Grey {
    /// The shades in a rectangle, in slices across the way that text runs there.
    pub fn slices(&self, area: Rect, turn: Turn) -> Vec<Vec<u8>> {
        let rows: Vec<Range<usize>> = self.rows(area).collect();
        if !turn.is_level() {
            return rows.into_iter().map(|row| self.pixels[row].as_flattened().to_vec()).collect();
        }
        let column = |at: usize| rows.iter().map(|row| self.pixels[row.start + at][0]).collect();
        (0..rows.first().map_or(0, Range::len)).map(column).collect()
    }
}

pub(super) fn median(mut shades: Vec<u8>) -> u8 {
    let middle = shades.len() / 2;
    if shades.is_empty() { u8::MAX } else { *shades.select_nth_unstable(middle).1 }
}

/// Enough for any ordinary page. The memory of a poster is given back.
const MOST_SPARE_PIXELS: usize = 10_000_000;

thread_local! {
    /// Fresh memory for every capture would cost more than whitening it does.
    static SPARE: Cell<Vec<[u8; 3]>> = const { Cell::new(Vec::new()) };
}

impl Colour {
    /// As [`Self::draw`], in the memory of the last canvas that was recycled.
    pub fn draw_recycled(page: &PdfPage, area: Rect, pixels_per_point: f32) -> Result<Self, Error> {
        Self::draw_in(SPARE.take(), page, area, pixels_per_point)
    }

    pub fn recycle(self) {
        if self.pixels.capacity() <= MOST_SPARE_PIXELS {
            SPARE.set(self.pixels);
        }
    }

    /// Its one channel, if it has no colour.
    pub fn greys(&self) -> Option<Vec<u8>> {
        let mut greys = Vec::with_capacity(self.pixels.len());
        for row in self.pixels.chunks(self.width) {
            match Tone::of(row) {
                Tone::Paper => greys.resize(greys.len() + row.len(), u8::MAX),
                Tone::Grey => greys.extend(row.iter().map(|pixel| pixel[0])),
                Tone::Colour => return None,
            }
        }
        Some(greys)
    }
}

/// What a row of pixels has on it. Most are bare paper.
pub(super) enum Tone {
    Paper,
    Grey,
    Colour,
}

impl Tone {
    /// Neither test stops early, so that the compiler can do many bytes at a time.
    pub fn of(row: &[[u8; 3]]) -> Self {
        /// Picks the bytes that are followed by another of the same pixel.
        static WITHIN_PIXEL: [[u8; 3]; 4096] = [[u8::MAX, u8::MAX, 0]; 4096];
        if row.as_flattened().iter().fold(u8::MAX, |all, byte| all & byte) == u8::MAX {
            return Self::Paper;
        }
        let mut tint = 0;
        for bytes in row.chunks(WITHIN_PIXEL.len()).map(<[_]>::as_flattened) {
            let steps = bytes.iter().zip(&bytes[1..]).map(|(this, next)| this ^ next);
            tint |= steps.zip(WITHIN_PIXEL.as_flattened()).fold(0, |tint, (step, within)| tint | (step & within));
        }
        if tint == 0 { Self::Grey } else { Self::Colour }
    }
}
