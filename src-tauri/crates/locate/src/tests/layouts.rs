use super::*;
use crate::PassedOver;

fn pages_of(passage: &Passage) -> Vec<u32> {
    passage.places.iter().map(|place| place.page).collect()
}

#[test]
fn a_passage_crosses_heads_stamps_and_footnotes() {
    let stamp =
        |paper: Paper, page: usize| paper.put(60.0, 24.0, 10.0, &format!("Case 1:20-cv-7 Document 3 Page {page} of 3"));
    let text = bind([
        stamp(
            Paper::new()
                .head(7)
                .body("The duty is old.^1 It does\nnot lapse when the ten-")
                .notes(9.0, "^1 See the earlier cases."),
            1,
        ),
        stamp(Paper::new().head(8).body("ant leaves the premises\nfor good."), 2),
        stamp(Paper::new().head(9).body("Affirmed."), 3),
    ]);
    let passage = found(&text, "It does not lapse when the tenant leaves");
    assert_eq!(pages_of(&passage), [1, 2]);
    assert_eq!(passage.places[1].printed_page.as_deref(), Some("8"));
    assert!(
        passage.passed_over.contains(&PassedOver::Footnotes)
            && passage.passed_over.contains(&PassedOver::PageFurniture)
    );
    check(
        &text,
        &[
            ("It does ant leaves", "miss"),
            ("when the ten- for good.", "miss"),
            ("See the earlier cases.", "exact"),
            ("for good. Case 1:20-cv-7 Document 3 Page 3 of 3 9 ALDER v. BIRCH Affirmed.", "exact"),
        ],
    );
}

#[test]
fn footnotes_in_the_bodys_size_are_known_by_rule_and_mark() {
    let text = bind([
        Paper::new().body("Notice was given.^2 The clerk").notes(SIZE, "^2 The letter is lost, and\nno copy of it was"),
        Paper::new().body("then entered the").notes(SIZE, "ever made."),
        Paper::new().body("default."),
    ]);
    check(
        &text,
        &[
            ("The clerk then entered the default.", "exact"),
            ("no copy of it was ever made.", "exact"),
            ("The letter is lost, and ever made.", "miss"),
            ("The letter is lost, and then entered", "miss"),
        ],
    );
}

#[test]
fn small_type_or_a_rule_alone_is_body() {
    for foot in [
        Paper::new().block(130.0, 656.0, 10.0, "unless the buyer objects"),
        Paper::new().notes(SIZE, "unless the buyer objects"),
    ] {
        let text = bind([
            foot.body("The seller may always resell the goods at a fair price"),
            Paper::new().body("within ten days."),
        ]);
        check(
            &text,
            &[("fair price within ten days.", "miss"), ("price unless the buyer objects within ten", "exact")],
        );
    }
}

#[test]
fn a_lone_number_or_short_line_of_the_body_is_never_passed_over() {
    let folio = |paper: Paper, number: usize| paper.put(300.0, 750.0, SIZE, &number.to_string());
    let text = bind([
        folio(Paper::new().body("The fine shall be\n2"), 1),
        folio(Paper::new().body("dollars, and it shall\nnot"), 2),
        folio(Paper::new().body("be waived."), 3),
    ]);
    check(
        &text,
        &[
            ("shall be 2 dollars, and it shall not be waived.", "exact"),
            ("shall be dollars", "miss"),
            ("it shall be waived.", "miss"),
        ],
    );
}

#[test]
fn margin_line_numbers_are_passed_over_wherever_the_file_draws_them() {
    let lines = "Payment is due within\n30 days of the\n3 invoices, or\n5 days later";
    for paper in [Paper::new().line_numbers(8).body(lines), Paper::new().body(lines).line_numbers(8)] {
        let text = bind([paper]);
        check(
            &text,
            &[
                ("due within 30 days of the 3 invoices", "exact"),
                ("due within 2 30 days", "exact"),
                ("due within days", "miss"),
                ("due within 2 days", "miss"),
                ("due within 2", "miss"),
                ("or 45 days later", "miss"),
                ("3 invoices", "exact"),
            ],
        );
        assert_eq!(found(&text, "3 invoices").places[0].highlights[0].left, LEFT - 0.5);
    }
}

#[test]
fn a_tables_first_column_is_body() {
    let rows: String = (1..=8).map(|tier| format!("{tier}    tier pays {}\n", ["low", "high"][tier % 2])).collect();
    check(
        &page(&format!("The schedule of fees follows here.\n{rows}Nothing else is owed by anyone.")),
        &[("follows here. tier pays high", "miss")],
    );
}

#[test]
fn paragraph_numbers_are_passed_over_only_in_the_margin() {
    let hanging =
        Paper::new().body("The appeal fails.\nCosts follow.\nSo ordered.").block(60.0, TOP, SIZE, "¶ 4\n¶ 5\n¶ 6");
    check(&bind([hanging]), &[("fails. Costs follow.", "exact"), ("¶ 5 Costs follow.", "exact")]);
    check(
        &page("We remand under Rule\n12. We affirm under Rule\n13. That is all."),
        &[("under Rule We affirm", "miss")],
    );
}

#[test]
fn a_passage_crosses_columns_with_one_place_for_each() {
    let paper = Paper::new().body("first column\nopens here and\nthen it runs").block(
        340.0,
        TOP - 5.0 * PITCH,
        SIZE,
        "into the second\nand stops",
    );
    let passage = found(&bind([paper]), "then it runs into the second");
    assert_eq!(pages_of(&passage), [1, 1]);
}

#[test]
fn words_drawn_out_of_order_are_not_lost() {
    let late_word = Paper::new().put(LEFT, TOP, SIZE, "it does").put(LEFT + 72.0, TOP, SIZE, "apply here").put(
        LEFT + 48.0,
        TOP,
        SIZE,
        "not",
    );
    check(&bind([late_word]), &[("it does not apply", "exact"), ("it does apply", "miss")]);
    let late_line =
        Paper::new().body("the tenant shall\n\npay the rent").put(LEFT, TOP + PITCH, SIZE, "under no terms");
    check(&bind([late_line]), &[("shall under no terms pay", "exact"), ("shall pay", "miss")]);
}

#[test]
fn a_watermark_between_lines_is_passed_over() {
    let proof = |lines: &str| Paper::new().body(lines).put(LEFT, TOP + 8.0, 30.0, "Proof");
    let text = bind([proof("the motion to dismiss\nis granted in part"), proof("and otherwise it\nis denied today")]);
    check(&text, &[("dismiss is granted in part and otherwise it is denied", "exact")]);
}

#[test]
fn no_passage_runs_across_a_scanned_page() {
    let read = |lines: &str| Page::read(&Paper::new().body(lines).0);
    let text = Text::new(vec![read("the claim is"), Page::unread(612.0, 792.0), read("barred by time")]);
    check(&text, &[("claim is barred", "miss")]);
    assert_eq!(text.unread_pages(), [2]);
}

#[test]
fn a_stamp_on_a_scan_and_a_garbled_font_are_no_usable_text() {
    let mut scan = Paper::new().put(60.0, 24.0, 10.0, "Case 1:20-cv-7 Document 3 Page 1 of 3");
    scan.0.pictorial = true;
    let garbled = Paper::new().body("1;+.4,5:0--8(;+=(9*6440::,+)>\n4;9:),4(+,=0:/0565,>,(86-:/");
    assert_eq!(
        bind([scan, garbled, Paper::new(), Paper::new().body(&"tax 10:17 11:25 12:9,18\n".repeat(4))]).unread_pages(),
        [1, 2]
    );
}

#[test]
fn sideways_pages_are_read_their_own_way() {
    let mut paper = Paper::new().body("read up the\npage instead");
    let turned = |(x, y): (f32, f32)| (y, 792.0 - x);
    for glyph in &mut paper.0.glyphs {
        let ink = Rect::between(turned((glyph.ink.left, glyph.ink.top)), turned((glyph.ink.right, glyph.ink.bottom)));
        *glyph = Glyph { ink, origin: turned(glyph.origin), turn: Turn::Up, ..*glyph };
    }
    let ink = paper.0.glyphs[0].ink;
    assert!(found(&bind([paper]), "read up the page").places[0].highlights[0].contains(ink.center()));
}

#[test]
fn a_crop_keeps_whole_lines_and_three_of_context() {
    let lines: String =
        (0..12).map(|row| format!("row {} of the page\n", "abcdefghijkl".as_bytes()[row] as char)).collect();
    let text = page(&lines);
    let crop = text.crop(1, &found(&text, "row f").places[0].highlights).unwrap();
    let inside: Vec<_> = text.page_words(1).into_iter().filter(|word| crop.contains(word.rect.center())).collect();
    assert_eq!(inside.len(), 7 * 5);
    assert_eq!((&*inside[1].text, &*inside[31].text), ("c", "i"));
}

#[test]
fn a_short_line_keeps_its_place_under_a_head_that_is_drawn_last() {
    let paper =
        Paper::new().block(160.0, TOP, SIZE, "a block quotation\nends here.").put(LEFT, TOP + 2.0 * PITCH, SIZE, "Id.");
    check(&bind([paper.put(200.0, 70.0, SIZE, "ALDER v. BIRCH")]), &[("ends here. Id.", "exact")]);
}

#[test]
fn a_note_starts_after_its_raised_number() {
    let mut paper = Paper::new().body("So held.^6").notes(9.0, "^6 The amicus disagrees.");
    paper.0.glyphs.iter_mut().filter(|glyph| glyph.ch == 'T').for_each(|glyph| glyph.gap = Gap::None);
    check(&bind([paper]), &[("The amicus disagrees.", "exact")]);
}

#[test]
fn line_numbers_may_run_on_from_page_to_page() {
    let first = Paper::new().line_numbers(6).body("a\nb\nc\nd\ne\nthe agency shall");
    let second = Paper::new().block(60.0, TOP, SIZE, " 7\n 8").body("publish the\nfinal rule");
    check(&bind([first, second]), &[("shall publish the final rule", "exact")]);
}

#[test]
fn an_undrawn_soft_hyphen_still_breaks_a_word() {
    let mut paper = Paper::new().body("it was un\u{AD}\nlawful to stay");
    paper.0.glyphs.iter_mut().filter(|glyph| glyph.ch == '\u{AD}').for_each(|glyph| glyph.ink.right = glyph.ink.left);
    check(&bind([paper]), &[("was unlawful to", "exact"), ("lawful to stay", "miss")]);
}

#[test]
fn a_last_word_drawn_after_the_whole_page_stays_on_its_line() {
    let paper = Paper::new().body("they obey it.\nthink so").put(LEFT + 92.0, TOP - 0.01, SIZE, "I");
    check(&bind([paper]), &[("obey it. I think so", "exact"), ("obey it. think so", "miss")]);
}

#[test]
fn line_numbers_in_the_right_margin_are_passed_over_but_not_a_column_of_sums() {
    let numbered = |rows: [usize; 2]| {
        let paper = Paper::new().body("a\nb\nc\nd\nobject within\ndays or else\ng\nh\ni\nj\nk");
        bind([paper.put(540.0, TOP + rows[0] as f32 * PITCH, SIZE, " 5").put(
            540.0,
            TOP + rows[1] as f32 * PITCH,
            SIZE,
            "10",
        )])
    };
    check(&numbered([4, 9]), &[("object within days", "exact"), ("object within 5", "miss")]);
    check(&numbered([4, 5]), &[("object within days", "miss")]);
}

#[test]
fn a_head_out_of_register_is_still_a_head() {
    let bodies = ["first page", "second page", "the notice shall be", "sent by post"];
    let text = bind(bodies.into_iter().enumerate().map(|(at, body)| {
        Paper::new()
            .put(LEFT, if at == 3 { 82.0 } else { 70.0 }, 9.0, &format!("{}      Order of the Board", at + 1))
            .body(body)
    }));
    check(&text, &[("shall be sent by post", "exact")]);
}

#[test]
fn two_facing_pages_have_heads_but_two_numbered_paragraphs_do_not() {
    let pages = |first: &str, second: &str| {
        bind(
            [(first, "the decree is"), (second, "set aside")]
                .map(|(head, body)| Paper::new().put(LEFT, 70.0, 9.0, head).body(body)),
        )
    };
    check_places(
        &pages("SPRING TERM      11", "12      ALDER v. BIRCH"),
        &[("decree is set aside", "at 11", "- 11-12 agrees")],
    );
    check(&pages("11      It is so.", "12      It is not."), &[("decree is set aside", "miss")]);
}

#[test]
fn a_codes_head_may_name_another_section_on_each_page() {
    let page = |section: &str, body: &str| {
        Paper::new().put(LEFT, 70.0, 9.0, &format!("§ {section}     Harbour Code, Ch. I (2020)")).body(body)
    };
    let text = bind([
        page("1.4–2", "a berth is"),
        page("1.4–2A", "let by the day.\n§ 1.4–3 Fees of the harbour.\nFees are due."),
    ]);
    check_places(&text, &[("berth is let by", "", "- - -"), ("Fees are due.", "§ 1.4-3(a)", "- - agrees")]);
}

#[test]
fn each_language_of_a_bilingual_law_goes_on_in_its_own_column() {
    let page = |left: &str, right: &str| Paper::new().block(60.0, TOP, SIZE, left).block(330.0, TOP, SIZE, right);
    let french = |word: &str| format!("{word} de la cour et des parties\n").repeat(9);
    let first = format!("{}\nthe court may vary it only", filler(1));
    let second = format!("where the means have changed\n{}", filler(2));
    let bilingual = bind([page(&first, &french("avis")), page(&second, &french("ordre"))]);
    check(
        &bilingual,
        &[("vary it only where the means", "exact"), ("it only avis de la", "miss"), ("parties where the", "miss")],
    );
    let english = bind([page(&first, &filler(3)), page(&second, &filler(4))]);
    check(&english, &[("vary it only where the means", "miss")]);
}
