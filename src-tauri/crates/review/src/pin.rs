use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Fewer words than this seldom identify one place in an opinion.
const FEWEST_WORDS: usize = 4;

/// A passage that the reviewer chose in the matched source. Its ID is its entry's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Pin {
    pub kind: PinKind,
    /// The source's own words; for a judged pin, the reviewer's statement of what the box shows.
    pub words: String,
    /// Offsets in the source's text, for an exact pin.
    pub start: Option<usize>,
    pub end: Option<usize>,
    pub places: Vec<PinPlace>,
    /// For a box on pages that Citelight laid out, the digest of the words in it, since a later layout may move them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub boxed_words: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PinKind {
    /// A run of the source's text.
    Exact,
    /// A box round a table, figure or scan.
    Judged,
}

/// A pin's share of one page or column. The file has its own type for this, so that its format never moves with the
/// matcher's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PinPlace {
    /// From 1.
    pub page: u32,
    pub printed_page: Option<String>,
    /// `[left, top, right, bottom]`, in points on the page as displayed.
    pub highlights: Vec<[f32; 4]>,
}

impl PinKind {
    pub fn label(self) -> &'static str {
        match self {
            Self::Exact => "Passage chosen by the reviewer",
            Self::Judged => "Area judged by the reviewer",
        }
    }
}

impl Pin {
    pub fn exact(words: String, start: usize, end: usize, places: Vec<PinPlace>) -> Self {
        Self { kind: PinKind::Exact, words, start: Some(start), end: Some(end), places, boxed_words: None }
    }

    pub fn judged(statement: String, place: PinPlace) -> Self {
        Self { kind: PinKind::Judged, words: statement, start: None, end: None, places: vec![place], boxed_words: None }
    }

    /// A reason to look at the pin again. It is stored all the same.
    pub fn warning(&self) -> Option<&'static str> {
        match self.kind {
            PinKind::Judged => None,
            PinKind::Exact if self.words.trim_end().ends_with(':') => {
                Some("The pin ends at a colon, before the words that complete it.")
            }
            PinKind::Exact if self.words.split_whitespace().count() < FEWEST_WORDS => {
                Some("The pin is too short to identify its place.")
            }
            PinKind::Exact => None,
        }
    }

    pub(crate) fn has_place(&self) -> bool {
        let real = |edges: &[f32; 4]| edges.iter().all(|edge| edge.is_finite()) && edges[0] <= edges[2];
        let on_a_page =
            |place: &PinPlace| place.page > 0 && !place.highlights.is_empty() && place.highlights.iter().all(real);
        let in_the_text = matches!((self.start, self.end), (Some(start), Some(end)) if start < end);
        !self.places.is_empty() && self.places.iter().all(on_a_page) && (in_the_text || self.kind == PinKind::Judged)
    }
}
