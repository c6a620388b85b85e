//! Word documents, as they read with every tracked change accepted.

mod numbering;
mod package;
mod styles;

use roxmltree::Node;

use crate::builder::{Builder, NoteKind};
use crate::model::{Block, Cell, Shape, Style};
use crate::numerals::Numeral;
use crate::{Error, limits};
use numbering::{Notes, Numbering};
use package::{Package, Xml, damaged, parse};
pub use styles::indent_from_twips;
use styles::{Format, Styles};

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Error> {
    let package = Package::open(bytes)?;
    let (document, styles, numbering) =
        (parse(&package.document)?, parse(&package.styles)?, parse(&package.numbering)?);
    let (footnotes, endnotes) = (parse(&package.footnotes)?, parse(&package.endnotes)?);
    let (settings, properties) = (parse(&package.settings)?, parse(&package.properties)?);
    let property = |name| properties.root_element().child(name)?.text();
    builder.describe(property("title"), property("created"));

    let body = document.root_element().child("body").ok_or_else(|| damaged("it has no body of text"))?;
    let is_section = |node: &Node| node.name() == "sectPr" && node.parent().is_some_and(|p| p.name() != "sectPrChange");
    let styles = Styles::of(styles.root_element());
    let mut reader = Reader {
        builder,
        numbering: Numbering::of(numbering.root_element(), &styles),
        styles,
        footnotes: Notes::of(footnotes.root_element(), "footnotePr", Numeral::Decimal),
        endnotes: Notes::of(endnotes.root_element(), "endnotePr", Numeral::LowerRoman),
        sections: body.descendants().filter(is_section).collect::<Vec<_>>().into_iter(),
        fields: Vec::new(),
        boxes: Vec::new(),
        note_label: None,
        continues: false,
    };
    reader.footnotes.follow(settings.root_element(), true);
    reader.endnotes.follow(settings.root_element(), true);
    reader.begin_section(true);
    reader
        .children(body, Place { on_colour: document.root_element().child("background").is_some(), ..Place::default() })
}

struct Reader<'a> {
    builder: &'a mut Builder,
    styles: Styles<'a>,
    numbering: Numbering<'a>,
    footnotes: Notes<'a>,
    endnotes: Notes<'a>,
    sections: std::vec::IntoIter<Node<'a, 'a>>,
    /// For each open field, whether its instruction is still being read, or that of a field around it.
    fields: Vec<bool>,
    /// Text boxes wait for the end of the paragraph that they are anchored in.
    boxes: Vec<Block>,
    note_label: Option<String>,
    /// The last paragraph's mark was deleted or hidden, so this one runs on from it.
    continues: bool,
}

#[derive(Clone, Copy, Default)]
struct Place<'a> {
    format: Format<'a>,
    depth: usize,
    /// There may be a fill behind the text, so white type may be seen.
    on_colour: bool,
}

impl<'a> Reader<'a> {
    fn begin_section(&mut self, is_first: bool) {
        if let Some(section) = self.sections.next() {
            self.footnotes.follow(section, is_first);
            self.endnotes.follow(section, is_first);
        }
    }

    fn children(&mut self, parent: Node<'a, 'a>, mut place: Place<'a>) -> Result<(), Error> {
        place.depth += 1;
        if place.depth > limits::DEPTH {
            return Err(Error::TooDeep);
        }
        self.builder.check()?;
        parent.children().filter(Node::is_element).try_for_each(|node| self.node(node, place))
    }

    fn node(&mut self, node: Node<'a, 'a>, place: Place<'a>) -> Result<(), Error> {
        match node.name() {
            "del" | "moveFrom" => {
                node.descendants().for_each(|inner| self.hide(inner));
                Ok(())
            }
            "rt" => Ok(()),
            name if name.ends_with("Pr") => Ok(()),
            "altChunk" => Err(Error::EmbeddedPart),
            // The same content, once for each generation of Word.
            "AlternateContent" => node.first_element_child().map_or(Ok(()), |choice| self.children(choice, place)),
            "p" => self.paragraph(node, place),
            "tbl" => self.table(node, place),
            "r" => self.run(node, place),
            "txbxContent" => {
                let blocks = self.apart(node, Place { on_colour: true, ..place })?;
                self.boxes.extend(blocks);
                Ok(())
            }
            "footnoteReference" => self.note(NoteKind::Footnote, node, place),
            "endnoteReference" => self.note(NoteKind::Endnote, node, place),
            _ => {
                self.character(node, place.format.style());
                self.children(node, place)
            }
        }
    }

    fn hide(&mut self, node: Node) {
        if matches!(node.name(), "t" | "delText") {
            self.builder.hide(node.text().unwrap_or_default());
        }
    }

    fn character(&mut self, node: Node, style: Style) {
        match node.name() {
            "t" => self.builder.text(node.text().unwrap_or_default(), style),
            "tab" | "ptab" => self.builder.text("\t", style),
            "br" | "cr" => self.builder.line_break(),
            "noBreakHyphen" => self.builder.text("\u{2011}", style),
            "sym" => {
                let symbol = node.get("char").and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
                self.builder.text(&symbol.unwrap_or(char::REPLACEMENT_CHARACTER).to_string(), style);
            }
            "footnoteRef" | "endnoteRef" => self.builder.note_mark(self.note_label.as_deref().unwrap_or_default()),
            _ => {}
        }
    }

    fn paragraph(&mut self, paragraph: Node<'a, 'a>, place: Place<'a>) -> Result<(), Error> {
        let properties = paragraph.child("pPr");
        let format = self.styles.paragraph(properties);
        let mark = properties.and_then(|p| p.child("rPr"));
        let is_deleted = mark.is_some_and(|mark| mark.child("del").or(mark.child("moveFrom")).is_some());
        let mark_is_gone = is_deleted || self.styles.run(mark, format).is_hidden(true);
        let is_gone = mark_is_gone && !paragraph.children().any(|child| self.is_shown_run(child, format));
        if !is_gone && !self.continues {
            let style = properties.and_then(|p| p.value("pStyle"));
            self.builder.shape = format.shape();
            if let Some((level, number)) = format.list.and_then(|list| self.numbering.next(list, format.level, style)) {
                self.builder.number(&number);
                self.builder.shape = Shape { level, indent: 0.0, ..format.shape() };
            }
        }
        self.children(paragraph, Place { format, ..place })?;
        if !is_gone {
            self.continues = mark_is_gone;
        }
        if !self.continues {
            self.builder.append(std::mem::take(&mut self.boxes));
        }
        if properties.is_some_and(|p| p.child("sectPr").is_some()) {
            self.begin_section(false);
        }
        Ok(())
    }

    fn is_shown_run(&self, node: Node<'a, 'a>, paragraph: Format<'a>) -> bool {
        let has_text = || node.descendants().any(|inner| inner.name() == "t");
        let is_removed = matches!(node.name(), "del" | "moveFrom") || node.child("del").is_some();
        !is_removed && has_text() && !self.styles.run(node.child("rPr"), paragraph).is_hidden(true)
    }

    fn run(&mut self, run: Node<'a, 'a>, place: Place<'a>) -> Result<(), Error> {
        let format = self.styles.run(run.child("rPr"), place.format);
        let place = Place { format, depth: place.depth + 1, ..place };
        if place.depth > limits::DEPTH {
            return Err(Error::TooDeep);
        }
        for node in run.children().filter(Node::is_element) {
            match node.get("fldCharType") {
                Some("begin") => self.fields.push(true),
                Some("separate") if self.fields.pop().is_some() => self.fields.push(self.fields.last() == Some(&true)),
                Some(_) => drop(self.fields.pop()),
                None if format.is_hidden(place.on_colour) => self.hide(node),
                None if self.fields.last() == Some(&true) => {
                    let symbol = node.text().filter(|_| self.fields.len() == 1).and_then(symbol_field);
                    self.builder.text(&symbol.unwrap_or_default(), format.style());
                }
                None => self.node(node, place)?,
            }
        }
        Ok(())
    }

    fn table(&mut self, table: Node<'a, 'a>, place: Place<'a>) -> Result<(), Error> {
        let is_removed = |node: Node, properties, mark| node.child(properties).is_some_and(|p| p.child(mark).is_some());
        let has_style = table.child("tblPr").is_some_and(|p| p.child("tblStyle").or(p.child("shd")).is_some());
        let mut rows = Vec::new();
        for row in wrapped(table, "tr").into_iter().filter(|row| !is_removed(*row, "trPr", "del")) {
            let skipped = row.child("trPr").and_then(|p| p.number::<u8>("gridBefore")).filter(|columns| *columns > 0);
            let mut cells =
                Vec::from_iter(skipped.map(|columns| Cell { content: Vec::new(), columns: columns.into() }));
            for cell in wrapped(row, "tc").into_iter().filter(|cell| !is_removed(*cell, "tcPr", "cellDel")) {
                let properties = cell.child("tcPr");
                let on_colour = place.on_colour || has_style || properties.is_some_and(|p| p.child("shd").is_some());
                let columns = properties.and_then(|p| p.number::<u8>("gridSpan")).unwrap_or(1).max(1).into();
                cells.push(Cell { content: self.apart(cell, Place { on_colour, ..place })?, columns });
            }
            rows.push(cells);
        }
        self.continues = false;
        self.builder.table(rows);
        Ok(())
    }

    fn note(&mut self, kind: NoteKind, call: Node<'a, 'a>, place: Place<'a>) -> Result<(), Error> {
        let notes = if kind == NoteKind::Footnote { &mut self.footnotes } else { &mut self.endnotes };
        let Some(note) = call.get("id").filter(|_| self.note_label.is_none()).and_then(|id| notes.take(id)) else {
            return Ok(());
        };
        let label = if matches!(call.get("customMarkFollows"), Some("1" | "true" | "on")) {
            call.next_siblings().find(|next| next.name() == "t").and_then(|mark| mark.text()).unwrap_or("*").to_owned()
        } else {
            let label = notes.next_label();
            self.builder.text(&label, Style::raised());
            label
        };
        self.note_label = Some(label);
        let blocks = self.apart(note, Place { depth: place.depth, ..Place::default() })?;
        self.builder.note(kind, &self.note_label.take().unwrap_or_default(), blocks);
        Ok(())
    }

    /// Reads a cell, note or text box without disturbing the paragraph around it.
    fn apart(&mut self, node: Node<'a, 'a>, place: Place<'a>) -> Result<Vec<Block>, Error> {
        let outer = (self.builder.shape, std::mem::take(&mut self.continues), std::mem::take(&mut self.boxes));
        self.builder.enter();
        // A cell lies three elements down: table, row, cell.
        self.children(node, Place { depth: place.depth + 2, ..place })?;
        let blocks = self.builder.leave();
        (self.builder.shape, self.continues, self.boxes) = outer;
        Ok(blocks)
    }
}

/// The character of a `SYMBOL 147` field, which stores no result. Legislation uses it for quotation marks.
fn symbol_field(instruction: &str) -> Option<String> {
    let code: u8 = instruction.trim_start().strip_prefix("SYMBOL ")?.split_whitespace().next()?.parse().ok()?;
    if instruction.contains("\\f") {
        // In a font of its own, so it is reported as a symbol font's other characters are.
        return char::from_u32(0xF000 + u32::from(code)).map(String::from);
    }
    Some(encoding_rs::WINDOWS_1252.decode(&[code]).0.into_owned())
}

/// A table's rows or a row's cells, which content controls may wrap.
fn wrapped<'a>(parent: Node<'a, 'a>, name: &str) -> Vec<Node<'a, 'a>> {
    let mut found = Vec::new();
    let mut waiting: Vec<_> = parent.children().rev().collect();
    while let Some(node) = waiting.pop() {
        match node.name() {
            "sdt" | "sdtContent" | "customXml" | "ins" | "moveTo" => waiting.extend(node.children().rev()),
            other if other == name => found.push(node),
            _ => {}
        }
    }
    found
}
