use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use jiff::Timestamp;
use model::Fingerprint;
use rusqlite::{Connection, TransactionBehavior};

use crate::{Act, Draft, Entry, Error, Refusal, State, StepId, act, file};

/// The review's name in the run root.
pub const FILE_NAME: &str = "citelight-review.sqlite";

/// A review file, which need not exist yet. It is open only during a call, so the matter can be copied at any time.
#[derive(Debug)]
pub struct Review {
    path: PathBuf,
    known: Mutex<Known>,
}

#[derive(Debug, Default)]
struct Known {
    state: Arc<State>,
    presence: Presence,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Missing,
    /// There is a file, with nothing in it.
    Empty,
    Present,
}

impl Review {
    /// Reads the review if there is one. Makes no file.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let review = Self { path: path.into(), known: Mutex::default() };
        review.refresh()?;
        Ok(review)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As of the last open, refresh or append.
    pub fn state(&self) -> Arc<State> {
        self.lock().state.clone()
    }

    /// As of the last open, refresh or append.
    pub fn presence(&self) -> Presence {
        self.lock().presence
    }

    /// Takes in what other processes have added. A review that was there is never taken for an empty one.
    pub fn refresh(&self) -> Result<Arc<State>, Error> {
        let mut known = self.lock();
        match file::connect_existing(&self.path)?.as_mut().map(Connection::transaction).transpose()? {
            Some(db) => known.catch_up(&db, file::format(&db)?)?,
            None => known.find_nothing(Presence::Missing)?,
        }
        Ok(known.state.clone())
    }

    /// Makes the file, with no entry in it, unless it is there already.
    pub fn create(&self) -> Result<(), Error> {
        self.write("", Vec::new(), None).map(drop)
    }

    /// Stores all of the drafts or none, as one step, and returns once they are on disk.
    pub fn append(&self, author: &str, drafts: Vec<Draft>) -> Result<Vec<Entry>, Error> {
        self.continue_step(None, author, drafts)
    }

    /// As [`Review::append`], but as more of an earlier step of the author's, if one is given.
    pub fn continue_step(&self, step: Option<StepId>, author: &str, drafts: Vec<Draft>) -> Result<Vec<Entry>, Error> {
        act::required(author, "the reviewer's name")?;
        drafts.iter().try_for_each(Draft::check)?;
        // Before connecting, so that a refusal makes no file. Entries never go away, so it stays true.
        check_references(&self.state(), &drafts)?;
        if drafts.is_empty() { Ok(Vec::new()) } else { self.write(author, drafts, step) }
    }

    fn write(&self, author: &str, drafts: Vec<Draft>, step: Option<StepId>) -> Result<Vec<Entry>, Error> {
        let mut known = self.lock();
        let mut db = file::connect_to_write(&self.path, known.presence != Presence::Present)?.ok_or(Error::Vanished)?;
        let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let format = file::format(&db)?;
        known.catch_up(&db, format)?;
        file::migrate(&db, format)?;

        let time = Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default();
        let mut id = known.state.entries().next_back().map_or(0, |entry| entry.id);
        let step = step.unwrap_or(StepId(id.saturating_add(1)));
        let (mut entries, mut rosters) = (Vec::with_capacity(drafts.len()), HashMap::new());
        for draft in drafts {
            if let Some(bytes) = &draft.bytes {
                file::insert_image(&db, bytes)?;
            }
            if let Some((anchor, roster)) = &draft.anchor
                && known.state.roster(&anchor.roster).is_none()
                && rosters.insert(anchor.roster.clone(), roster.clone()).is_none()
            {
                file::insert_roster(&db, roster)?;
            }
            id = id.checked_add(1).ok_or_else(|| Error::Damaged("it has no entry numbers left".into()))?;
            let entry = draft.signed(id, step, author, time);
            file::insert_entry(&db, &entry)?;
            entries.push(entry);
        }
        db.commit()?;

        known.presence = Presence::Present;
        let state = Arc::make_mut(&mut known.state);
        rosters.into_values().for_each(|roster| state.keep_roster(roster));
        entries.iter().for_each(|entry| state.push(entry.clone()));
        Ok(entries)
    }

    /// The bytes of a supplied image or an added source, checked against its digest.
    pub fn image(&self, file: &Fingerprint) -> Result<Vec<u8>, Error> {
        let db = file::connect_existing(&self.path)?.ok_or(Refusal::UnknownImage)?;
        file::image(&db, &file.sha256)?
            .filter(|bytes| Fingerprint::of(bytes) == *file)
            .ok_or_else(|| Error::Damaged("a supplied image or source is missing or altered".into()))
    }

    fn lock(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Known {
    fn find_nothing(&mut self, presence: Presence) -> Result<(), Error> {
        if self.presence == Presence::Present {
            return Err(Error::Vanished);
        }
        self.presence = presence;
        Ok(())
    }

    /// Leaves what is known as it was if anything cannot be read.
    fn catch_up(&mut self, db: &Connection, format: i64) -> Result<(), Error> {
        if format == 0 {
            return self.find_nothing(Presence::Empty);
        }
        let last = self.state.entries().next_back();
        let mut entries = file::entries_from(db, format, last.map_or(0, |entry| entry.id))?.into_iter();
        let mut state = self.state.clone();
        // The last known entry differs only if another file has taken this one's place, as when a backup is restored.
        if last.is_some() && entries.next().as_ref() != last {
            entries = file::entries_from(db, format, 0)?.into_iter();
            state = Arc::default();
        }
        for entry in entries {
            let state = Arc::make_mut(&mut state);
            if let Some(anchor) = entry.anchor.as_ref().filter(|anchor| state.roster(&anchor.roster).is_none()) {
                state.keep_roster(Arc::new(file::roster(db, &anchor.roster)?));
            }
            state.push(entry);
        }
        *self = Self { state, presence: Presence::Present };
        Ok(())
    }
}

/// An undo needs its entry, and an equivalence record its image, which may be an earlier draft.
fn check_references(state: &State, drafts: &[Draft]) -> Result<(), Refusal> {
    for (index, draft) in drafts.iter().enumerate() {
        if let Some(earlier) = draft.act.takes_back()
            && state.entry(earlier).is_none_or(|entry| entry.about != draft.about)
        {
            return Err(Refusal::NothingToUndo(earlier));
        }
        if let Act::Equivalence(record) = &draft.act {
            let supplies = |act: &Act| matches!(act, Act::Image(image) if image.file == record.image);
            let is_stored = state.log().in_force().iter().any(|entry| supplies(&entry.act));
            if !is_stored && !drafts.iter().take(index).any(|earlier| supplies(&earlier.act)) {
                return Err(Refusal::UnknownImage);
            }
        }
    }
    Ok(())
}
