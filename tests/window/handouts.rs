//! The Word and PDF exports, from the dialog.

use crate::desk::{ESCAPE, User};
use crate::driver::Window;
use crate::support::pdf_text;

async fn choose(window: &Window, kind: &str) {
    window.click(".header [data-action=export]").await;
    window.click(&format!("[name=kind][value={kind}]")).await;
}

/// The text of the PDF that was written.
async fn export(user: &User, window: &Window) -> String {
    window.click("dialog [type=submit]:enabled").await;
    window.until("one('#exported')").await;
    let place = window.value("text('#exported')").await;
    window.press(ESCAPE).await;
    window.until("!one('dialog')").await;
    pdf_text(&user.path(place.as_str().unwrap().trim_start_matches("~/")))
}

#[tokio::test]
async fn a_binder_waits_for_permission_and_a_markdown_brief_cannot_be_marked() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    choose(&window, "marked").await;
    window.shows("dialog", "Export the table of fixes instead").await;
    assert_eq!(window.value("one('dialog [type=submit]').disabled").await, true);
    window.press(ESCAPE).await;

    choose(&window, "binder").await;
    window.shows("dialog", "A binder needs the pages of at least one authority").await;
    window.click(".permissions input").await;
    window.click("[name=cited]").await;
    window.shows("[aria-label='Goes into the export']", "Pages of 1 authority").await;
    let binder = export(&user, &window).await;
    assert!(binder.contains("the cited ones") && binder.contains("Tab 1") && !binder.contains("Tab 2"), "{binder}");

    choose(&window, "signoff").await;
    window.shows("dialog .place", "Sign-off").await;
    assert!(export(&user, &window).await.starts_with("Not ready to file: "));
    window.quit().await;
}
