//! A lawyer's way through the sample matter.

use std::fs;

use serde_json::json;

use crate::desk::{CONTROL, ENTER, ESCAPE, SHIFT, User, sample};
use crate::driver::wait_for;
use crate::support::citelight;

#[tokio::test]
async fn from_the_empty_window_to_a_client_report() {
    let user = User::new().await;
    let window = user.starts(&[]).await;
    window.click("[data-action=open_sample]").await;
    window.surveyed().await;

    // It opens on the worst, which has no source to show.
    window.is_on(&sample("P0008:0")).await;
    window.shows(".reader", "Possibly invented").await;
    window.shows(".header", "Coverage incomplete: 1 passage unchecked").await;
    assert_eq!(window.value("all('.sheet').length").await, 0);
    window.press("5").await;
    window.fill("[name=reviewer]", &format!("Reviewer{ENTER}")).await;
    window.fill("[name=reason]", &format!(", by every search{ENTER}")).await;

    // Next is the misquotation that the cite-check passed.
    window.is_on(&sample("P0007:1")).await;
    window.shows(".quotation del", "written").await;
    window.shows(".quotation ins", "fair").await;
    window.press("n").await;
    window.fill("#private-note", &format!("Tell the partner first{ESCAPE}")).await;
    // The wrong key hides nothing, and undoing it leaves the note.
    window.press("1").await;
    window.shows("#queue", "Confirmed · Quotation differs").await;
    window.press("u").await;
    window.shows(".notice", "Undone").await;
    window.is_on(&sample("P0007:1")).await;
    window.press("2").await;
    window.shows("#reviewed", "2 of 16").await;

    // Filter to the repeat, step to its second occurrence, and pin that.
    window.click("#filter option[value*='more than one place']").await;
    window.until("all('#queue .citation').length === 1").await;
    window.click("#queue .citation").await;
    window.is_on(&sample("P0011:0")).await;
    window.press("1").await;
    window.shows(".notice.failed", "needs a located passage or your own highlight").await;
    window.press("]").await;
    window.until("one('.occurrences button:nth-child(2)[aria-pressed=true]')").await;
    window.press("p").await;
    window.shows(".caveat", "Occurrence 2 of 2 is highlighted").await;
    window.until("one('.mark.pin').offsetTop > one('.mark.near').offsetTop").await;
    window.press("1").await;
    window.shows(".reader", "This list is done").await;
    window.click("#filter option[value=null]").await;

    // Drag across a located excerpt's first line, and pin what was selected.
    window.goes_to(&sample("P0004:0")).await;
    window.sees_mark("excerpt", 1).await;
    window.drag("((line) => [line.left + 2, line.top + 5, line.right - 2, line.top + 5])(one('.mark.excerpt').getBoundingClientRect())").await;
    window.until("one('.selection-bar .law')").await;
    let selected = window.value("text('.selection-bar .law')").await.as_str().unwrap().to_owned();
    window.shows("blockquote.located", &selected).await;
    window.click(".selection-bar [data-action=pin]").await;
    window.shows(".pinned blockquote", &selected).await;
    window.click("[data-verdict=confirmed]").await;
    window.is_on(&sample("P0004:1")).await;
    let settings = user.path("config/citelight/settings.json");
    wait_for("the place is noted", || fs::read_to_string(&settings).unwrap().contains("P0004:1")).await;
    window.quit().await;

    // After a restart, everything is as it was left.
    let window = user.starts(&[]).await;
    window.click(".recent button").await;
    window.is_on(&sample("P0004:1")).await;
    window.shows("#reviewed", "4 of 16").await;
    window.surveyed().await;
    window.goes_to(&sample("P0007:1")).await;
    assert_eq!(window.value("one('#private-note').value").await, "Tell the partner first");

    window.press_with(CONTROL, 'e').await;
    window.shows("dialog", "12 citations have no verdict yet").await;
    assert_eq!(window.value("all('.permissions :checked').length").await, 0);
    window.click(".permissions input").await;
    window.shows("[aria-label='Goes into the export']", "Page images of 1 authority").await;
    window.click("dialog [type=submit]").await;
    window.until("one('#exported')").await;
    let place = window.value("text('#exported')").await;
    let path = user.path(place.as_str().unwrap().trim_start_matches("~/"));
    let report = fs::read_to_string(&path).unwrap();
    for wanted in ["data:image/png", "Misrepresented", "by every search", "Passage chosen by the reviewer"] {
        assert!(report.contains(wanted), "{wanted}");
    }
    assert!(!report.contains("Tell the partner") && !report.contains(user.path("").to_str().unwrap()));
    window.quit().await;

    // The command line reads the same review, and verifies the window's report.
    let run = user.path("data/citelight/Sample matter");
    let (run, path) = (run.to_str().unwrap(), path.to_str().unwrap());
    let checked = citelight(["check", run, "--json"]).json();
    let verdicts: Vec<_> =
        checked["items"].as_array().unwrap().iter().filter_map(|item| item["verdict"].as_str()).collect();
    assert_eq!(verdicts, ["confirmed", "misrepresented", "unverifiable", "confirmed"]);
    citelight(["verify", path, "--run", run]).exits(0);
}

#[tokio::test]
async fn what_the_machine_could_not_settle_is_settled_by_keyboard() {
    let user = User::named().await;
    let window = user.opens_sample().await;

    // A near miss is a redline and an outline, never a highlight.
    window.goes_to(&sample("P0011:1")).await;
    window.shows(".redline del", "merely").await;
    window.until("one('.mark.near') && !one('.mark.excerpt')").await;
    window.press("p").await;
    window.shows(".pinned blockquote", "reasonably").await;
    window.press("u").await;
    window.until("!one('.pinned') && !one('.mark.pin')").await;

    window.goes_to(&sample("P0007:0")).await;
    window.until("one('.mark.unaccepted')").await;
    window.shows(".redline del", "'").await;
    window.shows(".redline ins", "’").await;
    window.shows(".panel", "straight quotation marks or apostrophes where the source has curly").await;
    window.press_with(SHIFT, 'A').await;
    window.shows("dialog", "Accept 1 match").await;
    window.press(ENTER).await;
    window.shows(".panel", "Accepted by Reviewer").await;
    window.until("one('.mark.excerpt') && !one('.mark.unaccepted')").await;

    window.goes_to(&sample("P0011:2")).await;
    window.shows(".caveat", "Read from a scan").await;
    window.press("a").await;
    window.shows(".panel", "Accepted by Reviewer").await;

    // A table has no run of text to pin, so it is boxed, with a statement.
    window.goes_to(&sample("P0005:0")).await;
    window.until("one('.sheet.drawn')").await;
    window.press("g").await;
    window.fill("#go-to", &format!("732{ENTER}")).await;
    window.until("one('#go-to').value.startsWith('p. 732')").await;
    window.press("b\u{e015}").await;
    window.until("one('.mark.box')").await;
    window.press("p").await;
    window.fill("[name=statement]", &format!("The table of storage times{ENTER}")).await;
    window.shows(".pinned", "Area judged by the reviewer, p. 732").await;
    assert_eq!(window.value("one('[data-verdict=confirmed]').disabled").await, json!(false));
    window.quit().await;
}

#[tokio::test]
async fn an_export_can_be_previewed_and_then_verified() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    window.click(".header [data-action=export]").await;
    window.click("[data-action=preview]").await;
    window.until("one('iframe')").await;
    assert!(window.framed_heading().await.contains("Quillfield"));
    window.click("dialog [type=submit]").await;
    window.until("one('#exported')").await;
    window.click("[data-action=verify]").await;
    window.click("[data-verify=last]").await;
    window.shows("#verified", "Verified: 16 records").await;
    window.quit().await;
}
