//! The parts and pages of a court's own print. The decisions are fictional.

use super::*;
use crate::Part;

fn headed(folio: &str, head: &str, body: &str) -> Paper {
    Paper::new().put(LEFT, 56.0, 9.0, &format!("{folio}       ALDER v. BIRCH")).put(240.0, 80.0, 9.0, head).body(body)
}

fn slip_opinion() -> Text {
    bind([
        headed("1", "Syllabus", "Held: it is so."),
        headed("2", "Syllabus", "PLUM, J., delivered the opinion of the Court, in which\nall but one joined."),
        headed("1", "Opinion of the Court", "No. 1\nJUSTICE PLUM delivered the opinion of the Court."),
        headed(
            "2",
            "Opinion of the Court",
            "As was said before (see Elm v. Fir,\nBIRCH, J., dissenting).\nThe rule stands.",
        ),
        headed("3", "Opinion of the Court", "It is so ordered."),
        headed(
            "1",
            "BIRCH, J., dissenting",
            "No. 1, again\nJUSTICE BIRCH, with whom JUSTICE OAK joins, dis-\nsenting.",
        ),
        headed("2", "BIRCH, J., dissenting", "The rule falls."),
    ])
}

#[test]
fn a_slip_opinion_has_its_parts_from_its_heads() {
    check_places(
        &slip_opinion(),
        &[
            ("all but one joined", "", "syllabus 2 -"),
            ("The rule stands.", "slip op. at 2", "opinion 2 agrees"),
            ("No. 1, again", "", "dissent 1 -"),
            ("The rule falls.", "", "dissent 2 -"),
        ],
    );
}

#[test]
fn go_to_page_keeps_to_the_opinion_on_screen() {
    let text = slip_opinion();
    for (typed, showing, page) in [
        ("2", 5, Some(4)),
        ("2", 4, Some(4)),
        ("2", 6, Some(7)),
        ("2", 1, Some(2)),
        ("3", 7, Some(5)),
        ("PDF 2", 5, Some(2)),
        ("pdf2", 5, Some(2)),
        ("7", 1, Some(7)),
        ("", 1, None),
        ("0", 1, None),
        ("-1", 1, None),
        ("PDF 417", 1, None),
    ] {
        assert_eq!(text.go_to(typed, showing).map(|spot| spot.page), page, "{typed} from {showing}");
    }
    assert_eq!(text.opens_at(&Locator::parse("slip op. at 2-3")).map(|spot| spot.page), Some(4));
}

#[test]
fn go_to_page_takes_roman_numbers_paragraphs_and_lines() {
    let numbered = |folio: &str, body: &str| Paper::new().line_numbers(8).body(body).put(300.0, 750.0, SIZE, folio);
    let pleading =
        bind([numbered("i", "a"), numbered("ii", "b"), numbered("1", "c"), numbered("2", "d\ne\nthird line")]);
    assert_eq!(pleading.go_to("p.II", 1).map(|spot| spot.page), Some(2));
    let spot = pleading.go_to("2:3", 1).unwrap();
    assert_eq!((spot.page, spot.top), (4, found(&pleading, "third line").places[0].highlights[0].top));
    assert_eq!(pleading.go_to("9:3", 1), None);

    let text = laid_out(&filled("¶ 1  One.\n~\n~\n~\n¶ 2  Two.\n~\n~\n¶ 3  Three.\n~\n¶ 4  Four."));
    assert_eq!(text.go_to("¶ 4", 1).map(|spot| spot.page), Some(2));
    assert_eq!(text.page_label(1).as_deref(), Some("¶¶ 1-2"));
    check_places(&text, &[("Three.", "para 3", "- ¶ 3 agrees")]);
}

#[test]
fn in_the_bound_reports_a_part_begins_in_mid_page() {
    let left = |head: &str, body: &str| Paper::new().put(240.0, 80.0, 9.0, &format!("{head}       9 U. S.")).body(body);
    let right = |head: &str, body: &str| Paper::new().put(LEFT, 80.0, 9.0, &format!("174       {head}")).body(body);
    let court = "Opinion of the Court";
    let text = bind([
        Paper::new().body("Syllabus\nThe keeper lost."),
        right(court, "Ann Oak argued the cause.\nJUSTICE PLUM delivered the opinion of the Court."),
        left(court, "The rule stands."),
        right(court, "We say why."),
        left(court, "Affirmed.\nMR. JUSTICE BIRCH, concurring in the judgment.\nI agree."),
    ]);
    check_places(
        &text,
        &[
            ("argued the cause", "", "syllabus 175 -"),
            ("We say why.", "9 U.S. at 177", "opinion 177 agrees"),
            ("We say why.", "9 U.S., at 174", "opinion 177 elsewhere"),
            ("We say why.", "20 S. Ct. at 176", "opinion 177 -"),
            ("Affirmed.", "", "opinion 178 -"),
            ("I agree.", "", "concurrence 178 -"),
        ],
    );
}

#[test]
fn a_byline_opens_a_part_and_a_mention_of_a_judge_does_not() {
    for (line, part) in [
        ("BIRCH, J. (dissenting). I differ.", Part::Dissent),
        ("Birch, Circuit Judge, specially concurring:", Part::Concurrence),
        ("[*9] Justice Birch, with whom The Chief Justice\njoins as to Part II, dissenting.", Part::Dissent),
        ("Justice Birch, dissenting, thought otherwise.", Part::Opinion),
        ("See Birch, J., dissenting.", Part::Opinion),
        ("(Birch, J., dissenting).", Part::Opinion),
        ("BIRCH, J., concurs.", Part::Opinion),
        ("Counsel", Part::Opinion),
    ] {
        let text = laid_out(&filled(&format!("No. 1\nPLUM, Circuit Judge. We begin.\n~\n{line}\nLast words.")));
        assert_eq!(found(&text, "Last words.").part, Some(part), "{line}");
    }
}

#[test]
fn a_paper_that_does_not_show_its_parts_has_none() {
    for lines in ["Counsel\nThe words.\n~", "Synopsis\nThe words.\n~", "The words.\n~\n~\nAnn Plum, District Judge."] {
        assert_eq!(found(&laid_out(&filled(lines)), "The words.").part, None, "{lines}");
    }
}
