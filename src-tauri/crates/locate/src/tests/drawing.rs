//! Words that the file draws in some roundabout way.

use super::*;

#[test]
fn a_space_between_letters_decides_the_words() {
    let text = page("The pilot is now here, a notable man of\n1 500 trips. He is not\nable to read an O R D E R.");
    check(
        &text,
        &[
            ("is now  here,a notable", "exact"),
            ("pilot is nowhere", "miss"),
            ("a not able man", "miss"),
            ("of 1500 trips", "miss"),
            ("He is notable", "typographic"),
            ("an ORDER.", "typographic"),
        ],
    );
    assert_eq!(text.search("nowhere").len(), 1);
}

#[test]
fn a_space_for_a_line_end_hyphen_differs_only_if_it_makes_two_words() {
    let text = page("It is not-\nable that they cre-\nate what we are not able to.");
    check(&text, &[("is not able that", "typographic"), ("they cre ate what", "exact")]);
}

#[test]
fn a_space_that_only_the_text_layer_has_is_no_difference() {
    let mut paper = Paper::new().body("the warrant issued");
    paper.0.glyphs[5].gap = Gap::Space;
    check(&bind([paper]), &[("the warrant issued", "exact")]);
}

#[test]
fn a_call_or_a_star_page_may_end_a_line() {
    let text = page("It covers each dock^1\non the river and [*2]\nall of the piers.");
    check(&text, &[("each dock on the river", "typographic"), ("river and all of", "exact")]);
}

#[test]
fn an_accent_drawn_over_its_letter_is_part_of_it() {
    let paper = Paper::new().put(LEFT, TOP, SIZE, "her r´").put(LEFT + 30.0, TOP, SIZE, "esume");
    let text = bind([paper.put(LEFT + 54.0, TOP, SIZE, "´ and `its´ date")]);
    check(&text, &[("her résumé and `its´ date", "exact"), ("her r´esume´ and", "exact"), ("her resume", "miss")]);
}

#[test]
fn a_drop_capital_opens_the_top_line_beside_it() {
    let lines = |paper: Paper| paper.block(LEFT + 27.0, TOP, SIZE, "enants owe rent\nfor each month\nthat they stay");
    let capital = |paper: Paper| paper.put(LEFT, TOP + 2.0 * PITCH, 50.0, "T");
    for paper in [lines(capital(Paper::new())), capital(lines(Paper::new()))] {
        check(&bind([paper]), &[("Tenants owe rent for each month that they", "exact"), ("enants owe", "miss")]);
    }
}

#[test]
fn words_printed_over_themselves_are_there_once() {
    let mut paper = Paper::new().put(LEFT, TOP, SIZE, "The keeper is");
    for (across, down) in [(0.0, 0.0), (0.3, 0.0), (0.0, 0.3), (0.3, 0.3)] {
        paper = paper.put(LEFT + across, TOP + PITCH + down, SIZE, "not liable for");
    }
    let text = bind([paper.put(LEFT, TOP + 2.0 * PITCH, SIZE, "the loss.")]);
    check(&text, &[("keeper is not liable for the loss.", "exact"), ("not liable", "exact")]);
}

#[test]
fn small_capitals_may_be_typed_in_lower_case() {
    let paper = Paper::new().put(LEFT, TOP, SIZE, "J").put(LEFT + 6.0, TOP, 9.0, "UDGE").put(
        LEFT + 30.0,
        TOP,
        SIZE,
        "ALDER wrote it",
    );
    check(
        &bind([paper]),
        &[("JUDGE ALDER wrote", "exact"), ("Judge ALDER wrote", "typographic"), ("Judge Alder wrote", "miss")],
    );
}
