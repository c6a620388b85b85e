//! Capturing from PDFs with the real binary: pixels, geometry, visibility, OCR and the workers' faults.

// A helper that fails should stop its test.
#![allow(clippy::unwrap_used)]

mod annotations;
mod between;
mod built;
mod damage;
mod faults;
mod hidden;
mod images;
mod pictures;
mod scans;
mod sight;
#[path = "../support/mod.rs"]
mod support;

use serde_json::Value;
use support::{RunBuilder, Scratch, row};

fn run(pdf: impl Into<Vec<u8>>, rows: &[(&str, &str)]) -> Scratch {
    let rows = rows.iter().map(|(excerpt, locator)| row("case", excerpt, locator));
    RunBuilder::default().authority("case", "case.pdf", pdf).unit("The brief.", rows).write()
}

fn capture(run: &Scratch) -> Vec<Value> {
    run.citelight(&["capture", "run", "--out", "out", "--force"]).exits(0);
    records(run)
}

fn records(run: &Scratch) -> Vec<Value> {
    run.json("out/captures.json")["captures"].as_array().unwrap().clone()
}

/// PDFium rebuilds the cross-reference table that this puts out of step.
fn edited(pdf: Vec<u8>, from: &str, to: &str) -> Vec<u8> {
    String::from_utf8(pdf).unwrap().replace(from, to).into_bytes()
}

#[track_caller]
fn assert_no_image(record: &Value, outcome: &str, reason: &str) {
    assert_eq!(
        (record["outcome"].as_str(), record["capture_status"].as_str()),
        (Some(outcome), Some("unavailable")),
        "{record}"
    );
    assert!(record["reason"].as_str().unwrap().contains(reason), "{record}");
    assert_eq!(record["images"], serde_json::json!([]));
}
