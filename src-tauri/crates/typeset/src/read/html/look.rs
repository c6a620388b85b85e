//! How an element looks, and above all whether a reader sees it.

use scraper::ElementRef;

use super::css::Declarations;
use crate::model::{Align, INDENT, Position, Shape, Style, is_dark};
use crate::numerals::Numeral;

#[rustfmt::skip]
pub const PROPERTIES: [&str; 33] = [
    "background", "background-color", "background-image", "clip", "clip-path", "color", "content-visibility",
    "display", "font", "font-size", "font-style", "font-weight", "height", "left", "list-style", "list-style-type",
    "margin-left", "max-height", "mso-hide", "opacity", "overflow", "overflow-y", "position", "right", "text-align",
    "text-decoration", "text-decoration-line", "text-indent", "top", "transform", "vertical-align", "visibility",
    "white-space",
];

/// `del` is a tracked deletion. The rest are never text on the page.
const UNSEEN: &str = "audio canvas datalist del head iframe noembed noframes noscript object rp script select style \
    svg template textarea title video";
const BLOCKS: &str = "address article aside blockquote body caption center dd details dialog div dl dt fieldset \
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th \
    tr ul";
/// Pushed this many pixels or ems to a side, text is off the screen.
const OFF_SCREEN: f32 = -900.0;
/// A background this thin, such as the grey behind code, leaves the paper much as it was.
const TINT: f32 = 0.3;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Display {
    #[default]
    Inline,
    Block,
    None,
}

#[derive(Clone, Copy, Default)]
pub enum Marker {
    #[default]
    Bullet,
    Counted(Numeral),
    None,
}

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub display: Display,
    pub style: Style,
    pub shape: Shape,
    pub keeps_lines: bool,
    pub marker: Marker,
    pub counts_down: bool,
    // Each of these hides text, and an element inside may undo it.
    pub(super) invisible: bool,
    pub(super) tiny: bool,
    pub(super) ink: Colour,
    pub(super) paper: Option<Colour>,
    /// The paper is a dark stroke within a line. A dark block is more often a banner, whose ink a missing sheet gives.
    pub(super) on_bar: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Unknown,
    Clear,
    Rgb(u8, u8, u8),
}

impl Look {
    pub fn is_seen(&self) -> bool {
        let blends_in = self.ink != Colour::Unknown && self.ink == self.paper.unwrap_or(Colour::Rgb(255, 255, 255));
        !(self.invisible || self.tiny || self.ink == Colour::Clear || (blends_in && !self.style.blacked_out))
    }

    /// The look of an element inside this one.
    pub fn within(mut self, element: ElementRef, css: &Declarations) -> Self {
        let outer_paper = self.paper;
        self.apply_tag(element);
        self.apply_css(css);
        if self.paper != outer_paper {
            self.on_bar = self.display == Display::Inline && self.paper.is_some_and(Colour::is_black);
        }
        self.style.blacked_out = self.on_bar && (self.ink == Colour::Unknown || self.ink.is_black());
        let name = element.value().name();
        // A page that hides the whole of itself counts on a script to show it again.
        if matches!(name, "html" | "body") {
            return Self { invisible: false, display: Display::Block, ..self };
        }
        let is_closed = name == "dialog" && element.attr("open").is_none();
        if is_among(name, UNSEEN) || element.attr("hidden").is_some() || is_closed || hides_all(css) {
            self.display = Display::None;
        }
        self
    }

    fn apply_tag(&mut self, element: ElementRef) {
        let name = element.value().name();
        self.display = if is_among(name, BLOCKS) { Display::Block } else { Display::Inline };
        match name {
            "b" | "strong" | "th" | "dt" => self.style.bold = true,
            "i" | "em" | "cite" => self.style.italic = true,
            "u" => self.style.underlined = true,
            "s" | "strike" => self.style.struck = true,
            "sup" => self.style.position = Position::Raised,
            "sub" => self.style.position = Position::Lowered,
            "pre" => self.keeps_lines = true,
            "center" | "caption" => self.shape.align = Align::Centre,
            "blockquote" | "dd" => self.shape.indent += INDENT,
            "table" => self.shape.align = Align::Left,
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => self.shape.heading = name.bytes().last().map(|n| n - b'0'),
            "ol" | "ul" => {
                let counted = element.attr("type").and_then(Marker::named).unwrap_or(Marker::Counted(Numeral::Decimal));
                self.marker = if name == "ol" { counted } else { Marker::Bullet };
                self.counts_down = element.attr("reversed").is_some();
                self.shape.level = self.shape.level.saturating_add(1);
            }
            _ => {}
        }
        if let Some(align) = element.attr("align").filter(|_| name != "table") {
            self.align(&align.to_lowercase());
        }
        if let Some(ink) = element.attr("color").or(element.attr("text")) {
            self.ink = Colour::parse(&ink.to_lowercase());
        }
        if let Some(paper) = element.attr("background").or(element.attr("bgcolor")) {
            self.paper = Some(Colour::parse(&paper.to_lowercase()));
        }
    }

    fn apply_css(&mut self, css: &Declarations) {
        // In a fixed order, so that a longhand property overrides its shorthand.
        for (property, value) in PROPERTIES.iter().filter_map(|name| Some((*name, &**css.get(name)?))) {
            let has = |word| is_among(word, value);
            match property {
                _ if value == "inherit" => {}
                "display" if value.starts_with("inline") || value == "contents" => self.display = Display::Inline,
                "display" => self.display = Display::Block,
                "visibility" => self.invisible = value != "visible",
                "color" => self.ink = Colour::parse(value),
                "background" | "background-color" | "background-image" => {
                    let paper = Colour::thicker_than(TINT, value);
                    self.paper = if paper == Colour::Clear || value == "none" { self.paper } else { Some(paper) };
                }
                "font" => self.tiny = value.starts_with("0 ") || value.starts_with("0px"),
                "font-size" => self.tiny = is_tiny(value, self.tiny),
                "font-style" => self.style.italic = value != "normal",
                "font-weight" => self.style.bold = value.starts_with("bold") || amount(value) >= Some(600.0),
                "text-decoration" | "text-decoration-line" => {
                    self.style.struck |= has("line-through");
                    self.style.underlined |= has("underline");
                }
                "vertical-align" if value == "super" => self.style.position = Position::Raised,
                "vertical-align" if value == "sub" => self.style.position = Position::Lowered,
                "text-align" => self.align(value),
                "white-space" => self.keeps_lines = value.starts_with("pre"),
                "list-style" | "list-style-type" => {
                    self.marker = value.split(' ').find_map(Marker::named).unwrap_or(self.marker);
                }
                _ => {}
            }
        }
    }

    fn align(&mut self, value: &str) {
        self.shape.align = match value {
            "center" => Align::Centre,
            "right" => Align::Right,
            _ => Align::Left,
        };
    }
}

pub fn is_prose(element: ElementRef) -> bool {
    element.value().name() == "del" || !is_among(element.value().name(), UNSEEN)
}

/// Whether the element is hidden in a way that nothing inside it can undo.
fn hides_all(css: &Declarations) -> bool {
    let value = |property| css.get(property).map_or("", |value| &**value);
    let at_most = |property, most| amount(value(property)).is_some_and(|amount| amount <= most);
    let is_placed = matches!(value("position"), "absolute" | "fixed" | "relative");
    let is_cropped = ["overflow", "overflow-y"].into_iter().any(|name| matches!(value(name), "hidden" | "clip"));
    let is_flat = |property| at_most(property, 0.0) || value(property) == "1px";
    value("display") == "none"
        || value("mso-hide") == "all"
        || value("content-visibility") == "hidden"
        || at_most("opacity", 0.05)
        || at_most("text-indent", OFF_SCREEN)
        || at_most("margin-left", OFF_SCREEN)
        || (is_placed && ["left", "top", "right"].into_iter().any(|side| at_most(side, OFF_SCREEN)))
        || (is_cropped && (is_flat("height") || is_flat("max-height")))
        || value("clip").strip_prefix("rect(").is_some_and(|edges| !edges.contains(|c| ('2'..='9').contains(&c)))
        || matches!(value("clip-path"), "inset(50%)" | "inset(100%)")
        || value("transform").contains("scale(0)")
}

fn is_tiny(size: &str, outer_is_tiny: bool) -> bool {
    let is_relative = size.ends_with('%') || (size.ends_with("em") && !size.ends_with("rem"));
    let is_in_dots = size.ends_with("px") || size.ends_with("pt");
    amount(size).is_some_and(|amount| amount <= if is_in_dots { 1.0 } else { 0.05 }) || (is_relative && outer_is_tiny)
}

/// The number that a value begins with.
fn amount(value: &str) -> Option<f32> {
    value.split(|character: char| !character.is_ascii_digit() && !"-.".contains(character)).next()?.parse().ok()
}

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

impl Marker {
    fn named(name: &str) -> Option<Self> {
        Some(match name {
            "1" | "decimal" => Self::Counted(Numeral::Decimal),
            "decimal-leading-zero" => Self::Counted(Numeral::TwoDigits),
            "a" | "lower-alpha" | "lower-latin" => Self::Counted(Numeral::LowerLetter),
            "A" | "upper-alpha" | "upper-latin" => Self::Counted(Numeral::UpperLetter),
            "i" | "lower-roman" => Self::Counted(Numeral::LowerRoman),
            "I" | "upper-roman" => Self::Counted(Numeral::UpperRoman),
            "disc" | "circle" | "square" => Self::Bullet,
            "none" => Self::None,
            _ => return None,
        })
    }

    pub fn write(self, value: i64) -> Option<String> {
        match self {
            Self::Bullet => Some("•".into()),
            Self::Counted(numeral) => Some(numeral.write(value) + "."),
            Self::None => None,
        }
    }
}

impl Colour {
    fn is_black(self) -> bool {
        matches!(self, Self::Rgb(red, green, blue) if is_dark([red, green, blue]))
    }

    fn parse(value: &str) -> Self {
        Self::thicker_than(0.05, value)
    }

    /// A colour of at most this opacity is clear.
    fn thicker_than(opacity: f32, value: &str) -> Self {
        let value = value.trim();
        let hex = cssparser::color::parse_hash_color(value.trim_start_matches('#').as_bytes());
        let named = cssparser::color::parse_named_color(value).map(|(red, green, blue)| (red, green, blue, 1.0));
        let function = || {
            let parts: Vec<_> = value.strip_prefix("rgb")?.split_once('(')?.1.split(',').filter_map(amount).collect();
            let &[red, green, blue] = parts.first_chunk()?;
            Some((red as u8, green as u8, blue as u8, parts.get(3).copied().unwrap_or(1.0)))
        };
        match hex.or(named).ok().or_else(function) {
            Some((.., alpha)) if alpha <= opacity => Self::Clear,
            Some((red, green, blue, _)) => Self::Rgb(red, green, blue),
            None if value == "transparent" => Self::Clear,
            None => Self::Unknown,
        }
    }
}
