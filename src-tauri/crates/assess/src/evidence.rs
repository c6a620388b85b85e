//! What an assessment is made from.

use model::{ExcerptReason, Explanation, Flag, Ground, LinkStatus, MatchKind, Outcome, Part, Verdict};
use quotes::{QuotationFinding, QuotationOutcome};

use crate::{Concern, Gravity};

/// What Citelight has found in the source so far.
#[derive(Clone, Debug, Default)]
pub struct Evidence<'a> {
    /// None until it has been sought.
    pub excerpt: Option<Sought<'a>>,
    /// None until they have been checked.
    pub quotations: Option<&'a [QuotationFinding]>,
    /// None until the quotations have been checked.
    pub cited_page: Option<&'a CitedPage>,
    pub file: FileState,
}

/// What the source has at the brief's own pinpoint.
#[derive(Clone, Debug, Default)]
pub struct CitedPage {
    pub flag: Option<Flag>,
    /// What a verdict can stand on with no words located.
    pub ground: Option<Ground>,
}

impl CitedPage {
    /// A quotation that was located says all that there is to say of the pinpoint.
    pub fn tested_by(self, quotations: &[QuotationFinding]) -> Self {
        let is_tested = quotations.iter().any(|it| it.pinpoint_agrees.is_some() || !it.flags.is_empty());
        Self { flag: self.flag.filter(|_| !is_tested), ..self }
    }
}

#[derive(Clone, Debug)]
pub struct Sought<'a> {
    pub outcome: Outcome,
    pub why: Option<&'a ExcerptReason>,
    /// The source's own words, where it was located.
    pub words: Option<&'a str>,
    pub pinpoint_agrees: Option<bool>,
    pub warnings: &'a [String],
}

#[derive(Clone, Debug, Default)]
pub enum FileState {
    /// Or not read yet.
    #[default]
    Sound,
    ChangedSinceCheck(Explanation),
    /// It was replaced or removed while the matter was open.
    ChangedWhileOpen(Explanation),
}

/// The entries that count.
#[derive(Clone, Debug, Default)]
pub struct Entries<'a> {
    pub verdict: Option<Verdict>,
    /// The verdict was given without the brief's sentence in its basis.
    pub verdict_ignores_sentence: bool,
    /// A verdict that no longer counts, with what has changed.
    pub out_of_date: Option<(Verdict, Vec<Part>)>,
    pub has_pin: bool,
    /// One that the next verdict would keep.
    pub has_stale_pin: bool,
    /// With the source's words as they were shown.
    pub acceptances: Vec<(MatchKind, &'a str)>,
    /// Accepted whatever their words, for one export.
    pub accepted_kinds: Vec<MatchKind>,
    pub link: Option<LinkFinding>,
    /// The verdict says that there is no such authority.
    pub does_not_exist: bool,
    pub fix: Option<EnteredFix<'a>>,
    pub has_query: bool,
    /// A citator's result that is less than good: its concern, and its words.
    pub treatment: Option<(Concern, String)>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct EnteredFix<'a> {
    pub is_marked_done: bool,
    /// A later draft has the very words that it asks for.
    pub is_made: bool,
    /// It was Citelight's proposal, and the words have changed since in some other way.
    pub is_proposal_reworded: bool,
    pub swaps: &'a [(String, String)],
}

#[derive(Clone, Copy, Debug)]
pub struct LinkFinding {
    pub status: LinkStatus,
    pub dead: bool,
}

impl LinkFinding {
    pub fn concern(self) -> Option<Concern> {
        match self.status {
            LinkStatus::Contradicted => Some(Concern::LinkContradicted),
            _ if self.dead => Some(Concern::LinkDead),
            LinkStatus::UnverifiedSuspicious => Some(Concern::LinkSuspicious),
            LinkStatus::Verified | LinkStatus::UnverifiedButPlausible => None,
        }
    }

    pub fn label(self) -> &'static str {
        self.concern().map_or(self.status.label(), Concern::label)
    }

    /// A page that could not be reached is unchecked, though that is no concern about the citation.
    pub fn gravity(self) -> Option<Gravity> {
        let unreached = (self.status != LinkStatus::Verified).then_some(Gravity::Unchecked);
        self.concern().map(|concern| concern.weight().0).or(unreached)
    }
}

pub(crate) fn quotation_concern(quotation: &QuotationFinding) -> Option<Concern> {
    match quotation.outcome {
        QuotationOutcome::Mismatch => Some(Concern::Misquoted),
        QuotationOutcome::Unresolved => Some(Concern::QuotationUnchecked),
        _ => quotation.context.as_ref().map(|_| Concern::QuotationCutShort),
    }
}

/// Of one quotation by itself, whatever the verdict.
pub fn quotation_gravity(quotation: &QuotationFinding) -> Option<Gravity> {
    quotation_concern(quotation).map(|concern| concern.weight().0)
}

/// A match that a person has yet to accept.
#[derive(Clone, Debug, PartialEq)]
pub struct Unaccepted {
    pub kind: MatchKind,
    pub words: String,
    /// Otherwise it is one of the brief's quotations.
    pub is_excerpt: bool,
}

/// An acceptance is of the words that the reviewer saw, which another version of the OCR engine may read differently.
pub(crate) fn unaccepted(evidence: &Evidence, entries: &Entries) -> Vec<Unaccepted> {
    let mut matches = Vec::new();
    if let Some(Sought { outcome, words: Some(words), .. }) = &evidence.excerpt {
        let kind = match outcome {
            Outcome::Typographic => Some(MatchKind::Typographic),
            Outcome::Ocr => Some(MatchKind::Ocr),
            _ => None,
        };
        matches.extend(kind.map(|kind| Unaccepted { kind, words: (*words).to_owned(), is_excerpt: true }));
    }
    for quotation in evidence.quotations.unwrap_or_default().iter().filter(|it| it.is_faithful()) {
        if let Some(passage) = quotation.passage.as_ref().filter(|passage| passage.recognised) {
            matches.push(Unaccepted { kind: MatchKind::Ocr, words: passage.words.clone(), is_excerpt: false });
        }
    }
    matches.retain(|found| !entries.accepts(found));
    matches
}

impl Entries<'_> {
    /// A quotation that lies within an accepted excerpt has been compared with the page too.
    fn accepts(&self, found: &Unaccepted) -> bool {
        let covers = |words: &str| if found.is_excerpt { words == found.words } else { words.contains(&found.words) };
        self.accepted_kinds.contains(&found.kind)
            || self.acceptances.iter().any(|(kind, words)| *kind == found.kind && covers(words))
    }
}
