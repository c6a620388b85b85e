//! Seeks an excerpt that the text layer lacks in the pictures of the pages.

use std::sync::Arc;

use locate::{Located, Locator};
use model::{ExcerptReason, ExcerptWarning};

use crate::seek::pages;
use crate::{Error, Finding, Outcome, Source, Text, Watch};

impl Source {
    /// `missed` is what the text layer gave: a near miss, or nothing.
    pub(crate) fn judge_miss(
        &self,
        missed: Located,
        excerpt: &str,
        locator: &Locator,
        watch: &Watch,
    ) -> Result<Finding, Error> {
        let (likely, all) = (self.likely_pages(&missed, locator), self.recogniser.worth_reading());
        if likely.is_empty() && all.is_empty() {
            return self.conclude_from_layer(missed, self.recogniser.layered(), watch);
        }
        let (text, scanned) = match self.locate_in_scans(excerpt, locator, &likely, &all, watch) {
            Ok(found) => found,
            Err(error @ (Error::NoTesseract | Error::OcrFailed(_))) => return self.without_ocr(missed, &error, watch),
            Err(error) => return Err(error),
        };
        let mut unread = self.recogniser.layered();
        unread.retain(|page| !likely.contains(page) && all.binary_search(page).is_err());
        match (&scanned, &missed) {
            (Located::Absent, Located::Absent) if unread.is_empty() => {
                Ok(Finding::new(Outcome::Absent, Some(ExcerptReason::AbsentFromScan { pages: pages(&all) })))
            }
            (Located::Absent, _) => self.conclude_from_layer(missed, unread, watch),
            (Located::Near(read), Located::Near(near)) if read.similarity <= near.similarity => {
                self.conclude_from_layer(missed, unread, watch)
            }
            _ if self.misreads_print(&scanned, &missed)? => self.conclude_from_layer(missed, unread, watch),
            _ => self.conclude(&text, scanned, watch),
        }
    }

    /// The scanned pages that the locator names, or on which the text layer nearly has the excerpt.
    fn likely_pages(&self, missed: &Located, locator: &Locator) -> Vec<u32> {
        let mut likely = locator.pages(&self.text);
        if let Located::Near(near) = missed {
            likely.extend(near.passage.places.iter().map(|place| place.page));
        }
        likely.retain(|page| self.recogniser.can_read(*page));
        likely.sort_unstable();
        likely.dedup();
        likely
    }

    /// One occurrence on a likely page is settled whatever the other pages hold, so those need not be read.
    fn locate_in_scans(
        &self,
        excerpt: &str,
        locator: &Locator,
        likely: &[u32],
        all: &[u32],
        watch: &Watch,
    ) -> Result<(Arc<Text>, Located), Error> {
        let is_within = likely.iter().all(|page| all.binary_search(page).is_ok());
        if !likely.is_empty() && likely.len() < all.len() {
            let text = self.recognise(likely, watch)?;
            if let found @ Located::Found { .. } = text.locate(excerpt, locator) {
                return Ok((Arc::new(text), found));
            }
        }
        let text = match self.recognised(watch)? {
            Some(whole) if is_within => whole,
            _ => Arc::new(self.recognise(&[all, likely].concat(), watch)?),
        };
        let located = text.locate(excerpt, locator);
        Ok((text, located))
    }

    /// Where the page has real type, such as on a letterhead, the text layer is right and OCR is not.
    fn misreads_print(&self, scanned: &Located, missed: &Located) -> Result<bool, Error> {
        let (Located::Found { passage, .. }, Located::Near(near)) = (scanned, missed) else { return Ok(false) };
        let lines = |place: &crate::Place| place.highlights.iter().map(|line| (place.page, *line)).collect::<Vec<_>>();
        let printed: Vec<_> = near.passage.places.iter().flat_map(lines).collect();
        let overlaps =
            passage.places.iter().flat_map(lines).any(|(page, line)| {
                printed.iter().any(|(theirs, print)| *theirs == page && print.contains(line.center()))
            });
        let is_type = near.passage.places.iter().all(|place| !self.recogniser.is_unread(place.page));
        Ok(overlaps && is_type && self.show(&near.passage)?.is_some_and(|shown| shown.warnings().is_empty()))
    }

    fn without_ocr(&self, missed: Located, error: &Error, watch: &Watch) -> Result<Finding, Error> {
        tracing::warn!(%error, "scanned pages were not read");
        let textless = self.recogniser.textless();
        if !textless.is_empty() && matches!(missed, Located::Absent) {
            let why = ExcerptReason::Unsearchable { pages: pages(&textless), fault: error.explain() };
            return Ok(Finding::new(Outcome::NoText, Some(why)));
        }
        let mut finding = self.conclude_from_layer(missed, self.recogniser.layered(), watch)?;
        if !textless.is_empty() {
            finding.warn(ExcerptWarning::MayBeUnsearched { pages: pages(&textless) });
        }
        Ok(finding)
    }

    /// `unread` are the pages of which only the hidden layer was searched.
    fn conclude_from_layer(&self, missed: Located, unread: Vec<u32>, watch: &Watch) -> Result<Finding, Error> {
        let mut finding = self.conclude(&self.text, missed, watch)?;
        if !unread.is_empty() {
            finding.warn(ExcerptWarning::PicturesUnread { pages: pages(&unread) });
        }
        Ok(finding)
    }
}
