//! From a brief to its export, with no cite-check. Every case here is fictional.

use crate::desk::{ENTER, ESCAPE, User};
use crate::support::Scratch;

const SHOWING: &str = "one('[data-citation][aria-busy=false]')";

pub fn opinion(name: &str, cite: &str, pages: &str) -> String {
    format!(
        "<h1>{name}</h1><p>{cite} (2018)</p><p>United States Court of Appeals, First Circuit.</p>
         <p>Decided March 2, 2018.</p><p>Corbel, Circuit Judge.</p><p>This appeal concerns a warehouse.</p>{pages}"
    )
}

fn brief(word: &str) -> String {
    format!(
        "# Argument\n\nA bailee “must {word} the goods in the same condition as before.” Ames v. Bellweather, 901 F.3d 10, 11 (1st Cir. 2018).\n\n\
         The bailee is best placed to explain a loss, and has the burden. Id. at 12.\n\n\
         A warehouse may limit its liability. Cole v. Dunn, 902 F.3d 1, 2 (1st Cir. 2018).\n"
    )
}

pub fn folder() -> Scratch {
    let pages = "<p>*11 A bailee must return the goods in the same condition as before.</p>
                 <p>*12 The burden then shifts to the bailee, who is best placed to explain the loss.</p><p>*13 Affirmed.</p>";
    let folder = Scratch::default();
    folder.write("cases/download.html", opinion("Ames v. Bellweather", "901 F.3d 10", pages));
    folder.write("brief.md", brief("deliver"));
    folder
}

#[tokio::test]
async fn a_brief_is_reviewed_fixed_supplied_and_exported() {
    let (user, folder) = (User::named().await, folder());
    let window = user.opens(&folder.root().join("brief.md")).await;
    window.shows(".header", "3 citations of 2 authorities: 1 supplied, 1 to pull").await;
    window.shows(".proposal", "deliver → return").await;
    window.until(SHOWING).await;
    assert_eq!(window.value("/cite-check|excerpt/i.test(document.body.innerText)").await, false);
    window.press("x").await;
    window.fill("[name=text]", ENTER).await;
    window.shows(".header", "1 fix open").await;

    // One with no quotation opens at its page, and its suggested sentence is no highlight until it is taken.
    window.click("[data-list=brief]").await;
    window.press("j").await;
    window
        .until(&format!("{SHOWING} && one('.mark.suggested') && one('.mark.cited-lines') && !one('.mark.pin')"))
        .await;
    window.press("p").await;
    window.shows(".pinned blockquote", "The burden then shifts").await;
    window.press("1").await;
    window.shows(".instead", "Add its file").await;

    folder.write("brief.md", brief("return"));
    window.shows(".notice", "2 unchanged, verdicts kept; 1 changed; 0 new; 0 removed. 1 fix made.").await;
    window.until("!text('.header').includes('fix open') && text('#reviewed') === '1 of 3 reviewed'").await;
    window.click("[data-list=changed]").await;
    window.shows("#queue ins", "return").await;

    folder.write(
        "cases/late.html",
        opinion("Cole v. Dunn", "902 F.3d 1", "<p>*2 A warehouse may limit its liability.</p><p>*3 Affirmed.</p>"),
    );
    window.shows(".header", "2 supplied, 0 to pull").await;
    window.press("s").await;
    window.shows("dialog", "late.html").await;
    window.press(ESCAPE).await;

    window.until("!one('dialog')").await;
    window.press("v").await;
    window.until("all('#brief-pages .mark.cited').length >= 3 && one('#brief-pages .mark.cited.good')").await;
    window.click("#brief-pages .mark.cited").await;
    window.shows(".owed.fix", "Fix made in this draft").await;

    window.click(".header [data-action=export]").await;
    window.click("dialog [type=submit]").await;
    window.until("one('#exported')").await;
    window.quit().await;
}

#[tokio::test]
async fn a_draft_beside_a_reviewed_one_takes_its_verdicts_with_one_click() {
    let (user, folder) = (User::named().await, folder());
    let id = folder.citelight(&["check", "run/brief.md", "--json"]).json()["items"][1]["evidence_id"].take();
    folder.citelight(&["verdict", "run/brief.md", id.as_str().unwrap(), "confirmed", "--by", "Colleague"]).exits(0);
    folder.write("second.md", brief("return"));
    let window = user.opens(&folder.root().join("second.md")).await;
    window.click("[data-action=carry_here]").await;
    window.shows("#reviewed", "1 of 3 reviewed").await;
    window.goes_to(id.as_str().unwrap()).await;
    window.shows(".verdict", "carried from brief.md").await;
    window.quit().await;
}
