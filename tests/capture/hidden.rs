//! One rule for hidden words, by every route that shows words.

use capture::{ExcerptWarning, Hidden, Layer, Outcome, PinRefusal, Position, Watch};

use crate::built::{Built, line, open, pixels, seek, words};
use crate::support::pdf_from_streams;

const VISIBLE: &str = "The informant lives above the bakery in town.";

/// The sentence, with a name after its second word that is drawn between these operators.
fn naming(name: &str, before: &str, after: &str) -> String {
    let rest = line(200, 700, "lives above the bakery in town.");
    format!("{}q {before} {} {after} Q {rest}", line(72, 700, "The informant"), line(150, 700, name))
}

const WAYS: [(&str, &str); 9] = [
    ("1 g", ""),
    ("0.95 g", ""),
    ("3 Tr", ""),
    ("", "148 696 50 14 re f"),
    ("", "1 g 148 696 50 14 re f"),
    ("", "148 696 25 14 re f"),
    ("0.08 g 148 696 50 14 re f 0 g", ""),
    ("0 0 1 1 re W n", ""),
    ("", "148 696 50 14 re f 1 g BT /F1 4 Tf 150 702 Td (- - - - - - - - - - - - - - - -) Tj ET"),
];

#[test]
fn no_route_gives_up_a_hidden_word() {
    let watch = Watch::default();
    for (before, after) in WAYS {
        let source = Built::new(&naming("Wagtail", before, after)).open();
        let way = format!("{before} | {after}");
        assert!(!words(&source).contains("tail") && words(&source).contains("bakery"), "{way}");
        assert_eq!(source.find("wagt", &watch).unwrap(), [], "{way}");
        assert_eq!(source.find("baker", &watch).unwrap().len(), 1, "{way}");
        assert!(!source.shows("Wagtail") && source.shows("BAKERY"), "{way}");
        let all = source.words_on(1).unwrap();
        let across = source.selection(all[0].start, all.last().unwrap().end);
        assert!(matches!(across, Err(PinRefusal::NotVisible)), "{way}");
        let near = format!("{:?} {:?}", seek(&source, VISIBLE), source.choice(VISIBLE, None, &watch));
        assert!(!near.contains("tail"), "{way}: {near}");
        assert_eq!(seek(&source, "lives above the bakery").outcome, Outcome::Exact, "{way}");
        let hidden = source.hidden(&watch).unwrap();
        assert!(hidden.len() == 1 && hidden[0].words.contains("tail"), "{way}: {hidden:?}");
    }
}

#[test]
fn dark_type_may_still_be_switched_off_or_faded() {
    let resources = "/Resources << /Font << /F1 3 0 R >> /Properties << /Off 7 0 R >> \
                     /ExtGState << /Clear << /ca 0 >> /Pale << /TR 8 0 R >> >> >>";
    let file = |before, after| {
        Built::new(&naming("Wagtail", before, after))
            .page(resources)
            .catalogue("/OCProperties << /OCGs [7 0 R] /D << /OFF [7 0 R] >> >>")
            .object("<< /Type /OCG /Name (Names) >>")
            .object("<< /FunctionType 2 /Domain [0 1] /C0 [1] /C1 [1] /N 1 >>")
    };
    for (before, after) in [("/OC /Off BDC", "EMC"), ("/Clear gs", "")] {
        assert_eq!(words(&file(before, after).open()), VISIBLE, "{before}");
    }
    assert_eq!(seek(&file("/Pale gs", "").open(), "Wagtail lives").outcome, Outcome::NotVisible);
}

#[test]
fn a_hidden_stretch_comes_with_the_visible_words_around_it() {
    let pages = [
        line(72, 700, "Nothing is hidden on the first page."),
        line(72, 700, "The sum paid was")
            + "1 g "
            + &line(175, 700, "forty thou-")
            + &line(72, 684, "sand dollars")
            + "0 g "
            + &line(145, 684, "in all."),
    ];
    let source = open("case.pdf", pdf_from_streams(&pages)).unwrap();
    let (words, after) = ("forty thousand dollars".to_owned(), "in all.".to_owned());
    let before = "Nothing is hidden on the first page. The sum paid was".to_owned();
    assert_eq!(source.hidden(&Watch::default()).unwrap(), [Hidden { words, before, after, page: Some(2) }]);
}

#[test]
fn the_search_for_hidden_words_can_be_cancelled_and_begun_again() {
    let (source, cancelled) = (Built::new(&naming("Wagtail", "1 g", "")).open(), Watch::default());
    cancelled.cancel();
    assert_eq!(source.hidden(&cancelled), Err(capture::Error::Cancelled));
    assert_eq!(source.hidden(&Watch::default()).unwrap().len(), 1);
}

#[test]
fn marked_and_replacement_words_are_withheld_from_an_export() {
    let marked = Built::new(&naming("Wagtail", "", "")).annotation("/Subtype /Redact", [148, 696, 198, 712], "").open();
    let replaced = Built::new(&naming("XXXXX", "/Span << /ActualText (Wagtail) >> BDC", "EMC")).open();
    for source in [&marked, &replaced] {
        assert_eq!(source.hidden(&Watch::default()).unwrap()[0].words, "Wagtail");
        assert!(!source.shows("Wagtail"));
    }
    assert_eq!(words(&replaced), VISIBLE);
}

#[test]
fn a_scans_layer_is_hidden_only_where_the_picture_is_barred() {
    let scan = format!("q 500 0 0 700 50 50 cm BI /W 800 /H 1 /BPC 1 /CS /G /F /AHx ID {}> EI Q ", "33".repeat(100));
    let hidden = |bar: &str| {
        let source = Built::new(&format!("{scan} {bar} 3 Tr {}", naming("Wagtail", "", ""))).open();
        source.hidden(&Watch::default()).unwrap().into_iter().map(|hidden| hidden.words).collect::<Vec<_>>()
    };
    assert_eq!(hidden(""), [""; 0]);
    assert_eq!(hidden("148 696 50 14 re f"), ["Wagtail"]);
    assert_eq!(hidden("148 696 30 14 re f"), ["Wagtail"]);
}

#[test]
fn a_laid_out_source_lists_what_it_hides_and_warns_of_what_it_strikes() {
    let page =
        "<p>The informant <span style='color:#000;background:#000'>Wagtail</span> lives here.<p>It is <s>not</s> so.";
    let source = open("case.html", page).unwrap();
    let hidden = source.hidden(&Watch::default()).unwrap();
    assert_eq!(
        (hidden[0].words.as_str(), hidden[0].before.as_str(), hidden[0].page),
        ("Wagtail", "The informant", None)
    );
    assert_eq!(seek(&source, "It is not so.").cautions, [ExcerptWarning::Struck]);
}

#[test]
fn an_image_holds_no_trace_of_faint_words() {
    for (before, after) in [("0.95 g", ""), ("0.08 g 148 696 50 14 re f 0 g", ""), ("", "148 699 50 7 re f")] {
        let page = |name| pixels(&Built::new(&naming(name, before, after)).open());
        assert!(page("Wagtail") == page("Dipper"), "{before} | {after}");
    }
}

#[test]
fn white_padding_dots_are_layout() {
    let padded = |number: u32, words: &str| {
        let y = 724 - 24 * number;
        format!("BT /F2 12 Tf 60 {y} Td 1 g (\\267) Tj 0 g ({number}) Tj 1 g (\\267 \\267) Tj 0 g ({words}) Tj ET ")
    };
    let mut lines =
        vec!["Q. Did you see it?) Tj 1 g (\\267) Tj 0 g ( Tell us", "what you saw.) Tj 1 g ( . . .) Tj 0 g ("];
    lines.extend(["A. I did not.", "Q. Why not?", "A. It was dark.", "Q. At noon?", "A. Yes."]);
    let source = Built::new(&(1..).zip(lines).map(|(number, words)| padded(number, words)).collect::<String>()).open();
    assert_eq!(seek(&source, "Did you see it? Tell us what you saw. A. I did not.").outcome, Outcome::Exact);
    assert_eq!(source.hidden(&Watch::default()).unwrap(), []);
}

#[test]
fn words_printed_several_times_for_boldness_show() {
    let copies =
        ["0 0", "0.25 0", "0 0.25", "0.25 0.25"].map(|by| format!("q 1 0 0 1 {by} cm {} Q ", line(72, 700, VISIBLE)));
    let source = Built::new(&copies.concat()).open();
    assert_eq!(seek(&source, VISIBLE).outcome, Outcome::Exact);
    assert_eq!(source.hidden(&Watch::default()).unwrap(), []);
}

#[test]
fn a_watermark_is_not_offered_for_selection() {
    let lines =
        ["The first line of the opinion runs on", "to the second line, which lies", "under the mark, and ends."];
    let text: String = (0..).zip(lines).map(|(at, words)| line(72, 700 - 14 * at, words)).collect();
    let source = Built::new(&format!("0.85 g BT /F1 30 Tf 80 682 Td (Proof Copy) Tj ET 0 g {text}")).open();
    assert_eq!(words(&source), lines.join(" "));
    let all = source.words_on(1).unwrap();
    assert_eq!(source.selection(all[0].start, all.last().unwrap().end).unwrap().words, lines.join(" "));
    assert_eq!(source.hidden(&Watch::default()).unwrap(), []);
}

#[test]
fn a_position_in_recognised_words_is_never_read_in_the_text_layer() {
    let source = Built::new(&line(72, 700, VISIBLE)).open();
    let word = source.words_on(1).unwrap().remove(1);
    assert_eq!(source.selection(word.start, word.end).unwrap().words, "informant");
    let [start, end] = [word.start, word.end].map(|position| Position { layer: Layer::Ocr, ..position });
    assert!(matches!(source.selection(start, end), Err(PinRefusal::NothingSelected)));
    assert!(matches!(source.selection(word.start, end), Err(PinRefusal::TwoLayers)));
}

#[test]
fn a_pin_on_a_lost_ligature_carries_a_warning() {
    let map = "1 begincodespacerange <00> <FF> endcodespacerange 2 beginbfchar <01> <0066> <02> <00660069> endbfchar";
    let font = "<< /Type /Font /Subtype /Type1 /BaseFont /Times-Roman /Encoding << /Differences [1 /fi /fi] >> /ToUnicode 8 0 R >>";
    let content = "BT /F3 12 Tf 72 700 Td (It must be \\001led, if the thief fled, in the \\002rst office.) Tj ET";
    let file = Built::new(content).page("/Resources << /Font << /F3 7 0 R >> >>").object(font);
    let source = file.object(&format!("<< /Length {} >>\nstream\n{map}\nendstream", map.len())).open();
    let warnings = |words| source.choice(words, None, &Watch::default()).unwrap().warnings().to_vec();
    assert_eq!(warnings("must be fled"), [ExcerptWarning::LostLigature]);
    assert_eq!(warnings("the thief fled, in the first office"), []);
}

/// More pages than stay open, and more text than a worker keeps for their surveys.
#[test]
fn each_page_of_a_long_source_has_its_own_hidden_word() {
    let page = |number: u32| {
        let filler =
            (0..50).map(|row| line(72, 680 - 13 * row, &format!("{number} and so on, and so forth, ").repeat(3)));
        naming(&format!("Wren{number}"), "1 g", "") + &filler.collect::<String>()
    };
    let pages: Vec<String> = (1..=70).map(page).collect();
    let hidden = open("long.pdf", pdf_from_streams(&pages)).unwrap().hidden(&Watch::default()).unwrap();
    let found: Vec<_> = hidden.into_iter().map(|hidden| (hidden.page, hidden.words)).collect();
    assert_eq!(found, (1..=70).map(|number| (Some(number), format!("Wren{number}"))).collect::<Vec<_>>());
}
