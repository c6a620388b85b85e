//! Highlighted crops of a source's pages.

use crate::{Error, Part, Passage, Place, PlacedWord, Rect, Source};

#[derive(Clone, Debug)]
pub struct Picture {
    pub png: Vec<u8>,
    pub page: u32,
    pub printed_page: Option<String>,
    pub render_box: Rect,
    pub crop_box: Rect,
    pub highlights: Vec<Rect>,
}

impl Source {
    /// One picture for each place, in order.
    pub fn draw(&self, places: &[Place]) -> Result<Vec<Picture>, Error> {
        let draw = |Place { page, printed_page, highlights }: &Place| {
            let (info, crop_box) =
                self.page_info(*page).zip(self.crop(*page, highlights)).ok_or(Error::NoSuchPage(*page))?;
            let render_box = Rect::between((0.0, 0.0), (info.width, info.height));
            let highlights: Vec<Rect> = highlights.iter().map(|line| line.intersection(render_box).rounded()).collect();
            let png = self.document.crop(*page, crop_box, highlights.clone())?;
            let printed_page = printed_page.clone().or_else(|| info.printed_page.clone());
            Ok(Picture {
                png,
                page: *page,
                printed_page,
                render_box: render_box.rounded(),
                crop_box: crop_box.rounded(),
                highlights,
            })
        };
        places.iter().map(draw).collect()
    }

    /// The text layer's lines say nothing of a picture's, unless it is a layer for that picture.
    fn crop(&self, page: u32, highlights: &[Rect]) -> Option<Rect> {
        let is_typed = |word: &PlacedWord| highlights.iter().any(|line| line.contains(word.rect.center()));
        let in_picture = self.recogniser.is_unread(page)
            || (self.recogniser.can_read(page) && !self.text.page_words(page).iter().any(is_typed));
        match self.recogniser.turn(page) {
            turn if in_picture && (turn.is_some() || !self.recogniser.is_unread(page)) => {
                self.text.crop_picture(page, highlights, turn.unwrap_or_default())
            }
            _ => self.text.crop(page, highlights),
        }
    }

    /// How a reason names one of a passage's pages: first as a lawyer would cite it, and with whose words
    /// they are where that is not the court.
    pub fn place_name(&self, passage: &Passage, page: u32) -> String {
        let printed =
            |place: &Place| place.printed_page.clone().or_else(|| self.page_info(place.page)?.printed_page.clone());
        let own = passage.places.iter().find(|place| place.page == page).and_then(printed);
        let is_page =
            |cited: &&String| cited.split(['-', ' ']).next() == passage.places.first().and_then(printed).as_deref();
        let place = match passage.cited_as.as_ref().filter(|cited| self.is_typeset() || !is_page(cited)) {
            Some(cited) => format!(
                "{}{cited}, on {}",
                if cited.contains(['¶', '*', ':']) { "" } else { "p. " },
                self.page_name(page, None)
            ),
            None => self.page_name(page, own.as_deref()),
        };
        match passage.part.filter(|part| !matches!(part, Part::Opinion | Part::FrontMatter)) {
            Some(part) => format!("{place}, in {}", part.label()),
            None => place,
        }
    }

    /// The same of a page alone.
    pub fn page_name(&self, page: u32, printed: Option<&str>) -> String {
        match printed {
            _ if self.is_typeset() => format!("page {page} of Citelight’s layout (not the publisher’s pages)"),
            _ if self.document.is_picture() => format!("page {page} of the image file"),
            Some(printed) => format!("p. {printed} (PDF p. {page})"),
            None => format!("PDF p. {page}"),
        }
    }
}
