//! The brief's own quotations, checked against their sources. The findings change no support label.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use model::{Citation, Contents, EvidenceId, ExcerptReason, Unit};
use quotes::brief::{self, BriefQuotation, RowPlace};
use quotes::{Quotation, QuotationFinding, QuotationOutcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::findings::seek;
use crate::quoted_source::check_in;
use crate::{Error, Matter, Source, Watch, lock};

const SCHEMA_VERSION: &str = "citelight.quotes.v1";

/// What `citelight quotes --json` prints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Quotations {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: &'static str,
    /// One for each citation, in order.
    pub items: Vec<RowQuotations>,
    pub unpaired: Vec<UnpairedQuotation>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RowQuotations {
    pub evidence_id: String,
    /// The worst of its quotations'.
    pub outcome: QuotationOutcome,
    pub cut_short: bool,
    pub quotations: Vec<QuotationFinding>,
}

/// A quotation that belongs to no citation row, such as one from the record, and so was not checked.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct UnpairedQuotation {
    pub unit_id: String,
    /// Such as "Paragraph at line 12".
    pub place: String,
    pub quote: String,
    pub reason: String,
}

#[derive(Default)]
pub(crate) struct Known {
    brief: OnceLock<Brief>,
    rows: Mutex<HashMap<EvidenceId, RowQuotations>>,
}

struct Brief {
    quotations: Vec<BriefQuotation>,
    /// For each unit, its rows' places among the run's items.
    items: Vec<Vec<usize>>,
}

impl Brief {
    fn read(contents: &Contents) -> Self {
        let places: HashMap<&str, usize> = contents.units.iter().map(|unit| unit.unit_id.as_str()).zip(0..).collect();
        let unit = |unit| unit_of(unit, &places);
        let mut units: Vec<brief::Unit> = contents.units.iter().map(|it| unit(&**it)).collect();
        let mut items = vec![Vec::new(); units.len()];
        for (index, citation) in contents.citations().enumerate() {
            let place = citation.unit().and_then(|unit| places.get(unit.unit_id.as_str()));
            if let Some((unit, items)) = place.and_then(|&place| units.get_mut(place).zip(items.get_mut(place))) {
                unit.rows
                    .push(brief::Row { citation: &citation.written, has_quotation: citation.account.saw_quotation });
                items.push(index);
            }
        }
        let mut quotations = brief::quotations(&units);
        // A table's row stands for a unit of its own.
        for (index, citation) in contents.citations().enumerate() {
            if let Some(quote) = citation.quotation.as_deref().or(citation.marked_excerpt()) {
                let place = RowPlace { unit: items.len(), row: 0 };
                quotations.push(BriefQuotation::of_row(place, Quotation::new(quote, &citation.written)));
                items.push(vec![index]);
            }
        }
        Self { quotations, items }
    }

    fn citation<'a>(&self, contents: &'a Contents, place: RowPlace) -> Option<&'a Citation> {
        contents.citations.get(*self.items.get(place.unit)?.get(place.row)?).map(AsRef::as_ref)
    }
}

fn unit_of<'a>(unit: &'a Unit, places: &HashMap<&str, usize>) -> brief::Unit<'a> {
    let called_from = unit.footnote_anchor_unit_id.as_deref().and_then(|id| places.get(id).copied());
    brief::Unit { text: unit.text().unwrap_or_default(), rows: Vec::new(), called_from }
}

impl RowQuotations {
    fn new(citation: &Citation, mut quotations: Vec<QuotationFinding>) -> Self {
        if citation.unit().and_then(|unit| unit.text()).is_none() && citation.account.saw_quotation {
            quotations.push(QuotationFinding::unresolved(
                "",
                "The brief's text is not in the run, so its quotation cannot be read.",
            ));
        }
        Self {
            evidence_id: citation.id.to_string(),
            outcome: quotations.iter().map(|finding| finding.outcome).max().unwrap_or(QuotationOutcome::None),
            cut_short: quotations.iter().any(|finding| finding.cut_short),
            quotations,
        }
    }
}

impl Matter {
    /// Checks every quotation in the brief, source by source. From then on mismatches count among the concerns.
    pub fn check_quotations(&self, watch: &Watch) -> Result<Quotations, Error> {
        let mut found = self.check_each(self.brief().quotations.iter().collect(), watch)?;
        let row = |citation: &Citation| self.keep(citation, found.remove(&citation.id).unwrap_or_default());
        let items = self.contents().citations().map(row).collect();
        Ok(Quotations { schema_version: SCHEMA_VERSION, items, unpaired: self.unpaired_quotations() })
    }

    /// Checks one row's quotations, unless that has been done and its file is still the same.
    pub fn quotations_of(&self, citation: &Citation, watch: &Watch) -> Result<RowQuotations, Error> {
        let is_unchanged = citation.readable_source().is_ok_and(|it| self.look_at(&it.id()).is_some());
        if let Some(known) = self.known_quotations(citation).filter(|_| is_unchanged) {
            return Ok(known);
        }
        let brief = self.brief();
        let is_this =
            |place: &RowPlace| brief.citation(self.contents(), *place).is_some_and(|other| other.id == citation.id);
        let quotations = brief.quotations.iter().filter(|quotation| quotation.rows.iter().any(is_this)).collect();
        Ok(self.keep(citation, self.check_each(quotations, watch)?.remove(&citation.id).unwrap_or_default()))
    }

    /// What is known without reading anything. None until the row's quotations have been checked.
    pub fn known_quotations(&self, citation: &Citation) -> Option<RowQuotations> {
        let known = lock(&self.quotations.rows).get(&citation.id).cloned();
        let Some(change) = self.change_while_open(citation) else { return known };
        let unchecked = |earlier: &QuotationFinding| QuotationFinding::unresolved(&earlier.quote, change.clone());
        Some(RowQuotations::new(citation, known.iter().flat_map(|row| &row.quotations).map(unchecked).collect()))
    }

    /// Reads only the brief's text.
    pub fn unpaired_quotations(&self) -> Vec<UnpairedQuotation> {
        let unpaired = |found: &BriefQuotation| {
            let (reason, unit) = (found.unpaired?.to_owned(), self.contents().units.get(found.unit)?);
            let quote = found.quotation.text().to_owned();
            Some(UnpairedQuotation { unit_id: unit.unit_id.clone(), place: unit.place(), quote, reason })
        };
        self.brief().quotations.iter().filter_map(unpaired).collect()
    }

    /// One in a passage that was never checked is left out, since it is counted with its passage.
    pub(crate) fn unpaired_places(&self) -> Vec<String> {
        let unpaired = self.brief().quotations.iter().filter(|quotation| quotation.unpaired.is_some());
        let units = unpaired.filter_map(|quotation| self.contents().units.get(quotation.unit));
        units.filter(|unit| unit.is_checked()).map(|unit| unit.place()).collect()
    }

    fn brief(&self) -> &Brief {
        self.quotations.brief.get_or_init(|| Brief::read(self.contents()))
    }

    fn keep(&self, citation: &Citation, findings: Vec<QuotationFinding>) -> RowQuotations {
        let row = RowQuotations::new(citation, findings);
        if self.change_while_open(citation).is_none() {
            lock(&self.quotations.rows).insert(citation.id.clone(), row.clone());
        }
        row
    }

    /// Seeks each quotation in the source of every row that it may belong to, and gives it to one.
    fn check_each(
        &self,
        quotations: Vec<&BriefQuotation>,
        watch: &Watch,
    ) -> Result<HashMap<EvidenceId, Vec<QuotationFinding>>, Error> {
        let citation = |place| self.brief().citation(self.contents(), place);
        let jobs: Vec<(&BriefQuotation, RowPlace, &Citation)> = (quotations.iter())
            .flat_map(|&quotation| {
                quotation.rows.iter().filter_map(move |&place| Some((quotation, place, citation(place)?)))
            })
            .collect();
        let work = |&(found, place, citation): &(&BriefQuotation, RowPlace, &Citation),
                    source: Result<&Source, &ExcerptReason>| {
            let finding = match source {
                Ok(source) => {
                    let near = self.cited_offset(citation, source, watch);
                    check_in(source, found.quotation.text(), near, watch, |it| found.quotation.check(it))
                }
                Err(why) => QuotationFinding::unresolved(found.quotation.text(), why.explain()),
            };
            (place, finding)
        };
        let mut results = self
            .walk("Checking quotations", &jobs, |(.., citation)| citation.readable_source(), watch, work)?
            .into_iter();
        let mut found: HashMap<EvidenceId, Vec<QuotationFinding>> = HashMap::new();
        for quotation in quotations {
            let settled = quotation.settle(results.by_ref().take(quotation.rows.len()).collect());
            if let Some((citation, finding)) = settled.and_then(|(place, finding)| Some((citation(place)?, finding))) {
                found.entry(citation.id.clone()).or_default().push(finding);
            }
        }
        Ok(found)
    }

    /// Where the row's excerpt is, which tells an opinion's words from the same words in its syllabus.
    fn cited_offset(&self, citation: &Citation, source: &Source, watch: &Watch) -> Option<usize> {
        let finding = match self.known_finding(citation) {
            Some(known) => known,
            // The walk itself reports a cancel, and the place only chooses among equally good readings.
            None => self.remember(citation, seek(citation, Ok(source), watch), watch).ok()?,
        };
        let passage = finding.passage.as_ref().or(finding.near.as_ref().map(|miss| &miss.passage))?;
        (!passage.recognised).then_some(passage.start)
    }
}
