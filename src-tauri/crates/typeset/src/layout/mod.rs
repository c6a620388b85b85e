//! Sets the block model on US Letter pages.
//!
//! The locator reads these pages by their geometry, as it does a court's. So only footnotes are in smaller type, only
//! paragraph numbers stand in the margin, and a line ends in a hyphen only where the source's line does.

mod fonts;
mod lines;
mod pages;
mod pdf;
pub mod press;
mod strip;
mod table;

use locate::Landmark;

use crate::Error;
use crate::model::{Block, Document};
pub use fonts::can_draw;
use lines::Setter;
use pages::Pages;

// All in points.
const PAGE_WIDTH: f32 = 612.0;
const PAGE_HEIGHT: f32 = 792.0;
const MARGIN: f32 = 96.0;
const MEASURE: f32 = PAGE_WIDTH - 2.0 * MARGIN;
const BODY_TOP: f32 = 90.0;
const BODY_HEIGHT: f32 = 630.0;

/// A size of type and the spacing that goes with it.
#[derive(Clone, Copy)]
struct Type {
    size: f32,
    line_height: f32,
    paragraph_gap: f32,
}

const BODY: Type = Type { size: 12.0, line_height: 15.5, paragraph_gap: 7.0 };
const NOTE: Type = Type { size: 9.5, line_height: 12.0, paragraph_gap: 3.0 };

pub fn set(document: &Document) -> Result<(Vec<u8>, Vec<Landmark>), Error> {
    let mut writer = pdf::Writer::new(document.length());
    let landmarks = paginate(document, |page| writer.page(page))?;
    Ok((writer.finish()?, landmarks))
}

/// Hands over each page as it fills, so that only one page's glyphs are held at a time.
fn paginate(document: &Document, mut write: impl FnMut(&strip::Strip)) -> Result<Vec<Landmark>, Error> {
    // Every block takes a line at least, which is quicker to count than to set.
    if document.blocks.len() > crate::limits::PAGES * (BODY_HEIGHT / BODY.line_height) as usize {
        return Err(Error::TooLong);
    }
    let mut setter = Setter::new();
    let mut pages = Pages::new(&document.footnotes, &mut write);
    for block in &document.blocks {
        match block {
            Block::Paragraph(paragraph) => pages.add(setter.body(paragraph), &mut setter)?,
            Block::Table(rows) => {
                let table = table::Table::new(rows);
                for (index, row) in rows.iter().enumerate() {
                    pages.add(table.row(row, index == 0, &mut setter), &mut setter)?;
                }
            }
        }
    }
    pages.finish(&mut setter)
}

/// Each page's lines in drawing order, with their left edges and sizes.
#[cfg(test)]
pub fn lines_by_page(document: &Document) -> Vec<Vec<(f32, f32, String)>> {
    let mut pages = Vec::new();
    let page_lines = |page: &strip::Strip| {
        let lines = page.runs.chunk_by(|a, b| (a.baseline - b.baseline).abs() < 6.0 && b.left >= a.left);
        let size = |line: &[strip::Run]| line.iter().map(|run| run.size).fold(0.0, f32::max);
        lines.map(|line| (line[0].left, size(line), line.iter().map(|run| run.text.as_str()).collect())).collect()
    };
    paginate(document, |page| pages.push(page_lines(page))).unwrap();
    pages
}
