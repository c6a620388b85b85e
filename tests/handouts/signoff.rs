use super::support::{RunBuilder, every_byte, evidence_id, pdf, pdf_text, pdf_words, row, unsupplied_row};
use super::*;

const BRIEF: &str = "run/brief.md";

#[test]
fn it_opens_with_what_is_open_and_names_the_draft() {
    let text = format!("{}\n\nSee Elm v. Fir, 77 F.3d 901 (1st Cir. 1996).", PARAGRAPHS.join("\n\n"));
    let scratch = reviewed("brief.md", text.as_str());
    let reason = ["--reason", "I searched, and it does not exist."];
    scratch
        .citelight(
            &[&["verdict", BRIEF, &citation_id(&scratch, BRIEF, 3), "unverifiable", "--by", REVIEWER], &reason[..]]
                .concat(),
        )
        .exits(0);
    let (signoff, _) = export(&scratch, BRIEF, "signoff.pdf", &["--firm", "Alder & Birch (fictional)"]);
    let page = pdf_text(&signoff);
    assert!(
        page.starts_with("Not ready to file: 1 case not found, 1 fix open, 2 problems with no fix, 1 query open."),
        "{page}"
    );
    let digest = matter::model::Fingerprint::of(text.as_bytes()).sha256;
    assert_has(
        &page,
        &["Too strong?", "The brief says The warehouse is plainly liable", "The source says", "Alder & Birch"],
    );
    assert_has(
        &page,
        &["Not checked", "brief.md", &digest, "Test Reviewer (2 verdicts)", "certifies nothing", "Page 1 of 1"],
    );
    assert_lacks(&every_byte(&signoff), &[PRIVATE]);
}

#[test]
fn nothing_is_open_only_once_every_citation_of_a_brief_has_been_read() {
    let scratch = brief("brief.md", PARAGRAPHS[1].replace("in good", "in sound"));
    assert_has(&export(&scratch, BRIEF, "signoff.pdf", &[]).1, &["Not ready to file: 1 citation still to review."]);
    scratch.citelight(&["verdict", BRIEF, &citation_id(&scratch, BRIEF, 0), "confirmed", "--by", REVIEWER]).exits(0);
    let page = pdf_text(&export(&scratch, BRIEF, "signoff.pdf", &[]).0);
    assert!(page.starts_with("Nothing is open. "), "{page}");
    assert_has(&page, &["No citator check is recorded for 1 of 1 authority"]);
}

#[test]
fn a_passage_that_nobody_checked_is_never_passed_over() {
    let run = RunBuilder::default().authority("ash", "ash.pdf", pdf(&["We affirm the judgment."]));
    let scratch = run
        .unit("It was affirmed.", [row("ash", "We affirm the judgment.", "p. 1")])
        .unchecked_unit("The tenant left.")
        .write();
    scratch.citelight(&["verdict", "run", &evidence_id(1, 0), "confirmed", "--by", REVIEWER]).exits(0);
    let page = pdf_text(&export(&scratch, "run", "signoff.pdf", &[]).0);
    assert_has(&page, &["Nothing is open, but not everything was checked.", "did not check 1 passage"]);
}

#[test]
fn it_has_two_pages_at_most_and_counts_what_does_not_fit() {
    let invented =
        |number| unsupplied_row(&format!("Elm{number} v. Fir"), "not_supplied_not_found_potential_hallucination");
    let scratch = RunBuilder::default().unit("Many are cited.", (0..150).map(invented)).write();
    let (signoff, _) = export(&scratch, "run", "signoff.pdf", &[]);
    assert_eq!(pdf_words(&signoff).last().unwrap().page, 2);
    let page = pdf_text(&signoff);
    let rest = 150 - page.matches("Possibly invented").count();
    assert_has(&page, &["Not ready to file: 150 ", &format!("{rest} more did not fit"), "Signing attorney"]);
}

#[test]
fn it_vouches_for_no_draft_but_the_one_that_was_checked() {
    let run = RunBuilder::default().authority("ash", "ash.pdf", pdf(&["We affirm the judgment."]));
    let scratch = run.unit("It was affirmed.", [row("ash", "We affirm the judgment.", "p. 1")]).write();
    let checked = serde_json::json!({"inputs": [{"path": "input/brief.md", "sha256": "0".repeat(64)}]});
    scratch.write("results/run-identity.json", checked.to_string());
    let page = pdf_text(&export(&scratch, "run", "signoff.pdf", &[]).0);
    assert!(page.starts_with("Not ready to file: the brief has changed since the cite-check"), "{page}");
}

#[test]
fn an_edit_is_noticed_though_the_cite_check_kept_no_digest() {
    let added = " Elm v. Fir, 9 U.S. 1.";
    for (edit, is_changed) in
        [("", false), ("\n\n| --- | --- |", false), (added, true), (&format!("\n\n{added}"), true)]
    {
        let run = RunBuilder::default().authority("ash", "ash.pdf", pdf(&["We affirm the judgment."]));
        let scratch = run.unit("It was affirmed.", [row("ash", "We affirm the judgment.", "p. 1")]).write();
        let brief = std::fs::read_to_string(scratch.root().join("input/brief.md")).unwrap();
        scratch.write("input/brief.md", format!("{}{edit}\n", brief.trim_end()));
        let (signoff, said) = export(&scratch, "run", "signoff.pdf", &[]);
        let page = pdf_text(&signoff);
        assert_eq!(page.starts_with("Not ready to file: the brief has changed since"), is_changed, "{edit:?} {page}");
        assert_eq!(said.contains("has changed since the cite-check read it"), is_changed, "{edit:?} {said}");
    }
}

#[test]
fn no_citator_check_is_asked_for_a_paper_in_the_record() {
    let scratch = crate::support::Scratch::default();
    scratch
        .write("brief.md", "The rule is old. Ash v. Oak, 901 F.3d 1, 2 (9th Cir. 2018). It was pleaded. Compl. ¶ 12.");
    let page = pdf_text(&export(&scratch, "run/brief.md", "signoff.pdf", &[]).0);
    assert_has(&page, &["No citator check is recorded for 1 of 1 authority"]);
}
