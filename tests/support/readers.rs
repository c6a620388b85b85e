//! Citelight's Word and PDF files, as other programs read them. The PDFs need qpdf and Poppler's tools.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::Command;

use lopdf::{Document, Object};

fn output(command: &mut Command) -> Vec<u8> {
    let ran = command.output().unwrap_or_else(|error| panic!("{command:?} did not start: {error}"));
    assert!(ran.status.success() && ran.stderr.is_empty(), "{command:?}: {}", String::from_utf8_lossy(&ran.stderr));
    ran.stdout
}

/// Its text on one line, once qpdf has found nothing wrong with it.
pub fn pdf_text(pdf: &Path) -> String {
    output(Command::new("qpdf").arg("--check").arg(pdf));
    let text = String::from_utf8(output(Command::new("pdftotext").arg("-raw").arg(pdf).arg("-"))).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

pub struct Word {
    pub text: String,
    /// From 1.
    pub page: u32,
    /// From the lower left corner of the page as displayed.
    pub centre: (f32, f32),
}

pub fn pdf_words(pdf: &Path) -> Vec<Word> {
    let xml = String::from_utf8(output(Command::new("pdftotext").args(["-raw", "-bbox"]).arg(pdf).arg("-"))).unwrap();
    let document = roxmltree::Document::parse(&xml[xml.find("<html").unwrap()..]).unwrap();
    let number = |node: roxmltree::Node, name: &str| node.attribute(name).unwrap().parse::<f32>().unwrap();
    let mut words = Vec::new();
    for (sheet, page) in document.descendants().filter(|node| node.has_tag_name("page")).zip(1..) {
        for word in sheet.children().filter(|node| node.has_tag_name("word")) {
            let [x, y] =
                [["xMin", "xMax"], ["yMin", "yMax"]].map(|[from, to]| number(word, from).midpoint(number(word, to)));
            words.push(Word { text: word.text().unwrap().into(), page, centre: (x, number(sheet, "height") - y) });
        }
    }
    words
}

#[derive(Debug)]
pub struct Annotation {
    pub page: u32,
    pub subtype: String,
    pub comment: String,
    /// The words that Poppler finds inside it, on a page that is not turned or cropped.
    pub over: String,
}

pub fn annotations(pdf: &Path) -> Vec<Annotation> {
    let (document, words, mut all) = (Document::load(pdf).unwrap(), pdf_words(pdf), Vec::new());
    for (page, id) in document.get_pages() {
        for annotation in document.get_page_annotations(id).unwrap() {
            let points = annotation.get(b"QuadPoints").and_then(Object::as_array).cloned().unwrap_or_default();
            let points: Vec<f32> = points.iter().map(|point| point.as_float().unwrap()).collect();
            let is_between = |at: f32, one: f32, other: f32| (one.min(other)..one.max(other)).contains(&at);
            let holds = |quad: &[f32], (x, y)| is_between(x, quad[0], quad[6]) && is_between(y, quad[1], quad[7]);
            let over = words.iter().filter(|it| it.page == page && points.chunks(8).any(|quad| holds(quad, it.centre)));
            all.push(Annotation {
                page,
                subtype: String::from_utf8_lossy(annotation.get(b"Subtype").unwrap().as_name().unwrap()).into(),
                comment: annotation.get(b"Contents").and_then(lopdf::decode_text_string).unwrap_or_default(),
                over: over.map(|word| word.text.as_str()).collect::<Vec<_>>().join(" "),
            });
        }
    }
    all
}

pub fn docx_part(docx: &Path, name: &str) -> String {
    let mut xml = String::new();
    zip::ZipArchive::new(File::open(docx).unwrap()).unwrap().by_name(name).unwrap().read_to_string(&mut xml).unwrap();
    xml
}

/// All that a determined reader could get out of a Word or PDF file as text, unpacked and decoded.
pub fn every_byte(path: &Path) -> String {
    if path.extension().is_some_and(|extension| extension == "docx") {
        let mut zip = zip::ZipArchive::new(File::open(path).unwrap()).unwrap();
        return (0..zip.len()).map(|at| std::io::read_to_string(zip.by_index(at).unwrap()).unwrap()).collect();
    }
    let objects = output(Command::new("qpdf").args(["--json", "--json-key=qpdf"]).arg(path));
    let streams = output(Command::new("qpdf").arg("--qdf").arg(path).arg("-"));
    pdf_text(path) + &String::from_utf8_lossy(&[objects, streams].concat())
}
