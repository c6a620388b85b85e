//! A source's pages by the numbers that a lawyer would cite: naming them, and going to one.

use std::collections::HashMap;
use std::sync::Mutex;

use locate::{Locator, Part, Passage};
use model::SourceId;
use serde::Serialize;
use ts_rs::TS;

use crate::{Desk, Failure, Open, Result, lock};

/// What one of the file's pages is called beside a cited number, where it is no PDF.
const SHEET: &str = "sheet";

/// Whose pages they are. Its names are short, for a toolbar; a caption's come from [`matter::Source::page_name`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Paging {
    Pdf,
    /// Citelight's layout, or an image file.
    Other,
}

pub(crate) type Pagings = Mutex<HashMap<SourceId, Paging>>;

/// Where the reader is taken.
#[derive(Serialize, TS)]
pub struct Stop {
    pub page: u32,
    /// In points from the top of the page. 0 where the whole page is meant.
    top: f32,
}

impl From<locate::Spot> for Stop {
    fn from(locate::Spot { page, top }: locate::Spot) -> Self {
        Self { page, top }
    }
}

impl Paging {
    fn of(file_name: &str, bytes: &[u8]) -> Self {
        match typeset::Format::detect(file_name, bytes) {
            None if image::guess_format(bytes).is_err() => Self::Pdf,
            _ => Self::Other,
        }
    }

    /// `cited` is what a lawyer would cite, such as `824-25`, `*3`, `¶ 4` or `45:3-9`.
    pub fn name(self, page: u32, cited: Option<&str>) -> String {
        match (cited, self) {
            (None, Self::Pdf) => format!("PDF p. {page}"),
            (None, Self::Other) => format!("page {page}"),
            (Some(cited), _) if cited == page.to_string() => introduced(cited),
            (Some(cited), Self::Pdf) => format!("{} (PDF {page})", introduced(cited)),
            (Some(cited), Self::Other) => format!("{} ({SHEET} {page})", introduced(cited)),
        }
    }

    /// With its part, unless that is the court's own opinion.
    pub fn name_passage(self, passage: &Passage) -> String {
        let Some((first, last)) = passage.places.first().zip(passage.places.last()) else { return String::new() };
        let mut name = self.name(first.page, passage.cited_as.as_deref());
        if passage.cited_as.is_none() && last.page != first.page {
            name = format!("{name} to {}", last.page);
        }
        match passage.part {
            None | Some(Part::Opinion) => name,
            Some(part) => format!("{name}, in {}", part.label()),
        }
    }
}

/// A star page, a paragraph and a transcript's line each say for themselves what they are.
fn introduced(cited: &str) -> String {
    if cited.starts_with(['*', '¶']) || cited.contains(':') {
        return cited.to_owned();
    }
    let is_range = cited.split_once('-').is_some_and(|(first, _)| first.parse::<u32>().is_ok());
    format!("{} {cited}", if is_range { "pp." } else { "p." })
}

impl Open {
    /// Known from the file's bytes, once, so that naming a page never waits for a source to open.
    pub(crate) fn paging(&self, source_id: &str) -> Paging {
        let id = SourceId::new(source_id);
        if let Some(known) = lock(&self.pagings).get(&id) {
            return *known;
        }
        // The reader says why a file cannot be read, and "page 3" is true of any.
        let Ok(file) = self.matter.run().shelf().read(&id) else { return Paging::Other };
        let paging = Paging::of(file.file_name(), file.bytes());
        lock(&self.pagings).insert(id, paging);
        paging
    }
}

impl Desk {
    /// Where the pinpoint leads: where to start reading when there is no excerpt, or it is nowhere.
    pub(crate) fn opens_at(&self, id: String) -> Result<Stop> {
        let matter = self.matter()?;
        let citation = matter.citation(&id)?;
        let source = matter.source_of(citation)?;
        let mut locators = citation
            .pinpoint
            .as_deref()
            .into_iter()
            .chain(matter.cited_locator(citation))
            .chain([citation.written.as_str()]);
        let spot = locators.find_map(|locator| source.text().opens_at(&Locator::parse(locator)));
        Ok(spot.map_or(Stop { page: 1, top: 0.0 }, Stop::from))
    }

    /// `from` is the page on the screen, whose opinion is preferred where a number recurs.
    pub(crate) fn go_to(&self, source_id: String, typed: String, from: u32) -> Result<Stop> {
        let source = self.matter()?.source(&source_id)?;
        if let Some(spot) = source.text().go_to(&typed.to_lowercase().replace(SHEET, "pdf"), from) {
            return Ok(spot.into());
        }
        let unit = if self.current()?.paging(&source_id) == Paging::Pdf { "PDF" } else { SHEET };
        Err(Failure::NoPlace { typed, unit, pages: source.pages().len() })
    }

    /// Superseded by [`Desk::opens_at`].
    pub(crate) fn cited_page(&self, id: String) -> Result<u32> {
        Ok(self.opens_at(id)?.page)
    }

    /// Superseded by [`Desk::go_to`].
    pub(crate) fn go_to_page(&self, source_id: String, typed: String, from: u32) -> Result<u32> {
        match self.go_to(source_id, typed, from) {
            Err(Failure::NoPlace { typed, pages, .. }) => Err(Failure::NoPage { typed, pages }),
            reached => Ok(reached?.page),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Paging::{self, Other, Pdf};

    #[test]
    fn a_files_content_says_whose_pages_it_has() {
        assert_eq!(Paging::of("download.doc", br"{\rtf1 Words}"), Other);
        assert_eq!(Paging::of("scan.png", b"\x89PNG\r\n\x1a\n"), Other);
        assert_eq!(Paging::of("scan.pdf", b"II*\x00"), Other);
        assert_eq!(Paging::of("renamed.docx", b"%PDF-1.4"), Pdf);
    }

    #[test]
    fn the_cited_number_comes_before_the_files_own() {
        let check = |paging: Paging, cited, name| assert_eq!(paging.name(3, cited), name);
        check(Pdf, None, "PDF p. 3");
        check(Pdf, Some("3"), "p. 3");
        check(Pdf, Some("824-25"), "pp. 824-25 (PDF 3)");
        check(Pdf, Some("A-12"), "p. A-12 (PDF 3)");
        check(Pdf, Some("45:3-9"), "45:3-9 (PDF 3)");
        check(Other, Some("*2"), "*2 (sheet 3)");
        check(Other, Some("¶ 4"), "¶ 4 (sheet 3)");
        check(Other, None, "page 3");
    }
}
