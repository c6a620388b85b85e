//! The local log, for failures that are not worth a message. It never holds a source's, a brief's or a note's words.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use files::limits::MEGABYTE;

/// Past this length it becomes the one older log that is kept.
const LONGEST: u64 = MEGABYTE;

pub fn path() -> Option<PathBuf> {
    let usual = || Some(dirs::data_local_dir()?.join("citelight").join("citelight.log"));
    std::env::var_os("CITELIGHT_LOG").map(PathBuf::from).or_else(usual)
}

/// Makes no file until there is something to say.
pub fn start() {
    let Some(path) = path() else { return };
    // If the log itself cannot be written, there is nowhere left to say so.
    let writer = move || open(&path).map_or_else(|_| Box::new(io::sink()) as Box<dyn Write>, |file| Box::new(file));
    let log = tracing_subscriber::fmt().with_max_level(tracing::Level::WARN).with_writer(writer);
    if let Err(error) = log.try_init() {
        tracing::warn!(%error, "the log was started twice");
    }
    // On Windows the window has no terminal. Only the place is logged, since a panic's message may quote a source.
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        tracing::error!(at = panic.location().map(ToString::to_string), "Citelight met a fault of its own");
        usual(panic);
    }));
}

fn open(path: &Path) -> io::Result<File> {
    fs::create_dir_all(files::path::parent(path))?;
    if path.metadata().is_ok_and(|file| file.len() > LONGEST) {
        fs::rename(path, path.with_extension("old.log"))?;
    }
    File::options().create(true).append(true).open(path)
}
