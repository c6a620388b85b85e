//! Citelight's own check of a brief, with no AI: what it cites, which file each authority is, and whether its
//! quotations and pinpoints hold.
//!
//! [`read_brief`] imports a brief by itself. [`audit`] reads the brief of a cite-check, to find what that missed.

mod added;
mod audit;
mod choices;
mod cited;
mod error;
mod findings;
mod import;
mod judge;
mod listing;
mod pinpoints;
mod quoted_source;
mod reading;
mod suggest;
mod supplied;
mod units;
mod which;

use std::sync::{Mutex, MutexGuard, PoisonError};

use capture::{Engine, Source, Step, Watch};

pub use added::{apply_added, only_fit, other_case};
pub use audit::{Audit, MissedQuotation, audit};
pub use brief::Paragraph;
pub use choices::{AddedCitation, AddedFile, Choices};
pub use cited::{Cited, CitedAuthority};
pub use error::Error;
pub use findings::{BriefCheck, FoundCitation, Unpaired};
pub use import::{BRIEF_SOURCE, ReadBrief};
pub use listing::documents_stamp;
pub use pinpoints::{cited_offset, cited_page, placed};
pub use quoted_source::{check_in, logged};
pub use reading::{News, paragraphs, read_brief};
pub use suggest::{CitedPlace, cited_place};
pub use supplied::{Difference, MatchedBy};
pub use units::escaped;
pub use which::{briefs_in, is_only_a_brief, may_be_brief};

/// Files above this size are opened one at a time, so that memory does not grow with the number of cores.
pub const LARGE: u64 = 64 * files::limits::MEGABYTE;

/// Every value behind these locks is whole between statements, so a poisoned one is still good.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
