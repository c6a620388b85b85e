//! What the reader asks of a source: its pages, their words and a passage.

use std::ops::RangeInclusive;

use files::ReadError;
use locate::Passage;
use matter::Source;
use matter::capture::{Shown, ShownWord};
use model::{Citation, SourceId};
use serde::Serialize;
use ts_rs::TS;

use crate::offset::Offset;
use crate::paging::Paging;
use crate::tasks::Task;
use crate::{Clip, Desk, Failure, Result};

const PAGES_MEASURED: usize = 12;
/// A page with fewer words says nothing about the margins.
const FEWEST_WORDS: usize = 40;

/// `[left, top, right, bottom]`, in points on the page as displayed.
type Rect = [f32; 4];

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SourceView {
    id: String,
    file_name: String,
    pages: Vec<Page>,
    /// What "fit to width" fits, so that one wide exhibit does not shrink every page.
    usual_width: f32,
    /// The middle of a page that usually holds all its words. A slip opinion is half margin.
    text_width: f32,
    /// The label of pages that Citelight laid out.
    typeset: Option<&'static str>,
}

#[derive(Serialize, TS)]
struct Page {
    width: f32,
    height: f32,
    label: String,
}

#[derive(Serialize, TS)]
pub struct Place {
    pub page: u32,
    pub highlights: Vec<Rect>,
}

/// A passage of the source.
#[derive(Serialize, TS)]
pub struct Spot {
    start: Offset,
    end: Offset,
    words: String,
    places: Vec<Place>,
    label: String,
    /// Why its words may not be what the page shows.
    warnings: Vec<String>,
}

#[derive(Serialize, TS)]
pub struct Word {
    text: String,
    start: Offset,
    end: Offset,
    rect: Rect,
}

/// Another citation's excerpt in the same source.
#[derive(Serialize, TS)]
pub struct Mention {
    id: String,
    title: String,
    places: Vec<Place>,
}

impl Spot {
    pub(crate) fn shown(shown: &Shown, paging: Paging) -> Self {
        let (start, end) = Offset::ends_of(shown);
        let warnings = shown.warnings().iter().map(|warning| warning.explain().to_string()).collect();
        Self { start, end, warnings, ..Self::of(shown, paging) }
    }

    /// Of recognised words this gives only the place, with nothing between its offsets to select.
    pub(crate) fn of(passage: &Passage, paging: Paging) -> Self {
        let page = passage.places.first().map_or(1, |place| place.page);
        let offset = |at| if passage.recognised { Offset::recognised(page, 0) } else { Offset::in_text(at) };
        Self {
            start: offset(passage.start),
            end: offset(passage.end),
            words: passage.words.clone(),
            places: passage.places.iter().map(Place::of).collect(),
            label: paging.name_passage(passage),
            warnings: Vec::new(),
        }
    }
}

impl Place {
    pub(crate) fn of(place: &locate::Place) -> Self {
        Self { page: place.page, highlights: place.highlights.iter().map(edges).collect() }
    }
}

fn edges(rect: &locate::Rect) -> Rect {
    [rect.left, rect.top, rect.right, rect.bottom]
}

impl Desk {
    pub(crate) fn source(&self, source_id: String) -> Result<SourceView> {
        let open = self.current()?;
        let matter = &open.matter;
        let source = matter.source(&source_id).map_err(|error| {
            match matter.run().shelf().change(&SourceId::new(&source_id)) {
                Some(ReadError::Changed) => Failure::Replaced(error),
                _ => Failure::Matter(error),
            }
        })?;
        let paging = open.paging(&source_id);
        let page = |(info, number): (matter::capture::PageInfo, u32)| Page {
            width: info.width,
            height: info.height,
            label: paging.name(number, source.text().page_label(number).as_deref()),
        };
        let pages: Vec<_> = source.pages().into_iter().zip(1..).map(page).collect();
        let mut widths: Vec<_> = pages.iter().map(|page| page.width).collect();
        widths.sort_by(f32::total_cmp);
        Ok(SourceView {
            file_name: matter
                .contents()
                .authority(&source_id)
                .map_or(matter.contents().name(), |it| it.file_name())
                .to_owned(),
            id: source_id,
            usual_width: widths.get(widths.len() / 2).copied().unwrap_or_default().max(1.0),
            text_width: text_width(&source, &pages),
            pages,
            typeset: source
                .is_typeset()
                .then_some("Laid out by Citelight from the supplied file. These are not the publisher’s pages."),
        })
    }

    pub(crate) fn mentions(&self, source_id: String) -> Result<Vec<Mention>> {
        let matter = self.matter()?;
        let citing = matter.contents().citations().filter(|it| it.source().is_ok_and(|it| it.source_id == source_id));
        let mention = |citation: &Citation| {
            let places = matter.known_finding(citation)?.passage.as_ref()?.places.iter().map(Place::of).collect();
            Some(Mention {
                id: citation.id.to_string(),
                title: citation.claim.as_ref().unwrap_or(&citation.title).clone(),
                places,
            })
        };
        Ok(citing.filter_map(mention).collect())
    }

    /// With `beside`, they are of that offset's layer, so that a passage can be extended.
    pub(crate) fn words(&self, source_id: String, page: u32, beside: Option<Offset>) -> Result<Vec<Word>> {
        let source = self.matter()?.source(&source_id)?;
        let words = match beside {
            Some(offset) => {
                self.read_again(&source, offset.recognised_page().map(|_| page..=page))?;
                source.words_in(page, offset.layer())
            }
            None => source.words_on(page),
        };
        let word = |word: ShownWord| Word {
            rect: edges(&word.rect),
            start: Offset::of(word.start, &source),
            end: Offset::of(word.end, &source),
            text: word.text,
        };
        Ok(words.map_err(Failure::to("read the page’s words"))?.into_iter().map(word).collect())
    }

    pub(crate) fn passage(&self, source_id: String, start: Offset, end: Offset) -> Result<Spot> {
        let open = self.current()?;
        let shown = self.select(&*open.matter.source(&source_id)?, start, end, "select those words")?;
        Ok(Spot::shown(&shown, open.paging(&source_id)))
    }

    /// `what` completes "Could not …".
    pub(crate) fn select(&self, source: &Source, start: Offset, end: Offset, what: &'static str) -> Result<Shown> {
        let pages = start.recognised_page().zip(end.recognised_page()).map(|(first, last)| first..=last);
        self.read_again(source, pages)?;
        Offset::select(source, start, end).map_err(Failure::to(what))
    }

    /// The window may hold recognised words from before the source was closed and opened again.
    fn read_again(&self, source: &Source, pages: Option<RangeInclusive<u32>>) -> Result<()> {
        let Some(pages) = pages.filter(|_| source.may_need_ocr()) else { return Ok(()) };
        let pages: Vec<u32> = pages.take(source.pages().len()).collect();
        let read = self.watched(Task::Select, |watch| source.read_pages(&pages, watch));
        read.map_err(Failure::to("read the scanned page"))
    }

    pub(crate) fn copy_words(&self, source_id: String, start: Offset, end: Offset) -> Result<String> {
        self.host.copy(Clip::Text(self.passage(source_id, start, end)?.words))?;
        Ok("Copied.".into())
    }
}

/// Judged on a spread of pages, leaving out the widest few, such as a cover with a stamp. A scan keeps its whole width.
fn text_width(source: &Source, pages: &[Page]) -> f32 {
    let width = |(page, number): (&Page, u32)| {
        let reach = |word: &ShownWord| (page.width / 2.0 - word.rect.left).max(word.rect.right - page.width / 2.0);
        // A page that cannot be read keeps its whole width, and says why when it is drawn.
        let words = source.words_on(number).unwrap_or_default();
        if words.len() < FEWEST_WORDS { page.width } else { 2.0 * words.iter().map(reach).fold(0.0, f32::max) }
    };
    let mut widths: Vec<_> = pages.iter().zip(1..).step_by(pages.len() / PAGES_MEASURED + 1).map(width).collect();
    widths.sort_by(f32::total_cmp);
    widths.get(widths.len() * 2 / 3).copied().unwrap_or_default().max(1.0)
}
