//! The locator infers layout from geometry, so the laid-out pages must give it the right signs.

use std::fs;

use crate::{capture, outcome};

const WORDS: [&str; 11] =
    ["the", "court", "official", "third-party", "affirms", "a", "judgment", "of", "well-founded", "claim", "filed"];

/// A paragraph that no other repeats, of a length that varies.
fn paragraph(number: usize) -> String {
    let words = (0..25 + number * 7 % 40).map(|place| WORDS[(place * place + place * number + number) % WORDS.len()]);
    format!("Opening{number} {} closing{number}.", words.collect::<Vec<_>>().join(" "))
}

#[test]
fn every_join_of_numbered_paragraphs_is_found_past_numbers_footnotes_and_page_heads() {
    let numbers = 1..=40;
    let item = |n| format!("{n}. {} Noted[^{n}] here. {}\n\n", paragraph(n), paragraph(n + 100));
    let note = |n| format!("[^{n}]: {}\n\n", paragraph(n + 200));
    let source: String = numbers.clone().map(item).chain(numbers.map(note)).collect();
    let excerpts: Vec<_> = (1..40).map(|n| format!("{} {}", paragraph(n + 100), paragraph(n + 1))).collect();
    let rows: Vec<_> = excerpts.iter().map(|excerpt| (excerpt.as_str(), "passim")).collect();
    let (_, records) = capture("long.md", source, &rows);
    assert_eq!(records.iter().map(outcome).collect::<Vec<_>>(), ["exact"; 39]);
    assert!(records.iter().any(|record| record["images"].as_array().unwrap().len() == 2));
}

#[test]
fn the_highlight_lies_on_the_excerpt_and_the_image_is_repeatable() {
    let draw = || capture("rule.txt", "First line.\nSecond line.\nThird line.", &[("Second line.", "line 2")]);
    let [(first_run, first), (second_run, _)] = [draw(), draw()];
    let image = &first[0]["images"][0];
    let edges: Vec<_> = image["highlights"][0].as_array().unwrap().iter().map(|edge| edge.as_f64().unwrap()).collect();
    // The body begins at (96, 90), and its lines are 15.5 points apart.
    let wanted = [96.0, 105.5, 157.0, 121.0];
    assert!(edges.iter().zip(wanted).all(|(edge, wanted)| (edge - wanted).abs() < 4.0), "{edges:?}");
    let png = |run: &crate::Scratch| fs::read(run.beside("out").join(image["path"].as_str().unwrap())).unwrap();
    assert!(png(&first_run) == png(&second_run));
}

#[test]
fn the_record_is_of_the_supplied_file_and_owns_up_to_the_layout() {
    let source = "The sign read 法 and nothing else.";
    let (_, records) = capture("sign.txt", source, &[("The sign read", "line 1")]);
    assert_eq!(records[0]["source"]["bytes"], source.len());
    assert!(records[0]["images"][0]["printed_page"].is_null());
    assert!(records[0]["images"][0]["caption"].as_str().unwrap().contains("Citelight"), "{}", records[0]);
    assert!(records[0]["warnings"].to_string().contains('法'), "{}", records[0]);
}
