//! A matter's authorities: the only way to their bytes, and the memory of what each was when first read.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use model::{Fingerprint, SourceId};

use crate::{Folder, ReadError, SourceFile, Stamp};

pub struct Shelf {
    folder: Arc<Folder>,
    places: HashMap<SourceId, Place>,
    seen: Mutex<HashMap<SourceId, Seen>>,
}

enum Place {
    In(Arc<Folder>, String),
    Held(SourceFile),
    /// It must not be read.
    Barred,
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
    /// A path is None for a file that must not be read.
    pub fn new(folder: Folder, paths: HashMap<SourceId, Option<String>>) -> Self {
        let folder = Arc::new(folder);
        let place =
            |(id, path): (_, Option<String>)| (id, path.map_or(Place::Barred, |it| Place::In(folder.clone(), it)));
        Self { places: paths.into_iter().map(place).collect(), folder, seen: Mutex::default() }
    }

    /// Adds a file that has been read already, and must still be what it was then. `stamp` is from before that read.
    pub fn add(
        &mut self,
        id: SourceId,
        (folder, path): (Arc<Folder>, String),
        file: Fingerprint,
        stamp: Option<Stamp>,
    ) {
        self.seen().insert(id.clone(), Seen { first: Some(file.clone()), stamp, latest: Ok(file) });
        self.places.insert(id, Place::In(folder, path));
    }

    /// For [`Shelf::add`], of a file in its own folder.
    pub fn place_of(&self, path: &str) -> (Arc<Folder>, String) {
        (self.folder.clone(), path.to_owned())
    }

    pub fn hold(&mut self, id: SourceId, file: SourceFile) {
        let digest = file.fingerprint().clone();
        self.seen().insert(id.clone(), Seen { first: Some(digest.clone()), stamp: None, latest: Ok(digest) });
        self.places.insert(id, Place::Held(file));
    }

    pub fn folder(&self) -> &Folder {
        &self.folder
    }

    /// Of those that are files on disk.
    pub fn paths(&self) -> impl Iterator<Item = PathBuf> {
        self.places.values().filter_map(|place| match place {
            Place::In(folder, path) => folder.join(path).ok(),
            Place::Held(_) | Place::Barred => None,
        })
    }

    /// Refuses a file that is no longer what was first read.
    pub fn read(&self, id: &SourceId) -> Result<SourceFile, ReadError> {
        let read = match self.place(id)? {
            Place::In(folder, path) => folder.read_stamped(path),
            Place::Held(file) => return Ok(file.clone()),
            Place::Barred => return Err(ReadError::Barred),
        };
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
        let now = match self.place(id)? {
            Place::In(folder, path) => folder.stamp(path).ok(),
            Place::Held(_) | Place::Barred => None,
        };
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
        match self.place(id)? {
            Place::In(folder, path) => Ok(folder.stamp(path)?.length()),
            Place::Held(file) => Ok(file.fingerprint().bytes),
            Place::Barred => Err(ReadError::Barred),
        }
    }

    fn place(&self, id: &SourceId) -> Result<&Place, ReadError> {
        self.places.get(id).ok_or(ReadError::Missing)
    }

    /// Each record is whole between statements, so a poisoned lock is still good.
    fn seen(&self) -> MutexGuard<'_, HashMap<SourceId, Seen>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
