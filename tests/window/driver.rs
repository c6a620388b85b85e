//! The interface, driven by WebDriver: in the real window, or in Chromium. The benchmark uses it too.

use std::ffi::OsStr;
use std::net::{TcpListener, TcpStream};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use fantoccini::actions::{InputSource, KeyAction, KeyActions, MOUSE_BUTTON_LEFT, MouseActions, PointerAction};
use fantoccini::{Client, ClientBuilder, Locator};
use hyper_util::client::legacy::connect::HttpConnector;
use serde_json::{Value, json};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);
const BETWEEN_LOOKS: Duration = Duration::from_millis(25);

/// Scripts may use `all(css)`, `one(css)` and `text(css)`.
const PRELUDE: &str = "const all = (css) => [...document.querySelectorAll(css)], one = (css) => all(css)[0], \
                       text = (css) => all(css).map((it) => it.textContent).join('\\n');";

pub struct Window {
    pub client: Client,
    /// The driver, and whatever else was started for this window.
    started: Vec<Stopped>,
    /// When the driver was asked to start the app.
    #[allow(dead_code, reason = "only the benchmark reads it")]
    pub launched: Instant,
}

/// A command with `home` for all of the user's folders, so that nothing is shared with another run.
pub fn at_home(program: impl AsRef<OsStr>, home: &Path) -> Command {
    let folders = ["CONFIG", "DATA", "CACHE"].map(|kind| (format!("XDG_{kind}_HOME"), home.join(kind.to_lowercase())));
    let mut command = Command::new(program);
    command.envs(folders).env("HOME", home).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

impl Window {
    /// Starts a WebDriver, and has it open what `capabilities` describe. What was `started` before ends with the window.
    pub async fn driven_by(mut driver: Command, capabilities: Value, mut started: Vec<Stopped>) -> Self {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let process = driver.arg(format!("--port={port}")).spawn();
        started.push(Stopped(process.expect("the WebDriver is not installed; scripts/test installs it")));
        wait_for("the WebDriver listens", || TcpStream::connect(("127.0.0.1", port)).is_ok()).await;

        let launched = Instant::now();
        let mut builder = ClientBuilder::new(HttpConnector::new());
        let address = format!("http://127.0.0.1:{port}");
        let session = builder.capabilities(serde_json::from_value(capabilities).unwrap()).connect(&address);
        let client =
            tokio::time::timeout(PATIENCE, session).await.expect("no window opened; is there a display?").unwrap();
        Self { client, started, launched }
    }

    /// The value of a JavaScript expression. A promise is awaited.
    pub async fn value(&self, expression: &str) -> Value {
        self.try_value(expression).await.unwrap()
    }

    async fn try_value(&self, expression: &str) -> Result<Value, fantoccini::error::CmdError> {
        self.client.execute(&format!("{PRELUDE} return {expression};"), Vec::new()).await
    }

    /// Waits until the expression is true, and if it never is, fails with what the window shows.
    pub async fn until(&self, condition: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !self.try_value(&format!("Boolean({condition})")).await.is_ok_and(|holds| holds == true) {
            if Instant::now() > deadline {
                panic!("never true: {condition}\n{}", self.value("document.body.innerText").await.as_str().unwrap());
            }
            tokio::time::sleep(BETWEEN_LOOKS).await;
        }
    }

    pub async fn shows(&self, css: &str, words: &str) {
        self.until(&format!("text({}).includes({})", json!(css), json!(words))).await;
    }

    pub async fn click(&self, css: &str) {
        self.until(&format!("one({})?.matches(':not(:disabled)')", json!(css))).await;
        // WebDriver does not scroll to an element that is partly in view, though its middle is not.
        self.value(&format!("one({}).scrollIntoView({{block: 'nearest'}})", json!(css))).await;
        self.client.find(Locator::Css(css)).await.unwrap().click().await.unwrap();
    }

    /// Presses each key in turn, wherever the focus is.
    pub async fn press(&self, keys: &str) {
        let strokes = keys.chars().flat_map(|value| [KeyAction::Down { value }, KeyAction::Up { value }]);
        self.client.perform_actions(strokes.fold(KeyActions::new("keys".into()), KeyActions::then)).await.unwrap();
    }

    pub async fn press_with(&self, held: char, value: char) {
        let strokes = [
            KeyAction::Down { value: held },
            KeyAction::Down { value },
            KeyAction::Up { value },
            KeyAction::Up { value: held },
        ];
        self.client
            .perform_actions(strokes.into_iter().fold(KeyActions::new("keys".into()), KeyActions::then))
            .await
            .unwrap();
    }

    /// Types into a field once it has the focus.
    pub async fn fill(&self, css: &str, words: &str) {
        self.until(&format!("document.activeElement.matches({})", json!(css))).await;
        self.press(words).await;
    }

    /// `points` is an expression for `[x, y, x, y]` in the window.
    pub async fn drag(&self, points: &str) {
        self.drag_and_hold(points).await;
        self.release().await;
    }

    pub async fn drag_and_hold(&self, points: &str) {
        let [from_x, from_y, to_x, to_y]: [f64; 4] = serde_json::from_value(self.value(points).await).unwrap();
        self.point([move_to(from_x, from_y), PointerAction::Down { button: MOUSE_BUTTON_LEFT }, move_to(to_x, to_y)])
            .await;
    }

    pub async fn release(&self) {
        self.point([PointerAction::Up { button: MOUSE_BUTTON_LEFT }]).await;
    }

    /// A double or triple click where the element now is, whatever comes to stand there meanwhile.
    pub async fn clicks(&self, css: &str, times: usize, apart: Duration) {
        self.until(&format!("one({})?.matches(':not(:disabled)')", json!(css))).await;
        let middle = format!(
            "((it) => [it.x + it.width / 2, it.y + it.height / 2])(one({}).getBoundingClientRect())",
            json!(css)
        );
        let [x, y]: [f64; 2] = serde_json::from_value(self.value(&middle).await).unwrap();
        let button = MOUSE_BUTTON_LEFT;
        let click = |_| {
            [PointerAction::Down { button }, PointerAction::Up { button }, PointerAction::Pause { duration: apart }]
        };
        self.point([move_to(x, y)].into_iter().chain((0..times).flat_map(click))).await;
    }

    async fn point(&self, steps: impl IntoIterator<Item = PointerAction>) {
        let actions = steps.into_iter().fold(MouseActions::new("mouse".into()), MouseActions::then);
        self.client.perform_actions(actions).await.unwrap();
    }

    pub async fn resize(&self, width: u32, height: u32) {
        self.client.set_window_size(width, height).await.unwrap();
        self.until(&format!("innerWidth === {width} && innerHeight <= {height}")).await;
    }

    /// The heading in the window's one frame, once it has one.
    pub async fn framed_heading(&self) -> String {
        self.client.enter_frame(0).await.unwrap();
        let heading = self.client.wait().at_most(PATIENCE).for_element(Locator::Css("h1")).await.unwrap();
        let text = heading.text().await.unwrap();
        self.client.enter_parent_frame().await.unwrap();
        text
    }

    /// The text and ink colour of an element in the window's one frame.
    pub async fn framed_ink(&self, css: &str) -> (String, String) {
        self.client.enter_frame(0).await.unwrap();
        let element = self.client.wait().at_most(PATIENCE).for_element(Locator::Css(css)).await.unwrap();
        let ink = (element.text().await.unwrap(), element.css_value("color").await.unwrap());
        self.client.enter_parent_frame().await.unwrap();
        ink
    }

    /// The app and every process under it: the web view's and the workers.
    pub fn processes(&self) -> Vec<u32> {
        self.started.iter().flat_map(|process| descendants(process.0.id())).collect()
    }

    pub async fn quit(self) {
        let processes = self.processes();
        self.client.clone().close().await.unwrap();
        drop(self);
        let runs =
            |id: &u32| std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| !stat.contains(") Z "));
        wait_for("no process outlives the window", || !processes.iter().any(runs)).await;
    }
}

fn move_to(x: f64, y: f64) -> PointerAction {
    PointerAction::MoveTo { duration: None, x: x.round(), y: y.round() }
}

pub async fn wait_for(what: &str, holds: impl Fn() -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !holds() {
        assert!(Instant::now() < deadline, "never true: {what}");
        tokio::time::sleep(BETWEEN_LOOKS).await;
    }
}

/// Ends a process and those that it started, even when a test fails.
pub struct Stopped(pub Child);

impl Drop for Stopped {
    fn drop(&mut self) {
        for id in children(self.0.id()) {
            let _ = Command::new("sh").args(["-c", &format!("kill {id}")]).stderr(Stdio::null()).status();
        }
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn children(parent: u32) -> Vec<u32> {
    let parent_of = |id: &u32| {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        status.lines().find_map(|line| line.strip_prefix("PPid:")?.trim().parse().ok())
    };
    let ids =
        std::fs::read_dir("/proc").unwrap().flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    ids.filter(|id| parent_of(id) == Some(parent)).collect()
}

fn descendants(parent: u32) -> Vec<u32> {
    children(parent).into_iter().flat_map(|child| [vec![child], descendants(child)].concat()).collect()
}
