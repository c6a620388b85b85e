//! What may be signed.

use model::{Citation, ExcerptReason, Explanation, Ground, Verdict};

use crate::{Entries, Evidence, FileState};

/// Whether a verdict on a citation would have something to stand on.
#[derive(Clone, Debug, PartialEq)]
pub enum Footing {
    /// It has a [`Ground`].
    Passage,
    /// The excerpt has not been sought yet.
    Pending,
    NoPassage {
        why: String,
        /// It has a source that can be read.
        can_pin: bool,
    },
    /// The file on screen is no longer the one on disk, so nothing may be signed.
    Changed(Explanation),
}

pub(crate) fn ground(citation: &Citation, evidence: &Evidence, entries: &Entries) -> Option<Ground> {
    if entries.has_pin || entries.has_stale_pin {
        return Some(Ground::Pin);
    }
    let sought = evidence.excerpt.as_ref()?;
    match (sought.words, citation.is_shown_by_quotation) {
        (Some(_), false) => Some(Ground::Excerpt),
        (Some(_), true) => Some(Ground::Quotation),
        (None, true) if !matches!(sought.why, Some(ExcerptReason::Unreadable(_))) => evidence.cited_page?.ground,
        (None, _) => None,
    }
}

impl Footing {
    pub(crate) fn of(citation: &Citation, evidence: &Evidence, entries: &Entries) -> Self {
        match (&evidence.file, &evidence.excerpt) {
            (FileState::ChangedWhileOpen(why), _) => Self::Changed(why.clone()),
            _ if ground(citation, evidence, entries).is_some() => Self::Passage,
            (_, None) => Self::Pending,
            (_, Some(sought)) => {
                let is_unreadable = matches!(sought.why, Some(ExcerptReason::Unreadable(_)));
                let flag = evidence.cited_page.and_then(|page| page.flag.as_ref());
                let why = match flag.filter(|_| citation.is_shown_by_quotation && !is_unreadable) {
                    Some(flag) => flag.reason.clone(),
                    None => sought.why.map(|why| why.explain().cause).unwrap_or_default(),
                };
                Self::NoPassage { why, can_pin: citation.source().is_ok() && !is_unreadable }
            }
        }
    }

    /// Why this verdict may not be given, if it may not.
    pub fn refuses(&self, verdict: Verdict) -> Option<Explanation> {
        let label = verdict.label();
        match self {
            Self::Changed(why) => Some(why.clone()),
            _ if !verdict.needs_source() => None,
            Self::Passage => None,
            Self::Pending => Some("Citelight is still looking for this passage.".into()),
            Self::NoPassage { can_pin: true, .. } if !verdict.needs_passage() => None,
            Self::NoPassage { why, can_pin: true } => Some(Explanation::new(
                format!("\"{label}\" needs a located passage or your own highlight to stand on. {why}"),
                "Highlight the passage first, or give the verdict \"Unverifiable\" with a reason.",
            )),
            Self::NoPassage { why, can_pin: false } => Some(Explanation::new(
                format!("\"{label}\" needs a source that can be read. {why}"),
                "Add the authority, or give the verdict \"Unverifiable\" with a reason.",
            )),
        }
    }
}
