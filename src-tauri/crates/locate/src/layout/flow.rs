//! Links each line of prose to the one that is read next.

use crate::cell::Marks;
use crate::text::{Piece, Role, Text};

/// `carried_over` holds, in order, the first offset of each block of notes that goes on with the block before.
pub(super) fn link(text: &mut Text, carried_over: &[usize], second_language: &[bool]) {
    // The last line of body in each language, and of notes.
    let (mut bodies, mut note): ([Option<usize>; 2], Option<usize>) = ([None; 2], None);
    for at in 0..text.pieces.len() {
        let piece = &text.pieces[at];
        let body = bodies[0].max(bodies[1]);
        let before = match piece.role {
            Role::Body => bodies[usize::from(second_language.get(at) == Some(&true))].replace(at),
            Role::Note => note
                .replace(at)
                .filter(|&last| body < Some(last) || carried_over.binary_search(&piece.line.cells.start).is_ok()),
            _ => continue,
        };
        let changes_language = piece.role == Role::Body && before != body;
        let follows = |before: &usize| !piece.cut_off && text.runs_on(text.pieces[*before].page, piece.page);
        if let Some(before) = before.filter(follows) {
            join(text, before, at);
        }
        text.pieces[at].cut_off |= changes_language;
    }
}

fn join(text: &mut Text, before: usize, after: usize) {
    text.pieces[before].next = Some(after);
    text.pieces[after].previous = Some(before);
    let (line, next) = (text.pieces[before].line.cells.clone(), text.pieces[after].line.cells.clone());
    if let [.., letter, hyphen] = &mut text.cells[line]
        && hyphen.ch == '-'
        && !hyphen.is(Marks::SPACE)
        && letter.ch.is_alphanumeric()
    {
        hyphen.marks |= Marks::HYPHEN;
        text.cells[next.start].marks |= Marks::JOINED;
        // A star page may stand before the rest of the word.
        if let Some(rest) = text.cells[next].iter_mut().find(|cell| !cell.is(Marks::STAR)) {
            rest.marks |= Marks::JOINED;
        }
    }
}

impl Text {
    /// Whether a passage can run from one page to a later one: nothing on the way has words that were not read.
    pub(crate) fn runs_on(&self, from: usize, to: usize) -> bool {
        from == to || self.leaves[from..=to].iter().all(|leaf| !leaf.unread)
    }
}

/// Whether `next` starts afresh, as a heading does, rather than going on with a sentence.
pub(crate) fn ends_paragraph(text: &Text, line: &Piece, next: &Piece) -> bool {
    let full_stop = text.cells_of(line).iter().rev().take(3).any(|cell| cell.ch == '.');
    let short = line.line.right < next.line.right - 2.0 * line.line.size;
    let set_off = line
        .previous
        .map(|at| line.line.baseline - text.pieces[at].line.baseline)
        .is_some_and(|pitch| next.line.baseline - line.line.baseline > 1.3 * pitch.max(line.line.size));
    short || set_off || line.page != next.page || (full_stop && (next.line.left - line.line.left).abs() > 2.0)
}
