use super::*;

fn sentences(markdown: &str, written: &[&str], lead_in: &str) -> Vec<String> {
    let cited: Vec<_> = written.iter().map(|written| Cited { written, claim: "Rent is due monthly." }).collect();
    Paragraph::read(markdown).sentences_for(&cited, lead_in)
}

#[track_caller]
fn check(markdown: &str, written: &[&str], expected: &[&str]) {
    assert_eq!(sentences(markdown, written, "Lead-in."), expected);
}

#[test]
fn a_citation_stands_on_its_claim_and_its_own_clause() {
    check(
        "Other. It is so. *Ames*, 1 U.S. at 4.[^3] More.",
        &["Ames, 1 U.S. at 4"],
        &["Other. It is so. Ames, 1 U.S. at 4."],
    );
    check("We begin here. It is so. *Ames*, at 4. More.", &["*Ames*, at 4"], &["It is so. Ames, at 4."]);
    check(
        "It is so. See Ames, at 4 (a; b); Bell, at 5.",
        &["Ames, at 4", "Bell, at 5"],
        &["It is so. See Ames, at 4 (a; b).", "It is so. Bell, at 5."],
    );
    check("It is so. Ames, at 4. See also Bell, at 5.", &["Bell, at 5"], &["It is so. See also Bell, at 5."]);
    check(
        "First of all. As this court held in Ames, at 4, it is so. More.",
        &["Ames, at 4"],
        &["As this court held in Ames, at 4, it is so."],
    );
    check("Acme Mfg. Co. did not pay. Ames, at 4.", &["Ames, at 4"], &["Acme Mfg. Co. did not pay. Ames, at 4."]);
    check("It was so. Damages were $500. Ames, at 4.", &["Ames, at 4"], &["Damages were $500. Ames, at 4."]);
    check("Ames, at 4. More follows.", &["Ames, at 4"], &["Lead-in. Ames, at 4."]);
}

#[test]
fn quotations_that_lead_up_to_it_are_included_whole() {
    check(
        "Bell, at 1. “It rains. It pours.” We agree with that. So it is. Ames, at 4.",
        &["Ames, at 4"],
        &["“It rains. It pours.” So it is. Ames, at 4."],
    );
}

#[test]
fn one_id_is_told_from_another() {
    let text = "Notice is written. Id. It is served. Id. at 4. Rent is monthly. Id.";
    check(
        text,
        &["Id.", "Id. at 4", "Id."],
        &["Notice is written. Id.", "It is served. Id. at 4.", "Rent is monthly. Id."],
    );
    check(text, &["Id."], &["Rent is monthly. Id."]);
}

#[test]
fn a_citation_that_cannot_be_placed_stands_on_the_whole_paragraph() {
    for written in ["Bell", ""] {
        check("One thing.\r\nAnother  é.", &[written], &["One thing. Another é."]);
    }
    check("", &["Ames"], &[""]);
}

#[test]
fn a_footnote_and_a_block_quote_lend_their_claim() {
    let caller = Paragraph::read("It is so.[^7] It is not.[^8] We go on.");
    assert_eq!(caller.calling(&Paragraph::read("[^7]: Ames, at 4.")), "It is so.");
    assert_eq!(caller.calling(&Paragraph::read("Ames, at 4.")), "It is so. It is not. We go on.");
    let quoted = Paragraph::read("> It rains.\n> It pours.");
    assert_eq!(Paragraph::lead_in([&caller, &quoted].into_iter()), "We go on.");
    assert_eq!(Paragraph::lead_in([&quoted, &caller].into_iter()), "We go on. It rains. It pours.");
}
