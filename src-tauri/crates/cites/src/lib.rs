//! Text in, citations out; and which file is which authority. Nothing here reads a file.

mod citation;
mod cursor;
mod find;
pub mod matching;
mod read;
mod resolve;
mod setting;
mod table;
#[cfg(test)]
mod tests;
mod words;

pub use citation::{Authority, Call, Citation, Form, Kind, Paragraph, Reading, ReporterCite};
pub use read::{read, reporter_cites};
pub use words::as_cited;
