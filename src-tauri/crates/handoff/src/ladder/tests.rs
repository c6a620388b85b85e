use serde_json::{Value, json};

use super::*;

fn assess_with(changes: &Value, readability: Readability) -> (Support, SupportBasis) {
    let mut row = json!({
        "matched_source_id": "ames",
        "source_resolution": MATCHED,
        "source_excerpt": "notice must be in writing",
        "source_locator": "p. 2",
        "fabrication_indicators": [],
        "validation_flags": [],
        "accuracy_of_source_characterization": "confirmed_fair_characterization_of_source",
        "pincite_accuracy": "pincite_confirmed_accurate",
        "accuracy_of_direct_quotation": "NA_no_direct_quotation_for_this_citation",
        "severity": "green",
    });
    row.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    let row = Row::from(row);
    let authority = Authority {
        added_by: None,
        source_id: "ames".to_owned(),
        path: "ames.pdf".to_owned(),
        filename: "ames.pdf".to_owned(),
        readability,
        identity: Default::default(),
        limitations: Vec::new(),
        faulty: false,
    };
    assess(&row, Some(&authority).filter(|it| row.matched_source_id.as_ref() == Some(&it.source_id)))
}

#[track_caller]
fn check(wanted: Support, cases: Value) {
    for changes in cases.as_array().unwrap() {
        let (support, assessment) = assess_with(changes, Readability::Readable);
        assert_eq!(support, wanted, "{changes}");
        assert!(!assessment.decided_by.is_empty(), "{changes}");
        assert!(assessment.reason.ends_with('.') && !assessment.reason.contains('_'), "{}", assessment.reason);
    }
}

#[test]
fn step_1_a_faulty_row() {
    check(
        InvalidHandoff,
        json!([
            {"matched_source_id": null},
            {"matched_source_id": "other"},
            {"validation_flags": ["malformed_citation"]},
            {"validation_flags": ["malformed_source_id"]},
            {"validation_flags": ["source_resolution_inconsistent"]},
            {"validation_flags": ["source_not_in_authority_universe"]},
            {"validation_flags": ["a_new_flag"], "fabrication_indicators": ["not_found_in_external_search"]},
            {"aggregator_flags": ["a_new_flag"]},
            {"validation_flags": "quotation_issue"},
            {"fabrication_indicators": [null]},
            {"source_excerpt": 7},
        ]),
    );
}

#[test]
fn step_2_possibly_invented() {
    check(
        PotentialHallucinationOrCollision,
        json!([
            {"source_resolution": "not_supplied_not_found_potential_hallucination", "matched_source_id": null},
            {"fabrication_indicators": ["anything"]},
            {"fabrication_indicators": ["anything"], "source_resolution": "not_supplied_confirmed_exists_elsewhere"},
            {"aggregator_flags": ["reporter_collision_with_supplied_authority"]},
            {"aggregator_colliding_source_id": "other", "pincite_accuracy": "pincite_inaccurate"},
        ]),
    );
}

#[test]
fn steps_3_and_4_not_supplied() {
    for (support, resolution) in [
        (SourceExistsOutsideEvidenceSet, "not_supplied_confirmed_exists_elsewhere"),
        (SourceCheckUnavailable, "not_supplied_search_unavailable"),
    ] {
        check(
            support,
            json!([
                {"source_resolution": resolution},
                {"source_resolution": resolution, "matched_source_id": null, "source_excerpt": null,
                 "validation_flags": ["source_not_found", "quotation_issue"]},
            ]),
        );
    }
}

#[test]
fn step_5_an_issue_in_the_source() {
    check(
        SourceIssueFound,
        json!([
            {"accuracy_of_source_characterization": "potentially_unfair_or_unreasonable_characterization_of_source"},
            {"accuracy_of_source_characterization": "objectively_false_or_unreasonable_characterization_of_source"},
            {"pincite_accuracy": "pincite_inaccurate", "source_locator": ""},
            {"accuracy_of_direct_quotation": "quotation_technically_accurate_but_misleading_or_unfair"},
            {"accuracy_of_direct_quotation": "quotation_objectively_inaccurate"},
            {"validation_flags": ["characterization_issue"]},
            {"validation_flags": ["pincite_inaccurate"]},
            {"validation_flags": ["missing_excerpt", "quotation_issue"]},
        ]),
    );
}

#[test]
fn step_6_claimed_without_evidence() {
    check(
        ClaimedUnverified,
        json!([
            {"source_excerpt": " \n"},
            {"source_locator": null},
            {"accuracy_of_source_characterization": "source_not_found_unable_to_characterize"},
            {"pincite_accuracy": "source_not_found_unable_to_check_pincite"},
            {"accuracy_of_direct_quotation": "source_not_found_unable_to_check_quotation"},
            {"validation_flags": ["source_not_found"]},
            {"validation_flags": ["missing_excerpt"]},
            {"validation_flags": ["missing_locator"]},
        ]),
    );
    for readability in [Readability::Unreadable, Readability::Incomplete, Readability::Unknown] {
        assert_eq!(assess_with(&json!({}), readability).0, ClaimedUnverified);
    }
}

#[test]
fn step_7_verified_whatever_the_triage() {
    check(
        VerifiedAgainstSuppliedSource,
        json!([
            {},
            {"severity": "red", "a_new_key": {"a": 1}, "recommended_changes": ["one", "two"]},
            {"pincite_accuracy": "NA_no_pincite_for_this_citation"},
            {"accuracy_of_direct_quotation": "quotation_confirmed_accurate_and_fair"},
        ]),
    );
}

#[test]
fn no_step_matches_an_unknown_or_missing_value() {
    check(
        InvalidHandoff,
        json!([
            {"source_resolution": "found"},
            {"source_resolution": null, "pincite_accuracy": "pincite_inaccurate"},
            {"pincite_accuracy": null},
            {"pincite_accuracy": "quotation_confirmed_accurate_and_fair"},
            {"accuracy_of_source_characterization": "Confirmed_fair_characterization_of_source"},
            {"validation_flags": null},
            {"fabrication_indicators": null},
        ]),
    );
}

#[test]
fn only_the_deciding_fields_are_kept() {
    let changes = json!({"validation_flags": ["missing_locator", "source_resolution_indicator_inconsistent"]});
    let (_, assessment) = assess_with(&changes, Readability::Readable);
    assert_eq!(assessment.reason, "The row's search fields contradict each other.");
    let value = Some("source_resolution_indicator_inconsistent".to_owned());
    assert_eq!(assessment.decided_by, [DecidingField { field: "validation_flags", value }]);
}

#[test]
fn a_reason_says_each_thing_once() {
    let changes = json!({
        "source_resolution": "not_supplied_not_found_potential_hallucination",
        "fabrication_indicators": ["not_found_in_external_search"],
    });
    assert_eq!(assess_with(&changes, Readability::Readable).1.reason, "A search did not find the authority.");
}
