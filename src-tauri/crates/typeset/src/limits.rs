//! Where a file is refused. `docs/sources.md` lists these.

pub const MEGABYTE: usize = 1_000_000;

/// A DOCX or RTF file, whose bulk is usually pictures that are never decoded.
pub const FILE_BYTES: usize = 500 * MEGABYTE;
/// A text, Markdown or HTML file, or the unpacked XML of a DOCX. All of it is parsed and held in memory.
pub const MARKUP_BYTES: usize = 64 * MEGABYTE;
/// The words themselves: about `PAGES` pages of them.
pub const TEXT_BYTES: usize = 30 * MEGABYTE;
pub const PARAGRAPHS: usize = 1_000_000;
pub const PAGES: usize = 10_000;
/// Elements and runs of text in HTML or XML.
pub const NODES: usize = 4_000_000;
/// Browsers stop nesting at the same depth.
pub const DEPTH: usize = 512;
/// Trials of a style-sheet rule against an element.
pub const STYLE_TRIALS: usize = 20_000_000;
/// Floating shapes in a DOCX or RTF file, each of which is tried against a page of paragraphs.
pub const SHAPES: usize = 100_000;
