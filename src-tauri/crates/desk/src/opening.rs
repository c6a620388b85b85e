//! Opening a matter. Paths come only from a native dialog, a drop, the command line or the recent list.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use matter::handoff::{self, OpenError, Role};
use matter::{Engine, Item, Matter, Options, Watch};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::overview::{Overview, name_of};
use crate::settings::Settings;
use crate::welcome::shown;
use crate::{Desk, Event, Failure, Open, Pick, Result, lock, sample};

const RUN_FILES: Pick = Pick::File {
    kind: "Evidence tables and cite-check files",
    extensions: &["csv", "xlsx", "json", "html", "CSV", "XLSX"],
};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opening {
    Folder,
    File,
    Sample,
    /// What was dropped on the window or named on the command line.
    Offered,
    Recent {
        index: usize,
    },
    /// The answer to [`Opened::Choice`].
    Candidate {
        index: usize,
    },
    /// The last attempt again, with a review file that the user picks.
    AnotherReview,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opened {
    Matter { overview: Box<Overview> },
    Choice { question: String, among: Vec<String> },
    Cancelled,
}

#[derive(Clone)]
struct Attempt {
    path: PathBuf,
    options: Options,
}

/// What is on its way to the desk.
#[derive(Default)]
pub(crate) struct Lobby {
    offer: Option<JoinHandle<Result<(Attempt, Outcome)>>>,
    last: Option<Attempt>,
    candidates: Option<(Role, Vec<PathBuf>)>,
}

type Outcome = Result<Arc<Matter>, matter::Error>;

impl Lobby {
    pub fn has_offer(&self) -> bool {
        self.offer.is_some()
    }
}

impl Attempt {
    fn at(path: &Path) -> Self {
        Self { path: handoff::resolved(path), options: Options::default() }
    }

    fn make(self, settings: &Settings) -> (Self, Outcome) {
        let mut options = self.options.clone();
        // The root is not known until the run is read, but it is near what was opened.
        let moved = || self.path.ancestors().take(3).find_map(|root| settings.reviews.get(root));
        options.review = options.review.or_else(|| moved().cloned());
        let engine = Engine::new(matter::Settings { tesseract: settings.tesseract.clone(), ..Default::default() });
        let matter = Matter::open(&self.path, &options, engine).map(Arc::new);
        if let Ok(matter) = &matter {
            warm(matter.clone(), settings.stopped_at(&self.path));
        }
        (self, matter)
    }
}

/// Starts on the citation that the window will show first, while the window itself is still starting.
fn warm(matter: Arc<Matter>, stopped_at: Option<String>) {
    thread::spawn(move || {
        let worst = || matter.ranked().into_iter().find(|status| status.needs_attention()).map(|status| status.item);
        let first = stopped_at.and_then(|id| matter.run().item(&id)).or_else(worst).or(matter.run().items().first());
        // A scan is left to the window, which can show the progress of OCR and stop it. So is any failure.
        let has_text =
            |item: &&Item| matter.source_of(item).is_ok_and(|source| source.text().unread_pages().is_empty());
        if let Some(item) = first.filter(has_text) {
            let _ = (matter.finding(item, &Watch::default()), matter.quotations_of(item, &Watch::default()));
        }
    });
}

impl Desk {
    /// Starts reading a path, or the sample, which the window then asks for as [`Opening::Offered`].
    pub fn offer(&self, path: Option<PathBuf>) {
        let (settings, data) = (self.settings.get(), self.home.data.clone());
        let read = move || Ok(Attempt::at(&path.map_or_else(|| sample::unpack(&data), Ok)?).make(&settings));
        lock(&self.lobby).offer = Some(thread::spawn(read));
    }

    pub(crate) fn open(&self, what: Opening) -> Result<Opened> {
        let Some((attempt, outcome)) = self.attempt(what)? else { return Ok(Opened::Cancelled) };
        lock(&self.lobby).last = Some(attempt.clone());
        match outcome {
            Ok(matter) => self.seat(attempt, matter),
            Err(matter::Error::Open(OpenError::Ambiguous { role, candidates })) => {
                let question = format!("Which file is the {}?", role.label());
                let name = |path: &PathBuf| shown(path.strip_prefix(&attempt.path).unwrap_or(path));
                let among = candidates.iter().map(name).collect();
                lock(&self.lobby).candidates = Some((role, candidates));
                Ok(Opened::Choice { question, among })
            }
            Err(error) => Err(error.into()),
        }
    }

    fn attempt(&self, what: Opening) -> Result<Option<(Attempt, Outcome)>> {
        let settings = self.settings.get();
        let picked = |title, pick| self.host.pick(title, pick).map(|path| Attempt::at(&path));
        let last = || lock(&self.lobby).last.clone().ok_or(Failure::Gone("matter"));
        let attempt = match what {
            Opening::Folder => picked("Open a cite-check’s folder", Pick::Folder),
            Opening::File => picked("Open an evidence table, a manifest or a results file", RUN_FILES),
            Opening::Sample => Some(Attempt::at(&sample::unpack(&self.home.data)?)),
            Opening::Recent { index } => {
                Some(Attempt::at(&settings.recent.get(index).ok_or(Failure::Gone("matter"))?.path))
            }
            Opening::Offered => {
                let offer = lock(&self.lobby).offer.take();
                return offer.map(|reading| reading.join().unwrap_or(Err(Failure::Gone("matter")))).transpose();
            }
            Opening::Candidate { index } => {
                let (role, candidates) = lock(&self.lobby).candidates.take().ok_or(Failure::Gone("choice"))?;
                let (mut attempt, chosen) = (last()?, candidates.into_iter().nth(index));
                match role {
                    Role::Manifest => attempt.options.choice.manifest = chosen,
                    _ => attempt.options.choice.report = chosen,
                }
                Some(attempt)
            }
            Opening::AnotherReview => {
                let mut attempt = last()?;
                attempt.options.review = self.pick_review("Citelight review");
                attempt.options.review.is_some().then_some(attempt)
            }
        };
        Ok(attempt.map(|attempt| attempt.make(&settings)))
    }

    fn seat(&self, Attempt { path, options }: Attempt, matter: Arc<Matter>) -> Result<Opened> {
        self.cancel_all();
        let name = name_of(&matter);
        // A matter can be reviewed though the list of recent ones cannot be saved.
        let _ = self.settings.change(|settings| {
            settings.put_first(&path, name.clone());
            settings.reviews.extend(options.review.map(|review| (handoff::resolved(matter.run().root()), review)));
        });
        let open = Open { matter, path, serial: self.serial(), surveyed: Mutex::default(), outbox: Mutex::default() };
        *lock(&self.open) = Some(Arc::new(open));
        self.relabel();
        Ok(Opened::Matter { overview: Box::new(self.overview()?) })
    }

    /// Stops all work and notes the place. The shell also calls this on the way out.
    pub fn leave(&self) {
        self.cancel_all();
        if lock(&self.open).take().is_some() {
            self.settings.write_stop();
        }
    }

    pub(crate) fn hold_notes(&self, unsaved: bool) -> Result<()> {
        self.unsaved.store(unsaved, Ordering::Relaxed);
        Ok(())
    }

    /// With a note unsaved, the window asks first. One that is too hung to answer closes at the second try.
    pub fn may_quit(&self) -> bool {
        let unsaved = self.unsaved.swap(false, Ordering::Relaxed);
        if unsaved {
            self.host.tell(Event::Quitting);
        }
        !unsaved
    }

    pub(crate) fn quit(&self) -> Result<()> {
        self.host.quit();
        Ok(())
    }

    pub(crate) fn close(&self) -> Result<()> {
        self.leave();
        self.relabel();
        Ok(())
    }

    pub fn relabel(&self) {
        let title = self.matter().map_or("Citelight".to_owned(), |matter| format!("{} – Citelight", name_of(&matter)));
        let recent: Vec<_> = self.settings.get().recent.into_iter().map(|recent| recent.name).collect();
        self.host.relabel(&title, &recent);
    }

    pub(crate) fn pick_review(&self, name: &str) -> Option<PathBuf> {
        let suggested = self.suggest(name, "sqlite");
        self.host.pick("Keep the review in this file", Pick::Save { suggested: &suggested })
    }
}
