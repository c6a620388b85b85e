//! Undoes the tricks by which a file draws plain words: padding dots, loose accents, drop capitals and overprinting.

use std::collections::HashSet;

use unicode_normalization::char::compose;

use super::{NEIGHBOURS, Stretch};
use crate::{Gap, Glyph, fold};

const DOT: char = '·';
/// Fewer signs of padding than this on a page could be an ornament between two sections.
const FEWEST_PADS: usize = 6;
/// A text layer may put an accent this many glyphs from its letter, at the end of the line.
const ACCENT_REACH: usize = 120;
/// Each is sought over the whole page, so a page of large initials must not be.
const MOST_DROP_CAPITALS: usize = 8;

/// The glyphs as a reader takes them, and for each the index that it had.
pub(super) fn tidy(mut glyphs: Vec<Glyph>) -> (Vec<Glyph>, Vec<usize>) {
    let mut left_out = padding(&glyphs);
    for dot in &left_out {
        // The dot stood for a space.
        if let Some(next) = glyphs.get_mut(dot + 1) {
            next.gap = Gap::Break;
        }
    }
    left_out.extend(join_accents(&mut glyphs));
    let mut sources: Vec<usize> = (0..glyphs.len()).collect();
    if !left_out.is_empty() {
        left_out.sort_unstable();
        sources.retain(|at| left_out.binary_search(at).is_err());
        glyphs = sources.iter().map(|&at| glyphs[at]).collect();
    }
    for _ in 0..MOST_DROP_CAPITALS {
        let Some((capital, first)) = drop_capital(&glyphs) else { break };
        let (origin, size) = (glyphs[first].origin, glyphs[first].size);
        glyphs[first].gap = Gap::None;
        let (mut glyph, source) = (glyphs.remove(capital), sources.remove(capital));
        (glyph.origin.1, glyph.size, glyph.gap) = (origin.1, size, Gap::Break);
        let place = if capital < first { first - 1 } else { first };
        glyphs.insert(place, glyph);
        sources.insert(place, source);
    }
    (glyphs, sources)
}

/// Court reporters' software writes every other space of an indent as a white dot, and pads line numbers so too.
fn padding(glyphs: &[Glyph]) -> Vec<usize> {
    let dots: Vec<usize> = (0..glyphs.len()).filter(|&at| glyphs[at].ch == DOT).collect();
    let pads = |next: &Glyph| next.ch == DOT || (next.ch.is_ascii_digit() && next.gap == Gap::None);
    let opens_word = |at: usize| at == 0 || glyphs[at].gap != Gap::None;
    let signs = dots.iter().filter(|&&at| opens_word(at) && glyphs.get(at + 1).is_some_and(pads));
    if signs.count() < FEWEST_PADS {
        return Vec::new();
    }
    // The dot in "5·3" is no space.
    let ends_word = |at: usize| glyphs.get(at + 1).is_none_or(|next| next.gap != Gap::None || next.ch == DOT);
    dots.into_iter().filter(|&at| opens_word(at) || ends_word(at) || glyphs[at - 1].ch == DOT).collect()
}

/// TeX draws an accent and its letter as two glyphs, one over the other. Gives the accents that were used up.
fn join_accents(glyphs: &mut [Glyph]) -> Vec<usize> {
    let mut used = Vec::new();
    for at in 0..glyphs.len() {
        let Some(mark) = fold::combining(glyphs[at].ch) else { continue };
        let accent = glyphs[at];
        let under = |letter: &usize| {
            glyphs.get(*letter).is_some_and(|glyph| {
                (glyph.ink.left..glyph.ink.right).contains(&accent.ink.center().0)
                    && (glyph.origin.1 - accent.origin.1).abs() < 0.5 * glyph.size
            })
        };
        let Some(letter) = (1..ACCENT_REACH).flat_map(|step| [at + step, at.wrapping_sub(step)]).find(under) else {
            continue;
        };
        let base = if glyphs[letter].ch == 'ı' { 'i' } else { glyphs[letter].ch };
        if let Some(accented) = compose(base, mark) {
            glyphs[letter].ch = accented;
            // The text layer guessed at spaces around the accent. Only the letters' own places can be believed.
            if let Some(next) = glyphs.get_mut(at + 1).filter(|next| next.gap != Gap::None || accent.gap != Gap::None) {
                next.gap = Gap::Break;
            }
            used.push(at);
        }
    }
    used
}

/// A lone large capital with lines set against it, and the first glyph of the top one.
fn drop_capital(glyphs: &[Glyph]) -> Option<(usize, usize)> {
    let is_lone = |at: &usize| {
        let dwarfs = |other: Option<&Glyph>| other.is_none_or(|other| glyphs[*at].size > 1.8 * other.size);
        dwarfs(glyphs.get(at + 1)) && dwarfs(glyphs.get(at.wrapping_sub(1))) && glyphs[*at].ch.is_uppercase()
    };
    let first_beside = |capital: usize| {
        let large = &glyphs[capital];
        let beside = |at: &usize| {
            let glyph = &glyphs[*at];
            large.size > 1.8 * glyph.size
                && glyph.turn == large.turn
                && (-0.3 * glyph.size..glyph.size).contains(&(glyph.ink.left - large.ink.right))
                && (large.ink.top..large.origin.1 + 0.3 * glyph.size).contains(&glyph.origin.1)
                // The rest of a line that passes under a watermark's letter does not start here.
                && (*at == 0 || *at == capital + 1 || (glyphs[at - 1].origin.1 - glyph.origin.1).abs() > 0.5 * glyph.size)
        };
        let first =
            (0..glyphs.len()).filter(beside).min_by(|&a, &b| glyphs[a].origin.1.total_cmp(&glyphs[b].origin.1))?;
        let drops = large.origin.1 - glyphs[first].origin.1 > 0.5 * glyphs[first].size;
        (drops || large.size >= 2.3 * glyphs[first].size).then_some((capital, first))
    };
    (0..glyphs.len()).filter(is_lone).take(MOST_DROP_CAPITALS).find_map(first_beside)
}

/// A font without a bold face is printed several times, a hair apart. The words are there once.
pub(super) fn without_overprints(mut stretches: Vec<Stretch>, glyphs: &[Glyph]) -> Vec<Stretch> {
    let mut downward: Vec<usize> = (0..stretches.len()).collect();
    downward.sort_by(|&a, &b| stretches[a].baseline.total_cmp(&stretches[b].baseline));
    let chars = |stretch: &Stretch| glyphs[stretch.glyphs.clone()].iter().map(|glyph| glyph.ch);
    let mut copies = HashSet::new();
    for (rank, &at) in downward.iter().enumerate() {
        let (this, hair) = (&stretches[at], 0.08 * stretches[at].size);
        let level = downward[rank + 1..].iter().take(NEIGHBOURS);
        for &other in level.take_while(|&&other| stretches[other].baseline - this.baseline < hair) {
            let that = &stretches[other];
            if (that.left - this.left).abs() < hair
                && (that.right - this.right).abs() < hair
                && chars(this).eq(chars(that))
            {
                // The copy drawn last lies on top.
                copies.insert(at.min(other));
            }
        }
    }
    if copies.is_empty() {
        return stretches;
    }
    for before in copies.iter().filter_map(|copy| copy.checked_sub(1)) {
        stretches[before].goes_on_at = None;
    }
    stretches.into_iter().enumerate().filter(|(at, _)| !copies.contains(at)).map(|(_, stretch)| stretch).collect()
}
