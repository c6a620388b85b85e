//! Rectangles and reading directions.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// In points, from the top left of the page as displayed. Written as `[left, top, right, bottom]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, JsonSchema)]
#[schemars(with = "[f32; 4]")]
pub struct Rect {
    pub left: f32,
    pub top: f32,
    pub right: f32,
    pub bottom: f32,
}

impl Rect {
    /// The rectangle with these two opposite corners.
    #[inline]
    pub fn between((x0, y0): (f32, f32), (x1, y1): (f32, f32)) -> Self {
        Self { left: x0.min(x1), top: y0.min(y1), right: x0.max(x1), bottom: y0.max(y1) }
    }

    #[inline]
    pub fn width(self) -> f32 {
        self.right - self.left
    }

    #[inline]
    pub fn height(self) -> f32 {
        self.bottom - self.top
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        !(self.width() > 0.0 && self.height() > 0.0)
    }

    #[inline]
    pub fn center(self) -> (f32, f32) {
        (self.left.midpoint(self.right), self.top.midpoint(self.bottom))
    }

    #[inline]
    pub fn contains(self, (x, y): (f32, f32)) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        [self.left.min(other.left), self.top.min(other.top), self.right.max(other.right), self.bottom.max(other.bottom)]
            .into()
    }

    /// Empty when the two do not meet.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        [self.left.max(other.left), self.top.max(other.top), self.right.min(other.right), self.bottom.min(other.bottom)]
            .into()
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        let is_apart = self.right <= other.left
            || other.right <= self.left
            || self.bottom <= other.top
            || other.bottom <= self.top;
        !is_apart && !self.intersection(other).is_empty()
    }

    #[inline]
    pub fn grown(self, across: f32, down: f32) -> Self {
        [self.left - across, self.top - down, self.right + across, self.bottom + down].into()
    }

    /// To a tenth of a point, so that records are short and compare equal on every machine.
    pub fn rounded(self) -> Self {
        <[f32; 4]>::from(self).map(|edge| (edge * 10.0).round() / 10.0).into()
    }
}

impl From<[f32; 4]> for Rect {
    #[inline]
    fn from([left, top, right, bottom]: [f32; 4]) -> Self {
        Self { left, top, right, bottom }
    }
}

impl From<Rect> for [f32; 4] {
    fn from(rect: Rect) -> Self {
        [rect.left, rect.top, rect.right, rect.bottom]
    }
}

impl Serialize for Rect {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        <[f32; 4]>::from(*self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Rect {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        <[f32; 4]>::deserialize(deserializer).map(Self::from)
    }
}

/// The direction in which text runs on the displayed page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Turn {
    #[default]
    Right,
    Down,
    Left,
    Up,
}

impl Turn {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    /// `None` for slanting text, such as a diagonal watermark. The skew of a scan is not a slant.
    pub fn of(across: f32, down: f32) -> Option<Self> {
        const SKEW: f32 = 0.15;
        if down.abs() <= SKEW * across.abs() {
            Some(if across >= 0.0 { Self::Right } else { Self::Left })
        } else if across.abs() <= SKEW * down.abs() {
            Some(if down > 0.0 { Self::Down } else { Self::Up })
        } else {
            None
        }
    }

    /// Whether it runs across the displayed page, either way.
    pub fn is_level(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }

    /// A displayed point, in the frame where this text reads left to right.
    pub(crate) fn upright(self, (x, y): (f32, f32), (width, height): (f32, f32)) -> (f32, f32) {
        match self {
            Self::Right => (x, y),
            Self::Down => (y, width - x),
            Self::Left => (width - x, height - y),
            Self::Up => (height - y, x),
        }
    }

    pub fn upright_rect(self, rect: Rect, page: (f32, f32)) -> Rect {
        Rect::between(self.upright((rect.left, rect.top), page), self.upright((rect.right, rect.bottom), page))
    }

    /// The inverse of [`Self::upright_rect`].
    pub fn displayed(self, rect: Rect, (width, height): (f32, f32)) -> Rect {
        match self {
            Self::Right | Self::Left => self.upright_rect(rect, (width, height)),
            Self::Down => Self::Up.upright_rect(rect, (height, width)),
            Self::Up => Self::Down.upright_rect(rect, (height, width)),
        }
    }
}

/// How far a scan's lines are from level, as an angle about the middle of its page. The words recognised on it are
/// placed as if it were straight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tilt {
    /// Clockwise on the displayed page.
    pub radians: f32,
    pub about: (f32, f32),
}

impl Tilt {
    /// Where a point of the straightened page really is.
    pub fn point(self, (x, y): (f32, f32)) -> (f32, f32) {
        let ((sin, cos), (x, y)) = (self.radians.sin_cos(), (x - self.about.0, y - self.about.1));
        (self.about.0 + x * cos - y * sin, self.about.1 + x * sin + y * cos)
    }

    /// For a rectangle that is short enough for its own slope not to matter.
    pub fn moved(self, rect: Rect) -> Rect {
        if self.radians == 0.0 {
            return rect;
        }
        let middle = self.point(rect.center());
        Rect::between(middle, middle).grown(rect.width() / 2.0, rect.height() / 2.0)
    }

    /// A stretch of a line as a flight of level steps, which keep to its words.
    pub fn steps(self, rect: Rect) -> Vec<Rect> {
        /// In points.
        const RISE: f32 = 1.5;
        let level = rect.width() >= rect.height();
        let count = (rect.width().max(rect.height()) * self.radians.sin().abs() / RISE).ceil().max(1.0);
        let step = |at: u32| {
            let part = |from: f32, to: f32| [at, at + 1].map(|edge| from + (to - from) * edge as f32 / count);
            let ([left, right], [top, bottom]) = (part(rect.left, rect.right), part(rect.top, rect.bottom));
            self.moved(if level { Rect { left, right, ..rect } } else { Rect { top, bottom, ..rect } })
        };
        if self.radians == 0.0 { vec![rect] } else { (0..count as u32).map(step).collect() }
    }
}
