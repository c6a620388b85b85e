//! What is read from a brief's text.

use std::fmt;
use std::ops::Range;

use schemars::JsonSchema;
use serde::Serialize;

/// Plain text on one line. The body's paragraphs stand in order, and each footnote comes after the one that calls it.
#[derive(Clone, Copy, Debug)]
pub struct Paragraph<'a> {
    pub text: &'a str,
    pub is_footnote: bool,
    /// Where a footnote is called, if that is known.
    pub call: Option<Call>,
    /// Its citations are the source's own, unless they end it.
    pub is_block_quote: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Call {
    pub paragraph: usize,
    /// In bytes.
    pub at: usize,
}

#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// By paragraph, and then in the order of the text.
    pub citations: Vec<Citation>,
    /// In the order in which they are first cited.
    pub authorities: Vec<Authority>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Citation {
    pub paragraph: usize,
    /// In bytes: from the name, without a signal, to the end of the court and year.
    pub span: Range<usize>,
    pub form: Form,
    /// Its place among the authorities. None where a short form refers to nothing that is known.
    pub authority: Option<usize>,
    /// Others that it may mean, where the rules leave a choice.
    pub alternatives: Vec<usize>,
    /// As written: `824`, `13-14`, `*3`, `¶ 4`, `45:3-9`. A bare `Id.` has that of the citation before it.
    pub pinpoint: Option<String>,
    /// The pinpoint with its reporter, as `locate::Locator::parse` reads it.
    pub locator: Option<String>,
    pub signal: Option<String>,
    /// In a quotation, in another citation's parenthetical, or a later history.
    pub is_nested: bool,
    /// Whose words its parenthetical says they are, if not the court's.
    pub part: Option<locate::Part>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Form {
    Full,
    Short,
    Id,
    Supra,
    /// A name alone, where it carries a quotation.
    Name,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    #[default]
    Case,
    Law,
    Record,
    Other,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Authority {
    pub kind: Kind,
    /// Without a pinpoint: "Ames v. Bell", "28 U.S.C. § 1331", "Ames Dep.", "ECF No. 27".
    pub name: String,
    /// Of a case, each side as written. Empty where the brief gives no name.
    pub parties: Vec<String>,
    /// Parallel cites, and a Westlaw or Lexis number.
    pub cites: Vec<ReporterCite>,
    pub docket: Option<String>,
    pub court: Option<String>,
    pub year: Option<u16>,
    /// Why no such citation can exist, such as a reporter series outside its years.
    pub impossible: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ReporterCite {
    pub volume: String,
    /// The standard abbreviation.
    pub reporter: String,
    /// None for a page that is not yet assigned.
    pub page: Option<String>,
}

impl fmt::Display for ReporterCite {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {} {}", self.volume, self.reporter, self.page.as_deref().unwrap_or("___"))
    }
}
