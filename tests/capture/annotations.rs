//! Fields and typed words are the source's; comments and highlights are somebody's own.

use capture::{ExcerptWarning, Outcome, Watch};

use crate::built::{Built, line, pixels, seek, words};

const FIELD: &str = "/Subtype /Widget /FT /Tx /T (a) /DA (/F1 12 Tf 0 g)";
const FORM: &str = "/AcroForm << /Fields [] /DA (/F1 12 Tf 0 g) /DR << /Font << /F1 3 0 R >> >> >>";
const GAP: [u32; 4] = [148, 696, 176, 712];
const SENTENCE: &str = "The fee is waived in full.";

fn gapped() -> Built {
    Built::new(&(line(72, 700, "The tenant is") + &line(180, 700, "in arrears today."))).catalogue(FORM)
}

fn plain() -> Built {
    Built::new(&(line(72, 716, "The court has read the papers and heard both sides.") + &line(72, 700, SENTENCE)))
}

#[test]
fn fields_and_typed_words_are_read_in_their_line() {
    let blank = Built::new(&line(72, 700, "The tenant is _____ in arrears today."));
    let not = line(3, 4, "not");
    let typed = "/Subtype /FreeText /Contents (not)";
    let files = [
        ("a field", gapped().annotation(FIELD, GAP, &not)),
        ("a field off the baseline", gapped().annotation(FIELD, [148, 701, 176, 717], &not)),
        ("a field with a border", gapped().annotation(FIELD, GAP, &format!("0 0 28 16 re S {not}"))),
        ("a value with no appearance", gapped().annotation(&format!("{FIELD} /V (not)"), GAP, "")),
        ("typed", gapped().annotation(typed, GAP, &not)),
        ("typed in a loose box", gapped().annotation(typed, [148, 696, 260, 724], &not)),
        ("typed with no appearance", gapped().annotation(typed, GAP, "")),
        ("typed on a blank", blank.annotation(typed, GAP, &not)),
        (
            "on a turned, cropped page",
            gapped().annotation(FIELD, GAP, &not).page("/Rotate 180 /CropBox [-30 500 400 990]"),
        ),
        ("on a cropped page", gapped().annotation(FIELD, GAP, &not).page("/CropBox [30 500 400 800]")),
        ("on a turned page", gapped().annotation(FIELD, GAP, &not).page("/Rotate 90")),
        ("typed on a turned page", gapped().annotation(typed, GAP, &not).page("/Rotate 270")),
    ];
    for (name, file) in files {
        let source = file.open();
        assert_eq!(words(&source), "The tenant is not in arrears today.", "{name}");
        assert_eq!(seek(&source, "The tenant is not in arrears").outcome, Outcome::Exact, "{name}");
        assert_eq!(seek(&source, "The tenant is in arrears").outcome, Outcome::Near, "{name}");
        assert!(!source.has_own_marks(), "{name}");
    }
}

#[test]
fn an_appearance_that_holds_nothing_loses_no_word() {
    for kind in [format!("{FIELD} /V (not)"), "/Subtype /FreeText /Contents (not)".to_owned()] {
        for nothing in ["null", "<< >>", "<< /N null >>", "<< /N << >> >>", "<< /N 99 0 R >>", "99 0 R"] {
            let source = gapped().annotation(&format!("{kind} /AP {nothing}"), GAP, "").open();
            assert_eq!(words(&source), "The tenant is not in arrears today.", "{kind} {nothing}");
            assert_eq!(seek(&source, "The tenant is in arrears").outcome, Outcome::Near, "{kind} {nothing}");
        }
    }
}

/// A script fills a form so: it sets the values, and leaves the drawing to the viewer.
#[test]
fn a_blank_field_shows_its_value_only_if_the_form_asks_to_be_redrawn() {
    for blank in [" ", "/Tx BMC EMC", "0 0 28 16 re S"] {
        for (is_asked, expected) in [(true, "is not in"), (false, "is in")] {
            let form = |fields| FORM.replace("[]", &format!("[{fields}] /NeedAppearances {is_asked}"));
            let own = gapped().catalogue(&form("")).annotation(&format!("{FIELD} /V (not)"), GAP, blank);
            let parents = gapped().catalogue(&form("7 0 R")).object("<< /FT /Tx /T (a) /V (not) /Kids [9 0 R] >>");
            for file in [own, parents.annotation("/Subtype /Widget /Parent 7 0 R", GAP, blank)] {
                assert_eq!(words(&file.open()), format!("The tenant {expected} arrears today."), "{blank}");
            }
        }
    }
}

#[test]
fn a_field_changes_nothing_else_on_its_page() {
    let content = "BT /F2 12 Tf 72 850 Td (Set in Courier, near the top.) Tj ET";
    let with_field = Built::new(content).annotation(FIELD, [72, 100, 200, 116], "0 g");
    assert!(pixels(&with_field.open()) == pixels(&Built::new(content).open()));
}

#[test]
fn a_field_that_is_switched_off_is_not_read() {
    for flags in ["/F 2", "/F 32"] {
        let source = gapped().annotation(&format!("{FIELD} {flags}"), GAP, &line(3, 4, "not")).open();
        assert_eq!(words(&source), "The tenant is in arrears today.");
    }
}

#[test]
fn what_a_field_or_an_annotation_covers_is_hidden() {
    let over = [126, 696, 166, 712];
    let covers = [
        (FIELD, "0 0 40 16 re f"),
        (FIELD, "1 g 0 0 40 16 re f"),
        (&format!("{FIELD} /MK << /BG [0 0 0] >>"), ""),
        ("/Subtype /Square /IC [0 0 0] /C [0 0 0]", ""),
        ("/Subtype /Square", "1 g 0 0 40 16 re f"),
        ("/Subtype /Highlight /C [0 0 0] /QuadPoints [126 712 166 712 126 696 166 696]", ""),
        ("/Subtype /Ink", "14 w 0 8 m 40 8 l S"),
        ("/Subtype /Stamp", "0 0 40 16 re f"),
        ("/Subtype /FreeText /Contents (ask the client)", "1 g 0 0 40 16 re f"),
    ];
    for (entries, appearance) in covers {
        let source = plain().catalogue(FORM).annotation(entries, over, appearance).open();
        assert_eq!(seek(&source, SENTENCE).outcome, Outcome::NotVisible, "{entries}");
        assert_eq!(source.hidden(&Watch::default()).unwrap()[0].words, "waived", "{entries}");
    }
}

#[test]
fn own_comments_and_highlights_are_left_out_and_named() {
    let comment = format!("1 0 0 rg {}", line(2, 4, "PRIVILEGED: settle now"));
    let typed = "/Subtype /FreeText /Contents (PRIVILEGED: settle now)";
    let marks = [
        (typed, [72, 670, 300, 686], comment.as_str()),
        (typed, [210, 696, 350, 712], &comment),
        (typed, [370, 712, 560, 728], &comment),
        ("/Subtype /Highlight /C [1 1 0] /QuadPoints [70 712 210 712 70 696 210 696]", [70, 696, 210, 712], ""),
        ("/Subtype /Underline /C [1 0 0] /QuadPoints [70 712 210 712 70 696 210 696]", [70, 696, 210, 712], ""),
        ("/Subtype /Text /Contents (weak)", [30, 696, 50, 716], ""),
        ("/Subtype /Ink", [30, 690, 60, 720], "0 0 m 30 30 l S"),
        ("/Subtype /Circle /C [1 0 0]", [60, 660, 380, 760], ""),
    ];
    let clean = pixels(&plain().open());
    for (entries, area, appearance) in marks {
        let source = plain().annotation(entries, area, appearance).open();
        assert!(source.has_own_marks() && pixels(&source) == clean, "{entries} {area:?}");
        assert_eq!(seek(&source, SENTENCE).outcome, Outcome::Exact, "{entries}");
        assert!(!words(&source).contains("PRIVILEGED"));
    }
    let highlighted = plain().annotation(marks[3].0, marks[3].1, "").bytes();
    assert_eq!(crate::capture(&crate::run(highlighted, &[(SENTENCE, "p. 1")]))[0]["own_marks_left_out"], true);
}

#[test]
fn a_comment_that_hides_words_stays_without_its_text() {
    let page = |comment: &str| {
        let appearance = format!("1 g 0 0 150 16 re f 0 g {}", line(2, 4, comment));
        plain()
            .annotation(&format!("/Subtype /FreeText /Contents ({comment})"), [70, 696, 220, 712], &appearance)
            .open()
    };
    let source = page("settle below the limit");
    assert!(pixels(&source) == pixels(&page("we will win this")) && source.has_own_marks());
    assert_eq!(words(&source), "The court has read the papers and heard both sides.");
}

#[test]
fn a_comment_on_the_words_themselves_is_mentioned() {
    let source =
        plain().annotation("/Subtype /FreeText /Contents (not)", [120, 706, 150, 716], &line(1, 2, "not")).open();
    assert_eq!(seek(&source, SENTENCE).cautions, [ExcerptWarning::CommentLeftOut]);
    assert_eq!(seek(&source, "Quite other words").cautions, [ExcerptWarning::CommentsUnsearched]);
}

#[test]
fn struck_marked_and_replaced_words_carry_a_warning() {
    let quad = "/QuadPoints [126 712 166 712 126 696 166 696]";
    let drawn = |more: &str| Built::new(&(line(72, 700, SENTENCE) + more));
    let replaced = |stated: &str, shown: &str| {
        Built::new(&format!(
            "BT /F1 12 Tf 72 700 Td (The fee is ) Tj /Span << /ActualText ({stated}) >> BDC ({shown}) Tj EMC ( in full.) Tj ET"
        ))
    };
    let files = [
        (drawn("127 703 38 0.6 re f"), Some(ExcerptWarning::Struck)),
        (drawn("1 0 0 RG 0.3 w 127 704 m 165 704 l 72 500 m 90 500 l S"), Some(ExcerptWarning::Struck)),
        (drawn("127 702 38 0.5 re 127 704 38 0.5 re f"), Some(ExcerptWarning::Struck)),
        (drawn("127 703 38 0.6 re f").page("/Rotate 90"), Some(ExcerptWarning::Struck)),
        (
            plain().annotation(&format!("/Subtype /StrikeOut {quad}"), [126, 696, 166, 712], ""),
            Some(ExcerptWarning::Struck),
        ),
        (plain().annotation("/Subtype /Ink", [126, 701, 166, 707], "0 2 m 40 4 l S"), Some(ExcerptWarning::Struck)),
        (
            plain().annotation(&format!("/Subtype /Redact {quad}"), [126, 696, 166, 712], ""),
            Some(ExcerptWarning::MarkedForRedaction),
        ),
        (replaced("waived", "owed"), Some(ExcerptWarning::ReplacementText)),
        (replaced("waived", "WAIVED"), None),
        (drawn("72 698 140 0.6 re f"), None),
        (drawn("1 G 127 703 m 165 703 l 0.1 w S"), None),
        (Built::new(&format!("0.8 g 70 696 150 7 re f 0 g {}", line(72, 700, SENTENCE))), None),
    ];
    for (at, (file, warning)) in files.into_iter().enumerate() {
        let source = file.open();
        let finding = seek(&source, SENTENCE);
        assert_eq!((finding.outcome, finding.cautions), (Outcome::Exact, Vec::from_iter(warning)), "file {at}");
        assert_eq!(seek(&source, "The fee is").cautions, [], "file {at}");
    }
}

#[test]
fn words_marked_for_redaction_are_barred_in_the_image_of_their_neighbours() {
    let image = |name: &str, excerpt: &str| {
        let content = line(72, 716, "The court has read the papers.") + &line(72, 700, &format!("It names {name}"));
        let source = Built::new(&content).annotation("/Subtype /Redact", [120, 696, 200, 712], "").open();
        source.draw(&seek(&source, excerpt).passage.unwrap().places).unwrap().remove(0).png
    };
    assert!(image("Abel", "The court has read") == image("Able", "The court has read"));
    assert!(image("Abel", "It names Abel") != image("Able", "It names Able"));
}
