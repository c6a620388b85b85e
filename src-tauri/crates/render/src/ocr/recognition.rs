//! What Tesseract read on one page, in a form that can be kept.

use locate::{Gap, Glyph, Page, Rect, Sheet, Tilt, Turn};
use serde::{Deserialize, Serialize};

/// Tesseract is this sure, out of 100, of nearly every word of upright print, and of few when it is the wrong way up.
const SURE: f32 = 70.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Recognition {
    /// Tesseract's table, of the page turned upright and straightened.
    pub(super) table: String,
    pub(super) turn: Turn,
    pub(super) radians: f32,
}

/// Tesseract's table has a row for the page (level 1), each line (4) and each word (5), with its box in pixels.
struct Row<'a> {
    level: &'a str,
    area: Rect,
    confidence: f32,
    word: &'a str,
}

impl Recognition {
    /// Goes up when the stored form changes, or when pages would be read differently.
    pub const VERSION: u32 = 1;

    pub fn to_bytes(&self) -> Option<Vec<u8>> {
        postcard::to_stdvec(self).ok()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        postcard::from_bytes(bytes).ok().filter(|read: &Self| read.radians.abs() < 1.0)
    }

    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// From the words of [`Self::page`] to where they are printed.
    pub fn tilt(&self, (width, height): (f32, f32)) -> Tilt {
        Tilt { radians: self.radians, about: (width / 2.0, height / 2.0) }
    }

    fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.table.lines().skip(1).filter_map(|row| {
            let [level, _, _, _, _, _, left, top, across, down, confidence, word] =
                row.split('\t').collect::<Vec<_>>()[..]
            else {
                return None;
            };
            let number =
                |digits: &str| digits.parse::<f32>().ok().filter(|number| number.abs() < 1e6).unwrap_or_default();
            let [left, top, across, down, confidence] = [left, top, across, down, confidence].map(number);
            let word = if level == "5" { word.trim() } else { "" };
            Some(Row { level, area: [left, top, left + across, top + down].into(), confidence, word })
        })
    }

    /// How many characters were read with confidence, and how many in all. A word in a tall box was read sideways, and
    /// could not be placed.
    pub(super) fn confidence(&self) -> (usize, usize) {
        let (mut sure, mut all) = (0, 0);
        for Row { area, confidence, word, .. } in self.rows() {
            let letters = word.chars().filter(|ch| ch.is_alphanumeric()).count();
            all += letters;
            if confidence >= SURE && letters > 1 && area.width() > 0.6 * area.height() {
                sure += letters;
            }
        }
        (sure, all)
    }

    /// `size` is the page's, in points. `None` if the table does not describe a page.
    pub fn page(&self, size: (f32, f32)) -> Option<Page> {
        let upright = self.turn.upright_rect(Rect::between((0.0, 0.0), size), size);
        let scale = upright.width() / self.rows().next()?.area.width().max(1.0);
        let (mut line, mut glyphs) = (Rect::default(), Vec::new());
        for Row { level, area, word, .. } in self.rows() {
            let area = Rect::from(<[f32; 4]>::from(area).map(|pixels| pixels * scale));
            if level == "4" {
                line = area;
            }
            let (height, step) = (line.height().max(1.0), area.width() / word.chars().count().max(1) as f32);
            for (at, ch) in word.chars().enumerate() {
                let left = area.left + step * at as f32;
                let origin = (left, line.top + 0.79 * height);
                let origin = self.turn.displayed(Rect::between(origin, origin), size);
                glyphs.push(Glyph {
                    ch,
                    ink: self.turn.displayed(Rect { left, right: left + step, ..area }, size),
                    origin: (origin.left, origin.top),
                    size: height,
                    turn: self.turn,
                    gap: if at == 0 { Gap::Space } else { Gap::None },
                    unmapped: false,
                });
            }
        }
        Some(Page::read(&Sheet { width: size.0, height: size.1, glyphs, ..Sheet::default() }))
    }
}
