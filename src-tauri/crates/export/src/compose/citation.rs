//! One citation of the report.

use assess::{Attention, FixState};
use model::{Currentness, Opinion, Outcome, Severity, Support, Verdict};
use report::{Citation, Concern, Fact, Fix, Gravity, Note, Prominence, Ruling, Safe, Says, Status};
use review::{CitatorCheck, Decision, Grade, PinKind, Signed, Standing, Treatment};

use super::exhibits::why_no_image;
use super::{Composer, day, is_note};
use crate::{Error, Examined, Withheld, record};

impl Composer<'_> {
    pub fn citation(&self, number: usize, examined: &Examined) -> Result<Citation, Error> {
        let Examined { citation, exhibit, assessment, withheld, .. } = examined;
        let (account, standing) = (&citation.account, &exhibit.standing);
        let title = self.safe(citation.title.trim());
        let (opinion, aside) = self.opinion(account.opinion.as_ref());
        let mut limitations = self.limitations(citation.own_limitations().filter(|it| !is_note(it)));
        limitations.extend(aside);
        let link = self.link_to(citation.url());
        let ruled_by = standing.verdict.as_ref().map(|signed| &signed.author);
        let others_notes = standing.client_notes().filter(|note| Some(&note.author) != ruled_by);
        Ok(Citation {
            number: self.seen(number.to_string()),
            written: self
                .scrubber
                .optional(Some(&citation.written))
                .filter(|written| !is_spaced_otherwise(written, &title)),
            title,
            place: match citation.is_in_open_brief() {
                true => Some(self.safe(format!("In the brief: {}", citation.whereabouts()))),
                false => citation.unit().map(|unit| self.place(unit)),
            },
            claim: self.optional(&citation.claim),
            shares_sentence: None,
            concerns: assessment.by_gravity().into_iter().map(|(it, rank)| self.concern(it, rank, standing)).collect(),
            ruling: standing.verdict.as_ref().map(|signed| self.ruling(signed, standing)),
            fix: self.fix(examined),
            lapsed: assessment
                .concerns
                .iter()
                .find(|it| it.concern == assess::Concern::StaleVerdict)
                .map(|it| self.seen(&it.cause)),
            notes: others_notes.map(|note| (self.note(note), self.seen(self.signature(note)))).collect(),
            support: self.support(examined),
            currentness: self.currentness(standing),
            has_citator_check: standing.currentness() == Currentness::CitatorCheckRecorded,
            // Any other grade is a concern.
            good_law: standing
                .treatment
                .as_ref()
                .filter(|it| it.value.grade == Grade::Good)
                .map(|it| self.treatment(it)),
            opinion,
            findings: self.findings(examined),
            says: self.says(examined),
            // Advice on a hidden excerpt is likely to paraphrase it.
            advice: self.optional(&account.advice).filter(|_| self.options.advice && withheld.is_none()),
            limitations,
            record: self.record(examined)?,
            has_unsafe_link: citation.url().is_some() && !link.is_shown(),
            link,
            exhibits: self.exhibits(examined),
        })
    }

    fn concern(&self, attention: &Attention, rank: u8, standing: &Standing) -> Concern {
        use assess::Concern::{AdverseVerdict, CautionTreatment, NegativeTreatment, TopTierVerdict};
        let finder = attention.concern.finder();
        let detail = match (attention.concern, &standing.verdict, &standing.treatment) {
            // The reviewer's own words say more than the verdict's general meaning.
            (TopTierVerdict | AdverseVerdict, Some(own), _)
                if own.value.reason.is_some() || own_note(own, standing).is_some() =>
            {
                self.optional(&own.value.reason)
            }
            (NegativeTreatment | CautionTreatment, _, Some(treatment)) => Some(self.treatment(treatment)),
            _ => Some(self.safe(&attention.cause)),
        };
        Concern {
            gravity: attention.gravity,
            rank,
            label: attention.label.into(),
            finder: finder.label().into(),
            detail,
            prominence: prominence(attention.concern),
        }
    }

    /// Its reason is left out where it is the usual one, or a concern has given it.
    fn support(&self, Examined { citation, assessment, .. }: &Examined) -> Status {
        let (support, account) = (citation.support, &citation.account);
        if support == Support::UserSupplied {
            return Status::default();
        }
        let is_told = support == Support::VerifiedAgainstSuppliedSource && account.reason == support.reason()
            || assessment.concerns.iter().any(|it| it.cause == account.reason);
        let reason = if is_told { "" } else { &account.reason };
        let words = format!("{reason} {}", account.search_notes.as_deref().unwrap_or_default());
        Status::new(support.label(), self.optional(&Some(words)))
    }

    fn ruling(&self, signed: &Signed<Decision>, standing: &Standing) -> Ruling {
        Ruling {
            verdict: Some(signed.value.verdict),
            signature: self.seen(self.signature(signed)),
            reviewer: self.seen(&signed.author),
            reason: self.optional(&signed.value.reason),
            note: own_note(signed, standing).map(|note| self.note(note)),
        }
    }

    fn note(&self, note: &Signed<review::Note>) -> Note {
        Note::from_markdown(&self.safe(note.value.text.trim()))
    }

    /// What was typed is for the drafter, so words are told only if Citelight proposed them or the brief now has them.
    fn fix(&self, Examined { exhibit, assessment, withheld, .. }: &Examined) -> Option<Fix> {
        let fix = &exhibit.standing.fix.as_ref()?.value;
        let is_told = fix.is_proposed || exhibit.standing.fix_progress == review::FixProgress::Made;
        let swaps: Vec<_> =
            fix.swaps.iter().filter(|_| is_told).map(|(from, to)| format!("“{from}” is now “{to}”.")).collect();
        let is_faulty = assessment.concerns.iter().any(|it| it.concern.is_drafters() && it.gravity != Gravity::Settled);
        Some(match assessment.fix? {
            FixState::Open => Fix::Open,
            FixState::Done if is_faulty => Fix::Claimed,
            FixState::Done => Fix::Made(self.optional(&Some(swaps.join(" "))).filter(|_| withheld.is_none())),
        })
    }

    fn currentness(&self, standing: &Standing) -> Status {
        let checked = standing.citator_check.as_ref().map(|it| self.citator(&it.value, &it.value.result, &it.author));
        Status::new(standing.currentness().label(), checked)
    }

    fn treatment(&self, signed: &Signed<Treatment>) -> Safe {
        let Treatment { grade, check, .. } = &signed.value;
        let result = match check.result.trim() {
            "" => grade.label(),
            note if *grade == Grade::Good => &format!("{}. {note}", grade.label()),
            note => note,
        };
        self.citator(check, result, &signed.author)
    }

    fn citator(&self, check: &CitatorCheck, result: &str, author: &str) -> Safe {
        let result = result.trim().trim_end_matches('.');
        self.safe(format!("{}, {}: {result}. Recorded by {author}.", check.service, day(check.date)))
    }

    /// The reason for a green triage is the same on every row, so it is set aside for the appendix.
    fn opinion(&self, opinion: Option<&Opinion>) -> (Option<(Safe, Status)>, Option<Safe>) {
        match opinion {
            None => (None, None),
            Some(Opinion::Stated(status)) => {
                (Some(("Status in the table".into(), Status::new(self.safe(status), None))), None)
            }
            Some(Opinion::Triage { colour, reason, .. }) => {
                let reason = self.optional(reason);
                let (shown, aside) = if *colour == Some(Severity::Green) { (None, reason) } else { (reason, None) };
                let colour = colour.map_or("None given", |colour| colour.label());
                (Some(("Cite-check triage".into(), Status::new(colour, shown))), aside)
            }
        }
    }

    /// A highlight comes before the excerpt, since a reviewer highlights what the verdict rests on.
    fn says(&self, Examined { citation, exhibit, quotations, withheld, .. }: &Examined) -> Says {
        let finding = &exhibit.capture.finding;
        let pin = |kind| {
            exhibit
                .pins
                .iter()
                .map(|pin| &pin.record)
                .rfind(|pin| pin.kind == kind && pin.reason.is_none() && !pin.is_marked_for_redaction)
        };
        let decision = exhibit.standing.verdict.as_ref().map(|signed| &signed.value);
        let unverifiable =
            decision.filter(|it| it.verdict == Verdict::Unverifiable).and_then(|it| self.optional(&it.reason));
        let is_read = finding.outcome != Outcome::Ocr || !exhibit.capture.record.images().is_empty();
        let located = finding.passage.as_ref().filter(|_| is_read && withheld.is_none()).map(|passage| &passage.words);
        // Where a brief misquotes, the source's side of the redline is what the source says.
        let told = quotations.iter().filter(|it| citation.is_shown_by_quotation && withheld.is_none() && !it.concealed);
        let misquoted = told.filter_map(|it| it.passage.as_ref()).find(|passage| !passage.recognised);
        if let Some(reason) = unverifiable {
            Says::Unverifiable(reason)
        } else if let Some(words) = pin(PinKind::Exact).map(|pin| &pin.words).or(located) {
            Says::Fetched(self.seen(words))
        } else if let Some(passage) = misquoted {
            Says::Fetched(self.safe(&passage.words))
        } else if let Some(pin) = pin(PinKind::Judged) {
            Says::Unverifiable(self.safe(format!("No text to quote. {}: {}", pin.label, pin.words)))
        } else if let Some(withheld) = withheld {
            Says::Unverifiable(withheld.words().into())
        } else if finding.outcome == Outcome::Absent {
            Says::Absent
        } else if finding.outcome == Outcome::NotAttempted && citation.is_shown_by_quotation && decision.is_some() {
            Says::Unverifiable("No text to quote. The reviewer highlighted no words on the cited page.".into())
        } else {
            Says::Unverifiable(self.optional(&why_no_image(finding)).unwrap_or(finding.outcome.label().into()))
        }
    }

    fn record(&self, Examined { citation, exhibit, withheld, .. }: &Examined) -> Result<Vec<Fact>, Error> {
        let mut facts = exhibit.facts()?;
        facts.retain(|(name, _)| name != record::MADE_BY && name != record::MADE_AT);
        // Short hidden words, such as a name, could be guessed from their digest.
        facts.retain(|(name, _)| withheld.is_none() || name != record::EXCERPT);
        let is_marked = *withheld == Some(Withheld::MarkedForRedaction)
            || exhibit.pins.iter().any(|pin| pin.record.is_marked_for_redaction);
        if exhibit.image_count() > 0 && !self.snapshot.permissions.embeds(citation) {
            facts.push((record::WITHHELD.into(), "For want of permission".into()));
        } else if is_marked {
            facts.push((record::WITHHELD.into(), "Marked for redaction".into()));
        }
        let fact = |(name, value): (String, String)| {
            let is_given = [record::SOURCE_ID, record::PINPOINT].contains(&name.as_str());
            Fact { value: if is_given { self.safe(value) } else { self.seen(value) }, name: self.seen(name) }
        };
        Ok(facts.into_iter().map(fact).collect())
    }
}

/// "U. S." for "U.S." is not worth a line.
fn is_spaced_otherwise(one: &Safe, other: &Safe) -> bool {
    one.as_str().split_whitespace().flat_map(str::chars).eq(other.as_str().split_whitespace().flat_map(str::chars))
}

fn prominence(concern: assess::Concern) -> Prominence {
    use assess::Concern::*;
    match concern {
        TopTierVerdict | NegativeTreatment => Prominence::TopTier,
        DoesNotExist | PossiblyInvented | AnotherCase | ImpossibleCitation => Prominence::TopTier,
        LinkContradicted | LinkDead => Prominence::Summary,
        _ => Prominence::Ordinary,
    }
}

/// The note for the client by the verdict's own author.
fn own_note<'a>(verdict: &Signed<Decision>, standing: &'a Standing) -> Option<&'a Signed<review::Note>> {
    standing.client_notes().find(|note| note.author == verdict.author)
}
