//! Verbatim quotations in Markdown research notes, checked against the files that they link to.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use capture::{fan_out, fan_out_when_idle};
use files::limits::MEGABYTE;
use files::path::written;
use files::{Folder, ReadError};
use links::Url;
use locate::Change;
use quotes::{Claim, Note, QuotationFinding, QuotationOutcome, check_verbatim};
use schemars::JsonSchema;
use serde::Serialize;
use walkdir::{DirEntry, WalkDir};

use crate::{Engine, Step, Watch};
use examine::check_in;

const SCHEMA_VERSION: &str = "citelight.notes.v1";
const NOTE_BYTES: u64 = 20 * MEGABYTE;

#[derive(Debug, thiserror::Error)]
pub enum NotesError {
    #[error("The root, {}, cannot be opened. {}", written(.0), .1)]
    Root(PathBuf, ReadError),
    #[error("The note {} cannot be read. {}", written(.0), .1)]
    Note(PathBuf, ReadError),
    #[error(transparent)]
    NoWorker(capture::Error),
}

/// What `citelight notes --json` prints.
#[derive(Debug, Serialize, JsonSchema)]
pub struct Notes {
    #[schemars(extend("const" = SCHEMA_VERSION))]
    pub schema_version: &'static str,
    pub summary: NotesSummary,
    pub results: Vec<NoteResult>,
    pub missing_links: Vec<MissingLink>,
    pub notes_read: usize,
    pub sources_read: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct NotesSummary {
    pub r#match: usize,
    pub mismatch: usize,
    pub unresolved: usize,
}

#[derive(Debug, Serialize, JsonSchema)]
pub struct NoteResult {
    pub file: String,
    pub line: usize,
    /// `match`, `mismatch` or `unresolved`.
    pub outcome: QuotationOutcome,
    pub quote: Option<String>,
    /// From the root, or as written where it leads to no file there.
    pub source: Option<String>,
    pub reason: Option<String>,
    pub difference: Vec<Change>,
    /// It is unresolved, in a note that has other quotations that could be checked.
    pub warns: bool,
}

/// A link to a file that is not there.
#[derive(Debug, Serialize, JsonSchema)]
pub struct MissingLink {
    pub file: String,
    pub line: usize,
    pub target: String,
}

/// Checks the notes at `paths`, which are files or folders. Each source is read once, however many notes quote it.
pub fn check_notes(paths: &[PathBuf], root: &Path, engine: &Engine, watch: &Watch) -> Result<Notes, NotesError> {
    let folder = Folder::open(root).map_err(|error| NotesError::Root(root.to_owned(), error))?;
    let notes = find_notes(paths)?;
    let read =
        fan_out(&notes, |path| read_note(path, folder.root()).map_err(|error| NotesError::Note(path.clone(), error)));
    let (mut results, mut missing_links) = (Vec::new(), Vec::new());
    for note in read {
        let (claims, missing) = note?;
        results.extend(claims);
        missing_links.extend(missing);
    }

    let mut by_source: BTreeMap<String, Vec<(usize, String)>> = BTreeMap::new();
    for (index, result) in results.iter().enumerate().filter(|(_, result)| result.reason.is_none()) {
        if let (Some(source), Some(quote)) = (&result.source, &result.quote) {
            by_source.entry(source.clone()).or_default().push((index, quote.clone()));
        }
    }
    let (done, sources_read) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let check_source = |(path, quotes): &(&String, &Vec<(usize, String)>)| {
        let file = folder.read(path).map_err(|error| error.to_string());
        sources_read.fetch_add(usize::from(file.is_ok()), Ordering::Relaxed);
        let source = match file.map(|file| engine.open(file)) {
            Ok(Err(error @ capture::Error::CannotStart(_))) => return Err(NotesError::NoWorker(error)),
            Ok(opened) => opened.map_err(|error| error.to_string()),
            Err(reason) => Err(reason),
        };
        let findings = fan_out_when_idle(quotes, |(index, quote)| match &source {
            Ok(source) => (*index, check_in(source, quote, None, watch, |source| check_verbatim(quote, source))),
            Err(reason) => (*index, QuotationFinding::unresolved(quote, reason)),
        });
        watch.report(Step {
            what: "Reading sources".into(),
            done: done.fetch_add(1, Ordering::Relaxed) + 1,
            total: by_source.len(),
        });
        Ok(findings)
    };
    let checked: Result<Vec<_>, _> = fan_out(&by_source.iter().collect::<Vec<_>>(), check_source).into_iter().collect();
    for (index, finding) in checked?.into_iter().flatten() {
        if let Some(result) = results.get_mut(index) {
            (result.outcome, result.reason, result.difference) = (finding.outcome, finding.reason, finding.redline);
        }
    }

    // Elsewhere "verbatim" is probably just a word, and a warning would be noise.
    for note in results.chunk_by_mut(|one, next| one.file == next.file) {
        let is_in_use = note.iter().any(|result| result.outcome != QuotationOutcome::Unresolved);
        note.iter_mut().for_each(|result| result.warns = is_in_use && result.outcome == QuotationOutcome::Unresolved);
    }
    let count = |outcome| results.iter().filter(|result| result.outcome == outcome).count();
    let summary = NotesSummary {
        r#match: count(QuotationOutcome::Match),
        mismatch: count(QuotationOutcome::Mismatch),
        unresolved: count(QuotationOutcome::Unresolved),
    };
    let (notes_read, sources_read) = (notes.len(), sources_read.into_inner());
    Ok(Notes { schema_version: SCHEMA_VERSION, summary, results, missing_links, notes_read, sources_read })
}

/// A file that is named is always a note. In a folder, hidden entries and other kinds of file are passed over.
fn find_notes(paths: &[PathBuf]) -> Result<Vec<PathBuf>, NotesError> {
    let is_hidden = |entry: &DirEntry| {
        entry.file_name().as_encoded_bytes().starts_with(b".") || entry.file_name() == "node_modules"
    };
    let is_markdown = |path: &Path| {
        path.extension().is_some_and(|it| it.eq_ignore_ascii_case("md") || it.eq_ignore_ascii_case("markdown"))
    };
    let mut seen = BTreeSet::new();
    let mut files = Vec::new();
    for path in paths {
        for entry in WalkDir::new(path)
            .sort_by_file_name()
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry))
        {
            let entry = entry.map_err(|error| {
                let place = error.path().unwrap_or(path).to_owned();
                NotesError::Note(place, std::io::Error::from(error).into())
            })?;
            let file = entry.path();
            if (entry.depth() == 0 || is_markdown(file)) && file.is_file() && seen.insert(files::path::resolved(file)) {
                files.push(file.strip_prefix(".").unwrap_or(file).to_owned());
            }
        }
    }
    Ok(files)
}

/// A result has no `reason` yet if its quotation can be sought.
fn read_note(path: &Path, root: &Path) -> Result<(Vec<NoteResult>, Vec<MissingLink>), ReadError> {
    if path.metadata()?.len() > NOTE_BYTES {
        return Err(ReadError::TooLarge(NOTE_BYTES));
    }
    let note = Note::read(&files::decode(&std::fs::read(path)?));
    let (place, file) = (files::path::canonical(path)?, path.display().to_string());
    let result = |Claim { line, quote, target }| {
        let source = target
            .as_deref()
            .ok_or("No link follows or precedes the quotation in its sentence.")
            .and_then(|target| resolve(target, &place, root));
        let reason = if quote.is_none() {
            Some("No quotation goes with this \"verbatim\".")
        } else {
            source.as_ref().err().copied()
        };
        let (outcome, reason) = (QuotationOutcome::Unresolved, reason.map(str::to_owned));
        NoteResult {
            file: file.clone(),
            line,
            outcome,
            quote,
            source: source.ok().or(target),
            reason,
            difference: Vec::new(),
            warns: false,
        }
    };
    let is_missing =
        |(_, target): &(usize, String)| resolve(target, &place, root).is_ok_and(|path| !root.join(path).exists());
    let missing = note.links.into_iter().filter(is_missing).map(|(line, target)| MissingLink {
        file: file.clone(),
        line,
        target,
    });
    Ok((note.claims.into_iter().map(result).collect(), missing.collect()))
}

/// A link's file, as a `/`-separated path from the root. A link that begins with `/` starts from the root.
fn resolve(target: &str, note: &Path, root: &Path) -> Result<String, &'static str> {
    const OUTSIDE: &str = "The link leads outside the root. Give a --root that holds both the notes and their sources.";
    let base = |path| Url::from_file_path(path).map_err(|()| OUTSIDE);
    let (base, target) = match target.strip_prefix('/').filter(|rest| !rest.starts_with('/')) {
        Some(rest) => (base(root.join("note"))?, rest),
        None => (base(note.to_owned())?, target),
    };
    let file = base.join(target).ok().filter(|url| url.scheme() == "file").and_then(|url| url.to_file_path().ok());
    let file = file
        .ok_or("The link is not to a local file, and notes are checked offline. Save the source and link to that.")?;
    // Through a URL too, so that both are spelled alike on Windows.
    let root = Url::from_file_path(root).and_then(|url| url.to_file_path()).map_err(|()| OUTSIDE)?;
    let parts = file.strip_prefix(root).map_err(|_| OUTSIDE)?.iter().map(|part| part.to_string_lossy());
    Ok(parts.collect::<Vec<_>>().join("/"))
}
