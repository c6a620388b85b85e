//! How each citation stands in its paragraph: its signal, and whether it is the writer's own or inside something else.

use std::ops::Range;

use crate::cursor::Cursor;
use crate::find::{Found, What};
use crate::table::key;
use crate::words::{self, is_among};

const SIGNAL_WORDS: &str = "see also but cf eg accord compare contra generally quoting citing";
/// One of these makes what follows a later history, or a source's source.
const HISTORY: &str = "affd affg affirmed affirming revd revg reversed reversing cert certiorari vacated vacating overruled \
    overruling abrogated abrogating superseded modified amended rehg adopted adopting denied dismissed granted remanded \
    disapproved enforced withdrawn quoting citing quoted cited reprinted codified";
const HISTORY_FILLERS: &str = "on other another ground grounds point by in part sub nom and as stated recognized report \
    recommendation r statute rule of with approval en banc mem per curiam appeal review rev lv leave to relevant opinion \
    op judgment reh rehearing for at moot without";
/// In bytes. A quotation mark that stays open for longer was never closed.
const LONGEST_QUOTATION: usize = 3000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Nest {
    #[default]
    Own,
    Quotation,
    Parenthetical,
    History,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Setting {
    pub nest: Nest,
    pub signal: Option<Range<usize>>,
    /// It continues a string of citations.
    pub is_joined: bool,
    /// It is a part of a sentence, rather than the sentence's support.
    pub is_in_prose: bool,
}

impl Setting {
    pub fn start(&self, found: &Found) -> usize {
        self.signal.as_ref().map_or(found.span.start, |signal| signal.start)
    }
}

/// The outermost quotations, with their marks. A mark is judged by its neighbours, since typists turn them the wrong way.
pub(crate) fn quotations(text: &str) -> Vec<Range<usize>> {
    let (mut quotations, mut open, mut previous) = (Vec::<Range<usize>>::new(), Vec::new(), ' ');
    for (at, ch) in text.char_indices() {
        if matches!(ch, '"' | '“' | '”') {
            let end = at + ch.len_utf8();
            let after_gap = previous.is_whitespace() || "([—–‘".contains(previous);
            let before_gap = text[end..].chars().next().is_none_or(|next| next.is_whitespace() || ",;)".contains(next));
            let opens = match ch {
                '“' => after_gap || !before_gap,
                '”' => false,
                _ => after_gap && (!before_gap || open.is_empty()),
            };
            if opens {
                open.push(at);
            } else if let Some(start) = open.pop().filter(|start| at - start < LONGEST_QUOTATION) {
                quotations.truncate(quotations.partition_point(|inner| inner.start < start));
                quotations.push(start..end);
            }
        }
        previous = ch;
    }
    quotations
}

pub(crate) fn is_within(ranges: &[Range<usize>], at: usize) -> bool {
    ranges.get(ranges.partition_point(|range| range.end <= at)).is_some_and(|range| range.start <= at)
}

pub(crate) fn settings(text: &str, all: &[Found], quotations: &[Range<usize>]) -> Vec<Setting> {
    let mut settings = Vec::new();
    // Where the last citation ended, and the last that was in no parenthetical with all of its own.
    let (mut floor, mut outer_end) = (0, None);
    for found in all {
        let (start, signal) = (found.span.start, signal(text, floor, found.span.start));
        let mut setting = Setting { signal, ..Setting::default() };
        let lead = setting.start(found);
        let gap = outer_end.and_then(|end| text.get(end..start));
        if is_within(quotations, start) {
            setting.nest = Nest::Quotation;
        } else if outer_end.is_some_and(|end| start < end) {
            setting.nest = Nest::Parenthetical;
        } else {
            if gap.is_some_and(is_history) {
                setting.nest = Nest::History;
            } else if text[..lead].ends_with(['(', '[']) && text[lead..].starts_with("quoting") {
                setting.nest = Nest::Parenthetical;
            }
            let between = outer_end.and_then(|end| text.get(end..lead)).map(str::trim);
            setting.is_joined = between.is_some_and(|it| matches!(it, ";" | "," | "; and" | ", with" | "with"));
            // What follows a law that a sentence only mentions is that sentence's own support.
            let is_mention = is_in_prose(text, found, &setting)
                && !matches!(found.what, What::Case(_) | What::Id(_) | What::Supra(_));
            let is_explained = text[found.span.end..found.asides.end].contains("ing ");
            outer_end = Some(if is_mention && !is_explained { found.span.end } else { found.asides.end });
        }
        setting.is_in_prose = is_in_prose(text, found, &setting);
        floor = found.span.end;
        settings.push(setting);
    }
    settings
}

fn signal(text: &str, floor: usize, end: usize) -> Option<Range<usize>> {
    if text[..end].ends_with(['(', '[']) {
        return None;
    }
    let mut start = None;
    for word in words::before(text, floor, end).take(4) {
        if !is_among(SIGNAL_WORDS, &word.key()) {
            break;
        }
        // "But" and "also" are signals only beside another.
        if start.is_some() && word.key() == "but" || !matches!(&*word.key(), "but" | "also" | "generally") {
            start = Some(word.start);
        }
        if word.is_first {
            break;
        }
    }
    start.map(|start| start..start + text[start..end].trim_end().trim_end_matches(',').len())
}

fn is_history(gap: &str) -> bool {
    if gap.len() > 90 || gap.trim_start().starts_with('.') {
        return false;
    }
    let words: Vec<String> = gap.split_whitespace().map(key).filter(|word| !word.is_empty()).collect();
    words.iter().any(|word| is_among(HISTORY, word))
        && words.iter().all(|word| is_among(HISTORY, word) || is_among(HISTORY_FILLERS, word))
}

fn is_in_prose(text: &str, found: &Found, setting: &Setting) -> bool {
    if setting.signal.is_some() || setting.is_joined {
        return false;
    }
    let before = text[..found.span.start].trim_end();
    let next = Cursor::new(text, found.asides.end).word();
    before.ends_with(char::is_alphabetic) || next.is_some_and(|(word, _)| word.starts_with(char::is_lowercase))
}

/// A block quotation's citations are its source's, but for the writer's own string at its very end.
pub(crate) fn quote_block(text: &str, all: &[Found], settings: &mut [Setting], is_cited_after: bool) {
    let mut is_closing = !is_cited_after
        && all.iter().map(|it| it.asides.end).max().is_some_and(|end| !text[end..].contains(char::is_alphabetic));
    let mut own_from = settings.len();
    for (at, setting) in settings.iter().enumerate().rev() {
        if is_closing && setting.nest == Nest::Own && !setting.is_in_prose {
            (own_from, is_closing) = (at, setting.is_joined);
        } else if setting.nest == Nest::Own {
            is_closing = false;
        }
    }
    for setting in &mut settings[..own_from] {
        setting.nest = Nest::Quotation;
    }
}
