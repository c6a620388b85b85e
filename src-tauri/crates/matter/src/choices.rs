//! The entries that shape a matter: its folders, added sources, and what the reader of a brief could not tell.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use examine::{AddedCitation, AddedFile, Choices};
use files::SourceFile;
use model::{Citation, MatterId};
use review::{About, Act, Draft, Entry, EntryId, Log, Review, State};

use crate::{Error, Matter};

/// What the entries about folders and added citations are filed under.
pub(crate) const THE_BRIEF: &str = "brief";
const MEANING_OF: &str = "meaning:";
/// In bytes: enough of what leads up to an added citation to tell it from the same words elsewhere.
const LEAD_IN: usize = 40;

#[derive(Default)]
pub(crate) struct Chosen {
    pub choices: Choices,
    pub entries: Vec<EntryId>,
    /// A warning for each remembered folder that is not there.
    pub lost_folders: Vec<String>,
    /// A warning for each added source that is damaged.
    pub lost_sources: Vec<String>,
}

/// Before the matter is open, its entries can be known only by its name.
pub(crate) fn of_matter(state: &State, id: &MatterId) -> Log {
    state.log().iter().filter(|entry| entry.matter.as_ref() == Some(id)).cloned().collect()
}

impl Chosen {
    pub fn entries(log: &Log) -> Vec<EntryId> {
        log.in_force().into_iter().filter(|entry| entry.act.shapes_the_matter()).map(|entry| entry.id).collect()
    }

    pub fn of(log: &Log, review: &Review, root: &Path) -> Result<Self, Error> {
        let mut chosen = Self { entries: Self::entries(log), ..Self::default() };
        let in_force = log.in_force();
        let added = in_force.iter().filter(|entry| matches!(entry.act, Act::AddedSource(_)));
        let latest: HashMap<_, _> = added.map(|entry| (&entry.about, entry.id)).collect();
        for entry in &in_force {
            match &entry.act {
                Act::AddedSource(_) if latest.get(&entry.about) != Some(&entry.id) => {}
                Act::AddedSource(added) => {
                    let warning = |error| format!("The review’s copy of {} was passed over. {error}", added.file_name);
                    let failure = chosen.take(entry, review, root).err();
                    chosen.lost_sources.extend(failure.map(warning));
                }
                _ => chosen.take(entry, review, root)?,
            }
        }
        Ok(chosen)
    }

    pub fn take(&mut self, entry: &Entry, review: &Review, root: &Path) -> Result<(), Error> {
        let (About::Authority(key), choices) = (&entry.about, &mut self.choices) else { return Ok(()) };
        match &entry.act {
            Act::AddedSource(added) => {
                let file = SourceFile::held(&added.file_name, review.image(&added.file)?);
                choices.sources.insert(key.clone(), AddedFile { file, by: entry.author.clone() });
            }
            Act::Folders { paths } => {
                let (there, lost): (Vec<_>, Vec<_>) = paths.iter().map(|it| root.join(it)).partition(|it| it.is_dir());
                let name = |folder: &PathBuf| folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
                let warning = |folder| {
                    format!(
                        "The folder of authorities \"{}\" is not there. Reconnect it, or choose another.",
                        name(folder)
                    )
                };
                (choices.folders, self.lost_folders) = (there, lost.iter().map(warning).collect());
            }
            Act::Meaning { authority } => {
                choices.meanings.extend(key.strip_prefix(MEANING_OF).map(|id| (id.to_owned(), authority.clone())));
            }
            Act::AddedCitation(review::AddedCitation { before, written, authority }) => {
                let (before, written, authority) = (before.clone(), written.clone(), authority.clone());
                choices.citations.push(AddedCitation { before, written, authority });
            }
            _ => {}
        }
        Ok(())
    }
}

/// Each takes effect when the matter is next opened: see [`Matter::has_new_choices`].
impl Matter {
    pub(crate) fn chosen(&self) -> Result<Chosen, Error> {
        Chosen::of(self.histories().all(), &self.review(), self.run.root())
    }

    /// Where a brief's authorities are sought. Empty for any other matter.
    pub fn folders(&self) -> Vec<PathBuf> {
        match &self.opened.choices.folders[..] {
            [] if self.contents().origin.is_brief() => vec![self.run.root().to_owned()],
            _ if !self.contents().origin.is_brief() => Vec::new(),
            folders => folders.to_vec(),
        }
    }

    /// Searches these too. A folder that is out of reach just now, as on a share, is not forgotten.
    pub fn add_folders(&self, more: &[PathBuf], by: &str) -> Result<Option<Entry>, Error> {
        let remembered = self.remembered_folders().into_iter().flatten().map(|it| self.run.root().join(it));
        let out_of_reach: Vec<_> = remembered.filter(|it| !it.is_dir()).collect();
        self.remember_folders(&[&self.folders(), &out_of_reach, more].concat(), by)
    }

    fn remembered_folders(&self) -> Option<Vec<PathBuf>> {
        self.histories().all().in_force().into_iter().rev().find_map(|entry| match &entry.act {
            Act::Folders { paths } => Some(paths.clone()),
            _ => None,
        })
    }

    /// None if the review has these folders already.
    pub fn remember_folders(&self, folders: &[PathBuf], by: &str) -> Result<Option<Entry>, Error> {
        self.require_brief("Only a brief has folders of authorities. A cite-check and a table name their own files.")?;
        let draft = self.folders_draft(folders);
        if self.remembered_folders().is_some_and(|paths| Act::Folders { paths } == *draft.act()) {
            return Ok(None);
        }
        self.append_one(by, vec![draft]).map(Some)
    }

    /// Relative where it can be, so that the matter can be moved.
    pub(crate) fn folders_draft(&self, folders: &[PathBuf]) -> Draft {
        let relative = |folder: &PathBuf| {
            let folder = files::path::resolved(folder);
            folder.strip_prefix(self.run.root()).map_or(folder.clone(), |within| files::path::slashed(within).into())
        };
        self.choice(THE_BRIEF, Act::Folders { paths: folders.iter().map(relative).collect() })
    }

    /// Says which authority a short form means. `authority` is its ID.
    pub fn choose_meaning(&self, citation: &Citation, authority: &str, by: &str) -> Result<Entry, Error> {
        self.require_brief("A cite-check or a table says for itself which authority each row is.")?;
        let act = Act::Meaning { authority: self.cited_authority(authority)?.key() };
        self.append_one(by, vec![self.choice(&format!("{MEANING_OF}{}", citation.id), act)])
    }

    /// Takes the words at these offsets of the brief for a citation, of the authority with this ID or of a new one.
    pub fn add_citation(
        &self,
        (start, end): (usize, usize),
        authority: Option<&str>,
        by: &str,
    ) -> Result<Entry, Error> {
        let overlaps = |offsets: &std::ops::Range<usize>| offsets.start < end && start < offsets.end;
        if self.contents().citations().filter_map(|it| it.in_brief.as_ref()?.offsets.as_ref()).any(overlaps) {
            return Err(Error::Refused("Those words are in a citation already.".into()));
        }
        let words_of = |paragraph: &'_ examine::Paragraph| {
            let bytes = || paragraph.words.iter().filter(|(_, offsets)| overlaps(offsets)).map(|(bytes, _)| bytes);
            let (first, last) = (bytes().next()?.start, bytes().next_back()?.end);
            let before = &paragraph.text[paragraph.text.ceil_char_boundary(first.saturating_sub(LEAD_IN))..first];
            Some((before.to_owned(), paragraph.text.get(first..last)?.trim_end_matches([',', ';']).to_owned()))
        };
        let Ok([(before, written)]) =
            <[_; 1]>::try_from(self.paragraphs.iter().filter_map(words_of).collect::<Vec<_>>())
        else {
            return Err(Error::Refused(
                "Select the citation’s own words, within one paragraph of the brief’s text.".into(),
            ));
        };
        let authority = authority.map(|id| self.cited_authority(id)).transpose()?.map(|cited| cited.key());
        let act = Act::AddedCitation(review::AddedCitation { before, written, authority });
        self.append_one(by, vec![self.choice(THE_BRIEF, act)])
    }

    pub(crate) fn choice(&self, key: &str, act: Act) -> Draft {
        self.histories().claim(Draft::of_authority(key, None, act))
    }

    fn require_brief(&self, refusal: &str) -> Result<(), Error> {
        if self.contents().origin.is_brief() { Ok(()) } else { Err(Error::Refused(refusal.into())) }
    }
}
