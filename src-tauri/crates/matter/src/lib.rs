//! One open matter: its caches and its entries, and a facade over the crates that do the work.
//!
//! A [`Matter`] is shared between threads, and every method takes `&self`. Methods that take a [`Watch`] may be slow,
//! report progress to it and stop when it is cancelled. Those named `known_…`, and [`Matter::assess`], read no file.

mod assessed;
mod audit;
mod authorities;
mod binder;
mod brief;
mod carry;
mod check;
mod choices;
mod compare;
mod entries;
mod error;
mod exhibit;
mod exports;
mod findings;
mod fixes;
mod handouts;
pub mod log;
mod marked;
mod notes;
mod opening;
mod output;
mod pins;
mod quotations;
mod released;
mod scans;
mod sources;
mod standing;
mod undo;
mod walk;
mod whereabouts;
mod withheld;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

pub use assess::{Assessment, Attention, Concern};
pub use assessed::Assessed;
pub use audit::{AuditOptions, AuditSummary, LinkAudit, LinkHost, LinkVerdict};
pub use capture::{
    Accepted, Engine, Finding, Outcome, Settings, Source, Step, Watch, end_children_on_exit, serve_if_worker,
};
pub use check::{Check, CheckedItem};
pub use compare::{Comparison, Drafted, Fate};
pub use error::Error;
pub use examine::{BRIEF_SOURCE, BriefCheck, Cited, CitedAuthority, FoundCitation, MatchedBy, News, Unpaired};
pub use export::verify::{Difference, Verification};
pub use export::{
    CaptureSummary, Captures, Exhibit, ExportFormat, ExportOptions, ExportPlan, ExportSummary, Images, Pages,
    PinExhibit, PinRecord, PlannedAuthority,
};
pub use files::path::written;
pub use files::write::Existing;
pub use handoff::{Choice, Item, Run};
pub use locate::{Change, ChangeKind};
pub use model::{Citation, Contents, Flag, FlagKind};
pub use notes::{MissingLink, NoteResult, Notes, NotesError, NotesSummary, check_notes};
pub use output::write_whole;
pub use pins::{PinView, Pinned};
pub use quotations::{Quotations, RowQuotations, UnpairedQuotation};
pub use quotes::{Alteration, QuotationFinding, QuotationOutcome};
pub use released::Status;
pub use review::{Decision, Verdict};
pub use standing::Removed;
pub use undo::Undone;
pub use whereabouts::{LostReview, MovedReviews};
pub use {assess, capture, cites, examine, handoff, model, review};

/// How to open a matter.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub choice: Choice,
    /// The review file, where it is not the usual one in the run root.
    pub review: Option<PathBuf>,
    /// Where to look for the review when none is named.
    pub moved: MovedReviews,
    /// A brief's folders of authorities, where they are not those that the review remembers, or its own.
    pub authorities: Vec<PathBuf>,
}

pub struct Matter {
    pub(crate) run: Run,
    pub(crate) engine: Engine,
    opened: opening::Opened,
    cited: OnceLock<Cited>,
    /// Of each citation that Citelight itself has read in the brief.
    readings: HashMap<model::EvidenceId, cites::Citation>,
    /// Empty unless a brief was opened by itself.
    paragraphs: Vec<examine::Paragraph>,
    review: Mutex<whereabouts::Kept>,
    traced: standing::Traced,
    sources: Mutex<sources::OpenSources>,
    findings: Mutex<findings::Findings>,
    quotations: quotations::Known,
    pins: Mutex<pins::Found>,
    concealed: Mutex<withheld::Concealed>,
}

impl Matter {
    pub fn contents(&self) -> &Contents {
        self.run.contents()
    }

    /// The importer's own record, with the producer's fields.
    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn citation(&self, evidence_id: &str) -> Result<&Citation, Error> {
        self.contents().citation(evidence_id).ok_or_else(|| Error::UnknownItem(evidence_id.to_owned()))
    }

    /// What the user should know about the matter's files, from those that have been read so far.
    pub fn known_warnings(&self) -> Vec<String> {
        let mut warnings = self.contents().warnings.clone();
        let changes = self.contents().authorities.iter().filter_map(|it| self.run.known_change(it));
        warnings.extend(changes.map(|change| change.to_string()));
        warnings
    }

    /// As [`Matter::known_warnings`], having read every authority whose digest the cite-check recorded.
    pub fn warnings(&self) -> Vec<String> {
        let changes = self.contents().authorities.iter().filter_map(|it| self.run.change_since_check(&it.source_id));
        self.contents().warnings.iter().cloned().chain(changes).collect()
    }
}

/// Every value behind these locks is a cache that is whole between statements, so a poisoned one is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
