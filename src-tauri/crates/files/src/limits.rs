//! The largest file and path that Citelight takes. `docs/limits.md` lists these.

pub const MEGABYTE: u64 = 1 << 20;

/// An authority is held in memory whole, so that what is digested is what is searched and drawn.
pub const AUTHORITY_BYTES: u64 = 512 * MEGABYTE;
pub const PATH_CHARACTERS: usize = 1_024;
