//! What the signing partner is told.

use std::collections::{BTreeMap, BTreeSet};

use assess::{Attention, Concern, Gravity, Scope, Tally};
use model::{Fault, Fingerprint, counted};
use papers::signoff::{Call, Open, SignOff};
use review::PinKind;

use super::tasks::Task;
use super::{Entry, Handout, today};
use crate::ExportSummary;

const DISCLAIMER: &str = "This page certifies nothing. Citelight compared the draft with the supplied files only. It \
    does not establish that an authority is genuine or still good law, or that it supports the argument.";
/// So many authorities or places are named in a line, and the rest counted.
const MOST_NAMED: usize = 4;
/// So many kinds of thing that was not checked have a line of their own.
const MOST_KINDS: usize = 5;

impl Handout<'_> {
    /// `draft` is the name and fingerprint of the file that was checked, where there is one.
    pub fn signoff(&self, scope: Scope, draft: Option<(&str, &Fingerprint)>) -> (SignOff, ExportSummary) {
        let (tally, mut tasks) = (self.tally(), self.tasks());
        let obstacles = self.obstacles(&tally, scope);
        let is_whole =
            scope.is_covered && tally.unchecked + scope.unpaired_quotations == 0 && tally.reviewed == tally.citations;
        let headline = match &obstacles[..] {
            [] if tally.citations == 0 => "No citation was checked.".to_owned(),
            [] if is_whole => "Nothing is open.".to_owned(),
            [] => "Nothing is open, but not everything was checked.".to_owned(),
            _ => format!("Not ready to file: {}.", obstacles.join(", ")),
        };
        tasks.sort_by_key(|task| task.entry.problems().next().map_or(Concern::FixOpen, |it| it.concern));
        let signoff = SignOff {
            brief: self.brief(),
            firm: self.firm(),
            date: today(),
            headline: headline.clone(),
            has_open_matters: !obstacles.is_empty(),
            counts: counts(&tally),
            open: tasks.iter().filter_map(to_put_right).collect(),
            calls: self.calls(),
            unchecked: self.unchecked(&tally, scope),
            facts: self.facts(draft),
            disclaimer: DISCLAIMER,
        };
        (signoff, self.summary(tally.citations, headline))
    }

    /// Queries first, since they were put to the partner. A citator's caution is told once for its authority.
    fn calls(&self) -> Vec<Call> {
        let (mut calls, mut cautioned) = (Vec::new(), BTreeSet::new());
        for entry in &self.entries {
            let tells_caution = entry.citation().source().is_ok() || entry.problems().next().is_none();
            let call = entry.call(tells_caution && cautioned.insert(&entry.named.title));
            let rank = (entry.open_query().is_none(), entry.assessment().gravity().unwrap_or(Gravity::Settled));
            calls.extend(call.map(|call| (rank, call)));
        }
        calls.sort_by_key(|(rank, _)| *rank);
        calls.into_iter().map(|(_, call)| call).collect()
    }

    /// Gravest first. No citation is counted twice, except that fixes and queries are counted as the window has them.
    fn obstacles(&self, tally: &Tally, scope: Scope) -> Vec<String> {
        let (mut missing, mut negative) = (BTreeMap::new(), BTreeSet::new());
        let (mut faulty, mut waiting, mut unread) = (0, 0, 0);
        for entry in &self.entries {
            let has = |wanted: fn(Concern) -> bool| entry.problems().any(|it| wanted(it.concern));
            let assessment = entry.assessment();
            if has(is_not_found) {
                missing.insert(&entry.named.title, entry.named.is_case);
            } else if has(|concern| concern == Concern::NegativeTreatment) {
                negative.insert(&entry.named.title);
            } else if entry.open_fix().is_some() {
                continue;
            } else if has(|_| true) {
                faulty += 1;
            } else if entry.open_query().is_none() {
                waiting += usize::from(assessment.needs_attention());
                unread +=
                    usize::from(!assessment.needs_attention() && assessment.verdict.is_none() && scope.needs_verdicts);
            }
        }
        let (one, many) = match missing.values().all(|is_case| *is_case) {
            true => ("case not found", "cases not found"),
            false => ("authority not found", "authorities not found"),
        };
        let lines = [
            (missing.len(), one, many),
            (negative.len(), "authority with negative treatment", "authorities with negative treatment"),
            (tally.fixes_open, "fix open", "fixes open"),
            (faulty, "problem with no fix", "problems with no fix"),
            (tally.queries_open, "query open", "queries open"),
            (waiting + unread, "citation still to review", "citations still to review"),
        ];
        let invalid = (!scope.is_valid).then(|| "the cite-check results are invalid".to_owned());
        let lines =
            lines.into_iter().filter(|(count, ..)| *count > 0).map(|(count, one, many)| counted(count, one, many));
        let earlier = scope.is_of_earlier_draft.then(|| "the brief has changed since the cite-check".to_owned());
        invalid.into_iter().chain(earlier).chain(lines).collect()
    }

    fn unchecked(&self, tally: &Tally, scope: Scope) -> Vec<String> {
        let contents = self.snapshot.contents;
        let mut kinds = BTreeMap::<_, Vec<&Entry>>::new();
        for entry in self.entries.iter().filter(|entry| !entry.assessment().has(Concern::DoesNotExist)) {
            let unchecked = entry.assessment().concerns.iter().find(|it| it.gravity == Gravity::Unchecked);
            unchecked.into_iter().for_each(|it| kinds.entry(it.label).or_default().push(entry));
        }
        let mut kinds: Vec<_> = kinds.into_iter().collect();
        kinds.sort_by_key(|(_, entries)| std::cmp::Reverse(entries.len()));
        let rarer: Vec<_> = kinds.drain(MOST_KINDS.min(kinds.len())..).flat_map(|(_, entries)| entries).collect();
        kinds.extend((!rarer.is_empty()).then_some(("Not checked for other reasons", rarer)));
        let line = |(label, entries): &(&str, Vec<&Entry>)| {
            let authorities = listed(entries.iter().map(|entry| entry.authority()));
            format!("{label} ({}): {authorities}", counted(entries.len(), "citation", "citations"))
        };
        let mut lines: Vec<_> = kinds.iter().map(line).collect();

        let gaps: Vec<_> = contents.gaps().map(|(unit, _)| self.safe(&unit.whereabouts())).collect();
        if !gaps.is_empty() {
            let passages = counted(gaps.len(), "passage", "passages");
            lines.push(format!("The cite-check did not check {passages} of the brief in full: {}", listed(gaps)));
        } else if contents.origin.is_brief() {
            lines.extend(contents.limitations.iter().map(|it| self.safe(&it.message)));
        }
        if !scope.is_covered && contents.gaps().next().is_none() || contents.origin.is_brief() {
            lines.push(contents.coverage_reason().to_owned());
        }
        if scope.unpaired_quotations > 0 {
            let quotations = counted(scope.unpaired_quotations, "quotation has", "quotations have");
            let places = listed(self.snapshot.unpaired.iter().map(|place| self.safe(place)));
            lines.push(format!("{quotations} no citation to be checked against: {places}"));
        }
        if tally.reviewed < tally.citations {
            let citations = counted(tally.citations - tally.reviewed, "citation has", "citations have");
            lines.push(format!("{citations} no reviewer’s verdict on whether the source supports the sentence."));
        }
        lines.extend(self.good_law());
        if lines.is_empty() {
            lines.push("Nothing, within the supplied files.".to_owned());
        }
        lines
    }

    fn good_law(&self) -> Option<String> {
        let mut is_checked = BTreeMap::<_, bool>::new();
        for entry in self.entries.iter().filter(|entry| !entry.is_stray && entry.named.is_law) {
            let standing = entry.standing();
            *is_checked.entry(&entry.named.title).or_default() |=
                standing.treatment.is_some() || standing.citator_check.is_some();
        }
        let (unchecked, all) =
            (is_checked.values().filter(|it| !**it).count(), counted(is_checked.len(), "authority", "authorities"));
        (unchecked > 0).then(|| format!("Still good law? No citator check is recorded for {unchecked} of {all}."))
    }

    fn facts(&self, draft: Option<(&str, &Fingerprint)>) -> Vec<(&'static str, String)> {
        let mut verdicts = BTreeMap::<_, usize>::new();
        for standing in self.entries.iter().map(Entry::standing) {
            standing.verdict.iter().for_each(|verdict| *verdicts.entry(&verdict.author).or_default() += 1);
            for author in standing
                .fix
                .iter()
                .map(|it| &it.author)
                .chain(standing.query.iter().map(|it| &it.author))
                .chain(standing.treatment.iter().map(|it| &it.author))
            {
                verdicts.entry(author).or_default();
            }
        }
        let reviewers: Vec<_> = verdicts
            .iter()
            .map(|(name, count)| {
                if *count == 0 {
                    name.to_string()
                } else {
                    format!("{name} ({})", counted(*count, "verdict", "verdicts"))
                }
            })
            .collect();
        let mut facts = match draft {
            Some((name, file)) => vec![("Draft", self.safe(name)), ("SHA-256", file.sha256.clone())],
            None => vec![("Draft", "Its file was not supplied, so this page is tied to no version of it.".to_owned())],
        };
        facts.push((
            "Reviewed by",
            if reviewers.is_empty() { "Nobody yet".to_owned() } else { self.safe(&reviewers.join("; ")) },
        ));
        facts
    }
}

impl Entry<'_> {
    /// What no comparison of words can settle.
    fn is_judgment(&self, attention: &Attention) -> bool {
        use Concern::*;
        match attention.concern {
            TopTierVerdict | QuotationCutShort | CautionTreatment => true,
            AdverseVerdict => attention.gravity == Gravity::Problem,
            SourceIssue => self.citation().account.fault == Some(Fault::Unfair),
            // A reviewer has confirmed the citation despite it.
            WhoseWords | ExcerptNotInSource | ImpossibleCitation => attention.gravity == Gravity::Settled,
            _ => false,
        }
    }

    fn call(&self, tells_caution: bool) -> Option<Call> {
        let concerns = self.assessment().by_gravity().into_iter().map(|(attention, _)| attention);
        let concerns = concerns.filter(|it| tells_caution || it.concern != Concern::CautionTreatment);
        let is_mended = |it: &Attention| {
            it.gravity == Gravity::Settled && it.concern.is_drafters() && self.assessment().fix.is_some()
        };
        let mut findings: Vec<_> =
            concerns.filter(|it| self.is_judgment(it) && !is_mended(it)).map(|it| self.weighed(it)).collect();
        if let Some(query) = self.open_query() {
            findings.insert(0, (self.safe(&format!("Query from {}", query.author)), self.safe(&query.value.text)));
        }
        let ((finding, detail), others) = findings.split_first()?;
        let others: String = others.iter().map(|(label, _)| format!(" {label}.")).collect();
        Some(Call {
            about: self.open(finding.clone(), format!("{detail}{others}")),
            brief_says: self.sentence().map_or_else(|| self.written(), |sentence| self.safe(sentence)),
            source_says: self.source_says(),
        })
    }

    fn weighed(&self, attention: &Attention) -> (String, String) {
        let (label, cause) = self.finding(attention);
        match &self.standing().verdict {
            Some(verdict) if attention.gravity == Gravity::Settled => {
                (self.safe(&format!("{label}; confirmed by {}", verdict.author)), cause)
            }
            _ => (label, cause),
        }
    }

    /// The reviewer's highlight comes first, since it is what the verdict rests on.
    fn source_says(&self) -> String {
        let examined = self.examined;
        let pins = examined.exhibit.pins.iter().map(|pin| &pin.record);
        let pin =
            pins.rev().find(|pin| pin.kind == PinKind::Exact && pin.reason.is_none() && !pin.is_marked_for_redaction);
        let excerpt = examined.exhibit.capture.finding.passage.as_ref();
        let quoted = examined.quotations.iter().filter(|it| !it.concealed && (it.is_faithful() || it.is_close()));
        let passage = excerpt.into_iter().chain(quoted.filter_map(|it| it.passage.as_ref())).next();
        match (pin, passage, examined.withheld) {
            (Some(pin), ..) => format!("“{}”", self.safe(&pin.words)),
            (_, _, Some(withheld)) => withheld.words().to_owned(),
            (_, Some(passage), _) if passage.recognised => {
                format!("As read from a scan: “{}”", self.safe(&passage.words))
            }
            (_, Some(passage), _) => format!("“{}”", self.safe(&passage.words)),
            _ if self.citation().source().is_err() => "The source was not supplied.".to_owned(),
            _ => "No words were located or highlighted. Read the cited page.".to_owned(),
        }
    }

    fn open(&self, finding: String, detail: String) -> Open {
        Open { number: self.number, citation: self.authority(), place: self.short_place(), finding, detail }
    }
}

/// None where all that is open is a judgment call.
fn to_put_right(task: &Task) -> Option<Open> {
    let entry = task.entry;
    let problems: Vec<_> = entry.problems().filter(|it| !entry.is_judgment(it)).collect();
    let changes: Vec<_> =
        task.changes.iter().map(|it| format!("“{}” → “{}”", it.correction.from, it.correction.to)).collect();
    let todo: Vec<_> = task.instruction().into_iter().chain(changes).collect();
    let (mut finding, cause) = match problems.first() {
        Some(worst) => entry.finding(worst),
        None => task.fix.map(|_| (Concern::FixOpen.label().to_owned(), String::new()))?,
    };
    let mut labels: Vec<_> = problems.iter().map(|it| it.label).collect();
    labels.dedup();
    labels.iter().skip(1).for_each(|label| finding += &format!(". {label}"));
    let detail = match (&todo[..], task.fix) {
        ([], _) => cause,
        (_, Some(_)) if problems.is_empty() => todo.join("; "),
        (_, Some(_)) => format!("Fix open: {}", todo.join("; ")),
        (_, None) => format!("Proposed: {}", todo.join("; ")),
    };
    Some(entry.open(finding, detail))
}

fn is_not_found(concern: Concern) -> bool {
    use Concern::*;
    matches!(concern, DoesNotExist | PossiblyInvented | AnotherCase | ImpossibleCitation)
}

fn counts(tally: &Tally) -> String {
    let kinds = [
        (tally.problems, "with a problem"),
        (tally.unchecked, "not checked in full"),
        (tally.doubts, "needing a second look"),
        (tally.clear(), "with nothing found amiss"),
    ];
    let kinds: Vec<_> =
        kinds.iter().filter(|(count, _)| *count > 0).map(|(count, words)| format!("{count} {words}")).collect();
    let mut counts = counted(tally.citations, "citation", "citations");
    if !kinds.is_empty() {
        counts += &format!(": {}. {} reviewed", kinds.join(", "), tally.reviewed);
    }
    if tally.fixes_done > 0 {
        counts += &format!("; {} closed", counted(tally.fixes_done, "fix", "fixes"));
    }
    counts + "."
}

/// Each once, and only the first few by name.
fn listed(names: impl IntoIterator<Item = String>) -> String {
    let mut seen = BTreeSet::new();
    let names: Vec<_> = names.into_iter().filter(|name| seen.insert(name.clone())).collect();
    let first: Vec<_> = names.iter().take(MOST_NAMED).map(|name| papers::shortened(name, 90)).collect();
    match names.len() - first.len() {
        0 => first.join("; "),
        more => format!("{}; and {more} more", first.join("; ")),
    }
}
