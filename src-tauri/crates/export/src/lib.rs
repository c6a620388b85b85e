//! Everything that leaves Citelight, and its verification.
//!
//! A report is made from one [`Snapshot`], which nothing can change meanwhile. This crate opens no source and judges
//! nothing: it prints each citation's assessment, through `report`'s client-safe types.

mod capture_folder;
mod compose;
mod error;
mod exhibit;
mod handouts;
mod leaves;
mod options;
mod output;
mod plan;
mod record;
mod secrets;
mod snapshot;
pub mod verify;

pub use capture_folder::{CaptureFolder, CaptureSummary, Captures, Saved};
pub use error::Error;
pub use exhibit::{Exhibit, PinExhibit, PinRecord};
pub use handouts::{Bound, Handout, Named, Supplied};
pub use options::{ExportFormat, ExportOptions, Images, Pages};
pub use output::{ExportSummary, Output};
pub use plan::{ExportPlan, PlannedAuthority};
pub use report::Secret;
pub use secrets::Sight;
pub use snapshot::{Concealment, Examined, Permissions, Snapshot, Withheld};
