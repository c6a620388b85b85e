//! Runs a quotation check on an open source: its text layer first, then any scanned pages.

use model::Explanation;
use quotes::{QuotationFinding, QuotationOutcome, Searched};

use crate::{Source, Watch};

/// `near` is an offset in the text layer.
pub(crate) fn check_in(
    source: &Source,
    near: Option<usize>,
    watch: &Watch,
    check: impl Fn(&Searched) -> QuotationFinding,
) -> QuotationFinding {
    // A page that cannot be drawn cannot show that its words are visible.
    let visible = |passage: &_| logged(source.visible(passage));
    let finding = check(&Searched { text: source.text(), visible: &visible, near });
    if finding.outcome != QuotationOutcome::Mismatch {
        return finding;
    }
    if finding.passage.as_ref().is_some_and(|passage| passage.suspect_font) {
        return finding.doubted(look("The file's text differs from the quotation, but its font is unreliable."));
    }
    let scanned = match source.recognised(watch) {
        Ok(None) => return finding,
        Ok(Some(text)) => check(&Searched::whole(&text)),
        Err(error) => {
            return finding
                .doubted(error.explain().after("The quotation may be on a page with no text that can be searched."));
        }
    };
    if scanned.is_faithful() {
        scanned.explained(look("The words were recognised in a scan, and OCR can misread."))
    } else if scanned.is_close() || (scanned.passage.is_some() && finding.passage.is_none()) {
        scanned.doubted(look("The closest passage is in a scan, and differs as OCR reads it."))
    } else {
        finding
    }
}

fn look(cause: &str) -> Explanation {
    Explanation::new(cause, "Look at the page.")
}

pub(crate) fn logged(visible: Result<bool, capture::Error>) -> bool {
    visible.unwrap_or_else(|error| {
        tracing::warn!(%error, "a passage could not be drawn, so it counts as hidden");
        false
    })
}
