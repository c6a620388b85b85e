//! Printed page numbers.

use crate::cell::{Cell, Marks, first_word, spelled};
use crate::text::{Leaf, Role, Text};

#[derive(Clone, Debug)]
pub(super) struct Folio {
    pub label: String,
    pub value: i64,
}

impl Folio {
    /// Leading zeros mark a Bates or frame number.
    fn of(word: &str) -> Option<Self> {
        let arabic = word.len() <= 6 && !word.starts_with('0') && word.bytes().all(|byte| byte.is_ascii_digit());
        let value = if arabic { word.parse().ok()? } else { roman(word)? };
        Some(Self { label: word.to_owned(), value })
    }
}

/// Lower case only: "II" is a heading.
fn roman(word: &str) -> Option<i64> {
    const UNITS: [&str; 10] = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"];
    let units = word.trim_start_matches('x');
    let value = (word.len() - units.len()) * 10 + UNITS.iter().position(|unit| *unit == units)?;
    (1..40).contains(&value).then_some(value as i64)
}

/// "7", "- 7 -", "(7)", "Page 7 of 9".
pub(super) fn lone(row: &str) -> Option<Folio> {
    let words = row.split([' ', '-', '–', '—', '(', ')', '[', ']']).filter(|word| !word.is_empty());
    // A fifth word shows that it is none of these.
    let words: Vec<&str> = words.take(5).collect();
    match words[..] {
        [number] | [number, "of" | "/", _] | ["Page" | "PAGE", number] | ["Page" | "PAGE", number, "of" | "OF", _] => {
            Folio::of(number)
        }
        _ => None,
    }
}

/// A number set apart at the start or the end of a running head.
pub(super) fn at_either_end(cells: &[Cell], size: f32) -> Option<Folio> {
    let apart = |at: usize| at > 0 && cells.get(at).is_some_and(|cell| cell.left() - cells[at - 1].right() > size);
    let (first, last) = (first_word(cells), cells.iter().rposition(|cell| cell.is(Marks::SPACE))?);
    let opening = apart(first).then(|| Folio::of(&spelled(&cells[..first]))).flatten();
    opening.or_else(|| apart(last).then(|| Folio::of(&spelled(&cells[last..]))).flatten())
}

/// The "Page 3" or "Page: 3" inside a filing stamp or a longer foot.
fn stamped(row: &str) -> Option<Folio> {
    let mut words = row.split(' ').skip_while(|word| !word.trim_end_matches(':').eq_ignore_ascii_case("page"));
    Folio::of(words.nth(1)?)
}

/// Gives each page the number printed on it, and the others by which it could be cited.
pub(super) fn read(text: &mut Text) {
    for page in (0..text.leaves.len()).rev() {
        let pieces = text.pieces[text.leaves[page].pieces.clone()].iter().filter(|piece| piece.role == Role::Furniture);
        let (mut own, mut others): (Vec<Folio>, Vec<Folio>) = (Vec::new(), Vec::new());
        for piece in pieces {
            let (cells, words) = (text.cells_of(piece), spelled(text.cells_of(piece)));
            match stamped(&words).filter(|_| lone(&words).is_none()) {
                Some(folio) => others.push(folio),
                None => own.extend(lone(&words).or_else(|| at_either_end(cells, piece.line.size))),
            }
        }
        let next = text.leaves.get(page + 1).and_then(|leaf| Folio::of(leaf.printed.as_ref()?));
        let implied = next.map(|next| next.value - 1).filter(|value| *value > 0);
        own.sort_by_key(|folio| Some(folio.value) != implied);
        let leaf = &mut text.leaves[page];
        // A label that only repeats the page's position says nothing about what is printed.
        leaf.also_known_as.retain(|label| *label != (page + 1).to_string());
        let mut own = own.into_iter().map(|folio| folio.label);
        leaf.printed = own.next();
        leaf.also_known_as.extend(own.chain(others.into_iter().map(|folio| folio.label)));
        leaf.also_known_as.extend(implied.filter(|_| leaf.printed.is_none()).map(|value| value.to_string()));
    }
    text.leaves.iter_mut().for_each(|leaf| leaf.folio.clone_from(&leaf.printed));
    count_from_first_page(text);
}

/// The bound U.S. Reports head every right-hand page with the decision's first: "175  Opinion of the Court". A scan's
/// text often has that number and not the page's own.
fn count_from_first_page(text: &mut Text) {
    let reminder = |leaf: &Leaf| {
        let heads = text.pieces[leaf.pieces.clone()].iter().filter(|piece| piece.role == Role::Furniture);
        heads.filter(|piece| text.cells_of(piece)[0].ch.is_ascii_digit()).find_map(|piece| {
            let head = spelled(text.cells_of(piece));
            let (number, part) = head.split_once(' ')?;
            let names_part =
                ["Opinion of", "Syllabus", "Per Curiam", ", J., "].iter().any(|words| part.contains(words));
            Folio::of(number).filter(|_| names_part)
        })
    };
    let reminders: Vec<(i64, i64)> =
        (0..).zip(&text.leaves).filter_map(|(at, leaf)| Some((at, reminder(leaf)?.value))).collect();
    let [(_, first), _, ..] = reminders[..] else { return };
    // A cover sheet shows in a page that has its own number after all.
    let own =
        |(at, leaf): (i64, &Leaf)| Some(Folio::of(leaf.printed.as_ref()?).filter(|it| it.value != first)?.value - at);
    let start =
        (0..).zip(&text.leaves).filter_map(own).find(|start| (first - 3..=first).contains(start)).unwrap_or(first);
    if reminders.iter().any(|(at, page)| *page != first || (start + at) % 2 == 0) {
        return;
    }
    for (page, leaf) in (start..).zip(&mut text.leaves) {
        leaf.folio = (page >= first).then(|| page.to_string());
        leaf.also_known_as.retain(|label| ![first, first - 1].iter().any(|stale| *label == stale.to_string()));
    }
}
