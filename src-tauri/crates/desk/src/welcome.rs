//! What the window needs before any matter is open, and the settings that it may change.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use matter::handoff::{self, Fingerprint};
use matter::review::MAX_IMAGE_BYTES;
use matter::{Existing, Verdict};
use serde::Serialize;
use ts_rs::TS;

use crate::exports::unused;
use crate::settings::Preferences;
use crate::status::{Tone, Toned};
use crate::{Desk, Failure, Pick, Result, Show, lock};

#[derive(Serialize, TS)]
pub struct Welcome {
    preferences: Preferences,
    /// Why the preferences will last only until Citelight is closed.
    unsaved: Option<String>,
    /// Its digest, which changes its address when it changes.
    logo: Option<String>,
    tesseract: Option<String>,
    recent: Vec<Recent>,
    /// Citelight was started with something to open.
    offered: bool,
    /// In the order of their keys.
    verdicts: Vec<VerdictChoice>,
    /// Ready ones, for "Unverifiable".
    reasons: Vec<&'static str>,
    version: &'static str,
}

#[derive(Serialize, TS)]
pub struct Recent {
    name: String,
    place: String,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct VerdictChoice {
    #[ts(as = "crate::shared::Verdict")]
    verdict: Verdict,
    word: &'static str,
    meaning: &'static str,
    tone: Tone,
    needs_passage: bool,
    needs_source: bool,
}

impl Desk {
    pub(crate) fn welcome(&self) -> Result<Welcome> {
        let settings = self.settings.get();
        let choice = |verdict: Verdict| VerdictChoice {
            verdict,
            word: verdict.label(),
            meaning: verdict.meaning(),
            tone: verdict.tone(),
            needs_passage: verdict.needs_passage(),
            needs_source: verdict.needs_source(),
        };
        Ok(Welcome {
            preferences: settings.preferences,
            unsaved: None,
            logo: self.logo().map(|logo| Fingerprint::of(&logo).sha256),
            tesseract: settings.tesseract.as_deref().map(shown),
            recent: settings.recent.into_iter().map(|it| Recent { place: shown(&it.path), name: it.name }).collect(),
            offered: lock(&self.lobby).has_offer(),
            verdicts: Verdict::ALL.map(choice).into(),
            reasons: matter::Decision::READY_REASONS.into(),
            version: env!("CARGO_PKG_VERSION"),
        })
    }

    pub(crate) fn prefer(&self, mut preferences: Preferences) -> Result<Welcome> {
        preferences.reviewer = preferences.reviewer.trim().to_owned();
        if preferences.theme != self.theme() {
            self.host.set_theme(preferences.theme);
        }
        let saved = self.settings.change(|settings| settings.preferences = preferences);
        Ok(Welcome { unsaved: saved.err().map(|failure| failure.to_string()), ..self.welcome()? })
    }

    pub(crate) fn save_starter_table(&self) -> Result<Option<String>> {
        let Some(folder) = self.host.pick("Choose the folder of authorities", Pick::Folder) else { return Ok(None) };
        let table = handoff::starter_table(&folder).map_err(matter::Error::from)?;
        let path = unused(&folder.join("evidence.csv"));
        matter::write_whole(&path, Existing::Keep, |out| out.write_all(&table))?;
        // The message says where it is, so a machine with no file manager loses nothing.
        if let Err(error) = self.host.show(Show::InFolder(&path)) {
            tracing::warn!(%error, "the starter table could not be shown in its folder");
        }
        Ok(Some(format!("Saved {}. Fill in each row’s citation and excerpt, then open it here.", shown(&path))))
    }

    /// Reads just past the limit, which is enough for the review to refuse a larger file.
    pub(crate) fn pick_image(&self, title: &str) -> Result<Option<Vec<u8>>> {
        let images = Pick::File { kind: "Images", extensions: &["png", "jpg", "jpeg", "PNG", "JPG", "JPEG"] };
        let Some(path) = self.host.pick(title, images) else { return Ok(None) };
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_IMAGE_BYTES as u64 + 1).read_to_end(&mut bytes));
        read.map_err(Failure::to("read the image"))?;
        Ok(Some(bytes))
    }

    pub(crate) fn logo(&self) -> Option<Vec<u8>> {
        fs::read(self.logo_path()).ok()
    }

    pub(crate) fn logo_path(&self) -> PathBuf {
        self.home.config.join("logo")
    }

    pub(crate) fn reviewer(&self) -> String {
        self.settings.get().preferences.reviewer
    }
}

/// A path as its owner would say it, which except on Windows is from the home folder.
pub(crate) fn shown(path: &Path) -> String {
    match dirs::home_dir().and_then(|home| path.strip_prefix(home).ok()) {
        Some(within) if !cfg!(windows) => Path::new("~").join(within).display().to_string(),
        _ => matter::written(path),
    }
}
