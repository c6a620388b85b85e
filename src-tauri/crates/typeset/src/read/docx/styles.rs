//! Word's formatting: direct, then by style, then by the style that it is based on, then the defaults.

use std::collections::HashMap;

use roxmltree::Node;

use super::package::Xml;
use crate::model::{Align, INDENT, Position, Shape, Style, is_dark};

/// Ends a ring of styles based on each other.
const LONGEST_CHAIN: usize = 32;
/// Half an inch, in twentieths of a point.
const TWIPS_PER_INDENT: u16 = 720;

/// What one `pPr` and `rPr` say. What they leave out is inherited.
#[derive(Clone, Copy, Default)]
pub struct Format<'a> {
    pub list: Option<&'a str>,
    pub level: Option<usize>,
    outline: Option<u8>,
    align: Option<&'a str>,
    indent: Option<i32>,
    bold: Option<bool>,
    italic: Option<bool>,
    underlined: Option<bool>,
    struck: Option<bool>,
    position: Option<&'a str>,
    vanish: Option<bool>,
    half_points: Option<u32>,
    colour: Option<&'a str>,
    shaded: Option<bool>,
    fill: Option<&'a str>,
    highlight: Option<&'a str>,
}

impl<'a> Format<'a> {
    pub fn of(paragraph: Option<Node<'a, 'a>>, run: Option<Node<'a, 'a>>) -> Self {
        let numbering = paragraph.and_then(|p| p.child("numPr"));
        let indent = paragraph.and_then(|p| p.child("ind")).and_then(|ind| ind.get("left").or(ind.get("start")));
        let switch = |name| run?.switch(name);
        let fills = [paragraph, run].into_iter().flatten().filter_map(|format| format.child("shd")?.get("fill"));
        Self {
            list: numbering.and_then(|n| n.value("numId")),
            level: numbering.and_then(|n| n.number("ilvl")),
            outline: paragraph.and_then(|p| p.number("outlineLvl")),
            align: paragraph.and_then(|p| p.value("jc")),
            indent: indent.and_then(|twips| twips.parse().ok()),
            bold: switch("b"),
            italic: switch("i"),
            underlined: switch("u"),
            struck: switch("strike").max(switch("dstrike")),
            position: run.and_then(|r| r.value("vertAlign")),
            vanish: switch("vanish"),
            half_points: run.and_then(|r| r.number("sz")),
            colour: run.and_then(|r| r.value("color")),
            fill: fills.clone().next_back(),
            highlight: run.and_then(|r| r.value("highlight")),
            shaded: fills.map(|fill| fill != "auto" && !is_white(fill)).max().max(switch("highlight")),
        }
    }

    pub fn over(self, base: Self) -> Self {
        Self {
            list: self.list.or(base.list),
            level: self.level.or(base.level),
            outline: self.outline.or(base.outline),
            align: self.align.or(base.align),
            indent: self.indent.or(base.indent),
            bold: self.bold.or(base.bold),
            italic: self.italic.or(base.italic),
            underlined: self.underlined.or(base.underlined),
            struck: self.struck.or(base.struck),
            position: self.position.or(base.position),
            vanish: self.vanish.or(base.vanish),
            half_points: self.half_points.or(base.half_points),
            colour: self.colour.or(base.colour),
            shaded: self.shaded.max(base.shaded),
            fill: self.fill.or(base.fill),
            highlight: self.highlight.or(base.highlight),
        }
    }

    /// Hidden text, type of a point or less, and white on white.
    pub fn is_hidden(&self, on_colour: bool) -> bool {
        let blends_in = self.colour.is_some_and(is_white) && !on_colour && self.shaded != Some(true);
        self.vanish == Some(true) || self.half_points.is_some_and(|size| size <= 2) || blends_in
    }

    /// Word turns type of no stated colour white on a dark fill, but not under a highlight.
    fn is_blacked_out(&self) -> bool {
        let ink = self.colour.filter(|colour| *colour != "auto");
        match self.highlight.filter(|highlight| *highlight != "none") {
            Some(highlight) => highlight == "black" && ink.is_none_or(is_black),
            None => ink.is_some_and(is_black) && self.fill.is_some_and(is_black),
        }
    }

    pub fn style(&self) -> Style {
        Style {
            blacked_out: self.is_blacked_out(),
            bold: self.bold == Some(true),
            italic: self.italic == Some(true),
            underlined: self.underlined == Some(true),
            struck: self.struck == Some(true),
            position: match self.position {
                Some("superscript") => Position::Raised,
                Some("subscript") => Position::Lowered,
                _ => Position::Baseline,
            },
        }
    }

    pub fn shape(&self) -> Shape {
        Shape {
            // Level 9 is body text.
            heading: self.outline.filter(|level| *level < 9).map(|level| level + 1),
            align: match self.align {
                Some("center") => Align::Centre,
                Some("right" | "end") => Align::Right,
                _ => Align::Left,
            },
            indent: indent_from_twips(self.indent.unwrap_or(0)),
            ..Shape::default()
        }
    }
}

/// In whole steps, so that the body keeps one edge whatever small indents its styles have.
pub fn indent_from_twips(twips: i32) -> f32 {
    (twips.max(0) / i32::from(TWIPS_PER_INDENT)) as f32 * INDENT
}

fn is_black(colour: &str) -> bool {
    u32::from_str_radix(colour, 16).map(u32::to_be_bytes).is_ok_and(|[_, channels @ ..]| is_dark(channels))
}

fn is_white(colour: &str) -> bool {
    colour.eq_ignore_ascii_case("ffffff")
}

pub struct Styles<'a> {
    resolved: HashMap<&'a str, Format<'a>>,
    usual_paragraph: Option<&'a str>,
    defaults: Format<'a>,
}

impl<'a> Styles<'a> {
    pub fn of(styles: Node<'a, 'a>) -> Self {
        let read = |style: Node<'a, 'a>| {
            let mut format = Format::of(style.child("pPr"), style.child("rPr"));
            format.outline = format.outline.or((style.value("name") == Some("Title")).then_some(0));
            Some((style.get("styleId")?, (format, style.value("basedOn"))))
        };
        let own: HashMap<_, _> = styles.all("style").filter_map(read).collect();
        let resolve = |id| {
            let chain = std::iter::successors(own.get(id), |(_, base)| own.get((*base)?)).take(LONGEST_CHAIN);
            chain.fold(Format::default(), |format, (base, _)| format.over(*base))
        };
        let is_usual = |style: &Node<'a, 'a>| {
            style.get("type") == Some("paragraph") && matches!(style.get("default"), Some("1" | "true" | "on"))
        };
        let default = |outer, inner| styles.child("docDefaults")?.child(outer)?.child(inner);
        Self {
            resolved: own.keys().map(|id| (*id, resolve(*id))).collect(),
            usual_paragraph: styles.all("style").find(is_usual).and_then(|style| style.get("styleId")),
            defaults: Format::of(default("pPrDefault", "pPr"), default("rPrDefault", "rPr")),
        }
    }

    pub fn named(&self, id: Option<&str>) -> Format<'a> {
        id.and_then(|id| self.resolved.get(id)).copied().unwrap_or_default()
    }

    pub fn paragraph(&self, properties: Option<Node<'a, 'a>>) -> Format<'a> {
        let style = properties.and_then(|p| p.value("pStyle")).or(self.usual_paragraph);
        Format::of(properties, None).over(self.named(style)).over(self.defaults)
    }

    pub fn run(&self, properties: Option<Node<'a, 'a>>, paragraph: Format<'a>) -> Format<'a> {
        Format::of(None, properties).over(self.named(properties.and_then(|r| r.value("rStyle")))).over(paragraph)
    }
}
