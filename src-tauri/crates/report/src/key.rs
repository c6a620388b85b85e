//! What a report states, under keys that no release changes.

/// The `data-key` of an element whose words are the matter's, or a status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Key {
    Brief,
    Context,
    Coverage,
    Authority,
    Limitation,
    /// A technical message of the cite-check's.
    Message,
    Title,
    Written,
    Claim,
    Support,
    Triage,
    Advice,
    Link,
    /// An excerpt that was found, in the source's own words.
    Passage,
    /// One that was not, as it was given.
    Excerpt,
    #[default]
    FaithfulQuotation,
    Misquotation,
    UncheckedQuotation,
    /// The source's side of a redline.
    Redline,
    Verdict,
    Reviewer,
    Reason,
    Note,
    Fix,
    Citator,
    Highlight,
    SoundLink,
    DoubtfulLink,
}

/// Each with its name in the markup, and what a message calls it.
const KEYS: [(Key, &str, &str); 28] = [
    (Key::Brief, "brief", "the brief’s name"),
    (Key::Context, "context", "the brief’s context"),
    (Key::Coverage, "coverage", "the coverage"),
    (Key::Authority, "authority", "an authority"),
    (Key::Limitation, "limitation", "a limitation"),
    (Key::Message, "message", "a message of the cite-check’s"),
    (Key::Title, "title", "the citation"),
    (Key::Written, "written", "the citation as written"),
    (Key::Claim, "claim", "the claim"),
    (Key::Support, "support", "the cite-check’s finding"),
    (Key::Triage, "triage", "the triage"),
    (Key::Advice, "advice", "the cite-check’s advice"),
    (Key::Link, "link", "the link"),
    (Key::Passage, "passage", "the source’s words"),
    (Key::Excerpt, "excerpt", "an excerpt that was not found"),
    (Key::FaithfulQuotation, "faithful-quotation", "a faithful quotation"),
    (Key::Misquotation, "misquotation", "a misquotation"),
    (Key::UncheckedQuotation, "unchecked-quotation", "an unchecked quotation"),
    (Key::Redline, "redline", "the source’s side of a redline"),
    (Key::Verdict, "verdict", "the verdict"),
    (Key::Reviewer, "reviewer", "the reviewer"),
    (Key::Reason, "reason", "the verdict’s reason"),
    (Key::Note, "note", "a note"),
    (Key::Fix, "fix", "the fix"),
    (Key::Citator, "citator", "the citator check"),
    (Key::Highlight, "highlight", "the reviewer’s highlight"),
    (Key::SoundLink, "sound-link", "a verified link"),
    (Key::DoubtfulLink, "doubtful-link", "a link that was not verified"),
];

impl Key {
    pub(crate) fn named(name: &str) -> Option<Self> {
        KEYS.iter().find(|(_, own, _)| *own == name).map(|(key, ..)| *key)
    }

    pub(crate) fn name(self) -> &'static str {
        KEYS.iter().find(|(key, ..)| *key == self).map_or("", |(_, name, _)| name)
    }

    pub fn label(self) -> &'static str {
        KEYS.iter().find(|(key, ..)| *key == self).map_or("", |(.., label)| label)
    }

    /// Whether it comes from the review, which may have grown since.
    pub fn is_reviewers(self) -> bool {
        use Key::*;
        matches!(self, Verdict | Reviewer | Reason | Note | Fix | Citator | Highlight | SoundLink | DoubtfulLink)
    }

    pub fn is_quotation(self) -> bool {
        matches!(self, Self::FaithfulQuotation | Self::Misquotation | Self::UncheckedQuotation)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Statement {
    pub key: Key,
    pub words: String,
}
