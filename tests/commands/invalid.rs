//! Named invalid handoffs: each opens, lists its problem, and spoils only what it should.

use std::fs;

use serde_json::{Value, json};

use crate::support::{MANIFEST, RunBuilder, Scratch};
use crate::{check, each, two_citations};

const INVALID: &str = "invalid_handoff";
const VERIFIED: &str = "verified_against_supplied_source";

#[track_caller]
fn is_invalid(run: &Scratch, code: &str, place: &str, supports: [&str; 2]) {
    let printed = check(run).exits(1).json();
    assert_eq!([&printed["handoff"], &printed["coverage"]], ["invalid", INVALID]);
    let problems = &printed["problems"];
    let is_it = |problem: &Value| problem["code"] == code && problem["message"].as_str().unwrap().contains(place);
    assert!(problems.as_array().unwrap().iter().any(is_it), "wanted {code} at {place}: {problems:#}");
    assert_eq!(each(&printed["items"], "support")[..2], supports, "{code} at {place}");
}

/// Sets the value at `manifest/…` or `aggregate/…`, adding a last key if need be.
fn changed(path: &str, value: Value) -> RunBuilder {
    let mut builder = two_citations();
    let mut steps = path.split('/');
    let top = if steps.next() == Some("manifest") { &mut builder.manifest } else { &mut builder.aggregate };
    *steps.fold(top, |at, step| match step.parse::<usize>() {
        Ok(index) => &mut at[index],
        Err(_) => &mut at[step],
    }) = value;
    builder
}

#[test]
fn a_manifest_that_breaks_its_schema_spoils_every_item() {
    for (path, value, place) in [
        ("schemaVersion", json!("cite-check.manifest.v1"), "schemaVersion"),
        ("runId", json!("1 run"), "runId"),
        ("extra", json!(1), "\"extra\""),
        ("limitations", json!([1]), "limitations"),
        ("target", json!({"path": "input/brief.md"}), "target.displayName"),
        ("authorities/0/filename", json!(""), "authorities[0].filename"),
        ("authorities/1/sourceId", json!("c".repeat(129)), "authorities[1].sourceId"),
        ("authorities/0/readability", json!({"readable": null}), "authorities[0].readability"),
        ("authorities/0/contentIdentity/judge", json!("x"), "authorities[0].contentIdentity"),
        ("authorities/0/contentIdentity/date", json!(2009), "contentIdentity.date"),
        ("authorities/0/notes", json!(null), "authorities[0].notes"),
        ("units", json!([]), "at least one"),
        ("units/0/kind", json!("chapter"), "units[0].kind"),
        ("units/0/lineStart", json!(0), "units[0].lineStart"),
        ("units/1/lineEnd", json!(1), "units[1].lineEnd"),
        ("units/0/footnoteAnchorUnitId", json!("P0404"), "P0404"),
    ] {
        is_invalid(&changed(&format!("manifest/{path}"), value).write(), "manifest_schema", place, [INVALID; 2]);
    }
}

#[test]
fn an_unsafe_path_spoils_every_item() {
    for path in ["../cole.pdf", "/cole.pdf", "C:/cole.pdf", "authorities\\cole.pdf", "authorities//cole.pdf", "a\0b"] {
        let run = changed("manifest/authorities/1/path", json!(path)).write();
        is_invalid(&run, "unsafe_path", "authorities[1].path", [INVALID; 2]);
    }
}

#[test]
fn files_that_disagree_spoil_every_item() {
    for (path, value, code, place) in [
        ("manifest/units/1/unitId", json!("P0001"), "duplicate_unit", "P0001"),
        ("aggregate/schemaVersion", json!("cite-check.report.v3"), "results_schema", "schemaVersion"),
        ("aggregate/runId", json!("run-2"), "run_id_mismatch", "run-2"),
        ("aggregate/coverage/runId", json!("run-2"), "run_id_mismatch", "coverage"),
        ("aggregate/coverage", json!(null), "coverage", "no coverage record"),
        ("aggregate/coverage/schemaVersion", json!("other"), "coverage", "schemaVersion"),
        ("aggregate/coverage/phase", json!("initial"), "coverage", "phase"),
        ("aggregate/coverage/unitStates", json!({}), "coverage", "list"),
        ("aggregate/coverage/unitStates/0/state", json!("done"), "coverage", "P0001"),
        ("aggregate/coverage/unitStates/1/unitId", json!("P0001"), "coverage", "more than one state"),
        ("aggregate/coverage/unitStates/1/unitId", json!("P0404"), "coverage", "no state for unit \"P0002\""),
        ("aggregate/unitResults/1/unitId", json!("P0001"), "duplicate_unit_result", "P0001"),
        ("aggregate/unitResults/1/unitId", json!("P0404"), "unknown_unit_result", "P0404"),
        ("aggregate/unitResults/1/unitId", json!("P0404"), "missing_unit_result", "P0002"),
    ] {
        is_invalid(&changed(path, value).write(), code, place, [INVALID; 2]);
    }
}

#[test]
fn results_without_their_manifest_can_be_read_but_are_invalid() {
    let run = two_citations().write();
    fs::remove_file(run.root().join(MANIFEST)).unwrap();
    is_invalid(&run, "manifest_missing", "Manifest", [INVALID; 2]);
    assert_eq!(each(&check(&run).json()["problems"], "code"), ["manifest_missing"]);
}

#[test]
fn a_file_at_fault_spoils_only_its_own_items() {
    for (path, value, code, place, supports) in [
        ("authorities/1/path", "authorities/gone.pdf", "file_missing", "gone.pdf", [VERIFIED, INVALID]),
        ("authorities/1/path", "authorities", "not_a_file", "\"cole\"", [VERIFIED, INVALID]),
        ("authorities/1/path", "authorities/Ames v. Bell.pdf", "duplicate_source_file", "\"cole\"", [INVALID; 2]),
        ("authorities/1/sourceId", "ames", "duplicate_source_id", "authorities[1]", [INVALID; 2]),
        ("units/0/path", "input/gone.md", "file_missing", "gone.md", [VERIFIED; 2]),
    ] {
        is_invalid(&changed(&format!("manifest/{path}"), json!(value)).write(), code, place, supports);
    }
}

#[cfg(unix)]
#[test]
fn a_link_may_lead_anywhere_inside_the_run_and_nowhere_else() {
    let run = two_citations().write();
    let cole = run.root().join("authorities/cole.pdf");
    fs::copy(&cole, run.beside("outside.pdf")).unwrap();
    fs::copy(&cole, run.root().join("inside.pdf")).unwrap();
    let link = |target: std::path::PathBuf| {
        fs::remove_file(&cole).and_then(|()| std::os::unix::fs::symlink(target, &cole)).unwrap()
    };

    for inside in ["../inside.pdf".into(), run.root().join("inside.pdf")] {
        link(inside);
        check(&run).exits(0);
    }
    for outside in ["../../outside.pdf".into(), run.beside("outside.pdf")] {
        link(outside);
        is_invalid(&run, "file_outside_root", "cole.pdf", [VERIFIED, INVALID]);
    }
    link("Ames v. Bell.pdf".into());
    is_invalid(&run, "duplicate_source_file", "\"ames\"", [INVALID; 2]);
    link("cole.pdf".into());
    is_invalid(&run, "file_unreadable", "cole.pdf", [VERIFIED, INVALID]);

    fs::remove_file(&cole).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(&cole).status().unwrap().success());
    is_invalid(&run, "not_a_file", "cole.pdf", [VERIFIED, INVALID]);
}

#[test]
fn every_problem_is_listed_at_once() {
    let mut builder = changed("manifest/units/0/kind", json!(3));
    builder.manifest["authorities"][1]["path"] = json!("gone.pdf");
    builder.aggregate["coverage"]["phase"] = json!("initial");
    builder.aggregate["unitResults"] = json!({"P0001": []});
    let codes = each(&check(&builder.write()).exits(1).json()["problems"], "code");
    assert_eq!(codes, ["manifest_schema", "coverage", "results_schema", "file_missing"]);
}

#[test]
fn no_value_of_the_wrong_type_causes_a_crash() {
    fn paths(value: &Value, path: String) -> Vec<String> {
        let below: Vec<_> = match value {
            Value::Object(map) => map.iter().flat_map(|(key, value)| paths(value, format!("{path}/{key}"))).collect(),
            Value::Array(list) => list.iter().take(1).flat_map(|first| paths(first, format!("{path}/0"))).collect(),
            _ => Vec::new(),
        };
        [vec![path], below].concat()
    }
    let RunBuilder { manifest, aggregate, .. } = two_citations();
    let wrong = [json!(null), json!(-1.5), json!([[]]), json!({"a": {}}), json!("é")];
    let places = [paths(&manifest, "manifest".into()), paths(&aggregate, "aggregate".into())].concat();
    for (path, value) in places.iter().flat_map(|path| wrong.iter().map(move |value| (path, value))) {
        let ran = check(&changed(path, value.clone()).write());
        assert!(matches!(ran.code, Some(0..=2)), "{path} = {value}: {}", ran.stderr);
    }
}
