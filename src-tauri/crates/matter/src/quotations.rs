//! The brief's own quotations, checked against their sources. The findings change no support label.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use assess::CitedPage;
use capture::Passage;
use examine::{MissedQuotation, Unpaired, check_in};
use model::{Citation, Contents, EvidenceId, ExcerptReason, Ground, Imported, Unit};
use quotes::brief::{self, BriefQuotation, RowPlace};
use quotes::{Quotation, QuotationFinding, QuotationOutcome};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Error, Matter, Source, Watch, lock};

const SCHEMA_VERSION: &str = "citelight.quotes.v1";

/// What `citelight quotes --json` prints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Quotations {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: &'static str,
    /// One for each citation, in order.
    pub items: Vec<RowQuotations>,
    /// The same, for those that a cite-check has no row for.
    pub missed_citations: Vec<RowQuotations>,
    pub unpaired: Vec<UnpairedQuotation>,
}

impl Quotations {
    /// One for each of the matter's citations, in order.
    pub fn rows(&self) -> impl Iterator<Item = &RowQuotations> {
        self.items.iter().chain(&self.missed_citations)
    }
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RowQuotations {
    pub evidence_id: String,
    /// The worst of its quotations'.
    pub outcome: QuotationOutcome,
    pub cut_short: bool,
    pub quotations: Vec<QuotationFinding>,
    #[serde(skip)]
    pub cited_page: CitedPage,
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
    missed: Vec<MissedQuotation>,
    /// For a brief that was opened by itself, whose quotations were all checked then.
    unpaired: Option<Vec<Unpaired>>,
}

impl Known {
    pub fn with_missed(missed: Vec<MissedQuotation>) -> Self {
        Self { missed, ..Self::default() }
    }

    pub fn of_brief(
        imported: &Imported,
        checked: Vec<(Vec<QuotationFinding>, CitedPage)>,
        unpaired: Vec<Unpaired>,
    ) -> Self {
        let row = |(citation, (found, page)): (&Arc<Citation>, _)| {
            (citation.id.clone(), RowQuotations::new(citation, found, page))
        };
        let rows = Mutex::new(imported.citations.iter().zip(checked).map(row).collect());
        Self { rows, unpaired: Some(unpaired), ..Self::default() }
    }
}

struct Brief {
    quotations: Vec<BriefQuotation>,
    /// For each unit, its rows' places among the run's items.
    items: Vec<Vec<usize>>,
}

impl Brief {
    fn read(contents: &Contents, missed: &[MissedQuotation]) -> Self {
        let places: HashMap<&str, usize> = contents.units.iter().map(|unit| unit.unit_id.as_str()).zip(0..).collect();
        let unit = |unit| unit_of(unit, &places);
        let mut units: Vec<brief::Unit> = contents.units.iter().map(|it| unit(&**it)).collect();
        let mut items = vec![Vec::new(); units.len()];
        for (index, citation) in contents.citations().enumerate().filter(|(_, citation)| !citation.is_missed) {
            let place = citation.unit().and_then(|unit| places.get(unit.unit_id.as_str()));
            if let Some((unit, items)) = place.and_then(|&place| units.get_mut(place).zip(items.get_mut(place))) {
                unit.rows
                    .push(brief::Row { citation: &citation.written, has_quotation: citation.account.saw_quotation });
                items.push(index);
            }
        }
        let mut quotations = brief::quotations(&units);
        for MissedQuotation { found, citation } in missed {
            let is_same = |it: &BriefQuotation| (it.unit, it.quotation.text()) == (found.unit, found.quotation.text());
            let has_source = contents.citations.get(*citation).is_some_and(|it| it.source().is_ok());
            if has_source && !quotations.iter().any(|it| is_same(it) && it.unpaired.is_none()) {
                quotations.retain(|it| !is_same(it));
                let mut found = found.clone();
                found.rows = vec![RowPlace { unit: items.len(), row: 0 }];
                quotations.push(found);
                items.push(vec![*citation]);
            }
        }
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
    fn new(citation: &Citation, mut quotations: Vec<QuotationFinding>, cited_page: CitedPage) -> Self {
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
            cited_page,
        }
    }
}

impl Matter {
    /// Checks every quotation in the brief, source by source. From then on mismatches count among the concerns.
    pub fn check_quotations(&self, watch: &Watch) -> Result<Quotations, Error> {
        if self.quotations.unpaired.is_none() {
            self.check_each(self.contents().citations().collect(), self.brief().quotations.iter().collect(), watch)?;
        }
        let mut items: Vec<_> = self.contents().citations().map(|citation| self.checked_row(citation)).collect();
        let missed_citations = items.split_off(self.run.items().len());
        Ok(Quotations { schema_version: SCHEMA_VERSION, items, missed_citations, unpaired: self.unpaired_quotations() })
    }

    /// Checks one row's quotations, unless that has been done and its file is still the same.
    pub fn quotations_of(&self, citation: &Citation, watch: &Watch) -> Result<RowQuotations, Error> {
        let is_unchanged = citation.readable_source().is_ok_and(|it| self.look_at(&it.id()).is_some());
        if let Some(known) =
            self.known_quotations(citation).filter(|_| is_unchanged || self.quotations.unpaired.is_some())
        {
            return Ok(known);
        }
        let brief = self.brief();
        let is_this =
            |place: &RowPlace| brief.citation(self.contents(), *place).is_some_and(|other| other.id == citation.id);
        let quotations = brief.quotations.iter().filter(|quotation| quotation.rows.iter().any(is_this)).collect();
        self.check_each(vec![citation], quotations, watch)?;
        Ok(self.checked_row(citation))
    }

    fn checked_row(&self, citation: &Citation) -> RowQuotations {
        self.known_quotations(citation)
            .unwrap_or_else(|| RowQuotations::new(citation, Vec::new(), CitedPage::default()))
    }

    pub(crate) fn known_cited_page(&self, citation: &Citation) -> Option<CitedPage> {
        lock(&self.quotations.rows).get(&citation.id).map(|row| row.cited_page.clone())
    }

    /// What is known without reading anything. None until the row's quotations have been checked.
    pub fn known_quotations(&self, citation: &Citation) -> Option<RowQuotations> {
        let known = lock(&self.quotations.rows).get(&citation.id).cloned();
        let Some(change) = self.change_while_open(citation) else { return known };
        let unchecked = |earlier: &QuotationFinding| QuotationFinding::unresolved(&earlier.quote, change.clone());
        Some(RowQuotations::new(
            citation,
            known.iter().flat_map(|row| &row.quotations).map(unchecked).collect(),
            CitedPage::default(),
        ))
    }

    /// Reads only the brief's text.
    pub fn unpaired_quotations(&self) -> Vec<UnpairedQuotation> {
        if let Some(all) = &self.quotations.unpaired {
            let unit_id =
                |unit: usize| self.contents().units.get(unit).map(|it| it.unit_id.clone()).unwrap_or_default();
            let unpaired = |Unpaired { quote, place, reason, unit }| UnpairedQuotation {
                unit_id: unit_id(unit),
                place,
                quote,
                reason,
            };
            return all.iter().cloned().map(unpaired).collect();
        }
        let unpaired = |found: &BriefQuotation| {
            let (reason, unit) = (found.unpaired?.to_owned(), self.contents().units.get(found.unit)?);
            let quote = found.quotation.text().to_owned();
            Some(UnpairedQuotation { unit_id: unit.unit_id.clone(), place: unit.place(), quote, reason })
        };
        self.brief().quotations.iter().filter_map(unpaired).collect()
    }

    /// One in a passage that was never checked is left out, since it is counted with its passage.
    pub(crate) fn unpaired_places(&self) -> Vec<String> {
        if let Some(all) = &self.quotations.unpaired {
            return all.iter().map(|it| it.place.clone()).collect();
        }
        let unpaired = self.brief().quotations.iter().filter(|quotation| quotation.unpaired.is_some());
        let units = unpaired.filter_map(|quotation| self.contents().units.get(quotation.unit));
        units.filter(|unit| unit.is_checked()).map(|unit| unit.place()).collect()
    }

    fn brief(&self) -> &Brief {
        self.quotations.brief.get_or_init(|| Brief::read(self.contents(), &self.quotations.missed))
    }

    /// Seeks each quotation in the source of every row that it may belong to, and gives it to one. Keeps what is found
    /// of `citations`, whose pinpoints are looked at while their sources are open.
    fn check_each(
        &self,
        citations: Vec<&Citation>,
        quotations: Vec<&BriefQuotation>,
        watch: &Watch,
    ) -> Result<(), Error> {
        let citation = |place| self.brief().citation(self.contents(), place);
        let mut jobs: Vec<(&Citation, Option<(&BriefQuotation, RowPlace)>)> = Vec::new();
        for &found in &quotations {
            jobs.extend(found.rows.iter().filter_map(|&place| Some((citation(place)?, Some((found, place))))));
        }
        let has_page =
            |it: &&&Citation| it.readable_source().is_ok() && (it.is_shown_by_quotation || self.cites_a_page(it));
        jobs.extend(citations.iter().filter(has_page).map(|citation| (*citation, None)));
        let pages = Mutex::new(HashMap::new());
        let work = |&(citation, found): &(&Citation, Option<(&BriefQuotation, RowPlace)>),
                    source: Result<&Source, &ExcerptReason>| {
            let Some((found, place)) = found else {
                let page = source.ok().map(|source| self.cited_page(citation, source, watch));
                lock(&pages).extend(page.map(|page| (citation.id.clone(), page)));
                return None;
            };
            Some((place, self.check_one(&found.quotation, citation, source, watch)))
        };
        let results =
            self.walk("Checking quotations", &jobs, |(citation, _)| citation.readable_source(), watch, work)?;
        let (mut results, mut found) = (results.into_iter().flatten(), HashMap::<_, Vec<_>>::new());
        for quotation in quotations {
            let settled = quotation.settle(results.by_ref().take(quotation.rows.len()).collect());
            if let Some((citation, finding)) = settled.and_then(|(place, finding)| Some((citation(place)?, finding))) {
                found.entry(&citation.id).or_default().push(finding);
            }
        }
        for citation in citations {
            let quotations = found.remove(&citation.id).unwrap_or_default();
            let page = lock(&pages).remove(&citation.id).unwrap_or_default().tested_by(&quotations);
            lock(&self.quotations.rows).insert(citation.id.clone(), RowQuotations::new(citation, quotations, page));
        }
        Ok(())
    }

    fn check_one(
        &self,
        quotation: &Quotation,
        citation: &Citation,
        source: Result<&Source, &ExcerptReason>,
        watch: &Watch,
    ) -> QuotationFinding {
        let source = match source {
            Ok(source) => source,
            Err(why) => return QuotationFinding::unresolved(quotation.text(), why.explain()),
        };
        let read = self.readings.get(&citation.id);
        let near = self.excerpt_passage(citation, source, watch, true).map(|passage| passage.start);
        let near = near.or_else(|| examine::cited_offset(read.filter(|_| citation.is_shown_by_quotation)?, source));
        let finding = check_in(source, quotation.text(), near, watch, |it| quotation.check(it));
        match read {
            Some(read) => examine::placed(finding, read, Some(source)),
            None => finding,
        }
    }

    fn cites_a_page(&self, citation: &Citation) -> bool {
        self.readings.get(&citation.id).is_some_and(|read| read.pinpoint.is_some())
    }

    fn cited_page(&self, citation: &Citation, source: &Source, watch: &Watch) -> CitedPage {
        match self.readings.get(&citation.id) {
            Some(read) => {
                examine::cited_page(read, source, self.excerpt_passage(citation, source, watch, false).as_ref())
            }
            None => CitedPage { flag: None, ground: Some(Ground::Source) },
        }
    }

    /// Where the row's excerpt is in the text layer, which tells an opinion's words from the same in its syllabus.
    fn excerpt_passage(
        &self,
        citation: &Citation,
        source: &Source,
        watch: &Watch,
        or_closest: bool,
    ) -> Option<Passage> {
        let finding = match self.known_finding(citation) {
            _ if citation.is_shown_by_quotation => return None,
            Some(known) => known,
            // The walk itself reports a cancel, and the place only chooses among equally good readings.
            None => self.remember(citation, self.seek(citation, Ok(source), watch), watch).ok()?,
        };
        let closest = finding.near.as_ref().filter(|_| or_closest).map(|miss| &miss.passage);
        finding.passage.as_ref().or(closest).filter(|passage| !passage.recognised).cloned()
    }
}
