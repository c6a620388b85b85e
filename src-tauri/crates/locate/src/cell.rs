//! One character of a text, as it is kept.

use serde::de::Error;
use serde::{Deserializer, Serializer};

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Marks: u8 {
        /// A space or a line break stands before it.
        const SPACE = 1;
        const RAISED = 1 << 1;
        /// Its font mapping is missing or private, so the page may show something else.
        const SUSPECT = 1 << 2;
        /// Part of a footnote call.
        const CALL = 1 << 3;
        /// Part of a star page, such as `[*2]`.
        const STAR = 1 << 4;
        /// A hyphen that ends a line.
        const HYPHEN = 1 << 5;
        /// Goes on with the word that such a hyphen broke.
        const JOINED = 1 << 6;
    }
}

/// A character of the text. There are millions, so its edges are kept in half points.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cell {
    pub ch: char,
    left: i16,
    right: i16,
    pub marks: Marks,
}

impl Cell {
    pub fn new(ch: char, left: f32, right: f32, marks: Marks) -> Self {
        // `floor` and `ceil` are calls into a library, and this is done for every character.
        let (left, right) = (left * 2.0, right * 2.0);
        let (near_left, near_right) = (left as i16, right as i16);
        let left = near_left.saturating_sub((f32::from(near_left) > left).into());
        let right = near_right.saturating_add((f32::from(near_right) < right).into());
        Self { ch, left, right, marks }
    }

    pub fn left(self) -> f32 {
        f32::from(self.left) / 2.0
    }

    pub fn right(self) -> f32 {
        f32::from(self.right) / 2.0
    }

    /// Whether it has any of these marks.
    pub fn is(self, marks: Marks) -> bool {
        self.marks.intersects(marks)
    }
}

/// The characters with their spaces.
pub(crate) fn spelled(cells: &[Cell]) -> String {
    let mut text = String::with_capacity(cells.len() + cells.len() / 4);
    for cell in cells {
        if cell.is(Marks::SPACE) && !text.is_empty() {
            text.push(' ');
        }
        text.push(cell.ch);
    }
    text
}

/// How many cells the first word has.
pub(crate) fn first_word(cells: &[Cell]) -> usize {
    cells.iter().skip(1).position(|cell| cell.is(Marks::SPACE)).map_or(cells.len(), |at| at + 1)
}

/// As one run of bytes, which is quicker to send and to receive than a list of fields.
pub(crate) fn pack<S: Serializer>(cells: &[Cell], serializer: S) -> Result<S::Ok, S::Error> {
    let mut bytes = Vec::with_capacity(cells.len());
    for cell in cells {
        let [low, middle, high, _] = u32::from(cell.ch).to_le_bytes();
        let (left, right) = (cell.left.to_le_bytes(), cell.right.to_le_bytes());
        bytes.push([low, middle, high, cell.marks.bits(), left[0], left[1], right[0], right[1]]);
    }
    serializer.serialize_bytes(bytes.as_flattened())
}

pub(crate) fn unpack<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Cell>, D::Error> {
    let bytes: Vec<u8> = serde_bytes::deserialize(deserializer)?;
    let (packed, []) = bytes.as_chunks() else { return Err(Error::custom("a cell is cut short")) };
    let mut cells = Vec::with_capacity(packed.len());
    for &[low, middle, high, marks, left_low, left_high, right_low, right_high] in packed {
        let Some(ch) = char::from_u32(u32::from_le_bytes([low, middle, high, 0])) else {
            return Err(Error::custom("a cell holds no character"));
        };
        let (left, right) = (i16::from_le_bytes([left_low, left_high]), i16::from_le_bytes([right_low, right_high]));
        cells.push(Cell { ch, left, right, marks: Marks::from_bits_retain(marks) });
    }
    Ok(cells)
}

#[cfg(test)]
mod tests {
    use super::{Cell, Marks};
    use crate::Page;

    #[test]
    fn its_edges_are_rounded_outward() {
        for edge in [0.0, 0.2, 0.5, 71.75, -0.2, -0.5, -3.3, 16_383.6, -16_384.1, 1e9, -1e9, f32::INFINITY, f32::NAN] {
            let cell = Cell::new('a', edge, edge, Marks::empty());
            assert_eq!((cell.left, cell.right), ((edge * 2.0).floor() as i16, (edge * 2.0).ceil() as i16), "{edge}");
        }
    }

    #[test]
    fn it_comes_from_a_worker_unchanged() {
        let marks = Marks::from_bits_retain(0b1000_0101);
        let cells = ['a', '’', '𝔄', char::MAX].map(|ch| Cell::new(ch, -300.0, 611.5, marks)).to_vec();
        let page = Page { cells, ..Page::default() };
        let received: Page = postcard::from_bytes(&postcard::to_stdvec(&page).unwrap()).unwrap();
        assert_eq!(format!("{received:?}"), format!("{page:?}"));
    }
}
