//! What the PDFs have in common: paper, colours and rules.

use locate::Rect;
use typeset::press::{Colour, Sheet};

/// US Letter, in points.
pub const LETTER: (f32, f32) = (612.0, 792.0);

pub const INK: Colour = [26, 26, 26];
pub const QUIET: Colour = [92, 92, 92];
pub const HAIRLINE: Colour = [190, 190, 190];
pub const ALARM: Colour = [150, 28, 28];
/// As in a captured image.
pub const HIGHLIGHT: Colour = [255, 233, 110];

pub fn rule(sheet: &mut Sheet, (left, right): (f32, f32), top: f32, colour: Colour) {
    sheet.fill(Rect::between((left, top), (right, top + 0.5)), colour);
}

/// At most so many characters, cut between words where there is more than one.
pub fn shortened(text: &str, most: usize) -> String {
    let Some((end, _)) = text.char_indices().nth(most) else { return text.to_owned() };
    let start = &text[..end];
    format!("{}…", start.rsplit_once(' ').map_or(start, |(words, _)| words).trim_end_matches([',', ';', ' ', '…']))
}
