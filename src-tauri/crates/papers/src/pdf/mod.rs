//! PDF files, written an object at a time.

mod annotation;
mod clean;
mod jpeg;
mod mark;
mod objects;
mod sheaf;

pub(crate) use annotation::{Highlight, corners};
pub use mark::{Note, mark};
pub(crate) use objects::{File, HEADER, deflated, numbers, reference, text};
pub use sheaf::{Leaf, Original, Picture, Sheaf};

/// An affine transform, as in a PDF: `[a, b, c, d, e, f]`.
pub type Matrix = [f32; 6];
