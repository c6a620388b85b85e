//! One citation: what the brief or table says, and the authority that it points to.

use std::ops::Range;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Account, Authority, EvidenceId, Flag, Limitation, Link, NoSource, Support, Unit, Wording, filled};

#[derive(Clone, Debug)]
pub struct Citation {
    pub id: EvidenceId,
    /// As the brief has it.
    pub written: String,
    /// The full citation, since "Id. at 26" means nothing in a list.
    pub title: String,
    pub claim: Option<String>,
    /// As given, so perhaps blank: see [`Citation::excerpt`].
    pub given_excerpt: Option<String>,
    /// The words that a table says the brief quotes.
    pub quotation: Option<String>,
    /// Where in the source the excerpt is said to be.
    pub pinpoint: Option<String>,
    pub place: Place,
    pub brief_change: Option<BriefChange>,
    pub support: Support,
    pub account: Account,
    /// The file that it names. Show its pages only if [`Citation::source`] allows.
    pub named: Option<Arc<Authority>>,
    /// The first thing that stands between it and an image of its excerpt.
    pub bar: Option<NoSource>,
    /// Never that of an authority which may not be shown beside it.
    pub link: Option<Link>,
    /// Those of its row alone.
    pub row_limitations: Vec<Limitation>,
    pub wording: Wording,
    /// What an entry of review format 1 stands on.
    pub row_sha256: String,
    /// Where Citelight's own reading of the brief has it.
    pub in_brief: Option<InBrief>,
    /// Citelight found it in a cite-check's brief, and the cite-check has no row for it.
    pub is_missed: bool,
    /// It has no excerpt, and needs none: its located quotation, or else its cited page, is what is shown.
    pub is_shown_by_quotation: bool,
    /// About its authority. Those about its pinpoint come with its quotations.
    pub flags: Vec<Flag>,
}

#[derive(Clone, Debug, Default)]
pub struct InBrief {
    /// As a lawyer would say it: "p. 12 n.3", or the heading above it.
    pub place: String,
    /// Its bytes in the plain text of its paragraph.
    pub bytes: Range<usize>,
    /// Its offsets in the brief, open as a source. None in a cite-check, whose brief is not opened so.
    pub offsets: Option<Range<usize>>,
    /// The brief's own, as written. A bare `Id.` has that of the citation before it.
    pub pinpoint: Option<String>,
}

/// Where a citation stands in the brief or table.
#[derive(Clone, Debug)]
pub enum Place {
    Brief(Arc<Unit>),
    /// As a spreadsheet numbers it.
    Row(usize),
    Unknown,
}

/// The brief's file no longer has the sentence that the cite-check saw.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct BriefChange {
    pub checked: String,
    /// None where its paragraph is gone.
    pub now: Option<String>,
}

impl Place {
    pub fn words(&self) -> String {
        match self {
            Self::Brief(unit) => unit.label.clone().unwrap_or_else(|| format!("{} of the brief", unit.place())),
            Self::Row(number) => format!("Row {number} of the table"),
            Self::Unknown => "Its place in the brief is not known".to_owned(),
        }
    }
}

impl Citation {
    /// With nothing said of it but its words.
    pub fn bare(id: EvidenceId, written: String) -> Self {
        Self {
            id,
            title: written.clone(),
            written,
            claim: None,
            given_excerpt: None,
            quotation: None,
            pinpoint: None,
            place: Place::Unknown,
            brief_change: None,
            support: Support::UserSupplied,
            account: Account::default(),
            named: None,
            bar: None,
            link: None,
            row_limitations: Vec::new(),
            wording: Wording::default(),
            row_sha256: String::new(),
            in_brief: None,
            is_missed: false,
            is_shown_by_quotation: false,
            flags: Vec::new(),
        }
    }

    /// Its place in the brief or table, as a lawyer would say it.
    pub fn whereabouts(&self) -> String {
        self.in_brief.as_ref().map_or_else(|| self.place.words(), |it| it.place.clone())
    }

    /// Whether it was read from the brief's own file, as that is now.
    pub fn is_in_open_brief(&self) -> bool {
        self.in_brief.as_ref().is_some_and(|it| it.offsets.is_some())
    }

    /// The page or lines that the lawyer cites. A cite-check's `pinpoint` is its own.
    pub fn cited_pinpoint(&self) -> Option<&str> {
        match (&self.in_brief, &self.place) {
            (Some(in_brief), _) => in_brief.pinpoint.as_deref(),
            (None, Place::Row(_)) => self.pinpoint.as_deref(),
            (None, _) => None,
        }
    }

    /// The reviewer who supplied its source, if one did.
    pub fn source_added_by(&self) -> Option<&str> {
        self.source().ok()?.added_by.as_deref()
    }

    /// None where it is blank.
    pub fn excerpt(&self) -> Option<&str> {
        filled(&self.given_excerpt)
    }

    /// A person types a table's excerpt as the brief would have it. A cite-check's must be the source's own words.
    pub fn marked_excerpt(&self) -> Option<&str> {
        let ends_in_comma = |text: &str| text.trim_end_matches(['"', '”', ' ']).ends_with(',');
        self.excerpt().filter(|text| matches!(self.place, Place::Row(_)) && (has_marks(text) || ends_in_comma(text)))
    }

    pub fn unit(&self) -> Option<&Unit> {
        match &self.place {
            Place::Brief(unit) => Some(unit),
            Place::Row(_) | Place::Unknown => None,
        }
    }

    /// Untrusted: pass it through [`crate::safe_link`].
    pub fn url(&self) -> Option<&str> {
        self.link.as_ref().map(|link| link.url.as_str())
    }

    /// The authority that may be shown beside it and pinned in.
    pub fn source(&self) -> Result<&Authority, NoSource> {
        match self.bar {
            Some(bar @ (NoSource::Support(_) | NoSource::Collides | NoSource::Unmatched | NoSource::NotSupplied)) => {
                Err(bar)
            }
            _ => self.named.as_deref().ok_or(NoSource::Unmatched),
        }
    }

    /// The authority in which its quotations may be sought.
    pub fn readable_source(&self) -> Result<&Authority, NoSource> {
        if self.bar == Some(NoSource::NotReadable) { Err(NoSource::NotReadable) } else { self.source() }
    }

    /// The authority in which its excerpt may be sought.
    pub fn excerpt_source(&self) -> Result<&Authority, NoSource> {
        match self.bar {
            Some(bar) => Err(bar),
            None => self.source(),
        }
    }

    /// What to call it in a caption or a message.
    pub fn source_name(&self) -> &str {
        self.source().map_or(&self.written, Authority::name)
    }

    /// The limitations of its row, its unit and its authority: all but the run-wide ones.
    pub fn own_limitations(&self) -> impl Iterator<Item = &Limitation> {
        let unit = self.unit().into_iter().flat_map(|unit| &unit.limitations);
        self.row_limitations.iter().chain(unit).chain(self.named.iter().flat_map(|it| &it.limitations))
    }
}

/// Whether a quotation has brackets or an ellipsis.
pub fn has_marks(quote: &str) -> bool {
    ["[", "…", "...", ". . .", ".\u{a0}.\u{a0}.", "* * *"].iter().any(|mark| quote.contains(mark))
}

impl AsRef<Citation> for Citation {
    fn as_ref(&self) -> &Citation {
        self
    }
}
