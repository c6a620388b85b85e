//! What may leave the machine, and the three exports made from it.
//!
//! A [`Report`] has no field for a path, a private note or the brief's text, and all of its words are [`Safe`], which
//! only a [`Scrubber`] makes from anything but a constant.

mod content;
mod html;
mod note;
mod read_back;
mod scrub;
mod summary;
mod table;
mod template;

pub use assess::Gravity;
pub use content::*;
pub use html::write_html;
pub use model::counted;
pub use note::Note;
pub use read_back::{Printed, PrintedCitation, PrintedExhibit, read_back};
pub use scrub::{CURRENCY_SIGNS, Safe, Scrubber, Secret, TooMuchToScrub, is_common};
pub use table::write_table;
pub use template::write_template;
