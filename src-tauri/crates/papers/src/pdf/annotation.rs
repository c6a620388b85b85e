//! Highlights that every reader shows alike, and lists among its comments.

use locate::Rect;
use lopdf::{Dictionary, Object, Stream, dictionary};

use super::{Matrix, numbers, text};
use crate::look::HIGHLIGHT;

const PRINTS: i64 = 4;

/// Top left, top right, bottom left and bottom right, which is the order that readers expect.
pub type Corners = [(f32, f32); 4];

pub fn corners(area: Rect, [a, b, c, d, e, f]: Matrix) -> Corners {
    let Rect { left, top, right, bottom } = area;
    [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(x, y)| (a * x + c * y + e, b * x + d * y + f))
}

pub struct Highlight<'a> {
    /// In the page's own space, one for each line.
    pub lines: Vec<Corners>,
    pub author: &'a str,
    pub comment: &'a str,
}

impl Highlight<'_> {
    pub fn appearance(&self) -> Stream {
        let [red, green, blue] = colour();
        let mut content = format!("/Marker gs {red} {green} {blue} rg\n");
        for [(x0, y0), (x1, y1), (x2, y2), (x3, y3)] in &self.lines {
            content += &format!("{x0:.2} {y0:.2} m {x1:.2} {y1:.2} l {x3:.2} {y3:.2} l {x2:.2} {y2:.2} l h\n");
        }
        let marker = dictionary! { "Marker" => dictionary! { "BM" => "Multiply" } };
        let form = dictionary! {
            "Type" => "XObject",
            "Subtype" => "Form",
            "BBox" => self.bounds(),
            "Resources" => dictionary! { "ExtGState" => marker },
        };
        Stream::new(form, format!("{content}f").into_bytes())
    }

    /// `appearance` refers to [`Self::appearance`].
    pub fn annotation(&self, appearance: Object) -> Dictionary {
        dictionary! {
            "Type" => "Annot",
            "Subtype" => "Highlight",
            "Rect" => self.bounds(),
            "QuadPoints" => numbers(self.lines.iter().flatten().flat_map(|(x, y)| [*x, *y])),
            "C" => numbers(colour()),
            "F" => PRINTS,
            "T" => text(self.author),
            "Contents" => text(self.comment),
            "AP" => dictionary! { "N" => appearance },
        }
    }

    fn bounds(&self) -> Object {
        let points = self.lines.iter().flatten();
        let far = [f32::MAX, f32::MAX, f32::MIN, f32::MIN];
        numbers(
            points
                .fold(far, |[left, low, right, high], (x, y)| [left.min(*x), low.min(*y), right.max(*x), high.max(*y)]),
        )
    }
}

fn colour() -> [f32; 3] {
    HIGHLIGHT.map(|channel| f32::from(channel) / 255.0)
}
