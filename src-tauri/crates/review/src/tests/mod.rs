// Most of these were written against release 0.1.0, and so hold its functions to their word.
#![allow(deprecated)]

mod file;
mod fixture;
mod images;
mod rules;

use std::io::Cursor;

use tempfile::TempDir;

use crate::*;

const ROW: &str = "ccv2:run:P1:0";

fn scratch() -> (TempDir, Review) {
    let folder = TempDir::new().unwrap();
    let review = Review::open(folder.path().join(FILE_NAME)).unwrap();
    (folder, review)
}

fn basis() -> Basis {
    Basis { row: Some("row-digest".into()), source: Some("source-digest".into()) }
}

fn draft(act: Act) -> Draft {
    Draft::new(ROW, basis(), act)
}

fn verdict(verdict: Verdict) -> Draft {
    draft(Act::Verdict(Decision::new(verdict)))
}

fn add(review: &Review, draft: Draft) -> Entry {
    review.append("A. Reviewer", vec![draft]).unwrap().remove(0)
}

fn standing_verdict(review: &Review) -> Option<Verdict> {
    review.state().standing(ROW, &basis()).verdict.map(|signed| signed.value.verdict)
}

fn place() -> PinPlace {
    PinPlace { page: 3, printed_page: Some("14".into()), highlights: vec![[72.0, 100.5, 300.0, 112.25]] }
}

fn encoded(width: u32, height: u32, format: image::ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    image::RgbImage::new(width, height).write_to(&mut Cursor::new(&mut bytes), format).unwrap();
    bytes
}
