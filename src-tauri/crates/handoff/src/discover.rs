//! Finds a run's manifest and aggregate, which only their `schemaVersion` identifies.

use std::collections::{HashSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

pub(crate) use files::path::parent;
use serde::{Deserialize, Serialize};

use crate::json::Document;
use crate::limits::JSON_BYTES;
use crate::{Folder, OpenError, ReadError};

/// How many folders may lie between the manifest's and the aggregate's.
const DEPTH: usize = 2;
/// Keeps the search short when someone opens their whole home folder.
const MOST_ENTRIES: usize = 250_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Manifest,
    Report,
}

/// The user's answer to [`OpenError::Ambiguous`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Choice {
    pub manifest: Option<PathBuf>,
    pub report: Option<PathBuf>,
}

impl Role {
    pub fn label(self) -> &'static str {
        match self {
            Self::Manifest => "manifest",
            Self::Report => "cite-check's results",
        }
    }

    pub(crate) fn schema_version(self) -> &'static str {
        match self {
            Self::Manifest => "cite-check.manifest.v2",
            Self::Report => "cite-check.report.v2",
        }
    }

    fn has_usual_name(self, path: &Path) -> bool {
        path.ends_with(if self == Self::Manifest { "manifest.json" } else { "cite-check-results.json" })
    }

    /// How well a file fits. A damaged one that looks the part counts in full, lest an old copy stand in for it.
    fn fit(self, path: &Path, document: Result<&Document, &OpenError>) -> Option<Fit> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Head {
            schema_version: Option<String>,
        }
        let (version, is_usual) = (self.schema_version(), self.has_usual_name(path));
        let family = version.trim_end_matches("v2");
        let Ok(document) = document else { return is_usual.then_some(Fit::Exact) };
        if !is_usual && !document.text.contains(family) {
            return None;
        }
        match serde_json::from_str(&document.text) {
            Ok(Head { schema_version: Some(found) }) if found == version => Some(Fit::Exact),
            Ok(Head { schema_version: Some(found) }) if found.starts_with(family) => Some(Fit::Doubtful),
            Err(error) if !error.is_data() => Some(Fit::Exact),
            _ => is_usual.then_some(Fit::Doubtful),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    /// Another version, or only the usual name. Used if nothing fits better, so that its faults are reported.
    Doubtful,
    Exact,
}

pub(crate) struct Found {
    pub folder: Folder,
    pub manifest: Option<Document>,
    pub aggregate: Document,
}

pub(crate) fn find(path: &Path, choice: &Choice) -> Result<Found, OpenError> {
    let mut manifest = choice.manifest.as_deref().map(read_chosen).transpose()?;
    let mut aggregate = choice.report.as_deref().map(read_chosen).transpose()?;
    let no_run = || OpenError::NoRun(path.to_owned());

    if path.is_dir() {
        if manifest.is_none() {
            manifest = search(Role::Manifest, &open(path)?, 0)?;
        }
        if manifest.is_none() && aggregate.is_none() {
            aggregate = Some(search_aggregate(&open(path)?, None)?.ok_or_else(no_run)?);
        }
    } else {
        let document = read_chosen(path)?;
        let fit = |role: Role| role.fit(path, Ok(&document));
        let mentions = |role: Role| document.text.contains(role.schema_version());
        let rank = |role| fit(role).map(|fit| (fit, mentions(role)));
        match (rank(Role::Manifest), rank(Role::Report)) {
            (None, None) => {
                return Err(if has_extension(path, &["json"]) { not_json_or(&document, no_run()) } else { no_run() });
            }
            (as_manifest, as_report) if as_manifest > as_report => manifest = manifest.or(Some(document)),
            _ => aggregate = aggregate.or(Some(document)),
        }
    }

    if let (None, Some(aggregate)) = (&manifest, &aggregate) {
        manifest = search_upwards(&open(parent(&aggregate.path))?)?;
    }
    let folder = open(parent(&manifest.as_ref().or(aggregate.as_ref()).ok_or_else(no_run)?.path))?;
    let aggregate = match aggregate {
        Some(aggregate) => aggregate,
        None => search_aggregate(&folder, manifest.as_ref())?.ok_or(OpenError::NoResults(folder.root().to_owned()))?,
    };
    Ok(Found { folder, manifest, aggregate })
}

fn not_json_or(document: &Document, otherwise: OpenError) -> OpenError {
    document.parse::<serde::de::IgnoredAny>().err().unwrap_or(otherwise)
}

pub(crate) fn open(folder: &Path) -> Result<Folder, OpenError> {
    Folder::open(folder).map_err(OpenError::unreadable(folder))
}

pub(crate) fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

pub(crate) fn is_html(path: &Path) -> bool {
    has_extension(path, &["html", "htm"])
}

pub(crate) fn read_chosen(path: &Path) -> Result<Document, OpenError> {
    let bytes = Folder::read_chosen(path, JSON_BYTES).map_err(OpenError::unreadable(path))?;
    let no_run = || OpenError::NoRun(path.to_owned());
    if is_html(path) {
        return embedded(path, &bytes).ok_or_else(no_run);
    }
    Document::decode(path, &bytes).map_err(|error| if has_extension(path, &["json"]) { error } else { no_run() })
}

/// The aggregate inside one of the producer's HTML reports.
fn embedded(path: &Path, bytes: &[u8]) -> Option<Document> {
    let (html, ..) = encoding_rs::UTF_8.decode(bytes);
    if !html.contains("cc-report") {
        return None;
    }
    let selector = scraper::Selector::parse(r#"script#cc-report[type="application/json"]"#).ok()?;
    let text = scraper::Html::parse_document(&html).select(&selector).next()?.text().collect();
    Some(Document { path: path.to_owned(), text })
}

fn search_upwards(start: &Folder) -> Result<Option<Document>, OpenError> {
    let folders = start.root().ancestors().take(DEPTH + 1).filter_map(|folder| Folder::open(folder).ok());
    folders.map(|folder| search(Role::Manifest, &folder, 0)).find_map(Result::transpose).transpose()
}

fn search_aggregate(folder: &Folder, manifest: Option<&Document>) -> Result<Option<Document>, OpenError> {
    if let Some(aggregate) = search(Role::Report, folder, DEPTH)? {
        return Ok(Some(aggregate));
    }
    // A saved web page among the authorities must not be read, and could not be trusted to hold the results.
    let manifest = manifest.and_then(|manifest| manifest.parse::<serde_json::Value>().ok()).unwrap_or_default();
    let named = manifest["authorities"].as_array().into_iter().flatten();
    let authorities: HashSet<_> = named.filter_map(|it| folder.join(it["path"].as_str()?).ok()).collect();
    let pages =
        files_under(folder.root(), DEPTH).into_iter().filter(|path| is_html(path) && !authorities.contains(path));
    let reports = pages.filter_map(|path| {
        let document = embedded(&path, &folder.bytes_at(&path, JSON_BYTES).ok()?.0)?;
        Some((Fit::Exact, path, Ok(document)))
    });
    the_one(Role::Report, reports)
}

fn search(role: Role, folder: &Folder, depth: usize) -> Result<Option<Document>, OpenError> {
    let files = files_under(folder.root(), depth).into_iter().filter(|path| has_extension(path, &["json"]));
    let candidates = files.filter_map(|path| {
        let document = match folder.bytes_at(&path, JSON_BYTES) {
            Err(ReadError::Missing) => return None,
            read => read.map_err(OpenError::unreadable(&path)).and_then(|(bytes, _)| Document::decode(&path, &bytes)),
        };
        Some((role.fit(&path, document.as_ref())?, path, document))
    });
    the_one(role, candidates)
}

/// The only candidate of the best fit. Holds one document at a time, however many there are.
fn the_one(
    role: Role,
    found: impl Iterator<Item = (Fit, PathBuf, Result<Document, OpenError>)>,
) -> Result<Option<Document>, OpenError> {
    let (mut best_fit, mut best, mut candidates) = (None, None, Vec::new());
    let mut seen = HashSet::new();
    for (fit, path, document) in found {
        if Some(fit) > best_fit {
            (best_fit, best, candidates) = (Some(fit), Some(document), Vec::new());
        }
        // A link to a candidate is not a second one.
        if Some(fit) == best_fit && seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone())) {
            candidates.push(path);
        }
    }
    if candidates.len() > 1 { Err(OpenError::Ambiguous { role, candidates }) } else { best.transpose() }
}

/// The files in `root` and up to `depth` folders below, sorted. Hidden names and linked folders are passed over.
pub(crate) fn files_under(root: &Path, depth: usize) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut entries_left = MOST_ENTRIES;
    let mut folders = VecDeque::from([(root.to_owned(), 0)]);
    while let Some((folder, level)) = folders.pop_front() {
        let entries = fs::read_dir(folder).inspect_err(|error| tracing::warn!(%error, "a folder was passed over"));
        for entry in entries.into_iter().flatten().flatten().take(entries_left) {
            entries_left -= 1;
            match entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                _ if entry.file_name().as_encoded_bytes().starts_with(b".") => {}
                true if level < depth => folders.push_back((entry.path(), level + 1)),
                true => {}
                false => files.push(entry.path()),
            }
        }
    }
    files.sort();
    files
}
