//! Finds the file of each authority that a brief cites.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Engine, Error, Source, Watch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MatchedBy {
    Citation,
    Docket,
    Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Difference {
    Name,
    Year,
}

/// What the brief says of an authority.
pub(crate) struct Wanted<'a> {
    pub authority: &'a cites::Authority,
    pub locators: Vec<&'a str>,
    /// Those that are tied to it.
    pub quotations: Vec<&'a quotes::Quotation>,
}

/// A path is relative to the brief's folder where it lies inside it, with "/" between its parts.
#[derive(Default)]
pub(crate) struct Supply {
    pub file: Option<(String, Arc<Source>, MatchedBy)>,
    /// Best first. Nothing is judged against them.
    pub candidates: Vec<String>,
    /// Each with a sentence, such as "389 U.S. 347 is Katz v. United States, not Ames v. Bell."
    pub differences: Vec<(Difference, String)>,
}

#[derive(Default)]
pub(crate) struct Supplied {
    /// One for each that was wanted.
    pub supplies: Vec<Supply>,
    /// Such as a file that could not be read.
    pub warnings: Vec<String>,
}

/// `folders` is empty for the brief's own. The brief is open already, so that its other drafts can be known.
pub(crate) fn supply(
    wanted: &[Wanted],
    (_path, _brief): (&Path, &Source),
    _folders: &[PathBuf],
    _engine: &Engine,
    _watch: &Watch,
) -> Result<Supplied, Error> {
    Ok(Supplied { supplies: wanted.iter().map(|_| Supply::default()).collect(), warnings: Vec::new() })
}
