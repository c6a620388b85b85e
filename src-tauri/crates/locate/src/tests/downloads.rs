//! Research services' files, each of a fictional decision.

use super::*;
use crate::{Leeway, PassedOver};

const WESTLAW: &str = "KeyCite Yellow Flag - Negative Treatment
Distinguished by Elm v. Fir, 9 Ald.3d 205
48 Ald.3d 210
Court of Appeals of Aldershire.
ALDER v. BIRCH
Synopsis
Birch, J., dissenting.
Tried below.
Ann Elm, J.
West Headnotes (2)
[1] Bailment
A keeper answers for any loss.
A receipt is no contract.
3 Cases that cite this headnote
Attorneys and Law Firms
*212 **78 Ann Oak, for appellant.
Opinion
PLUM, Circuit Judge:
~
The question is an old one.^1
[1] [2] A keeper answers *213 for any loss.
~
That is so of any ware*214house, and **79
of any wharf. It arrived at
*215 noon. See 2010 WL 123456, at *3 (so holding).
~
The sum was over-*216stated.^2
~
BIRCH, Circuit Judge, concurring in part and
dissenting in part:
I would *217 remand.^3
All Citations
48 Ald.3d 210, 301 A.R. 77
Footnotes
1 Older than the court.
2 By a third or so.
3 With costs to follow.
End of Document";

/// Two columns to a sheet, under the user's name and the citations, and over the copyright.
fn as_pdf(lines: &str) -> Text {
    let lines: Vec<&str> = lines.lines().collect();
    bind(lines.chunks(26).enumerate().map(|(at, sheet)| {
        let (left, right) = sheet.split_at(sheet.len().min(13));
        Paper::new()
            .put(40.0, 80.0, 8.0, "Oak, Ann 1/2/2020")
            .put(40.0, 99.0, 8.0, "Alder v. Birch, 48 Ald.3d 210 (2011)")
            .put(40.0, 110.0, 8.0, "301 A.R. 77")
            .block(40.0, TOP, 10.0, &left.join("\n"))
            .block(320.0, TOP, 10.0, &right.join("\n"))
            .put(40.0, 750.0, 8.0, &format!("© 2020 No claim to government works.        {}", at + 1))
    }))
}

fn westlaw() -> [Text; 2] {
    [laid_out(&filled(WESTLAW)), as_pdf(&filled(WESTLAW))]
}

#[test]
fn a_series_goes_on_past_the_pages_that_a_file_leaves_out() {
    let text = laid_out(&filled(
        "48 Ald. 106\nALDER v. BIRCH\n*108 Ann Oak, for Alder.\n~\n*142 It is old.\n~\n*143 It is settled.",
    ));
    let found = &text.find("It is settled", crate::Folding::NONE)[0];
    for (locator, agrees) in [("48 Ald. 106, 143", true), ("48 Ald. 106, 142", false)] {
        assert_eq!(crate::Locator::parse(locator).agrees(&text, found), Some(agrees), "{locator}");
    }
    // The file marks no notes, so these words may be one that is called from that page.
    assert_eq!(crate::Locator::parse("48 Ald. 106, 142 n.3").agrees(&text, found), None);
}

#[test]
fn stars_and_headnote_numbers_are_passed_over_wherever_they_fall() {
    for text in westlaw() {
        check(
            &text,
            &[
                ("any warehouse, and of any wharf.", "exact"),
                ("house, and of any", "miss"),
                ("of any ware", "miss"),
                ("It arrived at noon.", "exact"),
                ("123456, at (so holding)", "miss"),
                ("sum was overstated.", "exact"),
                ("old one. A keeper answers for", "typographic"),
            ],
        );
        let opinion = filled(WESTLAW).replace("[1] [2] ", "").replace("*213 ", "").replace('^', "");
        let over_sheets = &opinion[opinion.find("PLUM").unwrap()..opinion.find("That is so").unwrap()];
        assert_eq!(outcome(&text, over_sheets), "exact");
        let passage = found(&text, "one.1 [2] A keeper answers for");
        assert!(passage.passed_over.contains(&PassedOver::EditorsNumber));
        assert_eq!(found(&text, "any warehouse").words, "any warehouse");
    }
}

#[test]
fn a_pinpoint_is_judged_in_its_own_reporters_pages() {
    for text in westlaw() {
        check_places(
            &text,
            &[
                ("of any wharf", "48 Ald.3d at 214", "opinion 214 agrees"),
                ("of any wharf", "301 A.R. at 79", "opinion 214 agrees"),
                ("of any wharf", "48 Ald. 3d 210, 214, 301 A.R. 77, 79", "opinion 214 agrees"),
                ("of any wharf", "48 Ald.3d 210, 214, 301 A.R. 77, 78", "opinion 214 elsewhere"),
                ("of any wharf", "48 Ald.3d 210, 301 A.R. 77, 79", "opinion 214 agrees"),
                ("of any wharf", "48 Ald.3d at 79", "opinion 214 elsewhere"),
                ("of any wharf", "48 Ald.3d at 250", "opinion 214 elsewhere"),
                ("of any wharf", "7 U.S. at 214", "opinion 214 -"),
                ("of any wharf", "7 U.S. at 2", "opinion 214 -"),
                ("of any wharf", "at 214", "opinion 214 agrees"),
                ("I would remand.", "48 Ald.3d at 217", "dissent 216-17 agrees"),
                ("Ann Oak, for appellant", "", "frontmatter 212 -"),
            ],
        );
    }
}

#[test]
fn a_pinpoint_never_picks_a_headnote_and_a_near_miss_prefers_the_opinion() {
    for text in westlaw() {
        check_places(
            &text,
            &[
                ("A keeper answers for any loss.", "48 Ald.3d at 212-13", "opinion 212-13 agrees"),
                ("A keeper answers for any loss.", "48 Ald.3d at 211", "opinion 212-13 elsewhere"),
                ("A keeper answers for any loss.", "", "ambiguous"),
                ("A receipt is no contract.", "48 Ald.3d at 211", "headnotes - elsewhere"),
            ],
        );
        let near = text.closest("A keeper answers for no loss.").unwrap();
        assert_eq!(near.passage.part, Some(crate::Part::Opinion));
    }
}

#[test]
fn a_note_at_the_end_is_on_the_page_that_calls_it() {
    for text in westlaw() {
        check_places(
            &text,
            &[
                ("Older than the court.", "48 Ald.3d at 212 n.1", "opinion 212 n.1 agrees"),
                ("Older than the court.", "48 Ald.3d at 217", "opinion 212 n.1 elsewhere"),
                ("By a third", "48 Ald.3d at 217", "opinion 216 n.2 -"),
                ("With costs", "48 Ald.3d at 217", "dissent 217 n.3 agrees"),
            ],
        );
    }
    let uncalled = laid_out(&filled(&WESTLAW.replace('^', " ")));
    check_places(&uncalled, &[("Older than the court.", "48 Ald.3d at 212", "- - -")]);
}

#[test]
fn an_unreported_decision_is_cited_by_its_stars() {
    let text =
        laid_out(&filled("2019 WL 555123\nOpinion\n*1 The motion is late.\n~\n*2 It is denied.\n~\nSo ordered."));
    check_places(
        &text,
        &[
            ("It is denied.", "2019 WL 555123, at *2", "opinion *2 agrees"),
            ("It is denied.", "at *1", "opinion *2 elsewhere"),
        ],
    );
    assert_eq!(text.page_label(1).as_deref(), Some("*1-2"));
}

#[test]
fn words_before_a_missing_star_may_be_on_either_page() {
    let text =
        laid_out(&filled("Opinion\n*211 It is late.\n~\n*212 It is denied.\n~\n*214 So ordered.\n~\n*215 The end."));
    let cited = ["It is late.", "It is denied."].map(|words| found(&text, words).cited_as.unwrap());
    assert_eq!(cited, ["211", "212-13"]);
}

#[test]
fn lexis_says_which_stars_are_whose() {
    let text = laid_out(&filled(
        "User Name: Ann Oak\nJob Number: 1234\nReporter\n801 Ald.3d 72 *; 2015 Ald. App. LEXIS 15572 **\n\
         Prior History: Alder v. Birch, 700 Ald.2d 74 (2013)\nCore Terms\nbailment, keeper\nCase Summary\nThe keeper lost.\n\
         LexisNexis® Headnotes\nHN1[ ] A keeper must take care.\nCounsel: Ann Oak.\nJudges: PLUM; BIRCH, J., dissenting.\n\
         Opinion by: PLUM\nOpinion\n[*75] [**1] We affirm. HN1[ ] A keeper must\n[**2] take care.\n~\n[*76] He took none.\n\
         Dissent by: BIRCH\nDissent\nHe took [**3] enough.\nEnd of Document",
    ));
    check_places(
        &text,
        &[
            ("We affirm. A keeper must take care.", "801 Ald.3d at 75", "opinion 75 agrees"),
            ("A keeper must take care.", "801 Ald.3d 72, 75", "opinion 75 agrees"),
            ("He took none.", "2015 Ald. App. LEXIS 15572, at *2", "opinion 76 agrees"),
            ("He took none.", "700 Ald.2d at 76", "opinion 76 -"),
            ("He took enough.", "*3", "dissent 76 agrees"),
            ("The keeper lost.", "", "syllabus 74 -"),
            ("Job Number", "", "frontmatter 74 -"),
        ],
    );
}

#[test]
fn scholars_number_in_the_margin_is_passed_over_with_its_star() {
    let body = filled("the rule is\nold, and *240 is good\n~\nand so *241 we keep it");
    let pdf =
        bind([Paper::new().put(60.0, TOP + PITCH, 9.0, "240").body(&body).put(60.0, TOP + 10.0 * PITCH, 9.0, "241")]);
    let saved_page = laid_out(&body.replace("*240", "240*240").replace("*241", "241*241"));
    for text in [pdf, saved_page] {
        check_places(
            &text,
            &[
                ("rule is old, and is good", "5 Ald. at 240", "- 239-40 agrees"),
                ("too. and so we keep", "at 239", "- 240-41 elsewhere"),
            ],
        );
    }
}

#[test]
fn courtlistener_may_have_no_caption_and_a_single_star() {
    let text = laid_out("The rule comes from Elm v. Fir, 48 *212 Ald. 90, and\nis good.");
    check_places(
        &text,
        &[
            ("is good", "3 Ald. at 212", "- - agrees"),
            ("The rule", "3 Ald. at 212", "- - elsewhere"),
            ("The rule", "3 Ald. at 209", "- - -"),
        ],
    );
    check(&text, &[("48 Ald. 90", "typographic"), ("48 *212 Ald. 90", "exact")]);
    assert_eq!(found(&text, "48 Ald. 90").leeway, [Leeway::LoneStarPage]);
}

#[test]
fn a_pinpoint_that_opens_a_numbered_line_is_no_star_page() {
    let text = bind([Paper::new().line_numbers(8).body("See 2017 WL 547388, at\n*13 There it was held")]);
    check(&text, &[("547388, at There", "miss")]);
}

#[test]
fn the_stars_of_an_ellipsis_are_no_part_of_a_star_page() {
    let text = laid_out(&filled("It is *242 so\n~\nand * * * *243 it stays so"));
    check(&text, &[("and * * * it stays", "exact"), ("and it stays", "miss")]);
}

#[test]
fn a_list_in_brackets_is_body_where_there_are_no_headnotes() {
    check(&page("It must show\n[1] A duty, and a breach."), &[("must show A duty", "miss")]);
}

#[test]
fn a_reader_goes_to_a_star_page_before_a_sheet() {
    for text in westlaw() {
        let place = found(&text, "for any loss. and then").places.swap_remove(0);
        for typed in ["213", "*213", "at 213-14", "48 Ald.3d at 213"] {
            let spot = text.go_to(typed, 1).unwrap();
            assert_eq!((spot.page, spot.top), (place.page, place.highlights[0].top), "{typed}");
        }
        assert_eq!(text.go_to("2", 1).map(|spot| (spot.page, spot.top)), Some((2, 0.0)));
        assert_eq!(text.go_to("300", 1), None);
    }
    assert_eq!(westlaw()[0].opens_at(&Locator::parse("p. 2")), None, "no pinpoint means a page of Citelight's");
}
