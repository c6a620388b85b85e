//! The text of pages that were read but must be drawn to be surveyed, kept so that it is not read again.

use std::collections::HashMap;

use locate::{Page, Sheet};

use super::pdfium::PdfPage;
use super::sheet::Scene;

/// About sixty full pages, in 8 MB.
const MOST_GLYPHS: usize = 150_000;

#[derive(Default)]
pub(super) struct Unsurveyed {
    pages: HashMap<u32, Kept>,
    /// How many have ever been kept.
    glyphs: usize,
}

/// A [`Scene`] without its objects, which end with the open page, and the glyph of each of its characters.
struct Kept {
    sheet: Sheet,
    owners: Vec<usize>,
    spelled: Vec<bool>,
    scanned: bool,
    has_slanting_text: bool,
    trace: Vec<usize>,
}

impl Unsurveyed {
    pub fn keep(&mut self, scene: Scene, trace: Vec<usize>) {
        let Scene { page, objects: _, sheet, owners, spelled, scanned, has_slanting_text } = scene;
        // A page of drawings may have few glyphs and very many objects.
        let glyphs = self.glyphs + sheet.glyphs.capacity() + spelled.len();
        if glyphs <= MOST_GLYPHS {
            self.glyphs = glyphs;
            self.pages.insert(page.number, Kept { sheet, owners, spelled, scanned, has_slanting_text, trace });
        }
    }

    /// The page's scene and the glyph of each character, read afresh unless they were kept.
    pub fn take<'page>(&mut self, page: &'page PdfPage) -> (Scene<'page>, Vec<usize>) {
        if let Some(Kept { sheet, owners, spelled, scanned, has_slanting_text, trace }) = self.pages.remove(&page.number)
            && let objects = page.objects()
            // Otherwise reading found an object that the page does not list.
            && objects.len() == spelled.len()
        {
            return (Scene { page, objects, sheet, owners, spelled, scanned, has_slanting_text }, trace);
        }
        let scene = Scene::read(page);
        let (_, trace) = Page::read_traced(&scene.sheet);
        (scene, trace)
    }
}
