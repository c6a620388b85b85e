//! The cheapest reading of a quotation as a stretch of the source.

use std::ops::Range;

use crate::blemish;
use crate::quotation::{Quotation, Role};
use crate::tokens::Token;

// A mark costs one for each token that it hides. Any fault costs more than every mark together, so a faithful
// reading always wins; among faults, one changed word is cheaper than one added and one dropped.
const BLEMISH: u32 = 15_000;
const RECASED: u32 = 20_000;
const PUNCTUATION: u32 = 30_000;
const DROPPED: u32 = 40_000;
const CHANGED: u32 = 90_000;
const ADDED: u32 = 100_000;

/// Text layers add and lose spaces, so up to this many tokens may be read as one.
const MOST_JOINED: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum How {
    Same,
    /// An ellipsis or brackets stand for the source's tokens.
    Gap,
    /// A bracket changes part of a word.
    Partial,
    /// A parenthetical such as "(cleaned up)" covers the change.
    Declared,
    /// The file's text is probably at fault.
    Blemish,
    /// An unmarked change of capitals or punctuation.
    Slip,
    /// An unmarked change of words.
    Fault,
}

#[derive(Debug, Clone)]
pub(crate) struct Step {
    pub how: How,
    pub quote: Range<usize>,
    pub source: Range<usize>,
}

pub(crate) struct Alignment {
    pub cost: u32,
    pub steps: Vec<Step>,
}

/// The best way found to reach a pair of positions, by the tokens that its last step took.
#[derive(Clone, Copy)]
struct Cell {
    cost: u32,
    how: How,
    took: (u16, u16),
}

pub(crate) fn align(quotation: &Quotation, source: &[Token]) -> Option<Alignment> {
    let (rows, width) = (quotation.tokens.len() + 1, source.len() + 1);
    let mut cells = vec![Cell { cost: u32::MAX, how: How::Same, took: (0, 0) }; rows * width];
    cells.iter_mut().take(width).for_each(|cell| cell.cost = 0);
    let omissions: Vec<_> = (0..width).map(|at| quotation.declared.omissions(source, at)).collect();
    let specks: Vec<bool> = (0..width).map(|at| blemish::is_speck(source, at)).collect();
    for row in 0..rows - 1 {
        for (column, omissions) in omissions.iter().enumerate() {
            let so_far = cells.get(row * width + column)?.cost;
            if so_far == u32::MAX {
                continue;
            }
            let mut offer = |how, quoted: usize, taken: usize, cost: u32| {
                let cost = so_far.saturating_add(cost);
                let cell = cells.get_mut((row + quoted) * width + column + taken).filter(|cell| cost < cell.cost);
                if let (Some(cell), Ok(quoted), Ok(taken)) = (cell, quoted.try_into(), taken.try_into()) {
                    *cell = Cell { cost, how, took: (quoted, taken) };
                }
            };
            moves(quotation, row, source.get(column..)?, &mut offer);
            if specks[column] {
                offer(How::Blemish, 0, 1, BLEMISH);
            }
            omissions.iter().for_each(|end| offer(How::Declared, 0, end - column, (end - column) as u32));
        }
    }
    let (mut column, last) = cells.get((rows - 1) * width..)?.iter().enumerate().min_by_key(|(_, cell)| cell.cost)?;
    let mut row = rows - 1;
    let mut steps = Vec::new();
    while let Some(cell) = cells.get(row * width + column).filter(|cell| cell.took != (0, 0)) {
        let from = (row - usize::from(cell.took.0), column - usize::from(cell.took.1));
        steps.push(Step { how: cell.how, quote: from.0..row, source: from.1..column });
        (row, column) = from;
    }
    steps.reverse();
    Some(Alignment { cost: last.cost, steps })
}

/// Offers each way to read on from the quotation's token `row`: how, the tokens taken from each side, and the cost.
fn moves(quotation: &Quotation, row: usize, source: &[Token], offer: &mut impl FnMut(How, usize, usize, u32)) {
    let quote = quotation.part(row..quotation.tokens.len());
    let (Some(ours), Some(role)) = (quote.first(), quotation.roles.get(row)) else { return };
    let declared = &quotation.declared;
    let lone = |token: &Token, word_cost| match token.key.as_str() {
        // Emphasis marks that Markdown did not take, or that a plain text holds.
        "*" | "_" => (How::Same, 1),
        _ if token.is_word() => (How::Fault, word_cost),
        _ => (How::Slip, PUNCTUATION),
    };
    if let Some(gap) = quotation.gap_at(row) {
        let mut words = 0;
        let within_reach = source.iter().take_while(|token| {
            words += usize::from(token.is_word());
            words <= gap.reach
        });
        (0..=within_reach.count()).for_each(|taken| offer(How::Gap, gap.tokens.len(), taken, 2 + taken as u32));
    }
    let (how, cost) = lone(ours, ADDED);
    offer(how, 1, 0, cost);
    let Some(theirs) = source.first() else { return };
    let (how, cost) = lone(theirs, DROPPED);
    offer(how, 0, 1, cost);
    if let Some((quoted, taken)) = same(quote, source) {
        offer(How::Same, quoted, taken, 0);
    } else if matches!(role, Role::Partial(pieces) if theirs.is_word() && fits(pieces, &theirs.word)) {
        // Of two words that fit "[t]he", the likelier is "The", not "she".
        offer(How::Partial, 1, 1, 1 + u32::from(ours.word != theirs.word));
    } else if let Some((quoted, taken)) = blemish::same_word(quote, source).filter(|_| *role == Role::Kept) {
        let is_declared = declared.alterations && theirs.key.contains('[');
        if is_declared { offer(How::Declared, 1, 1, 1) } else { offer(How::Blemish, quoted, taken, BLEMISH) }
    } else if ours.is_word() && ours.word == theirs.word {
        let covered = if theirs.key.contains(['[', ']']) { declared.alterations } else { declared.capitals };
        if covered { offer(How::Declared, 1, 1, 1) } else { offer(How::Slip, 1, 1, RECASED) }
    } else if ours.is_word() && theirs.is_word() {
        offer(How::Fault, 1, 1, CHANGED);
    }
}

/// How many tokens of each side spell the same characters.
fn same(quote: &[Token], source: &[Token]) -> Option<(usize, usize)> {
    let (mut ours, mut theirs) = (quote.first()?.key.as_str(), source.first()?.key.as_str());
    let (mut quoted, mut taken) = (1, 1);
    while ours != theirs {
        if quoted + taken > MOST_JOINED {
            return None;
        } else if let Some(rest) = ours.strip_prefix(theirs) {
            (ours, theirs) = (rest, &source.get(taken)?.key);
            taken += 1;
        } else {
            (ours, theirs) = (&quote.get(quoted)?.key, theirs.strip_prefix(ours)?);
            quoted += 1;
        }
    }
    Some((quoted, taken))
}

/// Whether `word` holds the kept pieces in order, from its first letter to its last.
fn fits(pieces: &[String], word: &str) -> bool {
    let [first, middle @ .., last] = pieces else { return false };
    let between = word.strip_prefix(first.as_str()).and_then(|rest| rest.strip_suffix(last.as_str()));
    between
        .and_then(|between| middle.iter().try_fold(between, |rest, piece| Some(rest.split_once(piece.as_str())?.1)))
        .is_some()
}
