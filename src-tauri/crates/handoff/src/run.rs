//! An open run: its items, and the only way to its authorities' bytes.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use files::Stamp;
use files::path::resolved;
use schemars::JsonSchema;
use serde::Serialize;

use crate::identity::{self, AtCheck};
use crate::{
    Authority, Choice, Coverage, EvidenceId, Fingerprint, Folder, Item, Limitation, OpenError, Problem, ReadError,
    SourceFile, Unit, discover, join, table,
};

/// The brief that was checked.
#[derive(Clone, Debug, Default, Serialize, JsonSchema)]
pub struct Target {
    pub display_name: Option<String>,
    pub intended_use: Option<String>,
    pub tribunal: Option<String>,
    pub jurisdiction: Option<String>,
    pub procedural_posture: Option<String>,
    /// Context only. It establishes nothing about currentness.
    pub as_of_date: Option<String>,
}

/// What a cite-check or an evidence table says.
pub(crate) struct Contents {
    pub run_id: String,
    pub target: Target,
    pub coverage: Coverage,
    pub items: Vec<Item>,
    pub authorities: Vec<Arc<Authority>>,
    pub units: Vec<Arc<Unit>>,
    pub problems: Vec<Problem>,
    pub limitations: Vec<Limitation>,
}

pub struct Run {
    contents: Contents,
    folder: Folder,
    /// Those that no authority or unit names.
    own_files: Vec<PathBuf>,
    at_check: AtCheck,
    item_places: HashMap<EvidenceId, usize>,
    authority_places: HashMap<String, usize>,
    is_spoiled: bool,
    /// By source ID.
    reads: Mutex<HashMap<String, Reads>>,
}

/// What a file was when first read, and how it stood at the latest read.
#[derive(Clone)]
struct Reads {
    first: Fingerprint,
    latest: Stamp,
    has_changed: bool,
}

impl Reads {
    fn fingerprint(self) -> Result<Fingerprint, ReadError> {
        if self.has_changed { Err(ReadError::Changed) } else { Ok(self.first) }
    }
}

impl Run {
    /// Opens a run folder, its manifest, its aggregate, or an evidence table. Reads no authority.
    pub fn open(path: &Path, choice: &Choice) -> Result<Self, OpenError> {
        if discover::has_extension(path, table::EXTENSIONS) && !path.is_dir() {
            return table::open(path);
        }
        join::join(discover::find(path, choice)?)
    }

    pub(crate) fn new(contents: Contents, folder: Folder, own_files: Vec<PathBuf>, at_check: AtCheck) -> Self {
        Self {
            item_places: contents.items.iter().map(|item| item.id.clone()).zip(0..).collect(),
            authority_places: contents.authorities.iter().map(|it| it.source_id.clone()).zip(0..).collect(),
            is_spoiled: contents.problems.iter().any(|problem| problem.code.spoils_every_item()),
            reads: Mutex::default(),
            contents,
            folder,
            own_files,
            at_check,
        }
    }

    pub fn id(&self) -> &str {
        &self.contents.run_id
    }

    pub fn root(&self) -> &Path {
        self.folder.root()
    }

    pub fn target(&self) -> &Target {
        &self.contents.target
    }

    pub fn coverage(&self) -> Coverage {
        self.contents.coverage
    }

    pub fn is_table(&self) -> bool {
        self.coverage() == Coverage::NotAssessed
    }

    pub fn is_valid(&self) -> bool {
        self.problems().is_empty()
    }

    /// Only what makes the handoff invalid.
    pub fn problems(&self) -> &[Problem] {
        &self.contents.problems
    }

    /// What the user should know that does not make the handoff invalid. See also [`Run::change_since_check`].
    pub fn warnings(&self) -> &[String] {
        &self.at_check.warnings
    }

    /// In the brief's order.
    pub fn items(&self) -> &[Item] {
        &self.contents.items
    }

    pub fn item(&self, evidence_id: &str) -> Option<&Item> {
        self.items().get(*self.item_places.get(evidence_id)?)
    }

    pub fn units(&self) -> &[Arc<Unit>] {
        &self.contents.units
    }

    pub fn unchecked_units(&self) -> impl Iterator<Item = &Unit> {
        self.units().iter().map(Arc::as_ref).filter(|unit| !unit.is_checked())
    }

    pub fn authorities(&self) -> &[Arc<Authority>] {
        &self.contents.authorities
    }

    pub fn authority(&self, source_id: &str) -> Option<&Authority> {
        self.authorities().get(*self.authority_places.get(source_id)?).map(Arc::as_ref)
    }

    pub fn uncited_authorities(&self) -> impl Iterator<Item = &Authority> {
        let cited: HashSet<_> = self.items().iter().filter_map(|item| item.row.matched_source_id.as_ref()).collect();
        self.authorities().iter().map(Arc::as_ref).filter(move |it| !cited.contains(&it.source_id))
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
        let (file, stamp) = self.folder.read_stamped(self.readable_path(source_id)?)?;
        let mut reads = self.reads.lock().unwrap_or_else(PoisonError::into_inner);
        let first = reads.get(source_id).map_or(file.fingerprint(), |known| &known.first).clone();
        let now = Reads { has_changed: first != *file.fingerprint(), first, latest: stamp };
        reads.insert(source_id.to_owned(), now.clone());
        now.fingerprint().map(|_| file)
    }

    /// An authority's digest. The file is read only if it has not been, or if its length or time has changed since.
    pub fn source_fingerprint(&self, source_id: &str) -> Result<Fingerprint, ReadError> {
        let now = self.folder.stamp(self.readable_path(source_id)?)?;
        let known = self.reads.lock().unwrap_or_else(PoisonError::into_inner).get(source_id).cloned();
        match known {
            Some(known) if known.latest == now => known.fingerprint(),
            _ => Ok(self.read_source(source_id)?.fingerprint().clone()),
        }
    }

    /// An authority's length in bytes, without reading it.
    pub fn source_length(&self, source_id: &str) -> Option<u64> {
        self.folder.stamp(self.readable_path(source_id).ok()?).ok().map(|stamp| stamp.length())
    }

    /// A warning, if the run recorded this authority's digest and the file now has another. May read the file.
    pub fn change_since_check(&self, source_id: &str) -> Option<String> {
        let then = self.at_check.authorities.get(source_id)?;
        let path = &self.authority(source_id)?.path;
        (self.source_fingerprint(source_id).ok()?.sha256 != *then).then(|| identity::warning(path))
    }

    fn readable_path(&self, source_id: &str) -> Result<&str, ReadError> {
        let authority = self.authority(source_id).ok_or(ReadError::Missing)?;
        if self.is_spoiled || authority.faulty { Err(ReadError::Barred) } else { Ok(&authority.path) }
    }

    /// Whether `path` is one of the run's files, or a folder that holds one. Nothing may be written there.
    pub fn owns(&self, path: &Path) -> bool {
        let named: HashSet<_> =
            self.authorities().iter().map(|it| &it.path).chain(self.units().iter().map(|it| &it.path)).collect();
        let named = named.into_iter().filter_map(|relative| self.folder.join(relative).ok());
        let target = resolved(path);
        let is_named = named.chain(self.own_files.iter().cloned()).any(|file| {
            // A link is the run's both where it stands and where it leads.
            resolved(&file).starts_with(&target) || resolved(discover::parent(&file)).starts_with(&target)
        });
        let is_producers_report = || discover::is_html(path) && discover::read_chosen(path).is_ok();
        is_named || is_producers_report()
    }
}
