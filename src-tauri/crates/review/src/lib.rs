//! The lawyer's review: one append-only SQLite file that travels with the matter.
//!
//! [`Review::append`] adds [`Draft`]s. [`Histories`] gives each stored [`Entry`] to the citation that it was made on,
//! wherever that is today, and [`Standing`] folds a citation's entries into what counts. This crate never sees a
//! source, so the rules that need one are `assess`'s.

mod act;
mod entry;
mod error;
mod file;
mod fix;
mod follow;
mod histories;
mod picture;
mod pin;
mod recognised;
mod released;
mod roster;
mod standing;
mod state;
mod store;
#[cfg(test)]
mod tests;
mod today;
mod unanchored;

pub use act::{
    Acceptance, Act, AddedCitation, AddedSource, Audience, CitatorCheck, Decision, DomainTier, Equivalence, Fix, Grade,
    LinkCheck, Note, Permission, Query, Treatment,
};
pub use entry::{About, Anchor, Basis, Draft, Entry, EntryId, Signed, StepId};
pub use error::Error;
pub use fix::FixProgress;
pub use histories::{FiledTreatment, Histories};
pub use model::{LinkStatus, MatchKind, Refusal, Verdict};
pub use picture::{CleanImage, ImageKind, MAX_IMAGE_BYTES, SuppliedImage};
pub use pin::{Pin, PinKind, PinPlace};
pub use roster::Roster;
pub use standing::{KeptNote, Standing, Supplied};
pub use state::{Log, Past, State};
pub use store::{FILE_NAME, Presence, Review};
pub use today::{Change, Today};
