//! Where each excerpt is in its source, found once and remembered.

use std::collections::HashMap;
use std::sync::Arc;

use handoff::{Authority, EvidenceId};

use crate::{Error, Finding, Item, Matter, Outcome, Source, Watch, lock};

pub(crate) type Findings = HashMap<EvidenceId, Arc<Finding>>;

impl Matter {
    /// Seeks the item's excerpt, unless that has been done and the file is still the same.
    pub fn finding(&self, item: &Item, watch: &Watch) -> Result<Arc<Finding>, Error> {
        let source_id = capturable(item).map(|authority| &authority.source_id).map_err(Error::of_source);
        // A file that could not be opened is tried again, as the cause may have passed.
        let known = self.known_finding(item).filter(|finding| finding.outcome != Outcome::NotAttempted);
        if let (Some(known), Ok(source_id)) = (known, &source_id)
            && self.run.source_fingerprint(source_id).is_ok()
        {
            return Ok(known);
        }
        let source = source_id.and_then(|id| self.source(id)).map_err(|error| error.to_string());
        self.remember(item, seek(item, source.as_deref().map_err(String::as_str), watch), watch)
    }

    /// What is known without reading anything. None until the excerpt has been sought.
    pub fn known_finding(&self, item: &Item) -> Option<Arc<Finding>> {
        match capturable(item) {
            Ok(_) => lock(&self.findings).get(&item.id).cloned(),
            Err(reason) => Some(Arc::new(Finding::unsought(model::ExcerptReason::Unreadable(reason.into())))),
        }
    }

    /// Seeks every excerpt not yet sought, calling `found` from any thread as each becomes known.
    pub fn seek_all(&self, watch: &Watch, found: impl Fn(&Item) + Sync) -> Result<(), Error> {
        self.seek_where(|_| true, watch, found)
    }

    /// As [`Matter::seek_all`], but leaves every source that may need OCR, whose minutes would hold up the rest.
    pub fn seek_unscanned(&self, watch: &Watch) -> Result<(), Error> {
        self.seek_where(|source| source.text().unread_pages().is_empty(), watch, |_| ())
    }

    fn seek_where(
        &self,
        wanted: impl Fn(&Source) -> bool + Sync,
        watch: &Watch,
        found: impl Fn(&Item) + Sync,
    ) -> Result<(), Error> {
        let items: Vec<_> = self.run.items().iter().filter(|item| self.known_finding(item).is_none()).collect();
        let work = |item: &&Item, source: Result<&Source, &str>| {
            if source.is_ok_and(|source| !wanted(source)) {
                return;
            }
            if self.known_finding(item).is_some() || self.remember(item, seek(item, source, watch), watch).is_ok() {
                found(item);
            }
        };
        self.walk("Finding excerpts", &items, |item| capturable(item), watch, work).map(drop)
    }

    /// A search that was cancelled may have missed the passage, so it is never kept.
    pub(crate) fn remember(&self, item: &Item, finding: Finding, watch: &Watch) -> Result<Arc<Finding>, Error> {
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let finding = Arc::new(finding);
        lock(&self.findings).insert(item.id.clone(), finding.clone());
        Ok(finding)
    }
}

pub(crate) fn capturable(item: &Item) -> Result<&Authority, &str> {
    item.capturable().map(|(authority, _)| authority)
}

fn seek(item: &Item, source: Result<&Source, &str>, watch: &Watch) -> Finding {
    match (item.capturable(), source) {
        (Ok((_, excerpt)), Ok(source)) => source.seek(excerpt, item.locator(), watch),
        (Err(reason), _) | (_, Err(reason)) => Finding::unsought(model::ExcerptReason::Unreadable(reason.into())),
    }
}
