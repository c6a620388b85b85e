//! Shapes a paragraph and breaks it into lines.

use krilla::text::{GlyphId, KrillaGlyph};
use parley::{
    BaseDirection, BreakReason, Cluster, FontContext, FontFamily, IndentOptions, Layout, LayoutContext, Line,
    LineBreakContext, OverflowWrap, TextStyle,
};

use super::strip::{Rule, Run, Strip};
use super::{BODY, MARGIN, MEASURE, Type, fonts};
use crate::model::{Align, Paragraph, Position, Style, WIDE_SPACE, is_hyphen};

/// One glyph for each character, so that the text reads back exactly.
const NO_LIGATURES: &str = r#""liga" off, "clig" off, "calt" off, "ccmp" off"#;
/// Between a hanging number and the body's edge, in points.
const NUMBER_GAP: f32 = 13.0;
/// The widest number that still leaves some paper to its left.
const NUMBER_ROOM: f32 = MARGIN - NUMBER_GAP - 24.0;
/// A line that would need its spaces widened by more than this many ems is left ragged.
const LOOSEST_SPACE: f32 = 0.55;
/// The size of raised and lowered type.
const SMALL: f32 = 0.66;
/// The square that stands for a small picture, in ems.
const ICON_SIDE: f32 = 0.4;

pub struct Setter {
    fonts: FontContext,
    context: LayoutContext<Style>,
}

impl Setter {
    pub fn new() -> Self {
        Self { fonts: fonts::context(), context: LayoutContext::new() }
    }

    /// A paragraph of the body, with its number in the margin.
    pub fn body(&mut self, paragraph: &Paragraph) -> Vec<Strip> {
        let size = match paragraph.shape.heading {
            Some(1) => 14.0,
            _ => BODY.size,
        };
        let face = Type { size, line_height: BODY.line_height * size / BODY.size, ..BODY };
        let Some(number) = &paragraph.number else { return self.lines(paragraph, face, MEASURE) };
        let number = self.shape(&Paragraph::plain(&format!("{number} ")), face, MEASURE);
        let line = number.get(0).filter(|_| number.width() <= NUMBER_ROOM && paragraph.shape.align == Align::Left);
        let Some(line) = line else { return self.unhung(paragraph, face, MEASURE) };
        let mut flush = paragraph.clone();
        flush.shape.indent = 0.0;
        let mut lines = self.lines(&flush, face, MEASURE);
        if let Some(first) = lines.first_mut() {
            let text = format!("{} ", paragraph.number.as_deref().unwrap_or_default());
            first.runs.splice(0..0, draw(&line, &text, face, -NUMBER_GAP - number.width(), 0.0).runs);
        }
        lines
    }

    /// A paragraph with its number, if any, at the head of its text.
    pub fn unhung(&mut self, paragraph: &Paragraph, face: Type, width: f32) -> Vec<Strip> {
        let mut paragraph = paragraph.clone();
        paragraph.unhang();
        self.lines(&paragraph, face, width)
    }

    pub fn lines(&mut self, paragraph: &Paragraph, face: Type, width: f32) -> Vec<Strip> {
        let shape = paragraph.shape;
        let indent = shape.indent.min(width / 4.0);
        let measure = width - indent - if indent > 0.0 { indent.min(crate::model::INDENT) } else { 0.0 };
        let layout = self.shape(paragraph, face, measure);
        let mut anchors = paragraph.anchors.clone();
        anchors.sort_by_key(|(offset, _)| *offset);
        let mut anchors = anchors.into_iter().peekable();
        let mut strips = Vec::new();
        for (index, line) in layout.lines().enumerate() {
            let metrics = line.metrics();
            let slack = measure - metrics.indent - (metrics.advance - metrics.hanging_advance);
            let words = paragraph.text.get(line.text_range()).unwrap_or_default().trim_end();
            let stretch = slack / words.matches([' ', '\u{a0}']).count().max(1) as f32;
            let is_full = line.break_reason() == BreakReason::Regular && shape.heading.is_none() && width == MEASURE;
            let (shift, stretch) = match shape.align {
                Align::Centre => (slack / 2.0, 0.0),
                Align::Right => (slack, 0.0),
                Align::Left => (0.0, if is_full && stretch <= LOOSEST_SPACE * face.size { stretch } else { 0.0 }),
            };
            let mut strip = draw(&line, &paragraph.text, face, indent + metrics.indent + shift, stretch);
            let after = layout.len() - index - 1;
            while let Some((_, anchor)) = anchors.next_if(|(offset, _)| after == 0 || *offset < line.text_range().end) {
                strip.anchors.push((0.0, anchor));
            }
            // No heading at the foot of a page, and no single line of a paragraph at either end of one.
            strip.keeps_with_next = shape.heading.is_some() || after == 1 || (index == 0 && after > 0);
            if index == 0 && !paragraph.follows_on {
                strip.gap = face.paragraph_gap * if shape.heading.is_some() { 2.0 } else { 1.0 };
            }
            strip.starts_page = index == 0 && paragraph.starts_page;
            strips.push(strip);
        }
        strips
    }

    fn shape(&mut self, paragraph: &Paragraph, face: Type, measure: f32) -> Layout<Style> {
        let text = &paragraph.text;
        let mut builder = self.context.style_run_builder(&mut self.fonts, text, 1.0, false);
        builder.set_base_direction(BaseDirection::Ltr);
        builder.set_line_break_override(Some(&may_break));
        let mut known: Vec<(Setting, u16)> = Vec::new();
        for (range, key) in style_runs(paragraph) {
            let index = known.iter().find(|(other, _)| *other == key).map(|(_, index)| *index).unwrap_or_else(|| {
                let Setting { style, font, may_split } = key;
                let index = builder.push_style(TextStyle {
                    font_family: FontFamily::named(font),
                    font_size: face.size * if style.position == Position::Baseline { 1.0 } else { SMALL },
                    font_features: NO_LIGATURES.into(),
                    overflow_wrap: if may_split { OverflowWrap::Anywhere } else { OverflowWrap::Normal },
                    brush: style,
                    ..TextStyle::default()
                });
                known.push((key, index));
                index
            });
            builder.push_style_run(index, range);
        }
        let mut layout = builder.build(text);
        layout.set_text_indent(paragraph.shape.first_line_indent.min(measure * 0.6), IndentOptions::default());
        layout.break_all_lines(Some(measure));
        layout
    }
}

/// Lines break at spaces only, and never so that one ends in a hyphen or parts "§" from its number.
fn may_break(pair: LineBreakContext) -> Option<bool> {
    let clings = pair.before_before.is_some_and(|last| is_hyphen(last) || matches!(last, '§' | '¶'));
    Some(matches!(pair.before, ' ' | WIDE_SPACE) && !clings)
}

/// How a stretch of text is shaped.
#[derive(Clone, Copy, PartialEq)]
struct Setting {
    style: Style,
    font: &'static str,
    /// Whether a word wider than the line may be split here: not next to a hyphen.
    may_split: bool,
}

fn style_runs(paragraph: &Paragraph) -> Vec<(std::ops::Range<usize>, Setting)> {
    let mut runs: Vec<(std::ops::Range<usize>, _)> = Vec::new();
    let (mut after_hyphen, mut hyphens) = (false, 0);
    for (offset, character) in paragraph.text.char_indices() {
        // A rule typed as a row of hyphens divides no word, and must wrap somewhere.
        hyphens = if is_hyphen(character) { hyphens + 1 } else { 0 };
        let style = paragraph.style_at(offset);
        let font = fonts::face_for(character, style.bold || paragraph.shape.heading.is_some(), style.italic);
        let may_split = hyphens > 3 || !(after_hyphen || hyphens > 0);
        let key = Setting { style, font: font.unwrap_or_default(), may_split };
        after_hyphen = hyphens > 0 || (after_hyphen && character.is_whitespace());
        let end = offset + character.len_utf8();
        match runs.last_mut() {
            Some((range, last)) if *last == key => range.end = end,
            _ => runs.push((offset..end, key)),
        }
    }
    runs
}

fn draw(line: &Line<Style>, text: &str, face: Type, mut left: f32, stretch: f32) -> Strip {
    let mut strip = Strip { height: face.line_height, ..Strip::default() };
    let line_baseline = (face.line_height + face.size) / 2.0 - 0.22 * face.size;
    for run in line.runs() {
        let mut clusters = Vec::with_capacity(run.len());
        clusters.extend(run.visual_clusters());
        for alike in clusters.chunk_by(|a, b| a.style().brush == b.style().brush) {
            let style = alike.first().map(|cluster| cluster.style().brush).unwrap_or_default();
            let size = run.font_size();
            let baseline = match style.position {
                Position::Baseline => line_baseline,
                Position::Raised => line_baseline - 0.36 * face.size,
                Position::Lowered => line_baseline + 0.14 * face.size,
            };
            let (spelled, glyphs) = (String::with_capacity(alike.len()), Vec::with_capacity(alike.len()));
            let mut drawn = Run { left, baseline, font: run.font().data.id(), size, text: spelled, glyphs };
            for cluster in alike {
                left += add_glyphs(&mut drawn, cluster, text, stretch);
            }
            if style.icon {
                let side = ICON_SIDE * size;
                let left = (drawn.left + left - side) / 2.0;
                strip.rules.push(Rule { left, top: baseline - 1.2 * side, width: side, height: side });
                continue;
            }
            for (_, rise) in [(style.underlined, -0.13), (style.struck, 0.27)].into_iter().filter(|(ruled, _)| *ruled) {
                strip.rules.push(Rule::line(drawn.left, baseline - rise * size, left - drawn.left));
            }
            strip.runs.push(drawn);
        }
    }
    strip
}

/// Adds a character with its accents to the run, and returns its width.
fn add_glyphs(run: &mut Run, cluster: &Cluster<Style>, text: &str, stretch: f32) -> f32 {
    let characters = text.get(cluster.text_range()).unwrap_or_default();
    let is_space = characters.chars().all(char::is_whitespace);
    let extra = if cluster.is_space_or_nbsp() { stretch } else { 0.0 };
    let start = run.text.len();
    // Spaces of every kind may share a glyph, and a glyph can read back as one character only.
    run.text.push_str(if is_space { " " } else { characters });
    if cluster.is_ligature_continuation()
        && let Some(ligature) = run.glyphs.last_mut()
    {
        ligature.text_range.end = run.text.len();
    }
    let one_each = characters.len() > 1 && !is_space && cluster.glyphs().count() == characters.chars().count();
    let mut own_ranges = characters.char_indices().map(|(at, character)| start + at..start + at + character.len_utf8());
    let mut width = 0.0;
    for glyph in cluster.glyphs() {
        let range = own_ranges.next().filter(|_| one_each).unwrap_or(start..run.text.len());
        let [advance, x, y] = [glyph.advance + extra, glyph.x, -glyph.y].map(|length| length / run.size);
        run.glyphs.push(KrillaGlyph::new(GlyphId::new(glyph.id), advance, x, y, 0.0, range, None));
        width += glyph.advance + extra;
    }
    width
}
