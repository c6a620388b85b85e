//! Passages that the reviewer chose. A pin leaves the excerpt's own outcome as it was.

use std::collections::HashMap;

use capture::{Passage, Place, Rect, Shown};
use model::{ExcerptReason, ExcerptWarning, Fingerprint, SourceId};
use review::{Act, EntryId, Pin, PinKind, PinPlace};
use schemars::JsonSchema;
use serde::Serialize;

use crate::{Citation, Error, Matter, Source, Watch, lock};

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
    /// Why its words may not be what the page shows.
    pub cautions: Vec<String>,
    /// False where the same passage was pinned already, and nothing was stored.
    #[serde(skip)]
    pub is_new: bool,
}

/// Where a stored pin is on today's pages. The window and every export draw this, and never the stored rectangles.
#[derive(Clone, Debug, Default)]
pub struct PinView {
    pub places: Vec<Place>,
    /// For an exact pin that was found.
    pub shown: Option<Shown>,
    /// Why it has no place.
    pub lost: Option<String>,
}

impl PinView {
    pub fn warnings(&self) -> &[ExcerptWarning] {
        self.shown.as_ref().map_or(&[], Shown::warnings)
    }

    fn of(shown: Shown) -> Self {
        Self { places: shown.places.clone(), shown: Some(shown), lost: None }
    }

    fn lost(why: impl ToString) -> Self {
        Self { lost: Some(why.to_string()), ..Self::default() }
    }
}

pub(crate) type Found = HashMap<SourceId, Vec<(Pin, PinView)>>;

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
        let shown = self.source_of(citation)?.choice(words, near, watch).map_err(refused)?;
        self.pin(citation, by, shown)
    }

    /// Pins by offsets in the text layer, or by those of a passage that the citation's finding offers.
    pub fn pin_range(&self, citation: &Citation, by: &str, start: usize, end: usize) -> Result<Pinned, Error> {
        let source = self.source_of(citation)?;
        let finding = self.known_finding(citation);
        let offered = finding.iter().flat_map(|it| &it.shown).find(|it| (it.start, it.end) == (start, end)).cloned();
        self.pin(citation, by, offered.map_or_else(|| source.selection_in_text(start, end), Ok).map_err(refused)?)
    }

    /// Pins words that were shown in the citation's source.
    pub fn pin(&self, citation: &Citation, by: &str, shown: Shown) -> Result<Pinned, Error> {
        self.store_pin(citation, by, exact(&shown), PinView::of(shown))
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
        let source = self.source_of(citation)?;
        let pages = source.pages();
        let info = (page as usize).checked_sub(1).and_then(|index| pages.get(index));
        let info = info.ok_or_else(|| refused(format!("The source has no page {page}.")))?;
        let [left, top, right, bottom] = edges;
        let edges = [left.max(0.0), top.max(0.0), right.min(info.width), bottom.min(info.height)];
        if !(edges[2] - edges[0] >= SMALLEST_BOX && edges[3] - edges[1] >= SMALLEST_BOX) {
            return Err(refused("The box is too small, or is off the page. Draw it round what you mean to show."));
        }
        let place = PinPlace { page, printed_page: info.printed_page.clone(), highlights: vec![edges] };
        let pin = Pin { boxed_words: boxed_words(&source, &place)?, ..Pin::judged(statement.trim().to_owned(), place) };
        let view = PinView { places: stored_places(&pin), ..PinView::default() };
        self.store_pin(citation, by, pin, view)
    }

    fn store_pin(&self, citation: &Citation, by: &str, pin: Pin, view: PinView) -> Result<Pinned, Error> {
        let is_same = |other: &Pin| {
            let places = self.known_pin(citation, other).map_or_else(|| stored_places(other), |known| known.places);
            (other.kind, &other.words) == (pin.kind, &pin.words) && places == view.places
        };
        let (id, is_new) = match self.standing(citation).pins.iter().find(|standing| is_same(&standing.value)) {
            Some(standing) => (standing.id, false),
            None => (self.record(citation, by, Act::Pin(pin.clone()))?.id, true),
        };
        let cautions = view.warnings().iter().map(|warning| warning.explain().to_string()).collect();
        self.keep_pin(citation, &pin, view);
        let (page, warning) = (pin.places.first().map_or(0, |place| place.page), pin.warning());
        Ok(Pinned {
            id,
            kind: pin.kind,
            start: pin.start,
            end: pin.end,
            page,
            words: pin.words,
            warning,
            cautions,
            is_new,
        })
    }

    /// The pins made on an earlier version of the source whose words are in today's, once and no more.
    pub(crate) fn pins_found_again(&self, citation: &Citation, watch: &Watch) -> Vec<Pin> {
        let mut pins: Vec<Pin> = Vec::new();
        for displaced in
            self.known_standing(citation).displaced_pins.iter().filter(|it| it.value.kind == PinKind::Exact)
        {
            // One that is not found stays in view as out of date.
            if let Ok(source) = self.source_of(citation)
                && let Ok(shown) = source.choice(&displaced.value.words, None, watch)
                && pins.iter().all(|pin| pin.words != shown.words)
            {
                pins.push(exact(&shown));
                self.keep_pin(citation, &exact(&shown), PinView::of(shown));
            }
        }
        pins
    }

    /// None until [`Matter::find_pins`] has looked for it.
    pub fn known_pin(&self, citation: &Citation, pin: &Pin) -> Option<PinView> {
        let found = lock(&self.pins);
        let known = found.get(&citation.source().ok()?.id())?.iter().find(|(other, _)| other == pin);
        known.map(|(_, view)| view.clone())
    }

    /// Finds the citation's pins on today's pages, those that the next verdict would keep included.
    pub fn find_pins(&self, citation: &Citation, watch: &Watch) -> Result<(), Error> {
        let (standing, Ok(authority)) = (self.known_standing(citation), citation.source()) else { return Ok(()) };
        for pin in standing.pins.iter().chain(&standing.stale_pins) {
            self.find_pin(citation, &pin.value, self.keep_source(&authority.id()).as_deref(), watch)?;
        }
        Ok(())
    }

    pub(crate) fn find_pin(
        &self,
        citation: &Citation,
        pin: &Pin,
        source: Result<&Source, &ExcerptReason>,
        watch: &Watch,
    ) -> Result<PinView, Error> {
        let view = match (source, self.known_pin(citation, pin)) {
            (Ok(_), Some(known)) if known.lost.is_none() => return Ok(known),
            (Ok(source), _) => find_again(pin, source, watch),
            (Err(why), _) => PinView::lost(why.explain()),
        };
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        self.keep_pin(citation, pin, view.clone());
        Ok(view)
    }

    fn keep_pin(&self, citation: &Citation, pin: &Pin, view: PinView) {
        let Ok(authority) = citation.source() else { return };
        let mut found = lock(&self.pins);
        let known = found.entry(authority.id()).or_default();
        known.retain(|(other, _)| other != pin);
        known.push((pin.clone(), view));
    }
}

fn refused(reason: impl ToString) -> Error {
    Error::Refused(reason.to_string())
}

fn exact(passage: &Passage) -> Pin {
    let stored = |place: &Place| PinPlace {
        page: place.page,
        printed_page: place.printed_page.clone(),
        highlights: place.highlights.iter().copied().map(Into::into).collect(),
    };
    Pin::exact(passage.words.clone(), passage.start, passage.end, passage.places.iter().map(stored).collect())
}

fn stored_places(pin: &Pin) -> Vec<Place> {
    let place = |place: &PinPlace| Place {
        page: place.page,
        printed_page: place.printed_page.clone(),
        highlights: place.highlights.iter().copied().map(Rect::from).collect(),
    };
    pin.places.iter().map(place).collect()
}

/// None on the publisher's own pages, which never move.
fn boxed_words(source: &Source, place: &PinPlace) -> Result<Option<String>, Error> {
    let Some([left, top, right, bottom]) = place.highlights.first().copied().filter(|_| source.is_typeset()) else {
        return Ok(None);
    };
    let holds = |word: Rect| {
        (left..=right).contains(&word.left.midpoint(word.right))
            && (top..=bottom).contains(&word.top.midpoint(word.bottom))
    };
    let words = source.words_on(place.page).map_err(Error::of_source)?;
    let boxed: String = words.iter().filter(|word| holds(word.rect)).map(|word| word.text.as_str()).collect();
    Ok(Some(Fingerprint::of(boxed.as_bytes()).sha256))
}

/// A pin is found afresh, since the review is a file that anyone could edit and a later Citelight may lay the source
/// out differently.
fn find_again(pin: &Pin, source: &Source, watch: &Watch) -> PinView {
    let stored = stored_places(pin);
    if pin.kind == PinKind::Judged {
        return match (&pin.boxed_words, pin.places.first()) {
            (Some(_), Some(place)) if boxed_words(source, place).ok().flatten() != pin.boxed_words => {
                PinView::lost("The pages have been laid out differently since this box was drawn. Draw it again.")
            }
            _ => PinView { places: stored, ..PinView::default() },
        };
    }
    // The offsets of recognised words, or of an earlier layout, give other words here or none.
    let at_offsets = pin.start.zip(pin.end).and_then(|(start, end)| source.selection_in_text(start, end).ok());
    let the_only_one = || source.choice(&pin.words, None, watch).ok();
    // Of several occurrences, only one in the very place that was pinned will do.
    let where_it_was = || {
        let near = format!("PDF p. {}", stored.first()?.page);
        let lines = |places: &[Place]| places.iter().map(|it| (it.page, it.highlights.clone())).collect::<Vec<_>>();
        source.choice(&pin.words, Some(&near), watch).ok().filter(|shown| lines(&shown.places) == lines(&stored))
    };
    let shown = at_offsets.filter(|shown| shown.words == pin.words).or_else(the_only_one).or_else(where_it_was);
    shown.map_or_else(|| PinView::lost("The pinned words could not be found again in the source."), PinView::of)
}
