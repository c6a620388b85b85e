//! What may be signed.

use model::{Citation, Explanation, Verdict};

use crate::{Entries, Evidence, FileState};

/// What a verdict on a citation would stand on.
#[derive(Clone, Debug, PartialEq)]
pub enum Footing {
    /// A located excerpt, or a pin.
    Passage,
    /// The excerpt has not been sought yet.
    Pending,
    NoPassage {
        why: String,
        can_pin: bool,
    },
    /// The file on screen is no longer the one on disk, so nothing may be signed.
    Changed(Explanation),
}

impl Footing {
    pub(crate) fn of(citation: &Citation, evidence: &Evidence, entries: &Entries) -> Self {
        match (&evidence.file, &evidence.excerpt) {
            (FileState::ChangedWhileOpen(why), _) => Self::Changed(why.clone()),
            _ if entries.has_pin || entries.has_stale_pin => Self::Passage,
            (_, None) => Self::Pending,
            (_, Some(sought)) if sought.words.is_some() => Self::Passage,
            (_, Some(sought)) => Self::NoPassage {
                why: sought.why.map(|why| why.explain().cause).unwrap_or_default(),
                can_pin: citation.source().is_ok(),
            },
        }
    }

    /// Why this verdict may not be given, if it may not.
    pub fn refuses(&self, verdict: Verdict) -> Option<Explanation> {
        match self {
            Self::Changed(why) => Some(why.clone()),
            _ if !verdict.needs_passage() => None,
            Self::Passage => None,
            Self::Pending => Some("Citelight is still looking for this passage.".into()),
            Self::NoPassage { why, can_pin } => {
                let cause = format!("\"{}\" needs a located excerpt or a pin to stand on. {why}", verdict.label());
                let cure = if *can_pin { "Pin the passage first, or give" } else { "Give" };
                Some(Explanation::new(cause, format!("{cure} the verdict \"Unverifiable\" with a reason.")))
            }
        }
    }
}
