//! The reader's two entrances.

use std::ops::Range;

use crate::find::{self, Found};
use crate::setting::{self, Setting};
use crate::{Paragraph, Reading, ReporterCite, resolve};

/// A paragraph with what was found in it.
pub(crate) struct Scanned<'a> {
    pub paragraph: Paragraph<'a>,
    pub found: Vec<Found>,
    /// One for each that was found.
    pub settings: Vec<Setting>,
    pub quotations: Vec<Range<usize>>,
}

impl Scanned<'_> {
    pub fn begins_with_citation(&self) -> bool {
        self.found.first().zip(self.settings.first()).is_some_and(|(found, setting)| {
            !setting.is_in_prose && !self.paragraph.text[..setting.start(found)].contains(char::is_alphanumeric)
        })
    }
}

pub fn read(paragraphs: &[Paragraph]) -> Reading {
    let mut scanned: Vec<Scanned> = paragraphs.iter().map(scan).collect();
    for at in 0..scanned.len() {
        if scanned[at].paragraph.is_block_quote {
            let is_cited_after = following(&scanned, at).is_some_and(|next| {
                let next = &scanned[next];
                next.paragraph.is_block_quote || next.begins_with_citation()
            });
            let block = &mut scanned[at];
            setting::quote_block(block.paragraph.text, &block.found, &mut block.settings, is_cited_after);
        }
    }
    resolve::reading(&scanned)
}

/// The next paragraph of the body, or of the same footnote.
pub(crate) fn following(scanned: &[Scanned], at: usize) -> Option<usize> {
    let this = scanned[at].paragraph;
    if this.is_footnote {
        let next = scanned.get(at + 1)?.paragraph;
        return (next.is_footnote && next.call == this.call).then_some(at + 1);
    }
    (at + 1..scanned.len()).find(|&next| !scanned[next].paragraph.is_footnote)
}

fn scan<'a>(paragraph: &Paragraph<'a>) -> Scanned<'a> {
    let (found, quotations) = (find::all(paragraph.text), setting::quotations(paragraph.text));
    let settings = setting::settings(paragraph.text, &found, &quotations);
    Scanned { paragraph: *paragraph, found, settings, quotations }
}

/// Every full reporter citation in some text, with its bytes from the volume to the first page.
pub fn reporter_cites(text: &str) -> Vec<(Range<usize>, ReporterCite)> {
    let mut cites = Vec::new();
    for case in find::cases(text) {
        cites.extend(case.cites.into_iter().filter(|it| !it.is_short).map(|it| (it.span, it.cite)));
    }
    cites
}
