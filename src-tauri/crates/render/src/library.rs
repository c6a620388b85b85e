//! PDFium travels inside the executable, since `cargo install` installs nothing else, and is unpacked to be loaded.

use std::env::consts::{ARCH, DLL_SUFFIX};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::{NamedTempFile, TempDir};

static PDFIUM: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/pdfium"));

pub(crate) struct Library {
    pub path: PathBuf,
    /// Where the user has no cache folder that can be written, a private one that goes with the process.
    _scratch: Option<TempDir>,
}

impl Library {
    pub fn unpack() -> io::Result<Self> {
        if let Some(path) = dirs::cache_dir().and_then(|cache| unpack_in(&cache.join("citelight")).ok()) {
            return Ok(Self { path, _scratch: None });
        }
        let scratch = TempDir::new_in(env::temp_dir())?;
        Ok(Self { path: unpack_in(scratch.path())?, _scratch: Some(scratch) })
    }
}

/// A copy already there is used only if every byte is right.
fn unpack_in(folder: &Path) -> io::Result<PathBuf> {
    let path = folder.join(format!("pdfium-{}-{ARCH}{DLL_SUFFIX}", crate::PDFIUM_VERSION));
    let is_intact = || fs::read(&path).is_ok_and(|bytes| bytes == PDFIUM);
    if !is_intact() {
        fs::create_dir_all(folder)?;
        let mut file = NamedTempFile::new_in(folder)?;
        file.write_all(PDFIUM)?;
        // Windows refuses to replace a library that another Citelight has just unpacked and loaded.
        file.persist(&path).map(drop).or_else(|failure| if is_intact() { Ok(()) } else { Err(failure.error) })?;
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_altered_copy_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = super::unpack_in(folder.path()).unwrap();
        let (last, most) = super::PDFIUM.split_last().unwrap();
        for altered in [most.to_vec(), [most, &[!last]].concat(), [super::PDFIUM, b"more"].concat()] {
            std::fs::write(&path, altered).unwrap();
            assert!(std::fs::read(super::unpack_in(folder.path()).unwrap()).unwrap() == super::PDFIUM);
        }
    }
}
