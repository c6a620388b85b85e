//! The reader goes by the numbers that a lawyer would cite.

use crate::desk::{User, sample};
use crate::support::{RunBuilder, Scratch, pdf, row};

/// Pages 24 to 40 of a fictional deposition, as text.
fn transcript() -> String {
    let line = |page, line: usize| format!("{line:>2}   {}.   And item {page}-{line}?\n", ["A", "Q"][line % 2]);
    (24..=40).map(|page| format!("{page:04}\n") + &(1..=25).map(|at| line(page, at)).collect::<String>()).collect()
}

/// A fictional opinion as a research service sends it: RTF, named as Word's.
fn download() -> String {
    let filler = "The court has weighed what each side said of the winch and of its brake. ".repeat(9);
    let page = |page| format!(r"{filler}{{\b *{page}}} Here begins leaf {page}. {filler}\par {filler}\par ");
    let (opinion, dissent): (String, String) = ((241..=246).map(page).collect(), (247..=249).map(page).collect());
    format!(
        r"{{\rtf1\ansi 512 F.9th 240\par Ames v. Bell\par Opinion\par COLE, Circuit Judge:\par {opinion}DUNN, Circuit Judge, dissenting:\par {dissent}}}"
    )
}

/// Whether the pointer in the margin is on the screen, and level with a mark of this kind.
fn points_at(kind: &str) -> String {
    format!(
        "all('.mark.{kind}').some((it) => Math.abs(it.getBoundingClientRect().top - one('.mark.stop').getBoundingClientRect().top) < 5)"
    )
}

#[tokio::test]
async fn a_pinpoint_and_go_to_page_reach_a_transcripts_line_and_a_star_page() {
    let folder = Scratch::default();
    folder.write("ames.txt", transcript());
    folder.write("bell.doc", download());
    let rows = "Ames Dep.,ames.txt,,35:16\nAmes v. Bell,bell.doc,Here begins leaf 248.,248\n";
    folder.write("evidence.csv", format!("citation,source,excerpt,locator\n{rows}"));
    let user = User::named().await;
    let window = user.opens(&folder.root().join("evidence.csv")).await;
    window.click("[data-list=brief]").await;
    window.click("#queue [data-id]").await;
    window.shows(".panel h2", "Ames Dep.").await;
    window.until("one('.drawn .mark.stop')").await;
    window.press("f").await;
    window.fill("#find", "item 35-16").await;
    window.until("one('.mark.found.now')").await;
    window.value("one('#pages').focus()").await;
    window.press("h").await;
    window.until(&points_at("found")).await;
    window.goes_to_page("26:3").await;
    window.until("text('.sheet:has(.stop) .unseen').includes('item 26-3')").await;
    window.goes_to_page("99:1").await;
    window.shows(".notice", "This source has no “99:1”").await;

    window.click("#queue [data-id] ~ [data-id]").await;
    window.shows(".panel", "Found at p. 248 (sheet ").await;
    window.shows(".panel", ", in a dissent.").await;
    window.until("one('.drawn .mark.excerpt')").await;
    window.goes_to_page("*243").await;
    window.until("text('.sheet:has(.stop) .unseen').includes('leaf 243')").await;
    window.until("/^pp\\. 24\\d-4\\d \\(sheet \\d\\)$/.test(one('#go-to').value)").await;
    window.goes_to_page("sheet 1").await;
    window.until("one('#pages').scrollTop === 0").await;
    window.quit().await;
}

#[tokio::test]
async fn the_page_box_has_the_printed_number_first() {
    let user = User::named().await;
    let window = user.opens_sample().await;
    window.goes_to(&sample("P0009:0")).await;
    window.goes_to_page("PDF 1").await;
    window.until("one('#pages').scrollTop === 0 && one('#go-to').value.endsWith('(PDF 1)')").await;
    let first = window.value("parseInt(one('#go-to').value.slice(3))").await.as_u64().unwrap();
    window.goes_to_page(&format!("at {}", first + 2)).await;
    window.page_box_says(&format!("p. {} (PDF 3)", first + 2)).await;
    window.quit().await;
}

#[tokio::test]
async fn go_to_page_stays_in_the_opinion_on_the_screen() {
    let page = |number: usize, head: &str, byline: &str| {
        let opening = if number == 1 { byline } else { "" };
        let body: String =
            (1..=20).map(|line| format!("{head} reason {number}-{line} follows from the record.\n")).collect();
        format!("Cite as: 999 U. S. ____ (2031) {number:>60}\n\n{head}\n\n{opening}\n{body}")
    };
    let court = (1..=4).map(|at| page(at, "Opinion of the Court", "JUSTICE COLE delivered the opinion of the Court."));
    let dissent = (1..=4).map(|at| page(at, "DUNN, J., dissenting", "JUSTICE DUNN, dissenting."));
    let pages: Vec<_> = court.chain(dissent).collect();
    let slip = pdf(&pages.iter().map(String::as_str).collect::<Vec<_>>());
    let run = RunBuilder::default().authority("ames", "ames.pdf", slip);
    let run = run.unit("A claim.", [row("ames", "Court reason 4-2 follows", "slip op. at 4")]).write();
    let user = User::named().await;
    let window = user.opens(&run.root()).await;
    window.sees_mark("excerpt", 4).await;
    for (typed, label) in [("2", "p. 2"), ("PDF 8", "p. 4 (PDF 8)"), ("2", "p. 2 (PDF 6)")] {
        window.goes_to_page(typed).await;
        window.page_box_says(label).await;
    }
    window.quit().await;
}
