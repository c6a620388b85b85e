//! Times `citelight capture` on generated opinions, at one size and at ten times the rows and pages.
//!
//! `cargo bench --no-default-features --bench capture-benchmark`

#![allow(clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

use std::time::Instant;

use support::{AUTHORITIES, opinions};

const ROUNDS: usize = 5;

fn main() {
    for pages in [50, 500] {
        let (run, rows) = opinions(pages);
        let mut seconds = [(); ROUNDS].map(|()| {
            let start = Instant::now();
            let ran = run.citelight(&["capture", "run", "--out", "out", "--force"]).exits(0);
            assert!(ran.stdout.contains(&format!("Captured {rows} of {rows}")), "{}", ran.stdout);
            start.elapsed().as_secs_f64()
        });
        seconds.sort_by(f64::total_cmp);
        println!("{rows} excerpts in {} pages: {:.2} s (median of {ROUNDS})", pages * AUTHORITIES, seconds[ROUNDS / 2]);
    }
}
