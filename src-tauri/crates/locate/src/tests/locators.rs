use super::*;

/// A slip opinion: a two-page syllabus, then an opinion whose numbers start again.
fn slip_opinion() -> Text {
    let bodies = [
        "Syllabus opens.",
        "the rule applies",
        "Opinion opens.",
        "Second page.",
        "the rule applies",
        "§ 4. Short title\nunique words",
    ];
    bind([1, 2, 1, 2, 3, 4].into_iter().zip(bodies).map(|(folio, body)| Paper::new().head(folio).body(body)))
}

fn located(text: &Text, excerpt: &str, locator: &str) -> Option<(u32, Option<bool>)> {
    match text.locate(excerpt, &Locator::parse(locator)) {
        Located::Found { passage, locator_agrees, .. } => Some((passage.places[0].page, locator_agrees)),
        _ => None,
    }
}

#[test]
fn a_repeat_is_settled_only_when_one_occurrence_fits() {
    let text = slip_opinion();
    for (locator, page) in [
        ("slip op. at 3", Some(5)),
        ("Slip Op. 2", Some(2)),
        ("PDF p. 5", Some(5)),
        ("p. 5 of the PDF", Some(5)),
        ("at 3–4", Some(5)),
        ("page 5", Some(5)),
        ("3", Some(5)),
        ("slip op. at 3 (PDF p. 5)", Some(5)),
        ("slip op. at 3 (PDF p. 2)", None),
        ("pp. 2-3", None),
        ("p. 4", None),
        ("passim", None),
        ("Part II", None),
        ("556 U.S. at 678", None),
    ] {
        assert_eq!(located(&text, "the rule applies", locator).map(|found| found.0), page, "{locator}");
    }
}

#[test]
fn a_locator_disagrees_only_when_it_plainly_names_another_place() {
    let text = slip_opinion();
    for (locator, agrees) in [
        ("p. 4", Some(true)),
        ("p. 6", Some(true)),
        ("§ 4", Some(true)),
        ("Opinion of the Court, Part IV-A, p. 4, ¶ 9", Some(true)),
        ("slip op. at 2", Some(false)),
        ("PDF p. 4", Some(false)),
        ("PDF p. 40", Some(false)),
        ("556 U.S. at 678", None),
        ("594 F.3d 714, 722", None),
        ("p. 678", None),
        ("§ 1983", None),
        ("*3", None),
        ("Part II", None),
    ] {
        assert_eq!(located(&text, "unique words", locator), Some((6, agrees)), "{locator}");
    }
}

#[test]
fn lines_paragraphs_notes_and_star_pages_settle_repeats() {
    let starts = |text: &Text, locator: &str| match text.locate("so held", &Locator::parse(locator)) {
        Located::Found { passage, .. } => {
            text.find("so held", crate::Folding::NONE).iter().position(|it| *it == passage)
        }
        _ => None,
    };
    let transcript = bind([Paper::new().line_numbers(8).body("a\nso held\nb\nc\nd\nso held")]);
    let numbered = bind([Paper::new().body("so held\nand\nso held").block(60.0, TOP, SIZE, "[29]\n\n[30]")]);
    let noted = bind([Paper::new().body("One^1 and two^2 so held").notes(9.0, "^1 so held\n^2 so held")]);
    let starred = Text::plain("so held [*3] so held [*4] so held");
    for (text, locator, expected) in [
        (&transcript, "1:5-7", 1),
        (&transcript, "lines 1-2", 0),
        (&numbered, "¶ 29", 0),
        (&numbered, "para 30", 1),
        (&numbered, "at [30]", 1),
        (&noted, "n.2", 2),
        (&noted, "at 1 n.1", 1),
        (&starred, "at *3", 1),
        (&starred, "*2", 0),
    ] {
        assert_eq!(starts(text, locator), Some(expected), "{locator}");
    }
}

#[test]
fn a_person_may_ask_for_the_nearest_but_not_break_a_tie() {
    let text = slip_opinion();
    let repeats = text.find("the rule applies", crate::Folding::NONE);
    assert_eq!(Locator::parse("PDF p. 4").nearest(&text, &repeats), Some(1));
    assert_eq!(Locator::parse("PDF pp. 3-4").nearest(&text, &repeats), None);
    assert_eq!(Locator::parse("Part II").nearest(&text, &repeats), None);
}
