//! Reads a Markdown research note for the quotations that it marks verbatim.

use std::sync::LazyLock;

use regex::Regex;

use crate::marks::{self, outermost};
use crate::prose::{Link, Prose, Span, holding, within};
use crate::sentences::sentences;

/// A marker this many words after a link, or fewer, is part of its citation.
const PINCITE_WORDS: usize = 6;

/// The marker, and any words that take it back.
static MARKER: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?ix) (?<not> (?:\b(?:not|non|never|no|near|nearly|almost|semi|than)|n['’]t) [\s-]*
                        (?:(?:quite|strictly|exactly|fully|entirely|yet|a|an|necessarily|quoted|checked|verified)\s+)* )?
                \bverbatim\b",
    )
});

/// A `verbatim` marker, with what it could be tied to.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Claim {
    /// Where the quotation begins, or else the marker.
    pub line: usize,
    pub quote: Option<String>,
    /// The link's target, as written.
    pub target: Option<String>,
}

#[derive(Debug, Default)]
pub struct Note {
    pub claims: Vec<Claim>,
    /// Every link's line and target.
    pub links: Vec<(usize, String)>,
}

/// One sentence, with the block quote that it introduces or cites.
#[derive(Default)]
struct Sentence<'a> {
    quotations: Vec<(Span, &'a str)>,
    links: Vec<&'a Link>,
    /// Where it says "verbatim".
    markers: Vec<usize>,
    parentheses: Vec<Span>,
}

impl Note {
    pub fn read(markdown: &str) -> Self {
        let prose = Prose::read(markdown);
        let mut links: Vec<&Link> = prose.links.iter().filter(|link| !link.is_image).collect();
        links.sort_by_key(|link| link.span.start);
        let ignored = outermost(prose.code.iter().chain(prose.links.iter().map(|link| &link.span)).cloned().collect());
        let mut all: Vec<Sentence> = Vec::new();
        let mut uncited_block = None;
        for block in &prose.blocks {
            let mut found = read_block(&prose, &block.span, &links, &ignored);
            if let Some(quotation) = uncited_block.take() {
                lend(quotation, found.first_mut(), all.last_mut());
            }
            if block.quoted {
                uncited_block = quote_whole(&prose, &block.span, &mut found);
            }
            all.extend(found);
        }
        if let Some(quotation) = uncited_block {
            lend(quotation, None, all.last_mut());
        }
        Self {
            claims: all.iter().flat_map(|sentence| sentence.claims(&prose)).collect(),
            links: prose.links.iter().map(|link| (prose.line(link.span.start), link.target.clone())).collect(),
        }
    }
}

fn read_block<'a>(prose: &'a Prose, block: &Span, links: &[&'a Link], ignored: &[Span]) -> Vec<Sentence<'a>> {
    let quotations = marks::quotations(prose, block, ignored).quotations;
    let masked = outermost(within(ignored, block, |span| span.start).iter().chain(&quotations).cloned().collect());
    let parentheses = outermost(marks::parentheses(prose, block, &masked));
    let whole = outermost(masked.iter().chain(&parentheses).cloned().collect());
    let read = |span: Span| {
        let markers = MARKER.iter().flat_map(|marker| marker.captures_iter(prose.slice(span.clone())));
        let markers =
            markers.filter(|found| found.name("not").is_none()).map(|found| span.start + found.get_match().start());
        let is_outside = |spans: &[Span], at: usize| holding(spans, at).is_none();
        Sentence {
            quotations: within(&quotations, &span, |span| span.start)
                .iter()
                .map(|span| (span.clone(), marks::inside(prose, span)))
                .collect(),
            links: within(links, &span, |link| link.span.start)
                .iter()
                .copied()
                .filter(|link| is_outside(&quotations, link.span.start))
                .collect(),
            markers: markers
                .filter(|&marker| is_outside(&quotations, marker) && is_outside(&prose.code, marker))
                .collect(),
            parentheses: within(&parentheses, &span, |pair| pair.start).to_vec(),
        }
    };
    let mut spans = sentences(prose, block, &whole);
    // A citation that stands after a quotation's own period is still that sentence's.
    spans.dedup_by(|later, earlier| {
        let opens_with_link = within(links, &(later.start..later.start + 2), |link| link.span.start).len() == 1;
        let joins = opens_with_link && within(&quotations, later, |span| span.start).is_empty();
        earlier.end = if joins { later.end } else { earlier.end };
        joins
    });
    spans.into_iter().map(read).collect()
}

/// Makes a block quote one quotation, unless it only holds sentences with quotations of their own.
/// Returns it where its citation must be outside it.
fn quote_whole<'a>(prose: &'a Prose, block: &Span, found: &mut Vec<Sentence<'a>>) -> Option<(Span, &'a str)> {
    let quotation = |end: usize| {
        let words = prose.slice(block.start..end).trim_end_matches([' ', '—', '–', '-']).trim();
        let start = block.start + prose.slice(block.clone()).len() - prose.slice(block.clone()).trim_start().len();
        let marked = marks::quotations(prose, &(start..start + words.len()), &[]).quotations;
        match marked.as_slice() {
            [only] if only.len() == words.len() => (only.clone(), marks::inside(prose, only)),
            _ => (start..end, words),
        }
    };
    if found.iter().all(|sentence| sentence.markers.is_empty() || sentence.links.is_empty()) {
        found.clear();
        return Some(quotation(block.end));
    }
    let last = found.last()?;
    let link = last.links.last()?;
    let citation = holding(&last.parentheses, link.span.start).unwrap_or(&link.span).start;
    let is_own = |(span, _): &(Span, &str)| {
        span.start > citation || !prose.slice(span.end..citation).contains(char::is_alphanumeric)
    };
    let (whole, cited_earlier) = (
        quotation(citation),
        found.iter().rev().skip(1).any(|sentence| !sentence.markers.is_empty() && !sentence.links.is_empty()),
    );
    if !cited_earlier && !last.quotations.iter().any(is_own) && !whole.1.is_empty() {
        let mut last = found.pop()?;
        last.quotations = vec![whole];
        last.links.retain(|link| link.span.start >= citation);
        *found = vec![last];
    }
    None
}

/// Gives a block quote to the citation just after it, or else just before it.
fn lend<'a>(quotation: (Span, &'a str), after: Option<&mut Sentence<'a>>, before: Option<&mut Sentence<'a>>) {
    let wants = |sentence: &&mut Sentence| sentence.quotations.is_empty() && !sentence.links.is_empty();
    let is_marked = |sentence: &&mut Sentence| sentence.quotations.is_empty() && !sentence.markers.is_empty();
    let (after, before) = (after.filter(wants), before.filter(is_marked));
    match (after, before) {
        // "Verbatim:" before the block, and its link after.
        (Some(after), Some(before)) if before.links.is_empty() => {
            after.markers.splice(0..0, before.markers.drain(..));
            after.quotations.push(quotation);
        }
        (_, Some(sentence)) | (Some(sentence), None) => sentence.quotations.push(quotation),
        (None, None) => {}
    }
}

impl Sentence<'_> {
    /// The place in `links` of the nearest link after this offset, or else before it.
    fn link_for(&self, offset: usize) -> Option<usize> {
        let after = self.links.partition_point(|link| link.span.start < offset);
        Some(after.min(self.links.len().checked_sub(1)?))
    }

    /// The link whose citation a marker describes.
    fn marked_link(&self, prose: &Prose, marker: usize) -> Option<usize> {
        let before = self.links.partition_point(|link| link.span.start <= marker).checked_sub(1);
        let pair = holding(&self.parentheses, marker);
        let link = |index: &usize| self.links.get(*index).map(|link| &link.span);
        let shares_pair = |index: &usize| pair.zip(link(index)).is_some_and(|(pair, link)| pair.contains(&link.start));
        let is_just_before = |index: &usize| {
            link(index).is_some_and(|link| {
                let between = link.end.min(marker)..marker;
                let left_citation = holding(&self.parentheses, link.start).is_some() && pair.is_none();
                !left_citation
                    && within(&self.quotations, &between, |(span, _)| span.start).is_empty()
                    && prose.slice(between).split_whitespace().nth(PINCITE_WORDS).is_none()
            })
        };
        let after = self.link_for(marker);
        before.filter(shares_pair).or(after.filter(shares_pair)).or(before.filter(is_just_before)).or(after)
    }

    fn claims(&self, prose: &Prose) -> Vec<Claim> {
        // Where each link is marked verbatim. A sentence with no link has one place all the same.
        let mut marked: Vec<Option<usize>> = vec![None; self.links.len().max(1)];
        for &marker in &self.markers {
            marked.get_mut(self.marked_link(prose, marker).unwrap_or(0)).into_iter().for_each(|at| *at = Some(marker));
        }
        let mut quoted = vec![Vec::new(); marked.len()];
        for quotation in &self.quotations {
            quoted.get_mut(self.link_for(quotation.0.end).unwrap_or(0)).into_iter().for_each(|all| all.push(quotation));
        }
        let mut claims = Vec::new();
        for (index, (verbatim, quotations)) in marked.into_iter().zip(quoted).enumerate() {
            let Some(marker) = verbatim else { continue };
            let target = self.links.get(index).map(|link| link.target.clone());
            let claim = |at, quote| Claim { line: prose.line(at), quote, target: target.clone() };
            if quotations.is_empty() {
                claims.push(claim(marker, None));
            }
            claims.extend(quotations.into_iter().map(|(span, words)| claim(span.start, Some((*words).to_owned()))));
        }
        claims
    }
}

#[cfg(test)]
mod tests;
