//! Trips through a drop, a file dialog or the clipboard, which WebDriver cannot reach in the real window.

use serde_json::{Value, json};

use crate::briefs::{folder, opinion};
use crate::desk::{CONTROL, User, sample};
use crate::driver::{Window, wait_for};

async fn outside(window: &Window, act: &str, given: Value) -> Value {
    window.value(&format!("callHost('{act}', {given})")).await
}

#[tokio::test]
async fn a_dropped_brief_opens_at_its_first_problem_and_a_dropped_case_fills_its_gap() {
    let (user, folder) = (User::named().await, folder());
    let window = user.starts(&[]).await;
    window.until("one('.welcome')").await;
    outside(&window, "drop", json!([folder.root().join("brief.md")])).await;
    window.shows(".proposal", "deliver → return").await;
    window.surveyed().await;

    let late = user.path("Cole.html");
    let pages = "<p>*2 A warehouse may limit its liability.</p><p>*3 Affirmed.</p>";
    std::fs::write(&late, opinion("Cole v. Dunn", "902 F.3d 1", pages)).unwrap();
    window.press("j").await;
    window.shows(".instead", "Add its file").await;
    outside(&window, "drop", json!([late])).await;
    window.shows(".header", "2 supplied, 0 to pull").await;
    window.quit().await;
}

#[tokio::test]
async fn an_image_is_copied_with_its_caption_and_saved_where_the_dialog_says() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    window.goes_to(&sample("P0004:0")).await;
    window.press("c").await;
    window.shows(".notice", "opied").await;
    let copied = outside(&window, "clipboard", Value::Null).await;
    assert!(copied["html"].as_str().unwrap().contains("data:image/png"), "{copied:.200}");

    outside(&window, "pick", json!([user.path("Exhibit")])).await;
    window.press_with(CONTROL, 's').await;
    wait_for("the image is saved, with its extension", || image::open(user.path("Exhibit.png")).is_ok()).await;
    window.quit().await;
}
