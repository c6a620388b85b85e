//! A brief's paragraphs as the Markdown units in which quotations are tied to citations.

use std::collections::{HashMap, HashSet};

use model::sentence::{Cited, Paragraph};
use quotes::brief::{self as pairing, BriefQuotation, RowPlace};

/// Of one block quotation.
const MOST_PARAGRAPHS: usize = 100;

/// The body comes first, so that no footnote parts a block quotation from its citation.
pub(crate) struct Units(Vec<Unit>);

struct Unit {
    paragraph: usize,
    markdown: String,
    is_heading: bool,
    /// The unit that calls its footnote.
    called_from: Option<usize>,
    /// Each citation's place in the reading, and its words as Markdown.
    citations: Vec<(usize, String)>,
}

impl Units {
    pub fn new(paragraphs: &[brief::Paragraph], reading: &cites::Reading) -> Self {
        // By paragraph: the byte of each call, and the first paragraph of its footnote, whose number is the label.
        let mut calls: HashMap<usize, Vec<(usize, usize)>> = HashMap::new();
        let (mut callers, mut last) = (HashMap::new(), None);
        for (index, paragraph) in paragraphs.iter().enumerate() {
            let footnote = paragraph.footnote.as_ref();
            if let Some((caller, at)) = footnote.filter(|_| footnote != last).and_then(|footnote| footnote.call) {
                calls.entry(caller).or_default().push((at, index));
                callers.insert(index, caller);
            }
            last = footnote;
        }
        let mut order: Vec<_> = paragraphs.iter().enumerate().collect();
        order.sort_by_key(|(_, paragraph)| paragraph.footnote.is_some());
        let places: HashMap<usize, usize> = order.iter().map(|(index, _)| *index).zip(0..).collect();

        let unit = |(index, paragraph): (usize, &brief::Paragraph)| {
            let called_from = callers.get(&index).and_then(|caller| places.get(caller)).copied();
            let mut markdown = called_from.map(|_| format!("[^{index}]: ")).unwrap_or_default();
            markdown += if paragraph.is_block_quote || is_left_open(paragraphs, index) { "> " } else { "" };
            markdown += &with_calls(&paragraph.text, calls.remove(&index).unwrap_or_default());
            Unit { paragraph: index, markdown, is_heading: paragraph.is_heading, called_from, citations: Vec::new() }
        };
        let mut units: Vec<_> = order.into_iter().map(unit).collect();
        let opened: HashSet<usize> =
            reading.citations.iter().filter(|it| it.span.start == 0).map(|it| it.paragraph).collect();
        let is_block_quote = |paragraph: usize| paragraphs.get(paragraph).is_some_and(|it| it.is_block_quote);
        // Where a citation follows a block quotation, one that ends it is the source's own.
        let is_quoted = |paragraph: usize, place: usize, units: &[Unit]| {
            let mut later = units.iter().skip(place + 1).take(MOST_PARAGRAPHS).map(|unit| unit.paragraph);
            is_left_open(paragraphs, paragraph)
                || is_block_quote(paragraph)
                    && later.find(|it| !is_block_quote(*it)).is_some_and(|next| opened.contains(&next))
        };
        for (index, citation) in reading.citations.iter().enumerate() {
            let place = places.get(&citation.paragraph).filter(|place| !is_quoted(citation.paragraph, **place, &units));
            if let Some(unit) = place.and_then(|place| units.get_mut(*place)) {
                unit.citations.push((index, escaped(written(paragraphs, citation))));
            }
        }
        Self(units)
    }

    pub fn quotations(&self) -> Vec<BriefQuotation> {
        let units = self.0.iter().map(|unit| pairing::Unit {
            text: &unit.markdown,
            rows: unit.citations.iter().map(|(_, citation)| pairing::Row { citation, has_quotation: false }).collect(),
            called_from: unit.called_from,
        });
        pairing::quotations(&units.collect::<Vec<_>>())
    }

    /// Its place in the reading.
    pub fn citation_at(&self, place: RowPlace) -> Option<usize> {
        Some(self.0.get(place.unit)?.citations.get(place.row)?.0)
    }

    pub fn paragraph_of(&self, unit: usize) -> Option<usize> {
        Some(self.0.get(unit)?.paragraph)
    }

    /// What each citation is cited for, by its place in the reading.
    pub fn sentences(&self) -> HashMap<usize, String> {
        let read: Vec<_> = self.0.iter().map(|unit| Paragraph::read(&unit.markdown)).collect();
        let mut sentences = HashMap::new();
        for (place, (unit, own)) in self.0.iter().zip(&read).enumerate().filter(|(_, (it, _))| !it.citations.is_empty())
        {
            let lead_in = match unit.called_from {
                Some(caller) => read.get(caller).map(|caller| caller.calling(own)),
                None => Some(Paragraph::lead_in(
                    (0..place).rev().take_while(|at| !self.0[*at].is_heading).map(|at| &read[at]),
                )),
            };
            let cited: Vec<_> = unit.citations.iter().map(|(_, written)| Cited { written, claim: "" }).collect();
            let found = own.sentences_for(&cited, &lead_in.unwrap_or_default());
            sentences.extend(unit.citations.iter().map(|(index, _)| *index).zip(found));
        }
        sentences
    }
}

pub(crate) fn written<'a>(paragraphs: &'a [brief::Paragraph], citation: &cites::Citation) -> &'a str {
    paragraphs.get(citation.paragraph).and_then(|it| it.text.get(citation.span.clone())).unwrap_or_default()
}

/// A quotation of several paragraphs opens each with a mark, and closes only the last.
fn is_left_open(paragraphs: &[brief::Paragraph], index: usize) -> bool {
    let Some([this, next]) = paragraphs.get(index..index + 2) else { return false };
    let opens = |paragraph: &brief::Paragraph| paragraph.text.starts_with(['“', '"']);
    opens(this) && opens(next) && this.footnote == next.footnote && this.text.matches(['“', '”', '"']).count() == 1
}

fn with_calls(text: &str, mut calls: Vec<(usize, usize)>) -> String {
    calls.sort_unstable();
    let (mut markdown, mut from) = (String::new(), 0);
    for (at, label) in calls {
        if let Some(before) = text.get(from..at) {
            markdown += &format!("{}[^{label}]", escaped(before));
            from = at;
        }
    }
    markdown + &escaped(&text[from..])
}

/// A star page is no emphasis, and "1." starts no list.
pub fn escaped(text: &str) -> String {
    let mut markdown = String::with_capacity(text.len());
    for letter in text.chars() {
        markdown.extend(letter.is_ascii_punctuation().then_some('\\').into_iter().chain([letter]));
    }
    markdown
}
