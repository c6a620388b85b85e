//! The one place where a path from untrusted data becomes bytes.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use cap_std::fs::{Dir, Metadata};
use model::{Fingerprint, last_segment};

use crate::limits::AUTHORITY_BYTES;
use crate::{ReadError, path};

/// A file's bytes with their digest.
#[derive(Clone)]
pub struct SourceFile {
    bytes: Arc<Vec<u8>>,
    fingerprint: Fingerprint,
    file_name: String,
}

impl SourceFile {
    /// For bytes that no path leads to: those that a reviewer chose, or that the review holds.
    pub fn held(file_name: &str, bytes: Vec<u8>) -> Self {
        Self {
            fingerprint: Fingerprint::of(&bytes),
            bytes: Arc::new(bytes),
            file_name: last_segment(file_name).to_owned(),
        }
    }

    pub fn bytes(&self) -> &Arc<Vec<u8>> {
        &self.bytes
    }

    pub fn fingerprint(&self) -> &Fingerprint {
        &self.fingerprint
    }

    /// The last segment of its path.
    pub fn file_name(&self) -> &str {
        &self.file_name
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("SourceFile").field(&self.file_name).field(&self.fingerprint).finish()
    }
}

/// A file's length and time of change: a cheap sign that it is, or may no longer be, what was read.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(u64, Option<SystemTime>);

impl Stamp {
    fn of(metadata: &Metadata) -> Self {
        Self(metadata.len(), metadata.modified().ok().map(|time| time.into_std()))
    }

    /// None where there is no such file.
    pub fn at(path: &Path) -> Option<Self> {
        path.metadata().ok().map(|metadata| Self(metadata.len(), metadata.modified().ok()))
    }

    pub fn length(&self) -> u64 {
        self.0
    }
}

/// Equal for two paths that lead to one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Identity {
    Inode(u64, u64),
    Place(PathBuf),
}

/// A folder that nothing read through it can leave.
#[derive(Debug)]
pub struct Folder {
    root: PathBuf,
    dir: Dir,
}

impl Folder {
    pub fn open(root: impl AsRef<Path>) -> Result<Self, ReadError> {
        let root = path::canonical(root.as_ref())?;
        let dir = Dir::open_ambient_dir(&root, cap_std::ambient_authority())?;
        Ok(Self { root, dir })
    }

    /// Absolute, with links resolved.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Reads a file named by a `/`-separated path with no `.` or `..` in it.
    pub fn read(&self, relative: &str) -> Result<SourceFile, ReadError> {
        self.read_stamped(relative).map(|(file, _)| file)
    }

    pub fn read_stamped(&self, relative: &str) -> Result<(SourceFile, Stamp), ReadError> {
        let (bytes, stamp) = self.bytes(relative, AUTHORITY_BYTES)?;
        Ok((SourceFile::held(relative, bytes), stamp))
    }

    pub fn bytes(&self, relative: &str, limit: u64) -> Result<(Vec<u8>, Stamp), ReadError> {
        self.bytes_at(&self.join(relative)?, limit)
    }

    /// Reads a file that the user chose, wherever it is.
    pub fn read_chosen(path: &Path, limit: u64) -> Result<Vec<u8>, ReadError> {
        let path = path::canonical(path)?;
        Ok(Self::open(path.parent().ok_or(ReadError::NotAFile)?)?.bytes_at(&path, limit)?.0)
    }

    pub fn bytes_at(&self, path: &Path, limit: u64) -> Result<(Vec<u8>, Stamp), ReadError> {
        let (place, metadata) = self.resolve(path)?;
        if metadata.len() > limit {
            return Err(ReadError::TooLarge(limit));
        }
        let file = self.dir.open(place)?;
        let mut bytes = Vec::with_capacity(metadata.len() as usize);
        (&file).take(metadata.len() + 1).read_to_end(&mut bytes)?;
        let stamp = Stamp::of(&metadata);
        // A file that is still being written would give bytes that never existed together.
        if bytes.len() as u64 != metadata.len() || Stamp::of(&file.metadata()?) != stamp {
            return Err(ReadError::Changed);
        }
        Ok((bytes, stamp))
    }

    pub fn stamp(&self, relative: &str) -> Result<Stamp, ReadError> {
        self.resolve(&self.join(relative)?).map(|(_, metadata)| Stamp::of(&metadata))
    }

    /// Checks that the file could be read, without reading it.
    pub fn identify(&self, relative: &str) -> Result<Identity, ReadError> {
        let (place, metadata) = self.resolve(&self.join(relative)?)?;
        self.dir.open(&place)?;
        Ok(inode(&metadata).unwrap_or(Identity::Place(place)))
    }

    pub fn join(&self, relative: &str) -> Result<PathBuf, ReadError> {
        match path::fault(relative) {
            Some(fault) => Err(ReadError::UnsafePath(fault)),
            None => Ok(relative.split('/').fold(self.root.clone(), |path, part| path.join(part))),
        }
    }

    /// Follows links here, since `Dir` refuses an absolute one even when it stays inside. The result is then used only
    /// through `Dir`, so a link swapped in afterwards still cannot lead out.
    fn resolve(&self, path: &Path) -> Result<(PathBuf, Metadata), ReadError> {
        let resolved = path::canonical(path)?;
        let place = resolved.strip_prefix(&self.root).map_err(|_| ReadError::Outside)?;
        if place.as_os_str().is_empty() {
            return Err(ReadError::NotAFile);
        }
        // Checked before opening, because opening a named pipe would wait for ever.
        let metadata = self.dir.metadata(place)?;
        if metadata.is_file() { Ok((place.to_owned(), metadata)) } else { Err(ReadError::NotAFile) }
    }
}

/// Some network drives give every file inode 0, which identifies nothing.
#[cfg(unix)]
fn inode(metadata: &Metadata) -> Option<Identity> {
    use cap_std::fs::MetadataExt;
    (metadata.ino() != 0).then(|| Identity::Inode(metadata.dev(), metadata.ino()))
}

#[cfg(not(unix))]
fn inode(_: &Metadata) -> Option<Identity> {
    None
}
