//! Names each way in which a record differs from the one that the run gives today.

use capture::{CaptureStatus, Outcome};

use super::Account;
use crate::record::{self, DIGEST, EXCERPT, MADE_AT, MADE_BY, OUTCOME, PLACE, STATUS, WITHHELD};

pub(super) fn differences(claimed: &Account, today: &Account) -> Vec<String> {
    let mut found = facts(claimed, today);
    found.extend(images(claimed));
    let bare = |words: &str| words.split_whitespace().collect::<String>();
    let altered = claimed.quotations.iter().filter(|words| !today.quotations.iter().any(|it| bare(it) == bare(words)));
    found.extend(
        altered.map(|words| format!("It quotes words that are not the excerpt or a pin in the source: “{words}”")),
    );
    found
}

fn facts(claimed: &Account, today: &Account) -> Vec<String> {
    // A match that nobody accepted has no image, and today's record, which accepts every match, has.
    let is_unaccepted = claimed.fact(STATUS) == Some(CaptureStatus::Unavailable.label())
        && [Outcome::Typographic, Outcome::Ocr].iter().any(|it| claimed.fact(OUTCOME) == Some(it.label()));
    let counts = |name: &str| !([MADE_AT, MADE_BY, WITHHELD].contains(&name) || is_unaccepted && name == STATUS);

    let mut found = Vec::new();
    for (name, value) in claimed.facts.iter().filter(|(name, _)| counts(name)) {
        match today.fact(name) {
            Some(now) if now.split_whitespace().eq(value.split_whitespace()) => {}
            Some(_) if is_drawing(name) => {
                found.push(format!("{name} is not that of the image that the source gives."))
            }
            Some(now) => found.push(format!("{name} differs. Recorded: {value}. Now: {now}.")),
            None if today.is_withheld && name == EXCERPT => {}
            None if is_reviewers(name) => found.push(format!("{name} has nothing in the run's review to stand on.")),
            None => found.push(format!("{name} is recorded, but the run now gives none.")),
        }
    }
    // The reviewer may have pinned or supplied more since.
    let is_due = |name: &str| counts(name) && !is_reviewers(name) && !(is_unaccepted && name.starts_with("Image "));
    let dropped = today.facts.iter().filter(|(name, _)| is_due(name) && claimed.fact(name).is_none());
    found.extend(dropped.map(|(name, _)| format!("{name} is missing from the record.")));
    found
}

/// Compares the images that are really there with their own record.
fn images(claimed: &Account) -> Vec<String> {
    let mut found = Vec::new();
    for (name, file) in &claimed.images {
        match (file, claimed.fact(&format!("{name}{DIGEST}"))) {
            (Err(reason), _) => found.push(format!("{name} cannot be read: {reason}")),
            (Ok(_), None) => found.push(format!("{name} is not in the record.")),
            (Ok(file), Some(recorded)) if record::digest(file) == recorded => {}
            (Ok(_), Some(_)) => found.push(format!("{name} has been altered: it does not have its recorded digest.")),
        }
    }
    if claimed.fact(WITHHELD).is_none() {
        let recorded = claimed.facts.iter().filter_map(|(name, _)| {
            name.strip_suffix(PLACE).or(name.strip_suffix(DIGEST).filter(|_| is_supplied(name)))
        });
        let absent = recorded.filter(|name| claimed.images.iter().all(|(it, _)| it != name));
        found.extend(absent.map(|name| format!("{name} has been removed.")));
    }
    found
}

/// Whether the fact is the digest of an image that Citelight drew.
fn is_drawing(name: &str) -> bool {
    name.ends_with(DIGEST) && (name.starts_with("Image ") || name.starts_with("Pin "))
}

fn is_reviewers(name: &str) -> bool {
    name.starts_with("Pin ") || is_supplied(name)
}

fn is_supplied(name: &str) -> bool {
    name.starts_with("Supplied ")
}
