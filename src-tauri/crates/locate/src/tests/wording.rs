use super::*;
use crate::{ChangeKind, Folding, PassedOver};

#[test]
fn a_match_starts_and_ends_at_a_words_edge() {
    let text =
        page("An unlawful and non-exempt fee of 10,000 or 100 can't bind the\nCourt's clerk, who pre-\nserves it.");
    check(
        &text,
        &[
            ("lawful and", "miss"),
            ("exempt fee", "miss"),
            ("fee of 10", "miss"),
            ("or 10", "miss"),
            ("100 can", "miss"),
            ("who pre", "miss"),
            ("who pre-", "miss"),
            ("serves it.", "miss"),
            ("bind the Court", "exact"),
            ("clerk", "exact"),
            ("unlawful  and\nnon-exempt", "exact"),
        ],
    );
}

#[test]
fn only_a_hyphen_that_ends_a_line_may_be_dropped() {
    let text = page("It insti-\ntuted case-management for over-\ndetentions in pages 10-\n20 only.");
    check(
        &text,
        &[
            ("It instituted case-management for over-detentions", "exact"),
            ("It insti-\ntuted", "exact"),
            ("It insti\u{AD}tuted", "exact"),
            ("instituted casemanagement", "miss"),
            ("pages 10-20 only", "exact"),
            ("pages 1020 only", "miss"),
        ],
    );
    let passage = found(&text, "It instituted");
    assert_eq!(passage.passed_over, [PassedOver::LineBreak, PassedOver::LineEndHyphen]);
    assert_eq!(passage.places[0].highlights[0].right, LEFT + 9.0 * SIZE / 2.0 + 0.5, "the hyphen is highlighted");
}

#[test]
fn encodings_of_the_same_drawing_are_exact() {
    let text =
        page("The o\u{FB03}ce \u{FB01}led a de\u{301}ja\u{300} vu non\u{2011}suit on 10\u{B2} acres and 10^3 rods.");
    check(
        &text,
        &[
            ("The office filed a déjà\u{A0}vu non-suit", "exact"),
            ("on 10² acres", "exact"),
            ("on 102 acres", "miss"),
            ("and 103 rods", "miss"),
            ("a deja vu", "miss"),
        ],
    );
}

#[test]
fn typography_and_footnote_calls_need_acceptance() {
    let text = page("The Court’s “rule”—so called…—holds.^4 The ‘‘Act’’ agrees.");
    check(
        &text,
        &[
            ("The Court's \"rule\"--so called...", "typographic"),
            ("holds. The ‘‘Act’’", "typographic"),
            ("holds.4 The ‘‘Act’’", "exact"),
            ("The \"Act\" agrees.", "typographic"),
            ("the Court’s “rule”", "miss"),
            ("The Courts “rule”", "miss"),
            ("The Court’s rule", "miss"),
        ],
    );
    assert_eq!(found(&text, "The Court's \"rule\"").words, "The Court’s “rule”");
}

#[test]
fn nested_marks_can_be_dropped_but_not_apostrophes() {
    let text = page("We'll say “ ‘stop’ ” now.");
    let loose = Folding { drop_quotes: true, ..Folding::TYPOGRAPHY };
    assert_eq!(text.find("say stop now", loose).len(), 1);
    assert_eq!(text.find("\"We'll 'say' stop\"", loose).len(), 1);
    assert_eq!(text.find("Well say", loose).len(), 0);
    assert_eq!(text.find("say st'op", loose).len(), 0);
}

#[test]
fn a_repeat_in_other_typography_is_still_a_repeat() {
    check(&page("the clerk's duty ends.\nthe clerk’s duty begins."), &[("the clerk's duty", "ambiguous")]);
}

#[test]
fn a_near_miss_carries_its_difference() {
    let text =
        page("Preliminary words. The exception does not apply to over-\ndetentions that are fled late. Closing words.");
    let near = text.closest("The exception does apply to over-detentions that are").unwrap();
    let changed: Vec<_> =
        near.difference.iter().filter(|it| it.kind != ChangeKind::Same).map(|it| (it.kind, &*it.text)).collect();
    assert_eq!(changed, [(ChangeKind::OnlyInSource, "not")]);
    assert_eq!(near.lost_ligature(), None);
    let lossy = text.closest("over-detentions that are filed late.").unwrap();
    assert_eq!(lossy.lost_ligature(), Some(("filed".into(), "fled".into())));
    assert!(text.closest("The exception . . . late. Closing words.").is_some());
    assert!(text.closest("Wholly unrelated remarks about the exception and the weather").is_none());
}

#[test]
fn a_find_box_ignores_case_and_takes_half_a_word() {
    assert_eq!(page("Negligence is not\nnegligent conduct.").search("NEGLIG").len(), 2);
}

#[test]
fn star_pages_are_passed_over_but_star_citations_are_not() {
    let text = Text::plain("active and retired [*2]members sued. See 2010 WL 1, at *3 (holding so).");
    check(&text, &[("retired members sued", "exact"), ("retired [*2]members", "exact"), ("WL 1, at (holding", "miss")]);
    assert_eq!(found(&text, "retired members").words, "retired members");
}

#[test]
fn a_private_character_makes_the_font_suspect() {
    let text = page("a fee of \u{E031} dollars, plainly");
    assert!(found(&text, "of \u{E031} dollars").suspect_font);
    assert!(!found(&text, "plainly").suspect_font);
}
