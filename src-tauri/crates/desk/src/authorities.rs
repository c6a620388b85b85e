//! The cited authorities: their files, and their citator results.

use std::mem::take;
use std::path::{Path, PathBuf};

use matter::review::{CitatorCheck, Grade, Treatment};
use matter::{Citation, CitedAuthority, FlagKind, MatchedBy, Matter};
use model::{Support, counted, last_segment};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::checks::treatment;
use crate::entries::Done;
use crate::status::{Status, Tone, signed};
use crate::welcome::shown;
use crate::{Clip, Desk, Failure, Pick, Result, lock};

#[derive(Serialize, TS)]
pub struct Sources {
    summary: String,
    authorities: Vec<Cited>,
    /// Where a brief's authorities are sought.
    folders: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Cited {
    id: String,
    title: String,
    /// Their evidence IDs.
    citations: Vec<String>,
    /// How its file was found, or that there is none.
    status: Status,
    file_name: Option<String>,
    /// The names of files that may be it, best first.
    candidates: Vec<String>,
    /// It has no file, and is of a kind that a check needs.
    to_pull: bool,
    /// The entry by which a reviewer's file can be withdrawn.
    added: Option<u32>,
    /// A citator reports on it: it is no part of the record.
    is_law: bool,
    #[ts(as = "Option<crate::shared::Grade>")]
    grade: Option<Grade>,
    /// Its graded result, and any that were typed before there were grades.
    checks: Vec<Status>,
}

/// What a citation lacks before it can be read.
#[derive(Serialize, TS)]
pub struct Lacking {
    /// None where it is not known which is meant.
    authority: Option<Cited>,
    /// For a short form that is unsure: each authority's ID and title.
    meanings: Vec<(String, String)>,
}

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum SourceFrom {
    Dialog,
    Dropped,
    Candidate { index: usize },
}

#[derive(Deserialize, TS)]
pub struct Graded {
    #[ts(as = "crate::shared::Grade")]
    grade: Grade,
    #[ts(as = "crate::shared::CitatorCheck")]
    check: CitatorCheck,
}

pub(crate) fn lacking(matter: &Matter, citation: &Citation) -> Option<Lacking> {
    let is_unsure = citation.flags.iter().any(|flag| flag.kind == FlagKind::UnsureAuthority);
    if (citation.source().is_ok() && !is_unsure) || citation.support == Support::InvalidHandoff {
        return None;
    }
    let meanings = if is_unsure { matter.meanings(citation) } else { Vec::new() };
    Some(Lacking {
        authority: matter.cited().of(citation).map(|authority| cited(matter, authority)),
        meanings: meanings.into_iter().map(|it| (it.id.clone(), it.title())).collect(),
    })
}

fn cited(matter: &Matter, authority: &CitedAuthority) -> Cited {
    let (added, graded) = (matter.added_source(authority), matter.treatment(authority));
    let is_needed = authority.kind != matter::cites::Kind::Other;
    let status = match (&authority.source, authority.matched_by, &added) {
        _ if !authority.faults.is_empty() => {
            Status::new("Not as cited", Tone::Alarm).because(authority.faults.join(" "))
        }
        (Some(_), _, Some(entry)) => Status::new("Added by a reviewer", Tone::Good).because(signed(entry)),
        (Some(_), Some(MatchedBy::Citation), _) => Status::new("Matched by its citation", Tone::Good),
        (Some(_), Some(MatchedBy::Docket), _) => Status::new("Matched by its docket number", Tone::Good),
        (Some(_), Some(MatchedBy::Name), _) => Status::new("Matched by name", Tone::Good),
        (Some(_), ..) => Status::new("Supplied", Tone::Good),
        (None, ..) if !authority.candidates.is_empty() => Status::new("A file may be it", Tone::Caution),
        (None, ..) => Status::new("Not supplied", if is_needed { Tone::Caution } else { Tone::Neutral }),
    };
    let citations = authority.citations.iter().filter_map(|id| matter.contents().citation(id));
    let typed = citations.filter_map(|citation| matter.known_standing(citation).citator_check);
    Cited {
        id: authority.id.clone(),
        title: authority.title(),
        citations: authority.citations.iter().map(ToString::to_string).collect(),
        status,
        file_name: authority.source.as_deref().map(|path| last_segment(path).to_owned()),
        candidates: authority
            .candidates
            .iter()
            .filter(|_| authority.source.is_none())
            .map(|it| last_segment(it).to_owned())
            .collect(),
        to_pull: is_needed && authority.source.is_none(),
        added: added.map(|entry| entry.id),
        is_law: matter.is_law(authority),
        grade: graded.as_ref().map(|entry| entry.value.grade),
        checks: graded.iter().map(treatment).chain(typed.map(|entry| crate::checks::typed_check(&entry))).collect(),
    }
}

impl Desk {
    pub(crate) fn sources(&self) -> Result<Sources> {
        let matter = self.matter()?;
        Ok(Sources {
            summary: matter.cited().summary(matter.contents().citations.len()),
            authorities: matter.cited().authorities.iter().map(|authority| cited(&matter, authority)).collect(),
            folders: matter.folders().iter().map(|folder| shown(folder)).collect(),
        })
    }

    /// One to a line, as a research service's batch download takes them.
    pub(crate) fn copy_missing(&self) -> Result<String> {
        let matter = self.matter()?;
        let lines: Vec<_> =
            matter.cited().needed().filter(|it| it.source.is_none()).map(CitedAuthority::to_pull).collect();
        self.host.copy(Clip::Text(lines.join("\n")))?;
        Ok(format!("Copied {}, one to a line.", counted(lines.len(), "citation", "citations")))
    }

    /// None if the dialog was cancelled.
    pub(crate) fn add_source(&self, authority: String, from: SourceFrom) -> Result<Option<Done>> {
        let matter = self.matter()?;
        let authority = matter.cited_authority(&authority)?;
        let path = match from {
            SourceFrom::Dialog => self.host.pick(
                &format!("Choose the file of {}", authority.name),
                Pick::File { kind: "Authorities", extensions: &[] },
            ),
            SourceFrom::Dropped if lock(&self.lobby).dropped.len() > 1 => return self.add_dropped().map(Some),
            SourceFrom::Dropped => take(&mut lock(&self.lobby).dropped).pop(),
            SourceFrom::Candidate { index } => {
                Some(matter.run().root().join(authority.candidates.get(index).ok_or(Failure::Gone("file"))?))
            }
        };
        let Some(path) = path else { return Ok(None) };
        let entry = matter.add_source(authority, &path, &self.reviewer())?;
        self.note_review(&matter);
        Ok(Some(Done::of(Some(&entry), format!("{} is now the source for {}.", name(&path), authority.name))))
    }

    /// Gives each dropped file to the authority that it is. A folder is searched from then on.
    pub(crate) fn add_dropped(&self) -> Result<Done> {
        let (matter, by) = (self.matter()?, self.reviewer());
        let (folders, files): (Vec<PathBuf>, Vec<_>) =
            take(&mut lock(&self.lobby).dropped).into_iter().partition(|it| it.is_dir());
        let (mut said, mut last) = (Vec::new(), None);
        if !folders.is_empty() {
            last = matter.add_folders(&folders, &by)?;
            said.push("Citelight will look for authorities there too.".to_owned());
        }
        for path in &files {
            let added = matter.awaited_as(path).and_then(|found| {
                found.map(|authority| Ok((authority, matter.add_source(authority, path, &by)?))).transpose()
            });
            match added {
                Ok(Some((authority, entry))) => {
                    said.push(format!("Added {}.", authority.name));
                    last = Some(entry);
                }
                Ok(None) => said.push(format!(
                    "{} is not plainly any authority that is missing: add it on that authority’s line.",
                    name(path)
                )),
                Err(error) => said.push(error.to_string()),
            }
        }
        self.note_review(&matter);
        // Each file is a step of its own, so only a single one can be offered for undoing.
        Ok(Done::of(last.as_ref().filter(|_| said.len() == 1), said.join(" ")))
    }

    /// None if the dialog was cancelled. With `instead`, the folders searched so far no longer are.
    pub(crate) fn add_folder(&self, instead: bool) -> Result<Option<Done>> {
        let matter = self.matter()?;
        let Some(folder) = self.host.pick("Choose a folder of authorities", Pick::Folder) else { return Ok(None) };
        let (chosen, by) = (std::slice::from_ref(&folder), self.reviewer());
        let entry = if instead { matter.remember_folders(chosen, &by)? } else { matter.add_folders(chosen, &by)? };
        self.note_review(&matter);
        Ok(Some(Done::of(entry.as_ref(), format!("Looking for authorities in {}.", shown(&folder)))))
    }

    pub(crate) fn withdraw_source(&self, entry: u32) -> Result<Done> {
        let withdrawn = self.matter()?.withdraw(entry, &self.reviewer())?;
        Ok(Done::of(Some(&withdrawn), "The file is no longer used. The history keeps it."))
    }

    pub(crate) fn grade(&self, authority: String, Graded { grade, check }: Graded) -> Result<Done> {
        let matter = self.matter()?;
        let authority = matter.cited_authority(&authority)?;
        let entry = matter.record_treatment(authority, &self.reviewer(), Treatment { grade, check })?;
        self.note_review(&matter);
        Ok(Done::of(Some(&entry), format!("{}: {}", grade.label(), authority.name)))
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
