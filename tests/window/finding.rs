//! Find starts from where the lawyer is, and reaches every match.

use crate::desk::{ENTER, ESCAPE, SHIFT, User};
use crate::support::{RunBuilder, pdf, pdf_from_streams, row};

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

#[tokio::test]
async fn a_lost_ligature_is_found_as_the_page_spells_it_and_warned_of_before_and_after_pinning() {
    // An "f" as wide as "fi", and another that is only an "f".
    let page = "BT /F1 12 Tf 72 700 Td (It is late, but it must be ) Tj 200 Tz (f) Tj 100 Tz (led at the time.) Tj \
                0 -20 Td (A riot must be fled in time.) Tj ET";
    let run = RunBuilder::default().authority("ames", "ames.pdf", pdf_from_streams(&[page]));
    let run = run.unit("A claim.", [row("ames", "It is late", "p. 1")]).write();
    let user = User::named().await;
    let window = user.opens(&run.root()).await;
    window.sees_mark("excerpt", 1).await;
    window.press("f").await;
    window.fill("#find", "must be filed").await;
    window.shows(".find output", "1 of 1").await;
    window.shows(".doubt", "lost a letter").await;
    window.press(&format!("{ESCAPE}p")).await;
    window.shows(".pinned", "lost a letter").await;
    window.quit().await;
}
