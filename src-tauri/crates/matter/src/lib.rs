//! One open run: all that the window and the command line call.
//!
//! A [`Matter`] joins the handoff, its sources and the lawyer's review. It is shared between threads, and every method
//! takes `&self`. Methods that take a [`Watch`] may be slow, report progress to it and stop when it is cancelled.

mod attention;
mod audit;
mod capture_folder;
mod check;
mod entries;
mod error;
mod exhibit;
mod export;
mod findings;
mod notes;
mod output;
mod pins;
mod quotations;
mod quoted_source;
mod sources;
mod status;
mod verify;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use attention::{Attention, Concern};
pub use audit::{AuditOptions, AuditSummary, LinkAudit, LinkHost, LinkVerdict};
pub use capture::{Accepted, Engine, Finding, Outcome, Settings, Source, Step, Watch, serve_if_worker};
pub use capture_folder::{CaptureSummary, Captures};
pub use check::{Check, CheckedItem};
pub use error::Error;
pub use exhibit::{Exhibit, PinExhibit, PinRecord};
pub use export::{ExportFormat, ExportOptions, ExportPlan, ExportSummary, Images, PlannedAuthority};
pub use files::write::Existing;
pub use handoff::{Choice, Item, Run};
pub use locate::{Change, ChangeKind};
pub use notes::{MissingLink, NoteResult, Notes, NotesError, NotesSummary, check_notes};
pub use output::write_whole;
pub use pins::Pinned;
pub use quotations::{Quotations, RowQuotations, UnpairedQuotation};
pub use quotes::{Alteration, QuotationFinding, QuotationOutcome};
pub use review::{Decision, Verdict};
pub use status::Status;
pub use verify::{Difference, Verification};
pub use {capture, handoff, review};

/// How to open a run.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub choice: Choice,
    /// The review file, where it is not the usual one in the run root.
    pub review: Option<PathBuf>,
}

pub struct Matter {
    pub(crate) run: Run,
    pub(crate) engine: Engine,
    review: Mutex<Arc<review::Review>>,
    sources: Mutex<sources::OpenSources>,
    findings: Mutex<findings::Findings>,
    quotations: quotations::Known,
}

impl Matter {
    /// Reads the handoff and the review. Reads no authority, starts no worker and writes nothing.
    pub fn open(path: &Path, options: &Options, engine: Engine) -> Result<Self, Error> {
        let run = Run::open(path, &options.choice)?;
        let review_path = options.review.clone().unwrap_or_else(|| run.root().join(review::FILE_NAME));
        let review = Mutex::new(open_review(&run, review_path)?);
        Ok(Self {
            run,
            engine,
            review,
            sources: Mutex::default(),
            findings: Mutex::default(),
            quotations: Default::default(),
        })
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn item(&self, evidence_id: &str) -> Result<&Item, Error> {
        self.run.item(evidence_id).ok_or_else(|| Error::UnknownItem(evidence_id.to_owned()))
    }

    pub(crate) fn review(&self) -> Arc<review::Review> {
        lock(&self.review).clone()
    }

    pub fn review_path(&self) -> PathBuf {
        self.review().path().to_owned()
    }

    /// Takes in what other processes have added to the review.
    pub fn refresh_review(&self) -> Result<(), Error> {
        Ok(self.review().refresh().map(drop)?)
    }

    /// Keeps the review in another file from now on, as when the run's folder is read-only. A new file starts as a
    /// copy of the present one, so that nothing already recorded is left behind.
    pub fn use_review(&self, path: &Path) -> Result<(), Error> {
        let present = self.review_path();
        if present.is_file() && !path.exists() {
            let copy = |out: &mut dyn std::io::Write| std::io::copy(&mut std::fs::File::open(&present)?, out).map(drop);
            self.write_file(path, Existing::Keep, copy)?;
        }
        *lock(&self.review) = open_review(&self.run, path.to_owned())?;
        Ok(())
    }
}

fn open_review(run: &Run, path: PathBuf) -> Result<Arc<review::Review>, Error> {
    // SQLite would take an empty authority for a new database.
    if path.metadata().is_ok_and(|file| file.len() == 0) && run.owns(&path) {
        return Err(Error::RunsOwnFile(path));
    }
    Ok(Arc::new(review::Review::open(path)?))
}

/// Every value behind these locks is a cache that is whole between statements, so a poisoned one is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
