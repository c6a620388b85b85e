//! Why a citation is not shown beside a source, or nothing is sought in it.

use crate::Support;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum NoSource {
    /// Steps 1 to 4 of the ladder.
    Support(Support),
    Collides,
    Unmatched,
    /// Its file is not in the folder yet.
    NotSupplied,
    NotReadable,
    NoExcerpt,
    NoPinpoint,
    NoQuotation,
    QuotationNotFound,
}

impl NoSource {
    pub fn words(self) -> &'static str {
        match self {
            Self::Support(support) => support.reason(),
            Self::Collides => {
                "The cite-check says that this citation collides with another authority's, so no source is shown."
            }
            Self::Unmatched => "No supplied file is matched to this citation.",
            Self::NotSupplied => "Its source has not been supplied yet.",
            Self::NotReadable => {
                "The cite-check did not record the matched file as readable, so nothing is sought in it."
            }
            Self::NoExcerpt => "No excerpt was given, so there is nothing to look for.",
            Self::NoPinpoint => "The cite-check did not say where in the source its excerpt is, so it was not sought.",
            Self::NoQuotation => "No quotation; read the cited page.",
            Self::QuotationNotFound => "The quotation was not found as it is written; read the cited page.",
        }
    }
}
