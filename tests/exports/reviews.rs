//! What the report and the chart make of fixes, queries, citator results and authorities that do not exist.

use super::*;

#[track_caller]
fn enter(scratch: &Scratch, command: &str, unit: usize, rest: &[&str]) {
    scratch.citelight(&[&[command, "run", &evidence_id(unit, 0), "--by", REVIEWER], rest].concat()).exits(0);
}

#[test]
fn a_fixed_citation_is_reported_as_fixed_without_the_drafters_instructions() {
    let brief = "It said that “a landlord must return the deposit within ninety days.” ash at p. 1.";
    let scratch = matter().unit(brief, [row("ash", RULE, "p. 1")]).write();
    enter(&scratch, "fix", 1, &["--text", "Tell Pat that this was careless."]);
    enter(&scratch, "fix", 4, &[]);
    let open = export(&scratch, "report.html", &[]);
    assert_has(summary(&open), &["4 of 5 citations", "2 fixes are still to be made."]);

    enter(&scratch, "fix", 4, &["--done"]);
    assert_has(&scratch.citelight(&["verify", "report.html", "--run", "run"]).exits(0).stdout, &["Citation 5 was"]);
    let html = export(&scratch, "report.html", &[]);
    assert_has(summary(&html), &["3 of 5 citations", "1 is marked as fixed.", "1 fix is still to be made."]);
    assert_has(&html, &["Found, then fixed", "“ninety” is now “thirty”."]);
    let chart = export(&scratch, "chart.md", &["--format", "table"]);
    assert_has(&chart, &["Fixed since: C5"]);
    assert_lacks(&(open + &html + &chart), &["careless"]);
}

#[test]
fn a_negative_citator_result_and_an_invented_case_lead_the_summary_and_the_chart() {
    let scratch = matter().write();
    verdict(&scratch, 1, "confirmed", &["--reason", "Read in full."]);
    let citator = ["--service", "A citator", "--date", "2026-03-04"];
    enter(&scratch, "citator", 1, &[&["negative", "--note", "Overruled"][..], &citator].concat());
    enter(&scratch, "citator", 2, &[&["good"][..], &citator].concat());
    verdict(&scratch, 3, "unverifiable", &["--reason", "I searched, and it does not exist"]);
    let html = export(&scratch, "report.html", &[]);
    assert_has(summary(&html), &["<b>1</b> The authority does not exist", "<b>1</b> Negative treatment"]);
    assert_has(&html, &["A citator, March 4, 2026: Overruled.", "March 4, 2026: Good law.", "beside 3 of the 4"]);
    let chart = export(&scratch, "chart.md", &["--format", "table"]);
    assert_has(&chart, &["\n\n- C4, THE AUTHORITY DOES NOT EXIST: Elm v. Fir\n- C1, NEGATIVE TREATMENT: ash\n"]);
    scratch.citelight(&["verify", "report.html", "--run", "run"]).exits(0);
}

#[test]
fn a_query_leaves_no_trace() {
    let scratch = matter().write();
    let body = || {
        export(&scratch, "report.html", &[])
            .split_once("<main>")
            .unwrap()
            .1
            .split("<details")
            .next()
            .unwrap()
            .to_owned()
    };
    let before = body();
    let matter = open(&scratch);
    matter.enter_query(matter.citation(&evidence_id(1, 0)).unwrap(), REVIEWER, Some("Ask the partner.")).unwrap();
    assert_eq!(body(), before);
    assert_lacks(
        &(export(&scratch, "r.html", &[]) + &export(&scratch, "c.md", &["--format", "table"])),
        &["Ask the partner"],
    );
}
