//! What may leave the machine, and the three exports made from it.
//!
//! A [`Report`] has no field for a path, a private note or the brief's text, and all of its words are [`Safe`], which
//! only a [`Scrubber`] makes from anything but a constant.

mod html;
mod model;
mod note;
mod read_back;
mod scrub;
mod summary;
mod table;
mod template;

pub use html::write_html;
pub use model::*;
pub use note::Note;
pub use read_back::{Printed, PrintedCitation, PrintedExhibit, read_back};
pub use scrub::{Safe, Scrubber, TooMuchToScrub};
pub use summary::counted;
pub use table::write_table;
pub use template::write_template;
