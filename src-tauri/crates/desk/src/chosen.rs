//! The files that Settings names: the firm's logo and the OCR program. Neither changes until the lawyer saves.

use std::path::PathBuf;
use std::{fs, mem};

use matter::Existing;
use matter::review::CleanImage;
use serde::Deserialize;
use ts_rs::TS;

use crate::welcome::{Welcome, shown};
use crate::{Desk, Failure, Pick, Result, lock};

#[derive(Clone, Copy, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum ChosenFile {
    Logo,
    Tesseract,
}

/// Each is None while it is unchanged, and `Some(None)` once it is to be removed.
#[derive(Default)]
pub(crate) struct Proposed {
    logo: Option<Option<Vec<u8>>>,
    tesseract: Option<Option<PathBuf>>,
}

impl Desk {
    /// Gives what [`Welcome`] would then say of that file.
    pub(crate) fn propose_file(&self, file: ChosenFile, clear: bool) -> Result<Option<String>> {
        match (file, clear) {
            (ChosenFile::Logo, true) => lock(&self.proposed).logo = Some(None),
            (ChosenFile::Logo, false) => {
                if let Some(bytes) = self.pick_image("Choose the firm’s logo")? {
                    let logo = CleanImage::new(&bytes).map_err(matter::Error::from)?;
                    lock(&self.proposed).logo = Some(Some(logo.bytes().to_vec()));
                }
            }
            (ChosenFile::Tesseract, true) => lock(&self.proposed).tesseract = Some(None),
            (ChosenFile::Tesseract, false) => {
                let any = Pick::File { kind: "Programs", extensions: &[] };
                if let Some(program) = self.host.pick("Choose the Tesseract program", any) {
                    lock(&self.proposed).tesseract = Some(Some(program));
                }
            }
        }
        Ok(match file {
            ChosenFile::Logo => self.proposed_logo().map(|logo| model::Fingerprint::of(&logo).sha256),
            ChosenFile::Tesseract => {
                let proposed = lock(&self.proposed).tesseract.clone();
                proposed.unwrap_or_else(|| self.settings.get().tesseract).as_deref().map(shown)
            }
        })
    }

    /// Saves what has been proposed, or forgets it.
    pub(crate) fn settle_files(&self, keep: bool) -> Result<Welcome> {
        let Proposed { logo, tesseract } = mem::take(&mut *lock(&self.proposed));
        match logo.filter(|_| keep) {
            Some(Some(logo)) => matter::write_whole(&self.logo_path(), Existing::Replace, |out| out.write_all(&logo))?,
            Some(None) if self.logo_path().exists() => {
                fs::remove_file(self.logo_path()).map_err(Failure::to("remove the logo"))?
            }
            _ => {}
        }
        if let Some(program) = tesseract.filter(|_| keep) {
            self.settings.change(|settings| settings.tesseract = program)?;
        }
        self.welcome()
    }

    pub(crate) fn choose_file(&self, file: ChosenFile, clear: bool) -> Result<Welcome> {
        self.propose_file(file, clear)?;
        self.settle_files(true)
    }

    /// The one that Settings shows.
    pub(crate) fn proposed_logo(&self) -> Option<Vec<u8>> {
        let proposed = lock(&self.proposed).logo.clone();
        proposed.unwrap_or_else(|| self.logo())
    }
}
