//! The comments and tracked changes of a marked brief.

use jiff::Timestamp;
use model::counted;
use papers::{Edit, Mark, Marking, Placement};

use super::Handout;
use super::tasks::{Change, Task};
use crate::ExportSummary;

impl Handout<'_> {
    pub fn marking(&self) -> Marking {
        let marks = self.tasks().iter().map(|task| self.mark(task)).collect();
        Marking {
            text: self.draft.text.clone(),
            marks,
            time: Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ").to_string(),
        }
    }

    fn mark(&self, task: &Task) -> Mark {
        let (entry, mut paragraphs) = (task.entry, Vec::from_iter(self.banner().map(str::to_owned)));
        paragraphs.extend(task.instruction().map(|words| format!("Fix: {words}")));
        for Change { correction, is_asked, .. } in &task.changes {
            let lead = if *is_asked { "Fix" } else { "Proposed" };
            paragraphs.push(match correction.to.as_str() {
                "" => format!("{lead}: delete “{}”.", correction.from),
                to => format!("{lead}: change “{}” to “{to}”.", correction.from),
            });
        }
        paragraphs
            .extend(task.query.map(|query| entry.safe(&format!("Query from {}: {}", query.author, query.value.text))));
        paragraphs.extend(task.findings.iter().map(|(label, cause)| format!("{label}. {cause}").trim_end().to_owned()));
        paragraphs.extend(task.course().map(|course| format!("Proposed: {course}")));
        paragraphs.extend(task.advice.iter().map(|advice| format!("The cite-check recommends: {advice}")));
        paragraphs.push(format!("Citation {}: {}", entry.number, entry.authority()));

        // The citation is always commented on, so that the drafter finds each comment in the same kind of place.
        let changed = task.changes.iter().filter_map(|change| change.bytes.clone());
        let on = entry.position.citation.clone().into_iter().chain(changed).chain([entry.position.paragraph.clone()]);
        let author = task.fix.map(|fix| &fix.author).or(task.query.map(|query| &query.author));
        Mark {
            on: on.collect(),
            author: author.map_or("Citelight".to_owned(), |name| entry.safe(name)),
            paragraphs,
            about: entry.written(),
            edits: task.changes.iter().filter_map(edit).collect(),
        }
    }

    /// `is_word` is false for a PDF, which has no tracked changes.
    pub fn marked_summary(&self, placement: Placement, is_word: bool) -> ExportSummary {
        let comments = counted(placement.comments, "comment", "comments");
        let mut message = match (placement.comments, is_word) {
            (0, _) => "No fix, query or problem is open, so nothing is marked.".to_owned(),
            (_, true) => format!("{comments} and {}.", counted(placement.changes, "tracked change", "tracked changes")),
            (_, false) => format!("{comments}."),
        };
        if placement.astray > 0 {
            let astray = counted(placement.astray, "comment is", "comments are");
            message += &format!(" {astray} at the start of the brief, for want of the words to stand on.");
        }
        let mut summary = self.summary(placement.comments, message);
        if !self.scrubber.leaves_alone(&self.draft.text) {
            let caution = "The brief itself has words that a source hides, a local path or a password. Its marked copy keeps them.";
            summary.cautions.push(caution.to_owned());
        }
        summary
    }
}

/// Only the words that differ: "at 20 → at 15" changes the number alone.
fn edit(Change { correction, bytes, .. }: &Change) -> Option<Edit> {
    let bytes = bytes.clone().filter(|_| correction.is_certain)?;
    let (from, to) = (correction.from.as_str(), correction.to.as_str());
    let lead = shared(pieces(from), pieces(to));
    let tail = shared(pieces(&from[lead..]).rev(), pieces(&to[lead..]).rev());
    Some(Edit { from: bytes.start + lead..bytes.end - tail, to: to[lead..to.len() - tail].to_owned() })
}

/// Words, and the spaces between them.
fn pieces(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split_inclusive(' ')
        .flat_map(|word| word.strip_suffix(' ').map_or([word, ""], |word| [word, " "]))
        .filter(|it| !it.is_empty())
}

/// In bytes.
fn shared<'a>(one: impl Iterator<Item = &'a str>, other: impl Iterator<Item = &'a str>) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).map(|(piece, _)| piece.len()).sum()
}

#[cfg(test)]
mod tests {
    use model::Correction;

    use super::*;

    #[test]
    fn only_the_words_that_differ_are_tracked() {
        for (from, to, expected) in [
            ("at 20", "at 15", ("20", "15")),
            ("at 20", "at 205", ("20", "205")),
            ("the", "the imminent", ("", " imminent")),
            ("may not", "may", (" not", "")),
            ("not only", "only", ("not ", "")),
            ("a fair trial", "a new trial", ("fair", "new")),
        ] {
            let correction =
                Correction { within: from.into(), at: 0, from: from.into(), to: to.into(), is_certain: true };
            let edit = edit(&Change { correction, bytes: Some(0..from.len()), is_asked: false }).unwrap();
            assert_eq!((&from[edit.from], edit.to.as_str()), expected);
        }
    }
}
