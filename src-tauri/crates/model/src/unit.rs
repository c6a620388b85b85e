//! A passage of the brief, which the cite-check takes as one piece of work.

use std::ops::Range;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Limitation;

const MISSED_CITATION: &str = "sense_check_citation_gap";

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Unit {
    pub unit_id: String,
    pub kind: UnitKind,
    /// The prepared brief, relative to the run root. Never for a client's eyes.
    pub path: String,
    /// Lines of the prepared brief, from 1. Never a place in an authority.
    pub line_start: u32,
    pub line_end: u32,
    pub footnote_anchor_unit_id: Option<String>,
    /// None where the coverage record gives no known state.
    pub state: Option<UnitState>,
    /// The aggregate's limitations for the whole unit.
    pub limitations: Vec<Limitation>,
    /// A range of a shared string, as many units may point into one brief.
    #[serde(skip)]
    pub text: Option<(Arc<str>, Range<usize>)>,
    /// Its place as a lawyer would say it: the page, or the heading and its first words.
    #[serde(skip)]
    pub label: Option<String>,
}

impl Unit {
    /// The aggregate's `unitText`, or else the unit's lines of the prepared brief. Usually Markdown.
    pub fn text(&self) -> Option<&str> {
        self.text.as_ref().and_then(|(whole, range)| whole.get(range.clone()))
    }

    pub fn is_checked(&self) -> bool {
        matches!(self.state, Some(UnitState::Complete | UnitState::NoCitationsFound))
    }

    /// The cite-check's own second look saw something like a citation here, for which it has no row.
    pub fn may_miss_citation(&self) -> bool {
        self.limitations.iter().any(|limitation| limitation.code.as_deref() == Some(MISSED_CITATION))
    }

    /// Why a person must check it, if so.
    pub fn gap(&self) -> Option<&'static str> {
        match self.state {
            None => Some("The cite-check has no record of this passage"),
            Some(state) if !self.is_checked() => Some(state.label()),
            Some(_) => {
                self.may_miss_citation().then_some("The cite-check warns that it may have missed a citation here")
            }
        }
    }

    /// Its place as a lawyer would say it.
    pub fn whereabouts(&self) -> String {
        self.label.clone().unwrap_or_else(|| self.place())
    }

    /// Such as "Footnote at line 47". A brief that is opened by itself has no lines.
    pub fn place(&self) -> String {
        let kind = self.kind.label();
        match (self.line_start, self.line_end, &self.label) {
            (0, _, Some(label)) => label.clone(),
            (start, end, _) if start == end => format!("{kind} at line {start}"),
            (start, end, _) => format!("{kind} at lines {start}–{end}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnitKind {
    Paragraph,
    ListItem,
    TableCell,
    Heading,
    Caption,
    Footnote,
    Endnote,
    Header,
    Footer,
    TextBox,
}

impl UnitKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Paragraph => "Paragraph",
            Self::ListItem => "List item",
            Self::TableCell => "Table cell",
            Self::Heading => "Heading",
            Self::Caption => "Caption",
            Self::Footnote => "Footnote",
            Self::Endnote => "Endnote",
            Self::Header => "Header",
            Self::Footer => "Footer",
            Self::TextBox => "Text box",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum UnitState {
    Complete,
    NoCitationsFound,
    Failed,
    StillMissing,
}

impl UnitState {
    pub fn label(self) -> &'static str {
        match self {
            Self::Complete => "Checked",
            Self::NoCitationsFound => "Checked: no citations found",
            Self::Failed => "The check of this passage failed",
            Self::StillMissing => "The cite-check returned nothing for this passage",
        }
    }
}
