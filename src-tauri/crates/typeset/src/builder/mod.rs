//! Gathers a reader's words into the block model, so that spaces, notes, tables and limits work alike in every format.

mod pen;
mod stand_in;

use std::mem::take;

use locate::LandmarkKind;
use unicode_normalization::UnicodeNormalization;

use crate::hidden::Ledger;
use crate::model::{Anchor, Block, Cell, Document, Paragraph, Position, Shape, Style, WIDE_SPACE, is_hyphen};
use crate::survey::Survey;
use crate::{Error, layout, limits, symbols};
pub use pen::{Case, Pen, Sight};
pub use stand_in::StandIn;

/// A paragraph is shaped whole, so a longer one goes on as another. That is about five pages.
const LONGEST_PARAGRAPH: usize = 16_000;
/// No real number or note mark is longer, and a longer one would be drawn again for every paragraph.
const LONGEST_NUMBER: usize = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NoteKind {
    Footnote,
    Endnote,
}

/// The body, a note or a table cell, as far as it has been read.
#[derive(Default)]
struct Flow {
    blocks: Vec<Block>,
    open: Paragraph,
    /// Held back until a word follows, so that no paragraph starts or ends with a space.
    space: Option<(char, Style)>,
    waiting: Option<stand_in::Waiting>,
    /// The text ends with a star page, whose number must not run into another.
    after_star_page: bool,
}

#[derive(Default)]
pub struct Builder {
    /// Applies to the open paragraph when it ends.
    pub shape: Shape,
    pub survey: Survey,
    document: Document,
    flow: Flow,
    outer: Vec<Flow>,
    endnotes: Vec<Paragraph>,
    ledger: Ledger,
    text_bytes: usize,
    paragraphs: usize,
}

impl Builder {
    pub fn with(survey: Survey) -> Self {
        Self { survey, ..Self::default() }
    }

    /// Writes words that are known to be seen. Any others go through `write`.
    pub fn text(&mut self, text: &str, style: Style) {
        self.text_bytes += text.len();
        if self.is_full() {
            return;
        }
        if !text.is_empty() {
            self.ledger.show(text);
        }
        if text.is_ascii() {
            text.chars().for_each(|character| self.character(character, style));
        } else {
            text.nfc().for_each(|character| self.character(character, style));
        }
    }

    fn character(&mut self, character: char, style: Style) {
        match character {
            '\t' | WIDE_SPACE => self.flow.space = Some((WIDE_SPACE, style)),
            _ if character.is_whitespace() || character.is_ascii_control() => {
                self.flow.space.get_or_insert((if character == '\u{a0}' { character } else { ' ' }, style));
            }
            _ if draws_nothing(character) => {}
            _ => {
                self.set_waiting();
                if (take(&mut self.flow.after_star_page) || self.ends_in_bold_star_page(style))
                    && character.is_ascii_digit()
                {
                    self.flow.space.get_or_insert((' ', style));
                }
                let open = &self.flow.open.text;
                let room = if self.flow.space.is_some() { LONGEST_PARAGRAPH } else { 2 * LONGEST_PARAGRAPH };
                if open.len() > room && (open.len() > 2 * room || !open.ends_with(is_hyphen)) {
                    self.line_break();
                }
                if let Some((space, style)) = self.flow.space.take().filter(|_| !self.flow.open.text.is_empty()) {
                    self.push(space, style);
                }
                let drawn = self.drawable(character);
                self.push(drawn, style);
            }
        }
    }

    /// Westlaw marks a star page by its bold type alone.
    fn ends_in_bold_star_page(&self, next: Style) -> bool {
        let open = &self.flow.open;
        if next.bold || !open.styles.last().is_some_and(|(_, last)| last.bold) {
            return false;
        }
        let before = open.text.trim_end_matches(|character: char| character.is_ascii_digit());
        before.len() < open.text.len() && before.ends_with('*')
    }

    /// Writes a mark such as `*240`, which the markup says is a star page.
    pub fn star_page(&mut self, mark: &str, style: Style) {
        self.text(mark, Style { position: Position::Baseline, ..style });
        self.flow.after_star_page = true;
    }

    /// Grows whenever anything is written, seen or not.
    pub fn progress(&self) -> usize {
        self.text_bytes
    }

    fn drawable(&mut self, character: char) -> char {
        if layout::can_draw(character) {
            return character;
        }
        self.document.missing_characters.insert(character);
        char::REPLACEMENT_CHARACTER
    }

    fn push(&mut self, character: char, style: Style) {
        let open = &mut self.flow.open;
        if open.styles.last().is_none_or(|(_, last)| *last != style) {
            open.styles.push((open.text.len(), style));
        }
        open.text.push(character);
    }

    /// Marks the place of the next character.
    fn anchor(&mut self, anchor: Anchor) {
        let open = &mut self.flow.open;
        let space = self.flow.space.filter(|_| !open.text.is_empty()).map_or(0, |(space, _)| space.len_utf8());
        open.anchors.push((open.text.len() + space, anchor));
    }

    pub fn landmark(&mut self, kind: LandmarkKind, label: impl ToString) {
        self.anchor(Anchor::Landmark(kind, label.to_string()));
    }

    /// Numbers the next paragraph, if the number can be seen.
    pub fn write_number(&mut self, number: &str, pen: Pen) {
        match self.sight(pen) {
            Sight::Words => self.number(&Pen { font: None, ..pen }.shows(number, true)),
            Sight::Gap | Sight::Bar | Sight::Nothing => {}
        }
    }

    /// Numbers the next paragraph.
    pub fn number(&mut self, number: &str) {
        if !self.flow.open.text.is_empty() || self.flow.open.number.is_some() {
            self.end_item();
        }
        // Word draws its bullets from the private-use area of a symbol font.
        let bullets = number.trim().chars().map(|c| if symbols::is_private(c) { '•' } else { c });
        let spaced = bullets.filter(|c| !draws_nothing(*c)).map(|c| if c.is_whitespace() { ' ' } else { c });
        let number: String = spaced.take(LONGEST_NUMBER).map(|character| self.drawable(character)).collect();
        self.flow.open.number = Some(number).filter(|number| !number.is_empty());
    }

    pub fn page_break(&mut self) {
        self.end_paragraph();
        self.flow.open.starts_page = true;
    }

    /// Ends the line. Two in a row end the paragraph.
    pub fn line_break(&mut self) {
        self.survey.line_break();
        let had_text = !self.flow.open.text.is_empty();
        self.end_paragraph();
        self.flow.open.follows_on = had_text;
    }

    /// Ends the paragraph. If it has no text yet, its number and anchors wait for the next.
    pub fn end_paragraph(&mut self) {
        self.ledger.part();
        (self.flow.space, self.flow.waiting) = (None, None);
        if self.flow.open.text.is_empty() {
            self.flow.open.follows_on = false;
            return;
        }
        let mut paragraph = Paragraph { shape: self.shape, ..take(&mut self.flow.open) };
        paragraph.hang_typed_number();
        self.paragraphs += 1;
        self.flow.blocks.push(Block::Paragraph(paragraph));
    }

    /// Ends the paragraph, and shows a number that no text followed.
    pub fn end_item(&mut self) {
        if self.flow.open.text.is_empty()
            && let Some(number) = self.flow.open.number.take()
            && number.contains(char::is_alphanumeric)
        {
            self.text(&number, Style::default());
        }
        self.end_paragraph();
    }

    /// Sets the present flow aside, to read a cell, a note or a text box.
    pub fn enter(&mut self) {
        self.paragraphs += 1;
        self.outer.push(take(&mut self.flow));
    }

    pub fn leave(&mut self) -> Vec<Block> {
        self.end_item();
        let inner = std::mem::replace(&mut self.flow, self.outer.pop().unwrap_or_default());
        inner.blocks
    }

    pub fn append(&mut self, blocks: Vec<Block>) {
        self.end_item();
        self.flow.blocks.extend(blocks);
    }

    /// The raised mark that the open paragraph ends with: the call of a note that is not numbered automatically.
    pub fn last_raised(&self) -> Option<String> {
        let (start, _) = self.flow.open.styles.last().filter(|(_, style)| style.position == Position::Raised)?;
        self.flow.open.text.get(*start..).map(|mark| mark.chars().take(LONGEST_NUMBER).collect())
    }

    /// The place in a note where its own number stands.
    pub fn note_mark(&mut self, label: &str) {
        let opens_the_note = self.flow.open.text.is_empty();
        self.text(label, Style::raised());
        if opens_the_note {
            self.text(" ", Style::default());
        }
    }

    /// Attaches a note to the call that was just written.
    pub fn note(&mut self, kind: NoteKind, label: &str, blocks: Vec<Block>) {
        let mut paragraphs: Vec<_> = blocks.into_iter().flat_map(Block::into_paragraphs).collect();
        for paragraph in &mut paragraphs {
            paragraph.unhang();
            paragraph.shape = Shape { uncounted: true, is_inset: paragraph.shape.is_inset, ..Shape::default() };
        }
        // A mark on a line of its own joins the note's first words.
        if matches!(paragraphs.as_slice(), [mark, _, ..] if mark.text.trim_matches(['(', '[', ']', ')', '.']) == label)
        {
            paragraphs.remove(0);
        }
        let Some(first) = paragraphs.first_mut() else { return };
        let label: String = label.chars().take(LONGEST_NUMBER).map(|character| self.drawable(character)).collect();
        let words = first.text.trim_start_matches(['(', '[']);
        let raised = first.style_at(first.text.len() - words.len()).position == Position::Raised;
        // "2 U.S.C. § 7" at the head of note 2 is not its number.
        let is_set_off = |rest: &str| [". ", "] ", ") "].iter().any(|ending| rest.starts_with(ending));
        let is_mark = |rest| raised || is_set_off(rest) || !label.contains(char::is_alphanumeric);
        if !words.strip_prefix(&label).is_some_and(is_mark) {
            first.prefix(&label, Style::raised());
        }
        first.anchors.insert(0, (0, Anchor::Landmark(LandmarkKind::Note, label)));
        // A call needs a line to stand on.
        if kind == NoteKind::Endnote || self.flow.open.text.is_empty() {
            self.endnotes.append(&mut paragraphs);
        } else {
            let call = Anchor::Call(self.document.footnotes.len());
            self.flow.open.anchors.push((self.flow.open.text.len() - 1, call));
            self.document.footnotes.push(paragraphs);
        }
    }

    /// Adds a table. One that only arranges the page, or only holds paragraphs beside their numbers, becomes its text.
    pub fn table(&mut self, mut rows: Vec<Vec<Cell<Block>>>) {
        rows.retain(|row| row.iter().any(|cell| !cell.content.is_empty()));
        let holds_table = |cell: &Cell<Block>| cell.content.iter().any(|block| matches!(block, Block::Table(_)));
        let is_text = |row: &Vec<Cell<Block>>| filled(row).count() == 1 || is_numbered(row);
        let blocks = if rows.iter().all(is_text) || rows.iter().flatten().any(holds_table) {
            rows.into_iter().flat_map(row_as_text).collect()
        } else {
            let flatten = |cell: Cell<Block>| Cell {
                content: cell.content.into_iter().flat_map(Block::into_paragraphs).collect(),
                columns: cell.columns,
            };
            vec![Block::Table(rows.into_iter().map(|row| row.into_iter().map(flatten).collect()).collect())]
        };
        self.append(blocks);
    }

    pub fn describe(&mut self, title: Option<&str>, date: Option<&str>) {
        let tidy = |text: &str| Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|t| !t.is_empty());
        self.document.title = self.document.title.take().or_else(|| title.and_then(tidy));
        self.document.date = self.document.date.take().or_else(|| date.and_then(tidy));
    }

    fn is_full(&self) -> bool {
        self.text_bytes > limits::TEXT_BYTES
            || self.survey.is_full()
            || self.paragraphs + self.ledger.count() > limits::PARAGRAPHS
    }

    /// Lets a reader stop as soon as the file has proved too long.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_full() { Err(Error::TooLong) } else { Ok(()) }
    }

    pub fn finish(mut self) -> Result<Document, Error> {
        self.end_item();
        self.check()?;
        self.document.hidden = self.ledger.finish();
        self.document.blocks = self.flow.blocks;
        self.document.blocks.extend(self.endnotes.into_iter().map(Block::Paragraph));
        if self.document.blocks.is_empty() { Err(Error::Empty) } else { Ok(self.document) }
    }
}

/// Soft hyphens, zero-width characters, direction marks and variation selectors.
fn draws_nothing(character: char) -> bool {
    matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}')
        || matches!(character, '\u{fe00}'..='\u{fe0f}' | '\u{feff}')
}

fn filled(row: &[Cell<Block>]) -> impl Iterator<Item = &[Block]> {
    row.iter().map(|cell| cell.content.as_slice()).filter(|content| !content.is_empty())
}

fn is_numbered(row: &[Cell<Block>]) -> bool {
    matches!(
        filled(row).take(3).collect::<Vec<_>>().as_slice(),
        [[Block::Paragraph(number)], [Block::Paragraph(_), ..]]
            if number.number.is_none() && number.is_marker(number.text.len())
    )
}

fn row_as_text(row: Vec<Cell<Block>>) -> Vec<Block> {
    let numbered = is_numbered(&row);
    let mut blocks = row.into_iter().flat_map(|cell| cell.content);
    let number = if numbered { blocks.next() } else { None };
    let mut blocks: Vec<_> = blocks.collect();
    if let (Some(Block::Paragraph(number)), [Block::Paragraph(first), rest @ ..]) = (number, blocks.as_mut_slice()) {
        first.unhang();
        first.number = Some(number.text);
        first.anchors.splice(0..0, number.anchors.into_iter().map(|(_, anchor)| (0, anchor)));
        for inner in rest.iter_mut().flat_map(Block::paragraphs_mut) {
            inner.shape.level = inner.shape.level.saturating_add(1);
        }
    }
    blocks
}
