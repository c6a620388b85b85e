//! A PDF page as the glyphs and rules that `locate` reads, and the objects that draw them.

use locate::{Gap, Glyph, Rect, Sheet, Turn};
use rustc_hash::FxHashMap;

use super::pdfium::{Characters, Handle, Kind, Object, Paint, PdfPage};
use super::{padding, typed};

/// Pictures over this share of a page may be a scan of it.
const PICTURE_SHARE: f32 = 0.25;
/// Over this share they probably are, whatever text it has.
const SCAN_SHARE: f32 = 0.5;
/// This many paths may be letters that were turned into outlines.
const OUTLINE_PATHS: usize = 300;
const MOST_RULES: usize = 400;

pub(super) struct Scene<'page> {
    pub page: &'page PdfPage,
    /// In the order they are drawn.
    pub objects: Vec<Object<'page>>,
    pub sheet: Sheet,
    /// For each glyph, the index of the object that draws it.
    pub owners: Vec<usize>,
    /// For each object, whether the text layer has any character for it.
    pub spelled: Vec<bool>,
    /// Pictures fill most of it.
    pub scanned: bool,
    /// Which has no glyphs in `sheet`.
    pub has_slanting_text: bool,
}

impl<'page> Scene<'page> {
    pub fn read(page: &'page PdfPage) -> Self {
        let (width, height) = page.size;
        let objects = page.objects();
        let (mut rules, mut pictured, mut paths) = (Vec::new(), 0.0, 0);
        for object in objects.iter().rev().filter(|object| !object.typed) {
            match object.kind {
                Kind::Path | Kind::Image if is_rule(object.bounds) => rules.push(object.bounds),
                Kind::Path => paths += 1,
                Kind::Image => pictured += object.bounds.width() * object.bounds.height(),
                Kind::Text | Kind::Other => {}
            }
        }
        rules.truncate(MOST_RULES);
        let pictorial = pictured > PICTURE_SHARE * width * height || paths > OUTLINE_PATHS;
        let sheet = Sheet { width, height, label: page.label.clone(), glyphs: Vec::new(), rules, pictorial };
        let scanned = pictured > SCAN_SHARE * width * height;
        let spelled = vec![false; objects.len()];
        let mut scene = Self { page, scanned, has_slanting_text: false, spelled, objects, sheet, owners: Vec::new() };
        if let Some(characters) = page.characters() {
            scene.read_glyphs(&characters);
        }
        correct_sizes(&mut scene.sheet.glyphs);
        padding::drop_dots(&mut scene);
        typed::set_in_lines(&mut scene);
        scene
    }

    /// Whether most of its text is unpainted, or lies under a picture that is drawn later.
    pub fn is_layered(&self) -> bool {
        let is_large = |object: &Object| {
            object.bounds.width() * object.bounds.height() > PICTURE_SHARE * self.sheet.width * self.sheet.height
        };
        let picture = self.objects.iter().rposition(|object| object.kind == Kind::Image && is_large(object));
        let is_unseen = |owner: usize| {
            let object = &self.objects[owner];
            picture.is_some_and(|picture| owner < picture && self.objects[picture].bounds.meets(object.bounds))
                || self.page.paint(object.handle) == Paint::Unpainted
        };
        let unseen = self.owners.chunk_by(|a, b| a == b).filter(|run| is_unseen(run[0]));
        2 * unseen.map(<[usize]>::len).sum::<usize>() > self.owners.len()
    }

    /// Takes glyphs out of the text, leaving a space for each.
    pub fn drop_glyphs(&mut self, dropped: &[bool]) {
        let (mut kept, mut space) = (0, false);
        for (at, dropped) in dropped.iter().enumerate() {
            let mut glyph = self.sheet.glyphs[at];
            if !dropped {
                if space {
                    glyph.gap = Gap::Space;
                }
                (self.sheet.glyphs[kept], self.owners[kept]) = (glyph, self.owners[at]);
                kept += 1;
            }
            space = *dropped;
        }
        self.sheet.glyphs.truncate(kept);
        self.owners.truncate(kept);
    }

    pub fn handles(&self, chosen: impl Fn(usize) -> bool) -> Vec<Handle<'page>> {
        (0..self.objects.len()).filter(|&at| chosen(at)).map(|at| self.objects[at].handle).collect()
    }

    fn read_glyphs(&mut self, characters: &Characters<'page>) {
        let count = characters.count().max(0);
        self.sheet.glyphs.reserve(count as usize);
        self.owners.reserve(count as usize);
        let known: FxHashMap<Handle, usize> = self.objects.iter().map(|object| object.handle).zip(0..).collect();
        let mut gap = Gap::Break;
        let mut style: Option<(Handle, usize, Option<Turn>, f32)> = None;
        let mut indices = 0..count;
        while let Some(at) = indices.next() {
            let ch = match characters.code(at) {
                // Garbled fonts give this code too, so only the flag can be believed.
                2 if characters.is_line_end_hyphen(at) => Some('-'),
                high @ 0xD800..0xDC00 => {
                    let low = indices.next().map_or(0, |next| characters.code(next));
                    char::decode_utf16([high as u16, low as u16]).next().and_then(Result::ok)
                }
                code => char::from_u32(code),
            };
            let ch = ch.unwrap_or(char::REPLACEMENT_CHARACTER);
            if ch.is_whitespace() {
                gap = if matches!(ch, '\r' | '\n') && gap != Gap::Space { Gap::Break } else { Gap::Space };
                continue;
            }
            let object = characters.object(at);
            if style.is_none_or(|(styled, ..)| styled != object) {
                let em = characters.em(at);
                let ((across, down), up) = (em.vector(1.0, 0.0), em.vector(0.0, 1.0));
                let owner = known.get(&object).copied().unwrap_or_else(|| self.add_unknown(object));
                self.spelled[owner] = true;
                style = Some((object, owner, Turn::of(across, down), up.0.hypot(up.1)));
            }
            // Slanting text is a watermark or a stamp, and belongs to no line.
            let Some((_, owner, Some(turn), size)) = style else {
                self.has_slanting_text = true;
                continue;
            };
            let (ink, origin) = characters.place(at);
            if [ink.width(), ink.height(), origin.0, origin.1, size].iter().all(|measure| measure.is_finite()) {
                let (gap, unmapped) = (std::mem::replace(&mut gap, Gap::None), characters.is_unmapped(at));
                self.sheet.glyphs.push(Glyph { ch, ink, origin, size, turn, gap, unmapped });
                self.owners.push(owner);
            }
        }
    }

    /// Stands for whatever draws a character that no listed object does. Its paint is unknown, so it is tested.
    fn add_unknown(&mut self, handle: Handle<'page>) -> usize {
        self.objects.push(Object::unknown(handle));
        self.spelled.push(true);
        self.objects.len() - 1
    }
}

fn is_rule(area: Rect) -> bool {
    area.width().min(area.height()) < 3.5 && area.width().max(area.height()) > 24.0
}

/// A Type 3 font may draw at any multiple of its stated size, so then the ink is the measure.
fn correct_sizes(glyphs: &mut [Glyph]) {
    let tall = |glyph: &Glyph| {
        if matches!(glyph.turn, Turn::Right | Turn::Left) { glyph.ink.height() } else { glyph.ink.width() }
    };
    for run in glyphs.chunk_by_mut(|a, b| a.size == b.size && b.gap != Gap::Break) {
        let tallest = run.iter().map(tall).fold(0.0, f32::max);
        if tallest > 2.0 * run[0].size {
            run.iter_mut().for_each(|glyph| glyph.size = tallest / 0.72);
        }
    }
}

/// The glyph's width, from one height above its baseline to another, in ems.
pub(super) fn band(glyph: &Glyph, low: f32, high: f32) -> Rect {
    let (Rect { left, top, right, bottom }, (x, y)) = (glyph.ink, glyph.origin);
    let (low, high) = (low * glyph.size, high * glyph.size);
    match glyph.turn {
        Turn::Right => Rect::between((left, y - low), (right, y - high)),
        Turn::Left => Rect::between((left, y + low), (right, y + high)),
        Turn::Down => Rect::between((x + low, top), (x + high, bottom)),
        Turn::Up => Rect::between((x - low, top), (x - high, bottom)),
    }
}
