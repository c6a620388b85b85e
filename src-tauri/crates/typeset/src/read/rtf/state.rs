//! What an RTF group inherits and may change, and the tables that its control words refer to.

use std::collections::HashMap;

use encoding_rs::{Encoding, WINDOWS_1252};

use super::shading::Shade;
use crate::builder::{Case, Pen, Sight};
use crate::colour::Rgb;
use crate::model::{Align, Position, Shape, Style};
use crate::read::length::{from_twips, indent_from_twips, is_inset};
use crate::survey::{Leading, Spacing};
use crate::symbols::{self, SymbolFont};

/// The size of type that states none, in half points.
const USUAL_SIZE: i32 = 24;
const LONGEST_FONT_NAME: usize = 64;

/// Where a group's text goes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Destination {
    #[default]
    Body,
    /// A paragraph's automatic number, as the writer last showed it.
    Number,
    /// A field's instruction, an entry of its drop-down list, and the text that it shows until filled in.
    Instruction,
    Entry,
    DefaultText,
    Fonts,
    Colours,
    Info,
    Title,
    Created,
}

#[derive(Clone, Copy, Default)]
pub struct Characters {
    pub style: Style,
    pub font: Option<i32>,
    hidden: bool,
    deleted: bool,
    capitals: bool,
    half_points: Option<i32>,
    colour: Option<i32>,
    highlight: i32,
    /// Only some programs draw `\cb`, and they do not turn the type white on it.
    background: i32,
    shade: Shade,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub destination: Destination,
    pub characters: Characters,
    pub shape: Shape,
    pub in_table: bool,
    /// How many characters follow each `\u` for readers that lack Unicode. One, if unset.
    pub fallback_length: Option<usize>,
    pub paragraph: Paragraph,
    /// The fill of the shape whose text this is.
    pub shape_fill: Option<Rgb>,
}

/// What `\pard` resets, besides the shape.
#[derive(Clone, Copy, Default)]
pub struct Paragraph {
    shade: Shade,
    spacing: Spacing,
    line: i32,
    line_is_multiple: bool,
    /// It is in a table that is itself in a cell.
    pub is_nested: bool,
    pub is_drop_cap: bool,
}

impl State {
    /// Applies a control word if it is one of formatting.
    pub fn format(&mut self, word: &str, value: Option<i32>) {
        let (on, amount) = (value != Some(0), value.unwrap_or(0));
        let level = u8::try_from(amount).ok().filter(|level| *level < 9);
        let characters = &mut self.characters;
        match word {
            "plain" => *characters = Characters::default(),
            "b" => characters.style.bold = on,
            "i" => characters.style.italic = on,
            "ul" | "uld" | "uldb" | "ulw" | "ulth" => characters.style.underlined = on,
            "ulnone" => characters.style.underlined = false,
            "strike" | "striked" => characters.style.struck = on,
            "super" | "up" if on => characters.style.position = Position::Raised,
            "sub" | "dn" if on => characters.style.position = Position::Lowered,
            "nosupersub" | "super" | "up" | "sub" | "dn" => characters.style.position = Position::Baseline,
            "v" => characters.hidden = on,
            "deleted" | "mvf" => characters.deleted = on,
            "f" => characters.font = value,
            "caps" => characters.capitals = on,
            "fs" => characters.half_points = value.filter(|size| *size > 0),
            "cf" => characters.colour = value,
            "highlight" => characters.highlight = amount,
            "cb" => characters.background = amount,
            "chcbpat" => characters.shade.fill = amount,
            "chcfpat" => characters.shade.pattern = amount,
            "chshdng" => characters.shade.strength = amount,
            "uc" => self.fallback_length = amount.try_into().ok(),
            "pard" => (self.shape, self.in_table, self.paragraph) = Default::default(),
            "cbpat" => self.paragraph.shade.fill = amount,
            "cfpat" => self.paragraph.shade.pattern = amount,
            "shading" => self.paragraph.shade.strength = amount,
            "sb" => self.paragraph.spacing.before = from_twips(amount),
            "sa" => self.paragraph.spacing.after = from_twips(amount),
            "sl" => self.paragraph.line = amount,
            "slmult" => self.paragraph.line_is_multiple = on,
            "contextualspace" => self.paragraph.spacing.may_close_up = on,
            "dropcapli" | "dropcapt" => self.paragraph.is_drop_cap = on,
            "intbl" => self.in_table = true,
            "itap" => (self.in_table, self.paragraph.is_nested) = (on, amount > 1),
            "ql" | "qj" => self.shape.align = Align::Left,
            "qc" => self.shape.align = Align::Centre,
            "qr" => self.shape.align = Align::Right,
            "li" => {
                (self.shape.indent, self.paragraph.spacing.indent) = (indent_from_twips(amount), from_twips(amount));
                self.shape.is_inset = is_inset(from_twips(amount));
            }
            "ilvl" => self.shape.level = level.unwrap_or(0),
            "outlinelevel" => self.shape.heading = level.map(|level| level + 1),
            _ => {}
        }
    }

    pub fn is_removed(&self) -> bool {
        self.characters.hidden || self.characters.deleted
    }

    fn size(&self) -> f32 {
        self.characters.half_points.unwrap_or(USUAL_SIZE) as f32 / 2.0
    }

    /// How words are written now, given the colour of the cell, shape or page behind their paragraph.
    pub fn pen(&self, tables: &Tables, ground: Rgb) -> Pen {
        let characters = &self.characters;
        let paragraph = self.paragraph.shade.over(ground, tables);
        let shading = characters.shade.over(paragraph, tables);
        let highlight = tables.fill(characters.highlight).or(tables.fill(characters.background));
        let pen = Pen {
            style: characters.style,
            sight: if self.is_removed() || self.size() <= 1.0 { Sight::Nothing } else { Sight::Words },
            case: if characters.capitals { Case::Upper } else { Case::AsTyped },
            size: self.size(),
            ..Pen::default()
        };
        pen.painted(characters.colour.and_then(|index| tables.colour(index)), paragraph, shading, highlight)
    }

    pub fn spacing(&self) -> Spacing {
        let line = from_twips(self.paragraph.line);
        let leading = match self.paragraph.line {
            0 => Leading::Single,
            ..0 => Leading::Exactly(-line),
            _ if self.paragraph.line_is_multiple => Leading::of_twelve_points(line),
            _ => Leading::AtLeast(line),
        };
        Spacing { size: self.size(), leading, ..self.paragraph.spacing }
    }
}

#[derive(Default)]
struct Font {
    encoding: Option<&'static Encoding>,
    /// Its character set says that its bytes are not letters.
    is_symbolic: bool,
    name: String,
    named: Option<SymbolFont>,
    name_has_ended: bool,
}

#[derive(Default)]
pub struct Tables {
    code_page: Option<&'static Encoding>,
    usual_font: Option<i32>,
    fonts: HashMap<i32, Font>,
    /// An empty entry is no stated colour.
    colours: Vec<Option<Rgb>>,
    colour: Option<Rgb>,
}

impl Tables {
    /// Takes note of a control word if it belongs to a table or names the code page.
    pub fn define(&mut self, word: &str, value: Option<i32>, state: &State) {
        let amount = value.unwrap_or(0);
        match (word, state.characters.font) {
            ("ansicpg", _) => self.code_page = code_page(amount),
            ("mac", _) => self.code_page = Some(encoding_rs::MACINTOSH),
            ("deff", _) => self.usual_font = value,
            ("fcharset", Some(font)) if amount == 2 => self.fonts.entry(font).or_default().is_symbolic = true,
            ("fcharset" | "cpg", Some(font)) => {
                let font = self.fonts.entry(font).or_default();
                font.encoding = if word == "cpg" { code_page(amount) } else { character_set(amount) }.or(font.encoding);
            }
            ("red", _) => self.channel(0, amount),
            ("green", _) => self.channel(1, amount),
            ("blue", _) => self.channel(2, amount),
            _ => {}
        }
    }

    fn channel(&mut self, index: usize, amount: i32) {
        self.colour.get_or_insert(Rgb::BLACK).0[index] = amount.clamp(0, 255) as u8;
    }

    fn colour(&self, index: i32) -> Option<Rgb> {
        *self.colours.get(usize::try_from(index).ok()?)?
    }

    /// As a fill, colour 0 is none.
    pub fn fill(&self, index: i32) -> Option<Rgb> {
        self.colour(index).filter(|_| index != 0)
    }

    /// Each semicolon ends a colour.
    pub fn end_colours(&mut self, text: &str) {
        let room = usize::from(u16::MAX).saturating_sub(self.colours.len());
        self.colours.extend(text.matches(';').take(room).map(|_| self.colour.take()));
    }

    /// Takes the next piece of a font's name, which a semicolon ends.
    pub fn name_font(&mut self, text: &str, state: &State) {
        let Some(number) = state.characters.font else { return };
        let font = self.fonts.entry(number).or_default();
        if !font.name_has_ended && font.name.len() < LONGEST_FONT_NAME {
            font.name.extend(text.chars().take_while(|character| *character != ';').take(LONGEST_FONT_NAME));
            font.named = SymbolFont::named(&font.name);
            font.name_has_ended = text.contains(';');
        }
    }

    fn font(&self, state: &State) -> Option<&Font> {
        self.fonts.get(&state.characters.font.or(self.usual_font)?)
    }

    pub fn symbol_font(&self, state: &State) -> Option<SymbolFont> {
        let font = self.font(state)?;
        font.named.or(font.is_symbolic.then_some(SymbolFont::Other))
    }

    /// The characters drawn for some bytes and then some `\u` units.
    pub fn decode(&self, bytes: &[u8], units: &[u16], state: &State) -> String {
        let units = String::from_utf16_lossy(units);
        let symbol_font = self.symbol_font(state);
        let private = || bytes.iter().map(|byte| if *byte > b' ' { symbols::private(*byte) } else { ' ' });
        match (state.destination, symbol_font) {
            (Destination::Body, Some(font)) => {
                let shown = |character| if symbols::is_private(character) { font.shows(character) } else { character };
                private().chain(units.chars()).map(shown).collect()
            }
            // Whatever a list takes from a symbol font is a bullet.
            (Destination::Number, Some(_)) => private().chain(units.chars()).collect(),
            _ => {
                let own = self.font(state).and_then(|font| font.encoding);
                let encoding = own.filter(|_| state.destination != Destination::Colours).or(self.code_page);
                encoding.unwrap_or(WINDOWS_1252).decode_without_bom_handling(bytes).0.into_owned() + &units
            }
        }
    }
}

fn character_set(set: i32) -> Option<&'static Encoding> {
    code_page(match set {
        0 => 1252,
        77 => 10000,
        128 => 932,
        129 => 949,
        134 => 936,
        136 => 950,
        161 => 1253,
        162 => 1254,
        163 => 1258,
        177 => 1255,
        178 => 1256,
        186 => 1257,
        204 => 1251,
        222 => 874,
        238 => 1250,
        _ => return None,
    })
}

fn code_page(page: i32) -> Option<&'static Encoding> {
    match page {
        932 => Some(encoding_rs::SHIFT_JIS),
        936 => Some(encoding_rs::GBK),
        950 => Some(encoding_rs::BIG5),
        10000 => Some(encoding_rs::MACINTOSH),
        65001 => Some(encoding_rs::UTF_8),
        _ => Encoding::for_label(format!("windows-{page}").as_bytes()),
    }
}
