//! What may leave the machine, and the three exports made from it.
//!
//! A [`Report`] has no field for a path, a private note or the brief's text, and all of its words are [`Safe`], which
//! only a [`Scrubber`] makes from anything but a constant.

mod attention;
mod content;
mod html;
mod key;
mod note;
mod read_back;
mod scrub;
mod seal;
mod summary;
mod table;
mod template;
mod terms;

pub use assess::Gravity;
pub use content::*;
pub use html::{as_printed, write_html};
pub use key::{Key, Statement};
pub use model::counted;
pub use note::Note;
pub use read_back::{Printed, PrintedCitation, PrintedExhibit, read_back};
pub use scrub::{CURRENCY_SIGNS, REMOVALS, Safe, Scrubber, Secret, TooMuchToScrub, is_common};
pub use seal::{LETTERHEAD, MAKER, PAGE, Part};
pub use table::write_table;
pub use template::write_template;
pub use terms::{EDITION, Terms};
