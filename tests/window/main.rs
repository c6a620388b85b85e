//! The real window, end to end. These need a display and WebKitWebDriver: `scripts/test` provides both.

#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod briefs;
mod changes;
mod counts;
mod desk;
mod driver;
mod engine;
mod entries;
mod faults;
mod finding;
mod handouts;
mod layout;
mod notes;
mod paging;
mod pinning;
mod reading;
mod review;
mod scans;
mod settings;
mod signing;
#[path = "../support/mod.rs"]
mod support;
mod tables;
mod undoing;
mod withholding;
