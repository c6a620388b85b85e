//! What a matter was imported from. Whatever depends on that is asked here.

use crate::{MatterId, counted};

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    CiteCheck {
        run_id: String,
    },
    Table {
        file_name: String,
        others_in_folder: Vec<String>,
    },
    /// Opened by itself, with no cite-check.
    Brief {
        file_name: String,
        others_in_folder: Vec<String>,
    },
}

impl Origin {
    pub fn matter_id(&self) -> MatterId {
        match self {
            Self::CiteCheck { run_id } => MatterId::new(format!("ccv2:{run_id}")),
            Self::Table { file_name, .. } => MatterId::new(format!("table:{file_name}")),
            Self::Brief { file_name, .. } => MatterId::new(format!("brief:{file_name}")),
        }
    }

    pub fn is_brief(&self) -> bool {
        matches!(self, Self::Brief { .. })
    }

    pub fn is_cite_check(&self) -> bool {
        matches!(self, Self::CiteCheck { .. })
    }

    /// What the lawyer edits.
    pub fn draft(&self) -> &'static str {
        match self {
            Self::Table { .. } => "table",
            Self::CiteCheck { .. } | Self::Brief { .. } => "brief",
        }
    }

    /// The file name of `other`, if it is a table or a brief as this matter is.
    pub fn fellow<'a>(&self, other: &'a MatterId) -> Option<&'a str> {
        match self {
            Self::CiteCheck { .. } => None,
            Self::Table { .. } => other.strip_prefix("table:"),
            Self::Brief { .. } => other.strip_prefix("brief:"),
        }
    }

    /// Whether `other` could be this matter under an earlier name: a fellow that is no longer in the folder.
    pub fn may_have_been(&self, other: &MatterId) -> bool {
        match (self, self.fellow(other)) {
            (Self::Table { others_in_folder, .. } | Self::Brief { others_in_folder, .. }, Some(name)) => {
                others_in_folder.iter().all(|present| present != name)
            }
            _ => false,
        }
    }

    /// Whether an evidence ID that names none of today's citations can only have been this matter's. Review format 1
    /// does not say which table an entry is for.
    pub fn must_have_had(&self, evidence_id: &str) -> bool {
        match self {
            Self::CiteCheck { run_id } => evidence_id.starts_with(&format!("ccv2:{run_id}:")),
            Self::Table { others_in_folder, .. } => evidence_id.starts_with("table:") && others_in_folder.is_empty(),
            Self::Brief { .. } => false,
        }
    }

    /// Who listed the citations, as a report says it.
    pub fn listed(&self, citations: usize, files: usize) -> String {
        let citations = counted(citations, "citation", "citations");
        let files = counted(files, "supplied file", "supplied files");
        match self {
            Self::CiteCheck { .. } => {
                format!("An AI cite-check listed {citations}, and had {files} to compare them with.")
            }
            Self::Table { .. } => format!("A table of evidence lists {citations} and {files}."),
            Self::Brief { .. } => format!("Citelight read {citations} in the brief, and matched them to {files}."),
        }
    }

    /// Why there may be no quotations to check.
    pub fn has_no_brief(&self) -> Option<&'static str> {
        match self {
            Self::CiteCheck { .. } | Self::Brief { .. } => None,
            Self::Table { .. } => Some("An evidence table has no brief, so its only quotations are those in its rows."),
        }
    }

    /// A reason that a reviewer might give for "Unverifiable". It says whose finding it is, since the reviewer signs it.
    pub fn reports(&self, finding: &str) -> String {
        match self {
            Self::CiteCheck { .. } => format!("The cite-check reports: {finding}"),
            Self::Table { .. } | Self::Brief { .. } => "No copy of the authority was supplied.".to_owned(),
        }
    }
}
