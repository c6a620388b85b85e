//! HTML, as a browser would show it with no scripts and nothing fetched.

mod css;
mod look;
mod notes;

use std::sync::LazyLock;

use encoding_rs::Encoding;
use html5ever::tendril::TendrilSink;
use locate::LandmarkKind;
use regex::Regex;
use scraper::{ElementRef, Html, HtmlTreeSink, Node};

use crate::builder::{Builder, NoteKind};
use crate::model::{Block, Cell, Position, Style};
use crate::numerals::pattern;
use crate::{Error, limits};
use css::StyleSheet;
use look::{Display, Look};
use notes::Notes;

/// The attribute in which the Markdown reader passes a list item's own number.
pub const TYPED_NUMBER: &str = "data-typed-number";
/// The parser's time grows with the square of the depth, so depth is checked after each piece of this size.
const PIECE_BYTES: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    File,
    Markdown,
}

/// Parses as a comment, yet has no `-->` to end a real comment that it falls in.
pub fn line_mark(line: usize) -> String {
    format!("<!line {line}>")
}

pub fn declared_charset(bytes: &[u8]) -> Option<&'static Encoding> {
    static CHARSET: LazyLock<Regex> =
        LazyLock::new(|| pattern(r#"(?i)<(?:meta[^>]*charset|\?xml[^>]*encoding)\s*=\s*["']?([a-z0-9_:-]+)"#));
    let head = String::from_utf8_lossy(bytes.get(..PIECE_BYTES).unwrap_or(bytes));
    Encoding::for_label_no_replacement(CHARSET.captures(&head)?.get(1)?.as_str().as_bytes())
        .map(Encoding::output_encoding)
}

pub fn read(markup: &str, origin: Origin, builder: &mut Builder) -> Result<(), Error> {
    let page = parse(markup)?;
    let root = page.root_element();
    describe(root, builder);
    let mut reader =
        Reader { builder, origin, sheet: StyleSheet::of(root), notes: Notes::of(root), depth: 0, next_item: 1 };
    reader.element(root, &Look::default())
}

fn parse(markup: &str) -> Result<Html, Error> {
    let mut parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), Default::default());
    let mut rest = markup;
    while !rest.is_empty() {
        let (piece, after) = rest.split_at(rest.floor_char_boundary(PIECE_BYTES));
        parser.process(piece.into());
        rest = after;
        let page = parser.tokenizer.sink.sink.0.borrow();
        if page.tree.nodes().len() > limits::NODES {
            return Err(Error::TooComplex);
        }
        if page.tree.nodes().next_back().is_some_and(|newest| newest.ancestors().count() > limits::DEPTH) {
            return Err(Error::TooDeep);
        }
    }
    Ok(parser.finish())
}

fn describe(root: ElementRef, builder: &mut Builder) {
    const DATES: [&str; 6] =
        ["article:published_time", "citation_date", "citation_publication_date", "date", "dc.date", "dcterms.date"];
    for element in root.child_elements().take(1).flat_map(|head| head.child_elements()) {
        let name = element.attr("name").or(element.attr("property")).unwrap_or_default();
        match element.value().name() {
            "title" => builder.describe(Some(&element.text().collect::<String>()), None),
            "meta" if DATES.contains(&name.to_lowercase().as_str()) => builder.describe(None, element.attr("content")),
            _ => {}
        }
    }
}

struct Reader<'a, 'page> {
    builder: &'a mut Builder,
    origin: Origin,
    sheet: StyleSheet,
    notes: Notes<'page>,
    depth: usize,
    next_item: i64,
}

impl<'page> Reader<'_, 'page> {
    fn look(&mut self, element: ElementRef, outer: &Look) -> Result<Look, Error> {
        Ok(outer.within(element, &self.sheet.declarations(element)?))
    }

    fn element(&mut self, element: ElementRef<'page>, outer: &Look) -> Result<(), Error> {
        self.builder.check()?;
        let mut look = self.look(element, outer)?;
        if look.display == Display::None && look::is_prose(element) {
            element.text().for_each(|text| self.builder.hide(text));
        }
        if look.display == Display::None || self.notes.was_moved(element) {
            return Ok(());
        }
        if look.display == Display::Block {
            self.builder.end_paragraph();
            self.builder.shape = look.shape;
        }
        let is_call = self.notes.is_call(element) && look.is_seen();
        if is_call {
            look.style.position = Position::Raised;
        }
        if let Some(label) = self.notes.label_of(element).filter(|_| look.is_seen()) {
            self.builder.landmark(LandmarkKind::Note, label);
        }
        match element.value().name() {
            "br" => self.builder.line_break(),
            "table" => self.table(element, &look)?,
            "li" => self.item(element, &look)?,
            "ol" | "ul" => {
                let start = element.attr("start").and_then(|start| start.trim().parse().ok());
                let count = if look.counts_down { element.child_elements().count() as i64 } else { 1 };
                let resumed = std::mem::replace(&mut self.next_item, start.unwrap_or(count));
                self.children(element, &look)?;
                self.next_item = resumed;
            }
            "q" if look.is_seen() => {
                self.builder.text("“", look.style);
                self.children(element, &look)?;
                self.builder.text("”", look.style);
            }
            name => {
                // A Markdown note that nothing calls stays where it stands, under its label.
                if let (Origin::Markdown, "aside", Some(label)) = (self.origin, name, element.attr("title")) {
                    self.builder.landmark(LandmarkKind::Note, label);
                    self.builder.number(label);
                    look.shape.uncounted = true;
                }
                self.children(element, &look)?;
            }
        }
        if is_call {
            self.footnote(element)?;
        }
        if look.display == Display::Block {
            self.builder.end_paragraph();
            self.builder.shape = outer.shape;
        }
        Ok(())
    }

    fn children(&mut self, element: ElementRef<'page>, look: &Look) -> Result<(), Error> {
        self.depth += 1;
        if self.depth > limits::DEPTH {
            return Err(Error::TooDeep);
        }
        for child in element.children() {
            match child.value() {
                Node::Text(text) if look.is_seen() => self.text(text, look),
                Node::Text(text) => self.builder.hide(text),
                Node::Comment(comment) if self.origin == Origin::Markdown => {
                    if let Some(line) = comment.strip_prefix("line ").and_then(|line| line.parse::<u32>().ok()) {
                        self.builder.landmark(LandmarkKind::Line, line);
                    }
                }
                _ => ElementRef::wrap(child).map_or(Ok(()), |child| self.element(child, look))?,
            }
        }
        self.depth -= 1;
        Ok(())
    }

    fn text(&mut self, text: &str, look: &Look) {
        if !look.keeps_lines {
            // Word's HTML makes a tab from a run of no-break spaces.
            return self.builder.text(&text.replace('\t', " ").replace("\u{a0}\u{a0}\u{a0}", "\t"), look.style);
        }
        for (index, line) in super::with_plain_line_ends(text).split('\n').enumerate() {
            if index > 0 {
                self.builder.line_break();
            }
            super::text::write_line(line, look.style, self.builder);
        }
    }

    fn item(&mut self, item: ElementRef<'page>, look: &Look) -> Result<(), Error> {
        let value = item.attr("value").and_then(|value| value.trim().parse().ok()).unwrap_or(self.next_item);
        self.next_item = value.saturating_add(if look.counts_down { -1 } else { 1 });
        let typed = item.attr(TYPED_NUMBER).filter(|_| self.origin == Origin::Markdown);
        if let Some(number) = typed.map(str::to_owned).or_else(|| look.marker.write(value)).filter(|_| look.is_seen()) {
            self.builder.number(&number);
        }
        self.children(item, look)?;
        self.builder.end_item();
        Ok(())
    }

    fn table(&mut self, table: ElementRef<'page>, look: &Look) -> Result<(), Error> {
        let mut rows = Vec::new();
        for part in table.child_elements() {
            if !matches!(part.value().name(), "thead" | "tbody" | "tfoot") {
                self.element(part, look)?;
                continue;
            }
            let look = self.look(part, look)?;
            // For each column, how many more rows a cell above still covers.
            let mut covered = Vec::new();
            for row in part.child_elements().filter(|_| look.display != Display::None) {
                let look = self.look(row, &look)?;
                if look.display != Display::None {
                    rows.push(self.row(row, &look, &mut covered)?);
                }
            }
        }
        self.builder.table(rows);
        Ok(())
    }

    fn row(&mut self, row: ElementRef<'page>, look: &Look, covered: &mut Vec<u8>) -> Result<Vec<Cell<Block>>, Error> {
        let mut cells = Vec::new();
        let mut column = 0;
        for cell in row.child_elements() {
            if self.look(cell, look)?.display == Display::None {
                continue;
            }
            let skipped = covered.iter().skip(column).take_while(|rows| **rows > 0).count();
            if skipped > 0 {
                cells.push(Cell { content: Vec::new(), columns: skipped });
            }
            let span = |name| cell.attr(name).and_then(|span| span.trim().parse().ok()).unwrap_or(1_u8).max(1);
            let columns = usize::from(span("colspan"));
            column += skipped;
            covered.resize(covered.len().max(column + columns).min(usize::from(u8::MAX)), 0);
            covered.iter_mut().skip(column).take(columns).for_each(|rows| *rows = span("rowspan"));
            column += columns;
            self.builder.enter();
            self.element(cell, look)?;
            cells.push(Cell { content: self.builder.leave(), columns });
        }
        covered.iter_mut().for_each(|rows| *rows = rows.saturating_sub(1));
        Ok(cells)
    }

    /// Brings the note that a call links to up to the call's page, if the markup shows where the note ends.
    fn footnote(&mut self, call: ElementRef<'page>) -> Result<(), Error> {
        let Some((label, note)) = self.notes.take(call) else { return Ok(()) };
        let mut look = Look::default();
        let ancestors: Vec<_> = note.ancestors().filter_map(ElementRef::wrap).collect();
        for element in ancestors.into_iter().rev().chain([note]) {
            look = self.look(element, &look)?;
            if look.display == Display::None {
                return Ok(());
            }
        }
        let shape = self.builder.shape;
        self.builder.enter();
        self.notes.in_note = true;
        self.children(note, &Look { style: Style::default(), ..look })?;
        self.notes.in_note = false;
        let blocks = self.builder.leave();
        self.builder.shape = shape;
        self.builder.note(NoteKind::Footnote, &label, blocks);
        Ok(())
    }
}
