//! What is entered for a cited authority, and so for every citation of it: its file, and its citator result.

use std::path::Path;

use examine::{Cited, CitedAuthority};
use files::limits::MEGABYTE;
use files::{Folder, SourceFile};
use jiff::ToSpan;
use model::{Citation, SourceId, Support};
use review::{Act, AddedSource, Entry, FiledTreatment, Grade, Signed, Treatment};

use crate::{Error, Matter};

/// An added source is kept in the review, and read whenever that is opened.
const ADDED_BYTES: u64 = 100 * MEGABYTE;
/// An older result says nothing of today, and is most likely a mistyped year.
const CITATOR_YEARS: i16 = 2;

impl Matter {
    pub fn cited(&self) -> &Cited {
        self.cited.get_or_init(|| Cited::of_contents(self.contents()))
    }

    /// By its ID, such as "A3".
    pub fn cited_authority(&self, id: &str) -> Result<&CitedAuthority, Error> {
        let found = self.cited().authorities.iter().find(|authority| authority.id == id);
        found.ok_or_else(|| Error::UnknownItem(id.to_owned()))
    }

    pub fn authority_of(&self, citation: &Citation) -> Result<&CitedAuthority, Error> {
        let unknown = || {
            Error::Refused(format!("It is not known which authority “{}” means. Say which first.", citation.written))
        };
        self.cited().of(citation).ok_or_else(unknown)
    }

    /// Keeps a copy of the file in the review. It serves from when the matter is next opened.
    pub fn add_source(&self, cited: &CitedAuthority, path: &Path, by: &str) -> Result<Entry, Error> {
        let file = self.read_added(path)?;
        if self.brief_source().is_ok_and(|brief| brief.fingerprint() == file.fingerprint()) {
            return Err(Error::Refused(format!("{} is the brief itself. Nothing was added.", file.file_name())));
        }
        let source = self.open_added(&file)?;
        if let Some(why) = examine::other_case(cited, file.file_name(), &source) {
            return Err(Error::Refused(format!("{why} Nothing was added.")));
        }
        let is_invalid = |id: &model::EvidenceId| {
            self.contents().citation(id).is_some_and(|it| it.support == Support::InvalidHandoff)
        };
        if cited.citations.iter().all(is_invalid) {
            return Err(Error::Refused(
                "The record of this citation is faulty, so no source can be shown for it.".into(),
            ));
        }
        let added = AddedSource { file_name: file.file_name().to_owned(), file: file.fingerprint().clone() };
        self.append_one(by, vec![self.choice(&cited.key(), Act::AddedSource(added)).with_bytes(file.bytes().clone())])
    }

    /// The authority with no file that this one is, if just one is.
    pub fn awaited_as(&self, path: &Path) -> Result<Option<&CitedAuthority>, Error> {
        let file = self.read_added(path)?;
        let awaited: Vec<_> = self.cited().authorities.iter().filter(|it| it.source.is_none()).collect();
        Ok(examine::only_fit(&awaited, file.file_name(), &self.open_added(&file)?))
    }

    fn read_added(&self, path: &Path) -> Result<SourceFile, Error> {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let bytes = Folder::read_chosen(path, ADDED_BYTES)
            .map_err(|error| Error::UnreadableAuthority(path.to_owned(), error.to_string()))?;
        Ok(SourceFile::held(&name, bytes))
    }

    fn open_added(&self, file: &SourceFile) -> Result<crate::Source, Error> {
        self.engine.open(file.clone()).map_err(|error| match Error::unopened(&capture::unreadable(&error)) {
            Error::Source(why) => Error::Source(format!("{} was not added. {why}", file.file_name())),
            other => other,
        })
    }

    /// The entry by which an added source can be withdrawn.
    pub fn added_source(&self, cited: &CitedAuthority) -> Option<Signed<AddedSource>> {
        let histories = self.histories();
        histories.of_authority(&SourceId::new(cited.key()))?.in_force().into_iter().rev().find_map(|entry| match &entry
            .act
        {
            Act::AddedSource(added) => Some(entry.sign(added)),
            _ => None,
        })
    }

    pub fn record_treatment(&self, cited: &CitedAuthority, by: &str, treatment: Treatment) -> Result<Entry, Error> {
        let (date, today) = (treatment.check.date, jiff::ZonedDateTime::now().date());
        let fault = if date > today {
            "is in the future".to_owned()
        } else if let Some(year) = cited.read.year.filter(|year| i32::from(date.year()) < i32::from(*year)) {
            format!("is before the authority’s own year, {year}")
        } else if date < today.saturating_sub(CITATOR_YEARS.years()) {
            format!("is more than {CITATOR_YEARS} years ago")
        } else if let Some(later) = self.treatment(cited).filter(|it| it.author != by && it.value.check.date > date) {
            let refusal = format!("{} has recorded a later check, which stands. {}", later.author, later.value.words());
            return Err(Error::Refused(refusal));
        } else {
            let keys: Vec<_> = cited.citator_keys().into_iter().chain(cited.parties_key()).collect();
            let draft = self.choice(&keys.join(Treatment::BETWEEN_KEYS), Act::Treatment(treatment));
            return self.append_one(by, vec![draft]);
        };
        Err(Error::Refused(format!("The citator check’s date, {date}, {fault}. Give the day that it was made.")))
    }

    pub fn treatment(&self, cited: &CitedAuthority) -> Option<Signed<Treatment>> {
        let histories = self.histories();
        let (citations, parties) = (cited.citator_keys(), cited.parties_key());
        let all: Vec<_> = citations.iter().chain(&parties).flat_map(|key| histories.treatments(key)).collect();
        let is_of = |filed: &FiledTreatment, cited: &CitedAuthority| {
            cited.citator_keys().iter().any(|key| filed.keys.contains(key))
                && cited.parties_key().is_none_or(|key| filed.keys.contains(&key))
        };
        let latest = |filed: &&&FiledTreatment| filed.treatment.id;
        if let Some(own) = all.iter().filter(|filed| is_of(filed, cited)).max_by_key(latest) {
            return Some(own.treatment.clone());
        }
        // A warning follows its citation or its parties when the other was edited. "Good" is never lent.
        let filed = all.iter().max_by_key(latest).filter(|filed| filed.treatment.value.grade != Grade::Good)?;
        let is_anothers = self.cited().authorities.iter().any(|other| is_of(filed, other));
        (!is_anothers).then(|| filed.treatment.clone())
    }

    pub(crate) fn treatment_of(&self, citation: &Citation) -> Option<Signed<Treatment>> {
        // Asked first, so that a matter with no citator results never works out its authorities.
        if self.histories().has_treatments() { self.treatment(self.cited().of(citation)?) } else { None }
    }
}
