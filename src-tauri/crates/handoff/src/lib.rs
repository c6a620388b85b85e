//! Untrusted run files in, evidence items out.

mod fingerprint;
mod folder;
pub mod limits;
mod link;
mod path;

pub use fingerprint::Fingerprint;
pub use folder::{Folder, ReadError, SourceFile};
pub use link::safe_link;
pub use path::last_segment;
