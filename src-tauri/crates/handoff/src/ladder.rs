//! The support ladder: the first step that matches decides.

use schemars::JsonSchema;
use serde::Serialize;

use crate::Support::{self, *};
use crate::row::MATCHED;
use crate::{Authority, Readability, Row};
use model::filled;
use model::quoted;

/// Why an item has its support label.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[schemars(rename = "Assessment")]
pub struct SupportBasis {
    /// In plain English.
    pub reason: String,
    pub decided_by: Vec<DecidingField>,
}

/// A raw field of the handoff, and the value in it that counted.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct DecidingField {
    pub field: &'static str,
    pub value: Option<String>,
}

/// A value that the producer writes, the step that it points to, and what it means.
type Term = (&'static str, Support, &'static str);

const UNFAIR: &str = "The brief may overstate the source or leave out a qualification.";
const WRONG_PINCITE: &str = "The pinpoint is to the wrong page or paragraph.";
const COLLISION: &str = "The reporter citation belongs to a different case among the supplied authorities.";
const NOT_FOUND: &str = "A search did not find the authority.";
const NO_EXCERPT: &str = "The cite-check gave no excerpt from the source.";
const NO_LOCATOR: &str = "The cite-check did not say where in the source its excerpt is.";

#[rustfmt::skip]
const RESOLUTIONS: &[Term] = &[
    (MATCHED, VerifiedAgainstSuppliedSource, "The citation was matched to a supplied source."),
    ("not_supplied_not_found_potential_hallucination", PotentialHallucinationOrCollision, NOT_FOUND),
    ("not_supplied_confirmed_exists_elsewhere", SourceExistsOutsideEvidenceSet, "A search found the authority, but it was not supplied. That it exists is no support for the claim."),
    ("not_supplied_search_unavailable", SourceCheckUnavailable, "The authority was not supplied, and the cite-check could not search for it."),
];

#[rustfmt::skip]
const CHARACTERIZATIONS: &[Term] = &[
    ("confirmed_fair_characterization_of_source", VerifiedAgainstSuppliedSource, "The brief describes the source fairly."),
    ("potentially_unfair_or_unreasonable_characterization_of_source", SourceIssueFound, UNFAIR),
    ("objectively_false_or_unreasonable_characterization_of_source", SourceIssueFound, "The brief describes the source falsely or unreasonably."),
    ("source_not_found_unable_to_characterize", ClaimedUnverified, "The brief's description could not be compared with the source."),
];

#[rustfmt::skip]
const PINCITES: &[Term] = &[
    ("pincite_confirmed_accurate", VerifiedAgainstSuppliedSource, "The pinpoint is accurate."),
    ("NA_no_pincite_for_this_citation", VerifiedAgainstSuppliedSource, "There is no pinpoint to check."),
    ("pincite_inaccurate", SourceIssueFound, WRONG_PINCITE),
    ("source_not_found_unable_to_check_pincite", ClaimedUnverified, "The pinpoint could not be checked."),
];

#[rustfmt::skip]
const QUOTATIONS: &[Term] = &[
    ("quotation_confirmed_accurate_and_fair", VerifiedAgainstSuppliedSource, "The quotation is accurate and fair."),
    ("NA_no_direct_quotation_for_this_citation", VerifiedAgainstSuppliedSource, "There is no quotation to check."),
    ("quotation_technically_accurate_but_misleading_or_unfair", SourceIssueFound, "The quotation is accurate but misleading or unfair."),
    ("quotation_objectively_inaccurate", SourceIssueFound, "The quotation is not what the source says."),
    ("source_not_found_unable_to_check_quotation", ClaimedUnverified, "The quotation could not be checked."),
];

#[rustfmt::skip]
const FLAGS: &[Term] = &[
    ("malformed_citation", InvalidHandoff, "The cite-check's record of this citation is malformed."),
    ("malformed_source_id", InvalidHandoff, "The cite-check named its source in a malformed way."),
    ("source_resolution_inconsistent", InvalidHandoff, "The cite-check contradicts itself on whether the source was supplied."),
    ("source_resolution_indicator_inconsistent", InvalidHandoff, "The row's search fields contradict each other."),
    ("source_not_in_authority_universe", InvalidHandoff, "The cite-check named a source that is not among the supplied authorities."),
    ("reporter_collision_with_supplied_authority", PotentialHallucinationOrCollision, COLLISION),
    ("characterization_issue", SourceIssueFound, "The cite-check flagged the brief's description of the source."),
    ("pincite_inaccurate", SourceIssueFound, WRONG_PINCITE),
    ("quotation_issue", SourceIssueFound, "The cite-check flagged the quotation."),
    ("source_not_found", ClaimedUnverified, "The cite-check could not verify the source among the supplied files."),
    ("missing_excerpt", ClaimedUnverified, NO_EXCERPT),
    ("missing_locator", ClaimedUnverified, NO_LOCATOR),
];

#[rustfmt::skip]
const INDICATORS: &[Term] = &[
    ("not_found_in_external_search", PotentialHallucinationOrCollision, NOT_FOUND),
    ("reporter_coordinates_belong_to_different_supplied_case", PotentialHallucinationOrCollision, COLLISION),
];

/// A sentence for one of the producer's resolutions, accuracy values, flags or indicators. None if it is unknown.
pub fn plain_words(raw: &str) -> Option<&'static str> {
    let tables = [RESOLUTIONS, CHARACTERIZATIONS, PINCITES, QUOTATIONS, FLAGS, INDICATORS];
    tables.into_iter().find_map(|terms| look_up(terms, raw)).map(|(_, _, words)| words)
}

fn look_up(terms: &[Term], raw: &str) -> Option<Term> {
    terms.iter().find(|(value, ..)| *value == raw).copied()
}

/// One fact about a row. Its step is None where it only bars verification.
struct Sign<'a> {
    step: Option<Support>,
    field: &'static str,
    value: Option<&'a str>,
    words: String,
}

/// `authority` is the one that the row joins to. A fault of the whole handoff is the caller's to apply first.
pub(crate) fn assess(row: &Row, authority: Option<&Authority>) -> (Support, SupportBasis) {
    let is_matched = row.source_resolution.as_deref() == Some(MATCHED);
    let mut signs = signs(row, authority, is_matched);
    for sign in signs.iter_mut().filter(|sign| sign.step == Some(SourceIssueFound) && !is_matched) {
        sign.step = None;
    }
    let first = signs.iter().filter_map(|sign| sign.step).min();
    let is_barred = signs.iter().any(|sign| sign.step.is_none());
    let step = first.filter(|step| *step != VerifiedAgainstSuppliedSource || !is_barred);
    signs.retain(|sign| sign.step == step);

    let support = step.unwrap_or(InvalidHandoff);
    let reason = if support == VerifiedAgainstSuppliedSource { support.reason().to_owned() } else { explain(&signs) };
    let decided_by = signs.iter().map(|sign| DecidingField { field: sign.field, value: sign.value.map(str::to_owned) });
    (support, SupportBasis { reason, decided_by: decided_by.collect() })
}

/// A flag usually repeats a finding in vaguer words, so flags speak only where nothing else does.
fn explain(signs: &[Sign]) -> String {
    const MOST_SENTENCES: usize = 5;
    let is_flag = |sign: &Sign| sign.field.ends_with("_flags");
    let flags_speak = signs.iter().all(is_flag) || signs.iter().any(|sign| sign.step == Some(InvalidHandoff));
    let mut sentences = Vec::new();
    for sign in signs.iter().filter(|sign| flags_speak || !is_flag(sign)) {
        if sentences.len() < MOST_SENTENCES && !sentences.contains(&sign.words.as_str()) {
            sentences.push(&sign.words);
        }
    }
    sentences.join(" ")
}

fn signs<'a>(row: &'a Row, authority: Option<&Authority>, is_matched: bool) -> Vec<Sign<'a>> {
    let mut signs = Vec::new();
    let mut add = |step, field, value, words: &str| signs.push(Sign { step, field, value, words: words.to_owned() });

    for field in &row.malformed {
        add(
            Some(InvalidHandoff),
            *field,
            None,
            "Part of the cite-check's record of this citation is in the wrong form.",
        );
    }
    for field in &row.missing {
        add(None, *field, None, "The cite-check's record of this citation does not say whether it raised any warning.");
    }

    let source_id = row.matched_source_id.as_deref();
    match authority {
        None if is_matched => {
            let words = "The cite-check matched this citation to a source that is not exactly one supplied authority.";
            add(Some(InvalidHandoff), "matched_source_id", source_id, words);
        }
        Some(authority) if authority.faulty => {
            let words = "The matched authority's file cannot be used. The handoff's list of problems says why.";
            add(Some(InvalidHandoff), "matched_source_id", source_id, words);
        }
        Some(authority) if authority.readability != Readability::Readable => {
            let (value, words) = match authority.readability {
                Readability::Unreadable => ("unreadable", "The cite-check could not read the matched file."),
                Readability::Incomplete => ("incomplete", "The matched file is incomplete."),
                _ => ("unknown", "It is not known whether the cite-check could read the matched file."),
            };
            add(Some(ClaimedUnverified), "readability", Some(value), words);
        }
        _ => {}
    }

    for (field, value, terms, subject) in [
        ("source_resolution", &row.source_resolution, RESOLUTIONS, "whether the source was found"),
        (
            "accuracy_of_source_characterization",
            &row.accuracy_of_source_characterization,
            CHARACTERIZATIONS,
            "the brief's description",
        ),
        ("pincite_accuracy", &row.pincite_accuracy, PINCITES, "the pinpoint"),
        ("accuracy_of_direct_quotation", &row.accuracy_of_direct_quotation, QUOTATIONS, "the quotation"),
    ] {
        let value = value.as_deref();
        match value.and_then(|value| look_up(terms, value)) {
            Some((_, step, words)) => add(Some(step), field, value, words),
            None => add(
                None,
                field,
                value,
                &format!("The cite-check's finding on {subject} is missing or not one that Citelight knows."),
            ),
        }
    }

    for indicator in &row.fabrication_indicators {
        let words = look_up(INDICATORS, indicator)
            .map_or("The cite-check saw a sign that the citation was invented.", |term| term.2);
        add(Some(PotentialHallucinationOrCollision), "fabrication_indicators", Some(indicator), words);
    }
    if let Some(other) = filled(&row.triage.aggregator_colliding_source_id) {
        add(Some(PotentialHallucinationOrCollision), "aggregator_colliding_source_id", Some(other), COLLISION);
    }
    for (field, value, words) in
        [("source_excerpt", &row.source_excerpt, NO_EXCERPT), ("source_locator", &row.source_locator, NO_LOCATOR)]
    {
        if filled(value).is_none() {
            add(Some(ClaimedUnverified), field, value.as_deref(), words);
        }
    }
    for (field, flags) in
        [("validation_flags", &row.validation_flags), ("aggregator_flags", &row.triage.aggregator_flags)]
    {
        for flag in flags {
            match look_up(FLAGS, flag) {
                Some((_, step, words)) => add(Some(step), field, Some(flag), words),
                None => {
                    let words = format!(
                        "The cite-check raised a flag that Citelight does not know: {}.",
                        quoted(&flag.replace('_', " "))
                    );
                    add(Some(InvalidHandoff), field, Some(flag), &words);
                }
            }
        }
    }
    signs
}

#[cfg(test)]
mod tests;
