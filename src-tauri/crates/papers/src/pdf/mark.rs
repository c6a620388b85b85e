//! A copy of a PDF brief, with comments.

use locate::Rect;
use lopdf::{Dictionary, Document, Object, ObjectId, dictionary};
use serde::{Deserialize, Serialize};

use super::{File, Highlight, Matrix, corners, numbers, text};
use crate::marking::Stand;
use crate::{Error, Mark, Marking};

/// The side of a sticky note, in points.
const ICON: f32 = 20.0;
const NOTES_IN_A_COLUMN: usize = 28;

/// A comment on one page.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Note {
    /// From 1.
    pub page: u32,
    /// As displayed, one for each line. With none it is a sticky note in the page's corner.
    pub lines: Vec<Rect>,
    author: String,
    comment: String,
    time: String,
}

impl Note {
    pub fn new(marking: &Marking, mark: &Mark, page: u32, lines: Vec<Rect>) -> Self {
        let comment = mark.comment(if lines.is_empty() { Stand::Astray } else { Stand::OnItsWords }).join("\n");
        let time = format!("D:{}", marking.time.replace(['-', ':', 'T'], ""));
        Self { page, lines, author: mark.author.clone(), comment, time }
    }
}

/// `plain` is the brief as PDFium writes it, with so many pages. Each note comes with the transform from its page as
/// displayed to that page's own space.
pub fn mark(plain: &[u8], page_count: u32, notes: &[(Note, Matrix)]) -> Result<Vec<u8>, Error> {
    let mut document = Document::load_mem(plain)?;
    let pages = document.get_pages();
    let lost = || Error::DamagedPdf("its list of pages is damaged".into());
    if pages.len() != page_count as usize {
        return Err(lost());
    }
    let mut stuck = 0;
    for (note, to_page) in notes {
        let page = *pages.get(&note.page).ok_or_else(lost)?;
        let mut annotation = if note.lines.is_empty() {
            stuck += 1;
            sticky(note, stuck - 1, *to_page)
        } else {
            let lines = note.lines.iter().map(|line| corners(*line, *to_page)).collect();
            let highlight = Highlight { lines, author: &note.author, comment: &note.comment };
            highlight.annotation(document.add_object(highlight.appearance()).into())
        };
        annotation.set("M", Object::string_literal(note.time.as_str()));
        annotation.set("P", page);
        attach(&mut document, page, annotation)?;
    }
    let mut bytes = Vec::new();
    File::rewrite(&document, &mut bytes)?;
    Ok(bytes)
}

fn sticky(note: &Note, nth: usize, to_page: Matrix) -> Dictionary {
    let [left, top] = [nth / NOTES_IN_A_COLUMN, nth % NOTES_IN_A_COLUMN].map(|step| ICON + 1.2 * ICON * step as f32);
    let [(x0, y0), .., (x1, y1)] = corners(Rect::between((left, top), (left + ICON, top + ICON)), to_page);
    dictionary! {
        "Type" => "Annot",
        "Subtype" => "Text",
        "Name" => "Comment",
        "Rect" => numbers([x0.min(x1), y0.min(y1), x0.max(x1), y0.max(y1)]),
        "C" => numbers([1.0, 0.85, 0.2]),
        "T" => text(&note.author),
        "Contents" => text(&note.comment),
    }
}

/// The page gets a list of its own, since its present one may be shared.
fn attach(document: &mut Document, page: ObjectId, annotation: Dictionary) -> Result<(), Error> {
    let mut annotations = match document.get_dictionary(page)?.get_deref(b"Annots", document) {
        Ok(Object::Array(annotations)) => annotations.clone(),
        _ => Vec::new(),
    };
    annotations.push(document.add_object(annotation).into());
    document.get_dictionary_mut(page)?.set("Annots", annotations);
    Ok(())
}
