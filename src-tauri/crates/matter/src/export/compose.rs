//! The report as a whole.

use std::collections::{BTreeSet, HashSet};

use handoff::{Authority, Coverage, Limitation, Readability};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};
use report::{Fact, Picture, Report, Safe, Scrubber, Status, counted};
use review::Signed;

use super::ExportOptions;
use crate::{Error, Exhibit, Item, Matter, Outcome, Watch};

const DATE: &str = "%B %-d, %Y";

/// What every part of a report is written with.
pub(super) struct Composer<'a> {
    pub matter: &'a Matter,
    pub options: &'a ExportOptions,
    pub scrubber: Scrubber,
    /// The evidence IDs of the items whose excerpts are withheld.
    pub hidden: HashSet<&'a str>,
}

impl Matter {
    /// The report, and how many images it withholds.
    pub(crate) fn compose(&self, options: &ExportOptions, watch: &Watch) -> Result<(Report, usize), Error> {
        let drawn = self.each_exhibit(options.accepted, watch, |item, mut exhibit| {
            if !self.may_embed(item.source().ok().map(|it| it.source_id.as_str()), options) {
                exhibit.capture.pngs.clear();
                exhibit.pins.iter_mut().for_each(|pin| pin.pngs.clear());
            }
            Ok((item, exhibit))
        })?;
        let quotations = self.check_quotations(watch)?;
        let hidden = self.hidden_excerpts(&drawn, watch)?;
        let concealed = quotations.items.iter().flat_map(|row| &row.quotations).filter(|it| it.concealed);
        let words = hidden.iter().filter_map(|item| item.excerpt()).chain(concealed.map(|it| it.quote.as_str()));
        let scrubber = self.scrubber(words)?;
        let composer =
            Composer { matter: self, options, scrubber, hidden: hidden.iter().map(|it| it.id.as_str()).collect() };

        let mut report = composer.frame(&drawn);
        // One in a passage that was never checked is already counted with its passage.
        let unchecked: HashSet<_> = self.run.unchecked_units().map(|unit| &unit.unit_id).collect();
        let unpaired = quotations.unpaired.iter().filter(|it| !unchecked.contains(&it.unit_id));
        report.unpaired = unpaired.map(|quotation| composer.safe(&quotation.place)).collect();
        let mut withheld = 0;
        for (((item, exhibit), row), number) in drawn.into_iter().zip(&quotations.items).zip(1..) {
            withheld += if composer.embeds(item) { 0 } else { image_count(&exhibit) };
            report.citations.push(composer.citation(number, item, exhibit, &row.quotations)?);
        }
        Ok((report, withheld))
    }
}

pub(super) fn image_count(exhibit: &Exhibit) -> usize {
    let pinned: usize = exhibit.pins.iter().map(|pin| pin.record.images.len()).sum();
    exhibit.capture.record.images().len() + pinned + exhibit.standing.images.len()
}

pub(super) fn date(time: Timestamp) -> String {
    time.to_zoned_datetime(TimeZone::system()).strftime(DATE).to_string()
}

pub(super) fn day(day: jiff::civil::Date) -> String {
    day.strftime(DATE).to_string()
}

/// Who, and on what day.
pub(super) fn signature<T>(signed: &Signed<T>) -> String {
    format!("{}, {}", signed.author, date(signed.time))
}

impl Composer<'_> {
    pub fn safe(&self, text: impl AsRef<str>) -> Safe {
        self.scrubber.text(text.as_ref())
    }

    pub fn optional(&self, text: &Option<String>) -> Option<Safe> {
        self.scrubber.optional(text.as_deref())
    }

    pub fn embeds(&self, item: &Item) -> bool {
        self.matter.may_embed(item.source().ok().map(|it| it.source_id.as_str()), self.options)
    }

    /// Each message once, in order.
    pub fn limitations<'l>(&self, limitations: impl IntoIterator<Item = &'l Limitation>) -> Vec<Safe> {
        let mut seen = HashSet::new();
        limitations.into_iter().filter(|it| seen.insert(&it.message)).map(|it| self.safe(&it.message)).collect()
    }

    /// Everything but the citations.
    fn frame(&self, drawn: &[(&Item, Exhibit)]) -> Report {
        let run = &self.matter.run;
        let (target, now) = (run.target(), ZonedDateTime::now());
        let as_of = target.as_of_date.as_ref().map(|text| text.parse().map_or_else(|_| text.clone(), day));
        let context = [
            ("Purpose", &target.intended_use),
            ("Court", &target.tribunal),
            ("Jurisdiction", &target.jurisdiction),
            ("Posture", &target.procedural_posture),
            ("As-of date", &as_of),
        ];
        let verdicts = drawn.iter().filter_map(|(_, exhibit)| exhibit.standing.verdict.as_ref());
        let reviewers: BTreeSet<_> = verdicts.map(|signed| &signed.author).collect();
        let unchecked = run.unchecked_units().map(|unit| Fact {
            name: self.safe(unit.place()),
            value: unit.state.map_or("The cite-check has no record of this passage", |state| state.label()).into(),
        });
        let counts = self.matter.citation_counts();
        let authority = |it: &Authority| self.authority(it, counts.get(it.source_id.as_str()).copied().unwrap_or(0));
        let unit_limitations = run.unchecked_units().flat_map(|unit| &unit.limitations);
        Report {
            brief: self.optional(&target.display_name).unwrap_or("Untitled document".into()),
            context: context
                .into_iter()
                .filter_map(|(name, text)| Some(Fact::new(name, self.optional(text)?)))
                .collect(),
            firm: self.optional(&self.options.firm),
            logo: self.options.logo.as_ref().map(|logo| Picture { kind: logo.kind(), bytes: logo.bytes().to_vec() }),
            date: self.safe(day(now.date())),
            time: self.safe(now.strftime("%Y-%m-%d %H:%M %:z").to_string()),
            reviewers: reviewers.into_iter().map(|name| self.safe(name)).collect(),
            problems: run.problems().iter().map(|problem| self.safe(&problem.message)).collect(),
            warnings: self.matter.warnings().into_iter().map(|warning| self.safe(warning)).collect(),
            coverage: Status::new(run.coverage().label(), Some(run.coverage().reason().into())),
            is_covered: run.coverage() == Coverage::Complete,
            unchecked: unchecked.collect(),
            what_was_checked: self.what_was_checked(drawn),
            unpaired: Vec::new(),
            citations: Vec::new(),
            authorities: run.authorities().iter().map(|it| authority(it)).collect(),
            limitations: self.limitations(run.limitations().iter().chain(unit_limitations)),
        }
    }

    fn what_was_checked(&self, drawn: &[(&Item, Exhibit)]) -> Vec<Safe> {
        let run = &self.matter.run;
        let citations = counted(drawn.len(), "citation", "citations");
        let files = counted(run.authorities().len(), "supplied file", "supplied files");
        let outcomes = || drawn.iter().map(|(_, exhibit)| exhibit.capture.finding.outcome);
        let sought = outcomes().filter(|outcome| *outcome != Outcome::NotAttempted).count();
        let exact = outcomes().filter(|outcome| *outcome == Outcome::Exact).count();
        let listed = match run.is_table() {
            true => format!("A table of evidence lists {citations} and {files}."),
            false => format!("An AI cite-check listed {citations}, and had {files} to compare them with."),
        };
        let sought = counted(sought, "excerpt", "excerpts");
        vec![
            self.safe(listed),
            self.safe(format!("Citelight looked for {sought} in those files, and placed {exact} word for word.")),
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
        if citations > 0 && !self.matter.may_embed(Some(&authority.source_id), self.options) {
            standing.push("Images withheld".into());
        }
        report::Authority {
            name: self.safe(authority.name()),
            details: self.safe(details.join(" · ")),
            file_name: self.safe(authority.file_name()),
            standing: self.safe(standing.join(" · ")),
            notes: self.limitations(&authority.limitations),
        }
    }
}
