//! Small files in; the block model, the lines on the page, or the refusal out.

mod docx;
mod hidden;
mod html;
mod markdown;
mod pages;
mod rtf;
mod shapes;
mod shown;
mod text;

use locate::LandmarkKind;

use crate::model::{Block, Paragraph, Position, WIDE_SPACE};
use crate::read::read;
use crate::{Error, Format, typeset};

/// The model in one line: `¦` parts paragraphs and `/` lines, `{1.}` hangs in the margin, `^` is raised, `~` is struck,
/// `→` is a tab, `|` parts cells, and footnotes follow `——`.
fn outline(format: Format, bytes: &[u8]) -> String {
    let document = read(format, bytes).unwrap();
    let paragraphs = |all: &[Paragraph]| all.iter().map(paragraph).collect::<Vec<_>>().join(" ¦ ");
    let mut outline = String::new();
    for block in &document.blocks {
        outline += &match block {
            Block::Paragraph(line) if line.follows_on => format!(" / {}", paragraph(line)),
            Block::Paragraph(other) => format!(" ¦ {}", paragraph(other)),
            Block::Table(rows) => {
                let cells = rows.iter().map(|row| row.iter().map(|cell| paragraphs(&cell.content)).collect::<Vec<_>>());
                cells.map(|row| format!(" ¦ |{}|", row.join("|"))).collect()
            }
        };
    }
    outline.extend(document.footnotes.iter().map(|note| format!(" —— {}", paragraphs(note))));
    outline.trim_start_matches(" ¦ ").to_owned()
}

fn paragraph(paragraph: &Paragraph) -> String {
    let mut text = paragraph.number.as_ref().map(|number| format!("{{{number}}} ")).unwrap_or_default();
    let mut last = "";
    for (offset, character) in paragraph.text.char_indices() {
        let style = paragraph.style_at(offset);
        let mark = [(style.struck, "~"), (style.position == Position::Raised, "^"), (true, "")];
        let (_, mark) = mark.into_iter().find(|(applies, _)| *applies).unwrap();
        if mark != last {
            text.extend([last, mark]);
        }
        last = mark;
        text.push(if character == WIDE_SPACE { '→' } else { character });
    }
    text + last
}

#[track_caller]
fn check(format: Format, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(outline(format, source.as_bytes()), *expected, "{source}");
    }
}

fn labels(format: Format, source: impl AsRef<[u8]>, kind: LandmarkKind) -> String {
    let landmarks = typeset(format, source.as_ref()).unwrap().landmarks;
    landmarks
        .into_iter()
        .filter(|mark| mark.kind == kind && !mark.label.is_empty())
        .map(|mark| mark.label)
        .collect::<Vec<_>>()
        .join(" ")
}

fn refusal(format: Format, source: impl AsRef<[u8]>) -> Error {
    typeset(format, source.as_ref()).map(|set| set.pdf.len()).unwrap_err()
}

#[test]
fn a_name_gives_the_format() {
    assert_eq!(Format::of("Smith v. Jones.DOCX"), Some(Format::Docx));
    assert_eq!(Format::of("rule.htm"), Some(Format::Html));
    assert_eq!([Format::of("old.doc"), Format::of("opinion.pdf"), Format::of("md")], [None; 3]);
}

#[test]
fn content_outranks_the_name() {
    let word = docx::docx("");
    let cases: [(&str, &[u8], _); 9] = [
        ("westlaw.doc", b"\r\n{\\rtf1 a}", Some(Format::Rtf)),
        ("westlaw.docx", b"{\\rtf1 a}", Some(Format::Rtf)),
        ("lexis.doc", &word, Some(Format::Docx)),
        ("saved.doc", b"<HTML><p>a", Some(Format::Html)),
        ("opinion.txt", b"%PDF-1.7", None),
        ("failed-download.pdf", b"<!DOCTYPE html><p>Sign in", None),
        ("note.md", b"<html>\n\n*a*", Some(Format::Markdown)),
        ("note.txt", b"A file begins %PDF-1.7 or <html>", Some(Format::Text)),
        ("old.doc", b"\xD0\xCF\x11\xE0", None),
    ];
    for (name, bytes, expected) in cases {
        assert_eq!(Format::detect(name, bytes), expected, "{name}");
    }
}
