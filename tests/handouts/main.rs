//! The marked brief, the fixes, the sign-off and the binder, through the real command line and other programs' eyes.
//! Every case here is fictional.

// A helper that fails should stop its test.
#![allow(clippy::unwrap_used, clippy::panic)]

#[allow(dead_code)]
#[path = "../capture/built.rs"]
mod built;
#[path = "../support/mod.rs"]
mod support;

mod binder;
mod drafter;
mod signoff;
mod word;

use std::path::{Path, PathBuf};

use matter::{Engine, Matter, Settings};
use support::Scratch;

const REVIEWER: &str = "Test Reviewer";
const PRIVATE: &str = "Between ourselves";
const AMES: &str =
    "<h1>Ames v. Bellweather</h1><p>901 F.3d 10 (2018)</p><p>United States Court of Appeals, First Circuit.</p>
    <p>Corbel, Circuit Judge.</p><p>This appeal concerns a warehouse and the apples that were stored in it.</p>
    <p>*11 A bailee who receives goods in sound condition must return them in the same condition.</p>
    <p>*12 The burden then shifts to the bailee, who is best placed to explain the loss.</p>
    <p>*13 The judgment of the district court is affirmed.</p>";
/// A heading, a misquotation, a wrong pinpoint, and a sentence that only a person can judge.
const PARAGRAPHS: [&str; 4] = [
    "ARGUMENT",
    "The rule is an old one. “A bailee who receives goods in good condition must return them in the same condition.” \
     Ames v. Bellweather, 901 F.3d 10, 11 (1st Cir. 2018).",
    "Once the loss is shown, “[t]he burden then shifts to the bailee.” Id. at 13.",
    "The warehouse is plainly liable for the apples that it lost. Id. at 11.",
];

/// A folder with this brief and the case that it cites.
fn brief(name: &str, bytes: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::default();
    scratch.write("cases/ames.html", AMES);
    scratch.write(name, bytes);
    scratch
}

/// The same, with a fix, a query and a private note on the third citation.
fn reviewed(name: &str, bytes: impl AsRef<[u8]>) -> Scratch {
    let (scratch, run) = (brief(name, bytes), format!("run/{name}"));
    let id = citation_id(&scratch, &run, 2);
    scratch.citelight(&["verdict", &run, &id, "confirmed", "--by", REVIEWER, "--note", PRIVATE]).exits(0);
    scratch.citelight(&["fix", &run, &id, "--by", REVIEWER, "--text", "plainly -> arguably"]).exits(0);
    let matter = open(&scratch.beside(run));
    matter.enter_query(matter.citation(&id).unwrap(), REVIEWER, Some("Too strong?")).unwrap();
    scratch
}

fn open(run: &Path) -> Matter {
    let engine = Engine::new(Settings { worker: Some(env!("CARGO_BIN_EXE_citelight").into()), ..Settings::default() });
    Matter::open(run, &Default::default(), engine).unwrap()
}

fn citation_id(scratch: &Scratch, run: &str, nth: usize) -> String {
    scratch.citelight(&["cites", run, "--json"]).json()["citations"][nth]["evidence_id"].as_str().unwrap().to_owned()
}

/// Gives the file, and what the command said of it.
#[track_caller]
fn export(scratch: &Scratch, run: &str, name: &str, flags: &[&str]) -> (PathBuf, String) {
    let (format, _) = name.split_once('.').unwrap();
    let ran =
        scratch.citelight(&[&["export", run, "--format", format, "--out", name, "--force"], flags].concat()).exits(0);
    (scratch.beside(name), ran.stdout + &ran.stderr)
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str]) {
    wanted.iter().for_each(|words| assert!(text.contains(words), "wanted {words:?} in: {text:.3000}"));
}

#[track_caller]
fn assert_lacks(text: &str, unwanted: &[&str]) {
    unwanted.iter().for_each(|words| assert!(!text.contains(words), "found {words:?}"));
}
