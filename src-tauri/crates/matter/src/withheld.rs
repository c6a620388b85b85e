//! Words that a reader of the source cannot see, which no export may repeat.

use export::Examined;
use locate::Folding;
use model::{ExcerptReason, NoSource};

use crate::quoted_source::logged;
use crate::{Error, Matter, Outcome, Source, Watch};

impl Matter {
    /// Marks the citations whose excerpts are, or are close to, hidden words, and returns all such words. A row that does
    /// not qualify for an image is sought too, since its excerpt would otherwise be printed as text.
    pub(crate) fn withhold(&self, citations: &mut [Examined], watch: &Watch) -> Result<Vec<String>, Error> {
        let work = |examined: &Examined, source: Result<&Source, &ExcerptReason>| match (
            examined.exhibit.capture.finding.outcome,
            examined.citation.excerpt(),
            source,
        ) {
            (Outcome::NotVisible, ..) => true,
            (_, Some(excerpt), Ok(source)) => is_hidden(excerpt, source),
            _ => false,
        };
        let hidden = self.walk("Looking for hidden text", citations, source_in_doubt, watch, work)?;
        let mut words = Vec::new();
        for (examined, is_hidden) in citations.iter_mut().zip(hidden) {
            examined.is_withheld = is_hidden;
            words.extend(examined.citation.excerpt().filter(|_| is_hidden).map(str::to_owned));
            words.extend(examined.quotations.iter().filter(|it| it.concealed).map(|it| it.quote.clone()));
        }
        Ok(words)
    }
}

fn source_in_doubt<'a>(examined: &'a Examined) -> Result<&'a model::Authority, NoSource> {
    match examined.exhibit.capture.finding.outcome {
        Outcome::Near | Outcome::Absent | Outcome::NoText | Outcome::NotAttempted
            if examined.citation.excerpt().is_some() =>
        {
            examined.citation.named.as_deref().ok_or(NoSource::Unmatched)
        }
        _ => Err(NoSource::NoExcerpt),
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
    !passages.is_empty() && !passages.iter().any(|passage| logged(source.visible(passage)))
}
