//! A law printed in two languages side by side. Each column goes on in the same column of the next page.

use crate::cell::spelled;
use crate::text::{Leaf, Piece, Text};

const ENGLISH: [&str; 12] = ["the", "of", "and", "to", "that", "is", "or", "by", "shall", "with", "which", "be"];
/// French, Spanish, Welsh, Irish, German, and Afrikaans or Dutch.
const OTHER: [&str; 36] = [
    "le", "la", "les", "des", "du", "de", "et", "est", "une", "que", "qui", "ou", "dans", "par", "ce", "el", "los",
    "las", "del", "por", "y", "yn", "yr", "ac", "neu", "gan", "agus", "na", "ar", "der", "die", "und", "das", "van",
    "en", "het",
];
const FEWEST_LINES: usize = 5;

/// For each piece, whether it is in the column that is not English. Empty when no two pages in a row have one.
pub(super) fn second_language(text: &Text) -> Vec<bool> {
    let sides: Vec<Option<bool>> = text.leaves.iter().map(|leaf| other_side(text, leaf)).collect();
    let mut second = Vec::new();
    for (page, leaf) in text.leaves.iter().enumerate() {
        // One such page alone may only be quoting at length.
        let recurs =
            [page.wrapping_sub(1), page + 1].iter().any(|&other| sides.get(other).is_some_and(Option::is_some));
        if let Some(right) = sides[page].filter(|_| recurs) {
            second.resize(text.pieces.len(), false);
            for (at, piece) in text.body_of(leaf) {
                second[at] = side(leaf, piece) == Some(right);
            }
        }
    }
    second
}

/// True on the right. `None` across the middle.
fn side(leaf: &Leaf, piece: &Piece) -> Option<bool> {
    let middle = leaf.upright().width() / 2.0;
    let slack = 2.0 * piece.line.size;
    if piece.line.left > middle - slack { Some(true) } else { (piece.line.right < middle + slack).then_some(false) }
}

/// The side of the page that has no English, if the other has nothing else.
fn other_side(text: &Text, leaf: &Leaf) -> Option<bool> {
    let column =
        |wanted: Option<bool>| text.body_of(leaf).map(|(_, piece)| piece).filter(move |it| side(leaf, it) == wanted);
    let lines = column(Some(true)).count().min(column(Some(false)).count());
    if lines < FEWEST_LINES || column(None).count() * 4 > lines {
        return None;
    }
    let is_english = |right: bool, most_lines: usize| {
        let (mut english, mut other) = (0, 0);
        for piece in column(Some(right)).take(most_lines) {
            for word in spelled(text.cells_of(piece)).split(' ') {
                english += usize::from(ENGLISH.contains(&word));
                other += usize::from(OTHER.contains(&word));
            }
        }
        (english.max(other) >= 3 && english.min(other) * 8 <= english.max(other)).then_some(english > other)
    };
    // A few lines rule out nearly every page.
    if is_english(false, FEWEST_LINES) == Some(true) && is_english(true, FEWEST_LINES) == Some(true) {
        return None;
    }
    let (left, right) = (is_english(false, usize::MAX)?, is_english(true, usize::MAX)?);
    (left != right).then_some(left)
}
