//! What the lawyer asks of an export.

use capture::Accepted;
use review::CleanImage;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ExportFormat {
    #[default]
    Html,
    Template,
    Table,
    Marked,
    Fixes,
    Signoff,
    Binder,
}

impl ExportFormat {
    pub fn label(self) -> &'static str {
        match self {
            Self::Html => "Client report",
            Self::Template => "Report template",
            Self::Table => "Cite-check chart",
            Self::Marked => "Marked brief",
            Self::Fixes => "Fixes",
            Self::Signoff => "Sign-off",
            Self::Binder => "Binder",
        }
    }

    /// A marked copy of a PDF brief is a PDF all the same.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Html | Self::Template => "html",
            Self::Table => "md",
            Self::Marked | Self::Fixes => "docx",
            Self::Signoff | Self::Binder => "pdf",
        }
    }

    /// Whether it is a Word or PDF file, which has no preview.
    pub fn is_handout(self) -> bool {
        !matches!(self, Self::Html | Self::Template | Self::Table)
    }

    /// Whether it shows the authorities' pages, and so needs permission for each.
    pub fn shows_pages(self) -> bool {
        matches!(self, Self::Html | Self::Binder)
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

/// How much of each authority a binder has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pages {
    #[default]
    All,
    /// Its first page and the cited ones.
    Cited,
}

#[derive(Clone, Debug, Default)]
pub struct ExportOptions {
    pub format: ExportFormat,
    pub images: Images,
    pub pages: Pages,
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
