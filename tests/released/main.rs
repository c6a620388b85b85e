//! What a release wrote must open whole, count and verify in every later one. See the README beside this file.

// A helper that fails should stop its test.
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod edited;
mod keys;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;
use support::Scratch;

const RUN: &[&str] = &["run"];
const TABLE: &[&str] = &["run/evidence.csv", "--review", "run/table-review.sqlite"];

fn written_by(release: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(release)
}

fn released() -> Scratch {
    let scratch = Scratch::default();
    copy(&written_by("0.1.0"), &scratch.beside(""));
    scratch
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        if entry.path().is_dir() {
            copy(&entry.path(), &to.join(entry.file_name()));
        } else {
            fs::copy(entry.path(), to.join(entry.file_name())).unwrap();
        }
    }
}

fn check(scratch: &Scratch, matter: &[&str]) -> Value {
    scratch.citelight(&[&["check", "--json"], matter].concat()).exits(0).json()
}

/// Objects may have gained keys, and sentences may have been reworded. Nothing else may differ.
#[track_caller]
fn assert_keeps(then: &Value, now: &Value, place: &str) {
    match then {
        Value::Object(fields) => {
            for (key, value) in fields {
                let place = format!("{place}/{key}");
                assert_keeps(value, now.get(key).unwrap_or_else(|| panic!("{place} is gone")), &place);
            }
        }
        Value::Array(members) => {
            assert_eq!(Some(members.len()), now.as_array().map(Vec::len), "{place}");
            for (index, member) in members.iter().enumerate() {
                assert_keeps(member, &now[index], &format!("{place}/{index}"));
            }
        }
        Value::String(_) if place.ends_with("/support_basis/reason") => assert!(now.is_string(), "{place}"),
        _ => assert_eq!(then, now, "{place}"),
    }
}

#[test]
fn verdicts_go_on_counting_and_reading_changes_no_review() {
    let scratch = released();
    let reviews =
        || ["citelight", "table"].map(|name| fs::read(scratch.beside(format!("run/{name}-review.sqlite"))).unwrap());
    let before = reviews();
    assert_keeps(&scratch.json("json/check.json"), &check(&scratch, RUN), "");
    assert_keeps(&scratch.json("json/check-table.json"), &check(&scratch, TABLE), "");
    assert_eq!(reviews(), before);
}

#[test]
fn every_entry_still_counts_after_a_new_one_is_written() {
    for (matter, printed) in [(RUN, "json/check.json"), (TABLE, "json/check-table.json")] {
        let scratch = released();
        let mut expected = scratch.json(printed);
        let last = expected["items"].as_array_mut().unwrap().last_mut().unwrap();
        let id = last["evidence_id"].as_str().unwrap().to_owned();
        let verdict = [&id, "unverifiable", "--by", "Third Reviewer", "--reason", "Not to hand."];
        scratch.citelight(&[&["verdict"], matter, &verdict].concat()).exits(0);
        last["verdict"] = "unverifiable".into();
        assert_keeps(&expected, &check(&scratch, matter), "");

        scratch.citelight(&[&["export", "--out", "new.html"], matter].concat()).exits(0);
        let report = fs::read_to_string(scratch.beside("new.html")).unwrap();
        for words in [
            "The court says <em>just</em> this.",
            "The next sentence limits it.",
            "receives goods in sound condition and returns them</blockquote>",
            "The caption of the opinion.",
            "No negative history",
            "The bound volume",
            "Compared line by line",
            "asks for a subscriber",
            "different typography, accepted",
            "<img src=\"data:image/png",
        ] {
            assert!(report.contains(words), "{printed}: wanted {words:?}");
        }
        assert!(!report.contains("Tell the partner") && !report.contains("out of date"));
    }
}

#[test]
fn an_edited_row_of_format_1_is_listed_among_the_removed_whatever_else_the_folder_holds() {
    let scratch = released();
    scratch.write("billing.csv", "date,hours\n2026-01-05,3\n");
    scratch.write("opinion.txt", "So ordered.");
    scratch.write("evidence.csv", "citation,source,excerpt\nAnother,opinion.txt,So ordered.\n");
    assert_ne!(check(&scratch, TABLE)["orphans"], 0);
}

#[test]
fn verdicts_of_format_2_go_on_counting() {
    let scratch = released();
    copy(&written_by("format-2"), &scratch.root());
    for (matter, count) in [(RUN, 15), (TABLE, 7)] {
        let checked = check(&scratch, matter);
        let verdicts: Vec<_> =
            checked["items"].as_array().unwrap().iter().map(|item| item["verdict"].clone()).collect();
        assert_eq!((verdicts, &checked["orphans"]), (vec!["unverifiable".into(); count], &0.into()));
    }
}

#[test]
fn a_capture_folder_and_the_reports_go_on_verifying() {
    let scratch = released();
    copy(&written_by("0.2.0"), &scratch.beside("sealed"));
    for (export, matter, records) in [
        ("captures", RUN, 15),
        ("report.html", RUN, 15),
        ("table-report.html", TABLE, 7),
        ("sealed/captures", RUN, 15),
        ("sealed/report.html", RUN, 16),
    ] {
        let verified = scratch.citelight(&[&["verify", export, "--json", "--run"], matter].concat()).exits(0).json();
        assert_eq!(verified["records"], records, "{export}");
    }
}

#[test]
fn a_capture_in_colour_goes_on_verifying() {
    let scratch = Scratch::default();
    copy(&written_by("0.2.0/colour"), &scratch.beside(""));
    let verified = scratch.citelight(&["verify", "captures", "--json", "--run", "evidence.csv"]).exits(0).json();
    assert_eq!((&verified["images"], &verified["notes"]), (&1.into(), &Value::Array(Vec::new())));
}
