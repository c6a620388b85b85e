//! Checks a brief by itself, against a folder of authorities.

mod findings;
mod judge;
mod listing;
mod pinpoints;
mod supplied;
mod units;

use std::ops::Range;
use std::path::{Path, PathBuf};

use capture::Layer;
use files::Folder;
use model::Explanation;

pub use findings::{BriefCheck, CitedAuthority, CitedQuotation, Flag, FlagKind, FoundCitation, Unpaired};
pub use supplied::{Difference, MatchedBy};

use crate::{Engine, Error, Source, Watch};
use judge::Judge;
use supplied::Wanted;
use units::Units;

/// Reads the brief's citations, finds each authority's file in `folders` or else beside the brief, and checks every
/// quotation and its pinpoint. Writes nothing.
pub fn check_brief(path: &Path, folders: &[PathBuf], engine: &Engine, watch: &Watch) -> Result<BriefCheck, Error> {
    let unreadable = |why: Explanation| Error::UnreadableBrief(path.to_owned(), why.to_string());
    let source = open(path, engine)?;
    let paragraphs = paragraphs(&source).map_err(|error| unreadable(error.explain()))?;
    let unread = source.text().unread_pages();
    if paragraphs.is_empty() && !unread.is_empty() {
        let cure = "Open the Word file, or a PDF that was saved from it.";
        return Err(unreadable(Explanation::new("It is a scan, with no text to read.", cure)));
    }

    let reading = cites::read(&paragraphs.iter().map(plain).collect::<Vec<_>>());
    let units = Units::new(&paragraphs, &reading);
    let quotations = units.quotations();
    let mut wanted: Vec<_> = reading
        .authorities
        .iter()
        .map(|authority| Wanted { authority, locators: Vec::new(), quotations: Vec::new() })
        .collect();
    for citation in &reading.citations {
        if let Some(wanted) = citation.authority.and_then(|at| wanted.get_mut(at)) {
            wanted.locators.extend(citation.locator.as_deref());
        }
    }
    for found in &quotations {
        let citation = found.rows.first().and_then(|row| reading.citations.get(units.citation_at(*row)?));
        if let Some(wanted) = citation.and_then(|citation| wanted.get_mut(citation.authority?)) {
            wanted.quotations.push(&found.quotation);
        }
    }
    let supplied = supplied::supply(&wanted, (path, &source), folders, engine, watch)?;

    let judge = Judge { reading: &reading, units: &units, supplies: &supplied.supplies, watch };
    let mut check = judge.check(&paragraphs, &quotations)?;
    if !unread.is_empty() {
        let pages = model::counted(unread.len(), "page of the brief is", "pages of the brief are");
        check.warnings.push(format!("{pages} only a picture, so any citations there were not read."));
    }
    check.warnings.extend(supplied.warnings);
    Ok(check)
}

fn open(path: &Path, engine: &Engine) -> Result<Source, Error> {
    let unreadable = |why: Explanation| Error::UnreadableBrief(path.to_owned(), why.to_string());
    let is_table = ["csv", "tsv", "xlsx", "json"]
        .iter()
        .any(|it| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(it)));
    if path.is_dir() || is_table {
        return Err(unreadable("Name the brief’s own file: a DOCX, PDF, RTF, HTML, Markdown or text file.".into()));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let file = Folder::open(files::path::parent(path)).and_then(|folder| folder.read(&name));
    let file = file.map_err(|error| unreadable(error.explain()))?;
    match engine.open(file).and_then(|source| source.check_whole().map(|()| source)) {
        Ok(source) => Ok(source),
        Err(error @ capture::Error::CannotStart(_)) => Err(Error::NoWorker(error.explain().to_string())),
        Err(error) => Err(unreadable(error.explain())),
    }
}

/// The brief may be the other side's, with redactions of its own.
fn paragraphs(source: &Source) -> Result<Vec<brief::Paragraph>, capture::Error> {
    let mut seen = vec![false; source.text().len()];
    for page in 1..=source.pages().len() as u32 {
        let first = source.text().page_offsets(page).start;
        for word in source.words_in(page, Layer::Text)? {
            seen.get_mut(first + word.start.offset..first + word.end.offset).unwrap_or_default().fill(true);
        }
    }
    let is_seen =
        |word: Range<usize>| [word.start, word.end.saturating_sub(1)].iter().all(|at| seen.get(*at) == Some(&true));
    Ok(brief::paragraphs(source.text(), source.is_typeset(), &is_seen))
}

fn plain(paragraph: &brief::Paragraph) -> cites::Paragraph<'_> {
    let call = paragraph.footnote.as_ref().and_then(|footnote| footnote.call);
    cites::Paragraph {
        text: &paragraph.text,
        is_footnote: paragraph.footnote.is_some(),
        call: call.map(|(paragraph, at)| cites::Call { paragraph, at }),
        is_block_quote: paragraph.is_block_quote,
    }
}
