//! A transcript's own pages and lines.

use std::ops::{Range, RangeInclusive};

/// A page and a line of it, in the order in which they are cited: `45:3`.
pub(crate) type PageAndLine = (u32, u32);

#[derive(Clone, Debug)]
pub(crate) struct NumberedLine {
    pub cells: Range<usize>,
    pub page: u32,
    pub line: u32,
}

impl NumberedLine {
    pub fn place(&self) -> PageAndLine {
        (self.page, self.line)
    }
}

/// Empty for any other kind of source.
#[derive(Debug, Default)]
pub(crate) struct Transcript {
    pub lines: Vec<NumberedLine>,
    /// The text has no page numbers, so the sheets' stand in for them. A cover sheet would put them all out by one.
    pub assumed: bool,
    /// The reporter's list of words and where they occur, which nobody said.
    pub word_index: Vec<Range<usize>>,
}

impl Transcript {
    /// The lines that a range of offsets touches.
    pub fn over(&self, range: Range<usize>) -> &[NumberedLine] {
        let from = &self.lines[self.lines.partition_point(|line| line.cells.end <= range.start)..];
        &from[..from.partition_point(|line| line.cells.start < range.end)]
    }

    /// Where each stretch of these lines begins.
    pub fn starts(&self, lines: &RangeInclusive<PageAndLine>) -> Vec<usize> {
        let stretches = self.lines.chunk_by(|a, b| lines.contains(&a.place()) == lines.contains(&b.place()));
        stretches.map(|it| &it[0]).filter(|first| lines.contains(&first.place())).map(|it| it.cells.start).collect()
    }

    pub fn is_word_index(&self, offset: usize) -> bool {
        let at = self.word_index.partition_point(|stretch| stretch.end <= offset);
        self.word_index.get(at).is_some_and(|stretch| stretch.contains(&offset))
    }
}
