//! What the sources keep from their readers, which no export may repeat.

use std::collections::BTreeMap;
use std::sync::Arc;

use examine::logged;
use export::{Concealment, Examined, Sight, Withheld};
use locate::Folding;
use model::{Authority, ExcerptReason, ExcerptWarning, NoSource, SourceId};

use crate::{Error, Matter, Outcome, Source, Watch, lock};

pub(crate) type Concealed = BTreeMap<SourceId, Concealment>;

impl Matter {
    /// Looks through every authority, cited or not, since any field may repeat what any of them hides.
    pub fn look_for_hidden(&self, watch: &Watch) -> Result<(), Error> {
        let is_known = |id: &SourceId| lock(&self.concealed).get(id).is_some_and(|known| !known.is_unreadable);
        let unknown: Vec<_> = self.contents().authorities.iter().filter(|it| !is_known(&it.id())).collect();
        let work = |authority: &&Arc<Authority>, source: Result<&Source, &ExcerptReason>| {
            self.note_hidden(authority.id(), source.ok(), watch)
        };
        self.walk("Looking for hidden words", &unknown, |authority| Ok(authority), watch, work).map(drop)
    }

    /// Called wherever a source is open anyway, so that it need not be opened again.
    pub(crate) fn note_hidden(&self, source_id: SourceId, source: Option<&Source>, watch: &Watch) {
        if lock(&self.concealed).get(&source_id).is_some_and(|known| !known.is_unreadable) {
            return;
        }
        let concealment = match source.map(|source| (source, source.hidden(watch))) {
            Some((source, Ok(hidden))) => Concealment {
                secrets: Sight::new(|words: &str| source.shows(words)).secrets(&hidden),
                hides_words: !hidden.is_empty(),
                has_own_marks: source.has_own_marks(),
                is_unreadable: false,
            },
            _ if watch.is_cancelled() => return,
            failed => {
                if let Some((_, Err(error))) = failed {
                    tracing::warn!(%error, "a source could not be searched for hidden words");
                }
                Concealment { is_unreadable: true, ..Concealment::default() }
            }
        };
        lock(&self.concealed).insert(source_id, concealment);
    }

    /// What was hidden in a file that has since been replaced stays secret, and the new file's contents are unknown.
    pub(crate) fn known_concealed(&self) -> Concealed {
        let mut concealed = lock(&self.concealed).clone();
        for (source_id, concealment) in &mut concealed {
            concealment.is_unreadable |= self.run.shelf().change(source_id).is_some();
        }
        concealed
    }

    /// Decides whose excerpts are left out. A row that does not qualify for an image is sought too, since its excerpt
    /// would otherwise be printed as text.
    pub(crate) fn withhold(
        &self,
        citations: &mut [Examined],
        concealed: &Concealed,
        watch: &Watch,
    ) -> Result<(), Error> {
        let concealment = |examined: &Examined| concealed.get(&examined.citation.named.as_ref()?.id());
        let work = |examined: &Examined, source: Result<&Source, &ExcerptReason>| {
            let is_unreadable = concealment(examined).is_some_and(|it| it.is_unreadable);
            let withheld = why_withheld(examined, source.ok(), is_unreadable);
            let excerpt = examined.citation.excerpt().filter(|_| withheld.is_some());
            let quotations =
                examined.quotations.iter().filter(|it| it.concealed || withheld == Some(Withheld::Unreadable));
            // A name that the citation itself gives is public in the brief.
            let cited = format!("{} {}", examined.citation.written, examined.citation.title);
            let mut sight =
                Sight::new(|words: &str| cited.contains(words) || source.is_ok_and(|source| source.shows(words)));
            let quoted = excerpt.into_iter().chain(quotations.map(|it| it.quote.as_str()));
            let unshown: Vec<_> = quoted.flat_map(|words| sight.unshown(words)).collect();
            (withheld, sight.secrets(&unshown))
        };
        let results = self.walk("Looking for hidden words", citations, source_in_doubt, watch, work)?;
        for (examined, (withheld, secrets)) in citations.iter_mut().zip(results) {
            (examined.withheld, examined.secrets) = (withheld, secrets);
        }
        Ok(())
    }
}

fn source_in_doubt<'a>(examined: &'a Examined) -> Result<&'a Authority, NoSource> {
    let finding = &examined.exhibit.capture.finding;
    let is_seen = finding.passage.is_some() || !finding.occurrences.is_empty() || examined.citation.excerpt().is_none();
    let is_plain = is_seen && !finding.cautions.contains(&ExcerptWarning::MarkedForRedaction);
    match examined.citation.named.as_deref() {
        Some(authority) if !is_plain || examined.quotations.iter().any(|it| it.concealed) => Ok(authority),
        _ => Err(NoSource::Unmatched),
    }
}

fn why_withheld(examined: &Examined, source: Option<&Source>, is_unreadable: bool) -> Option<Withheld> {
    let finding = &examined.exhibit.capture.finding;
    match (finding.outcome, examined.citation.excerpt(), source) {
        _ if finding.cautions.contains(&ExcerptWarning::MarkedForRedaction) => Some(Withheld::MarkedForRedaction),
        (Outcome::Exact | Outcome::Typographic | Outcome::Ocr | Outcome::Ambiguous, ..) => None,
        (Outcome::NotVisible, ..) => Some(Withheld::Hidden),
        _ if finding.why == Some(ExcerptReason::LeftOff) => Some(Withheld::Hidden),
        _ if is_unreadable => Some(Withheld::Unreadable),
        (_, Some(excerpt), Some(source)) if is_hidden(excerpt, source) => Some(Withheld::Hidden),
        _ => None,
    }
}

/// A passage that cannot be drawn counts as hidden.
fn is_hidden(excerpt: &str, source: &Source) -> bool {
    let excerpt: String = excerpt.chars().take(capture::LONGEST_EXCERPT).collect();
    let mut passages = source.text().find(&excerpt, Folding::TYPOGRAPHY);
    if passages.is_empty() {
        // Blacked-out words are not kept in a source that Citelight laid out, so any that are missing may be those.
        if source.is_typeset() && !source.text().search(typeset::REDACTION).is_empty() {
            return true;
        }
        passages.extend(source.text().closest(&excerpt).map(|near| near.passage));
    }
    !passages.is_empty() && !passages.iter().any(|passage| logged(source.show_across_ink(passage)).is_some())
}
