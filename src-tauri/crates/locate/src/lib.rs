//! Positioned characters and an excerpt in, an outcome out.

/// Where something that a locator may name begins, in a source that Citelight laid out.
#[derive(Clone, Debug, PartialEq)]
pub struct Landmark {
    pub kind: LandmarkKind,
    pub label: String,
    pub page: u32,
    pub top: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LandmarkKind {
    Paragraph,
    Section,
    Note,
    StarPage,
    Line,
}
