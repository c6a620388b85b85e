//! A capture folder: `captures.json` and its images.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Write};
use std::path::Path;

use capture::{CaptureStatus, Record};
use files::write::{Staging, is_staging};
use handoff::Fingerprint;
use review::{Equivalence, ImageKind, Signed, Supplied};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::{Accepted, Error, Exhibit, Existing, Matter, Outcome, PinRecord, Watch};

pub(crate) const INDEX: &str = "captures.json";
pub(crate) const SCHEMA_VERSION: &str = "citelight.captures.v1";
const IMAGES: &str = "images";

/// `captures.json`.
#[derive(Serialize, JsonSchema)]
pub struct Captures {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    schema_version: &'static str,
    run_id: String,
    /// One for every item, in the brief's order.
    captures: Vec<CaptureEntry>,
}

#[derive(Serialize, JsonSchema)]
struct CaptureEntry {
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

impl Matter {
    /// Writes `captures.json` and `images` into `folder`, making it if need be. Replacing touches only those two, and
    /// only where Citelight wrote them. `accepted` adds to the review's own acceptances.
    pub fn capture_to(
        &self,
        folder: &Path,
        existing: Existing,
        accepted: Accepted,
        watch: &Watch,
    ) -> Result<CaptureSummary, Error> {
        let is_new = folder.symlink_metadata().is_err();
        self.check_not_own(folder)?;
        check_folder(folder, existing)?;
        let failed = Error::writing(folder);
        // Inside a folder that exists, as it may be a drive of its own or the only place that is writable.
        let staging = Staging::beside(&if is_new { folder.to_owned() } else { folder.join(INDEX) }).map_err(&failed)?;
        let staged = staging.new_path();
        fs::create_dir_all(staged.join(IMAGES)).map_err(&failed)?;

        // No image is synced: all can be drawn again, and the index has each one's digest.
        let save = |path: &str, bytes: &[u8]| {
            File::create_new(staged.join(path)).and_then(|mut it| it.write_all(bytes)).map_err(&failed)
        };
        let entries = self.each_exhibit(accepted, watch, |_, exhibit| self.save_exhibit(exhibit, save))?;
        let summary = summarise(&entries);
        let captures = entries.into_iter().map(|(entry, _)| entry).collect();
        let index = Captures { schema_version: SCHEMA_VERSION, run_id: self.run.id().to_owned(), captures };
        write_index(&staged.join(INDEX), &index).map_err(&failed)?;

        check_folder(folder, existing)?;
        if is_new { fs::rename(staged, folder) } else { staging.replace_in(folder, &[IMAGES, INDEX]) }
            .map_err(&failed)?;
        Ok(summary)
    }

    fn save_exhibit(
        &self,
        exhibit: Exhibit,
        save: impl Fn(&str, &[u8]) -> Result<(), Error>,
    ) -> Result<(CaptureEntry, Outcome), Error> {
        let Exhibit { capture, pins, standing } = exhibit;
        for (image, png) in capture.record.images().iter().zip(&capture.pngs) {
            save(&image.path, png)?;
        }
        for (image, png) in pins.iter().flat_map(|pin| pin.record.images.iter().zip(&pin.pngs)) {
            save(&image.path, png)?;
        }
        let supplied_images: Vec<_> = standing.images.into_iter().map(SuppliedRecord::from).collect();
        for image in &supplied_images {
            save(&image.path, &self.supplied_image(&image.file)?)?;
        }
        let pins = pins.into_iter().map(|pin| pin.record).collect();
        Ok((CaptureEntry { record: capture.record, pins, supplied_images }, capture.finding.outcome))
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

fn summarise(entries: &[(CaptureEntry, Outcome)]) -> CaptureSummary {
    let mut summary = CaptureSummary::default();
    for (entry, outcome) in entries {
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
fn check_folder(folder: &Path, existing: Existing) -> Result<(), Error> {
    if folder.symlink_metadata().is_err() {
        return Ok(());
    }
    if !folder.is_dir() {
        return Err(Error::NotReplaceable(folder.to_owned()));
    }
    let is_empty = fs::read_dir(folder).map_err(Error::writing(folder))?.flatten().all(|entry| is_staging(&entry));
    if !is_empty && existing == Existing::Keep {
        return Err(Error::Exists(folder.to_owned()));
    }
    let [index, images] = [INDEX, IMAGES].map(|name| folder.join(name));
    let listed = match index.symlink_metadata() {
        Ok(_) => listed_images(&index).ok_or(Error::NotReplaceable(index))?,
        Err(_) => HashSet::new(),
    };
    if images.symlink_metadata().is_ok_and(|found| !found.is_dir()) {
        return Err(Error::NotReplaceable(images));
    }
    // A file manager's own notes on a folder are nobody's work.
    let is_ours =
        |name: &str| matches!(name, ".DS_Store" | "Thumbs.db") || listed.contains(&format!("{IMAGES}/{name}"));
    let mut entries = fs::read_dir(images).into_iter().flatten().flatten();
    match entries.find(|entry| !entry.file_name().to_str().is_some_and(is_ours) || entry.path().is_dir()) {
        Some(foreign) => Err(Error::NotReplaceable(foreign.path())),
        None => Ok(()),
    }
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
