//! What the drafter is asked to do about each citation. The marked brief and the table of fixes both say this.

use std::ops::Range;

use assess::{Attention, Concern, Finder, FixState, Gravity};
use model::{Correction, Fault, Part, whole_words};
use quotes::{QuotationFinding, QuotationOutcome};
use review::{Fix, Query, Signed};

use super::{Entry, Handout};

/// In characters.
const LONGEST_QUOTED: usize = 400;

/// An open fix, an open query or an unresolved problem.
pub(super) struct Task<'a> {
    pub entry: &'a Entry<'a>,
    pub fix: Option<&'a Signed<Fix>>,
    pub query: Option<&'a Signed<Query>>,
    /// Each with what is behind it.
    pub findings: Vec<(String, String)>,
    pub changes: Vec<Change>,
    /// The cite-check's recommended change, where that was asked for.
    pub advice: Option<String>,
}

pub(super) struct Change {
    pub correction: Correction,
    /// Where the draft has the words that go.
    pub bytes: Option<Range<usize>>,
    /// The reviewer's fix asks for it.
    pub is_asked: bool,
}

impl<'a> Handout<'a> {
    pub(super) fn tasks(&self) -> Vec<Task<'_>> {
        let tasks = self.entries.iter().map(|entry| Task {
            entry,
            fix: entry.open_fix(),
            query: entry.open_query(),
            findings: entry.problems().map(|problem| entry.finding_with_words(problem)).collect(),
            // Advice on a hidden excerpt is likely to paraphrase it.
            advice: entry
                .citation()
                .account
                .advice
                .as_ref()
                .filter(|_| self.options.advice && entry.examined.withheld.is_none())
                .map(|it| entry.safe(it)),
            changes: self.changes(entry),
        });
        tasks.filter(|task| task.fix.is_some() || task.query.is_some() || !task.findings.is_empty()).collect()
    }

    fn changes(&self, entry: &Entry) -> Vec<Change> {
        let swaps = entry.open_fix().map_or(&[][..], |fix| &fix.value.swaps);
        let is_owed = entry.open_fix().is_some() || entry.problems().any(|it| it.concern.is_drafters());
        let known = if is_owed { &entry.assessment().corrections[..] } else { &[] };
        let is_sure = self.is_sure(entry);
        let mut changes = Vec::new();
        for (from, to) in swaps {
            let asked = known.iter().find(|it| it.from == *from && it.to == *to);
            let asked = asked.map(|it| Correction { is_certain: true, ..it.clone() }).or_else(|| entry.swap(from, to));
            changes.extend(asked.map(|correction| self.change(entry, correction, true)));
        }
        for correction in known {
            let proposed = self.change(
                entry,
                Correction { is_certain: correction.is_certain && is_sure, ..correction.clone() },
                false,
            );
            if !changes.iter().any(|asked| asked.overlaps(&proposed)) {
                changes.push(proposed);
            }
        }
        // Where any words are withheld, a change could give them away.
        let is_plain = |it: &Correction| entry.scrubber.leaves_alone(&it.within) && entry.scrubber.leaves_alone(&it.to);
        changes.retain(|change| entry.examined.withheld.is_none() && is_plain(&change.correction));
        changes
    }

    /// Whether the words that were found are surely those that the citation is given for. They may not be if they are
    /// a dissent's, or are quoted in a later sentence, which may rest on another citation.
    fn is_sure(&self, entry: &Entry) -> bool {
        use Concern::{QuotationFromScan, UnsureAuthority, WhoseWords};
        let is_doubt = |it: &Attention| {
            matches!(it.concern, WhoseWords | UnsureAuthority | QuotationFromScan) && it.gravity != Gravity::Settled
        };
        let is_later = |quotation: &QuotationFinding| {
            let ends = entry.position.citation.as_ref().zip(self.draft.nearest(&quotation.quote, &entry.position));
            let between = ends.and_then(|(citation, start)| self.draft.text.get(citation.end..start));
            between.is_some_and(|between| between.contains(". "))
        };
        !entry.assessment().concerns.iter().any(is_doubt) && !entry.examined.quotations.iter().any(is_later)
    }

    fn change(&self, entry: &Entry, correction: Correction, is_asked: bool) -> Change {
        let start = self.draft.nearest(&correction.within, &entry.position).map(|start| start + correction.at);
        Change { bytes: start.map(|start| start..start + correction.from.len()), correction, is_asked }
    }
}

impl Change {
    fn overlaps(&self, other: &Self) -> bool {
        match (&self.bytes, &other.bytes) {
            (Some(own), Some(theirs)) => own.start < theirs.end && theirs.start < own.end,
            _ => {
                self.correction.from.contains(&other.correction.from)
                    || other.correction.from.contains(&self.correction.from)
            }
        }
    }
}

impl Task<'_> {
    /// What Citelight proposes where nobody has entered a fix, and it knows no words to put in.
    pub fn course(&self) -> Option<&'static str> {
        use Concern::*;
        let worst = self.entry.problems().next().filter(|_| self.fix.is_none() && self.changes.is_empty())?;
        Some(match worst.concern {
            DoesNotExist => "Remove the citation, and whatever rests on it alone.",
            PossiblyInvented | AnotherCase | ImpossibleCitation => {
                "Find the authority and correct the citation, or else remove it."
            }
            NegativeTreatment => "Cite another authority, or give this one’s later history.",
            Misquoted => "Quote the source’s own words, or mark each change.",
            WrongPinpoint | LocatorDisagrees => "Cite the page that has the words.",
            WhoseWords => "Say in the citation whose words they are.",
            WrongYear => "Correct the year.",
            LinkContradicted | LinkDead | LinkSuspicious => "Replace the link.",
            _ => "Read the source, then reword the sentence or cite another authority.",
        })
    }

    /// The reviewer's own words, unless they only list changes that are given anyway.
    pub fn instruction(&self) -> Option<String> {
        let fix = &self.fix?.value;
        let asked = self.changes.iter().filter(|change| change.is_asked).count();
        let is_list = fix.is_proposed || Fix::swaps_in(&fix.text).is_some();
        (!is_list || asked == 0 || asked < fix.swaps.len()).then(|| self.entry.safe(&fix.text))
    }
}

impl Entry<'_> {
    pub(super) fn open_fix(&self) -> Option<&Signed<Fix>> {
        self.standing().fix.as_ref().filter(|_| self.assessment().fix == Some(FixState::Open))
    }

    pub(super) fn open_query(&self) -> Option<&Signed<Query>> {
        self.standing().query.as_ref().filter(|_| self.assessment().has_query)
    }

    /// Gravest first. That a fix is open is not one of them.
    pub(super) fn problems(&self) -> impl Iterator<Item = &Attention> {
        let concerns = self.assessment().by_gravity().into_iter().map(|(attention, _)| attention);
        concerns.filter(|it| it.gravity == Gravity::Problem && it.concern != Concern::FixOpen && !self.is_echo(it))
    }

    /// The cite-check's word for what Citelight or a reviewer has said more exactly.
    fn is_echo(&self, attention: &Attention) -> bool {
        let exact = match (attention.concern, self.citation().account.fault) {
            (Concern::SourceIssue, Some(Fault::Misquotation)) => Concern::Misquoted,
            (Concern::SourceIssue, Some(Fault::WrongPinpoint)) => Concern::WrongPinpoint,
            (Concern::PossiblyInvented, _) => Concern::DoesNotExist,
            _ => return false,
        };
        self.assessment().concerns.iter().any(|it| it.concern == exact && it.gravity == Gravity::Problem)
    }

    /// With the words that it is about, which the drafter does not have in the brief.
    fn finding_with_words(&self, attention: &Attention) -> (String, String) {
        let (label, cause) = self.finding(attention);
        let is_misquoted =
            |it: &&QuotationFinding| it.outcome == QuotationOutcome::Mismatch && it.is_close() && !it.concealed;
        let words = match attention.concern {
            _ if self.examined.withheld.is_some() => None,
            Concern::ExcerptNotInSource => self.citation().excerpt().map(|words| ("The excerpt given", words)),
            Concern::Misquoted if self.assessment().corrections.is_empty() => {
                let passage = self.examined.quotations.iter().find(is_misquoted).and_then(|it| it.passage.as_ref());
                passage.map(|passage| ("The source says", passage.words.as_str()))
            }
            _ => None,
        };
        match words {
            Some((whose, words)) => {
                (label, format!("{cause} {whose}: “{}”", papers::shortened(&self.safe(words), LONGEST_QUOTED)))
            }
            None => (label, cause),
        }
    }

    /// Its label and its cause. A reviewer's own reason says more than a verdict's general meaning.
    pub(super) fn finding(&self, attention: &Attention) -> (String, String) {
        let is_verdict =
            matches!(attention.concern, Concern::TopTierVerdict | Concern::AdverseVerdict | Concern::DoesNotExist);
        let cause = match self.standing().verdict.as_ref().filter(|_| is_verdict) {
            Some(verdict) => {
                format!("{} ({})", verdict.value.reason.as_ref().unwrap_or(&attention.cause), verdict.author)
            }
            // The cause of a finding about hidden words may paraphrase them.
            None if self.examined.withheld.is_some() && attention.concern.finder() == Finder::CiteCheck => {
                String::new()
            }
            None => attention.cause.clone(),
        };
        (attention.label.to_owned(), self.safe(&cause))
    }

    /// A reviewer's "old → new" is certain where the citation, or else its sentence, has the old words just once.
    fn swap(&self, from: &str, to: &str) -> Option<Correction> {
        let (citation, quotations) = (self.citation(), self.examined.quotations.iter().map(|it| it.quote.as_str()));
        let texts = [Some(citation.written.as_str()), citation.wording.get(Part::Sentence)].into_iter().flatten();
        let (within, places) = texts
            .chain(quotations)
            .map(|text| (text, whole_words(text, from)))
            .find(|(_, places)| !places.is_empty())?;
        let is_repeated =
            citation.wording.get(Part::Sentence).is_some_and(|sentence| whole_words(sentence, from).len() > 1);
        let (within, from, to) = (within.to_owned(), from.to_owned(), to.to_owned());
        Some(Correction { within, at: places[0], from, to, is_certain: true })
            .filter(|_| places.len() == 1 && !is_repeated)
    }
}
