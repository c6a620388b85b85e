//! What the locator relies on in the geometry of the pages.

use locate::LandmarkKind;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::Format::{Html, Markdown, Text};
use crate::layout::lines_by_page;
use crate::model::{Block, Document, is_hyphen};
use crate::read::read;
use crate::{Format, typeset};

const SENTENCE: &str = "The official affidavit was filed with the first offer. ";

/// Each page's lines, below the running label.
fn pages(format: Format, source: &str) -> Vec<Vec<(f32, f32, String)>> {
    let mut pages = lines_by_page(&read(format, source.as_bytes()).unwrap());
    for (index, page) in pages.iter_mut().enumerate() {
        let (.., label) = page.remove(0);
        assert!(label.starts_with("Laid out by Citelight") && label.ends_with(&format!(" {}", index + 1)), "{label}");
    }
    pages
}

fn ink(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !character.is_whitespace() && !crate::model::ICON.contains(*character))
}

/// Every character of the model is on a page once, and no other is.
pub fn assert_all_is_drawn(document: Document) {
    let pages = lines_by_page(&document);
    let mut drawn: Vec<_> = pages.iter().flat_map(|page| &page[1..]).flat_map(|(.., line)| ink(line)).collect();
    let body = document.blocks.into_iter().flat_map(Block::into_paragraphs);
    let all = body.chain(document.footnotes.into_iter().flatten());
    let mut meant: Vec<_> = ink(&all.map(|p| p.number.unwrap_or_default() + &p.text).collect::<String>()).collect();
    drawn.sort_unstable();
    meant.sort_unstable();
    assert_eq!(String::from_iter(drawn), String::from_iter(meant));
}

#[test]
fn the_same_file_gives_the_same_bytes() {
    let source = "# Title\n\n1. *a* **b** ≥ ☐[^1]\n\n[^1]: Note.";
    let [first, second] = [(); 2].map(|()| typeset(Markdown, source.as_bytes()).unwrap().pdf);
    assert!(first.starts_with(b"%PDF") && first == second);
}

#[test]
fn a_number_hangs_left_of_the_body() {
    let page = pages(Markdown, &format!("184. {}", SENTENCE.repeat(2))).remove(0);
    assert!(page[0].2.starts_with("184. The") && page[0].0 < page[1].0 - 20.0, "{page:?}");
}

#[test]
fn a_footnote_begins_in_smaller_type_on_the_page_that_calls_it() {
    let paragraph = |n| format!("{}call{n}[^{n}]\n\n[^{n}]: note{n}. {}\n\n", SENTENCE.repeat(5), SENTENCE.repeat(n));
    let pages = pages(Markdown, &(1..=12).map(paragraph).collect::<String>());
    assert!(pages.len() > 2);
    for n in 1..=12 {
        let page = pages.iter().find(|page| page.iter().any(|line| line.2.contains(&format!("call{n}{n}")))).unwrap();
        let note = page.iter().position(|line| line.2.starts_with(&format!("{n} note{n}."))).unwrap();
        assert!(page[note..].iter().all(|line| line.1 < page[0].1));
    }
}

#[test]
fn a_long_footnote_runs_on_under_its_own_landmark() {
    let source = format!("Call[^1]\n\n[^1]: {}\n\n{}", SENTENCE.repeat(120), SENTENCE.repeat(20));
    assert_all_is_drawn(read(Markdown, source.as_bytes()).unwrap());
    let landmarks = typeset(Markdown, source.as_bytes()).unwrap().landmarks;
    let notes = landmarks.iter().filter(|mark| mark.kind == LandmarkKind::Note);
    assert_eq!(notes.map(|mark| (mark.page, &*mark.label)).collect::<Vec<_>>(), [(1, "1"), (2, ""), (2, "1")]);
}

#[test]
fn cells_are_drawn_in_reading_order_however_tall() {
    for length in [3, 70] {
        let cells = [SENTENCE.repeat(length), "Second cell. ".repeat(length)];
        let pages = pages(Html, &format!("<table><tr><td>{}<td>{}</table>", cells[0], cells[1]));
        assert!(pages.iter().flatten().flat_map(|line| ink(&line.2)).eq(ink(&cells.concat())));
    }
}

#[test]
fn a_form_feed_turns_the_page() {
    assert_eq!(pages(Text, "one\n\u{c}two").len(), 2);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn wrapping_keeps_the_text_and_never_ends_a_line_in_a_hyphen(
        words in prop::collection::vec("[a-z]{1,9}[-‑]?|([a-z]{1,3}-){1,60}x|§|fi", 20..80),
    ) {
        let source = words.join(" ") + " end";
        let lines: Vec<_> = pages(Text, &source).into_iter().flatten().map(|line| line.2).collect();
        prop_assert_eq!(lines.concat(), source);
        prop_assert!(!lines.iter().any(|line| line.trim_end().ends_with(is_hyphen)), "{lines:?}");
    }
}

#[test]
fn a_bar_fits_its_column() {
    let page = pages(Html, &format!("<table><tr><td>{SENTENCE}<td bgcolor=black>no<td>{SENTENCE}</table>")).remove(0);
    assert!(page.iter().any(|line| line.2.contains(crate::REDACTION)), "{page:?}");
}
