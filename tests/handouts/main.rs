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

use std::path::PathBuf;

use support::Scratch;

const REVIEWER: &str = "Test Reviewer";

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
