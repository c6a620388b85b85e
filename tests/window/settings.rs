//! Settings change only when they are saved, and the dark theme leaves a preview readable.

use crate::desk::{CONTROL, User};

#[tokio::test]
async fn cancel_keeps_the_logo_and_a_dark_window_previews_the_chart_in_dark_ink() {
    let user = User::named().await;
    let logo = user.path("config/citelight/logo");
    image::RgbImage::new(2, 2).save_with_format(&logo, image::ImageFormat::Png).unwrap();
    let window = user.opens_sample().await;
    for (button, is_kept) in [("[data-action=leave]", true), ("[type=submit]", false)] {
        window.press_with(CONTROL, ',').await;
        window.click("dialog .logo ~ :last-child").await;
        window.until("!one('dialog .logo')").await;
        window.click("dialog [value=dark]").await;
        window.click(&format!("dialog {button}")).await;
        window.until("!one('dialog')").await;
        assert_eq!(logo.exists(), is_kept);
    }

    window.click(".header [data-action=export]").await;
    window.click("dialog [value=table]").await;
    window.click("[data-action=preview]:enabled").await;
    window.until("one('iframe')").await;
    let (text, ink) = window.framed_ink("pre").await;
    assert!(text.contains("| C1 | ") && ink.contains("28, 35, 48"), "{ink}: {text}");
    window.quit().await;
}
