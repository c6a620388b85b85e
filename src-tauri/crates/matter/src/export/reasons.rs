//! Citelight's reasons as a client is told them: what was found, without what the reviewer should do about it.
//!
//! A reason that asks for something states its cause in its first sentence, and its cure after that.

use crate::{Finding, Outcome};

/// Why an excerpt has no image. None for an exact match.
pub(super) fn told(finding: &Finding) -> Option<String> {
    let reason = finding.reason.as_deref()?;
    Some(match finding.outcome {
        Outcome::Near if finding.near.as_ref().is_some_and(|near| near.lost_ligature().is_some()) => {
            format!("{} It seems to have lost a joined letter, so the page itself may agree.", cause(reason))
        }
        // All that these go on to say qualifies the finding.
        Outcome::Exact | Outcome::Near | Outcome::Absent | Outcome::NotVisible => reason.to_owned(),
        Outcome::Typographic | Outcome::Ocr => format!("{} No reviewer has accepted the match.", cause(reason)),
        Outcome::Ambiguous | Outcome::NoText | Outcome::NotAttempted => cause(reason).to_owned(),
    })
}

pub(super) fn cause(reason: &str) -> &str {
    let sentence = |(at, _)| {
        let (first, rest) = reason.split_at(at + 1);
        (rest.trim_start().starts_with(char::is_uppercase) && !first.ends_with(" p.")).then_some(first)
    };
    reason.match_indices(". ").find_map(sentence).unwrap_or(reason)
}

#[cfg(test)]
mod tests {
    use super::cause;

    #[test]
    fn the_cause_is_the_first_sentence_whatever_pages_it_names() {
        let causes = ["The file is damaged.", "It is at p. IV (PDF p. 6); PDF p. 9.", "It is at p. App. 3."];
        for first in causes {
            assert_eq!(cause(first), first);
            assert_eq!(cause(&format!("{first} Get a fresh copy. Then try again.")), first);
        }
    }
}
