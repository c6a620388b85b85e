//! What Citelight found in the source: the cite-check's excerpt, and the brief's own quotations.

use locate::{Change, ChangeKind, Passage};
use matter::examine::CitedPlace;
use matter::review::Standing;
use matter::{Assessed, Assessment, Concern, Finding, Outcome, QuotationFinding, QuotationOutcome};
use serde::Serialize;
use similar::{Algorithm, ChangeTag};
use ts_rs::TS;

use crate::paging::Paging;
use crate::reader::{Place, Spot};
use crate::status::{Fact, Status, Tone, Toned, signed};

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Excerpt {
    /// It or the quotations have not been sought yet.
    pub pending: bool,
    status: Status,
    /// As the cite-check gave it.
    text: Option<String>,
    locator: Option<String>,
    /// Only where it was located. The closest passage and the occurrences of a repeat are never this.
    spot: Option<Spot>,
    occurrences: Vec<Spot>,
    /// The occurrence on the page that the brief itself cites, if just one is.
    cited: Option<usize>,
    near: Option<Spot>,
    /// The citation has no excerpt: `spot` is its quotation's, and `near` only a sentence to start from.
    by_quotation: bool,
    /// The lines that its pinpoint names, where no words are located.
    cited_lines: Vec<Place>,
    #[ts(as = "Vec<crate::shared::Change>")]
    redline: Vec<Change>,
    /// It, or a quotation that was read from a scan, awaits acceptance.
    acceptable: bool,
    /// It has an image that can be copied or saved.
    pictured: bool,
    /// Shown above the page, wherever the page's marks are less than the located excerpt.
    caveat: Option<&'static str>,
    warnings: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Quotation {
    quote: String,
    status: Status,
    #[ts(as = "Vec<crate::shared::Change>")]
    redline: Vec<Change>,
    /// Each mark, with the source's words behind it.
    hidden: Vec<Fact>,
    cut_short: Option<Status>,
    spot: Option<Spot>,
    /// What it shows of the brief's pinpoint, unless a concern says that.
    pinpoint: Option<String>,
}

pub(crate) fn not_sought() -> Status {
    Status::new("Not looked for yet", Tone::Neutral)
}

pub(crate) fn no_quotation() -> Status {
    Status::new("No quotation; read the cited page", Tone::Neutral)
}

/// Whether it has a source, and neither an excerpt nor a quotation to lead the eye there.
pub(crate) fn needs_cited_place(Assessed { citation, quotations, .. }: &Assessed) -> bool {
    let is_located = quotations.iter().flatten().any(|it| it.passage.is_some());
    (citation.is_shown_by_quotation || citation.excerpt().is_none()) && citation.source().is_ok() && !is_located
}

impl Excerpt {
    /// `place` is None until it has been sought.
    pub(crate) fn lead_to(&mut self, place: Option<&CitedPlace>, paging: Paging) {
        let Some(place) = place else {
            (self.pending, self.caveat) = (true, None);
            return;
        };
        self.cited_lines = place.lines.iter().map(Place::of).collect();
        self.near = place.sentence.as_ref().map(|shown| Spot::shown(shown, paging));
        (self.status, self.by_quotation) = (no_quotation(), true);
        self.caveat = Some(match (&self.near, place.lines.is_empty()) {
            (Some(_), _) => "Read the cited page. The outlined sentence is only a suggestion.",
            (None, false) => "Read the cited page, marked in the margin.",
            (None, true) => "No page is marked. Find the place, and highlight it.",
        });
    }
}

pub(crate) fn excerpt(Assessed { citation, finding, standing, assessment, .. }: &Assessed, paging: Paging) -> Excerpt {
    let (finding, awaits) = (finding.as_deref(), assessment.awaits_acceptance());
    let by_quotation = citation.is_shown_by_quotation;
    // The passage, the occurrences or the closest passage, according to the outcome.
    let spots = || finding.into_iter().flat_map(|it| &it.shown).map(|shown| Spot::shown(shown, paging));
    let passage = finding.and_then(|finding| finding.passage.as_ref());
    let near = finding.filter(|it| it.outcome == Outcome::Near).and_then(|finding| finding.near.as_ref());
    let redline = match (near, passage) {
        (Some(near), _) => near.difference.clone(),
        (None, Some(passage)) if awaits && !by_quotation => {
            word_by_word(citation.excerpt().unwrap_or_default(), &passage.words)
        }
        _ => Vec::new(),
    };
    let styles = passage.filter(|_| awaits).and_then(|passage| styles(citation.excerpt()?, &passage.words));
    // The concerns head the column, so what they have said is not said again here.
    let warnings =
        finding.filter(|_| !assessment.has(Concern::DoubtfulText)).into_iter().flat_map(|it| it.warnings.clone());
    let repeats = finding.is_some_and(|it| it.outcome == Outcome::Ambiguous);
    Excerpt {
        pending: assessment.is_pending,
        status: finding.map_or_else(not_sought, |finding| outcome(finding, standing, assessment)),
        text: citation.excerpt().filter(|_| !by_quotation).map(str::to_owned),
        locator: citation.pinpoint.clone().filter(|_| !by_quotation),
        by_quotation,
        cited_lines: Vec::new(),
        spot: passage.and_then(|_| spots().next()),
        occurrences: spots().filter(|_| repeats).collect(),
        cited: finding.and_then(|finding| on_cited_page(&citation.written, &finding.occurrences)),
        near: near.and_then(|_| spots().next()),
        redline,
        acceptable: !assessment.unaccepted.is_empty(),
        pictured: passage.is_some() && !awaits,
        caveat: finding
            .filter(|it| citation.source().is_ok() && (!by_quotation || it.passage.is_some()))
            .and_then(|finding| caveat(finding.outcome, awaits)),
        warnings: warnings.chain(styles).collect(),
    }
}

fn outcome(finding: &Finding, standing: &Standing, assessment: &Assessment) -> Status {
    let status = Status::new(finding.outcome.excerpt_label(), finding.outcome.tone());
    let words = finding.passage.as_ref().filter(|_| finding.outcome != Outcome::Exact).map(|passage| &passage.words);
    match standing.acceptances.iter().rfind(|accepted| Some(&accepted.value.words) == words) {
        Some(accepted) if !assessment.awaits_acceptance() => {
            Status { tone: Tone::Good, ..status }.because(format!("Accepted by {}.", signed(accepted)))
        }
        _ if assessment.findings().any(|attention| attention.concern.explains_excerpt()) => status,
        _ => status.because(finding.reason.clone().unwrap_or_default()),
    }
}

/// A redline that also shows what [`locate::redline`] passes over: the style of a quotation mark or a dash.
pub(crate) fn word_by_word(excerpt: &str, source: &str) -> Vec<Change> {
    let [excerpt, source] = [excerpt, source].map(|text| text.split_whitespace().collect::<Vec<_>>());
    let kind = |tag| match tag {
        ChangeTag::Equal => ChangeKind::Same,
        ChangeTag::Delete => ChangeKind::OnlyInQuote,
        ChangeTag::Insert => ChangeKind::OnlyInSource,
    };
    let pieces = similar::utils::diff_slices(Algorithm::Myers, &excerpt, &source);
    pieces.into_iter().map(|(tag, words)| Change { kind: kind(tag), text: words.join(" ") }).collect()
}

/// Only where to look first. It settles nothing.
fn on_cited_page(citation: &str, occurrences: &[Passage]) -> Option<usize> {
    let pinpoint = citation.rsplit_once(" at ")?.1.split(|letter: char| !letter.is_ascii_digit()).next()?;
    let is_there = |it: &Passage| it.places.iter().any(|place| place.printed_page.as_deref() == Some(pinpoint));
    occurrences.iter().position(is_there).filter(|first| occurrences.iter().rposition(is_there) == Some(*first))
}

/// Names the marks that differ, since in a redline they look alike.
fn styles(excerpt: &str, source: &str) -> Option<String> {
    const MARKS: [(&str, &str); 7] = [
        ("'\"", "straight quotation marks or apostrophes"),
        ("‘’“”", "curly quotation marks or apostrophes"),
        ("-", "hyphens"),
        ("–", "en dashes"),
        ("—", "em dashes"),
        ("…", "an ellipsis character"),
        (".", "periods"),
    ];
    let more = |one: &str, other: &str| {
        let count = |text: &str, marks: &str| text.chars().filter(|letter| marks.contains(*letter)).count();
        let names = MARKS.iter().filter(|(marks, _)| count(one, marks) > count(other, marks)).map(|(_, name)| *name);
        Some(names.collect::<Vec<_>>().join(" and ")).filter(|names| !names.is_empty())
    };
    Some(format!("The excerpt has {} where the source has {}.", more(excerpt, source)?, more(source, excerpt)?))
}

fn caveat(outcome: Outcome, acceptable: bool) -> Option<&'static str> {
    Some(match outcome {
        Outcome::Typographic if acceptable => "These words match but for typography.",
        Outcome::Ocr if acceptable => "Read from a scan. Compare the words with the page.",
        Outcome::Exact | Outcome::Typographic | Outcome::Ocr => return None,
        Outcome::Ambiguous => "The excerpt appears more than once.",
        Outcome::Near => "Not the excerpt, but the closest passage.",
        Outcome::Absent => "The excerpt was not found in this source.",
        Outcome::NotVisible => "The excerpt is in the file, but no reader can see it on the page.",
        Outcome::NoText => "Some pages have no text to search.",
        Outcome::NotAttempted => "No excerpt was sought in this source.",
    })
}

pub(crate) fn quotations(Assessed { quotations, assessment, .. }: &Assessed, paging: Paging) -> Vec<Quotation> {
    quotations.iter().flatten().map(|finding| quotation(finding, assessment, paging)).collect()
}

fn quotation(finding: &QuotationFinding, assessment: &Assessment, paging: Paging) -> Quotation {
    let is_said = |concern| assessment.has(concern);
    let (status, is_explained) = match finding.outcome {
        QuotationOutcome::Mismatch => (finding.outcome.status(), is_said(Concern::Misquoted)),
        QuotationOutcome::Unresolved => (finding.outcome.status(), is_said(Concern::QuotationUnchecked)),
        _ if is_said(Concern::QuotationFromScan) && finding.passage.as_ref().is_some_and(|it| it.recognised) => {
            (Status::new(Concern::QuotationFromScan.label(), Tone::Caution), true)
        }
        _ => (finding.outcome.status(), false),
    };
    let context = finding.context.clone().filter(|_| !finding.is_faithful()).unwrap_or_default();
    Quotation {
        quote: finding.quote.clone(),
        status: status.because(finding.reason.clone().filter(|_| !is_explained).unwrap_or_default()),
        redline: finding.redline.clone(),
        hidden: finding.alterations.iter().map(|mark| Fact::new(&mark.written, &mark.hides)).collect(),
        cut_short: finding
            .cut_short
            .then(|| Status::new("The source’s sentence has more", Tone::Caution).because(context)),
        spot: finding.passage.as_ref().filter(|_| !finding.concealed).map(|passage| Spot::of(passage, paging)),
        pinpoint: match finding.flags.iter().find(|flag| !is_said(flag.kind.into())) {
            Some(flag) => Some(format!("{}. {}", Concern::from(flag.kind).label(), flag.reason)),
            None => {
                (finding.pinpoint_agrees == Some(true)).then(|| "That is the page which the brief cites.".to_owned())
            }
        },
    }
}
