//! No acknowledged verdict is lost.

use std::thread;
use std::time::{Duration, Instant};

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};

use crate::review::verdicts;
use crate::support::{RunBuilder, Running, Scratch, evidence_id, unsupplied_row};

/// Rows without a source, so that a process spends its short life on the review.
fn rows(count: usize) -> Scratch {
    RunBuilder::default().unit("One.", vec![unsupplied_row("Dunn", "not_supplied_search_unavailable"); count]).write()
}

fn start_verdict(run: &Scratch, index: usize) -> Running {
    let args =
        ["verdict", "run", &evidence_id(1, index), "unverifiable", "--by", "Reviewer", "--reason", "Not supplied."];
    Running::start(run.command(&args))
}

#[test]
fn killing_the_process_at_random_moments_loses_none() {
    const ROWS: usize = 120;
    let run = rows(ROWS);
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let (mut acknowledged, mut killed) = (Vec::new(), 0);
    let mut lifetime = Duration::ZERO;
    for index in 0..ROWS {
        let started = Instant::now();
        let mut child = start_verdict(&run, index);
        // Every fourth is left to finish. It must recover from the kills before it, and it times the next ones.
        let is_spared = index % 4 == 0;
        if !is_spared {
            thread::sleep(lifetime * (random.next_u32() % 120) / 100);
            child.kill();
        }
        let output = child.finish();
        if is_spared {
            assert!(output.status.success());
            lifetime = started.elapsed();
        }
        if output.stdout.is_empty() { killed += 1 } else { acknowledged.push(index) }
    }
    let stored = verdicts(&run);
    assert!(
        killed > 0 && acknowledged.iter().all(|index| stored[*index] == "unverifiable"),
        "{acknowledged:?} {stored:?}"
    );
}

#[test]
fn processes_that_share_a_review_lose_nothing() {
    const EACH: usize = 20;
    let run = &rows(3 * EACH);
    thread::scope(|scope| {
        for first in [0, EACH, 2 * EACH] {
            scope.spawn(move || {
                (first..first + EACH).for_each(|index| assert!(start_verdict(run, index).finish().status.success()))
            });
        }
    });
    assert_eq!(verdicts(run), ["unverifiable"; 3 * EACH]);
}
