//! Files are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use tempfile::TempDir;

use crate::path::written;

const PREFIX: &str = ".citelight-partial-";
const LOCK: &str = "lock";
const OLD: &str = "old-";
const ATTEMPTS: usize = 10;

#[derive(Debug, thiserror::Error)]
pub enum WriteError {
    #[error("{} already exists. Choose another name, or have it replaced.", written(.0))]
    Exists(PathBuf),
    #[error("{} is not something that Citelight wrote, so it will not be replaced. Choose another place.", written(.0))]
    NotReplaceable(PathBuf),
    #[error("{} could not be written, and nothing was changed: {}", written(path), cure(error))]
    Failed { path: PathBuf, error: io::Error },
}

impl WriteError {
    pub fn at(path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Self::Failed { path: path.to_owned(), error }
    }
}

/// Why a write failed and what to do, as the end of a sentence.
pub fn cure(error: &io::Error) -> String {
    use io::ErrorKind::*;
    match error.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => {
            "there is no room for it. Free some space, or choose another disk.".into()
        }
        ResourceBusy => {
            "another program has it open, or it is read-only. Close it there, or choose another name.".into()
        }
        PermissionDenied | ReadOnlyFilesystem => "its folder is read-only. Choose another folder.".into(),
        _ => format!("{error}. Choose another place, or try again."),
    }
}

/// What to do where the output already exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Existing {
    Keep,
    Replace,
}

impl Existing {
    pub fn replace_if(replace: bool) -> Self {
        if replace { Self::Replace } else { Self::Keep }
    }
}

/// Makes its folder if need be.
pub fn write_whole(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), WriteError> {
    check_file(path, existing)?;
    let staged = || {
        let staging = Staging::beside(path)?;
        let mut out = BufWriter::new(File::create_new(staging.new_path())?);
        write(&mut out)?;
        out.into_inner()?.sync_all().or_else(|error| if cannot_flush(&error) { Ok(()) } else { Err(error) })?;
        Ok(staging)
    };
    let staging = staged().map_err(WriteError::at(path))?;
    check_file(path, existing)?;
    rename(&staging.new_path(), path).map_err(WriteError::at(path))
}

/// Whether the drive has no way to flush, as with a Mac's SMB share. The bytes are written all the same.
fn cannot_flush(error: &io::Error) -> bool {
    const ENOTTY_AND_ENOTSUP: [Option<i32>; 2] = [Some(25), Some(45)];
    matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
        || (cfg!(target_os = "macos") && ENOTTY_AND_ENOTSUP.contains(&error.raw_os_error()))
}

/// On Windows a virus scanner or an indexer holds a new file for a moment, and Word holds one that it has open.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    const DENIED_SHARED_AND_LOCKED: [Option<i32>; 3] = [Some(5), Some(32), Some(33)];
    let is_held = |error: &io::Error| cfg!(windows) && DENIED_SHARED_AND_LOCKED.contains(&error.raw_os_error());
    while_held(|| fs::rename(from, to), is_held, Duration::from_millis(200))
}

fn while_held(
    mut attempt: impl FnMut() -> io::Result<()>,
    is_held: impl Fn(&io::Error) -> bool,
    pause: Duration,
) -> io::Result<()> {
    for _ in 0..ATTEMPTS {
        match attempt() {
            Err(error) if is_held(&error) => std::thread::sleep(pause),
            outcome => return outcome,
        }
    }
    Err(io::ErrorKind::ResourceBusy.into())
}

/// Refuses a place that [`write_whole`] would.
pub fn check_file(path: &Path, existing: Existing) -> Result<(), WriteError> {
    match path.symlink_metadata() {
        Err(_) => Ok(()),
        Ok(found) if !found.is_file() => Err(WriteError::NotReplaceable(path.to_owned())),
        Ok(_) if existing == Existing::Keep => Err(WriteError::Exists(path.to_owned())),
        Ok(_) => Ok(()),
    }
}

/// A hidden folder beside the output, on the same disk, so that finishing is a rename. Dropping it removes it.
pub struct Staging {
    /// Held while this process lives. Declared first, as Windows cannot remove an open file.
    _lock: File,
    folder: TempDir,
}

impl Staging {
    pub fn beside(output: &Path) -> io::Result<Self> {
        let output = std::path::absolute(output)?;
        let parent = output.parent().unwrap_or(&output);
        fs::create_dir_all(parent)?;
        sweep(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // Named only once it is held, lest another process sweep it away in between. A drive that has no locks keeps
        // its leftovers, since `sweep` cannot lock them either.
        let unnamed = folder.path().join("unlocked");
        let lock = File::create_new(&unnamed)?;
        if lock.try_lock().is_ok()
            && let Err(error) = fs::rename(unnamed, folder.path().join(LOCK))
        {
            tracing::warn!(%error, "an open file could not be renamed, as on some shares");
        }
        Ok(Self { _lock: lock, folder })
    }

    /// Where to build the output.
    pub fn new_path(&self) -> PathBuf {
        self.folder.path().join("new")
    }

    /// Swaps the named entries of `folder` for those under [`Staging::new_path`], or puts everything back. The last
    /// name is the first to leave and the last to arrive, so that it never stands beside the wrong others.
    pub fn replace_in(&mut self, folder: &Path, names: &[&str]) -> io::Result<()> {
        let leaving =
            names.iter().rev().map(|name| (folder.join(name), self.folder.path().join(format!("{OLD}{name}"))));
        let arriving = names.iter().map(|name| (self.new_path().join(name), folder.join(name)));
        let moves: Vec<_> = leaving.filter(|(from, _)| from.exists()).chain(arriving).collect();
        for (done, (from, to)) in moves.iter().enumerate() {
            if let Err(error) = rename(from, to) {
                let put_back = moves[..done].iter().rev().try_for_each(|(from, to)| rename(to, from));
                return Err(if put_back.is_ok() { error } else { self.keep(&error) });
            }
        }
        Ok(())
    }

    /// For when it holds the only copy of what was there before.
    fn keep(&mut self, error: &io::Error) -> io::Error {
        self.folder.disable_cleanup(true);
        io::Error::other(format!("{error}. What was there before is now in {}", written(self.folder.path())))
    }
}

fn is_old(entry: &fs::DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(OLD.as_bytes())
}

pub fn is_staging(entry: &fs::DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes()) && entry.file_type().is_ok_and(|it| it.is_dir())
}

/// Removes what a killed process left behind, unless it was replacing something. Failing to is no reason to stop.
fn sweep(parent: &Path) {
    for leftover in fs::read_dir(parent).into_iter().flatten().flatten().filter(is_staging) {
        let lock = leftover.path().join(LOCK);
        let is_abandoned = lock.is_file() && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok());
        let holds_the_old = || fs::read_dir(leftover.path()).into_iter().flatten().flatten().any(|it| is_old(&it));
        if is_abandoned
            && !holds_the_old()
            && let Err(error) = fs::remove_dir_all(leftover.path())
        {
            tracing::warn!(%error, "an unfinished output could not be removed");
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(folder: &Path) -> Vec<String> {
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    #[test]
    fn a_full_disk_leaves_the_old_file_and_nothing_else() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("report.html");
        fs::write(&path, "old").unwrap();
        let fills_the_disk =
            |out: &mut dyn Write| out.write_all(&[0; 100_000]).and(Err(io::ErrorKind::StorageFull.into()));
        let error = write_whole(&path, Existing::Replace, fills_the_disk).unwrap_err();
        assert!(error.to_string().contains("Free some space"), "{error}");
        assert_eq!(
            (fs::read_to_string(&path).unwrap(), names(folder.path())),
            ("old".into(), vec!["report.html".into()])
        );
    }

    #[test]
    fn a_rename_that_is_held_up_is_tried_again_and_then_explained() {
        let held_for = |mut times: usize| {
            let attempt = move || match times.checked_sub(1) {
                Some(left) => {
                    times = left;
                    Err(io::ErrorKind::PermissionDenied.into())
                }
                None => Ok(()),
            };
            while_held(attempt, |_| true, Duration::ZERO)
        };
        assert!(held_for(ATTEMPTS - 1).is_ok());
        assert!(cure(&held_for(ATTEMPTS).unwrap_err()).contains("another program has it open"));
    }

    #[test]
    fn a_file_that_appears_meanwhile_is_kept() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("report.html");
        let result = write_whole(&path, Existing::Keep, |_| fs::write(&path, "theirs"));
        assert!(matches!(result, Err(WriteError::Exists(_))));
        assert_eq!(fs::read_to_string(&path).unwrap(), "theirs");
    }

    #[test]
    fn a_dead_writers_leftovers_are_swept_and_a_live_ones_are_not() {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("report.html");
        let live = Staging::beside(&path).unwrap();
        let dead = Staging::beside(&path).unwrap().folder.keep();
        let interrupted = Staging::beside(&path).unwrap();
        fs::write(interrupted.folder.path().join("old-captures.json"), "the only copy").unwrap();
        let interrupted = { interrupted }.folder.keep();
        write_whole(&path, Existing::Keep, |out| out.write_all(b"new")).unwrap();
        assert!(live.folder.path().exists() && !dead.exists() && interrupted.exists());
    }

    #[test]
    fn a_failed_swap_puts_the_old_entries_back() {
        let folder = TempDir::new().unwrap();
        let mut staging = Staging::beside(&folder.path().join("a")).unwrap();
        fs::create_dir(staging.new_path()).unwrap();
        fs::write(staging.new_path().join("a"), "new").unwrap();
        for name in ["a", "b"] {
            fs::write(folder.path().join(name), "old").unwrap();
        }
        assert!(staging.replace_in(folder.path(), &["a", "b"]).is_err());
        assert_eq!(["a", "b"].map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), ["old", "old"]);
    }
}
