//! The entries that a reviewer types: a citator check, and what a supplied image shows.

use matter::{Engine, Matter, Settings};

use crate::desk::{ENTER, ESCAPE, User};
use crate::support::{RunBuilder, Scratch, pdf, row};

const WORDS: &str = "The rule applies to every case";

#[tokio::test]
async fn the_reason_offered_in_a_table_does_not_speak_of_a_cite_check() {
    let folder = Scratch::default();
    folder.write("evidence.csv", format!("citation,source,excerpt\nAmes v. Cole,,{WORDS}\n"));
    let user = User::named().await;
    let window = user.starts(&[folder.root().join("evidence.csv").to_str().unwrap()]).await;
    window.until("one('[data-citation][aria-busy=false]')").await;
    window.press(&format!("{ESCAPE}5")).await;
    window.until("one('[name=reason]')?.value === 'No copy of the authority was supplied.'").await;
    window.quit().await;
}

#[tokio::test]
async fn a_citator_check_and_a_supplied_image_are_recorded_under_the_reviewers_name() {
    let builder = RunBuilder::default().authority("ames", "ames.pdf", pdf(&[WORDS]));
    let (user, run) = (User::named().await, builder.unit("A claim.", [row("ames", WORDS, "PDF p. 1")]).write());
    // WebDriver cannot reach the native dialog that picks an image.
    let matter = Matter::open(&run.root(), &Default::default(), Engine::new(Settings::default())).unwrap();
    let image = include_bytes!("../../icons/32x32.png");
    matter.supply_image(&matter.run().items()[0], "Reviewer", image, "The bound volume").unwrap();
    drop(matter);

    let window = user.opens(&run.root()).await;
    window.shows(".supplied", "not verified").await;
    window.until("one('.supplied img').naturalWidth === 32").await;
    window.click(".supplied .link").await;
    window.fill("[name=grounds]", &format!("Compared line by line{ENTER}")).await;
    window.shows(".supplied", "recorded as showing the matched source").await;

    window.click("[data-action=citator]").await;
    window.fill("[name=service]", "A citator").await;
    window.click(".authorities input").await;
    window.fill(".authorities input", "Overruled in part").await;
    window.click("[data-grade=negative]").await;
    window.until("one('[data-grade=negative][aria-pressed=true]')").await;
    window.shows(".panel .concerns", "Overruled in part").await;
    window.quit().await;

    let check = run.citelight(&["check", "run", "--json"]).exits(0).json();
    assert_ne!(check["items"][0]["currentness"], "not_established_by_cite_check");
    assert_eq!(check["items"][0]["citator_check"]["author"], "Reviewer");
}
