//! `citelight links`, end to end. Every link leads to a server that its own test started on the loopback address.

#![allow(clippy::unwrap_used, clippy::panic)]

mod consent;
mod evidence;
mod findings;
#[cfg(target_os = "linux")]
mod https;
mod pages;
mod server;
mod signposts;
#[path = "../support/mod.rs"]
mod support;
mod transport;

use std::process::Command;

use serde_json::Value;
use support::{Ran, Scratch};

const EXCERPT: &str = "A notice of appeal is not valid unless it is lodged within 30 days of the judgment.";
const DATE: &str = "2020-03-04";

fn article(words: &str) -> String {
    format!(
        "<!doctype html><title>Marlow v. Quay</title><meta property=\"article:published_time\" content=\"{DATE}\">\
         <h1>Marlow v. Quay</h1><p>The appeal came late. {words} It is dismissed.</p>"
    )
}

/// An evidence table whose rows give `[url, excerpt, date, current]`.
fn table<'a>(rows: impl IntoIterator<Item = [&'a str; 4]>) -> Scratch {
    let line = |(cells, number): ([&str; 4], u32)| {
        format!("\"Marlow v. Quay, 1 F.3d {number}\",,\"{}\"\n", cells.join("\",\""))
    };
    let scratch = Scratch::default();
    let lines: String = rows.into_iter().zip(1..).map(line).collect();
    scratch.write("links.csv", format!("citation,source,url,excerpt,date,current\n{lines}"));
    scratch
}

/// A table that quotes [`EXCERPT`] from each URL.
fn quoting(urls: &[String]) -> Scratch {
    table(urls.iter().map(|url| [url, EXCERPT, DATE, ""]))
}

/// With no proxy, and none of the developer's own settings.
fn links(scratch: &Scratch, flags: &[&str]) -> Command {
    let mut command = scratch.command(&[&["links", "run/links.csv"], flags].concat());
    command.env("NO_PROXY", "*").env("XDG_CONFIG_HOME", scratch.beside("settings"));
    command
}

fn run(scratch: &Scratch, flags: &[&str]) -> Ran {
    links(scratch, flags).output().unwrap().into()
}

fn audit(scratch: &Scratch) -> Ran {
    run(scratch, &["--allow-network", "--allow-private", "--json"])
}

/// Sends Ctrl-C once `is_time` says so.
#[cfg(unix)]
fn interrupted(mut command: Command, is_time: impl Fn() -> bool) -> Ran {
    use std::process::Stdio;

    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !is_time() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
    }
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    child.wait_with_output().unwrap().into()
}

/// Each verdict's `dead`.
fn dead(output: &Value) -> Vec<bool> {
    output["verdicts"].as_array().unwrap().iter().map(|verdict| verdict["dead"] == true).collect()
}

/// Asserts each verdict's status, and some words of its evidence.
#[track_caller]
fn check(output: &Value, expected: &[(&str, &str)]) {
    let verdicts = output["verdicts"].as_array().unwrap();
    assert_eq!(verdicts.len(), expected.len(), "{output:#}");
    for (index, (verdict, (status, words))) in verdicts.iter().zip(expected).enumerate() {
        let evidence = verdict["evidence"].as_str().unwrap();
        assert!(verdict["index"] == index && verdict["status"] == *status, "wanted {status}: {verdict:#}");
        assert!(evidence.contains(words) && evidence.chars().count() >= 30, "wanted {words:?}: {verdict:#}");
    }
}

const VERIFIED: &str = "verified";
const CONTRADICTED: &str = "contradicted";
const SUSPICIOUS: &str = "unverified-suspicious";
const PLAUSIBLE: &str = "unverified-but-plausible";
