//! Citelight's own findings on a citation: its quotations and its link.

use assess::{Concern, Gravity};
use model::{Citation, LinkStatus};
use quotes::{QuotationFinding, QuotationOutcome};
use report::{Finding, Key, Redline};
use review::{LinkCheck, Signed};

use super::Composer;
use crate::Examined;

impl Composer<'_> {
    /// Where the excerpt is hidden, a finding gives its outcome and no words, since they may be the excerpt's.
    pub fn findings(
        &self,
        Examined { citation, exhibit, quotations, withheld, assessment, .. }: &Examined,
    ) -> Vec<Finding> {
        // With no source there is nothing to say of a quotation that the brief's own sentence does not show.
        let quotations = quotations.iter().filter(|_| citation.source().is_ok() || !citation.is_in_open_brief());
        let quotations = quotations.map(|it| (self.quotation(citation, it), it.concealed));
        let link = exhibit.standing.link_check.iter().map(|signed| (self.link(signed), false));
        let mut findings = Vec::new();
        for (mut finding, is_concealed) in quotations.chain(link) {
            if withheld.is_some() || is_concealed {
                finding =
                    Finding { words: None, redline: None, remarks: vec!["The words are withheld.".into()], ..finding };
            }
            if assessment
                .concerns
                .iter()
                .any(|it| it.label == finding.heading.as_str() && it.gravity == Gravity::Settled)
            {
                finding.gravity = Some(Gravity::Settled);
            }
            findings.push(finding);
        }
        // The brief's sentence gives the words.
        if let ([only], true) = (findings.as_mut_slice(), citation.is_in_open_brief())
            && only.key == Key::FaithfulQuotation
        {
            only.words = None;
        }
        findings
    }

    fn quotation(&self, citation: &Citation, quotation: &QuotationFinding) -> Finding {
        let outcome = quotation.outcome;
        let redline =
            Redline::new(&self.scrubber, "brief", &quotation.redline).filter(|_| outcome != QuotationOutcome::Match);
        // With no source, the citation has already given the reason.
        let reason = quotation.why.as_ref().filter(|_| citation.source().is_ok());
        let explained = [reason.map(|why| self.safe(&why.cause)), self.optional(&quotation.context)];
        let is_cut_short = quotation.cut_short && quotation.is_faithful();
        Finding {
            heading: if is_cut_short { Concern::QuotationCutShort.label() } else { outcome.label() }.into(),
            gravity: assess::quotation_gravity(quotation),
            key: match outcome {
                QuotationOutcome::Mismatch => Key::Misquotation,
                QuotationOutcome::Unresolved => Key::UncheckedQuotation,
                _ => Key::FaithfulQuotation,
            },
            words: self.scrubber.optional(Some(&quotation.quote)).filter(|_| redline.is_none()),
            redline,
            remarks: explained.into_iter().flatten().collect(),
        }
    }

    fn link(&self, signed: &Signed<LinkCheck>) -> Finding {
        let check = &signed.value;
        let finding = assess::LinkFinding { status: check.status, dead: check.dead };
        let audit = format!(
            "Citelight’s link audit, {}. A linked page is another version of the source, not the supplied file.",
            self.date(signed.time)
        );
        Finding {
            heading: finding.label().into(),
            gravity: finding.gravity(),
            key: if check.status == LinkStatus::Verified { Key::SoundLink } else { Key::DoubtfulLink },
            words: Some(self.safe(&check.evidence)),
            redline: None,
            remarks: vec![self.seen(audit)],
        }
    }
}
