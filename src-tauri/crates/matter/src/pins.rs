//! Passages that the reviewer chose. A pin leaves the excerpt's own outcome as it was.

use capture::{Passage, Place, Rect};
use review::{Act, EntryId, Pin, PinKind, PinPlace};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Citation, Error, Matter, Source, Watch};

/// In points. A smaller box is a slip of the mouse.
const SMALLEST_BOX: f32 = 4.0;

/// A pin that has just been stored.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Pinned {
    pub id: EntryId,
    pub kind: PinKind,
    /// Offsets in the source's text, whitespace excluded. Null for a judged pin.
    pub start: Option<usize>,
    pub end: Option<usize>,
    /// The PDF page on which it starts, from 1.
    pub page: u32,
    pub words: String,
    pub warning: Option<&'static str>,
    /// False where the same passage was pinned already, and nothing was stored.
    #[serde(skip)]
    pub is_new: bool,
}

impl Matter {
    /// Pins the given words. Where they repeat, `near` is a locator that picks the closest occurrence.
    pub fn pin_words(
        &self,
        citation: &Citation,
        by: &str,
        words: &str,
        near: Option<&str>,
        watch: &Watch,
    ) -> Result<Pinned, Error> {
        let passage = self.source_of(citation)?.choose(words, near, watch).map_err(refused)?;
        self.store_pin(citation, by, exact(passage))
    }

    /// Pins by offsets: a selection on the page, one occurrence of an ambiguous excerpt, or a near miss's real words.
    pub fn pin_range(&self, citation: &Citation, by: &str, start: usize, end: usize) -> Result<Pinned, Error> {
        let source = self.source_of(citation)?;
        // Offsets that came from a scan count its recognised text. In the text layer they would be other words.
        let recognised = self.known_finding(citation).and_then(|finding| {
            let near = finding.near.iter().map(|near| &near.passage);
            let mut offered = finding.passage.iter().chain(&finding.occurrences).chain(near);
            offered.find(|passage| passage.recognised && (passage.start, passage.end) == (start, end)).cloned()
        });
        let passage = recognised.map_or_else(|| source.select(start, end), Ok).map_err(refused)?;
        self.store_pin(citation, by, exact(passage))
    }

    /// Pins a box, `[left, top, right, bottom]` in points, with the reviewer's statement of what it shows.
    pub fn pin_box(
        &self,
        citation: &Citation,
        by: &str,
        page: u32,
        edges: [f32; 4],
        statement: &str,
    ) -> Result<Pinned, Error> {
        let pages = self.source_of(citation)?.pages();
        let info = (page as usize).checked_sub(1).and_then(|index| pages.get(index));
        let info = info.ok_or_else(|| refused(format!("The source has no page {page}.")))?;
        let [left, top, right, bottom] = edges;
        let edges = [left.max(0.0), top.max(0.0), right.min(info.width), bottom.min(info.height)];
        if !(edges[2] - edges[0] >= SMALLEST_BOX && edges[3] - edges[1] >= SMALLEST_BOX) {
            return Err(refused("The box is too small, or is off the page. Draw it round what you mean to show."));
        }
        let place = PinPlace { page, printed_page: info.printed_page.clone(), highlights: vec![edges] };
        self.store_pin(citation, by, Pin::judged(statement.trim().to_owned(), place))
    }

    fn store_pin(&self, citation: &Citation, by: &str, pin: Pin) -> Result<Pinned, Error> {
        let same = self.standing(citation).pins.into_iter().find(|standing| standing.value == pin);
        let (id, is_new) = match same {
            Some(standing) => (standing.id, false),
            None => (self.record(citation, by, Act::Pin(pin.clone()))?.id, true),
        };
        let (page, warning) = (pin.places.first().map_or(0, |place| place.page), pin.warning());
        Ok(Pinned { id, kind: pin.kind, start: pin.start, end: pin.end, page, words: pin.words, warning, is_new })
    }

    /// The pins made on an earlier version of the source whose words are in today's, once and no more.
    pub(crate) fn pins_found_again(&self, citation: &Citation, watch: &Watch) -> Vec<Pin> {
        let mut pins: Vec<Pin> = Vec::new();
        for displaced in
            self.known_standing(citation).displaced_pins.iter().filter(|it| it.value.kind == PinKind::Exact)
        {
            // One that is not found stays in view as out of date.
            if let Ok(source) = self.source_of(citation)
                && let Ok(passage) = source.choose(&displaced.value.words, None, watch)
                && pins.iter().all(|pin| pin.words != passage.words)
            {
                pins.push(exact(passage));
            }
        }
        pins
    }
}

fn refused(reason: impl ToString) -> Error {
    Error::Refused(reason.to_string())
}

fn exact(passage: Passage) -> Pin {
    let stored = |place: Place| PinPlace {
        page: place.page,
        printed_page: place.printed_page,
        highlights: place.highlights.into_iter().map(Into::into).collect(),
    };
    Pin::exact(passage.words, passage.start, passage.end, passage.places.into_iter().map(stored).collect())
}

/// Where to draw a pin. An exact one is found afresh, since the review is a file that anyone could edit and a later
/// Citelight may lay the source out differently.
pub(crate) fn places(pin: &Pin, source: &Source, watch: &Watch) -> Result<Vec<Place>, String> {
    let drawn = |place: &PinPlace| Place {
        page: place.page,
        printed_page: place.printed_page.clone(),
        highlights: place.highlights.iter().copied().map(Rect::from).collect(),
    };
    let stored: Vec<_> = pin.places.iter().map(drawn).collect();
    if pin.kind == PinKind::Judged {
        return Ok(stored);
    }
    let at_offsets = pin.start.zip(pin.end).and_then(|(start, end)| source.select(start, end).ok());
    let the_only_one = || source.choose(&pin.words, None, watch).ok();
    // Of several occurrences, only one in the very place that was pinned will do.
    let where_it_was = || {
        let near = format!("PDF p. {}", stored.first()?.page);
        source.choose(&pin.words, Some(&near), watch).ok().filter(|passage| passage.places == stored)
    };
    let passage = at_offsets.filter(|passage| passage.words == pin.words).or_else(the_only_one).or_else(where_it_was);
    passage.map(|it| it.places).ok_or_else(|| "The pinned words could not be found again in the source.".to_owned())
}
