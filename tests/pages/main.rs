//! Research services' downloads, transcripts and columns, through the real binary. Every source here is fictional.

#![allow(clippy::unwrap_used)]

mod downloads;
#[path = "../support/mod.rs"]
mod support;
mod transcripts;

use support::{RunBuilder, row};

/// Each case is an excerpt, its locator, and the outcome with what the record says of the locator.
#[track_caller]
fn check(file_name: &str, bytes: impl Into<Vec<u8>>, cases: &[(&str, &str, &str)]) {
    let rows = cases.iter().map(|(excerpt, locator, _)| row("source", excerpt, locator));
    let run = RunBuilder::default().authority("source", file_name, bytes).unit("A claim.", rows).write();
    run.citelight(&["capture", "run", "--out", "out"]).exits(0);
    let captures = run.json("out/captures.json");
    let mut wrong = Vec::new();
    for (at, case) in cases.iter().enumerate() {
        let record = &captures["captures"][at];
        let found = match (record["outcome"].as_str().unwrap(), record["locator_agrees"].as_bool()) {
            ("near" | "absent", _) => "miss".to_owned(),
            (outcome, Some(true)) => format!("{outcome} agrees"),
            (outcome, Some(false)) => format!("{outcome} elsewhere"),
            (outcome, None) => outcome.to_owned(),
        };
        if found != case.2 {
            wrong.push((case, found));
        }
    }
    assert!(wrong.is_empty(), "{file_name}: {wrong:?}");
}
