//! One unit of a brief: where its citations, quotations and sentences stand.

use std::collections::BTreeMap;

use crate::marks::{self, outermost};
use crate::prose::{Prose, Span, holding, within};
use crate::sentences::sentences;
use crate::tokens::{Token, tokens};
use crate::vocabulary::{SIGNALS, listed};

use super::Unit;

/// A citation that the cite-check reworded is still known by its first words.
const OPENING_WORDS: usize = 3;
/// How many citations one parenthetical is taken to hold.
const MOST_NESTED: usize = 8;

pub(super) struct Quoted {
    /// With its marks.
    pub span: Span,
    pub words: String,
    pub is_block: bool,
}

/// A citation row that was found in the text.
pub(super) struct Cited {
    pub row: usize,
    pub span: Span,
    /// The end of the parentheticals that follow it.
    pub end: usize,
}

pub(super) struct Layout {
    pub prose: Prose,
    pub quoted: Vec<Quoted>,
    pub unclosed: Vec<usize>,
    /// In the order of the text, but for those inside a quotation, which are the source's own.
    pub cited: Vec<Cited>,
    /// The rows that could not be found in the text.
    pub unplaced: Vec<usize>,
    pub sentences: Vec<Span>,
    /// The outermost only.
    pub parentheses: Vec<Span>,
}

impl Layout {
    pub fn of(unit: &Unit) -> Self {
        // An indented paragraph of a brief is not code.
        let prose = Prose::read(unit.text.trim_start());
        let (mut inline, mut unclosed, mut parentheses) = (Vec::new(), Vec::new(), Vec::new());
        for block in &prose.blocks {
            let marked = marks::quotations(&prose, &block.span, &[]);
            parentheses.extend(outermost(marks::parentheses(&prose, &block.span, &marked.quotations)));
            inline.extend(marked.quotations);
            unclosed.extend(marked.unclosed.into_iter().filter(|_| !block.quoted));
        }
        let places = place_rows(&prose.text, unit, &inline);
        let unplaced = places.iter().enumerate().filter(|(_, place)| place.is_none()).map(|(row, _)| row).collect();
        let cite = |(row, span): (usize, Option<Span>)| {
            span.map(|span| Cited { row, end: end_of_parentheticals(&prose, span.end, &parentheses), span })
        };
        let mut cited: Vec<Cited> = places.into_iter().enumerate().filter_map(cite).collect();
        cited.sort_by_key(|cited| cited.span.start);

        let mut quoted: Vec<Quoted> = Vec::new();
        for block in &prose.blocks {
            if block.quoted {
                let span = block.span.start..end_of_block_quote(&prose, &block.span, &cited, &parentheses, &inline);
                let words = prose.slice(span.clone()).trim_end_matches([' ', '—', '–', '-', '(']).trim().to_owned();
                quoted.push(Quoted { span, words, is_block: true });
            } else {
                let first = inline.partition_point(|span| span.start < block.span.start);
                let here = inline.iter().skip(first).take_while(|span| span.start < block.span.end);
                quoted.extend(here.map(|span| Quoted {
                    span: span.clone(),
                    words: marks::inside(&prose, span).to_owned(),
                    is_block: false,
                }));
            }
        }
        let spans: Vec<Span> = quoted.iter().map(|quoted| quoted.span.clone()).collect();
        cited.retain(|cited| holding(&spans, cited.span.start).is_none());
        let citations = cited.iter().map(|cited| cited.span.clone());
        let whole = outermost(spans.into_iter().chain(citations).chain(parentheses.clone()).collect());
        let sentences = prose.blocks.iter().flat_map(|block| sentences(&prose, &block.span, &whole)).collect();
        Self { prose, quoted, unclosed, cited, unplaced, sentences, parentheses }
    }

    /// The citation whose parenthetical holds a quotation, among the first `count`. In "A (quoting B) (“words”)" and
    /// "A (overruling B as “wrong”)" that is A.
    pub fn holder(&self, count: usize, quotation: &Span) -> Option<&Cited> {
        let earlier = self.cited.get(..count)?;
        let last = earlier.last().filter(|cited| cited.end >= quotation.end)?;
        let opens_own = |cited: &&Cited| {
            // A citation is known by its words, so the bracket after its year is still to close.
            let own = self.prose.slice(cited.span.clone());
            let mut depth = own.matches('(').count().saturating_sub(own.matches(')').count());
            for mark in self.prose.slice(cited.span.end..quotation.start).matches(['(', ')']) {
                match depth.checked_add_signed(if mark == "(" { 1 } else { -1 }) {
                    Some(deeper) => depth = deeper,
                    None => return false,
                }
            }
            depth > 0
        };
        let reaching = earlier.iter().rev().take(MOST_NESTED).take_while(|cited| cited.end >= quotation.end);
        reaching.into_iter().find(opens_own).or(Some(last))
    }

    /// Whether only signals such as "see" stand between two places.
    pub fn only_signals(&self, between: Span) -> bool {
        only_signals(self.prose.slice(between))
    }

    pub fn quoted_between(&self, between: Span) -> bool {
        !within(&self.quoted, &between, |quoted| quoted.span.start).is_empty()
    }

    /// Whether the first word from this offset on is a signal.
    pub fn opens_with_signal(&self, from: usize) -> bool {
        let mut words = self.prose.slice(from..self.prose.text.len()).split(|c: char| !c.is_alphanumeric());
        words.find(|word| !word.is_empty()).is_some_and(only_signals)
    }

    /// The citation that the unit opens with.
    pub fn opening_citation(&self) -> Option<&Cited> {
        self.cited.first().filter(|cited| self.only_signals(0..cited.span.start))
    }
}

fn only_signals(text: &str) -> bool {
    let mut words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.all(|word| listed(SIGNALS, &word.to_lowercase()))
}

fn end_of_parentheticals(prose: &Prose, citation_end: usize, parentheses: &[Span]) -> usize {
    let mut end = citation_end;
    for pair in parentheses.iter().skip(parentheses.partition_point(|pair| pair.end <= citation_end)) {
        // Only a pincite may stand between.
        if prose.slice(end..pair.start.max(end)).contains(|c: char| !c.is_numeric() && !" ,.-–&n".contains(c)) {
            break;
        }
        end = pair.end;
    }
    end
}

/// A block quote may end with its own citation, and with "(emphasis added)" and the like. One inside `marked`
/// quotations is the source's.
fn end_of_block_quote(prose: &Prose, block: &Span, cited: &[Cited], parentheses: &[Span], marked: &[Span]) -> usize {
    let mut end = block.end;
    for cited in within(cited, block, |cited| cited.span.start).iter().rev() {
        if holding(marked, cited.span.start).is_some() || !only_signals(prose.slice(cited.end.min(end)..end)) {
            break;
        }
        end = cited.span.start;
    }
    loop {
        let kept = prose.slice(block.start..end).trim_end_matches([' ', ',', '.']);
        let last_word = kept.rsplit(' ').next().unwrap_or_default();
        let note =
            holding(parentheses, (block.start + kept.len()).saturating_sub(1)).filter(|pair| pair.start >= block.start);
        match note {
            Some(pair)
                if listed(
                    "added omitted original supplied up",
                    &last_word.trim_end_matches([')', '.']).to_lowercase(),
                ) =>
            {
                end = pair.start;
            }
            None if end < block.end && listed("See Cf Accord", last_word) => {
                end = block.start + kept.len() - last_word.len()
            }
            _ => return end,
        }
    }
}

/// Finds each row's citation in the text, by its words alone. The longest go first, so that "Id." cannot take the
/// place of "Id. at 26".
fn place_rows(text: &str, unit: &Unit, quotations: &[Span]) -> Vec<Option<Span>> {
    let words = |text: &str| tokens(text).into_iter().filter(Token::is_word).collect::<Vec<_>>();
    let text_words = words(text);
    let mut starts: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    text_words.iter().enumerate().for_each(|(at, token)| starts.entry(&token.word).or_default().push(at));
    let written: Vec<Vec<Token>> =
        unit.rows.iter().map(|row| words(&Prose::read(row.citation.trim_start()).text)).collect();
    let mut order: Vec<(usize, &[Token])> = written.iter().map(Vec::as_slice).enumerate().collect();
    order.sort_by_key(|(_, words)| std::cmp::Reverse(words.len()));
    let openings = order.iter().filter_map(|(row, words)| Some((*row, words.get(..OPENING_WORDS)?)));

    let mut taken = vec![false; text_words.len()];
    let mut placed: BTreeMap<usize, Span> = BTreeMap::new();
    for (row, wanted) in order.iter().copied().chain(openings) {
        let Some(first) = wanted.first().filter(|_| !placed.contains_key(&row)) else { continue };
        let previous_end = placed.range(..row).next_back().map_or(0, |(_, span)| span.end);
        let occurrence = |&at: &usize| {
            let here = text_words.get(at..at + wanted.len())?;
            let is_free = !taken.get(at..at + wanted.len())?.contains(&true);
            let span = here.first()?.span.start..here.last()?.span.end;
            (is_free && here.iter().zip(wanted).all(|(one, other)| one.word == other.word)).then_some((at, span))
        };
        let starts = starts.get(first.word.as_str()).map_or(&[][..], Vec::as_slice);
        let is_earlier = |&at: &usize| text_words.get(at).is_some_and(|word| word.span.start < previous_end);
        let (earlier, later) = starts.split_at(starts.partition_point(is_earlier));
        let occurrences = || later.iter().chain(earlier).filter_map(occurrence);
        let unquoted = occurrences().find(|(_, span)| holding(quotations, span.start).is_none());
        if let Some((at, span)) = unquoted.or_else(|| occurrences().next()) {
            taken.get_mut(at..at + wanted.len()).unwrap_or_default().fill(true);
            placed.insert(row, span);
        }
    }
    (0..unit.rows.len()).map(|row| placed.remove(&row)).collect()
}
