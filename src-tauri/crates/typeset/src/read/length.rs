//! Lengths, in points.

use crate::model::INDENT;

const TWIPS_PER_POINT: f32 = 20.0;
/// Half an inch.
const TWIPS_PER_INDENT: i32 = 720;

pub fn from_twips(twips: i32) -> f32 {
    twips as f32 / TWIPS_PER_POINT
}

/// Whether a left indent of so many points is enough to set a quotation off.
pub fn is_inset(indent: f32) -> bool {
    indent >= 18.0
}

/// In whole steps, so that the body keeps one edge whatever small indents its styles have.
pub fn indent_from_twips(twips: i32) -> f32 {
    (twips.max(0) / TWIPS_PER_INDENT) as f32 * INDENT
}

/// A length as CSS writes it. A bare number counts pixels, and an em is taken as twelve points.
pub fn points(length: &str) -> Option<f32> {
    let length = length.trim();
    let number = length.trim_end_matches(|character: char| character.is_ascii_alphabetic());
    let unit = match length.strip_prefix(number)? {
        "" | "px" => 0.75,
        "pt" => 1.0,
        "em" | "rem" | "pc" => 12.0,
        "ch" | "ex" => 6.0,
        "in" => 72.0,
        "cm" => 72.0 / 2.54,
        "mm" => 72.0 / 25.4,
        _ => return None,
    };
    number.parse::<f32>().ok().map(|number| number * unit).filter(|points| points.is_finite())
}
