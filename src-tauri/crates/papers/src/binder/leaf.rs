//! Lays a source's page on the binder's paper, with its tags in the margin and the binder's own foot.
//!
//! A page keeps its size and its place wherever its blank margins leave room. Otherwise it is moved, and last shrunk.

use std::collections::BTreeMap;
use std::io::{self, Write};

use locate::Rect;
use lopdf::Object;
use typeset::press::{Block, Colour, Face, Press, Sheet};

use super::{Cite, Page, Spot, Tab, searchable};
use crate::look::{ALARM, HAIRLINE, HIGHLIGHT, INK, LETTER, QUIET, rule, shortened};
use crate::pdf::{File, Highlight, Leaf, corners};

// All in points.
const EDGE: f32 = 16.0;
const FOOT: f32 = 34.0;
const TAG_WIDTH: f32 = 76.0;
const TAG_GAP: f32 = 5.0;
const TAG_TYPE: f32 = 7.5;
const FOOT_TYPE: f32 = 8.0;
/// A reporter's page is smaller than the paper.
const MOST_ENLARGED: f32 = 1.25;

pub struct Laid<'a> {
    /// With its number.
    tab: (&'a Tab, usize),
    pub page: &'a Page,
    pub size: (f32, f32),
    scale: f32,
    /// Where the source page's top left corner lies, from the paper's.
    corner: (f32, f32),
    spots: Vec<(&'a Cite, &'a Spot)>,
}

pub fn lay(tab: &Tab, number: usize) -> Vec<Laid<'_>> {
    let mut spots = BTreeMap::<u32, Vec<_>>::new();
    for cite in &tab.cites {
        cite.spots.iter().for_each(|spot| spots.entry(spot.page).or_default().push((cite, spot)));
    }
    tab.pages
        .iter()
        .map(|page| Laid::new((tab, number), page, spots.remove(&page.number).unwrap_or_default()))
        .collect()
}

/// A few lines that stand together in the margin.
struct Tag {
    blocks: Vec<(Block, Colour)>,
    top: f32,
    is_highlighted: bool,
}

impl Tag {
    fn height(&self) -> f32 {
        self.blocks.iter().map(|(block, _)| block.height()).sum()
    }
}

impl<'a> Laid<'a> {
    fn new(tab: (&'a Tab, usize), page: &'a Page, mut spots: Vec<(&'a Cite, &'a Spot)>) -> Self {
        let Leaf { size: own, ink, .. } = page.leaf;
        let size = if own.0 > own.1 { (LETTER.1, LETTER.0) } else { LETTER };
        let right = size.0 - EDGE - if spots.is_empty() { 0.0 } else { TAG_WIDTH + 2.0 * TAG_GAP };
        let room = Rect::between((EDGE, EDGE), (right, size.1 - FOOT));
        let largest = (size.0 / own.0).min(size.1 / own.1).clamp(1.0, MOST_ENLARGED);
        let scale = (room.width() / ink.width()).min(room.height() / ink.height()).min(largest);
        let fitted = |centred: f32, (from, to): (f32, f32), (least, most): (f32, f32)| {
            centred.min(most - scale * to).max(least - scale * from)
        };
        let corner = (
            fitted((size.0 - scale * own.0) / 2.0, (ink.left, ink.right), (room.left, room.right)),
            fitted((size.1 - scale * own.1) / 2.0, (ink.top, ink.bottom), (room.top, room.bottom)),
        );
        spots.sort_by(|(_, one), (_, other)| one.top.total_cmp(&other.top));
        Self { tab, page, size, scale, corner, spots }
    }

    /// From a depth on the source's page to one on the paper.
    pub fn down(&self, top: f32) -> f32 {
        self.corner.1 + self.scale * top
    }

    pub fn draw(&self, content: &mut Vec<u8>) -> io::Result<()> {
        let (scale, height) = (self.scale, self.page.leaf.size.1);
        writeln!(
            content,
            "q {scale:.5} 0 0 {scale:.5} {:.3} {:.3} cm /Source Do",
            self.corner.0,
            self.size.1 - self.down(height)
        )?;
        if !self.page.words.is_empty() {
            searchable::draw(&self.page.words, height, content)?;
        }
        content.write_all(b"Q\n")
    }

    pub fn highlights(&self, file: &mut File) -> io::Result<Vec<Object>> {
        let to_paper = [self.scale, 0.0, 0.0, -self.scale, self.corner.0, self.size.1 - self.corner.1];
        let mut annotations = Vec::new();
        for (cite, spot) in self.spots.iter().filter(|(_, spot)| !spot.lines.is_empty()) {
            let remark = spot.remark.as_ref().map(|remark| format!("\n{remark}")).unwrap_or_default();
            let comment = format!("No. {}, {}: {}{remark}", cite.number, cite.place, cite.written);
            let lines = spot.lines.iter().map(|line| corners(*line, to_paper)).collect();
            let highlight = Highlight { lines, author: "Citelight", comment: &comment };
            let appearance = file.add(highlight.appearance())?;
            annotations.push(file.add(highlight.annotation(appearance))?);
        }
        Ok(annotations)
    }

    /// What the binder adds to the page. `folio` is its number there.
    pub fn sheet(&self, press: &mut Press, folio: usize) -> Sheet {
        let mut sheet = Sheet::new(self.size);
        self.tag(press, &mut sheet);
        self.foot(press, &mut sheet, folio);
        sheet
    }

    fn tag(&self, press: &mut Press, sheet: &mut Sheet) {
        let (highest, lowest) = (2.0 * EDGE, self.size.1 - FOOT);
        let mut tags = self.tags(press, lowest - highest);
        // Each stands level with its words, unless another is in the way.
        let mut floor = highest;
        for tag in &mut tags {
            tag.top = tag.top.max(floor);
            floor = tag.top + tag.height() + TAG_GAP;
        }
        let mut ceiling = lowest;
        for tag in tags.iter_mut().rev() {
            tag.top = tag.top.min(ceiling - tag.height());
            ceiling = tag.top - TAG_GAP;
        }
        let left =
            (self.corner.0 + self.scale * self.page.leaf.ink.right + 4.0 * TAG_GAP).min(self.size.0 - EDGE - TAG_WIDTH);
        for tag in tags {
            let bar = Rect::between((left - TAG_GAP, tag.top), (left - TAG_GAP / 2.0, tag.top + tag.height()));
            sheet.fill(bar, if tag.is_highlighted { HIGHLIGHT } else { HAIRLINE });
            let mut top = tag.top;
            for (block, colour) in tag.blocks {
                let height = block.height();
                sheet.place(block, (left, top), colour);
                top += height;
            }
        }
    }

    /// As many as there is room for, and then a count of the rest.
    fn tags(&self, press: &mut Press, room: f32) -> Vec<Tag> {
        let (mut tags, mut left) = (Vec::new(), room - 4.0 * TAG_TYPE);
        for (at, (cite, spot)) in self.spots.iter().enumerate() {
            let (number, place) = (format!("No. {}", cite.number), format!("Cited at {}", shortened(&cite.place, 64)));
            let mut blocks = Vec::from(
                [(Face::Bold, number), (Face::Plain, place)]
                    .map(|(face, words)| (press.set(&[(face, &words)], TAG_TYPE, TAG_WIDTH), INK)),
            );
            if let Some(remark) = &spot.remark {
                blocks.push((press.set(&[(Face::Italic, &shortened(remark, 90))], TAG_TYPE, TAG_WIDTH), ALARM));
            }
            let tag = Tag {
                blocks,
                top: self.down(spot.top.max(self.page.leaf.ink.top)),
                is_highlighted: !spot.lines.is_empty(),
            };
            left -= tag.height() + TAG_GAP;
            if left < 0.0 {
                let rest = format!("{} more: see the bookmarks", self.spots.len() - at);
                let blocks = vec![(press.set(&[(Face::Italic, &rest)], TAG_TYPE, TAG_WIDTH), QUIET)];
                tags.push(Tag { blocks, is_highlighted: false, ..tag });
                break;
            }
            tags.push(tag);
        }
        tags
    }

    fn foot(&self, press: &mut Press, sheet: &mut Sheet, folio: usize) {
        let (tab, number) = self.tab;
        let (left, right, top) = (2.0 * EDGE, self.size.0 - 2.0 * EDGE, self.size.1 - FOOT + 4.0);
        rule(sheet, (left, right), top, HAIRLINE);
        let (label, name) = (format!("Tab {number}  "), shortened(&tab.name, 100));
        let spans = [(Face::Bold, label.as_str()), (Face::Plain, &name)];
        sheet.place(press.set(&spans, FOOT_TYPE, right - left - 60.0), (left, top + 3.0), QUIET);
        let folio = press.set(&[(Face::Plain, &format!("Binder {folio}"))], FOOT_TYPE, 60.0);
        let corner = (right - folio.width(), top + 3.0);
        sheet.place(folio, corner, QUIET);
    }
}
