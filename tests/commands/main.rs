//! `check`, `capture`, `pin` and `verdict`, through the real binary.

// A helper that fails should stop its test.
#![allow(clippy::unwrap_used, clippy::panic)]

#[path = "../support/mod.rs"]
mod support;

mod capture;
mod check;
mod durability;
mod edits;
mod faults;
mod finding;
mod invalid;
mod licences;
mod limits;
mod open_matter;
mod ordinary;
mod review;
mod steps;
mod whereabouts;

use serde_json::Value;
use support::{Ran, RunBuilder, Scratch, pdf, row};

const NOTICE: &str = "A tenant’s notice must be given in writing.";
const REPEATED: &str = "The lease then ends on the last day.";
const RENT: &str = "Rent falls due on the first of the month.";

fn ames() -> Vec<u8> {
    let first = format!("We hold as follows.\n{NOTICE}\n{REPEATED}\nNothing more is needed.");
    let second = format!(
        "A notice must state these things:\nthe date and the address.\nSuppose it does.\n{REPEATED}\nSo ordered."
    );
    pdf(&[&first, &second])
}

/// Two authorities, and no units yet.
fn authorities() -> RunBuilder {
    RunBuilder::default().authority("ames", "Ames v. Bell.pdf", ames()).authority("cole", "cole.pdf", pdf(&[RENT]))
}

/// Two paragraphs, each with one verified citation to its own authority.
fn two_citations() -> RunBuilder {
    authorities()
        .unit("Notice is written.", [row("ames", NOTICE, "p. 1")])
        .unit("Rent is monthly.", [row("cole", RENT, "p. 1")])
}

fn check(run: &Scratch) -> Ran {
    run.citelight(&["check", "run", "--json"])
}

/// One key of every member of a list, with "null" for a value that is not text.
fn each(list: &Value, key: &str) -> Vec<String> {
    list.as_array().unwrap().iter().map(|member| member[key].as_str().unwrap_or("null").to_owned()).collect()
}

/// The binary, started by a shell that first runs `set_up`, such as a `ulimit`.
#[cfg(unix)]
fn after_shell(run: &Scratch, set_up: &str, args: &[&str]) -> Ran {
    let script = format!("{set_up}; exec \"$0\" \"$@\"");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_citelight")]).args(args).current_dir(run.beside(""));
    shell.output().unwrap().into()
}
