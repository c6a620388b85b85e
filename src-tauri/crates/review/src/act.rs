use std::path::PathBuf;

use jiff::civil::Date;
use model::{Fingerprint, Ground, MAX_TEXT, MatterId, Part};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{EntryId, LinkStatus, MatchKind, Pin, PinKind, Refusal, SuppliedImage, Verdict};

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
    Note(Note),
    /// Unlike an undo it is a deliberate act: it may be of a colleague's entry, and no earlier verdict comes back.
    Withdrawal {
        entry: EntryId,
    },
    Fix(Fix),
    Query(Query),
    AddedSource(AddedSource),
    Treatment(Treatment),
    /// Where a brief's authorities are. One inside the brief's folder is relative to it.
    Folders {
        paths: Vec<PathBuf>,
    },
    /// The authority that a short form means.
    Meaning {
        authority: String,
    },
    AddedCitation(AddedCitation),
    /// Ends the step that carried an earlier draft's entries here.
    Carried {
        from: MatterId,
    },
}

/// Words of the brief that the reviewer says are a citation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AddedCitation {
    /// What leads up to them in their paragraph, by which they are found again.
    pub before: String,
    pub written: String,
    /// None for an authority that the brief cites nowhere else.
    pub authority: Option<String>,
}

/// A verdict with what the reviewer wrote about it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    pub verdict: Verdict,
    /// Required for `unverifiable`. Exports show it.
    pub reason: Option<String>,
    /// Never leaves the review file.
    pub private_note: Option<String>,
    /// Markdown, shown in the client report.
    pub client_note: Option<String>,
    /// What it was given on. Whoever stores the verdict says.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ground: Option<Ground>,
    /// The reviewer searched for the authority, and there is none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub does_not_exist: bool,
}

impl Decision {
    pub const DOES_NOT_EXIST: &str = "I searched, and it does not exist.";
    /// For "Unverifiable".
    pub const READY_REASONS: [&str; 4] = [
        "I could not get a copy.",
        "The copy is unreadable or incomplete.",
        "The source is sealed or not public.",
        Self::DOES_NOT_EXIST,
    ];

    pub fn new(verdict: Verdict) -> Self {
        Self { verdict, reason: None, private_note: None, client_note: None, ground: None, does_not_exist: false }
    }

    /// A reason that begins with [`Decision::DOES_NOT_EXIST`], chosen or typed, is that finding.
    pub fn because(verdict: Verdict, reason: Option<String>) -> Self {
        let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        let says_so = reason.as_deref().is_some_and(|it| letters(it).starts_with(&letters(Self::DOES_NOT_EXIST)));
        Self { does_not_exist: says_so && verdict == Verdict::Unverifiable, reason, ..Self::new(verdict) }
    }
}

/// Replaces its author's earlier note for the same audience. An empty one removes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Note {
    pub audience: Audience,
    /// Markdown, where it is for the client.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Private,
    Client,
}

impl Audience {
    pub fn label(self) -> &'static str {
        match self {
            Self::Private => "Private note",
            Self::Client => "Note for the client",
        }
    }
}

/// What the drafter must change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fix {
    pub text: String,
    pub done: bool,
    /// The words to take out and put in, by which a later draft shows that it was made.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub swaps: Vec<(String, String)>,
    /// It is Citelight's proposal, so any change that ends the fault makes it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_proposed: bool,
}

/// A question for a colleague. It is never shown to a client.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Query {
    pub text: String,
    pub answered: bool,
}

/// An authority that arrived late, or a better copy of one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AddedSource {
    pub file_name: String,
    pub file: Fingerprint,
}

/// A citator's graded result for an authority.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Treatment {
    pub grade: Grade,
    #[serde(flatten)]
    pub check: CitatorCheck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grade {
    Good,
    Caution,
    Negative,
}

impl Grade {
    pub const ALL: [Self; 3] = [Self::Good, Self::Caution, Self::Negative];

    pub fn label(self) -> &'static str {
        match self {
            Self::Good => "Good law",
            Self::Caution => "Caution",
            Self::Negative => "Negative treatment",
        }
    }
}

impl Treatment {
    /// It is filed under all of its authority's keys, so that it is found when the citation is edited.
    pub const BETWEEN_KEYS: &str = "|";

    /// Such as "KeyCite, 2026-03-02: overruled in part".
    pub fn words(&self) -> String {
        let CitatorCheck { service, date, result } = &self.check;
        if result.trim().is_empty() { format!("{service}, {date}") } else { format!("{service}, {date}: {result}") }
    }
}

/// A person accepted a match that is not exact.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Acceptance {
    pub kind: MatchKind,
    /// The source's wording, as it was shown.
    pub words: String,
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
    /// The site said that there is no such page.
    #[serde(default)]
    pub dead: bool,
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
            Self::Note(note) if note.text.trim().is_empty() => format!("{} removed", note.audience.label()),
            Self::Note(note) => note.audience.label().into(),
            Self::Withdrawal { entry } => format!("Withdrew entry {entry}"),
            Self::Fix(Fix { done: true, .. }) => "Fix made".into(),
            Self::Fix(_) => "Fix entered".into(),
            Self::Query(Query { answered: true, .. }) => "Query answered".into(),
            Self::Query(_) => "Query entered".into(),
            Self::AddedSource(added) => format!("Added {}", added.file_name),
            Self::Treatment(Treatment { grade, check }) => {
                format!("{}: {}, {}", grade.label(), check.service, check.date)
            }
            Self::Folders { .. } => "Chose the folders of authorities".into(),
            Self::Meaning { .. } => "Said which authority is meant".into(),
            Self::AddedCitation(added) => format!("Added the citation “{}”", added.written),
            Self::Carried { from } => format!("Carried the review from {}", from.name()),
        }
    }

    /// The earlier entry that it takes back.
    pub fn takes_back(&self) -> Option<EntryId> {
        match self {
            Self::Undo { entry } | Self::Withdrawal { entry } => Some(*entry),
            _ => None,
        }
    }

    /// Whether a change in this part of a citation puts it out of date.
    pub(crate) fn stands_on(&self, part: Part) -> bool {
        use Part::*;
        match self {
            Self::Acceptance(_) => matches!(part, Excerpt | Source | SourceFile | Row),
            Self::LinkCheck(_) => matches!(part, Citation | Excerpt | Link | Date | Current | Source | Row),
            Self::Pin(_) | Self::Image(_) | Self::Equivalence(_) | Self::CitatorCheck(_) => part != Sentence,
            // Each waits for the citation to change.
            Self::Fix(_) | Self::Query(_) => false,
            _ => true,
        }
    }

    pub(crate) fn is_about_an_authority(&self) -> bool {
        self.shapes_the_matter() || matches!(self, Self::Permission(_) | Self::Treatment(_) | Self::Carried { .. })
    }

    /// Whether it changes which citations or sources there are.
    pub fn shapes_the_matter(&self) -> bool {
        matches!(self, Self::AddedSource(_) | Self::Folders { .. } | Self::Meaning { .. } | Self::AddedCitation(_))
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
                PinKind::Exact => required(&pin.words, "the passage to highlight"),
                PinKind::Judged => required(&pin.words, "a statement of what the box shows"),
            },
            Self::CitatorCheck(check) => {
                required(&check.service, "the citator's name")?;
                required(&check.result, "the citator's result")
            }
            Self::Image(image) => bounded(&image.description, "the image's description"),
            Self::Equivalence(record) => required(&record.grounds, "the basis for saying that it shows the source"),
            Self::Note(note) => bounded(&note.text, "the note"),
            Self::Fix(fix) => required(&fix.text, "the change to be made"),
            Self::Query(query) => required(&query.text, "the question"),
            Self::AddedSource(added) => required(&added.file_name, "the file's name"),
            Self::Treatment(Treatment { check, .. }) => {
                required(&check.service, "the citator's name")?;
                bounded(&check.result, "the citator's result")
            }
            Self::AddedCitation(added) => required(&added.written, "the citation's words"),
            Self::Folders { .. } | Self::Meaning { .. } | Self::Carried { .. } => Ok(()),
            Self::Acceptance(_) | Self::Permission(_) | Self::LinkCheck(_) => Ok(()),
            Self::Undo { .. } | Self::Withdrawal { .. } => Ok(()),
        }
    }
}

pub(crate) fn required(text: &str, what: &'static str) -> Result<(), Refusal> {
    if text.trim().is_empty() { Err(Refusal::Missing(what)) } else { bounded(text, what) }
}

fn bounded(text: &str, what: &'static str) -> Result<(), Refusal> {
    if text.chars().count() > MAX_TEXT { Err(Refusal::TooLong(what)) } else { Ok(()) }
}
