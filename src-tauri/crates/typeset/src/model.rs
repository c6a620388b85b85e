//! The block model that every reader produces and `layout` sets.

use std::collections::BTreeSet;

use locate::LandmarkKind;

use crate::Hidden;

/// Stands in a paragraph's text for a tab or a run of spaces.
pub const WIDE_SPACE: char = '\u{2003}';
/// Keeps room in a paragraph's text for a picture about one letter wide.
pub const ICON: &str = "□";
/// One step of indentation, in points.
pub const INDENT: f32 = 27.0;

#[derive(Debug, Default)]
pub struct Document {
    pub blocks: Vec<Block>,
    /// Each starts with its own number. `Anchor::Call` holds an index into these.
    pub footnotes: Vec<Vec<Paragraph>>,
    pub missing_characters: BTreeSet<char>,
    pub hidden: Vec<Hidden>,
    pub title: Option<String>,
    pub date: Option<String>,
}

impl Document {
    /// The bytes of all its text.
    pub fn length(&self) -> usize {
        let of = |paragraphs: &[Paragraph]| paragraphs.iter().map(|it| it.text.len()).sum::<usize>();
        let body = self.blocks.iter().map(|block| match block {
            Block::Paragraph(paragraph) => paragraph.text.len(),
            Block::Table(rows) => rows.iter().flatten().map(|cell| of(&cell.content)).sum(),
        });
        body.chain(self.footnotes.iter().map(|note| of(note))).sum()
    }
}

#[derive(Debug)]
pub enum Block {
    Paragraph(Paragraph),
    Table(Vec<Vec<Cell<Paragraph>>>),
}

#[derive(Debug)]
pub struct Cell<T> {
    pub content: Vec<T>,
    pub columns: usize,
}

/// Text that wraps as one. It holds no line break: a line of the source is a paragraph that `follows_on`.
#[derive(Clone, Debug, Default)]
pub struct Paragraph {
    pub text: String,
    /// The byte at which each style begins, in order.
    pub styles: Vec<(usize, Style)>,
    pub anchors: Vec<(usize, Anchor)>,
    /// A number or bullet that hangs in the margin.
    pub number: Option<String>,
    pub shape: Shape,
    pub follows_on: bool,
    pub starts_page: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shape {
    pub heading: Option<u8>,
    pub align: Align,
    /// In points.
    pub indent: f32,
    pub first_line_indent: f32,
    /// The file sets it in from the margin, as a quotation is, even if by too little to be laid out so.
    pub is_inset: bool,
    /// How deep in lists or numbered tables the paragraph lies.
    pub level: u8,
    /// Its number counts a transcript's lines, or it belongs to a note: either way it is no paragraph of the body.
    pub uncounted: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub underlined: bool,
    pub struck: bool,
    /// The character only keeps room for a small picture, which is drawn as ink and not as text.
    pub icon: bool,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Position {
    #[default]
    Baseline,
    Raised,
    Lowered,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Anchor {
    Call(usize),
    Landmark(LandmarkKind, String),
}

impl Style {
    pub fn raised() -> Self {
        Self { position: Position::Raised, ..Self::default() }
    }
}

impl Block {
    pub fn into_paragraphs(self) -> Vec<Paragraph> {
        match self {
            Self::Paragraph(paragraph) => vec![paragraph],
            Self::Table(rows) => rows.into_iter().flatten().flat_map(|cell| cell.content).collect(),
        }
    }

    pub fn paragraphs_mut(&mut self) -> Vec<&mut Paragraph> {
        match self {
            Self::Paragraph(paragraph) => vec![paragraph],
            Self::Table(rows) => rows.iter_mut().flatten().flat_map(|cell| &mut cell.content).collect(),
        }
    }
}

impl Paragraph {
    pub fn plain(text: &str) -> Self {
        Self { text: text.to_owned(), ..Self::default() }
    }

    pub fn style_at(&self, offset: usize) -> Style {
        let after = self.styles.partition_point(|(start, _)| *start <= offset);
        after.checked_sub(1).and_then(|index| self.styles.get(index)).map_or_else(Style::default, |(_, style)| *style)
    }

    /// Puts a mark and a space before the text. Anchors at the start stay there.
    pub fn prefix(&mut self, mark: &str, style: Style) {
        let added = mark.len() + 1;
        self.text.insert_str(0, &format!("{mark} "));
        self.styles.iter_mut().for_each(|(start, _)| *start += added);
        self.styles.splice(0..0, [(0, style), (mark.len(), Style::default())]);
        self.anchors.iter_mut().filter(|(offset, _)| *offset > 0).for_each(|(offset, _)| *offset += added);
    }

    /// Moves the number into the text, for places with no margin to hang it in.
    pub fn unhang(&mut self) {
        if let Some(number) = self.number.take() {
            self.prefix(&number, Style::default());
        }
    }

    /// Whether the text's first bytes are a number or bullet that would lose nothing by being set plain.
    pub fn is_marker(&self, length: usize) -> bool {
        let mut styles = self.styles.iter().take_while(|(start, _)| *start < length);
        self.text.get(..length).is_some_and(crate::numerals::is_marker)
            && styles.all(|(_, style)| !style.struck && style.position == Position::Baseline)
    }

    /// Moves a typed number that a tab sets apart into the margin, where its author put it.
    pub fn hang_typed_number(&mut self) {
        let Some((number, rest)) = self.text.split_once(WIDE_SPACE) else { return };
        if self.number.is_some() || !self.is_marker(number.len()) {
            return;
        }
        let removed = self.text.len() - rest.len();
        self.number = Some(number.to_owned());
        self.text.drain(..removed);
        self.styles.iter_mut().for_each(|(start, _)| *start = start.saturating_sub(removed));
        self.anchors.iter_mut().for_each(|(offset, _)| *offset = offset.saturating_sub(removed));
    }
}

/// What a reader of the pages may take as nothing when it ends a line.
pub fn is_hyphen(character: char) -> bool {
    matches!(character, '-' | '\u{2010}' | '\u{2011}' | '\u{ad}')
}
