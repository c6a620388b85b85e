//! The largest input that Citelight takes. `docs/limits.md` lists these.

pub const MEGABYTE: u64 = 1 << 20;

/// An authority is held in memory whole, so that what is digested is what is searched and drawn.
pub const AUTHORITY_BYTES: u64 = 512 * MEGABYTE;
/// A manifest, aggregate or HTML report. The producer writes about 3 kB a row.
pub const JSON_BYTES: u64 = 256 * MEGABYTE;
/// A `.csv` or `.xlsx` evidence table.
pub const TABLE_BYTES: u64 = 128 * MEGABYTE;
pub const AUTHORITIES: usize = 5_000;
pub const ROWS: usize = 100_000;
pub const UNITS: usize = 200_000;
/// Real handoffs nest six deep.
pub const JSON_DEPTH: usize = 64;
pub const PATH_CHARACTERS: usize = 1_024;
