//! Verifies a capture folder.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::fs;
use std::path::Path;

use capture::Source;
use files::Folder;
use model::{Citation, Contents, Outcome};
use serde::Deserialize;
use serde_json::Value;

use super::Verification;
use super::ledger::{EDITED, Ledger, OUTDATED, Place, contrast};
use super::records::{Account, Excuses};
use crate::capture_folder::{CaptureEntry, IMAGES, INDEX, SCHEMA_VERSION, is_file_managers};
use crate::leaves::{self, Leaves};
use crate::record::{EVIDENCE_ID, MADE_AT, Recorded};
use crate::{Error, Exhibit};

const UNSEALED: &str = "It is from a release that sealed no record. Its words, names and images were compared, but not \
                        its captions or explanatory sentences.";
/// The fields whose words are the source's or a reviewer's, and so the same in every release.
const MEANT: [&str; 9] =
    ["source_words", "words", "kind", "pinned_by", "pinned_at", "description", "supplied_by", "author", "grounds"];

pub struct ExportedFolder {
    edition: Option<u32>,
    run_id: String,
    entries: Vec<Entry>,
    /// The files among the images that no record lists.
    strays: Vec<String>,
}

#[derive(Deserialize)]
struct Index {
    schema_version: String,
    edition: Option<u32>,
    #[serde(default)]
    run_id: String,
    captures: Vec<Value>,
}

struct Entry {
    account: Account,
    leaves: Leaves,
    seal: Option<String>,
}

/// What the matter gives for a citation today, with every match accepted.
pub struct Captured<'a> {
    citation: &'a Citation,
    exhibit: Exhibit,
    has_scans: bool,
}

impl<'a> Captured<'a> {
    pub fn new(citation: &'a Citation, source: Option<&Source>, mut exhibit: Exhibit) -> Self {
        exhibit.drop_images();
        Self { citation, exhibit, has_scans: source.is_some_and(Source::has_scans) }
    }
}

impl ExportedFolder {
    /// `path` is the folder or its index. It is untrusted, so its paths are read as a matter's are: only inside it.
    pub fn read(path: &Path) -> Result<Self, Error> {
        let index = if path.is_dir() { path.join(INDEX) } else { path.to_owned() };
        let refused = |reason: String| Error::NotVerifiable { path: index.clone(), reason };
        let malformed = |error: serde_json::Error| refused(format!("it is not a capture index ({error})."));
        let (folder, file) = super::open(&index).map_err(refused)?;
        let Index { schema_version, edition, run_id, captures } =
            serde_json::from_slice(file.bytes()).map_err(malformed)?;
        if schema_version != SCHEMA_VERSION {
            return Err(refused("it is not a capture index of this version.".into()));
        }
        let records = captures.iter().map(|value| Ok((value, Recorded::deserialize(value).map_err(malformed)?)));
        let records: Vec<_> = records.collect::<Result<_, Error>>()?;
        let listed = records.iter().flat_map(|(_, recorded)| recorded.files()).map(|(_, file)| file.path.as_str());
        let strays = strays(&folder, &listed.collect()).map_err(|error| refused(format!("{error}.")))?;
        let entries = capture::fan_out(&records, |(value, recorded)| Entry::read(&folder, value, recorded));
        Ok(Self { edition, run_id, entries, strays })
    }

    pub fn verify(&self, contents: &Contents, today: &[Captured]) -> Result<Verification, Error> {
        let mut ledger = Ledger::default();
        let is_sealed = self.edition.is_some() || self.entries.iter().any(|entry| entry.seal.is_some());
        ledger.check_edition(is_sealed.then_some(self.edition.unwrap_or_default()));
        let whole = Place::part("The folder");
        ledger.add(&whole, EDITED, self.strays.iter().map(|name| format!("{IMAGES}/{name} is in no record.")));
        if self.run_id != contents.run_id {
            ledger.add(
                &whole,
                OUTDATED,
                [format!("It names the matter “{}”, not “{}”.", self.run_id, contents.run_id)],
            );
        }

        let by_id: HashMap<_, _> = today.iter().map(|it| (Some(it.citation.id.as_str()), it)).collect();
        for (entry, number) in self.entries.iter().zip(1..) {
            let id = entry.account.fact(EVIDENCE_ID);
            let captured = by_id.get(&id);
            let place = Place::citation(number, id, captured.map(|it| it.citation));
            if let (true, Some(captured)) = (ledger.admit(&place, id, captured.is_some()), captured) {
                let is_edited = is_sealed && entry.seal != Some(leaves::seal(&entry.leaves));
                entry.verify(captured, is_edited, (&place, number), &mut ledger)?;
            }
        }
        ledger.check_present(today.iter().map(|it| it.citation).zip(1..));
        let ids = self.entries.iter().map(|entry| entry.account.fact(EVIDENCE_ID));
        if ledger.is_empty() && !ids.map(|id| contents.place_of(id?)).is_sorted() {
            ledger.add(&whole, OUTDATED, ["Its records are not in the brief’s order."]);
        }
        let images = self.entries.iter().map(|entry| entry.account.images.len()).sum();
        Ok(ledger.close(self.entries.len(), images, (!is_sealed).then_some(UNSEALED)))
    }
}

impl Entry {
    fn read(folder: &Folder, value: &Value, recorded: &Recorded) -> Self {
        let real = |path| folder.read(path).map(|file| file.fingerprint().clone()).map_err(|error| error.to_string());
        let images = recorded.files().map(|(name, file)| (name, real(&file.path))).collect();
        let seal = value["seal"].as_str().map(str::to_owned);
        Self { account: Account { facts: recorded.facts(), images }, leaves: leaves::of(value), seal }
    }

    fn verify(
        &self,
        captured: &Captured,
        is_edited: bool,
        (place, number): (&Place, usize),
        ledger: &mut Ledger,
    ) -> Result<(), Error> {
        let (claimed, exhibit) = (&self.account, &captured.exhibit);
        let today = Account { facts: exhibit.facts()?, images: Vec::new() };
        let made = claimed.fact(MADE_AT).and_then(|time| time.parse().ok());
        let is_whole = claimed.is(&[Outcome::Near]) == self.leaves.contains_key("closest/passage/words");
        let mut excuses = Excuses {
            is_reviewed_since: !is_edited && made.is_some_and(|made| exhibit.may_be_reviewed_since(made)),
            is_read_otherwise: is_whole
                && claimed.may_be_read_otherwise(&today, captured.has_scans, ledger.is_earlier_release),
            is_withheld: false,
        };
        let mut found = claimed.differences(&today, excuses);
        let now = leaves::written(&CaptureEntry::of(exhibit))?;
        if found.is_empty() {
            let is_word_for_word = is_edited || !(ledger.is_earlier_release || captured.has_scans);
            found.extend(self.first_difference(&now, excuses, is_word_for_word));
        }
        if found.is_empty() && is_edited {
            found.push("Its record has been changed since it was made.".to_owned());
        }
        ledger.add(place, EDITED, claimed.altered_images());
        ledger.add(place, if is_edited { EDITED } else { claimed.cure(&today) }, found);
        // A folder holds no verdict, so only a later highlight or image is worth telling of.
        excuses.is_reviewed_since &= now.keys().any(|path| is_reviewers(path) && !self.leaves.contains_key(path));
        ledger.excuse(number, excuses);
        Ok(())
    }

    fn first_difference(&self, today: &Leaves, excuses: Excuses, is_word_for_word: bool) -> Option<String> {
        let is_unaccepted = self.account.is_unaccepted();
        for path in self.leaves.keys().chain(today.keys()).collect::<BTreeSet<_>>() {
            let (claimed, now) = (self.leaves.get(path), today.get(path));
            let (root, field) =
                (path.split('/').next().unwrap_or_default(), path.rsplit('/').next().unwrap_or_default());
            let is_excused = match root {
                _ if is_reviewers(path) => {
                    excuses.is_reviewed_since && (claimed.is_none() || field == "capture_status")
                }
                "capture_status" | "accepted" | "reason" | "images" if is_unaccepted => true,
                _ => excuses.is_read_otherwise && (claimed.is_none() || root == "closest"),
            };
            if is_excused || !(is_word_for_word || MEANT.contains(&field) && !path.starts_with("closest/difference")) {
                continue;
            }
            let [claimed, now] = [claimed, now].map(|value| value.map_or("", String::as_str));
            if let Some([claimed, now]) = contrast(claimed, now) {
                return Some(format!("Its record has “{claimed}” where the matter gives “{now}” ({path})."));
            }
        }
        None
    }
}

fn is_reviewers(path: &str) -> bool {
    path.starts_with("pins/") || path.starts_with("supplied_images/")
}

fn strays(folder: &Folder, listed: &HashSet<&str>) -> std::io::Result<Vec<String>> {
    let (images, mut strays) = (folder.root().join(IMAGES), Vec::new());
    // Each image of a folder that is gone is named as unreadable.
    if images.is_dir() {
        for entry in fs::read_dir(images)? {
            let name = entry?.file_name().to_string_lossy().into_owned();
            if !is_file_managers(&name) && !listed.contains(format!("{IMAGES}/{name}").as_str()) {
                strays.push(name);
            }
        }
    }
    strays.sort();
    Ok(strays)
}
