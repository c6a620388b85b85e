//! Word's formatting: direct, then by style, then by the style that it is based on, then the defaults.

use std::collections::HashMap;

use roxmltree::Node;

use super::package::Xml;
use super::paint::{Ink, Theme, highlight};
use super::table_style::TableStyle;
use crate::builder::{Case, Pen, Sight};
use crate::colour::{Rgb, Shading};
use crate::model::{Align, Position, Shape, Style};
use crate::read::length::{from_twips, indent_from_twips, is_inset};
use crate::survey::{Leading, Spacing};
use crate::symbols::SymbolFont;

/// Ends a ring of styles based on each other.
const LONGEST_CHAIN: usize = 32;
/// The size of type that no style gives one, in half points.
const USUAL_SIZE: u32 = 20;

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
    capitals: Option<bool>,
    /// For the first 128 characters, and for the rest.
    fonts: [Option<Option<SymbolFont>>; 2],
    ink: Option<Ink>,
    highlight: Option<Option<Rgb>>,
    run_shading: Option<Shading>,
    paragraph_shading: Option<Shading>,
    before: Option<f32>,
    after: Option<f32>,
    leading: Option<Leading>,
    closes_up: Option<bool>,
    pub starts_page: Option<bool>,
    pub is_drop_cap: Option<bool>,
}

impl<'a> Format<'a> {
    pub fn of(paragraph: Option<Node<'a, 'a>>, run: Option<Node<'a, 'a>>, theme: &Theme) -> Self {
        let numbering = paragraph.and_then(|p| p.child("numPr"));
        let indent = paragraph.and_then(|p| p.child("ind")).and_then(|ind| ind.get("left").or(ind.get("start")));
        let switch = |name| run?.switch(name);
        let spacing = paragraph.and_then(|p| p.child("spacing"));
        let space = |name| Some(from_twips(spacing?.get(name)?.parse().ok()?));
        let fonts = run.and_then(|r| r.child("rFonts"));
        let font = |name, themed| Some(SymbolFont::named(fonts?.get(themed).or(fonts?.get(name))?));
        let frame = paragraph.and_then(|p| p.child("framePr"));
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
            capitals: switch("caps"),
            fonts: [font("ascii", "asciiTheme"), font("hAnsi", "hAnsiTheme")],
            ink: run.and_then(|r| theme.ink(r)),
            highlight: run.and_then(|r| r.value("highlight")).map(highlight),
            run_shading: theme.shading(run),
            paragraph_shading: theme.shading(paragraph),
            before: space("before"),
            after: space("after"),
            leading: space("line").map(|line| match spacing.and_then(|it| it.get("lineRule")) {
                Some("exact") => Leading::Exactly(line),
                Some("atLeast") => Leading::AtLeast(line),
                _ => Leading::of_twelve_points(line),
            }),
            closes_up: paragraph.and_then(|p| p.switch("contextualSpacing")),
            starts_page: paragraph.and_then(|p| p.switch("pageBreakBefore")),
            is_drop_cap: frame.and_then(|frame| frame.get("dropCap")).map(|kind| kind != "none"),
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
            capitals: self.capitals.or(base.capitals),
            fonts: [self.fonts[0].or(base.fonts[0]), self.fonts[1].or(base.fonts[1])],
            ink: self.ink.or(base.ink),
            highlight: self.highlight.or(base.highlight),
            run_shading: self.run_shading.or(base.run_shading),
            paragraph_shading: self.paragraph_shading.or(base.paragraph_shading),
            before: self.before.or(base.before),
            after: self.after.or(base.after),
            leading: self.leading.or(base.leading),
            closes_up: self.closes_up.or(base.closes_up),
            starts_page: self.starts_page.or(base.starts_page),
            is_drop_cap: self.is_drop_cap.or(base.is_drop_cap),
        }
    }

    /// Citelight sets tables in its own way, so a table's style counts only for what is seen and how much room it takes.
    pub fn for_table(self) -> Self {
        Self {
            list: None,
            outline: None,
            align: None,
            indent: None,
            bold: None,
            italic: None,
            underlined: None,
            ..self
        }
    }

    /// What the text in a shape inherits from the shape's style.
    pub fn inked(ink: Option<Rgb>) -> Self {
        Self { ink: ink.map(Ink::Colour), ..Self::default() }
    }

    pub fn has_vanished(&self) -> bool {
        self.vanish == Some(true)
    }

    /// Hidden text, or type of a point or less.
    pub fn is_gone(&self) -> bool {
        self.has_vanished() || self.half_points.is_some_and(|size| size <= 2)
    }

    /// How the run's words are written, given the colour of the cell, shape or page behind its paragraph.
    pub fn pen(&self, ground: Rgb) -> Pen {
        let paragraph = self.paragraph_shading.unwrap_or_default().over(ground);
        let shading = self.run_shading.unwrap_or_default().over(paragraph);
        let highlight = self.highlight.flatten();
        let ink = match self.ink {
            None | Some(Ink::Automatic) => None,
            Some(Ink::Colour(colour)) => Some(colour),
            Some(Ink::Clear) => Some(highlight.unwrap_or(shading)),
        };
        let pen = Pen {
            style: self.style(),
            sight: if self.is_gone() { Sight::Nothing } else { Sight::Words },
            case: if self.capitals == Some(true) { Case::Upper } else { Case::AsTyped },
            font: self.fonts[0].flatten(),
            size: self.size(),
            ..Pen::default()
        };
        pen.painted(ink, paragraph, shading, highlight)
    }

    pub fn font_for(&self, character: char) -> Option<SymbolFont> {
        let [low, high] = self.fonts;
        match character {
            _ if character.is_ascii() => low.flatten(),
            _ if crate::symbols::is_private(character) => high.flatten().or(low.flatten()),
            _ => high.flatten(),
        }
    }

    fn size(&self) -> f32 {
        self.half_points.unwrap_or(USUAL_SIZE) as f32 / 2.0
    }

    pub fn spacing(&self) -> Spacing {
        Spacing {
            size: self.size(),
            leading: self.leading.unwrap_or_default(),
            before: self.before.unwrap_or(0.0),
            after: self.after.unwrap_or(0.0),
            may_close_up: self.closes_up == Some(true),
            indent: from_twips(self.indent.unwrap_or(0)),
        }
    }

    fn style(&self) -> Style {
        Style {
            icon: false,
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
            is_inset: is_inset(from_twips(self.indent.unwrap_or(0))),
            ..Shape::default()
        }
    }
}

pub struct Styles<'a> {
    pub theme: Theme<'a>,
    resolved: HashMap<&'a str, Format<'a>>,
    tables: HashMap<&'a str, TableStyle<'a>>,
    usual_paragraph: Option<&'a str>,
    usual_character: Option<&'a str>,
    usual_table: Option<&'a str>,
    defaults: Format<'a>,
}

impl<'a> Styles<'a> {
    pub fn of(styles: Node<'a, 'a>, theme: Theme<'a>) -> Self {
        let by_id: HashMap<_, _> =
            styles.all("style").filter_map(|style| Some((style.get("styleId")?, style))).collect();
        let bases: HashMap<_, _> =
            by_id.iter().filter_map(|(id, style)| Some((*id, style.value("basedOn")?))).collect();
        let chain = |id| std::iter::successors(Some(id), |id| bases.get(id).copied()).take(LONGEST_CHAIN);
        let (mut formats, mut tables) = (HashMap::new(), HashMap::new());
        for (id, style) in &by_id {
            let mut format = Format::of(style.child("pPr"), style.child("rPr"), &theme);
            format.outline = format.outline.or((style.value("name") == Some("Title")).then_some(0));
            formats.insert(*id, format);
            if style.get("type") == Some("table") {
                tables.insert(*id, TableStyle::of(*style, &theme));
            }
        }
        let format =
            |id| chain(id).filter_map(|id| formats.get(id)).fold(Format::default(), |own, base| own.over(*base));
        let table =
            |id| chain(id).filter_map(|id| tables.get(id)).fold(TableStyle::default(), |own, base| own.over(base));
        let usual = |kind| {
            let is_usual = |style: &Node<'a, 'a>| {
                style.get("type") == Some(kind) && matches!(style.get("default"), Some("1" | "true" | "on"))
            };
            styles.all("style").find(is_usual)?.get("styleId")
        };
        let default = |outer, inner| styles.child("docDefaults")?.child(outer)?.child(inner);
        Self {
            resolved: formats.keys().map(|id| (*id, format(*id))).collect(),
            tables: tables.keys().map(|id| (*id, table(*id))).collect(),
            usual_paragraph: usual("paragraph"),
            usual_character: usual("character"),
            usual_table: usual("table"),
            defaults: Format::of(default("pPrDefault", "pPr"), default("rPrDefault", "rPr"), &theme),
            theme,
        }
    }

    pub fn named(&self, id: Option<&str>) -> Format<'a> {
        id.and_then(|id| self.resolved.get(id)).copied().unwrap_or_default()
    }

    pub fn table(&self, id: Option<&str>) -> Option<&TableStyle<'a>> {
        self.tables.get(id.or(self.usual_table)?)
    }

    /// `around` is what the table or shape that holds the paragraph gives to it.
    pub fn paragraph(&self, properties: Option<Node<'a, 'a>>, around: Format<'a>) -> Format<'a> {
        let style = properties.and_then(|p| p.value("pStyle")).or(self.usual_paragraph);
        Format::of(properties, None, &self.theme).over(self.named(style)).over(around).over(self.defaults)
    }

    pub fn run(&self, properties: Option<Node<'a, 'a>>, paragraph: Format<'a>) -> Format<'a> {
        let style = properties.and_then(|r| r.value("rStyle")).or(self.usual_character);
        Format::of(None, properties, &self.theme).over(self.named(style)).over(paragraph)
    }
}
