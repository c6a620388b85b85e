//! The Word and PDF files that a lawyer hands on: a marked brief, a table of fixes, a sign-off and a binder.
//!
//! These are writers. They are given words that may be shown, and decide nothing. Those that parse a stranger's file,
//! [`docx::mark`], [`pdf::mark`] and [`pdf::Sheaf::copy`], are called only in a worker.

pub mod binder;
pub mod docx;
mod error;
mod flow;
mod letters;
mod look;
mod marking;
pub mod pdf;
pub mod signoff;

pub use error::Error;
pub use letters::Letters;
pub use look::shortened;
pub use marking::{Edit, Mark, Marking, Placement};

/// Whether one of these writers made the file, and no other program has saved it since.
pub fn is_paper(bytes: &[u8]) -> bool {
    bytes.starts_with(pdf::HEADER) || (bytes.starts_with(b"PK") && bytes.ends_with(docx::SIGNATURE.as_bytes()))
}
