//! An item's images: its excerpt's, and apart from them the reviewer's pins.

use capture::{CAPTURE_DPI, Capture, Image, Picture, Subject};
use handoff::{Authority, Fingerprint};
use review::{EntryId, MatchKind, Pin, PinKind, Signed, Standing};
use schemars::JsonSchema;
use serde::Serialize;

use crate::findings::capturable;
use crate::status::{is_accepted, match_kind};
use crate::{Accepted, Error, Item, Matter, Source, Watch, pins};

pub struct Exhibit {
    pub capture: Capture,
    pub pins: Vec<PinExhibit>,
    /// The review as it was when these were drawn.
    pub standing: Standing,
}

pub struct PinExhibit {
    pub record: PinRecord,
    /// One for each of the record's images.
    pub pngs: Vec<Vec<u8>>,
}

/// A passage that the reviewer chose. It is never the cite-check's excerpt.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct PinRecord {
    pub id: EntryId,
    pub kind: PinKind,
    pub label: &'static str,
    pub pinned_by: String,
    pub pinned_at: String,
    /// The source's words or, for a judged pin, the reviewer's statement.
    pub words: String,
    pub start: Option<usize>,
    pub end: Option<usize>,
    pub source: Option<Fingerprint>,
    /// Why there is no image.
    pub reason: Option<String>,
    pub images: Vec<Image>,
}

impl Matter {
    /// Draws one item's images. `accepted` adds to the review's own acceptances.
    pub fn exhibit(&self, item: &Item, accepted: Accepted, watch: &Watch) -> Result<Exhibit, Error> {
        let source = self.exhibit_source(item).map_err(str::to_owned);
        let source = source.and_then(|it| self.source(&it.source_id).map_err(|error| error.to_string()));
        self.draw_exhibit(item, source.as_deref().map_err(String::as_str), accepted, watch)
    }

    /// Draws every item's images and hands each to `take`, from any thread, so that they need not all be in memory.
    /// The first failure cancels the watch and is returned.
    pub(crate) fn each_exhibit<'a, R: Send>(
        &'a self,
        accepted: Accepted,
        watch: &Watch,
        take: impl Fn(&'a Item, Exhibit) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let failure = std::sync::OnceLock::new();
        let work = |item: &'a Item, source: Result<&Source, &str>| {
            let taken = self.draw_exhibit(item, source, accepted, watch).and_then(|exhibit| take(item, exhibit));
            taken.map_err(|error| failure.set(error).map(|()| watch.cancel())).ok()
        };
        let results = self.walk("Capturing", self.run.items(), |item| self.exhibit_source(item), watch, work);
        failure.into_inner().map_or(results, Err).map(|results| results.into_iter().flatten().collect())
    }

    /// A pin may stand in a source whose excerpt does not qualify for an image.
    fn exhibit_source<'a>(&self, item: &'a Item) -> Result<&'a Authority, &'a str> {
        capturable(item).or_else(|reason| if self.standing(item).pins.is_empty() { Err(reason) } else { item.source() })
    }

    fn draw_exhibit(
        &self,
        item: &Item,
        source: Result<&Source, &str>,
        accepted: Accepted,
        watch: &Watch,
    ) -> Result<Exhibit, Error> {
        let standing = self.standing(item);
        let authority = item.source().ok();
        let subject = Subject {
            evidence_id: item.id.to_string(),
            source_id: authority.map(|it| it.source_id.clone()),
            source_name: authority.map_or(item.citation(), Authority::name).to_owned(),
            excerpt: item.row.source_excerpt.clone().unwrap_or_default(),
            locator: item.locator().map(str::to_owned),
        };
        let capture = match capturable(item).and(source) {
            Ok(source) => capture(source, &subject, accepted, &standing, watch),
            Err(reason) => Capture::unsought(&subject, model::ExcerptReason::Unreadable(reason.into())),
        };
        self.remember(item, capture.finding.clone(), watch)?;
        let file = || authority.and_then(|it| self.run.source_fingerprint(&it.source_id).ok());
        let pins = standing.pins.iter().map(|pin| draw_pin(pin, &subject.source_name, source, file(), watch)).collect();
        Ok(Exhibit { capture, pins, standing })
    }
}

fn capture(source: &Source, subject: &Subject, asked: Accepted, standing: &Standing, watch: &Watch) -> Capture {
    let typographic = asked.typographic || standing.acceptance(MatchKind::Typographic).is_some();
    let ocr = asked.ocr || standing.acceptance(MatchKind::Ocr).is_some();
    let capture = source.capture(subject, Accepted { typographic, ocr }, watch);
    let holds = match match_kind(&capture.finding) {
        _ if capture.pngs.is_empty() || is_accepted(&capture.finding, standing) => true,
        Some(MatchKind::Typographic) => asked.typographic,
        Some(MatchKind::Ocr) => asked.ocr,
        None => true,
    };
    if holds { capture } else { source.capture(subject, asked, watch) }
}

fn draw_pin(
    signed: &Signed<Pin>,
    name: &str,
    source: Result<&Source, &str>,
    file: Option<Fingerprint>,
    watch: &Watch,
) -> PinExhibit {
    let pin = &signed.value;
    let pictures = source
        .map_err(str::to_owned)
        .and_then(|source| source.draw(&pins::places(pin, source, watch)?).map_err(|error| error.to_string()));
    let reason = pictures.as_ref().err().cloned();
    let described = |(picture, number): (Picture, usize)| {
        let Picture { png, page, printed_page, render_box, crop_box, highlights } = picture;
        let place = source.map(|source| source.page_name(page, printed_page.as_deref())).unwrap_or_default();
        let alt = format!("{name}, {place}. {}", pin.kind.label());
        let (path, caption) = (format!("images/pin-{}-{number}.png", signed.id), format!("{alt}, {}.", signed.author));
        let (dpi, file) = (CAPTURE_DPI, Fingerprint::of(&png));
        (Image { page, printed_page, dpi, render_box, crop_box, highlights, path, file, caption, alt }, png)
    };
    let (images, pngs) = pictures.into_iter().flatten().zip(1..).map(described).unzip();
    let record = PinRecord {
        id: signed.id,
        kind: pin.kind,
        label: pin.kind.label(),
        pinned_by: signed.author.clone(),
        pinned_at: signed.time.to_string(),
        words: pin.words.clone(),
        start: pin.start,
        end: pin.end,
        source: file,
        reason,
        images,
    };
    PinExhibit { record, pngs }
}
