//! Runs a quotation check on an open source: its text layer first, then any scanned pages.

use capture::Shown;
use model::{Explanation, has_marks};
use quotes::{QuotationFinding, QuotationOutcome, Searched};

use crate::{Source, Watch};

/// `near` is an offset in the text layer. The marks of a `quote` may stand for a bar in the source.
pub fn check_in(
    source: &Source,
    quote: &str,
    near: Option<usize>,
    watch: &Watch,
    check: impl Fn(&Searched) -> QuotationFinding,
) -> QuotationFinding {
    // A page that cannot be drawn cannot show that its words are visible.
    let show =
        |passage: &_| logged(if has_marks(quote) { source.show_across_ink(passage) } else { source.show(passage) });
    let visible = |passage: &_| show(passage).is_some();
    let finding = check(&Searched { text: source.text(), visible: &visible, near });
    if finding.outcome != QuotationOutcome::Mismatch {
        return finding;
    }
    if finding.passage.as_ref().is_some_and(|passage| passage.suspect_font) {
        return finding.doubted(look("The file's text differs from the quotation, but its font is unreliable."));
    }
    if let Err(error) = source.check_whole() {
        return finding.doubted(error.explain());
    }
    let mut scanned = match source.recognised(watch) {
        Ok(None) => return finding,
        Ok(Some(text)) => check(&Searched { text: &text, visible: &visible, near: None }),
        Err(error) => {
            return finding
                .doubted(error.explain().after("The quotation may be on a page with no text that can be searched."));
        }
    };
    // On a skewed scan the words are not printed where OCR's straightened page has them.
    scanned.passage = scanned.passage.as_ref().and_then(show).map(Shown::into_passage);
    if scanned.is_faithful() {
        scanned.explained(look("The words were recognised in a scan, and OCR can misread."))
    } else if scanned.concealed {
        scanned
    } else if scanned.is_close() || (scanned.passage.is_some() && finding.passage.is_none()) {
        scanned.doubted(look("The closest passage is in a scan, and differs as OCR reads it."))
    } else {
        finding
    }
}

fn look(cause: &str) -> Explanation {
    Explanation::new(cause, "Look at the page.")
}

/// The default is `false` or `None`.
pub fn logged<T: Default>(shown: Result<T, capture::Error>) -> T {
    shown.unwrap_or_else(|error| {
        tracing::warn!(%error, "a passage could not be drawn, so it counts as hidden");
        T::default()
    })
}
