//! The table of fixes.

use model::{Correction, counted, whole_words};
use papers::docx::{Fix, Fixes};

use super::tasks::Task;
use super::{Handout, today};
use crate::ExportSummary;

/// So many words are shown on each side of a change.
const CONTEXT: usize = 6;
/// Words to search for are at least so many, and more until the brief has them only once.
const FEWEST_SOUGHT: usize = 3;
const MOST_SOUGHT: usize = 12;

impl Handout<'_> {
    pub fn fixes(&self) -> (Fixes, ExportSummary) {
        let (tasks, tally) = (self.tasks(), self.tally());
        let mut counts = match tasks.len() {
            0 => "No fix, query or problem is open.".to_owned(),
            count => format!("{} to attend to.", counted(count, "citation", "citations")),
        };
        for (count, one, many) in
            [(tally.fixes_open, "fix is", "fixes are"), (tally.queries_open, "query is", "queries are")]
        {
            if count > 0 {
                counts += &format!(" {} open.", counted(count, one, many));
            }
        }
        let mut remarks = Vec::from_iter(self.banner().map(str::to_owned));
        remarks.push(self.firm().into_iter().chain([today()]).collect::<Vec<_>>().join(" · "));
        remarks.push(match tasks.iter().flat_map(|task| &task.changes).any(|change| !change.is_asked) {
            true => format!("{counts} Check each of Citelight’s proposals against the source before making it."),
            false => counts.clone(),
        });
        if tally.unchecked > 0 {
            remarks.push(format!(
                "{} could not be checked in full. The sign-off says why.",
                counted(tally.unchecked, "citation", "citations")
            ));
        }
        let fixes = tasks.iter().map(|task| self.fix(task)).collect();
        (Fixes { title: format!("Fixes: {}", self.brief()), remarks, fixes }, self.summary(tasks.len(), counts))
    }

    fn fix(&self, task: &Task) -> Fix {
        let entry = task.entry;
        let plain = |words: String| [words, String::new(), String::new()];
        let mut as_written: Vec<_> =
            task.changes.iter().map(|it| in_context(&it.correction, &it.correction.from)).collect();
        let mut change_to: Vec<_> =
            task.changes.iter().map(|it| in_context(&it.correction, &it.correction.to)).collect();
        let instruction = task.instruction();
        if as_written.is_empty() || instruction.is_some() {
            let (sentence, written) = (entry.sentence().map(|it| entry.safe(it)).unwrap_or_default(), entry.written());
            as_written.push(plain(if sentence.contains(&written) {
                sentence
            } else {
                format!("{sentence} {written}").trim().to_owned()
            }));
        }
        change_to.extend(instruction.or(task.course().map(str::to_owned)).map(plain));
        let is_proposed = task.course().is_some() || task.changes.iter().any(|change| !change.is_asked);
        let change_by = match (task.fix, is_proposed) {
            (Some(fix), false) => entry.safe(&format!("Fix by {}", fix.author)),
            (Some(fix), true) => entry.safe(&format!("Fix by {}, with Citelight’s proposal", fix.author)),
            (None, true) => "Citelight’s proposal".to_owned(),
            (None, false) => String::new(),
        };
        let mut why = task.findings.clone();
        why.extend(
            task.query
                .map(|query| (entry.safe(&format!("Query from {}", query.author)), entry.safe(&query.value.text))),
        );
        why.extend(task.advice.clone().map(|advice| ("The cite-check’s advice".to_owned(), advice)));
        Fix {
            authority: entry.authority(),
            number: entry.number,
            place: entry.place(),
            search_for: self.search_for(task),
            as_written,
            change_to,
            change_by,
            why,
        }
    }

    /// Words that lead up to the first change, or to the citation's end, and that the brief has just once.
    fn search_for(&self, task: &Task) -> String {
        let (entry, text) = (task.entry, &self.draft.text);
        let changed = task.changes.iter().find_map(|change| change.bytes.clone());
        let Some(bytes) = changed.or(entry.position.citation.clone()) else { return entry.written() };
        let start = text[..bytes.start].rfind('\n').map_or(0, |end| end + 1);
        let paragraph = text[start..].lines().next().unwrap_or_default();
        // Half of a path or of a hidden phrase would not be recognised.
        if !entry.scrubber.leaves_alone(paragraph) {
            return entry.written();
        }
        let mut sought = bytes.start - start..(bytes.end - start).min(paragraph.len());
        for _ in 0..MOST_SOUGHT {
            let words = &paragraph[sought.clone()];
            if words.split(' ').count() >= FEWEST_SOUGHT && whole_words(text, words).len() <= 1 {
                break;
            }
            match paragraph[..sought.start].trim_end() {
                "" => sought.end = paragraph.len() - after_words(&paragraph[sought.end..], 1).len(),
                before => sought.start = before.rfind(' ').map_or(0, |space| space + 1),
            }
        }
        paragraph[sought].to_owned()
    }
}

/// The words before the change, `words` in its place, and those after it.
fn in_context(Correction { within, at, from, .. }: &Correction, words: &str) -> [String; 3] {
    let (before, after) = (within.get(..*at).unwrap_or_default(), within.get(at + from.len()..).unwrap_or_default());
    let before = match before.rmatch_indices(' ').nth(CONTEXT) {
        Some((cut, _)) => format!("…{}", &before[cut + 1..]),
        None => before.to_owned(),
    };
    let rest = after_words(after, CONTEXT);
    let after = format!("{}{}", &after[..after.len() - rest.len()], if rest.is_empty() { "" } else { "…" });
    [before, words.to_owned(), after]
}

/// What is left after the end of this word, and so many more.
fn after_words(text: &str, count: usize) -> &str {
    text.match_indices(' ').nth(count).map_or("", |(cut, _)| &text[cut..])
}
