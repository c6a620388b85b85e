//! Which annotations are part of the source, and which are somebody's own marks.
//!
//! Fields, and words typed into a line, are read as text. Stamps, strike-outs and redaction marks are drawn. Comments
//! and highlights are left out, since they may be privileged, unless leaving one out would change what the words say.

use locate::{Glyph, Rect, Turn};

use super::canvas::Grey;
use super::pdfium::{Annotation, Overlay, Pdf, PdfPage, Subtype};
use super::sheet::{Scene, band};
use super::sight::{CONTRAST, PIXELS_PER_POINT};
use crate::Error;

/// Typed words this many ems from the printed ones are in their line.
const REACH: f32 = 3.0;
/// A box with more words than this over the text is a comment. One with fewer is a correction or a label.
const LONGEST_CORRECTION: usize = 2;
/// The side of a square of pixels about the size of a letter.
const TILE: usize = 10;

#[derive(Default)]
pub(super) struct Markup {
    /// The fields and the typed words that are read.
    pub overlay: Option<Overlay>,
    /// Where the other annotations that stay are drawn.
    pub drawn: Vec<Rect>,
    pub struck: Vec<Rect>,
    pub marked: Vec<Rect>,
    /// Where typed or handwritten comments were left out.
    pub comments: Vec<Rect>,
    pub left_out: bool,
}

pub(super) fn settle(pdf: &Pdf, page: &mut PdfPage) -> Result<Markup, Error> {
    let (annotations, mut markup) = (page.annotations(), Markup::default());
    if annotations.is_empty() {
        return Ok(markup);
    }
    pdf.draw_up_fields(page, &annotations)?;
    let print = Print::of(page);
    let (mut read, mut own) = (Vec::new(), Vec::new());
    for annotation in &annotations {
        match annotation.subtype {
            Subtype::Field if !annotation.layered => read.push(annotation),
            Subtype::FreeText
                if !annotation.layered && is_set_in_line(annotation, print.area(annotation), &print.glyphs) =>
            {
                read.push(annotation)
            }
            Subtype::Shape
                if fills_gap(annotation, print.area(annotation), &print.glyphs)
                    || strikes(print.area(annotation), &print.glyphs) =>
            {
                markup.drawn.push(annotation.area);
            }
            Subtype::FreeText | Subtype::Shape | Subtype::Remark => own.push(annotation),
            Subtype::StrikeOut => markup.struck.extend(&annotation.parts),
            Subtype::Redact => {
                markup.marked.extend(&annotation.parts);
                markup.drawn.push(annotation.area);
            }
            Subtype::Field | Subtype::Other => markup.drawn.push(annotation.area),
        }
    }
    own.iter().for_each(|annotation| page.show(annotation, false));
    let is_correction = |it: &Annotation| {
        it.subtype == Subtype::FreeText && (1..=LONGEST_CORRECTION).contains(&it.contents.split_whitespace().count())
    };
    let mut undecided = Vec::new();
    for annotation in own {
        match is_correction(annotation) && !annotation.layered && hides_print(page, annotation)? {
            true => read.push(annotation),
            false => undecided.push(annotation),
        }
    }
    // The fields go in first, since a mark may hide their words too.
    markup.overlay = lay(pdf, page, &read)?;
    let mut covers = Vec::new();
    for annotation in undecided {
        let hides = hides_print(page, annotation)?;
        if hides {
            covers.push(annotation);
            markup.drawn.push(annotation.area);
        } else if annotation.subtype != Subtype::Remark {
            markup.comments.push(annotation.area);
        }
        markup.left_out |= !hides || annotation.subtype == Subtype::FreeText;
    }
    for cover in covers {
        if cover.subtype == Subtype::FreeText {
            let [left, bottom, right, top] = cover.edges;
            page.set_appearance(cover, &format!("0.75 g {left} {bottom} {} {} re f", right - left, top - bottom))?;
        }
        page.show(cover, true);
    }
    Ok(markup)
}

fn lay(pdf: &Pdf, page: &mut PdfPage, read: &[&Annotation]) -> Result<Option<Overlay>, Error> {
    if read.is_empty() {
        return Ok(None);
    }
    for annotation in read {
        if annotation.subtype == Subtype::FreeText && !annotation.has_appearance {
            page.set_appearance(annotation, &written_out(annotation))?;
        }
        page.show(annotation, false);
    }
    let overlay = pdf.overlay(page.number, read)?;
    page.lay(&overlay)?;
    Ok(Some(overlay))
}

/// An appearance for typed words that have none. PDFium sets a font that it cannot find in Helvetica.
fn written_out(annotation: &Annotation) -> String {
    let [left, bottom, right, top] = annotation.edges;
    let codes = annotation.contents.chars().map(|ch| u8::try_from(ch).unwrap_or(b'?').max(b' '));
    let hex: String = codes.map(|code| format!("{code:02x}")).collect();
    let size = (0.7 * (top - bottom)).min(11.0).min((right - left) / (0.35 * hex.len().max(1) as f32));
    format!("0 g BT /Helv {size} Tf {} {} Td <{hex}> Tj ET", left + 1.0, bottom.midpoint(top) - 0.3 * size)
}

/// A page's own glyphs, turned so that most of them read left to right.
struct Print {
    glyphs: Vec<Glyph>,
    turn: Turn,
    size: (f32, f32),
}

impl Print {
    fn of(page: &PdfPage) -> Self {
        let sheet = Scene::read(page).sheet;
        let (turn, size) = (sheet.turn(), page.size);
        let glyphs = sheet.glyphs.iter().filter(|glyph| glyph.turn == turn).map(|glyph| glyph.upright(size)).collect();
        Self { glyphs, turn, size }
    }

    fn area(&self, annotation: &Annotation) -> Rect {
        self.turn.upright_rect(annotation.area, self.size)
    }
}

/// The lines of print that an area reaches, each from left to right.
fn rows(glyphs: &[Glyph], area: Rect) -> Vec<Vec<&Glyph>> {
    let level = |glyph: &&Glyph| (area.top..area.bottom).contains(&(glyph.origin.1 - 0.3 * glyph.size));
    let mut level: Vec<&Glyph> = glyphs.iter().filter(level).collect();
    level.sort_by(|a, b| a.origin.1.total_cmp(&b.origin.1));
    let mut rows: Vec<_> = level.chunk_by(|a, b| b.origin.1 - a.origin.1 < 0.4 * a.size).map(<[_]>::to_vec).collect();
    rows.iter_mut().for_each(|row| row.sort_by(|a, b| a.ink.left.total_cmp(&b.ink.left)));
    rows
}

fn is_set_in_line(annotation: &Annotation, area: Rect, glyphs: &[Glyph]) -> bool {
    fills_gap(annotation, area, glyphs)
        || fills_blank(area, glyphs)
        || (annotation.prints && finishes_line(area, glyphs))
}

/// It stands between two words of a line, in a gap with room for what it says.
fn fills_gap(Annotation { contents, subtype, .. }: &Annotation, area: Rect, glyphs: &[Glyph]) -> bool {
    let letters = if *subtype == Subtype::FreeText { contents.chars().count() as f32 } else { 0.0 };
    let fills = |pair: &[&Glyph]| {
        let (from, to, em) = (pair[0].ink.right, pair[1].ink.left, pair[0].size);
        let shared = to.min(area.right) - from.max(area.left);
        to - from > 0.8 * em
            && shared > (0.5 * area.width()).min(0.8 * em)
            && (area.left - from).max(to - area.right) < REACH * em
            && area.height() < 3.2 * em
            && 0.35 * em * letters < to - from + em
            && (*subtype == Subtype::FreeText || area.width() < to - from + 2.0 * em)
    };
    rows(glyphs, area).iter().any(|row| row.windows(2).any(fills))
}

/// It stands on a run of underscores.
fn fills_blank(area: Rect, glyphs: &[Glyph]) -> bool {
    let under = glyphs.iter().filter(|glyph| glyph.ch == '_' && area.height() < 3.2 * glyph.size);
    under.filter(|glyph| area.contains(band(glyph, 0.0, 0.7).center())).count() >= 2
}

/// It goes on with a line that stops short in mid-sentence. After a full stop or in the margin it is a comment.
fn finishes_line(area: Rect, glyphs: &[Glyph]) -> bool {
    let margin = glyphs.iter().map(|glyph| glyph.ink.right).fold(0.0, f32::max);
    let stops_short = |last: &&Glyph| {
        let em = last.size;
        (last.ch.is_alphabetic() || matches!(last.ch, ':' | ',' | '$'))
            && (-0.5 * em..REACH * em).contains(&(area.left - last.ink.right))
            && area.height() < 2.2 * em
            && area.left + 3.0 * em < margin
    };
    rows(glyphs, area).iter().any(|row| row.last().is_some_and(stops_short))
}

/// It is a flat stroke through the middle of some letters.
fn strikes(area: Rect, glyphs: &[Glyph]) -> bool {
    let crossed = |glyph: &&Glyph| {
        let body = band(glyph, 0.12, 0.6);
        area.height() < 1.1 * glyph.size
            && area.contains((body.center().0, area.center().1))
            && body.contains((body.center().0, area.center().1))
    };
    glyphs.iter().filter(crossed).count() >= 2
}

/// Whether showing a hidden annotation wipes out most of the print in some place the size of a letter. Judged on the
/// pixels, so it holds for a scan too.
fn hides_print(page: &PdfPage, annotation: &Annotation) -> Result<bool, Error> {
    let area = annotation.area.intersection(page.whole());
    if area.is_empty() {
        return Ok(false);
    }
    let bare = Grey::draw(page, area, PIXELS_PER_POINT)?;
    page.show(annotation, true);
    let marked = Grey::draw(page, area, PIXELS_PER_POINT);
    page.show(annotation, false);
    let marked = marked?;
    let step = |canvas: &Grey, at: usize| canvas.pixels[at][0].abs_diff(canvas.pixels[at + 1][0]);
    let across = bare.width.div_ceil(TILE);
    // For each tile, its edges and how many of them are lost.
    let mut tiles = vec![(0, 0); across * bare.height.div_ceil(TILE)];
    for row in 0..bare.height {
        for column in 0..bare.width - 1 {
            let at = row * bare.width + column;
            if step(&bare, at) >= 3 * CONTRAST {
                let tile = &mut tiles[row / TILE * across + column / TILE];
                *tile = (tile.0 + 1, tile.1 + usize::from(step(&marked, at) < CONTRAST));
            }
        }
    }
    Ok(tiles.into_iter().any(|(edges, lost)| edges >= TILE && lost * 10 >= edges * 9))
}
