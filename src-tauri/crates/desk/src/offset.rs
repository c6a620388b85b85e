//! A place in a source's words, as the window holds it.

use matter::Source;
use matter::capture::{Layer, PinRefusal, Position, Shown};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

/// Set in the offsets of recognised words. It leaves them exact as JavaScript numbers.
const RECOGNISED: u64 = 1 << 52;
/// Below these bits is the offset within the page.
const PAGE_SHIFT: u32 = 28;

/// The window only compares these and hands them back. Each knows its layer, the file's own text or words recognised in
/// a scan, so that one can never be read in the other. Those of one layer sort in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, TS)]
#[ts(type = "number")]
pub struct Offset(u64);

impl Offset {
    pub(crate) fn in_text(offset: usize) -> Self {
        Self(offset as u64)
    }

    pub(crate) fn recognised(page: u32, offset: usize) -> Self {
        Self(RECOGNISED | (u64::from(page) << PAGE_SHIFT) | offset as u64)
    }

    pub(crate) fn of(position: Position, source: &Source) -> Self {
        match position.layer {
            Layer::Text => Self::in_text(source.text().page_offsets(position.page).start + position.offset),
            Layer::Ocr => Self::recognised(position.page, position.offset),
        }
    }

    pub(crate) fn ends_of(shown: &Shown) -> (Self, Self) {
        match shown.ends() {
            (start, end) if start.layer == Layer::Ocr => {
                (Self::recognised(start.page, start.offset), Self::recognised(end.page, end.offset))
            }
            _ => (Self::in_text(shown.start), Self::in_text(shown.end)),
        }
    }

    pub(crate) fn layer(self) -> Layer {
        if self.0 & RECOGNISED == 0 { Layer::Text } else { Layer::Ocr }
    }

    /// None in the file's own text.
    pub(crate) fn recognised_page(self) -> Option<u32> {
        (self.layer() == Layer::Ocr).then_some(self.page())
    }

    fn page(self) -> u32 {
        ((self.0 & !RECOGNISED) >> PAGE_SHIFT) as u32
    }

    /// By the rule for pins, so that words which cannot be seen cannot be selected.
    pub(crate) fn select(source: &Source, start: Self, end: Self) -> Result<Shown, PinRefusal> {
        let position = |at: Self| Position {
            layer: Layer::Ocr,
            page: at.page(),
            offset: (at.0 & ((1 << PAGE_SHIFT) - 1)) as usize,
        };
        match (start.layer(), end.layer()) {
            (Layer::Text, Layer::Text) => source.selection_in_text(start.0 as usize, end.0 as usize),
            (Layer::Ocr, Layer::Ocr) => source.selection(position(start), position(end)),
            _ => Err(PinRefusal::TwoLayers),
        }
    }
}
