//! The strict check for research notes, which allows no alteration.

use locate::Folding;

use crate::check::{Searched, concealed, keeps_words_whole};
use crate::finding::{QuotationFinding, QuotationOutcome};
use crate::judge::lost_ligature;

const LAYOUT_ONLY: Folding = Folding { quote_style: true, compatibility: true, ..Folding::NONE };

pub fn check_verbatim(quote: &str, source: &Searched) -> QuotationFinding {
    let quote = quote.split_whitespace().collect::<Vec<_>>().join(" ");
    let bare = |outcome, reason: Option<&str>| QuotationFinding::bare(&quote, outcome, reason.map(Into::into));
    let mut found = source.text.find(&quote, LAYOUT_ONLY);
    found.retain(|passage| keeps_words_whole(source.text, passage));
    if let Some(passage) = found.iter().find(|passage| (source.visible)(passage)) {
        return QuotationFinding { passage: Some(passage.clone()), ..bare(QuotationOutcome::Match, None) };
    }
    if !found.is_empty() {
        return concealed(&quote);
    }
    match source.text.closest(&quote).filter(|miss| (source.visible)(&miss.passage)) {
        Some(miss) => {
            let finding = match lost_ligature(&miss) {
                Some(doubt) => QuotationFinding::unresolved(&quote, doubt),
                None => bare(QuotationOutcome::Mismatch, Some("The quotation is not verbatim.")),
            };
            QuotationFinding { redline: miss.difference, passage: Some(miss.passage), is_close: true, ..finding }
        }
        None => bare(QuotationOutcome::Mismatch, Some("These words are not in the source.")),
    }
}
