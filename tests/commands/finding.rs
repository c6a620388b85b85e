//! Finding a run's files.

use std::fs;

use serde_json::json;

use crate::support::{AGGREGATE, MANIFEST, Scratch};
use crate::{check, each, two_citations};

fn rename(run: &Scratch, from: &str, to: &str) {
    run.write(to, fs::read(run.root().join(from)).unwrap());
    fs::remove_file(run.root().join(from)).unwrap();
}

#[test]
fn the_folder_or_either_file_opens_the_run_whatever_they_are_called() {
    let run = two_citations().write();
    let wanted = check(&run).exits(0).json();
    rename(&run, MANIFEST, "inputs.JSON");
    rename(&run, AGGREGATE, "final/out.json");
    run.write("manifest.json", r#"{"name": "something else"}"#);
    for path in ["run", "run/inputs.JSON", "run/final/out.json", "run/final", "."] {
        assert_eq!(run.citelight(&["check", path, "--json"]).exits(0).json(), wanted, "{path}");
    }
}

#[test]
fn a_byte_order_mark_changes_nothing() {
    let builder = two_citations();
    let run = builder.write();
    let wanted = check(&run).json();
    run.write(MANIFEST, format!("\u{feff}{}", builder.manifest));
    run.write(
        AGGREGATE,
        format!("\u{feff}{}", builder.aggregate).encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
    );
    assert_eq!(check(&run).exits(0).json(), wanted);
}

#[test]
fn two_candidates_are_listed_and_a_flag_chooses() {
    for (file, flag) in [(MANIFEST, "--manifest"), (AGGREGATE, "--report")] {
        let run = two_citations().write();
        fs::copy(run.root().join(file), run.root().join("older.json")).unwrap();
        check(&run).exits(2).says("older.json").says(flag);
        run.citelight(&["check", "run", flag, "run/older.json"]).exits(0);
    }
}

#[test]
fn an_old_copy_never_stands_in_for_damaged_results() {
    let run = two_citations().write();
    rename(&run, AGGREGATE, "report/older.json");
    run.write(AGGREGATE, "{");
    check(&run).exits(2).says("More than one file");
}

#[test]
fn the_html_report_is_read_only_when_there_is_no_json() {
    let mut builder = two_citations();
    let run = builder.write();
    builder.aggregate["notes"] = json!(["from the page"]);
    let page = format!("<h1>Report</h1><SCRIPT id=cc-report type='application/json'>{}</SCRIPT>", builder.aggregate);
    run.write("report/report.html", page);
    assert_eq!(check(&run).exits(0).json()["limitations"], json!([]));

    fs::remove_file(run.root().join(AGGREGATE)).unwrap();
    let printed = check(&run).exits(0).json();
    assert_eq!(each(&printed["limitations"], "message"), ["from the page"]);
    assert!(printed["warnings"][0].as_str().unwrap().contains("HTML report"));
}

#[test]
fn what_is_no_run_exits_2_and_says_why() {
    let run = two_citations().write();
    run.citelight(&["check", "nowhere"]).exits(2).says("missing");
    run.citelight(&["check", "run/input"]).exits(2).says("not a cite-check run");
    run.write("photo.png", "not a brief");
    run.citelight(&["check", "run/photo.png"]).exits(2).says("not a cite-check run");
    for damaged in ["", "{\"schemaVersion\": \"cite-check.report.v2\", ", "not JSON"] {
        run.write(AGGREGATE, damaged);
        check(&run).exits(2).says("not valid JSON");
    }
    fs::remove_file(run.root().join(AGGREGATE)).unwrap();
    check(&run).exits(2).says("no results");
}
