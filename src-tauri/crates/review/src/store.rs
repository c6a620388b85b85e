use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use handoff::Fingerprint;
use jiff::Timestamp;
use rusqlite::{Connection, TransactionBehavior};

use crate::{Act, Draft, Entry, Error, Refusal, State, act, file};

/// The review's name in the run root.
pub const FILE_NAME: &str = "citelight-review.sqlite";

/// A review file, which need not exist yet. It is open only during a call, so the matter can be copied at any time.
#[derive(Debug)]
pub struct Review {
    path: PathBuf,
    state: Mutex<Arc<State>>,
}

impl Review {
    /// Reads the review if there is one. Makes no file.
    pub fn open(path: impl Into<PathBuf>) -> Result<Self, Error> {
        let review = Self { path: path.into(), state: Mutex::default() };
        review.refresh()?;
        Ok(review)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// As of the last open, refresh or append. Drop it before appending, which otherwise copies it.
    pub fn state(&self) -> Arc<State> {
        self.lock().clone()
    }

    /// Takes in what other processes have added.
    pub fn refresh(&self) -> Result<Arc<State>, Error> {
        let mut state = self.lock();
        let mut db = file::connect_existing(&self.path)?;
        match db.as_mut().map(Connection::transaction).transpose()? {
            Some(db) if file::has_tables(&db)? => catch_up(&db, &mut state)?,
            _ => *state = Arc::default(),
        }
        Ok(state.clone())
    }

    /// Stores all of the drafts or none, and returns once they are on disk.
    pub fn append(&self, author: &str, drafts: Vec<Draft>) -> Result<Vec<Entry>, Error> {
        act::required(author, "the reviewer's name")?;
        drafts.iter().try_for_each(Draft::check)?;
        if drafts.is_empty() {
            return Ok(Vec::new());
        }
        let mut state = self.lock();
        // Before connecting, so that a refusal makes no file. Entries never go away, so it stays true.
        check_references(&state, &drafts)?;

        let mut db = file::connect_to_write(&self.path)?;
        let db = db.transaction_with_behavior(TransactionBehavior::Immediate)?;
        if !file::has_tables(&db)? {
            file::create_tables(&db)?;
        }
        catch_up(&db, &mut state)?;
        let time = Timestamp::from_second(Timestamp::now().as_second()).unwrap_or_default();
        let mut id = state.entries().next_back().map_or(0, |entry| entry.id);
        let mut entries = Vec::with_capacity(drafts.len());
        for Draft { about, basis, act, image } in drafts {
            if let Some(image) = image {
                file::insert_image(&db, &image)?;
            }
            id = id.checked_add(1).ok_or_else(|| Error::Damaged("it has no entry numbers left".into()))?;
            let entry = Entry { id, author: author.trim().to_owned(), time, about, basis, act };
            file::insert_entry(&db, &entry)?;
            entries.push(entry);
        }
        db.commit()?;

        let state = Arc::make_mut(&mut state);
        entries.iter().for_each(|entry| state.push(entry.clone()));
        Ok(entries)
    }

    /// The bytes of a supplied image, checked against its digest.
    pub fn image(&self, file: &Fingerprint) -> Result<Vec<u8>, Error> {
        let db = file::connect_existing(&self.path)?.ok_or(Refusal::UnknownImage)?;
        file::image(&db, &file.sha256)?
            .filter(|bytes| Fingerprint::of(bytes) == *file)
            .ok_or_else(|| Error::Damaged("a supplied image is missing or altered".into()))
    }

    fn lock(&self) -> MutexGuard<'_, Arc<State>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn catch_up(db: &Connection, state: &mut Arc<State>) -> Result<(), Error> {
    let last = state.entries().next_back();
    let mut entries = file::entries_from(db, last.map_or(0, |entry| entry.id))?.into_iter();
    // The last known entry differs only if another file has taken this one's place, as when a backup is restored.
    if last.is_some() && entries.next().as_ref() != last {
        entries = file::entries_from(db, 0)?.into_iter();
        *state = Arc::default();
    }
    entries.for_each(|entry| Arc::make_mut(state).push(entry));
    Ok(())
}

/// An undo needs its entry, and an equivalence record its image, which may be an earlier draft.
fn check_references(state: &State, drafts: &[Draft]) -> Result<(), Refusal> {
    for (index, draft) in drafts.iter().enumerate() {
        match &draft.act {
            Act::Undo { entry } if state.entry(*entry).is_none_or(|entry| entry.about != draft.about) => {
                return Err(Refusal::NothingToUndo(*entry));
            }
            Act::Equivalence(record) => {
                let supplies = |act: &Act| matches!(act, Act::Image(image) if image.file == record.image);
                let stored = state.history(&draft.about, &draft.basis);
                let stored = stored.iter().any(|past| !past.undone && !past.stale && supplies(&past.entry.act));
                let drafted = || drafts.iter().take(index).any(|it| it.about == draft.about && supplies(&it.act));
                if !stored && !drafted() {
                    return Err(Refusal::UnknownImage);
                }
            }
            _ => {}
        }
    }
    Ok(())
}
