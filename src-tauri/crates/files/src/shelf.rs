//! A matter's authorities: the only way to their bytes, and the memory of what each was when first read.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use model::{Fingerprint, SourceId};

use crate::{Folder, ReadError, SourceFile, Stamp};

pub struct Shelf {
    folder: Folder,
    /// None for a file that must not be read.
    paths: HashMap<SourceId, Option<String>>,
    seen: Mutex<HashMap<SourceId, Seen>>,
}

#[derive(Clone)]
struct Seen {
    /// What the file was when it was first read.
    first: Option<Fingerprint>,
    /// How it stood at the latest read.
    stamp: Option<Stamp>,
    latest: Result<Fingerprint, ReadError>,
}

impl Shelf {
    pub fn new(folder: Folder, paths: HashMap<SourceId, Option<String>>) -> Self {
        Self { folder, paths, seen: Mutex::default() }
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Refuses a file that is no longer what was first read.
    pub fn read(&self, id: &SourceId) -> Result<SourceFile, ReadError> {
        let read = self.folder.read_stamped(self.path(id)?);
        let mut seen = self.seen();
        let first = seen.get(id).and_then(|seen| seen.first.clone());
        let first = first.or(read.as_ref().ok().map(|(file, _)| file.fingerprint().clone()));
        let (file, stamp) = match read {
            Ok((file, stamp)) if first.as_ref() == Some(file.fingerprint()) => (Ok(file), Some(stamp)),
            Ok((_, stamp)) => (Err(ReadError::Changed), Some(stamp)),
            Err(error) => (Err(error), None),
        };
        let latest = file.as_ref().map(|file| file.fingerprint().clone()).map_err(ReadError::clone);
        seen.insert(id.clone(), Seen { first, stamp, latest });
        file
    }

    /// The file's digest. It is read only if it has not been, or if its length or time has changed since.
    pub fn look(&self, id: &SourceId) -> Result<Fingerprint, ReadError> {
        let now = self.folder.stamp(self.path(id)?).ok();
        let known = self.seen().get(id).cloned();
        match known {
            Some(known) if now.is_some() && known.stamp == now => known.latest,
            _ => Ok(self.read(id)?.fingerprint().clone()),
        }
    }

    /// Looks again at every file that has been read. True if any is not as it was last seen.
    pub fn look_again(&self) -> bool {
        let before: Vec<_> = self.seen().iter().map(|(id, seen)| (id.clone(), seen.latest.clone())).collect();
        let mut has_changed = false;
        for (id, latest) in before {
            has_changed |= self.look(&id) != latest;
        }
        has_changed
    }

    /// What the last read or look found. Reads nothing.
    pub fn known(&self, id: &SourceId) -> Option<Result<Fingerprint, ReadError>> {
        self.seen().get(id).map(|seen| seen.latest.clone())
    }

    /// Why the file is no longer what was first read, if the last look found that. Reads nothing.
    pub fn change(&self, id: &SourceId) -> Option<ReadError> {
        self.seen().get(id).filter(|seen| seen.first.is_some())?.latest.clone().err()
    }

    /// In bytes, without reading the file.
    pub fn length(&self, id: &SourceId) -> Result<u64, ReadError> {
        Ok(self.folder.stamp(self.path(id)?)?.length())
    }

    fn path(&self, id: &SourceId) -> Result<&str, ReadError> {
        self.paths.get(id).ok_or(ReadError::Missing)?.as_deref().ok_or(ReadError::Barred)
    }

    /// Each record is whole between statements, so a poisoned lock is still good.
    fn seen(&self) -> MutexGuard<'_, HashMap<SourceId, Seen>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
