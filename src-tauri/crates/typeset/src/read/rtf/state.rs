//! What an RTF group inherits and may change, and the tables that its control words refer to.

use std::collections::HashMap;

use encoding_rs::{Encoding, WINDOWS_1252};

use crate::model::{Align, Position, Shape, Style, is_dark};
use crate::read::docx::indent_from_twips;

/// Where a group's text goes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Destination {
    #[default]
    Body,
    /// A paragraph's automatic number, as the writer last showed it.
    Number,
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
    tiny: bool,
    colour: i32,
    highlight: i32,
    fill: i32,
}

#[derive(Clone, Copy, Default)]
pub struct State {
    pub destination: Destination,
    pub characters: Characters,
    pub shape: Shape,
    pub in_table: bool,
    /// How many characters follow each `\u` for readers that lack Unicode. One, if unset.
    pub fallback_length: Option<usize>,
    shaded: bool,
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
            "fs" => characters.tiny = matches!(value, Some(1 | 2)),
            "cf" => characters.colour = amount,
            "highlight" => characters.highlight = amount,
            "cb" | "chcbpat" => characters.fill = amount,
            "uc" => self.fallback_length = amount.try_into().ok(),
            "pard" => (self.shape, self.in_table, self.shaded) = Default::default(),
            "cbpat" => self.shaded = on,
            "intbl" => self.in_table = true,
            "itap" => self.in_table = on,
            "ql" | "qj" => self.shape.align = Align::Left,
            "qc" => self.shape.align = Align::Centre,
            "qr" => self.shape.align = Align::Right,
            "li" => self.shape.indent = indent_from_twips(amount),
            "ilvl" => self.shape.level = level.unwrap_or(0),
            "outlinelevel" => self.shape.heading = level.map(|level| level + 1),
            _ => {}
        }
    }

    pub fn is_removed(&self) -> bool {
        self.characters.hidden || self.characters.deleted
    }

    /// Hidden, deleted, a point or less in size, or white on white.
    pub fn is_hidden(&self, tables: &Tables) -> bool {
        let Characters { colour, highlight, fill, tiny, .. } = self.characters;
        let on_colour = self.shaded || highlight != 0 || fill != 0 || self.in_table;
        self.is_removed() || tiny || (tables.colour(colour) == Some([255; 3]) && !on_colour)
    }

    /// Colour 0 is no stated colour. Such type turns white on a dark fill, but not under a highlight.
    pub fn is_blacked_out(&self, tables: &Tables) -> bool {
        let Characters { colour, highlight, fill, .. } = self.characters;
        let is_black = |index| index != 0 && tables.colour(index).is_some_and(is_dark);
        match highlight {
            0 => is_black(colour) && is_black(fill),
            _ => is_black(highlight) && (colour == 0 || is_black(colour)),
        }
    }
}

#[derive(Default)]
pub struct Tables {
    code_page: Option<&'static Encoding>,
    usual_font: Option<i32>,
    /// `None` is a symbol font, whose bytes are not letters.
    fonts: HashMap<i32, Option<&'static Encoding>>,
    colours: Vec<[i32; 3]>,
    colour: [i32; 3],
}

impl Tables {
    /// Takes note of a control word if it belongs to a table or names the code page.
    pub fn define(&mut self, word: &str, value: Option<i32>, state: &State) {
        let amount = value.unwrap_or(0);
        match (word, state.characters.font) {
            ("ansicpg", _) => self.code_page = code_page(amount),
            ("mac", _) => self.code_page = Some(encoding_rs::MACINTOSH),
            ("deff", _) => self.usual_font = value,
            ("fcharset", Some(font)) if amount == 2 => drop(self.fonts.insert(font, None)),
            ("fcharset", Some(font)) => self.fonts.extend(character_set(amount).map(|found| (font, Some(found)))),
            ("cpg", Some(font)) => self.fonts.extend(code_page(amount).map(|found| (font, Some(found)))),
            ("red", _) => self.colour[0] = amount,
            ("green", _) => self.colour[1] = amount,
            ("blue", _) => self.colour[2] = amount,
            _ => {}
        }
    }

    fn colour(&self, index: i32) -> Option<[i32; 3]> {
        self.colours.get(usize::try_from(index).ok()?).copied()
    }

    /// Each semicolon ends a colour.
    pub fn end_colours(&mut self, text: &str) {
        let room = usize::from(u16::MAX).saturating_sub(self.colours.len());
        self.colours.extend(text.matches(';').take(room).map(|_| std::mem::take(&mut self.colour)));
    }

    pub fn decode(&self, bytes: &[u8], state: &State) -> String {
        let font = state.characters.font.or(self.usual_font).and_then(|font| self.fonts.get(&font));
        let usual = Some(self.code_page.unwrap_or(WINDOWS_1252));
        match font.copied().filter(|_| state.destination != Destination::Colours).unwrap_or(usual) {
            Some(encoding) => encoding.decode_without_bom_handling(bytes).0.into_owned(),
            // Word keeps a symbol font's characters in the private-use area.
            None => bytes
                .iter()
                .map(|byte| char::from_u32(0xF000 + u32::from(*byte)).filter(|_| *byte > b' ').unwrap_or(' '))
                .collect(),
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
