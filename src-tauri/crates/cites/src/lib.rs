//! Text in, citations out; and which file is which authority. Nothing here reads a file.

mod citation;
pub mod matching;
mod read;

pub use citation::{Authority, Call, Citation, Form, Kind, Paragraph, Reading, ReporterCite};
pub use read::{read, reporter_cites};
