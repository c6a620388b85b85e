use handoff::Fingerprint;
use jiff::civil::Date;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Decision, EntryId, Pin, PinKind, Refusal, SuppliedImage, Verdict};

/// The most characters in any one thing that a reviewer types or selects.
pub(crate) const MAX_TEXT: usize = 100_000;

/// What a reviewer did. Its JSON is the file's format, so a field may be added but never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "act", rename_all = "snake_case")]
pub enum Act {
    Verdict(Decision),
    Pin(Pin),
    Acceptance(Acceptance),
    Permission(Permission),
    CitatorCheck(CitatorCheck),
    Image(SuppliedImage),
    Equivalence(Equivalence),
    LinkCheck(LinkCheck),
    /// Undoing an undo restores the first entry.
    Undo {
        entry: EntryId,
    },
}

/// A person accepted a match that is not exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Acceptance {
    pub kind: MatchKind,
    /// The source's wording, as it was shown.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MatchKind {
    Typographic,
    Ocr,
}

/// Whether an authority's images may go into a client report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Permission {
    pub granted: bool,
}

/// The lawyer's own check of later history and treatment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CitatorCheck {
    pub service: String,
    #[schemars(with = "String")]
    pub date: Date,
    pub result: String,
}

/// The reviewer's word that a supplied image shows the matched file, whose digest is the entry's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Equivalence {
    pub image: Fingerprint,
    /// On what basis, such as "compared line by line with the slip opinion".
    pub grounds: String,
}

/// One result of the link audit. Its date is the entry's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LinkCheck {
    pub url: String,
    pub status: LinkStatus,
    /// Words from the page, or the specific failure.
    pub evidence: String,
    /// Where redirects led.
    pub final_url: Option<String>,
    /// What was fetched, if anything.
    pub content: Option<Fingerprint>,
    /// None where the link is not a web address.
    #[serde(default)]
    pub domain: Option<DomainTier>,
}

/// How far the firm trusts a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum DomainTier {
    Preferred,
    Ordinary,
    ThirdTier,
    Blocked,
}

impl DomainTier {
    pub fn label(self) -> &'static str {
        match self {
            Self::Preferred => "Preferred site",
            Self::Ordinary => "Ordinary site",
            Self::ThirdTier => "Blog or newsletter host",
            Self::Blocked => "Blocked site",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LinkStatus {
    Verified,
    Contradicted,
    UnverifiedSuspicious,
    UnverifiedButPlausible,
}

impl LinkStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::Verified => "Link verified",
            Self::Contradicted => "The linked page disagrees",
            Self::UnverifiedSuspicious => "Link not verified, and suspicious",
            Self::UnverifiedButPlausible => "Link could not be checked",
        }
    }
}

impl Act {
    /// One line for the history.
    pub fn summary(&self) -> String {
        match self {
            Self::Verdict(decision) => format!("Verdict: {}", decision.verdict.label()),
            Self::Pin(pin) => pin.kind.label().into(),
            Self::Acceptance(Acceptance { kind: MatchKind::Typographic, .. }) => "Accepted a typographic match".into(),
            Self::Acceptance(_) => "Accepted a match in recognised text".into(),
            Self::Permission(Permission { granted: true }) => "Allowed images in client reports".into(),
            Self::Permission(_) => "Withheld images from client reports".into(),
            Self::CitatorCheck(check) => format!("Citator check: {}, {}", check.service, check.date),
            Self::Image(_) => "Supplied an image".into(),
            Self::Equivalence(_) => "Recorded that an image shows the matched source".into(),
            Self::LinkCheck(check) => check.status.label().into(),
            Self::Undo { entry } => format!("Undid entry {entry}"),
        }
    }

    pub(crate) fn needs_source(&self) -> bool {
        matches!(self, Self::Pin(_) | Self::Acceptance(_) | Self::Equivalence(_))
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        match self {
            Self::Verdict(decision) => {
                if decision.verdict == Verdict::Unverifiable {
                    required(
                        decision.reason.as_deref().unwrap_or_default(),
                        "the reason that it could not be checked",
                    )?;
                }
                let written = [&decision.reason, &decision.private_note, &decision.client_note];
                written.into_iter().flatten().try_for_each(|text| bounded(text, "a note or reason"))
            }
            Self::Pin(pin) if !pin.has_place() => Err(Refusal::NoPlace),
            Self::Pin(pin) => match pin.kind {
                PinKind::Exact => required(&pin.words, "the passage to pin"),
                PinKind::Judged => required(&pin.words, "a statement of what the box shows"),
            },
            Self::CitatorCheck(check) => {
                required(&check.service, "the citator's name")?;
                required(&check.result, "the citator's result")
            }
            Self::Image(image) => bounded(&image.description, "the image's description"),
            Self::Equivalence(record) => required(&record.grounds, "the basis for saying that it shows the source"),
            Self::Acceptance(_) | Self::Permission(_) | Self::LinkCheck(_) | Self::Undo { .. } => Ok(()),
        }
    }
}

pub(crate) fn required(text: &str, what: &'static str) -> Result<(), Refusal> {
    if text.trim().is_empty() { Err(Refusal::Missing(what)) } else { bounded(text, what) }
}

fn bounded(text: &str, what: &'static str) -> Result<(), Refusal> {
    if text.chars().count() > MAX_TEXT { Err(Refusal::TooLong(what)) } else { Ok(()) }
}
