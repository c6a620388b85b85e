use std::ops::Range;

use crate::{Paragraph, Reading, ReporterCite};

pub fn read(_paragraphs: &[Paragraph]) -> Reading {
    Reading::default()
}

/// Every full reporter citation in some text, with its bytes.
pub fn reporter_cites(_text: &str) -> Vec<(Range<usize>, ReporterCite)> {
    Vec::new()
}
