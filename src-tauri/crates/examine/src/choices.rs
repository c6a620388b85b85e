//! What reviewers have said of a matter's citations and files, which Citelight could not tell by itself.

use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

use cites::{Form, Kind};
use files::SourceFile;

use crate::cited::key_of;

#[derive(Clone, Debug, Default)]
pub struct Choices {
    /// Empty for the brief's own.
    pub folders: Vec<PathBuf>,
    /// By the key of a cited authority.
    pub sources: BTreeMap<String, AddedFile>,
    /// By evidence ID, the key of the authority that a short form means.
    pub meanings: HashMap<String, String>,
    pub citations: Vec<AddedCitation>,
}

#[derive(Clone, Debug)]
pub struct AddedFile {
    pub file: SourceFile,
    pub by: String,
}

#[derive(Clone, Debug)]
pub struct AddedCitation {
    pub before: String,
    pub written: String,
    /// The key of a cited authority. None for a new one, which is named by the words themselves.
    pub authority: Option<String>,
}

impl Choices {
    /// One whose words are no longer in the brief, or are read as a citation by now, is passed over.
    pub(crate) fn add_citations(&self, paragraphs: &[brief::Paragraph], reading: &mut cites::Reading) {
        for AddedCitation { before, written, authority } in &self.citations {
            let find = |words: &str| {
                let mut all = paragraphs.iter().enumerate();
                all.find_map(|(index, it)| Some((index, it.text.find(words)? + words.len())))
            };
            let is_unique = paragraphs.iter().map(|it| it.text.matches(written.as_str()).count()).sum::<usize>() == 1;
            let found = find(&format!("{before}{written}")).or_else(|| find(written).filter(|_| is_unique));
            let Some((paragraph, end)) = found else { continue };
            let span = end - written.len()..end;
            let overlaps =
                |it: &cites::Citation| it.paragraph == paragraph && it.span.start < end && span.start < it.span.end;
            if reading.citations.iter().any(overlaps) {
                continue;
            }
            let known = reading.authorities.iter().position(|it| Some(key_of(it)) == *authority);
            let authority = known.unwrap_or_else(|| {
                reading.authorities.push(cites::Authority {
                    kind: Kind::Record,
                    name: written.clone(),
                    ..Default::default()
                });
                reading.authorities.len() - 1
            });
            let pinpoint = written.rsplit_once(" at ").map(|(_, pages)| pages.trim_end_matches(['.', ')']).to_owned());
            let mut citation = cites::Citation {
                paragraph,
                span: span.clone(),
                form: Form::Short,
                authority: None,
                alternatives: Vec::new(),
                pinpoint,
                locator: None,
                signal: None,
                is_nested: false,
                part: None,
            };
            mean(&mut citation, authority, &reading.authorities[authority]);
            let at = reading.citations.partition_point(|it| (it.paragraph, it.span.start) < (paragraph, span.start));
            reading.citations.insert(at, citation);
        }
    }

    /// `ids` are those of the reading's citations. A choice lapses when an edit nearby takes it out of the question.
    pub(crate) fn settle_meanings(&self, ids: &[String], reading: &mut cites::Reading) {
        for (id, citation) in ids.iter().zip(&mut reading.citations) {
            let Some(key) = self.meanings.get(id) else { continue };
            let Some(at) = reading.authorities.iter().position(|it| key_of(it) == *key) else { continue };
            if citation.authority.is_none_or(|own| own == at) || citation.alternatives.contains(&at) {
                mean(citation, at, &reading.authorities[at]);
            }
        }
    }
}

fn mean(citation: &mut cites::Citation, at: usize, authority: &cites::Authority) {
    if citation.authority != Some(at) {
        let reporter = authority.cites.first().map(|it| format!("{} {} ", it.volume, it.reporter)).unwrap_or_default();
        citation.locator = citation.pinpoint.as_ref().map(|pinpoint| format!("{reporter}at {pinpoint}"));
    }
    citation.authority = Some(at);
    citation.alternatives.clear();
}
