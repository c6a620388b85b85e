//! How the print lies on a scanned page, and the page drawn so that it lies straight.

use locate::{Rect, Tilt, Turn};

use super::canvas::{Colour, Grey, median};
use super::pdfium::PdfPage;
use crate::Error;
use crate::protocol::Lie;

/// The steepest skew that is sought, and the least that is worth correcting, in degrees.
const STEEPEST: f32 = 10.0;
const SLIGHTEST: f32 = 0.6;
/// The page's longer side is drawn with this many pixels.
const PIXELS: f32 = 800.0;
/// This many dark pixels show the lines well enough. Fewer than the other are no words.
const MOST_POINTS: usize = 20_000;
const FEWEST_POINTS: usize = 60;
/// The share of each side in which a scanner's shadow may lie.
const EDGE: f32 = 0.04;

/// Lines of print make the sharpest stripes when they are looked along.
pub(super) fn measure(page: &PdfPage) -> Result<Lie, Error> {
    let inner = page.whole().grown(-EDGE * page.size.0, -EDGE * page.size.1);
    let canvas = Grey::draw(page, inner, PIXELS / page.size.0.max(page.size.1))?;
    let shades = canvas.pixels.as_flattened();
    let dark = median(shades.iter().copied().step_by(61).collect()).saturating_sub(64);
    let dark: Vec<usize> = (0..shades.len()).filter(|&at| shades[at] < dark).collect();
    if dark.len() < FEWEST_POINTS {
        return Ok(Lie { blank: true, sideways: false, level: 0.0, upright: 0.0 });
    }
    let sampled = dark.iter().step_by(dark.len().div_ceil(MOST_POINTS));
    let points: Vec<(f32, f32)> = sampled.map(|at| ((at % canvas.width) as f32, (at / canvas.width) as f32)).collect();
    let turned: Vec<(f32, f32)> = points.iter().map(|&(x, y)| (y, PIXELS - x)).collect();
    let ((level, across), (upright, down)) = (skew(&points), skew(&turned));
    Ok(Lie { blank: false, sideways: down > across + across / 2, level, upright })
}

/// In radians, with how sharp the stripes are.
fn skew(points: &[(f32, f32)]) -> (f32, u32) {
    let best = |around: f32, step: f32, steps: i32| {
        let angles = (-steps..=steps).map(|at| around + at as f32 * step);
        angles
            .map(|degrees| (degrees, sharpness(points, degrees)))
            .max_by_key(|(_, sharpness)| *sharpness)
            .unwrap_or_default()
    };
    let (degrees, sharpest) = best(best(0.0, 0.5, (2.0 * STEEPEST) as i32).0, 0.1, 4);
    let level = sharpness(points, 0.0);
    if degrees.abs() < SLIGHTEST || sharpest < level + level / 5 {
        (0.0, sharpest)
    } else {
        (degrees.to_radians(), sharpest)
    }
}

fn sharpness(points: &[(f32, f32)], degrees: f32) -> u32 {
    let (slope, mut rows) = (degrees.to_radians().tan(), [0u32; 2 * PIXELS as usize]);
    for (x, y) in points {
        if let Some(row) = rows.get_mut((y - x * slope + 0.5 * PIXELS + 0.5) as usize) {
            *row += 1;
        }
    }
    // Two rows apart, since the edge of a line of print falls across two.
    rows.windows(4).map(|rows| (rows[0] + rows[1]).abs_diff(rows[2] + rows[3])).sum()
}

/// A drawing of a whole page, turned so that text which runs this way reads left to right, and straightened.
pub(super) fn straightened(canvas: &Colour, turn: Turn, radians: f32) -> Grey {
    let size = (canvas.width as f32, canvas.height as f32);
    let (width, height) = if turn.is_level() { (canvas.width, canvas.height) } else { (canvas.height, canvas.width) };
    let tilt = Tilt { radians, about: (size.0 / 2.0, size.1 / 2.0) };
    let source = |column: usize, row: usize| {
        let point = (column as f32 + 0.5, row as f32 + 0.5);
        tilt.point(turn.displayed(Rect::between(point, point), size).center())
    };
    let mut pixels = Vec::with_capacity(width * height);
    for row in 0..height {
        let (from, to) = (source(0, row), source(width, row));
        let step = ((to.0 - from.0) / width as f32, (to.1 - from.1) / width as f32);
        for column in 0..width {
            let (x, y) = (from.0 + step.0 * column as f32, from.1 + step.1 * column as f32);
            let inside = x >= 0.0 && y >= 0.0 && x < size.0 && y < size.1;
            // Green is nearest to how light a colour looks.
            pixels.push([if inside { canvas.pixels[y as usize * canvas.width + x as usize][1] } else { u8::MAX }]);
        }
    }
    Grey::of(pixels, width)
}
