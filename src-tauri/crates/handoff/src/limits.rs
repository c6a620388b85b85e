//! The largest input that Citelight takes. `docs/limits.md` lists these.

pub use files::limits::{AUTHORITY_BYTES, MEGABYTE, PATH_CHARACTERS};

/// A manifest, aggregate or HTML report. The producer writes about 3 kB a row.
pub const JSON_BYTES: u64 = 256 * MEGABYTE;
/// A `.csv` or `.xlsx` evidence table.
pub const TABLE_BYTES: u64 = 128 * MEGABYTE;
pub const AUTHORITIES: usize = 5_000;
pub const ROWS: usize = 100_000;
pub const UNITS: usize = 200_000;
/// Real handoffs nest six deep.
pub const JSON_DEPTH: usize = 64;
/// Each value costs about 100 bytes once parsed, however few it took in the file. A row has about 40.
pub const JSON_VALUES: usize = 8_000_000;
/// The prepared brief, whose lines give a passage its text.
pub const BRIEF_BYTES: u64 = 64 * MEGABYTE;
