//! Whether a page has the excerpt, or names the source.

use locate::{Change, ChangeKind, Text};
use quotes::{Quotation, QuotationOutcome, Searched, differ_in_sense};

use crate::own_words::OwnWords;

/// One character in twenty may differ: a page is another version of the source.
const CHARACTERS_PER_DIFFERENCE: usize = 20;

pub(crate) enum OnPage {
    /// The page's own words.
    There(String),
    /// `is_close` if it is plainly the same passage.
    Differs {
        words: String,
        is_close: bool,
    },
    Absent,
    /// Why it could not be sought.
    Unknown(String),
}

pub(crate) fn seek(excerpt: &str, page: &Searched, own: OwnWords) -> OnPage {
    let quotation = Quotation::new(excerpt, "");
    let mut finding = quotation.check(page);
    if let Some(passage) = finding.passage.as_ref().filter(|passage| own.takes_in_head(passage)) {
        finding = quotation.check(&Searched::whole(&Text::plain(&own.without_head(passage))));
    }
    let Some(passage) = &finding.passage else {
        let is_unresolved = finding.outcome == QuotationOutcome::Unresolved;
        return if is_unresolved { OnPage::Unknown(finding.reason.unwrap_or_default()) } else { OnPage::Absent };
    };
    let words = own.without_placeholders(&passage.words);
    if !words.contains(char::is_alphanumeric) {
        OnPage::Absent
    } else if finding.is_faithful() || is_tolerable(&finding.redline, |_| false) {
        OnPage::There(words)
    } else if is_tolerable(&finding.redline, |found| own.has_placeholder(found)) {
        OnPage::Unknown(
            "A picture or something else that is not text stands in the passage. Open it in a browser.".into(),
        )
    } else {
        OnPage::Differs { words, is_close: finding.is_close() }
    }
}

/// `is_excused` picks the differences to leave out, by the page's side of each.
fn is_tolerable(redline: &[Change], is_excused: impl Fn(&str) -> bool) -> bool {
    let side = |changes: &[Change], without: ChangeKind| {
        changes
            .iter()
            .filter(|change| change.kind != without)
            .map(|change| change.text.as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let letters = |text: &str| text.to_lowercase().replace(char::is_whitespace, "");
    let mut different = 0;
    for changes in redline.split(|change| change.kind == ChangeKind::Same) {
        let (quoted, found) = (side(changes, ChangeKind::OnlyInSource), side(changes, ChangeKind::OnlyInQuote));
        if is_excused(&found) {
            continue;
        }
        if differ_in_sense(&quoted, &found) {
            return false;
        }
        different += strsim::levenshtein(&letters(&quoted), &letters(&found));
    }
    different * CHARACTERS_PER_DIFFERENCE <= side(redline, ChangeKind::OnlyInSource).chars().count()
}

/// The names by which a page may know a cited source: the whole citation, or its case name, title or reporter citation.
pub fn names_in(citation: &str) -> Vec<&str> {
    let undated = citation.split(" (").next().unwrap_or_default();
    // One or two words, such as "Inc." or "at 5", would be found on any page.
    let parts = undated.split([',', '“', '”', '"']).map(str::trim).filter(|part| part.split_whitespace().count() >= 3);
    [undated.trim()].into_iter().chain(parts).filter(|name| !name.is_empty()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_citation_gives_only_names_that_identify_it() {
        let names = names_in("Marlow v. Quay, Inc., 12 F.3d 345, at 350 (1st Cir. 1990)");
        assert_eq!(names, ["Marlow v. Quay, Inc., 12 F.3d 345, at 350", "Marlow v. Quay", "12 F.3d 345"]);
    }

    #[test]
    fn tolerates_five_percent_but_no_number_or_negation() {
        let page = "The tribunal held that a notice of appeal is not valid unless it is lodged within 30 days of the \
            judgment and served on every other party to the lawful proceedings.";
        let text = Text::plain(page);
        let cases = [
            (("judgment", "judgement"), true),
            (("tribunal", "Tribunal,"), true),
            (("every other", "each other"), true),
            (("is lodged within", "has been filed inside"), false),
            (("30", "80"), false),
            (("is not valid", "is valid"), false),
            (("is not valid", "is . . . valid"), false),
            (("lawful", "unlawful"), false),
        ];
        for ((from, to), expected) in cases {
            match seek(&page.replace(from, to), &Searched::whole(&text), OwnWords { text: &text, is_laid_out: false }) {
                OnPage::There(words) | OnPage::Differs { words, .. } if !words.contains(from) => {
                    panic!("{to}: {words}")
                }
                found => assert_eq!(matches!(found, OnPage::There(_)), expected, "{to}"),
            }
        }
    }
}
