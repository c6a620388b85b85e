//! The authorities that are open, and the few that are kept open.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, Weak};

use files::ReadError;
use model::{Citation, ExcerptReason, SourceId};

use crate::scans::KeptInReview;
use crate::{Error, Matter, Source, lock};

/// Enough to step between the authorities of one paragraph without reopening any.
const KEPT: usize = 6;
/// The latest source is kept whatever its size.
const KEPT_BYTES: u64 = 256 * files::limits::MEGABYTE;

#[derive(Default)]
pub(crate) struct OpenSources {
    /// Each slot is locked while its source opens, so that two threads that want it read it once.
    slots: HashMap<SourceId, Arc<Mutex<Weak<Source>>>>,
    /// With their lengths, latest first.
    kept: VecDeque<(Arc<Source>, u64)>,
    /// Those that reading a brief opened, until they have been surveyed.
    lent: Vec<Arc<Source>>,
}

impl OpenSources {
    pub fn lend(&mut self, sources: Vec<(SourceId, Arc<Source>)>) {
        for (source_id, source) in sources {
            self.slots.insert(source_id, Arc::new(Mutex::new(Arc::downgrade(&source))));
            self.lent.push(source);
        }
    }

    pub fn close_lent(&mut self) {
        self.lent.clear();
    }
}

impl Matter {
    /// An authority, open for reading. Refuses one whose file has changed since it was first read.
    pub fn source(&self, source_id: &str) -> Result<Arc<Source>, Error> {
        self.keep_source(&SourceId::new(source_id)).map_err(|why| Error::unopened(&why))
    }

    /// The source that may be shown beside a citation, or the reason that none may.
    pub fn source_of(&self, citation: &Citation) -> Result<Arc<Source>, Error> {
        self.source(&citation.source().map_err(|why| Error::of_source(why.words()))?.source_id)
    }

    pub(crate) fn keep_source(&self, source_id: &SourceId) -> Result<Arc<Source>, ExcerptReason> {
        let source = self.borrow_source(source_id)?;
        let length = self.run.source_length(source_id).unwrap_or_default();
        let kept = &mut lock(&self.sources).kept;
        kept.retain(|(other, _)| !Arc::ptr_eq(other, &source));
        kept.push_front((source.clone(), length));
        while kept.len() > KEPT || (kept.len() > 1 && kept.iter().map(|(_, length)| length).sum::<u64>() > KEPT_BYTES) {
            kept.pop_back();
        }
        Ok(source)
    }

    /// Closed when the caller is done, so that a batch does not push out what is being read.
    pub(crate) fn borrow_source(&self, source_id: &SourceId) -> Result<Arc<Source>, ExcerptReason> {
        let unread = |error: ReadError| ExcerptReason::Unreadable(error.explain());
        let slot = lock(&self.sources).slots.entry(source_id.clone()).or_default().clone();
        let mut slot = lock(&slot);
        if let Some(source) = slot.upgrade() {
            self.run.shelf().look(source_id).map_err(unread)?;
            return Ok(source);
        }
        let file = self.run.shelf().read(source_id).map_err(unread)?;
        let engine = self.engine.with_store(Arc::new(KeptInReview(self.review())));
        let source = Arc::new(engine.open(file).map_err(|error| capture::unreadable(&error))?);
        *slot = Arc::downgrade(&source);
        Ok(source)
    }
}
