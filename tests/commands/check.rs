//! What `check` says of a valid handoff.

use std::process::Stdio;

use serde_json::json;

use crate::support::{Ran, evidence_id, row, unsupplied_row, with};
use crate::{NOTICE, RENT, authorities, check, each, two_citations};

#[test]
fn items_stand_in_the_briefs_order_with_their_fields_unchanged() {
    let flagged =
        with(row("ames", NOTICE, " p. 9 "), json!({"pincite_accuracy": "pincite_inaccurate", "severity": null}));
    let invented = unsupplied_row("Dunn v. Eve", "not_supplied_not_found_potential_hallucination");
    let mut builder =
        authorities().unit("One.", [json!(7), flagged.clone()]).unit("Two.", [invented, row("cole", RENT, "1")]);
    builder.aggregate["unitResults"].as_array_mut().unwrap().reverse();
    let printed = check(&builder.write()).exits(0).json();

    assert_eq!([&printed["handoff"], &printed["coverage"]], ["valid", "complete"]);
    assert_eq!(
        each(&printed["items"], "evidence_id"),
        [(1, 0), (1, 1), (2, 0), (2, 1)].map(|(u, i)| evidence_id(u, i))
    );
    assert_eq!(
        each(&printed["items"], "support"),
        [
            "invalid_handoff",
            "source_issue_found",
            "potential_hallucination_or_collision",
            "verified_against_supplied_source"
        ]
    );
    assert_eq!(each(&printed["items"], "currentness"), ["not_established_by_cite_check"; 4]);
    for (key, value) in flagged.as_object().unwrap() {
        assert_eq!(&printed["items"][1][key], value, "{key}");
    }
}

#[test]
fn an_incomplete_run_keeps_its_labels_and_lists_what_was_not_checked() {
    let run = authorities().unit("One.", [row("ames", NOTICE, "1")]).unchecked_unit("See Dunn,\nat 4.").write();
    run.write("results/coverage.json", r#"{"status": "complete", "isComplete": true}"#);
    let printed = check(&run).exits(0).json();
    assert_eq!(
        [&printed["coverage"], &printed["items"][0]["support"]],
        ["incomplete", "verified_against_supplied_source"]
    );
    assert_eq!(each(&printed["unchecked_units"], "text"), ["See Dunn,\nat 4."]);
    assert_eq!(printed["uncited_authorities"], json!(["cole"]));
    let listed = run.citelight(&["check", "run"]).exits(0).stdout;
    assert!(listed.contains("Paragraph at lines 3–4: See Dunn, at 4.") && !listed.contains('_'), "{listed}");
}

#[test]
fn coverage_is_complete_only_when_all_three_signs_agree() {
    for (pointer, value) in
        [("/status", json!("incomplete")), ("/isComplete", json!("true")), ("/unitStates/0/state", json!("failed"))]
    {
        let mut builder = two_citations();
        *builder.aggregate["coverage"].pointer_mut(pointer).unwrap() = value;
        assert_eq!(check(&builder.write()).exits(0).json()["coverage"], "incomplete", "{pointer}");
    }
}

#[test]
fn each_limitation_reaches_the_items_that_it_is_about() {
    let mut builder = authorities()
        .unit("One.", [row("ames", NOTICE, "1"), row("cole", RENT, "1")])
        .unit("Two.", [row("cole", RENT, "1")]);
    builder.manifest["limitations"] = json!(["manifest"]);
    builder.manifest["authorities"][0]["notes"] = json!(["note on Ames"]);
    builder.aggregate["notes"] = json!(["note"]);
    builder.aggregate["limitations"] = json!([
        {"code": "a", "message": "run"},
        {"code": "b", "message": "unit", "unitId": "P0001"},
        {"code": "c", "message": "row", "unitId": "P0001", "citationIndex": 1},
        {"code": "d", "message": "source", "sourceId": "cole"},
        {"code": "e", "message": "stray", "unitId": "P0404"},
    ]);
    let printed = check(&builder.write()).exits(0).json();
    assert_eq!(each(&printed["limitations"], "message"), ["run", "stray", "note", "manifest"]);
    let own = [0, 1, 2].map(|item| each(&printed["items"][item]["limitations"], "message").join(", "));
    assert_eq!(own, ["unit, note on Ames", "row, unit, source", "source"]);
}

#[test]
fn a_file_changed_since_the_cite_check_is_a_warning_and_no_more() {
    const DIGEST_OF_NOTHING: &str = "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855";
    let run = two_citations().write();
    run.write("authorities/cole.pdf", "");
    let input = |id, path| json!({"sourceId": id, "path": path, "sha256": DIGEST_OF_NOTHING});
    let inputs = [
        input(Some("ames"), "authorities/Ames v. Bell.pdf"),
        input(Some("cole"), "authorities/cole.pdf"),
        input(None, "input/brief.md"),
    ];
    run.write("results/run-identity.json", json!({"inputs": inputs}).to_string());
    let printed = check(&run).exits(0).json();
    let warnings = printed["warnings"].to_string();
    assert!(
        warnings.contains("brief.md") && warnings.contains("Ames v. Bell.pdf") && !warnings.contains("cole"),
        "{warnings}"
    );
    assert_eq!(each(&printed["items"], "support"), ["verified_against_supplied_source"; 2]);
}

#[test]
fn a_runs_text_cannot_control_the_terminal() {
    const CITATION: &str = "Ames\u{1b}[2J\u{9b}1A\u{202e}\r\nForged";
    let run = authorities()
        .unit("One.", [with(row("ames", NOTICE, "1"), json!({"citation_as_written_in_unit": CITATION}))])
        .write();
    let (listed, printed) = (run.citelight(&["check", "run"]), check(&run));
    assert!(listed.stdout.contains("Ames�[2J�1A�  Forged"), "{}", listed.stdout);
    assert!(!printed.stdout.contains(['\u{1b}', '\u{9b}', '\u{202e}']));
    assert_eq!(printed.json()["items"][0]["citation_as_written_in_unit"], CITATION);
}

#[test]
fn a_closed_pipe_is_no_failure() {
    let run = two_citations().write();
    for args in [&["check", "run"][..], &["check", "run", "--json"], &["completions", "bash"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = Ran::from(run.command(args).stdout(Stdio::from(writer)).output().unwrap());
        assert_eq!(ran.exits(0).stderr, "");
    }
}

#[test]
fn the_schema_describes_every_key_that_is_printed() {
    let run = two_citations().write();
    let (printed, schema) = (check(&run).json(), run.citelight(&["schema", "check"]).exits(0).json());
    for (value, schema) in [(&printed, &schema), (&printed["items"][0], &schema["$defs"]["CheckedItem"])] {
        let value = value.as_object().unwrap();
        assert!(value.keys().all(|key| schema["properties"].get(key).is_some()));
        assert!(schema["required"].as_array().unwrap().iter().all(|key| value.contains_key(key.as_str().unwrap())));
    }
}
