//! From a path as a person typed it to the one file that it means.

use std::cell::OnceCell;
use std::path::Path;

use files::path::{resolved, slashed, written};
use unicode_normalization::UnicodeNormalization;

use crate::{Folder, ReadError, discover, last_segment};

/// How many folders down to look.
pub(super) const DEPTH: usize = 4;
/// From 0 to 1. Names less alike than this are different documents.
const MISTYPED: f64 = 0.8;
const MOST_NAMED: usize = 3;

pub(super) enum Lookup {
    /// As the folder spells it.
    Found(String),
    /// Nothing like it is in the folder.
    NotSupplied,
    Unusable(String),
}

pub(super) struct Paths<'a> {
    folder: &'a Folder,
    /// Each file's path, and the same folded. Listed only if a path is not right as typed.
    files: OnceCell<Vec<(String, String)>>,
}

impl<'a> Paths<'a> {
    pub fn new(folder: &'a Folder) -> Self {
        Self { folder, files: OnceCell::new() }
    }

    pub fn look_up(&self, typed: &str) -> Lookup {
        if self.folder.identify(typed).is_ok() {
            return Lookup::Found(typed.to_owned());
        }
        let tidy = self.tidy(typed);
        match self.folder.identify(&tidy) {
            Ok(_) => Lookup::Found(tidy),
            Err(ReadError::Missing) => self.search(&folded(&tidy)),
            Err(error) => Lookup::Unusable(error.to_string()),
        }
    }

    /// "Copy as path" on Windows gives the whole path, in quotation marks.
    fn tidy(&self, typed: &str) -> String {
        let path = typed.trim_matches('"').replace('\\', "/");
        let path = self.within(&path).unwrap_or(path);
        let parts = path.split('/').enumerate().filter(|(at, part)| *part != "." && (*at == 0 || !part.is_empty()));
        parts.map(|(_, part)| part).collect::<Vec<_>>().join("/")
    }

    /// The rest of a whole path that leads into the folder.
    fn within(&self, path: &str) -> Option<String> {
        // A drive's letter may stand for the share that the folder is on. A server's name is never looked up.
        if cfg!(windows) && path.get(1..3) == Some(":/") {
            return resolved(Path::new(path)).strip_prefix(self.folder.root()).ok().map(slashed);
        }
        let root = format!("{}/", written(self.folder.root()).replace('\\', "/").trim_end_matches('/'));
        let (start, rest) = path.split_at_checked(root.len())?;
        (start == root || cfg!(windows) && start.eq_ignore_ascii_case(&root)).then(|| rest.to_owned())
    }

    fn search(&self, wanted: &str) -> Lookup {
        let files = self
            .files
            .get_or_init(|| relative_files(self.folder).into_iter().map(|path| (folded(&path), path)).collect());
        let fitting = |fits: &dyn Fn(&str) -> bool| -> Vec<&str> {
            files.iter().filter(|(folded, _)| fits(folded)).map(|(_, path)| path.as_str()).collect()
        };
        let mut found = fitting(&|path| path == wanted);
        if found.is_empty() {
            let ending = format!("/{wanted}");
            found = fitting(&|path| path.ends_with(&ending));
        }
        match found[..] {
            [only] => match self.folder.identify(only) {
                Ok(_) => Lookup::Found(only.to_owned()),
                Err(error) => Lookup::Unusable(error.to_string()),
            },
            [] => nearest(files, wanted).map_or(Lookup::NotSupplied, |path| {
                Lookup::Unusable(format!(
                    "No file has that name. The nearest is {}: if that is meant, write it so.",
                    spelled(path)
                ))
            }),
            _ => {
                let named: Vec<_> = found.iter().take(MOST_NAMED).map(|path| spelled(path)).collect();
                Lookup::Unusable(format!("More than one file fits: {}. Write the one that is meant.", named.join(", ")))
            }
        }
    }
}

/// With "/" between their parts.
pub(super) fn relative_files(folder: &Folder) -> Vec<String> {
    let relative = |path: &Path| {
        let parts: Option<Vec<_>> = path.strip_prefix(folder.root()).ok()?.iter().map(|part| part.to_str()).collect();
        Some(parts?.join("/"))
    };
    discover::files_under(folder.root(), DEPTH).iter().filter_map(|path| relative(path)).collect()
}

/// With its folders, which are the point. An export's scrubber takes them out.
fn spelled(path: &str) -> String {
    format!("\"{path}\"")
}

fn folded(path: &str) -> String {
    path.nfc().collect::<String>().replace(char::is_whitespace, " ").to_lowercase()
}

/// "Exhibit 12" is no slip for "Exhibit 11", nor "Exhibit B" for "Exhibit A".
fn nearest<'a>(files: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    let stem = |path: &str| {
        let name = last_segment(path);
        name.rsplit_once('.').filter(|(_, ending)| ending.len() <= 4).map_or(name, |(stem, _)| stem).to_owned()
    };
    let numbering = |stem: &str| -> Vec<String> {
        let words = stem.split(|letter: char| !letter.is_alphanumeric());
        let is_number =
            |word: &&str| (word.len() == 1 && *word != "v") || word.contains(|it: char| it.is_ascii_digit());
        words.filter(is_number).map(str::to_owned).collect()
    };
    let (wanted, mut best) = (stem(wanted), None);
    let numbers = numbering(&wanted);
    for (folded, path) in files {
        let name = stem(folded);
        if name.len().abs_diff(wanted.len()) > wanted.len() / 2 || numbering(&name) != numbers {
            continue;
        }
        let likeness = match strsim::osa_distance(&name, &wanted) {
            1 if wanted.len() >= 4 => MISTYPED,
            distance => 1.0 - distance as f64 / wanted.chars().count().max(1) as f64,
        };
        if likeness >= MISTYPED && best.is_none_or(|(most, _)| likeness > most) {
            best = Some((likeness, path.as_str()));
        }
    }
    best.map(|(_, path)| path)
}
