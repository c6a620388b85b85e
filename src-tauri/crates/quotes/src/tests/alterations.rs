use locate::{ChangeKind, Passage, Text};

use super::check_in;
use crate::QuotationOutcome::{self, Altered, Match, Mismatch, Unresolved};
use crate::{Quotation, Searched, check_verbatim};

const SOURCE: &str = "The warrant rule, which is not new, applies to every vessel. It does not apply to a raft—or
to the officers’ own launch. A search is “ ‘unlawful’ where the master objects,” Marlow v. Quay,
12 F.3d 345, 350 (1st Cir. 1990) (per curiam), and the owner may sue within 30 days for $1,000. No
officer may board at night. We said that “[t]he hold . . . is private.” Id., at 351. Owners may
refuse a survey, but only in writing. The well-
known rule was insti-
tuted under §12 of the Act.";

#[track_caller]
fn check(citation: &str, expected: QuotationOutcome, quotes: &[&str]) {
    for quote in quotes {
        let finding = check_in(SOURCE, quote, citation);
        assert_eq!(finding.outcome, expected, "{quote}: {finding:#?}");
    }
}

#[test]
fn typography_nested_marks_and_the_closing_stop_are_folded() {
    let quotes = [
        "applies to every vessel,",
        "It does not apply to a raft.",
        "a raft -- or to the officers' own launch",
        "A search is unlawful where the master objects.",
        "A search is ‘“unlawful” where the master objects.’",
        "‘[t]he hold … is private.’",
        "The well-known rule was instituted under § 12 of the Act.",
    ];
    check("", Match, &quotes);
}

#[test]
fn marked_changes_are_alterations() {
    let quotes = [
        "[t]he warrant rule, which is not new, applies",
        "The warrant rule . . . applies to every vessel.",
        "The warrant rule * * * appl[ied] to every vessel[].",
        "The warrant rule…applies to [all] vessel[s]",
        "[The rule] does not apply to a raft . . . .",
        ". . . applies to every vessel",
        "It does not apply to a raft [sic]—or to",
        "the owner may sue within [thirty] days",
        "the owner [of the 1990 boat] may sue",
        "[n]o officer may board",
        "It [fails to] apply to a raft",
        "to [the authority]’s own launch",
        "applies to every vessel. . . . A search is unlawful",
        "where the master objects, [citation omitted] and the owner may sue",
        "[T]he hold . . . is private",
    ];
    check("", Altered, &quotes);
}

#[test]
fn unmarked_changes_and_dishonest_marks_are_mismatches() {
    let quotes = [
        "applies to any vessel",
        "The warrant rule applies to every vessel",
        "the warrant rule, which is not new",
        "The warrant rule which is not new, applies",
        "A search is lawful where the master objects",
        "sue within 30 days for $1",
        "It does . . . apply to a raft",
        "It . . . apply to a raft",
        "It does [] apply to a raft",
        "It [may] apply to a raft",
        "It does [apply]",
        "It does . . . .",
        ". . . officer may board at night",
        "[An officer] may board at night",
        "the owner may [not] sue",
        "A search is []lawful where",
        "A search is [lawful] where",
        "the owner may sue within [60] days",
        "the owner may sue within [6]0 days",
        "the owner may sue within [ninety] days",
        "the owner may sue . . . applies to every vessel",
        "the owner [may never sue within a year",
        "Nothing like this was ever written.",
    ];
    check("", Mismatch, &quotes);
}

#[test]
fn a_parenthetical_covers_only_what_it_declares() {
    let without_citation = ["where the master objects, and the owner may sue", "is private. Owners may refuse"];
    check("", Mismatch, &without_citation);
    check("(internal quotation marks omitted)", Mismatch, &without_citation);
    check("(internal quotation marks and citations omitted)", Altered, &without_citation);
    check("(cleaned up)", Altered, &without_citation);
    check("(citation omitted)", Mismatch, &["the hold is private"]);
    check("(alterations omitted)", Altered, &["the hold is private"]);
    check("(cleaned up)", Altered, &["The hold is private. Owners may", "the warrant rule, which"]);
    check("(cleaned up)", Match, &["applies to every vessel"]);
    let abuses = [
        "It does apply to a raft",
        "The warrant rule applies to every",
        "may sue within days",
        "vessel. does not apply",
    ];
    check("(cleaned up)", Mismatch, &abuses);
}

#[test]
fn shows_what_each_mark_hides_and_where() {
    let finding = check_in(SOURCE, "[t]he warrant rule . . . applies to [each] vessel", "");
    let shown: Vec<_> = finding.alterations.iter().map(|it| (it.written.as_str(), it.hides.as_str())).collect();
    assert_eq!(shown, [("[t]he", "The"), (". . .", ", which is not new,"), ("[each]", "every")]);
    assert_eq!(finding.passage.unwrap().words, "The warrant rule, which is not new, applies to every vessel");
}

#[test]
fn the_redline_holds_the_change_and_no_typography() {
    let redline = check_in(SOURCE, "to the officers' private launch.", "").redline;
    let changes: Vec<_> =
        redline.iter().filter(|it| it.kind != ChangeKind::Same).map(|it| (it.kind, it.text.trim())).collect();
    assert_eq!(changes, [(ChangeKind::OnlyInQuote, "private"), (ChangeKind::OnlyInSource, "own")]);
}

#[test]
fn the_redline_keeps_the_quotations_words_apart() {
    let source = "It needs a basis in the lore of the relevant trade.” The factors named in that case";
    let redline = check_in(source, "It needs a basis in the lore of his trade and be relevant to the task", "").redline;
    assert!(redline.iter().all(|it| !it.text.contains("tradeand")), "{redline:?}");
    assert!(redline.iter().any(|it| it.kind == ChangeKind::OnlyInQuote && it.text.contains("and be")), "{redline:?}");
}

#[test]
fn a_limit_after_or_a_negation_before_is_cut_short() {
    let cases = [
        ("Owners may refuse a survey.", Some("but only in writing")),
        ("apply to a raft", Some("It does not")),
        ("officer may board at night", Some("No")),
        ("applies to every vessel.", None),
        ("No officer may board at night.", None),
        ("Owners may refuse a survey, but only in writing.", None),
    ];
    for (quote, words) in cases {
        let finding = check_in(SOURCE, quote, "");
        assert_eq!((finding.outcome, finding.cut_short), (Match, words.is_some()), "{quote}");
        assert!(finding.context.unwrap_or_default().contains(words.unwrap_or_default()), "{quote}");
    }
}

#[test]
fn unseen_words_are_never_matched_or_shown() {
    let text = Text::plain(SOURCE);
    let visible = |passage: &Passage| !passage.words.contains("writing");
    let source = Searched { visible: &visible, ..Searched::whole(&text) };
    for quote in
        ["a survey, but only in writing", "refuse a survey, but only by writing", "Owners may . . . in writing"]
    {
        let finding = Quotation::new(quote, "").check(&source);
        assert_eq!((finding.outcome, finding.concealed), (Unresolved, true), "{quote}");
        assert!(finding.redline.is_empty() && finding.passage.is_none() && finding.alterations.is_empty());
        let strict = check_verbatim(quote, &source);
        assert!(strict.outcome != Match && !format!("{:?}", strict.redline).contains("writing"), "{quote}");
    }
    let beside = Quotation::new("Owners may refuse a survey . . . .", "").check(&source);
    assert_eq!(beside.outcome, Altered);
    assert!(!format!("{beside:?}").contains("writing"));
}

#[test]
fn a_lost_ligature_is_a_doubt_and_excuses_nothing_else() {
    let source = "The motion must be fled within one year of the judgment.";
    assert_eq!(check_in(source, "[t]he motion must be filed within one year", "").outcome, Unresolved);
    assert_eq!(check_in(source, "The motion must be filed within two years", "").outcome, Mismatch);
    assert_eq!(
        check_verbatim("The motion must be filed within", &Searched::whole(&Text::plain(source))).outcome,
        Unresolved
    );
}

#[test]
fn a_blemish_in_the_file_is_a_doubt_and_excuses_nothing_else() {
    let cases = [
        ("set by the Federal Gov-eminent. Congress", "set by the Federal Government.", Unresolved),
        ("for an outside non-expert body to", "an outside nonexpert body", Unresolved),
        ("for an outside nonexpert body to", "an outside non-expert body", Unresolved),
        ("to review, including -under the Act", "review, including under the Act", Unresolved),
        ("the risk is. not theoretical, but real", "the risk is not theoretical", Unresolved),
        ("we held, “[invidious private bias is", "invidious private bias", Unresolved),
        ("we held, “[invidious private] bias is", "invidious private bias", Mismatch),
        ("for an outside non-expert body to", "an outside nonexpert court", Mismatch),
        ("for an outside non-expert body to", "an outside expert body", Mismatch),
        ("the risk is. Not theoretical, but real", "the risk is not theoretical", Mismatch),
        ("I agree with JUSTICE ELM that it is", "agree with Justice Elm that", Unresolved),
        ("within the first clay of spring", "within the first day of spring", Mismatch),
    ];
    for (source, quote, expected) in cases {
        assert_eq!(check_in(source, quote, "").outcome, expected, "{source}: {quote}");
    }
}

#[test]
fn a_comma_may_go_with_the_inner_quotation_mark_that_it_touches() {
    let (source, quote) = ("They are “lawful at sea,” so long as they float.", "They are lawful at sea so long as");
    assert_eq!(check_in(source, quote, "(internal quotation marks omitted)").outcome, Altered);
    assert_eq!(check_in(source, quote, "").outcome, Mismatch);
}

#[test]
fn what_a_pdf_does_to_words_is_no_change() {
    let source = "6The rule was insti-\ntuted long ago.";
    assert_eq!(check_in(source, "The rule was", "").outcome, Match);
    assert_eq!(check_in(source, "[t]he rule was insti- tuted . . . ago", "").outcome, Altered);
}

#[test]
fn of_two_equal_places_the_nearer_is_reported() {
    let text =
        Text::plain(&format!("The hold is private. {} The hold is private, but dry.", "Filler words. ".repeat(100)));
    let check = |near| {
        Quotation::new("The hold is private.", "").check(&Searched { near: Some(near), ..Searched::whole(&text) })
    };
    assert!(!check(0).cut_short && check(5000).cut_short);
}

#[test]
fn verbatim_folds_only_layout_and_the_style_of_marks() {
    let text = Text::plain("The ﬁrst owner’s “right” covers 10² acres,\nand no more.");
    let cases = [
        ("The first owner's \"right\" covers", Match),
        ("acres, and no more.", Match),
        ("the first owner's", Mismatch),
        ("The first owner", Mismatch),
        ("[t]he first owner's", Mismatch),
        ("The first . . . covers", Mismatch),
        ("owner's right covers", Mismatch),
        ("covers 102 acres", Mismatch),
        ("covers 10² acres.", Mismatch),
    ];
    for (quote, expected) in cases {
        assert_eq!(check_verbatim(quote, &Searched::whole(&text)).outcome, expected, "{quote}");
    }
}
