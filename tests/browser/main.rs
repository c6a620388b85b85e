//! The interface in Chromium, which is what draws it on Windows: the window's main trips, and checks of its own.
//!
//! It needs ChromeDriver, and the `loopback-host` example, which `cargo test` builds unless it is given `--test`.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod accessibility;
#[path = "../window/briefs.rs"]
mod briefs;
#[path = "../window/desk.rs"]
#[allow(dead_code, reason = "some steps belong to trips that only the real window makes")]
mod desk;
#[path = "../window/driver.rs"]
mod driver;
mod engine;
mod keyboard;
#[path = "../window/layout.rs"]
mod layout;
mod native;
#[path = "../window/pinning.rs"]
mod pinning;
#[path = "../window/review.rs"]
mod review;
#[path = "../window/settings.rs"]
mod settings;
#[path = "../window/signing.rs"]
mod signing;
#[path = "../support/mod.rs"]
mod support;
