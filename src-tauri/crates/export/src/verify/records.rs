//! Names each way in which a capture record differs from the one that the matter gives today.

use capture::{CaptureStatus, Outcome};
use model::Fingerprint;

use super::ledger::{NO_OCR, OUTDATED};
use crate::record::{
    self, DIGEST, EXCERPT, Facts, HIGHLIGHT, MADE_AT, MADE_BY, OUTCOME, PASSED_OVER, PLACE, STATUS, WITHHELD,
};

/// What a folder or report records of one citation, or what the matter gives today.
pub(super) struct Account {
    pub facts: Facts,
    /// Each image by name, with what its bytes really are or why they cannot be read.
    pub images: Vec<(String, Result<Fingerprint, String>)>,
}

/// Why a record may differ from today's and still be true.
#[derive(Clone, Copy, Default)]
pub(super) struct Excuses {
    pub is_reviewed_since: bool,
    /// It did not find the excerpt, which OCR or this release makes something else of.
    pub is_read_otherwise: bool,
    /// Its excerpt is withheld today, digest and all, though an earlier release may have printed it.
    pub is_withheld: bool,
}

impl Account {
    pub fn fact(&self, name: &str) -> Option<&str> {
        self.facts.iter().find(|(it, _)| it == name).map(|(_, value)| value.as_str())
    }

    pub fn is(&self, outcomes: &[Outcome]) -> bool {
        outcomes.iter().any(|outcome| self.fact(OUTCOME) == Some(outcome.label()))
    }

    /// A match that nobody accepted has no image, where a record that accepts it has.
    pub fn is_unaccepted(&self) -> bool {
        self.fact(STATUS) == Some(CaptureStatus::Unavailable.label()) && self.is(&[Outcome::Typographic, Outcome::Ocr])
    }

    /// Whether it drew nothing, and OCR or a later release could have turned its outcome into today's.
    pub fn may_be_read_otherwise(&self, today: &Self, has_scans: bool, is_earlier_release: bool) -> bool {
        use Outcome::*;
        let by_ocr =
            has_scans && self.is(&[NoText, Absent, Near, NotVisible]) && today.is(&[Ocr, Ambiguous, Near, Absent]);
        self.fact(OUTCOME) != today.fact(OUTCOME)
            && self.fact(STATUS) == Some(CaptureStatus::Unavailable.label())
            && (by_ocr || is_earlier_release && self.is(&[Absent, Near]))
    }

    pub fn cure(&self, today: &Self) -> &'static str {
        if today.is(&[Outcome::NoText]) && !self.is(&[Outcome::NoText]) { NO_OCR } else { OUTDATED }
    }

    pub fn differences(&self, today: &Self, excuses: Excuses) -> Vec<String> {
        let has_no_image = excuses.is_read_otherwise || self.is_unaccepted();
        let has_other_outcome = !excuses.is_read_otherwise && self.fact(OUTCOME) != today.fact(OUTCOME);
        let counts = |name: &str| match name {
            MADE_AT | MADE_BY | WITHHELD => false,
            // These follow from the outcome, which is told.
            _ if has_other_outcome && (name.starts_with("Image ") || name == PASSED_OVER) => false,
            STATUS => !has_no_image,
            OUTCOME | PASSED_OVER => !excuses.is_read_otherwise,
            _ => true,
        };
        let mut found = Vec::new();
        for (name, value) in self.facts.iter().filter(|(name, _)| counts(name)) {
            match today.fact(name) {
                Some(now) if now.split_whitespace().eq(value.split_whitespace()) => {}
                Some(_) if is_drawing(name) => {
                    found.push(format!("{name} is not that of the image that the source gives."))
                }
                Some(now) => found.push(format!("{name} differs. Recorded: {value}. Now: {now}.")),
                None if excuses.is_withheld && name == EXCERPT => {}
                None if is_reviewers(name) => found.push(format!("{name} has nothing in the review to stand on.")),
                None => found.push(format!("{name} is recorded, but the matter now gives none.")),
            }
        }
        let is_excused = |name: &str| match name {
            // Hidden words have no digest, and what is hidden is read with the rest.
            EXCERPT => excuses.is_read_otherwise,
            _ if is_reviewers(name) => excuses.is_reviewed_since,
            _ => has_no_image && name.starts_with("Image "),
        };
        let dropped =
            today.facts.iter().filter(|(name, _)| counts(name) && !is_excused(name) && self.fact(name).is_none());
        found.extend(dropped.map(|(name, _)| format!("{name} is missing from the record.")));
        found
    }

    /// Compares the images that are really there with their own record.
    pub fn altered_images(&self) -> Vec<String> {
        let mut found = Vec::new();
        for (name, file) in &self.images {
            match (file, self.fact(&format!("{name}{DIGEST}"))) {
                (Err(reason), _) => found.push(format!("{name} cannot be read: {reason}")),
                (Ok(_), None) => found.push(format!("{name} is not in the record.")),
                (Ok(file), Some(recorded)) if record::digest(file) == recorded => {}
                (Ok(_), Some(_)) => found.push(format!("{name} has been altered: it is not the one recorded.")),
            }
        }
        if self.fact(WITHHELD).is_none() {
            let recorded = self.facts.iter().filter_map(|(name, _)| {
                name.strip_suffix(PLACE).or(name.strip_suffix(DIGEST).filter(|_| is_supplied(name)))
            });
            let absent = recorded.filter(|name| self.images.iter().all(|(it, _)| it != name));
            found.extend(absent.map(|name| format!("{name} has been removed.")));
        }
        found
    }
}

/// Whether the fact is the digest of an image that Citelight drew.
fn is_drawing(name: &str) -> bool {
    name.ends_with(DIGEST) && (name.starts_with("Image ") || name.starts_with(HIGHLIGHT))
}

fn is_reviewers(name: &str) -> bool {
    name.starts_with(HIGHLIGHT) || is_supplied(name)
}

fn is_supplied(name: &str) -> bool {
    name.starts_with("Supplied ")
}
