//! Times `citelight capture` on generated opinions, at one size and at ten times the rows and pages.
//!
//! `cargo bench --no-default-features --bench capture-benchmark`

#![allow(clippy::unwrap_used)]

#[path = "../support/mod.rs"]
mod support;

use std::time::Instant;

use support::{RunBuilder, Scratch, pdf_from_streams, row};

const AUTHORITIES: usize = 10;
const LINES: usize = 40;
const PAGES_TO_A_ROW: usize = 5;
const ROUNDS: usize = 5;

/// Ten words that no other line has in this order.
fn line(number: usize) -> String {
    let words = "the of a court that not in search warrant officer vehicle arrest reasonable held statute claim rule motion \
                 evidence privacy under which may must party judgment appeal record policy city conduct notice";
    let words: Vec<&str> = words.split(' ').collect();
    let mixed = (number as u64 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    (0..10).map(|place| words[(mixed >> (14 + 5 * place)) as usize % words.len()]).collect::<Vec<_>>().join(" ")
}

fn page(number: usize) -> String {
    let body: String = (0..LINES).map(|at| format!("({}) Tj T* ", line(number * LINES + at))).collect();
    format!(
        "BT /F1 9 Tf 260 750 Td (ALDER v. BIRCH) Tj ET BT /F1 12 Tf 15 TL 100 700 Td {body}ET BT /F1 10 Tf 300 50 Td ({}) Tj ET",
        number + 1
    )
}

/// Every excerpt is three lines long, and every other one crosses a page.
fn matter(pages: usize) -> (Scratch, usize) {
    let opinion = pdf_from_streams(&(0..pages).map(page).collect::<Vec<_>>());
    let mut builder = RunBuilder::default();
    for id in (0..AUTHORITIES).map(|number| format!("case{number}")) {
        let rows = (0..pages).step_by(PAGES_TO_A_ROW).map(|page| {
            let first = page * LINES + if page % 2 == 0 { LINES - 2 } else { 10 };
            row(&id, &[first, first + 1, first + 2].map(line).join(" "), &format!("p. {}", page + 1))
        });
        builder = builder.authority(&id, &format!("{id}.pdf"), opinion.clone()).unit("Cited.", rows);
    }
    (builder.write(), AUTHORITIES * pages / PAGES_TO_A_ROW)
}

fn main() {
    for pages in [50, 500] {
        let (run, rows) = matter(pages);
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
