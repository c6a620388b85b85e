//! Opening a matter, and knowing when it must be opened again.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use examine::{Choices, News};
use files::Stamp;
use files::path::{parent, resolved};
use handoff::OpenError;
use model::{MatterId, Origin};
use review::EntryId;

use crate::choices::{Chosen, of_matter};
use crate::scans::KeptInReview;
use crate::whereabouts::Kept;
use crate::{Engine, Error, Matter, Options, Run, Watch, lock, quotations, sources};

type Tell<'a> = &'a (dyn Fn(News) + Sync);

/// What a matter was made from.
pub(crate) struct Opened {
    input: Input,
    pub choices: Choices,
    /// The entries that the choices came from.
    chosen: Vec<EntryId>,
    /// Of its files, before they were read.
    stamp: u64,
}

#[derive(Clone)]
enum Input {
    Brief(PathBuf),
    Run(PathBuf, handoff::Choice),
}

impl Matter {
    /// Reads the review, and a cite-check, a table or a brief. Only for a brief are the authorities read now. Writes
    /// nothing. A review that cannot be found is no error here: see [`Matter::lost_review`].
    pub fn open(path: &Path, options: &Options, engine: Engine) -> Result<Self, Error> {
        Self::open_watched(path, options, engine, &Watch::default(), &|_| ())
    }

    pub fn open_watched(
        path: &Path,
        options: &Options,
        engine: Engine,
        watch: &Watch,
        tell: Tell,
    ) -> Result<Self, Error> {
        let (input, run) = identify(path, options)?;
        let (root, id) = match (&run, &input) {
            (Some(run), _) => (run.root().to_owned(), run.contents().origin.matter_id()),
            (None, Input::Brief(path) | Input::Run(path, _)) => (parent(path).to_owned(), brief_id(path)),
        };
        let kept = Kept::find(&root, options)?;
        let given = |mut chosen: Chosen| {
            if !options.authorities.is_empty() {
                chosen.choices.folders = options.authorities.iter().map(|folder| resolved(folder)).collect();
                chosen.lost_folders.clear();
            }
            chosen
        };
        let chosen = given(Chosen::of(&of_matter(&kept.review.state(), &id), &kept.review, &root)?);
        let mut matter = Self::build(input, run, kept, chosen, engine, (watch, tell))?;
        // A file that was renamed has made its choices under its earlier name.
        if matter.has_new_choices() {
            matter = matter.rebuilt(given(matter.chosen()?), watch)?;
        }
        matter.check_review_is_its_own()?;
        Ok(matter)
    }

    /// The same files, as they are now, with other choices.
    pub(crate) fn rebuilt(&self, chosen: Chosen, watch: &Watch) -> Result<Self, Error> {
        let kept = lock(&self.review).clone();
        Self::build(self.opened.input.clone(), None, kept, chosen, self.engine.clone(), (watch, &|_| ()))
    }

    fn build(
        input: Input,
        run: Option<Run>,
        kept: Kept,
        chosen: Chosen,
        engine: Engine,
        watched: (&Watch, Tell),
    ) -> Result<Self, Error> {
        let Chosen { choices, entries, lost_folders, lost_sources } = chosen;
        let (cited, mut sources) = (OnceLock::new(), sources::OpenSources::default());
        let (run, readings, quotations, paragraphs, stamp) = match &input {
            Input::Brief(path) => {
                let engine = engine.with_store(Arc::new(KeptInReview(kept.review.clone())));
                let mut read = examine::read_brief(path, &choices, &engine, watched)?;
                read.imported.warnings.extend(lost_folders.into_iter().chain(lost_sources));
                let quotations = quotations::Known::of_brief(&read.imported, read.checked, read.unpaired);
                cited.get_or_init(|| read.cited);
                sources.lend(read.sources);
                let stamp = hashed((vec![Some(read.stamps.0)], Some(read.stamps.1)));
                (Run::of(read.imported, read.shelf, path.clone()), read.readings, quotations, read.paragraphs, stamp)
            }
            Input::Run(path, choice) => {
                let run = run.map_or_else(|| Run::open(path, choice), Ok)?;
                let stamp = hashed((stamps(&run), None::<u64>));
                let (run, audit) = run.revised(|imported, shelf| {
                    imported.warnings.extend(lost_sources);
                    let is_audited = imported.origin.is_cite_check() && imported.problems.is_empty();
                    let audit = if is_audited { examine::audit(imported) } else { examine::Audit::default() };
                    if let Some(grouped) = examine::apply_added(&choices, imported, shelf) {
                        cited.get_or_init(|| grouped);
                    }
                    audit
                });
                (run, audit.readings, quotations::Known::with_missed(audit.quotations), Vec::new(), stamp)
            }
        };
        let matter = Self {
            run,
            engine,
            opened: Opened { input, choices, chosen: entries, stamp },
            cited,
            readings,
            paragraphs,
            review: Mutex::new(kept),
            traced: Default::default(),
            sources: Mutex::new(sources),
            findings: Mutex::default(),
            quotations,
            pins: Mutex::default(),
            concealed: Mutex::default(),
        };
        matter.digest_reviewed();
        Ok(matter)
    }

    /// The brief's file, or what was named to open a cite-check or table.
    pub fn path(&self) -> &Path {
        let (Input::Brief(path) | Input::Run(path, _)) = &self.opened.input;
        path
    }

    /// Whether a reviewer has since chosen a source, a folder or a meaning, or taken such a choice back.
    pub fn has_new_choices(&self) -> bool {
        Chosen::entries(self.histories().all()) != self.opened.chosen
    }

    /// For after a file of the run's own has been read again, since its verdicts are on what was read first.
    pub(crate) fn require_as_opened(&self) -> Result<(), Error> {
        let refusal = "The matter’s files have changed since it was opened. Open it again, and then export.";
        if self.change_on_disk().is_none() { Ok(()) } else { Err(Error::Refused(refusal.into())) }
    }

    /// None while its files are as they were read, and a brief's folders hold the same documents. Otherwise a number
    /// that stays the same once they have stopped changing.
    pub fn change_on_disk(&self) -> Option<u64> {
        let documents = match &self.opened.input {
            // Opening it again says what is wrong with a folder.
            Input::Brief(path) => {
                Some(examine::documents_stamp(path, &self.opened.choices.folders).unwrap_or_default())
            }
            Input::Run(..) => None,
        };
        Some(hashed((stamps(&self.run), documents))).filter(|now| *now != self.opened.stamp)
    }
}

/// With the run, if it had to be read to tell.
fn identify(path: &Path, options: &Options) -> Result<(Input, Option<Run>), Error> {
    let brief = |path: &Path| (Input::Brief(as_on_disk(path)), None);
    if examine::is_only_a_brief(path) {
        return Ok(brief(path));
    }
    match Run::open(path, &options.choice) {
        Ok(run) => Ok((Input::Run(path.to_owned(), options.choice.clone()), Some(run))),
        Err(no_run @ OpenError::NoRun(_)) if path.is_dir() && !is_part_of_a_cite_check(path) => {
            Ok(brief(&examine::briefs_in(path)?.ok_or(no_run)?))
        }
        Err(OpenError::NoRun(_)) if examine::may_be_brief(path) => Ok(brief(path)),
        Err(error) => Err(error.into()),
    }
}

/// Whoever opens a cite-check's `input` or `authorities` folder has missed the run by one level.
fn is_part_of_a_cite_check(folder: &Path) -> bool {
    parent(&resolved(folder)).join("manifest.json").is_file()
}

/// Windows and macOS open a file under any letter case, and the review must know it by one name.
fn as_on_disk(path: &Path) -> PathBuf {
    let (folder, typed) = (resolved(parent(path)), path.file_name().unwrap_or_default());
    let names: Vec<_> = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.file_name()).collect();
    let is_other_case = path.exists() && !names.iter().any(|name| name == typed);
    let own = names.iter().find(|name| is_other_case && name.eq_ignore_ascii_case(typed));
    folder.join(own.map_or(typed, |name| name))
}

fn brief_id(path: &Path) -> MatterId {
    let file_name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    Origin::Brief { file_name, others_in_folder: Vec::new() }.matter_id()
}

fn stamps(run: &Run) -> Vec<Option<Stamp>> {
    run.own_files().iter().map(|path| Stamp::at(path)).collect()
}

fn hashed(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
