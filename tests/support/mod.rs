//! Shared by the end-to-end tests: runs built in scratch folders, tiny PDFs, and the real binary.
//!
//! Include it with `#[path = "../support/mod.rs"] mod support;`.

// Each test program uses only part of this, and a helper that fails should stop its test.
#![allow(dead_code, unused_imports, clippy::unwrap_used, clippy::panic)]

mod binary;
mod node;
mod opinions;
mod pdf;
mod readers;
mod run;

pub use binary::{Ran, Running, citelight, command};
pub use node::node_package;
pub use opinions::{AUTHORITIES, opinions};
pub use pdf::{pdf, pdf_from_streams};
pub use readers::{Annotation, Word, annotations, docx_part, every_byte, pdf_text, pdf_words};
pub use run::{AGGREGATE, MANIFEST, RunBuilder, Scratch, evidence_id, row, unsupplied_row, with};
