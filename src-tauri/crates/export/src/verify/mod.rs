//! Checks a capture folder or a client report against the run, by capturing everything again.

mod compare;
mod folder;
mod printed;

use std::collections::HashMap;
use std::path::Path;

use capture::Accepted;
use model::Fingerprint;
use report::counted;
use schemars::JsonSchema;
use serde::Serialize;

use crate::compose::compose;
use crate::record::{EVIDENCE_ID, Facts, MADE_BY};
use crate::{Error, Examined, Exhibit, ExportOptions, Snapshot};

/// Whatever was accepted when the record was made must be drawn again to be compared.
pub const EVERY_MATCH: Accepted = Accepted { typographic: true, ocr: true };

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Verification {
    pub records: usize,
    pub images: usize,
    /// It is verified only if this is empty.
    pub differences: Vec<Difference>,
    /// What may explain the differences.
    pub notes: Vec<String>,
    pub message: String,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Difference {
    /// The evidence ID, or the title of a citation that has lost its record.
    pub citation: String,
    pub what: String,
}

/// What a folder or report says of one citation, or what the run says of it today.
#[derive(Debug, Default)]
pub struct Account {
    title: String,
    facts: Facts,
    /// Each image by name, with what its bytes really are or why they cannot be read.
    images: Vec<(String, Result<Fingerprint, String>)>,
    /// The words set as quotations from the source.
    quotations: Vec<String>,
    /// Its excerpt would be withheld today, digest and all, though an earlier release may have printed it.
    is_withheld: bool,
}

impl Account {
    fn fact(&self, name: &str) -> Option<&str> {
        self.facts.iter().find(|(it, _)| it == name).map(|(_, value)| value.as_str())
    }

    /// A capture folder, or its index.
    pub fn read_folder(path: &Path) -> Result<Vec<Self>, Error> {
        folder::read(path)
    }

    pub fn read_report(path: &Path) -> Result<Vec<Self>, Error> {
        printed::read(path)
    }

    /// What a capture folder would say today.
    pub fn captured(exhibit: &Exhibit) -> Result<Self, Error> {
        Ok(Self { facts: exhibit.facts()?, ..Self::default() })
    }

    /// What a report would say today.
    pub fn printed(snapshot: &Snapshot, options: &ExportOptions) -> Result<Vec<Self>, Error> {
        let report = compose(snapshot, options)?;
        let account = |(citation, examined): (_, &Examined)| Self {
            is_withheld: examined.withheld.is_some(),
            ..printed::today(citation)
        };
        Ok(report.citations.iter().zip(&snapshot.citations).map(account).collect())
    }
}

pub fn verification(claimed: &[Account], fresh: &[Account]) -> Verification {
    let by_id: HashMap<_, _> = fresh.iter().map(|account| (account.fact(EVIDENCE_ID), account)).collect();
    let mut unseen = by_id.clone();
    let (mut differences, mut other_version) = (Vec::new(), false);
    for account in claimed {
        let id = account.fact(EVIDENCE_ID);
        let found = match (by_id.get(&id), unseen.remove(&id)) {
            (None, _) if id.is_none() => vec!["It has no capture record.".into()],
            (None, _) => vec!["The run has no such citation. This may have been made from another run.".into()],
            (Some(_), None) => vec!["It is recorded twice.".into()],
            (_, Some(today)) => {
                let found = compare::differences(account, today);
                other_version |= !found.is_empty() && account.fact(MADE_BY) != today.fact(MADE_BY);
                found
            }
        };
        let citation = id.unwrap_or(&account.title);
        differences.extend(found.into_iter().map(|what| Difference { citation: citation.to_owned(), what }));
    }
    let missing = fresh.iter().filter_map(|it| it.fact(EVIDENCE_ID)).filter(|id| unseen.contains_key(&Some(id)));
    differences.extend(
        missing.map(|id| Difference { citation: id.to_owned(), what: "This citation of the run is missing.".into() }),
    );

    let (records, images) = (claimed.len(), claimed.iter().map(|account| account.images.len()).sum());
    let checked = format!("{} and {}", counted(records, "record", "records"), counted(images, "image", "images"));
    let notes = other_version.then(|| {
        "The record names another version of Citelight, which may draw differently. Verify it with that version.".into()
    });
    let message = match differences.len() {
        0 => format!(
            "Verified: {checked} agree with the run’s files. This says nothing of whether a citation is supported, \
             and verdicts are not compared."
        ),
        _ if unseen.len() == fresh.len() => "Not verified: it was made from another run.".to_owned(),
        count => format!("Not verified: {} in {checked}.", counted(count, "difference", "differences")),
    };
    Verification { records, images, differences, notes: Vec::from_iter(notes), message }
}
