//! Lists the files that may be a brief's authorities.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::path::{slashed, written};
use files::{Folder, ReadError, SourceFile, Stamp};
use walkdir::{DirEntry, WalkDir};

use crate::Error;

const MOST_DOCUMENTS: usize = 5_000;
/// Of every kind, so that a brief in a home folder is refused quickly too.
const MOST_ENTRIES: usize = 40 * MOST_DOCUMENTS;
/// Research services send RTF as `.doc`.
const OTHER_KINDS: [&str; 7] = ["pdf", "doc", "tif", "tiff", "jpg", "jpeg", "png"];
const CHARTS: [&str; 3] = ["# Citation chart", "# Cite-check chart", "# Citation integrity table"];

pub(crate) struct Listed {
    folder: usize,
    relative: String,
    /// From the brief's folder, where it lies inside it.
    pub shown: String,
    pub length: u64,
    /// From before it was read.
    pub stamp: Option<Stamp>,
}

#[derive(Default)]
pub(crate) struct Listing {
    folders: Vec<Arc<Folder>>,
    /// By folder, and then by name.
    pub files: Vec<Listed>,
    pub warnings: Vec<String>,
    entries: usize,
}

impl Listing {
    pub fn new(brief: &Path, folders: &[PathBuf]) -> Result<Self, Error> {
        let open = |path: &Path| Folder::open(path).map_err(|error| Error::AuthoritiesFolder(path.to_owned(), error));
        let beside = brief.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let home = files::path::canonical(beside)
            .map_err(|error| Error::AuthoritiesFolder(beside.to_owned(), error.into()))?;
        let mut seen: HashSet<PathBuf> = files::path::canonical(brief).into_iter().collect();
        let mut listing = Self::default();
        for path in if folders.is_empty() { std::slice::from_ref(&home) } else { folders } {
            listing.add(open(path)?, &home, &mut seen)?;
        }
        Ok(listing)
    }

    fn add(&mut self, folder: Folder, home: &Path, seen: &mut HashSet<PathBuf>) -> Result<(), Error> {
        let root = folder.root();
        let shown = |path: &Path| path.strip_prefix(home).map_or_else(|_| written(path), slashed);
        let walk = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| entry.depth() == 0 || !is_set_aside(entry)) {
            self.entries += 1;
            match entry {
                Ok(entry)
                    if !entry.file_type().is_dir() && is_document(&entry) && seen.insert(entry.path().to_owned()) =>
                {
                    let relative = slashed(entry.path().strip_prefix(root).unwrap_or(entry.path()));
                    // The length only orders the work, and any fault is met again when the file is read.
                    let stamp = folder.stamp(&relative).ok();
                    let length = stamp.as_ref().map_or(0, Stamp::length);
                    self.files.push(Listed {
                        folder: self.folders.len(),
                        relative,
                        shown: shown(entry.path()),
                        length,
                        stamp,
                    });
                }
                Ok(_) => {}
                Err(error) => {
                    let place = shown(error.path().unwrap_or(root));
                    let why = ReadError::from(std::io::Error::from(error));
                    self.warnings.push(format!("The folder {place} was passed over. {why}"));
                }
            }
            if self.files.len() > MOST_DOCUMENTS {
                return Err(Error::TooManyAuthorities(root.to_owned(), MOST_DOCUMENTS));
            } else if self.entries > MOST_ENTRIES {
                return Err(Error::TooManyAuthorities(root.to_owned(), MOST_ENTRIES));
            }
        }
        self.folders.push(Arc::new(folder));
        Ok(())
    }

    pub fn read(&self, file: &Listed) -> Result<SourceFile, ReadError> {
        self.folders[file.folder].read(&file.relative)
    }

    pub fn place(&self, file: &Listed) -> (Arc<Folder>, String) {
        (self.folders[file.folder].clone(), file.relative.clone())
    }

    pub fn stamp(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.files.iter().for_each(|file| (&file.shown, &file.stamp).hash(&mut hasher));
        hasher.finish()
    }
}

/// Differs once a document has come, gone or changed in a brief's folders.
pub fn documents_stamp(brief: &Path, folders: &[PathBuf]) -> Result<u64, Error> {
    Ok(Listing::new(brief, folders)?.stamp())
}

/// Hidden entries, Word's lock files, a saved web page's pictures, and capture folders.
fn is_set_aside(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    if name.starts_with('.') || name.starts_with("~$") {
        return true;
    }
    let is_beside = |other: &str| entry.path().with_file_name(other).is_file();
    let is_of_page = |page: &str| is_beside(&format!("{page}.html")) || is_beside(&format!("{page}.htm"));
    entry.file_type().is_dir()
        && (name == "__MACOSX"
            || (name == "images" && is_beside("captures.json"))
            || name.strip_suffix("_files").is_some_and(is_of_page))
}

fn is_document(entry: &DirEntry) -> bool {
    let is_other = |kind: &std::ffi::OsStr| OTHER_KINDS.iter().any(|other| kind.eq_ignore_ascii_case(other));
    typeset::Format::of(&entry.file_name().to_string_lossy()).is_some()
        || entry.path().extension().is_some_and(is_other)
}

/// An export, which repeats the brief's citations and quotations.
pub(crate) fn is_citelights(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4096)]);
    papers::is_paper(bytes)
        || start.contains(r#"<meta name="generator" content="Citelight">"#)
        || CHARTS.iter().any(|heading| start.starts_with(heading))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder_of(names: impl IntoIterator<Item = impl AsRef<Path>>) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for name in names {
            let path = folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, "words").unwrap();
        }
        folder
    }

    fn shown(brief: &Path, folders: &[PathBuf]) -> Vec<String> {
        Listing::new(brief, folders).unwrap().files.into_iter().map(|file| file.shown).collect()
    }

    #[test]
    fn lists_each_document_once_and_nothing_else() {
        let passed_over = [
            "brief.docx",
            "~$brief.docx",
            ".old/a.pdf",
            "b_files/logo.png",
            "out/captures.json",
            "out/images/1.png",
            "a.zip",
        ];
        let folder = folder_of(passed_over.into_iter().chain(["b.html", "cases/A.PDF", "cases/old/c.doc"]));
        let (brief, cases) = (folder.path().join("brief.docx"), folder.path().join("cases"));
        assert_eq!(shown(&brief, &[]), ["b.html", "cases/A.PDF", "cases/old/c.doc"]);
        assert_eq!(shown(&brief, &[cases.join("old"), cases.clone()]), ["cases/old/c.doc", "cases/A.PDF"]);
        assert!(matches!(Listing::new(&brief, &[cases.join("none")]), Err(Error::AuthoritiesFolder(..))));
    }

    #[test]
    fn refuses_more_documents_than_the_limit() {
        let folder = folder_of((0..=MOST_DOCUMENTS).map(|number| format!("{number}.txt")));
        assert_eq!(shown(&folder.path().join("0.txt"), &[]).len(), MOST_DOCUMENTS);
        assert!(matches!(Listing::new(&folder.path().join("brief.txt"), &[]), Err(Error::TooManyAuthorities(..))));
    }
}
