//! What a citation shows of its source: the excerpt, the reviewer's highlights, and supplied images.

use capture::{Capture, CaptureStatus, Finding};
use model::Outcome;
use report::{Figure, Picture, Redline, Safe};
use review::{ImageKind, PinKind, Supplied};

use super::Composer;
use crate::{Examined, PinExhibit, record};

const NO_PERMISSION: &str = "The image is withheld, for want of permission.";

impl Composer<'_> {
    pub fn exhibits(&self, examined: &Examined) -> Vec<report::Exhibit> {
        let exhibit = &examined.exhibit;
        let mut exhibits = vec![self.excerpt(examined)];
        exhibits.extend(exhibit.pins.iter().map(|pin| self.pin(pin)));
        for (index, supplied) in exhibit.standing.images.iter().enumerate() {
            exhibits.push(self.supplied(supplied, exhibit.supplied.get(index)));
        }
        exhibits
    }

    fn excerpt(&self, examined: &Examined) -> report::Exhibit {
        let Examined { citation, exhibit, withheld, .. } = examined;
        let Capture { record, finding, pngs } = &exhibit.capture;
        if let Some(withheld) = withheld {
            let remarks = vec![withheld.words().into()];
            return report::Exhibit { heading: "Excerpt withheld".into(), remarks, ..<_>::default() };
        }
        let figure = |((image, png), number): ((&capture::Image, &Vec<u8>), _)| {
            self.figure(png, record::excerpt_image(number), &image.alt, &image.caption)
        };
        let figures = record.images().iter().zip(pngs).zip(1..).map(figure).collect();
        let shown = report::Exhibit { figures, remarks: self.remarks(examined), ..<_>::default() };
        // A citation that is shown by its quotation has the words among its findings.
        let Some(excerpt) = citation.excerpt() else { return shown };

        let (heading, found) = match (finding.outcome, finding.passage.as_ref().or(finding.occurrences.first())) {
            (_, Some(passage)) if passage.recognised && record.images().is_empty() => {
                ("The excerpt given, found only by an unconfirmed reading of a scan", None)
            }
            (_, Some(passage)) => ("The source says", Some(passage.words.as_str())),
            (Outcome::Near, _) => ("The excerpt given, not found as written in the source", None),
            (Outcome::Absent, _) => ("The excerpt given, not found in the source", None),
            _ => ("The excerpt given, not checked against the source", None),
        };
        let but = if finding.locator_agrees == Some(false) { "but not at " } else { "" };
        report::Exhibit {
            heading: self.safe(
                citation.pinpoint.as_ref().map_or(heading.into(), |pinpoint| format!("{heading} ({but}{pinpoint})")),
            ),
            words: Some(found.map_or_else(|| self.safe(excerpt), |words| self.seen(words))),
            is_found: found.is_some(),
            redline: finding.near.as_ref().and_then(|near| Redline::new(&self.scrubber, "excerpt", &near.difference)),
            ..shown
        }
    }

    /// Why there is no image, or what to know of the one that there is. Nothing that a concern has told is repeated.
    fn remarks(&self, Examined { citation, exhibit, quotations, assessment, .. }: &Examined) -> Vec<Safe> {
        let Capture { record, finding, pngs } = &exhibit.capture;
        let is_untold = |words: &String| assessment.concerns.iter().all(|it| !it.cause.contains(words.as_str()));
        let reason = why_no_image(finding).filter(is_untold);
        let mut remarks = Vec::new();
        if !record.images().is_empty() {
            remarks.extend(pngs.is_empty().then(|| NO_PERMISSION.to_owned()));
            if finding.outcome != Outcome::Exact {
                remarks.push(format!("{}, accepted for this report.", finding.outcome.label()));
            }
        } else if citation.excerpt().is_some() {
            remarks.extend(reason.map(|reason| format!("No image. {reason}")));
        } else {
            let has_no_source = citation.source().is_err() && !assessment.concerns.is_empty();
            let is_read = citation.is_shown_by_quotation && (!quotations.is_empty() || assessment.verdict.is_some());
            remarks.extend(reason.filter(|_| !has_no_source && !is_read));
        }
        remarks.extend(finding.cautions.iter().map(|caution| caution.explain().cause).filter(is_untold));
        if let Some(reviewer) = citation.source_added_by().filter(|_| !assessment.has(assess::Concern::SourceAdded)) {
            remarks.push(format!("This copy of the source was added by {reviewer}."));
        }
        remarks.iter().map(|remark| self.safe(remark)).collect()
    }

    fn pin(&self, PinExhibit { record: pin, pngs }: &PinExhibit) -> report::Exhibit {
        let heading = self.seen(format!("{}, {}", pin.label, pin.pinned_by));
        let is_found = pin.kind == PinKind::Exact && pin.reason.is_none();
        let mut remarks = Vec::from_iter(self.optional(&pin.reason));
        remarks.extend(pin.warnings.iter().map(|warning| self.seen(warning)));
        // Words that were not found again may since have been covered.
        if pin.is_marked_for_redaction || (pin.kind == PinKind::Exact && !is_found) {
            remarks.push("Its words are withheld.".into());
            return report::Exhibit { heading, remarks, ..<_>::default() };
        }
        if pngs.len() < pin.images.len() {
            remarks.push(NO_PERMISSION.into());
        }
        if pin.kind == PinKind::Judged {
            remarks.push("These are the reviewer’s words for what the page shows, not a quotation.".into());
        }
        let figure = |((image, png), number): ((&capture::Image, &Vec<u8>), _)| {
            self.figure(png, record::pin_image(pin.id, number), &image.alt, &image.caption)
        };
        report::Exhibit {
            heading,
            words: Some(if is_found { self.seen(&pin.words) } else { self.safe(&pin.words) }),
            is_found,
            is_reviewers: true,
            figures: pin.images.iter().zip(pngs).zip(1..).map(figure).collect(),
            remarks,
            redline: None,
        }
    }

    /// `bytes` is None where the image may not be embedded.
    fn supplied(&self, Supplied { image, equivalence }: &Supplied, bytes: Option<&Vec<u8>>) -> report::Exhibit {
        let provenance = match equivalence {
            Some(signed) => {
                let status = CaptureStatus::SuppliedProvenanceMatched.label();
                format!("{status} ({}): {}", self.signature(signed), signed.value.grounds)
            }
            None => format!(
                "{}. Citelight did not draw it and cannot say what it shows.",
                CaptureStatus::ExternalUnverified.label()
            ),
        };
        let heading = self.safe(format!("Image supplied by {}", self.signature(image)));
        let mut exhibit = report::Exhibit { heading, remarks: vec![self.safe(provenance)], ..<_>::default() };
        if let Some(bytes) = bytes {
            let caption: Safe =
                self.scrubber.optional(Some(&image.value.description)).unwrap_or("No description".into());
            exhibit.figures.push(Figure {
                picture: Picture { kind: image.value.kind, bytes: bytes.clone() },
                name: self.seen(record::supplied_image(&image.value.file)),
                alt: self.safe(format!("Supplied image: {caption}")),
                caption,
            });
        } else {
            exhibit.remarks.push(NO_PERMISSION.into());
        }
        exhibit
    }

    fn figure(&self, png: &[u8], name: String, alt: &str, caption: &str) -> Figure {
        let picture = Picture { kind: ImageKind::Png, bytes: png.to_vec() };
        Figure { picture, name: self.seen(name), alt: self.safe(alt), caption: self.safe(caption) }
    }
}

/// As a client is told it: what was found, without what the reviewer should do about it.
pub(super) fn why_no_image(finding: &Finding) -> Option<String> {
    let cause = finding.why.as_ref()?.explain().cause;
    Some(match finding.outcome {
        Outcome::Typographic | Outcome::Ocr => format!("{cause} No reviewer has accepted the match."),
        _ => cause,
    })
}
