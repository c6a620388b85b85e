//! The lawyer's review: one append-only SQLite file that travels with the matter.
//!
//! [`Review::append`] adds [`Draft`]s, and [`State`] folds the stored [`Entry`]s into what stands today. This crate
//! never sees a source, so the rules that need one, such as what a verdict may stand on, are `matter`'s.

mod act;
mod entry;
mod error;
mod file;
mod picture;
mod pin;
mod state;
mod store;
#[cfg(test)]
mod tests;
mod verdict;

pub use act::{Acceptance, Act, CitatorCheck, DomainTier, Equivalence, LinkCheck, LinkStatus, MatchKind, Permission};
pub use entry::{About, Basis, Draft, Entry, EntryId, Signed};
pub use error::{Error, Refusal};
pub use picture::{CleanImage, ImageKind, MAX_IMAGE_BYTES, SuppliedImage};
pub use pin::{Pin, PinKind, PinPlace};
pub use state::{Past, Standing, State, Supplied};
pub use store::{FILE_NAME, Review};
pub use verdict::{Decision, Verdict};
