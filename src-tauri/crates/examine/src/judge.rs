//! Gives each of a brief's quotations to one citation, having sought it in the files that it may come from.

use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};

use assess::CitedPage;
use capture::fan_out;
use model::{Flag, FlagKind};
use quotes::brief::{BriefQuotation, RowPlace};
use quotes::{LOOSELY, Quotation, QuotationFinding, QuotationOutcome, Searched};

use crate::quoted_source::{check_in, logged};
use crate::supplied::Supply;
use crate::units::Units;
use crate::{Error, Source, Step, Unpaired, Watch, pinpoints};

const NO_CITATION: &str = "No citation goes with this quotation.";
/// Fewer words than this may be in any opinion.
const TELLING_WORDS: usize = 6;
/// Of the authorities cited around its own, so many are searched for a quotation, which keeps the time linear.
const MOST_OTHERS: usize = 200;

pub(crate) struct Judge<'a> {
    pub reading: &'a cites::Reading,
    pub units: &'a Units,
    pub supplies: &'a [Supply],
    pub watch: &'a Watch,
}

/// A quotation's citation and the authority that it was judged against, by their places in the reading.
struct Settled {
    citation: usize,
    authority: Option<usize>,
    quotation: QuotationFinding,
}

/// What was found of one citation.
pub(crate) struct Judged {
    /// Its place in the reading. A quotation may have settled it.
    pub authority: Option<usize>,
    pub unsure: Option<Flag>,
    pub quotations: Vec<QuotationFinding>,
    pub cited_page: CitedPage,
}

impl Judge<'_> {
    /// One for each of the reading's citations.
    pub fn check(&self, quotations: &[BriefQuotation]) -> Result<Vec<Judged>, Error> {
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

        let mut judged = Vec::new();
        for (index, citation) in self.reading.citations.iter().enumerate() {
            let settled = by_citation.remove(&index).unwrap_or_default();
            let proven = settled.iter().find(|it| it.quotation.is_placed()).and_then(|it| it.authority);
            let unsure = self.unsure(citation).filter(|_| proven.is_none());
            let authority = proven.or(citation.authority);
            let quotations: Vec<_> = settled.into_iter().map(|it| it.quotation).collect();
            let mut cited_page = self
                .source(authority)
                .map(|it| pinpoints::cited_page(citation, it, None).tested_by(&quotations))
                .unwrap_or_default();
            // Its page may be right for the other authority.
            cited_page.flag = cited_page.flag.filter(|_| unsure.is_none());
            judged.push(Judged { authority, unsure, quotations, cited_page });
        }
        Ok(judged)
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
        let (row, finding) = found.settle(findings)?;
        let ((index, _), authority) = (self.citation(row)?, authorities.remove(&row)?);
        let (index, authority, mut finding) = self.at_first_hand(found, index).unwrap_or((index, authority, finding));
        let citation = self.reading.citations.get(index)?;
        if let Some(other) = self.elsewhere(&finding, authority) {
            let reason = format!("{} These words are in {other}.", finding.reason.as_deref().unwrap_or_default());
            finding = finding.explained(reason.trim());
        }
        Some(Settled {
            citation: index,
            authority,
            quotation: pinpoints::as_meant(pinpoints::placed(finding, citation, self.source(authority)), found),
        })
    }

    /// In "“‘words’” Post, at 3 (quoting B)" the words are B's, and only B can show it.
    fn at_first_hand(&self, found: &BriefQuotation, index: usize) -> Option<(usize, Option<usize>, QuotationFinding)> {
        let [own, quoted] = self.reading.citations.get(index..index + 2)? else { return None };
        let is_quoting = quoted.is_nested && quoted.signal.as_deref() == Some("quoting");
        let is_unknown = own.authority.is_none() && own.alternatives.is_empty();
        if !is_unknown || !is_quoting || !found.quotation.text().starts_with(['‘', '\'']) {
            return None;
        }
        let (authority, finding) = self.seek(&found.quotation, quoted);
        finding.is_faithful().then_some((index + 1, authority, finding))
    }

    /// Where a short form leaves a choice, the quotation settles it.
    fn seek(&self, quotation: &Quotation, citation: &cites::Citation) -> (Option<usize>, QuotationFinding) {
        let check = |authority: Option<usize>| match self.source(authority) {
            Some(source) => {
                let near = pinpoints::cited_offset(citation, source);
                let check = |searched: &Searched| pinpoints::check_at(quotation, citation, searched);
                let finding = check_in(source, quotation.text(), near, self.watch, check);
                let is_absent = finding.outcome == QuotationOutcome::Mismatch && !finding.is_close();
                match pinpoints::missing_opinion(citation, source).filter(|_| is_absent) {
                    Some(missing) => finding.doubted(missing),
                    None => finding,
                }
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
        let is_absent = first.outcome == QuotationOutcome::Mismatch && !first.is_close();
        let others = citation.alternatives.iter().map(|&other| (Some(other), check(Some(other))));
        let telling = others.filter(|(_, finding)| finding.is_faithful() || (is_absent && finding.is_placed()));
        match telling.min_by_key(|(_, finding)| !finding.is_faithful()) {
            Some(found) => found,
            None if is_absent && !citation.alternatives.is_empty() => (
                citation.authority,
                first.doubted("The words are not in this source, but the citation may mean another."),
            ),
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
        let first = own?.saturating_sub(MOST_OTHERS / 2).min(self.supplies.len().saturating_sub(MOST_OTHERS));
        let mut others = (first..self.supplies.len()).take(MOST_OTHERS).filter(|other| Some(*other) != own);
        others.find(|other| self.source(Some(*other)).is_some_and(has_words)).map(|other| self.name(other))
    }

    fn unsure(&self, citation: &cites::Citation) -> Option<Flag> {
        let reason = match citation.authority {
            None => match citation.alternatives.first() {
                Some(&other) => format!("It fits no full citation in the brief. It may mean {}", self.name(other)),
                None => "It is not known which authority is meant.".to_owned(),
            },
            Some(own) => {
                format!(
                    "It is taken for {}, but may mean {}",
                    self.name(own),
                    self.name(*citation.alternatives.first()?)
                )
            }
        };
        Some(Flag::new(FlagKind::UnsureAuthority, model::with_full_stop(&reason)))
    }

    pub fn unpaired(&self, found: &BriefQuotation, paragraphs: &[brief::Paragraph]) -> Option<Unpaired> {
        let reason = if found.is_unclosed() { found.unpaired? } else { found.unpaired.and(Some(NO_CITATION))? };
        let unit = self.units.paragraph_of(found.unit)?;
        let (quote, paragraph) = (found.quotation.text(), paragraphs.get(unit)?);
        let place = paragraph.place_at(paragraph.text.find(quote).unwrap_or_default());
        Some(Unpaired { quote: quote.to_owned(), place: place.to_owned(), reason: reason.to_owned(), unit })
    }
}
