//! PDFium, typesetting and OCR, behind worker processes.
//!
//! PDFium is C++ that reads strangers' files and is not thread-safe, so it runs only in workers: copies of this
//! executable that talk over their standard streams. A crash, a hang or a memory blow-up costs one document.

mod child;
mod copies;
mod document;
mod error;
mod gate;
#[cfg(windows)]
mod job;
mod library;
pub mod limits;
mod ocr;
mod pool;
mod protocol;
mod survey;
mod threads;
mod worker;

pub use child::end_children_on_exit;
pub use document::Document;
pub use error::Error;
pub use ocr::{Ocr, Recognition};
pub use pool::Pool;
pub use protocol::{Sight, Typesetting};
pub use survey::{Ink, PageFacts, Survey, Traits};
pub use threads::{fan_out, fan_out_when_idle};
pub use typeset::{Format, without_markup};
pub use worker::serve_if_worker;

pub const PDFIUM_VERSION: &str = env!("PDFIUM_BUILD");
pub const PDFIUM_LICENCES: &str = include_str!(concat!(env!("OUT_DIR"), "/licences.txt"));
/// Three pixels to the point, so that whole points fall on whole pixels.
pub const CAPTURE_DPI: u32 = 216;
