//! What Citelight found in the source: the cite-check's excerpt, and the brief's own quotations.

use locate::{Change, ChangeKind, Passage};
use matter::review::MatchKind;
use matter::{Outcome, QuotationFinding};
use serde::Serialize;
use similar::{Algorithm, ChangeTag};
use ts_rs::TS;

use crate::reader::{Paging, Spot};
use crate::status::{Fact, Status, Tone, Toned, signed};

#[derive(Serialize, TS)]
pub struct Excerpt {
    /// It or the quotations have not been sought yet.
    pub pending: bool,
    pub status: Status,
    /// As the cite-check gave it.
    text: Option<String>,
    locator: Option<String>,
    /// Only where it was located. The closest passage and the occurrences of a repeat are never this.
    spot: Option<Spot>,
    occurrences: Vec<Spot>,
    /// The occurrence on the page that the brief itself cites, if just one is.
    cited: Option<usize>,
    near: Option<Spot>,
    #[ts(as = "Vec<crate::shared::Change>")]
    redline: Vec<Change>,
    acceptable: bool,
    /// It has an image that can be copied or saved.
    pictured: bool,
    /// Shown above the page, wherever the page's marks are less than the located excerpt.
    caveat: Option<&'static str>,
    pub warnings: Vec<String>,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Quotation {
    quote: String,
    pub status: Status,
    #[ts(as = "Vec<crate::shared::Change>")]
    redline: Vec<Change>,
    /// Each mark, with the source's words behind it.
    hidden: Vec<Fact>,
    pub cut_short: Option<Status>,
    spot: Option<Spot>,
}

pub(crate) fn not_sought() -> Status {
    Status::new("Excerpt not sought yet", Tone::Neutral)
}

pub(crate) fn excerpt(status: &matter::Status) -> Excerpt {
    let (item, finding, acceptable) = (status.item, status.finding.as_deref(), status.awaits_acceptance());
    let spot = |passage: &Passage| Spot::of(passage, Paging::of(item.source().ok()));
    let passage = finding.and_then(|finding| finding.passage.as_ref());
    let near = finding
        .and_then(|finding| finding.near.as_ref())
        .filter(|_| finding.is_some_and(|it| it.outcome == Outcome::Near));
    let redline = match (near, passage) {
        (Some(near), _) => near.difference.clone(),
        (None, Some(passage)) if acceptable => typography(item.excerpt().unwrap_or_default(), &passage.words),
        _ => Vec::new(),
    };
    let styles = passage.filter(|_| acceptable).and_then(|passage| styles(item.excerpt()?, &passage.words));
    let said = finding.map_or_else(not_sought, |finding| {
        let kind = if finding.outcome == Outcome::Ocr { MatchKind::Ocr } else { MatchKind::Typographic };
        match status
            .standing
            .acceptance(kind)
            .filter(|_| passage.is_some() && finding.outcome != Outcome::Exact && !acceptable)
        {
            Some(accepted) => Status { tone: Tone::Good, ..found(finding.outcome) }
                .because(format!("Accepted by {}.", signed(accepted))),
            None => found(finding.outcome).because(finding.reason.clone().unwrap_or_default()),
        }
    });
    Excerpt {
        pending: finding.is_none(),
        status: said,
        text: item.excerpt().map(str::to_owned),
        locator: item.locator().map(str::to_owned),
        spot: passage.map(spot),
        occurrences: finding
            .iter()
            .filter(|it| it.outcome == Outcome::Ambiguous)
            .flat_map(|it| &it.occurrences)
            .map(spot)
            .collect(),
        cited: finding.and_then(|finding| on_cited_page(item.citation(), &finding.occurrences)),
        near: near.map(|near| spot(&near.passage)),
        redline,
        acceptable,
        pictured: passage.is_some() && !acceptable,
        caveat: finding.filter(|_| item.source().is_ok()).and_then(|finding| caveat(finding.outcome, acceptable)),
        warnings: finding.iter().flat_map(|finding| finding.warnings.clone()).chain(styles).collect(),
    }
}

/// Names the excerpt, so that "Found word for word" cannot be read of a misquotation beside it.
pub(crate) fn found(outcome: Outcome) -> Status {
    Status::new(outcome.excerpt_label(), outcome.tone())
}

/// A redline that shows just what [`locate::redline`] passes over: the style of a quotation mark or a dash.
pub(crate) fn typography(excerpt: &str, source: &str) -> Vec<Change> {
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

pub(crate) fn quotation(finding: &QuotationFinding, paging: Paging) -> Quotation {
    let cut_short = || {
        Status::new("The source’s sentence has more", Tone::Caution)
            .because(finding.context.clone().unwrap_or_default())
    };
    Quotation {
        quote: finding.quote.clone(),
        status: finding.outcome.status().because(finding.reason.clone().unwrap_or_default()),
        redline: finding.redline.clone(),
        hidden: finding.alterations.iter().map(|mark| Fact::new(&mark.written, &mark.hides)).collect(),
        cut_short: finding.cut_short.then(cut_short),
        spot: finding.passage.as_ref().filter(|_| !finding.concealed).map(|passage| Spot::of(passage, paging)),
    }
}
