//! Word documents, as they read with every tracked change accepted.

mod drawing;
mod forms;
mod numbering;
mod package;
mod paint;
mod run;
mod styles;
mod table_style;

use std::mem::{replace, take};

use roxmltree::Node;

use super::fields::Fields;
use crate::builder::{Builder, Pen, StandIn};
use crate::colour::Rgb;
use crate::model::{Block, Cell, Shape};
use crate::numerals::Numeral;
use crate::{Error, limits};
use numbering::{Notes, Numbering};
use package::{NOTHING, Package, Xml, damaged, parse};
use paint::Theme;
use styles::{Format, Styles};
use table_style::{Nth, cell_look};

pub fn read(bytes: &[u8], builder: &mut Builder) -> Result<(), Error> {
    let package = Package::open(bytes)?;
    let (document, styles, numbering) =
        (parse(&package.document)?, parse(&package.styles)?, parse(&package.numbering)?);
    let (footnotes, endnotes) = (parse(&package.footnotes)?, parse(&package.endnotes)?);
    let (settings, properties, theme) =
        (parse(&package.settings)?, parse(&package.properties)?, parse(&package.theme)?);
    let property = |name| properties.root_element().child(name)?.text();
    builder.describe(property("title"), property("created"));

    let body = document.root_element().child("body").ok_or_else(|| damaged("it has no body of text"))?;
    let is_section = |node: &Node| node.name() == "sectPr" && node.parent().is_some_and(|p| p.name() != "sectPrChange");
    let styles = Styles::of(styles.root_element(), Theme::of(theme.root_element(), settings.root_element()));
    let page = document.root_element().child("background").and_then(|page| styles.theme.colour(page));
    let shows_page =
        package.settings == NOTHING || settings.root_element().switch("displayBackgroundShape") == Some(true);
    let mut reader = Reader {
        builder,
        numbering: Numbering::of(numbering.root_element(), &styles),
        styles,
        footnotes: Notes::of(footnotes.root_element(), "footnotePr", Numeral::Decimal),
        endnotes: Notes::of(endnotes.root_element(), "endnotePr", Numeral::LowerRoman),
        sections: body.descendants().filter(is_section).collect::<Vec<_>>().into_iter(),
        page: Grounds([page.unwrap_or(Rgb::WHITE), page.filter(|_| shows_page).unwrap_or(Rgb::WHITE)]),
        format: Format::default(),
        around: Format::default(),
        fields: Fields::default(),
        boxes: Vec::new(),
        note_label: None,
        continues: false,
    };
    reader.footnotes.follow(settings.root_element(), true);
    reader.endnotes.follow(settings.root_element(), true);
    reader.begin_section(true);
    reader.children(body, Place { depth: 0, grounds: reader.page })?;
    if reader.fields.is_silent() { Err(damaged("a field in it never ends")) } else { Ok(()) }
}

struct Reader<'a> {
    builder: &'a mut Builder,
    styles: Styles<'a>,
    numbering: Numbering<'a>,
    footnotes: Notes<'a>,
    endnotes: Notes<'a>,
    sections: std::vec::IntoIter<Node<'a, 'a>>,
    page: Grounds,
    /// Of the paragraph or run being read, and what the cell or shape around it gives to its paragraphs.
    format: Format<'a>,
    around: Format<'a>,
    fields: Fields,
    /// Text boxes wait for the end of the paragraph that they are anchored in.
    boxes: Vec<Block>,
    note_label: Option<String>,
    /// The last paragraph was a drop capital, or its mark was deleted or hidden, so this one runs on from it.
    continues: bool,
}

/// The colours that may be behind the text. They differ where some of Word's views show the page's colour and some do
/// not, and words must then be legible on both.
#[derive(Clone, Copy)]
struct Grounds([Rgb; 2]);

#[derive(Clone, Copy)]
struct Place {
    depth: usize,
    grounds: Grounds,
}

impl Place {
    fn deeper(self) -> Result<Self, Error> {
        if self.depth >= limits::DEPTH { Err(Error::TooDeep) } else { Ok(Self { depth: self.depth + 1, ..self }) }
    }

    fn pen(self, format: &Format) -> Pen {
        let [one, other] = self.grounds.0.map(|ground| format.pen(ground));
        Pen { sight: one.sight.max(other.sight), ..other }
    }
}

impl<'a> Reader<'a> {
    fn begin_section(&mut self, is_first: bool) {
        if let Some(section) = self.sections.next() {
            self.footnotes.follow(section, is_first);
            self.endnotes.follow(section, is_first);
            self.builder.survey.sheet = drawing::sheet(section);
            if !matches!(section.value("type"), Some("continuous" | "nextColumn")) {
                self.builder.survey.begin_page();
            }
        }
    }

    fn children(&mut self, parent: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        let place = place.deeper()?;
        self.builder.check()?;
        for node in parent.children().filter(Node::is_element) {
            self.node(node, place)?;
        }
        Ok(())
    }

    fn node(&mut self, node: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        match node.name() {
            "del" | "moveFrom" => self.hide(node),
            "rt" => {}
            name if name.ends_with("Pr") => {}
            "altChunk" => return Err(Error::EmbeddedPart),
            // The same content, once for each generation of Word.
            "AlternateContent" => return node.first_element_child().map_or(Ok(()), |it| self.children(it, place)),
            "p" => return self.paragraph(node, place),
            "tbl" => return self.table(node, place),
            "r" => return self.run(node, place),
            "sdt" => return self.content_control(node, place),
            "fldSimple" => return self.simple_field(node, place),
            "oMath" if !is_plain_equation(node) => {
                if !self.fields.is_silent() {
                    self.builder.stand_in(StandIn::Equation);
                }
            }
            _ => return self.part_of_run(node, place),
        }
        Ok(())
    }

    /// Takes note of all the words in something that is not shown.
    fn hide(&mut self, node: Node) {
        for inner in node.descendants() {
            match inner.name() {
                "t" | "delText" => self.builder.hide(inner.text().unwrap_or_default()),
                "p" | "tab" | "br" | "cr" => self.builder.hide(" "),
                "noBreakHyphen" => self.builder.hide("-"),
                _ => {}
            }
        }
    }

    fn paragraph(&mut self, paragraph: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        let (is_gone, runs_on) = self.begin_paragraph(paragraph, place);
        self.children(paragraph, place)?;
        if is_gone {
            self.builder.hide(" ");
        } else {
            self.continues = runs_on;
        }
        if !self.continues {
            self.builder.append(take(&mut self.boxes));
        }
        if !is_gone && !runs_on {
            self.builder.survey.end_paragraph(self.format.spacing());
        }
        if paragraph.child("pPr").is_some_and(|p| p.child("sectPr").is_some()) {
            self.begin_section(false);
        }
        Ok(())
    }

    /// Takes up a paragraph's format and number. Says whether it is wholly gone, and whether it runs on into the next.
    fn begin_paragraph(&mut self, paragraph: Node<'a, 'a>, place: Place) -> (bool, bool) {
        let properties = paragraph.child("pPr");
        let format = self.styles.paragraph(properties, self.around);
        self.format = format;
        let mark = properties.and_then(|p| p.child("rPr"));
        let is_deleted = mark.is_some_and(|mark| mark.child("del").or(mark.child("moveFrom")).is_some());
        let mark = self.styles.run(mark, format);
        let mark_is_gone = is_deleted || mark.is_gone();
        let is_gone = mark_is_gone && !paragraph.children().any(|child| self.is_shown_run(child));
        if format.starts_page == Some(true) {
            self.builder.survey.begin_page();
        }
        if !is_gone && !self.continues {
            let style = properties.and_then(|p| p.value("pStyle"));
            self.builder.shape = format.shape();
            if let Some(number) = format.list.and_then(|list| self.numbering.next(list, format.level, style)) {
                // A paragraph whose mark is gone still shows its number.
                let pen = place.pen(&self.styles.run(number.properties, if mark_is_gone { format } else { mark }));
                self.builder.write_number(&number.text, pen);
                self.builder.shape = Shape { level: number.level, indent: 0.0, is_inset: false, ..format.shape() };
            }
        }
        (is_gone, mark_is_gone || format.is_drop_cap == Some(true))
    }

    fn is_shown_run(&self, node: Node<'a, 'a>) -> bool {
        let has_text = || node.descendants().any(|inner| inner.name() == "t");
        let is_removed = matches!(node.name(), "del" | "moveFrom") || node.child("del").is_some();
        !is_removed && has_text() && !self.styles.run(node.child("rPr"), self.format).is_gone()
    }

    fn table(&mut self, table: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        let all = self.kept(table, "tr", "trPr", "del");
        let mut rows = Vec::new();
        for (down, row) in all.iter().enumerate() {
            let skipped = row.child("trPr").and_then(|p| p.number::<u8>("gridBefore")).filter(|columns| *columns > 0);
            let mut cells =
                Vec::from_iter(skipped.map(|columns| Cell { content: Vec::new(), columns: columns.into() }));
            let own = self.kept(*row, "tc", "tcPr", "cellDel");
            for (across, cell) in own.iter().enumerate() {
                self.builder.survey.begin_cell(across == 0);
                let position = (Nth(down, all.len()), Nth(across, own.len()));
                let columns = cell.child("tcPr").and_then(|p| p.number::<u8>("gridSpan")).unwrap_or(1).max(1).into();
                cells.push(Cell { content: self.cell([table, *row, *cell], position, place)?, columns });
            }
            if !own.is_empty() {
                self.builder.survey.end_row();
            }
            rows.push(cells);
        }
        self.continues = false;
        self.builder.table(rows);
        Ok(())
    }

    fn cell(
        &mut self,
        [table, row, cell]: [Node<'a, 'a>; 3],
        position: (Nth, Nth),
        place: Place,
    ) -> Result<Vec<Block>, Error> {
        let owners = [table.child("tblPr"), Some(row), cell.child("tcPr")];
        let [(around, one), (_, other)] = place.grounds.0.map(|it| cell_look(&self.styles, owners, position, it));
        self.apart(cell, around, Place { grounds: Grounds([one, other]), ..place })
    }

    /// A table's rows or a row's cells, less those marked as deleted. Content controls may wrap them.
    fn kept(
        &mut self,
        parent: Node<'a, 'a>,
        name: &str,
        properties: &'static str,
        deleted: &'static str,
    ) -> Vec<Node<'a, 'a>> {
        let mut found = Vec::new();
        let mut waiting: Vec<_> = parent.children().rev().collect();
        while let Some(node) = waiting.pop() {
            match node.name() {
                "sdt" | "sdtContent" | "customXml" | "ins" | "moveTo" => waiting.extend(node.children().rev()),
                other if other != name => {}
                _ if node.child(properties).is_some_and(|p| p.child(deleted).is_some()) => self.hide(node),
                _ => found.push(node),
            }
        }
        found
    }

    /// Reads a cell, note or text box without disturbing the paragraph around it.
    fn apart(&mut self, node: Node<'a, 'a>, around: Format<'a>, place: Place) -> Result<Vec<Block>, Error> {
        let outer = (self.builder.shape, take(&mut self.continues), take(&mut self.boxes));
        let formats = (self.format, replace(&mut self.around, around));
        self.builder.enter();
        // A cell lies three elements down: table, row, cell.
        self.children(node, Place { depth: place.depth + 2, ..place })?;
        self.builder.append(take(&mut self.boxes));
        let blocks = self.builder.leave();
        (self.builder.shape, self.continues, self.boxes) = outer;
        (self.format, self.around) = formats;
        Ok(blocks)
    }
}

/// An equation with nothing stacked, raised or bracketed reads as its characters do.
fn is_plain_equation(equation: Node) -> bool {
    let is_plain = |name| matches!(name, "r" | "ctrlPr" | "bookmarkStart" | "bookmarkEnd" | "proofErr");
    equation.children().filter(Node::is_element).all(|part| is_plain(part.name()))
}
