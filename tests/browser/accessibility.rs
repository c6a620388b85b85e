//! Each view and dialog, light and dark, under axe-core's rules, which include contrast.

use serde_json::json;

use crate::desk::{CONTROL, ESCAPE, User, sample};
use crate::driver::Window;
use crate::engine::start_with;
use crate::support::node_package;

/// Collects what is wrong, so that one run lists it all.
struct Tour {
    window: Window,
    faults: Vec<String>,
}

impl Tour {
    async fn start(user: &User, theme: &str) -> Self {
        let system = format!("--blink-settings=preferredColorScheme={}", u8::from(theme == "light"));
        let window = start_with(&user.path(""), &[], &[&system, "--force-prefers-reduced-motion"]).await;
        window.until(&format!("one('.welcome') && one(':root[data-theme={theme}]')")).await;
        let axe = std::fs::read_to_string(node_package().join("node_modules/axe-core/axe.min.js")).unwrap();
        window.client.execute(&axe, Vec::new()).await.unwrap();
        Self { window, faults: Vec::new() }
    }

    async fn check(&mut self, view: &str) {
        let found = self.window.value(
            "axe.run({preload: false, iframes: false}).then(({violations}) => violations
                .flatMap(({id, nodes}) => nodes.slice(0, 2).map((it) => `${id}: ${it.html.slice(0, 140)} ${it.any[0]?.message ?? ''}`))
                .concat(faults.splice(0)))",
        );
        let found: Vec<String> = serde_json::from_value(found.await).unwrap();
        self.faults.extend(found.into_iter().map(|fault| format!("{view}: {fault}")));
    }

    async fn check_dialog(&mut self, view: &str) {
        self.window.until("one('dialog[open]') && !one('dialog .working')").await;
        self.check(view).await;
        self.window.press(ESCAPE).await;
        self.window.until("!one('dialog')").await;
    }
}

async fn every_view_passes(theme: &str) {
    let user = User::named().await;
    let mut tour = Tour::start(&user, theme).await;
    tour.check("first start").await;

    tour.window.click("[data-action=open_sample]").await;
    tour.window.surveyed().await;
    for row in ["P0008:0", "P0007:1", "P0011:0", "P0011:1", "P0004:0"] {
        tour.window.goes_to(&sample(row)).await;
        tour.check(row).await;
    }
    for key in ["x", "t", "s", "i", "?"] {
        tour.window.press(key).await;
        tour.check_dialog(key).await;
    }
    for key in ['e', ',', 'd'] {
        tour.window.press_with(CONTROL, key).await;
        tour.check_dialog(&format!("Ctrl+{key}")).await;
    }
    tour.window.press("1").await;
    tour.window.shows("#reviewed", "1 of").await;
    tour.window.goes_to(&sample("P0004:0")).await;
    tour.window.press("f").await;
    tour.window.fill("#find", "the").await;
    tour.window.until("one('.mark.found.now')").await;
    tour.check("a verdict, and Find").await;

    tour.window.press_with(CONTROL, 'w').await;
    tour.window.click("[data-action=open_sample_brief]").await;
    tour.window.surveyed().await;
    tour.window.press("v").await;
    tour.window.until("one('#brief-pages .mark.cited')").await;
    tour.check("a brief").await;
    assert_eq!(json!(tour.faults), json!([]), "{}", tour.faults.join("\n"));
    tour.window.quit().await;
}

#[tokio::test]
async fn every_view_passes_in_the_light() {
    every_view_passes("light").await;
}

#[tokio::test]
async fn every_view_passes_on_a_system_that_is_dark() {
    every_view_passes("dark").await;
}
