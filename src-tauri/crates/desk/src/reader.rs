//! What the reader asks of a source: its pages, their words, a passage, a search.

use locate::{Locator, Passage};
use matter::capture::{Shown, ShownWord};
use matter::{Source, Watch};
use model::{Authority, Citation};
use serde::Serialize;
use ts_rs::TS;

use crate::offset::Offset;
use crate::{Clip, Desk, Failure, Result};

/// Nobody steps through more matches than this, and "the" has tens of thousands.
const MOST_MATCHES: usize = 500;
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

#[derive(Serialize, TS)]
pub struct Found {
    spots: Vec<Spot>,
    more: bool,
}

impl Spot {
    pub(crate) fn shown(shown: &Shown, paging: Paging) -> Self {
        let (start, end) = Offset::ends_of(shown);
        Self { start, end, ..Self::of(shown, paging) }
    }

    /// Of recognised words this gives only the place, with nothing between its offsets to select.
    pub(crate) fn of(passage: &Passage, paging: Paging) -> Self {
        let page = passage.places.first().map_or(1, |place| place.page);
        let offset = |at| if passage.recognised { Offset::recognised(page, 0) } else { Offset::in_text(at) };
        let name = |place: &locate::Place| paging.name(place.page, place.printed_page.as_deref());
        let mut ends: Vec<_> =
            [passage.places.first(), passage.places.last()].into_iter().flatten().map(name).collect();
        ends.dedup();
        Self {
            start: offset(passage.start),
            end: offset(passage.end),
            words: passage.words.clone(),
            places: passage.places.iter().map(Place::of).collect(),
            label: ends.join(" to "),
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

/// Whose pages they are. Its names are short, for a toolbar; a caption's come from [`Source::page_name`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Paging {
    Pdf,
    Typeset,
}

impl Paging {
    /// Known from the file's name, so that naming a page never waits for a source to open.
    pub fn of(authority: Option<&Authority>) -> Self {
        authority.and_then(|it| typeset::Format::of(&it.path)).map_or(Self::Pdf, |_| Self::Typeset)
    }

    pub fn name(self, page: u32, printed: Option<&str>) -> String {
        match printed {
            _ if self == Self::Typeset => format!("page {page}"),
            Some(printed) if printed != page.to_string() => format!("p. {printed} (PDF {page})"),
            Some(_) => format!("p. {page}"),
            None => format!("PDF p. {page}"),
        }
    }
}

impl Desk {
    pub(crate) fn source(&self, source_id: String) -> Result<SourceView> {
        let matter = self.matter()?;
        let source = matter.source(&source_id)?;
        let paging = self.paging(&source_id)?;
        let page = |(info, number): (matter::capture::PageInfo, u32)| Page {
            width: info.width,
            height: info.height,
            label: paging.name(number, info.printed_page.as_deref()),
        };
        let pages: Vec<_> = source.pages().into_iter().zip(1..).map(page).collect();
        let mut widths: Vec<_> = pages.iter().map(|page| page.width).collect();
        widths.sort_by(f32::total_cmp);
        Ok(SourceView {
            file_name: matter.contents().authority(&source_id).map(|it| it.file_name().to_owned()).unwrap_or_default(),
            id: source_id,
            usual_width: widths.get(widths.len() / 2).copied().unwrap_or_default().max(1.0),
            text_width: text_width(&source, &pages),
            pages,
            typeset: source
                .is_typeset()
                .then_some("Laid out by Citelight from the supplied file. These are not the publisher’s pages."),
        })
    }

    /// The page that the locator names: where to start reading when the excerpt is nowhere.
    pub(crate) fn cited_page(&self, id: String) -> Result<u32> {
        let matter = self.matter()?;
        let citation = matter.citation(&id)?;
        let pages =
            Locator::parse(citation.pinpoint.as_deref().unwrap_or_default()).pages(matter.source_of(citation)?.text());
        Ok(pages.first().copied().unwrap_or(1))
    }

    pub(crate) fn mentions(&self, source_id: String) -> Result<Vec<Mention>> {
        let matter = self.matter()?;
        let citing = matter.contents().citations().filter(|it| it.source().is_ok_and(|it| it.source_id == source_id));
        let mention = |citation: &Citation| {
            let places = Spot::of(matter.known_finding(citation)?.passage.as_ref()?, Paging::Pdf).places;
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
            Some(offset) => source.words_in(page, offset.layer()),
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
        let shown = Offset::select(&*self.matter()?.source(&source_id)?, start, end);
        Ok(Spot::shown(&shown.map_err(Failure::to("select those words"))?, self.paging(&source_id)?))
    }

    pub(crate) fn find(&self, source_id: String, typed: String) -> Result<Found> {
        let (paging, source) = (self.paging(&source_id)?, self.matter()?.source(&source_id)?);
        let found = source.find(&typed, &Watch::default()).map_err(Failure::to("search the source"))?;
        Ok(Found {
            spots: found.iter().take(MOST_MATCHES).map(|shown| Spot::shown(shown, paging)).collect(),
            more: found.len() > MOST_MATCHES,
        })
    }

    pub(crate) fn go_to_page(&self, source_id: String, typed: String, from: usize) -> Result<usize> {
        let printed: Vec<_> =
            self.matter()?.source(&source_id)?.pages().into_iter().map(|it| it.printed_page).collect();
        page_named(&typed, &printed, from).ok_or(Failure::NoPage { typed, pages: printed.len() })
    }

    fn paging(&self, source_id: &str) -> Result<Paging> {
        Ok(Paging::of(self.matter()?.contents().authority(source_id)))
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

/// A bare number is a printed page if there is one. A slip opinion restarts its numbers, so the first after `from` is
/// taken, and asking again reaches the next.
fn page_named(typed: &str, printed: &[Option<String>], from: usize) -> Option<usize> {
    let typed = typed.to_lowercase();
    let name = typed.split(|letter: char| letter.is_whitespace() || letter == '.').rfind(|part| !part.is_empty())?;
    let name = name.trim_start_matches("pdf");
    let named =
        printed.iter().zip(1..).filter(|(label, _)| label.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name)));
    let as_printed = named.map(|(_, page)| page).min_by_key(|page| *page <= from).filter(|_| !typed.contains("pdf"));
    as_printed.or_else(|| name.parse().ok().filter(|page| (1..=printed.len()).contains(page)))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_page_is_named_as_printed_or_by_its_place_in_the_pdf() {
        let printed =
            ["", "ii", "1", "2", "1", "2", "417"].map(|label| Some(label.to_owned()).filter(|it| !it.is_empty()));
        let check = |typed, from, page| assert_eq!(super::page_named(typed, &printed, from), page, "{typed}");
        check("2", 1, Some(4));
        check("2", 4, Some(6));
        check("2", 6, Some(4));
        check("at 417 ", 1, Some(7));
        check("p.II", 1, Some(2));
        check("PDF 2", 1, Some(2));
        check("pdf2", 1, Some(2));
        check("PDF p. 5", 1, Some(5));
        check("6", 1, Some(6));
        for nowhere in ["", "0", "8", "PDF 417", "-1", "é"] {
            check(nowhere, 1, None);
        }
    }
}
