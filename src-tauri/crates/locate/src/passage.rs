//! A stretch of a source: its own wording, where it is printed, and what lies in between.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::cell::Marks;
use crate::page::Line;
use crate::text::{Piece, Role, Text};
use crate::{Leeway, Part, Rect};

/// A kind of layout that lies inside a passage without being part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PassedOver {
    LineBreak,
    LineEndHyphen,
    PageFurniture,
    MarginNumbers,
    StarPage,
    Footnotes,
    FootnoteCall,
    EditorsNumber,
}

impl PassedOver {
    pub fn label(self) -> &'static str {
        match self {
            Self::LineBreak => "line breaks",
            Self::LineEndHyphen => "a hyphen at a line’s end",
            Self::PageFurniture => "running heads, page numbers or stamps",
            Self::MarginNumbers => "margin numbers",
            Self::StarPage => "a star page",
            Self::Footnotes => "the footnotes in between",
            Self::FootnoteCall => "a footnote call",
            Self::EditorsNumber => "a research service’s headnote or paragraph number",
        }
    }
}

/// The part of a passage that lies on one page or in one column.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    /// From 1.
    pub page: u32,
    pub printed_page: Option<String>,
    /// One for each line.
    pub highlights: Vec<Rect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Passage {
    pub start: usize,
    pub end: usize,
    /// The source's own wording.
    pub words: String,
    pub places: Vec<Place>,
    pub passed_over: Vec<PassedOver>,
    /// Some of its characters have a missing or private font mapping.
    pub suspect_font: bool,
    /// It has both prose and a margin number, running head or the like.
    pub includes_furniture: bool,
    /// Read by OCR, so its offsets are not those of the text layer.
    pub recognised: bool,
    /// `None` when the file does not show it.
    pub part: Option<Part>,
    /// Its place as a lawyer would cite it: `824`, `824 n.3`, `*3`, `¶ 4` or `45:3-9`. `None` when the file does not say.
    pub cited_as: Option<String>,
    /// How a `typographic` match differs from its excerpt, other than in the style of a mark or by a footnote call.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schemars(default)]
    pub leeway: Vec<Leeway>,
    /// The offsets of its characters. No span leaves its line.
    #[serde(skip)]
    pub(crate) spans: Vec<Range<usize>>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Character {
    /// Counted from its page's first.
    pub index: usize,
    /// Where some of its ink lies, clear of its neighbours'.
    pub core: Rect,
}

impl Text {
    /// Everything that is read from `start` to `end`. `None` when that is nothing, or runs across an unread page.
    pub fn passage(&self, start: usize, end: usize) -> Option<Passage> {
        if start >= end || end > self.cells.len() {
            return None;
        }
        let (first, last) = (self.piece_at(start), self.piece_at(end - 1));
        if !self.runs_on(self.pieces[first].page, self.pieces[last].page) {
            return None;
        }
        let flow = std::iter::successors(Some(first), |&at| self.pieces[at].next);
        let mut pieces: Vec<usize> = flow.take_while(|&at| at <= last).collect();
        if pieces.last() != Some(&last) {
            pieces =
                (first..=last).filter(|&at| at == first || at == last || self.pieces[at].role.is_prose()).collect();
        }
        let mut spans: Vec<Range<usize>> = Vec::new();
        for line in pieces.into_iter().map(|at| &self.pieces[at].line.cells) {
            for at in line.start.max(start)..line.end.min(end) {
                let cell = self.cells[at];
                let layout = cell.is(Marks::STAR | Marks::CALL) || (cell.is(Marks::HYPHEN) && !self.is_real_hyphen(at));
                match spans.last_mut() {
                    _ if layout && at + 1 < end => {}
                    Some(span) if span.end == at && at != line.start => span.end += 1,
                    _ => spans.push(at..at + 1),
                }
            }
        }
        self.passage_of(spans)
    }

    /// The characters of a passage on each page.
    pub fn characters(&self, passage: &Passage) -> Vec<(u32, Vec<Character>)> {
        let piece_of = |span: &Range<usize>| self.pieces.get(self.piece_at(span.start));
        let characters = |span: &Range<usize>| {
            let Piece { line, page, .. } = piece_of(span)?;
            let leaf = &self.leaves[*page];
            Some((span.start..span.end.min(line.cells.end)).map(|at| {
                let (left, right) = (self.cells[at].left(), self.cells[at].right());
                let inset = ((right - left) / 3.0).min(1.0);
                let core = Rect::from([left + inset, line.baseline - 0.7 * line.size, right - inset, line.baseline]);
                Character { index: at - leaf.first_cell, core: line.turn.displayed(core, leaf.size) }
            }))
        };
        let page_of = |span: &Range<usize>| piece_of(span).map(|piece| piece.page as u32 + 1);
        let on_page = |spans: &[Range<usize>]| {
            Some((page_of(&spans[0])?, spans.iter().filter_map(characters).flatten().collect()))
        };
        passage.spans.chunk_by(|a, b| page_of(a) == page_of(b)).filter_map(on_page).collect()
    }

    pub(crate) fn passage_of(&self, spans: Vec<Range<usize>>) -> Option<Passage> {
        let (start, end) = (spans.first()?.start, spans.last()?.end);
        let pieces: Vec<&Piece> = spans.iter().map(|span| &self.pieces[self.piece_at(span.start)]).collect();
        let mut words = String::new();
        let mut after_prose = true;
        for (span, piece) in spans.iter().zip(&pieces) {
            for (at, cell) in span.clone().zip(&self.cells[span.clone()]) {
                let unbroken = cell.is(Marks::JOINED) && after_prose;
                // "retired [*2]members": the space stands before the star page that was passed over.
                let hidden_space = at == span.start && self.space_before_omission(at);
                if !words.is_empty() && !unbroken && (cell.is(Marks::SPACE) || hidden_space) {
                    words.push(' ');
                }
                words.push(cell.ch);
            }
            after_prose = piece.role.is_prose();
        }
        let prose = pieces.iter().filter(|piece| piece.role.is_prose()).count();
        Some(Passage {
            start,
            end,
            words,
            places: self.places(&spans, &pieces),
            passed_over: self.passed_over(&spans),
            suspect_font: spans.iter().flat_map(|span| &self.cells[span.clone()]).any(|cell| cell.is(Marks::SUSPECT)),
            includes_furniture: prose > 0 && prose < pieces.len(),
            recognised: self.recognised,
            part: self.part_at(start),
            cited_as: self.cite(start..end),
            leeway: Vec::new(),
            spans,
        })
    }

    pub(crate) fn space_before_omission(&self, at: usize) -> bool {
        let omitted = self.cells[..at].iter().rev().take_while(|cell| cell.is(Marks::STAR | Marks::CALL));
        omitted.last().is_some_and(|cell| cell.is(Marks::SPACE) && !cell.is(Marks::JOINED))
    }

    fn places(&self, spans: &[Range<usize>], pieces: &[&Piece]) -> Vec<Place> {
        let mut rows: Vec<(usize, Line)> = Vec::new();
        for (span, piece) in spans.iter().zip(pieces) {
            let hyphen = self.cells.get(span.end).is_some_and(|cell| cell.is(Marks::HYPHEN));
            let cells = &self.cells[span.start..span.end + usize::from(hyphen)];
            let left = cells.iter().map(|cell| cell.left()).fold(f32::MAX, f32::min);
            let right = cells.iter().map(|cell| cell.right()).fold(f32::MIN, f32::max);
            match rows.last_mut() {
                // Not across a column gutter or a table's rule, where other words may lie between.
                Some((page, row))
                    if *page == piece.page
                        && row.shares_row(&piece.line)
                        && row.cells.end >= piece.line.cells.start
                        && left >= row.left =>
                {
                    row.right = row.right.max(right);
                    row.cells.end = piece.line.cells.end;
                }
                _ => rows.push((piece.page, Line { left, right, ..piece.line.clone() })),
            }
        }
        let same_column =
            |a: &(usize, Line), b: &(usize, Line)| a.0 == b.0 && b.1.baseline > a.1.baseline - 4.0 * a.1.size;
        let place = |rows: &[(usize, Line)]| {
            let leaf = &self.leaves[rows[0].0];
            let highlight =
                |(_, row): &(usize, Line)| row.turn.displayed(row.rect().grown(0.5, 0.0), leaf.size).rounded();
            Place {
                page: rows[0].0 as u32 + 1,
                printed_page: leaf.printed.clone(),
                highlights: rows.iter().map(highlight).collect(),
            }
        };
        rows.chunk_by(same_column).map(place).collect()
    }

    fn passed_over(&self, spans: &[Range<usize>]) -> Vec<PassedOver> {
        let mut kinds = Vec::new();
        for pair in spans.windows(2) {
            let (from, to) = (self.piece_at(pair[0].end - 1), self.piece_at(pair[1].start));
            if from != to {
                kinds.push(PassedOver::LineBreak);
            }
            let (rest, lead) =
                (pair[0].end..self.pieces[from].line.cells.end, self.pieces[to].line.cells.start..pair[1].start);
            let inline = if from == to { [pair[0].end..pair[1].start, 0..0] } else { [rest, lead] };
            kinds.extend(inline.into_iter().flatten().map(|at| match self.cells[at] {
                _ if self.star_at(at).is_some() => PassedOver::StarPage,
                cell if cell.is(Marks::STAR) => PassedOver::EditorsNumber,
                cell if cell.is(Marks::CALL) => PassedOver::FootnoteCall,
                _ => PassedOver::LineEndHyphen,
            }));
            kinds.extend(self.pieces.get(from + 1..to).unwrap_or_default().iter().map(|piece| match piece.role {
                Role::LineNumber | Role::ParagraphNumber | Role::Margin => PassedOver::MarginNumbers,
                Role::Note => PassedOver::Footnotes,
                // Body lies only between the two halves of a footnote that runs over, where it is the page around it.
                Role::Furniture | Role::Body => PassedOver::PageFurniture,
            }));
        }
        kinds.sort_unstable();
        kinds.dedup();
        kinds
    }
}
