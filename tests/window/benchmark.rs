//! Measures the real window: how soon it shows a highlight, how quick the next citation is, and its memory.
//!
//! `xvfb-run cargo test --workspace --bench window-benchmark -- BINARY RUN LONG_RUN`
//!
//! RUN is an ordinary matter, and LONG_RUN one with a very long authority. Neither is written to.

#![allow(dead_code, clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod driver;
mod engine;
#[path = "../support/pdf.rs"]
mod pdf;

use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use driver::Window;
use engine::start_program;
use tempfile::TempDir;

const STARTS: usize = 7;
const ROWS: usize = 5_000;
const PASSES: usize = 6;
/// Less than anyone takes to read a citation.
const READING: Duration = Duration::from_secs(1);

const HIGHLIGHT: &str = "one('.drawn .mark.excerpt')";
const SURVEYED: &str = "one('#queue[aria-busy=false]')";
/// Every page in view is drawn, or the citation has no source.
const SHOWN: &str = "(one('.instead article') || (one('.sheet') && all('.sheet.blank').every((sheet) => {
    const [it, view] = [sheet, one('#pages')].map((element) => element.getBoundingClientRect());
    return it.bottom <= view.top || it.top >= view.bottom;
})))";

#[tokio::main]
async fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|argument| !argument.starts_with("--")).collect();
    let [binary, run, long_run] = arguments.as_slice() else {
        return println!("To measure the window, give it BINARY RUN LONG_RUN.");
    };
    let (binary, home) = (&fs::canonicalize(binary).unwrap(), TempDir::new().unwrap());
    starting(binary, home.path(), run).await;
    moving_on(binary, home.path(), run).await;
    long_source(binary, home.path(), long_run).await;
    long_list(binary, home.path()).await;
}

async fn starting(binary: &Path, home: &Path, run: &str) {
    // Stops at a citation that has a highlight, so that each start resumes there.
    let window = start_program(binary, home, &[run]).await;
    window.until(SURVEYED).await;
    while window.value(&format!("Boolean({HIGHLIGHT})")).await == false {
        window.press("j").await;
        tokio::time::sleep(READING).await;
    }
    window.quit().await;

    let (mut empty, mut highlight) = (Vec::new(), Vec::new());
    for _ in 0..STARTS {
        for (times, arguments, shown) in [(&mut empty, &[][..], "one('.welcome')"), (&mut highlight, &[run], HIGHLIGHT)]
        {
            let window = start_program(binary, home, arguments).await;
            window.until(shown).await;
            times.push(window.launched.elapsed().as_secs_f64() * 1e3);
            window.quit().await;
        }
    }
    let (empty, highlight) = (share(&mut empty, 0.5), share(&mut highlight, 0.5));
    println!(
        "start, median of {STARTS}: empty {empty:.0} ms, first highlight {highlight:.0} ms ({:.2} times)",
        highlight / empty
    );
}

/// From the key to the frame after the next citation and its pages are there, timed inside the window.
async fn moving_on(binary: &Path, home: &Path, run: &str) {
    let window = start_program(binary, home, &[run]).await;
    window.until(SURVEYED).await;
    window.click("[data-list=brief]").await;
    window.press("\u{e011}").await;
    let count = window.value("Number(text('[data-list=brief] b').replace(',', ''))").await.as_u64().unwrap();
    let step = format!(
        "new Promise((resolve) => {{
            const [from, began] = [one('[data-citation]').dataset.citation, performance.now()];
            const look = () => {{
                const now = one('[data-citation][aria-busy=false]')?.dataset.citation;
                requestAnimationFrame(now && now !== from && {SHOWN} ? () => resolve(performance.now() - began) : look);
            }};
            document.body.dispatchEvent(new KeyboardEvent('keydown', {{key: 'j', bubbles: true}}));
            requestAnimationFrame(look);
        }})"
    );
    let mut times = Vec::new();
    for _ in 1..count.min(40) {
        tokio::time::sleep(READING).await;
        times.push(window.value(&step).await.as_f64().unwrap());
    }
    let [median, high, worst] = [0.5, 0.9, 1.0].map(|part| share(&mut times, part));
    println!(
        "next citation, {} moves: median {median:.0} ms, 90th percentile {high:.0} ms, worst {worst:.0} ms",
        times.len()
    );
    window.quit().await;
}

async fn long_source(binary: &Path, home: &Path, run: &str) {
    let window = start_program(binary, home, &[run]).await;
    // The search for excerpts is stopped, since OCR would go on for minutes beside what is measured.
    window.until(&format!("{SURVEYED} || one('[data-task=survey] .link')?.click()")).await;
    let longest = "(async () => {
        const ask = (name, given) => __TAURI_INTERNALS__.invoke('ask', {request: {name, given}});
        let longest = [0, ''];
        for (const {id} of (await ask('overview', {})).authorities) {
            const pages = await ask('source', {sourceId: id}).then((source) => source.pages.length, () => 0);
            if (pages > longest[0]) longest = [pages, id];
        }
        return longest;
    })()";
    let (pages, id): (usize, String) = serde_json::from_value(window.value(longest).await).unwrap();
    let line = format!("[data-id=\"authority:{id}\"]");
    window.click("[data-list=source]").await;
    window.value("one('#queue').scrollTo(0, 0)").await;
    window.until(&format!("one('{line}') || void one('#queue').scrollBy(0, 500)")).await;
    window.click(&line).await;
    window.until(&format!("text('.go-to').endsWith('of {pages}')")).await;
    scroll(&window, &format!("a source of {pages} pages"), "#pages", pages, SHOWN).await;
    window.quit().await;
}

async fn long_list(binary: &Path, home: &Path) {
    fs::write(home.join("source.pdf"), pdf::pdf(&["The rule applies to every case."])).unwrap();
    let rows: String = (1..=ROWS).map(|row| format!("Case {row},source.pdf,The rule applies,Claim {row}\n")).collect();
    let table = home.join("evidence.csv");
    fs::write(&table, format!("citation,source,excerpt,proposition\n{rows}")).unwrap();
    let window = start_program(binary, home, &[table.to_str().unwrap()]).await;
    window.until(SURVEYED).await;
    // Several times, to tell memory that is waiting to be collected from memory that is kept.
    for _ in 0..PASSES {
        scroll(&window, &format!("a list of {ROWS} rows"), "#queue", ROWS / 10, "true").await;
    }
    window.quit().await;
}

/// Goes from top to bottom in `steps`, waiting at each until it is `shown`, and reads the memory at each quarter.
async fn scroll(window: &Window, what: &str, scroller: &str, steps: usize, shown: &str) {
    let (began, mut memory) = (Instant::now(), Vec::new());
    for step in 0..=steps {
        let moved = format!(
            "new Promise((resolve) => {{
                one('{scroller}').scrollTop = one('{scroller}').scrollHeight * {step} / {steps};
                const look = () => ({shown} ? resolve() : requestAnimationFrame(look));
                requestAnimationFrame(() => requestAnimationFrame(look));
            }})"
        );
        window.value(&moved).await;
        if step % (steps / 4).max(1) == 0 {
            memory.push(megabytes(window).to_string());
        }
    }
    let each = began.elapsed().as_millis() / steps as u128;
    println!("scrolling {what}: {} MB at each quarter, all processes together; {each} ms a step", memory.join(", "));
}

/// Proportional set size, so that the libraries which the processes share count once.
fn megabytes(window: &Window) -> u64 {
    let kilobytes = |id: u32| {
        let summary = fs::read_to_string(format!("/proc/{id}/smaps_rollup")).ok()?;
        summary.lines().find_map(|line| line.strip_prefix("Pss:")?.trim_end_matches("kB").trim().parse::<u64>().ok())
    };
    window.processes().into_iter().filter_map(kilobytes).sum::<u64>() / 1024
}

fn share(times: &mut [f64], part: f64) -> f64 {
    times.sort_by(f64::total_cmp);
    times[((times.len() - 1) as f64 * part).round() as usize]
}
