//! What the review says of each citation today.

use std::sync::{Arc, Mutex, OnceLock};

use model::{Citation, Part, SourceId};
use review::{About, Histories, Log, Past, Roster, Standing, State, Today};

use crate::{Error, Matter, lock};

/// The histories, as traced from the review's latest state.
#[derive(Default)]
pub(crate) struct Traced {
    roster: OnceLock<Arc<Roster>>,
    latest: Mutex<Option<(Arc<State>, Arc<Histories>)>>,
}

/// A citation that was reviewed, and is no longer in the brief or table.
#[derive(Clone, Debug)]
pub struct Removed {
    /// As it was written. Review format 1 kept only the evidence ID.
    pub title: String,
    pub claim: Option<String>,
    /// What stood when it was last reviewed.
    pub standing: Standing,
}

impl Matter {
    pub(crate) fn histories(&self) -> Arc<Histories> {
        let state = self.review().state();
        let mut latest = lock(&self.traced.latest);
        if let Some((_, histories)) = latest.as_ref().filter(|(known, _)| Arc::ptr_eq(known, &state)) {
            return histories.clone();
        }
        let roster = self.traced.roster.get_or_init(|| Arc::new(Roster::of(self.contents())));
        let histories = Arc::new(Histories::trace(&state, self.contents(), roster.clone()));
        *latest = Some((state, histories.clone()));
        histories
    }

    /// Takes in what other processes have added to the review, and any change in a source that has been read. True if
    /// there was either.
    pub fn refresh(&self) -> Result<bool, Error> {
        let review = self.review();
        let before = review.state();
        let has_entries = !Arc::ptr_eq(&before, &review.refresh()?);
        let has_changes = self.run.shelf().look_again();
        if has_entries {
            self.digest_reviewed();
        }
        Ok(has_entries || has_changes)
    }

    /// Reads each source that an entry stands on and that has not been read, so that no getter need.
    pub(crate) fn digest_reviewed(&self) {
        let (histories, shelf) = (self.histories(), self.run.shelf());
        if histories.all().is_empty() {
            return;
        }
        let cited = self.contents().citations().filter(|it| histories.of(it).is_some());
        let permitted =
            self.contents().authorities.iter().map(|it| it.id()).filter(|id| histories.of_authority(id).is_some());
        let mut unread: Vec<_> = cited.filter_map(|it| it.source().ok()).map(|it| it.id()).chain(permitted).collect();
        unread.sort();
        unread.dedup();
        unread.retain(|id| shelf.known(id).is_none());
        capture::fan_out(&unread, |id| self.look_at(id));
    }

    /// Its digest. A file that cannot be read has none, and its entries are out of date.
    pub(crate) fn look_at(&self, source_id: &SourceId) -> Option<String> {
        match self.run.shelf().look(source_id) {
            Ok(file) => Some(file.sha256),
            Err(error) => {
                tracing::warn!(%error, "a source could not be digested");
                None
            }
        }
    }

    /// The entries that count, as of the last look at the review and the source.
    pub fn known_standing(&self, citation: &Citation) -> Standing {
        Standing { treatment: self.treatment_of(citation), ..self.with_today(citation, Log::standing) }
    }

    /// As [`Matter::known_standing`], having looked at the source's file again.
    pub fn standing(&self, citation: &Citation) -> Standing {
        if let (Some(_), Ok(authority)) = (self.histories().of(citation), citation.source()) {
            self.look_at(&authority.id());
        }
        self.known_standing(citation)
    }

    /// Every entry about the citation, oldest first.
    pub fn history(&self, citation: &Citation) -> Vec<Past> {
        self.with_today(citation, Log::history)
    }

    pub(crate) fn with_today<T: Default>(&self, citation: &Citation, read: impl FnOnce(&Log, &Today) -> T) -> T {
        let histories = self.histories();
        let Some(log) = histories.of(citation) else { return T::default() };
        let file = citation.source().ok().and_then(|authority| self.run.shelf().known(&authority.id())?.ok());
        let source_sha256 = file.as_ref().map(|file| file.sha256.as_str());
        read(log, &Today { wording: Some(&citation.wording), row_sha256: Some(&citation.row_sha256), source_sha256 })
    }

    /// Whether the authority's images may be embedded in a client report. Looks at its file again.
    pub fn permits(&self, source_id: &str) -> bool {
        let source_id = SourceId::new(source_id);
        self.histories().of_authority(&source_id).is_some_and(|log| log.permits(self.look_at(&source_id).as_deref()))
    }

    pub fn removed(&self) -> Vec<Removed> {
        self.histories().removed().iter().map(Removed::of).collect()
    }
}

impl Removed {
    fn of(log: &Log) -> Self {
        let wording = log.latest_anchored().map(|(_, anchor)| &anchor.wording);
        let part = |part| wording.and_then(|wording| wording.get(part)).map(str::to_owned);
        let id = log.first().map(|entry| match &entry.about {
            About::Citation(id) | About::Authority(id) => format!("The citation that was {id}"),
        });
        Self {
            title: part(Part::FullCitation).or_else(|| part(Part::Citation)).or(id).unwrap_or_default(),
            claim: part(Part::Claim).or_else(|| part(Part::Excerpt)).or_else(|| part(Part::Sentence)),
            standing: log.last_standing(),
        }
    }
}
