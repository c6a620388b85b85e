//! Fills a binder, one authority at a time.

use std::io::Write;

use export::{Bound, Handout, Supplied};
use locate::Locator;
use model::{Citation, ExcerptReason};
use papers::binder::{Binder, Page, Tab};
use papers::pdf::Leaf;

use crate::{Error, ExportSummary, Matter, Source, Step, Watch};

/// Each batch has its own copy of the fonts, and is held in memory whole.
const MOST_PAGES_AT_A_TIME: u64 = 100;
const BYTES_AT_A_TIME: u64 = 32 * files::limits::MEGABYTE;

/// Why an authority has no tab.
enum Stop {
    Unreadable(String),
    /// Nor can any other have one.
    Fatal(Error),
}

impl From<capture::Error> for Stop {
    fn from(error: capture::Error) -> Self {
        capture::unreadable(&error).into()
    }
}

impl From<ExcerptReason> for Stop {
    fn from(why: ExcerptReason) -> Self {
        match why {
            ExcerptReason::NoWorker(_) => Self::Fatal(Error::unopened(&why)),
            _ => Self::Unreadable(why.explain().cause),
        }
    }
}

struct Filling<'a> {
    binder: Binder<'a>,
    bound: Bound,
    watch: &'a Watch,
}

impl Matter {
    pub(crate) fn write_binder(
        &self,
        handout: &Handout,
        watch: &Watch,
        out: &mut dyn Write,
    ) -> Result<ExportSummary, Error> {
        let authorities = handout.authorities();
        let mut filling = Filling { binder: Binder::begin(out)?, bound: Bound::default(), watch };
        for (cited, number) in authorities.iter().zip(1..) {
            let what = format!("Binding authority {number} of {}", authorities.len());
            match self.bind(handout, cited, &what, &mut filling) {
                // Ctrl-C also ends the workers.
                _ if watch.is_cancelled() => return Err(Error::Cancelled),
                Ok(tab) => filling.bound.tabs.push(tab),
                Err(Stop::Unreadable(why)) => filling.bound.unreadable.push((cited.authority.name().to_owned(), why)),
                Err(Stop::Fatal(error)) => return Err(error),
            }
        }
        let Filling { binder, bound, .. } = filling;
        let pages = binder.finish(&handout.cover(&bound), &bound.tabs)?;
        Ok(handout.binder_summary(&bound, pages))
    }

    fn bind(&self, handout: &Handout, cited: &Supplied, what: &str, filling: &mut Filling) -> Result<Tab, Stop> {
        let source = self.borrow_source(&cited.authority.id())?;
        // A file that cannot be searched for hidden words is not copied.
        source.hidden(filling.watch)?;
        let (mut tab, numbers) = handout.tab(cited, &source, &|citation| self.cited_pages(citation, &source))?;
        let page_bytes =
            self.run.source_length(&cited.authority.id()).unwrap_or(0) / source.pages().len().max(1) as u64;
        let at_a_time = (BYTES_AT_A_TIME / page_bytes.max(1)).clamp(1, MOST_PAGES_AT_A_TIME);
        let mut pictures = 0;
        for batch in numbers.chunks(at_a_time as usize) {
            let copies = filling.take(|first| source.copy_of(batch, first))?;
            for (&number, copy) in batch.iter().zip(copies) {
                let leaf = match copy {
                    Some(leaf) => leaf,
                    None => filling.picture(&source, number)?,
                };
                pictures += usize::from(copy.is_none());
                tab.pages.push(Page { number, leaf, words: source.words_to_search(number, copy.is_none())? });
                filling.watch.report(Step { what: what.to_owned(), done: tab.pages.len(), total: numbers.len() });
            }
        }
        filling.bound.pictures += pictures;
        Ok(tab)
    }

    /// Those that the brief cites, and then those where a cite-check says that its excerpt is.
    fn cited_pages(&self, citation: &Citation, source: &Source) -> Vec<(u32, f32)> {
        let own = self.readings.get(&citation.id).and_then(|read| read.locator.as_deref());
        own.into_iter().chain(citation.pinpoint.as_deref()).flat_map(|pinpoint| pages_at(pinpoint, source)).collect()
    }
}

impl Filling<'_> {
    fn picture(&mut self, source: &Source, page: u32) -> Result<Leaf, Stop> {
        let leaves = self.take(|first| source.picture_of(page, first))?;
        leaves.into_iter().flatten().next().ok_or_else(|| capture::Error::DamagedPage(page).into())
    }

    fn take(
        &mut self,
        fetch: impl FnOnce(u32) -> Result<(papers::pdf::Sheaf, Vec<u8>), capture::Error>,
    ) -> Result<Vec<Option<Leaf>>, Stop> {
        if self.watch.is_cancelled() {
            return Err(Stop::Fatal(Error::Cancelled));
        }
        let (sheaf, objects) = fetch(self.binder.next_number())?;
        self.binder.take(&sheaf, &objects).map_err(|error| Stop::Fatal(error.into()))?;
        Ok(sheaf.leaves)
    }
}

/// The pages that a pinpoint names, each with the depth at which it opens there.
fn pages_at(pinpoint: &str, source: &Source) -> Vec<(u32, f32)> {
    let locator = Locator::parse(pinpoint);
    let Some(opening) = source.text().opens_at(&locator) else { return Vec::new() };
    let named = locator.pages(source.text());
    let following = (opening.page + 1..).take_while(|page| named.contains(page));
    [(opening.page, opening.top)].into_iter().chain(following.map(|page| (page, 0.0))).collect()
}
