//! Asking where to save a file.

use std::path::{Path, PathBuf};

use matter::Existing;

use crate::exports::unused;
use crate::{Desk, Pick};

/// In characters. What follows the dot of "Ames v. Bellwether" is no extension.
const LONGEST_EXTENSION: usize = 8;

impl Desk {
    /// A name that is typed with no extension gets the suggested one, since the file would not otherwise open. The
    /// dialog did not ask about that name, so a file that has it is not replaced.
    pub(crate) fn save_as(&self, title: &str, suggested: &Path) -> Option<(PathBuf, Existing)> {
        let picked = self.host.pick(title, Pick::Save { suggested })?;
        match suggested.extension().filter(|_| !has_extension(&picked)) {
            Some(extension) => {
                Some((unused(&without_final_dot(picked).with_added_extension(extension)), Existing::Keep))
            }
            None => Some((picked, Existing::Replace)),
        }
    }
}

fn has_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().as_encoded_bytes();
    extension.len() <= LONGEST_EXTENSION
        && extension.iter().all(u8::is_ascii_alphanumeric)
        && extension.first().is_some_and(u8::is_ascii_alphabetic)
}

fn without_final_dot(path: PathBuf) -> PathBuf {
    if path.extension().is_some_and(|extension| extension.is_empty()) { path.with_extension("") } else { path }
}
