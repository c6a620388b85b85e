//! What a citation shows of its source: the excerpt, the reviewer's pins, and supplied images.

use capture::{Capture, CaptureStatus, NearMiss};
use report::{Figure, Picture, Redline, Safe};
use review::{ImageKind, PinKind, Supplied};

use super::compose::{Composer, signature};
use super::reasons::told;
use super::record;
use crate::{Error, Exhibit, Item, Outcome, PinExhibit};

pub(super) const HIDDEN: &str =
    "The excerpt is withheld. It may give words in the file that a reader cannot see, as under a redaction.";
const NO_PERMISSION: &str = "The image is withheld, since permission to include this source’s pages was not given.";

impl Composer<'_> {
    pub fn exhibits(&self, item: &Item, exhibit: Exhibit, is_hidden: bool) -> Result<Vec<report::Exhibit>, Error> {
        let Exhibit { capture, pins, standing } = exhibit;
        let lost = capture.finding.near.as_ref().and_then(NearMiss::lost_ligature);
        let mut exhibits = vec![self.excerpt(item, capture, is_hidden)];
        exhibits.extend(pins.into_iter().map(|pin| self.pin(pin, lost.as_ref())));
        for supplied in &standing.images {
            exhibits.push(self.supplied(item, supplied)?);
        }
        Ok(exhibits)
    }

    fn excerpt(&self, item: &Item, capture: Capture, is_hidden: bool) -> report::Exhibit {
        let Capture { record, finding, pngs } = capture;
        let reason = self.optional(&told(&finding));
        let only =
            |heading: &'static str, remarks| report::Exhibit { heading: heading.into(), remarks, ..<_>::default() };
        let Some(excerpt) = item.excerpt() else {
            return only("No excerpt or image", Vec::from_iter(reason));
        };
        if is_hidden {
            return only("Excerpt withheld", vec![HIDDEN.into()]);
        }

        let has_images = !record.images().is_empty();
        let (heading, found) = match (finding.outcome, finding.passage.as_ref().or(finding.occurrences.first())) {
            (_, Some(passage)) if passage.recognised && !has_images => {
                ("The excerpt given, found only by an unconfirmed reading of a scan", None)
            }
            (_, Some(passage)) => ("The source says", Some(passage.words.as_str())),
            (Outcome::Near, _) => ("The excerpt given, not found as written in the source", None),
            (Outcome::Absent, _) => ("The excerpt given, not found in the source", None),
            _ => ("The excerpt given, not checked against the source", None),
        };
        let mut remarks = Vec::new();
        match (has_images, pngs.is_empty()) {
            (false, _) => remarks.extend(reason.map(|reason| self.safe(format!("No image. {reason}")))),
            (true, true) => remarks.push(NO_PERMISSION.into()),
            (true, false) => {}
        }
        if has_images && finding.outcome != Outcome::Exact {
            remarks.push(self.safe(format!("{}, accepted for this report.", finding.outcome.label())));
        }
        remarks.extend(finding.warnings.iter().map(|warning| self.safe(warning)));
        let figure = |((image, png), number): ((&capture::Image, _), _)| {
            self.figure(png, record::excerpt_image(number), &image.alt, &image.caption)
        };
        let but = if finding.locator_agrees == Some(false) { "but not at " } else { "" };
        report::Exhibit {
            heading: self.safe(item.locator().map_or(heading.into(), |locator| format!("{heading} ({but}{locator})"))),
            words: Some(self.safe(found.unwrap_or(excerpt))),
            is_found: found.is_some(),
            figures: record.images().iter().zip(pngs).zip(1..).map(figure).collect(),
            remarks,
            redline: finding.near.and_then(|near| Redline::new(&self.scrubber, "excerpt", &near.difference)),
        }
    }

    fn pin(&self, PinExhibit { record: pin, pngs }: PinExhibit, lost: Option<&(String, String)>) -> report::Exhibit {
        let mut remarks = Vec::from_iter(self.optional(&pin.reason));
        if let Some((printed, layer)) = lost.filter(|(_, layer)| pin.words.contains(layer)) {
            remarks.push(self.safe(format!(
                "These words are the file’s text, which has “{layer}” where the page may read “{printed}”."
            )));
        }
        if pngs.len() < pin.images.len() {
            remarks.push(NO_PERMISSION.into());
        }
        if pin.kind == PinKind::Judged {
            remarks.push("These are the reviewer’s words for what the page shows, not a quotation.".into());
        }
        let figure = |((image, png), number): ((&capture::Image, _), _)| {
            self.figure(png, record::pin_image(pin.id, number), &image.alt, &image.caption)
        };
        report::Exhibit {
            heading: self.safe(format!("{}, {}", pin.label, pin.pinned_by)),
            words: Some(self.safe(&pin.words)),
            is_found: pin.kind == PinKind::Exact && pin.reason.is_none(),
            figures: pin.images.iter().zip(pngs).zip(1..).map(figure).collect(),
            remarks,
            redline: None,
        }
    }

    fn supplied(&self, item: &Item, Supplied { image, equivalence }: &Supplied) -> Result<report::Exhibit, Error> {
        let provenance = match equivalence {
            Some(signed) => {
                let status = CaptureStatus::SuppliedProvenanceMatched.label();
                format!("{status} ({}): {}", signature(signed), signed.value.grounds)
            }
            None => format!(
                "{}. Citelight did not draw it and cannot say what it shows.",
                CaptureStatus::ExternalUnverified.label()
            ),
        };
        let heading = self.safe(format!("Image supplied by {}", signature(image)));
        let mut exhibit = report::Exhibit { heading, remarks: vec![self.safe(provenance)], ..<_>::default() };
        if self.embeds(item) {
            let caption: Safe =
                self.scrubber.optional(Some(&image.value.description)).unwrap_or("No description".into());
            exhibit.figures.push(Figure {
                picture: Picture { kind: image.value.kind, bytes: self.matter.supplied_image(&image.value.file)? },
                name: self.safe(record::supplied_image(&image.value.file)),
                alt: self.safe(format!("Supplied image: {caption}")),
                caption,
            });
        } else {
            exhibit.remarks.push(NO_PERMISSION.into());
        }
        Ok(exhibit)
    }

    fn figure(&self, png: Vec<u8>, name: String, alt: &str, caption: &str) -> Figure {
        let picture = Picture { kind: ImageKind::Png, bytes: png };
        Figure { picture, name: self.safe(name), alt: self.safe(alt), caption: self.safe(caption) }
    }
}
