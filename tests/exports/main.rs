//! The client report, the template, the integrity table and `verify`, through the real command line.

// A helper that fails should stop its test.
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod briefs;
mod chromium;
mod content;
mod faults;
mod hiding;
mod leaks;
mod reviews;
mod tampering;
mod verify;

use std::fs;

use matter::{Engine, Matter, Options, Settings};
use serde_json::json;
use support::{RunBuilder, Scratch, evidence_id, pdf, row, unsupplied_row, with};

const RULE: &str = "A landlord must return the deposit within thirty days";
const LIMIT: &str = "but only if the tenant has given a forwarding address.";
const NOTICE: &str = "Notice by post is complete on mailing.";
const INVENTED: &str = "Every agreement to arbitrate is void as against public policy.";
const REVIEWER: &str = "Test Reviewer";

/// Four citations: verified, verified in a second source, passed with an invented excerpt, and possibly invented.
fn matter() -> RunBuilder {
    let advice = json!({"recommended_changes": "Soften this sentence."});
    let mut run = RunBuilder::default()
        .authority("ash", "Ash v. Birch (fictional).pdf", pdf(&[&format!("{RULE},\n{LIMIT}\nWe affirm.")]))
        .authority("cedar", "cedar.pdf", pdf(&["The first page.", NOTICE]))
        .unit("The deposit was due. ash at p. 1.", [with(row("ash", RULE, "p. 1"), advice)])
        .unit("Notice was given. cedar at p. 2.", [row("cedar", NOTICE, "p. 2"), row("cedar", INVENTED, "p. 2")])
        .unit("See Elm v. Fir.", [unsupplied_row("Elm v. Fir", "not_supplied_not_found_potential_hallucination")]);
    run.manifest["authorities"][0]["contentIdentity"] = json!({"canonicalUrl": "https://example.org/ash?a=1&b=2"});
    run
}

/// Exports to `name` and returns what was written.
#[track_caller]
fn export(scratch: &Scratch, name: &str, flags: &[&str]) -> String {
    scratch.citelight(&[&["export", "run", "--out", name, "--force"], flags].concat()).exits(0);
    fs::read_to_string(scratch.beside(name)).unwrap()
}

#[track_caller]
fn verdict(scratch: &Scratch, unit: usize, verdict: &str, flags: &[&str]) {
    scratch
        .citelight(&[&["verdict", "run", &evidence_id(unit, 0), verdict, "--by", REVIEWER], flags].concat())
        .exits(0);
}

#[track_caller]
fn pin(scratch: &Scratch, unit: usize, words: &str) {
    scratch.citelight(&["pin", "run", &evidence_id(unit, 0), "--by", REVIEWER, "--quote", words]).exits(0);
}

fn images(html: &str) -> usize {
    html.matches("<img src=\"data:").count()
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|words| assert!(text.contains(words), "wanted {words:?}"));
}

#[track_caller]
fn assert_lacks(text: &str, unwanted: &[&str]) {
    unwanted.iter().for_each(|words| assert!(!text.contains(words), "found {words:?}"));
}

fn summary(html: &str) -> &str {
    html.split_once("<section class=\"summary").unwrap().1.split_once("</section>").unwrap().0
}

/// For the entries that only the window makes. None of them starts a worker.
fn open(scratch: &Scratch) -> Matter {
    Matter::open(&scratch.root(), &Options::default(), Engine::new(Settings::default())).unwrap()
}
