//! Hands what is known of a citation to `assess`.

use std::sync::Arc;

use assess::{Assessment, Concern, EnteredFix, Entries, Evidence, FileState, LinkFinding, Scope, Sought, Tally};
use model::{Citation, MatchKind};
use review::{FixProgress, Grade, Standing};

use crate::{Accepted, Finding, Matter, QuotationFinding};

/// A citation with all that stands beside the cite-check's findings.
#[derive(Clone, Debug)]
pub struct Assessed<'a> {
    pub citation: &'a Citation,
    /// None until the excerpt has been sought.
    pub finding: Option<Arc<Finding>>,
    /// None until they have been checked.
    pub quotations: Option<Vec<QuotationFinding>>,
    pub standing: Standing,
    pub assessment: Assessment,
}

impl Matter {
    /// From what has been found so far. [`Matter::survey`] finds the rest.
    pub fn assess<'a>(&self, citation: &'a Citation) -> Assessed<'a> {
        let (finding, standing) = (self.known_finding(citation), self.known_standing(citation));
        let quotations = self.known_quotations(citation).map(|row| row.quotations);
        let assessment =
            self.assessment(citation, finding.as_deref(), quotations.as_deref(), &standing, Accepted::default());
        Assessed { citation, finding, quotations, standing, assessment }
    }

    pub fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        self.contents().citations().for_each(|citation| tally.add(&self.assess(citation).assessment));
        tally
    }

    pub fn scope(&self) -> Scope {
        Scope {
            is_valid: self.contents().is_valid(),
            is_covered: self.contents().is_covered(),
            unpaired_quotations: self.unpaired_places().len(),
            needs_verdicts: self.contents().origin.is_brief(),
            is_of_earlier_draft: self.run.has_brief_changed,
        }
    }

    pub(crate) fn assessment(
        &self,
        citation: &Citation,
        finding: Option<&Finding>,
        quotations: Option<&[QuotationFinding]>,
        standing: &Standing,
        accepted: Accepted,
    ) -> Assessment {
        let (cited_page, file) = (self.known_cited_page(citation), self.file_state(citation));
        let evidence = Evidence { excerpt: finding.map(sought), quotations, cited_page: cited_page.as_ref(), file };
        assess::assess(citation, &evidence, &entries(standing, accepted))
    }

    pub(crate) fn file_state(&self, citation: &Citation) -> FileState {
        let Ok(authority) = citation.source() else { return FileState::Sound };
        match (self.run.shelf().change(&authority.id()), self.run.known_change(authority)) {
            (Some(change), _) => FileState::ChangedWhileOpen(change.explain()),
            (None, Some(change)) => FileState::ChangedSinceCheck(change),
            (None, None) => FileState::Sound,
        }
    }
}

fn sought(finding: &Finding) -> Sought<'_> {
    Sought {
        outcome: finding.outcome,
        why: finding.why.as_ref(),
        words: finding.passage.as_ref().map(|passage| passage.words.as_str()),
        pinpoint_agrees: finding.locator_agrees,
        warnings: &finding.warnings,
    }
}

fn entries(standing: &Standing, accepted: Accepted) -> Entries<'_> {
    let kinds = [(MatchKind::Typographic, accepted.typographic), (MatchKind::Ocr, accepted.ocr)];
    let changed = || standing.changes.iter().map(|change| change.part).collect();
    Entries {
        verdict: standing.verdict.as_ref().map(|signed| signed.value.verdict),
        verdict_ignores_sentence: standing.verdict_ignores_sentence,
        out_of_date: standing.stale_verdict.as_ref().map(|signed| (signed.value.verdict, changed())),
        has_pin: !standing.pins.is_empty(),
        has_stale_pin: !standing.stale_pins.is_empty(),
        acceptances: standing.acceptances.iter().map(|it| (it.value.kind, it.value.words.as_str())).collect(),
        accepted_kinds: kinds.into_iter().filter(|(_, is_accepted)| *is_accepted).map(|(kind, _)| kind).collect(),
        link: standing.link_check.as_ref().map(|it| LinkFinding { status: it.value.status, dead: it.value.dead }),
        does_not_exist: standing.verdict.as_ref().is_some_and(|signed| signed.value.does_not_exist),
        fix: standing.fix.as_ref().map(|fix| EnteredFix {
            is_marked_done: fix.value.done,
            is_made: standing.fix_progress == FixProgress::Made,
            is_proposal_reworded: fix.value.is_proposed && standing.fix_progress == FixProgress::Reworded,
            swaps: &fix.value.swaps,
        }),
        has_query: standing.query.as_ref().is_some_and(|query| !query.value.answered),
        treatment: standing.treatment.as_ref().and_then(|signed| match signed.value.grade {
            Grade::Good => None,
            Grade::Caution => Some((Concern::CautionTreatment, signed.value.words())),
            Grade::Negative => Some((Concern::NegativeTreatment, signed.value.words())),
        }),
    }
}
