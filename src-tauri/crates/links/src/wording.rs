//! Whether a page has the excerpt, or names the source.

use locate::{Change, ChangeKind};
use quotes::{Quotation, QuotationOutcome, Searched, differ_in_sense};

/// One character in twenty may differ: a page is another version of the source.
const CHARACTERS_PER_DIFFERENCE: usize = 20;

pub(crate) enum Wording {
    /// The page's own words.
    There(String),
    Differs(String),
    Absent,
    /// Why it could not be sought.
    Unknown(String),
}

pub(crate) fn seek(excerpt: &str, page: &Searched) -> Wording {
    let finding = Quotation::new(excerpt, "").check(page);
    match &finding.passage {
        Some(passage) if finding.is_faithful() || is_tolerable(&finding.redline) => {
            Wording::There(passage.words.clone())
        }
        Some(passage) => Wording::Differs(passage.words.clone()),
        None if finding.outcome == QuotationOutcome::Unresolved => Wording::Unknown(finding.reason.unwrap_or_default()),
        None => Wording::Absent,
    }
}

fn is_tolerable(redline: &[Change]) -> bool {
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
        let text = locate::Text::plain(page);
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
            match seek(&page.replace(from, to), &Searched::whole(&text)) {
                Wording::There(words) | Wording::Differs(words) if !words.contains(from) => panic!("{to}: {words}"),
                found => assert_eq!(matches!(found, Wording::There(_)), expected, "{to}"),
            }
        }
    }
}
