//! Writes the marked brief, the fixes, the sign-off and the binder.

use std::io::{self, Write};
use std::path::Path;

use export::{Handout, Named};
use files::SourceFile;
use model::Origin;

use crate::{Error, Existing, ExportFormat, ExportOptions, ExportSummary, Matter, Watch};

impl Matter {
    /// Whether a citator covers it. Only in a brief that Citelight read is a record paper known for what it is.
    pub fn is_law(&self, authority: &crate::CitedAuthority) -> bool {
        authority.kind != cites::Kind::Record || !self.contents().origin.is_brief()
    }

    pub(crate) fn export_handout(
        &self,
        path: &Path,
        existing: Existing,
        options: &ExportOptions,
        watch: &Watch,
    ) -> Result<ExportSummary, Error> {
        self.check_exportable(options)?;
        let snapshot = self.snapshot(options, watch)?;
        let handout = Handout::new(&snapshot, options, |citation| {
            let authority = self.cited().of(citation)?;
            Some(Named {
                title: authority.title(),
                is_case: authority.kind == cites::Kind::Case,
                is_law: self.is_law(authority),
            })
        })?;
        // The file is given up on any failure, and the failure is then told as itself.
        let mut outcome = Err(Error::Cancelled);
        let written = self.write_file(path, existing, |out| {
            outcome = self
                .write_handout(options.format, &handout, watch, out)
                .and_then(|summary| if watch.is_cancelled() { Err(Error::Cancelled) } else { Ok(summary) });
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

    fn write_handout(
        &self,
        format: ExportFormat,
        handout: &Handout,
        watch: &Watch,
        out: &mut dyn Write,
    ) -> Result<ExportSummary, Error> {
        let (bytes, summary) = match format {
            ExportFormat::Marked => self.marked(handout)?,
            ExportFormat::Fixes => {
                let (fixes, summary) = handout.fixes();
                (fixes.docx()?, summary)
            }
            ExportFormat::Signoff => {
                let draft = self.draft_file()?;
                let draft = draft.as_ref().map(|file| (file.file_name(), file.fingerprint()));
                let (signoff, summary) = handout.signoff(self.scope(), draft);
                (signoff.pdf()?, summary)
            }
            _ => return self.write_binder(handout, watch, out),
        };
        out.write_all(&bytes).map_err(papers::Error::Write)?;
        Ok(summary)
    }

    /// The brief's file, or the table's.
    fn draft_file(&self) -> Result<Option<SourceFile>, Error> {
        match &self.contents().origin {
            Origin::Table { file_name, .. } => {
                let file = self.run.shelf().folder().read(file_name).map_err(Error::of_source)?;
                self.require_as_opened().map(|()| Some(file))
            }
            _ => self.brief_file(),
        }
    }
}
