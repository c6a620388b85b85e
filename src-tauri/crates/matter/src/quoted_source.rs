//! Runs a quotation check on an open source: its text layer first, then any scanned pages.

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
    let visible = |passage: &_| source.visible(passage).unwrap_or(false);
    let finding = check(&Searched { text: source.text(), visible: &visible, near });
    if finding.outcome != QuotationOutcome::Mismatch {
        return finding;
    }
    if finding.passage.as_ref().is_some_and(|passage| passage.suspect_font) {
        return finding
            .doubted("The file's text differs from the quotation, but its font is unreliable. Look at the page.");
    }
    let scanned = match source.recognised(watch) {
        Ok(None) => return finding,
        Ok(Some(text)) => check(&Searched::whole(&text)),
        Err(error) => {
            return finding
                .doubted(format!("The quotation may be on a page with no text that can be searched. {error}"));
        }
    };
    if scanned.is_faithful() {
        scanned.explained("The words were recognised in a scan, and OCR can misread. Look at the page.")
    } else if scanned.is_close() || (scanned.passage.is_some() && finding.passage.is_none()) {
        scanned.doubted("The closest passage is in a scan, and differs as OCR reads it. Look at the page.")
    } else {
        finding
    }
}
