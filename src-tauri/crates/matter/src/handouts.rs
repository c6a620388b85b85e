//! Writes the marked brief, the fixes, the sign-off and the binder.

use std::io::{self, Write};
use std::path::Path;

use export::Handout;

use crate::{Error, Existing, ExportOptions, ExportSummary, Matter, Watch};

impl Matter {
    pub(crate) fn export_handout(
        &self,
        path: &Path,
        existing: Existing,
        options: &ExportOptions,
        watch: &Watch,
    ) -> Result<ExportSummary, Error> {
        self.check_exportable(options)?;
        let snapshot = self.snapshot(options, watch)?;
        let handout = Handout::new(&snapshot, options)?;
        let write = |out: &mut dyn Write| self.write_binder(&handout, watch, out);
        // The file is given up on any failure, and the failure is then told as itself.
        let mut outcome = Err(Error::Cancelled);
        let written = self.write_file(path, existing, |out| {
            outcome =
                write(out).and_then(|summary| if watch.is_cancelled() { Err(Error::Cancelled) } else { Ok(summary) });
            match &outcome {
                Ok(_) => Ok(()),
                Err(Error::Paper(papers::Error::Write(error))) => Err(io::Error::new(error.kind(), error.to_string())),
                Err(_) => Err(io::ErrorKind::Interrupted.into()),
            }
        });
        match written {
            Err(Error::Write { error, .. }) if error.kind() == io::ErrorKind::Interrupted => outcome,
            written => written.and(outcome),
        }
    }
}
