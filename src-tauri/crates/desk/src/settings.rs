//! What Citelight remembers between starts. None of it is a source's text or part of a review.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io, thread};

use files::path::resolved;
use matter::{Existing, Matter, MovedReviews};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::welcome::shown;
use crate::{Failure, Result, lock};

const RECENT_KEPT: usize = 8;

#[derive(Clone, Debug, Default, Serialize, Deserialize, TS)]
#[serde(default)]
pub struct Preferences {
    /// Empty until the first entry asks for it.
    pub reviewer: String,
    pub firm: String,
    pub theme: Theme,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub preferences: Preferences,
    pub tesseract: Option<PathBuf>,
    /// Latest first.
    pub recent: Vec<RecentMatter>,
    /// By run root, the reviews that are kept somewhere else. Never pruned: forgetting one would hide its verdicts.
    pub reviews: BTreeMap<PathBuf, PathBuf>,
    /// The run roots whose usual review file has been seen, so that its loss is noticed.
    pub reviewed: BTreeSet<PathBuf>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RecentMatter {
    pub path: PathBuf,
    pub name: String,
    /// The evidence ID that was last on the desk.
    pub stopped_at: Option<String>,
}

impl Settings {
    pub fn stopped_at(&self, path: &Path) -> Option<String> {
        self.recent.iter().find(|recent| recent.path == path)?.stopped_at.clone()
    }

    /// Notes where the matter's review is, if it has one.
    pub fn keep_review_of(&mut self, matter: &Matter) {
        let (root, review) = (matter.run().root().to_owned(), resolved(&matter.review_path()));
        if review != root.join(matter::review::FILE_NAME) {
            self.reviews.insert(root, review);
        } else if matter.has_review() {
            self.reviews.remove(&root);
            self.reviewed.insert(root);
        }
    }

    pub fn knows_review_of(&self, matter: &Matter) -> bool {
        self.reviewed.contains(matter.run().root()) || self.reviews.contains_key(matter.run().root())
    }

    pub fn put_first(&mut self, path: &Path, name: String) {
        let stopped_at = self.stopped_at(path);
        self.recent.retain(|recent| recent.path != path);
        self.recent.insert(0, RecentMatter { path: path.to_owned(), name, stopped_at });
        self.recent.truncate(RECENT_KEPT);
    }
}

pub(crate) struct Store {
    file: PathBuf,
    settings: Mutex<Settings>,
    /// Held while the file is written. True while the file lacks a change, which reading it again would lose.
    behind: Mutex<bool>,
    /// The latest stopping place, until a thread has written it.
    stop: Mutex<Option<(PathBuf, String)>>,
}

impl Store {
    pub fn read(folder: &Path) -> Self {
        let file = folder.join(MovedReviews::SETTINGS);
        // A damaged file is reported when a matter is opened or a setting is changed.
        let settings = Mutex::new(parse(&file).ok().flatten().unwrap_or_default());
        Self { file, settings, behind: Mutex::default(), stop: Mutex::default() }
    }

    pub fn get(&self) -> Settings {
        lock(&self.settings).clone()
    }

    /// Where the review of each run root is known to be. The file is read again, as another window may have moved one.
    pub fn moved_reviews(&self) -> MovedReviews {
        let (mut known, on_disk) = match parse(&self.file) {
            Ok(on_disk) => (self.get(), on_disk.unwrap_or_default()),
            Err(cause) => return MovedReviews::Unknown { settings: self.file.clone(), cause },
        };
        if !*lock(&self.behind) {
            known = on_disk;
        }
        let usual = known.reviewed.into_iter().map(|root| (root.clone(), root.join(matter::review::FILE_NAME)));
        MovedReviews::Known(usual.chain(known.reviews).collect())
    }

    /// Starts from the file, which another window may have changed. If it cannot be written, the change still holds
    /// until Citelight is closed.
    pub fn change(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut behind = lock(&self.behind);
        let (mut settings, damage) = match parse(&self.file) {
            Ok(Some(on_disk)) if !*behind => (on_disk, None),
            parsed => (self.get(), parsed.err()),
        };
        change(&mut settings);
        *lock(&self.settings) = settings.clone();
        // It may be the only record of where reviews are kept. Once it is restored, it is read again and not replaced.
        if let Some(cause) = damage {
            return Err(Failure::DamagedSettings { file: shown(&self.file), cause });
        }
        let write = |out: &mut dyn io::Write| Ok(serde_json::to_writer_pretty(out, &settings)?);
        let written = matter::write_whole(&self.file, Existing::Replace, write);
        *behind = written.is_err();
        Ok(written?)
    }

    /// Written on another thread, so that moving to a citation never waits for the disk.
    pub fn note_stop(self: &Arc<Self>, path: &Path, evidence_id: &str) {
        if lock(&self.stop).replace((path.to_owned(), evidence_id.to_owned())).is_none() {
            let store = self.clone();
            thread::spawn(move || store.write_stop());
        }
    }

    /// Losing one's place is not worth a message.
    pub fn write_stop(&self) {
        let noted = self.change(|settings| {
            if let Some((path, id)) = lock(&self.stop).take()
                && let Some(recent) = settings.recent.iter_mut().find(|recent| recent.path == path)
            {
                recent.stopped_at = Some(id);
            }
        });
        if let Err(error) = noted {
            tracing::warn!(%error, "the place in the matter was not noted");
        }
    }
}

/// None where there is no file yet.
fn parse(file: &Path) -> Result<Option<Settings>, String> {
    match fs::read(file) {
        Ok(bytes) => serde_json::from_str(&files::decode(&bytes)).map_err(|error| error.to_string()),
        Err(_) if !file.exists() => Ok(None),
        Err(error) => Err(error.to_string()),
    }
}
