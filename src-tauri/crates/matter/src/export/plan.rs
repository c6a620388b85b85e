//! What an export would hold, to be shown before it is made.

use std::collections::HashMap;

use report::counted;
use serde::Serialize;

use super::{ExportFormat, ExportOptions};
use crate::Matter;

#[derive(Clone, Debug, Serialize)]
pub struct ExportPlan {
    /// Those whose pages could be shown.
    pub authorities: Vec<PlannedAuthority>,
    /// Images supplied for citations that have no matched authority.
    pub loose_images: usize,
    /// What will leave the machine.
    pub leaves: Vec<String>,
    /// What will not.
    pub stays: Vec<String>,
    /// The export needs `allow_invalid`.
    pub invalid: bool,
    /// A name to offer.
    pub file_name: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlannedAuthority {
    pub source_id: String,
    pub name: String,
    pub citations: usize,
    pub permitted: bool,
}

impl Matter {
    /// Seeks and draws nothing.
    pub fn export_plan(&self, options: &ExportOptions) -> ExportPlan {
        let cited = self.citation_counts();
        let planned = |authority: &handoff::Authority| {
            Some(PlannedAuthority {
                citations: *cited.get(authority.source_id.as_str())?,
                source_id: authority.source_id.clone(),
                name: authority.name().to_owned(),
                permitted: self.may_embed(Some(&authority.source_id), options),
            })
        };
        let authorities: Vec<_> = self.run.authorities().iter().filter_map(|it| planned(it)).collect();
        let unmatched = self.run.items().iter().filter(|item| item.source().is_err());
        let loose_images = unmatched.map(|item| self.standing(item).images.len()).sum();

        let permitted = authorities.iter().filter(|authority| authority.permitted).count();
        let images_of = |count| format!("Page images of {}", counted(count, "authority", "authorities"));
        let (is_report, has_content) = (options.format == ExportFormat::Html, options.format != ExportFormat::Template);
        let citations = counted(self.run.items().len(), "citation", "citations");
        let mut lines = vec![
            (has_content, format!("The brief’s name, and {citations} with their claims")),
            (has_content, "Excerpts and pinned passages, as text".into()),
            (has_content, "Verdicts with their reasons, and reviewers’ names".into()),
            (is_report, "Notes for the client, citator checks and link audits".into()),
            (is_report, "The brief’s quotations, compared with their sources".into()),
            (is_report, "The cite-check’s findings and limitations".into()),
            (is_report, "The authorities’ file names, links and digests".into()),
            (is_report && options.advice, "The cite-check’s recommended changes".into()),
        ];
        let image_lines = [(true, permitted), (false, authorities.len() - permitted)];
        lines.extend(
            image_lines.into_iter().filter(|(_, count)| *count > 0).map(|(goes, count)| (goes, images_of(count))),
        );
        if loose_images > 0 {
            lines.push((
                self.may_embed(None, options),
                "Images supplied for citations with no matched authority".into(),
            ));
        }
        if !has_content {
            lines.push((true, "The report’s layout, with placeholders".into()));
        }
        let never = [
            "Private notes",
            "The rest of the brief’s text",
            "The authorities’ files",
            "Local paths",
            "Words hidden in a source",
        ];
        lines.extend(never.map(|line| (false, line.to_owned())));
        let those = |goes: bool| lines.iter().filter(|line| line.0 == goes).map(|line| line.1.clone()).collect();

        ExportPlan {
            leaves: those(true),
            stays: those(false),
            invalid: has_content && !self.run.is_valid(),
            file_name: format!("{}.{}", options.format.label(), options.format.extension()),
            authorities,
            loose_images,
        }
    }

    /// By source ID, how many citations may be shown beside each authority.
    pub(super) fn citation_counts(&self) -> HashMap<&str, usize> {
        let mut counts = HashMap::new();
        for authority in self.run.items().iter().filter_map(|item| item.source().ok()) {
            *counts.entry(authority.source_id.as_str()).or_default() += 1;
        }
        counts
    }
}
