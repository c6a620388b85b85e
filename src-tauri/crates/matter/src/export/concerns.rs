//! Sorts a citation's concerns the way a client reads them: what is wrong, what is unchecked, what is only in doubt.

use report::Gravity;

use super::compose::Composer;
use super::reasons::{cause, told};
use crate::{Attention, Concern, Exhibit, Finding, Item, Verdict};

const REVIEWER: &str = "Found by the reviewer";
const CITE_CHECK: &str = "From the cite-check";
const CITELIGHT: &str = "Found by Citelight";

impl Composer<'_> {
    pub fn concerns(&self, item: &Item, exhibit: &Exhibit) -> Vec<report::Concern> {
        let decision = exhibit.standing.verdict.as_ref().map(|signed| &signed.value);
        let verdict = decision.map(|decision| decision.verdict);
        let is_accepted = !exhibit.capture.record.images().is_empty();
        let shown = |Attention { concern, reason }| {
            let (gravity, finder) = weigh(concern, verdict);
            let (label, detail) = match decision.filter(|_| finder == REVIEWER) {
                // The reviewer's own words say more than the verdict's general meaning.
                Some(own) if own.reason.is_some() || own.client_note.is_some() => {
                    (own.verdict.label(), self.optional(&own.reason))
                }
                Some(own) => (own.verdict.label(), Some(self.safe(&reason))),
                None => (label(concern, item), Some(self.safe(detail(concern, &reason, &exhibit.capture.finding)))),
            };
            report::Concern {
                gravity,
                rank: rank(concern, verdict),
                label: label.into(),
                finder: finder.into(),
                detail,
            }
        };
        let concerns = self.matter.status(item).concerns.into_iter();
        let mut concerns: Vec<_> =
            concerns.filter(|it| it.concern != Concern::AwaitsAcceptance || !is_accepted).map(shown).collect();
        concerns.sort_by_key(|concern| (concern.gravity, concern.rank));
        concerns
    }
}

fn detail(concern: Concern, reason: &str, finding: &Finding) -> String {
    let lead = finding.reason.as_deref().and_then(|own| reason.strip_suffix(own));
    match (concern, lead.zip(told(finding))) {
        (Concern::Misquoted | Concern::QuotationUnchecked, _) => cause(reason).to_owned(),
        (_, Some((lead, told))) => format!("{lead}{told}"),
        (_, None) => reason.to_owned(),
    }
}

/// "The cite-check found a problem" would not tell a client which.
fn label(concern: Concern, item: &Item) -> &'static str {
    let decided_by =
        |field| concern == Concern::SourceIssue && item.assessment.decided_by.iter().any(|it| it.field == field);
    let kinds = [
        ("accuracy_of_source_characterization", "Source described unfairly"),
        ("accuracy_of_direct_quotation", "Quotation inaccurate or unfair"),
        ("pincite_accuracy", "Wrong pinpoint"),
    ];
    kinds.into_iter().find(|(field, _)| decided_by(*field)).map_or(concern.label(), |(_, label)| label)
}

/// A confirming verdict settles a doubt about the cite-check's evidence. It cannot mend a fault in the brief, such as a
/// misquotation or a wrong pinpoint.
fn weigh(concern: Concern, verdict: Option<Verdict>) -> (Gravity, &'static str) {
    use Concern::*;
    let unless_confirmed = |gravity| if verdict == Some(Verdict::Confirmed) { Gravity::Settled } else { gravity };
    match concern {
        AdverseVerdict if verdict == Some(Verdict::Unverifiable) => (Gravity::Unchecked, REVIEWER),
        TopTierVerdict | AdverseVerdict => (Gravity::Problem, REVIEWER),
        PossiblyInvented | SourceIssue => (Gravity::Problem, CITE_CHECK),
        Misquoted => (Gravity::Problem, CITELIGHT),
        ExcerptNotInSource => (unless_confirmed(Gravity::Problem), CITELIGHT),
        InvalidRecord | SourceNotSupplied => (Gravity::Unchecked, CITE_CHECK),
        Unverified => (unless_confirmed(Gravity::Unchecked), CITE_CHECK),
        ExcerptNotSought => (unless_confirmed(Gravity::Unchecked), CITELIGHT),
        QuotationUnchecked => (unless_confirmed(Gravity::Unchecked), CITELIGHT),
        SourceChanged | StaleVerdict | LinkContradicted => (Gravity::Doubt, CITELIGHT),
        ExcerptDiffers | ExcerptRepeats | QuotationCutShort | LocatorDisagrees | AwaitsAcceptance | DoubtfulText => {
            (unless_confirmed(Gravity::Doubt), CITELIGHT)
        }
    }
}

/// The window's order, but for two things: the top-tier verdicts are told apart, and the reason that a citation is
/// unverifiable comes before the bare verdict.
fn rank(concern: Concern, verdict: Option<Verdict>) -> u8 {
    match (concern, verdict) {
        (Concern::TopTierVerdict, Some(Verdict::Misrepresented)) => 0,
        (Concern::AdverseVerdict, Some(Verdict::Unverifiable)) => u8::MAX,
        _ => concern as u8 + 1,
    }
}
