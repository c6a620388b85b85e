//! Why a request was not carried out, in words that the window shows as they are.

use serde::{Serialize, Serializer};
use ts_rs::TS;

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
}

impl Serialize for Failure {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cure = matches!(self, Self::Matter(error) if error.needs_another_review()).then_some(Cure::MoveReview);
        Told { message: sentence(&self.to_string()), cure }.serialize(serializer)
    }
}

/// Some errors are written to follow a colon on the command line.
fn sentence(message: &str) -> String {
    let mut letters = message.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    let stop = if message.ends_with(['.', '?']) { "" } else { "." };
    format!("{first}{}{stop}", letters.as_str())
}
