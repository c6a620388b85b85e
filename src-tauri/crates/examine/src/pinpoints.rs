//! Whether words are where a citation says, and are whose it says.

use assess::CitedPage;
use capture::{Part, Passage};
use locate::Locator;
use model::{Flag, FlagKind, Ground};
use quotes::brief::BriefQuotation;
use quotes::{LOOSELY, Quotation, QuotationFinding, Searched};

use crate::Source;
use crate::quoted_source::logged;

fn locator(citation: &cites::Citation) -> Option<Locator> {
    citation.locator.as_deref().map(Locator::parse)
}

/// An offset on the first page that the pinpoint names.
pub fn cited_offset(citation: &cites::Citation, source: &Source) -> Option<usize> {
    let page = source.text().page_offsets(source.text().opens_at(&locator(citation)?)?.page);
    Some(page.start.midpoint(page.end))
}

/// Words may stand exactly in one place, as where a dissent repeats them, and with their marked changes at the pinpoint.
pub(crate) fn check_at(quotation: &Quotation, citation: &cites::Citation, searched: &Searched) -> QuotationFinding {
    let first = quotation.check(searched);
    let Some(locator) = locator(citation).filter(|_| first.is_faithful()) else { return first };
    let agrees = |finding: &QuotationFinding| locator.agrees(searched.text, finding.passage.as_ref()?);
    let Some(astray) = first.passage.as_ref().filter(|it| !it.recognised && agrees(&first) == Some(false)) else {
        return first;
    };
    let visible = |it: &Passage| (it.end <= astray.start || astray.end <= it.start) && (searched.visible)(it);
    let second = quotation.check(&Searched { visible: &visible, ..*searched });
    if second.is_faithful() && agrees(&second) == Some(true) { second } else { first }
}

/// Why a file cannot answer for a citation to a separate opinion, if it has neither that opinion nor its page.
pub(crate) fn missing_opinion(citation: &cites::Citation, source: &Source) -> Option<String> {
    let part = citation.part.filter(|part| matches!(part, Part::Concurrence | Part::Dissent))?;
    let is_missing = !source.text().has_part(part) && cited_offset(citation, source).is_none();
    is_missing.then(|| format!("The brief cites {}, and the file shows none. Supply the whole decision.", part.label()))
}

/// Takes back what the brief never claimed: a pinpoint that is for something else, or that the words are the court's.
pub(crate) fn as_meant(mut finding: QuotationFinding, found: &BriefQuotation) -> QuotationFinding {
    if finding.part.is_some_and(|part| found.is_credited_to(part)) {
        finding.flags.retain(|flag| flag.kind != FlagKind::WhoseWords);
    }
    if finding.pinpoint_agrees == Some(false) && !found.has_own_pinpoint() {
        finding.pinpoint_agrees = None;
        for flag in finding.flags.iter_mut().filter(|flag| flag.kind == FlagKind::WrongPinpoint) {
            let reason = format!("{} The pinpoint may be meant for something else in the paragraph.", flag.reason);
            *flag = Flag::new(FlagKind::PinpointUnchecked, reason);
        }
    }
    finding
}

/// Says whether a quotation's words are at the pinpoint, and whose they are.
pub fn placed(finding: QuotationFinding, citation: &cites::Citation, source: Option<&Source>) -> QuotationFinding {
    let found = source.zip(finding.passage.clone()).filter(|_| finding.is_placed());
    let Some((source, passage)) = found.filter(|_| !finding.concealed) else { return finding };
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
        (Some(pinpoint), Some(false)) => {
            flags.push(elsewhere(FlagKind::WrongPinpoint, "the words are", pinpoint, &best, &place))
        }
        (Some(pinpoint), None) => {
            flags.push(Flag::new(
                FlagKind::PinpointUnchecked,
                format!("{} The words are at {place}.", unnumbered(pinpoint)),
            ));
        }
        _ => {}
    }
    if let Some(part) = whose(&best).filter(|_| is_anothers(&best)) {
        let reason = format!("The words are in {}, and the citation does not say so.", part.label());
        flags.push(Flag::new(FlagKind::WhoseWords, reason));
    }
    let mut finding = finding;
    (finding.pinpoint_agrees, finding.part, finding.flags, finding.passage) =
        (pinpoint_agrees, best.part, flags, Some(best));
    finding
}

fn elsewhere(kind: FlagKind, subject: &str, pinpoint: &str, passage: &Passage, place: &str) -> Flag {
    let there = passage.cited_as.as_deref();
    let flag = Flag::new(kind, format!("The brief cites {pinpoint}; {subject} at {}.", there.unwrap_or(place)));
    match there {
        Some(there) => flag.mended(pinpoint, there),
        None => flag,
    }
}

fn unnumbered(pinpoint: &str) -> String {
    format!("The file has no numbering by which to find {pinpoint}.")
}

/// What the source has at the pinpoint, quotations aside. `excerpt` is a cite-check's.
pub fn cited_page(citation: &cites::Citation, source: &Source, excerpt: Option<&Passage>) -> CitedPage {
    let Some((pinpoint, locator)) = citation.pinpoint.as_ref().zip(locator(citation)) else {
        return CitedPage { flag: None, ground: Some(Ground::Source) };
    };
    // A subsection is found by reading the section, which is all that the file has.
    let is_subsection = pinpoint.starts_with(['(', '§']);
    let ground = match source.text().opens_at(&locator) {
        Some(_) => Some(Ground::CitedPage),
        None => is_subsection.then_some(Ground::Source),
    };
    let astray = excerpt.filter(|it| !it.recognised && locator.agrees(source.text(), it) == Some(false));
    let flag = match astray {
        Some(passage) => {
            let place = passage.places.first().map(|it| source.place_name(passage, it.page)).unwrap_or_default();
            Some(elsewhere(FlagKind::ExcerptElsewhere, "the cite-check’s excerpt is", pinpoint, passage, &place))
        }
        None if ground.is_none() => {
            let unchecked = || Flag::new(FlagKind::PinpointUnchecked, unnumbered(pinpoint));
            let missing = missing_opinion(citation, source).map(|why| Flag::new(FlagKind::PinpointUnchecked, why));
            Some(missing.or_else(|| out_of_reach(citation, source)).unwrap_or_else(unchecked))
        }
        None => None,
    };
    CitedPage { flag, ground }
}

/// None for the court's own.
fn whose(passage: &Passage) -> Option<Part> {
    passage.part.filter(|part| !matches!(part, Part::Opinion | Part::FrontMatter))
}

/// For a citation with no quotation: a page past the last of a file that is numbered as the citation is.
fn out_of_reach(citation: &cites::Citation, source: &Source) -> Option<Flag> {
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
    Some(Flag::new(FlagKind::WrongPinpoint, format!("The brief cites {pinpoint}; the file ends at {last}.")))
}
