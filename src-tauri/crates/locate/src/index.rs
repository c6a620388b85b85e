//! Where each word starts, sorted by its first letters, so that a search costs little however long the source is.

use crate::cell::Marks;
use crate::fold;
use crate::text::Text;

const KEY_LETTERS: usize = 8;

/// Up to eight letters and digits, a byte each. Different letters may share a byte; the matcher tells them apart.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Key {
    /// The first is the highest byte.
    letters: u64,
    length: usize,
}

impl Key {
    pub fn of(chars: impl IntoIterator<Item = char>) -> Self {
        let mut key = Self::default();
        for ch in chars {
            // What `fold::bare` would give, but with the key kept in a register.
            key = if ch.is_ascii_alphanumeric() { key.and(ch.to_ascii_lowercase()) } else { key.and_other(ch) };
            if key.length == KEY_LETTERS {
                break;
            }
        }
        key
    }

    fn and(self, letter: char) -> Self {
        let Some(places_after) = (KEY_LETTERS - 1).checked_sub(self.length) else { return self };
        Self { letters: self.letters | u64::from((letter as u8).max(1)) << (8 * places_after), length: self.length + 1 }
    }

    fn and_other(mut self, ch: char) -> Self {
        fold::bare(ch, |letter| self = self.and(letter));
        self
    }

    /// The lowest and the highest of the keys that begin with its first `length` letters.
    fn span(self, length: usize) -> (u64, u64) {
        let rest = u64::MAX.checked_shr(8 * length as u32).unwrap_or(0);
        (self.letters & !rest, self.letters | rest)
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
                entries.push((key.letters, at));
            }
        }
        entries.sort_unstable_by_key(|&(key, at)| u128::from(key) << 64 | at as u128);
        Self(entries)
    }

    fn between(&self, low: u64, high: u64) -> &[(u64, usize)] {
        let from = &self.0[self.0.partition_point(|entry| entry.0 < low)..];
        &from[..from.partition_point(|entry| entry.0 <= high)]
    }

    /// The words known to begin with all of the key.
    pub fn beginning(&self, key: Key) -> impl ExactSizeIterator<Item = usize> {
        let (low, high) = key.span(key.length);
        self.between(low, high).iter().map(|entry| entry.1)
    }

    /// Every place where these characters could start, in order.
    pub fn starts(&self, chars: &[char]) -> Vec<usize> {
        let key = Key::of(chars.iter().copied());
        let shortest = usize::from(chars.first().is_some_and(char::is_ascii_alphanumeric));
        let cut_short = (shortest..key.length).map(|length| key.span(length).0);
        let cut_short = cut_short.flat_map(|prefix| self.between(prefix, prefix)).map(|entry| entry.1);
        let mut starts: Vec<usize> = cut_short.chain(self.beginning(key)).collect();
        starts.sort_unstable();
        starts
    }
}
