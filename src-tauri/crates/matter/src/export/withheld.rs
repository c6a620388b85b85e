//! What no export may repeat: the run's paths, and words that a reader of the source cannot see.

use locate::Folding;
use report::Scrubber;

use crate::{Error, Exhibit, Item, Matter, Outcome, Source, Watch};

impl Matter {
    /// The items whose excerpts are, or are close to, hidden words. A row that does not qualify for an image is sought
    /// too, since its excerpt would otherwise be printed as text.
    pub(super) fn hidden_excerpts<'a>(
        &self,
        drawn: &[(&'a Item, Exhibit)],
        watch: &Watch,
    ) -> Result<Vec<&'a Item>, Error> {
        let outcome = |(_, exhibit): &&(&Item, Exhibit)| exhibit.capture.finding.outcome;
        let in_doubt = |job: &&(&Item, Exhibit)| {
            job.0.excerpt().is_some()
                && matches!(outcome(job), Outcome::Near | Outcome::Absent | Outcome::NoText | Outcome::NotAttempted)
        };
        let jobs: Vec<&Item> = drawn.iter().filter(in_doubt).map(|(item, _)| *item).collect();
        let work =
            |item: &&'a Item, source: Result<&Source, &str>| is_hidden(item.excerpt()?, source.ok()?).then_some(*item);
        let hidden =
            self.walk("Looking for hidden text", &jobs, |item| item.authority.as_deref().ok_or(""), watch, work)?;
        let known = drawn.iter().filter(|job| outcome(job) == Outcome::NotVisible).map(|(item, _)| *item);
        Ok(known.chain(hidden.into_iter().flatten()).collect())
    }

    pub(super) fn scrubber<'a>(&self, hidden: impl IntoIterator<Item = &'a str>) -> Result<Scrubber, Error> {
        let (root, review) = (self.run.root().to_string_lossy(), self.review_path());
        let review = review.to_string_lossy();
        let authorities = self.run.authorities().iter().flat_map(|it| [it.path.as_str(), &it.filename]);
        let units = self.run.units().iter().map(|unit| unit.path.as_str());
        let paths = authorities.chain(units).chain([&*root, &*review]);
        Scrubber::new(paths, hidden.into_iter().collect::<Vec<_>>()).map_err(Error::of_source)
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
    !passages.is_empty() && !passages.iter().any(|passage| source.visible(passage).unwrap_or(false))
}
