use crate::support::pdf_from_streams;
use crate::{assert_no_image, capture, run};

const WORDS: &str = "BT /F1 12 Tf 72 700 Td (The fee is waived in full.) Tj ET";

fn record(page: &str, excerpt: &str) -> serde_json::Value {
    capture(&run(pdf_from_streams(&[page]), &[(excerpt, "p. 1")])).remove(0)
}

/// A picture over most of the page: stripes where `inked`, else blank paper.
fn scan(inked: bool) -> String {
    let row = if inked { "33" } else { "FF" }.repeat(100);
    format!("q 500 0 0 700 50 50 cm BI /W 800 /H 1 /BPC 1 /CS /G /F /AHx ID {row}> EI Q")
}

#[test]
fn words_that_a_reader_cannot_see_are_never_captured() {
    let hidden = [
        ("white", format!("1 g {WORDS}")),
        ("nearly white", format!("0.96 g {WORDS}")),
        ("unpainted", format!("3 Tr {WORDS}")),
        ("blacked out", format!("{WORDS} 70 696 200 14 re f")),
        ("one word whited out", format!("{WORDS} 1 g 127 696 40 14 re f")),
        (
            "under a labelled redaction",
            format!("{WORDS} 70 696 200 14 re f 1 g BT /F1 9 Tf 72 701 Td (REDACTED REDACTED REDACTED RED) Tj ET"),
        ),
        (
            "unpainted over other words",
            format!("BT /F1 12 Tf 72 700 Td (No charge may be excused here.) Tj ET 3 Tr {WORDS}"),
        ),
        (
            "one word in white",
            "BT /F1 12 Tf 72 700 Td (The fee ) Tj 1 g (is) Tj 0 g ( waived in full.) Tj ET".to_owned(),
        ),
        (
            "one letter unpainted",
            "BT /F1 12 Tf 72 700 Td (The fee is wa) Tj 3 Tr (i) Tj 0 Tr (ved in full.) Tj ET".to_owned(),
        ),
        ("clipped", format!("0 0 10 10 re W n {WORDS}")),
        ("off the page", format!("1 0 0 1 0 200 cm {WORDS}")),
        ("microscopic", WORDS.replace("12 Tf", "0.5 Tf")),
        ("hidden over a blank scan", format!("{} 3 Tr {WORDS}", scan(false))),
        ("hidden over a redacted scan", format!("{} 70 696 200 14 re f 3 Tr {WORDS}", scan(true))),
    ];
    for (name, page) in hidden {
        let record = record(&page, "The fee is waived in full.");
        assert_eq!(record["outcome"], "not_visible", "{name}");
        assert_no_image(&record, "not_visible", "cannot see");
    }
}

#[test]
fn words_that_show_are_captured() {
    let shown = [
        ("white on black", format!("70 696 200 14 re f 1 g {WORDS}")),
        ("grey", format!("0.6 g {WORDS}")),
        ("outlined", format!("1 Tr {WORDS}")),
        ("struck through", format!("{WORDS} 70 703 200 0.7 re f")),
        ("a scan's hidden layer", format!("{} 3 Tr {WORDS}", scan(true))),
    ];
    for (name, page) in shown {
        assert_eq!(record(&page, "The fee is waived in full.")["outcome"], "exact", "{name}");
    }
}

#[test]
fn a_near_miss_does_not_lift_a_redaction() {
    let record = record(&format!("{WORDS} 70 696 200 14 re f"), "The fee is doubled in full.");
    assert_no_image(&record, "not_visible", "redacted");
    assert!(!record.to_string().contains("waived"));
}
