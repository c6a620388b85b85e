//! A pin is the words that were on the screen as chosen, stored once.

use crate::desk::{ESCAPE, User};
use crate::support::{RunBuilder, Scratch, evidence_id, pdf, pdf_from_streams, row};

const REPEAT: &str = "The same words stand twice";

fn run() -> Scratch {
    let pages = [REPEAT, "A second leaf", "A distant remark", "A fourth leaf", REPEAT];
    RunBuilder::default()
        .authority("ames", "ames.pdf", pdf(&pages))
        .unit("A claim.", [row("ames", REPEAT, "Opinion")])
        .write()
}

#[tokio::test]
async fn a_settled_repeat_is_not_pinned_again_at_either_place() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press("]").await;
    window.sees_mark("near.now", 5).await;
    window.press("ppp").await;
    window.shows(".caveat", "Occurrence 2 of 2 is highlighted").await;
    window.quit().await;

    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.sees_mark("pin", 5).await;
    window.press("p").await;
    window.shows(".notice", "highlighted already").await;
    assert_eq!(window.value("all('.pinned').length").await, 1);
    window.quit().await;
}

#[tokio::test]
async fn what_is_off_the_screen_is_not_pinned() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press("f").await;
    window.fill("#find", "distant remark").await;
    window.sees_mark("found.now", 3).await;

    // With the selection let go, the occurrence on page 1 is what P would take.
    window.press(&format!("{ESCAPE}{ESCAPE}p")).await;
    window.shows(".notice", "not on the screen").await;
    window.click(".notice .link").await;
    window.sees_mark("near.now", 1).await;
    assert_eq!(window.value("all('.pinned').length").await, 0);

    // With Find still open, it takes the match that is showing.
    window.press("f").await;
    window.fill("#find", "distant remark").await;
    window.sees_mark("found.now", 3).await;
    window.value("one('#pages').focus()").await;
    window.press("p").await;
    window.shows(".pinned blockquote", "distant remark").await;
    window.press("p").await;
    window.shows(".notice", "highlighted already").await;
    assert_eq!(window.value("all('.pinned').length").await, 1);
    window.quit().await;
}

#[tokio::test]
async fn a_drag_held_at_the_edge_scrolls_and_goes_on_selecting() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.sees_mark("near.now", 1).await;
    let points = "((line, view) => [line.left + 2, line.top + 5, line.right, view.bottom + 30])\
                  (...[one('.mark.near'), one('#pages')].map((it) => it.getBoundingClientRect()))";
    window.drag_and_hold(points).await;
    window.until("one('[data-page=\"4\"] .mark.selected')").await;
    window.release().await;
    window.shows(".selection-bar", "The same words stand twice A second leaf A distant remark").await;
    window.quit().await;
}

#[tokio::test]
async fn a_drag_under_a_watermark_takes_the_courts_words() {
    let page = "0.8 g BT /F1 36 Tf 60 676 Td (Page Proof Pending) Tj ET 0 g \
                BT /F1 12 Tf 16 TL 72 700 Td (Costs follow the event.) Tj T* (The motion must be made within a year.) Tj \
                T* (No later motion is heard by any court.) Tj ET";
    let run = RunBuilder::default().authority("ames", "ames.pdf", pdf_from_streams(&[page]));
    let run = run.unit("A claim.", [row("ames", "Costs follow the event.", "p. 1")]).write();
    let user = User::named().await;
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.drags_on(1, [75, 104], [270, 104]).await;
    window.until("one('.selection-bar .law')").await;
    window.press("p").await;
    window.until("text('.pinned blockquote') === 'The motion must be made within a year.'").await;
    window.quit().await;
}
