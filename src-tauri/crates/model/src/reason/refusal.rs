//! Why an entry is not stored.

/// The most characters in any one thing that a reviewer types or selects.
pub const MAX_TEXT: usize = 100_000;

/// An entry that breaks one of the review's own rules.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("Give {0}.")]
    Missing(&'static str),
    #[error("Shorten {0}: it is longer than {MAX_TEXT} characters.")]
    TooLong(&'static str),
    #[error("\"{0}\" is not a verdict. Use confirmed, misrepresented, cherry_picked, irrelevant or unverifiable.")]
    UnknownVerdict(String),
    #[error("A pin needs a place on a page of the source.")]
    NoPlace,
    #[error("This needs a matched source, and the citation has none.")]
    NoSource,
    #[error("That kind of entry is made for an authority, not for one citation.")]
    WrongSubject,
    #[error("The review has no entry {0} here to undo.")]
    NothingToUndo(u32),
    #[error("The review does not hold that image for this citation. Supply it first.")]
    UnknownImage,
    #[error("The image is larger than 4 MiB. Crop it or save it at a lower resolution.")]
    ImageTooLarge,
    #[error("The image has more than 40 million pixels. Crop it or save it at a lower resolution.")]
    TooManyPixels,
    #[error("The image is damaged, or is not a PNG or JPEG. Save it as one of those.")]
    NotAnImage,
}
