//! Pictures, equations and shapes: where each stands, and what it may hide.

use std::collections::HashMap;

use super::Reader;
use super::tokens::{Token, Tokens};
use crate::builder::StandIn;
use crate::colour::Rgb;
use crate::read::length::from_twips;
use crate::survey::{Effect, Float, OPAQUE, Origin, Sheet, THICK_LINE};

const UNITS_PER_POINT: f32 = 12_700.0;
/// What a shape's fractions are counted in.
const WHOLE: f32 = 65_536.0;
/// The values of `shapeType` for a line and a straight connector.
const LINES: [i32; 2] = [20, 32];
/// The value of `\shpwr` for a shape that text does not flow round.
const NO_WRAP: i32 = 3;

impl Reader<'_> {
    pub(super) fn drawing(&mut self, word: &str) {
        let stand_in = match word {
            "background" => {
                self.page = background(&self.tokens).unwrap_or(self.page);
                None
            }
            "shpinst" => return self.shape(),
            "do" => {
                self.builder.survey.float(older_shape(&self.tokens));
                None
            }
            "pict" => {
                let (width, height) = picture_size(&self.tokens);
                self.builder.survey.picture(height.unwrap_or(0.0));
                StandIn::for_picture(width, height)
            }
            // An object's result is a picture of it, or its words.
            "object" if self.tokens.peek_group().any(|token| token == Token::Word("result", None)) => return,
            "object" => Some(StandIn::Picture),
            _ => Some(StandIn::Equation),
        };
        self.tokens.skip_group();
        if let Some(stand_in) = stand_in {
            self.stand_in(stand_in);
        }
    }

    fn shape(&mut self) {
        let shape = shape(&self.tokens);
        self.state.shape_fill = shape.fill.or(self.state.shape_fill);
        if shape.is_hidden || self.state.is_removed() {
            self.state.format("v", None);
        } else if !shape.is_inline {
            self.builder.survey.float(shape.float);
        } else if shape.float.has_words {
            self.stand_in(StandIn::TextBox);
        }
    }
}

/// The control words and named properties that open a group. Words and names do not clash.
#[derive(Default)]
struct Settings<'a>(HashMap<&'a [u8], i32>);

impl<'a> Settings<'a> {
    /// Reads up to the first control word among `ends`, which is the last one noted.
    fn of(tokens: &Tokens<'a>, ends: &[&str]) -> Self {
        let mut settings = Self::default();
        let (mut last_word, mut name) = ("", None);
        for token in tokens.peek_group() {
            match token {
                Token::Word(word, value) => {
                    settings.0.entry(word.as_bytes()).or_insert(value.unwrap_or(1));
                    last_word = word;
                    if ends.contains(&word) {
                        break;
                    }
                }
                Token::Text(text) if last_word == "sn" => name = name.or(Some(text.trim_ascii())),
                Token::Text(text) if last_word == "sv" => {
                    let value = str::from_utf8(text).ok().and_then(|text| text.trim().parse().ok());
                    settings.0.extend(name.take().zip(value));
                }
                Token::Close if last_word != "sn" => name = None,
                _ => {}
            }
        }
        settings
    }

    fn get(&self, name: &str) -> Option<i32> {
        self.0.get(name.as_bytes()).copied()
    }

    fn is_on(&self, name: &str) -> bool {
        self.get(name).is_some_and(|value| value != 0)
    }

    fn points(&self, name: &str) -> f32 {
        from_twips(self.get(name).unwrap_or(0))
    }

    /// A shape is filled with white unless it says otherwise.
    fn fill(&self) -> Option<Rgb> {
        let is_line = self.get("shapeType").is_some_and(|kind| LINES.contains(&kind));
        let is_faint = self.get("fillOpacity").is_some_and(|opacity| opacity as f32 / WHOLE < OPAQUE);
        if is_line || is_faint || self.get("fFilled") == Some(0) {
            return None;
        }
        let [red, green, blue, _] = self.get("fillColor").unwrap_or(-1).to_le_bytes();
        Some(Rgb([red, green, blue]))
    }
}

struct Shape {
    float: Float,
    fill: Option<Rgb>,
    is_inline: bool,
    is_hidden: bool,
}

fn shape(tokens: &Tokens) -> Shape {
    let settings = Settings::of(tokens, &["shptxt", "shp", "shpgrp"]);
    let origin = |property, page, margin| match settings.get(property) {
        Some(0) => Some(Origin::Margin),
        Some(1) => Some(Origin::Page),
        Some(3) => Some(Origin::Line),
        Some(4..) => None,
        None if settings.is_on(page) => Some(Origin::Page),
        None if settings.is_on(margin) => Some(Origin::Margin),
        _ => Some(Origin::Paragraph),
    };
    let (left, top) = (settings.points("shpleft"), settings.points("shptop"));
    let fill = settings.fill();
    let line =
        settings.get("lineWidth").filter(|_| settings.get("fLine") != Some(0)).unwrap_or(0) as f32 / UNITS_PER_POINT;
    let effect = if settings.get("shpwr").is_some_and(|wrap| wrap != NO_WRAP) {
        Effect::PushesAside
    } else if settings.is_on("shpfblwtxt") || settings.is_on("fBehindDocument") {
        fill.map_or(Effect::None, Effect::LiesBehind)
    } else if fill.is_some() || settings.is_on("pict") || line >= THICK_LINE {
        Effect::Covers
    } else {
        Effect::None
    };
    // A shape that is aligned takes no notice of its offset.
    let mut float = Float {
        left: origin("posrelh", "shpbxpage", "shpbxmargin").filter(|_| !settings.is_on("posh")).map(|it| (it, left)),
        top: origin("posrelv", "shpbypage", "shpbymargin").filter(|_| !settings.is_on("posv")).map(|it| (it, top)),
        width: (settings.points("shpright") - left).abs(),
        height: (settings.points("shpbottom") - top).abs(),
        effect,
        has_words: settings.is_on("shptxt"),
    };
    float.grow(line, line);
    float.turn(settings.get("rotation").unwrap_or(0) as f32 / WHOLE);
    Shape { float, fill, is_inline: settings.is_on("fPseudoInline"), is_hidden: settings.is_on("fHidden") }
}

/// A drawing object of Word 95, which is always in front of the text.
fn older_shape(tokens: &Tokens) -> Float {
    let settings = Settings::of(tokens, &[]);
    let origin = |page, margin| match (settings.is_on(page), settings.is_on(margin)) {
        (true, _) => Origin::Page,
        (_, true) => Origin::Margin,
        _ => Origin::Paragraph,
    };
    Float {
        left: Some((origin("dobxpage", "dobxmargin"), settings.points("dpx"))),
        top: Some((origin("dobypage", "dobymargin"), settings.points("dpy"))),
        width: settings.points("dpxsize"),
        height: settings.points("dpysize"),
        effect: if settings.is_on("dpfillpat") && !settings.is_on("dpline") { Effect::Covers } else { Effect::None },
        has_words: false,
    }
}

fn background(tokens: &Tokens) -> Option<Rgb> {
    Settings::of(tokens, &[]).fill()
}

/// In points, where the file says.
fn picture_size(tokens: &Tokens) -> (Option<f32>, Option<f32>) {
    let settings = Settings::of(tokens, &[]);
    let is_metafile = settings.is_on("wmetafile") || settings.is_on("emfblip");
    // A metafile's own size is in hundredths of a millimetre, and any other's in pixels.
    let unit = if is_metafile { 72.0 / 2540.0 } else { 0.75 };
    let size = |goal, own, scale| {
        let points = settings.get(goal).map(from_twips).or(settings.get(own).map(|size| size as f32 * unit));
        Some(points.filter(|points| *points > 0.0)? * settings.get(scale).unwrap_or(100) as f32 / 100.0)
    };
    (size("picwgoal", "picw", "picscalex"), size("pichgoal", "pich", "picscaley"))
}

/// Takes note of a control word if it gives the page's size, margins or columns.
pub fn measure_page(sheet: &mut Sheet, word: &str, amount: i32) {
    let points = from_twips(amount).abs();
    match word {
        "paperw" | "pgwsxn" => sheet.width = points,
        "paperh" | "pghsxn" => sheet.height = points,
        "margl" | "marglsxn" => sheet.left = points,
        "margr" | "margrsxn" => sheet.right = points,
        "margt" | "margtsxn" => sheet.top = points,
        "margb" | "margbsxn" => sheet.bottom = points,
        "cols" => sheet.columns = u8::try_from(amount).unwrap_or(u8::MAX),
        "sectd" => sheet.columns = 1,
        _ => {}
    }
}
