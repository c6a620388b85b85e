//! A citation's concerns, worst first.

use model::{
    Citation, Correction, ExcerptReason, Explanation, Fault, Flag, FlagKind, Ground, MatchKind, NoSource, Outcome,
    Part, Support, Verdict,
};
use quotes::QuotationFinding;
use schemars::JsonSchema;
use serde::Serialize;

use crate::corrections::corrections;
use crate::evidence::{quotation_concern, unaccepted};
use crate::{Concern, Entries, Evidence, FileState, Footing, Gravity, LinkFinding, Sought, Unaccepted};

#[derive(Clone, Debug, PartialEq)]
pub struct Assessment {
    /// In order of rank. A verdict may settle one, and removes none.
    pub concerns: Vec<Attention>,
    pub verdict: Option<Verdict>,
    pub footing: Footing,
    /// What a verdict that needs a passage would stand on.
    pub ground: Option<Ground>,
    /// What Citelight proposes, whether or not a fix has been entered.
    pub corrections: Vec<Correction>,
    pub fix: Option<FixState>,
    /// One that is unanswered. Never for a client's eyes.
    pub has_query: bool,
    pub unaccepted: Vec<Unaccepted>,
    /// Its excerpt or quotations have not been sought, so there may be more concerns.
    pub is_pending: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FixState {
    Open,
    Done,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Attention {
    pub concern: Concern,
    pub gravity: Gravity,
    /// A few words, under which a summary counts it.
    pub label: &'static str,
    /// For the reviewer, with what to do. It holds no path and no private note.
    pub reason: String,
    /// For a client: what was found, without what to do about it.
    pub cause: String,
}

impl Assessment {
    /// That of its gravest concern.
    pub fn gravity(&self) -> Option<Gravity> {
        self.concerns.iter().map(|attention| attention.gravity).min()
    }

    /// Something is amiss and has no verdict, or a citation was confirmed though something about it is still open.
    pub fn needs_attention(&self) -> bool {
        let is_open = |it: &Attention| it.gravity != Gravity::Settled;
        // What a fix covers is the drafter's to do, and is counted among the fixes.
        let is_handed_on = |it: &Attention| {
            self.fix == Some(FixState::Open) && (it.concern.is_drafters() || it.concern == Concern::FixOpen)
        };
        match self.verdict {
            _ if self.has_query || self.has(Concern::NegativeTreatment) => true,
            None => !self.concerns.is_empty(),
            // Nothing that a reviewer can do lifts a change since the cite-check, and the verdict is on today's file.
            Some(Verdict::Confirmed) => {
                self.concerns.iter().any(|it| is_open(it) && !is_handed_on(it) && it.concern != Concern::SourceChanged)
            }
            Some(_) => self.concerns.iter().any(|it| it.concern == Concern::BriefChanged && is_open(it)),
        }
    }

    /// Those that are not the reviewer's own verdict or fix.
    pub fn findings(&self) -> impl Iterator<Item = &Attention> {
        use Concern::{AdverseVerdict, FixOpen, TopTierVerdict};
        self.concerns.iter().filter(|attention| !matches!(attention.concern, TopTierVerdict | AdverseVerdict | FixOpen))
    }

    /// The finding that a list shows. A problem is never hidden behind a doubt, nor anything open behind what is settled.
    pub fn lead(&self) -> Option<&Attention> {
        let problem = self.findings().find(|it| it.gravity == Gravity::Problem);
        problem.or_else(|| self.findings().find(|it| it.gravity != Gravity::Settled)).or_else(|| self.findings().next())
    }

    /// Its place in a queue, the lower the worse. Giving a verdict does not move it under the reviewer's hand.
    pub fn rank(&self) -> Option<Concern> {
        let worst = self.findings().next().or(self.concerns.first()).map(|worst| worst.concern);
        worst.into_iter().chain(self.has_query.then_some(Concern::QueryOpen)).min()
    }

    /// Gravest first, as a client reads them. The reason that a citation is unverifiable comes before the bare verdict.
    pub fn by_gravity(&self) -> Vec<(&Attention, u8)> {
        let rank = |attention: &Attention| match (attention.concern, self.verdict) {
            (Concern::DoesNotExist | Concern::NegativeTreatment, _) => attention.concern as u8,
            (Concern::TopTierVerdict, Some(Verdict::Misrepresented)) => Concern::TopTierVerdict as u8,
            (Concern::AdverseVerdict, Some(Verdict::Unverifiable)) => u8::MAX,
            (concern, _) => concern as u8 + 1,
        };
        let mut ranked: Vec<_> = self.concerns.iter().map(|attention| (attention, rank(attention))).collect();
        ranked.sort_by_key(|(attention, rank)| (attention.gravity, *rank));
        ranked
    }

    pub fn has(&self, concern: Concern) -> bool {
        self.concerns.iter().any(|attention| attention.concern == concern)
    }

    /// Whether the excerpt is a typographic or recognised match that nobody has accepted.
    pub fn awaits_acceptance(&self) -> bool {
        self.unaccepted.iter().any(|found| found.is_excerpt)
    }
}

pub fn assess(citation: &Citation, evidence: &Evidence, entries: &Entries) -> Assessment {
    let unaccepted = unaccepted(evidence, entries);
    let mut found = Concerns { citation, entries, all: Vec::new() };
    found.of_support();
    citation.flags.iter().for_each(|flag| found.of_flag(flag));
    found.of_changes(&evidence.file);
    // What was found in a file that has since been replaced says nothing of the new one.
    if !matches!(evidence.file, FileState::ChangedWhileOpen(_)) {
        if let Some(sought) = &evidence.excerpt {
            found.of_excerpt(sought, unaccepted.iter().find(|it| it.is_excerpt));
        }
        evidence.quotations.unwrap_or_default().iter().for_each(|quotation| found.of_quotation(quotation));
        evidence.cited_page.iter().flat_map(|page| &page.flag).for_each(|flag| found.of_flag(flag));
        if unaccepted.iter().any(|it| !it.is_excerpt) {
            let cause = "The quotation was found only in a picture of the page, and OCR can misread.";
            found.add(
                Concern::QuotationFromScan,
                Explanation::new(cause, "Compare it with the page, then accept the match."),
            );
        }
    }
    entries.link.into_iter().for_each(|link| found.of_link(link));
    found.of_verdict();
    if let Some((concern, words)) = &entries.treatment {
        found.add(*concern, words);
    }
    let corrections = corrections(citation, evidence);
    let fix = found.of_fix(&corrections, evidence.quotations.is_some());

    found.all.sort_by_key(|attention| attention.concern);
    found.all.dedup();
    Assessment {
        concerns: found.all,
        verdict: entries.verdict,
        footing: Footing::of(citation, evidence, entries),
        ground: crate::footing::ground(citation, evidence, entries),
        corrections,
        fix,
        has_query: entries.has_query,
        unaccepted,
        is_pending: evidence.excerpt.is_none() || evidence.quotations.is_none(),
    }
}

struct Concerns<'a> {
    citation: &'a Citation,
    entries: &'a Entries<'a>,
    all: Vec<Attention>,
}

impl Concerns<'_> {
    fn add(&mut self, concern: Concern, why: impl Into<Explanation>) {
        self.add_as(concern, why.into(), |_| ());
    }

    /// For a concern that is not quite as its kind usually is.
    fn add_as(&mut self, concern: Concern, why: Explanation, adjust: impl FnOnce(&mut Attention)) {
        let gravity = match concern.weight() {
            (_, true) if self.entries.verdict == Some(Verdict::Confirmed) => Gravity::Settled,
            (gravity, _) => gravity,
        };
        let mut attention =
            Attention { concern, gravity, label: concern.label(), reason: why.to_string(), cause: why.cause };
        adjust(&mut attention);
        self.all.push(attention);
    }

    fn of_support(&mut self) {
        let (citation, account) = (self.citation, &self.citation.account);
        if citation.is_missed {
            self.add(Concern::MissedByCiteCheck, "The brief has this citation, and the cite-check has no row for it.");
        }
        let Some(concern) = support_concern(citation) else { return };
        let is_lifted = matches!(concern, Concern::SourceNotSupplied | Concern::PossiblyInvented);
        if let Some(reviewer) = citation.source_added_by().filter(|_| is_lifted) {
            let cause =
                format!("{} {reviewer} has since supplied a copy, which the cite-check never saw.", account.reason);
            let is_settled = self.entries.verdict == Some(Verdict::Confirmed);
            return match concern {
                Concern::PossiblyInvented if !is_settled => self.add(concern, cause),
                _ => self.add(Concern::SourceAdded, cause),
            };
        }
        // "The cite-check found a problem" would not say which.
        let label = account.fault.map_or(concern.label(), Fault::label);
        self.add_as(concern, (&account.reason).into(), |it| it.label = label);
    }

    fn of_flag(&mut self, flag: &Flag) {
        // A cite-check's row has its own word on the pinpoint, and its own place for the excerpt.
        if flag.kind != FlagKind::PinpointUnchecked || self.citation.is_shown_by_quotation {
            self.add(flag.kind.into(), &flag.reason);
        }
    }

    /// Called last, since a fix answers the other concerns.
    fn of_fix(&mut self, corrections: &[Correction], is_checked: bool) -> Option<FixState> {
        let fix = self.entries.fix?;
        let has_fault = self.all.iter().any(|it| it.concern.is_drafters() || it.concern == Concern::QuotationUnchecked);
        let is_mended = fix.is_proposal_reworded && is_checked && !has_fault && self.citation.source().is_ok();
        if !fix.is_marked_done && !fix.is_made && !is_mended {
            self.add(Concern::FixOpen, "A change to the brief has been asked for, and is not yet made.");
            return Some(FixState::Open);
        }
        // A cite-check keeps the words that it saw, so there the reviewer's word is all that can show a fix. A brief
        // that is open shows for itself.
        let covers = |it: &Correction| fix.swaps.iter().any(|(_, to)| *to == it.to);
        if !self.citation.is_in_open_brief() && corrections.iter().all(covers) {
            for attention in self.all.iter_mut().filter(|it| it.concern.is_drafters()) {
                attention.gravity = Gravity::Settled;
            }
        }
        Some(FixState::Done)
    }

    fn of_changes(&mut self, file: &FileState) {
        if let FileState::ChangedSinceCheck(why) | FileState::ChangedWhileOpen(why) = file {
            self.add(Concern::SourceChanged, why.clone());
        }
        let Some(change) = &self.citation.brief_change else { return };
        let cause = match change.now {
            Some(_) => {
                "The brief’s sentence is no longer the one that the cite-check saw, so its findings may not hold."
            }
            None => "The paragraph that the cite-check saw is no longer in the brief’s file.",
        };
        let is_seen = self.entries.verdict.is_some() && !self.entries.verdict_ignores_sentence;
        let why = Explanation::new(cause, "Compare the two wordings, then give a verdict.");
        self.add_as(Concern::BriefChanged, why, |it| {
            it.gravity = if is_seen { Gravity::Settled } else { Gravity::Unchecked }
        });
    }

    fn of_excerpt(&mut self, sought: &Sought, unaccepted: Option<&Unaccepted>) {
        // A row that does not qualify for an image has nothing to add to its support's reason, unless it has none.
        if self.citation.bar.is_some() && support_concern(self.citation).is_some() {
            return;
        }
        if self.citation.is_shown_by_quotation {
            // Its quotations say the rest.
            match sought.why {
                Some(why @ ExcerptReason::Unreadable(_)) => self.add(Concern::ExcerptNotSought, why.explain()),
                _ if sought.words.is_some() && !sought.warnings.is_empty() => {
                    self.add(Concern::DoubtfulText, sought.warnings.join(" "));
                }
                _ => {}
            }
            return;
        }
        let why = sought.why.map_or_else(|| sought.outcome.label().into(), |why| why.explain());
        let despite = |why: Explanation| match self.citation.support {
            Support::VerifiedAgainstSuppliedSource => why.after("The cite-check passed this citation."),
            _ => why,
        };
        match (sought.outcome, unaccepted) {
            (Outcome::Absent | Outcome::NotVisible, _) => self.add(Concern::ExcerptNotInSource, despite(why)),
            (Outcome::Near, _) => self.add(Concern::ExcerptDiffers, despite(why)),
            (Outcome::NoText | Outcome::NotAttempted, _) => self.add(Concern::ExcerptNotSought, why),
            (Outcome::Ambiguous, _) if !self.entries.has_pin => self.add(Concern::ExcerptRepeats, why),
            (_, Some(found)) => self.add_as(Concern::AwaitsAcceptance, why, |it| {
                it.cause += " No reviewer has accepted the match.";
                // A verdict is about the claim. It does not say that OCR read every word rightly.
                if found.kind == MatchKind::Ocr {
                    it.gravity = Gravity::Doubt;
                }
            }),
            _ => {}
        }
        if sought.pinpoint_agrees == Some(false) {
            self.add(
                Concern::LocatorDisagrees,
                "The excerpt is in the source, but not at the place that its pinpoint names.",
            );
        } else if sought.words.is_some() && !sought.warnings.is_empty() {
            self.add(Concern::DoubtfulText, sought.warnings.join(" "));
        }
    }

    fn of_quotation(&mut self, quotation: &QuotationFinding) {
        let why = quotation.why.clone().unwrap_or_else(|| quotation.outcome.label().into());
        match (quotation_concern(quotation), &quotation.context) {
            (Some(Concern::QuotationCutShort), Some(context)) => self.add(Concern::QuotationCutShort, context),
            // Where there is no source at all, no verdict can confirm the citation, and its support has said why.
            (Some(Concern::QuotationUnchecked), _) if self.citation.source().is_err() => {}
            (Some(concern), _) => self.add(concern, why),
            (None, _) => {}
        }
        quotation.flags.iter().for_each(|flag| self.of_flag(flag));
    }

    fn of_link(&mut self, link: LinkFinding) {
        let Some(concern) = link.concern() else { return };
        let cause = match concern {
            Concern::LinkContradicted => "The page at the citation's link does not have the excerpt's words.",
            Concern::LinkDead => "The site says that the linked page has moved or gone.",
            _ => "The link's address or date is not what a cited source's should be.",
        };
        self.add(concern, cause);
    }

    fn of_verdict(&mut self) {
        if let Some((verdict, parts)) = &self.entries.out_of_date {
            let cause = format!("“{}” no longer counts, because {} changed since.", verdict.label(), have(parts));
            self.add(Concern::StaleVerdict, cause);
        }
        let Some(verdict) = self.entries.verdict.filter(|verdict| *verdict != Verdict::Confirmed) else { return };
        if self.entries.does_not_exist {
            self.add(Concern::DoesNotExist, "A reviewer searched for this authority, and there is none.");
        }
        let concern = if verdict.is_top_tier() { Concern::TopTierVerdict } else { Concern::AdverseVerdict };
        self.add_as(concern, verdict.meaning().into(), |it| {
            it.label = verdict.label();
            if verdict == Verdict::Unverifiable {
                it.gravity = Gravity::Unchecked;
            }
        });
    }
}

fn support_concern(citation: &Citation) -> Option<Concern> {
    Some(match citation.support {
        _ if citation.bar == Some(NoSource::NotSupplied) => Concern::FileAwaited,
        Support::InvalidHandoff => Concern::InvalidRecord,
        Support::PotentialHallucinationOrCollision => Concern::PossiblyInvented,
        Support::SourceExistsOutsideEvidenceSet | Support::SourceCheckUnavailable => Concern::SourceNotSupplied,
        Support::SourceIssueFound => Concern::SourceIssue,
        Support::ClaimedUnverified => Concern::Unverified,
        // Every row of a table is user-supplied, so that alone would put them all on the list.
        Support::VerifiedAgainstSuppliedSource | Support::UserSupplied => return None,
    })
}

/// "the claim has", or "the citation, the claim and the excerpt have".
fn have(parts: &[Part]) -> String {
    let labels: Vec<_> = parts.iter().map(|part| part.label()).collect();
    match labels.split_last() {
        None => "the citation has".to_owned(),
        Some((only, [])) => format!("{only} has"),
        Some((last, rest)) => format!("{} and {last} have", rest.join(", ")),
    }
}
