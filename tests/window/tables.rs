//! A table has no brief and no cite-check, and the window does not speak as if it had.

use crate::desk::User;
use crate::support::{Scratch, pdf};

#[tokio::test]
async fn a_table_shows_its_quotation_its_awaited_file_and_its_own_names() {
    let folder = Scratch::default();
    folder.write("a1.pdf", pdf(&["The rule applies to every case that comes before this court."]));
    let rows = "Ames v. Bell,a1.pdf,The rule applies,[t]he rule applies to every case\nCole v. Dunn,cole.pdf,Words,\n";
    folder.write("evidence.csv", format!("citation,source,excerpt,quotation\n{rows}"));
    let user = User::named().await;
    let window = user.opens(&folder.root().join("evidence.csv")).await;
    window.shows(".instead h2", "Source not supplied").await;
    window.shows(".instead", "cole.pdf").await;
    assert_eq!(window.value("/cite-check/i.test(text('.instead, .panel h3'))").await, false);

    window.click("[data-list=brief]").await;
    window.click("#queue [data-id]").await;
    window.shows(".quotation", "“[t]he rule applies to every case”").await;
    window.until("one('[data-citation][aria-busy=false]')").await;
    window.press("1").await;
    window.shows(".notice", "Confirmed: Ames v. Bell").await;
    window.quit().await;
}
