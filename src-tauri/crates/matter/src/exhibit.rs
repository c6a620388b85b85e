//! Draws a citation's images: its excerpt's, and apart from them the reviewer's pins.

use std::sync::OnceLock;

use capture::{CAPTURE_DPI, Capture, Image, Picture, Subject};
use model::{Authority, Citation, ExcerptReason, ExcerptWarning, Fingerprint, NoSource};
use review::{MatchKind, Pin, Signed, Standing};

use crate::findings::unmarked_excerpt;
use crate::{Accepted, Error, Exhibit, Finding, Matter, PinExhibit, PinRecord, PinView, Source, Watch};

impl Matter {
    /// Draws one citation's images. `accepted` adds to the review's own acceptances.
    pub fn exhibit(&self, citation: &Citation, accepted: Accepted, watch: &Watch) -> Result<Exhibit, Error> {
        if citation.is_shown_by_quotation {
            self.quotations_of(citation, watch)?;
        }
        let source = self.exhibit_source(citation).map_err(ExcerptReason::NoSource);
        let source = source.and_then(|authority| self.keep_source(&authority.id()));
        self.draw_exhibit(citation, source.as_deref(), accepted, watch)
    }

    /// Draws every citation's images and hands each to `take`, from any thread, so that they need not all be in memory.
    /// The first failure cancels the watch and is returned.
    pub(crate) fn each_exhibit<'a, R: Send>(
        &'a self,
        accepted: Accepted,
        watch: &Watch,
        take: impl Fn(&'a Citation, Option<&Source>, Exhibit) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        if self
            .contents()
            .citations()
            .any(|it| it.is_shown_by_quotation && it.source().is_ok() && self.known_quotations(it).is_none())
        {
            self.check_quotations(watch)?;
        }
        let failure = OnceLock::new();
        let work = |citation: &&'a Citation, source: Result<&Source, &ExcerptReason>| match self
            .draw_exhibit(citation, source, accepted, watch)
            .and_then(|exhibit| take(citation, source.ok(), exhibit))
        {
            Ok(taken) => Some(taken),
            Err(error) => {
                failure.get_or_init(|| error);
                watch.cancel();
                None
            }
        };
        let citations: Vec<_> = self.contents().citations().collect();
        let results = self.walk("Capturing", &citations, |citation| self.exhibit_source(citation), watch, work);
        match failure.into_inner() {
            Some(error) => Err(error),
            None => Ok(results?.into_iter().flatten().collect()),
        }
    }

    /// A pin may stand in a source whose excerpt does not qualify for an image.
    fn exhibit_source<'a>(&self, citation: &'a Citation) -> Result<&'a Authority, NoSource> {
        match citation.excerpt_source() {
            Err(_) if !self.known_standing(citation).pins.is_empty() => citation.source(),
            source => source,
        }
    }

    fn draw_exhibit(
        &self,
        citation: &Citation,
        source: Result<&Source, &ExcerptReason>,
        accepted: Accepted,
        watch: &Watch,
    ) -> Result<Exhibit, Error> {
        let standing = self.known_standing(citation);
        let authority = citation.source().ok();
        let quoted =
            source.ok().filter(|_| citation.is_shown_by_quotation).map(|it| self.seek(citation, Ok(it), watch));
        let excerpt = match &quoted {
            Some(finding) => finding.passage.as_ref().map(|passage| passage.words.clone()),
            None => citation.given_excerpt.clone(),
        };
        let subject = Subject {
            evidence_id: citation.id.to_string(),
            source_id: authority.map(|it| it.source_id.clone()),
            source_name: citation.source_name().to_owned(),
            excerpt: excerpt.unwrap_or_default(),
            locator: citation.pinpoint.clone(),
        };
        let mut capture = match (citation.excerpt_source(), source) {
            (Err(why), _) => Capture::unsought(&subject, ExcerptReason::NoSource(why)),
            (_, Err(why)) => Capture::unsought(&subject, why.clone()),
            (_, Ok(source)) => self.capture(citation, (source, quoted), &subject, (accepted, &standing), watch),
        };
        if citation.source_added_by().is_some() && self.contents().origin.is_cite_check() {
            capture.record = capture.record.of_added_source();
        }
        self.remember(citation, capture.finding.clone(), watch)?;
        let file = || self.run.shelf().known(&authority?.id())?.ok();
        let mut pins = Vec::new();
        for pin in &standing.pins {
            let view = self.find_pin(citation, &pin.value, source, watch)?;
            pins.push(draw_pin(pin, &view, &subject.source_name, source.ok(), file()));
        }
        let supplied = standing.images.iter().map(|it| self.supplied_image(&it.image.value.file));
        Ok(Exhibit { capture, pins, supplied: supplied.collect::<Result<_, _>>()?, standing })
    }

    /// Drawn first as if the review's acceptances held, which they do unless the words have come out differently.
    fn capture(
        &self,
        citation: &Citation,
        (source, quoted): (&Source, Option<Finding>),
        subject: &Subject,
        (asked, standing): (Accepted, &Standing),
        watch: &Watch,
    ) -> Capture {
        let typographic = asked.typographic || standing.acceptance(MatchKind::Typographic).is_some();
        let ocr = asked.ocr || standing.acceptance(MatchKind::Ocr).is_some();
        let unmarked = unmarked_excerpt(citation, source, watch);
        let draw = |accepted| match (&quoted, &unmarked) {
            (Some(finding), _) => source.capture_found(subject, finding.clone(), accepted),
            (_, Some(unmarked)) => source.capture_unmarked(subject, unmarked, accepted, watch),
            _ => source.capture(subject, accepted, watch),
        };
        let capture = draw(Accepted { typographic, ocr });
        let awaits = || self.assessment(citation, Some(&capture.finding), None, standing, asked).awaits_acceptance();
        if !capture.pngs.is_empty() && awaits() { draw(asked) } else { capture }
    }
}

fn draw_pin(
    signed: &Signed<Pin>,
    view: &PinView,
    name: &str,
    source: Option<&Source>,
    file: Option<Fingerprint>,
) -> PinExhibit {
    let pin = &signed.value;
    let (pictures, reason) = match (&view.lost, source.map(|source| source.draw(&view.places))) {
        (None, Some(Ok(pictures))) => (pictures, None),
        (None, Some(Err(error))) => (Vec::new(), Some(error.to_string())),
        (lost, _) => (Vec::new(), lost.clone()),
    };
    let described = |(picture, number): (Picture, usize)| {
        let Picture { png, page, printed_page, render_box, crop_box, highlights } = picture;
        let passage = view.shown.as_ref().map(|shown| shown.passage());
        let named = source.map(|it| it.caption(name, passage, page, printed_page.as_deref())).unwrap_or_default();
        let (alt, cite) = (format!("{named}. {}", pin.kind.label()), named.cite);
        let (path, caption) = (format!("images/pin-{}-{number}.png", signed.id), format!("{alt}, {}.", signed.author));
        let (dpi, file) = (CAPTURE_DPI, Fingerprint::of(&png));
        (Image { page, printed_page, dpi, render_box, crop_box, highlights, path, file, caption, alt, cite }, png)
    };
    let (images, pngs) = pictures.into_iter().zip(1..).map(described).unzip();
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
        warnings: view.warnings().iter().map(|warning| warning.explain().cause).collect(),
        is_marked_for_redaction: view.warnings().contains(&ExcerptWarning::MarkedForRedaction),
        images,
    };
    PinExhibit { record, pngs }
}
