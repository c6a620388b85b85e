//! The one judgment of a citation. The window, the commands and every export only print it.
//!
//! It stands beside support, coverage and currentness, and changes none of them. Nothing here reads a file.

mod assessment;
mod concern;
mod corrections;
mod evidence;
mod footing;
mod tally;
#[cfg(test)]
mod tests;

pub use assessment::{Assessment, Attention, FixState, assess};
pub use concern::{Concern, Finder, Gravity};
pub use evidence::{
    CitedPage, EnteredFix, Entries, Evidence, FileState, LinkFinding, Sought, Unaccepted, quotation_gravity,
};
pub use footing::Footing;
pub use tally::{Headline, Scope, Tally};
