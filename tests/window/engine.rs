//! Starts the real window, which WebKit draws here.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::driver::{Window, at_home};

pub async fn start(home: &Path, arguments: &[&str]) -> Window {
    start_program(Path::new(env!("CARGO_BIN_EXE_citelight-desktop")), home, arguments).await
}

pub async fn start_program(program: &Path, home: &Path, arguments: &[&str]) -> Window {
    // The key to the display is in the real home unless it has been named.
    let key =
        std::env::var_os("XAUTHORITY").map(PathBuf::from).or(std::env::home_dir().map(|it| it.join(".Xauthority")));
    let mut driver = at_home("WebKitWebDriver", home);
    driver
        .envs(key.map(|key| ("XAUTHORITY", key)))
        .env("TAURI_WEBVIEW_AUTOMATION", "true")
        .env("WEBKIT_DISABLE_COMPOSITING_MODE", "1")
        .env("NO_AT_BRIDGE", "1");
    Window::driven_by(driver, json!({"webkitgtk:browserOptions": {"binary": program, "args": arguments}}), Vec::new())
        .await
}
