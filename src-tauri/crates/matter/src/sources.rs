//! The authorities that are open, and the few that are kept open.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex, Weak};

use crate::{Error, Item, Matter, Source, lock};

/// Enough to step between the authorities of one paragraph without reopening any.
const KEPT: usize = 6;
/// The latest source is kept whatever its size.
const KEPT_BYTES: u64 = 256 * handoff::limits::MEGABYTE;

#[derive(Default)]
pub(crate) struct OpenSources {
    /// Each slot is locked while its source opens, so that two threads that want it read it once.
    slots: HashMap<String, Arc<Mutex<Weak<Source>>>>,
    /// With their lengths, latest first.
    kept: VecDeque<(Arc<Source>, u64)>,
}

impl Matter {
    /// An authority, open for reading. Refuses one whose file has changed since it was first read.
    pub fn source(&self, source_id: &str) -> Result<Arc<Source>, Error> {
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

    /// The source that may be shown beside an item, or the reason that none may.
    pub fn source_of(&self, item: &Item) -> Result<Arc<Source>, Error> {
        self.source(&item.source().map_err(Error::of_source)?.source_id)
    }

    /// As [`Matter::source`], but closed when the caller is done, so that a batch does not push out what is being read.
    pub(crate) fn borrow_source(&self, source_id: &str) -> Result<Arc<Source>, Error> {
        let slot = lock(&self.sources).slots.entry(source_id.to_owned()).or_default().clone();
        let mut slot = lock(&slot);
        if let Some(source) = slot.upgrade() {
            self.run.source_fingerprint(source_id).map_err(Error::of_source)?;
            return Ok(source);
        }
        let file = self.run.read_source(source_id).map_err(Error::of_source)?;
        let source = Arc::new(self.engine.open(file).map_err(Error::of_source)?);
        *slot = Arc::downgrade(&source);
        Ok(source)
    }
}
