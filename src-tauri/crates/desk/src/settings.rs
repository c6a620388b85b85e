//! What Citelight remembers between starts. None of it is a source's text or part of a review.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fs, io, thread};

use matter::Existing;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::{Result, lock};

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
        let file = folder.join("settings.json");
        let settings = Mutex::new(parse(&file).unwrap_or_default());
        Self { file, settings, behind: Mutex::default(), stop: Mutex::default() }
    }

    pub fn get(&self) -> Settings {
        lock(&self.settings).clone()
    }

    /// Starts from the file, which another window may have changed. If it cannot be written, the change still holds
    /// until Citelight is closed.
    pub fn change(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut behind = lock(&self.behind);
        let mut settings = parse(&self.file).filter(|_| !*behind).unwrap_or_else(|| self.get());
        change(&mut settings);
        *lock(&self.settings) = settings.clone();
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
        let _ = self.change(|settings| {
            if let Some((path, id)) = lock(&self.stop).take()
                && let Some(recent) = settings.recent.iter_mut().find(|recent| recent.path == path)
            {
                recent.stopped_at = Some(id);
            }
        });
    }
}

fn parse(file: &Path) -> Option<Settings> {
    serde_json::from_slice(&fs::read(file).ok()?).ok()
}
