//! Finds an excerpt in a source, draws it and records what was done.
//!
//! A wrong highlight is the worst thing that Citelight can do, so every doubt ends in a reason instead of an image.

mod engine;
mod finding;
mod picture;
mod pin;
mod recognise;
mod record;
mod seek;
mod source;
mod watch;

pub use engine::{Engine, Fetched, Settings};
pub use finding::{Finding, unreadable};
pub use locate::{Change, ChangeKind, NearMiss, PageInfo, Passage, PassedOver, Place, PlacedWord, Rect, Text};
pub use model::Outcome;
pub use picture::Picture;
pub use pin::PinRefusal;
pub use record::{Accepted, Capture, CaptureStatus, Image, Record, Subject};
pub use render::{CAPTURE_DPI, Error, PDFIUM_LICENCES, fan_out, serve_if_worker};
pub use source::Source;
pub use watch::{Step, Watch};

/// In characters: about four pages.
pub const LONGEST_EXCERPT: usize = 10_000;
