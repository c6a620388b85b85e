//! No output is written over a file of the run.

use std::io::{self, Write};
use std::path::Path;

use files::path::resolved;
use files::write::check_file;

use crate::{Error, Existing, Matter};

impl Matter {
    /// Refuses a place that [`Matter::write_file`] would. Call it before long work, so that the refusal comes at once.
    pub fn check_output(&self, path: &Path, existing: Existing) -> Result<(), Error> {
        self.check_not_own(path)?;
        Ok(check_file(path, existing)?)
    }

    pub fn write_file(
        &self,
        path: &Path,
        existing: Existing,
        write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<(), Error> {
        self.check_not_own(path)?;
        write_whole(path, existing, write)
    }

    pub(crate) fn check_not_own(&self, path: &Path) -> Result<(), Error> {
        let reviews = [self.review_path(), self.run.root().join(review::FILE_NAME)];
        let is_review = reviews.iter().any(|review| resolved(review) == resolved(path));
        if is_review || self.run.owns(path) { Err(Error::RunsOwnFile(path.to_owned())) } else { Ok(()) }
    }
}

/// Writes a file that belongs to no run, making its folder if need be.
pub fn write_whole(
    path: &Path,
    existing: Existing,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), Error> {
    Ok(files::write::write_whole(path, existing, write)?)
}
