//! Opening a matter. Paths come only from a native dialog, a drop, the command line or the recent list.

use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use matter::handoff::{self, OpenError, Role};
use matter::{Citation, Engine, Matter, News, Options, Watch, examine};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::overview::Overview;
use crate::settings::Store;
use crate::tasks::{Task, Tasks};
use crate::welcome::shown;
use crate::{Desk, Event, Failure, Open, Pick, Result, lock, sample};

const RUN_FILES: Pick = Pick::File {
    kind: "Evidence tables and cite-check results",
    extensions: &["csv", "tsv", "txt", "xlsx", "json", "html", "CSV", "XLSX"],
};

const BRIEFS: Pick = Pick::File {
    kind: "Briefs",
    extensions: &["docx", "pdf", "rtf", "doc", "md", "txt", "html", "htm", "DOCX", "PDF", "RTF"],
};

#[derive(Clone, Debug, Serialize, Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opening {
    Brief,
    SampleBrief,
    /// The first of the files that were dropped on the window.
    Dropped,
    Folder,
    File,
    Sample,
    /// What was named on the command line.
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
    /// The last attempt again, with the review that the user finds.
    FindReview,
    /// The last attempt again, starting afresh because its review is gone.
    NewReview,
    /// The matter on the desk, from its files as they now are.
    Again,
    /// As `FindReview` and `NewReview`, for the matter on the desk, which a later attempt may have failed to replace.
    AgainFindingReview,
    AgainWithNewReview,
}

#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Opened {
    Matter { overview: Box<Overview> },
    Choice { question: String, among: Vec<String> },
    Cancelled,
}

#[derive(Clone)]
pub(crate) struct Attempt {
    path: PathBuf,
    options: Options,
    /// The review that is named need not exist yet.
    starts_review: bool,
    /// The run's folder, once it is known.
    root: Option<PathBuf>,
}

/// What is on its way to the desk.
#[derive(Default)]
pub(crate) struct Lobby {
    offer: Option<JoinHandle<Result<(Attempt, Outcome)>>>,
    last: Option<Attempt>,
    /// With no role, each is a matter of its own.
    candidates: Option<(Option<Role>, Vec<PathBuf>)>,
    pub dropped: Vec<PathBuf>,
}

pub(crate) type Outcome = Result<Arc<Matter>, matter::Error>;

impl Lobby {
    pub fn has_offer(&self) -> bool {
        self.offer.is_some()
    }
}

impl Attempt {
    pub fn at(path: &Path) -> Self {
        Self { path: handoff::resolved(path), options: Options::default(), starts_review: false, root: None }
    }

    pub fn make(mut self, store: &Store, tasks: &Tasks) -> (Self, Outcome) {
        let settings = store.get();
        let options = Options { moved: store.moved_reviews(), ..self.options.clone() };
        let engine = Engine::new(matter::Settings { tesseract: settings.tesseract.clone(), ..Default::default() });
        let authorities = Mutex::default();
        let tell = |news| tasks.host.tell(Event::Reading { authorities: take_news(&mut lock(&authorities), news) });
        let opened =
            tasks.watched(Task::Open, |watch| Matter::open_watched(&self.path, &options, engine, watch, &tell));
        let outcome = opened.and_then(|matter| {
            if matter.contents().origin.is_brief() {
                // Its folder may gain another draft, and would then no longer say which is meant.
                self.path = matter.path().to_owned();
            }
            self.root = Some(matter.run().root().to_owned());
            if self.starts_review {
                matter.start_review()?;
            }
            matter.require_review()?;
            Ok(Arc::new(matter))
        });
        if let Ok(matter) = &outcome {
            warm(matter.clone(), settings.stopped_at(&self.path));
        }
        (self, outcome)
    }

    fn with_review(mut self, review: PathBuf, starts_review: bool) -> Self {
        self.options.review = Some(review);
        Self { starts_review, ..self }
    }
}

fn take_news(authorities: &mut Vec<(String, bool)>, news: News) -> Vec<(String, bool)> {
    match news {
        News::Cited(titles) => *authorities = titles.into_iter().map(|title| (title, false)).collect(),
        News::Supplied(place) => authorities.get_mut(place).into_iter().for_each(|(_, is_found)| *is_found = true),
    }
    authorities.clone()
}

/// Starts on the citation that the window will show first, while the window itself is still starting.
fn warm(matter: Arc<Matter>, stopped_at: Option<String>) {
    thread::spawn(move || {
        let contents = matter.contents();
        let rank = |citation: &&Citation| {
            let assessment = matter.assess(citation).assessment;
            (!assessment.needs_attention(), assessment.rank())
        };
        let first = stopped_at.and_then(|id| contents.citation(&id)).or_else(|| contents.citations().min_by_key(rank));
        // A scan is left to the window, which can show the progress of OCR and stop it. So is telling of any failure.
        let has_text = |it: &&Citation| matter.source_of(it).is_ok_and(|source| !source.may_need_ocr());
        let Some(citation) = first.filter(has_text) else { return };
        let watch = Watch::default();
        if let Err(error) = matter.finding(citation, &watch).and_then(|_| matter.quotations_of(citation, &watch)) {
            tracing::warn!(%error, "the first citation could not be sought ahead");
        }
    });
}

impl Desk {
    /// Starts reading a path, or the sample, which the window then asks for as [`Opening::Offered`].
    pub fn offer(&self, path: Option<PathBuf>) {
        let (settings, tasks, data) = (self.settings.clone(), self.tasks.clone(), self.home.data.clone());
        let read = move || Ok(Attempt::at(&path.map_or_else(|| sample::unpack(&data), Ok)?).make(&settings, &tasks));
        lock(&self.lobby).offer = Some(thread::spawn(read));
    }

    /// Keeps the paths, and asks the window whether they are a matter or authorities.
    pub fn take_dropped(&self, paths: Vec<PathBuf>) {
        if !paths.is_empty() {
            lock(&self.lobby).dropped = paths;
            self.host.tell(Event::Dropped);
        }
    }

    pub(crate) fn open(&self, what: Opening) -> Result<Opened> {
        let Some((attempt, outcome)) = self.attempt(what)? else { return Ok(Opened::Cancelled) };
        lock(&self.lobby).last = Some(attempt.clone());
        let (question, role, candidates) = match outcome {
            Ok(matter) => {
                self.seat(attempt, matter)?;
                return Ok(Opened::Matter { overview: Box::new(self.overview()?) });
            }
            Err(matter::Error::Cancelled) => return Ok(Opened::Cancelled),
            Err(matter::Error::Open(OpenError::Ambiguous { role, candidates })) => {
                (role.label(), Some(role), candidates)
            }
            Err(matter::Error::Open(OpenError::SeveralTables(tables))) => ("evidence table", None, tables),
            Err(matter::Error::Brief(examine::Error::SeveralBriefs(briefs))) => ("brief", None, briefs),
            Err(error) => return Err(error.into()),
        };
        let among = candidates.iter().map(|path| shown(path.strip_prefix(&attempt.path).unwrap_or(path))).collect();
        lock(&self.lobby).candidates = Some((role, candidates));
        Ok(Opened::Choice { question: format!("Which file is the {question}?"), among })
    }

    fn attempt(&self, what: Opening) -> Result<Option<(Attempt, Outcome)>> {
        let picked = |title, pick| self.host.pick(title, pick).map(|path| Attempt::at(&path));
        let last = || lock(&self.lobby).last.clone().ok_or(Failure::Gone("matter"));
        let seated = || self.current().map(|open| open.attempt.clone());
        let attempt = match what {
            Opening::Brief => picked("Choose the brief", BRIEFS),
            Opening::SampleBrief => Some(Attempt::at(&sample::unpack(&self.home.data)?.join(sample::BRIEF))),
            Opening::Dropped => lock(&self.lobby).dropped.first().map(|path| Attempt::at(path)),
            Opening::Folder => picked("Open a cite-check’s folder", Pick::Folder),
            Opening::File => picked("Open an evidence table, or a cite-check’s results", RUN_FILES),
            Opening::Sample => Some(Attempt::at(&sample::unpack(&self.home.data)?)),
            Opening::Recent { index } => {
                Some(Attempt::at(&self.settings.get().recent.get(index).ok_or(Failure::Gone("matter"))?.path))
            }
            Opening::Offered => {
                let offer = lock(&self.lobby).offer.take();
                let fault =
                    || Failure::to("open the matter")("Citelight met a fault of its own, which its log records");
                return offer.map(|reading| reading.join().unwrap_or_else(|_| Err(fault()))).transpose();
            }
            Opening::Candidate { index } => {
                let (role, candidates) = lock(&self.lobby).candidates.take().ok_or(Failure::Gone("choice"))?;
                let (mut attempt, chosen) = (last()?, candidates.into_iter().nth(index));
                match role {
                    Some(Role::Manifest) => attempt.options.choice.manifest = chosen,
                    Some(Role::Report) => attempt.options.choice.report = chosen,
                    None => attempt.path = chosen.ok_or(Failure::Gone("choice"))?,
                }
                Some(attempt)
            }
            Opening::AnotherReview => {
                let attempt = last()?;
                self.pick_review("Citelight review").map(|review| attempt.with_review(review, true))
            }
            Opening::FindReview => self.with_found_review(last()?),
            Opening::NewReview => self.with_new_review(last()?),
            Opening::Again => Some(seated()?),
            Opening::AgainFindingReview => self.with_found_review(seated()?),
            Opening::AgainWithNewReview => self.with_new_review(seated()?),
        };
        Ok(attempt.map(|attempt| attempt.make(&self.settings, &self.tasks)))
    }

    fn with_found_review(&self, attempt: Attempt) -> Option<Attempt> {
        let reviews = Pick::File { kind: "Citelight reviews", extensions: &["sqlite"] };
        self.host.pick("Where is this matter’s review?", reviews).map(|review| attempt.with_review(review, false))
    }

    fn with_new_review(&self, attempt: Attempt) -> Option<Attempt> {
        // What is in the usual place may be the copy that a move left behind, with verdicts since changed.
        let is_free = |usual: &PathBuf| !usual.metadata().is_ok_and(|file| file.len() > 0);
        let usual = attempt.root.as_ref().map(|root| root.join(matter::review::FILE_NAME)).filter(is_free);
        usual.or_else(|| self.pick_review("Citelight review")).map(|review| attempt.with_review(review, true))
    }

    pub(crate) fn seat(&self, mut attempt: Attempt, matter: Arc<Matter>) -> Result<Arc<Open>> {
        if attempt.options.review.is_some() && !attempt.starts_review && matter.is_anothers_review() {
            return Err(Failure::NotThisMatters);
        }
        self.cancel_all();
        let noted = self.settings.change(|settings| {
            settings.put_first(&attempt.path, matter.contents().name().to_owned());
            settings.keep_review_of(&matter);
        });
        // A matter can be reviewed though the list of recent ones cannot be saved.
        if let Err(error) = noted {
            tracing::warn!(%error, "the matter was not noted in the settings");
        }
        // From now on the settings say where its review is, and it may yet be moved.
        (attempt.options.review, attempt.starts_review) = (None, false);
        let (path, serial) = (attempt.path.clone(), self.serial());
        let (surveyed, outbox, pagings, drafts, cited_places) = Default::default();
        let open = Arc::new(Open { matter, path, attempt, serial, surveyed, outbox, pagings, drafts, cited_places });
        *lock(&self.open) = Some(open.clone());
        self.relabel();
        Ok(open)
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
        let title =
            self.matter().map_or("Citelight".to_owned(), |matter| format!("{} – Citelight", matter.contents().name()));
        let recent: Vec<_> = self.settings.get().recent.into_iter().map(|recent| recent.name).collect();
        self.host.relabel(&title, &recent);
    }

    pub(crate) fn move_review(&self) -> Result<Option<String>> {
        let matter = self.matter()?;
        let Some(path) = self.pick_review(&format!("{} – review", matter.contents().name())) else { return Ok(None) };
        matter.use_review(&path)?;
        self.settings.change(|settings| settings.keep_review_of(&matter))?;
        Ok(Some(format!("The review is now kept in {}.", shown(&path))))
    }

    /// After a write, which may have made the review's file.
    pub(crate) fn note_review(&self, matter: &Matter) {
        if !self.settings.get().knows_review_of(matter)
            && let Err(error) = self.settings.change(|settings| settings.keep_review_of(matter))
        {
            tracing::warn!(%error, "the review was not noted in the settings");
        }
    }

    fn pick_review(&self, name: &str) -> Option<PathBuf> {
        let suggested = self.suggest(name, "sqlite");
        self.save_as("Keep the review in this file", &suggested).map(|(path, _)| path)
    }
}
