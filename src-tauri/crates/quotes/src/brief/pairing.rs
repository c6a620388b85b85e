//! The rules by which a reader ties a quotation to a citation.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::layout::{Cited, Layout, Quoted};
use super::{BriefQuotation, Certainty, RowPlace, Unit};
use crate::marks::is_double;
use crate::prose::holding;
use crate::quotation::Quotation;
use crate::vocabulary::listed;

/// Up to this many words in quotation marks are as often a term or a scare quote as a quotation.
pub(super) const TERM_WORDS: usize = 3;
/// Up to this many may still be a catchphrase.
pub(super) const PHRASE_WORDS: usize = 5;
/// How many rows that were not found in the text are tried for one quotation.
const MOST_GUESSES: usize = 4;
/// How many paragraphs of block quote may lie between one and its citation.
const MOST_PARAGRAPHS: usize = 100;
/// In bytes. Words further from a quotation do not say whose it is.
const LONGEST_LEAD: usize = 250;

const NO_ROW: &str = "No citation in the cite-check goes with this quotation.";
pub(super) const UNCLOSED: &str = "A quotation mark opens here and nothing in the paragraph closes it.";

/// The start of a citation, most often to the record, for which the cite-check has no row.
static OTHER_CITATION: LazyLock<Result<Regex, regex::Error>> = LazyLock::new(|| {
    Regex::new(
        r"(?x)^[\s.,;(\[]* (?:[Ss]ee\s)? (?: [Ii]d\. | Ibid | (?:[\p{Lu}0-9][\w.’'-]*,?\s){0,5}
          (?: ¶ | at\s[0-9] | (?:Compl|Dkt|Doc|Tr|Ex|Decl|Dep|Aff|App|Opp|Mot|Br|R|J\.A)\. | (?:ECF|ER|JA|AR)\b ))",
    )
});

/// How a quotation is tied to its likeliest row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tie {
    /// The citation comes next, or its parenthetical holds the quotation.
    Adjacent,
    /// They share a sentence, or the citation follows that sentence.
    Sentence,
    Loose,
}

struct Brief<'a> {
    units: &'a [Unit<'a>],
    layouts: Vec<Layout>,
    /// Each footnote's unit, by the unit that calls it and its label.
    footnotes: HashMap<(usize, String), usize>,
}

/// A candidate row, with the unit's words in which a parenthetical may declare changes.
type Candidate<'a> = (RowPlace, &'a str);

/// Every quotation in the brief, in order. Defined terms and plain scare quotes are left out.
pub fn quotations(units: &[Unit]) -> Vec<BriefQuotation> {
    let layouts: Vec<Layout> = units.iter().map(Layout::of).collect();
    let footnote = |(index, (unit, layout)): (usize, (&Unit, &Layout))| {
        Some(((unit.called_from?, layout.prose.footnote.clone()?), index))
    };
    let footnotes = units.iter().zip(&layouts).enumerate().filter_map(footnote).collect();
    let brief = Brief { units, layouts, footnotes };
    let tied: Vec<_> = (brief.layouts.iter().enumerate())
        .flat_map(|(unit, layout)| layout.quoted.iter().map(move |quoted| (unit, layout, quoted)))
        .filter(|(_, layout, quoted)| !is_label(layout, quoted))
        .map(|(unit, layout, quoted)| {
            let (tie, candidates) = brief.candidates(unit, layout, quoted);
            let quotation = Quotation::new(&quoted.words, candidates.first().map_or("", |(_, citation)| citation));
            (
                unit,
                tie,
                quotation,
                brief.setting(unit, layout, quoted),
                candidates.into_iter().map(|(row, _)| row).collect::<Vec<_>>(),
            )
        })
        .collect();
    let mut per_row: HashMap<RowPlace, usize> = HashMap::new();
    let is_plain = |tie: Tie, words: usize| tie == Tie::Adjacent || (tie == Tie::Sentence && words > TERM_WORDS);
    let plain = tied.iter().filter(|(_, tie, quotation, ..)| is_plain(*tie, quotation.kept_words()));
    for row in plain.filter_map(|(.., rows)| rows.first()) {
        *per_row.entry(*row).or_default() += 1;
    }
    let weigh = |(unit, tie, quotation, setting, rows): (usize, Tie, Quotation, String, Vec<RowPlace>)| {
        let words = quotation.kept_words();
        let Some(row) = rows.first() else { return (words > TERM_WORDS).then(|| unpaired(unit, quotation, NO_ROW)) };
        let expected = brief.units.get(row.unit)?.rows.get(row.row)?.has_quotation;
        let others = per_row.get(row).copied().unwrap_or(0) > usize::from(is_plain(tie, words));
        let certainty = certainty(words, tie, expected, others)?;
        Some(BriefQuotation { unit, quotation, rows, unpaired: None, certainty, tie, setting })
    };
    let mut found: Vec<BriefQuotation> = tied.into_iter().filter_map(weigh).collect();
    for (unit, layout) in brief.layouts.iter().enumerate() {
        found.extend(layout.unclosed.first().map(|&start| {
            let opening: Vec<&str> = layout.prose.slice(start..layout.prose.text.len()).split(' ').take(12).collect();
            unpaired(unit, Quotation::new(&opening.join(" "), ""), UNCLOSED)
        }));
    }
    found.sort_by_key(|quotation| quotation.unit);
    found
}

fn unpaired(unit: usize, quotation: Quotation, reason: &'static str) -> BriefQuotation {
    BriefQuotation {
        unit,
        quotation,
        rows: Vec::new(),
        unpaired: Some(reason),
        certainty: Certainty::Doubtful,
        tie: Tie::Loose,
        setting: String::new(),
    }
}

/// `expected`: the cite-check saw a quotation for the row. `others`: another quotation accounts for that.
fn certainty(words: usize, tie: Tie, expected: bool, others: bool) -> Option<Certainty> {
    let is_the_expected = expected && !others;
    Some(match tie {
        _ if words == 0 => return None,
        Tie::Adjacent if words > TERM_WORDS || expected => Certainty::Sure,
        Tie::Sentence if (is_the_expected && words > TERM_WORDS) || (expected && words > PHRASE_WORDS) => {
            Certainty::Sure
        }
        _ if words > PHRASE_WORDS || is_the_expected => Certainty::Doubtful,
        Tie::Sentence if expected && words > TERM_WORDS => Certainty::Doubtful,
        _ if words > TERM_WORDS || (words > 1 && tie == Tie::Adjacent) || (expected && tie == Tie::Sentence) => {
            Certainty::Passing
        }
        _ => return None,
    })
}

/// Whether the marks only name something: a defined term, a "so-called" label, or a title inside a citation.
fn is_label(layout: &Layout, quoted: &Quoted) -> bool {
    let pair = holding(&layout.parentheses, quoted.span.start);
    let cited = layout.cited.partition_point(|cited| cited.span.start < quoted.span.start).checked_sub(1);
    if pair.is_none() && cited.and_then(|at| layout.cited.get(at)).is_some_and(|cited| cited.span.end > quoted.span.end)
    {
        return true;
    }
    if quoted.is_block || quoted.words.split_whitespace().count() > PHRASE_WORDS {
        return false;
    }
    let before = layout.prose.slice(pair.map_or(0, |pair| pair.start)..quoted.span.start);
    let mut lead = before.rsplit(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase);
    let is_name = quoted.words.split_whitespace().all(|word| !word.starts_with(char::is_lowercase) || word.len() <= 3)
        && !quoted.words.starts_with(char::is_lowercase);
    match (lead.next().as_deref(), lead.next().as_deref()) {
        (Some("called"), Some("so")) | (Some("hereinafter" | "hereafter" | "collectively"), _) => true,
        (Some("the"), None) | (Some("the"), Some("hereinafter" | "hereafter" | "collectively" | "together")) => {
            pair.is_some()
        }
        (word, _) => {
            pair.is_some() && is_name && word.is_none_or(|word| listed("the a an or and as each together", word))
        }
    }
}

impl Brief<'_> {
    fn candidates<'a>(&'a self, unit: usize, layout: &'a Layout, quoted: &Quoted) -> (Tie, Vec<Candidate<'a>>) {
        let span = &quoted.span;
        let later = layout.cited.partition_point(|cited| cited.span.start < span.start);
        let (previous, next) = (later.checked_sub(1).and_then(|at| layout.cited.get(at)), layout.cited.get(later));
        let sentence = holding(&layout.sentences, span.start).unwrap_or(span);
        // A parenthetical may stand just before the citation too.
        let notes_from =
            |cited: &Cited| if layout.quoted_between(span.end..cited.span.start) { cited.span.start } else { span.end };
        let after =
            |cited: &Cited| (RowPlace { unit, row: cited.row }, layout.prose.slice(notes_from(cited)..cited.end));
        let before = |cited: &Cited| {
            let end = if cited.end >= span.end { cited.end } else { sentence.end };
            (RowPlace { unit, row: cited.row }, layout.prose.slice(cited.span.start..end))
        };
        if let Some(holder) = layout.holder(later, span) {
            // In "A (holding “words” (quoting B))" the words are A's, or else B's.
            let inner = next.filter(|cited| cited.span.start < holder.end).map(after);
            let passed = previous.filter(|cited| cited.row != holder.row).map(before);
            return (Tie::Adjacent, [before(holder)].into_iter().chain(inner).chain(passed).collect());
        }
        let introduces = previous.filter(|cited| {
            cited.span.start >= sentence.start
                || (quoted.is_block
                    && holding(&layout.sentences, cited.span.start).is_some_and(|lead| lead.end + 1 >= span.start))
        });
        let with_introducer = |first: Candidate<'a>| [first].into_iter().chain(introduces.map(before)).collect();
        let follows = |from: usize, cited: &Cited| {
            let notes_end = holding(&layout.parentheses, from + 1).filter(|pair| pair.end <= cited.span.start);
            layout.only_signals(notes_end.map_or(from, |pair| pair.end)..cited.span.start)
        };
        let cites_other = |from: usize| {
            let rest = layout.prose.slice(from..next.map_or(layout.prose.text.len(), |cited| cited.span.start));
            OTHER_CITATION.as_ref().is_ok_and(|pattern| pattern.is_match(rest))
        };
        let unplaced = || {
            let first = layout.unplaced.partition_point(|&row| previous.is_some_and(|cited| row < cited.row));
            let between =
                layout.unplaced.iter().skip(first).take_while(|&&row| next.is_none_or(|cited| row < cited.row));
            let rest = layout.prose.slice(span.end..next.map_or(layout.prose.text.len(), |cited| cited.span.start));
            between.take(MOST_GUESSES).map(move |&row| (RowPlace { unit, row }, rest))
        };
        match next {
            Some(next) if follows(span.end, next) => {
                // With no signal the citation claims the words, whatever else the sentence cites.
                let is_indirect = layout.opens_with_signal(span.end);
                return (Tie::Adjacent, if is_indirect { with_introducer(after(next)) } else { vec![after(next)] });
            }
            _ if cites_other(span.end)
                || cites_other(sentence.end) && next.is_none_or(|cited| cited.span.start >= sentence.end) =>
            {
                return (Tie::Loose, unplaced().collect());
            }
            Some(next) if next.span.start < sentence.end || follows(sentence.end, next) => {
                return (Tie::Sentence, with_introducer(after(next)));
            }
            _ => {}
        }
        if let Some((tie, footnote)) = self.in_footnote(unit, layout, span.end, sentence.end) {
            return (tie, with_introducer(footnote));
        }
        if let Some(cited) = introduces {
            let earlier = layout.cited[..later].iter().rev().skip(1).take_while(|it| it.span.start >= sentence.start);
            let others = next.map(after).into_iter().chain(earlier.take(MOST_GUESSES).map(before));
            return (Tie::Sentence, [before(cited)].into_iter().chain(others).collect());
        }
        let near = unplaced().chain(next.map(after)).chain(previous.map(before));
        if quoted.is_block && next.is_none() {
            let (tie, around) = self.around_block(unit);
            return (tie, around.into_iter().chain(near).collect());
        }
        (Tie::Loose, near.collect())
    }

    /// The sentence up to a quotation and any parenthesis just after it, or the sentence that leads to a block.
    fn setting(&self, unit: usize, layout: &Layout, quoted: &Quoted) -> String {
        let span = &quoted.span;
        let lead = if quoted.is_block && span.start == 0 {
            let above = unit.checked_sub(1).and_then(|above| self.layouts.get(above));
            above.and_then(|above| Some(above.prose.slice(above.sentences.last()?.clone()))).unwrap_or_default()
        } else {
            layout.prose.slice(holding(&layout.sentences, span.start).map_or(span.start, |it| it.start)..span.start)
        };
        let aside =
            holding(&layout.parentheses, span.end + 1).filter(|it| it.start >= span.end && it.len() < LONGEST_LEAD);
        let lead = &lead[lead.floor_char_boundary(lead.len().saturating_sub(LONGEST_LEAD))..];
        format!("{lead} {}", aside.map_or("", |pair| layout.prose.slice(pair.clone()))).to_lowercase()
    }

    /// The first citation of the footnote that is called between a quotation and the end of its sentence.
    fn in_footnote(&self, unit: usize, layout: &Layout, from: usize, to: usize) -> Option<(Tie, Candidate<'_>)> {
        let calls = &layout.prose.calls;
        let (at, label) = calls.get(calls.partition_point(|(at, _)| *at < from)).filter(|(at, _)| *at <= to)?;
        let unit = *self.footnotes.get(&(unit, label.clone()))?;
        let note = self.layouts.get(unit)?;
        let tie = match note.opening_citation() {
            Some(_) if layout.only_signals(from..*at) => Tie::Adjacent,
            Some(_) => Tie::Sentence,
            None => Tie::Loose,
        };
        Some((tie, self.candidate(unit, note.cited.first()?)?))
    }

    /// A block quote that is a unit of its own is cited at the start of the next paragraph or the end of the last.
    fn around_block(&self, unit: usize) -> (Tie, Vec<Candidate<'_>>) {
        let is_prose = |at: &usize| {
            let is_block =
                |layout: &Layout| layout.cited.is_empty() && layout.prose.blocks.iter().all(|block| block.quoted);
            !self.layouts.get(*at).is_some_and(is_block)
        };
        let own = self.layouts.get(unit).map_or("", |layout| layout.prose.text.trim());
        let is_left_open = own.starts_with(is_double) && !own.ends_with(is_double);
        let following = (unit + 1..self.layouts.len())
            .take(MOST_PARAGRAPHS)
            .find(is_prose)
            .and_then(|at| Some((at, self.layouts.get(at)?)));
        let leading =
            (0..unit).rev().take(MOST_PARAGRAPHS).find(is_prose).and_then(|at| Some((at, self.layouts.get(at)?)));
        let opening = following.and_then(|(at, layout)| {
            // Or at the end of the quotation's last paragraph.
            let goes_on = layout.quoted.first().is_some_and(|it| it.is_block || (it.span.start == 0 && is_left_open));
            let closing = layout.cited.first().filter(|_| goes_on);
            self.candidate(at, layout.opening_citation().or(closing)?)
        });
        let last = leading.and_then(|(at, layout)| self.candidate(at, layout.cited.last()?));
        let introduces = leading.is_some_and(|(_, layout)| {
            layout.cited.last().zip(layout.sentences.last()).is_some_and(|(cited, last)| cited.span.start >= last.start)
                && layout.prose.text.trim_end().ends_with(':')
        });
        let tie = if opening.is_some() || introduces { Tie::Adjacent } else { Tie::Loose };
        (tie, opening.into_iter().chain(last).collect())
    }

    fn candidate(&self, unit: usize, cited: &Cited) -> Option<Candidate<'_>> {
        Some((RowPlace { unit, row: cited.row }, self.layouts.get(unit)?.prose.slice(cited.span.start..cited.end)))
    }
}
