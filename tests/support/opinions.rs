//! Generated opinions, for the benchmarks.

use super::{RunBuilder, Scratch, pdf_from_streams, row};

pub const AUTHORITIES: usize = 10;
const LINES: usize = 40;
const PAGES_TO_A_ROW: usize = 5;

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

/// A run of opinions with so many pages each, and its number of rows. Every excerpt is three lines long, and
/// every other one crosses a page.
pub fn opinions(pages: usize) -> (Scratch, usize) {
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
