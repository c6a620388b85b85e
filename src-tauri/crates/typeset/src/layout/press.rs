//! Pages of Citelight's own design, in the bundled fonts: blocks of type and filled boxes, each where it is put.

use std::collections::HashMap;

use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point};
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::Font;
use locate::Rect;
use unicode_normalization::UnicodeNormalization;

use super::lines::Setter;
use super::strip::Strip;
use super::{Type, fonts};
use crate::Error;
use crate::model::{Paragraph, Style};

const LEADING: f32 = 1.22;

/// Red, green and blue.
pub type Colour = [u8; 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Plain,
    Bold,
    Italic,
}

/// Some lines of type.
pub struct Block {
    strip: Strip,
}

impl Block {
    pub fn height(&self) -> f32 {
        self.strip.height
    }

    /// That of its longest line.
    pub fn width(&self) -> f32 {
        let ends = self.strip.runs.iter().map(|run| {
            let ems: f32 = run.glyphs.iter().map(|glyph| glyph.x_advance).sum();
            run.left + ems * run.size
        });
        ends.fold(0.0, f32::max)
    }
}

/// Positions are in points from the top left corner. Boxes lie under the type.
pub struct Sheet {
    size: (f32, f32),
    boxes: Vec<(Rect, Colour)>,
    blocks: Vec<(Block, (f32, f32), Colour)>,
}

impl Sheet {
    pub fn new(size: (f32, f32)) -> Self {
        Self { size, boxes: Vec::new(), blocks: Vec::new() }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.boxes.push((area, colour));
    }

    pub fn place(&mut self, block: Block, corner: (f32, f32), colour: Colour) {
        self.blocks.push((block, corner, colour));
    }
}

pub struct Press {
    setter: Setter,
    document: krilla::Document,
    fonts: HashMap<u64, Font>,
}

impl Default for Press {
    fn default() -> Self {
        Self { setter: Setter::new(), document: krilla::Document::new(), fonts: fonts::for_pdf() }
    }
}

impl Press {
    /// One paragraph, wrapped to `width`.
    pub fn set(&mut self, spans: &[(Face, &str)], size: f32, width: f32) -> Block {
        let mut paragraph = Paragraph::default();
        for (face, text) in spans {
            let style = Style { bold: *face == Face::Bold, italic: *face == Face::Italic, ..Style::default() };
            paragraph.styles.push((paragraph.text.len(), style));
            paragraph.text.extend(text.nfc().filter_map(drawable));
        }
        let mut strip = Strip::default();
        if !paragraph.text.trim().is_empty() {
            let face = Type { size, line_height: LEADING * size, paragraph_gap: 0.0 };
            self.setter.lines(&paragraph, face, width).into_iter().for_each(|line| strip.push(line));
        }
        Block { strip }
    }

    pub fn print(&mut self, sheet: &Sheet) {
        let mut page =
            self.document.start_page_with(PageSettings::from_wh(sheet.size.0, sheet.size.1).unwrap_or_default());
        let mut surface = page.surface();
        for (area, colour) in &sheet.boxes {
            dip(&mut surface, *colour);
            fill(&mut surface, *area);
        }
        for (block, (left, top), colour) in &sheet.blocks {
            dip(&mut surface, *colour);
            for run in &block.strip.runs {
                let Some(font) = self.fonts.get(&run.font) else { continue };
                let origin = Point::from_xy(left + run.left, top + run.baseline);
                surface.draw_glyphs(origin, &run.glyphs, font.clone(), &run.text, run.size, false);
            }
        }
        surface.finish();
        page.finish();
    }

    pub fn finish(self) -> Result<Vec<u8>, Error> {
        self.document.finish().map_err(|error| Error::Pdf(format!("{error:?}")))
    }
}

fn drawable(character: char) -> Option<char> {
    match character {
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        _ if character.is_whitespace() => Some(' '),
        _ if fonts::can_draw(character) => Some(character),
        _ => Some(char::REPLACEMENT_CHARACTER),
    }
}

fn dip(surface: &mut Surface, [red, green, blue]: Colour) {
    surface.set_fill(Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }));
}

fn fill(surface: &mut Surface, area: Rect) {
    let mut path = PathBuilder::new();
    if let Some(rect) = krilla::geom::Rect::from_ltrb(area.left, area.top, area.right, area.bottom) {
        path.push_rect(rect);
    }
    if let Some(path) = path.finish() {
        surface.draw_path(&path);
    }
}
