//! A band of the page that is never split: a line, a table row, or at last the page itself.

use krilla::text::KrillaGlyph;

use crate::model::Anchor;

/// Glyphs of one font and size on one baseline.
pub struct Run {
    pub left: f32,
    pub baseline: f32,
    pub font: u64,
    pub size: f32,
    /// What the glyphs say when the PDF is read.
    pub text: String,
    pub glyphs: Vec<KrillaGlyph>,
}

const RULE_THICKNESS: f32 = 0.5;

/// A filled rectangle, most often a horizontal line.
pub struct Rule {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
}

impl Rule {
    pub fn line(left: f32, top: f32, width: f32) -> Self {
        Self { left, top, width, height: RULE_THICKNESS }
    }
}

/// Positions are from the strip's top and the body's left edge.
#[derive(Default)]
pub struct Strip {
    pub height: f32,
    /// Space above, which the top of a page absorbs.
    pub gap: f32,
    pub keeps_with_next: bool,
    pub starts_page: bool,
    /// In reading order.
    pub runs: Vec<Run>,
    pub rules: Vec<Rule>,
    /// Each with the top of its line.
    pub anchors: Vec<(f32, Anchor)>,
}

impl Strip {
    pub fn place(&mut self, inner: Self, left: f32, top: f32) {
        self.height = self.height.max(top + inner.height);
        self.runs.extend(inner.runs.into_iter().map(|run| Run {
            left: run.left + left,
            baseline: run.baseline + top,
            ..run
        }));
        self.rules.extend(inner.rules.into_iter().map(|rule| Rule {
            left: rule.left + left,
            top: rule.top + top,
            ..rule
        }));
        self.anchors.extend(inner.anchors.into_iter().map(|(line, anchor)| (line + top, anchor)));
    }

    /// The height that this strip would have with another below it.
    pub fn height_with(&self, next: &Self) -> f32 {
        if self.height > 0.0 { self.height + next.gap + next.height } else { next.height }
    }

    pub fn push(&mut self, next: Self) {
        let top = self.height_with(&next) - next.height;
        self.place(next, 0.0, top);
    }
}
