//! The brief's own quotations, checked against their sources. The findings change no support label.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock};

use handoff::{EvidenceId, Unit};
use quotes::brief::{self, BriefQuotation, RowPlace};
use quotes::{QuotationFinding, QuotationOutcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::quoted_source::check_in;
use crate::{Error, Item, Matter, Run, Source, Watch, lock};

const SCHEMA_VERSION: &str = "citelight.quotes.v1";
const NO_QUOTATION: &str = "NA_no_direct_quotation_for_this_citation";

/// What `citelight quotes --json` prints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Quotations {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: &'static str,
    /// One for each item of the run, in order.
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
    fn read(run: &Run) -> Self {
        let places: HashMap<&str, usize> = run.units().iter().map(|unit| unit.unit_id.as_str()).zip(0..).collect();
        let unit = |unit| unit_of(unit, &places);
        let mut units: Vec<brief::Unit> = run.units().iter().map(|it| unit(&**it)).collect();
        let mut items = vec![Vec::new(); units.len()];
        for (index, item) in run.items().iter().enumerate() {
            let place = item.unit.as_ref().and_then(|unit| places.get(unit.unit_id.as_str()));
            if let Some((unit, items)) = place.and_then(|&place| units.get_mut(place).zip(items.get_mut(place))) {
                unit.rows.push(brief::Row { citation: item.citation(), has_quotation: expects_quotation(item) });
                items.push(index);
            }
        }
        Self { quotations: brief::quotations(&units), items }
    }

    fn item<'a>(&self, run: &'a Run, place: RowPlace) -> Option<&'a Item> {
        run.items().get(*self.items.get(place.unit)?.get(place.row)?)
    }
}

fn unit_of<'a>(unit: &'a Unit, places: &HashMap<&str, usize>) -> brief::Unit<'a> {
    let called_from = unit.footnote_anchor_unit_id.as_deref().and_then(|id| places.get(id).copied());
    brief::Unit { text: unit.text().unwrap_or_default(), rows: Vec::new(), called_from }
}

fn expects_quotation(item: &Item) -> bool {
    item.row.accuracy_of_direct_quotation.as_deref().is_some_and(|value| value != NO_QUOTATION)
}

impl RowQuotations {
    fn new(item: &Item, mut quotations: Vec<QuotationFinding>) -> Self {
        if item.stated.is_none() && item.unit.as_ref().and_then(|unit| unit.text()).is_none() && expects_quotation(item)
        {
            quotations.push(QuotationFinding::unresolved(
                "",
                "The brief's text is not in the run, so its quotation cannot be read.",
            ));
        }
        Self {
            evidence_id: item.id.to_string(),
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
        let row = |item: &Item| self.keep(item, found.remove(&item.id).unwrap_or_default());
        let items = self.run.items().iter().map(row).collect();
        Ok(Quotations { schema_version: SCHEMA_VERSION, items, unpaired: self.unpaired_quotations() })
    }

    /// Checks one row's quotations, unless that has been done and its file is still the same.
    pub fn quotations_of(&self, item: &Item, watch: &Watch) -> Result<RowQuotations, Error> {
        let is_unchanged = item.readable_source().is_ok_and(|it| self.run.source_fingerprint(&it.source_id).is_ok());
        if let Some(known) = self.known_quotations(item).filter(|_| is_unchanged) {
            return Ok(known);
        }
        let brief = self.brief();
        let is_this = |place: &RowPlace| brief.item(&self.run, *place).is_some_and(|other| other.id == item.id);
        let quotations = brief.quotations.iter().filter(|quotation| quotation.rows.iter().any(is_this)).collect();
        Ok(self.keep(item, self.check_each(quotations, watch)?.remove(&item.id).unwrap_or_default()))
    }

    /// What is known without reading anything. None until the row's quotations have been checked.
    pub fn known_quotations(&self, item: &Item) -> Option<RowQuotations> {
        lock(&self.quotations.rows).get(&item.id).cloned()
    }

    /// Reads only the brief's text.
    pub fn unpaired_quotations(&self) -> Vec<UnpairedQuotation> {
        let unpaired = |found: &BriefQuotation| {
            let (reason, unit) = (found.unpaired?.to_owned(), self.run.units().get(found.unit)?);
            let quote = found.quotation.text().to_owned();
            Some(UnpairedQuotation { unit_id: unit.unit_id.clone(), place: unit.place(), quote, reason })
        };
        self.brief().quotations.iter().filter_map(unpaired).collect()
    }

    fn brief(&self) -> &Brief {
        self.quotations.brief.get_or_init(|| Brief::read(&self.run))
    }

    fn keep(&self, item: &Item, findings: Vec<QuotationFinding>) -> RowQuotations {
        let row = RowQuotations::new(item, findings);
        lock(&self.quotations.rows).insert(item.id.clone(), row.clone());
        row
    }

    /// Seeks each quotation in the source of every row that it may belong to, and gives it to one.
    fn check_each(
        &self,
        quotations: Vec<&BriefQuotation>,
        watch: &Watch,
    ) -> Result<HashMap<EvidenceId, Vec<QuotationFinding>>, Error> {
        let item = |place| self.brief().item(&self.run, place);
        let jobs: Vec<(&BriefQuotation, RowPlace, &Item)> = (quotations.iter())
            .flat_map(|&quotation| {
                quotation.rows.iter().filter_map(move |&place| Some((quotation, place, item(place)?)))
            })
            .collect();
        let work = |&(found, place, item): &(&BriefQuotation, RowPlace, &Item), source: Result<&Source, &str>| {
            let finding = match source {
                Ok(source) => {
                    check_in(source, self.cited_offset(item, source, watch), watch, |it| found.quotation.check(it))
                }
                Err(reason) => QuotationFinding::unresolved(found.quotation.text(), reason),
            };
            (place, finding)
        };
        let mut results =
            self.walk("Checking quotations", &jobs, |(.., item)| item.readable_source(), watch, work)?.into_iter();
        let mut found: HashMap<EvidenceId, Vec<QuotationFinding>> = HashMap::new();
        for quotation in quotations {
            let settled = quotation.settle(results.by_ref().take(quotation.rows.len()).collect());
            if let Some((item, finding)) = settled.and_then(|(place, finding)| Some((item(place)?, finding))) {
                found.entry(item.id.clone()).or_default().push(finding);
            }
        }
        Ok(found)
    }

    /// Where the row's excerpt is, which tells an opinion's words from the same words in its syllabus.
    fn cited_offset(&self, item: &Item, source: &Source, watch: &Watch) -> Option<usize> {
        let seek = || self.remember(item, source.seek(item.excerpt()?, item.locator(), watch), watch).ok();
        let finding = self.known_finding(item).or_else(seek)?;
        let passage = finding.passage.as_ref().or(finding.near.as_ref().map(|miss| &miss.passage))?;
        (!passage.recognised).then_some(passage.start)
    }
}
