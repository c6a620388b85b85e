mod alterations;
mod corruption;
mod mutation;

use locate::Text;

use crate::{Quotation, QuotationFinding, Searched};

/// A fictional opinion. It has enough words that its first and last paragraphs are far apart.
const OPINION: &str = include_str!("opinion.txt");

fn check_in(source: &str, quote: &str, citation: &str) -> QuotationFinding {
    Quotation::new(quote, citation).check(&Searched::whole(&Text::plain(source)))
}
