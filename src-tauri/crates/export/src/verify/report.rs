//! Verifies a client report.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use capture::{Accepted, Source};
use jiff::Timestamp;
use model::{Citation, Contents, Fingerprint};
use report::{LETTERHEAD, MAKER, PAGE, Printed, PrintedCitation, Terms};

use super::ledger::{EDITED, Ledger, OUTDATED, Place, contrast};
use super::records::{Account, Excuses};
use super::statements::{self, Comparison};
use super::{EVERY_MATCH, Verification};
use crate::compose::compose_on;
use crate::record::{self, EVIDENCE_ID, MADE_AT, OUTCOME};
use crate::{Error, ExportOptions, Images, Snapshot};

const UNSEALED: &str = "It is from a release that sealed no report. Its claims, verdicts, quotations, counts and images \
                        were compared, but not its dates, captions or explanatory sentences.";

pub struct ExportedReport(Printed);

/// Opens a citation's source, if it has one.
type Sources<'a> = &'a dyn Fn(&Citation) -> Option<Arc<Source>>;

/// A report beside the one that the matter gives today.
struct Check<'a> {
    claimed: &'a Printed,
    today: Printed,
    snapshot: &'a Snapshot<'a>,
    sources: Sources<'a>,
    ledger: Ledger,
}

impl ExportedReport {
    pub fn read(path: &Path) -> Result<Self, Error> {
        let refused = |reason: String| Error::NotVerifiable { path: path.to_owned(), reason };
        let (_, file) = super::open(path).map_err(refused)?;
        let html = String::from_utf8_lossy(file.bytes());
        let printed = report::read_back(&html).map(Self);
        printed.ok_or_else(|| refused("it is not a client report. Give a report or a capture folder.".into()))
    }

    /// Those with which to make it again. Where it does not say, they give everything that it may have had but images.
    pub fn options(&self, contents: &Contents) -> ExportOptions {
        let Some(terms) = &self.0.terms else {
            return ExportOptions { images: Images::None, accepted: EVERY_MATCH, advice: true, ..<_>::default() };
        };
        let permitted = terms.images.iter().filter_map(|at| contents.authorities.get(*at));
        ExportOptions {
            images: Images::Only(permitted.map(|authority| authority.source_id.clone()).collect()),
            loose_images: terms.loose_images,
            accepted: Accepted { typographic: terms.accepts_typography, ocr: terms.accepts_scans },
            advice: terms.advice,
            ..ExportOptions::default()
        }
    }

    /// `snapshot` is taken with [`Self::options`].
    pub fn verify(
        &self,
        snapshot: &Snapshot,
        options: &ExportOptions,
        sources: Sources,
    ) -> Result<Verification, Error> {
        let claimed = &self.0;
        let terms = claimed.terms.clone().unwrap_or_else(Terms::now);
        let today = report::as_printed(&compose_on(snapshot, options, terms)?).map_err(Error::Layout)?;
        let mut check = Check { claimed, today, snapshot, sources, ledger: Ledger::default() };
        let is_sealed = !claimed.parts.is_empty();
        check.ledger.check_edition(is_sealed.then(|| claimed.terms.as_ref().map_or(0, |terms| terms.edition)));

        check.edits();
        if check.ledger.is_empty() || !is_sealed {
            check.meanings(is_sealed);
        }
        if check.ledger.is_empty() && !check.ledger.is_earlier_release && check.ledger.reviewed_since.is_empty() {
            check.wording();
        }
        let images = claimed.citations.iter().flat_map(|it| &it.exhibits).map(|exhibit| exhibit.images.len()).sum();
        Ok(check.ledger.close(claimed.citations.len(), images, (!is_sealed).then_some(UNSEALED)))
    }
}

impl Check<'_> {
    fn citation(&self, number: usize) -> Option<&Citation> {
        Some(self.snapshot.citations.get(number.checked_sub(1)?)?.citation)
    }

    fn place(&self, part: &str) -> Place {
        match part.parse() {
            Ok(number) => Place::citation(number, None, self.citation(number)),
            Err(_) => Place::part(part_name(part)),
        }
    }

    /// What has been changed since the report was written, whatever has become of the matter.
    fn edits(&mut self) {
        let Printed { parts, seal, faults, citations, .. } = self.claimed;
        for (part, fault) in faults {
            self.ledger.add(&self.place(part), EDITED, [*fault]);
        }
        for citation in citations {
            self.ledger.add(&self.place(&citation.number), EDITED, account(citation).altered_images());
        }
        if seal.is_empty() && !parts.is_empty() {
            return self.ledger.add(&self.place(PAGE), EDITED, ["Its seal has been removed."]);
        }
        for name in parts.keys().chain(seal.keys()).collect::<BTreeSet<_>>() {
            let what = match (parts.get(name), seal.get(name)) {
                (Some(part), Some(sealed)) if part.digest == *sealed => continue,
                (None, _) => "It has been removed.".to_owned(),
                (_, None) => "It has been added.".to_owned(),
                // Today's is known to be the original only if it has the same seal.
                (Some(part), Some(sealed)) => match self.today.parts.get(name).filter(|it| it.digest == *sealed) {
                    None => "It has been changed since the report was made.".to_owned(),
                    Some(original) => match contrast(&part.words, &original.words) {
                        Some([now, then]) => format!("It has been changed to “{now}” from “{then}”."),
                        None => "An image, a link or its styling has been changed, or something is hidden.".to_owned(),
                    },
                },
            };
            self.ledger.add(&self.place(name), EDITED, [what]);
        }
    }

    fn meanings(&mut self, is_sealed: bool) {
        let (snapshot, ledger) = (self.snapshot, &mut self.ledger);
        ledger.add(
            &Place::part("The report as a whole"),
            OUTDATED,
            statements::of_frame(&self.claimed.statements, &self.today.statements),
        );
        let accounts: Vec<_> = self.today.citations.iter().map(account).collect();
        let places: HashMap<_, _> = accounts.iter().enumerate().map(|(at, it)| (it.fact(EVIDENCE_ID), at)).collect();
        for (printed, position) in self.claimed.citations.iter().zip(1..) {
            let (claimed, number) = (account(printed), printed.number.parse().unwrap_or(position));
            let at = places.get(&claimed.fact(EVIDENCE_ID)).copied();
            let examined = at.and_then(|at| snapshot.citations.get(at));
            let id = examined.map(|it| it.citation.id.as_str()).or(claimed.fact(EVIDENCE_ID));
            let place = Place::citation(number, id, examined.map(|it| it.citation));
            let (true, Some(at), Some(examined)) = (ledger.admit(&place, id, examined.is_some()), at, examined) else {
                continue;
            };
            let (today, stated) = (&accounts[at], &self.today.citations[at].statements);
            // A source is opened again only where something may need excusing.
            let is_alike = printed.statements == *stated && claimed.fact(OUTCOME) == today.fact(OUTCOME);
            let source = if is_alike { None } else { (self.sources)(examined.citation) };
            let has_scans = source.as_deref().is_some_and(Source::has_scans);
            let excuses = Excuses {
                is_reviewed_since: match &self.claimed.terms {
                    Some(terms) => examined.exhibit.entries().iter().any(|(id, _)| *id > terms.last_entry),
                    None => made_at(&claimed).is_some_and(|made| examined.exhibit.may_be_reviewed_since(made)),
                },
                is_read_otherwise: claimed.may_be_read_otherwise(today, has_scans, ledger.is_earlier_release),
                is_withheld: examined.withheld.is_some(),
            };
            ledger.excuse(number, excuses);
            let comparison = Comparison {
                examined,
                source: source.as_deref(),
                claimed: &printed.statements,
                today: stated,
                excuses,
                is_earlier_release: ledger.is_earlier_release,
            };
            ledger.add(&place, claimed.cure(today), comparison.differences());
            ledger.add(&place, claimed.cure(today), claimed.differences(today, excuses));
        }
        let citations = snapshot.citations.iter().map(|it| it.citation).zip(1..);
        // Release 0.1.0 did not look for citations that a cite-check had missed.
        ledger.check_present(citations.filter(|(citation, _)| is_sealed || !citation.is_missed));
    }

    /// Word for word, but for what OCR may have read otherwise, and then the parts that count those citations.
    fn wording(&mut self) {
        let names: BTreeSet<_> = self.claimed.parts.keys().chain(self.today.parts.keys()).cloned().collect();
        let differs = |name: &String| {
            let [claimed, today] = [self.claimed, &self.today].map(|it| it.parts.get(name).map(|part| &part.digest));
            claimed != today && ![LETTERHEAD, MAKER].contains(&name.as_str())
        };
        let has_scans = |name: &String| {
            let citation = name.parse().ok().and_then(|number| self.citation(number));
            citation.and_then(self.sources).is_some_and(|source| source.has_scans())
        };
        let (scanned, mut others): (Vec<_>, Vec<_>) = names.into_iter().filter(differs).partition(has_scans);
        if !scanned.is_empty() {
            others.retain(|name| !["summary", "scope", "attention"].contains(&name.as_str()));
        }
        for name in others {
            let [claimed, today] =
                [self.claimed, &self.today].map(|it| it.parts.get(&name).map_or("", |part| &part.words));
            let what = match contrast(claimed, today) {
                Some([claimed, today]) => format!("The report has “{claimed}” where the matter gives “{today}”."),
                None => "An image, a link or its styling is not what the matter gives.".to_owned(),
            };
            self.ledger.add(&self.place(&name), OUTDATED, [what]);
        }
    }
}

fn account(citation: &PrintedCitation) -> Account {
    let images = citation.exhibits.iter().flat_map(|exhibit| &exhibit.images);
    Account {
        facts: citation.record.iter().cloned().map(record::from_first_edition).collect(),
        images: images.map(|(name, bytes)| (record::name_today(name), Ok(Fingerprint::of(bytes)))).collect(),
    }
}

fn made_at(account: &Account) -> Option<Timestamp> {
    account.fact(MADE_AT)?.parse().ok()
}

fn part_name(part: &str) -> &'static str {
    match part {
        "heading" => "The report’s heading",
        LETTERHEAD => "The firm’s name and logo",
        "summary" => "The summary",
        "scope" => "The scope and coverage",
        "attention" => "The list of what needs attention",
        "citations" => "The list of citations",
        "authorities" => "The list of authorities",
        "limits" => "The limits of the check",
        "appendix" | "messages" | MAKER => "The technical details",
        _ => "The page as a whole",
    }
}
