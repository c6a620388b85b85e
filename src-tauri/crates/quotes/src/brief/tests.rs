use locate::Text;

use super::*;
use crate::QuotationOutcome::{Altered, Match, Mismatch, Unresolved};
use crate::Searched;

/// Each citation's source. "Id." is Marlow, and "Keel" was not supplied.
fn source(citation: &str) -> Option<&'static str> {
    match citation.trim_start_matches('-') {
        citation if citation.starts_with("Keel") => None,
        citation if citation.starts_with("Tern") => Some("A raft is not a vessel at all, whatever it carries."),
        _ => Some(
            "The rule applies to every vessel in the harbour. See Dock v. Pier, 1 U.S. 2 (1900). The search was unlawful.",
        ),
    }
}

/// Units as their text and their rows' citations. A citation begins with "-" where the cite-check saw no quotation.
/// A footnote is called from the first unit. Expected: each reported quotation's row, counted through the brief.
#[track_caller]
fn check_brief(brief: &[(&'static str, &[&'static str])], expected: &[(Option<usize>, QuotationOutcome)]) {
    let row = |citation: &&'static str| Row {
        citation: citation.trim_start_matches('-'),
        has_quotation: !citation.starts_with('-'),
    };
    let unit = |(text, rows): &(&'static str, &[&'static str])| Unit {
        text,
        rows: rows.iter().map(row).collect(),
        called_from: text.starts_with("[^").then_some(0),
    };
    let units: Vec<Unit> = brief.iter().map(unit).collect();
    let settle = |found: BriefQuotation| {
        let check = |place: &RowPlace| match source(brief[place.unit].1[place.row]) {
            Some(text) => (*place, found.quotation.check(&Searched::whole(&Text::plain(text)))),
            None => (*place, QuotationFinding::unresolved(found.quotation.text(), "No source.")),
        };
        if found.unpaired.is_some() {
            return Some((None, Unresolved));
        }
        let (place, finding) = found.settle(found.rows.iter().map(check).collect())?;
        Some((Some(brief[..place.unit].iter().map(|(_, rows)| rows.len()).sum::<usize>() + place.row), finding.outcome))
    };
    assert_eq!(quotations(&units).into_iter().filter_map(settle).collect::<Vec<_>>(), expected);
}

#[track_caller]
fn check(text: &'static str, rows: &[&'static str], expected: &[(usize, QuotationOutcome)]) {
    check_brief(&[(text, rows)], &expected.iter().map(|&(row, outcome)| (Some(row), outcome)).collect::<Vec<_>>());
}

#[test]
fn a_quotation_belongs_to_the_next_citation() {
    let rows = ["Tern v. Gull, 2 U.S. 3", "Marlow, at 4"];
    check("Not so. *Tern v. Gull*, 2 U.S. 3. It “applies to every vessel.” *See Marlow*, at 4.", &rows, &[(1, Match)]);
    check(
        "Not so. *Tern v. Gull*, 2 U.S. 3. It \"applies to some vessel\" here. *Marlow*, at 4.",
        &rows,
        &[(1, Mismatch)],
    );
    check("It is “not a vessel at all.” Tern v. Gull, 2 U.S. 3; Marlow, at 4.", &rows, &[(0, Match)]);
    check(
        "It “applies to every vessel,” so “[t]he search was unlawful.” Marlow.",
        &["Marlow"],
        &[(0, Match), (0, Altered)],
    );
    check(
        "It “applies to each vessel.” (Marlow, at 4.) It is “not a vessel at all.” (Tern.)",
        &["Marlow, at 4", "Tern"],
        &[(0, Mismatch), (1, Match)],
    );
    check("It “applies to every vessel.” Keel, at 1.", &["Keel, at 1"], &[(0, Unresolved)]);
    check("It says “words that were never written.” Marlow.", &["-Marlow"], &[(0, Mismatch)]);
}

#[test]
fn each_id_takes_its_own_place() {
    let text = "So he said. *Id.* at 26. It did. *Id.* It “applies to every vessel.” *Id.* at 2. And “applies to no vessel.” *Id.*";
    check(text, &["-Id. at 26", "-Id.", "Id. at 2", "Id."], &[(2, Match), (3, Mismatch)]);
}

#[test]
fn a_parenthetical_or_a_lead_in_holds_its_quotation() {
    let rows = ["Tern, at 3", "Marlow, at 4"];
    check("Tern, at 3 (2001) (a raft “is not a vessel”); Marlow, at 4.", &rows, &[(0, Match)]);
    check("Tern, at 3 (“A raft is a vessel at all.”); Marlow, at 4.", &rows, &[(0, Mismatch)]);
    check("Tern, at 3, held that a raft “is not a vessel.” That is right. Marlow, at 4.", &rows, &[(0, Match)]);
    check("Tern, at 3, held that a raft “is not a vessel,” and Marlow, at 4, agreed.", &rows, &[(0, Match)]);
    check("Tern, at 3, says it “is not a vessel.” See also Marlow, at 4.", &rows, &[(0, Match)]);
    check("Despite Tern, at 3, it “is not a vessel at all.” Marlow, at 4.", &rows, &[(1, Mismatch)]);
    check("Tern, at 3 (“is not a vessel”).", &["Tern, at 3 (“is not a vessel”)"], &[(0, Match)]);
}

#[test]
fn a_parenthetical_is_not_that_of_a_citation_inside_it() {
    let rows = ["Marlow, at 4", "Keel, at 1"];
    check("Marlow, at 4 (quoting Keel, at 1) (“applies to each vessel”).", &rows, &[(0, Mismatch)]);
    check("Marlow, at 4 (overruling Keel, at 1, as it “applies to each vessel”).", &rows, &[(0, Mismatch)]);
    let dated = ["Marlow (1990)", "Keel (1980)"];
    check("Marlow (1990) (quoting Keel (1980)) (“applies to each vessel”).", &dated, &[(0, Mismatch)]);
    check("Marlow (1990) (citing Keel (1980) (“applies to each vessel”)).", &dated, &[(1, Unresolved)]);
    check("Marlow, at 4 (citing Keel, at 1 (“applies to each vessel”)).", &rows, &[(1, Unresolved)]);
}

#[test]
fn a_few_common_words_far_from_a_citation_are_no_misquotation() {
    check("It speaks of “each vessel in the harbour.” So it is. Marlow.", &["-Marlow"], &[]);
}

#[test]
fn a_parenthetical_declares_changes_only_for_its_own_citation() {
    let rows = ["Marlow, at 4 (1990)", "Id."];
    let text =
        "“in the harbour. The search was” Marlow, at 4 (1990) (citation omitted). “in the harbour. The search was” Id.";
    check(text, &rows, &[(0, Altered), (1, Mismatch)]);
}

#[test]
fn scare_quotes_and_defined_terms_raise_no_alarm() {
    check("The Harbour Act (the “Act”) and the Port Board (“Port Board”) govern. Marlow.", &["-Marlow"], &[]);
    check("Plaintiff’s “expert” saw no “search.” Marlow.", &["-Marlow"], &[]);
    check("His “Rule” is an “every vessel theory.” Marlow.", &["-Marlow"], &[]);
    check("This “heads I win” theory fails. Keel.", &["-Keel"], &[]);
    check("The so-called “safe harbour for rafts” fails. Marlow.", &["Marlow"], &[]);
    check("Plaintiff’s “theory” fails, as it “applies to every vessel.” Marlow.", &["Marlow"], &[(0, Match)]);
    check("Marlow, 1 U.S. 2 (“Marlow I”), is old.", &["Marlow, 1 U.S. 2"], &[]);
    check(
        "See Ann Keel, “Rafts and the Law of the Sea” (2001).",
        &["Ann Keel, “Rafts and the Law of the Sea” (2001)"],
        &[],
    );
}

#[test]
fn a_short_quotation_is_checked_where_the_cite_check_saw_one() {
    check("The search was “unlawful.” Marlow.", &["Marlow"], &[(0, Match)]);
    check("The search was “outrageous.” Marlow.", &["Marlow"], &[(0, Mismatch)]);
    check("It was “cruel” and “outrageous” there. Marlow.", &["Marlow"], &[(0, Unresolved), (0, Unresolved)]);
}

#[test]
fn a_doubtful_pairing_is_never_a_silent_pass_or_a_false_alarm() {
    check("He said “we will board you at dawn tomorrow.” That was wrong. Marlow.", &["-Marlow"], &[(0, Unresolved)]);
    check("It “applies to every vessel in the harbour.” That is clear. Marlow.", &["Marlow"], &[(0, Match)]);
    check("It “applies to every raft in the harbour.” That is clear. Marlow.", &["Marlow"], &[(0, Mismatch)]);
    check("It “applies to every vessel.” Id.", &["Marlow v. Quay, 1 U.S. 2"], &[(0, Match)]);
    let record = "He said “we will board you at dawn.” Compl. ¶ 12. That was wrong. Marlow.";
    check_brief(&[(record, &["-Marlow"])], &[(None, Unresolved)]);
    check_brief(&[("It “applies to every vessel. Marlow.", &["Marlow"])], &[(None, Unresolved)]);
}

#[test]
fn a_block_quote_finds_its_citation_inside_after_or_before_it() {
    let quote = "> The rule applies to *every*\n> vessel in the harbour.";
    check("> The rule applies to every vessel. *See Marlow*, at 4 (emphasis added).", &["Marlow, at 4"], &[(0, Match)]);
    check("It held:\n\n> The rule applies to each vessel.\n\n*Marlow*, at 4.", &["Marlow, at 4"], &[(0, Mismatch)]);
    check(
        "> The rule applies\n>\n> * * *\n>\n> The search was unlawful. (Emphasis added.)\n\nId.",
        &["Id."],
        &[(0, Altered)],
    );
    check(
        "> in the harbour. See Dock v. Pier, 1 U.S. 2 (1900). The search\n\nId.",
        &["Dock v. Pier", "Id."],
        &[(1, Match)],
    );
    check_brief(&[("Tern. It held:", &["-Tern"]), (quote, &[]), ("*Marlow*. More.", &["Marlow"])], &[(Some(1), Match)]);
    check(
        "> “in the harbour. See Dock v. Pier, 1 U.S. 2 (1900).” Marlow.",
        &["Dock v. Pier, 1 U.S. 2", "Marlow"],
        &[(1, Match)],
    );
    let last = ("> The search was unlawful. (Marlow.)", &["Marlow"][..]);
    check_brief(&[("Tern. So:", &["-Tern"]), (quote, &[]), last], &[(Some(1), Match), (Some(1), Match)]);
    check_brief(&[("As Marlow held:", &["Marlow"]), (quote, &[]), ("More. Tern.", &["-Tern"])], &[(Some(0), Match)]);
}

#[test]
fn a_footnote_may_carry_the_citation() {
    let text = "It “applies to each vessel.”[^2] So it is. Tern.";
    check_brief(
        &[(text, &["-Tern"]), ("[^1]: Keel.", &["-Keel"]), ("[^2]: *Marlow*.", &["Marlow"])],
        &[(Some(2), Mismatch)],
    );
}

#[test]
fn a_citation_is_sought_past_a_hundred_paragraphs_of_block_quote_and_no_further() {
    let mut brief: Vec<(&str, &[&str])> = vec![("> The rule applies to every vessel in the harbour.", &[]); 101];
    brief.push(("Marlow at 2.", &["Marlow at 2"]));
    let mut expected = vec![(Some(0), Match); 101];
    expected[0] = (None, Unresolved);
    check_brief(&brief, &expected);
}
