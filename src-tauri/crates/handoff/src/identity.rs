//! `results/run-identity.json`: the digests of the inputs at the time of the check. Used only to warn.

use std::collections::HashMap;

use serde_json::Value;

use crate::json::Document;
use crate::limits::{BRIEF_BYTES, JSON_BYTES};
use crate::manifest::Manifest;
use crate::{Fingerprint, Folder};
use model::{Explanation, quoted};

pub(crate) const PATH: &str = "results/run-identity.json";

#[derive(Default)]
pub(crate) struct AtCheck {
    /// By source ID. Compared when an authority is first read, so that opening a run reads none.
    pub authorities: HashMap<String, String>,
    /// The brief is small, so it is compared at once.
    pub warnings: Vec<String>,
    pub has_brief_changed: bool,
    /// The paths of the brief's files that are still what the cite-check read.
    pub unchanged_briefs: Vec<String>,
}

/// The file is no part of the contract, so one that is missing or malformed says nothing.
pub(crate) fn read(folder: &Folder, manifest: &Manifest) -> AtCheck {
    let record = folder.bytes(PATH, JSON_BYTES).ok().and_then(|(bytes, _)| {
        Document::decode(PATH.as_ref(), &bytes).and_then(|document| document.parse::<Value>()).ok()
    });
    let by_path: HashMap<_, _> =
        manifest.authorities.iter().map(|it| (it.path.as_str(), it.source_id.as_str())).collect();
    let mut briefs: Vec<&str> = manifest.brief_paths.iter().map(String::as_str).collect();
    let mut at_check = AtCheck::default();
    for input in record.iter().filter_map(|record| record["inputs"].as_array()).flatten() {
        let Some(digest) = input["sha256"].as_str().map(str::to_ascii_lowercase) else { continue };
        let path = input["path"].as_str().unwrap_or_default();
        if briefs.contains(&path) {
            briefs.retain(|brief| *brief != path);
            match folder.bytes(path, BRIEF_BYTES) {
                Ok((bytes, _)) if Fingerprint::of(&bytes).sha256 == digest => {
                    at_check.unchanged_briefs.push(path.to_owned())
                }
                Ok(_) => {
                    at_check.has_brief_changed = true;
                    at_check.warnings.push(warning(path).to_string());
                }
                Err(error) => tracing::warn!(%error, "the brief could not be compared with what was checked"),
            }
        } else if let Some(source_id) = input["sourceId"].as_str().or_else(|| by_path.get(path).copied()) {
            at_check.authorities.insert(source_id.to_owned(), digest);
        }
    }
    at_check
}

pub(crate) fn warning(path: &str) -> Explanation {
    let cause = format!(
        "The file {} has changed since the cite-check read it, so the findings may not hold for this version.",
        quoted(path)
    );
    Explanation::new(cause, "Restore the file, or run the cite-check again.")
}
