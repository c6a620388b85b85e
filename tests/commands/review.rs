//! `pin` and `verdict`.

use std::fs;

use serde_json::json;

use crate::capture::{capture, outcomes};
use crate::support::{AGGREGATE, Ran, Scratch, evidence_id, pdf, row, unsupplied_row};
use crate::{NOTICE, RENT, REPEATED, authorities, check, each, two_citations};

pub fn verdict(run: &Scratch, unit: usize, rest: &[&str]) -> Ran {
    run.citelight(&[&["verdict", "run", &evidence_id(unit, 0), "--by", "Reviewer"], rest].concat())
}

pub fn verdicts(run: &Scratch) -> Vec<String> {
    each(&check(run).exits(0).json()["items"], "verdict")
}

fn pin(run: &Scratch, unit: usize, words: &str, rest: &[&str]) -> Ran {
    run.citelight(&[&["pin", "run", &evidence_id(unit, 0), "--by", "Reviewer", "--quote", words], rest].concat())
}

#[test]
fn the_latest_verdict_stands_beside_the_axes_and_its_note_stays_private() {
    let run = two_citations().write();
    verdict(&run, 1, &["confirmed"]).exits(0);
    verdict(&run, 1, &["cherry_picked", "--note", "ask the partner"]).exits(0);
    let printed = check(&run);
    assert_eq!(each(&printed.json()["items"], "verdict"), ["cherry_picked", "null"]);
    assert_eq!(printed.json()["items"][0]["support"], "verified_against_supplied_source");
    assert!(!printed.stdout.contains("partner"));
}

#[test]
fn a_verdict_needs_a_passage_or_else_a_reason() {
    let absent = row("ames", "No such sentence appears anywhere within this opinion.", "p. 1");
    let run = authorities()
        .unit("One.", [absent])
        .unit("Two.", [unsupplied_row("Dunn", "not_supplied_search_unavailable")])
        .write();
    verdict(&run, 1, &["misrepresented"]).exits(1).says("Highlight the passage");
    verdict(&run, 2, &["confirmed"]).exits(1).says("not supplied");
    verdict(&run, 2, &["unverifiable", "--reason", " "]).exits(1).says("reason");
    verdict(&run, 3, &["confirmed"]).exits(1).says("no citation with the evidence ID");
    verdict(&run, 1, &["approved"]).exits(2).says("not a verdict");
    pin(&run, 2, NOTICE, &[]).exits(1).says("not supplied");
    assert!(!run.root().join("citelight-review.sqlite").exists());

    pin(&run, 1, NOTICE, &[]).exits(0);
    verdict(&run, 1, &["misrepresented"]).exits(0);
    verdict(&run, 2, &["unverifiable", "--reason", "Not supplied."]).exits(0);
    assert_eq!(verdicts(&run), ["misrepresented", "unverifiable"]);
}

#[test]
fn a_verdict_goes_stale_when_its_row_or_source_changes() {
    let run = two_citations().write();
    [1, 2].into_iter().for_each(|unit| drop(verdict(&run, unit, &["confirmed"]).exits(0)));
    run.edit(AGGREGATE, |results| results["unitResults"].as_array_mut().unwrap().reverse());
    assert_eq!(verdicts(&run), ["confirmed", "confirmed"]);

    run.write("authorities/cole.pdf", pdf(&[&format!("{RENT}\nReversed.")]));
    assert_eq!(verdicts(&run), ["confirmed", "null"]);
    run.edit(AGGREGATE, |results| results["unitResults"][1]["citations"][0]["proposition"] = json!("Another claim."));
    assert_eq!(each(&check(&run).json()["items"], "stale_verdict"), ["confirmed", "confirmed"]);

    verdict(&run, 2, &["irrelevant"]).exits(0);
    assert_eq!(verdicts(&run), ["null", "irrelevant"]);
}

#[test]
fn a_pin_settles_a_repeat_and_is_captured_apart_from_the_excerpt() {
    let run = authorities().unit("One.", [row("ames", REPEATED, "Part II")]).write();
    pin(&run, 1, REPEATED, &[]).exits(1);
    pin(&run, 1, "The lease then ends on the first day.", &[]).exits(1);
    let pinned = pin(&run, 1, REPEATED, &["--near", "p. 2"]).exits(0).json();
    assert_eq!([&pinned["id"], &pinned["kind"], &pinned["page"]], [&json!(1), &json!("exact"), &json!(2)]);
    assert_eq!(
        pinned["end"].as_u64().unwrap() - pinned["start"].as_u64().unwrap(),
        REPEATED.replace(' ', "").len() as u64
    );

    capture(&run, &[]).exits(0);
    let record = &run.json("out/captures.json")["captures"][0];
    assert_eq!((outcomes(&run), &record["images"]), (vec!["ambiguous".into()], &json!([])));
    let image = &record["pins"][0]["images"][0];
    assert!(image["page"] == 2 && image["caption"].as_str().unwrap().contains("chosen by the reviewer"), "{image}");
    assert!(run.beside("out").join(image["path"].as_str().unwrap()).is_file());
    capture(&run, &["--force"]).exits(0);
}

#[test]
fn a_doubtful_pin_is_stored_with_a_warning() {
    let run = two_citations().write();
    pin(&run, 1, "A notice must state these things:", &[]).exits(0).says("colon");
    pin(&run, 1, "So ordered.", &[]).exits(0).says("too short");
}

#[test]
fn a_pins_words_may_be_piped_in() {
    let run = two_citations().write();
    fs::write(run.beside("words.txt"), format!("\u{feff}{}\r\n", NOTICE.replace(" must", "\r\nmust"))).unwrap();
    let mut command = run.command(&["pin", "run", &evidence_id(1, 0), "--by", "Reviewer", "--quote", "-"]);
    let ran = Ran::from(command.stdin(fs::File::open(run.beside("words.txt")).unwrap()).output().unwrap());
    assert_eq!(ran.exits(0).json()["words"], NOTICE);
}

#[test]
fn the_review_may_be_kept_elsewhere_but_never_in_a_file_of_the_run() {
    let run = two_citations().write();
    verdict(&run, 1, &["confirmed", "--review", "mine.sqlite"]).exits(0);
    assert_eq!(verdicts(&run), ["null", "null"]);
    let printed = run.citelight(&["check", "run", "--json", "--review", "mine.sqlite"]).json();
    assert_eq!(printed["items"][0]["verdict"], "confirmed");

    run.write("authorities/cole.pdf", "");
    for own in ["run/authorities/cole.pdf", "run/manifest.json"] {
        let before = fs::read(run.beside(own)).unwrap();
        verdict(&run, 1, &["confirmed", "--review", own]).exits(2);
        assert_eq!(fs::read(run.beside(own)).unwrap(), before);
    }
}
