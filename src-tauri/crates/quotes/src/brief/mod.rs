//! Finds a brief's quotations and the citation row that each belongs to.

mod layout;
mod pairing;

use std::collections::HashMap;

use locate::Part;

use crate::finding::{QuotationFinding, QuotationOutcome};
use crate::quotation::Quotation;

use pairing::Tie;
pub use pairing::quotations;

/// A paragraph, footnote or other unit of the brief.
pub struct Unit<'a> {
    /// In Markdown.
    pub text: &'a str,
    pub rows: Vec<Row<'a>>,
    /// For a footnote, the place in the brief of the unit that calls it.
    pub called_from: Option<usize>,
}

pub struct Row<'a> {
    /// As written in the unit.
    pub citation: &'a str,
    /// False where the cite-check saw no quotation for it. That only tips the doubtful cases.
    pub has_quotation: bool,
}

/// A row, by its unit's place in the brief and its own place in the unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RowPlace {
    pub unit: usize,
    pub row: usize,
}

/// What follows if a quotation is not in its row's source.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Certainty {
    /// It is a misquotation.
    Sure,
    /// It may be from somewhere else.
    Doubtful,
    /// It was a scare quote or a term of art.
    Passing,
}

#[derive(Debug, Clone)]
pub struct BriefQuotation {
    pub unit: usize,
    pub quotation: Quotation,
    /// The rows that it may belong to, the likeliest first. Empty where it belongs to none.
    pub rows: Vec<RowPlace>,
    /// Why it belongs to no row.
    pub unpaired: Option<&'static str>,
    certainty: Certainty,
    tie: Tie,
    /// The brief's own words around it, in lower case.
    setting: String,
}

impl BriefQuotation {
    /// One that a person has tied to its row.
    pub fn of_row(place: RowPlace, quotation: Quotation) -> Self {
        Self {
            unit: place.unit,
            quotation,
            rows: vec![place],
            unpaired: None,
            certainty: Certainty::Sure,
            tie: Tie::Adjacent,
            setting: String::new(),
        }
    }

    /// Only its opening words are known.
    pub fn is_unclosed(&self) -> bool {
        self.unpaired == Some(pairing::UNCLOSED)
    }

    /// Whether its citation's pinpoint is surely meant for it, and not only for something else in the paragraph.
    pub fn has_own_pinpoint(&self) -> bool {
        match self.tie {
            Tie::Adjacent => true,
            Tie::Sentence => self.quotation.kept_words() > pairing::PHRASE_WORDS,
            Tie::Loose => false,
        }
    }

    /// Whether its sentence says that the words are a dissent's, or a concurrence's.
    pub fn is_credited_to(&self, part: Part) -> bool {
        match part {
            Part::Dissent => self.setting.contains("dissent"),
            Part::Concurrence => self.setting.contains("concurr"),
            _ => false,
        }
    }

    /// Picks the quotation's row, given what was found in each candidate's source. `None` for a scare quote.
    pub fn settle(&self, mut found: HashMap<RowPlace, QuotationFinding>) -> Option<(RowPlace, QuotationFinding)> {
        let first = |test: &dyn Fn(&QuotationFinding) -> bool| {
            self.rows.iter().copied().find(|row| found.get(row).is_some_and(test))
        };
        // Two words of a three-word scare quote may well stand together in the source.
        let may_be_term = self.certainty == Certainty::Passing && self.quotation.kept_words() <= pairing::TERM_WORDS;
        let is_meant = if self.tie == Tie::Loose { QuotationFinding::is_placed } else { QuotationFinding::is_close };
        let row = first(&QuotationFinding::is_faithful)
            .or_else(|| first(&|finding| is_meant(finding) || finding.concealed).filter(|_| !may_be_term))
            .or_else(|| self.rows.first().copied().filter(|_| self.certainty != Certainty::Passing))?;
        let finding = found.remove(&row)?;
        if self.certainty == Certainty::Doubtful && finding.outcome == QuotationOutcome::Mismatch && !is_meant(&finding)
        {
            let reason = "The words are not in this source, but the brief may not mean this citation for them.";
            return Some((row, QuotationFinding::unresolved(&finding.quote, reason)));
        }
        Some((row, finding))
    }
}

#[cfg(test)]
mod tests;
