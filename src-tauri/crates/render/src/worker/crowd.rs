//! What else a page draws where each glyph stands, which says how much drawing it takes to know that the glyph shows.

use std::collections::BTreeSet;

use locate::{Glyph, Rect};

use super::bands::Bands;
use super::pdfium::{Kind, Object, Paint};
use super::sheet::{Scene, band};

/// Smaller type, in points, is a speck.
const SMALLEST_TYPE: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// Dark, with nothing else in its place and nothing between it and the paper. It shows.
    Plain,
    /// Dark, with nothing else in its place, so any ink there is its own.
    Alone,
    /// Only drawing the page with and without it will tell.
    Crowded,
    Unpainted,
    /// Off the page, or microscopic.
    Lost,
}

pub(super) struct Crowd {
    /// For each glyph.
    pub standings: Vec<Standing>,
    /// For each glyph, whether a path, a picture or an annotation reaches it.
    pub drawn_on: Vec<bool>,
    /// For each object, the first that prints the same words in the same place, as is done for boldness.
    pub firsts: Vec<usize>,
    /// For each object that is text.
    pub paints: Vec<Paint>,
    /// The first objects whose glyphs lie on one another.
    pub overlaps: BTreeSet<(usize, usize)>,
}

impl Crowd {
    pub fn of(scene: &Scene) -> Self {
        let Scene { page, objects, sheet, owners, .. } = scene;
        let texts = objects.iter().enumerate().filter(|(_, object)| object.kind == Kind::Text);
        let texts = Bands::new(sheet.height, texts.map(|(at, object)| (at, object.bounds)));
        let drawings = objects.iter().filter(|object| object.kind != Kind::Text).flat_map(|object| page.inked(object));
        let drawings = drawings.chain(page.markup.drawn.iter().copied());
        // A hairline has bounds with no area.
        let drawings = Bands::new(sheet.height, drawings.map(|bounds| bounds.grown(0.05, 0.05)).enumerate());
        let paint = |object: &Object| match object.kind {
            Kind::Text => page.paint(object.handle),
            _ => Paint::Other,
        };
        let mut crowd = Self {
            standings: Vec::with_capacity(owners.len()),
            drawn_on: Vec::with_capacity(owners.len()),
            firsts: firsts(scene, &texts),
            paints: objects.iter().map(paint).collect(),
            overlaps: BTreeSet::new(),
        };
        let mut doubled = vec![false; objects.len()];
        for (at, &first) in crowd.firsts.iter().enumerate().filter(|(at, first)| at != *first) {
            (doubled[at], doubled[first]) = (true, true);
        }
        let (whole, mut start) = (page.whole(), 0);
        for run in owners.chunk_by(|a, b| a == b) {
            let (owner, glyphs) = (run[0], &sheet.glyphs[start..start + run.len()]);
            start += run.len();
            let (object, first, paint) = (&objects[owner], crowd.firsts[owner], crowd.paints[owner]);
            let direct = !object.nested && !object.bounds.is_empty() && page.is_direct(object.handle);
            // Most runs of text meet nothing, and then their glyphs need not be asked one by one.
            let reach = glyphs.iter().fold(object.bounds, |reach, glyph| reach.union(glyph.ink));
            let near_drawing = drawings.meets(reach);
            let near_text = texts.meeting(reach).any(|other| crowd.firsts[other] != first);
            let is_on_page = whole.intersection(reach) == reach;
            for glyph in glyphs {
                let drawn_on = near_drawing && drawings.meets(body(glyph));
                let mut crowded = drawn_on;
                if near_text && (paint != Paint::Unpainted || doubled[owner]) {
                    for other in texts.meeting(core(glyph)).filter(|&other| crowd.firsts[other] != first) {
                        crowded = true;
                        crowd.overlaps.insert((first.max(crowd.firsts[other]), first.min(crowd.firsts[other])));
                    }
                }
                crowd.drawn_on.push(drawn_on);
                crowd.standings.push(match paint {
                    _ if !is_on_page && !whole.contains(glyph.ink.center()) => Standing::Lost,
                    _ if glyph.size < SMALLEST_TYPE => Standing::Lost,
                    Paint::Unpainted if !doubled[owner] => Standing::Unpainted,
                    Paint::Dark if !crowded && direct && !doubled[owner] && has_shape(glyph) => Standing::Plain,
                    Paint::Dark if !crowded && has_shape(glyph) => Standing::Alone,
                    _ => Standing::Crowded,
                });
            }
        }
        crowd
    }

    /// For each object, whether the text layer speaks for what it draws.
    pub fn spelled(&self, scene: &Scene) -> Vec<bool> {
        let mut spelled = scene.spelled.clone();
        for (at, &first) in self.firsts.iter().enumerate() {
            spelled[first] |= scene.spelled[at];
        }
        self.firsts.iter().map(|&first| spelled[first]).collect()
    }
}

/// A quick test that rules out most pages that are not all plain print.
pub(super) fn may_be_plain(scene: &Scene) -> bool {
    let mut printing = scene.owners.chunk_by(|a, b| a == b).map(|run| &scene.objects[run[0]]);
    printing.all(|object| !object.nested && scene.page.paint(object.handle) == Paint::Dark)
}

/// PDFium gives a glyph that has no shape a flat box, or one exactly an em high.
pub(super) fn has_shape(glyph: &Glyph) -> bool {
    let height = if glyph.turn.is_level() { glyph.ink.height() } else { glyph.ink.width() };
    !glyph.ink.is_empty() && height > 0.01 * glyph.size && (height - glyph.size).abs() > 0.002 * glyph.size
}

/// Clear of its neighbours.
fn core(glyph: &Glyph) -> Rect {
    glyph.ink.grown(-0.25 * glyph.ink.width(), -0.25 * glyph.ink.height())
}

/// Clear of an underline.
fn body(glyph: &Glyph) -> Rect {
    let body = glyph.ink.intersection(band(glyph, 0.05, 1.5));
    if body.is_empty() { glyph.ink } else { body }
}

fn firsts(scene: &Scene, texts: &Bands) -> Vec<usize> {
    let objects = &scene.objects;
    let mut spellings = vec![0u64; objects.len()];
    for (glyph, &owner) in scene.sheet.glyphs.iter().zip(&scene.owners) {
        spellings[owner] = spellings[owner].wrapping_mul(1_000_003).wrapping_add(glyph.ch.into());
    }
    let mut firsts: Vec<usize> = (0..objects.len()).collect();
    for (at, object) in objects.iter().enumerate().filter(|(_, object)| object.kind == Kind::Text) {
        let this = object.bounds;
        let is_twin = |&earlier: &usize| {
            let that = objects[earlier].bounds;
            let offset = (this.left - that.left).abs().max((this.top - that.top).abs());
            earlier < at
                && offset < 0.2 * this.height().min(this.width())
                && (this.width() - that.width()).abs().max((this.height() - that.height()).abs()) < 0.05
                // PDFium leaves most repeats out of the text layer.
                && (!scene.spelled[at] || spellings[at] == spellings[earlier])
        };
        if let Some(earlier) = texts.meeting(this).find(is_twin) {
            firsts[at] = firsts[earlier];
        }
    }
    firsts
}
