//! Only a deliberate act on a citation that is showing signs it.

use std::time::Duration;

use crate::desk::{ENTER, User};
use crate::support::{RunBuilder, Scratch, evidence_id, pdf, row};

const CONFIRM: &str = "[data-verdict=confirmed]";

/// Eight citations that can each be confirmed, each in a source of its own.
fn run() -> Scratch {
    let mut run = RunBuilder::default();
    for number in 1..=8 {
        let (id, words) = (format!("case{number}"), format!("The rule in case {number} is narrow"));
        run = run.authority(&id, &format!("{id}.pdf"), pdf(&[&words])).unit("A claim.", [row(&id, &words, "PDF p. 1")]);
    }
    run.write()
}

fn nth(number: usize) -> String {
    evidence_id(number, 0)
}

/// An expression that sends a key to whatever has the focus, and is false if the window refused it.
fn key(name: &str, repeat: bool) -> String {
    format!(
        "document.activeElement.dispatchEvent(new KeyboardEvent('keydown', {{key: '{name}', repeat: {repeat}, bubbles: true, cancelable: true}}))"
    )
}

#[tokio::test]
async fn a_button_that_was_pressed_does_not_sign_the_next_citation() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&nth(1)).await;
    window.click(CONFIRM).await;
    window.is_on(&nth(2)).await;
    window.press(&format!(" {ENTER}")).await;
    window.has_only_reviewed(1).await;

    // Reached by Tab, the button works once.
    window.value(&format!("one('{CONFIRM}').focus()")).await;
    window.press(ENTER).await;
    window.is_on(&nth(3)).await;
    window.press(&format!(" {ENTER}")).await;
    window.has_only_reviewed(2).await;

    // Nor does its focus follow the reviewer down the list.
    window.value(&format!("one('{CONFIRM}').focus()")).await;
    window.press("j").await;
    window.is_on(&nth(4)).await;
    window.press(" ").await;
    window.has_only_reviewed(2).await;
    window.quit().await;
}

#[tokio::test]
async fn a_double_or_triple_click_signs_once() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    for (done, (times, apart)) in [(2, 0), (3, 120), (2, 300)].into_iter().enumerate() {
        window.is_on(&nth(done + 1)).await;
        window.clicks(CONFIRM, times, Duration::from_millis(apart)).await;
        window.has_only_reviewed(done + 1).await;
    }
    window.goes_to(&nth(1)).await;
    assert_eq!(window.entries().await, 1);
    window.quit().await;
}

#[tokio::test]
async fn a_key_that_is_held_or_stutters_signs_once_and_a_quick_reviewer_loses_none() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&nth(1)).await;
    window.value(&format!("[{0}, {0}, {0}]", key("1", false))).await;
    window.is_on(&nth(2)).await;
    window.value(&key("1", true)).await;
    for modifier in ["altKey", "metaKey"] {
        window.value(&key("1", false).replace("repeat: false", &format!("{modifier}: true"))).await;
    }
    window.has_only_reviewed(1).await;

    // Struck again in the instant that the next highlight appears.
    window
        .value(&format!(
            "new Promise((resolve) => {{
                const look = () => one('[data-citation=\"{}\"]') && one('.mark.excerpt') ? resolve({again}) : setTimeout(look);
                {again};
                look();
            }})",
            nth(3),
            again = key("1", false)
        ))
        .await;
    window.shows(".notice", "was not showing yet").await;
    window.has_only_reviewed(2).await;

    for number in 3..=8 {
        window.is_on(&nth(number)).await;
        window.press("1").await;
    }
    window.shows(".reader", "Every citation has a verdict").await;
    window.goes_to(&nth(1)).await;
    assert_eq!(window.entries().await, 1);
    window.quit().await;
}

#[tokio::test]
async fn nothing_is_signed_before_its_page_is_shown() {
    let run = RunBuilder::default()
        .authority("ames", "ames.pdf", pdf(&["The rule applies to every case"]))
        .authority("bell", "bell.pdf", pdf(&["The court’s rule is a narrow one"]))
        .authority("cole", "cole.pdf", pdf(&["The same words again", "The same words again"]))
        .unit("A claim.", [row("ames", "The rule applies to every case", "PDF p. 1")])
        .unit("A claim.", [row("bell", "The court's rule is a narrow one", "PDF p. 1")])
        .unit("A claim.", [row("cole", "The same words again", "Opinion")])
        .write();
    let user = User::named().await;
    let window = user.opens(&run.root()).await;
    for (from, step, to, act) in [(2, "k", 1, "1"), (1, "j", 2, "a"), (2, "j", 3, "p")] {
        window.goes_to(&nth(from)).await;
        // The panel has the citation, and the reader does not have its page.
        window
            .value(&format!(
                "new Promise((resolve) => {{
                    const watch = new MutationObserver(() => {{
                        if (!one('[data-citation=\"{}\"]')) return;
                        watch.disconnect();
                        resolve({});
                    }});
                    watch.observe(document.body, {{subtree: true, childList: true}});
                    all('#pages').forEach((pages) => pages.style.display = 'none');
                    {};
                }})",
                nth(to),
                key(act, false),
                key(step, false)
            ))
            .await;
        window.shows(".notice", "was not showing yet").await;
        window.value("one('#pages').style.display = ''").await;
        window.is_on(&nth(to)).await;
    }
    window.has_only_reviewed(0).await;
    assert!(!run.root().join("citelight-review.sqlite").exists());
    window.quit().await;
}

#[tokio::test]
async fn an_answer_given_twice_to_a_dialog_counts_once() {
    let user = User::new().await;
    let window = user.opens_sample().await;
    window.until("one('[data-citation][aria-busy=false]')").await;
    window.click("[data-verdict=unverifiable]").await;
    // The key that opened a dialog does not type into it, and the second Enter does not accept a reason unread.
    window.until("document.activeElement.matches('[name=reviewer]')").await;
    assert_eq!(window.value(&key("5", true)).await, false);
    window.fill("[name=reviewer]", &format!("Reviewer{ENTER}")).await;
    window.fill("[name=reason]", "").await;
    window.value(&format!("[{}, {}]", key("Enter", true), key("Enter", true))).await;
    window.has_only_reviewed(0).await;

    window.press(&format!(" Searched{ENTER}{ENTER}{ENTER}")).await;
    window.has_only_reviewed(1).await;
    window.until("one('[data-citation][aria-busy=false]') && !one('dialog')").await;
    window.press("5").await;
    window.fill("[name=reason]", "Not legible").await;
    window.clicks("dialog [type=submit]", 3, Duration::from_millis(120)).await;
    window.has_only_reviewed(2).await;
    window.quit().await;
}

#[tokio::test]
async fn giving_a_name_signs_only_the_citation_that_asked_for_it() {
    let (user, run) = (User::new().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&nth(1)).await;
    window.click(CONFIRM).await;
    window.fill("[name=reviewer]", &format!("Reviewer{ENTER}{ENTER}")).await;
    window.is_on(&nth(2)).await;
    window.press(&format!("{ENTER} ")).await;
    window.has_only_reviewed(1).await;
    window.quit().await;
}
