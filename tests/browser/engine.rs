//! Starts the loopback host, and Chromium on it, under the addresses that WebView2 uses.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::process::Stdio;

use serde_json::json;

use crate::driver::{Stopped, Window, at_home};

pub async fn start(home: &Path, arguments: &[&str]) -> Window {
    start_with(home, arguments, &[]).await
}

pub async fn start_with(home: &Path, arguments: &[&str], switches: &[&str]) -> Window {
    let program = Path::new(env!("CARGO_BIN_EXE_citelight")).with_file_name("examples").join("loopback-host");
    let host = at_home(program, home).args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
    let mut host = Stopped(host.expect("the host is not built; run: cargo build --workspace --examples"));
    let address = BufReader::new(host.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();

    // No other name resolves, so nothing leaves this machine.
    let names = format!("--host-resolver-rules=MAP *.localhost {address}, MAP * ~NOTFOUND");
    let mut switches =
        [&["--headless", "--disable-gpu", "--no-proxy-server", "--disable-component-update", &names], switches]
            .concat();
    // Chromium cannot start its sandbox as root.
    if home.metadata().unwrap().uid() == 0 {
        switches.push("--no-sandbox");
    }
    let capabilities = json!({"goog:chromeOptions": {"args": switches}});
    let window = Window::driven_by(at_home("chromedriver", home), capabilities, vec![host]).await;
    window.client.goto("http://tauri.localhost/").await.unwrap();
    window.resize(1440, 900).await;
    window
}
