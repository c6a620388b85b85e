//! The report as a whole.

mod citation;
mod exhibits;
mod findings;

use std::collections::{BTreeSet, HashSet};

use assess::Concern;
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use model::{Authority, Limitation, Outcome, Readability};
use report::{Fact, Picture, Report, Safe, Scrubber, Status, counted};
use review::Signed;

use crate::{Error, ExportOptions, Snapshot, Withheld};

const DATE: &str = "%B %-d, %Y";

/// What every part of a report is written with.
struct Composer<'a> {
    snapshot: &'a Snapshot<'a>,
    options: &'a ExportOptions,
    scrubber: Scrubber,
}

/// The only way from a matter into `report`'s types.
pub(crate) fn compose(snapshot: &Snapshot, options: &ExportOptions) -> Result<Report, Error> {
    let contents = snapshot.contents;
    let authorities = contents.authorities.iter().flat_map(|it| [&it.path, &it.filename]);
    let paths = authorities.chain(contents.units.iter().map(|unit| &unit.path)).chain(&snapshot.paths);
    // What an unreadable source's excerpt says is only in doubt, and is withheld from its own citation alone.
    let guessed =
        snapshot.citations.iter().filter(|it| it.withheld != Some(Withheld::Unreadable)).flat_map(|it| &it.secrets);
    let secrets: Vec<_> = snapshot.concealed.values().flat_map(|it| &it.secrets).chain(guessed).cloned().collect();
    let scrubber = Scrubber::new(paths.map(String::as_str), [])?.withholding(&secrets)?;
    let composer = Composer { snapshot, options, scrubber };

    let mut report = composer.frame();
    for (examined, number) in snapshot.citations.iter().zip(1..) {
        let scrubber = composer.scrubber.withholding(&examined.secrets)?;
        report.citations.push(Composer { scrubber, ..composer }.citation(number, examined)?);
    }
    Ok(report)
}

fn date(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime(DATE).to_string()
}

fn day(day: jiff::civil::Date) -> String {
    day.strftime(DATE).to_string()
}

/// Who, and on what day.
fn signature<T>(signed: &Signed<T>) -> String {
    format!("{}, {}", signed.author, date(signed.time))
}

impl Composer<'_> {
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
    fn frame(&self) -> Report {
        let Snapshot { contents, citations, .. } = self.snapshot;
        let (target, now) = (&contents.target, ZonedDateTime::now());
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
        let unchecked = contents.gaps().map(|(unit, why)| Fact { name: self.seen(unit.place()), value: why.into() });
        let counts = contents.citation_counts();
        let authority = |it: &Authority| self.authority(it, counts.get(it.source_id.as_str()).copied().unwrap_or(0));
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
            coverage: Status::new(contents.coverage.label(), Some(contents.coverage.reason().into())),
            is_covered: contents.is_covered(),
            unchecked: unchecked.collect(),
            what_was_checked: self.what_was_checked(),
            unpaired: self.snapshot.unpaired.iter().map(|place| self.seen(place)).collect(),
            out_of_date: citations.iter().filter(|it| it.assessment.has(Concern::StaleVerdict)).count(),
            citations: Vec::new(),
            authorities: contents.authorities.iter().map(|it| authority(it)).collect(),
            limitations: self.limitations(contents.general_limitations()),
        }
    }

    fn what_was_checked(&self) -> Vec<Safe> {
        let Snapshot { contents, citations, .. } = self.snapshot;
        let outcomes = || citations.iter().map(|it| it.exhibit.capture.finding.outcome);
        let sought = outcomes().filter(|outcome| *outcome != Outcome::NotAttempted).count();
        let exact = outcomes().filter(|outcome| *outcome == Outcome::Exact).count();
        let sought = counted(sought, "excerpt", "excerpts");
        vec![
            self.seen(contents.origin.listed(citations.len(), contents.authorities.len())),
            self.seen(format!("Citelight looked for {sought} in those files, and placed {exact} word for word.")),
        ]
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
        if citations > 0 && !self.snapshot.permissions.covers(&authority.id()) {
            standing.push("Images withheld".into());
        }
        report::Authority {
            name: self.safe(authority.name()),
            details: self.safe(details.join(" · ")),
            file_name: self.safe(authority.file_name()),
            standing: self.seen(standing.join(" · ")),
            notes: self.limitations(&authority.limitations),
        }
    }
}
