//! A user with a home folder of their own, and the steps that they take at the desk.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;
use tempfile::TempDir;
use tokio::sync::{Semaphore, SemaphorePermit};

use crate::driver::Window;

pub const ENTER: &str = "\u{e007}";
pub const ESCAPE: &str = "\u{e00c}";
pub const CONTROL: char = '\u{e009}';
pub const SHIFT: char = '\u{e008}';
pub const LEFT: char = '\u{e012}';
pub const RIGHT: char = '\u{e014}';

/// The windows share one display, and so one keyboard focus.
static DISPLAY: Semaphore = Semaphore::const_new(1);

pub struct User {
    home: TempDir,
    _turn: SemaphorePermit<'static>,
}

impl User {
    /// Has never started Citelight.
    pub async fn new() -> Self {
        Self { _turn: DISPLAY.acquire().await.unwrap(), home: TempDir::new().unwrap() }
    }

    /// Has already given a name.
    pub async fn named() -> Self {
        let user = Self::new().await;
        let folder = user.path("config/citelight");
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("settings.json"), json!({"preferences": {"reviewer": "Reviewer"}}).to_string()).unwrap();
        user
    }

    pub fn path(&self, within: &str) -> PathBuf {
        self.home.path().join(within)
    }

    pub async fn starts(&self, arguments: &[&str]) -> Window {
        crate::engine::start(self.home.path(), arguments).await
    }

    pub async fn opens(&self, run: &Path) -> Window {
        let window = self.starts(&[run.to_str().unwrap()]).await;
        window.surveyed().await;
        window
    }

    pub async fn opens_sample(&self) -> Window {
        let window = self.starts(&["--sample"]).await;
        window.surveyed().await;
        window
    }
}

/// The evidence ID of a row in the sample's README.
pub fn sample(row: &str) -> String {
    format!("ccv2:sample:{row}")
}

impl Window {
    /// Waits until every excerpt has been sought, after which the list no longer moves.
    pub async fn surveyed(&self) {
        self.until("one('#queue[aria-busy=false]')").await;
    }

    /// Leaves time for a write that should not happen to show itself, and then counts the verdicts.
    pub async fn has_only_reviewed(&self, count: usize) {
        self.until(&format!("parseInt(text('#reviewed')) >= {count}")).await;
        tokio::time::sleep(Duration::from_millis(700)).await;
        assert_eq!(self.value("parseInt(text('#reviewed'))").await, count);
    }

    /// How many lines the open citation's history has.
    pub async fn entries(&self) -> u64 {
        self.value("Number(all('.fold summary .quiet').at(-1).textContent)").await.as_u64().unwrap()
    }

    /// Waits until the citation is showing, page and all.
    pub async fn is_on(&self, id: &str) {
        self.until(&format!("one('[data-citation=\"{id}\"][aria-busy=false]')")).await;
    }

    /// Opens a citation from the list of all of them, scrolling down to it.
    pub async fn goes_to(&self, id: &str) {
        self.click("[data-list=brief]").await;
        // The lines follow the scroll by a frame.
        self.value("one('#queue').scrollTo(0, 0), new Promise((on) => requestAnimationFrame(() => setTimeout(on)))")
            .await;
        let line = format!("[data-id=\"{id}\"]");
        self.until(&format!("one('{line}') || void one('#queue').scrollBy(0, 68)")).await;
        self.click(&line).await;
        self.is_on(id).await;
    }

    pub async fn goes_to_page(&self, typed: &str) {
        self.press("g").await;
        self.fill("#go-to", &format!("{typed}{ENTER}")).await;
    }

    pub async fn page_box_says(&self, label: &str) {
        self.until(&format!("one('#go-to').value === {}", json!(label))).await;
    }

    /// Drags between two points of a page, each `[x, y]` in the page's own units.
    pub async fn drags_on(&self, page: u32, [x1, y1]: [u32; 2], [x2, y2]: [u32; 2]) {
        let sheet = format!("one('.drawn[data-page=\"{page}\"]')");
        self.until(&sheet).await;
        self.drag(&format!(
            "(({{x, y}}, scale) => [x + {x1} * scale, y + {y1} * scale, x + {x2} * scale, y + {y2} * scale])\
             ({sheet}.getBoundingClientRect(), {sheet}.dataset.scale)"
        ))
        .await;
    }

    /// Waits until a mark of this kind is in view, on a drawn page.
    pub async fn sees_mark(&self, kind: &str, page: u32) {
        self.until(&format!(
            "all('.drawn[data-page=\"{page}\"] .mark.{kind}').some((mark) => {{
                const [it, view] = [mark, one('#pages')].map((element) => element.getBoundingClientRect());
                return it.top >= view.top && it.bottom <= view.bottom;
            }})"
        ))
        .await;
    }
}
