//! Questions by evidence ID, as release 0.1.0 asked them. An ID may name another citation once rows are edited, and
//! only digests are compared, so a change to the brief's sentence goes unseen.

use crate::{About, Act, Basis, Entry, Log, Past, Standing, State, Today};

impl State {
    pub(crate) fn about(&self, about: &About) -> Log {
        self.log().iter().filter(|entry| entry.about == *about).cloned().collect()
    }

    #[deprecated = "use `Histories::of`"]
    pub fn mentions(&self, about: &About) -> bool {
        self.entries().any(|entry| entry.about == *about)
    }

    #[deprecated = "use `Histories::of` and `Log::standing`"]
    pub fn standing(&self, evidence_id: &str, now: &Basis) -> Standing {
        self.about(&About::Citation(evidence_id.to_owned())).standing(&today(now))
    }

    #[deprecated = "use `Log::supposing`"]
    pub fn standing_if_undone(&self, evidence_id: &str, now: &Basis, entry: &Entry) -> Standing {
        let log = self.about(&About::Citation(evidence_id.to_owned()));
        log.supposing([Act::Undo { entry: entry.id }]).standing(&today(now))
    }

    #[deprecated = "use `Histories::of_authority` and `Log::permits`"]
    pub fn permits(&self, source_id: &str, source_sha256: Option<&str>) -> bool {
        self.about(&About::Authority(source_id.to_owned())).permits(source_sha256)
    }

    #[deprecated = "use `Histories::of` and `Log::history`"]
    pub fn history(&self, about: &About, now: &Basis) -> Vec<Past> {
        self.about(about).history(&today(now))
    }

    #[deprecated = "use `Histories::all`, which leaves out other matters' entries"]
    pub fn last_undoable(&self, author: &str) -> Option<&Entry> {
        self.log().last_undoable(author)
    }
}

fn today(now: &Basis) -> Today<'_> {
    Today { wording: None, row_sha256: now.row.as_deref(), source_sha256: now.source.as_deref() }
}
