//! A reason is a value. Its words are made last, by `explain`, and no code reads them back.

mod excerpt;
mod no_source;
mod refusal;

use std::fmt;

pub use excerpt::*;
pub use no_source::NoSource;
pub use refusal::{MAX_TEXT, Refusal};
use serde::{Deserialize, Serialize};

/// A reason in words. The reviewer is shown both parts, and a client only the cause.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Explanation {
    pub cause: String,
    /// What the reviewer can do about it.
    pub cure: Option<String>,
}

impl Explanation {
    pub fn new(cause: impl Into<String>, cure: impl Into<String>) -> Self {
        Self { cause: cause.into(), cure: Some(cure.into()) }
    }

    /// With a sentence before its cause.
    pub fn after(self, lead: &str) -> Self {
        Self { cause: format!("{lead} {}", self.cause), ..self }
    }
}

impl<T: AsRef<str>> From<T> for Explanation {
    fn from(cause: T) -> Self {
        Self { cause: cause.as_ref().to_owned(), cure: None }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.cure {
            Some(cure) => write!(f, "{} {cure}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}
