//! How an element looks, and above all whether a reader sees it.

use scraper::ElementRef;

use super::css::{Declarations, components};
use super::paint::Paint;
use crate::builder::{Case, Pen, Sight};
use crate::colour::Rgb;
use crate::model::{Align, INDENT, Position, Shape, Style};
use crate::numerals::Numeral;
use crate::read::length;
use crate::survey::{OPAQUE, THICK_LINE};
use crate::symbols::SymbolFont;

#[rustfmt::skip]
pub const PROPERTIES: [&str; 45] = [
    "background-clip", "background-color", "background-image", "bottom", "clip", "clip-path", "color", "content",
    "content-visibility", "counter-increment", "counter-reset", "counter-set", "display", "filter", "float", "font",
    "font-family", "font-size", "font-style", "font-weight", "height", "left", "list-style-type", "margin-left",
    "margin-top", "max-height", "mso-hide", "opacity", "overflow", "overflow-y", "position", "right", "text-align",
    "text-decoration-line", "text-decoration-thickness", "text-indent", "text-transform", "top", "transform",
    "vertical-align", "visibility", "white-space", "width", "z-index", "-webkit-text-fill-color",
];

/// Never text on the page, nor words that anyone has hidden.
const MACHINERY: &str = "datalist head noembed noframes noscript rp script style template title";
/// The last line has the elements of the Caselaw Access Project's opinions, which CourtListener passes on.
const BLOCKS: &str = "address article aside blockquote body caption center dd details dialog div dl dt fieldset \
    figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr legend li main nav ol p pre section summary table td th \
    tr ul attorneys author decisiondate docketnumber footnote headnotes judges opinion parties syllabus";
/// Pushed this many pixels or ems to a side, text is off the screen.
const OFF_SCREEN: f32 = -900.0;
/// Type blurred by this many points cannot be read.
const BLUR: f32 = 2.0;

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

#[derive(Clone, Copy)]
pub struct Look {
    pub display: Display,
    pub style: Style,
    pub shape: Shape,
    pub keeps_lines: bool,
    pub marker: Marker,
    pub counts_down: bool,
    case: Case,
    font: Option<SymbolFont>,
    // Each of these hides text, and an element inside may undo it.
    pub(super) invisible: bool,
    tiny: bool,
    /// Either is `None` where it is a picture, or is written in a way that Citelight cannot read.
    ink: Option<Paint>,
    ground: Option<Rgb>,
    /// The ground is a dark stroke within a line.
    on_stroke: bool,
    /// It is blurred, or its type and ground are one unknown colour.
    is_obscured: bool,
    /// The element itself has a background that nothing shows through.
    is_filled: bool,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            display: Display::Inline,
            style: Style::default(),
            shape: Shape::default(),
            keeps_lines: false,
            marker: Marker::Bullet,
            counts_down: false,
            case: Case::AsTyped,
            font: None,
            invisible: false,
            tiny: false,
            ink: Some(Paint(Rgb::BLACK, 1.0)),
            ground: Some(Rgb::WHITE),
            on_stroke: false,
            is_obscured: false,
            is_filled: false,
        }
    }
}

impl Look {
    fn sight(&self) -> Sight {
        match (self.ink, self.ground) {
            _ if self.tiny => Sight::Nothing,
            _ if self.invisible => Sight::Gap,
            _ if self.is_obscured => Sight::Bar,
            (Some(ink), Some(ground)) => Sight::of(ink.over(ground), ground),
            (Some(Paint(_, opacity)), None) if opacity <= 0.1 => Sight::Bar,
            (None, _) if self.on_stroke => Sight::Bar,
            _ => Sight::Words,
        }
    }

    pub fn is_seen(&self) -> bool {
        self.sight() == Sight::Words
    }

    pub fn pen(&self) -> Pen {
        let on_stroke = self.on_stroke && !self.invisible;
        Pen { style: self.style, sight: self.sight(), case: self.case, font: self.font, on_stroke, ..Pen::default() }
    }

    pub fn is_opaque_box(&self) -> bool {
        self.is_filled && !self.invisible && self.display != Display::None
    }

    /// A dark page whose type has no colour of its own takes that from a sheet in another file.
    pub fn allow_for_absent_sheet(&mut self) {
        if self.ink == Self::default().ink && self.sight() == Sight::Bar {
            self.ink = None;
        }
    }

    /// The look of an element inside this one.
    pub fn within(mut self, element: ElementRef, css: &Declarations) -> Self {
        self.apply_tag(element);
        self.apply_css(css);
        let margin = length::points(css.value("margin-left"));
        self.shape.is_inset |= element.value().name() == "p" && margin.is_some_and(length::is_inset);
        self.apply_paint(Some(element), css);
        let name = element.value().name();
        // A page that hides the whole of itself counts on a script to show it again.
        if matches!(name, "html" | "body") {
            return Self { invisible: false, display: Display::Block, ..self };
        }
        let is_closed = name == "dialog" && element.attr("open").is_none();
        // `del` is a tracked deletion.
        if name == "del" || !is_prose(element) || element.attr("hidden").is_some() || is_closed || hides_all(css) {
            self.display = Display::None;
        } else if is_drop_cap(element, css) {
            self.display = Display::Inline;
        }
        self
    }

    /// The look of what a style sheet adds before or after this element.
    pub fn generated(mut self, css: &Declarations) -> Self {
        self.display = Display::Inline;
        self.apply_css(css);
        self.apply_paint(None, css);
        if hides_all(css) {
            self.display = Display::None;
        }
        self
    }

    fn apply_paint(&mut self, element: Option<ElementRef>, css: &Declarations) {
        let attribute = |name| element?.attr(name);
        if let Some(ink) = attribute("color").or(attribute("text")).and_then(Paint::of_attribute) {
            self.ink = Some(ink);
        }
        // A gradient may be clipped to the letters, to colour them.
        let fills_letters = css.value("background-clip") == "text";
        for value in ["color", "-webkit-text-fill-color"].into_iter().filter_map(|property| css.get(property)) {
            match value {
                "inherit" | "unset" | "revert" => {}
                "initial" => self.ink = Self::default().ink,
                _ if fills_letters => self.ink = None,
                _ => self.ink = Paint::parse(value, self.ink),
            }
        }
        let is_one_colour =
            self.ink.is_none() && css.get("color").is_some_and(|it| it == css.value("background-color"));
        self.is_obscured |= obscures(css, self.style.struck) || (is_one_colour && !fills_letters);
        self.is_filled = false;
        if !fills_letters {
            self.apply_background(element, css);
        }
    }

    fn apply_background(&mut self, element: Option<ElementRef>, css: &Declarations) {
        let is_marked = element.is_some_and(|element| element.value().name() == "mark");
        let attribute = element.and_then(|element| element.attr("bgcolor")).or(is_marked.then_some("yellow"));
        let (colour, image) = (css.get("background-color"), css.value("background-image"));
        let colour_parts = components(colour.unwrap_or_default());
        let flat = components(image).into_iter().find_map(|part| Paint::of_flat_gradient(part, self.ink));
        let paint = match colour {
            Some(_) => colour_parts.iter().find_map(|part| Paint::parse(part, self.ink)),
            None => attribute.and_then(Paint::of_attribute),
        };
        let is_unknown = paint.is_none() && colour_parts.iter().any(|part| part.contains('('));
        let has_picture = image.contains("url(") || element.is_some_and(|element| element.attr("background").is_some());
        let is_varied = flat.is_none() && image.contains("gradient(");
        // A picture is never fetched, so a colour given with it is what shows.
        match flat.or(paint).filter(|paint| paint.1 > 0.0 && !is_varied) {
            Some(paint) => {
                let was_dark = self.ground.is_some_and(Rgb::is_dark);
                self.is_filled = paint.1 * amount(css.value("opacity")).unwrap_or(1.0) >= OPAQUE;
                self.ground = self.ground.or((paint.1 >= OPAQUE).then_some(paint.0)).map(|ground| paint.over(ground));
                self.on_stroke = self.display == Display::Inline && !was_dark && self.ground.is_some_and(Rgb::is_dark);
            }
            None if is_unknown || has_picture || is_varied => (self.ground, self.on_stroke) = (None, false),
            None => {}
        }
    }

    fn apply_tag(&mut self, element: ElementRef) {
        let name = element.value().name();
        self.display = if is_block(element) { Display::Block } else { Display::Inline };
        match name {
            "b" | "strong" | "th" | "dt" => self.style.bold = true,
            "i" | "em" | "cite" => self.style.italic = true,
            "u" => self.style.underlined = true,
            "s" | "strike" => self.style.struck = true,
            "sup" | "footnotemark" => self.style.position = Position::Raised,
            "sub" => self.style.position = Position::Lowered,
            "pre" => self.keeps_lines = true,
            "center" | "caption" => self.shape.align = Align::Centre,
            "blockquote" | "dd" => (self.shape.indent, self.shape.is_inset) = (self.shape.indent + INDENT, true),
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
        if let Some(face) = element.attr("face") {
            self.font = first_family(face);
        }
    }

    fn apply_css(&mut self, css: &Declarations) {
        // In a fixed order, so that a longhand property overrides its shorthand.
        for (property, value) in PROPERTIES.iter().filter_map(|name| Some((*name, css.get(name)?))) {
            let has = |word| is_among(word, value);
            match property {
                _ if value == "inherit" => {}
                "display" if value.starts_with("inline") || is_among(value, "contents initial unset") => {
                    self.display = Display::Inline
                }
                "display" => self.display = Display::Block,
                "visibility" if is_among(value, "hidden collapse") => self.invisible = true,
                "visibility" if is_among(value, "visible initial") => self.invisible = false,
                "font-family" => self.font = first_family(value),
                "text-transform" if has("uppercase") => self.case = Case::Upper,
                "text-transform" if has("lowercase") => self.case = Case::Lower,
                "text-transform" if has("capitalize") => self.case = Case::Capitalised,
                "text-transform" if is_among(value, "none initial") => self.case = Case::AsTyped,
                "font" => self.tiny = value.starts_with("0 ") || value.starts_with("0px"),
                "font-size" => self.tiny = is_tiny(value, self.tiny),
                "font-style" => self.style.italic = value != "normal",
                "font-weight" => self.style.bold = value.starts_with("bold") || amount(value) >= Some(600.0),
                "text-decoration-line" => {
                    self.style.struck |= has("line-through");
                    self.style.underlined |= has("underline");
                }
                "vertical-align" if value == "super" => self.style.position = Position::Raised,
                "vertical-align" if value == "sub" => self.style.position = Position::Lowered,
                "text-align" => self.align(value),
                "white-space" => self.keeps_lines = value.starts_with("pre"),
                "list-style-type" => {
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

/// Whether an element's text is the document's own: not a script or the like, nor a comment that Word saved with it.
pub fn is_prose(element: ElementRef) -> bool {
    let is_comment = element.value().classes().any(|class| matches!(class, "msocomanchor" | "msocomtxt"))
        || element.attr("style").is_some_and(|style| style.contains("mso-element:comment"));
    !is_comment && !is_among(element.value().name(), MACHINERY)
}

pub fn is_block(element: ElementRef) -> bool {
    is_among(element.value().name(), BLOCKS)
}

/// A letter floated to the left begins the word that follows it.
fn is_drop_cap(element: ElementRef, css: &Declarations) -> bool {
    if css.value("float") != "left" {
        return false;
    }
    let mut letters = element.text().flat_map(str::chars).filter(|character| character.is_alphanumeric());
    letters.next().is_some_and(char::is_uppercase) && letters.next().is_none()
}

fn first_family(families: &str) -> Option<SymbolFont> {
    SymbolFont::named(families.split(',').next()?)
}

/// Whether the type is blurred, or struck with a line as thick as itself.
fn obscures(css: &Declarations, is_struck: bool) -> bool {
    let blur = css.value("filter").split_once("blur(").and_then(|(_, rest)| length::points(rest.split(')').next()?));
    let line = components(css.value("text-decoration-thickness")).into_iter().find_map(length::points);
    blur.is_some_and(|blur| blur >= BLUR) || (is_struck && line.is_some_and(|line| line >= THICK_LINE))
}

/// Whether the element is hidden in a way that nothing inside it can undo.
fn hides_all(css: &Declarations) -> bool {
    let value = |property| css.value(property);
    let at_most = |property, most| amount(value(property)).is_some_and(|amount| amount <= most);
    let is_placed = matches!(value("position"), "absolute" | "fixed" | "relative");
    let is_cropped = ["overflow", "overflow-y"].into_iter().any(|name| matches!(value(name), "hidden" | "clip"));
    let is_flat = |property| at_most(property, 0.0) || value(property) == "1px";
    value("display") == "none"
        || value("mso-hide") == "all"
        || value("content-visibility") == "hidden"
        || at_most("opacity", 0.1)
        || at_most("text-indent", OFF_SCREEN)
        || at_most("margin-left", OFF_SCREEN)
        || (is_placed && ["left", "top", "right"].into_iter().any(|side| at_most(side, OFF_SCREEN)))
        || (is_cropped && (is_flat("height") || is_flat("max-height")))
        || value("clip").strip_prefix("rect(").is_some_and(|edges| !edges.contains(|c| ('2'..='9').contains(&c)))
        || matches!(value("clip-path"), "inset(50%)" | "inset(100%)")
        || (is_cropped && at_most("width", 0.0))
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
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "1" | "decimal" => Self::Counted(Numeral::Decimal),
            "decimal-leading-zero" => Self::Counted(Numeral::TwoDigits),
            "a" | "lower-alpha" | "lower-latin" => Self::Counted(Numeral::LowerLetter),
            "A" | "upper-alpha" | "upper-latin" => Self::Counted(Numeral::UpperLetter),
            "i" | "lower-roman" => Self::Counted(Numeral::LowerRoman),
            "I" | "upper-roman" => Self::Counted(Numeral::UpperRoman),
            "lower-greek" | "hebrew" | "armenian" | "georgian" => Self::Counted(Numeral::Unknown),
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
