//! What the cite-check, or the table's author, says of a citation. Citelight shows it and never recomputes it.

use schemars::JsonSchema;
use serde::Serialize;

#[derive(Clone, Debug, Default)]
pub struct Account {
    /// Why the citation has its support label, in plain English.
    pub reason: String,
    /// The first fault found in the brief's use of the source.
    pub fault: Option<Fault>,
    pub opinion: Option<Opinion>,
    /// How the authority was searched for.
    pub search_notes: Option<String>,
    /// Recommended changes. Nothing applies them.
    pub advice: Option<String>,
    /// Each question with its answer, in plain words.
    pub answers: Vec<(&'static str, String)>,
    /// It saw a direct quotation for this citation.
    pub saw_quotation: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Unfair,
    Misquotation,
    WrongPinpoint,
}

impl Fault {
    pub fn label(self) -> &'static str {
        match self {
            Self::Unfair => "Source described unfairly",
            Self::Misquotation => "Quotation inaccurate or unfair",
            Self::WrongPinpoint => "Wrong pinpoint",
        }
    }
}

#[derive(Clone, Debug)]
pub enum Opinion {
    /// `colour` is None for a missing or unknown severity, which must never pass for green.
    Triage { colour: Option<Severity>, as_given: Option<String>, reason: Option<String> },
    /// A table's status, as written. It is never a support label.
    Stated(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    Red,
    Amber,
    Yellow,
    Green,
}

impl Severity {
    pub fn label(self) -> &'static str {
        match self {
            Self::Red => "Red",
            Self::Amber => "Amber",
            Self::Yellow => "Yellow",
            Self::Green => "Green",
        }
    }
}
