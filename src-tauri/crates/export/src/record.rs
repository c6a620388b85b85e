//! A capture record as named facts. The report prints them, and verification compares them.

use capture::{CaptureStatus, Outcome, PassedOver};
use model::Fingerprint;
use serde::Deserialize;

use crate::{Error, Exhibit};

pub(crate) const EVIDENCE_ID: &str = "Evidence ID";
pub(crate) const EXCERPT: &str = "Excerpt digest";
pub(crate) const SOURCE_ID: &str = "Source ID";
pub(crate) const PINPOINT: &str = "Pinpoint";
pub(crate) const OUTCOME: &str = "Outcome";
pub(crate) const STATUS: &str = "Image status";
pub(crate) const PASSED_OVER: &str = "Passed over";
/// What begins the names of the facts about a reviewer's highlight.
pub(crate) const HIGHLIGHT: &str = "Highlight ";
pub(crate) const MADE_BY: &str = "Made by";
pub(crate) const MADE_AT: &str = "Made at";
pub(crate) const WITHHELD: &str = "Images withheld";
/// What follows an image's name in the names of its two facts.
pub(crate) const PLACE: &str = " place";
pub(crate) const DIGEST: &str = " digest";

pub(crate) type Facts = Vec<(String, String)>;

/// What an entry of `captures.json` claims. Unlike a [`capture::Record`], anyone can make one.
#[derive(Debug, Deserialize)]
pub(crate) struct Recorded {
    evidence_id: String,
    source_id: Option<String>,
    source_locator: Option<String>,
    capture_status: CaptureStatus,
    outcome: Outcome,
    #[serde(default)]
    passed_over: Vec<PassedOver>,
    source: Option<Fingerprint>,
    excerpt: Option<Fingerprint>,
    images: Vec<Image>,
    renderer: Option<Program>,
    tool: Option<Program>,
    captured_at: Option<String>,
    #[serde(default)]
    pins: Vec<Pin>,
    #[serde(default)]
    supplied_images: Vec<File>,
}

#[derive(Debug, Deserialize)]
struct Image {
    page: u32,
    printed_page: Option<String>,
    dpi: Option<u32>,
    render_box: [f32; 4],
    crop_box: [f32; 4],
    highlights: Vec<[f32; 4]>,
    #[serde(flatten)]
    file: File,
}

#[derive(Debug, Deserialize)]
pub(crate) struct File {
    pub path: String,
    #[serde(flatten)]
    fingerprint: Fingerprint,
}

#[derive(Debug, Deserialize)]
struct Pin {
    id: u32,
    words: String,
    images: Vec<Image>,
}

#[derive(Debug, Deserialize)]
struct Program {
    name: String,
    version: String,
}

pub(crate) fn excerpt_image(number: usize) -> String {
    format!("Image {number}")
}

pub(crate) fn pin_image(pin: u32, number: usize) -> String {
    format!("{HIGHLIGHT}{pin} image {number}")
}

/// A supplied image has no number that both the review and a capture folder know, so its digest names it.
pub(crate) fn supplied_image(file: &Fingerprint) -> String {
    format!("Supplied image {}", file.sha256.get(..8).unwrap_or_default())
}

pub(crate) fn digest(file: &Fingerprint) -> String {
    format!("SHA-256 {} ({} bytes)", file.sha256, file.bytes)
}

/// A fact of a report of release 0.1.0, in today's words. The words here are that release's, and never change.
pub(crate) fn from_first_edition((name, value): (String, String)) -> (String, String) {
    let meant = match (name.as_str(), value.as_str()) {
        (OUTCOME, "Found word for word") => Outcome::Exact.label(),
        (OUTCOME, "Found, with different typography") => Outcome::Typographic.label(),
        (OUTCOME, "Found by reading the scan") => Outcome::Ocr.label(),
        (OUTCOME, "Found in more than one place") => Outcome::Ambiguous.label(),
        (OUTCOME, "The source’s words differ") => Outcome::Near.label(),
        (OUTCOME, "Not in the source") => Outcome::Absent.label(),
        (OUTCOME, "In the file, but not visible") => Outcome::NotVisible.label(),
        (OUTCOME, "Source has no searchable text") => Outcome::NoText.label(),
        (OUTCOME, "Not searched for") => Outcome::NotAttempted.label(),
        (STATUS, "Drawn from the matched supplied source") => CaptureStatus::GeneratedFromMatchedSource.label(),
        (STATUS, "No image") => CaptureStatus::Unavailable.label(),
        _ => &value,
    };
    (name_today(&name), meant.to_owned())
}

/// Of a fact or an image.
pub(crate) fn name_today(name: &str) -> String {
    match name.strip_prefix("Pin ") {
        Some(rest) => format!("{HIGHLIGHT}{rest}"),
        None if name == "Locator" => PINPOINT.to_owned(),
        None => name.to_owned(),
    }
}

impl Exhibit {
    /// The capture record in plain words, each name with its value.
    pub fn facts(&self) -> Result<Facts, Error> {
        Ok(Recorded::of(self)?.facts())
    }
}

impl Recorded {
    fn of(exhibit: &Exhibit) -> Result<Self, Error> {
        fn reread<T: serde::de::DeserializeOwned>(written: impl serde::Serialize) -> Result<T, Error> {
            Ok(serde_json::from_value(serde_json::to_value(written)?)?)
        }
        let supplied = exhibit.standing.images.iter().map(|it| it.image.value.file.clone());
        Ok(Self {
            pins: exhibit.pins.iter().map(|pin| reread(&pin.record)).collect::<Result<_, _>>()?,
            supplied_images: supplied.map(|fingerprint| File { path: String::new(), fingerprint }).collect(),
            ..reread(&exhibit.capture.record)?
        })
    }

    pub fn facts(&self) -> Facts {
        let programs =
            [&self.tool, &self.renderer].into_iter().flatten().map(|it| format!("{} {}", it.name, it.version));
        let listed = |parts: Vec<String>| (!parts.is_empty()).then(|| parts.join("; "));
        let plain = [
            (EVIDENCE_ID, Some(self.evidence_id.clone())),
            (OUTCOME, Some(self.outcome.label().to_owned())),
            (STATUS, Some(self.capture_status.label().to_owned())),
            (SOURCE_ID, self.source_id.clone()),
            (PINPOINT, self.source_locator.clone()),
            (PASSED_OVER, listed(self.passed_over.iter().map(|kind| kind.label().to_owned()).collect())),
            ("Source digest", self.source.as_ref().map(digest)),
            (EXCERPT, self.excerpt.as_ref().map(digest)),
        ];
        let mut facts: Facts = plain.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect();
        let words =
            |pin: &Pin| (format!("{HIGHLIGHT}{} words", pin.id), digest(&Fingerprint::of(pin.words.as_bytes())));
        facts.extend(self.pins.iter().map(words));
        facts.extend(self.drawn().map(|(name, image)| (name + PLACE, image.place())));
        facts.extend(self.files().map(|(name, file)| (name + DIGEST, digest(&file.fingerprint))));
        facts.extend(listed(programs.collect()).map(|programs| (MADE_BY.to_owned(), programs)));
        facts.extend(self.captured_at.clone().map(|time| (MADE_AT.to_owned(), time)));
        facts
    }

    /// Every image file, by its name in the facts.
    pub fn files(&self) -> impl Iterator<Item = (String, &File)> {
        let supplied = self.supplied_images.iter().map(|file| (supplied_image(&file.fingerprint), file));
        self.drawn().map(|(name, image)| (name, &image.file)).chain(supplied)
    }

    fn drawn(&self) -> impl Iterator<Item = (String, &Image)> {
        let pinned = self.pins.iter().flat_map(|pin| (1..).map(|number| pin_image(pin.id, number)).zip(&pin.images));
        (1..).map(excerpt_image).zip(&self.images).chain(pinned)
    }
}

impl Image {
    fn place(&self) -> String {
        let edges =
            |edges: &[f32; 4]| format!("[{}]", edges.map(|edge| ((edge * 10.0).round() / 10.0).to_string()).join(", "));
        let printed = self.printed_page.as_ref().map(|printed| format!(" (printed {printed})")).unwrap_or_default();
        let dpi = self.dpi.map(|dpi| format!(" at {dpi} dpi")).unwrap_or_default();
        let highlights: Vec<_> = self.highlights.iter().map(edges).collect();
        let (page, crop) = (edges(&self.render_box), edges(&self.crop_box));
        format!(
            "Page {}{printed}{dpi}; in points from the top left, page {page}, crop {crop}, highlights {}",
            self.page,
            highlights.join(" ")
        )
    }
}
