//! Writes a run again in pieces, with comments' ends and tracked changes between them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use roxmltree::{Node, NodeId};

use super::story::Letter;
use super::xml::{self, Splice, binding, child, escaped, name, source, written_name};

/// What stands between two characters. Where several do, they come in this order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Insert {
    CommentStart(u32),
    Words(String),
    CommentEnd(u32),
}

/// What is to be done in one `t`, `tab` or the like, by the bytes of its text.
#[derive(Default)]
struct Work {
    /// Each with whether it belongs to the character after it.
    inserts: BTreeMap<usize, Vec<(bool, Insert)>>,
    deleted: BTreeSet<usize>,
}

/// Numbers comments and changes, and signs the changes.
pub struct Pen<'a> {
    pub next_id: u32,
    pub time: &'a str,
}

impl Pen<'_> {
    pub fn id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id - 1
    }

    fn tracked(&mut self, kind: &str, binding: &str, run: &str) -> String {
        let (id, time) = (self.id(), escaped(self.time));
        format!(r#"<w:{kind}{binding} w:id="{id}" w:author="Citelight" w:date="{time}">{run}</w:{kind}>"#)
    }
}

/// The changes to one part.
#[derive(Default)]
pub struct Changes<'a> {
    runs: BTreeMap<usize, Node<'a, 'a>>,
    work: HashMap<NodeId, Work>,
}

impl<'a> Changes<'a> {
    pub fn before(&mut self, letter: &Letter<'a>, insert: Insert) {
        self.at(letter).inserts.entry(letter.byte).or_default().push((true, insert));
    }

    pub fn after(&mut self, letter: &Letter<'a>, insert: Insert) {
        self.at(letter).inserts.entry(letter.byte + letter.character.len_utf8()).or_default().push((false, insert));
    }

    pub fn delete(&mut self, letter: &Letter<'a>) {
        self.at(letter).deleted.insert(letter.byte);
    }

    fn at(&mut self, letter: &Letter<'a>) -> &mut Work {
        self.runs.extend(letter.holder.parent().map(|run| (run.range().start, run)));
        self.work.entry(letter.holder.id()).or_default()
    }

    pub fn splices(mut self, pen: &mut Pen) -> Vec<Splice> {
        let mut splices = Vec::new();
        for run in self.runs.into_values() {
            let mut pieces =
                Pieces { run, pen, xml: String::new(), content: String::new(), is_deleted: false, count: 0 };
            for holder in run.children().filter(|it| it.is_element() && name(*it) != "rPr") {
                match self.work.remove(&holder.id()) {
                    Some(work) => pieces.rework(holder, work),
                    None => pieces.push(source(holder), false),
                }
            }
            pieces.close();
            splices.push((run.range(), pieces.xml));
        }
        splices
    }
}

struct Pieces<'a, 'p, 't> {
    run: Node<'a, 'a>,
    pen: &'p mut Pen<'t>,
    xml: String,
    /// That of the piece which is being written.
    content: String,
    is_deleted: bool,
    count: usize,
}

impl<'a> Pieces<'a, '_, '_> {
    fn rework(&mut self, holder: Node<'a, 'a>, mut work: Work) {
        let is_text = name(holder) == "t";
        let text = if is_text { holder.text().unwrap_or_default() } else { " " };
        let mut from = 0;
        self.insert(work.inserts.remove(&0));
        for (byte, character) in text.char_indices() {
            let (end, is_deleted) = (byte + character.len_utf8(), work.deleted.contains(&byte));
            let inserts = work.inserts.remove(&end);
            if inserts.is_some() || end == text.len() || work.deleted.contains(&end) != is_deleted {
                let xml = if is_text { self.text(&text[from..end], is_deleted) } else { source(holder).to_owned() };
                self.push(&xml, is_deleted);
                self.insert(inserts);
                from = end;
            }
        }
    }

    fn text(&self, words: &str, is_deleted: bool) -> String {
        let (kind, binding) = (if is_deleted { "delText" } else { "t" }, binding(self.run));
        format!(r#"<w:{kind}{binding} xml:space="preserve">{}</w:{kind}>"#, escaped(words))
    }

    fn push(&mut self, xml: &str, is_deleted: bool) {
        if is_deleted != self.is_deleted {
            self.close();
        }
        self.is_deleted = is_deleted;
        self.content += xml;
    }

    fn insert(&mut self, inserts: Option<Vec<(bool, Insert)>>) {
        let Some(mut inserts) = inserts else { return };
        self.close();
        inserts.sort();
        let w = binding(self.run.parent().unwrap_or(self.run));
        for (_, insert) in inserts {
            let xml = match insert {
                Insert::CommentStart(id) => format!(r#"<w:commentRangeStart{w} w:id="{id}"/>"#),
                Insert::CommentEnd(id) => {
                    format!(r#"<w:commentRangeEnd{w} w:id="{id}"/><w:r{w}><w:commentReference w:id="{id}"/></w:r>"#)
                }
                Insert::Words(words) => {
                    let run = self.like_the_run(&self.text(&words, false));
                    self.pen.tracked("ins", &w, &run)
                }
            };
            self.xml += &xml;
        }
    }

    fn close(&mut self) {
        let content = std::mem::take(&mut self.content);
        if content.is_empty() {
            return;
        }
        let run = self.like_the_run(&content);
        let w = binding(self.run.parent().unwrap_or(self.run));
        self.xml += &if self.is_deleted { self.pen.tracked("del", &w, &run) } else { run };
    }

    /// A run with this one's attributes and format.
    fn like_the_run(&mut self, content: &str) -> String {
        let (xml, start) = (self.run.document().input_text(), self.run.range().start);
        let opening = &xml[start..self.run.first_child().map_or(start, |first| first.range().start)];
        let format = child(self.run, "rPr").map(|format| self.format(format)).unwrap_or_default();
        self.count += 1;
        format!("{opening}{format}{content}</{}>", written_name(self.run))
    }

    /// An earlier change of format holds for every piece, but no two may have one ID.
    fn format(&mut self, format: Node<'a, 'a>) -> String {
        let ids = format.descendants().flat_map(|it| it.attributes()).filter(|it| it.name() == "id" && self.count > 0);
        let (ids, start): (Vec<_>, _) = (ids.map(|it| it.range_value()).collect(), format.range().start);
        let renumbered = ids.into_iter().map(|id| (id.start - start..id.end - start, self.pen.id().to_string()));
        xml::spliced(source(format), renumbered.collect())
    }
}
