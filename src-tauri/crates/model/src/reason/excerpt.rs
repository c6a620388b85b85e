//! What became of the search for an excerpt, and why.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Explanation, NoSource};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Exact,
    Typographic,
    Ocr,
    Ambiguous,
    Near,
    Absent,
    NotVisible,
    NoText,
    NotAttempted,
}

impl Outcome {
    pub fn label(self) -> &'static str {
        match self {
            Self::Exact => "Found word for word",
            Self::Typographic => "Found, with different typography",
            Self::Ocr => "Found by reading the scan",
            Self::Ambiguous => "Found in more than one place",
            Self::Near => "The source’s words differ",
            Self::Absent => "Not in the source",
            Self::NotVisible => "In the file, but not visible",
            Self::NoText => "Source has no searchable text",
            Self::NotAttempted => "Not searched for",
        }
    }

    /// As [`Outcome::label`], where "Found" could be read of a quotation beside it.
    pub fn excerpt_label(self) -> &'static str {
        match self {
            Self::Exact => "Excerpt found word for word",
            Self::Typographic => "Excerpt found, with different typography",
            Self::Ocr => "Excerpt found by reading the scan",
            Self::Ambiguous => "Excerpt found in more than one place",
            other => other.label(),
        }
    }
}

/// Why an excerpt was not found word for word. A `place` or `pages` is named as a caption would name it.
#[derive(Clone, Debug, PartialEq)]
pub enum ExcerptReason {
    NoSource(NoSource),
    /// The file, or a page of it, could not be read.
    Unreadable(Explanation),
    /// Citelight's own reader could not start, which says nothing of the file.
    NoWorker(Explanation),
    TooLong {
        limit: usize,
    },
    Recognised,
    FootnoteCall,
    Typography,
    Icon,
    /// Each follows "The words match, but".
    Leeway(Vec<&'static str>),
    /// A table's excerpt that is a faithful quotation.
    Marked,
    /// The words are there, with a bar or a picture between two of them.
    Interrupted {
        place: String,
    },
    AlsoHidden {
        place: String,
    },
    Repeats {
        count: usize,
        places: String,
    },
    LostLigature {
        quoted: String,
        layer: String,
        place: String,
    },
    NearInScan {
        place: String,
    },
    NearInUnreliableFont {
        place: String,
    },
    Near {
        place: String,
    },
    Absent,
    AbsentFromScan {
        pages: String,
    },
    NotVisible,
    /// Hidden in a file that Citelight laid out.
    LeftOff,
    Unsearchable {
        pages: String,
        fault: Explanation,
    },
}

impl ExcerptReason {
    pub fn explain(&self) -> Explanation {
        const ACCEPT: &str = "Compare them, then accept the match.";
        match self {
            Self::NoSource(why) => why.words().into(),
            Self::Unreadable(fault) | Self::NoWorker(fault) => fault.clone(),
            Self::TooLong { limit } => Explanation::new(
                format!("The excerpt is longer than {limit} characters."),
                "Highlight the part that matters.",
            ),
            Self::Recognised => Explanation::new(
                "The words were recognised in a picture of the page, and OCR can misread.",
                "Compare them with the page, then accept the match.",
            ),
            Self::FootnoteCall => {
                Explanation::new("The words match, but the excerpt leaves out a footnote call.", ACCEPT)
            }
            Self::Typography => Explanation::new(
                "The words match, but the style of a quotation mark, dash or ellipsis differs.",
                ACCEPT,
            ),
            Self::Leeway(differences) => {
                Explanation::new(format!("The words match, but {}.", differences.join(", and ")), ACCEPT)
            }
            Self::Marked => Explanation::new(
                "The words match, apart from the excerpt’s brackets, ellipses or closing comma.",
                ACCEPT,
            ),
            Self::Icon => Explanation::new(
                "The words match, but the page has an icon or a small mark between two of them.",
                ACCEPT,
            ),
            Self::Interrupted { place } => Explanation::new(
                format!(
                    "These words are at {place}, but a bar, a picture or an annotation stands between two of them, and may be a word or hide one."
                ),
                "Read the page.",
            ),
            Self::AlsoHidden { place } => Explanation::new(
                format!("The words can be seen at {place}, but are also hidden elsewhere in the file."),
                "Highlight them if this is the place.",
            ),
            Self::Repeats { count, places } => Explanation::new(
                format!("The words appear {count} times, and the pinpoint does not say which is meant: {places}."),
                "Highlight the right one.",
            ),
            Self::LostLigature { quoted, layer, place } => Explanation::new(
                format!(
                    "The file’s text reads “{layer}” where the excerpt has “{quoted}”, at {place}. It seems to have \
                     lost the letters of a ligature, so the page itself may agree with the excerpt."
                ),
                "Read the page, and highlight the passage if it does.",
            ),
            Self::NearInScan { place } => Explanation::new(
                format!("The closest passage, at {place}, differs from the excerpt as OCR reads it. OCR can misread."),
                "Read the page.",
            ),
            Self::NearInUnreliableFont { place } => Explanation::new(
                format!("The closest passage, at {place}, differs from the excerpt, but its font is unreliable."),
                "Read the page.",
            ),
            Self::Near { place } => format!(
                "The excerpt is not in the source as written. The closest passage, at {place}, differs from it."
            )
            .into(),
            Self::Absent => "These words are not in the source, and no passage is close to them.".into(),
            Self::AbsentFromScan { pages } => format!(
                "These words were not found in the source. OCR was used on {pages}, and can misread a poor scan."
            )
            .into(),
            Self::NotVisible => {
                "These words, or nearly these, are in the file, but a reader cannot see them: they are \
                                 white, unpainted, covered or outside the page. They may be redacted."
                    .into()
            }
            Self::LeftOff => Explanation::new(
                "The excerpt is not in the source as a reader sees it. It takes in words that the file hides, deletes or blacks out.",
                "Read the page.",
            ),
            Self::Unsearchable { pages, fault } => {
                fault.clone().after(&format!("The excerpt may be on {pages}, with no text that can be searched."))
            }
        }
    }
}

/// What a reviewer should know about words that were found or chosen, or about the search for them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ExcerptWarning {
    Struck,
    MarkedForRedaction,
    ReplacementText,
    LostLigature,
    UnreliableFont,
    HiddenLayer,
    Recognised,
    /// On these words.
    CommentLeftOut,
    /// Anywhere in the source.
    CommentsUnsearched,
    Elsewhere {
        place: String,
    },
    IncludesFurniture,
    RepeatUnsearched {
        pages: String,
    },
    MayBeUnsearched {
        pages: String,
    },
    /// Only the hidden text of these scanned pages was searched.
    PicturesUnread {
        pages: String,
    },
    MissingCharacters(Vec<char>),
}

impl ExcerptWarning {
    pub fn explain(&self) -> Explanation {
        const READ: &str = "Read the image.";
        match self {
            Self::Struck => {
                Explanation::new("Some of these words are struck through, and may have been deleted.", READ)
            }
            Self::MarkedForRedaction => Explanation::new(
                "Some of these words are marked for a redaction that has not been applied.",
                "Check whether they may be shown.",
            ),
            Self::ReplacementText => Explanation::new("The file’s text here is not what its page shows.", READ),
            Self::LostLigature => Explanation::new(
                "The file’s text seems to have lost a letter after an “f” here, as “fled” for “filed”.",
                "Check the spelling against the image.",
            ),
            Self::UnreliableFont => Explanation::new(
                "The font does not say reliably what some of these characters are, so the page may show something else.",
                READ,
            ),
            Self::HiddenLayer => {
                Explanation::new("The match is in a scan’s hidden text, which may differ from the picture.", READ)
            }
            Self::Recognised => {
                Explanation::new("These words were recognised in a picture of the page, and OCR can misread.", READ)
            }
            Self::CommentLeftOut => Explanation::new(
                "Something typed or drawn on the PDF at these words was taken for a comment, and is left out.",
                "Open the file itself to see it.",
            ),
            Self::CommentsUnsearched => Explanation::new(
                "Words typed or drawn on the PDF were taken for comments, and were not searched.",
                "If they are part of the document, print it to a new PDF and supply that.",
            ),
            Self::Elsewhere { place } => format!("The pinpoint names another place. The words are at {place}.").into(),
            Self::IncludesFurniture => {
                "The excerpt includes a margin number, running head or stamp that is no part of the text.".into()
            }
            Self::RepeatUnsearched { pages } => {
                format!("A repeat of these words on {pages} would not be seen, for want of searchable text.").into()
            }
            Self::MayBeUnsearched { pages } => {
                format!("The excerpt could still be on {pages}, with no text that can be searched.").into()
            }
            Self::PicturesUnread { pages } => Explanation::new(
                format!("On {pages}, only a scan’s hidden text was searched, which may differ from the picture."),
                "Read the page, or give its number in the pinpoint.",
            ),
            Self::MissingCharacters(missing) => {
                let shown: String = missing.iter().take(20).flat_map(|ch| [' ', *ch]).collect();
                format!(
                    "Citelight’s fonts lack some of this source’s characters, which are drawn as “\u{FFFD}” and cannot \
                     be matched:{shown}"
                )
                .into()
            }
        }
    }
}
