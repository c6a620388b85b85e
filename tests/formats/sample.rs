//! The sample matter shows what its README says that it does.

use crate::support::Scratch;
use crate::{outcome, records};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample");
const VERIFIED: &str = "verified_against_supplied_source";

#[test]
fn every_row_has_its_support_and_outcome() {
    let expected = [
        ("P0004:0", VERIFIED, "exact"),
        ("P0004:1", "source_check_unavailable", "not_attempted"),
        ("P0005:0", VERIFIED, "miss"),
        ("P0005:1", "source_issue_found", "exact"),
        ("P0007:0", VERIFIED, "typographic"),
        ("P0007:1", VERIFIED, "exact"),
        ("P0008:0", "potential_hallucination_or_collision", "not_attempted"),
        ("P0009:0", VERIFIED, "exact"),
        ("P0009:1", VERIFIED, "exact!"),
        ("P0011:0", VERIFIED, "ambiguous"),
        ("P0011:1", VERIFIED, "miss"),
        ("P0011:2", "claimed_unverified", "ocr"),
        ("P0013:0", VERIFIED, "miss"),
        ("P0013:1", "source_exists_outside_evidence_set", "not_attempted"),
        ("F0001:0", "invalid_handoff", "not_attempted"),
    ];
    let scratch = Scratch::default();
    let check = scratch.citelight(&["check", SAMPLE, "--json", "--review", "review"]).exits(0).json();
    assert_eq!([&check["handoff"], &check["coverage"]], ["valid", "incomplete"]);
    scratch.citelight(&["capture", SAMPLE, "--out", "out", "--review", "review"]).exits(0);
    let records = records(&scratch);
    let outcomes: Vec<_> = records.iter().map(outcome).collect();
    let rows = check["items"].as_array().unwrap().iter().zip(&outcomes).map(|(item, outcome)| {
        let id = item["evidence_id"].as_str().unwrap().trim_start_matches("ccv2:sample:");
        (id, item["support"].as_str().unwrap(), outcome.as_str())
    });
    assert_eq!(rows.collect::<Vec<_>>(), expected);

    let pages = records[7]["images"].as_array().unwrap().iter().map(|image| &image["printed_page"]);
    assert_eq!(pages.collect::<Vec<_>>(), ["419", "420"]);
    assert_eq!([&records[10]["outcome"], &records[12]["outcome"]], ["near", "absent"]);
}
