//! A place in a source's words, which knows the layer that it counts in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Passage, Text};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    /// The file's own text.
    Text,
    /// Words recognised in a picture of the page.
    Ocr,
}

/// It counts within its page, so it stays true as more pages are recognised. Those of one layer sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Position {
    pub layer: Layer,
    /// From 1.
    pub page: u32,
    /// How many of the page's characters come before it, whitespace excluded.
    pub offset: usize,
}

impl Position {
    pub(crate) fn ends_of(text: &Text, passage: &Passage) -> Option<(Self, Self)> {
        let layer = if passage.recognised { Layer::Ocr } else { Layer::Text };
        let on = |page: u32, offset: usize| {
            Some(Self { layer, page, offset: offset.checked_sub(text.page_offsets(page).start)? })
        };
        on(passage.places.first()?.page, passage.start).zip(on(passage.places.last()?.page, passage.end))
    }

    /// Its offset in the whole text of its layer.
    pub(crate) fn within(self, text: &Text) -> Option<usize> {
        let page = text.page_offsets(self.page);
        (self.offset <= page.len() && !page.is_empty()).then(|| page.start + self.offset)
    }
}
