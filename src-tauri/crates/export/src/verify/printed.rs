//! The accounts of a client report.

use std::path::Path;

use model::Fingerprint;
use report::{Citation, PrintedCitation};

use super::{Account, folder};
use crate::Error;

const TITLE: &str = "The citation";
const SUPPORT: &str = "Support";

pub(super) fn read(path: &Path) -> Result<Vec<Account>, Error> {
    let refused = |reason: String| Error::NotVerifiable { path: path.to_owned(), reason };
    let (_, file) = folder::open(path).map_err(refused)?;
    let printed = report::read_back(&String::from_utf8_lossy(file.bytes()));
    let printed =
        printed.ok_or_else(|| refused("it is not a client report. Give a report or a capture folder.".into()))?;
    Ok(printed.citations.into_iter().map(claimed).collect())
}

fn claimed(PrintedCitation { title, support, mut record, exhibits }: PrintedCitation) -> Account {
    record.extend([(TITLE.to_owned(), title.clone()), (SUPPORT.to_owned(), support)]);
    let images = exhibits.iter().flat_map(|exhibit| &exhibit.images);
    Account {
        title,
        is_withheld: false,
        facts: record,
        images: images.map(|(name, bytes)| (name.clone(), Ok(Fingerprint::of(bytes)))).collect(),
        quotations: exhibits.into_iter().filter_map(|exhibit| exhibit.quotation).collect(),
    }
}

pub(super) fn today(citation: &Citation) -> Account {
    let mut facts: Vec<_> =
        citation.record.iter().map(|fact| (fact.name.to_string(), fact.value.to_string())).collect();
    facts.push((TITLE.to_owned(), format!("{}. {}", citation.number, citation.title)));
    facts.push((SUPPORT.to_owned(), citation.support.label.to_string()));
    let found =
        citation.exhibits.iter().filter(|exhibit| exhibit.is_found).filter_map(|exhibit| exhibit.words.as_ref());
    Account { facts, quotations: found.map(ToString::to_string).collect(), ..Account::default() }
}
