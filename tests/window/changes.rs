//! No verdict outlives the words that it was given on, and no work is lost when they change.

use std::time::Duration;

use serde_json::json;

use crate::desk::{ESCAPE, LEFT, SHIFT, User};
use crate::support::{AGGREGATE, RunBuilder, Scratch, evidence_id, pdf, row};

const WORDS: &str = "The rule applies to every case";
const SHOWING: &str = "one('[data-citation][aria-busy=false]')";

#[tokio::test]
async fn a_corrected_row_is_given_again_with_one_key_and_a_removed_one_is_listed() {
    let folder = Scratch::default();
    folder.write("ames.pdf", pdf(&[WORDS]));
    folder.write("bell.pdf", pdf(&["Another matter entirely"]));
    let (head, ames) = ("citation,source,excerpt\n", format!("ames.pdf,{WORDS}\n"));
    folder.write("evidence.csv", format!("{head}Ames v. Smiht,{ames}Bell v. Cole,bell.pdf,Another matter\n"));
    let (user, table) = (User::named().await, folder.root().join("evidence.csv"));
    let window = user.opens(&table).await;
    for (title, note) in [("Smiht", "Check the name"), ("Bell", "Ask the partner")] {
        window.until(&format!("{SHOWING} && text('.panel h2').includes('{title}')")).await;
        window.press("n").await;
        window.fill("#private-note", &format!("{note}{ESCAPE}1")).await;
    }
    window.shows(".reader", "Every citation has a verdict").await;
    window.quit().await;

    folder.write("evidence.csv", format!("{head}Ames v. Smith,{ames}"));
    let window = user.opens(&table).await;
    window.shows("#reviewed", "0 of 1 reviewed, 1 out of date").await;
    window.shows(".out-of-date del", "Smiht").await;
    window.shows(".out-of-date ins", "Smith").await;
    window.shows("[data-action=give_again]", "Confirmed").await;
    window.until(SHOWING).await;
    window.press("r").await;
    window.until("text('#reviewed') === '1 of 1 reviewed'").await;

    window.click("[data-action=removed]").await;
    for kept in ["Bell v. Cole", "Confirmed", "Ask the partner"] {
        window.shows(".reader", kept).await;
    }
    window.press("k").await;
    window.until("one('#private-note')?.value === 'Check the name' && !one('.out-of-date')").await;
    window.quit().await;
}

fn run() -> Scratch {
    RunBuilder::default()
        .authority("ames", "ames.pdf", pdf(&[WORDS]))
        .unit("The rule is binding on this court.", [row("ames", WORDS, "PDF p. 1")])
        .unit("Another claim.", [row("ames", WORDS, "PDF p. 1")])
        .write()
}

#[tokio::test]
async fn a_source_replaced_while_it_is_open_is_put_away_and_the_list_and_panel_say_why() {
    let (user, run) = (User::named().await, run());
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.press("1").await;
    window.is_on(&evidence_id(2, 0)).await;

    run.write("authorities/ames.pdf", pdf(&[&format!("{WORDS} but this one"), "An added page"]));
    window.press("k").await;
    window.shows("#reviewed", "0 of 2 reviewed, 1 out of date").await;
    window.shows("#queue", "file has changed").await;
    window.shows(".out-of-date", "Confirmed").await;
    window.shows(".instead", "Open the matter again").await;
    window.until("!one('.sheet') && !text('#queue').includes('Confirmed')").await;
    window.click("[data-action=open_again]").await;
    window.shows(".sheet .unseen", "but this one").await;
    window.is_on(&evidence_id(1, 0)).await;
    window.quit().await;
}

#[tokio::test]
async fn a_pin_goes_out_of_date_with_its_verdict_and_comes_back_with_it() {
    let (user, run, id) = (User::named().await, run(), evidence_id(1, 0));
    let window = user.opens(&run.root()).await;
    window.is_on(&id).await;
    window.press_with(SHIFT, LEFT).await;
    window.press("p").await;
    window.until("text('.pinned blockquote') === 'The rule applies to every'").await;
    window.press("1").await;
    window.shows("#reviewed", "1 of 2").await;
    window.quit().await;

    let claim = json!("The source does not support the claim.");
    run.edit(AGGREGATE, |aggregate| aggregate["unitResults"][0]["citations"][0]["proposition"] = claim);
    let window = user.opens(&run.root()).await;
    window.goes_to(&id).await;
    window.shows(".out-of-date ins", "not").await;
    window.shows(".pinned.stale", "Out of date").await;
    window.clicks("[data-action=give_again]", 2, Duration::from_millis(120)).await;
    window.has_only_reviewed(1).await;
    window.goes_to(&id).await;
    window.until("one('.pinned:not(.stale)') && !one('.out-of-date')").await;
    window.quit().await;
}

#[tokio::test]
async fn a_brief_that_differs_from_what_was_checked_shows_both_wordings() {
    let (user, run) = (User::named().await, run());
    run.write("input/brief.md", "The rule is not binding on this court.\n\nAnother claim.\n");
    let window = user.opens(&run.root()).await;
    window.is_on(&evidence_id(1, 0)).await;
    window.shows(".brief-change ins", "not").await;
    window.shows(".brief-change", "binding on this court").await;
    window.quit().await;
}
