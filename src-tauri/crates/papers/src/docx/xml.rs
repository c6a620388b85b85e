//! Changes to a part's XML that leave every other byte as it was.

use std::ops::Range;

use roxmltree::{Document, Node, ParsingOptions};

use crate::Error;

pub const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
const MOST_NODES: u32 = 4_000_000;

/// These bytes of a part give way to this XML.
pub type Splice = (Range<usize>, String);

pub fn parse(xml: &str) -> Result<Document<'_>, Error> {
    Ok(Document::parse_with_options(xml, ParsingOptions { nodes_limit: MOST_NODES, ..ParsingOptions::default() })?)
}

/// For text and for an attribute. What XML cannot hold is left out.
pub fn escaped(text: &str) -> String {
    let mut xml = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => xml.push_str("&amp;"),
            '<' => xml.push_str("&lt;"),
            '>' => xml.push_str("&gt;"),
            '"' => xml.push_str("&quot;"),
            '\r' => xml.push_str("&#13;"),
            '\t' | '\n' => xml.push(character),
            '\0'..='\u{1f}' | '\u{fffe}' | '\u{ffff}' => {}
            _ => xml.push(character),
        }
    }
    xml
}

/// The element's name, if it is Word's own and not an equation's or a drawing's.
pub fn name<'a>(node: Node<'a, 'a>) -> &'a str {
    let tag = node.tag_name();
    if tag.namespace() == node.document().root_element().tag_name().namespace() { tag.name() } else { "" }
}

pub fn attribute<'a>(node: Node<'a, 'a>, name: &str) -> Option<&'a str> {
    node.attributes().find(|it| it.name() == name).map(|it| it.value())
}

pub fn child<'a>(node: Node<'a, 'a>, wanted: &str) -> Option<Node<'a, 'a>> {
    node.children().find(|child| name(*child) == wanted)
}

pub fn source<'a>(node: Node<'a, 'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

/// With its prefix, as the file has it.
pub fn written_name<'a>(element: Node<'a, 'a>) -> &'a str {
    source(element)[1..].split(|it: char| it.is_whitespace() || matches!(it, '>' | '/')).next().unwrap_or_default()
}

/// What an element that is added beside this one needs, so that `w:` means Word in it.
pub fn binding(node: Node) -> String {
    let word = node.document().root_element().tag_name().namespace().unwrap_or(WORD);
    match node.lookup_namespace_uri(Some("w")) == Some(word) {
        true => String::new(),
        false => format!(" xmlns:w=\"{}\"", escaped(word)),
    }
}

/// Puts `xml` after the element's last child.
pub fn appended(element: Node, xml: &str) -> Splice {
    let (text, end) = (source(element), element.range().end);
    match text.rfind("</").filter(|_| !text.ends_with("/>")) {
        Some(closing) => (element.range().start + closing..element.range().start + closing, xml.to_owned()),
        None => (end - 2..end, format!(">{xml}</{}>", written_name(element))),
    }
}

/// No two of the splices may overlap.
pub fn spliced(xml: &str, mut splices: Vec<Splice>) -> String {
    splices.sort_by_key(|(bytes, _)| (bytes.start, bytes.end));
    let (mut result, mut from) = (String::with_capacity(xml.len()), 0);
    for (bytes, with) in splices {
        result.extend([&xml[from..bytes.start], &with]);
        from = bytes.end;
    }
    result + &xml[from..]
}
