//! What one alignment says of a quotation: its outcome, what its marks hide, and its redline.

use std::ops::Range;

use locate::{NearMiss, Passage, Text};
use model::Explanation;

use crate::align::{Alignment, How, Step};
use crate::check::Searched;
use crate::context::{lead_in, limit_after, negation_before, rest_of_sentence};
use crate::finding::{Alteration, QuotationFinding, QuotationOutcome};
use crate::quotation::Quotation;
use crate::sense::{ends_clause, ends_sentence, hides_negation, renumbers, reverses};
use crate::stretch::Stretch;
use crate::tokens::{Token, count_words, shown};

/// Why a difference may be the text layer's and not the quotation's, if it may.
pub(crate) fn lost_ligature(miss: &NearMiss) -> Option<Explanation> {
    let (quoted, layer) = miss.lost_ligature()?;
    let cause = format!("The file's text reads “{layer}” for “{quoted}”, as happens when a PDF loses a joined letter.");
    Some(Explanation::new(cause, "Look at the page."))
}

/// A quotation laid over one stretch of the source.
pub(crate) struct Reading<'a> {
    quotation: &'a Quotation,
    stretch: Stretch,
    steps: Vec<Step>,
    /// The source's tokens that the steps cover.
    range: Range<usize>,
    pub cost: u32,
    pub passage: Passage,
}

impl<'a> Reading<'a> {
    pub fn new(quotation: &'a Quotation, stretch: Stretch, alignment: Alignment, text: &Text) -> Option<Self> {
        let Alignment { cost, steps } = alignment;
        let range = steps.first()?.source.start..steps.last()?.source.end;
        let passage = stretch.passage(text, range.clone())?;
        Some(Self { quotation, stretch, steps, range, cost, passage })
    }

    /// The words that agree, and the words that should.
    fn agreement(&self) -> (usize, usize) {
        let (mut same, mut different) = (0, (0, 0));
        for step in &self.steps {
            let words = (
                count_words(self.quotation.part(step.quote.clone())),
                count_words(self.stretch.part(step.source.clone())),
            );
            match step.how {
                How::Gap => {}
                How::Fault => different = (different.0 + words.0, different.1 + words.1),
                _ => same += words.0,
            }
        }
        (same, same + different.0.max(different.1))
    }

    pub fn is_close(&self) -> bool {
        let (same, all) = self.agreement();
        same * 3 >= all * 2
    }

    pub fn is_worth_showing(&self) -> bool {
        let (same, all) = self.agreement();
        self.is_close() || (same >= 3 && same * 5 >= all * 2)
    }

    pub fn has_fault(&self) -> bool {
        self.steps.iter().any(|step| step.how == How::Fault)
    }

    pub fn finding(&self, source: &Searched) -> QuotationFinding {
        // Words beyond the passage are shown only once they too are known to be visible.
        let may_show = |range: &Range<usize>| {
            let is_inside = self.range.start <= range.start && range.end <= self.range.end;
            is_inside
                || self.stretch.passage(source.text, range.clone()).is_some_and(|passage| (source.visible)(&passage))
        };
        let marked = self.steps.iter().filter(|step| matches!(step.how, How::Gap | How::Partial | How::Declared));
        let marked: Vec<(&Step, Range<usize>)> = marked.map(|step| (step, self.hidden_by(step))).collect();
        let alteration = |(step, hidden): &(&Step, Range<usize>)| Alteration {
            written: match step.how {
                How::Declared => self.quotation.declared.written.clone(),
                _ => self.quotation.wording(step.quote.clone()).to_owned(),
            },
            hides: if may_show(hidden) { self.stretch.shown(hidden.clone()).trim().to_owned() } else { String::new() },
        };
        let abuse = marked.iter().find_map(|(step, hidden)| self.abuse(step, hidden.clone()));
        let blemish = self.blemish();
        let (outcome, reason) = match abuse.map(Explanation::from).or_else(|| self.unmarked_change()) {
            Some(reason) => match self.lost_ligature().filter(|_| abuse.is_none()) {
                Some(doubt) => (QuotationOutcome::Unresolved, Some(doubt)),
                None => (QuotationOutcome::Mismatch, Some(reason)),
            },
            None if blemish.is_some() => (QuotationOutcome::Unresolved, blemish),
            None if marked.is_empty() => (QuotationOutcome::Match, None),
            None => (QuotationOutcome::Altered, None),
        };
        let words = |range: Range<usize>| self.stretch.shown(range).trim_start_matches([',', ';', ':']).trim();
        let tokens = &self.stretch.tokens;
        let negation = negation_before(tokens, self.range.start).filter(may_show);
        let negation = negation.map(|range| format!("Just before these words the source says “{}”.", words(range)));
        let limit = limit_after(tokens, self.range.end).filter(may_show);
        let limit = limit.map(|range| format!("The source's sentence goes on: “{}”", words(range)));
        let context = [negation, limit].into_iter().flatten().reduce(|one, other| format!("{one} {other}"));
        QuotationFinding {
            redline: locate::redline(&self.retyped(), self.stretch.shown(self.range.clone())),
            alterations: marked.iter().map(alteration).collect(),
            cut_short: context.is_some(),
            context,
            passage: Some(self.passage.clone()),
            is_close: self.is_close(),
            shared_words: self.agreement().0,
            ..QuotationFinding::bare(&self.quotation.text, outcome, reason)
        }
    }

    /// The quotation in the source's typography, so that the redline shows only what matters.
    fn retyped(&self) -> String {
        let piece = |step: &Step| match step.how {
            How::Same if step.source.is_empty() => String::new(),
            How::Same => self.stretch.shown(step.source.clone()).to_owned(),
            _ => {
                let ours = shown(&self.quotation.text, self.quotation.part(step.quote.clone()));
                let is_spaced = self.stretch.shown(step.source.clone()).ends_with(' ');
                format!("{}{ours}{}", if step.how == How::Gap { " " } else { "" }, if is_spaced { " " } else { "" })
            }
        };
        let mut retyped = String::new();
        for step in &self.steps {
            let piece = piece(step);
            // The source's word may run into a mark, where the quotation goes on with another word.
            let first = self.quotation.part(step.quote.clone()).first();
            let is_new_word =
                first.is_some_and(|it| it.is_word() && self.quotation.text[..it.shown.start].ends_with(' '));
            if is_new_word && step.how != How::Same && !retyped.ends_with(' ') {
                retyped.push(' ');
            }
            retyped += &piece;
        }
        retyped
    }

    /// A mark at either end has no kept word to bound it. An ellipsis there hides the rest of the sentence, and a
    /// bracket is taken to stand for as many words as it holds.
    fn hidden_by(&self, step: &Step) -> Range<usize> {
        let (tokens, at) = (&self.stretch.tokens, step.source.start);
        let gap = self.quotation.gap_at(step.quote.start).filter(|_| step.how == How::Gap && step.source.is_empty());
        let Some(gap) = gap else { return step.source.clone() };
        let length = count_words(self.quotation.part(step.quote.clone())).min(gap.reach);
        match (step.quote.start == 0, step.quote.end == self.quotation.tokens.len()) {
            (true, _) if gap.elides => lead_in(tokens, at, ends_sentence),
            (true, _) => lead_in(tokens, at, ends_clause).start.max(at.saturating_sub(length))..at,
            (_, true) if gap.elides => rest_of_sentence(tokens, at),
            (_, true) => {
                at..(at..at + length).find(|&at| !tokens.get(at).is_some_and(Token::is_word)).unwrap_or(at + length)
            }
            _ => step.source.clone(),
        }
    }

    /// Why a mark is dishonest, if it is.
    fn abuse(&self, step: &Step, hidden: Range<usize>) -> Option<&'static str> {
        let (supplied, replaced) = (self.quotation.part(step.quote.clone()), self.stretch.part(hidden.clone()));
        let elides = step.how == How::Gap && self.quotation.gap_at(step.quote.start).is_some_and(|gap| gap.elides);
        if step.how == How::Declared {
            None
        } else if elides && count_words(supplied) == 0 {
            // What follows a closing ellipsis runs into no kept word, so only a negation that comes next counts.
            let is_last = step.quote.end == self.quotation.tokens.len();
            let replaced = if is_last { replaced.get(..1).unwrap_or_default() } else { replaced };
            hides_negation(replaced).then_some("An ellipsis hides a negation of the words that are kept.")
        } else if reverses(supplied, replaced) {
            Some("A bracket adds or removes a negation.")
        } else {
            (!elides || count_words(replaced) <= count_words(supplied)).then_some(())?;
            renumbers(supplied, replaced).then_some("A bracket changes a number.")
        }
    }

    fn blemish(&self) -> Option<Explanation> {
        let step = self.steps.iter().find(|step| step.how == How::Blemish)?;
        let (ours, theirs) =
            (self.quotation.wording(step.quote.clone()), self.stretch.shown(step.source.clone()).trim());
        let difference = if ours.is_empty() {
            format!("has a stray “{theirs}”")
        } else {
            format!("reads “{theirs}” for “{ours}”")
        };
        let cause = format!("The file's text {difference}, as happens when a page is scanned or converted.");
        Some(Explanation::new(cause, "Look at the page."))
    }

    fn lost_ligature(&self) -> Option<Explanation> {
        let unmarked = self.steps.iter().filter(|step| matches!(step.how, How::Fault | How::Slip));
        let changes = |step: &Step| {
            locate::redline(self.quotation.wording(step.quote.clone()), self.stretch.shown(step.source.clone()))
        };
        lost_ligature(&NearMiss {
            passage: self.passage.clone(),
            difference: unmarked.flat_map(changes).collect(),
            similarity: 1.0,
        })
    }

    fn unmarked_change(&self) -> Option<Explanation> {
        if self.has_fault() {
            return Some("The words differ from the source's, and nothing marks the change.".into());
        }
        let has_slip = self.steps.iter().any(|step| step.how == How::Slip);
        let cause = "The words are the source's, but a capital or punctuation mark differs.";
        has_slip.then(|| Explanation::new(cause, "Restore it, or put the change in brackets."))
    }
}
