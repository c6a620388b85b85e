//! A Word file's characters in the order in which a brief is read, each with its place in a run.

use std::collections::HashMap;

use roxmltree::{Document, Node};

use super::xml::{attribute, child, name};
use crate::Letters;

/// Elements that hold paragraphs or runs. Drawings, equations and deleted words are not among them.
const HOLDERS: [&str; 16] = [
    "body",
    "tbl",
    "tr",
    "tc",
    "p",
    "sdt",
    "sdtContent",
    "customXml",
    "smartTag",
    "hyperlink",
    "fldSimple",
    "ins",
    "moveTo",
    "dir",
    "bdo",
    "footnote",
];

/// Stands for a note's number, and is left out when texts are compared.
const CALL: &str = "*";

#[derive(Clone, Copy)]
pub struct Letter<'a> {
    pub character: char,
    /// The `t`, `tab` or the like that has it, and where in that element's text it is.
    pub holder: Node<'a, 'a>,
    pub byte: usize,
    /// Counts paragraphs in reading order.
    pub paragraph: usize,
    /// Which part it is in, among those that were read.
    pub part: usize,
    /// In a note, the letter of the body that calls it.
    pub call: Option<usize>,
    /// It is in no field, and no earlier change.
    pub is_free: bool,
}

#[derive(Default)]
pub struct Story<'a> {
    pub letters: Vec<Letter<'a>>,
    /// Its origins are places in `letters`.
    pub wording: Letters<usize>,
    paragraphs: usize,
}

/// The notes that the body has not yet called, by the name of their call and their ID, each with its part.
type Notes<'a> = HashMap<(String, &'a str), (usize, Node<'a, 'a>)>;

/// Where a reading has got to.
struct Reading<'a> {
    part: usize,
    call: Option<usize>,
    /// For each field that is open, whether its result has begun.
    fields: Vec<bool>,
    /// The calls in this paragraph, each with its letter.
    calls: Vec<(Node<'a, 'a>, usize)>,
}

impl<'a> Story<'a> {
    /// The first part is the document, and the others hold its notes. Each note follows the paragraph that calls it.
    pub fn read(parts: &'a [Document<'a>]) -> Self {
        let mut notes = Notes::new();
        for (part, document) in parts.iter().enumerate().skip(1) {
            for note in document.root_element().children() {
                notes.extend(attribute(note, "id").map(|id| ((format!("{}Reference", name(note)), id), (part, note))));
            }
        }
        let mut story = Self::default();
        if let Some(document) = parts.first() {
            story.pass(document.root_element(), 0, None, &mut notes);
        }
        story
    }

    fn pass(&mut self, top: Node<'a, 'a>, part: usize, call: Option<usize>, notes: &mut Notes<'a>) {
        let mut reading = Reading { part, call, fields: Vec::new(), calls: Vec::new() };
        // Each open element's children, and whether it leaves them free.
        let mut open = vec![(top, top.children(), true)];
        while let Some((holder, children, is_free)) = open.last_mut() {
            let (holder, is_free) = (*holder, *is_free);
            match children.next() {
                Some(run) if name(run) == "r" => self.run(run, is_free, &mut reading),
                Some(inner) if HOLDERS.contains(&name(inner)) => {
                    let leaves_free = !matches!(name(inner), "fldSimple" | "ins" | "moveTo") && !is_bound(inner);
                    open.push((inner, inner.children(), is_free && leaves_free));
                }
                Some(_) => {}
                None => {
                    open.pop();
                    if name(holder) == "p" {
                        self.end_paragraph(&mut reading, notes);
                    }
                }
            }
        }
    }

    fn end_paragraph(&mut self, reading: &mut Reading<'a>, notes: &mut Notes<'a>) {
        self.paragraphs += 1;
        let body_end = self.letters.len();
        for (call, letter) in std::mem::take(&mut reading.calls) {
            let note = attribute(call, "id").and_then(|id| notes.remove(&(name(call).to_owned(), id)));
            if let Some((part, note)) = note.filter(|_| letter < body_end) {
                self.pass(note, part, Some(letter), &mut Notes::new());
            }
        }
    }

    fn run(&mut self, run: Node<'a, 'a>, is_free: bool, reading: &mut Reading<'a>) {
        let format = |wanted| child(child(run, "rPr")?, wanted);
        let is_hidden = format("vanish").is_some_and(|it| attribute(it, "val").is_none_or(is_on));
        let is_free = is_free && format("rPrChange").is_none();
        for holder in run.children() {
            let text = match (name(holder), attribute(holder, "fldCharType")) {
                (_, Some(kind)) => {
                    reading.pass_field_mark(kind);
                    continue;
                }
                _ if is_hidden || reading.fields.contains(&false) => continue,
                ("footnoteReference" | "endnoteReference", _) => {
                    reading.calls.push((holder, self.letters.len()));
                    // A mark of the author's own follows as text, and must stay in one run with the call.
                    if attribute(holder, "customMarkFollows").is_some_and(is_on) {
                        continue;
                    }
                    CALL
                }
                ("t", _) => holder.text().unwrap_or_default(),
                ("tab" | "ptab" | "br" | "cr", _) => "\t",
                ("noBreakHyphen", _) => "-",
                _ => continue,
            };
            for (byte, character) in text.char_indices() {
                self.wording.push(character, self.letters.len());
                let (paragraph, is_free) =
                    (self.paragraphs, is_free && reading.fields.is_empty() && !name(holder).ends_with("Reference"));
                self.letters.push(Letter {
                    character,
                    holder,
                    byte,
                    paragraph,
                    part: reading.part,
                    call: reading.call,
                    is_free,
                });
            }
        }
    }
}

impl Reading<'_> {
    fn pass_field_mark(&mut self, kind: &str) {
        if kind != "begin" && self.fields.pop().is_none() {
            return;
        }
        if kind != "end" {
            self.fields.push(kind == "separate");
        }
    }
}

fn is_on(value: &str) -> bool {
    !matches!(value, "0" | "false" | "off")
}

/// A content control that is locked, or that Word fills from elsewhere.
fn is_bound<'a>(holder: Node<'a, 'a>) -> bool {
    let settings = child(holder, "sdtPr").filter(|_| name(holder) == "sdt");
    settings.is_some_and(|settings| settings.children().any(|it| matches!(name(it), "dataBinding" | "lock")))
}
