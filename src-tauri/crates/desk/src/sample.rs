//! The sample matter, carried in the program and copied out so that it can take a review.

use std::fs;
use std::path::{Path, PathBuf};

use matter::Existing;

use crate::Result;

const FILES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/sample.rs"));

/// The same brief in Word, to be checked by itself.
pub(crate) const BRIEF: &str = "Opposition (fictional).docx";

/// Restores any file that is missing or changed, and leaves the review of it alone.
pub(crate) fn unpack(data: &Path) -> Result<PathBuf> {
    let folder = data.join("Sample matter");
    for (name, bytes) in FILES {
        let path = folder.join(name);
        if !fs::read(&path).is_ok_and(|found| found == *bytes) {
            matter::write_whole(&path, Existing::Replace, |out| out.write_all(bytes))?;
        }
    }
    Ok(folder)
}
