//! Which kind of file a source is.

use serde::{Deserialize, Serialize};

/// How much of each end of a file is looked at. Nothing is parsed, since this runs outside a worker.
const GLANCE: usize = 1 << 16;

/// A kind of file that Citelight lays out itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Format {
    Text,
    Markdown,
    Html,
    Docx,
    Rtf,
}

impl Format {
    /// The format that a file's name claims, in any letter case.
    pub fn of(file_name: &str) -> Option<Self> {
        let (_, extension) = file_name.rsplit_once('.')?;
        match extension.to_ascii_lowercase().as_str() {
            "txt" | "text" => Some(Self::Text),
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" | "xhtml" => Some(Self::Html),
            "docx" => Some(Self::Docx),
            "rtf" => Some(Self::Rtf),
            _ => None,
        }
    }

    /// The format that a file's content shows, or else the one that its name claims. `None` for a PDF, whatever its
    /// name: research services send RTF as `.doc`, and people rename files.
    pub fn detect(file_name: &str, bytes: &[u8]) -> Option<Self> {
        let named = Self::of(file_name);
        let start = without_preamble(bytes);
        if start.starts_with(b"%PDF-") {
            return None;
        }
        if start.starts_with(b"{\\rtf") {
            return Some(Self::Rtf);
        }
        if is_word_package(bytes) {
            return Some(Self::Docx);
        }
        // Markdown may hold any HTML. A web page named as a PDF is a failed download, and not the authority.
        let keeps_its_name = named == Some(Self::Markdown) || file_name.to_ascii_lowercase().ends_with(".pdf");
        if !keeps_its_name && is_web_page(start) {
            return Some(Self::Html);
        }
        named
    }
}

/// The bytes after any byte-order mark and blank lines.
pub(crate) fn without_preamble(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes).trim_ascii_start()
}

/// A zip file names its parts as it goes, and again at its end.
fn is_word_package(bytes: &[u8]) -> bool {
    let ends = [&bytes[..bytes.len().min(GLANCE)], &bytes[bytes.len().saturating_sub(GLANCE)..]];
    bytes.starts_with(b"PK\x03\x04") && ends.into_iter().any(|end| holds(end, b"word/document"))
}

fn is_web_page(start: &[u8]) -> bool {
    let head = start[..start.len().min(GLANCE)].to_ascii_lowercase();
    let has_prologue = head.starts_with(b"<?xml") || head.starts_with(b"<!--");
    head.starts_with(b"<!doctype html") || head.starts_with(b"<html") || (has_prologue && holds(&head, b"<html"))
}

fn holds(bytes: &[u8], wanted: &[u8]) -> bool {
    bytes.windows(wanted.len()).any(|window| window == wanted)
}
