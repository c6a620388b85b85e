//! Where each excerpt is in its source, found once and remembered.

use std::collections::HashMap;
use std::sync::Arc;

use examine::check_in;
use model::{Citation, EvidenceId, ExcerptReason, Explanation, NoSource};
use quotes::Quotation;

use crate::{Error, Finding, Matter, Outcome, Quotations, Source, Watch, lock};

pub(crate) type Findings = HashMap<EvidenceId, Arc<Finding>>;

impl Matter {
    /// Seeks the citation's excerpt, unless that has been done and the file is still the same.
    pub fn finding(&self, citation: &Citation, watch: &Watch) -> Result<Arc<Finding>, Error> {
        let source_id = match citation.excerpt_source() {
            Ok(authority) => authority.id(),
            Err(why) => return Ok(Arc::new(Finding::unsought(ExcerptReason::NoSource(why)))),
        };
        self.look_at(&source_id);
        // A file that could not be opened is tried again, as the cause may have passed.
        if let Some(known) = self.known_finding(citation).filter(|finding| finding.outcome != Outcome::NotAttempted) {
            return Ok(known);
        }
        let source = self.keep_source(&source_id);
        if citation.is_shown_by_quotation {
            self.quotations_of(citation, watch)?;
        }
        self.remember(citation, self.seek(citation, source.as_deref(), watch), watch)
    }

    /// What is known without reading anything. None until the excerpt has been sought.
    pub fn known_finding(&self, citation: &Citation) -> Option<Arc<Finding>> {
        let why = match (citation.excerpt_source(), self.change_while_open(citation)) {
            (Err(why), _) => ExcerptReason::NoSource(why),
            (_, Some(change)) => ExcerptReason::Unreadable(change),
            (Ok(_), None) => return lock(&self.findings).get(&citation.id).cloned(),
        };
        Some(Arc::new(Finding::unsought(why)))
    }

    /// Why what was found in the citation's source no longer holds, if the file has been replaced or removed.
    pub(crate) fn change_while_open(&self, citation: &Citation) -> Option<Explanation> {
        Some(self.run.shelf().change(&citation.source().ok()?.id())?.explain())
    }

    /// Seeks every excerpt and quotation, scans last. After it no assessment is pending.
    pub fn survey(&self, watch: &Watch) -> Result<Quotations, Error> {
        let quotations = self.seek_everything(watch)?;
        self.look_for_hidden(watch)?;
        lock(&self.sources).close_lent();
        Ok(quotations)
    }

    pub(crate) fn seek_everything(&self, watch: &Watch) -> Result<Quotations, Error> {
        self.seek_unscanned(watch)?;
        let quotations = self.check_quotations(watch)?;
        self.seek_where(|_| true, watch, |_| ())?;
        Ok(quotations)
    }

    /// Seeks every excerpt but those in a source that may need OCR, whose minutes would hold up the rest.
    pub fn seek_unscanned(&self, watch: &Watch) -> Result<(), Error> {
        self.seek_where(|source| !source.may_need_ocr(), watch, |_| ())
    }

    /// Calls `found` from any thread as each excerpt becomes known.
    pub(crate) fn seek_where(
        &self,
        wanted: impl Fn(&Source) -> bool + Sync,
        watch: &Watch,
        found: impl Fn(&Citation) + Sync,
    ) -> Result<(), Error> {
        let can_be_sought = |it: &Citation| !it.is_shown_by_quotation || self.known_quotations(it).is_some();
        let citations = self.contents().citations();
        let unsought: Vec<_> = citations.filter(|it| self.known_finding(it).is_none() && can_be_sought(it)).collect();
        let work = |citation: &&Citation, source: Result<&Source, &ExcerptReason>| {
            if source.is_ok_and(|source| !wanted(source)) {
                return Ok(());
            }
            if self.known_finding(citation).is_none() {
                self.remember(citation, self.seek(citation, source, watch), watch)?;
            }
            found(citation);
            Ok(())
        };
        self.walk("Finding excerpts", &unsought, |citation| citation.excerpt_source(), watch, work)?
            .into_iter()
            .collect()
    }

    /// Keeps only what says something of the file. A search that was cancelled may have missed the passage.
    pub(crate) fn remember(&self, citation: &Citation, finding: Finding, watch: &Watch) -> Result<Arc<Finding>, Error> {
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        if let Some(why @ ExcerptReason::NoWorker(_)) = &finding.why {
            return Err(Error::unopened(why));
        }
        let finding = Arc::new(finding);
        if self.change_while_open(citation).is_none() {
            lock(&self.findings).insert(citation.id.clone(), finding.clone());
        }
        Ok(finding)
    }

    /// One that is shown by its quotation must have had its quotations checked.
    pub(crate) fn seek(&self, citation: &Citation, source: Result<&Source, &ExcerptReason>, watch: &Watch) -> Finding {
        match source {
            Ok(source) if citation.is_shown_by_quotation => self.longest_quotation(citation, source, watch),
            Ok(source) => match unmarked_excerpt(citation, source, watch) {
                Some(unmarked) => source.seek_unmarked(&unmarked, citation.pinpoint.as_deref(), watch),
                None => source.seek(citation.excerpt().unwrap_or_default(), citation.pinpoint.as_deref(), watch),
            },
            Err(why) => Finding::unsought(why.clone()),
        }
    }

    fn longest_quotation(&self, citation: &Citation, source: &Source, watch: &Watch) -> Finding {
        let quotations = self.known_quotations(citation).map(|row| row.quotations).unwrap_or_default();
        let located = quotations.iter().filter(|it| it.is_faithful()).filter_map(|it| Some((it, it.passage.as_ref()?)));
        match located.max_by_key(|(it, _)| it.quote.len()) {
            Some((it, passage)) => Finding { locator_agrees: it.pinpoint_agrees, ..source.finding_at(passage, watch) },
            None if quotations.is_empty() => Finding::unsought(ExcerptReason::NoSource(NoSource::NoQuotation)),
            None => Finding::unsought(ExcerptReason::NoSource(NoSource::QuotationNotFound)),
        }
    }
}

/// The source's own words, where a table's excerpt is a faithful quotation that is not in the source as typed.
pub(crate) fn unmarked_excerpt(citation: &Citation, source: &Source, watch: &Watch) -> Option<String> {
    let marked = citation.marked_excerpt()?;
    let as_typed = source.seek(marked, citation.pinpoint.as_deref(), watch);
    if !matches!(as_typed.outcome, Outcome::Near | Outcome::Absent) {
        return None;
    }
    let near = as_typed.near.filter(|miss| !miss.passage.recognised).map(|miss| miss.passage.start);
    let quotation = Quotation::new(marked, &citation.written);
    let finding = check_in(source, marked, near, watch, |it| quotation.check(it));
    finding.is_faithful().then_some(finding.passage?.words)
}
