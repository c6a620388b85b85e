//! The brief itself: its file, its pages, and what Citelight's own reading of it finds.

use std::sync::Arc;

use examine::{BRIEF_SOURCE, BriefCheck, CitedPlace, FoundCitation, Unpaired};
use files::SourceFile;
use model::{Citation, SourceId};

use crate::{Error, Matter, Source, Watch};

impl Matter {
    /// The lawyer's own file: the one that was opened, or a cite-check's original. None for a table, and where a
    /// cite-check's is not there.
    pub fn brief_file(&self) -> Result<Option<SourceFile>, Error> {
        if self.contents().origin.is_brief() {
            return self.run.shelf().read(&SourceId::new(BRIEF_SOURCE)).map(Some).map_err(Error::of_source);
        }
        let mut paths: Vec<_> =
            self.run.own_files().iter().filter(|it| examine::may_be_brief(it) && it.is_file()).collect();
        paths.retain(|path| self.contents().origin.is_cite_check() && path.extension().is_none_or(|it| it != "html"));
        // The prepared brief is Markdown, made from the lawyer's own.
        paths.sort_by_key(|path| path.extension().is_some_and(|it| it == "md" || it == "txt"));
        let Some(path) = paths.first() else { return Ok(None) };
        let (bytes, _) =
            self.run.shelf().folder().bytes_at(path, files::limits::AUTHORITY_BYTES).map_err(Error::of_source)?;
        self.require_as_opened()?;
        Ok(Some(SourceFile::held(&path.to_string_lossy(), bytes)))
    }

    /// The pages of a brief that was opened by itself. [`model::InBrief::offsets`] are offsets in it.
    pub fn brief_source(&self) -> Result<Arc<Source>, Error> {
        self.source(BRIEF_SOURCE)
    }

    /// Where to start reading, for a citation with no located words.
    pub fn cited_place(&self, citation: &Citation) -> Result<CitedPlace, Error> {
        let locator = self.cited_locator(citation);
        let sentence = citation.wording.get(model::Part::Sentence).or(citation.claim.as_deref());
        let Some((locator, sentence)) = locator.or(citation.pinpoint.as_deref()).zip(sentence) else {
            return Ok(CitedPlace::default());
        };
        Ok(examine::cited_place(&*self.source_of(citation)?, locator, &sentence.replace(&citation.written, "")))
    }

    /// The brief's own pinpoint, as a source's pages can be searched for it.
    pub fn cited_locator(&self, citation: &Citation) -> Option<&str> {
        self.readings.get(&citation.id)?.locator.as_deref()
    }

    /// The authorities that a short form may mean, the likeliest first. Every one, where nothing is known.
    pub fn meanings(&self, citation: &Citation) -> Vec<&examine::CitedAuthority> {
        let (Some(read), true) = (self.readings.get(&citation.id), citation.is_in_open_brief()) else {
            return Vec::new();
        };
        let all = &self.cited().authorities;
        match read.authority {
            Some(own) => [own].iter().chain(&read.alternatives).filter_map(|at| all.get(*at)).collect(),
            None => all.iter().collect(),
        }
    }

    /// Checks every quotation and pinpoint, and lists them with the authorities.
    pub fn cites(&self, watch: &Watch) -> Result<BriefCheck, Error> {
        let checked = self.check_quotations(watch)?;
        let mut citations = Vec::new();
        for (citation, row) in
            self.contents().citations().zip(checked.items.into_iter().chain(checked.missed_citations))
        {
            let mut found = FoundCitation::new(citation, self.cited(), self.readings.get(&citation.id), row.quotations);
            found.flags.extend(row.cited_page.flag);
            citations.push(found);
        }
        let unpaired = checked.unpaired.into_iter().map(|it| Unpaired {
            quote: it.quote,
            place: it.place,
            reason: it.reason,
            unit: 0,
        });
        let limitations = self.contents().limitations.iter().filter(|_| self.contents().origin.is_brief());
        let warnings = limitations.map(|it| it.message.clone()).chain(self.warnings()).collect();
        Ok(BriefCheck::new(self.cited(), citations, unpaired.collect(), warnings))
    }
}
