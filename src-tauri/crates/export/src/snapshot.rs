//! A matter at one moment, with everything found and drawn.

use std::collections::{BTreeMap, HashSet};

use assess::Assessment;
use model::{Citation, Contents, SourceId};
use quotes::QuotationFinding;
use report::Scrubber;

use crate::{Error, Exhibit, ExportOptions, Images, Secret};

pub struct Snapshot<'a> {
    pub contents: &'a Contents,
    /// In the brief's order.
    pub citations: Vec<Examined<'a>>,
    /// The places of quotations that belong to no citation.
    pub unpaired: Vec<String>,
    pub warnings: Vec<String>,
    /// The brief has changed since the cite-check read it.
    pub is_of_earlier_draft: bool,
    pub permissions: Permissions,
    /// Paths beyond those in `contents`, which no export may repeat.
    pub paths: Vec<String>,
    pub concealed: BTreeMap<SourceId, Concealment>,
}

impl Snapshot<'_> {
    /// Withholds every path, and all that any source hides. A citation's own secrets are to be added for its words.
    pub(crate) fn scrubber(&self) -> Result<Scrubber, Error> {
        let authorities = self.contents.authorities.iter().flat_map(|it| [&it.path, &it.filename]);
        let paths = authorities.chain(self.contents.units.iter().map(|unit| &unit.path)).chain(&self.paths);
        // What an unreadable source's excerpt says is only in doubt, and is withheld from its own citation alone.
        let guessed =
            self.citations.iter().filter(|it| it.withheld != Some(Withheld::Unreadable)).flat_map(|it| &it.secrets);
        let secrets: Vec<_> = self.concealed.values().flat_map(|it| &it.secrets).chain(guessed).cloned().collect();
        Ok(Scrubber::new(paths.map(String::as_str), [])?.withholding(&secrets)?)
    }
}

/// What one source keeps from its reader.
#[derive(Clone, Debug, Default)]
pub struct Concealment {
    /// No export may repeat these, in any field.
    pub secrets: Vec<Secret>,
    pub hides_words: bool,
    /// Somebody's comments or highlights are left out of its images.
    pub has_own_marks: bool,
    /// So what it hides is not known.
    pub is_unreadable: bool,
}

/// Why a citation's excerpt is left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    Hidden,
    MarkedForRedaction,
    Unreadable,
}

impl Withheld {
    pub(crate) fn words(self) -> &'static str {
        match self {
            Self::Hidden => {
                "The excerpt is withheld. It may give words in the file that a reader cannot see, as under a redaction."
            }
            Self::MarkedForRedaction => {
                "The excerpt is withheld. Some of its words are marked for redaction in the source."
            }
            Self::Unreadable => {
                "The excerpt is withheld. Its source could not be read, so nobody can tell whether it hides these words."
            }
        }
    }
}

/// One citation, with all that is known of it.
pub struct Examined<'a> {
    pub citation: &'a Citation,
    pub exhibit: Exhibit,
    pub quotations: Vec<QuotationFinding>,
    pub assessment: Assessment,
    pub withheld: Option<Withheld>,
    /// What its withheld excerpt or quotations have that the source does not show. Its other fields may not repeat it.
    pub secrets: Vec<Secret>,
}

/// Whose images one export may embed.
#[derive(Clone, Debug, Default)]
pub struct Permissions {
    authorities: HashSet<SourceId>,
    /// Those supplied for citations that have no authority.
    pub(crate) loose: bool,
}

impl Permissions {
    /// `reviewed` says whether the review gives permission for an authority.
    pub fn new(contents: &Contents, options: &ExportOptions, reviewed: impl Fn(&SourceId) -> bool) -> Self {
        if !options.format.shows_pages() {
            return Self::default();
        }
        let is_permitted = |id: &SourceId| match &options.images {
            Images::All => true,
            Images::None => false,
            Images::Review => reviewed(id),
            Images::Only(ids) => ids.iter().any(|named| named == id.as_str()),
        };
        let loose = options.images == Images::All || (options.loose_images && options.images != Images::None);
        Self { authorities: contents.authorities.iter().map(|it| it.id()).filter(is_permitted).collect(), loose }
    }

    pub fn covers(&self, source_id: &SourceId) -> bool {
        self.authorities.contains(source_id)
    }

    pub fn embeds(&self, citation: &Citation) -> bool {
        citation.source().map_or(self.loose, |authority| self.covers(&authority.id()))
    }
}
