//! Positioned characters and an excerpt in, an outcome out. No I/O, and no knowledge of any file format.
//!
//! A [`Sheet`] of glyphs becomes a [`Page`] of lines, and the pages become one [`Text`], in which the layout has been
//! told apart from the body. Matching is exact; fuzzy comparison only ever explains a miss.

mod cell;
mod cite;
mod crop;
mod fold;
mod geometry;
mod index;
mod landmark;
mod layout;
mod leeway;
mod lines;
mod located;
mod locator;
mod matcher;
mod near;
mod outline;
mod page;
mod passage;
mod pasted;
mod printed;
mod prose;
mod redline;
mod spacing;
mod text;
mod transcript;

mod words;

#[cfg(test)]
mod tests;

pub use fold::Folding;
pub use geometry::{Rect, Tilt, Turn};
pub use landmark::{Landmark, LandmarkKind};
pub use leeway::Leeway;
pub use located::Located;
pub use locator::{Locator, Spot};
pub use near::NearMiss;
pub use outline::Part;
pub use page::{Gap, Glyph, Page, Sheet};
pub use passage::{Character, Passage, PassedOver, Place};
pub use printed::PrintedLine;
pub use prose::{Form, Opening, ProseLine, Token, TokenKind};
pub use redline::{Change, ChangeKind, redline};
pub use text::{PageInfo, Text};

pub use words::{Blank, BlankKind, PlacedWord, Word};
