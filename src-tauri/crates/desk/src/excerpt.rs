//! What Citelight found in the source: the cite-check's excerpt, and the brief's own quotations.

use locate::Change;
use matter::review::MatchKind;
use matter::{Outcome, QuotationFinding};
use serde::Serialize;
use ts_rs::TS;

use crate::reader::Spot;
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
    near: Option<Spot>,
    redline: Vec<Change>,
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
    pub status: Status,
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
    let passage = finding.and_then(|finding| finding.passage.as_ref());
    let near = finding
        .and_then(|finding| finding.near.as_ref())
        .filter(|_| finding.is_some_and(|it| it.outcome == Outcome::Near));
    let redline = match (near, passage) {
        (Some(near), _) => near.difference.clone(),
        (None, Some(passage)) if acceptable => locate::redline(item.excerpt().unwrap_or_default(), &passage.words),
        _ => Vec::new(),
    };
    let said = finding.map_or_else(not_sought, |finding| {
        let kind = if finding.outcome == Outcome::Ocr { MatchKind::Ocr } else { MatchKind::Typographic };
        match status
            .standing
            .acceptance(kind)
            .filter(|_| passage.is_some() && finding.outcome != Outcome::Exact && !acceptable)
        {
            Some(accepted) => {
                Status::new(finding.outcome.label(), Tone::Good).because(format!("Accepted by {}.", signed(accepted)))
            }
            None => finding.outcome.status().because(finding.reason.clone().unwrap_or_default()),
        }
    });
    Excerpt {
        pending: finding.is_none(),
        status: said,
        text: item.excerpt().map(str::to_owned),
        locator: item.locator().map(str::to_owned),
        spot: passage.map(Spot::of),
        occurrences: finding
            .iter()
            .filter(|it| it.outcome == Outcome::Ambiguous)
            .flat_map(|it| &it.occurrences)
            .map(Spot::of)
            .collect(),
        near: near.map(|near| Spot::of(&near.passage)),
        redline,
        acceptable,
        pictured: passage.is_some() && !acceptable,
        caveat: finding.filter(|_| item.source().is_ok()).and_then(|finding| caveat(finding.outcome, acceptable)),
        warnings: finding.map(|finding| finding.warnings.clone()).unwrap_or_default(),
    }
}

fn caveat(outcome: Outcome, acceptable: bool) -> Option<&'static str> {
    Some(match outcome {
        Outcome::Typographic if acceptable => {
            "The marked words match but for typography. Accept the match to use its image."
        }
        Outcome::Ocr if acceptable => {
            "These words were read from a scan. Compare them with the page, then accept the match."
        }
        Outcome::Exact | Outcome::Typographic | Outcome::Ocr => return None,
        Outcome::Ambiguous => "The excerpt appears more than once. Each occurrence is outlined.",
        Outcome::Near => "The excerpt is not in this source as written. The closest passage is outlined.",
        Outcome::Absent => "The excerpt was not found anywhere in this source.",
        Outcome::NotVisible => "The excerpt is in the file, but no reader can see it on the page.",
        Outcome::NoText => "This source has pages with no text to search, so the excerpt was not found.",
        Outcome::NotAttempted => "No excerpt was sought in this source. You can read it, and pin what you find.",
    })
}

pub(crate) fn quotation(finding: &QuotationFinding) -> Quotation {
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
        spot: finding.passage.as_ref().filter(|_| !finding.concealed).map(Spot::of),
    }
}
