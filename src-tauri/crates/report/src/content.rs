//! All that an export can say.

use locate::{Change, ChangeKind};
use review::{ImageKind, Verdict};
use url::Url;

use crate::{Gravity, Key, Note, Safe, Scrubber, Terms};

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub brief: Safe,
    /// The court, the posture and the like.
    pub context: Vec<Fact>,
    pub firm: Option<Safe>,
    pub logo: Option<Picture>,
    pub date: Safe,
    /// The date with its time and zone.
    pub time: Safe,
    pub reviewers: Vec<Safe>,
    /// What makes the cite-check results invalid.
    pub problems: Vec<Safe>,
    /// What Citelight noticed about the run, such as a file changed since the cite-check.
    pub warnings: Vec<Safe>,
    pub coverage: Status,
    /// Whether coverage is complete. Anything else is listed among what was not checked.
    pub is_covered: bool,
    /// No cite-check ran, so only a verdict says that a source supports its sentence.
    pub needs_verdicts: bool,
    /// The brief has changed since the cite-check read it.
    pub is_of_earlier_draft: bool,
    /// Passages of the brief, by place and never by their text.
    pub unchecked: Vec<Fact>,
    /// The places of quotations that belong to no citation, and so were compared with nothing.
    pub unpaired: Vec<Safe>,
    /// How many verdicts no longer count.
    pub out_of_date: usize,
    pub what_was_checked: Vec<Safe>,
    /// In the brief's order.
    pub citations: Vec<Citation>,
    pub authorities: Vec<Authority>,
    pub limitations: Vec<Safe>,
    /// Whether an AI cite-check listed the citations. Where none did, nothing speaks of one.
    pub has_cite_check: bool,
    /// The cite-check's technical messages on the matter as a whole, for the appendix.
    pub messages: Vec<Safe>,
    /// The programs that made it, for the appendix.
    pub made_by: Safe,
    /// `None` in the template.
    pub terms: Option<Terms>,
}

/// A name and its value.
#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    pub name: Safe,
    pub value: Safe,
}

#[derive(Clone, Debug, Default)]
pub struct Status {
    pub label: Safe,
    pub reason: Option<Safe>,
}

#[derive(Clone, Debug, Default)]
pub struct Citation {
    /// Its place in the brief's order, from 1.
    pub number: Safe,
    pub title: Safe,
    /// How the brief cites it, where that is not the title.
    pub written: Option<Safe>,
    pub place: Option<Safe>,
    pub claim: Option<Safe>,
    /// The number of an earlier citation whose sentence has all of this one's, as in a string citation.
    pub shares_sentence: Option<Safe>,
    /// Worst first.
    pub concerns: Vec<Concern>,
    pub ruling: Option<Ruling>,
    pub fix: Option<Fix>,
    /// Why an earlier verdict no longer counts.
    pub lapsed: Option<Safe>,
    /// Notes for the client by anyone but the verdict's author, each with its signature.
    pub notes: Vec<(Note, Safe)>,
    /// Its label is empty where no cite-check tested the citation.
    pub support: Status,
    pub currentness: Status,
    pub has_citator_check: bool,
    /// A citator's favourable result for its authority.
    pub good_law: Option<Safe>,
    /// The cite-check's triage, or an evidence table's stated status.
    pub opinion: Option<(Safe, Status)>,
    /// The excerpt, then the reviewer's highlights and images.
    pub exhibits: Vec<Exhibit>,
    pub findings: Vec<Finding>,
    /// For the chart.
    pub says: Says,
    pub advice: Option<Safe>,
    /// The cite-check's technical messages, for the appendix.
    pub limitations: Vec<Safe>,
    pub record: Vec<Fact>,
    pub link: Link,
    /// It was given a link, which is not safe to show.
    pub has_unsafe_link: bool,
}

/// A reason for a citation to need attention.
#[derive(Clone, Debug)]
pub struct Concern {
    pub gravity: Gravity,
    /// Lower is worse.
    pub rank: u8,
    /// A few words, under which the summary counts it.
    pub label: Safe,
    /// The reviewer, the cite-check or Citelight.
    pub finder: Safe,
    pub detail: Option<Safe>,
    pub prominence: Prominence,
}

/// Where a concern is told, beside its own citation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prominence {
    /// In the summary if it is its citation's worst.
    Ordinary,
    /// In the summary whatever else is wrong.
    Summary,
    /// And among the chart's top-tier findings.
    TopTier,
}

/// A change to the brief that a reviewer asked for.
#[derive(Clone, Debug)]
pub enum Fix {
    Open,
    /// It is marked as made, and a fault is still there.
    Claimed,
    /// With the words that were exchanged, where they are known.
    Made(Option<Safe>),
}

#[derive(Clone, Debug)]
pub struct Ruling {
    /// `None` only in the template.
    pub verdict: Option<Verdict>,
    /// The reviewer's name and the date.
    pub signature: Safe,
    /// The name alone.
    pub reviewer: Safe,
    pub reason: Option<Safe>,
    pub note: Option<Note>,
}

/// Words or pictures from a source.
#[derive(Clone, Debug, Default)]
pub struct Exhibit {
    pub heading: Safe,
    pub words: Option<Safe>,
    /// Only words that Citelight found in the source are set as a quotation.
    pub is_found: bool,
    /// The reviewer chose it, so it is not the excerpt.
    pub is_reviewers: bool,
    pub figures: Vec<Figure>,
    /// Such as why there is no image.
    pub remarks: Vec<Safe>,
    pub redline: Option<Redline>,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub picture: Picture,
    /// What the citation's record calls it.
    pub name: Safe,
    pub alt: Safe,
    pub caption: Safe,
}

#[derive(Clone, Debug)]
pub struct Picture {
    pub kind: ImageKind,
    pub bytes: Vec<u8>,
}

/// Something that Citelight found itself.
#[derive(Clone, Debug, Default)]
pub struct Finding {
    pub heading: Safe,
    pub gravity: Option<Gravity>,
    /// What `words` or `redline` state.
    pub key: Key,
    /// The brief's quotation, or what a link audit saw.
    pub words: Option<Safe>,
    pub redline: Option<Redline>,
    pub remarks: Vec<Safe>,
}

/// Quoted words against the source's.
#[derive(Clone, Debug)]
pub struct Redline {
    /// What was quoted: "brief" or "excerpt".
    pub(crate) quoted: &'static str,
    pub(crate) pieces: Vec<(ChangeKind, Safe)>,
}

impl Redline {
    /// `None` where either text has something to scrub, since that may lie across two changes.
    pub fn new(scrubber: &Scrubber, quoted: &'static str, changes: &[Change]) -> Option<Self> {
        let is_clean_without = |other| {
            let words: Vec<_> = changes.iter().filter(|it| it.kind != other).map(|it| it.text.as_str()).collect();
            scrubber.leaves_alone(&words.join(" "))
        };
        let is_clean = is_clean_without(ChangeKind::OnlyInQuote) && is_clean_without(ChangeKind::OnlyInSource);
        let pieces: Vec<_> = changes.iter().map(|change| (change.kind, scrubber.text(&change.text))).collect();
        (is_clean && !pieces.is_empty()).then_some(Self { quoted, pieces })
    }

    pub(crate) fn differs(&self) -> bool {
        self.pieces.iter().any(|(kind, _)| *kind != ChangeKind::Same)
    }
}

/// What the source actually says.
#[derive(Clone, Debug, Default)]
pub enum Says {
    /// The source's own words.
    Fetched(Safe),
    #[default]
    Absent,
    /// With the reason.
    Unverifiable(Safe),
}

/// A link that has passed the one rule for links, or none.
#[derive(Clone, Debug, Default)]
pub struct Link(pub(crate) Option<Url>);

impl Link {
    pub fn new(untrusted: Option<&str>) -> Self {
        Self(untrusted.and_then(model::safe_link))
    }

    pub fn is_shown(&self) -> bool {
        self.0.is_some()
    }
}

#[derive(Clone, Debug)]
pub struct Authority {
    pub name: Safe,
    /// Its citation, court and date.
    pub details: Safe,
    pub file_name: Safe,
    /// How often it is cited, whether it is readable, and whether its images are shown.
    pub standing: Safe,
    pub notes: Vec<Safe>,
    pub link: Link,
}

impl Fact {
    pub fn new(name: &'static str, value: impl Into<Safe>) -> Self {
        Self { name: name.into(), value: value.into() }
    }
}

impl Status {
    pub fn new(label: impl Into<Safe>, reason: Option<Safe>) -> Self {
        Self { label: label.into(), reason }
    }
}

impl Citation {
    pub(crate) fn gravity(&self) -> Option<Gravity> {
        self.concerns.first().map(|concern| concern.gravity)
    }

    pub(crate) fn verdict(&self) -> Option<Verdict> {
        self.ruling.as_ref()?.verdict
    }
}
