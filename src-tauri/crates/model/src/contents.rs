//! All that an importer says of a matter.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Authority, Citation, Coverage, EvidenceId, Limitation, Origin, Problem, SourceId, Unit, filled};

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

pub struct Imported {
    pub origin: Origin,
    pub run_id: String,
    pub target: Target,
    pub coverage: Coverage,
    /// In the brief's order, and after them any that a cite-check missed.
    pub citations: Vec<Arc<Citation>>,
    pub authorities: Vec<Arc<Authority>>,
    pub units: Vec<Arc<Unit>>,
    /// Only what makes the handoff invalid.
    pub problems: Vec<Problem>,
    /// What the user should know that does not make it invalid.
    pub warnings: Vec<String>,
    /// Those that apply to every citation.
    pub limitations: Vec<Limitation>,
}

/// What was imported, indexed. It never changes.
pub struct Contents {
    imported: Imported,
    citation_places: HashMap<EvidenceId, usize>,
    authority_places: HashMap<SourceId, usize>,
}

impl Deref for Contents {
    type Target = Imported;

    fn deref(&self) -> &Imported {
        &self.imported
    }
}

impl Contents {
    pub fn new(imported: Imported) -> Self {
        Self {
            citation_places: imported.citations.iter().map(|citation| citation.id.clone()).zip(0..).collect(),
            authority_places: imported.authorities.iter().map(|authority| authority.id()).zip(0..).collect(),
            imported,
        }
    }

    pub fn name(&self) -> &str {
        filled(&self.target.display_name).unwrap_or(&self.run_id)
    }

    pub fn is_valid(&self) -> bool {
        self.problems.is_empty()
    }

    /// In the brief's order.
    pub fn citations(&self) -> impl ExactSizeIterator<Item = &Citation> {
        self.citations.iter().map(Arc::as_ref)
    }

    /// A citation's place in the brief's order, from 0.
    pub fn place_of(&self, evidence_id: &str) -> Option<usize> {
        self.citation_places.get(evidence_id).copied()
    }

    pub fn citation(&self, evidence_id: &str) -> Option<&Citation> {
        self.citations.get(self.place_of(evidence_id)?).map(Arc::as_ref)
    }

    pub fn authority(&self, source_id: &str) -> Option<&Authority> {
        self.authorities.get(*self.authority_places.get(source_id)?).map(Arc::as_ref)
    }

    pub fn unchecked_units(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().map(Arc::as_ref).filter(|unit| !unit.is_checked())
    }

    /// Those that were not checked, or in which a citation may have been missed, each with the reason.
    pub fn gaps(&self) -> impl Iterator<Item = (&Unit, &'static str)> {
        self.units.iter().filter_map(|unit| Some((unit.as_ref(), unit.gap()?)))
    }

    /// Whether the check reached every citation in the brief.
    pub fn is_covered(&self) -> bool {
        match self.origin {
            // Its only limitations are pages that could not be read.
            Origin::Brief { .. } => self.limitations.is_empty(),
            _ => self.coverage == Coverage::Complete && self.gaps().next().is_none(),
        }
    }

    pub fn coverage_reason(&self) -> &'static str {
        match self.origin {
            Origin::Brief { .. } => {
                "Citelight found the citations by their form. One in an unusual form may be missed."
            }
            _ => self.coverage.reason(),
        }
    }

    pub fn into_imported(self) -> Imported {
        self.imported
    }

    /// The run's own, and those of units that have no citation to show them beside.
    pub fn general_limitations(&self) -> impl Iterator<Item = &Limitation> {
        let cited: HashSet<_> = self.citations().filter_map(Citation::unit).map(|unit| &unit.unit_id).collect();
        let bare = self.units.iter().filter(move |unit| !unit.is_checked() || !cited.contains(&unit.unit_id));
        self.limitations.iter().chain(bare.flat_map(|unit| &unit.limitations))
    }

    pub fn uncited_authorities(&self) -> impl Iterator<Item = &Authority> {
        let cited: HashSet<_> = self.citations().filter_map(|it| it.named.as_ref()).map(|it| &it.source_id).collect();
        self.authorities.iter().map(Arc::as_ref).filter(move |it| !cited.contains(&it.source_id))
    }

    /// How many citations may be shown beside each authority.
    pub fn citation_counts(&self) -> HashMap<SourceId, usize> {
        let mut counts = HashMap::new();
        for authority in self.citations().filter_map(|citation| citation.source().ok()) {
            *counts.entry(authority.id()).or_default() += 1;
        }
        counts
    }
}
