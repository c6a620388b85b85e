//! A report, a table or the template, ready to be written.

use std::io::{self, Write};

use report::{Report, counted};
use serde::Serialize;

use crate::compose::compose;
use crate::plan::cautions;
use crate::{Error, ExportFormat, ExportOptions, Snapshot};

#[derive(Clone, Debug, Default, Serialize)]
pub struct ExportSummary {
    pub citations: usize,
    pub images: usize,
    /// Images, or a binder's authorities, left out for want of permission.
    pub withheld: usize,
    pub message: String,
    /// As the plan gives them.
    pub cautions: Vec<String>,
}

pub struct Output {
    format: ExportFormat,
    report: Report,
    pub summary: ExportSummary,
}

impl Output {
    /// It takes no snapshot, so nothing of a matter can get in.
    pub fn template() -> Self {
        let summary = ExportSummary { message: "The template holds nothing of this matter.".into(), ..<_>::default() };
        Self { format: ExportFormat::Template, report: Report::default(), summary }
    }

    pub fn of(snapshot: &Snapshot, options: &ExportOptions) -> Result<Self, Error> {
        let report = compose(snapshot, options)?;
        let citations = report.citations.len();
        let images = report.citations.iter().flat_map(|it| &it.exhibits).map(|exhibit| exhibit.figures.len()).sum();
        let left_out = snapshot.citations.iter().filter(|it| !snapshot.permissions.embeds(it.citation));
        let withheld = match options.format {
            ExportFormat::Html => left_out.map(|it| it.exhibit.image_count()).sum(),
            _ => 0,
        };
        let mut message = counted(citations, "citation", "citations");
        if options.format == ExportFormat::Html {
            let (shown, left_out) = (counted(images, "image", "images"), counted(withheld, "image", "images"));
            message += &format!(" and {shown}; {left_out} withheld for want of permission");
        }
        message += ".";
        if report.out_of_date > 0 {
            let verdicts = counted(report.out_of_date, "verdict is", "verdicts are");
            message += &format!(" {verdicts} out of date, and not counted.");
        }
        let cautions = cautions(snapshot.contents, &snapshot.concealed);
        let summary = ExportSummary { citations, images, withheld, message, cautions };
        Ok(Self { format: options.format, report, summary })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            ExportFormat::Html => report::write_html(&self.report, out),
            ExportFormat::Template => report::write_template(out),
            ExportFormat::Table => report::write_table(&self.report, out),
            _ => Err(io::Error::new(io::ErrorKind::Unsupported, "a Word or PDF file is not made from a report")),
        }
    }
}
