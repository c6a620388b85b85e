//! One citation of the report.

use quotes::QuotationFinding;
use report::{Citation, Fact, Link, Note, Ruling, Safe, Says, Status};
use review::{Decision, PinKind, Signed, Standing};

use super::compose::{Composer, day, image_count, signature};
use super::exhibits::HIDDEN;
use super::reasons::told;
use super::record;
use crate::{Error, Exhibit, Item, Outcome, Verdict, status};

impl Composer<'_> {
    pub fn citation(
        &self,
        number: usize,
        item: &Item,
        exhibit: Exhibit,
        quotations: &[QuotationFinding],
    ) -> Result<Citation, Error> {
        let (row, standing) = (&item.row, &exhibit.standing);
        let is_hidden = self.hidden.contains(item.id.as_str());
        let title = self.optional(&row.matched_citation).unwrap_or_else(|| self.safe(item.citation()));
        let searched = row.existence_check_notes.as_deref().unwrap_or_default();
        let support = self.safe(format!("{} {searched}", item.assessment.reason).trim());
        Ok(Citation {
            number: self.safe(number.to_string()),
            written: self.optional(&row.citation_as_written_in_unit).filter(|written| *written != title),
            title,
            place: item.unit.as_ref().map(|unit| self.safe(unit.place())),
            claim: self.optional(&row.proposition),
            concerns: self.concerns(item, &exhibit),
            ruling: standing.verdict.as_ref().map(|signed| self.ruling(signed)),
            support: Status::new(item.support.label(), Some(support)),
            currentness: self.currentness(standing),
            has_citator_check: standing.citator_check.is_some(),
            opinion: self.opinion(item),
            findings: self.findings(item, quotations, standing, is_hidden),
            says: self.says(&exhibit, is_hidden),
            // Advice on a hidden excerpt is likely to paraphrase it.
            advice: self.optional(&row.recommended_changes).filter(|_| self.options.advice && !is_hidden),
            limitations: self.limitations(item.own_limitations()),
            record: self.record(item, &exhibit, is_hidden)?,
            // A citation that may not be shown beside a source does not get that source's link either.
            link: Link::new(item.url().filter(|_| item.source().is_ok() || item.stated.is_some())),
            exhibits: self.exhibits(item, exhibit, is_hidden)?,
        })
    }

    fn ruling(&self, signed: &Signed<Decision>) -> Ruling {
        let Decision { verdict, reason, client_note, private_note: _ } = &signed.value;
        Ruling {
            verdict: Some(*verdict),
            signature: self.safe(signature(signed)),
            reason: self.optional(reason),
            note: self.optional(client_note).as_ref().map(Note::from_markdown),
        }
    }

    fn currentness(&self, standing: &Standing) -> Status {
        let checked = standing.citator_check.as_ref().map(|signed| {
            let check = &signed.value;
            let result = check.result.trim().trim_end_matches('.');
            self.safe(format!("{}, {}: {result}. Recorded by {}.", check.service, day(check.date), signed.author))
        });
        Status::new(status::currentness(standing).label(), checked)
    }

    fn opinion(&self, item: &Item) -> Option<(Safe, Status)> {
        if let Some(stated) = &item.stated {
            return Some(("Status in the table".into(), Status::new(self.optional(&stated.status)?, None)));
        }
        let triage = &item.row.triage;
        let colour = triage.colour().map_or("None given", |colour| colour.label());
        Some(("Cite-check triage".into(), Status::new(colour, self.optional(&triage.severity_reason))))
    }

    /// A pin comes before the excerpt, since a reviewer pins what the verdict rests on.
    fn says(&self, exhibit: &Exhibit, is_hidden: bool) -> Says {
        let finding = &exhibit.capture.finding;
        let pin =
            |kind| exhibit.pins.iter().map(|pin| &pin.record).rfind(|pin| pin.kind == kind && pin.reason.is_none());
        let decision = exhibit.standing.verdict.as_ref().map(|signed| &signed.value);
        let unverifiable =
            decision.filter(|it| it.verdict == Verdict::Unverifiable).and_then(|it| self.optional(&it.reason));
        let is_read = finding.outcome != Outcome::Ocr || !exhibit.capture.record.images().is_empty();
        let located = finding.passage.as_ref().filter(|_| is_read).map(|passage| &passage.words);
        if let Some(reason) = unverifiable {
            Says::Unverifiable(reason)
        } else if let Some(words) = pin(PinKind::Exact).map(|pin| &pin.words).or(located) {
            Says::Fetched(self.safe(words))
        } else if let Some(pin) = pin(PinKind::Judged) {
            Says::Unverifiable(self.safe(format!("No text to quote. {}: {}", pin.label, pin.words)))
        } else if is_hidden {
            Says::Unverifiable(HIDDEN.into())
        } else if finding.outcome == Outcome::Absent {
            Says::Absent
        } else {
            Says::Unverifiable(self.optional(&told(finding)).unwrap_or(finding.outcome.label().into()))
        }
    }

    fn record(&self, item: &Item, exhibit: &Exhibit, is_hidden: bool) -> Result<Vec<Fact>, Error> {
        let mut facts = exhibit.facts()?;
        // Short hidden words, such as a name, could be guessed from their digest.
        facts.retain(|(name, _)| !is_hidden || name != record::EXCERPT);
        if image_count(exhibit) > 0 && !self.embeds(item) {
            facts.push((record::WITHHELD.into(), "For want of permission".into()));
        }
        Ok(facts.into_iter().map(|(name, value)| Fact { name: self.safe(name), value: self.safe(value) }).collect())
    }
}
