//! Find starts from where the lawyer is, and reaches every match.

use crate::desk::{ENTER, SHIFT, User};
use crate::support::{RunBuilder, pdf, row};

#[tokio::test]
async fn find_starts_on_the_screen_and_steps_past_any_number_of_matches() {
    let page = |page| (1..=30).map(|line| format!("The winch, item {page}-{line}, was sound.\n")).collect::<String>();
    let pages: Vec<_> = (1..=40).map(page).collect();
    let record = pdf(&pages.iter().map(String::as_str).collect::<Vec<_>>());
    let run = RunBuilder::default().authority("record", "record.pdf", record);
    let run = run.unit("A claim.", [row("record", "item 1-1, was", "PDF p. 1")]).write();
    let user = User::named().await;
    let window = user.opens(&run.root()).await;
    window.sees_mark("excerpt", 1).await;

    window.press("f").await;
    window.fill("#find", "winch").await;
    window.shows(".find output", "1 of 1,200").await;
    window.press_with(SHIFT, ENTER.chars().next().unwrap()).await;
    window.shows(".find output", "1,200 of 1,200").await;
    window.sees_mark("found.now", 40).await;
    window.press(ENTER).await;
    window.sees_mark("found.now", 1).await;

    window.click(".find [title^=Close]").await;
    window.goes_to_page("PDF 31").await;
    window.until("one('.drawn[data-page=\"31\"]')").await;
    window.press("f").await;
    window.fill("#find", "sound").await;
    window.shows(".find output", "901 of 1,200").await;
    window.sees_mark("found.now", 31).await;
    window.press("z").await;
    window.shows(".find output", "Not found").await;
    window.quit().await;
}
