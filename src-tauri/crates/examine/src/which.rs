//! Whether a file may be a brief, and which of a folder's is.

use std::path::{Path, PathBuf};

use files::Folder;

use crate::Error;
use crate::listing::is_citelights;

/// No cite-check and no table comes in these.
const ONLY_BRIEFS: [&str; 6] = ["docx", "pdf", "rtf", "doc", "md", "markdown"];
const ALSO_BRIEFS: [&str; 3] = ["txt", "html", "htm"];
/// What lawyers call the papers that they file.
const PAPERS: [&str; 9] =
    ["brief", "motion", "memorandum", "memo", "opposition", "reply", "petition", "draft", "response"];

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|wanted| found.eq_ignore_ascii_case(wanted)))
}

pub fn is_only_a_brief(path: &Path) -> bool {
    has_extension(path, &ONLY_BRIEFS) && !path.is_dir()
}

pub fn may_be_brief(path: &Path) -> bool {
    is_only_a_brief(path) || has_extension(path, &ALSO_BRIEFS)
}

/// The names of those in the folder itself, without hidden files and Word's lock files.
pub(crate) fn documents_in(folder: &Path) -> Vec<String> {
    let paths = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let names = paths.filter(|path| may_be_brief(path)).filter_map(|path| Some(path.file_name()?.to_str()?.to_owned()));
    let mut names: Vec<_> = names.filter(|name| !name.starts_with(['.', '~'])).collect();
    names.sort();
    names
}

/// The brief in a folder: its only document, or the only one that is named or saved like a brief.
pub fn briefs_in(folder: &Path) -> Result<Option<PathBuf>, Error> {
    // The brief's own read will say what is wrong with a file that cannot be read.
    let is_output = |path: &PathBuf| Folder::read_chosen(path, crate::LARGE).is_ok_and(|bytes| is_citelights(&bytes));
    let is_named = |path: &PathBuf| {
        let name = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
        name.split(|letter: char| !letter.is_alphabetic()).any(|word| PAPERS.contains(&word))
    };
    let mut paths: Vec<_> = documents_in(folder).into_iter().map(|name| folder.join(name)).collect();
    let mut likely: Vec<_> =
        paths.iter().filter(|path| is_named(path) || has_extension(path, &["docx"])).cloned().collect();
    likely.retain(|path| !is_output(path));
    if likely.iter().any(is_named) {
        likely.retain(is_named);
    }
    if !likely.is_empty() {
        paths = likely;
    }
    match &paths[..] {
        [] => Ok(None),
        [only] => Ok(Some(only.clone()).filter(|path| !is_output(path))),
        _ => Err(Error::SeveralBriefs(paths)),
    }
}
