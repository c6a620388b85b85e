//! Takes the snapshot that an export is made from.

use std::path::Path;

use export::verify::{Captured, EVERY_MATCH, ExportedFolder, ExportedReport};
use export::{CaptureFolder, Examined, Output, Permissions, Snapshot};
use model::counted;

use crate::{
    Accepted, CaptureSummary, Error, Existing, ExportFormat, ExportOptions, ExportPlan, ExportSummary, Images, Matter,
    Verification, Watch,
};

impl Matter {
    pub fn export(
        &self,
        path: &Path,
        existing: Existing,
        options: &ExportOptions,
        watch: &Watch,
    ) -> Result<ExportSummary, Error> {
        self.check_output(path, existing)?;
        self.check_extension(path, options.format)?;
        let mut summary = if options.format.is_handout() {
            self.export_handout(path, existing, options, watch)?
        } else {
            let output = self.prepare(options, watch)?;
            self.write_file(path, existing, |out| output.write(out))?;
            output.summary
        };
        let removed = self.histories().removed().len();
        if removed > 0 && options.format != ExportFormat::Template {
            let citations = counted(removed, "reviewed citation is", "reviewed citations are");
            summary.message += &format!(" {citations} no longer in the brief or table, and so not in the export.");
        }
        Ok(summary)
    }

    /// What to tell whoever is about to send a report or a chart.
    pub fn missing_verdicts(&self) -> Vec<String> {
        let (tally, mut lines) = (self.tally(), Vec::new());
        if tally.out_of_date > 0 {
            lines.push(counted(
                tally.out_of_date,
                "verdict is out of date, because its citation or source has changed, and is not counted",
                "verdicts are out of date, because their citations or sources have changed, and are not counted",
            ));
        }
        let unreviewed = tally.citations - tally.reviewed - tally.out_of_date;
        if unreviewed > 0 {
            lines.push(counted(unreviewed, "citation has no verdict yet", "citations have no verdict yet"));
        }
        lines
    }

    /// That of the file which [`Matter::export`] would write, or else why this matter has no such export.
    pub fn export_extension(&self, format: ExportFormat) -> Result<&'static str, Error> {
        Ok(if format == ExportFormat::Marked { self.markable()?.extension() } else { format.extension() })
    }

    fn check_extension(&self, path: &Path, format: ExportFormat) -> Result<(), Error> {
        let (given, wanted) = (path.extension().unwrap_or_default(), self.export_extension(format)?);
        let is_among = |kinds: &[&str]| kinds.iter().any(|kind| *kind != wanted && given.eq_ignore_ascii_case(kind));
        match format.is_handout() {
            true if is_among(&["pdf", "doc", "docx", "rtf", "html", "htm", "md", "txt"]) => {
                Err(Error::WrongExtension(path.to_owned(), wanted))
            }
            false if is_among(&["pdf", "doc", "docx"]) => Err(Error::WouldNotOpen(path.to_owned())),
            _ => Ok(()),
        }
    }

    /// What [`Matter::export`] would write.
    pub fn export_preview(&self, options: &ExportOptions, watch: &Watch) -> Result<String, Error> {
        if options.format.is_handout() {
            return Err(Error::Refused("A Word or PDF file has no preview. Export it, and open it.".into()));
        }
        let mut bytes = Vec::new();
        self.prepare(options, watch)?.write(&mut bytes).map_err(Error::writing(Path::new("The preview")))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Seeks and draws nothing. Its cautions are whole only after [`Matter::look_for_hidden`].
    pub fn export_plan(&self, options: &ExportOptions) -> ExportPlan {
        let unmatched = self.contents().citations().filter(|citation| citation.source().is_err());
        let loose_images = unmatched.map(|citation| self.known_standing(citation).images.len()).sum();
        ExportPlan::new(self.contents(), options, &self.permissions(options), loose_images, &self.known_concealed())
    }

    /// Writes `captures.json` and `images` into `folder`, making it if need be. `accepted` adds to the review's own
    /// acceptances.
    pub fn capture_to(
        &self,
        folder: &Path,
        existing: Existing,
        accepted: Accepted,
        watch: &Watch,
    ) -> Result<CaptureSummary, Error> {
        self.check_not_own(folder)?;
        self.refresh()?;
        let output = CaptureFolder::begin(folder, existing)?;
        let saved = self.each_exhibit(accepted, watch, |citation, _, exhibit| {
            Ok(if citation.is_missed { None } else { Some(output.save(exhibit)?) })
        })?;
        Ok(output.finish(&self.contents().run_id, saved.into_iter().flatten().collect())?)
    }

    /// `path` is a capture folder, its index, or a client report.
    pub fn verify(&self, path: &Path, watch: &Watch) -> Result<Verification, Error> {
        self.refresh()?;
        if path.is_dir() || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            let folder = ExportedFolder::read(path)?;
            let mut today = self.each_exhibit(EVERY_MATCH, watch, |citation, source, exhibit| {
                Ok(Captured::new(citation, source, exhibit))
            })?;
            today.truncate(self.run.items().len());
            return Ok(folder.verify(self.contents(), &today)?);
        }
        let report = ExportedReport::read(path)?;
        let options = report.options(self.contents());
        // One that cannot be opened has given its reason in the snapshot.
        let source = |citation: &model::Citation| self.source(&citation.source().ok()?.source_id).ok();
        Ok(report.verify(&self.snapshot(&options, watch)?, &options, &source)?)
    }

    fn prepare(&self, options: &ExportOptions, watch: &Watch) -> Result<Output, Error> {
        if options.format == ExportFormat::Template {
            return Ok(Output::template());
        }
        self.check_exportable(options)?;
        Ok(Output::of(&self.snapshot(options, watch)?, options)?)
    }

    pub(crate) fn check_exportable(&self, options: &ExportOptions) -> Result<(), Error> {
        if !self.contents().is_valid() && !options.allow_invalid {
            return Err(Error::InvalidHandoff);
        }
        if let Images::Only(ids) = &options.images
            && let Some(unknown) = ids.iter().find(|id| self.contents().authority(id).is_none())
        {
            return Err(Error::UnknownAuthority(unknown.clone()));
        }
        self.refresh()?;
        self.require_review()
    }

    fn permissions(&self, options: &ExportOptions) -> Permissions {
        Permissions::new(self.contents(), options, |source_id| self.permits(source_id))
    }

    pub(crate) fn snapshot(&self, options: &ExportOptions, watch: &Watch) -> Result<Snapshot<'_>, Error> {
        let permissions = self.permissions(options);
        let drawn = self.each_exhibit(options.accepted, watch, |citation, source, mut exhibit| {
            if let (Ok(authority), Some(_)) = (citation.source(), source) {
                self.note_hidden(authority.id(), source, watch);
            }
            if options.format.is_handout() || !permissions.embeds(citation) {
                exhibit.drop_images();
            }
            Ok((citation, exhibit))
        })?;
        let checked = self.check_quotations(watch)?;
        let mut citations = Vec::new();
        for ((citation, exhibit), row) in
            drawn.into_iter().zip(checked.items.into_iter().chain(checked.missed_citations))
        {
            let (finding, quotations) = (&exhibit.capture.finding, row.quotations);
            let assessment =
                self.assessment(citation, Some(finding), Some(&quotations), &exhibit.standing, options.accepted);
            citations.push(Examined { citation, exhibit, quotations, assessment, withheld: None, secrets: Vec::new() });
        }
        self.look_for_hidden(watch)?;
        let concealed = self.known_concealed();
        self.withhold(&mut citations, &concealed, watch)?;
        let paths = [self.run.root(), &self.review_path()].map(files::path::written).into();
        // A brief's warnings name whatever else lies in its folders, which is no reader's business.
        let warnings = if self.contents().origin.is_brief() { Vec::new() } else { self.warnings() };
        let unpaired = self.unpaired_places();
        let (contents, is_of_earlier_draft) = (self.contents(), self.run.has_brief_changed);
        Ok(Snapshot { contents, citations, unpaired, warnings, is_of_earlier_draft, permissions, paths, concealed })
    }
}
