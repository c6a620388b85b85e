use matter::review::{Basis, CitatorCheck, CleanImage, Draft, Equivalence, FILE_NAME, Review};
use matter::{ExportFormat, ExportOptions};

use super::*;

#[test]
fn the_report_leads_with_what_is_wrong_and_what_was_not_checked() {
    let scratch = matter().unchecked_unit("A passage that nobody reached.").write();
    pin(&scratch, 1, LIMIT);
    verdict(&scratch, 1, "cherry_picked", &["--client-note", "We will **add** the condition."]);
    let html = export(&scratch, "report.html", &["--firm", "Test Firm"]);

    let at = |words: &str| html.find(words).unwrap_or_else(|| panic!("wanted {words:?}"));
    let order = [
        "Test Firm",
        "3 of 4 citations have a problem.",
        "Cherry-picked",
        "Possibly invented",
        "Excerpt not found in the source",
        "Passage of the brief never checked",
        "<b>Paragraph 4.</b>",
        "<article",
        "Authorities supplied",
        "still good law is not established",
    ];
    assert!(order.map(at).is_sorted(), "{:?}", order.map(at));
    assert_has(
        &html,
        &["<strong>add</strong>", "Passage chosen by the reviewer, Test Reviewer", "a link is unavailable"],
    );
    // Only words that were found are set as a quotation.
    assert_has(&html, &[&format!("{LIMIT}</blockquote>"), &format!("data-key=\"excerpt\">{INVENTED}</p>")]);
    assert_lacks(&html, &["verified_against", "cherry_picked", "not_attempted", "generated_from", "not_supplied"]);
}

#[test]
fn technical_messages_are_only_in_the_appendix_and_a_note_on_a_file_is_said_once() {
    let mut run = matter();
    run.aggregate["notes"] = json!(["Execution receipts were kept."]);
    run.aggregate["limitations"] =
        json!([{"code": "x", "message": "Repair the source receipt.", "unitId": "P0003", "citationIndex": 0}]);
    run.manifest["limitations"] = json!(["The complaint was not supplied."]);
    run.manifest["authorities"][1]["notes"] = json!(["A preliminary print."]);
    let html = export(&run.write(), "report.html", &[]);
    let (printed, appendix) = html.split_once("<main").unwrap().1.split_once("<details").unwrap();
    let technical = ["Execution receipts", "source receipt", "SHA-256", "ccv2:"];
    assert_lacks(printed, &technical);
    assert_has(appendix, &technical);
    assert_has(printed, &["The complaint was not supplied."]);
    assert_eq!(html.matches("A preliminary print.").count(), 1);
}

#[test]
fn images_and_advice_need_asking_for() {
    let scratch = matter().write();
    pin(&scratch, 1, LIMIT);
    let check = |flags: &[&str], shown, withheld: &str| {
        let ran = scratch.citelight(&[&["export", "run", "--out", "r.html", "--force"], flags].concat()).exits(0);
        assert_has(&ran.stdout, &[&format!("{withheld} withheld")]);
        let html = fs::read_to_string(scratch.beside("r.html")).unwrap();
        assert_eq!((images(&html), html.contains("The image is withheld")), (shown, shown < 3));
        assert_eq!(html.contains("Soften this sentence."), flags.contains(&"--advice"));
    };
    check(&[], 0, "3 images");
    check(&["--images", "all", "--advice"], 3, "0 images");
    check(&["--images", "cedar"], 1, "2 images");
    open(&scratch).permit(&[("ash", true)], REVIEWER).unwrap();
    check(&[], 2, "1 image");
    check(&["--images", "none"], 0, "3 images");
    scratch.citelight(&["export", "run", "--out", "x.html", "--images", "ahs"]).exits(2).says("\"ahs\"");
}

#[test]
fn a_misquotation_is_shown_as_a_redline_and_leaves_support_alone() {
    let brief = "It said that “a landlord must return the deposit within ninety days.” ash at p. 1.";
    let scratch = matter().unit(brief, [row("ash", RULE, "p. 1")]).write();
    verdict(&scratch, 4, "confirmed", &[]);
    let html = export(&scratch, "report.html", &[]);
    let last = html.rsplit("<article").next().unwrap();
    assert_has(last, &["<del>ninety</del>", "<ins>thirty</ins>", "Verified against supplied source"]);
    assert_has(&html, &["3 of 5 citations have a problem."]);
}

#[test]
fn a_doubt_is_told_without_the_reviewers_instructions_and_a_verdict_settles_it() {
    let page = format!("It is so.\n{NOTICE}\nWe say it again.\n{NOTICE}");
    let run = RunBuilder::default().authority("cedar", "cedar.pdf", pdf(&[&page, LIMIT]));
    let scratch = run.unit("Cited.", [row("cedar", NOTICE, "Part II")]).write();
    let html = export(&scratch, "report.html", &[]);
    assert_has(&html, &["some doubt remains", "1 needs a second look", "The words appear 2 times"]);
    assert_lacks(&html, &["Pin the"]);
    pin(&scratch, 1, "We say it again.");
    verdict(&scratch, 1, "confirmed", &[]);
    assert_has(&export(&scratch, "report.html", &[]), &["No problem was found in 1 citation."]);
}

#[test]
fn a_verdict_settles_a_doubt_but_not_a_wrong_page() {
    let run = RunBuilder::default().authority("cedar", "cedar.pdf", pdf(&[NOTICE, LIMIT]));
    let near = row("cedar", &NOTICE.replace("mailing", "receipt"), "p. 1");
    let scratch = run.unit("Cited.", [near]).unit("Cited.", [row("cedar", LIMIT, "p. 1")]).write();
    pin(&scratch, 1, NOTICE);
    (1..=2).for_each(|unit| verdict(&scratch, unit, "confirmed", &[]));
    let html = export(&scratch, "report.html", &[]);
    assert_has(
        &html,
        &["1 of 2 citations has a problem.", "The source says (but not at p. 1)", "In doubt, then confirmed"],
    );
    assert_lacks(&html, &["No problem was found"]);
}

#[test]
fn a_quotation_that_nobody_checked_reaches_the_headline() {
    let run = RunBuilder::default().authority("cedar", "cedar.pdf", pdf(&[NOTICE]));
    let record = "The witness said that “the letter was never put in the post at all.” Dep. 4.";
    let scratch = run.unit("Cited.", [row("cedar", NOTICE, "p. 1")]).unit(record, []).write();
    verdict(&scratch, 1, "confirmed", &[]);
    let html = export(&scratch, "report.html", &[]);
    assert_has(&html, &["not everything was checked", "Quotation tied to no citation"]);
    assert_lacks(&html, &["No problem was found"]);
}

/// A stand-in for Tesseract reads the same two words on both pages.
#[cfg(unix)]
#[test]
fn a_repeat_that_only_ocr_found_is_not_set_as_a_quotation() {
    let scan = "q 612 0 0 792 0 0 cm BI /W 8 /H 1 /BPC 1 /CS /G /F /AHx ID FF> EI Q";
    let run = RunBuilder::default().authority("scan", "scan.pdf", support::pdf_from_streams(&[scan, scan]));
    let scratch = run.unit("Cited.", [row("scan", "Motion granted.", "passim")]).write();
    let words = "heading\n1 1 0 0 0 0 0 0 2550 3300 -1 \n4 1 1 1 1 0 300 900 600 50 -1 \n\
                 5 1 1 1 1 1 300 900 280 50 96 Motion\n5 1 1 1 1 2 600 900 300 50 96 granted.";
    let (text, tesseract) = (scratch.beside("text"), scratch.beside("tesseract"));
    fs::write(&text, format!("#!/bin/sh\ncat >/dev/null\necho '{}'\n", words.replace(' ', "\t"))).unwrap();
    assert!(std::process::Command::new("install").args([&text, &tesseract]).status().unwrap().success());
    let html = export(&scratch, "report.html", &["--tesseract", tesseract.to_str().unwrap()]);
    assert_has(&html, &["The words appear 2 times", "an unconfirmed reading of a scan", "placed 0 word for word"]);
    assert_lacks(&html, &["<blockquote"]);
}

#[test]
fn a_match_that_awaits_acceptance_says_so() {
    let run = RunBuilder::default().authority("ash", "ash.pdf", pdf(&["The tenant’s deposit is held in trust."]));
    let scratch = run.unit("Cited.", [row("ash", "The tenant's deposit is held in trust.", "p. 1")]).write();
    assert_has(&export(&scratch, "report.html", &[]), &["No reviewer has accepted the match."]);
    assert_lacks(&export(&scratch, "report.html", &["--accept", "typographic"]), &["No reviewer has accepted"]);
}

#[test]
fn the_record_names_layout_in_plain_words() {
    let run = RunBuilder::default().authority("ash", "ash.pdf", pdf(&["The deposit must be re-\nturned at once."]));
    let scratch = run.unit("Cited.", [row("ash", "The deposit must be returned at once.", "p. 1")]).write();
    assert_has(&export(&scratch, "report.html", &[]), &["line breaks; a hyphen at a line’s end"]);
}

#[test]
fn a_quotation_that_cannot_be_read_is_not_printed_as_empty() {
    let quoted = json!({"accuracy_of_direct_quotation": "quotation_confirmed_accurate_and_fair"});
    let scratch = matter().unit("", [with(row("ash", RULE, "p. 1"), quoted)]).write();
    let html = export(&scratch, "report.html", &[]);
    assert_has(&html, &["its quotation cannot be read"]);
    assert_lacks(&html, &["“”"]);
}

#[test]
fn a_fault_is_told_without_its_cure() {
    let brief = "It said that “notice by Post is complete on mailing.” cedar at p. 2.";
    let run = matter().authority("torn", "torn.pdf", "not a PDF").unit(brief, [row("cedar", NOTICE, "p. 2")]);
    let scratch = run.unit(&format!("It said that “{RULE}.” torn at p. 1."), [row("torn", RULE, "p. 1")]).write();
    let html = export(&scratch, "report.html", &[]);
    assert_has(&html, &["a capital or punctuation mark differs.", "The file is damaged, or is not a PDF."]);
    assert_lacks(&(html + &export(&scratch, "t.md", &["--format", "table"])), &["Restore it", "Get a fresh copy"]);
}

#[test]
fn a_link_audit_is_a_dated_finding_of_its_own() {
    let scratch = matter().write();
    let matter = open(&scratch);
    let item = matter.citation(&evidence_id(1, 0)).unwrap();
    let source = matter.run().source_fingerprint("ash").unwrap().sha256;
    let basis = Basis { row: Some(item.row_sha256.clone()), source: Some(source) };
    let check =
        json!({"act": "link_check", "url": item.url(), "status": "contradicted", "evidence": "It says sixty days."});
    let draft = Draft::new(&item.id, basis, serde_json::from_value(check).unwrap());
    Review::open(matter.review_path()).unwrap().append(REVIEWER, vec![draft]).unwrap();
    let html = export(&scratch, "report.html", &[]);
    let first = html.split("<article").nth(1).unwrap();
    assert_has(first, &["Citelight’s link audit, ", "It says sixty days.", "Verified against supplied source"]);

    // The summary tells of it though the citation is counted under something worse.
    verdict(&scratch, 1, "misrepresented", &[]);
    let html = export(&scratch, "report.html", &[]);
    assert_has(summary(&html), &["3 of 4 citations", "<b>1</b> Misrepresented", "<b>1</b> The linked page disagrees"]);
}

#[test]
fn the_plan_says_what_will_leave_and_what_will_not() {
    let scratch = matter().write();
    let matter = open(&scratch);
    matter.permit(&[("cedar", true)], REVIEWER).unwrap();
    let plan = matter.export_plan(&ExportOptions::default());
    let authorities: Vec<_> = plan.authorities.iter().map(|it| (&*it.source_id, it.citations, it.permitted)).collect();
    assert_eq!(authorities, [("ash", 1, false), ("cedar", 2, true)]);
    assert_has(&plan.leaves.join("\n"), &["4 citations", "Page images of 1 authority"]);
    assert_has(&plan.stays.join("\n"), &["Page images of 1 authority", "recommended changes", "Private notes"]);
    let template = matter.export_plan(&ExportOptions { format: ExportFormat::Template, ..ExportOptions::default() });
    assert_eq!(template.leaves, ["The report’s layout, with placeholders"]);
}

#[test]
fn an_evidence_table_is_reported_as_the_users_word() {
    let scratch = Scratch::default();
    scratch.write("ash.pdf", pdf(&[RULE]));
    scratch.write("evidence.csv", format!("citation,source,excerpt,status\nAsh v. Birch,ash.pdf,{RULE},Looks fine\n"));
    scratch.citelight(&["export", "run/evidence.csv", "--out", "report.html", "--images", "all"]).exits(0);
    let html = fs::read_to_string(scratch.beside("report.html")).unwrap();
    assert_has(
        &html,
        &["not everything was checked", "supplied by the user", "Status in the table", "Looks fine", "<img"],
    );
    assert_lacks(&html, &["Cite-check triage", "Verified against"]);
    scratch.citelight(&["verify", "report.html", "--run", "run/evidence.csv"]).exits(0);
}

#[test]
fn citator_checks_and_supplied_images_say_whose_they_are() {
    let scratch = matter().write();
    scratch.citelight(&["capture", "run", "--out", "out"]).exits(0);
    let png = scratch.beside("out/images").join(&scratch.names("out/images")[0]);
    let (matter, bytes) = (open(&scratch), fs::read(&png).unwrap());
    let item = |unit| matter.citation(&evidence_id(unit, 0)).unwrap();
    let check =
        CitatorCheck { service: "A citator".into(), date: "2026-03-04".parse().unwrap(), result: "Overruled".into() };
    matter.record_citator_check(item(1), REVIEWER, check).unwrap();
    matter.supply_image(item(1), REVIEWER, &bytes, "The bound volume").unwrap();
    matter.supply_image(item(3), REVIEWER, &bytes, "An empty search").unwrap();
    let record =
        Equivalence { image: CleanImage::new(&bytes).unwrap().fingerprint(), grounds: "Read side by side".into() };
    matter.record_equivalence(item(1), REVIEWER, record).unwrap();

    let html = export(&scratch, "report.html", &["--images", "all", "--logo", png.to_str().unwrap()]);
    assert_has(&html, &["A citator, March 4, 2026: Overruled. Recorded by Test Reviewer.", "Read side by side"]);
    assert_has(&html, &["An empty search", "cannot say what it shows"]);
    assert_eq!(images(&html), 5);
    scratch.citelight(&["verify", "report.html", "--run", "run"]).exits(0);
    assert_eq!(images(&export(&scratch, "report.html", &["--images", "ash"])), 2);
}

#[test]
fn a_stale_verdict_is_not_exported() {
    let scratch = matter().write();
    verdict(&scratch, 1, "confirmed", &["--client-note", "All is well."]);
    scratch.write("authorities/Ash v. Birch (fictional).pdf", pdf(&[RULE]));
    let html = export(&scratch, "report.html", &[]);
    assert_has(&html, &["Verdict out of date", "No reviewer has given a verdict."]);
    assert_lacks(&html, &["All is well."]);
}

#[test]
fn the_table_has_a_row_for_each_citation() {
    let scratch = matter().write();
    assert!(
        export(&scratch, "t.md", &["--format", "table"]).ends_with("findings\n\n- C4, POSSIBLY INVENTED: Elm v. Fir\n")
    );
    let sound = RunBuilder::default().authority("cedar", "cedar.pdf", pdf(&[NOTICE]));
    let sound = sound.unit("Cited.", [row("cedar", NOTICE, "p. 1")]).write();
    assert!(export(&sound, "t.md", &["--format", "table"]).ends_with("## Top-tier findings\n\nnone\n"));
    assert!(!scratch.root().join(FILE_NAME).exists());
    pin(&scratch, 1, LIMIT);
    verdict(&scratch, 1, "cherry_picked", &[]);
    verdict(&scratch, 3, "unverifiable", &["--reason", "No such case\nin | any reporter"]);
    let table = export(&scratch, "t.md", &["--format", "table"]);
    let claim = "The source supports the claim.";
    let rows = format!(
        "| # | Source | Author's claim | What source actually says | Verdict |\n|---|---|---|---|---|\n\
         | C1 | ash | {claim} | [FETCHED] {LIMIT} | CHERRY-PICKED |\n\
         | C2 | cedar | {claim} | [FETCHED] {NOTICE} |  |\n\
         | C3 | cedar | {claim} | [ABSENT] |  |\n\
         | C4 | Elm v. Fir | {claim} | [UNVERIFIABLE] No such case in &#124; any reporter | UNVERIFIABLE |\n"
    );
    assert_has(
        &table,
        &[&rows, "Reviewer: Test Reviewer", "CONFIRMED: 0", "Not reviewed: 2", "- C1, CHERRY-PICKED: ash"],
    );
}

#[test]
fn an_invalid_handoff_is_exported_only_on_insistence_and_under_a_banner() {
    let mut run = matter();
    run.aggregate["runId"] = json!("another-run");
    let scratch = run.write();
    for format in ["html", "table"] {
        scratch.citelight(&["export", "run", "--out", format, "--format", format]).exits(1).says("--allow-invalid");
        assert!(!scratch.beside(format).exists());
        let text = export(&scratch, format, &["--format", format, "--allow-invalid", "--images", "all"]);
        assert_has(&text, &["Invalid cite-check results", "cannot be relied on"]);
        assert_lacks(&text, &["<img", "<blockquote", "[FETCHED]", "Verified against"]);
    }
}
