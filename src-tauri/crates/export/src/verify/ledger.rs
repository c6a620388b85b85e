//! The differences found so far, and the words in which they are told.

use std::collections::HashSet;

use model::Citation;
use report::{EDITION, counted};

use super::records::Excuses;
use super::{Difference, Verification};

pub(super) const EDITED: &str = "Do not rely on this copy. Use the original, or export it again.";
pub(super) const OUTDATED: &str =
    "Either the matter has changed since the export, or the export has. Look at what is named, then export it again.";
pub(super) const NO_OCR: &str = "A scan could not be read here. Install Tesseract, then verify again.";
const FIRST_SEALED_EDITION: u32 = 2;
/// In words.
const LONGEST_SHOWN: usize = 16;
const CONTEXT: usize = 3;

/// The part of an export that a difference is in.
#[derive(Clone)]
pub(super) struct Place {
    id: Option<String>,
    number: Option<usize>,
    name: String,
}

impl Place {
    pub fn part(name: &str) -> Self {
        Self { id: None, number: None, name: name.to_owned() }
    }

    /// `citation` is None for one that the matter does not have.
    pub fn citation(number: usize, id: Option<&str>, citation: Option<&Citation>) -> Self {
        let title = citation.map(|it| format!(", {}", shortened(&it.title))).unwrap_or_default();
        let id = id.or(citation.map(|it| it.id.as_str())).map(str::to_owned);
        Self { id, number: Some(number), name: format!("Citation {number}{title}") }
    }
}

#[derive(Default)]
pub(super) struct Ledger {
    differences: Vec<Difference>,
    seen: HashSet<String>,
    missing: usize,
    /// The numbers of the citations that have been reviewed further since the export.
    pub reviewed_since: Vec<usize>,
    /// Those whose excerpts were not found then, and have another outcome now.
    read_otherwise: Vec<usize>,
    pub is_earlier_release: bool,
}

impl Ledger {
    pub fn add(&mut self, place: &Place, cure: &'static str, found: impl IntoIterator<Item = impl Into<String>>) {
        for what in found {
            let (citation, number) = (place.id.clone().unwrap_or_else(|| place.name.clone()), place.number);
            self.differences.push(Difference { citation, number, place: place.name.clone(), what: what.into(), cure });
        }
    }

    pub fn is_empty(&self) -> bool {
        self.differences.is_empty()
    }

    pub fn excuse(&mut self, number: usize, excuses: Excuses) {
        self.reviewed_since.extend(excuses.is_reviewed_since.then_some(number));
        self.read_otherwise.extend(excuses.is_read_otherwise.then_some(number));
    }

    /// None is that of release 0.1.0.
    pub fn check_edition(&mut self, edition: Option<u32>) {
        self.is_earlier_release = edition.is_none_or(|edition| edition < EDITION);
        if edition.is_some_and(|edition| !(FIRST_SEALED_EDITION..=EDITION).contains(&edition)) {
            let cure = "If a later release of Citelight made it, verify it with that release.";
            self.add(&Place::part("The export"), cure, ["It is of an edition that this Citelight does not know."]);
        }
    }

    /// Whether this is the first record of a citation that the matter has. Otherwise it is a difference.
    pub fn admit(&mut self, place: &Place, id: Option<&str>, is_known: bool) -> bool {
        let what = match id {
            None => "It has no record under “Technical details”.",
            Some(_) if !is_known => "The matter has no such citation.",
            Some(id) if self.seen.insert(id.to_owned()) => return true,
            Some(_) => "It is recorded twice.",
        };
        self.add(place, OUTDATED, [what]);
        false
    }

    /// `due` has each citation that the export should have, with its number in the matter.
    pub fn check_present<'a>(&mut self, due: impl Iterator<Item = (&'a Citation, usize)>) {
        for (citation, number) in due {
            if !self.seen.contains(citation.id.as_str()) {
                self.missing += 1;
                self.add(&Place::citation(number, None, Some(citation)), OUTDATED, ["It is missing from the export."]);
            }
        }
    }

    /// `caveat` says what could not be compared, if anything.
    pub fn close(mut self, records: usize, images: usize, caveat: Option<&str>) -> Verification {
        self.differences.sort_by_key(|difference| difference.number);
        let checked = format!("{} and {}", counted(records, "record", "records"), counted(images, "image", "images"));
        let mut notes = Vec::new();
        let message = match self.differences.len() {
            0 => {
                notes.extend(listed(&self.reviewed_since, "reviewed further since. Export again to include that."));
                notes.extend(listed(
                    &self.read_otherwise,
                    "exported without OCR or by an earlier release. Export again for what Citelight now finds.",
                ));
                notes.extend(caveat.map(str::to_owned));
                format!("Verified: {checked} agree with the matter. This does not show that the law is good.")
            }
            _ if self.missing > 0 && records > 0 && self.seen.is_empty() => {
                notes.push("Verify it against the matter that it was made from.".to_owned());
                "Not verified: it was made from another matter.".to_owned()
            }
            count => {
                for Difference { cure, .. } in &self.differences {
                    if !notes.iter().any(|note| note == cure) {
                        notes.push((*cure).to_owned());
                    }
                }
                if self.is_earlier_release {
                    notes.push(
                        "It is from an earlier release, which may have found or drawn a passage otherwise.".into(),
                    );
                }
                format!("Not verified: {} in {checked}.", counted(count, "difference", "differences"))
            }
        };
        Verification { records, images, differences: self.differences, notes, message }
    }
}

/// "Citations 3, 7 were …".
fn listed(numbers: &[usize], what: &str) -> Option<String> {
    let all: Vec<_> = numbers.iter().map(usize::to_string).collect();
    match all.as_slice() {
        [] => None,
        [only] => Some(format!("Citation {only} was {what}")),
        [rest @ .., last] => Some(format!("Citations {} and {last} were {what}", rest.join(", "))),
    }
}

pub(super) fn shortened(text: &str) -> String {
    let mut words = text.split_whitespace();
    let start = words.by_ref().take(LONGEST_SHOWN).collect::<Vec<_>>().join(" ");
    if words.next().is_some() { start + " …" } else { start }
}

/// The stretch in which two texts differ, in each, with a few words around it. None if they have the same words.
pub(super) fn contrast(one: &str, other: &str) -> Option<[String; 2]> {
    let [one, other] = [one, other].map(|text| text.split_whitespace().collect::<Vec<_>>());
    if one == other {
        return None;
    }
    let head = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    let tail = one[head..].iter().rev().zip(other[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    let (head, tail) = (head.saturating_sub(CONTEXT), tail.saturating_sub(CONTEXT));
    Some([one, other].map(|words| shortened(&words[head..words.len() - tail].join(" "))))
}

#[cfg(test)]
mod tests {
    use super::contrast;

    #[test]
    fn a_difference_is_shown_with_its_neighbours() {
        let found = contrast("a b c d e is not so f g h i", "a b c d e is so f g h i");
        assert_eq!(found, Some(["d e is not so f g".to_owned(), "d e is so f g".to_owned()]));
        assert_eq!(contrast("a", ""), Some(["a".to_owned(), String::new()]));
        assert_eq!(contrast("a  b", "a\nb"), None);
    }
}
