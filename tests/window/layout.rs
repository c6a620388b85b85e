//! The desk in a small window.

use serde_json::json;

use crate::desk::{ESCAPE, User, sample};
use crate::driver::Window;

/// Names each control that is outside the window, covered, or too narrow for its words, unless scrolling reaches it.
const HIDDEN_CONTROLS: &str = "[...(one('dialog') ?? document).querySelectorAll('button, input, select, textarea')]
    .filter((it) => it.offsetParent && !it.closest('[inert], .pages, .scrolls, .dialog-body'))
    .filter((it) => {
        const {left, right, top, bottom} = it.getBoundingClientRect();
        const reached = (x) => it.contains(document.elementFromPoint(x, (top + bottom) / 2));
        const clipped = it.matches('button') && it.scrollWidth > it.clientWidth + 1;
        return clipped || top < 0 || bottom > innerHeight || !reached(left + 3) || !reached(right - 3);
    })
    .concat(all('.scrolls, .dialog-body, .toolbar, .header, .tabs, .verdict, .caveat').filter((it) => it.scrollWidth > it.clientWidth + 1))
    .map((it) => it.outerHTML.slice(0, 160))";

async fn fits(window: &Window, when: &str) {
    assert_eq!(window.value(HIDDEN_CONTROLS).await, json!([]), "{when}");
}

#[tokio::test]
async fn at_1000_by_640_nothing_is_cut_off_and_no_notice_covers_or_lingers() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    window.resize(1000, 640).await;
    for row in ["P0008:0", "P0007:0", "P0011:1", "P0009:0", "P0011:0"] {
        window.goes_to(&sample(row)).await;
        fits(&window, row).await;
    }
    window.press("n").await;
    window.fill("#private-note", &format!("{ESCAPE}f")).await;
    window.fill("#find", "the").await;
    window.until("one('.mark.found.now')").await;
    fits(&window, "finding").await;
    window.press(&format!("{ESCAPE}1")).await;
    window.until("one('.notice.failed') && one('.selection-bar')").await;
    fits(&window, "with a selection and a failure").await;

    window.press("j").await;
    window.is_on(&sample("P0011:1")).await;
    assert_eq!(window.value("text('.notice')").await, "");
    for opener in ["[data-action=export]", ".chip", ".tool[title^=Keyboard]"] {
        window.click(&format!(".header {opener}")).await;
        window.until("one('dialog .section')").await;
        fits(&window, opener).await;
        window.press(ESCAPE).await;
        window.until("!one('dialog')").await;
    }
    window.quit().await;
}
