//! What one document may cost. `docs/limits.md` lists these.

use std::time::Duration;

pub const PAGES: usize = 10_000;
/// 10,000 pages of small type in three columns.
pub const CHARACTERS: usize = 80_000_000;
/// The PDF standard's own bound, 200 inches.
pub const PAGE_POINTS: f32 = 14_400.0;
/// One drawing. A 24 by 36 inch plan at 216 dpi has 40 million.
pub const PIXELS: u64 = 50_000_000;
/// For one request to a worker, and for OCR of one page.
pub const TIME: Duration = Duration::from_secs(120);
pub const WORKER_BYTES: u64 = 3 << 30;
