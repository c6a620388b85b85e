//! Find and selection work on a scan's recognised words, or say that it has not been read.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::desk::{ESCAPE, RIGHT, SHIFT, User};
use crate::support::{RunBuilder, Scratch, evidence_id, pdf_from_streams, row};

/// A picture of a page, with a filing stamp as its only text.
const SCAN: &str = "q 612 0 0 792 0 0 cm BI /W 8 /H 1 /BPC 1 /CS /G /F /AHx ID FF> EI Q \
                    BT /F1 10 Tf 72 770 Td (Case 1:26-cv-7 Document 3) Tj ET";
const TYPED: &str = "BT /F1 12 Tf 72 700 Td (Costs follow the event.) Tj ET";

/// A stand-in for Tesseract reads the same three words on every page, once the file `go` exists.
async fn user() -> User {
    let user = User::named().await;
    let table = [
        "heading",
        "1 1 0 0 0 0 0 0 2550 3300 -1 ",
        "4 1 1 1 1 0 300 900 900 50 -1 ",
        "5 1 1 1 1 1 300 900 280 50 96 Motion",
        "5 1 1 1 1 2 600 900 300 50 96 granted",
        "5 1 1 1 1 3 920 900 280 50 96 today.",
    ];
    let (table, program, go) = (table.join("\n").replace(' ', "\t"), user.path("tesseract"), user.path("go"));
    let wait = format!("while [ ! -e '{}' ] && [ -e \"$0\" ]; do sleep 0.1; done", go.display());
    fs::write(&program, format!("#!/bin/sh\ncat >/dev/null\n{wait}\necho '{table}'\n")).unwrap();
    fs::set_permissions(&program, fs::Permissions::from_mode(0o755)).unwrap();
    let settings = json!({"preferences": {"reviewer": "Reviewer"}, "tesseract": program});
    fs::write(user.path("config/citelight/settings.json"), settings.to_string()).unwrap();
    user
}

fn run(excerpt: &str, locator: &str) -> Scratch {
    let order = RunBuilder::default().authority("order", "order.pdf", pdf_from_streams(&[TYPED, SCAN, SCAN]));
    order.unit("A claim.", [row("order", excerpt, locator)]).write()
}

#[tokio::test]
async fn an_unread_scan_says_so_and_is_read_on_request() {
    let (user, run) = (user().await, run("Costs follow the event.", "PDF p. 1"));
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.goes_to_page("PDF 2").await;
    window.shows("[data-page='2'] .unseen", "has not been read").await;
    window.drags_on(2, [80, 222], [200, 222]).await;
    window.shows(".scans", "2 scanned pages have not been read").await;
    assert_eq!(window.value("all('.selection-bar').length").await, 0, "the stamp is not what was dragged over");
    window.press("f").await;
    window.fill("#find", "motion granted").await;
    window.shows(".find output", "None so far").await;

    window.click("[data-action=read_scans]").await;
    window.click("[data-task=read] .link").await;
    window.shows(".scans", "2 scanned pages have not been read").await;
    assert_eq!(window.value("text('.notice')").await, "");

    fs::write(user.path("go"), "").unwrap();
    window.click("[data-action=read_scans]").await;
    window.shows(".find output", "1 of 2").await;
    window.sees_mark("found.now", 2).await;
    window.until("!one('.scans') && text('[data-page=\"2\"] .unseen') === 'Motion granted today.'").await;
    window.fill("#find", &format!("{ESCAPE}{ESCAPE}")).await;
    window.until("!one('.selection-bar')").await;
    window.drags_on(2, [160, 222], [260, 222]).await;
    window.shows(".selection-bar", "granted today.").await;
    window.shows(".doubt", "OCR can misread").await;
    window.press("p").await;
    window.shows(".pinned", "OCR can misread").await;
    window.quit().await;
}

#[tokio::test]
async fn a_match_in_a_scan_is_extended_by_its_own_next_word() {
    let (user, run) = (user().await, run("Motion granted", "PDF p. 3"));
    fs::write(user.path("go"), "").unwrap();
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press_with(SHIFT, RIGHT).await;
    window.until("text('.selection-bar .law') === 'Motion granted today.'").await;
    window.sees_mark("selected", 3).await;
    window.quit().await;
}
