//! The capture record: what was drawn, from which bytes, and where.

use model::{ExcerptReason, Fingerprint};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Finding, NearMiss, Outcome, Part, Passage, PassedOver, Picture, Rect, Source, Watch, unreadable};

const COORDINATES: &str = "points; origin at the top left of the page as displayed, after crop box and rotation";

/// What is to be captured.
#[derive(Clone, Debug)]
pub struct Subject {
    pub evidence_id: String,
    pub source_id: Option<String>,
    pub source_name: String,
    pub excerpt: String,
    pub locator: Option<String>,
}

/// The kinds of match that a person has accepted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Accepted {
    pub typographic: bool,
    pub ocr: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum CaptureStatus {
    GeneratedFromMatchedSource,
    SuppliedProvenanceMatched,
    ExternalUnverified,
    Unavailable,
}

impl CaptureStatus {
    pub fn label(self) -> &'static str {
        match self {
            Self::GeneratedFromMatchedSource => "Drawn from the matched supplied source",
            Self::SuppliedProvenanceMatched => "Supplied by the reviewer, and recorded as showing the matched source",
            Self::ExternalUnverified => "Supplied by the reviewer, and not verified",
            Self::Unavailable => "No image",
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Method {
    PdfTextLayer,
    /// The pages are Citelight's layout, not the publisher's.
    TypesetByCitelight,
    Ocr,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
struct Program {
    name: &'static str,
    version: &'static str,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Image {
    /// From 1.
    pub page: u32,
    pub printed_page: Option<String>,
    pub dpi: u32,
    pub render_box: Rect,
    pub crop_box: Rect,
    pub highlights: Vec<Rect>,
    /// Within the capture folder.
    pub path: String,
    #[serde(flatten)]
    pub file: Fingerprint,
    pub caption: String,
    pub alt: String,
    /// The caption's citation alone.
    #[serde(skip)]
    pub cite: String,
}

/// Its fields are private and it cannot be deserialised, so only [`Source::capture`] can make one that claims an image.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Record {
    evidence_id: String,
    source_id: Option<String>,
    source_locator: Option<String>,
    capture_status: CaptureStatus,
    outcome: Outcome,
    reason: Option<String>,
    /// A person accepted a `typographic` or `ocr` match.
    accepted: bool,
    locator_agrees: Option<bool>,
    passed_over: Vec<PassedOver>,
    warnings: Vec<String>,
    /// The source has somebody's comments or highlights, which the images do not show.
    own_marks_left_out: bool,
    /// The source's own wording of a located excerpt.
    source_words: Option<String>,
    /// Its place as a lawyer would cite it, where the file says.
    cited_as: Option<String>,
    /// Whose words they are, where the file shows it.
    part: Option<Part>,
    occurrences: Vec<Passage>,
    closest: Option<NearMiss>,
    source: Option<Fingerprint>,
    excerpt: Option<Fingerprint>,
    coordinate_system: &'static str,
    images: Vec<Image>,
    method: Option<Method>,
    renderer: Program,
    tool: Program,
    captured_at: String,
}

impl Record {
    fn without_image(subject: &Subject, finding: &Finding) -> Self {
        Self {
            evidence_id: subject.evidence_id.clone(),
            source_id: subject.source_id.clone(),
            source_locator: subject.locator.clone(),
            capture_status: CaptureStatus::Unavailable,
            outcome: finding.outcome,
            reason: finding.reason.clone(),
            accepted: false,
            locator_agrees: finding.locator_agrees,
            passed_over: finding.passage.iter().flat_map(|passage| passage.passed_over.clone()).collect(),
            warnings: finding.warnings.clone(),
            own_marks_left_out: false,
            source_words: finding.passage.as_ref().map(|passage| passage.words.clone()),
            cited_as: finding.passage.as_ref().and_then(|passage| passage.cited_as.clone()),
            part: finding.passage.as_ref().and_then(|passage| passage.part),
            occurrences: finding.occurrences.clone(),
            closest: finding.near.clone(),
            source: None,
            excerpt: (!subject.excerpt.is_empty()).then(|| Fingerprint::of(subject.excerpt.as_bytes())),
            coordinate_system: COORDINATES,
            images: Vec::new(),
            method: None,
            renderer: Program { name: "PDFium", version: render::PDFIUM_VERSION },
            tool: Program { name: "citelight", version: env!("CARGO_PKG_VERSION") },
            captured_at: format!("{:.0}", jiff::Timestamp::now()),
        }
    }

    /// For a source that a reviewer added to a cite-check, which never saw it.
    pub fn of_added_source(self) -> Self {
        let has_images = self.capture_status == CaptureStatus::GeneratedFromMatchedSource;
        Self {
            capture_status: if has_images { CaptureStatus::ExternalUnverified } else { self.capture_status },
            ..self
        }
    }

    /// Its evidence ID, if the locator plainly names another place.
    pub fn misplaced(&self) -> Option<&str> {
        (self.locator_agrees == Some(false)).then_some(&self.evidence_id)
    }

    pub fn images(&self) -> &[Image] {
        &self.images
    }
}

#[derive(Clone, Debug)]
pub struct Capture {
    pub record: Record,
    pub finding: Finding,
    /// One for each of the record's images.
    pub pngs: Vec<Vec<u8>>,
}

impl Capture {
    #[deprecated = "use `Capture::unsought`, whose reason is a value"]
    pub fn not_attempted(subject: &Subject, reason: &str) -> Self {
        Self::unsought(subject, ExcerptReason::Unreadable(reason.into()))
    }

    pub fn unsought(subject: &Subject, why: ExcerptReason) -> Self {
        let finding = Finding::unsought(why);
        Self { record: Record::without_image(subject, &finding), finding, pngs: Vec::new() }
    }
}

impl Source {
    pub fn capture(&self, subject: &Subject, accepted: Accepted, watch: &Watch) -> Capture {
        self.capture_found(subject, self.seek(&subject.excerpt, subject.locator.as_deref(), watch), accepted)
    }

    /// For an excerpt with marked changes: see [`Self::seek_unmarked`].
    pub fn capture_unmarked(&self, subject: &Subject, unmarked: &str, accepted: Accepted, watch: &Watch) -> Capture {
        self.capture_found(subject, self.seek_unmarked(unmarked, subject.locator.as_deref(), watch), accepted)
    }

    /// `finding` is this source's own.
    pub fn capture_found(&self, subject: &Subject, finding: Finding, accepted: Accepted) -> Capture {
        let accepted = (finding.outcome == Outcome::Typographic && accepted.typographic)
            || (finding.outcome == Outcome::Ocr && accepted.ocr);
        let passage = finding.shown.first().filter(|_| accepted || finding.outcome == Outcome::Exact);
        let (finding, pictures) = match passage.map(|passage| self.draw(&passage.places)) {
            Some(Err(error)) => (Finding::unsought(unreadable(&error)), Vec::new()),
            drawn => (finding, drawn.and_then(Result::ok).unwrap_or_default()),
        };
        let mut record = Record::without_image(subject, &finding);
        record.source = Some(self.fingerprint.clone());
        record.own_marks_left_out = self.has_own_marks();
        record.method = finding.passage.as_ref().map(|passage| match passage.recognised {
            true => Method::Ocr,
            false if self.is_typeset() => Method::TypesetByCitelight,
            false => Method::PdfTextLayer,
        });
        if !pictures.is_empty() {
            (record.capture_status, record.reason, record.accepted) =
                (CaptureStatus::GeneratedFromMatchedSource, None, accepted);
        }
        if let Some(passage) = &finding.passage {
            record.images = (0..pictures.len()).map(|at| self.describe(subject, passage, &pictures, at)).collect();
        }
        Capture { record, finding, pngs: pictures.into_iter().map(|picture| picture.png).collect() }
    }

    fn describe(&self, subject: &Subject, passage: &Passage, pictures: &[Picture], at: usize) -> Image {
        let Picture { png, page, printed_page, render_box, crop_box, highlights } = &pictures[at];
        let column = pictures[..at].iter().filter(|earlier| earlier.page == *page).count();
        let column = if column > 0 { format!("-{}", column + 1) } else { String::new() };
        let (name, place) = (&subject.source_name, self.place_name(passage, *page));
        let part = if pictures.len() > 1 { format!(", part {} of {}", at + 1, pictures.len()) } else { String::new() };
        let caption = self.caption(name, Some(passage), *page, printed_page.as_deref());
        Image {
            page: *page,
            printed_page: printed_page.clone(),
            dpi: render::CAPTURE_DPI,
            render_box: *render_box,
            crop_box: *crop_box,
            highlights: highlights.clone(),
            path: format!("images/{}-p{page}{column}.png", file_stem(&subject.evidence_id)),
            file: Fingerprint::of(png),
            caption: format!("{caption}{part}"),
            alt: format!("{name}, {}{part}, with the excerpt highlighted", subject.locator.as_ref().unwrap_or(&place)),
            cite: caption.cite,
        }
    }
}

/// "P0006-1" for `ccv2:run:P0006:1`. Any other shape of ID gains a digest, since two could differ only in letter case
/// or punctuation, or be a name that Windows reserves.
fn file_stem(evidence_id: &str) -> String {
    let own =
        evidence_id.strip_prefix("ccv2:").and_then(|rest| rest.split_once(':')).map_or(evidence_id, |(_, own)| own);
    let stem: String = own.chars().take(60).map(|ch| if ch.is_ascii_alphanumeric() { ch } else { '-' }).collect();
    let plain = own.len() <= 60 && own.chars().all(|ch| ch.is_ascii_uppercase() || ch.is_ascii_digit() || ch == ':');
    let digest: String = Fingerprint::of(evidence_id.as_bytes()).sha256.chars().take(12).collect();
    if plain { stem } else { format!("{stem}-{digest}") }
}

#[cfg(test)]
mod tests {
    use super::file_stem;

    #[test]
    fn image_names_stay_apart_on_any_file_system() {
        assert_eq!(file_stem("ccv2:run-1:P0006:1"), "P0006-1");
        let stems =
            ["ccv2:r:P1:0", "ccv2:r:p1:0", "ccv2:r:p.1:0", "ccv2:r:p-1:0"].map(|id| file_stem(id).to_lowercase());
        assert_eq!(std::collections::HashSet::from(stems).len(), 4);
    }
}
