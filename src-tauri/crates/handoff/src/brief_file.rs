//! The prepared brief as its file has it today, which may no longer be what the cite-check saw.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use model::sentence::Paragraph;

use crate::limits::BRIEF_BYTES;
use crate::{Folder, Unit};

/// The cite-check numbers lines as Python's `splitlines` does.
const LINE_ENDS: [char; 10] =
    ['\n', '\r', '\u{b}', '\u{c}', '\u{1c}', '\u{1d}', '\u{1e}', '\u{85}', '\u{2028}', '\u{2029}'];
/// An edited paragraph is looked for among this many on each side of where it was.
const NEARBY: usize = 100;
/// The shortest citation has this many. A shorter line that no passage holds may be markup.
const FEWEST_WORDS: usize = 3;
/// With less of its words than this, a paragraph is another one.
const LEAST_LIKENESS: f32 = 0.5;

/// By path. A file that cannot be read as text is left out, and the list of problems says so if it is missing.
pub(crate) fn read_all(units: &[Unit], folder: &Folder) -> HashMap<String, BriefFile> {
    let paths: HashSet<&String> = units.iter().map(|unit| &unit.path).collect();
    let mut files = HashMap::new();
    for path in paths {
        match folder.bytes(path, BRIEF_BYTES) {
            Ok((bytes, _)) => files.extend(BriefFile::new(files::decode(&bytes)).map(|file| (path.clone(), file))),
            Err(error) => tracing::warn!(%error, "the prepared brief could not be read"),
        }
    }
    files
}

pub(crate) struct BriefFile {
    text: Arc<str>,
    line_starts: Vec<usize>,
    /// Made only once a passage turns out not to be at its lines.
    blocks: OnceCell<Blocks>,
}

/// Every paragraph, line and table cell, since a passage may be any of them.
struct Blocks {
    /// With their first lines, in order.
    all: Vec<(usize, Range<usize>)>,
    texts: HashSet<String>,
}

pub(crate) enum Today {
    Same,
    Edited(Paragraph),
    Gone,
}

impl BriefFile {
    fn new(text: String) -> Option<Self> {
        if text.contains('\0') || text.starts_with("%PDF") {
            return None;
        }
        let ends = text.match_indices(LINE_ENDS).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let line_starts = std::iter::once(0).chain(ends.map(|(at, end)| at + end.len())).collect();
        Some(Self { text: text.into(), line_starts, blocks: OnceCell::new() })
    }

    /// The unit's lines, as a range of the shared text. None where they are blank or past the end.
    pub fn lines_of(&self, unit: &Unit) -> Option<(Arc<str>, Range<usize>)> {
        let range = self.lines((unit.line_start as usize).checked_sub(1)?..unit.line_end as usize)?;
        Some((self.text.clone(), range))
    }

    /// Whether it has a line of prose that is in none of these passages.
    pub fn has_more_than(&self, units: &[&Unit]) -> bool {
        let mut spans: Vec<_> = units.iter().map(|unit| (unit.line_start as usize, unit.line_end as usize)).collect();
        spans.push((self.line_starts.len() + 1, 0));
        spans.sort_unstable();
        let is_prose = |line: usize| {
            let words = self.lines(line..line + 1).map_or("", |range| &self.text[range]).split_whitespace();
            words.filter(|word| word.contains(char::is_alphanumeric)).count() >= FEWEST_WORDS
        };
        let mut covered = 0;
        for (first, last) in spans {
            if (covered..first.saturating_sub(1).min(self.line_starts.len())).any(is_prose) {
                return true;
            }
            covered = covered.max(last);
        }
        false
    }

    /// What has become of the passage that the cite-check saw.
    pub fn today(&self, unit: &Unit, checked: &Paragraph) -> Today {
        let at_lines = self.lines_of(unit).map(|(text, range)| Paragraph::read(&text[range]));
        if at_lines.as_ref().is_some_and(|now| now.text() == checked.text()) {
            return Today::Same;
        }
        let blocks = self.blocks.get_or_init(|| self.read_blocks());
        if blocks.texts.contains(checked.text()) {
            return Today::Same;
        }
        let middle = blocks.all.partition_point(|(line, _)| *line < unit.line_start as usize);
        let nearby = blocks.all.iter().take(middle + NEARBY).skip(middle.saturating_sub(NEARBY));
        let mut best: Option<(f32, Paragraph)> = None;
        for now in at_lines.into_iter().chain(nearby.map(|(_, range)| Paragraph::read(&self.text[range.clone()]))) {
            let likeness = if now.text().contains(checked.text()) { 1.0 } else { now.likeness(checked) };
            if likeness >= LEAST_LIKENESS && best.as_ref().is_none_or(|(most, _)| likeness > *most) {
                best = Some((likeness, now));
            }
        }
        best.map_or(Today::Gone, |(_, now)| Today::Edited(now))
    }

    /// `lines` counts from 0.
    fn lines(&self, lines: Range<usize>) -> Option<Range<usize>> {
        let start = *self.line_starts.get(lines.start)?;
        let end = self.line_starts.get(lines.end).copied().unwrap_or(self.text.len());
        let length = self.text.get(start..end)?.trim_end().len();
        (length > 0).then_some(start..start + length)
    }

    fn read_blocks(&self) -> Blocks {
        let (mut all, mut paragraph_start) = (Vec::new(), 0);
        for line in 0..=self.line_starts.len() {
            let Some(range) = self.lines(line..line + 1) else {
                if line > paragraph_start + 1 {
                    all.extend(self.lines(paragraph_start..line).map(|range| (paragraph_start, range)));
                }
                paragraph_start = line + 1;
                continue;
            };
            let mut start = range.start;
            for cell in self.text[range].split('|') {
                all.push((line, start..start + cell.len()));
                start += cell.len() + 1;
            }
        }
        all.sort_by_key(|(line, _)| *line);
        let texts = all.iter().map(|(_, range)| Paragraph::read(&self.text[range.clone()]).text().to_owned()).collect();
        Blocks { all, texts }
    }
}
