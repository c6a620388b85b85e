//! A run, and what it may hold: characters, the marks of fields, calls of notes, and drawings.

use std::mem::replace;

use roxmltree::Node;

use super::drawing::{self, Fill, Placing};
use super::package::Xml;
use super::styles::Format;
use super::{Grounds, Place, Reader, forms};
use crate::Error;
use crate::builder::{NoteKind, Pen, StandIn};
use crate::model::Style;
use crate::survey::Layer;
use crate::symbols::SymbolFont;

impl<'a> Reader<'a> {
    pub(super) fn run(&mut self, run: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        let place = place.deeper()?;
        // A run in an equation has two sets of properties, and Word's own come last.
        let own = self.styles.run(run.all("rPr").last(), self.format);
        let outer = replace(&mut self.format, own);
        for node in run.children().filter(Node::is_element) {
            match node.get("fldCharType") {
                Some("begin") => self.fields.begin(forms::form(node), place.pen(&self.format)),
                Some("separate") => self.fields.separate(self.builder),
                Some(_) => self.fields.end(self.builder),
                None if self.fields.is_silent() => {
                    if matches!(node.name(), "instrText" | "t") {
                        self.fields.instruct(node.text().unwrap_or_default(), place.pen(&self.format));
                    }
                }
                None if self.format.has_vanished() => self.hide_with_note(node)?,
                None => self.node(node, place)?,
            }
        }
        self.format = outer;
        Ok(())
    }

    fn hide_with_note(&mut self, node: Node<'a, 'a>) -> Result<(), Error> {
        let note = match (node.name(), node.get("id")) {
            ("footnoteReference", Some(id)) => self.footnotes.take(id)?,
            ("endnoteReference", Some(id)) => self.endnotes.take(id)?,
            _ => None,
        };
        self.hide(note.unwrap_or(node));
        Ok(())
    }

    pub(super) fn part_of_run(&mut self, node: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        match node.name() {
            "footnoteReference" => return self.note(NoteKind::Footnote, node, place),
            "endnoteReference" => return self.note(NoteKind::Endnote, node, place),
            "txbxContent" => return self.text_box(node, place),
            _ => {}
        }
        if self.character(node, place) { self.children(node, place) } else { Ok(()) }
    }

    /// Writes what the element itself shows, and says whether to read inside it.
    fn character(&mut self, node: Node<'a, 'a>, place: Place) -> bool {
        let pen = place.pen(&self.format);
        match node.name() {
            "t" => self.typed(node.text().unwrap_or_default(), pen),
            "tab" | "ptab" => self.builder.write("\t", pen),
            "br" | "cr" => {
                if node.get("type") == Some("page") {
                    self.builder.survey.page_break();
                }
                self.builder.line_break();
            }
            "lastRenderedPageBreak" => self.builder.survey.noted_page_break(),
            "noBreakHyphen" => self.builder.write("\u{2011}", Pen { font: None, ..pen }),
            "sym" => {
                let symbol = node.get("char").and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?));
                let font = node.get("font").map_or(pen.font, SymbolFont::named);
                self.builder.write(&symbol.unwrap_or(char::REPLACEMENT_CHARACTER).to_string(), Pen { font, ..pen });
            }
            "footnoteRef" | "endnoteRef" => self.builder.note_mark(self.note_label.as_deref().unwrap_or_default()),
            "pgNum" | "dayShort" | "dayLong" | "monthShort" | "monthLong" | "yearShort" | "yearLong" => {
                self.builder.stand_in(StandIn::Field);
            }
            "drawing" | "pict" | "object" => return self.drawing(node),
            _ => return true,
        }
        false
    }

    /// A run may name one font for its plain letters and another for the rest.
    fn typed(&mut self, text: &str, pen: Pen) {
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            let font = self.format.font_for(first);
            let (alike, after) = rest.split_at(rest.find(|it| self.format.font_for(it) != font).unwrap_or(rest.len()));
            self.builder.write(alike, Pen { font, ..pen });
            rest = after;
        }
    }

    /// Sets a placeholder for what stands in the line and notes what floats. Says whether any of it is shown.
    fn drawing(&mut self, holder: Node<'a, 'a>) -> bool {
        let sheet = self.builder.survey.sheet;
        let placings: Vec<_> =
            holder.children().filter_map(|it| drawing::placing(it, &self.styles.theme, &sheet)).collect();
        if placings.is_empty() && !drawing::has_words(holder) && holder.child("shapetype").is_none() {
            self.builder.stand_in(StandIn::Picture);
        }
        for placing in placings {
            match placing {
                Placing::Hidden => {
                    self.hide(holder);
                    return false;
                }
                Placing::Floating(float) => self.builder.survey.float(float),
                Placing::Inline(width, height) => {
                    self.builder.survey.picture(height.unwrap_or(0.0));
                    let has_words = drawing::has_words(holder);
                    if let Some(stand_in) =
                        if has_words { Some(StandIn::TextBox) } else { StandIn::for_picture(width, height) }
                    {
                        self.builder.stand_in(stand_in);
                    }
                }
            }
        }
        true
    }

    fn text_box(&mut self, content: Node<'a, 'a>, mut place: Place) -> Result<(), Error> {
        let shape = content.parent().and_then(|text_box| text_box.parent());
        if let Some(Fill::Colour(fill)) = shape.map(|shape| drawing::fill(shape, &self.styles.theme)) {
            place.grounds = Grounds([fill; 2]);
        }
        let ink = shape.and_then(|shape| drawing::styled_ink(shape, &self.styles.theme));
        let layer = replace(&mut self.builder.survey.layer, Layer::TextBox);
        let blocks = self.apart(content, Format::inked(ink), place)?;
        self.builder.survey.layer = layer;
        self.boxes.extend(blocks);
        Ok(())
    }

    fn note(&mut self, kind: NoteKind, call: Node<'a, 'a>, place: Place) -> Result<(), Error> {
        let notes = if kind == NoteKind::Footnote { &mut self.footnotes } else { &mut self.endnotes };
        let Some(id) = call.get("id").filter(|_| self.note_label.is_none()) else { return Ok(()) };
        let Some(note) = notes.take(id)? else { return Ok(()) };
        let label = if matches!(call.get("customMarkFollows"), Some("1" | "true" | "on")) {
            own_mark(call).unwrap_or("*").to_owned()
        } else {
            let label = notes.next_label();
            let sight = place.pen(&self.format).sight;
            self.builder.write(&label, Pen { style: Style::raised(), sight, ..Pen::default() });
            label
        };
        self.note_label = Some(label);
        let layer = replace(&mut self.builder.survey.layer, Layer::Note);
        let blocks = self.apart(note, Format::default(), Place { grounds: self.page, ..place })?;
        self.builder.survey.layer = layer;
        self.builder.note(kind, &self.note_label.take().unwrap_or_default(), blocks);
        Ok(())
    }
}

/// The mark that follows a call, in its own run or the next. A longer text there is the sentence going on.
fn own_mark<'a>(call: Node<'a, 'a>) -> Option<&'a str> {
    if let Some(mark) = call.next_siblings().find(|next| next.name() == "t") {
        return mark.text();
    }
    let next = call.parent()?.next_sibling_element()?.child("t")?.text()?.trim();
    Some(next).filter(|mark| (1..=4).contains(&mark.chars().count()))
}
