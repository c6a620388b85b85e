//! Input as it really arrives: typed tables, other encodings, and a cite-check's own doubts.

use std::fs;

use serde_json::json;

use super::*;

const RULE: &str = "The court held that if the tenant, having been warned, stays on, the landlord may not sue at once.";

fn table(rows: &str) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("rule.txt", format!("Some words come first.\n\n{RULE}\n\nSome come last."));
    scratch.write("evidence.csv", rows);
    scratch
}

fn records(scratch: &Scratch, flags: &[&str]) -> Value {
    scratch.citelight(&[&["capture", "run", "--out", "out", "--force"], flags].concat()).exits(0);
    scratch.json("out/captures.json")["captures"].take()
}

#[test]
fn an_excerpt_with_marked_changes_is_judged_as_a_quotation() {
    let cases = [
        ("[I]f the tenant, having been warned, stays on", "typographic", "altered"),
        ("if the tenant . . . stays on, the landlord may not sue at once.", "typographic", "altered"),
        ("the landlord may not sue at once,", "typographic", "match"),
        ("the tenant, having been warned,", "exact", "match"),
        ("[I]f the tenant, having been told, stays on", "near", "mismatch"),
        ("stays on, the landlord may . . . sue at once.", "near", "mismatch"),
    ];
    let rows: String = cases.iter().map(|(excerpt, ..)| format!("Ames,rule.txt,\"{excerpt}\"\n")).collect();
    let scratch = table(&format!("citation,source,excerpt\n{rows}"));
    let unaccepted = records(&scratch, &[]);
    assert_eq!(each(&unaccepted, "outcome"), cases.map(|case| case.1));
    assert_eq!(unaccepted[0]["images"], json!([]));
    assert_eq!(unaccepted[0]["source_words"], "if the tenant, having been warned, stays on");
    assert_eq!(records(&scratch, &["--accept", "typographic"])[0]["capture_status"], "generated_from_matched_source");
    assert_eq!(
        each(&scratch.citelight(&["quotes", "run", "--json"]).json()["items"], "outcome"),
        cases.map(|case| case.2)
    );
}

#[test]
fn a_quotation_column_is_checked_and_stands_in_for_a_missing_excerpt() {
    let scratch = table(&format!(
        "citation,source,excerpt,Quotation\nAmes,rule.txt,\"{RULE}\",“the landlord may sue at once”\nBell,rule.txt,,“the landlord may not sue”"
    ));
    assert_eq!(
        each(&scratch.citelight(&["quotes", "run", "--json"]).json()["items"], "outcome"),
        ["mismatch", "match"]
    );
    assert_eq!(each(&records(&scratch, &[]), "outcome"), ["exact", "exact"]);
}

#[test]
fn a_row_with_no_file_yet_is_not_supplied() {
    let scratch = table("citation,source,excerpt\nAmes,rule.txt,Some come last.\nBell,bell.pdf,Costs follow.");
    let checked = check(&scratch).exits(0).json();
    assert_eq!(each(&checked["items"][1]["concerns"], "label"), ["Source not supplied"]);
    assert_eq!(each(&records(&scratch, &[]), "outcome"), ["exact", "not_attempted"]);
}

#[test]
fn a_western_text_file_keeps_its_signs() {
    let scratch = table("citation,source,excerpt\nAmes,old.txt,See ¶ 4 and § 2 of the lease.");
    scratch.write("old.txt", b"The rent is due. See \xb6 4 and \xa7 2 of the lease.");
    assert_eq!(each(&records(&scratch, &[]), "outcome"), ["exact"]);
}

#[test]
fn a_citation_that_the_cite_check_may_have_missed_needs_attention() {
    let mut run = two_citations().unit("See also Dunn v. Eyre, 3 Ald. 9.", []);
    let gap = json!({"code": "sense_check_citation_gap", "message": "It looks like a citation.", "unitId": "P0003"});
    run.aggregate["limitations"] = json!([gap]);
    let scratch = run.write();
    assert_eq!(each(&check(&scratch).exits(0).json()["units_missing_citations"], "unit_id"), ["P0003"]);
    assert!(scratch.citelight(&["check", "run"]).stdout.contains("Needs attention"));
    scratch.citelight(&["export", "run", "--out", "report.html"]).exits(0);
    let report = fs::read_to_string(scratch.beside("report.html")).unwrap();
    assert!(report.contains("may have missed a citation") && report.contains("It looks like a citation."));
    assert!(!report.contains("No problem was found"));
}

#[test]
fn a_form_feed_ends_a_line_of_the_brief() {
    let scratch = two_citations().write();
    scratch.write("input/brief.md", "Cover page\u{c}Notice is written.\u{2028}Rent is monthly.\n");
    scratch.edit("manifest.json", |manifest| {
        for (unit, line) in [(0, 2), (1, 3)] {
            (manifest["units"][unit]["lineStart"], manifest["units"][unit]["lineEnd"]) = (line.into(), line.into());
        }
    });
    scratch.edit("report/cite-check-results.json", |results| {
        results["coverage"]["unitStates"][0]["state"] = "failed".into();
        results["unitResults"].as_array_mut().unwrap().remove(0);
    });
    assert_eq!(each(&check(&scratch).json()["unchecked_units"], "text"), ["Notice is written."]);
}

#[test]
fn a_path_is_found_however_windows_or_a_person_writes_it() {
    let scratch = Scratch::default();
    scratch.write("Cases/Zoë v. Bell.txt", RULE);
    let whole = matter::written(&scratch.root().join("Cases").join("Zoë v. Bell.txt").canonicalize().unwrap());
    let copied = format!("\"\"\"{whole}\"\"\"");
    let paths = [r"Cases\Zoë v. Bell.txt", r".\cases\ZOË V. BELL.TXT", "Zoë v. Bell.txt", &copied];
    let rows: String = paths.iter().map(|path| format!("Ames,{path},The court held\r\n")).collect();
    scratch.write("evidence.csv", format!("citation,source,excerpt\r\n{rows}"));
    assert_eq!(each(&records(&scratch, &[]), "outcome"), ["exact"; 4]);
}

#[test]
fn a_path_that_would_name_a_drive_or_a_stream_is_refused() {
    let on_windows = ["cases/a:b.pdf", "rule.txt:b.pdf"].into_iter().filter(|_| cfg!(windows));
    for path in on_windows.chain(["a:b.pdf"]) {
        let checked = check(&table(&format!("citation,source,excerpt\nAmes,{path},Some come last."))).exits(1);
        let words = if path == "a:b.pdf" { "is absolute" } else { "has a colon" };
        assert!(checked.stdout.contains(words), "{checked:?}");
    }
}

#[test]
fn a_message_names_a_file_as_its_owner_would() {
    let scratch = table("nothing,useful\n1,2");
    let refused = scratch.citelight(&["check", "run/evidence.csv"]).exits(2);
    assert!(refused.stderr.contains("evidence.csv") && !refused.stderr.contains(r"\\?\"), "{refused:?}");
}

#[cfg(windows)]
#[test]
fn a_report_that_another_program_holds_is_waited_for_and_then_explained() {
    use std::os::windows::fs::OpenOptionsExt;
    const OTHERS_MAY_ONLY_READ: u32 = 1;
    let run = two_citations().write();
    let (report, export) = (run.beside("report.html"), ["export", "run", "--out", "report.html", "--force"]);
    fs::write(&report, "old").unwrap();
    let held = fs::File::options().read(true).share_mode(OTHERS_MAY_ONLY_READ).open(&report).unwrap();
    run.citelight(&export).exits(2).says("another program has it open");
    assert_eq!(fs::read_to_string(&report).unwrap(), "old");
    drop(held);
    run.citelight(&export).exits(0);
}
