//! A matter as Citelight thinks of it, whatever it was imported from. Nothing here reads or writes a file.
//!
//! An importer fills [`Contents`] with [`Citation`]s. Each has a [`Wording`], which is what a verdict stands on.

mod account;
mod authority;
mod axes;
mod citation;
mod contents;
mod fingerprint;
mod flag;
mod id;
mod limitation;
mod link;
mod name;
mod origin;
mod problem;
mod reason;
pub mod sentence;
mod unit;
mod verdict;
mod wording;

pub use account::{Account, Fault, Opinion, Severity};
pub use authority::{Authority, ContentIdentity, Readability};
pub use axes::{Coverage, Currentness, Support};
pub use citation::{BriefChange, Citation, InBrief, Place, has_marks};
pub use contents::{Contents, Imported, Target};
pub use fingerprint::Fingerprint;
pub use flag::{Correction, Flag, FlagKind};
pub use id::{EvidenceId, MatterId, SourceId};
pub use limitation::{Limitation, LimitationOrigin};
pub use link::{Link, LinkStatus, safe_link};
pub use name::last_segment;
pub use origin::Origin;
pub use problem::{Problem, ProblemCode, quoted};
pub use reason::*;
pub use unit::{Unit, UnitKind, UnitState};
pub use verdict::{Ground, MatchKind, Verdict};
pub use wording::{Likeness, Part, Wording};

/// The text, unless it is missing or blank.
pub fn filled(field: &Option<String>) -> Option<&str> {
    field.as_deref().filter(|text| !text.trim().is_empty())
}

/// "1 citation", "2 citations".
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The start of each place that has these words, other than as part of a longer word or number.
pub fn whole_words(text: &str, words: &str) -> Vec<usize> {
    let is_joined =
        |before: &str, after: &str| before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric);
    let starts = text.match_indices(words).map(|(at, _)| at).filter(|_| !words.is_empty());
    starts.filter(|at| !is_joined(&text[..*at], words) && !is_joined(words, &text[at + words.len()..])).collect()
}

/// A name such as "Bell Co." may have its own.
pub fn with_full_stop(words: &str) -> String {
    format!("{}.", words.strip_suffix('.').unwrap_or(words))
}
