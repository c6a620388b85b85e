//! The client report, the template and the integrity table. This is the only way from a matter into `report`'s types.

mod citation;
mod compose;
mod concerns;
mod exhibits;
mod findings;
mod plan;
mod reasons;
pub(crate) mod record;
mod withheld;

use std::io::{self, Write};
use std::path::Path;

pub use plan::{ExportPlan, PlannedAuthority};
use report::{Report, counted};
use review::CleanImage;
use serde::{Deserialize, Serialize};

use crate::{Accepted, Error, Existing, Matter, Watch};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    #[default]
    Html,
    Template,
    Table,
}

impl ExportFormat {
    pub fn label(self) -> &'static str {
        match self {
            Self::Html => "Client report",
            Self::Template => "Report template",
            Self::Table => "Integrity table",
        }
    }

    pub fn extension(self) -> &'static str {
        if self == Self::Table { "md" } else { "html" }
    }
}

/// Whose images may be embedded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Images {
    /// The authorities that the review permits.
    #[default]
    Review,
    All,
    None,
    /// By source ID, whatever the review says.
    Only(Vec<String>),
}

#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    pub format: ExportFormat,
    pub images: Images,
    /// Also embed images supplied for citations that have no authority to give permission for.
    pub loose_images: bool,
    /// Adds to the review's own acceptances.
    pub accepted: Accepted,
    /// Include the cite-check's recommended changes.
    pub advice: bool,
    pub allow_invalid: bool,
    pub firm: Option<String>,
    pub logo: Option<CleanImage>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct ExportSummary {
    pub citations: usize,
    pub images: usize,
    /// Images left out for want of permission.
    pub withheld: usize,
    pub message: String,
}

impl Matter {
    pub fn export(
        &self,
        path: &Path,
        existing: Existing,
        options: &ExportOptions,
        watch: &Watch,
    ) -> Result<ExportSummary, Error> {
        self.check_output(path, existing)?;
        let kind = path.extension().unwrap_or_default();
        if ["pdf", "doc", "docx"].iter().any(|other| kind.eq_ignore_ascii_case(other)) {
            return Err(Error::WouldNotOpen(path.to_owned()));
        }
        let (report, summary) = self.prepare(options, watch)?;
        self.write_file(path, existing, |out| write(options.format, &report, out))?;
        Ok(summary)
    }

    /// What [`Matter::export`] would write.
    pub fn export_preview(&self, options: &ExportOptions, watch: &Watch) -> Result<String, Error> {
        let mut bytes = Vec::new();
        write(options.format, &self.prepare(options, watch)?.0, &mut bytes)
            .map_err(Error::writing(Path::new("The preview")))?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    fn prepare(&self, options: &ExportOptions, watch: &Watch) -> Result<(Report, ExportSummary), Error> {
        if options.format == ExportFormat::Template {
            let message = "The template holds nothing of this matter.".into();
            return Ok((Report::default(), ExportSummary { message, ..ExportSummary::default() }));
        }
        if !self.run.is_valid() && !options.allow_invalid {
            return Err(Error::InvalidHandoff);
        }
        if let Images::Only(ids) = &options.images
            && let Some(unknown) = ids.iter().find(|id| self.run.authority(id).is_none())
        {
            return Err(Error::UnknownAuthority(unknown.clone()));
        }
        self.refresh_review()?;
        let (report, withheld) = self.compose(options, watch)?;
        let citations = report.citations.len();
        let images = report.citations.iter().flat_map(|it| &it.exhibits).map(|exhibit| exhibit.figures.len()).sum();
        let listed = counted(citations, "citation", "citations");
        let (withheld, message) = match options.format {
            ExportFormat::Table => (0, format!("{listed}.")),
            _ => {
                let (shown, left_out) = (counted(images, "image", "images"), counted(withheld, "image", "images"));
                (withheld, format!("{listed} and {shown}; {left_out} withheld for want of permission."))
            }
        };
        Ok((report, ExportSummary { citations, images, withheld, message }))
    }

    /// `None` stands for a citation with no matched authority.
    fn may_embed(&self, source_id: Option<&str>, options: &ExportOptions) -> bool {
        match (&options.images, source_id) {
            _ if options.format != ExportFormat::Html => false,
            (Images::All, _) => true,
            (Images::None, _) => false,
            (_, None) => options.loose_images,
            (Images::Review, Some(id)) => self.permits(id),
            (Images::Only(ids), Some(id)) => ids.iter().any(|named| named == id),
        }
    }
}

fn write(format: ExportFormat, report: &Report, out: &mut dyn Write) -> io::Result<()> {
    match format {
        ExportFormat::Html => report::write_html(report, out),
        ExportFormat::Template => report::write_template(out),
        ExportFormat::Table => report::write_table(report, out),
    }
}
