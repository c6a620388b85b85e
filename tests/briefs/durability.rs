//! Fixes, citator results, added sources and a carried review are each stored whole or not at all.

use std::fs;
use std::process::Stdio;
use std::thread;
use std::time::Instant;

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::support::{RunBuilder, Running, Scratch, evidence_id, unsupplied_row, with};
use crate::{BY, check, each};

/// Rows without a source, so that a process spends its short life on the review.
fn rows(count: usize) -> Scratch {
    let row = |number| {
        let title = format!("Cole v. Dunn, {} F.3d 1 (1st Cir. 2018)", 900 + number);
        with(unsupplied_row(&title, "not_supplied_search_unavailable"), json!({"matched_citation": title}))
    };
    let run = (0..count)
        .fold(RunBuilder::default(), |run, number| run.unit(&format!("Claim {number}."), [row(number)]))
        .write();
    fs::write(run.beside("late.txt"), "The words of an opinion with no caption.").unwrap();
    run
}

/// Each command's arguments after the ID, and the key that shows its entry.
const ENTRIES: [(&str, &[&str], &str); 3] = [
    ("fix", &["--text", "Change it."], "fix"),
    ("citator", &["good", "--service", "A citator"], "treatment"),
    ("add-source", &["late.txt"], "source_added_by"),
];

fn command(run: &Scratch, row: usize) -> std::process::Command {
    let (name, rest, _) = ENTRIES[row % 3];
    let mut command = run.command(&[&[name, "run", &evidence_id(row + 1, 0)], rest, &["--by", BY]].concat());
    command.stdout(Stdio::piped());
    command
}

fn is_stored(checked: &Value, row: usize) -> bool {
    !checked["items"][row][ENTRIES[row % 3].2].is_null()
}

#[test]
fn a_kill_loses_no_entry_that_was_acknowledged() {
    const ROWS: usize = 30;
    let (run, mut random) = (rows(ROWS), TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]));
    let (mut acknowledged, mut lifetimes) = (Vec::new(), Vec::new());
    for row in 0..ROWS {
        let (started, mut child) = (Instant::now(), Running::start(command(&run, row)));
        // The first of each kind is left to finish, and times the others.
        if let Some(lifetime) = lifetimes.get(row % 3) {
            thread::sleep(*lifetime * (random.next_u32() % 120) / 100);
            child.kill();
        }
        acknowledged.extend((!child.finish().stdout.is_empty()).then_some(row));
        lifetimes.push(started.elapsed());
    }
    let checked = check(&run, "run");
    assert!(acknowledged.len() < ROWS && acknowledged.iter().all(|row| is_stored(&checked, *row)), "{acknowledged:?}");
}

#[test]
fn two_writers_lose_nothing() {
    const ROWS: usize = 12;
    let run = &rows(ROWS);
    thread::scope(|scope| {
        for first in [0, 1] {
            scope.spawn(move || {
                (first..ROWS).step_by(2).for_each(|row| assert!(command(run, row).status().unwrap().success()))
            });
        }
    });
    let checked = check(run, "run");
    assert!((0..ROWS).all(|row| is_stored(&checked, row)));
}

#[test]
fn a_carry_is_whole_or_absent_and_loses_nothing_to_another_writer() {
    const ROWS: usize = 4;
    let earlier = rows(ROWS);
    for row in 1..=ROWS {
        earlier
            .citelight(&["verdict", "run", &evidence_id(row, 0), "unverifiable", "--reason", "No copy.", "--by", BY])
            .exits(0);
    }
    let (from, mut lifetime) = (earlier.root().display().to_string(), None);
    for tenths in 0..12 {
        let run = rows(ROWS);
        let mut carry = Running::start(run.command(&["carry", "run", "--from", &from, "--by", BY]));
        let (started, mut other) = (Instant::now(), command(&run, 0).spawn().unwrap());
        if let Some(lifetime) = lifetime {
            thread::sleep(lifetime * tenths / 10);
            carry.kill();
        }
        let is_acknowledged = !carry.finish().stdout.is_empty();
        lifetime.get_or_insert(started.elapsed());
        assert!(other.wait().unwrap().success());

        let checked = check(&run, "run");
        let kept = each(&checked, "verdict").as_array().unwrap().iter().filter(|it| !it.is_null()).count();
        assert!(is_stored(&checked, 0) && (kept == ROWS || (kept == 0 && !is_acknowledged)), "{kept} of {ROWS}");
    }
}
