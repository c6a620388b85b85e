//! What a reader sees of one page.

use std::ops::Range;

use locate::Rect;
use serde::{Deserialize, Serialize};

bitflags::bitflags! {
    /// How a character of the text layer differs from plain print.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
    pub struct Traits: u8 {
        /// White, unpainted, covered, clipped, microscopic or off the page.
        const HIDDEN = 1;
        /// Part of a scan's hidden text layer, and the picture has print in its place.
        const OVER_INK = 1 << 1;
        const STRUCK = 1 << 2;
        /// Marked for a redaction that has not been applied.
        const MARKED = 1 << 3;
        /// Replacement text, where the page draws other words.
        const REPLACED = 1 << 4;
        /// An "f" as wide as a ligature.
        const LOST_LIGATURE = 1 << 5;
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Survey {
    /// In order, by index from the page's first character. Plain print is not listed.
    pub(crate) runs: Vec<(Range<usize>, Traits)>,
    /// Every character was drawn to see that it shows.
    pub(crate) thorough: bool,
    /// Where there may be ink that is not text.
    pub(crate) drawings: Vec<Rect>,
    pub(crate) veil: Veil,
    /// The areas that annotations mark for redaction and strike out, which hold for recognised words too.
    pub marked: Vec<Rect>,
    pub struck: Vec<Rect>,
    /// Where a typed or handwritten comment was left out.
    pub comments: Vec<Rect>,
}

impl Survey {
    pub fn of(&self, index: usize) -> Traits {
        let run = self.runs.get(self.runs.partition_point(|(run, _)| run.end <= index));
        run.filter(|(run, _)| run.start <= index).map_or(Traits::empty(), |(_, traits)| *traits)
    }

    /// Whether any character has any of these.
    pub fn has(&self, traits: Traits) -> bool {
        self.runs.iter().any(|(_, theirs)| theirs.intersects(traits))
    }

    /// The typesetter leaves out what its source hides, and spells all that it draws.
    pub(crate) fn trust_typesetter(&mut self) {
        self.runs.iter_mut().for_each(|(_, traits)| *traits &= Traits::STRUCK);
        self.veil = Veil::default();
    }
}

/// Hidden characters that are painted all the same, and so might be made out in an image.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Veil {
    /// By their order on the page.
    pub objects: Vec<usize>,
    pub places: Vec<Rect>,
    /// The visible characters next to them.
    pub spared: Vec<Rect>,
}

/// Ink that is not text, in a blank between two words. Ordered from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ink {
    None,
    /// About a letter wide.
    Icon,
    /// Room for a word.
    Block,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct PageFacts {
    /// Somebody's comments or highlights were left out of it.
    pub own_marks: bool,
    /// Some of those were typed or handwritten on the page.
    pub comments: bool,
    /// Pictures fill most of it.
    pub scanned: bool,
    /// It has text that is unpainted or lies under a picture, as a scan's hidden layer does.
    pub layered: bool,
}
