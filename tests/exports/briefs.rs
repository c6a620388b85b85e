//! The report on a brief that was opened by itself, and on a citation that a cite-check missed.

use super::*;

const BRIEF: &str = "# Argument\n\nThe deposit was due. \"A landlord must return the deposit within thirty days.\" Ash v. Birch, \
    12 F.3d 1, 1 (9th Cir. 1994). The rule is old. Id. Others agree. Elm v. Fir, 14 F.3d 9 (9th Cir. 1994).\n\n\
    Interest runs. Oak v. Pine, 15 F.3d 3 (9th Cir. 1994).\n\nThe strategy is our own.\n";

#[test]
fn a_briefs_report_has_its_images_and_speaks_of_no_cite_check() {
    let scratch = Scratch::default();
    scratch.write("brief.md", BRIEF);
    scratch.write("ash.pdf", pdf(&[&format!("Ash v. Birch\n12 F.3d 1 (9th Cir. 1994)\n{RULE}.\nWe affirm.")]));
    let export = |name: &str, format| {
        scratch.citelight(&["export", "run/brief.md", "--out", name, "--format", format, "--images", "all"]).exits(0);
        fs::read_to_string(scratch.beside(name)).unwrap()
    };
    let (html, chart) = (export("report.html", "html"), export("chart.md", "table"));
    assert_eq!(images(&html), 1);
    assert_has(
        summary(&html),
        &["<b>All</b> Whether the source supports the sentence", "<b>2</b> Source not supplied"],
    );
    assert_has(&html, &["Quotation matches the source", "No quotation; read the cited page."]);
    assert_has(&chart, &[&format!("[FETCHED] {RULE}")]);
    // The two that were not supplied share a row of the list.
    assert_eq!(html.split_once("<article").unwrap().0.matches("No supplied file is this authority").count(), 1);
    assert_lacks(&(html + &chart).to_lowercase(), &["cite-check", "table", "rows", "triage", "strategy"]);
    scratch.citelight(&["verify", "report.html", "--run", "run/brief.md"]).exits(0);
}

#[test]
fn a_missed_citation_is_listed_last_and_is_not_the_cite_checks() {
    let scratch = matter().unit("Interest runs. Oak v. Pine, 15 F.3d 3 (9th Cir. 1994).", []).write();
    let html = export(&scratch, "report.html", &[]);
    assert_has(&html, &["An AI cite-check listed 4 citations", "It found 1 more citation"]);
    let last = html.rsplit("<article").next().unwrap().split("</article>").next().unwrap();
    assert_has(last, &["Oak v. Pine", "Missed by the cite-check"]);
    assert_lacks(last, &["Cite-check: "]);
    scratch.citelight(&["verify", "report.html", "--run", "run"]).exits(0);
}
