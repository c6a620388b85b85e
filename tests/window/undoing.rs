//! A notice's Undo takes back exactly the act that it tells of.

use crate::desk::{ENTER, SHIFT, User};
use crate::support::{RunBuilder, Scratch, evidence_id, pdf, row};

const UNDO: &str = ".notice .link";

/// Three matches that differ only in an apostrophe.
fn run() -> Scratch {
    let mut run = RunBuilder::default().authority("ames", "ames.pdf", pdf(&["The court’s rule is a narrow one"]));
    for claim in ["A claim.", "Another claim.", "A third claim."] {
        run = run.unit(claim, [row("ames", "The court's rule is a narrow one", "PDF p. 1")]);
    }
    run.write()
}

#[tokio::test]
async fn accepting_all_is_undone_all_at_once() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.press_with(SHIFT, 'A').await;
    window.shows("dialog", "Accept 3 matches").await;
    window.press(ENTER).await;
    window.shows(".notice", "Accepted 3 matches").await;
    window.shows("[data-list=attention] b", "0").await;
    window.click(UNDO).await;
    window.shows("[data-action=accept_all]", "Accept 3 matches").await;
    window.quit().await;
}

#[tokio::test]
async fn a_colleagues_verdict_is_withdrawn_and_the_withdrawal_undone() {
    let (user, run) = (User::named().await, run());
    run.citelight(&["verdict", "run", &evidence_id(2, 0), "unverifiable", "--by", "Colleague", "--reason", "Faint"])
        .exits(0);
    let window = user.opens(&run.root()).await;
    window.goes_to(&evidence_id(1, 0)).await;
    window.press("a1").await;
    window.shows("#reviewed", "2 of 3").await;

    window.goes_to(&evidence_id(2, 0)).await;
    window.click("[data-action=withdraw_verdict]").await;
    window.shows(".notice", "Withdrawn").await;
    window.shows("#reviewed", "1 of 3").await;
    window.click(UNDO).await;
    window.shows(".verdict > .section-head", "Colleague").await;
    window.shows("#reviewed", "2 of 3").await;
    window.quit().await;
}

#[tokio::test]
async fn the_list_goes_on_from_where_a_settled_row_stood() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.click("[data-list=attention]").await;
    window.click(&format!("[data-id=\"{}\"]", evidence_id(2, 0))).await;
    window.is_on(&evidence_id(2, 0)).await;
    window.press("a").await;
    window.until("all('#queue .citation').length === 2").await;
    window.press("1").await;
    window.is_on(&evidence_id(3, 0)).await;
    window.quit().await;
}
