//! Where the review is kept. One that should be somewhere, and is not, is never taken for an empty one.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs};

use files::path::{resolved, written};
use review::{Presence, Review};
use serde::Deserialize;

use crate::{Error, Existing, Matter, Options, Run, lock};

/// Stands beside the copy that a move leaves, for whoever lacks the mover's settings.
const FORWARDING_NOTE: &str = "citelight-review.moved";

/// The reviews that the window has moved, which it notes in its settings.
#[derive(Clone, Debug)]
pub enum MovedReviews {
    /// By run root.
    Known(BTreeMap<PathBuf, PathBuf>),
    /// The settings file cannot be read, so any review may have been moved.
    Unknown { settings: PathBuf, cause: String },
}

impl Default for MovedReviews {
    fn default() -> Self {
        Self::Known(BTreeMap::new())
    }
}

impl MovedReviews {
    pub const SETTINGS: &str = "settings.json";

    /// Where the window keeps its settings, and a firm its domain list.
    pub fn settings_folder() -> Option<PathBuf> {
        Some(dirs::config_dir()?.join("citelight"))
    }

    pub fn of_user() -> Self {
        #[derive(Deserialize)]
        struct Settings {
            #[serde(default)]
            reviews: BTreeMap<PathBuf, PathBuf>,
        }
        let Some(settings) = Self::settings_folder().map(|folder| folder.join(Self::SETTINGS)) else {
            return Self::default();
        };
        let cause = match fs::read(&settings) {
            Ok(bytes) => match serde_json::from_str(&files::decode(&bytes)) {
                Ok(Settings { reviews }) => return Self::Known(reviews),
                Err(error) => error.to_string(),
            },
            // A home folder that this user cannot enter, as under sudo, holds no settings of theirs.
            Err(_) if !settings.exists() => return Self::default(),
            Err(error) => error.to_string(),
        };
        Self::Unknown { settings, cause }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum LostReview {
    /// The file that was named is not there.
    Named(PathBuf),
    /// Nor is the one that it was last kept in.
    Moved(PathBuf),
    /// The review has been moved, as this note says, and the copy beside it may be behind.
    LeftBehind(PathBuf),
    Empty(PathBuf),
    Unknown {
        settings: PathBuf,
        cause: String,
    },
}

impl fmt::Display for LostReview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Named(path) => {
                write!(f, "There is no review at {}, so no verdict can be shown. Check the file’s name.", written(path))
            }
            Self::Moved(path) => write!(
                f,
                "This matter’s review was kept in {}, and is not there now. Reconnect the drive, put the file back, or say where it is.",
                written(path)
            ),
            Self::LeftBehind(note) => write!(
                f,
                "This matter’s review was moved, so the copy in its folder may lack later verdicts. {} says where it went. \
                 Say where it is, or delete that note to go on with the old copy.",
                written(note)
            ),
            Self::Empty(path) => write!(
                f,
                "The review file {} is empty, so any verdicts in it are gone. Restore it from a backup, or delete it to start again.",
                written(path)
            ),
            Self::Unknown { settings, cause } => write!(
                f,
                "Citelight’s settings, {}, cannot be read ({cause}), so it cannot tell where this matter’s review is kept. \
                 Restore that file or move it aside, or say where the review is.",
                written(settings)
            ),
        }
    }
}

/// The review in use, with what it means if its file is not there.
#[derive(Clone)]
pub(crate) struct Kept {
    pub review: Arc<Review>,
    if_missing: Option<LostReview>,
}

impl Kept {
    pub fn find(root: &Path, options: &Options) -> Result<Self, Error> {
        let usual = || root.join(review::FILE_NAME);
        let (path, if_missing) = match (&options.review, &options.moved) {
            (Some(named), _) => (named.clone(), Some(LostReview::Named(named.clone()))),
            (None, MovedReviews::Known(moved)) => match moved.get(root) {
                Some(path) => (path.clone(), Some(LostReview::Moved(path.clone()))),
                // The note is not followed, since anybody may have written what is in a matter's folder.
                None => {
                    (usual(), Some(root.join(FORWARDING_NOTE)).filter(|it| it.exists()).map(LostReview::LeftBehind))
                }
            },
            (None, MovedReviews::Unknown { settings, cause }) => {
                (usual(), Some(LostReview::Unknown { settings: settings.clone(), cause: cause.clone() }))
            }
        };
        Ok(Self { review: Arc::new(Review::open(path)?), if_missing })
    }
}

/// SQLite would take an empty authority for a new database.
fn check_not_own(run: &Run, path: &Path) -> Result<(), Error> {
    let is_own = path.metadata().is_ok_and(|file| file.len() == 0) && run.owns(path);
    if is_own { Err(Error::RunsOwnFile(path.to_owned())) } else { Ok(()) }
}

impl Matter {
    pub(crate) fn check_review_is_its_own(&self) -> Result<(), Error> {
        check_not_own(&self.run, &self.review_path())
    }

    pub(crate) fn review(&self) -> Arc<Review> {
        lock(&self.review).review.clone()
    }

    /// A first write makes a file that was named, but never stands in for a review that is somewhere else.
    pub(crate) fn review_to_write(&self) -> Result<Arc<Review>, Error> {
        match self.lost_review() {
            Some(lost @ (LostReview::Moved(_) | LostReview::LeftBehind(_) | LostReview::Unknown { .. })) => {
                Err(Error::LostReview(lost))
            }
            _ => Ok(self.review()),
        }
    }

    pub fn review_path(&self) -> PathBuf {
        self.review().path().to_owned()
    }

    /// Whether the review's file has been made.
    pub fn has_review(&self) -> bool {
        self.review().presence() == Presence::Present
    }

    /// Whether any of the review's entries is this matter's.
    pub fn has_entries(&self) -> bool {
        !self.histories().all().is_empty()
    }

    /// Whether the review has entries, and none of them is this matter's.
    pub fn is_anothers_review(&self) -> bool {
        !self.review().state().log().is_empty() && self.histories().all().is_empty()
    }

    /// Why "no verdicts" may not be the truth.
    pub fn lost_review(&self) -> Option<LostReview> {
        let kept = lock(&self.review);
        match (kept.review.presence(), &kept.if_missing) {
            (_, Some(lost @ (LostReview::Unknown { .. } | LostReview::LeftBehind(_)))) => Some(lost.clone()),
            (Presence::Present, _) => None,
            (Presence::Empty, _) => Some(LostReview::Empty(kept.review.path().to_owned())),
            (Presence::Missing, lost) => lost.clone(),
        }
    }

    pub fn require_review(&self) -> Result<(), Error> {
        self.lost_review().map_or(Ok(()), |lost| Err(Error::LostReview(lost)))
    }

    /// What the user should know about the review itself. It may name paths, so no export prints it.
    pub fn review_warnings(&self) -> Vec<String> {
        let draft = self.contents().origin.draft();
        let copied = |name: &String| {
            format!(
                "The verdicts given on \"{name}\", which has many of the same citations, do not count here. Carry them to this draft, or open that {draft} to see them."
            )
        };
        let lost = self.lost_review().map(|lost| lost.to_string());
        let stranded = |name: &String| {
            format!(
                "The review has entries for \"{name}\", which is no longer in the folder. If this is that {draft}, give it that name again."
            )
        };
        let is_named = lock(&self.review).if_missing.is_some();
        let anothers = (is_named && self.is_anothers_review()).then(|| {
            format!(
                "{} has entries, but none for this matter. Check that it is the right review.",
                written(&self.review_path())
            )
        });
        let histories = self.histories();
        let tables = histories.copied_from().iter().map(copied).chain(histories.stranded().iter().map(stranded));
        lost.into_iter().chain(anothers).chain(tables).collect()
    }

    /// A reviewed file in the same folder that has most of this one's citations, while this one has no review.
    pub fn earlier_draft(&self) -> Option<PathBuf> {
        self.histories().copied_from().first().map(|name| self.run.root().join(name))
    }

    /// Makes the review's file, so that it can be found again though nothing has been entered.
    pub fn start_review(&self) -> Result<(), Error> {
        Ok(self.review_to_write()?.create()?)
    }

    /// Keeps the review in another file from now on, as when the run's folder is read-only. Nothing that has been
    /// recorded is left behind: a new file starts as a copy, and an existing one must hold it all already.
    pub fn use_review(&self, path: &Path) -> Result<(), Error> {
        let present = self.review();
        let entries = present.refresh()?;
        let is_same = resolved(present.path()) == resolved(path);
        if self.has_review() && !is_same && path.symlink_metadata().is_err() {
            let copy = |out: &mut dyn Write| io::copy(&mut fs::File::open(present.path())?, out).map(drop);
            self.write_file(path, Existing::Keep, copy)?;
        }
        check_not_own(&self.run, path)?;
        let review = Arc::new(Review::open(path)?);
        let there = review.state();
        if entries.entries().any(|entry| there.entry(entry.id) != Some(entry)) {
            return Err(Error::AnotherReview(path.to_owned()));
        }
        review.create()?;
        *lock(&self.review) = Kept { review, if_missing: Some(LostReview::Moved(path.to_owned())) };
        self.digest_reviewed();
        // A read-only folder is the usual reason for a move, and takes no note.
        if let Err(error) = self.note_move(&resolved(path)) {
            tracing::warn!(%error, "the review's move could not be noted in the matter's folder");
        }
        Ok(())
    }

    fn note_move(&self, to: &Path) -> Result<(), Error> {
        let (usual, note) = (self.run.root().join(review::FILE_NAME), self.run.root().join(FORWARDING_NOTE));
        if to == usual && note.exists() {
            fs::remove_file(&note).map_err(Error::writing(&note))
        } else if to != usual && usual.exists() {
            self.write_file(&note, Existing::Replace, |out| writeln!(out, "This review was moved to {}", written(to)))
        } else {
            Ok(())
        }
    }
}
