//! Finds an excerpt in a source, draws it and records what was done.
//!
//! A wrong highlight is the worst thing that Citelight can do, so every doubt ends in a reason instead of an image.

mod browse;
mod caption;
mod copies;
mod echo;
mod engine;
mod finding;
mod hidden;
mod picture;
mod pin;
mod position;
mod recognise;
mod record;
mod scans;
mod seek;
mod sight;
mod source;
mod store;
mod watch;

pub use browse::ShownWord;
pub use caption::Caption;
pub use engine::{Engine, Fetched, Settings};
pub use finding::{Finding, unreadable};
pub use hidden::Hidden;
pub use locate::{Change, ChangeKind, NearMiss, PageInfo, Part, Passage, PassedOver, Place, PlacedWord, Rect, Text};
pub use model::{ExcerptWarning, Outcome};
pub use picture::Picture;
pub use pin::PinRefusal;
pub use position::{Layer, Position};
pub use record::{Accepted, Capture, CaptureStatus, Image, Record, Subject};
pub use render::{
    CAPTURE_DPI, Error, PDFIUM_LICENCES, end_children_on_exit, fan_out, fan_out_when_idle, serve_if_worker,
};
pub use sight::Shown;
pub use source::Source;
pub use store::{OcrKey, OcrStore};
pub use watch::{Step, Watch};

/// In characters: about four pages.
pub const LONGEST_EXCERPT: usize = 10_000;
