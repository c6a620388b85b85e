//! Checks quotations against their sources. Pure: text in, findings out.
//!
//! [`brief::quotations`] finds a brief's quotations and their citation rows, and [`Quotation::check`] reads one against
//! a source, allowing the alterations that legal writing allows. [`Note`] finds the quotations that a research note
//! marks verbatim, and [`check_verbatim`] allows none. `locate` finds the place in both.

mod align;
mod blemish;
pub mod brief;
mod check;
mod context;
mod finding;
mod judge;
mod marks;
mod note;
mod omissions;
mod prose;
mod quotation;
mod sense;
mod sentences;
mod stretch;
#[cfg(test)]
mod tests;
mod tokens;
mod verbatim;
mod vocabulary;

pub use check::{LOOSELY, Searched};
pub use finding::{Alteration, QuotationFinding, QuotationOutcome};
pub use note::{Claim, Note};
pub use quotation::Quotation;
pub use sense::differ_in_sense;
pub use verbatim::check_verbatim;
