//! Finds Tesseract and starts it.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::DPI;
use crate::child::{Owned, quiet};

/// A window started from the Finder or the Start menu does not have these on its PATH.
const USUAL_PLACES: [&str; 3] =
    ["/opt/homebrew/bin/tesseract", "/usr/local/bin/tesseract", r"C:\Program Files\Tesseract-OCR\tesseract.exe"];
/// Where the installers for Windows and for macOS put its English data, from the programs' folder.
const CARRIED_DATA: [&str; 2] = ["tessdata", "../Resources/tessdata"];

/// Waiting for a PNG on its input. A `chosen` program is the only one tried.
pub(super) fn start(chosen: Option<&Path>) -> Option<Owned> {
    let commands = match chosen {
        Some(program) => vec![quiet(program.to_owned())],
        None => {
            let usual = USUAL_PLACES.into_iter().map(PathBuf::from).filter(|place| place.is_absolute());
            carried().into_iter().chain([quiet("tesseract".into())]).chain(usual.map(quiet)).collect()
        }
    };
    for mut command in commands {
        // Pages are read side by side, and Tesseract's own threads would only fight them for the cores.
        command.args(["stdin", "stdout", "--dpi", &DPI.to_string()]).env("OMP_THREAD_LIMIT", "1");
        // The `tsv` configuration file is missing from some installations.
        command.args(["-c", "tessedit_create_tsv=1"]);
        match Owned::start(&mut command) {
            Ok(process) => return Some(process),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {}
            Err(error) => tracing::warn!(%error, "a copy of Tesseract would not start"),
        }
    }
    None
}

/// The copy that an installer put beside this program.
fn carried() -> Option<Command> {
    let own = env::current_exe().ok()?;
    let mut places = CARRIED_DATA.into_iter().map(|place| own.with_file_name(place));
    let data = places.find(|data| data.join("eng.traineddata").is_file())?;
    let mut command = quiet(own.with_file_name(format!("tesseract{}", env::consts::EXE_SUFFIX)));
    // On Windows it cannot open a path with letters outside the system's code page, as a user's name may have.
    command.current_dir(data).args(["--tessdata-dir", "."]);
    Some(command)
}
