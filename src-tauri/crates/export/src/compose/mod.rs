//! The report as a whole.

mod citation;
mod exhibits;
mod findings;
mod place;

use std::collections::{BTreeSet, HashMap, HashSet};

use assess::Concern;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use model::{Authority, Limitation, LimitationOrigin, Origin, Outcome, Readability, Unit};
use quotes::QuotationOutcome;
use report::{Fact, Link, Picture, Report, Safe, Scrubber, Status, Terms, counted};
use review::Signed;

use crate::{Error, ExportOptions, Snapshot, record};

const DATE: &str = "%B %-d, %Y";

/// What every part of a report is written with.
struct Composer<'a> {
    snapshot: &'a Snapshot<'a>,
    options: &'a ExportOptions,
    scrubber: Scrubber,
    zone: &'a TimeZone,
    /// By unit ID.
    places: &'a HashMap<&'a str, Safe>,
}

/// The only way from a matter into `report`'s types.
pub(crate) fn compose(snapshot: &Snapshot, options: &ExportOptions) -> Result<Report, Error> {
    let (authorities, permissions) = (snapshot.contents.authorities.iter(), &snapshot.permissions);
    let mut terms = Terms::now();
    terms.images = authorities.enumerate().filter(|(_, it)| permissions.covers(&it.id())).map(|(at, _)| at).collect();
    (terms.loose_images, terms.advice) = (permissions.loose, options.advice);
    (terms.accepts_typography, terms.accepts_scans) = (options.accepted.typographic, options.accepted.ocr);
    terms.last_entry =
        snapshot.citations.iter().flat_map(|it| it.exhibit.entries()).map(|(id, _)| id).max().unwrap_or(0);
    compose_on(snapshot, options, terms)
}

/// As it would be made at the time and in the zone that `terms` give.
pub(crate) fn compose_on(snapshot: &Snapshot, options: &ExportOptions, terms: Terms) -> Result<Report, Error> {
    let (contents, scrubber) = (snapshot.contents, snapshot.scrubber()?);
    let (zone, places) = (&terms.zone(), &place::places(contents, &scrubber));
    let composer = Composer { snapshot, options, scrubber, zone, places };

    let mut report = composer.frame(terms);
    for (examined, number) in snapshot.citations.iter().zip(1..) {
        let scrubber = composer.scrubber.withholding(&examined.secrets)?;
        report.citations.push(Composer { scrubber, ..composer }.citation(number, examined)?);
    }
    let facts = snapshot.citations.first().map(|it| it.exhibit.facts()).transpose()?.unwrap_or_default();
    if let Some((_, programs)) = facts.iter().find(|(name, _)| name == record::MADE_BY) {
        report.made_by = composer.seen(programs);
    }
    if contents.origin.is_brief() {
        share_sentences(&mut report.citations);
    }
    Ok(report)
}

fn share_sentences(citations: &mut [report::Citation]) {
    let mut printed: Option<(Safe, Safe)> = None;
    for citation in citations {
        match (&citation.claim, &printed) {
            (Some(claim), Some((number, sentence))) if sentence.as_str().contains(claim.as_str()) => {
                citation.shares_sentence = Some(number.clone());
            }
            (claim, _) => printed = claim.clone().map(|claim| (citation.number.clone(), claim)),
        }
    }
}

fn day(day: jiff::civil::Date) -> String {
    day.strftime(DATE).to_string()
}

impl Composer<'_> {
    fn date(&self, time: Timestamp) -> String {
        day(time.to_zoned_datetime(self.zone.clone()).date())
    }

    /// Who, and on what day.
    fn signature<T>(&self, signed: &Signed<T>) -> String {
        format!("{}, {}", signed.author, self.date(signed.time))
    }

    fn place(&self, unit: &Unit) -> Safe {
        self.places.get(unit.unit_id.as_str()).cloned().unwrap_or(unit.kind.label().into())
    }

    fn safe(&self, text: impl AsRef<str>) -> Safe {
        self.scrubber.text(text.as_ref())
    }

    /// For Citelight's own words and numbers, and for words seen on a source's page.
    fn seen(&self, text: impl AsRef<str>) -> Safe {
        self.scrubber.seen(text.as_ref())
    }

    fn optional(&self, text: &Option<String>) -> Option<Safe> {
        self.scrubber.optional(text.as_deref())
    }

    /// Each message once, in order.
    fn limitations<'l>(&self, limitations: impl IntoIterator<Item = &'l Limitation>) -> Vec<Safe> {
        let mut seen = HashSet::new();
        limitations.into_iter().filter(|it| seen.insert(&it.message)).map(|it| self.safe(&it.message)).collect()
    }

    /// Everything but the citations.
    fn frame(&self, terms: Terms) -> Report {
        let Snapshot { contents, citations, .. } = self.snapshot;
        let (target, now) = (&contents.target, terms.made.to_zoned_datetime(self.zone.clone()));
        let as_of = target.as_of_date.as_ref().map(|text| text.parse().map_or_else(|_| text.clone(), day));
        let context = [
            ("Purpose", &target.intended_use),
            ("Court", &target.tribunal),
            ("Jurisdiction", &target.jurisdiction),
            ("Posture", &target.procedural_posture),
            ("As-of date", &as_of),
        ];
        let verdicts = citations.iter().filter_map(|it| it.exhibit.standing.verdict.as_ref());
        let reviewers: BTreeSet<_> = verdicts.map(|signed| &signed.author).collect();
        let unchecked = contents.gaps().map(|(unit, why)| Fact { name: self.place(unit), value: why.into() });
        let counts = contents.citation_counts();
        let authority = |it: &Authority| self.authority(it, counts.get(it.source_id.as_str()).copied().unwrap_or(0));
        // The manifest's are the lawyer's own account of the check. The rest are the cite-check's messages to its operator.
        let (limitations, messages): (Vec<_>, Vec<_>) = contents
            .general_limitations()
            .partition(|it| it.origin == LimitationOrigin::Manifest || !contents.origin.is_cite_check());
        let of_authorities = contents.authorities.iter().flat_map(|it| &it.limitations);
        Report {
            brief: self.optional(&target.display_name).unwrap_or("Untitled document".into()),
            context: context
                .into_iter()
                .filter_map(|(name, text)| Some(Fact::new(name, self.optional(text)?)))
                .collect(),
            firm: self.optional(&self.options.firm),
            logo: self.options.logo.as_ref().map(|logo| Picture { kind: logo.kind(), bytes: logo.bytes().to_vec() }),
            date: self.seen(day(now.date())),
            time: self.seen(now.strftime("%Y-%m-%d %H:%M %:z").to_string()),
            reviewers: reviewers.into_iter().map(|name| self.seen(name)).collect(),
            problems: contents.problems.iter().map(|problem| self.safe(&problem.message)).collect(),
            warnings: self.snapshot.warnings.iter().map(|warning| self.safe(warning)).collect(),
            coverage: Status::new(contents.coverage.label(), Some(contents.coverage_reason().into())),
            is_covered: contents.is_covered(),
            needs_verdicts: contents.origin.is_brief(),
            is_of_earlier_draft: self.snapshot.is_of_earlier_draft,
            unchecked: unchecked.collect(),
            what_was_checked: self.what_was_checked(),
            unpaired: self.unpaired(),
            out_of_date: citations.iter().filter(|it| it.assessment.has(Concern::StaleVerdict)).count(),
            citations: Vec::new(),
            authorities: contents.authorities.iter().map(|it| authority(it)).collect(),
            limitations: self.limitations(limitations),
            has_cite_check: contents.origin.is_cite_check(),
            messages: self.limitations(messages.into_iter().chain(of_authorities.filter(|it| !is_note(it)))),
            made_by: concat!("Citelight ", env!("CARGO_PKG_VERSION")).into(),
            terms: Some(terms),
        }
    }

    fn unpaired(&self) -> Vec<Safe> {
        let Snapshot { contents, unpaired, .. } = self.snapshot;
        let units: HashMap<_, _> = contents.units.iter().map(|unit| (unit.place(), unit)).collect();
        let place = |named: &String| match units.get(named) {
            _ if contents.origin.is_brief() => self.safe(named),
            Some(unit) => self.place(unit),
            None => "Elsewhere in the brief".into(),
        };
        unpaired.iter().map(place).collect()
    }

    fn what_was_checked(&self) -> Vec<Safe> {
        let Snapshot { contents, citations, .. } = self.snapshot;
        let missed = citations.iter().filter(|it| it.citation.is_missed).count();
        let mut sentences = vec![contents.origin.listed(citations.len() - missed, contents.authorities.len())];
        if contents.origin.is_brief() {
            let outcomes = citations.iter().flat_map(|it| &it.quotations).map(|quotation| quotation.outcome);
            let compared = outcomes.filter(|outcome| *outcome != QuotationOutcome::Unresolved).count();
            sentences.push(format!("It compared {} with those files.", counted(compared, "quotation", "quotations")));
            sentences.push("Only a reviewer’s verdict says that a source supports its sentence.".into());
        } else {
            let given = citations.iter().filter(|it| !it.citation.is_shown_by_quotation);
            let outcomes: Vec<_> = given.map(|it| it.exhibit.capture.finding.outcome).collect();
            let sought = outcomes.iter().filter(|outcome| **outcome != Outcome::NotAttempted).count();
            let exact = outcomes.iter().filter(|outcome| **outcome == Outcome::Exact).count();
            let sought = counted(sought, "excerpt", "excerpts");
            sentences.push(format!("Citelight looked for {sought} in those files, and placed {exact} word for word."));
        }
        if missed > 0 {
            let more = counted(missed, "more citation", "more citations");
            sentences
                .push(format!("It found {more} in the brief, which the cite-check missed and this report lists last."));
        }
        if matches!(contents.origin, Origin::Table { .. }) {
            sentences.push("The rows were supplied by the user.".into());
        }
        sentences.iter().map(|sentence| self.seen(sentence)).collect()
    }

    fn authority(&self, authority: &Authority, citations: usize) -> report::Authority {
        let identity = &authority.identity;
        let decided = identity.date.as_ref().map(|text| text.parse().map_or_else(|_| text.clone(), day));
        let docket = identity.docket.as_ref().map(|docket| format!("No. {}", docket.trim_start_matches("No. ")));
        let details = [&identity.reporter_citation, &identity.section, &docket, &identity.court, &decided];
        let details: Vec<_> = details.into_iter().flatten().map(String::as_str).collect();
        let mut standing = vec![match citations {
            0 => "Matched to no citation".to_owned(),
            _ => counted(citations, "citation", "citations"),
        }];
        if authority.readability != Readability::Readable {
            standing.push(authority.readability.label().into());
        }
        standing.extend(authority.added_by.iter().map(|reviewer| format!("Added by {reviewer}")));
        if citations > 0 && !self.snapshot.permissions.covers(&authority.id()) {
            standing.push("Images withheld".into());
        }
        report::Authority {
            name: self.safe(authority.name()),
            details: self.safe(details.join(" · ")),
            file_name: self.safe(authority.file_name()),
            standing: self.seen(standing.join(" · ")),
            notes: self.limitations(authority.limitations.iter().filter(|it| is_note(it))),
            link: self.link_to(identity.canonical_url.as_deref().filter(|_| citations > 0)),
        }
    }

    fn link_to(&self, url: Option<&str>) -> Link {
        Link::new(url.filter(|url| self.scrubber.leaves_alone(url)))
    }
}

/// Whether it describes a supplied file, and so is said once, with that authority.
fn is_note(limitation: &Limitation) -> bool {
    limitation.origin == LimitationOrigin::AuthorityNote
}
