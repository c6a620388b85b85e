//! Bad input, failed writes, and what the web view may not do.

use std::io::{Read, Write};
use std::net::TcpListener;
use std::sync::mpsc;
use std::{fs, thread};

use matter::handoff::Fingerprint;
use serde_json::json;

use crate::desk::{CONTROL, ESCAPE, User};
use crate::support::{AGGREGATE, RunBuilder, evidence_id, pdf, row};

const WORDS: &str = "The rule applies to every case";

fn run() -> RunBuilder {
    RunBuilder::default()
        .authority("ames", "ames.pdf", pdf(&[WORDS]))
        .unit("A claim.", [row("ames", WORDS, "PDF p. 1")])
}

#[tokio::test]
async fn what_is_no_run_says_so_and_an_invalid_handoff_opens_with_its_problems() {
    let (user, run) = (User::named().await, run().write());
    let window = user.starts(&[run.root().join("authorities").to_str().unwrap()]).await;
    window.shows("dialog", "is not a cite-check run").await;
    window.quit().await;

    run.edit(AGGREGATE, |aggregate| aggregate["runId"] = json!("another"));
    let window = user.opens(&run.root()).await;
    window.shows("dialog", "one and the same run").await;
    window.press(ESCAPE).await;
    window.shows(".reader", "Invalid record").await;
    window.click(".header [data-action=export]").await;
    window.until("one('[name=insist]') && one('dialog [type=submit]').disabled && !one('.sheet')").await;
    window.quit().await;
}

#[tokio::test]
async fn a_failed_write_says_so_and_keeps_what_was_typed() {
    let (user, run) = (User::named().await, run().write());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    // A folder in the file's place stops every user, where a permission would not stop root.
    let review = run.root().join("citelight-review.sqlite");
    fs::create_dir(&review).unwrap();
    window.press("n").await;
    window.fill("#private-note", &format!("Hard-won words{ESCAPE}1")).await;
    window.shows(".notice.failed", "Not saved").await;
    window.shows(".notice.failed", "Keep the review elsewhere").await;
    window.shows("#reviewed", "0 of 1").await;
    window.shows(".note-state", "Not saved").await;
    assert_eq!(window.value("one('#private-note').value").await, "Hard-won words");

    window.press_with(CONTROL, 'w').await;
    window.shows("dialog", "A note is not saved").await;
    window.press(ESCAPE).await;
    window.until("!one('dialog')").await;

    fs::remove_dir(&review).unwrap();
    window.press("1").await;
    window.shows(".reader", "Every citation has a verdict").await;
    window.goes_to(&evidence_id(1, 0)).await;
    assert_eq!(window.value("one('#private-note').value").await, "Hard-won words");
    window.quit().await;
}

#[tokio::test]
async fn a_verdict_on_a_source_that_has_changed_counts_for_nothing() {
    let (user, run) = (User::named().await, run().write());
    run.citelight(&["verdict", "run", &evidence_id(1, 0), "confirmed", "--by", "Reviewer"]).exits(0);
    run.write("authorities/ames.pdf", pdf(&[WORDS, "An added page"]));
    let digest = Fingerprint::of(&pdf(&[WORDS])).sha256;
    let read = json!({"role": "authority", "sourceId": "ames", "path": "authorities/ames.pdf", "sha256": digest});
    run.write("results/run-identity.json", json!({"inputs": [read]}).to_string());
    let window = user.opens(&run.root()).await;
    window.shows(".concerns", "has changed since the cite-check").await;
    window.shows(".header", "1 warning").await;
    window.shows(".concerns", "Verdict out of date").await;
    window.shows("#reviewed", "0 of 1").await;
    window.quit().await;
}

#[tokio::test]
async fn a_review_that_has_gone_is_not_taken_for_an_empty_one() {
    let (user, run) = (User::named().await, run().write());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press("1").await;
    window.shows("#reviewed", "1 of 1").await;
    window.quit().await;

    fs::remove_file(run.root().join("citelight-review.sqlite")).unwrap();
    let window = user.starts(&[run.root().to_str().unwrap()]).await;
    window.shows("dialog [type=submit]", "Find the review…").await;
    window.shows("dialog [data-action=other]", "Start a new review").await;
    assert_eq!(window.value("text('#reviewed')").await, "");
    window.click("dialog [data-action=other]").await;
    window.shows("#reviewed", "0 of 1").await;
    window.quit().await;
}

#[tokio::test]
async fn an_audit_that_is_stopped_says_so() {
    // A server on loopback that never answers.
    let (silent, mut run) = (TcpListener::bind("127.0.0.1:0").unwrap(), run());
    let address = format!("http://{}/ames", silent.local_addr().unwrap());
    run.manifest["authorities"][0]["contentIdentity"] = json!({"canonicalUrl": address, "date": "2019-03-04"});
    let (user, run) = (User::named().await, run.write());
    let window = user.opens(&run.root()).await;
    window.click("[data-action=audit_links]").await;
    window.click("[name=private]").await;
    window.click("dialog [type=submit]").await;
    window.click("[data-task=links] .link").await;
    window.shows("dialog h2", "Stopped, with 1 link not checked").await;
    window.quit().await;
}

#[tokio::test]
async fn an_export_that_fails_grants_no_permission() {
    let (user, run) = (User::named().await, run().write());
    // The documents folder cannot be made, since a file stands where its parent should.
    fs::write(user.path("blocked"), "").unwrap();
    fs::write(user.path("config/user-dirs.dirs"), "XDG_DOCUMENTS_DIR=\"$HOME/blocked/documents\"\n").unwrap();
    let window = user.opens(&run.root()).await;
    window.click(".header [data-action=export]").await;
    window.click(".permissions input").await;
    window.until("one('.permissions :checked')").await;
    window.click("dialog [type=submit]").await;
    window.shows("dialog .failure", "could not be written").await;
    assert!(!run.root().join("citelight-review.sqlite").exists());
    window.quit().await;
}

/// A server on loopback that answers every request with the excerpt, and tells of each.
fn site() -> (String, mpsc::Receiver<()>) {
    let (listener, (tell, heard)) = (TcpListener::bind("127.0.0.1:0").unwrap(), mpsc::channel());
    let address = format!("http://{}/ames", listener.local_addr().unwrap());
    thread::spawn(move || {
        for mut stream in listener.incoming().flatten() {
            let _ = (tell.send(()), stream.read(&mut [0; 4096]));
            let head = format!("HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Length: {}", WORDS.len());
            let _ = write!(stream, "{head}\r\nConnection: close\r\n\r\n{WORDS}");
        }
    });
    (address, heard)
}

#[tokio::test]
async fn nothing_reaches_the_network_before_consent() {
    let ((address, heard), mut run) = (site(), run());
    run.manifest["authorities"][0]["contentIdentity"] = json!({"canonicalUrl": address, "date": "2019-03-04"});
    let (user, run) = (User::named().await, run.write());
    let window = user.opens(&run.root()).await;

    let outcome = |promise: String| format!("{promise}.then(() => 'allowed', () => 'refused')");
    let opener = format!("__TAURI_INTERNALS__.invoke('plugin:opener|open_url', {{url: '{address}'}})");
    for attempt in [format!("fetch('{address}', {{mode: 'no-cors'}})"), opener] {
        assert_eq!(window.value(&outcome(attempt)).await, "refused");
    }
    window.value(&format!("void location.assign('{address}')")).await;

    window.click("[data-action=audit_links]").await;
    window.shows("dialog", "127.0.0.1 (1 link)").await;
    assert!(heard.try_recv().is_err());
    window.click("[name=private]").await;
    window.click("dialog [type=submit]").await;
    window.shows("dialog", "Link verified").await;
    window.press(ESCAPE).await;
    window.shows(".axes", "Link verified").await;
    assert_eq!(heard.try_iter().count(), 1);
    window.quit().await;
}
