//! Imports a cite-check's results or an evidence table into the [`model`].
//!
//! [`Run::open`] finds the files, validates them and joins them. Bad input gives a run with a list of [`Problem`]s; only
//! input that cannot be read at all gives an [`OpenError`]. A producer's own fields stay here, in each [`Item`].

mod aggregate;
mod brief_file;
mod citation;
mod coverage;
mod discover;
mod error;
mod format_1;
mod identity;
mod item;
mod join;
mod json;
mod ladder;
pub mod limits;
mod manifest;
mod named_files;
mod row;
mod run;
mod sentences;
mod table;

pub use discover::{Choice, Role};
pub use error::OpenError;
pub use files::path::resolved;
pub use files::{Folder, ReadError, SourceFile};
pub use item::{Item, Stated};
pub use ladder::{DecidingField, SupportBasis, SupportBasis as Assessment, plain_words};
pub use model::{
    Authority, ContentIdentity, Coverage, Currentness, EvidenceId, Fingerprint, Limitation, LimitationOrigin as Origin,
    Problem, ProblemCode, Readability, Severity, Support, Target, Unit, UnitKind, UnitState, last_segment, safe_link,
};
pub use row::{Row, Triage};
pub use run::Run;
pub use table::starter_table;
