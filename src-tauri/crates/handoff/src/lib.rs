//! Untrusted run files in, evidence items out.
//!
//! [`Run::open`] finds the files, validates them and joins them into [`Item`]s. Bad input gives a run with a list of
//! [`Problem`]s; only input that cannot be read at all gives an [`OpenError`].

mod aggregate;
mod authority;
mod coverage;
mod discover;
mod error;
mod identity;
mod item;
mod join;
mod json;
mod ladder;
mod limitation;
pub mod limits;
mod manifest;
mod named_files;
mod problem;
mod row;
mod run;
mod table;
mod unit;

pub use authority::{Authority, ContentIdentity, Readability};
pub use discover::{Choice, Role};
pub use error::OpenError;
pub use files::path::resolved;
pub use files::{Folder, ReadError, SourceFile};
pub use item::{EvidenceId, Item, Stated};
pub use ladder::{Assessment, DecidingField, plain_words};
pub use limitation::{Limitation, Origin};
pub use model::{Coverage, Currentness, Fingerprint, Support, last_segment, safe_link};
pub use problem::{Problem, ProblemCode};
pub use row::{Row, Severity, Triage};
pub use run::{Run, Target};
pub use table::starter_table;
pub use unit::{Unit, UnitKind, UnitState};
