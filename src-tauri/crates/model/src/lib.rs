//! A matter as Citelight thinks of it, whatever it was imported from. Nothing here reads or writes a file.

mod axes;
mod fingerprint;
mod link;
mod name;
mod reason;

pub use axes::{Coverage, Currentness, Support};
pub use fingerprint::Fingerprint;
pub use link::safe_link;
pub use name::last_segment;
pub use reason::*;
