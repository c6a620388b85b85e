//! What an export would hold, to be shown before it is made.

use std::collections::BTreeMap;

use model::{Authority, Contents, SourceId, counted};
use serde::Serialize;

use crate::{Concealment, ExportFormat, ExportOptions, Permissions};

const MOST_NAMED: usize = 20;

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
    /// Which sources hide words, have somebody's marks, or cannot be read, and what follows.
    pub cautions: Vec<String>,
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

impl ExportPlan {
    pub fn new(
        contents: &Contents,
        options: &ExportOptions,
        permissions: &Permissions,
        loose_images: usize,
        concealed: &BTreeMap<SourceId, Concealment>,
    ) -> Self {
        let cited = contents.citation_counts();
        let planned = |authority: &Authority| {
            Some(PlannedAuthority {
                citations: *cited.get(authority.source_id.as_str())?,
                source_id: authority.source_id.clone(),
                name: authority.name().to_owned(),
                permitted: permissions.covers(&authority.id()),
            })
        };
        let authorities: Vec<_> = contents.authorities.iter().filter_map(|it| planned(it)).collect();

        let permitted = authorities.iter().filter(|authority| authority.permitted).count();
        let pages = if options.format == ExportFormat::Binder { "Pages" } else { "Page images" };
        let images_of = |count| format!("{pages} of {}", counted(count, "authority", "authorities"));
        let has_content = options.format != ExportFormat::Template;
        let mut lines =
            if options.format.is_handout() { handout_lines(options.format) } else { report_lines(contents, options) };
        let image_lines = [(true, permitted), (false, authorities.len() - permitted)];
        lines.extend(
            image_lines.into_iter().filter(|(_, count)| *count > 0).map(|(goes, count)| (goes, images_of(count))),
        );
        if loose_images > 0 && !options.format.is_handout() {
            lines.push((permissions.loose, "Images supplied for citations with no matched authority".into()));
        }
        if !has_content {
            lines.push((true, "The report’s layout, with placeholders".into()));
        }
        let never = [
            "Private notes",
            "Local paths, and passwords in links",
            "Words that a matched source hides, quoted or as a name or amount. A paraphrase, or an image of your own, is not caught",
        ];
        lines.extend(never.map(|line| (false, line.to_owned())));
        let those = |goes: bool| lines.iter().filter(|line| line.0 == goes).map(|line| line.1.clone()).collect();

        Self {
            leaves: those(true),
            stays: those(false),
            cautions: if has_content { cautions(contents, concealed) } else { Vec::new() },
            invalid: has_content && !contents.is_valid(),
            file_name: format!("{}.{}", options.format.label(), options.format.extension()),
            authorities,
            loose_images,
        }
    }
}

/// Each with whether it leaves.
fn report_lines(contents: &Contents, options: &ExportOptions) -> Vec<(bool, String)> {
    let (is_report, has_content) = (options.format == ExportFormat::Html, options.format != ExportFormat::Template);
    let citations = counted(contents.citations.len(), "citation", "citations");
    vec![
        (has_content, format!("The brief’s name, and {citations} with their claims")),
        (has_content, "Excerpts and your highlights, as text".into()),
        (has_content, "Verdicts with their reasons, and reviewers’ names".into()),
        (is_report, "Notes for the client, citator checks and link audits".into()),
        (is_report, "The brief’s quotations, compared with their sources".into()),
        (is_report, "The findings, and their limitations".into()),
        (is_report, "The authorities’ file names, links and digests".into()),
        (is_report && options.advice, "The cite-check’s recommended changes".into()),
        (has_content, "Whether each fix is open or made".into()),
        (false, "Queries, and what you wrote for the drafter".into()),
        (false, "The rest of the brief’s text".into()),
        (false, "The authorities’ files".into()),
    ]
}

fn handout_lines(format: ExportFormat) -> Vec<(bool, String)> {
    const OPEN: &str = "Open fixes and queries, with their authors’ names";
    const PROBLEMS: &str = "Each unresolved problem, with the brief’s words and the reviewer’s reason";
    let (leaves, stays): (&[&str], &[&str]) = match format {
        ExportFormat::Marked => {
            (&["The brief’s whole file, with any comments, changes and hidden text that it has", OPEN, PROBLEMS], &[])
        }
        ExportFormat::Signoff => {
            (&[OPEN, PROBLEMS, "The source’s words for each judgment call", "What was not checked"], &[])
        }
        ExportFormat::Binder => (
            &["Highlights, and a tag for each citation with its place and any problem"],
            &["The authorities’ own comments, attachments and metadata", "The words of fixes and queries"],
        ),
        _ => (&[OPEN, PROBLEMS], &[]),
    };
    let stays = stays.iter().chain(&["Notes for the client"]).map(|line| (false, (*line).to_owned()));
    leaves.iter().map(|line| (true, (*line).to_owned())).chain(stays).collect()
}

pub(crate) fn cautions(contents: &Contents, concealed: &BTreeMap<SourceId, Concealment>) -> Vec<String> {
    type Kind = (fn(&Concealment) -> bool, &'static str);
    let kinds: [Kind; 3] = [
        (|it| it.hides_words, "Hidden words, which are withheld, were found in"),
        (|it| it.has_own_marks, "Somebody’s comments or highlights are left out of the images of"),
        (
            |it| it.is_unreadable,
            "Excerpts are withheld, and hidden words cannot be known, for want of a readable copy of",
        ),
    ];
    let mut cautions = Vec::new();
    for (applies, words) in kinds {
        let sources = contents.authorities.iter().filter(|it| concealed.get(&it.id()).is_some_and(applies));
        let names: Vec<_> = sources.map(|authority| authority.name()).collect();
        let more =
            names.get(MOST_NAMED..).filter(|rest| !rest.is_empty()).map(|rest| format!("; and {} more", rest.len()));
        if !names.is_empty() {
            cautions.push(format!(
                "{words}: {}{}",
                names[..names.len().min(MOST_NAMED)].join("; "),
                more.unwrap_or_default()
            ));
        }
    }
    cautions
}
