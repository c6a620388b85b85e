//! The reader and the list.

use std::fs;

use crate::desk::{ENTER, ESCAPE, RIGHT, SHIFT, User, sample};
use crate::support::{RunBuilder, Scratch, pdf, row};

#[tokio::test]
async fn the_reader_zooms_finds_and_returns_to_the_highlight() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    window.goes_to(&sample("P0009:0")).await;
    window.sees_mark("excerpt", 2).await;
    window.until("one('[data-page=\"3\"] .mark.excerpt') && one('.mark.other')").await;

    let width = window.value("one('.sheet').clientWidth").await;
    window.press("++").await;
    let is_sharp = "one('.drawn img').naturalWidth >= one('.drawn').clientWidth * devicePixelRatio - 1";
    window.until(&format!("one('.drawn').clientWidth > {width} && {is_sharp}")).await;
    window.press("w").await;
    window.until(&format!("one('.sheet').clientWidth === {width}")).await;

    // The last match stays selected, and can be extended by a word.
    window.press("f").await;
    window.fill("#find", "presumed to have").await;
    window.sees_mark("found.now", 1).await;
    window.press(ESCAPE).await;
    window.shows(".selection-bar", "presumed to have").await;
    window.press_with(SHIFT, RIGHT).await;
    window.shows(".selection-bar", "presumed to have been").await;
    window.press("h").await;
    window.sees_mark("excerpt", 2).await;

    window.goes_to(&sample("P0005:1")).await;
    window.shows(".caveats", "not the publisher’s pages").await;
    window.quit().await;
}

#[tokio::test]
async fn a_long_source_is_drawn_only_where_it_is_in_view() {
    let pages: Vec<_> = (1..=400).map(|page| format!("Leaf number {page} of the record.")).collect();
    let record = pdf(&pages.iter().map(String::as_str).collect::<Vec<_>>());
    let run = RunBuilder::default().authority("record", "record.pdf", record);
    let run = run.unit("A claim.", [row("record", "Leaf number 333 of", "PDF p. 333")]).write();
    let user = User::named().await;
    let window = user.opens(&run.root()).await;
    window.sees_mark("excerpt", 333).await;
    window.goes_to_page("PDF 12").await;
    window.shows("[data-page='12']", "Leaf number 12 of").await;
    assert!(window.value("all('.sheet').length").await.as_u64().unwrap() <= 4);
    window.quit().await;
}

#[tokio::test]
async fn a_table_of_thousands_of_rows_can_be_searched() {
    let folder = Scratch::default();
    folder.write("ames.pdf", pdf(&["The rule applies to every case."]));
    let rows: String = (1..=3000).map(|number| format!("Case {number} <b>,ames.pdf,The rule applies\n")).collect();
    let table = folder.root().join("evidence.csv");
    fs::write(&table, format!("citation,source,excerpt\n{rows}")).unwrap();
    let user = User::named().await;
    let window = user.opens(&table).await;
    window.shows("#reviewed", "0 of 3000").await;
    assert!(window.value("all('#queue .line').length").await.as_u64().unwrap() < 40);

    window.press("/").await;
    window.fill("#search", &format!("case 2999{ENTER}")).await;
    window.shows(".panel h2", "Case 2999 <b>").await;
    window.sees_mark("excerpt", 1).await;
    window.quit().await;
}
