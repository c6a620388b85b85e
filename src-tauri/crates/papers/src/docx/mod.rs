//! Word files: a brief with comments and tracked changes, and the table of fixes.

mod comments;
mod fixes;
mod mark;
mod package;
mod runs;
mod story;
#[cfg(test)]
mod tests;
mod xml;

pub use fixes::{Fix, Fixes};
pub use mark::mark;
pub(crate) use package::SIGNATURE;
