//! Sources that are not PDFs, through the real binary: laid out, read back by PDFium, located and drawn.

#![allow(clippy::unwrap_used)]

mod faults;
mod geometry;
mod outcomes;
mod sample;
mod seen;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::{RunBuilder, Scratch, row};

/// Captures each (excerpt, locator) from one file into `out`, and gives the records.
fn capture(file_name: &str, bytes: impl Into<Vec<u8>>, rows: &[(&str, &str)]) -> (Scratch, Vec<Value>) {
    let rows = rows.iter().map(|(excerpt, locator)| row("source", excerpt, locator));
    let run = RunBuilder::default().authority("source", file_name, bytes).unit("A claim.", rows).write();
    run.citelight(&["capture", "run", "--out", "out"]).exits(0);
    let records = records(&run);
    (run, records)
}

fn records(run: &Scratch) -> Vec<Value> {
    run.json("out/captures.json")["captures"].as_array().unwrap().clone()
}

/// The outcome, with "!" if the locator names another place. A near miss and an absence are both "miss".
fn outcome(record: &Value) -> String {
    let outcome = record["outcome"].as_str().unwrap();
    let outcome = if matches!(outcome, "near" | "absent") { "miss" } else { outcome };
    format!("{outcome}{}", if record["locator_agrees"] == false { "!" } else { "" })
}

/// Each case is an excerpt, its locator and the outcome wanted.
#[track_caller]
fn check(file_name: &str, bytes: impl Into<Vec<u8>>, cases: &[(&str, &str, &str)]) {
    let rows: Vec<_> = cases.iter().map(|(excerpt, locator, _)| (*excerpt, *locator)).collect();
    let (_, records) = capture(file_name, bytes, &rows);
    let outcomes: Vec<_> = records.iter().map(outcome).collect();
    let found: Vec<_> = rows.iter().zip(&outcomes).map(|(row, outcome)| (row.0, row.1, outcome.as_str())).collect();
    assert_eq!(found, cases);
}
