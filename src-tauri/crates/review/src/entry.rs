use jiff::Timestamp;
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Act, CleanImage, Permission, Refusal};

/// An entry's place in the file, from 1.
pub type EntryId = u32;

/// What an entry was made on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum About {
    /// By evidence ID.
    Citation(String),
    /// By source ID.
    Authority(String),
}

/// The SHA-256 digests of the row and source as they were. An entry counts only while both are the same.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Basis {
    pub row: Option<String>,
    pub source: Option<String>,
}

impl Basis {
    /// The basis of an entry about an authority, which has no row.
    pub fn of_authority(source_sha256: Option<&str>) -> Self {
        Self { row: None, source: source_sha256.map(str::to_owned) }
    }
}

/// An entry that is not stored yet.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(crate) about: About,
    pub(crate) basis: Basis,
    pub(crate) act: Act,
    pub(crate) image: Option<CleanImage>,
}

impl Draft {
    pub fn new(evidence_id: &str, basis: Basis, act: Act) -> Self {
        Self { about: About::Citation(evidence_id.to_owned()), basis, act, image: None }
    }

    pub fn permission(source_id: &str, source_sha256: Option<&str>, granted: bool) -> Self {
        let (about, basis) = (About::Authority(source_id.to_owned()), Basis::of_authority(source_sha256));
        Self { about, basis, act: Act::Permission(Permission { granted }), image: None }
    }

    pub fn image(evidence_id: &str, basis: Basis, image: CleanImage, description: &str) -> Self {
        let act = Act::Image(image.described(description));
        Self { image: Some(image), ..Self::new(evidence_id, basis, act) }
    }

    pub fn undo(entry: &Entry) -> Self {
        let act = Act::Undo { entry: entry.id };
        Self { about: entry.about.clone(), basis: entry.basis.clone(), act, image: None }
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        match (&self.about, &self.act) {
            (About::Citation(_), Act::Permission(_)) => Err(Refusal::WrongSubject),
            (_, Act::Image(_)) if self.image.is_none() => Err(Refusal::UnknownImage),
            (_, act) if act.needs_source() && self.basis.source.is_none() => Err(Refusal::NoSource),
            (_, act) => act.check(),
        }
    }
}

/// A stored entry. It never changes.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Entry {
    pub id: EntryId,
    pub author: String,
    #[schemars(with = "String")]
    pub time: Timestamp,
    pub about: About,
    pub basis: Basis,
    pub act: Act,
}

/// Something that stands, with who recorded it and when.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Signed<T> {
    pub id: EntryId,
    pub author: String,
    #[schemars(with = "String")]
    pub time: Timestamp,
    pub value: T,
}

impl Entry {
    pub(crate) fn sign<T: Clone>(&self, value: &T) -> Signed<T> {
        Signed { id: self.id, author: self.author.clone(), time: self.time, value: value.clone() }
    }
}
