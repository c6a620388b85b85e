//! What release 0.1.0 offered, and has been superseded.

use std::sync::Arc;

use handoff::Currentness;
use review::Standing;

use crate::{Assessed, Assessment, Attention, Error, Finding, Item, Matter, Watch};

/// Superseded by [`Assessed`].
#[derive(Clone, Debug)]
pub struct Status<'a> {
    pub item: &'a Item,
    pub finding: Option<Arc<Finding>>,
    pub standing: Standing,
    pub concerns: Vec<Attention>,
    assessment: Assessment,
}

impl Status<'_> {
    pub fn currentness(&self) -> Currentness {
        self.standing.currentness()
    }

    pub fn needs_attention(&self) -> bool {
        self.assessment.needs_attention()
    }

    pub fn awaits_acceptance(&self) -> bool {
        self.assessment.awaits_acceptance()
    }
}

impl Matter {
    #[deprecated = "use `Matter::citation`, or `Run::item` for the producer's own fields"]
    pub fn item(&self, evidence_id: &str) -> Result<&Item, Error> {
        self.run.item(evidence_id).ok_or_else(|| Error::UnknownItem(evidence_id.to_owned()))
    }

    #[deprecated = "use `Matter::assess`"]
    pub fn status<'a>(&self, item: &'a Item) -> Status<'a> {
        let standing = self.standing(item);
        let Assessed { finding, assessment, .. } = self.assess(item);
        Status { item, finding, standing, concerns: assessment.concerns.clone(), assessment }
    }

    #[deprecated = "use `Matter::assess` and `Assessment::rank`"]
    #[allow(deprecated)]
    pub fn ranked(&self) -> Vec<Status<'_>> {
        let statuses = self.run.items().iter().map(|item| self.status(item));
        let mut ranked: Vec<_> = statuses.filter(|status| !status.concerns.is_empty()).collect();
        ranked.sort_by_key(|status| status.concerns.first().map(|worst| worst.concern));
        ranked
    }

    #[deprecated = "use `Matter::survey`"]
    pub fn seek_all(&self, watch: &Watch, found: impl Fn(&Item) + Sync) -> Result<(), Error> {
        self.seek_where(|_| true, watch, |citation| self.run.item(&citation.id).into_iter().for_each(&found))
    }

    #[deprecated = "use `Matter::refresh`"]
    pub fn refresh_review(&self) -> Result<(), Error> {
        self.refresh().map(drop)
    }
}
