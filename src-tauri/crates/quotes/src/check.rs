//! Finds the places in a source that a quotation may come from, and reports the best.

use std::cmp::Reverse;
use std::ops::Range;

use locate::{Folding, Passage, Text};
use model::Explanation;

use crate::align::align;
use crate::context::SENTENCE_TOKENS;
use crate::finding::{QuotationFinding, QuotationOutcome};
use crate::judge::Reading;
use crate::quotation::Quotation;
use crate::stretch::{Stretch, whole_words};
use crate::tokens::tokens;

/// For finding a place, not for judging it.
pub const LOOSELY: Folding = Folding {
    quote_style: true,
    dash_style: true,
    footnote_calls: true,
    drop_quotes: true,
    compatibility: true,
    case: true,
};

/// Aligning takes time in the square of the length. This is several pages of block quote.
const MOST_TOKENS: usize = 2000;
/// An anchor is long enough to be rare, and short enough that one changed word spoils few.
const ANCHOR_WORDS: usize = 5;
const MOST_ANCHORS: usize = 12;
const MOST_PLACES: usize = 24;
/// Offsets count characters, and this is a generous word.
const WORD_LENGTH: usize = 8;

/// A source, as far as the check needs it.
pub struct Searched<'a> {
    pub text: &'a Text,
    /// Whether a reader of the page can see these words.
    pub visible: &'a dyn Fn(&Passage) -> bool,
    /// Among equally good places, the nearest to this offset is reported.
    pub near: Option<usize>,
}

impl<'a> Searched<'a> {
    /// A text in which nothing is hidden.
    pub fn whole(text: &'a Text) -> Self {
        Self { text, visible: &|_| true, near: None }
    }
}

pub(crate) fn concealed(quote: &str) -> QuotationFinding {
    let cause = "The closest words in the file are ones that a reader cannot see, so they confirm nothing.";
    let reason = Explanation::new(cause, "Look at the page.");
    QuotationFinding { concealed: true, ..QuotationFinding::unresolved(quote, reason) }
}

/// Stricter than the locator, which lets an excerpt end before a possessive: false for "owner" in "owner's".
pub(crate) fn keeps_words_whole(text: &Text, passage: &Passage) -> bool {
    [passage.start, passage.end].into_iter().all(|edge| {
        !whole_words(text, edge, 1, 0).iter().filter(|word| word.start < edge && edge < word.end).any(|word| {
            let cut = text.words_before(edge, 1).first().map_or(0, |head| head.text.len());
            tokens(&word.text).iter().any(|token| token.span.start < cut && cut < token.span.end)
        })
    })
}

/// Where some of the quotation's tokens occur.
struct Anchor {
    offset: usize,
    token: usize,
}

impl Quotation {
    pub fn check(&self, source: &Searched) -> QuotationFinding {
        if self.kept_words() == 0 {
            return QuotationFinding::unresolved(&self.text, "The quotation has no words outside its brackets.");
        }
        if self.tokens.len() > MOST_TOKENS {
            let cause = "The quotation is over 2,000 words and marks long, and is not in the source exactly.";
            let reason = Explanation::new(cause, "Check it in shorter parts.");
            return self.found_whole(source).unwrap_or_else(|| QuotationFinding::unresolved(&self.text, reason));
        }
        // A short quotation is halved, so that one half survives a changed word.
        let mut readings = self.readings(source, self.anchors(source, ANCHOR_WORDS.min(self.kept_words().div_ceil(2))));
        if !readings.iter().any(Reading::is_close) {
            let closest = source.text.closest(&self.text).map(|miss| Anchor { offset: miss.passage.start, token: 0 });
            readings.extend(self.readings(source, closest.into_iter().chain(self.anchors(source, 1))));
        }
        readings.retain(Reading::is_worth_showing);
        let distance = |reading: &Reading| source.near.map(|near| near.abs_diff(reading.passage.start));
        readings.sort_by_key(|reading| (reading.cost, distance(reading)));

        let seen = readings.iter().find(|reading| (source.visible)(&reading.passage));
        let finding = seen.map(|reading| reading.finding(source));
        if let Some(faithful) =
            finding.clone().filter(QuotationFinding::is_faithful).or_else(|| self.found_whole(source))
        {
            return faithful;
        }
        if readings.first().is_some_and(|best| best.is_close() && seen.is_none_or(|seen| seen.cost > best.cost)) {
            return concealed(&self.text);
        }
        let absent = || {
            QuotationFinding::bare(
                &self.text,
                QuotationOutcome::Mismatch,
                Some("These words are not in the source.".into()),
            )
        };
        let mut finding = finding.unwrap_or_else(absent);
        if seen.is_none_or(Reading::has_fault) && self.is_spliced(source) {
            finding = finding.explained("Each part is in the source, but they are out of order or far apart.");
            finding.is_close = true;
        }
        finding
    }

    /// The locator also reads a quotation that takes in page furniture, which is not among the words aligned.
    fn found_whole(&self, source: &Searched) -> Option<QuotationFinding> {
        let folding = Folding { compatibility: false, case: false, ..LOOSELY };
        let mut found = source.text.find(self.wording(0..self.tokens.len()), folding).into_iter();
        let passage = found.find(|passage| keeps_words_whole(source.text, passage) && (source.visible)(passage))?;
        let finding = QuotationFinding::bare(&self.text, QuotationOutcome::Match, None);
        let redline = locate::redline(&passage.words, &passage.words);
        Some(QuotationFinding { redline, passage: Some(passage), is_close: true, ..finding })
    }

    fn is_spliced(&self, source: &Searched) -> bool {
        let is_there = |run: Range<usize>| source.text.find(self.wording(run), LOOSELY).iter().any(source.visible);
        let parts: Vec<_> = self.runs().into_iter().filter_map(|run| self.word_groups(run, usize::MAX).pop()).collect();
        self.gaps.iter().any(|gap| gap.elides)
            && (2..=MOST_ANCHORS).contains(&parts.len())
            && parts.into_iter().all(is_there)
    }

    /// Splits a run into even groups of at most `most` words, each from a word to a word.
    fn word_groups(&self, run: Range<usize>, most: usize) -> Vec<Range<usize>> {
        let words: Vec<usize> = run.filter(|&at| self.tokens.get(at).is_some_and(|token| token.is_word())).collect();
        let size = words.len().div_ceil(words.len().div_ceil(most).max(1)).max(1);
        words.chunks(size).filter_map(|group| Some(*group.first()?..group.last()? + 1)).collect()
    }

    /// The likeliest places first: those near which the most groups of its words occur.
    fn anchors(&self, source: &Searched, size: usize) -> Vec<Anchor> {
        let groups: Vec<_> = self.runs().into_iter().flat_map(|run| self.word_groups(run, size)).collect();
        let step = groups.len().div_ceil(MOST_ANCHORS).max(1);
        let whole =
            self.runs().into_iter().filter_map(|run| self.word_groups(run, usize::MAX).pop()).max_by_key(Range::len);
        let occurrences = |group: Range<usize>| {
            let mut offsets: Vec<usize> =
                source.text.find(self.wording(group.clone()), LOOSELY).iter().map(|it| it.start).collect();
            offsets.sort_unstable();
            (group.start, offsets)
        };
        let found: Vec<_> = whole.into_iter().chain(groups.into_iter().step_by(step)).map(occurrences).collect();
        let reach = self.reach(0..self.tokens.len()) * WORD_LENGTH;
        let support = |offset: usize| {
            let is_near = |offsets: &[usize]| {
                offsets.get(offsets.partition_point(|at| at + reach < offset)).is_some_and(|&at| at <= offset + reach)
            };
            found.iter().filter(|(_, offsets)| is_near(offsets)).count()
        };
        let mut anchors: Vec<_> = (found.iter())
            .flat_map(|(token, offsets)| {
                offsets.iter().map(|&offset| (offsets.len(), Anchor { offset, token: *token }))
            })
            .map(|(rivals, anchor)| (support(anchor.offset), rivals, anchor))
            .collect();
        anchors.sort_by_key(|(support, rivals, anchor)| {
            (Reverse(*support), *rivals, source.near.map(|near| near.abs_diff(anchor.offset)))
        });
        let best = anchors.first().map_or(0, |(support, ..)| *support);
        anchors.into_iter().filter(|(support, ..)| support * 2 > best).map(|(.., anchor)| anchor).collect()
    }

    fn readings(&self, source: &Searched, anchors: impl IntoIterator<Item = Anchor>) -> Vec<Reading<'_>> {
        let mut readings: Vec<Reading> = Vec::new();
        let mut tried = 0;
        for anchor in anchors {
            if readings.iter().any(|reading| (reading.passage.start..reading.passage.end).contains(&anchor.offset)) {
                continue;
            }
            if tried == MOST_PLACES {
                break;
            }
            tried += 1;
            let (before, after) = (self.reach(0..anchor.token), self.reach(anchor.token..self.tokens.len()));
            let stretch = Stretch::around(
                source.text,
                anchor.offset,
                before + SENTENCE_TOKENS,
                after + SENTENCE_TOKENS,
                &self.text,
            );
            let alignment = align(self, &stretch.tokens);
            readings.extend(alignment.and_then(|alignment| Reading::new(self, stretch, alignment, source.text)));
        }
        readings
    }
}
