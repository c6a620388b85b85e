//! Whether an entry still stands on what it was made on.

use model::{Part, Wording};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Act, Entry, EntryId};

/// A citation as it is now.
#[derive(Clone, Copy, Debug)]
pub struct Today<'a> {
    /// None where only digests are known, and every entry is judged by those.
    pub wording: Option<&'a Wording>,
    pub row_sha256: Option<&'a str>,
    /// None where it has no source, or the file cannot be read.
    pub source_sha256: Option<&'a str>,
}

/// One difference between what an entry was made on and what there is today.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Change {
    pub part: Part,
    /// Both are empty where the part is not words for a person to read.
    pub then: String,
    pub now: String,
}

impl Today<'_> {
    pub(crate) fn changes(&self, entry: &Entry) -> Vec<Change> {
        let unreadable = |part| Change { part, then: String::new(), now: String::new() };
        let mut changes = Vec::new();
        match (&entry.anchor, self.wording) {
            (Some(anchor), Some(wording)) => {
                for part in anchor.wording.differences(wording) {
                    let text = |wording: &Wording| wording.get(part).unwrap_or_default().to_owned();
                    changes.push(match part.is_readable() {
                        true => Change { part, then: text(&anchor.wording), now: text(wording) },
                        false => unreadable(part),
                    });
                }
            }
            _ if entry.basis.row.as_deref() != self.row_sha256 => changes.push(unreadable(Part::Row)),
            _ => {}
        }
        if entry.basis.source.as_deref() != self.source_sha256 {
            changes.push(unreadable(Part::SourceFile));
        }
        changes.retain(|change| entry.act.stands_on(change.part));
        changes
    }

    /// The latest verdict given on today's wording. Its reviewer had the earlier notes and pins in view, and keeps them.
    pub(crate) fn renewal(&self, in_force: &[&Entry]) -> Option<EntryId> {
        let renews = |entry: &&&Entry| {
            matches!(entry.act, Act::Verdict(_)) && entry.anchor.is_some() && self.changes(entry).is_empty()
        };
        in_force.iter().rfind(renews).map(|entry| entry.id)
    }

    pub(crate) fn counts(&self, entry: &Entry, renewal: Option<EntryId>) -> bool {
        self.changes(entry).is_empty() || (Some(entry.id) < renewal && self.can_renew(entry))
    }

    /// What shows a source is renewed only on the very same file.
    pub(crate) fn can_renew(&self, entry: &Entry) -> bool {
        match entry.act {
            Act::Note(_) => true,
            Act::Image(_) => entry.basis.source.as_deref() == self.source_sha256,
            Act::Pin(_) | Act::Equivalence(_) | Act::CitatorCheck(_) => {
                self.source_sha256.is_some() && entry.basis.source.as_deref() == self.source_sha256
            }
            _ => false,
        }
    }
}
