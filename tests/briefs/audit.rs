//! Citelight's own reading of a cite-check's brief.

use serde_json::json;

use crate::entries::cole;
use crate::support::{RunBuilder, Scratch, row, unsupplied_row, with};
use crate::{AMES, FULL, RULE, check, concerns, each, enter};

const BURDEN: &str = "The burden then shifts to the bailee";

/// A run whose one row is the brief's first citation.
pub fn run(paragraph: &str, changes: serde_json::Value) -> RunBuilder {
    let full = FULL.trim_end_matches('.');
    let row = with(
        row("ames", RULE.trim_matches(['“', '”']), "p. 11"),
        json!({"citation_as_written_in_unit": full, "matched_citation": full}),
    );
    RunBuilder::default().authority("ames", "ames.html", AMES).unit(paragraph, [with(row, changes)])
}

#[test]
fn a_citation_with_no_row_is_listed_checked_and_reviewed() {
    let scratch = run(&format!("{RULE} {FULL}"), json!({}))
        .unchecked_unit("“The burden then returns to the bailee, who is best placed.” Ames, 901 F.3d at 12.")
        .write();
    let checked = check(&scratch, "run");
    let missed = &checked["missed_citations"][0];
    assert_eq!(
        (each(&checked, "support"), &checked["coverage"]),
        (json!(["verified_against_supplied_source"]), &json!("incomplete"))
    );
    assert_eq!((&missed["matched_source_id"], concerns(missed)), (&json!("ames"), json!(["missed_by_cite_check"])));

    let quotes = scratch.citelight(&["quotes", "run", "--json"]).exits(1).json();
    assert_eq!(quotes["missed_citations"][0]["outcome"], "mismatch");
    scratch
        .citelight(&["verdict", "run", missed["evidence_id"].as_str().unwrap(), "confirmed", "--by", "Reviewer"])
        .exits(0);
    assert_eq!(check(&scratch, "run")["missed_citations"][0]["verdict"], "confirmed");
    scratch.citelight(&["capture", "run", "--out", "out"]).exits(0);
    assert_eq!(scratch.json("out/captures.json")["captures"].as_array().unwrap().len(), 1);
}

#[test]
fn the_briefs_own_pinpoint_is_checked_whatever_the_cite_check_said() {
    let scratch =
        run(&format!("“{BURDEN}.” {FULL}"), json!({"source_excerpt": BURDEN, "source_locator": "p. 12"})).write();
    assert!(scratch.citelight(&["cites", "run"]).exits(1).stdout.contains("The brief cites 11; the words are at 12."));
    assert!(enter(&scratch, "fix", ("run", 0), &[]).exits(0).stdout.contains("11 → 12"));
    assert_eq!(check(&scratch, "run")["missed_citations"], json!([]));
}

fn lacking_cole() -> Scratch {
    let title = "Cole v. Dunn, 902 F.3d 1, 2 (1st Cir. 2018)";
    let row = with(unsupplied_row(title, "not_supplied_search_unavailable"), json!({"matched_citation": title}));
    let scratch = run(&format!("{RULE} {FULL}"), json!({}))
        .unit(&format!("So “a warehouse may limit its liability.” {title}."), [row])
        .write();
    std::fs::write(scratch.beside("late.html"), cole()).unwrap();
    scratch
}

#[test]
fn a_late_authority_unlocks_verdicts_and_raises_no_label() {
    let scratch = lacking_cole();
    let before = each(&check(&scratch, "run"), "support");
    enter(&scratch, "verdict", ("run", 1), &["unverifiable", "--reason", "No copy."]).exits(0);
    enter(&scratch, "add-source", ("run", 1), &["late.html"]).exits(0);
    assert_eq!(each(&check(&scratch, "run"), "stale_verdict"), json!([null, "unverifiable"]));
    enter(&scratch, "verdict", ("run", 1), &["confirmed"]).exits(0);

    let checked = check(&scratch, "run");
    assert_eq!((each(&checked, "support"), concerns(&checked["items"][1])), (before, json!([])));
    scratch.citelight(&["capture", "run", "--out", "out"]).exits(0);
    let record = scratch.json("out/captures.json")["captures"][1].take();
    assert_eq!(
        (&record["capture_status"], record["images"].as_array().unwrap().len()),
        (&json!("external_unverified"), 1)
    );
    scratch.citelight(&["verify", "out", "--run", "run"]).exits(0);
}
