//! Citelight's own findings on a citation: its quotations and its link.

use quotes::{QuotationFinding, QuotationOutcome};
use report::{Finding, Gravity, Redline};
use review::{LinkCheck, LinkStatus, Signed, Standing};

use super::compose::{Composer, date};
use super::reasons::cause;
use crate::Item;

impl Composer<'_> {
    /// Where the excerpt is hidden, a finding gives its outcome and no words, since they may be the excerpt's.
    pub fn findings(
        &self,
        item: &Item,
        quotations: &[QuotationFinding],
        standing: &Standing,
        is_hidden: bool,
    ) -> Vec<Finding> {
        let quotations = quotations.iter().map(|it| (self.quotation(item, it), it.concealed));
        let link = standing.link_check.iter().map(|signed| (self.link(signed), false));
        let bare = |finding| Finding { redline: None, remarks: vec!["The words are withheld.".into()], ..finding };
        quotations.chain(link).map(|(it, concealed)| if is_hidden || concealed { bare(it) } else { it }).collect()
    }

    fn quotation(&self, item: &Item, quotation: &QuotationFinding) -> Finding {
        let outcome = quotation.outcome;
        let redline =
            Redline::new(&self.scrubber, "brief", &quotation.redline).filter(|_| outcome != QuotationOutcome::Match);
        let words = (redline.is_none() && !quotation.quote.is_empty())
            .then(|| self.safe(format!("The brief quotes: “{}”", quotation.quote)));
        // With no source, the citation has already given the reason.
        let reason = quotation.reason.as_deref().filter(|_| item.source().is_ok());
        let explained = [reason.map(|reason| self.safe(cause(reason))), self.optional(&quotation.context)];
        let but = if quotation.cut_short && quotation.is_faithful() { ", but may be cut short" } else { "" };
        Finding {
            heading: self.safe(format!("Citelight’s check: {}{but}", outcome.label().to_lowercase())),
            gravity: match outcome {
                QuotationOutcome::Mismatch => Some(Gravity::Problem),
                QuotationOutcome::Unresolved => Some(Gravity::Unchecked),
                _ => quotation.cut_short.then_some(Gravity::Doubt),
            },
            redline,
            remarks: words.into_iter().chain(explained.into_iter().flatten()).collect(),
        }
    }

    fn link(&self, signed: &Signed<LinkCheck>) -> Finding {
        let check = &signed.value;
        Finding {
            heading: self.safe(format!(
                "Citelight’s link audit, {}: {}",
                date(signed.time),
                check.status.label().to_lowercase()
            )),
            gravity: match check.status {
                LinkStatus::Verified => None,
                LinkStatus::UnverifiedButPlausible => Some(Gravity::Unchecked),
                LinkStatus::Contradicted | LinkStatus::UnverifiedSuspicious => Some(Gravity::Doubt),
            },
            redline: None,
            remarks: vec![
                self.safe(&check.evidence),
                "A linked page is another version of the source, not the supplied file.".into(),
            ],
        }
    }
}
