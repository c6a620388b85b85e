//! Whether words are where a citation says, and are whose it says.

use capture::{Part, Passage};
use locate::Locator;
use quotes::{LOOSELY, QuotationFinding};

use super::{CitedQuotation, Flag, FlagKind};
use crate::Source;
use crate::quoted_source::logged;

pub(super) fn locator(citation: &cites::Citation) -> Option<Locator> {
    citation.locator.as_deref().map(Locator::parse)
}

/// An offset on the first page that the pinpoint names.
pub(super) fn cited_offset(citation: &cites::Citation, source: &Source) -> Option<usize> {
    let page = source.text().page_offsets(source.text().opens_at(&locator(citation)?)?.page);
    Some(page.start.midpoint(page.end))
}

pub(super) fn placed(
    mut finding: QuotationFinding,
    citation: &cites::Citation,
    source: Option<&Source>,
) -> CitedQuotation {
    let found = source.zip(finding.passage.clone()).filter(|_| finding.is_faithful() || finding.is_close());
    let Some((source, passage)) = found.filter(|_| !finding.concealed) else {
        return CitedQuotation { finding, pinpoint_agrees: None, part: None, flags: Vec::new() };
    };
    let locator = locator(citation);
    let agrees = |passage: &Passage| locator.as_ref().filter(|_| !passage.recognised)?.agrees(source.text(), passage);
    let is_anothers = |passage: &Passage| whose(passage).is_some_and(|part| Some(part) != citation.part);
    let rank = |passage: &Passage| (agrees(passage) == Some(false), is_anothers(passage), agrees(passage).is_none());

    // Of several occurrences, the one at the pinpoint is meant.
    let mut best = passage;
    if rank(&best) != (false, false, false) && !best.recognised {
        for other in source.text().find(&best.words, LOOSELY) {
            if rank(&other) < rank(&best) && logged(source.visible(&other)) {
                best = other;
            }
        }
    }
    let (pinpoint_agrees, mut flags) = (agrees(&best), Vec::new());
    let place = best.places.first().map(|place| source.place_name(&best, place.page)).unwrap_or_default();
    match (&citation.pinpoint, pinpoint_agrees) {
        (Some(pinpoint), Some(false)) => flags.push(Flag {
            kind: FlagKind::WrongPinpoint,
            reason: format!(
                "The brief cites {pinpoint}; the words are at {}.",
                best.cited_as.as_ref().unwrap_or(&place)
            ),
        }),
        (Some(pinpoint), None) => flags.push(Flag {
            kind: FlagKind::PinpointUnchecked,
            reason: format!(
                "Pinpoint not checked: the file has no numbering by which to find {pinpoint}. The words are at {place}."
            ),
        }),
        _ => {}
    }
    if let Some(part) = whose(&best).filter(|_| is_anothers(&best)) {
        let reason = format!("The words are in {}, and the citation does not say so.", part.label());
        flags.push(Flag { kind: FlagKind::WhoseWords, reason });
    }
    let part = best.part;
    finding.passage = Some(best);
    CitedQuotation { finding, pinpoint_agrees, part, flags }
}

/// None for the court's own.
fn whose(passage: &Passage) -> Option<Part> {
    passage.part.filter(|part| !matches!(part, Part::Opinion | Part::FrontMatter))
}

/// For a citation with no quotation: a page past the last of a file that is numbered as the citation is.
pub(super) fn out_of_reach(citation: &cites::Citation, source: &Source) -> Option<Flag> {
    let (text, locator, pinpoint) = (source.text(), locator(citation)?, citation.pinpoint.as_ref()?);
    let first_number = |label: &str| label.split(['-', '–', ',', ' ']).next()?.parse::<u32>().ok();
    let cited = first_number(pinpoint).filter(|_| locator.pages(text).is_empty())?;
    let (mut last, mut is_judged) = (None, false);
    for page in 1..=source.pages().len() as u32 {
        let offsets = text.page_offsets(page);
        // A page may end in a footnote, so its middle is asked too.
        for at in [offsets.start.midpoint(offsets.end), offsets.end.saturating_sub(1)] {
            let Some(passage) = text.passage(at, at + 1) else { continue };
            is_judged |= locator.agrees(text, &passage) == Some(false);
            last = last.max(passage.cited_as.as_deref().and_then(first_number));
        }
    }
    let last = last.filter(|last| is_judged && *last < cited)?;
    Some(Flag {
        kind: FlagKind::WrongPinpoint,
        reason: format!("The brief cites {pinpoint}; the file ends at {last}."),
    })
}
