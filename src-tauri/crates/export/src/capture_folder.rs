//! A capture folder: `captures.json` and its images.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};

use capture::{CaptureStatus, Record};
use files::write::{Existing, Staging, WriteError, is_staging};
use model::{Fingerprint, Outcome};
use review::{Equivalence, ImageKind, Signed, Supplied};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::{Exhibit, PinRecord, leaves};

pub(crate) const INDEX: &str = "captures.json";
pub(crate) const SCHEMA_VERSION: &str = "citelight.captures.v1";
pub(crate) const IMAGES: &str = "images";

/// `captures.json`.
#[derive(Serialize, JsonSchema)]
pub struct Captures {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    /// Of the records' wording. Those of release 0.1.0 have none.
    edition: u32,
    run_id: String,
    /// One for every item, in the brief's order.
    captures: Vec<SealedEntry>,
}

#[derive(Serialize, JsonSchema)]
struct SealedEntry {
    #[serde(flatten)]
    entry: CaptureEntry,
    /// A digest of the rest of the entry, but for when and by what it was made.
    seal: String,
}

#[derive(Serialize, JsonSchema)]
pub(crate) struct CaptureEntry {
    #[serde(flatten)]
    record: Record,
    /// The reviewer's passages. Their images are never among the excerpt's own.
    pins: Vec<PinRecord>,
    supplied_images: Vec<SuppliedRecord>,
}

/// An image that the reviewer supplied, which Citelight did not draw.
#[derive(Serialize, JsonSchema)]
struct SuppliedRecord {
    capture_status: CaptureStatus,
    path: String,
    #[serde(flatten)]
    file: Fingerprint,
    description: String,
    supplied_by: String,
    equivalence: Option<Signed<Equivalence>>,
}

#[derive(Clone, Debug, Default)]
pub struct CaptureSummary {
    /// Every image written, the reviewer's included.
    pub images: usize,
    /// How many excerpts have an image.
    pub captured: usize,
    /// How many have none, by outcome, in order of first appearance.
    pub uncaptured: Vec<(Outcome, usize)>,
    /// The evidence IDs of excerpts that were found, but not where their locators say.
    pub misplaced: Vec<String>,
}

/// A capture folder on its way. Each exhibit is saved as it is drawn, so that they need not all be in memory.
pub struct CaptureFolder {
    folder: PathBuf,
    existing: Existing,
    is_new: bool,
    staging: Staging,
}

/// An exhibit whose images have been written.
pub struct Saved(CaptureEntry, Outcome);

impl CaptureFolder {
    /// Replacing touches only `captures.json` and `images`, and only where Citelight wrote them.
    pub fn begin(folder: &Path, existing: Existing) -> Result<Self, WriteError> {
        let is_new = folder.symlink_metadata().is_err();
        check_folder(folder, existing)?;
        // Inside a folder that exists, as it may be a drive of its own or the only place that is writable.
        let beside = if is_new { folder.to_owned() } else { folder.join(INDEX) };
        let staging = Staging::beside(&beside).map_err(WriteError::at(folder))?;
        fs::create_dir_all(staging.new_path().join(IMAGES)).map_err(WriteError::at(folder))?;
        Ok(Self { folder: folder.to_owned(), existing, is_new, staging })
    }

    pub fn save(&self, exhibit: Exhibit) -> Result<Saved, WriteError> {
        let (entry, Exhibit { capture, pins, supplied, .. }) = (CaptureEntry::of(&exhibit), &exhibit);
        let pinned = pins.iter().flat_map(|pin| pin.record.images.iter().zip(&pin.pngs));
        for (image, png) in capture.record.images().iter().zip(&capture.pngs).chain(pinned) {
            self.save_image(&image.path, png)?;
        }
        for (image, bytes) in entry.supplied_images.iter().zip(supplied) {
            self.save_image(&image.path, bytes)?;
        }
        Ok(Saved(entry, capture.finding.outcome))
    }

    /// No image is synced: all can be drawn again, and the index has each one's digest.
    fn save_image(&self, path: &str, bytes: &[u8]) -> Result<(), WriteError> {
        let file = File::create_new(self.staging.new_path().join(path));
        file.and_then(|mut file| file.write_all(bytes)).map_err(WriteError::at(&self.folder))
    }

    /// `saved` is in the brief's order.
    pub fn finish(mut self, run_id: &str, saved: Vec<Saved>) -> Result<CaptureSummary, WriteError> {
        let (staged, failed) = (self.staging.new_path(), WriteError::at(&self.folder));
        let summary = summarise(&saved);
        let sealed = |Saved(entry, _)| Ok(SealedEntry { seal: leaves::seal(&leaves::written(&entry)?), entry });
        let captures = saved.into_iter().map(sealed).collect::<io::Result<_>>().map_err(&failed)?;
        let index =
            Captures { schema_version: SCHEMA_VERSION, edition: report::EDITION, run_id: run_id.to_owned(), captures };
        write_index(&staged.join(INDEX), &index).map_err(&failed)?;

        check_folder(&self.folder, self.existing)?;
        let moved = match self.is_new {
            true => files::write::rename(&staged, &self.folder),
            false => self.staging.replace_in(&self.folder, &[IMAGES, INDEX]),
        };
        moved.map_err(failed)?;
        Ok(summary)
    }
}

impl CaptureEntry {
    pub(crate) fn of(exhibit: &Exhibit) -> Self {
        Self {
            record: exhibit.capture.record.clone(),
            pins: exhibit.pins.iter().map(|pin| pin.record.clone()).collect(),
            supplied_images: exhibit.standing.images.iter().cloned().map(SuppliedRecord::from).collect(),
        }
    }
}

impl From<Supplied> for SuppliedRecord {
    fn from(Supplied { image, equivalence }: Supplied) -> Self {
        let extension = if image.value.kind == ImageKind::Png { "png" } else { "jpg" };
        Self {
            capture_status: match equivalence {
                Some(_) => CaptureStatus::SuppliedProvenanceMatched,
                None => CaptureStatus::ExternalUnverified,
            },
            path: format!("{IMAGES}/supplied-{}.{extension}", image.id),
            file: image.value.file,
            description: image.value.description,
            supplied_by: image.author,
            equivalence,
        }
    }
}

fn summarise(entries: &[Saved]) -> CaptureSummary {
    let mut summary = CaptureSummary::default();
    for Saved(entry, outcome) in entries {
        let own = entry.record.images().len();
        summary.misplaced.extend(entry.record.misplaced().map(str::to_owned));
        summary.images +=
            own + entry.pins.iter().map(|pin| pin.images.len()).sum::<usize>() + entry.supplied_images.len();
        match summary.uncaptured.iter_mut().find(|(seen, _)| seen == outcome) {
            _ if own > 0 => summary.captured += 1,
            Some((_, count)) => *count += 1,
            None => summary.uncaptured.push((*outcome, 1)),
        }
    }
    summary
}

fn write_index(path: &Path, index: &Captures) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, File::create_new(path)?);
    serde_json::to_writer_pretty(&mut out, index)?;
    writeln!(out)?;
    out.flush()
}

/// An empty folder holds no output, so it needs no leave to replace.
fn check_folder(folder: &Path, existing: Existing) -> Result<(), WriteError> {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    if !folder.is_dir() {
        return Err(WriteError::NotReplaceable(folder.to_owned()));
    }
    let is_empty = fs::read_dir(folder).map_err(WriteError::at(folder))?.flatten().all(|entry| is_staging(&entry));
    if !is_empty && existing == Existing::Keep {
        return Err(WriteError::Exists(folder.to_owned()));
    }
    let [index, images] = [INDEX, IMAGES].map(|name| folder.join(name));
    let listed = match index.symlink_metadata() {
        Ok(_) => listed_images(&index).ok_or(WriteError::NotReplaceable(index))?,
        Err(_) => HashSet::new(),
    };
    if images.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
        return Err(WriteError::NotReplaceable(images));
    }
    let is_ours = |name: &str| is_file_managers(name) || listed.contains(&format!("{IMAGES}/{name}"));
    let mut entries = fs::read_dir(images).into_iter().flatten().flatten();
    match entries.find(|entry| !entry.file_name().to_str().is_some_and(is_ours) || entry.path().is_dir()) {
        Some(foreign) => Err(WriteError::NotReplaceable(foreign.path())),
        None => Ok(()),
    }
}

/// A file manager's own notes on a folder are nobody's work.
pub(crate) fn is_file_managers(name: &str) -> bool {
    // A Mac writes `._name` beside each file on a share or a USB stick.
    name.starts_with("._") || [".DS_Store", "Thumbs.db", "desktop.ini"].iter().any(|it| name.eq_ignore_ascii_case(it))
}

/// None unless the file is an index that Citelight wrote.
fn listed_images(index: &Path) -> Option<HashSet<String>> {
    fn list(value: &Value) -> &[Value] {
        value.as_array().map_or(&[], Vec::as_slice)
    }
    let index: Value =
        serde_json::from_reader(BufReader::new(index.is_file().then(|| File::open(index).ok())??)).ok()?;
    let images = list(&index["captures"]).iter().flat_map(|entry| {
        let pinned = list(&entry["pins"]).iter().flat_map(|pin| list(&pin["images"]));
        list(&entry["images"]).iter().chain(list(&entry["supplied_images"])).chain(pinned)
    });
    let paths = images.filter_map(|image| image["path"].as_str().map(str::to_owned));
    (index["schema_version"] == SCHEMA_VERSION).then(|| paths.collect())
}
