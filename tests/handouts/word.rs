//! Small Word files, and what a marked one holds.

use std::io::{Cursor, Write};
use std::path::Path;

use roxmltree::{Document, Node};

use super::support::docx_part;

const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

/// Each paragraph is cut into runs of seven characters, every other one in italics.
pub fn docx(paragraphs: &[&str]) -> Vec<u8> {
    let mut body = String::new();
    for paragraph in paragraphs {
        body += "<w:p>";
        for (run, format) in
            paragraph.chars().collect::<Vec<_>>().chunks(7).zip(["", "<w:rPr><w:i/></w:rPr>"].iter().cycle())
        {
            body += &format!(r#"<w:r>{format}<w:t xml:space="preserve">{}</w:t></w:r>"#, String::from_iter(run));
        }
        body += "</w:p>";
    }
    let package = "http://schemas.openxmlformats.org/package/2006";
    let kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument";
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        ("[Content_Types].xml", format!(r#"<Types xmlns="{package}/content-types"/>"#)),
        (
            "_rels/.rels",
            format!(
                r#"<Relationships xmlns="{package}/relationships"><Relationship Id="a" Type="{kind}" Target="word/document.xml"/></Relationships>"#
            ),
        ),
        ("word/document.xml", format!(r#"<w:document xmlns:w="{WORD}"><w:body>{body}</w:body></w:document>"#)),
        ("word/styles.xml", format!(r#"<w:styles xmlns:w="{WORD}"/>"#)),
    ] {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(xml.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub struct Piece {
    pub text: String,
    /// `ins` or `del`.
    pub change: Option<String>,
    /// The comments that stand on it.
    comments: Vec<String>,
}

fn id(node: Node) -> String {
    node.attribute((WORD, "id")).unwrap().to_owned()
}

pub fn pieces(docx: &Path) -> Vec<Piece> {
    let (xml, mut pieces, mut comments) = (docx_part(docx, "word/document.xml"), Vec::new(), Vec::new());
    for node in Document::parse(&xml).unwrap().descendants() {
        match node.tag_name().name() {
            "commentRangeStart" => comments.push(id(node)),
            "commentRangeEnd" => comments.retain(|open| *open != id(node)),
            "t" | "delText" => {
                let change =
                    node.ancestors().map(|it| it.tag_name().name()).find(|name| matches!(*name, "ins" | "del"));
                let text = node.text().unwrap_or_default().to_owned();
                pieces.push(Piece { text, change: change.map(str::to_owned), comments: comments.clone() });
            }
            _ => {}
        }
    }
    assert_eq!(comments, [""; 0]);
    pieces
}

/// The original words under each comment, and what it says.
pub fn commented(docx: &Path) -> Vec<(String, String)> {
    let (xml, pieces) = (docx_part(docx, "word/comments.xml"), pieces(docx));
    let comment = |comment: Node| {
        let under =
            pieces.iter().filter(|it| it.comments.contains(&id(comment)) && it.change.as_deref() != Some("ins"));
        let words = comment.descendants().filter(Node::is_text).filter_map(|it| it.text());
        (under.map(|it| it.text.as_str()).collect(), words.collect::<Vec<_>>().join("\n"))
    };
    Document::parse(&xml).unwrap().root_element().children().map(comment).collect()
}
