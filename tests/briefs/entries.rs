//! Verdicts, fixes, late authorities and the citator, on a brief.

use matter::model::Ground;
use matter::{Concern, Decision, Verdict, Watch};
use serde_json::json;

use crate::{AMES, BRIEF, BY, FULL, RULE, check, concerns, each, enter, matter, open};

const COLE: &str = "So “a warehouse may limit its liability.” Cole v. Dunn, 902 F.3d 1, 2 (1st Cir. 2018).";

pub fn cole() -> String {
    let caption = AMES.split("<p>*11").next().unwrap().replace("Ames v. Bellweather", "Cole v. Dunn");
    caption.replace("901 F.3d 10", "902 F.3d 1")
        + "<p>*2 We hold that a warehouse may limit its liability.</p><p>*3 Affirmed.</p>"
}

#[test]
fn a_verdict_records_what_it_stands_on() {
    let scratch = matter(&format!("{RULE} {FULL} The burden moves. Id. at 12. It is so. Id. at 41. {COLE}"));
    let matter = open(&scratch.beside(BRIEF));
    let give = |place: usize, verdict| {
        let citation = &matter.contents().citations[place];
        matter.give_verdict(citation, BY, Decision::new(verdict), &Watch::default()).ok()?;
        matter.standing(citation).verdict.unwrap().value.ground
    };
    assert_eq!(
        [0, 1, 2, 3].map(|place| give(place, Verdict::Confirmed)),
        [Some(Ground::Quotation), Some(Ground::CitedPage), None, None]
    );
    assert_eq!([2, 3].map(|place| give(place, Verdict::Irrelevant)), [Some(Ground::Source), None]);

    let place = matter.cited_place(&matter.contents().citations[1]).unwrap();
    assert_eq!(place.lines.len(), 1);
}

#[test]
fn the_likeliest_sentence_is_on_the_cited_page() {
    let scratch =
        matter(&format!("{RULE} {FULL} A bailee is best placed to explain a loss, and has the burden. Id. at 12."));
    let matter = open(&scratch.beside(BRIEF));
    let sentence = matter.cited_place(&matter.contents().citations[1]).unwrap().sentence.unwrap();
    assert!(
        sentence.words.contains("The burden then shifts") && !sentence.words.contains("judgment"),
        "{}",
        sentence.words
    );
}

#[test]
fn only_a_draft_that_makes_a_fix_clears_the_fault() {
    let draft = |word: &str, page: u32| {
        format!(
            "{RULE} {FULL}\n\n“The burden then {word} to the bailee, who is best placed.” Id. at 12.\n\n“The judgment of the district court is affirmed.” Id. at {page}."
        )
    };
    let scratch = matter(&draft("returns", 12));
    assert!(enter(&scratch, "fix", (BRIEF, 1), &[]).exits(0).stdout.contains("returns → shifts"));
    assert!(enter(&scratch, "fix", (BRIEF, 2), &[]).exits(0).stdout.contains("at 12 → at 13"));
    enter(&scratch, "fix", (BRIEF, 0), &[]).exits(1).says("knows no correction");
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(0);
    enter(&scratch, "verdict", (BRIEF, 2), &["confirmed"]).exits(0);
    assert_eq!(concerns(&check(&scratch, BRIEF)["items"][2]), json!(["wrong_pinpoint", "fix_open"]));

    scratch.write("brief.md", draft("moves", 13));
    let checked = check(&scratch, BRIEF);
    assert_eq!(
        (each(&checked, "fix"), each(&checked, "verdict")),
        (json!([null, "open", "done"]), json!(["confirmed", null, null]))
    );

    enter(&scratch, "fix", (BRIEF, 1), &["--done"]).exits(0);
    let checked = check(&scratch, BRIEF);
    assert_eq!((&checked["items"][1]["fix"], concerns(&checked["items"][1])), (&json!("done"), json!(["misquoted"])));
}

#[test]
fn a_late_authority_serves_every_citation_and_another_case_is_refused() {
    let scratch = matter(&format!("{COLE} It is settled. Id. at 2."));
    std::fs::write(scratch.beside("late.html"), cole()).unwrap();
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(1).says("Add the authority");
    enter(&scratch, "add-source", (BRIEF, 0), &["run/cases/download.html"])
        .exits(1)
        .says("is Ames v. Bellweather, not Cole v. Dunn");
    enter(&scratch, "add-source", (BRIEF, 1), &["late.html"]).exits(0);
    std::fs::remove_file(scratch.beside("late.html")).unwrap();

    let cites = crate::cites(&scratch).exits(0).json();
    assert_eq!(
        (&cites["authorities"][0]["matched_by"], crate::quotations(&cites)),
        (&json!("reviewer"), json!([["match", true, []]]))
    );
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(0);
    assert_eq!(each(&check(&scratch, BRIEF), "source_added_by"), json!([BY, BY]));

    scratch.write("brief.md", COLE.replace("Cole v. Dunn", "Quill v. Tarrow"));
    assert_eq!(crate::cites(&scratch).json()["authorities"][0]["source"], json!(null));
}

#[test]
fn the_citator_and_a_case_that_does_not_exist_lead_whatever_the_verdict() {
    let scratch = matter(&format!("{RULE} {FULL} The burden moves. Id. at 12. {COLE}"));
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(0);
    for (date, words) in [
        ("2999-01-01", "in the future"),
        ("2016-01-01", "before the authority’s own year"),
        ("2019-01-01", "years ago"),
    ] {
        enter(&scratch, "citator", (BRIEF, 1), &["good", "--service", "A citator", "--date", date])
            .exits(1)
            .says(words);
    }
    enter(&scratch, "citator", (BRIEF, 1), &["negative", "--service", "A citator", "--note", "Overruled"]).exits(0);
    enter(&scratch, "verdict", (BRIEF, 2), &["unverifiable", "--reason", "I searched, and it does not exist"]).exits(0);
    assert_eq!(each(&check(&scratch, BRIEF), "treatment"), json!(["negative", "negative", null]));

    let matter = open(&scratch.beside(BRIEF));
    let assessed = |place: usize| matter.assess(&matter.contents().citations[place]).assessment;
    assert!(assessed(0).needs_attention());
    assert_eq!(
        [0, 2].map(|place| assessed(place).rank()),
        [Some(Concern::NegativeTreatment), Some(Concern::DoesNotExist)]
    );
}

#[test]
fn a_query_keeps_a_citation_open_and_reaches_no_client() {
    let scratch = matter(&format!("{RULE} {FULL}"));
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(0);
    let matter = open(&scratch.beside(BRIEF));
    let citation = &matter.contents().citations[0];
    matter.enter_query(citation, BY, Some("Ask about the nightjar")).unwrap();
    assert!(matter.assess(citation).assessment.needs_attention());
    scratch.citelight(&["export", BRIEF, "--out", "report.html"]).exits(0);
    let report = std::fs::read_to_string(scratch.beside("report.html")).unwrap();
    assert!(!report.contains("nightjar") && !report.contains("Query"));
    matter.enter_query(citation, BY, None).unwrap();
    assert!(!matter.assess(citation).assessment.needs_attention());
}

#[test]
fn a_reviewer_adds_a_citation_that_was_missed_and_says_what_a_short_form_means() {
    let scratch = matter(&format!(
        "Supra is no help. Ibid. at 12.\n\n{RULE} {FULL} The burden moves, says the apple case at 12."
    ));
    let matter = open(&scratch.beside(BRIEF));
    let words = &matter.brief_source().unwrap().text().search("the apple case at 12")[0];
    matter.add_citation((words.start, words.end), Some("A1"), BY).unwrap();
    matter.choose_meaning(&matter.contents().citations[0], "A1", BY).unwrap();
    assert!(matter.has_new_choices());

    let cites = crate::cites(&scratch).exits(0).json();
    let all = |key: &str| cites["citations"].as_array().unwrap().iter().map(|it| it[key].clone()).collect::<Vec<_>>();
    assert_eq!(
        (all("authority"), all("pinpoint")),
        (vec![json!("A1"); 3], vec![json!("12"), json!("11"), json!("12")])
    );
    assert_eq!(all("flags"), vec![json!([]); 3]);
}
