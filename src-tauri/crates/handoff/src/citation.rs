//! From a producer's row to a [`Citation`]. This is the last place that reads a raw field.

use std::sync::Arc;

use model::{Account, Citation, Fault, Link, NoSource, Opinion, Part, Place, Wording, filled};

use crate::row::MATCHED;
use crate::sentences::Sentence;
use crate::{
    Authority, EvidenceId, Item, Limitation, Readability, Row, Stated, Support, SupportBasis, Unit, format_1,
    plain_words,
};

const NO_QUOTATION: &str = "NA_no_direct_quotation_for_this_citation";

/// A row, joined to its passage and its authority.
pub(crate) struct Joined {
    pub id: EvidenceId,
    pub row: Row,
    pub support: Support,
    pub basis: SupportBasis,
    pub unit: Option<Arc<Unit>>,
    pub sentence: Option<Sentence>,
    pub authority: Option<Arc<Authority>>,
    pub limitations: Vec<Limitation>,
    pub stated: Option<Stated>,
}

impl Row {
    /// The citation as the brief has it.
    pub(crate) fn written(&self) -> &str {
        filled(&self.citation_as_written_in_unit).or(filled(&self.matched_citation)).unwrap_or("(no citation given)")
    }
}

impl Joined {
    pub fn into_item(self) -> Item {
        let citation = Arc::new(self.citation());
        let Self { id, row, support, basis, unit, authority, limitations, stated, .. } = self;
        Item { id, row, support, assessment: basis, unit, authority, row_limitations: limitations, stated, citation }
    }

    fn citation(&self) -> Citation {
        let row = &self.row;
        Citation {
            title: filled(&row.matched_citation).unwrap_or(row.written()).to_owned(),
            claim: owned(&row.proposition),
            given_excerpt: row.source_excerpt.clone().or(self.quotation()),
            quotation: self.quotation(),
            pinpoint: owned(&row.source_locator),
            place: match (&self.unit, &self.stated) {
                (Some(unit), _) => Place::Brief(unit.clone()),
                (None, Some(stated)) => Place::Row(stated.row_number),
                (None, None) => Place::Unknown,
            },
            brief_change: self.sentence.as_ref().and_then(|sentence| sentence.change.clone()),
            support: self.support,
            account: self.account(),
            named: self.authority.clone(),
            bar: self.bar(),
            link: self.link(),
            row_limitations: self.limitations.clone(),
            wording: self.wording(),
            row_sha256: format_1::row_fingerprint(row, self.stated.as_ref()).sha256,
            ..Citation::bare(self.id.clone(), row.written().to_owned())
        }
    }

    fn quotation(&self) -> Option<String> {
        self.stated.as_ref()?.quotation.clone()
    }

    /// A table's row may give a link in place of a file.
    fn awaits_file(&self) -> bool {
        let is_named = self.row.matched_source_id.is_some();
        self.authority.is_none() && self.stated.as_ref().is_some_and(|stated| is_named || stated.url.is_none())
    }

    fn shown_source(&self) -> Result<&Authority, NoSource> {
        let is_matched = self.stated.is_some() || self.row.source_resolution.as_deref() == Some(MATCHED);
        match self.authority.as_deref() {
            _ if !self.support.may_have_source() => Err(NoSource::Support(self.support)),
            _ if filled(&self.row.colliding_source_id).is_some() => Err(NoSource::Collides),
            _ if self.awaits_file() => Err(NoSource::NotSupplied),
            Some(authority) if is_matched => Ok(authority),
            _ => Err(NoSource::Unmatched),
        }
    }

    fn bar(&self) -> Option<NoSource> {
        match self.shown_source() {
            Err(bar) => Some(bar),
            Ok(authority) if authority.readability != Readability::Readable => Some(NoSource::NotReadable),
            Ok(_) if filled(&self.row.source_excerpt).is_none() && self.quotation().is_none() => {
                Some(NoSource::NoExcerpt)
            }
            // A table may leave it blank where the excerpt is unique.
            Ok(_) if filled(&self.row.source_locator).is_none() && self.stated.is_none() => Some(NoSource::NoPinpoint),
            Ok(_) => None,
        }
    }

    fn link(&self) -> Option<Link> {
        if let Some(stated) = &self.stated {
            let (url, date) = (owned(&stated.url)?, stated.date.clone());
            return Some(Link { url, names: Vec::new(), date, current: stated.current });
        }
        // A possibly invented case must not borrow the link of the authority that it collides with.
        let identity = &self.shown_source().ok()?.identity;
        let names = [&identity.case_name, &identity.title, &identity.reporter_citation].into_iter().filter_map(owned);
        Some(Link {
            url: owned(&identity.canonical_url)?,
            names: names.collect(),
            date: owned(&identity.date),
            current: false,
        })
    }

    fn account(&self) -> Account {
        let (row, triage) = (&self.row, &self.row.triage);
        let opinion = match &self.stated {
            Some(stated) => owned(&stated.status).map(Opinion::Stated),
            None => Some(Opinion::Triage {
                colour: triage.colour(),
                as_given: owned(&triage.severity),
                reason: owned(&triage.severity_reason),
            }),
        };
        Account {
            reason: self.basis.reason.clone(),
            fault: self.fault(),
            opinion,
            search_notes: owned(&row.existence_check_notes),
            advice: owned(&row.recommended_changes),
            answers: answers(row),
            saw_quotation: row.accuracy_of_direct_quotation.as_deref().is_some_and(|value| value != NO_QUOTATION),
        }
    }

    fn fault(&self) -> Option<Fault> {
        let faults = [
            ("accuracy_of_source_characterization", Fault::Unfair),
            ("accuracy_of_direct_quotation", Fault::Misquotation),
            ("pincite_accuracy", Fault::WrongPinpoint),
        ];
        let decided = |field: &str| self.basis.decided_by.iter().any(|it| it.field == field);
        let found = faults.into_iter().find(|(field, _)| self.support == Support::SourceIssueFound && decided(field));
        found.map(|(_, fault)| fault)
    }

    /// Part of review format 2. To change what is listed here puts verdicts out of date.
    fn wording(&self) -> Wording {
        let (row, triage, stated) = (&self.row, &self.row.triage, self.stated.as_ref());
        let findings = listed([
            ("kind", row.citation_kind.clone()),
            ("resolution", row.source_resolution.clone()),
            ("characterization", row.accuracy_of_source_characterization.clone()),
            ("pincite", row.pincite_accuracy.clone()),
            ("quotation", row.accuracy_of_direct_quotation.clone()),
            ("indicators", Some(row.fabrication_indicators.join(","))),
            ("flags", Some(row.validation_flags.join(","))),
            ("aggregator_flags", Some(triage.aggregator_flags.join(","))),
            ("collides", row.colliding_source_id.clone()),
            ("aggregator_collides", triage.aggregator_colliding_source_id.clone()),
        ]);
        let remarks = listed([
            ("severity", triage.severity.clone()),
            ("bucket", triage.severity_bucket.clone()),
            ("why", triage.severity_reason.clone()),
            ("search", row.existence_check_notes.clone()),
            ("advice", row.recommended_changes.clone()),
        ]);
        Wording::of([
            (Part::Citation, row.citation_as_written_in_unit.as_deref()),
            (Part::FullCitation, row.matched_citation.as_deref()),
            (Part::Pinpoint, row.source_locator.as_deref()),
            (Part::Sentence, self.sentence.as_ref().map(|sentence| sentence.now.as_str())),
            (Part::Claim, row.proposition.as_deref()),
            (Part::Excerpt, row.source_excerpt.as_deref()),
            (Part::Source, row.matched_source_id.as_deref()),
            (Part::Findings, Some(&findings)),
            (Part::Remarks, Some(&remarks)),
            (Part::Quotation, stated.and_then(|it| it.quotation.as_deref())),
            (Part::Link, stated.and_then(|it| it.url.as_deref())),
            (Part::Date, stated.and_then(|it| it.date.as_deref())),
            (Part::Current, stated.filter(|it| it.current).map(|_| "yes")),
            (Part::Status, stated.and_then(|it| it.status.as_deref())),
        ])
    }
}

fn owned(field: &Option<String>) -> Option<String> {
    filled(field).map(str::to_owned)
}

fn listed<const N: usize>(fields: [(&str, Option<String>); N]) -> String {
    let stated = fields.iter().filter_map(|(name, value)| Some(format!("{name}={};", filled(value)?)));
    stated.collect::<Vec<_>>().join(" ")
}

fn answers(row: &Row) -> Vec<(&'static str, String)> {
    let plain = |raw: &String| plain_words(raw).map_or_else(|| raw.replace('_', " "), str::to_owned);
    let one = |raw: &Option<String>| raw.as_ref().map(plain);
    let all = |raw: &[String]| Some(raw.iter().map(plain).collect::<Vec<_>>().join(" "));
    let answers = [
        ("Source", one(&row.source_resolution)),
        ("Fairness", one(&row.accuracy_of_source_characterization)),
        ("Pinpoint", one(&row.pincite_accuracy)),
        ("Quotation", one(&row.accuracy_of_direct_quotation)),
        ("Search notes", row.existence_check_notes.clone()),
        ("Signs of invention", all(&row.fabrication_indicators)),
        ("Flags", all(&[row.validation_flags.as_slice(), &row.triage.aggregator_flags].concat())),
        ("Collides with", row.colliding_source_id.clone().or(row.triage.aggregator_colliding_source_id.clone())),
        ("Triage group", one(&row.triage.severity_bucket)),
    ];
    answers.iter().filter_map(|(question, answer)| Some((*question, owned(answer)?))).collect()
}
