use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Once;

use super::Ran;

const NPM: &str = if cfg!(windows) { "npm.cmd" } else { "npm" };

/// The folder of the tests' own npm packages, once they are installed.
pub fn node_package() -> PathBuf {
    static INSTALL: Once = Once::new();
    let package = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/support/node");
    INSTALL.call_once(|| {
        if !package.join("node_modules/.package-lock.json").exists() {
            Ran::from(Command::new(NPM).arg("ci").current_dir(&package).output().unwrap()).exits(0);
        }
    });
    package
}
