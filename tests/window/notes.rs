//! Notes are entries of their own, saved as they are typed.

use crate::desk::{CONTROL, ENTER, ESCAPE, User};
use crate::driver::Window;
use crate::support::{RunBuilder, Scratch, evidence_id, pdf, row};

const WORDS: &str = "The rule applies to every case";

fn run() -> Scratch {
    RunBuilder::default()
        .authority("ames", "ames.pdf", pdf(&[WORDS]))
        .unit("A claim.", [row("ames", WORDS, "PDF p. 1")])
        .unit("Another claim.", [row("ames", WORDS, "PDF p. 1")])
        .write()
}

async fn has_note(window: &Window, text: &str) {
    window.until(&format!("one('#private-note')?.value === {text:?} && text('.note-state') === 'Saved'")).await;
}

#[tokio::test]
async fn a_note_is_saved_as_it_is_typed_and_undone_a_spell_at_a_time() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press("n").await;
    window.fill("#private-note", "First ").await;
    has_note(&window, "First ").await;
    window.press(&format!("thought{ESCAPE}")).await;
    window.shows(".notice", "Note saved").await;

    window.press("n").await;
    window.fill("#private-note", ", second").await;
    has_note(&window, "First thought, second").await;
    window.press(&format!(" and third{ESCAPE}u")).await;
    window.shows(".notice", "Undone").await;
    has_note(&window, "First thought").await;

    // Going in and out of a box writes nothing, so the undone words stay undone.
    let entries = window.entries().await;
    window.click("#private-note").await;
    window.click("#client-note").await;
    window.press(ESCAPE).await;
    window.has_only_reviewed(0).await;
    assert_eq!(window.entries().await, entries);

    window.press("/").await;
    window.fill("#search", "first thought").await;
    window.shows(".narrowed", "Showing 1 of 2").await;
    window.quit().await;
}

#[tokio::test]
async fn leaving_the_citation_or_the_matter_saves_the_last_letters() {
    let (user, run) = (User::new().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press("n").await;
    window.fill("[name=reviewer]", &format!("Reviewer{ENTER}")).await;
    window.fill("#private-note", "On the first").await;
    window.goes_to(&evidence_id(2, 0)).await;
    window.press("n").await;
    window.fill("#private-note", "On the second").await;
    window.press_with(CONTROL, 'w').await;

    window.click(".recent button").await;
    window.is_on(&evidence_id(2, 0)).await;
    has_note(&window, "On the second").await;
    window.goes_to(&evidence_id(1, 0)).await;
    has_note(&window, "On the first").await;
    window.quit().await;
}

#[tokio::test]
async fn a_note_typed_after_the_review_has_gone_waits_for_a_review_to_go_into() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press("1").await;
    window.is_on(&evidence_id(2, 0)).await;
    std::fs::remove_file(run.root().join("citelight-review.sqlite")).unwrap();
    window.press("n").await;
    window.fill("#private-note", &format!("Hard-won words{ESCAPE}")).await;
    window.shows(".notice.failed", "Find the review…Start a new review").await;
    window.click(".notice .link:last-child").await;
    window.shows("#reviewed", "0 of 2").await;
    window.goes_to(&evidence_id(2, 0)).await;
    has_note(&window, "Hard-won words").await;
    window.quit().await;
}

#[tokio::test]
async fn a_note_leaves_a_colleagues_verdict_and_note_as_they_were() {
    let (user, run, id) = (User::named().await, run(), evidence_id(1, 0));
    run.citelight(&["verdict", "run", &id, "confirmed", "--by", "Colleague", "--note", "Read twice"]).exits(0);
    let window = user.opens(&run.root()).await;
    window.goes_to(&id).await;
    window.shows(".note", "Read twicePrivate note · Colleague").await;
    window.press("n").await;
    window.fill("#private-note", &format!("I agree{ESCAPE}")).await;
    has_note(&window, "I agree").await;
    window.shows(".verdict > .section-head", "Colleague").await;
    window.shows(".note", "Read twice").await;
    window.quit().await;
}
