//! Keys that a browser has its own ideas about.

use crate::desk::{CONTROL, ESCAPE, User, sample};

const TAB: &str = "\u{e004}";
const F5: &str = "\u{e035}";

#[tokio::test]
async fn tab_reaches_every_part_of_the_desk_and_a_dialog_gives_the_focus_back() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    window.goes_to(&sample("P0004:0")).await;
    let mut unreached =
        vec![".header [data-action=export]", "#search", "#queue", "#go-to", "#pages", "[data-verdict=confirmed]"];
    for _ in 0..60 {
        window.press(TAB).await;
        let place =
            window.value(&format!("{unreached:?}.findIndex((css) => document.activeElement.matches(css))")).await;
        if let Some(place) = place.as_u64() {
            unreached.remove(place as usize);
        }
    }
    assert_eq!(unreached, [""; 0]);

    window.value("one('#pages').focus()").await;
    window.press("i").await;
    window.until("document.activeElement.closest('dialog')").await;
    window.press(ESCAPE).await;
    window.until("!one('dialog') && document.activeElement.matches('#pages, #queue')").await;
    window.quit().await;
}

#[tokio::test]
async fn the_keys_that_would_reload_or_print_the_window_are_taken_even_in_a_note() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    window.goes_to(&sample("P0004:0")).await;
    window.press("n").await;
    window.fill("#private-note", "Half a thou").await;
    window.value("addEventListener('keydown', (it) => it.key === 'Control' || (window.taken ??= []).push(it.defaultPrevented))").await;
    window.press(F5).await;
    for key in ['r', 'p', 'f', 'g', 'j', 'u'] {
        window.press_with(CONTROL, key).await;
    }
    assert_eq!(window.value("taken").await, serde_json::json!(vec![true; 7]));
    window.quit().await;
}
