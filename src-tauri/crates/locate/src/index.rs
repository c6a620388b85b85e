//! Where each word starts, sorted by its first letters, so that a search costs little however long the source is.

use crate::fold;
use crate::page::Marks;
use crate::text::Text;

const KEY_LETTERS: usize = 8;

/// Up to eight letters and digits, a byte each. Different letters may share a byte; the matcher tells them apart.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key {
    bytes: [u8; KEY_LETTERS],
    length: usize,
}

impl Key {
    pub fn of(chars: impl IntoIterator<Item = char>) -> Self {
        let mut key = Self::default();
        for ch in chars {
            fold::bare(ch, |letter| {
                if let Some(byte) = key.bytes.get_mut(key.length) {
                    *byte = (letter as u8).max(1);
                    key.length += 1;
                }
            });
            if key.length == KEY_LETTERS {
                break;
            }
        }
        key
    }

    /// Its first `length` letters as a number, with the remaining places filled.
    fn padded(mut self, length: usize, filler: u8) -> u64 {
        self.bytes[length..].fill(filler);
        u64::from_be_bytes(self.bytes)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Index(Vec<(u64, usize)>);

impl Index {
    /// A key stops wherever the text may go on in more than one way: at a line's end, a call or a star page.
    pub fn new(text: &Text) -> Self {
        let mut entries = Vec::with_capacity(text.cells.len() / 4);
        for piece in &text.pieces {
            for at in piece.line.cells.clone().filter(|&at| text.starts_word(at)) {
                let passable = (Marks::CALL | Marks::STAR) - text.cells[at].marks;
                let first = text.cells[at].marks & (Marks::CALL | Marks::STAR);
                let cells = text.cells[at..piece.line.cells.end].iter().take(4 * KEY_LETTERS);
                let cells = cells.take_while(|cell| !cell.is(passable) && cell.marks.contains(first));
                let key = Key::of(cells.map(|cell| cell.ch));
                entries.push((key.padded(key.length, 0), at));
            }
        }
        entries.sort_unstable();
        Self(entries)
    }

    fn between(&self, low: u64, high: u64) -> &[(u64, usize)] {
        let from = &self.0[self.0.partition_point(|entry| entry.0 < low)..];
        &from[..from.partition_point(|entry| entry.0 <= high)]
    }

    /// The words known to begin with all of the key.
    pub fn beginning(&self, key: Key) -> impl ExactSizeIterator<Item = usize> {
        self.between(key.padded(key.length, 0), key.padded(key.length, u8::MAX)).iter().map(|entry| entry.1)
    }

    /// Every place where these characters could start, in order.
    pub fn starts(&self, chars: &[char]) -> Vec<usize> {
        let key = Key::of(chars.iter().copied());
        let shortest = usize::from(chars.first().is_some_and(char::is_ascii_alphanumeric));
        let cut_short = (shortest..key.length).map(|length| key.padded(length, 0));
        let cut_short = cut_short.flat_map(|prefix| self.between(prefix, prefix)).map(|entry| entry.1);
        let mut starts: Vec<usize> = cut_short.chain(self.beginning(key)).collect();
        starts.sort_unstable();
        starts
    }
}
