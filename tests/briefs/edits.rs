//! What is entered for an authority outlasts an edit to its citation, and a verdict outlasts no edit to its words.

use serde_json::json;

use crate::entries::cole;
use crate::{BRIEF, FULL, RULE, check, cites, each, enter, matter};

fn treatments(first: &str, grade: &str, second: &str) -> serde_json::Value {
    let scratch = matter(first);
    enter(&scratch, "citator", (BRIEF, 0), &[grade, "--service", "A citator"]).exits(0);
    scratch.write("brief.md", second);
    each(&check(&scratch, BRIEF), "treatment")
}

#[test]
fn a_citator_result_follows_its_case_and_no_other() {
    let slip = "It is so. Cole v. Dunn, No. 19-100 (S.D.N.Y. Mar. 2, 2019).";
    let reported = "It is so. Cole v. Dunn, 400 F. Supp. 3d 1 (S.D.N.Y. 2019).";
    assert_eq!(treatments(slip, "negative", reported), json!(["negative"]));
    assert_eq!(treatments(slip, "good", reported), json!([null]));

    let others = format!(
        "{slip} So too. Quill v. Tarrow, No. 19-100 (N.D. Cal. Mar. 2, 2019). And. Cole v. Dunn, 950 F.3d 1 (2d Cir. 2020)."
    );
    assert_eq!(treatments(slip, "negative", &others), json!(["negative", null, null]));
    let invented = format!("{reported} So too. Quill v. Tarrow, 400 F. Supp. 3d 1 (S.D.N.Y. 2019).");
    assert_eq!(treatments(reported, "good", &invented), json!(["good", null]));
    let [one, other] = ["500 U.S. 10, 111 S. Ct. 20", "111 S. Ct. 20, 500 U.S. 10"]
        .map(|it| format!("So. Cole v. Dunn, {it} (1991)."));
    assert_eq!(treatments(&one, "good", &other), json!(["good"]));
}

#[test]
fn an_added_source_stays_when_its_citation_is_corrected() {
    let brief = |page: u32| format!("It is so. Cole v. Dunn, 902 F.3d {page} (1st Cir. 2018).");
    let scratch = matter(&brief(7));
    std::fs::write(scratch.beside("late.html"), cole()).unwrap();
    enter(&scratch, "add-source", (BRIEF, 0), &["late.html"]).exits(0);
    scratch.write("brief.md", brief(1));
    assert_eq!(cites(&scratch).json()["authorities"][0]["matched_by"], "reviewer");
}

#[test]
fn a_verdict_stands_on_what_introduces_a_block_quotation_and_not_on_a_heading() {
    let brief = |heading: &str, lead: &str| {
        format!(
            "# {heading}\n\nSee {FULL}\n\nThe court {lead} our rule:\n\n> A bailee who receives goods in sound condition must return them in the same condition.\n\nId. at 11."
        )
    };
    let scratch = matter("");
    scratch.write("brief.md", brief("Argument", "adopted"));
    (0..2).for_each(|place| drop(enter(&scratch, "verdict", (BRIEF, place), &["confirmed"]).exits(0)));
    scratch.write("brief.md", brief("Discussion", "rejected"));
    assert_eq!(each(&check(&scratch, BRIEF), "verdict"), json!(["confirmed", null]));
}

#[test]
fn a_citation_that_opens_page_after_page_is_no_running_head() {
    let scratch =
        matter(&format!("{RULE} {FULL}\n\n{}", "The burden then shifts to the bailee.\n\nId. at 12.\n\n".repeat(90)));
    let cites = cites(&scratch).json();
    assert_eq!(cites["citations"].as_array().unwrap().len(), 91);
    assert!(!cites.to_string().contains("Laid out by"));
}

#[test]
fn a_report_has_nothing_of_the_folder_or_of_what_was_written_for_the_drafter() {
    let scratch = matter(&format!("{RULE} {FULL}"));
    scratch.write("Settlement with Nightjar.pdf", "damaged");
    enter(&scratch, "fix", (BRIEF, 0), &["--text", "bailee -> Nightjar thinks we lose", "--done"]).exits(0);
    scratch.citelight(&["export", BRIEF, "--out", "report.html"]).exits(0);
    assert!(!std::fs::read_to_string(scratch.beside("report.html")).unwrap().contains("Nightjar"));

    // Nor is an export taken for a second brief.
    scratch.citelight(&["export", BRIEF, "--format", "table", "--out", "run/brief chart.md"]).exits(0);
    scratch.citelight(&["cites", "run"]).exits(0);
}

#[test]
fn the_chart_names_a_confirmed_misquotation() {
    let scratch = matter(&format!("{} {FULL}", RULE.replace("return", "deliver")));
    enter(&scratch, "pin", (BRIEF, 0), &["--quote", "must return them in the same condition"]).exits(0);
    enter(&scratch, "verdict", (BRIEF, 0), &["confirmed"]).exits(0);
    scratch.citelight(&["export", BRIEF, "--format", "table", "--out", "chart.md"]).exits(0);
    let chart = std::fs::read_to_string(scratch.beside("chart.md")).unwrap();
    assert!(chart.contains("still open:\n\n- C1: Quotation differs"), "{chart}");
}

#[test]
fn one_wrong_party_on_a_real_citation_is_worth_a_look() {
    let scratch = matter(&format!("{RULE} {}", FULL.replace("Bellweather", "Quillon Freight Co.")));
    assert_eq!(crate::concerns(&check(&scratch, BRIEF)["items"][0]), json!(["party_differs"]));
}

#[test]
fn a_colleagues_work_is_not_replaced_in_silence() {
    let scratch = matter(&format!("{RULE} {FULL}"));
    let id = check(&scratch, BRIEF)["items"][0]["evidence_id"].as_str().unwrap().to_owned();
    let colleague =
        |command, rest: &[&str]| scratch.citelight(&[&[command, BRIEF, &id, "--by", "Colleague"], rest].concat());
    enter(&scratch, "citator", (BRIEF, 0), &["negative", "--service", "A citator"]).exits(0);
    let yesterday = jiff::ZonedDateTime::now().date().yesterday().unwrap().to_string();
    colleague("citator", &["good", "--service", "Another", "--date", &yesterday]).exits(1).says("later check");
    enter(&scratch, "fix", (BRIEF, 0), &["--text", "Add a parenthetical"]).exits(0);
    colleague("fix", &["--text", "Shorten it"]).exits(0).says("Add a parenthetical");
    enter(&scratch, "verdict", (BRIEF, 0), &["misrepresented"]).exits(0);
    colleague("verdict", &["confirmed"]).exits(0).says("Misrepresented");
    colleague("add-source", &[BRIEF]).exits(1).says("the brief itself");
}
