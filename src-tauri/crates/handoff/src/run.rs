//! An open run: what was imported, the rows that it came from, and the shelf of its authorities.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use files::Shelf;
use files::path::resolved;
use model::{Contents, Explanation, Imported, Origin, SourceId};

use crate::{
    Authority, Choice, Coverage, Fingerprint, Folder, Item, Limitation, OpenError, Problem, ReadError, SourceFile,
    Target, Unit, discover, identity, join, table,
};

pub struct Run {
    contents: Contents,
    items: Vec<Item>,
    /// As `items`, for the citations that the cite-check has no row for.
    missed: Vec<Item>,
    shelf: Shelf,
    /// Those that no authority or unit names.
    own_files: Vec<PathBuf>,
    /// Each authority's digest when the cite-check read it, by source ID.
    digests_at_check: HashMap<String, String>,
    /// Since the cite-check read it.
    pub has_brief_changed: bool,
}

impl Run {
    /// Opens a run folder, its manifest, its aggregate, an evidence table or its folder. Reads no authority.
    pub fn open(path: &Path, choice: &Choice) -> Result<Self, OpenError> {
        if discover::has_extension(path, table::EXTENSIONS) && !path.is_dir() {
            return table::open(path);
        }
        match discover::find(path, choice) {
            Err(no_run @ OpenError::NoRun(_)) if path.is_dir() => table::open_folder(path).unwrap_or(Err(no_run)),
            Err(OpenError::NoRun(_)) if discover::has_extension(path, table::TEXT) && table::is_tabular(path) => {
                table::open(path)
            }
            found => join::join(found?),
        }
    }

    pub(crate) fn new(
        imported: Imported,
        items: Vec<Item>,
        folder: Folder,
        own_files: Vec<PathBuf>,
        digests_at_check: HashMap<String, String>,
    ) -> Self {
        let is_spoiled = imported.problems.iter().any(|problem| problem.code.spoils_every_item());
        let path = |it: &Arc<Authority>| (it.id(), Some(it.path.clone()).filter(|_| !is_spoiled && !it.faulty));
        let shelf = Shelf::new(folder, imported.authorities.iter().map(path).collect());
        Self {
            contents: Contents::new(imported),
            items,
            missed: Vec::new(),
            shelf,
            own_files,
            digests_at_check,
            has_brief_changed: false,
        }
    }

    /// For what another importer has read from `file`.
    pub fn of(imported: Imported, shelf: Shelf, file: PathBuf) -> Self {
        let (items, missed) = (imported.citations.iter().map(Item::of).collect(), Vec::new());
        let (own_files, digests_at_check) = (vec![file], HashMap::new());
        Self {
            contents: Contents::new(imported),
            items,
            missed,
            shelf,
            own_files,
            digests_at_check,
            has_brief_changed: false,
        }
    }

    /// `revise` may add to what is known of the citations, and append others. The producer's rows stay as they were.
    pub fn revised<T>(mut self, revise: impl FnOnce(&mut Imported, &mut Shelf) -> T) -> (Self, T) {
        let mut imported = self.contents.into_imported();
        let result = revise(&mut imported, &mut self.shelf);
        for (item, citation) in self.items.iter_mut().zip(&imported.citations) {
            item.citation = citation.clone();
        }
        self.missed = imported.citations.iter().skip(self.items.len()).map(Item::of).collect();
        (Self { contents: Contents::new(imported), ..self }, result)
    }

    /// The files that it was imported from.
    pub fn own_files(&self) -> &[PathBuf] {
        &self.own_files
    }

    pub fn missed_items(&self) -> &[Item] {
        &self.missed
    }

    pub fn contents(&self) -> &Contents {
        &self.contents
    }

    pub fn shelf(&self) -> &Shelf {
        &self.shelf
    }

    pub fn id(&self) -> &str {
        &self.contents.run_id
    }

    pub fn root(&self) -> &Path {
        self.shelf.folder().root()
    }

    pub fn target(&self) -> &Target {
        &self.contents.target
    }

    pub fn coverage(&self) -> Coverage {
        self.contents.coverage
    }

    #[deprecated = "ask `Contents::origin` for whatever depends on it"]
    pub fn is_table(&self) -> bool {
        matches!(self.contents.origin, Origin::Table { .. })
    }

    pub fn is_valid(&self) -> bool {
        self.contents.is_valid()
    }

    /// Only what makes the handoff invalid.
    pub fn problems(&self) -> &[Problem] {
        &self.contents.problems
    }

    /// What the user should know that does not make the handoff invalid.
    pub fn warnings(&self) -> &[String] {
        &self.contents.warnings
    }

    /// In the brief's order.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    pub fn item(&self, evidence_id: &str) -> Option<&Item> {
        self.items.get(self.contents.place_of(evidence_id)?)
    }

    pub fn units(&self) -> &[Arc<Unit>] {
        &self.contents.units
    }

    pub fn unchecked_units(&self) -> impl Iterator<Item = &Unit> {
        self.contents.unchecked_units()
    }

    pub fn authorities(&self) -> &[Arc<Authority>] {
        &self.contents.authorities
    }

    pub fn authority(&self, source_id: &str) -> Option<&Authority> {
        self.contents.authority(source_id)
    }

    pub fn uncited_authorities(&self) -> impl Iterator<Item = &Authority> {
        self.contents.uncited_authorities()
    }

    /// Those that apply to every item.
    pub fn limitations(&self) -> &[Limitation] {
        &self.contents.limitations
    }

    /// All that apply to an item, narrowest first.
    pub fn limitations_of<'a>(&'a self, item: &'a Item) -> impl Iterator<Item = &'a Limitation> {
        item.own_limitations().chain(self.limitations())
    }

    /// Reads an authority. Refuses a file that is no longer what this run first read.
    pub fn read_source(&self, source_id: &str) -> Result<SourceFile, ReadError> {
        self.shelf.read(&SourceId::new(source_id))
    }

    /// An authority's digest. The file is read only if it has not been, or if its length or time has changed since.
    pub fn source_fingerprint(&self, source_id: &str) -> Result<Fingerprint, ReadError> {
        self.shelf.look(&SourceId::new(source_id))
    }

    /// An authority's length in bytes, without reading it.
    pub fn source_length(&self, source_id: &str) -> Option<u64> {
        self.shelf.length(&SourceId::new(source_id)).ok()
    }

    /// A warning, if the run recorded this authority's digest and the file now has another. May read the file.
    pub fn change_since_check(&self, source_id: &str) -> Option<String> {
        if !self.digests_at_check.contains_key(source_id) || self.source_fingerprint(source_id).is_err() {
            return None;
        }
        self.known_change(self.authority(source_id)?).map(|change| change.to_string())
    }

    /// As [`Run::change_since_check`], of a file that has been read already.
    pub fn known_change(&self, authority: &Authority) -> Option<Explanation> {
        let then = self.digests_at_check.get(&authority.source_id)?;
        let now = self.shelf.known(&authority.id())?.ok()?;
        (now.sha256 != *then).then(|| identity::warning(&authority.path))
    }

    /// Whether `path` is one of the run's files, or a folder that holds one. Nothing may be written there.
    pub fn owns(&self, path: &Path) -> bool {
        let supplied = self.authorities().iter().filter(|it| it.added_by.is_none());
        let named: HashSet<_> = supplied.map(|it| &it.path).chain(self.units().iter().map(|it| &it.path)).collect();
        let named = named.into_iter().filter_map(|relative| self.shelf.folder().join(relative).ok());
        let target = resolved(path);
        let is_named = named.chain(self.shelf.paths()).chain(self.own_files.iter().cloned()).any(|file| {
            // A link is the run's both where it stands and where it leads.
            resolved(&file).starts_with(&target) || resolved(discover::parent(&file)).starts_with(&target)
        });
        let is_producers_report = || discover::is_html(path) && discover::read_chosen(path).is_ok();
        is_named || is_producers_report()
    }
}
