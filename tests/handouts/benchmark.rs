//! Times a binder of generated opinions, at 1,000 pages and at five times that, and on Linux gives its peak memory.
//!
//! `cargo bench --no-default-features --bench binder-benchmark`

#![allow(clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

use std::fs;
use std::process::Stdio;
use std::time::{Duration, Instant};

use support::{AUTHORITIES, Ran, opinions};

/// In kilobytes, that of a process and its workers together.
fn resident(process: &str) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let own = status.lines().find_map(|line| line.strip_prefix("VmRSS:")?.split_whitespace().next()?.parse().ok());
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let workers: String = threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect();
    own.unwrap_or(0) + workers.split_whitespace().map(resident).sum::<u64>()
}

fn main() {
    for pages in [100, 500] {
        let (run, rows) = opinions(pages);
        let mut command =
            run.command(&["export", "run", "--format", "binder", "--images", "all", "--out", "binder.pdf"]);
        let (start, mut peak) = (Instant::now(), 0);
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
        while child.try_wait().unwrap().is_none() {
            peak = peak.max(resident(&child.id().to_string()));
            std::thread::sleep(Duration::from_millis(20));
        }
        let seconds = start.elapsed().as_secs_f64();
        let ran = Ran::from(child.wait_with_output().unwrap()).exits(0);
        assert!(
            ran.stdout.contains(&format!("{AUTHORITIES} authorities in {} pages", pages * AUTHORITIES + 1)),
            "{ran:?}"
        );
        let bytes = fs::metadata(run.beside("binder.pdf")).unwrap().len();
        println!(
            "{} pages, {rows} citations: {seconds:.1} s, {} MB of memory, {} kB",
            pages * AUTHORITIES,
            peak / 1000,
            bytes / 1000
        );
    }
}
