//! What the review says of an item today.

use std::sync::Arc;

use handoff::{Currentness, ReadError};
use review::{About, Basis, MatchKind, Past, Standing};

use crate::{Attention, Error, Finding, Item, Matter, Outcome, attention};

/// An item with all that stands beside the cite-check's findings.
#[derive(Clone, Debug)]
pub struct Status<'a> {
    pub item: &'a Item,
    /// None until the excerpt has been sought.
    pub finding: Option<Arc<Finding>>,
    pub standing: Standing,
    /// Worst first. A verdict removes none: see [`Status::needs_attention`].
    pub concerns: Vec<Attention>,
}

impl Status<'_> {
    pub fn currentness(&self) -> Currentness {
        currentness(&self.standing)
    }

    /// Whether something is amiss and no verdict has dealt with it.
    pub fn needs_attention(&self) -> bool {
        !self.concerns.is_empty() && self.standing.verdict.is_none()
    }

    /// Whether the finding is a typographic or recognised match that nobody has accepted yet.
    pub fn awaits_acceptance(&self) -> bool {
        self.finding.as_ref().is_some_and(|it| match_kind(it).is_some() && !is_accepted(it, &self.standing))
    }
}

impl Matter {
    /// Never seeks. It digests the item's source, once, if the review mentions the item.
    pub fn status<'a>(&self, item: &'a Item) -> Status<'a> {
        let mut status =
            Status { item, finding: self.known_finding(item), standing: self.standing(item), concerns: Vec::new() };
        status.concerns = attention::concerns(self, &status);
        status
    }

    /// The entries that count: none that is undone, or was made on another version of the row or source.
    pub fn standing(&self, item: &Item) -> Standing {
        let review = self.review();
        if !review.state().mentions(&about(item)) {
            return Standing::default();
        }
        let basis = self.basis(item);
        review.state().standing(&item.id, &basis)
    }

    /// Every entry about the item, oldest first.
    pub fn history(&self, item: &Item) -> Vec<Past> {
        let basis = self.basis(item);
        self.review().state().history(&about(item), &basis)
    }

    /// Whether the authority's images may be embedded in a client report.
    pub fn permits(&self, source_id: &str) -> bool {
        let review = self.review();
        review.state().mentions(&About::Authority(source_id.to_owned())) && {
            let digest = self.source_digest(source_id);
            review.state().permits(source_id, digest.as_deref())
        }
    }

    /// The digests of the row and source as they are now.
    pub(crate) fn basis(&self, item: &Item) -> Basis {
        let source = item.source().ok().and_then(|authority| self.source_digest(&authority.source_id));
        Basis { row: Some(item.row_fingerprint().sha256), source }
    }

    /// The basis for a new entry. Refused where the file is no longer the one that the reviewer was shown.
    pub(crate) fn basis_to_write(&self, item: &Item) -> Result<Basis, Error> {
        match item.source().map(|authority| self.run.source_fingerprint(&authority.source_id)) {
            Ok(Err(error @ ReadError::Changed)) => Err(Error::of_source(error)),
            _ => Ok(self.basis(item)),
        }
    }

    fn source_digest(&self, source_id: &str) -> Option<String> {
        self.run.source_fingerprint(source_id).ok().map(|fingerprint| fingerprint.sha256)
    }
}

fn about(item: &Item) -> About {
    About::Citation(item.id.to_string())
}

pub(crate) fn currentness(standing: &Standing) -> Currentness {
    match standing.citator_check {
        Some(_) => Currentness::CitatorCheckRecorded,
        None => Currentness::NotEstablishedByCiteCheck,
    }
}

/// The acceptance that a finding needs before it gives an image.
pub(crate) fn match_kind(finding: &Finding) -> Option<MatchKind> {
    match finding.outcome {
        Outcome::Typographic => Some(MatchKind::Typographic),
        Outcome::Ocr => Some(MatchKind::Ocr),
        _ => None,
    }
}

/// An acceptance is of the words that the reviewer saw, which another version of the OCR engine may read differently.
pub(crate) fn is_accepted(finding: &Finding, standing: &Standing) -> bool {
    let acceptance = match_kind(finding).and_then(|kind| standing.acceptance(kind));
    acceptance
        .zip(finding.passage.as_ref())
        .is_some_and(|(acceptance, passage)| acceptance.value.words == passage.words)
}
