use crate::support::pdf_from_streams;
use crate::{assert_no_image, records, run};

/// A picture of a page, with a filing stamp as its only text.
const SCAN: &str = "q 612 0 0 792 0 0 cm BI /W 8 /H 1 /BPC 1 /CS /G /F /AHx ID FF> EI Q \
                    BT /F1 10 Tf 72 770 Td (Case 1:26-cv-7 Document 3) Tj ET";

#[test]
fn without_tesseract_a_scan_has_no_text_and_the_reason_says_what_to_install() {
    let file = pdf_from_streams(&[SCAN, "BT /F1 12 Tf 72 700 Td (Costs follow the event.) Tj ET"]);
    let run = run(file, &[("The motion is granted.", "p. 1"), ("Costs follow the event.", "p. 2")]);
    let mut command = run.command(&["capture", "run", "--out", "out"]);
    assert!(command.env("CITELIGHT_TESSERACT", run.beside("missing")).status().unwrap().success());
    assert_no_image(&records(&run)[0], "no_text", "apt install tesseract-ocr");
    assert_eq!(records(&run)[1]["outcome"], "exact");
}

/// What a stand-in for Tesseract reads on every page.
#[cfg(unix)]
fn table() -> String {
    let table = [
        "heading",
        "1 1 0 0 0 0 0 0 2550 3300 -1 ",
        "4 1 1 1 1 0 300 900 600 50 -1 ",
        "5 1 1 1 1 1 300 900 280 50 96 Motion",
        "5 1 1 1 1 2 600 900 300 50 96 granted.",
    ];
    table.join("\n").replace(' ', "\t")
}

/// Captures with the stand-in. Gives how often that has been called in all, and the outcomes.
#[cfg(unix)]
fn capture_counting(run: &crate::Scratch) -> (usize, String) {
    let table = table();
    let tesseract = crate::faults::script(run, &format!("cat >/dev/null; echo >> calls; echo '{table}'"));
    let mut capture = run.command(&["capture", "run", "--out", "out", "--force"]);
    assert!(capture.env("CITELIGHT_TESSERACT", tesseract).status().unwrap().success());
    let outcomes: Vec<_> = records(run).iter().map(|record| record["outcome"].as_str().unwrap().to_owned()).collect();
    (std::fs::read(run.beside("calls")).unwrap_or_default().len(), outcomes.join(" "))
}

#[cfg(unix)]
#[test]
fn a_page_is_recognised_once_for_a_matter_that_has_a_review() {
    let run = run(pdf_from_streams(&[SCAN]), &[("Motion granted.", "p. 1")]);
    assert_eq!(capture_counting(&run), (1, "ocr".into()));
    assert!(!run.root().join("citelight-review.sqlite").exists());
    let id = crate::support::evidence_id(1, 0);
    let mut verdict = run.command(&["verdict", "run", &id, "unverifiable", "--by", "Reviewer", "--reason", "Faint."]);
    assert!(verdict.env("CITELIGHT_TESSERACT", "none").status().unwrap().success());
    assert_eq!([capture_counting(&run), capture_counting(&run)], [(2, "ocr".into()), (2, "ocr".into())]);
}

#[cfg(unix)]
#[test]
fn ocr_runs_only_when_needed_on_the_locators_page_first_and_once_a_page() {
    let calls = |rows: &[(&str, &str)]| {
        capture_counting(&run(
            pdf_from_streams(&[SCAN, SCAN, SCAN, "BT /F1 12 Tf 72 700 Td (Costs follow.) Tj ET"]),
            rows,
        ))
    };
    assert_eq!(calls(&[("Costs follow.", "p. 4")]), (0, "exact".into()));
    assert_eq!(calls(&[("Motion granted.", "p. 2"), ("granted.", "p. 2")]), (1, "ocr ocr".into()));
    assert_eq!(calls(&[("Motion granted.", "passim"), ("Quite other words", "p. 1")]), (3, "ambiguous absent".into()));
}

#[test]
fn without_tesseract_a_near_miss_on_redacted_words_is_still_not_visible() {
    let redacted = "BT /F1 12 Tf 72 700 Td (The fee is waived in full.) Tj ET 70 696 200 14 re f";
    let run = run(pdf_from_streams(&[SCAN, redacted]), &[("The fee is doubled in full.", "p. 2")]);
    let mut command = run.command(&["capture", "run", "--out", "out"]);
    assert!(command.env("CITELIGHT_TESSERACT", run.beside("missing")).status().unwrap().success());
    assert_no_image(&records(&run)[0], "not_visible", "redacted");
}

#[cfg(unix)]
#[test]
fn the_tesseract_that_an_installer_carries_comes_first_and_is_given_its_own_data() {
    use std::fs;
    for data in ["Zoë/MacOS/tessdata", "Zoë/Resources/tessdata"] {
        let run = run(pdf_from_streams(&[SCAN]), &[("Motion granted.", "p. 1")]);
        let program = run.beside("Zoë/MacOS/citelight");
        for folder in [data, "Zoë/MacOS"] {
            fs::create_dir_all(run.beside(folder)).unwrap();
        }
        fs::write(run.beside(data).join("eng.traineddata"), "").unwrap();
        // By another process, since a file that this one has open for writing cannot be run.
        let copy = std::process::Command::new("cp").arg(env!("CARGO_BIN_EXE_citelight")).arg(&program).status();
        assert!(copy.unwrap().success());
        let reads = format!(
            "cat >/dev/null; cd \"$OLDPWD\"; [ \"$1\" = --tessdata-dir -a -f \"$2/eng.traineddata\" ] && echo '{}'",
            table()
        );
        fs::rename(crate::faults::script(&run, &reads), program.with_file_name("tesseract")).unwrap();
        let mut capture = std::process::Command::new(program);
        assert!(
            capture.args(["capture", "run", "--out", "out"]).current_dir(run.beside("")).status().unwrap().success()
        );
        assert_eq!(records(&run)[0]["outcome"], "ocr");
    }
}
