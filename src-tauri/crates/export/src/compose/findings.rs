//! Citelight's own findings on a citation: its quotations and its link.

use model::Citation;
use quotes::{QuotationFinding, QuotationOutcome};
use report::{Finding, Redline};
use review::{LinkCheck, Signed};

use super::{Composer, date};
use crate::Examined;

impl Composer<'_> {
    /// Where the excerpt is hidden, a finding gives its outcome and no words, since they may be the excerpt's.
    pub fn findings(&self, Examined { citation, exhibit, quotations, withheld, .. }: &Examined) -> Vec<Finding> {
        let quotations = quotations.iter().map(|it| (self.quotation(citation, it), it.concealed));
        let link = exhibit.standing.link_check.iter().map(|signed| (self.link(signed), false));
        let bare = |finding| Finding { redline: None, remarks: vec!["The words are withheld.".into()], ..finding };
        quotations
            .chain(link)
            .map(|(it, concealed)| if withheld.is_some() || concealed { bare(it) } else { it })
            .collect()
    }

    fn quotation(&self, citation: &Citation, quotation: &QuotationFinding) -> Finding {
        let outcome = quotation.outcome;
        let redline =
            Redline::new(&self.scrubber, "brief", &quotation.redline).filter(|_| outcome != QuotationOutcome::Match);
        let words = (redline.is_none() && !quotation.quote.is_empty())
            .then(|| self.safe(format!("The brief quotes: “{}”", quotation.quote)));
        // With no source, the citation has already given the reason.
        let reason = quotation.why.as_ref().filter(|_| citation.source().is_ok());
        let explained = [reason.map(|why| self.safe(&why.cause)), self.optional(&quotation.context)];
        let but = if quotation.cut_short && quotation.is_faithful() { ", but may be cut short" } else { "" };
        Finding {
            heading: self.safe(format!("Citelight’s check: {}{but}", outcome.label().to_lowercase())),
            gravity: assess::quotation_gravity(quotation),
            redline,
            remarks: words.into_iter().chain(explained.into_iter().flatten()).collect(),
        }
    }

    fn link(&self, signed: &Signed<LinkCheck>) -> Finding {
        let check = &signed.value;
        let finding = assess::LinkFinding { status: check.status, dead: check.dead };
        Finding {
            heading: self.safe(format!(
                "Citelight’s link audit, {}: {}",
                date(signed.time),
                finding.label().to_lowercase()
            )),
            gravity: finding.gravity(),
            redline: None,
            remarks: vec![
                self.safe(&check.evidence),
                "A linked page is another version of the source, not the supplied file.".into(),
            ],
        }
    }
}
