//! Marks a copy of the brief's own file.

use std::ops::Range;

use export::Handout;
use files::SourceFile;
use papers::pdf::Note;
use papers::{Letters, Marking, Placement};
use typeset::Format;

use crate::{Error, ExportSummary, Matter, Source};

/// A brief's file, of a kind that can hold comments.
pub(crate) enum Markable {
    Word(SourceFile),
    Pdf(SourceFile),
}

impl Markable {
    pub fn extension(&self) -> &'static str {
        match self {
            Self::Word(_) => "docx",
            Self::Pdf(_) => "pdf",
        }
    }
}

impl Matter {
    pub(crate) fn markable(&self) -> Result<Markable, Error> {
        let refusal = |why: &str| Err(Error::Refused(format!("{why} Export the table of fixes instead.")));
        let Some(file) = self.brief_file()? else {
            return refusal(match self.contents().origin.is_cite_check() {
                true => "The brief’s own file is not with the cite-check results, so it cannot be marked.",
                false => "A table has no brief to mark.",
            });
        };
        match Format::detect(file.file_name(), file.bytes()) {
            Some(Format::Docx) => Ok(Markable::Word(file)),
            None if file.bytes().windows(5).take(1024).any(|start| start == b"%PDF-") => Ok(Markable::Pdf(file)),
            _ => refusal("Only a Word (.docx) or PDF brief can be marked, and this one is neither."),
        }
    }

    pub(crate) fn marked(&self, handout: &Handout) -> Result<(Vec<u8>, ExportSummary), Error> {
        let (brief, marking) = (self.markable()?, handout.marking());
        let marked = match &brief {
            Markable::Word(file) => self.engine.mark_docx(file, marking),
            Markable::Pdf(file) => self.mark_pdf(file, &marking),
        };
        let (copy, placement) =
            marked.map_err(|error| Error::of_source(format!("The brief could not be marked. {error}")))?;
        Ok((copy, handout.marked_summary(placement, matches!(brief, Markable::Word(_)))))
    }

    fn mark_pdf(&self, file: &SourceFile, marking: &Marking) -> Result<(Vec<u8>, Placement), capture::Error> {
        let source = self.engine.open(file.clone())?;
        let (printed, read) = (wording(&source)?, Letters::of(&marking.text));
        let (mut notes, mut placement) =
            (Vec::new(), Placement { comments: marking.marks.len(), ..Placement::default() });
        for mark in &marking.marks {
            let words = printed.origins_of(&read, &mark.on).unwrap_or_default();
            let passage =
                words.first().zip(words.last()).and_then(|(first, last)| source.text().passage(first.start, last.end));
            let places = passage.map(|passage| passage.places).unwrap_or_default();
            // Words that run over a page's end have the one comment, where they start.
            let page = places.first().map_or(1, |place| place.page);
            let lines: Vec<_> = places.into_iter().filter(|it| it.page == page).flat_map(|it| it.highlights).collect();
            placement.astray += usize::from(lines.is_empty());
            notes.push(Note::new(marking, mark, page, lines));
        }
        Ok((self.engine.mark_pdf(file, notes)?, placement))
    }
}

/// Each character comes with its word's offsets in the source.
fn wording(source: &Source) -> Result<Letters<Range<usize>>, capture::Error> {
    let mut wording = Letters::default();
    for paragraph in examine::paragraphs(source)? {
        for (bytes, offsets) in &paragraph.words {
            let word = paragraph.text.get(bytes.clone()).unwrap_or_default();
            word.chars().for_each(|character| wording.push(character, offsets.clone()));
        }
    }
    Ok(wording)
}
