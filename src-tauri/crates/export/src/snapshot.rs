//! A matter at one moment, with everything found and drawn.

use std::collections::HashSet;

use assess::Assessment;
use model::{Citation, Contents, SourceId};
use quotes::QuotationFinding;

use crate::{Exhibit, ExportFormat, ExportOptions, Images};

pub struct Snapshot<'a> {
    pub contents: &'a Contents,
    /// In the brief's order.
    pub citations: Vec<Examined<'a>>,
    /// The places of quotations that belong to no citation.
    pub unpaired: Vec<String>,
    pub warnings: Vec<String>,
    pub permissions: Permissions,
    /// Paths beyond those in `contents`, which no export may repeat.
    pub paths: Vec<String>,
    /// Words that a reader of some source cannot see, which no export may repeat.
    pub hidden: Vec<String>,
}

/// One citation, with all that is known of it.
pub struct Examined<'a> {
    pub citation: &'a Citation,
    pub exhibit: Exhibit,
    pub quotations: Vec<QuotationFinding>,
    pub assessment: Assessment,
    /// Its excerpt may give words that a reader cannot see.
    pub is_withheld: bool,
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
        if options.format != ExportFormat::Html {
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
