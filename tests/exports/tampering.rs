//! Any change to what a report's reader sees fails `verify`, even where the forger has sealed it again.

use std::ops::Range;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{RngSeed, TestRunner};
use serde_json::Value;

use super::*;

const SEAL: &str = "<meta name=\"citelight-seal\" content=\"";

/// A report with a highlight, verdicts, a note, a redline and an unchecked passage.
fn reviewed(flags: &[&str]) -> (Scratch, String) {
    let brief = "It said that “a landlord must return the deposit within ninety days.” ash at p. 1.";
    let scratch = matter().unit(brief, [row("ash", RULE, "p. 1")]).unchecked_unit("Never reached.").write();
    pin(&scratch, 1, LIMIT);
    verdict(&scratch, 1, "cherry_picked", &["--client-note", "We will add the condition."]);
    verdict(&scratch, 2, "confirmed", &[]);
    let html = export(&scratch, "report.html", &[&["--images", "all", "--advice"], flags].concat());
    (scratch, html)
}

fn resealed(html: &str) -> String {
    let parts = report::read_back(html).unwrap().parts;
    let digests: Vec<_> = parts.iter().map(|(name, part)| format!("{name}:{}", part.digest)).collect();
    let (head, rest) = html.split_once(SEAL).unwrap();
    format!("{head}{SEAL}{}\"{}", digests.join(" "), rest.split_once('"').unwrap().1)
}

/// The places of the differences, of which there must be some.
#[track_caller]
fn refused(scratch: &Scratch, html: &str) -> Vec<Value> {
    fs::write(scratch.beside("changed.html"), html).unwrap();
    let found = scratch.citelight(&["verify", "changed.html", "--run", "run", "--json"]).exits(1).json();
    found["differences"].as_array().unwrap().clone()
}

/// Every word between the tags, up to the appendix.
fn visible_words(html: &str) -> Vec<Range<usize>> {
    let (start, end) = (html.find("<body>").unwrap(), html.find("<details").unwrap());
    let (mut words, mut in_tag): (Vec<Range<usize>>, _) = (Vec::new(), false);
    for (at, character) in html.char_indices().filter(|(at, _)| (start..end).contains(at)) {
        match (character, words.last_mut()) {
            ('<' | '>', _) => in_tag = character == '<',
            _ if in_tag || !character.is_ascii_alphanumeric() => {}
            (_, Some(word)) if word.end == at => word.end += 1,
            _ => words.push(at..at + 1),
        }
    }
    words
}

#[test]
fn a_change_to_any_visible_word_fails() {
    let (scratch, html) = reviewed(&[]);
    assert_eq!(resealed(&html), html);
    let words = visible_words(&html);
    let config =
        ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..<_>::default() };
    let changes = (any::<Index>(), prop::sample::select(vec!["", "zebra", "not "]));
    let result = TestRunner::new(config).run(&changes, |(index, with)| {
        let word = index.get(&words).clone();
        let mut changed = html.clone();
        changed.replace_range(if with == "not " { word.start..word.start } else { word.clone() }, with);

        let before = &html[..word.start];
        let article = before.rsplit_once("<article id=\"c").filter(|(_, within)| !within.contains("</article>"));
        let number = article.map(|(_, within)| within.split('"').next().unwrap().parse::<usize>().unwrap());
        for forged in [resealed(&changed), changed] {
            let differences = refused(&scratch, &forged);
            prop_assert!(
                number.is_none() || differences.iter().all(|it| it["number"] == json!(number)),
                "{differences:?}"
            );
        }
        Ok(())
    });
    result.unwrap();
}

#[test]
fn each_kind_of_change_is_placed() {
    let (scratch, html) = reviewed(&[]);
    let data: Vec<_> = html.split('"').filter(|part| part.starts_with("data:image")).collect();
    let element = |opening: &str, closing: &str| {
        let from = &html[html.find(opening).unwrap()..];
        &from[..from.find(closing).unwrap() + closing.len()]
    };
    let added = format!("<img src=\"{}\"><figure>", data[2]);
    for (from, to, place) in [
        ("<ins>thirty</ins>", "<ins>ninety</ins>", "Citation 5"),
        ("<del>ninety</del>", "ninety", "Citation 5"),
        (element("<div class=\"finding problem", "</div>"), "", "Citation 5"),
        (element("<div class=\"ruling clear", "</div>"), "", "Citation 2"),
        (element("<article id=\"c4", "</article>"), "", "Citation 4"),
        (element("<li data-part=\"4", "</li>"), "", "Citation 4"),
        ("verdict\">Cherry-picked", "verdict\">Confirmed", "Citation 1"),
        (LIMIT, "in every case.", "Citation 1"),
        (data[0], data[2], "Citation 1"),
        ("<img src=", "<br src=", "Citation 1"),
        ("<figure>", &added, "Citation 1"),
        ("href=\"https://example.org/", "href=\"https://example.com/", "Citation 1"),
        ("<dd>SHA-256 ", "<dd>SHA-256 0", "Citation 1"),
        ("<div class=\"finding problem\"", "<div class=\"finding problem\" hidden", "Citation 5"),
        ("<div class=\"finding problem\"", "<div class=\"finding clear\"", "Citation 5"),
        ("4 of 5 citations", "1 of 5 citations", "The summary"),
        ("did not finish", "did finish", "The scope and coverage"),
        ("</style>", ".problem { display: none }</style>", "The page as a whole"),
        ("</main>", "<p>All is well.</p></main>", "The page as a whole"),
        ("</html>", "</html><style>del { display: none }</style>", "The page as a whole"),
    ] {
        assert!(html.contains(from), "{from}");
        let changed = html.replacen(from, to, 1);
        for forged in [resealed(&changed), changed] {
            let differences = refused(&scratch, &forged);
            let is_placed = |it: &Value| it["place"].as_str().unwrap().starts_with(place);
            assert!(differences.iter().any(is_placed), "{to}: {differences:?}");
        }
    }
}

#[test]
fn an_edit_is_quoted_and_the_seal_cannot_be_dropped() {
    let (scratch, html) = reviewed(&["--firm", "Test Firm"]);
    let said = |forged: &str| refused(&scratch, forged)[0]["what"].as_str().unwrap().to_owned();
    assert_has(
        &said(&html.replace("<ins>thirty", "<ins>sixty")),
        &["to “deposit within ninety sixty days", "from “deposit within ninety thirty days"],
    );
    assert_has(&said(&html.replace("Test Firm", "Another Firm")), &["changed"]);
    assert_has(&said(&html.replace(SEAL, "<meta content=\"")), &["seal has been removed"]);
    assert_has(&said(&html.replace("citelight-", "").replace("data-part", "id")), &["not Citelight’s"]);
}
