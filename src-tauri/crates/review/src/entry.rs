use std::sync::Arc;

use jiff::Timestamp;
use model::{MatterId, Wording};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Act, CleanImage, Permission, Refusal, Roster};

/// An entry's place in the file, from 1.
pub type EntryId = u32;

/// One thing that a reviewer did, which Undo takes back whole, however many entries it made. It is the first one's ID.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct StepId(pub EntryId);

/// What an entry was made on, as it was then called.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum About {
    /// By evidence ID.
    Citation(String),
    /// By source ID, or by the key of a cited authority or of some other choice.
    Authority(String),
}

/// The SHA-256 digests of the row and source as they were. An entry with an [`Anchor`] stands on that, not on `row`.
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

/// The citation as it was when an entry was made: what the entry stands on, and how to find it again. Its JSON is the
/// file's format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Anchor {
    pub wording: Wording,
    /// The digest of the [`Roster`] of that day.
    pub roster: String,
    /// The citation's place in it, from 0.
    pub place: usize,
    /// An entry from each earlier history of the citation, which this one continues.
    pub follows: Vec<EntryId>,
    /// The matter in which it was first made, if it was carried here.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub carried_from: Option<MatterId>,
}

/// An entry that is not stored yet.
#[derive(Clone, Debug)]
pub struct Draft {
    pub(crate) about: About,
    pub(crate) basis: Basis,
    pub(crate) act: Act,
    pub(crate) matter: Option<MatterId>,
    pub(crate) anchor: Option<(Anchor, Arc<Roster>)>,
    /// The bytes of a supplied image or an added source.
    pub(crate) bytes: Option<Arc<Vec<u8>>>,
    /// Who first made it and when, if it is carried from an earlier draft.
    pub(crate) first_signed: Option<(String, Timestamp)>,
}

impl Draft {
    /// It stands on `basis` alone, as in format 1, unless [`crate::Histories::anchor`] is given it.
    pub fn new(evidence_id: &str, basis: Basis, act: Act) -> Self {
        Self::bare(About::Citation(evidence_id.to_owned()), basis, act)
    }

    pub fn of_authority(source_id: &str, source_sha256: Option<&str>, act: Act) -> Self {
        Self::bare(About::Authority(source_id.to_owned()), Basis::of_authority(source_sha256), act)
    }

    pub fn permission(source_id: &str, source_sha256: Option<&str>, granted: bool) -> Self {
        Self::of_authority(source_id, source_sha256, Act::Permission(Permission { granted }))
    }

    pub fn image(evidence_id: &str, basis: Basis, image: CleanImage, description: &str) -> Self {
        let act = Act::Image(image.described(description));
        Self::new(evidence_id, basis, act).with_bytes(Arc::new(image.bytes().to_vec()))
    }

    pub fn act(&self) -> &Act {
        &self.act
    }

    /// Those of the file that its act names.
    pub fn with_bytes(self, bytes: Arc<Vec<u8>>) -> Self {
        Self { bytes: Some(bytes), ..self }
    }

    /// Keeps the author and date of an earlier draft's entry.
    pub fn carried(mut self, entry: &Entry, from: &MatterId) -> Self {
        if let Some((anchor, _)) = &mut self.anchor {
            anchor.carried_from = Some(from.clone());
        }
        Self { first_signed: Some((entry.author.clone(), entry.time)), ..self }
    }

    /// Makes it stand on words that the citation no longer has.
    pub fn made_on(mut self, wording: Wording) -> Self {
        if let Some((anchor, _)) = &mut self.anchor {
            anchor.wording = wording;
        }
        self
    }

    pub fn undo(entry: &Entry) -> Self {
        Self::bare(entry.about.clone(), entry.basis.clone(), Act::Undo { entry: entry.id })
    }

    pub fn withdrawal(entry: &Entry) -> Self {
        Self::bare(entry.about.clone(), entry.basis.clone(), Act::Withdrawal { entry: entry.id })
    }

    fn bare(about: About, basis: Basis, act: Act) -> Self {
        Self { about, basis, act, matter: None, anchor: None, bytes: None, first_signed: None }
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        match (&self.about, &self.act) {
            (About::Citation(_), act) if act.is_about_an_authority() => Err(Refusal::WrongSubject),
            (_, Act::Image(_) | Act::AddedSource(_)) if self.bytes.is_none() => Err(Refusal::UnknownImage),
            (_, act) if act.needs_source() && self.basis.source.is_none() => Err(Refusal::NoSource),
            (_, act) => act.check(),
        }
    }

    pub(crate) fn signed(self, id: EntryId, step: StepId, author: &str, time: Timestamp) -> Entry {
        let Self { about, basis, act, matter, anchor, first_signed, .. } = self;
        let (author, time) = first_signed.unwrap_or((author.trim().to_owned(), time));
        let anchor = anchor.map(|(anchor, _)| anchor);
        Entry { id, author, time, about, basis, act, step, matter, anchor }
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
    pub step: StepId,
    /// None in format 1.
    pub matter: Option<MatterId>,
    /// None in format 1, and for an entry that is about an authority or takes another back.
    #[serde(skip)]
    pub anchor: Option<Anchor>,
}

/// Something that stands, with who recorded it and when.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Signed<T> {
    pub id: EntryId,
    pub author: String,
    #[schemars(with = "String")]
    pub time: Timestamp,
    pub value: T,
    /// The earlier draft on which it was made.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(default)]
    pub carried_from: Option<MatterId>,
}

impl<T> Signed<T> {
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Signed<U> {
        let Self { id, author, time, value, carried_from } = self;
        Signed { id, author, time, value: change(value), carried_from }
    }
}

impl Entry {
    pub fn sign<T: Clone>(&self, value: &T) -> Signed<T> {
        let carried_from = self.carried_from().cloned();
        Signed { id: self.id, author: self.author.clone(), time: self.time, value: value.clone(), carried_from }
    }

    pub fn carried_from(&self) -> Option<&MatterId> {
        self.anchor.as_ref()?.carried_from.as_ref()
    }
}
