//! Every count and empty state is true, whatever is searched for or filtered by.

use serde_json::json;

use crate::desk::{CONTROL, ENTER, User, sample};
use crate::driver::Window;
use crate::support::{RunBuilder, Scratch, pdf};

async fn count(window: &Window, list: &str) -> u64 {
    window.value(&format!("Number(text('[data-list={list}] b'))")).await.as_u64().unwrap()
}

#[tokio::test]
async fn clearing_a_search_says_how_many_still_need_attention() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    let needing = count(&window, "attention").await;
    window.press("/").await;
    window.fill("#search", &format!("possibly invented{ENTER}")).await;
    window.is_on(&sample("P0008:0")).await;
    window.shows(".narrowed", &format!("Showing 1 of {needing}")).await;
    assert_eq!((count(&window, "attention").await, count(&window, "brief").await), (1, 1));
    window.shows("#filter", "Not reviewed (1)").await;

    window.press("5").await;
    window.fill("[name=reason]", &format!(" Searched{ENTER}")).await;
    window.shows(".reader", "This list is done").await;
    window.click("[data-action=widen]").await;
    window.until("!one('.narrowed')").await;
    let left = count(&window, "attention").await;
    assert!(left + 1 >= needing);
    window.shows(".reader h2", &format!("{left} citations need attention")).await;
    window.quit().await;
}

#[tokio::test]
async fn a_confirmed_misquotation_still_needs_attention_and_a_settled_row_leaves_the_list() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    let (needing, misquoted) = (count(&window, "attention").await, sample("P0007:1"));
    let line = format!("[data-id=\"{misquoted}\"]");
    window.click(&line).await;
    window.is_on(&misquoted).await;
    window.press("1").await;
    window.shows(&line, "Confirmed · Quotation differs").await;
    assert_eq!(count(&window, "attention").await, needing);
    window.click(&line).await;
    window.is_on(&misquoted).await;
    window
        .until(&format!("!one('{line} .good') && one('[data-verdict=confirmed][aria-pressed=true]:not(.good)')"))
        .await;

    window.press("2").await;
    window.until(&format!("!one('{line}')")).await;
    assert_eq!(count(&window, "attention").await, needing - 1);
    window.until("one('[data-citation][aria-busy=false]')").await;
    window.press("u").await;
    window.is_on(&misquoted).await;
    window.until(&format!("one('{line}') && one('[data-list=attention][aria-pressed=true]')")).await;
    window.quit().await;
}

#[tokio::test]
async fn search_takes_straight_and_curly_marks_alike() {
    let folder = Scratch::default();
    folder.write("ames.pdf", pdf(&["The rule applies to every case."]));
    let rows = ["O’Hara v. “Ames”", "D'Arcy v. Ames", "Ames v. Ames"]
        .map(|name| format!("{name},ames.pdf,The rule applies\n"));
    folder.write("evidence.csv", format!("citation,source,excerpt\n{}", rows.concat()));
    let user = User::named().await;
    let window = user.opens(&folder.root().join("evidence.csv")).await;
    for (typed, title) in [("o'hara \"ames\"", "O’Hara"), ("d’arcy", "D'Arcy")] {
        // WebDriver types only what the keyboard has.
        let search = format!("Object.assign(one('#search'), {{value: {typed:?}}})");
        window.value(&format!("{search}.dispatchEvent(new Event('input'))")).await;
        window.until(&format!("all('#queue .citation').length === 1 && text('#queue').includes({title:?})")).await;
    }
    window.press_with(CONTROL, '1').await;
    window.shows("#queue .empty", "Show 1 match in All").await;
    window.quit().await;
}

#[tokio::test]
async fn a_passage_that_may_have_a_missed_citation_is_not_called_unchecked() {
    let mut run = RunBuilder::default().unit("See Ames v. Bell, 512 F.9th 240.", []);
    let warning = json!({"code": "sense_check_citation_gap", "message": "It has no rows.", "unitId": "P0001"});
    run.aggregate["limitations"] = json!([warning]);
    let (user, run) = (User::named().await, run.write());
    let window = user.opens(&run.root()).await;
    window.shows(".header .chip", "1 citation may have been missed").await;
    window.click("#queue [data-id]").await;
    window.shows(".instead h2", "A citation may have been missed").await;
    assert_eq!(window.value("/not check|unchecked/i.test(text('.header, #queue, .instead'))").await, false);
    window.quit().await;
}
