//! Which paragraphs of a Word or RTF file a floating shape may hide.
//!
//! Only Word knows exactly where its lines fall. So every paragraph is measured twice, as tightly and as loosely as
//! any usual font would set it, and a shape hides all of each paragraph that it could reach either way.

use crate::colour::Rgb;
use crate::{Error, limits};

/// A character's average width and a line's height, in ems, for the tight setting and the loose.
const CHARACTER_WIDTH: [f32; 2] = [0.38, 0.62];
const LINE_HEIGHT: [f32; 2] = [1.12, 1.25];
/// How much of the page's width a table's cell is taken to have.
const CELL_WIDTH: [f32; 2] = [1.0, 0.2];
/// A shape that reaches less far than this into a line, in points, leaves it legible. A thinner one is a rule.
const GRAZE: f32 = 4.0;
/// A shape's fill is seen through if it is less opaque than this.
pub const OPAQUE: f32 = 0.7;
/// An outline this thick can hide a line of type.
pub const THICK_LINE: f32 = 4.5;
/// More paragraphs and cells than one page holds.
const NEARBY: usize = 600;
/// With more colours than this behind one paragraph, it counts as covered.
const MOST_GROUNDS: usize = 8;

/// The page, in points.
#[derive(Clone, Copy)]
pub struct Sheet {
    pub width: f32,
    pub height: f32,
    pub left: f32,
    pub right: f32,
    pub top: f32,
    pub bottom: f32,
    pub columns: u8,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { width: 612.0, height: 792.0, left: 72.0, right: 72.0, top: 72.0, bottom: 72.0, columns: 1 }
    }
}

/// How a paragraph is spaced, in points.
#[derive(Clone, Copy, Default)]
pub struct Spacing {
    /// The type of its closing mark, which is all that an empty paragraph has.
    pub size: f32,
    pub leading: Leading,
    pub before: f32,
    pub after: f32,
    /// The space before and after is dropped between paragraphs of one style.
    pub may_close_up: bool,
    pub indent: f32,
}

#[derive(Clone, Copy, Default)]
pub enum Leading {
    #[default]
    Single,
    Times(f32),
    AtLeast(f32),
    Exactly(f32),
}

impl Leading {
    /// Word writes a multiple of single spacing as the height that it gives to a twelve-point line.
    pub fn of_twelve_points(height: f32) -> Self {
        Self::Times(height / 12.0)
    }
}

/// What a shape's offset is measured from.
#[derive(Clone, Copy, PartialEq)]
pub enum Origin {
    Page,
    Margin,
    Paragraph,
    /// Some line or character of the paragraph.
    Line,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    /// It is clear.
    None,
    /// The text flows round it.
    PushesAside,
    Covers,
    LiesBehind(Rgb),
}

/// A shape that floats, anchored in a paragraph. An offset that is not known may be anywhere on the page.
#[derive(Clone, Copy)]
pub struct Float {
    pub left: Option<(Origin, f32)>,
    pub top: Option<(Origin, f32)>,
    pub width: f32,
    pub height: f32,
    pub effect: Effect,
    pub has_words: bool,
}

impl Float {
    /// Widens the shape on every side, for a thick outline.
    pub fn grow(&mut self, across: f32, down: f32) {
        self.left = self.left.map(|(origin, offset)| (origin, offset - across / 2.0));
        self.top = self.top.map(|(origin, offset)| (origin, offset - down / 2.0));
        self.width += across;
        self.height += down;
    }

    /// Widens the shape to hold itself turned about its centre.
    pub fn turn(&mut self, degrees: f32) {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        let across = self.width * cosine.abs() + self.height * sine.abs();
        let down = self.width * sine.abs() + self.height * cosine.abs();
        self.grow((across - self.width).max(0.0), (down - self.height).max(0.0));
    }
}

/// Which of a paragraph's words are being read: its own, those of a note that it calls, or those of its text box.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Layer {
    #[default]
    Body,
    Note,
    TextBox,
}

/// What the shapes may do to one paragraph.
#[derive(Clone, Default)]
pub struct Reach {
    body: bool,
    notes: bool,
    text_boxes: bool,
    grounds: Vec<Rgb>,
}

/// A distance down the document, in the tight setting and the loose. It is never reset at a page's end.
type Depth = [f64; 2];

struct Measured {
    top: Depth,
    /// Of its lines alone.
    text_top: Depth,
    text_bottom: Depth,
    in_table: bool,
    /// Counted by the breaks that the file records, so one number may stand for several pages.
    first_page: u32,
    last_page: u32,
    /// The latest and the earliest that its first page can have begun.
    page_top: Depth,
}

#[derive(Default)]
struct Open {
    characters: usize,
    size: f32,
    line_breaks: usize,
    page_breaks: u32,
    pictures: f32,
    /// How far the text may be pushed down by shapes that it flows round.
    pushed: f32,
}

#[derive(Default)]
pub struct Survey {
    pub sheet: Sheet,
    pub layer: Layer,
    /// From an earlier reading of the same file, for each paragraph.
    reaches: Vec<Reach>,
    paragraphs: Vec<Measured>,
    floats: Vec<(usize, Float, Sheet)>,
    open: Open,
    depth: Depth,
    page: u32,
    page_top: Depth,
    /// The top and the bottom so far of each table row being read.
    rows: Vec<(Depth, Depth)>,
}

impl Survey {
    pub fn knowing(reaches: Vec<Reach>) -> Self {
        Self { reaches, ..Self::default() }
    }

    /// Whether a shape may hide words written now in this colour.
    pub fn hides(&self, ink: Option<Rgb>) -> bool {
        let Some(reach) = self.reaches.get(self.paragraphs.len()) else { return false };
        match self.layer {
            Layer::Body => reach.body || reach.grounds.iter().any(|it| it.blends_with(ink.unwrap_or(Rgb::BLACK))),
            Layer::Note => reach.notes,
            Layer::TextBox => reach.text_boxes,
        }
    }

    pub fn is_full(&self) -> bool {
        self.paragraphs.len() > limits::NODES
    }

    pub fn count(&mut self, text: &str, size: f32) {
        if self.layer == Layer::Body {
            // A tab is about as wide as eight letters.
            self.open.characters += text.chars().map(|character| if character == '\t' { 8 } else { 1 }).sum::<usize>();
            self.open.size = self.open.size.max(size);
        }
    }

    pub fn line_break(&mut self) {
        self.open.line_breaks += usize::from(self.layer == Layer::Body);
    }

    pub fn page_break(&mut self) {
        self.open.page_breaks += u32::from(self.layer == Layer::Body && self.rows.is_empty());
    }

    /// The paragraph about to be read is the first on its page.
    pub fn begin_page(&mut self) {
        if self.layer == Layer::Body && self.rows.is_empty() {
            (self.page, self.page_top) = (self.page.saturating_add(1), self.depth);
        }
    }

    pub fn picture(&mut self, height: f32) {
        if self.layer == Layer::Body {
            self.open.pictures = self.open.pictures.max(height);
        }
    }

    /// A page may begin here, or may not.
    pub fn lose_page_top(&mut self) {
        self.page_top = [self.depth[0], f64::NEG_INFINITY];
    }

    /// Word noted that a page began here when it last laid the file out.
    pub fn noted_page_break(&mut self) {
        if self.open.characters == 0 { self.begin_page() } else { self.page_break() }
    }

    pub fn float(&mut self, float: Float) {
        if float.effect == Effect::PushesAside && !is_in_side_margin(&float, &self.sheet) {
            self.open.pushed += float.height;
        }
        if self.floats.len() <= limits::SHAPES {
            self.floats.push((self.paragraphs.len(), float, self.sheet));
        }
    }

    /// A row's cells stand side by side, so each begins at the row's top.
    pub fn begin_cell(&mut self, is_first: bool) {
        if self.layer != Layer::Body {
            return;
        }
        if is_first {
            self.rows.push((self.depth, self.depth));
        } else if let Some((top, bottom)) = self.rows.last_mut() {
            *bottom = lower(*bottom, self.depth);
            self.depth = *top;
        }
    }

    pub fn end_row(&mut self) {
        if self.layer == Layer::Body
            && let Some((_, bottom)) = self.rows.pop()
        {
            self.depth = lower(bottom, self.depth);
        }
    }

    pub fn end_paragraph(&mut self, spacing: Spacing) {
        if self.layer != Layer::Body {
            return;
        }
        let open = std::mem::take(&mut self.open);
        let in_table = !self.rows.is_empty();
        // Word may overlap one paragraph's space after with the next one's space before.
        let before = [0.0, spacing.before];
        let after = [if spacing.may_close_up { 0.0 } else { spacing.after.max(spacing.before) }, spacing.after];
        let top = self.depth;
        let text_top: Depth = std::array::from_fn(|way| top[way] + f64::from(before[way]));
        let text_bottom: Depth =
            std::array::from_fn(|way| text_top[way] + f64::from(self.height(&open, spacing, in_table, way)));
        self.depth = std::array::from_fn(|way| text_bottom[way] + f64::from(after[way]));
        let (first_page, page_top) = (self.page, self.page_top);
        if open.page_breaks > 0 {
            self.page = self.page.saturating_add(open.page_breaks);
            self.page_top = [self.depth[0], top[1]];
        }
        let last_page = self.page;
        self.paragraphs.push(Measured { top, text_top, text_bottom, in_table, first_page, last_page, page_top });
    }

    fn height(&self, open: &Open, spacing: Spacing, in_table: bool, way: usize) -> f32 {
        let size = if open.characters > 0 { open.size } else { spacing.size };
        let share = if in_table { CELL_WIDTH[way] } else { 1.0 / f32::from(self.sheet.columns.max(1)) };
        let measure = (self.sheet.width - self.sheet.left - self.sheet.right) * share - spacing.indent;
        let wrapped = (open.characters as f32 * size * CHARACTER_WIDTH[way] / measure.max(size).max(1.0)).ceil();
        let broken = open.line_breaks as f32;
        let lines = [wrapped.max(broken + 1.0), wrapped.max(1.0) + broken][way];
        let single = size * LINE_HEIGHT[way];
        let line = match spacing.leading {
            Leading::Single => single,
            Leading::Times(times) => single * times,
            Leading::AtLeast(least) => single.max(least),
            Leading::Exactly(exact) => exact,
        };
        lines * line + (open.pictures - line).max(0.0) + [0.0, open.pushed][way]
    }

    /// What the shapes may do to each paragraph. Empty if they do nothing.
    pub fn reaches(&mut self) -> Result<Vec<Reach>, Error> {
        if self.floats.len() > limits::SHAPES {
            return Err(Error::TooComplex);
        }
        if self.floats.iter().all(|(_, float, _)| matches!(float.effect, Effect::None | Effect::PushesAside)) {
            return Ok(Vec::new());
        }
        // The last paragraph may have no closing mark.
        self.layer = Layer::Body;
        self.end_paragraph(Spacing::default());
        let mut reaches = vec![Reach::default(); self.paragraphs.len()];
        let mut under_bare_shape = vec![false; reaches.len()];
        for (anchor, float, sheet) in &self.floats {
            let Some(band) = self.band(*anchor, float, sheet) else { continue };
            for index in self.within(*anchor, band) {
                let reach = &mut reaches[index];
                match float.effect {
                    Effect::None | Effect::PushesAside => {}
                    Effect::LiesBehind(ground) if reach.grounds.contains(&ground) => {}
                    Effect::LiesBehind(ground) if reach.grounds.len() < MOST_GROUNDS => reach.grounds.push(ground),
                    Effect::Covers | Effect::LiesBehind(_) => reach.body = true,
                }
                under_bare_shape[index] |= float.effect == Effect::Covers && !float.has_words;
            }
            if float.effect == Effect::Covers && self.may_lie_on_notes(*anchor, band) {
                let page = f64::from(sheet.height);
                self.within(*anchor, (-page, band.1)).into_iter().for_each(|index| reaches[index].notes = true);
            }
            under_bare_shape[*anchor] |= float.effect == Effect::Covers && !float.has_words;
        }
        for (anchor, float, sheet) in self.floats.iter().filter(|(_, float, _)| float.has_words) {
            let near = self.band(*anchor, float, sheet).map(|band| self.within(*anchor, band)).unwrap_or_default();
            reaches[*anchor].text_boxes |= near.into_iter().chain([*anchor]).any(|index| under_bare_shape[index]);
        }
        Ok(reaches)
    }

    /// How far below the top of its anchor a shape may begin and end. `None` if it keeps clear of the text.
    fn band(&self, anchor: usize, float: &Float, sheet: &Sheet) -> Option<(f64, f64)> {
        let paragraph = &self.paragraphs[anchor];
        if float.height <= GRAZE || float.width <= GRAZE || (!paragraph.in_table && is_in_side_margin(float, sheet)) {
            return None;
        }
        let body = f64::from(sheet.height - sheet.top - sheet.bottom);
        let height = f64::from(float.height);
        let (origin, offset) = match float.top {
            Some((Origin::Page, offset)) => (Origin::Margin, f64::from(offset - sheet.top)),
            Some((origin, offset)) => (origin, f64::from(offset)),
            None => return Some(whole_page(body, sheet)),
        };
        if origin == Origin::Margin && (offset + height <= f64::from(GRAZE) || offset >= body) {
            return None;
        }
        if sheet.columns > 1 {
            return Some(whole_page(body, sheet));
        }
        let (least, most) = match origin {
            Origin::Paragraph => (0.0, paragraph.text_top[1] - paragraph.top[1]),
            Origin::Line => (0.0, (paragraph.text_bottom[1] - paragraph.top[1] - 2.0 * f64::from(GRAZE)).max(0.0)),
            Origin::Page | Origin::Margin => {
                let [nearest, furthest] = [0, 1].map(|way| (paragraph.top[way] - paragraph.page_top[way]).max(0.0));
                // Unless it surely fits on the last page known to have begun, the anchor may be anywhere on its own.
                let is_placed = furthest < body && paragraph.first_page == paragraph.last_page;
                let own_height = paragraph.text_bottom[1] - paragraph.top[1];
                if is_placed { (-furthest.max(nearest), -nearest.min(furthest)) } else { (-body, own_height) }
            }
        };
        let graze = f64::from(GRAZE).min(height / 2.0);
        Some((least + offset + graze, most + offset + height - graze))
    }

    /// The paragraphs on the anchor's page that may lie in a band.
    fn within(&self, anchor: usize, (top, bottom): (f64, f64)) -> Vec<usize> {
        let from = &self.paragraphs[anchor];
        let mut found = Vec::new();
        for (index, other) in self.paragraphs.iter().enumerate().skip(anchor.saturating_sub(NEARBY)).take(2 * NEARBY) {
            let begins = (other.text_top[0] - from.top[0]).min(other.text_top[1] - from.top[1]);
            let ends = (other.text_bottom[0] - from.top[0]).max(other.text_bottom[1] - from.top[1]);
            let shares_page = other.first_page <= from.last_page && from.first_page <= other.last_page;
            if shares_page && begins <= bottom && top <= ends {
                found.push(index);
            }
        }
        found
    }

    /// A shape drawn on a footnote is anchored in the body, and reaches below its paragraph.
    fn may_lie_on_notes(&self, anchor: usize, (_, bottom): (f64, f64)) -> bool {
        let paragraph = &self.paragraphs[anchor];
        bottom > paragraph.text_bottom[0] - paragraph.top[0] + 2.0 * f64::from(GRAZE)
    }
}

fn whole_page(body: f64, sheet: &Sheet) -> (f64, f64) {
    let length = body * f64::from(sheet.columns.max(1));
    (-length, length)
}

fn is_in_side_margin(float: &Float, sheet: &Sheet) -> bool {
    let left = match float.left {
        Some((Origin::Page, offset)) => offset,
        Some((Origin::Margin, offset)) => sheet.left + offset,
        Some((Origin::Paragraph, offset)) if sheet.columns <= 1 => sheet.left + offset,
        _ => return false,
    };
    left + float.width <= sheet.left + GRAZE || left >= sheet.width - sheet.right - GRAZE
}

fn lower(one: Depth, other: Depth) -> Depth {
    [one[0].max(other[0]), one[1].max(other[1])]
}
