//! Writes finished pages as a PDF, with no date or other varying byte.

use std::collections::HashMap;

use krilla::SerializeSettings;
use krilla::geom::{PathBuilder, Point, Rect};
use krilla::page::PageSettings;
use krilla::text::Font;

use super::strip::Strip;
use super::{PAGE_HEIGHT, PAGE_WIDTH, fonts};
use crate::Error;

/// In bytes of text. These pages are only held in memory, where packing them costs more time than it saves room.
const LONGEST_UNPACKED: usize = 400_000;

pub struct Writer {
    document: krilla::Document,
    fonts: HashMap<u64, Font>,
}

impl Writer {
    /// `length` is that of the document's text.
    pub fn new(length: usize) -> Self {
        let settings = SerializeSettings { compress_content_streams: length > LONGEST_UNPACKED, ..Default::default() };
        Self { document: krilla::Document::new_with(settings), fonts: fonts::for_pdf() }
    }

    pub fn page(&mut self, content: &Strip) {
        let mut page =
            self.document.start_page_with(PageSettings::from_wh(PAGE_WIDTH, PAGE_HEIGHT).unwrap_or_default());
        let mut surface = page.surface();
        for (run, font) in content.runs.iter().filter_map(|run| Some((run, self.fonts.get(&run.font)?))) {
            let origin = Point::from_xy(run.left, run.baseline);
            surface.draw_glyphs(origin, &run.glyphs, font.clone(), &run.text, run.size, false);
        }
        for rule in &content.rules {
            let mut path = PathBuilder::new();
            if let Some(rect) = Rect::from_xywh(rule.left, rule.top, rule.width, rule.height) {
                path.push_rect(rect);
            }
            if let Some(path) = path.finish() {
                surface.draw_path(&path);
            }
        }
        surface.finish();
        page.finish();
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.document.finish().map_err(|error| Error::Pdf(format!("{error:?}")))
    }
}
