//! What a research service sets into the court's words: star pages, and the numbers of its headnotes.

use std::ops::Range;

use super::margins;
use crate::cell::{Cell, Marks, first_word, spelled};
use crate::text::{Piece, Role, Text};

/// In characters. Stars closer together than this are a list.
const SHORTEST_PAGE: usize = 200;
/// How many stars to each side may hold the next of a series, with other reporters' in between.
const NEARBY: usize = 6;
/// A page of nothing but footnotes or a picture may have no star.
const LONGEST_STEP: u32 = 2;

/// Where a reporter's page begins.
#[derive(Clone, Debug)]
pub(crate) struct Star {
    pub cells: Range<usize>,
    /// One for the first reporter, two for the second.
    pub stars: usize,
    pub number: u32,
    /// False for a lone one, which only looks like a star page.
    pub sure: bool,
}

struct Candidate {
    star: Star,
    /// It follows "at" or a citation's number, as in "2010 WL 123, at *3".
    cited: bool,
    /// It has a space on each side, or lies inside a word.
    stands_alone: bool,
}

/// `[*2]` always; a bare `*678` in a counting series, or standing by itself in the text.
pub(super) fn mark(text: &mut Text) {
    let in_prose = |at: &usize| text.pieces[text.piece_at(*at)].role.is_prose();
    let asterisks = (0..text.cells.len()).filter(|&at| text.cells[at].ch == '*').filter(in_prose);
    let mut found: Vec<Candidate> = asterisks.filter_map(|at| candidate(text, at)).collect();
    for at in 0..found.len() {
        let near = &found[at.saturating_sub(NEARBY)..found.len().min(at + NEARBY + 1)];
        let counts =
            !found[at].cited && near.iter().any(|other| !other.cited && count_on(&other.star, &found[at].star));
        found[at].star.sure |= counts;
    }
    for at in 0..found.len() {
        found[at].star.sure |= fills_gap(&found, at);
    }
    let has_series = found.iter().any(|it| it.star.sure);
    let is_lone = |it: &Candidate| {
        let opens_line = text.pieces[text.piece_at(it.star.cells.start)].line.cells.start == it.star.cells.start;
        let opens_sentence = text.cells.get(it.star.cells.end).is_some_and(|next| next.ch.is_uppercase());
        !it.cited && it.stands_alone && (it.star.number >= 10 || (opens_line && opens_sentence && !has_series))
    };
    found.retain(|it| it.star.sure || is_lone(it));
    text.stars = found.into_iter().map(|it| it.star).collect();
    let in_margin = text.stars.iter().filter_map(|star| margin_copy(text, star)).collect();
    for star in &text.stars {
        set_aside(&mut text.cells[star.cells.clone()]);
    }
    margins::split(text, in_margin, Role::Margin);
    mark_editors_numbers(text);
}

fn set_aside(cells: &mut [Cell]) {
    for cell in cells {
        cell.marks = (cell.marks | Marks::STAR) - Marks::CALL;
    }
}

/// The last few characters of prose before an offset. A margin number or a running head may stand between two lines.
fn words_before(text: &Text, offset: usize) -> String {
    const ENOUGH: usize = 16;
    const MOST_PASSED: usize = 12;
    let at = text.piece_at(offset);
    let (piece, mut earlier) = (&text.pieces[at], text.pieces[..at].iter().rev().take(MOST_PASSED));
    let line = match earlier.find(|it| it.role == piece.role) {
        Some(before) if offset == piece.line.cells.start => before.line.cells.clone(),
        _ => piece.line.cells.start..offset,
    };
    spelled(&text.cells[line.start.max(line.end.saturating_sub(ENOUGH))..line.end])
}

fn candidate(text: &Text, first: usize) -> Option<Candidate> {
    let cells = &text.cells;
    let before = first.checked_sub(1).map(|at| cells[at].ch).filter(|_| !cells[first].is(Marks::SPACE));
    let stars =
        1 + cells[first + 1..].iter().take(4).take_while(|cell| cell.ch == '*' && !cell.is(Marks::SPACE)).count();
    let digits = cells[first + stars..].iter().take_while(|cell| cell.ch.is_ascii_digit() && !cell.is(Marks::SPACE));
    let digits: String = digits.take(6).map(|cell| cell.ch).collect();
    let (number, end) = (digits.parse().ok().filter(|_| before != Some('*'))?, first + stars + digits.len());
    let after = cells.get(end).filter(|cell| !cell.is(Marks::SPACE)).map(|cell| cell.ch);
    if (before, after) == (Some('['), Some(']')) {
        let star = Star { cells: first - 1..end + 1, stars, number, sure: true };
        return Some(Candidate { star, cited: false, stands_alone: true });
    }
    // Google Scholar's number for the margin comes just before the star, where there is no margin to put it in.
    let repeats = |start: &usize| {
        spelled(&cells[*start..first]) == digits
            && (*start == 0 || !cells[start - 1].ch.is_ascii_digit() || cells[*start].is(Marks::SPACE))
    };
    let start = first.checked_sub(digits.len()).filter(repeats).filter(|_| before.is_some()).unwrap_or(first);
    if start == first && before.is_some_and(|ch| ch.is_ascii_digit()) {
        return None;
    }
    let in_word = before.is_some_and(char::is_alphabetic) && after.is_some_and(char::is_lowercase);
    Some(Candidate {
        star: Star { cells: start..end, stars, number, sure: start < first },
        cited: start == first && follows_citation(&words_before(text, first)),
        stands_alone: (in_word || (before.is_none() && after.is_none())) && !cells[first].is(Marks::RAISED),
    })
}

/// Whether a star after these words is a pinpoint to another decision.
pub(crate) fn follows_citation(words: &str) -> bool {
    let mut earlier = words.split_whitespace().rev();
    let last = earlier.next().unwrap_or_default();
    let number = last.trim_end_matches([',', '-', '–']);
    let is_serial = number.bytes().filter(u8::is_ascii_digit).count() >= 5 || number.starts_with('*');
    matches!(last, "at" | "p." | "pp." | "op." | "page" | "pages")
        || (number.len() < last.len() && is_serial)
        || (matches!(last, "&" | "and" | "to") && earlier.next().is_some_and(|word| word.starts_with('*')))
}

fn count_on(a: &Star, b: &Star) -> bool {
    let (first, second) = if a.cells.start < b.cells.start { (a, b) } else { (b, a) };
    first.stars == second.stars
        && (first.number + 1..=first.number + LONGEST_STEP).contains(&second.number)
        && second.cells.start - first.cells.start > SHORTEST_PAGE
}

/// A page may begin after the word "at", or just after the last one, and then its star is the one that the series lacks.
fn fills_gap(found: &[Candidate], at: usize) -> bool {
    let this = &found[at].star;
    let in_series = |other: &&Star| other.sure && other.stars == this.stars;
    let before = found[..at].iter().rev().take(NEARBY).map(|it| &it.star).find(in_series);
    let after = found[at + 1..].iter().take(NEARBY).map(|it| &it.star).find(in_series);
    // Pinpoints to unreported decisions have small numbers.
    let could_be_last = !found[at].cited || this.number > 50;
    found[at].stands_alone
        && before.is_some_and(|before| before.number + 1 == this.number)
        && after.map_or(could_be_last, |after| after.number > this.number)
}

/// Google Scholar prints a star page's number again in the left margin.
fn margin_copy(text: &Text, star: &Star) -> Option<Range<usize>> {
    const MOST_LINES: usize = 300;
    let starred = text.piece_at(star.cells.start);
    let (line, leaf) = (&text.pieces[starred].line, &text.leaves[text.pieces[starred].page]);
    let is_copy = |(at, piece): (usize, &Piece)| {
        if (piece.line.baseline - line.baseline).abs() > 1.5 * line.size {
            return None;
        }
        let cells = text.cells_of(piece);
        let number = &cells[..first_word(cells)];
        let right = number[number.len() - 1].right();
        let is_outside = |(other, piece): (usize, &Piece)| {
            other == at
                || piece.line.left > right
                || piece.line.cells.len() <= 5
                || text.cells_of(piece)[0].ch.is_ascii_digit()
        };
        let set_apart = cells.get(number.len()).is_none_or(|next| next.left() - right > 0.55 * line.size);
        (spelled(number) == star.number.to_string() && set_apart && text.body_of(leaf).all(is_outside))
            .then(|| piece.line.cells.start..piece.line.cells.start + number.len())
    };
    text.body_of(leaf).take(MOST_LINES).find_map(is_copy)
}

/// Lexis's `HN36` and `[*P9]` anywhere, and Westlaw's `[1] [2]` where they open a paragraph of a source with headnotes.
fn mark_editors_numbers(text: &mut Text) {
    let mut numbers: Vec<Range<usize>> = Vec::new();
    let mut bracketed = Vec::new();
    let mut has_headnotes = false;
    for piece in text.pieces.iter().filter(|piece| piece.role.is_prose()) {
        let line = piece.line.cells.clone();
        for at in line.clone() {
            let rest = &text.cells[at..line.end];
            match rest[0].ch {
                'H' | 'L' | '[' => numbers.extend(lexis_number(rest).map(|length| at..at + length)),
                _ => {}
            }
        }
        has_headnotes |= line.len() < 40 && names_headnotes(text.cells_of(piece));
        bracketed.extend(westlaw_numbers(text, line));
    }
    numbers.dedup_by(|inner, outer| inner.start < outer.end);
    if has_headnotes {
        numbers.extend(bracketed);
        numbers.sort_by_key(|number| number.start);
    }
    for number in &numbers {
        set_aside(&mut text.cells[number.clone()]);
    }
    text.editors_numbers = numbers;
}

fn names_headnotes(cells: &[Cell]) -> bool {
    ["West Headnotes", "this headnote"].iter().any(|words| has(cells, words))
}

fn has(cells: &[Cell], words: &str) -> bool {
    (0..cells.len()).any(|at| opening(&cells[at..], words).is_some())
}

/// How many cells these words take, if the cells begin with them.
fn opening(cells: &[Cell], words: &str) -> Option<usize> {
    let mut length = 0;
    for ch in words.chars().filter(|ch| *ch != ' ') {
        cells.get(length).filter(|cell| cell.ch == ch)?;
        length += 1;
    }
    Some(length)
}

/// The length of a number of up to three digits between these marks.
fn enclosed(cells: &[Cell], open: &str, close: &str) -> Option<usize> {
    let start = opening(cells, open)?;
    let digits = cells[start..].iter().take_while(|cell| cell.ch.is_ascii_digit() && !cell.is(Marks::SPACE)).count();
    let end = start + digits;
    Some(end + opening(&cells[end..], close)?).filter(|_| (1..=3).contains(&digits))
}

fn lexis_number(cells: &[Cell]) -> Option<usize> {
    if cells[0].ch == '[' {
        return enclosed(cells, "[*P", "]").or_else(|| enclosed(cells, "[**P", "]"));
    }
    let forms = [("HN", ""), ("HN[", "]"), ("LEdHN[", "]")];
    let length = forms.iter().find_map(|(open, close)| enclosed(cells, open, close))?;
    // Its icon stands in brackets, and may be drawn as a symbol or not at all.
    let rest = &cells[length..];
    let icon = opening(rest, "[").and_then(|_| rest.iter().take(3).position(|cell| cell.ch == ']'));
    let icon = icon.filter(|&close| rest[1..close].iter().all(|cell| !cell.ch.is_alphanumeric()));
    let end = length + icon.map_or(0, |close| close + 1);
    // "HN1" could be the name of a part or a virus, but is then followed by the rest of its own sentence.
    let opens_sentence =
        cells.get(end).is_none_or(|next| next.ch.is_uppercase() || crate::fold::is_quote(next.ch) || next.ch == '[');
    (icon.is_some() || (cells[0].is(Marks::SPACE) && opens_sentence)).then_some(end)
}

fn westlaw_numbers(text: &Text, line: Range<usize>) -> Vec<Range<usize>> {
    let (mut numbers, mut at) = (Vec::new(), line.start);
    while at < line.end {
        if text.cells[at].is(Marks::STAR) {
            at += 1;
        } else if let Some(length) = enclosed(&text.cells[at..line.end], "[", "]") {
            numbers.push(at..at + length);
            at += length;
        } else {
            break;
        }
    }
    // "[2] a breach" goes on with a list in a quotation.
    if text.cells.get(at).is_some_and(|next| next.ch.is_lowercase()) { Vec::new() } else { numbers }
}
