//! Gives each of a brief's quotations to one citation, having sought it in the files that it may come from.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use capture::fan_out;
use model::Fingerprint;
use quotes::brief::{BriefQuotation, RowPlace};
use quotes::{LOOSELY, Quotation, QuotationFinding, QuotationOutcome};

use super::findings::SCHEMA_VERSION;
use super::supplied::Supply;
use super::units::{Units, written};
use super::{BriefCheck, CitedAuthority, CitedQuotation, Flag, FlagKind, FoundCitation, Unpaired, pinpoints};
use crate::quoted_source::{check_in, logged};
use crate::{Error, Source, Step, Watch};

const NO_CITATION: &str = "No citation goes with this quotation.";
/// Fewer words than this may be in any opinion.
const TELLING_WORDS: usize = 6;

pub(super) struct Judge<'a> {
    pub reading: &'a cites::Reading,
    pub units: &'a Units,
    pub supplies: &'a [Supply],
    pub watch: &'a Watch,
}

/// A quotation's citation and the authority that it was judged against, by their places in the reading.
struct Settled {
    citation: usize,
    authority: Option<usize>,
    quotation: CitedQuotation,
}

impl Judge<'_> {
    pub fn check(&self, paragraphs: &[brief::Paragraph], quotations: &[BriefQuotation]) -> Result<BriefCheck, Error> {
        let done = AtomicUsize::new(0);
        let settled = fan_out(quotations, |found| {
            let settled = if self.watch.is_cancelled() { None } else { self.settle(found) };
            let done = done.fetch_add(1, Ordering::Relaxed) + 1;
            self.watch.report(Step { what: "Checking quotations".into(), done, total: quotations.len() });
            settled
        });
        if self.watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let mut by_citation: HashMap<usize, Vec<Settled>> = HashMap::new();
        settled.into_iter().flatten().for_each(|it| by_citation.entry(it.citation).or_default().push(it));

        let (mut sentences, mut uses, mut citations) = (self.units.sentences(), HashMap::new(), Vec::new());
        for (index, citation) in self.reading.citations.iter().enumerate() {
            let settled = by_citation.remove(&index).unwrap_or_default();
            let proven = settled.iter().find(|it| it.quotation.finding.is_faithful()).and_then(|it| it.authority);
            let (written, sentence) = (written(paragraphs, citation), sentences.remove(&index).unwrap_or_default());
            citations.push(FoundCitation {
                evidence_id: evidence_id(written, &sentence, &mut uses),
                authority: proven.or(citation.authority).map(authority_id),
                written: written.to_owned(),
                form: citation.form,
                signal: citation.signal.clone(),
                pinpoint: citation.pinpoint.clone(),
                place: paragraphs.get(citation.paragraph).map_or("", |it| it.place_at(citation.span.start)).to_owned(),
                sentence,
                flags: if proven.is_none() {
                    self.flag(citation, settled.is_empty()).into_iter().collect()
                } else {
                    Vec::new()
                },
                quotations: settled.into_iter().map(|it| it.quotation).collect(),
            });
        }
        Ok(BriefCheck {
            schema_version: SCHEMA_VERSION,
            authorities: self.reading.authorities.iter().zip(self.supplies).enumerate().map(listed).collect(),
            citations,
            unpaired: quotations.iter().filter_map(|found| self.unpaired(found, paragraphs)).collect(),
            warnings: Vec::new(),
        })
    }

    fn source(&self, authority: Option<usize>) -> Option<&Source> {
        self.supplies.get(authority?)?.file.as_ref().map(|(_, source, _)| source.as_ref())
    }

    fn name(&self, authority: usize) -> &str {
        self.reading.authorities.get(authority).map_or("", |it| &it.name)
    }

    fn citation(&self, row: RowPlace) -> Option<(usize, &cites::Citation)> {
        let index = self.units.citation_at(row)?;
        Some((index, self.reading.citations.get(index)?))
    }

    fn settle(&self, found: &BriefQuotation) -> Option<Settled> {
        let (mut findings, mut authorities) = (HashMap::new(), HashMap::new());
        let mut is_in_doubt = false;
        for &row in &found.rows {
            let (authority, finding) = self.seek(&found.quotation, self.citation(row)?.1);
            let is_faithful = finding.is_faithful();
            // Words that a likelier citation's missing file may have are no misquotation of a less likely one's.
            if is_faithful || !is_in_doubt {
                findings.insert(row, finding);
                authorities.insert(row, authority);
            }
            is_in_doubt |= self.source(authority).is_none();
            if is_faithful {
                break;
            }
        }
        let (row, mut finding) = found.settle(findings)?;
        let ((index, citation), authority) = (self.citation(row)?, authorities.remove(&row)?);
        if let Some(other) = self.elsewhere(&finding, authority) {
            let reason = format!("{} These words are in {other}.", finding.reason.as_deref().unwrap_or_default());
            finding = finding.explained(reason.trim());
        }
        Some(Settled {
            citation: index,
            authority,
            quotation: pinpoints::placed(finding, citation, self.source(authority)),
        })
    }

    /// Where a short form leaves a choice, the quotation settles it.
    fn seek(&self, quotation: &Quotation, citation: &cites::Citation) -> (Option<usize>, QuotationFinding) {
        let check = |authority: Option<usize>| match self.source(authority) {
            Some(source) => {
                let near = pinpoints::cited_offset(citation, source);
                check_in(source, quotation.text(), near, self.watch, |it| quotation.check(it))
            }
            None if authority.is_none() => {
                QuotationFinding::unresolved(quotation.text(), "It is not known which authority is meant.")
            }
            None => QuotationFinding::unresolved(quotation.text(), "No supplied file is matched to this authority."),
        };
        let first = check(citation.authority);
        if first.is_faithful() {
            return (citation.authority, first);
        }
        let mut others = citation.alternatives.iter().map(|&other| (Some(other), check(Some(other))));
        match others.find(|(_, finding)| finding.is_faithful()) {
            Some(found) => found,
            None if first.outcome == QuotationOutcome::Mismatch
                && !first.is_close()
                && !citation.alternatives.is_empty() =>
            {
                (
                    citation.authority,
                    first.doubted("The words are not in this source, but the citation may mean another."),
                )
            }
            None => (citation.authority, first),
        }
    }

    /// The name of another supplied authority that has words which their own does not.
    fn elsewhere(&self, finding: &QuotationFinding, own: Option<usize>) -> Option<&str> {
        let words = finding.quote.trim_end_matches([',', '.']);
        let is_missing =
            self.source(own).is_some() && !finding.is_faithful() && !finding.is_close() && !finding.concealed;
        if !is_missing || words.split(' ').count() < TELLING_WORDS {
            return None;
        }
        let has_words =
            |source: &Source| source.text().find(words, LOOSELY).iter().any(|it| logged(source.visible(it)));
        let mut others = (0..self.supplies.len()).filter(|other| Some(*other) != own);
        others.find(|other| self.source(Some(*other)).is_some_and(has_words)).map(|other| self.name(other))
    }

    fn flag(&self, citation: &cites::Citation, has_no_quotation: bool) -> Option<Flag> {
        let reason = match (citation.authority, citation.alternatives.first()) {
            (None, _) => "It is not known which authority is meant.".to_owned(),
            (Some(own), Some(&other)) => {
                format!("It is taken for {}, but may mean {}.", self.name(own), self.name(other))
            }
            (own, None) => return pinpoints::out_of_reach(citation, self.source(own).filter(|_| has_no_quotation)?),
        };
        Some(Flag { kind: FlagKind::UnsureAuthority, reason })
    }

    fn unpaired(&self, found: &BriefQuotation, paragraphs: &[brief::Paragraph]) -> Option<Unpaired> {
        let reason = if found.is_unclosed() { found.unpaired? } else { found.unpaired.and(Some(NO_CITATION))? };
        let (quote, paragraph) = (found.quotation.text(), paragraphs.get(self.units.paragraph_of(found.unit)?)?);
        let place = paragraph.place_at(paragraph.text.find(quote).unwrap_or_default());
        Some(Unpaired { quote: quote.to_owned(), place: place.to_owned(), reason: reason.to_owned() })
    }
}

fn authority_id(index: usize) -> String {
    format!("A{}", index + 1)
}

/// Made from its words, so that it survives a move.
fn evidence_id(written: &str, sentence: &str, uses: &mut HashMap<String, usize>) -> String {
    let digest: String = Fingerprint::of(format!("{written}\n{sentence}").as_bytes()).sha256.chars().take(16).collect();
    match uses.entry(digest.clone()).and_modify(|count| *count += 1).or_insert(1) {
        1 => format!("brief:{digest}"),
        count => format!("brief:{digest}:{count}"),
    }
}

fn listed((index, (authority, supply)): (usize, (&cites::Authority, &Supply))) -> CitedAuthority {
    CitedAuthority {
        id: authority_id(index),
        kind: authority.kind,
        name: authority.name.clone(),
        cites: authority.cites.iter().map(ToString::to_string).collect(),
        source: supply.file.as_ref().map(|(path, ..)| path.clone()),
        matched_by: supply.file.as_ref().map(|(.., by)| *by),
        candidates: supply.candidates.clone(),
        differs: supply.differences.iter().map(|(difference, _)| *difference).collect(),
        faults: supply.differences.iter().map(|(_, words)| words).chain(&authority.impossible).cloned().collect(),
    }
}
