//! Where paths become bytes, and bytes become files.

mod decode;
mod error;
mod folder;
pub mod limits;
pub mod path;
mod shelf;
pub mod write;

pub use decode::decode;
pub use error::ReadError;
pub use folder::{Folder, Identity, SourceFile, Stamp};
pub use shelf::Shelf;
