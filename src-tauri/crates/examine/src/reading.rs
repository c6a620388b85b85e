//! Checks a brief by itself, against folders of authorities.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use capture::Layer;
use files::{Folder, Stamp};
use model::{Explanation, Fingerprint};
use quotes::brief::BriefQuotation;

use crate::cited::{key_of, title_of};
use crate::import::Import;
use crate::judge::Judge;
use crate::listing::Listing;
use crate::supplied::{self, Supplied, Wanted};
use crate::units::{Units, written};
use crate::{Choices, Engine, Error, MatchedBy, ReadBrief, Source, Watch};

/// What is known before the whole check is done.
#[derive(Clone, Debug)]
pub enum News {
    /// The titles of the authorities.
    Cited(Vec<String>),
    /// A file seems to be the authority at this place among them.
    Supplied(usize),
}

/// Reads the brief's citations, finds each authority's file, and checks every quotation and its pinpoint. `path` has its
/// folder's links resolved. Writes nothing.
pub fn read_brief(
    path: &Path,
    choices: &Choices,
    engine: &Engine,
    (watch, tell): (&Watch, &(dyn Fn(News) + Sync)),
) -> Result<ReadBrief, Error> {
    let unreadable = |why: Explanation| Error::UnreadableBrief(path.to_owned(), why.to_string());
    let listing = Listing::new(path, &choices.folders)?;
    let (folder, source, stamp) = open(path, engine)?;
    let paragraphs = paragraphs(&source).map_err(|error| unreadable(error.explain()))?;
    // A scan may have a filing stamp for its only text.
    if !source.text().unread_pages().is_empty() && (paragraphs.is_empty() || source.text().is_all_unread()) {
        let cure = "Open the Word file, or a PDF that was saved from it.";
        return Err(unreadable(Explanation::new("It is a scan, with no text to read.", cure)));
    }

    let mut reading = cites::read(&paragraphs.iter().map(plain).collect::<Vec<_>>());
    choices.add_citations(&paragraphs, &mut reading);
    tell(News::Cited(reading.authorities.iter().map(title_of).collect()));
    let units = Units::new(&paragraphs, &reading);
    let (quotations, sentences) = (units.quotations(), units.sentences());
    let ids = evidence_ids(&paragraphs, &reading, &sentences);
    choices.settle_meanings(&ids, &mut reading);
    let choices = &crate::added::follow_added(choices, &reading, engine);

    let mut supplied =
        supplied::supply(&wanted(&reading, &units, &quotations), (&source, &listing), engine, (watch, tell))?;
    supply_added(&mut supplied, &reading, choices, engine)?;
    supplied.warn_of_scans();
    let judge = Judge { reading: &reading, units: &units, supplies: &supplied.supplies, watch };
    let judged = judge.check(&quotations)?;
    let unpaired = quotations.iter().filter_map(|found| judge.unpaired(found, &paragraphs)).collect();
    let import = Import { path, paragraphs, reading, ids, sentences, judged, unpaired, supplied, listing, choices };
    Ok(import.finish(folder, source, stamp))
}

fn wanted<'a>(reading: &'a cites::Reading, units: &Units, quotations: &'a [BriefQuotation]) -> Vec<Wanted<'a>> {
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
    for found in quotations {
        let citation = found.rows.first().and_then(|row| reading.citations.get(units.citation_at(*row)?));
        if let Some(wanted) = citation.and_then(|citation| wanted.get_mut(citation.authority?)) {
            wanted.quotations.push(&found.quotation);
        }
    }
    wanted
}

/// A reviewer's file takes the place of any that was matched. That a citation is another case's stays true.
fn supply_added(
    supplied: &mut Supplied,
    reading: &cites::Reading,
    choices: &Choices,
    engine: &Engine,
) -> Result<(), Error> {
    for (authority, supply) in reading.authorities.iter().zip(&mut supplied.supplies) {
        let Some(added) = choices.sources.get(&key_of(authority)) else { continue };
        let name = added.file.file_name();
        match engine.open(added.file.clone()) {
            Ok(source) => supply.file = Some((name.to_owned(), Arc::new(source), MatchedBy::Reviewer)),
            Err(error @ capture::Error::CannotStart(_)) => return Err(Error::NoWorker(error.to_string())),
            Err(error) => supplied.warnings.push(format!("{name}, which {} added, was passed over. {error}", added.by)),
        }
    }
    Ok(())
}

/// Each is made from its words, so that it survives a move.
pub(crate) fn evidence_ids(
    paragraphs: &[brief::Paragraph],
    reading: &cites::Reading,
    sentences: &HashMap<usize, String>,
) -> Vec<String> {
    let (mut ids, mut uses) = (Vec::new(), HashMap::new());
    for (index, citation) in reading.citations.iter().enumerate() {
        let words = format!("{}\n{}", written(paragraphs, citation), sentences.get(&index).map_or("", String::as_str));
        let digest: String = Fingerprint::of(words.as_bytes()).sha256.chars().take(16).collect();
        ids.push(match uses.entry(digest.clone()).and_modify(|count| *count += 1).or_insert(1) {
            1 => format!("brief:{digest}"),
            count => format!("brief:{digest}:{count}"),
        });
    }
    ids
}

fn open(path: &Path, engine: &Engine) -> Result<(Folder, Source, Stamp), Error> {
    let unreadable = |why: Explanation| Error::UnreadableBrief(path.to_owned(), why.to_string());
    let folder = Folder::open(files::path::parent(path)).map_err(|error| unreadable(error.explain()))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let (file, stamp) = folder.read_stamped(&name).map_err(|error| unreadable(error.explain()))?;
    match engine.open(file).and_then(|source| source.check_whole().map(|()| source)) {
        Ok(source) => Ok((folder, source, stamp)),
        Err(error @ capture::Error::CannotStart(_)) => Err(Error::NoWorker(error.explain().to_string())),
        Err(error) => Err(unreadable(error.explain())),
    }
}

/// The brief may be the other side's, with redactions of its own.
pub fn paragraphs(source: &Source) -> Result<Vec<brief::Paragraph>, capture::Error> {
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

pub(crate) fn plain(paragraph: &brief::Paragraph) -> cites::Paragraph<'_> {
    let call = paragraph.footnote.as_ref().and_then(|footnote| footnote.call);
    cites::Paragraph {
        text: &paragraph.text,
        is_footnote: paragraph.footnote.is_some(),
        call: call.map(|(paragraph, at)| cites::Call { paragraph, at }),
        is_block_quote: paragraph.is_block_quote,
    }
}
