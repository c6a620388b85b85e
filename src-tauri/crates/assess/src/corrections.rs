//! The changes to the brief that Citelight can propose.

use locate::{Change, ChangeKind};
use model::{Citation, Correction, Flag, FlagKind, has_marks};
use quotes::{QuotationFinding, QuotationOutcome};

use crate::Evidence;

/// With more changes than this, the drafter may have meant another passage or a paraphrase.
const MOST_CERTAIN: usize = 2;
/// Nor is a change of more words than this a slip.
const SLIP_WORDS: usize = 4;
const MOST_PROPOSED: usize = 6;

pub(crate) fn corrections(citation: &Citation, evidence: &Evidence) -> Vec<Correction> {
    let quotations = evidence.quotations.unwrap_or_default();
    let mut all: Vec<_> = quotations.iter().filter_map(of_quotation).flatten().collect();
    all.extend(of_pinpoint(citation, evidence));
    for flag in citation.flags.iter().filter(|flag| flag.kind == FlagKind::WrongYear) {
        all.extend(flag.mend.as_ref().and_then(|(wrong, right)| replaced(&citation.written, wrong, right, false)));
    }
    all
}

fn replaced(within: &str, from: &str, to: &str, is_certain: bool) -> Option<Correction> {
    let is_number = |at: &usize| {
        !within[..*at].ends_with(char::is_numeric) && !within[at + from.len()..].starts_with(char::is_numeric)
    };
    let places: Vec<usize> = within.match_indices(from).map(|(at, _)| at).filter(is_number).collect();
    let (within, is_certain) = (within.to_owned(), is_certain && places.len() == 1);
    Some(Correction { at: *places.last()?, within, from: from.to_owned(), to: to.to_owned(), is_certain })
}

fn of_pinpoint(citation: &Citation, evidence: &Evidence) -> Option<Correction> {
    let quotations = evidence.quotations.unwrap_or_default();
    let flags = quotations.iter().flat_map(|it| &it.flags).chain(evidence.cited_page.and_then(|it| it.flag.as_ref()));
    let mut mends: Vec<_> = flags.filter_map(|flag: &Flag| flag.mend.as_ref()).collect();
    mends.dedup();
    let (wrong, _) = mends.first()?;
    let mut pages: Vec<&str> = mends.iter().map(|(_, right)| right.as_str()).collect();
    // Another of its quotations is at the pinpoint, which must then stay.
    if quotations.iter().any(|it| it.pinpoint_agrees == Some(true)) {
        pages.insert(0, wrong);
    }
    let is_certain = pages.len() == 1 && !quotations.is_empty() && quotations.iter().all(|it| it.is_faithful());
    let (written, right) = (&citation.written, pages.join(", "));
    let with_at = replaced(written, &format!("at {wrong}"), &format!("at {right}"), is_certain);
    // A bare "Id." has its pinpoint from the citation before.
    let is_bare = !written.contains(char::is_numeric);
    let added = || replaced(written, written, &format!("{written} at {right}"), false).filter(|_| is_bare);
    with_at.or_else(|| replaced(written, wrong, &right, is_certain)).or_else(added)
}

/// None unless the redline can be laid over the quotation, letter for letter.
fn of_quotation(finding: &QuotationFinding) -> Option<Vec<Correction>> {
    if finding.outcome != QuotationOutcome::Mismatch || !finding.is_close() || finding.concealed {
        return None;
    }
    let mut walk = Walk { quote: &finding.quote, at: 0 };
    let mut all = Vec::new();
    for changes in finding.redline.chunk_by(|one, next| one.kind != ChangeKind::Same && next.kind != ChangeKind::Same) {
        let words = |kind| changes.iter().find(|it: &&Change| it.kind == kind).map_or("", |it| &it.text);
        let (from, to) = (words(ChangeKind::OnlyInQuote), words(ChangeKind::OnlyInSource));
        let before = walk.at;
        walk.pass(words(ChangeKind::Same))?;
        walk.pass(from)?;
        if from != to && !has_marks(from) {
            all.push(walk.correction(before, from, to)?);
        }
    }
    let is_slip = |it: &Correction| [&it.from, &it.to].iter().all(|words| words.split(' ').count() <= SLIP_WORDS);
    let is_certain = all.len() <= MOST_CERTAIN && all.iter().all(is_slip) && !has_marks(&finding.quote);
    all.iter_mut().for_each(|it| it.is_certain &= is_certain);
    (all.len() <= MOST_PROPOSED).then_some(all)
}

/// A place in a quotation. A redline has the source's typography, so only letters and digits are compared.
struct Walk<'a> {
    quote: &'a str,
    /// Just after the last letter that was passed.
    at: usize,
}

impl Walk<'_> {
    fn pass(&mut self, words: &str) -> Option<()> {
        for letter in words.chars().filter(|letter| letter.is_alphanumeric()) {
            let (skipped, own) = self.quote[self.at..].char_indices().find(|(_, own)| own.is_alphanumeric())?;
            if !own.to_lowercase().eq(letter.to_lowercase()) {
                return None;
            }
            self.at += skipped + own.len_utf8();
        }
        Some(())
    }

    /// `from` has just been passed, starting at `before`. Words that only go or only come take their neighbour along,
    /// so that there is something to search for.
    fn correction(&self, before: usize, from: &str, to: &str) -> Option<Correction> {
        let quote = self.quote;
        let word_end = |at: usize| quote[at..].find(' ').map_or(quote.len(), |length| at + length);
        let start = if before == 0 { 0 } else { (word_end(before) + 1).min(quote.len()) };
        if !quote[start..].starts_with(from) {
            return None;
        }
        let (mut range, mut to) = (start..start + from.len(), to.to_owned());
        // At either end, the source's words may be only where the comparison ran over.
        let is_certain = before > 0 && quote[range.end..].contains(char::is_alphanumeric);
        let is_swap = !from.is_empty() && !to.is_empty();
        if !is_swap && before > 0 {
            let neighbour = quote[..before].rfind(' ').map_or(0, |space| space + 1)..word_end(before);
            to = format!("{} {to}", &quote[neighbour.clone()]).trim_end().to_owned();
            range = neighbour.start..if from.is_empty() { neighbour.end } else { range.end };
        } else if !is_swap {
            let next = if from.is_empty() { 0 } else { (range.end + 1).min(quote.len()) };
            range.end = word_end(quote.ceil_char_boundary(next));
            to = format!("{to} {}", quote.get(next..range.end)?).trim().to_owned();
        }
        let (within, at, from) = (quote.to_owned(), range.start, quote[range].to_owned());
        Some(Correction { within, at, from, to, is_certain })
    }
}

#[cfg(test)]
mod tests {
    use locate::Text;
    use quotes::{Quotation, Searched};

    use super::*;

    #[test]
    fn a_misquotation_gets_the_sources_words() {
        let source = Text::plain(
            "We hold that officers may act to prevent the imminent loss of a suspect's evidence, and no more.",
        );
        for (quote, expected) in [
            (
                "officers may act to prevent the possible loss of a suspect’s evidence",
                &[("possible → imminent", true)][..],
            ),
            ("officers may act to prevent the loss of a suspect’s evidence", &[("the → the imminent", true)]),
            ("officers may not act to prevent the imminent loss of a", &[("may not → may", true)]),
            ("officers must act . . . the imminent loss of a suspect’s evidence", &[("must → may", false)]),
            ("officers may act to prevent the imminent loss", &[]),
            ("nothing of the kind was ever said by anyone", &[]),
        ] {
            let all = of_quotation(&Quotation::new(quote, "").check(&Searched::whole(&source))).unwrap_or_default();
            assert!(all.iter().all(|it| it.within[it.at..].starts_with(&it.from)), "{all:?}");
            let found: Vec<_> = all.iter().map(|it| (it.words(), it.is_certain)).collect();
            assert_eq!(
                found,
                expected.iter().map(|(words, sure)| (words.to_string(), *sure)).collect::<Vec<_>>(),
                "{quote}"
            );
        }
    }
}
