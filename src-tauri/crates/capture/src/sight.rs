//! The one way from words in a file to words that may be shown.

use std::ops::Deref;

use locate::{Blank, Tilt};
use model::ExcerptWarning;
use render::{Document, Ink, Survey, Traits};

use crate::{Error, Passage, Position, Rect, Source, Text};

/// A passage that a reader sees on its page. Only the test of visibility makes one.
#[derive(Clone, Debug, PartialEq)]
pub struct Shown {
    passage: Passage,
    start: Position,
    end: Position,
    warnings: Vec<ExcerptWarning>,
    icon: bool,
}

impl Shown {
    pub fn passage(&self) -> &Passage {
        &self.passage
    }

    pub fn into_passage(self) -> Passage {
        self.passage
    }

    /// Where it starts and ends, as [`crate::Source::selection`] takes them.
    pub fn ends(&self) -> (Position, Position) {
        (self.start, self.end)
    }

    /// Why its stored words may differ from the page, or may not stand: a lost ligature, an unreliable font, OCR, a
    /// scan's hidden layer, replacement text, a strike-out, a redaction mark, or a comment that was left out there.
    pub fn warnings(&self) -> &[ExcerptWarning] {
        &self.warnings
    }

    /// An icon about one letter wide stands between two of its words.
    pub fn passes_icon(&self) -> bool {
        self.icon
    }
}

impl Deref for Shown {
    type Target = Passage;

    fn deref(&self) -> &Passage {
        &self.passage
    }
}

pub(crate) enum Look {
    Shown(Shown),
    Hidden,
    /// A bar or a picture stands between two of its words.
    Interrupted(Passage, Blank),
}

impl Look {
    pub fn shown(self) -> Option<Shown> {
        match self {
            Self::Shown(shown) => Some(shown),
            Self::Hidden | Self::Interrupted(..) => None,
        }
    }
}

/// How the words came to be looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Somebody supplied these very words, so replacement text gives nothing away.
    Quoted,
    /// Citelight would be telling somebody what the source says here.
    Offered,
    /// As `Offered`, but one of many, and not yet to be relied on as a quotation. Nothing more is drawn for it.
    Listed,
}

/// What keeps a character from being offered to a reader.
pub(crate) const UNSEEN: Traits = Traits::HIDDEN.union(Traits::REPLACED);

impl Source {
    pub(crate) fn look(&self, text: &Text, passage: Passage, purpose: Purpose) -> Result<Look, Error> {
        let recognised = passage.recognised;
        look(&self.document, text, passage, purpose, &|page| if recognised { self.tilt(page) } else { Tilt::default() })
    }
}

/// `text` is the one that the passage came from, and `tilt` says how each of its pages really lies.
pub(crate) fn look(
    document: &Document,
    text: &Text,
    passage: Passage,
    purpose: Purpose,
    tilt: &dyn Fn(u32) -> Tilt,
) -> Result<Look, Error> {
    let Some((start, end)) = Position::ends_of(text, &passage) else { return Ok(Look::Hidden) };
    let mut traits = Traits::empty();
    for (page, characters) in text.characters(&passage) {
        if passage.recognised {
            // OCR reads only what is drawn.
            let survey = document.survey(page)?;
            traits.extend(characters.iter().map(|character| marks_at(&survey, tilt(page).moved(character.core))));
            continue;
        }
        let survey = match purpose {
            Purpose::Listed => document.survey(page)?,
            Purpose::Quoted | Purpose::Offered => document.survey_closely(page, &lettered(text, page, &characters))?,
        };
        traits.extend(characters.iter().map(|character| survey.of(character.index)));
    }
    if traits.intersects(if purpose == Purpose::Quoted { Traits::HIDDEN } else { UNSEEN }) {
        return Ok(Look::Hidden);
    }
    let mut icon = false;
    let blanks = if purpose == Purpose::Listed { Vec::new() } else { text.blanks(&passage) };
    let blanks: Vec<Blank> = blanks.into_iter().flat_map(|blank| tilted(blank, tilt(blank.page))).collect();
    for blanks in blanks.chunk_by(|a, b| a.page == b.page) {
        for (blank, ink) in blanks.iter().zip(document.ink_in(blanks[0].page, blanks)?) {
            match ink {
                Ink::Block => return Ok(Look::Interrupted(passage, *blank)),
                Ink::Icon => icon = true,
                Ink::None => {}
            }
        }
    }
    let passage = as_printed(passage, tilt);
    let warnings = warnings(document, &passage, traits)?;
    Ok(Look::Shown(Shown { passage, start, end, warnings, icon }))
}

/// With its highlights moved from the straightened page to the real one.
pub(crate) fn as_printed(mut passage: Passage, tilt: &dyn Fn(u32) -> Tilt) -> Passage {
    for place in &mut passage.places {
        let tilt = tilt(place.page);
        place.highlights = place.highlights.iter().flat_map(|line| tilt.steps(*line)).map(Rect::rounded).collect();
    }
    passage
}

/// Each step overlaps the next, so that a bar where they meet is seen whole in one.
fn tilted(blank: Blank, tilt: Tilt) -> Vec<Blank> {
    let (steps, beside) = (tilt.steps(blank.area), tilt.moved(blank.beside));
    let pair = |at: usize| steps.get(at + 1).map_or(steps[at], |next| steps[at].union(*next));
    (0..steps.len()).map(|at| Blank { area: pair(at), beside, ..blank }).collect()
}

/// The letters and digits. A comma or an underscore has no ink in the middle of its line.
fn lettered(text: &Text, page: u32, characters: &[locate::Character]) -> Vec<locate::Character> {
    let first = text.page_offsets(page).start;
    characters.iter().filter(|character| text.is_letter_at(first + character.index)).copied().collect()
}

/// What annotations say of a recognised character.
pub(crate) fn marks_at(survey: &Survey, place: Rect) -> Traits {
    let mut traits = Traits::empty();
    traits.set(Traits::MARKED, survey.marked.iter().any(|area| area.contains(place.center())));
    traits.set(Traits::STRUCK, survey.struck.iter().any(|area| area.contains(place.center())));
    traits
}

fn warnings(document: &Document, passage: &Passage, traits: Traits) -> Result<Vec<ExcerptWarning>, Error> {
    let mut commented = false;
    for place in &passage.places {
        let survey = document.survey(place.page)?;
        commented |= survey.comments.iter().any(|comment| place.highlights.iter().any(|line| line.meets(*comment)));
    }
    let warnings = [
        (traits.contains(Traits::STRUCK), ExcerptWarning::Struck),
        (traits.contains(Traits::MARKED), ExcerptWarning::MarkedForRedaction),
        (traits.contains(Traits::REPLACED), ExcerptWarning::ReplacementText),
        (traits.contains(Traits::LOST_LIGATURE), ExcerptWarning::LostLigature),
        (passage.suspect_font, ExcerptWarning::UnreliableFont),
        (traits.contains(Traits::OVER_INK), ExcerptWarning::HiddenLayer),
        (passage.recognised, ExcerptWarning::Recognised),
        (commented, ExcerptWarning::CommentLeftOut),
    ];
    Ok(warnings.into_iter().filter(|(applies, _)| *applies).map(|(_, warning)| warning).collect())
}
