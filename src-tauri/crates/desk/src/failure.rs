//! Why a request was not carried out, in words that the window shows as they are.

use serde::{Serialize, Serializer};
use ts_rs::TS;

use crate::history::capitalised;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Matter(#[from] matter::Error),
    #[error("No matter is open.")]
    NoMatter,
    /// The window named something that was there when it last asked.
    #[error("That {0} is no longer there.")]
    Gone(&'static str),
    #[error("This source has no page “{typed}”. Give a printed page, or a PDF page from 1 to {pages}, as “PDF 1”.")]
    NoPage { typed: String, pages: usize },
    #[error(
        "This source has no “{typed}”. Give a page, star page, paragraph or line that it shows, or “{unit} 1” to “{unit} {pages}”."
    )]
    NoPlace { typed: String, unit: &'static str, pages: usize },
    /// A source's file is no longer the one that was first read.
    #[error(transparent)]
    Replaced(matter::Error),
    #[error("That review has no entry for this matter. Choose another file, or start a new review.")]
    NotThisMatters,
    #[error(
        "The settings file, {file}, is damaged ({cause}), and has been left as it is. Restore it, or move it aside."
    )]
    DamagedSettings { file: String, cause: String },
    #[error("Could not {what}: {cause}")]
    Could { what: &'static str, cause: String },
}

impl Failure {
    /// For `map_err`: `what` completes "Could not …".
    pub fn to<E: ToString>(what: &'static str) -> impl Fn(E) -> Self {
        move |cause| Self::Could { what, cause: cause.to_string() }
    }
}

#[derive(Serialize, TS)]
#[ts(rename = "Failure")]
pub(crate) struct Told {
    message: String,
    cure: Option<Cure>,
}

/// A remedy that the window can offer with a button.
#[derive(Serialize, TS)]
#[serde(rename_all = "snake_case")]
enum Cure {
    MoveReview,
    /// The review is not where it should be: open with `find_review` or `new_review`.
    FindReview,
    OpenAgain,
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cure = match self {
            Self::Matter(error) if error.needs_another_review() => Some(Cure::MoveReview),
            Self::Matter(error) if error.has_lost_review() => Some(Cure::FindReview),
            Self::NotThisMatters => Some(Cure::FindReview),
            Self::Replaced(_) => Some(Cure::OpenAgain),
            _ => None,
        };
        Told { message: sentence(&self.to_string()), cure }.serialize(serializer)
    }
}

/// Some errors are written to follow a colon on the command line.
fn sentence(message: &str) -> String {
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    capitalised(message) + stop
}
