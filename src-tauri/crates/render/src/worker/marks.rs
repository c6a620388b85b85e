//! A brief's marked copy.

use papers::Marking;
use papers::pdf::Note;

use super::pdfium::Pdf;
use crate::Error;
use crate::protocol::Answer;

pub(super) fn docx(bytes: &[u8], marking: &Marking) -> Result<(Answer, Vec<u8>), Error> {
    let (copy, placement) = papers::docx::mark(bytes, marking).map_err(unmarkable)?;
    Ok((Answer::Marked(placement), copy))
}

pub(super) fn pdf(pdf: &Pdf, notes: Vec<Note>) -> Result<(Answer, Vec<u8>), Error> {
    let mut placed = Vec::new();
    for note in notes {
        let (_, from_display) = pdf.load(note.page)?.transforms();
        placed.push((note, from_display));
    }
    let plain = pdf.plain_copy().ok_or(Error::Damaged)?;
    Ok((Answer::Annotated, papers::pdf::mark(&plain, pdf.page_count(), &placed).map_err(unmarkable)?))
}

fn unmarkable(error: papers::Error) -> Error {
    Error::Typesetting(error.to_string().into())
}
