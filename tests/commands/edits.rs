//! What a verdict stands on, as a table, a cite-check's rows and the brief are edited.

use std::fs;

use matter::review::{Audience, Note};
use matter::{Concern, Verdict, Watch};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use crate::open_matter::{BY, give, open, open_at};
use crate::review::{verdict, verdicts};
use crate::support::{AGGREGATE, RunBuilder, Scratch, evidence_id, pdf, row, with};
use crate::{NOTICE, RENT, ames, authorities, check, each};

const TABLE: &str = "run/evidence.csv";
const BRIEF: &str = "input/brief.md";

/// Each row is a citation, an excerpt and a claim.
fn write_table(run: &Scratch, name: &str, rows: &[[&str; 3]]) {
    let line = |[citation, excerpt, claim]: &[&str; 3]| format!("\"{citation}\",ames.pdf,\"{excerpt}\",\"{claim}\"\n");
    run.write(name, format!("citation,source,excerpt,proposition\n{}", rows.iter().map(line).collect::<String>()));
}

fn table(rows: &[[&str; 3]]) -> Scratch {
    let run = Scratch::default();
    run.write("ames.pdf", ames());
    write_table(&run, "evidence.csv", rows);
    run
}

fn judge(run: &Scratch, table: &str, verdicts: &[(usize, Verdict)]) {
    let matter = open_at(&run.beside(table));
    for (row, verdict) in verdicts {
        give(&matter, &matter.contents().citations[*row], *verdict).unwrap();
    }
}

/// Each row's verdict, with "?" before one that is out of date, and then the number of orphans.
fn standing(run: &Scratch, matter: &str) -> String {
    let printed = run.citelight(&["check", matter, "--json"]).exits(0).json();
    let word = |item: &Value| match (item["verdict"].as_str(), item["stale_verdict"].as_str()) {
        (Some(verdict), _) => verdict.to_owned(),
        (None, Some(stale)) => format!("?{stale}"),
        (None, None) => "-".to_owned(),
    };
    let words: Vec<_> = printed["items"].as_array().unwrap().iter().map(word).collect();
    format!("{} +{}", words.join(" "), printed["orphans"])
}

const WRITTEN: [&str; 3] = ["Ames v. Bell, 1 Ald. at 1", NOTICE, "Notice is written."];
const LOOK_ALIKE: [&str; 3] = [WRITTEN[0], NOTICE, "A spoken notice is void."];
const OTHER: [&str; 3] = ["Ames, at 2", "A notice must state these things", "It has a form."];

#[test]
fn a_corrected_typo_leaves_the_verdict_out_of_date_on_its_row_and_one_key_gives_it_again() {
    let typo = NOTICE.replace("writing", "writting");
    for (before, part) in
        [(["Amse v. Bell, 1 Ald. at 1", NOTICE, WRITTEN[2]], "citation"), ([WRITTEN[0], &typo, WRITTEN[2]], "excerpt")]
    {
        let run = table(&[OTHER, before, LOOK_ALIKE]);
        let (matter, watch) = (open_at(&run.beside(TABLE)), Watch::default());
        let citation = &matter.contents().citations[1];
        matter.pin_words(citation, "First", "Nothing more is needed.", None, &watch).unwrap();
        for (audience, text) in [(Audience::Private, "Ask the partner."), (Audience::Client, "It is settled law.")] {
            matter.write_note(citation, "First", Note { audience, text: text.into() }, None).unwrap();
        }
        give(&matter, citation, Verdict::Confirmed).unwrap();

        write_table(&run, "evidence.csv", &[LOOK_ALIKE, OTHER, WRITTEN]);
        assert_eq!(standing(&run, TABLE), "- - ?confirmed +0");
        assert_eq!(each(&run.citelight(&["check", TABLE, "--json"]).json()["items"][2]["changes"], "part"), [part]);
        let matter = open_at(&run.beside(TABLE));
        let citation = &matter.contents().citations[2];
        let lapsed = matter.standing(citation);
        assert_eq!(
            (lapsed.pins.len(), lapsed.stale_pins.len(), lapsed.notes.len(), lapsed.client_notes().count()),
            (0, 1, 2, 0)
        );

        matter.give_again(citation, "Second", &watch).unwrap();
        let again = matter.standing(citation);
        let notes: Vec<_> = again.notes.iter().map(|it| (it.note.value.audience, &*it.note.author, it.stale)).collect();
        assert_eq!(notes, [(Audience::Private, "First", false), (Audience::Client, "First", false)]);
        assert_eq!((again.verdict.unwrap().author, again.pins.len(), again.stale), ("Second".into(), 1, 0));
    }
}

#[test]
fn look_alike_rows_keep_their_own_histories() {
    let run = table(&[WRITTEN, OTHER]);
    judge(&run, TABLE, &[(0, Verdict::Confirmed)]);
    for (rows, expected) in [
        (&[LOOK_ALIKE, WRITTEN, OTHER][..], "- confirmed - +0"),
        (&[OTHER, WRITTEN, LOOK_ALIKE], "- confirmed - +0"),
        (&[LOOK_ALIKE, WRITTEN, LOOK_ALIKE, WRITTEN, OTHER], "- - - confirmed - +0"),
    ] {
        write_table(&run, "evidence.csv", rows);
        assert_eq!(standing(&run, TABLE), expected);
    }

    // The look-alike is known to be another row, so it does not inherit a removed one's verdict.
    write_table(&run, "evidence.csv", &[LOOK_ALIKE, WRITTEN, OTHER]);
    judge(&run, TABLE, &[(2, Verdict::Irrelevant)]);
    write_table(&run, "evidence.csv", &[LOOK_ALIKE, OTHER]);
    assert_eq!(standing(&run, TABLE), "- irrelevant +1");
    let printed = run.citelight(&["check", TABLE]).stdout;
    assert!(
        printed.contains("Reviewed, and since removed:\n  Ames v. Bell, 1 Ald. at 1: Confirmed, by Reviewer"),
        "{printed}"
    );
}

/// Rows are sorted, added, removed and corrected at random, and reviewed in between.
#[test]
fn no_row_ever_shows_another_rows_verdict() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[11; 32]);
    let mut pick = |below: usize| random.next_u32() as usize % below;
    let run = table(&[]);
    // Its number, how often it has been corrected, and how often when it was last reviewed.
    let mut rows: Vec<(usize, usize, Option<usize>)> = (0..8).map(|number| (number, 0, None)).collect();
    let mut removed = 0;
    for round in 8..48 {
        let at = pick(rows.len());
        match pick(4) {
            0 => rows.insert(at, (round, 0, None)),
            1 if rows.len() > 4 => removed += usize::from(rows.remove(at).2.is_some()),
            2 => rows[at].1 += 1,
            _ => rows.rotate_left(at),
        }
        let cells = |(number, edits, _): &(usize, usize, _)| {
            [format!("Ames v. Bell, 1 Ald. at 1 n.{edits}"), NOTICE.to_owned(), format!("Claim{number} holds{number}.")]
        };
        let cells: Vec<_> = rows.iter().map(cells).collect();
        write_table(
            &run,
            "evidence.csv",
            &cells.iter().map(|row| row.each_ref().map(String::as_str)).collect::<Vec<_>>(),
        );

        let matter = open_at(&run.beside(TABLE));
        for ((number, edits, reviewed), citation) in rows.iter().zip(matter.contents().citations()) {
            let standing = matter.standing(citation);
            let reasons = [standing.verdict, standing.stale_verdict].map(|it| it.and_then(|it| it.value.reason));
            let own = |applies: bool| applies.then(|| number.to_string());
            let expected = [own(*reviewed == Some(*edits)), own(reviewed.is_some_and(|then| then != *edits))];
            assert_eq!(reasons, expected, "round {round}: {rows:?}");
        }
        assert_eq!(matter.removed().len(), removed, "round {round}");
        let at = pick(rows.len());
        let decision =
            matter::Decision { reason: Some(rows[at].0.to_string()), ..matter::Decision::new(Verdict::Unverifiable) };
        matter.give_verdict(&matter.contents().citations[at], BY, decision, &Watch::default()).unwrap();
        rows[at].2 = Some(rows[at].1);
    }
}

#[test]
fn tables_that_share_a_folder_keep_apart_and_a_renamed_one_keeps_its_verdicts() {
    let run = table(&[WRITTEN, OTHER]);
    write_table(&run, "second.csv", &[WRITTEN, LOOK_ALIKE]);
    judge(&run, TABLE, &[(0, Verdict::Confirmed)]);
    run.citelight(&["check", "run/second.csv"]).says("given on \"evidence.csv\"");
    judge(&run, "run/second.csv", &[(1, Verdict::Irrelevant)]);
    assert_eq!([standing(&run, TABLE), standing(&run, "run/second.csv")], ["confirmed - +0", "- irrelevant +0"]);

    let matter = open_at(&run.beside(TABLE));
    matter.undo_step(matter.last_undoable(BY).unwrap().step, BY).unwrap();
    assert_eq!([standing(&run, TABLE), standing(&run, "run/second.csv")], ["- - +0", "- irrelevant +0"]);

    fs::remove_file(run.beside(TABLE)).unwrap();
    fs::rename(run.beside("run/second.csv"), run.beside("run/final.csv")).unwrap();
    assert_eq!(standing(&run, "run/final.csv"), "- irrelevant +0");
}

#[test]
fn deleting_a_table_that_was_reviewed_alongside_changes_no_verdict() {
    let run = table(&[WRITTEN]);
    write_table(&run, "second.csv", &[WRITTEN]);
    judge(&run, "run/second.csv", &[(0, Verdict::Misrepresented)]);
    judge(&run, TABLE, &[(0, Verdict::Confirmed)]);
    fs::remove_file(run.beside(TABLE)).unwrap();
    assert_eq!(standing(&run, "run/second.csv"), "misrepresented +0");
}

#[test]
fn a_review_that_a_table_may_have_lost_is_named() {
    let run = table(&[WRITTEN]);
    judge(&run, TABLE, &[(0, Verdict::Confirmed)]);
    fs::remove_file(run.beside(TABLE)).unwrap();
    write_table(&run, "new.csv", &[OTHER]);
    run.citelight(&["check", "run/new.csv"]).says("entries for \"evidence.csv\"");
    let exported =
        run.citelight(&["export", "run/new.csv", "--out", "r.html", "--review", "run/citelight-review.sqlite"]);
    assert!((exported.stdout + &exported.stderr).contains("none for this matter"));
}

#[test]
fn taking_an_edit_back_does_not_overrule_a_later_verdict() {
    let run = table(&[WRITTEN]);
    judge(&run, TABLE, &[(0, Verdict::Confirmed)]);
    write_table(&run, "evidence.csv", &[["Ames v. Bel, 1 Ald. at 1", NOTICE, WRITTEN[2]]]);
    judge(&run, TABLE, &[(0, Verdict::Misrepresented)]);
    write_table(&run, "evidence.csv", &[WRITTEN]);
    assert_eq!(standing(&run, TABLE), "?misrepresented +0");
}

#[test]
fn a_new_excerpt_is_an_edit_and_a_new_claim_as_well_is_another_citation() {
    for (claims, expected) in
        [(["", ""], "?confirmed +0"), (["A notice is to be written.", "A form is to be used."], "- +1")]
    {
        let run = table(&[[WRITTEN[0], NOTICE, claims[0]]]);
        judge(&run, TABLE, &[(0, Verdict::Confirmed)]);
        write_table(&run, "evidence.csv", &[[WRITTEN[0], OTHER[1], claims[1]]]);
        assert_eq!(standing(&run, TABLE), expected);
        let exported = run.citelight(&["export", TABLE, "--out", "r.html"]);
        assert_eq!(
            (exported.stdout + &exported.stderr).contains("no longer in the brief or table"),
            expected == "- +1"
        );
    }
}

#[test]
fn a_note_given_with_one_verdict_does_not_explain_another() {
    let run = crate::two_citations().write();
    verdict(&run, 1, &["confirmed", "--client-note", "It fully supports us."]).exits(0);
    verdict(&run, 1, &["misrepresented"]).exits(0);
    let matter = open(&run);
    let standing = matter.standing(&matter.contents().citations[0]);
    assert_eq!((standing.notes.len(), standing.client_notes().count()), (1, 0));
}

const PARAGRAPH: &str = "Notice must be written. Ames, at 1. Rent is due on the first. Id. at 1. Nothing else matters.";

fn paragraph() -> RunBuilder {
    let cites = |written, claim| json!({"citation_as_written_in_unit": written, "proposition": claim});
    let rows = [
        with(row("ames", NOTICE, "p. 1"), cites("Ames, at 1", "Notice must be written.")),
        with(row("ames", NOTICE, "p. 1"), cites("Id. at 1", "Rent is due on the first.")),
    ];
    authorities().unit("We begin with the facts.", []).unit(PARAGRAPH, rows)
}

fn judge_both(run: &Scratch) {
    for (index, verdict) in ["misrepresented", "confirmed"].into_iter().enumerate() {
        run.citelight(&["verdict", "run", &evidence_id(2, index), verdict, "--by", BY, "--note", verdict]).exits(0);
    }
}

#[test]
fn removing_a_paragraphs_first_citation_moves_no_history() {
    let run = paragraph().write();
    judge_both(&run);
    run.edit(AGGREGATE, |results| drop(results["unitResults"][1]["citations"].as_array_mut().unwrap().remove(0)));
    // The brief still has that citation, which is now one that the cite-check missed.
    assert_eq!(standing(&run, "run"), "confirmed +0");
    let missed = &check(&run).json()["missed_citations"][0];
    assert_eq!([&missed["verdict"], &missed["stale_verdict"]], [&Value::Null, &json!("misrepresented")]);

    let shorter = PARAGRAPH.replace("Notice must be written. Ames, at 1. ", "");
    run.edit(AGGREGATE, |results| results["unitResults"][1]["unitText"] = json!(shorter));
    run.write(BRIEF, format!("We begin with the facts.\n\n{shorter}\n"));
    assert_eq!(standing(&run, "run"), "confirmed +1");
    assert_eq!(open(&run).removed()[0].standing.notes[0].note.value.text, "misrepresented");
}

#[test]
fn a_not_in_the_briefs_sentence_puts_its_verdict_out_of_date_and_no_other() {
    let edited = PARAGRAPH.replace("Rent is due", "Rent is not due");
    let run = paragraph().write();
    judge_both(&run);
    run.write(
        BRIEF,
        format!(
            "\u{feff}A new opening.\r\n\r\nWe begin with the facts.\r\n\r\n{}\r\n",
            PARAGRAPH.replace("else", "more")
        ),
    );
    assert_eq!(standing(&run, "run"), "misrepresented confirmed +0");
    assert_eq!(check(&run).json()["items"][1]["brief_change"], Value::Null);

    run.write(BRIEF, format!("A new opening.\n\nWe begin with the facts.\n\n{edited}\n"));
    assert_eq!(standing(&run, "run"), "misrepresented ?confirmed +0");
    let both =
        json!({"checked": "Rent is due on the first. Id. at 1.", "now": "Rent is not due on the first. Id. at 1."});
    assert_eq!(check(&run).json()["items"][1]["brief_change"], both);

    // The cite-check is run again on the edited brief.
    run.edit(AGGREGATE, |results| results["unitResults"][1]["unitText"] = json!(edited));
    assert_eq!(standing(&run, "run"), "misrepresented ?confirmed +0");
    assert_eq!(check(&run).json()["items"][1]["brief_change"], Value::Null);
}

#[test]
fn a_field_that_citelight_does_not_know_changes_no_verdict() {
    let run = paragraph().write();
    judge_both(&run);
    run.edit(AGGREGATE, |results| results["unitResults"][1]["citations"][0]["confidence"] = json!(0.9));
    assert_eq!(standing(&run, "run"), "misrepresented confirmed +0");
}

#[test]
fn a_source_replaced_while_open_is_out_of_date_everywhere_and_says_why() {
    let run = crate::two_citations().write();
    let (matter, watch) = (open(&run), Watch::default());
    let citation = &matter.contents().citations[1];
    matter.pin_words(citation, BY, RENT, None, &watch).unwrap();
    give(&matter, citation, Verdict::Confirmed).unwrap();
    run.write("authorities/cole.pdf", pdf(&[&format!("Amended.\n{RENT}")]));
    assert!(matter.refresh().unwrap());

    let assessment = matter.assess(citation).assessment;
    assert!(assessment.verdict.is_none() && assessment.has(Concern::SourceChanged) && assessment.needs_attention());
    assert_eq!((matter.tally().reviewed, matter.tally().out_of_date), (0, 1));
    let summary = matter.export(&run.beside("r.html"), matter::Existing::Keep, &Default::default(), &watch).unwrap();
    assert!(summary.message.contains("1 verdict is out of date"), "{}", summary.message);
    let report = fs::read_to_string(run.beside("r.html")).unwrap();
    assert!(
        report.contains("no longer counts, because the source’s file has changed") && !report.contains("No problem")
    );

    // On the new file, the pin is made again where its words now are.
    verdict(&run, 2, &["confirmed"]).exits(0);
    assert_eq!(verdicts(&run), ["null", "confirmed"]);
    let matter = open(&run);
    let standing = matter.standing(&matter.contents().citations[1]);
    assert_eq!((standing.pins[0].value.start, standing.stale), (Some("Amended.".len()), 0));
}
