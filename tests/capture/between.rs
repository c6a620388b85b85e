//! Ink between two matched words that is not text.

use capture::{Outcome, PinRefusal, Watch};

use crate::built::{Built, line, seek};

const EXCERPT: &str = "The hull was fit for sea";
const ABOVE: &str = "The surveyor came aboard at noon and stayed until dusk.";

fn picture(x: u32, y: u32, width: u32, height: u32) -> String {
    format!("q {width} 0 0 {height} {x} {y} cm BI /W 8 /H 1 /BPC 1 /CS /G /F /AHx ID 55> EI Q ")
}

#[test]
fn a_bar_or_a_picture_between_words_is_no_match_and_an_icon_is_typographic() {
    let lead = line(72, 716, ABOVE) + &line(72, 700, "The hull was");
    let gap = |ink: &str| Built::new(&format!("{lead}{}{ink}", line(190, 700, "fit for sea")));
    let next = |x, y, ink: &str| Built::new(&format!("{lead}{}{ink}", line(x, y, "fit for sea")));
    let shaded = format!("0.9 g 60 660 400 80 re f 0 g {lead}{}", line(190, 700, "fit for sea"));
    let files = [
        ("a bar", gap("145 697 40 13 re f"), Outcome::Near),
        ("a grey bar", gap("0.7 g 145 697 40 13 re f"), Outcome::Near),
        ("a picture", gap(&picture(150, 699, 30, 10)), Outcome::Near),
        ("a bar on a turned page", gap("145 697 40 13 re f").page("/Rotate 90"), Outcome::Near),
        ("a stamp", gap("").annotation("/Subtype /Stamp", [146, 696, 186, 712], &line(2, 4, "never")), Outcome::Near),
        (
            "handwriting",
            gap("").annotation("/Subtype /Ink", [146, 696, 186, 712], "2 w 2 2 m 8 14 l 14 2 l 20 14 l 30 2 l S"),
            Outcome::Near,
        ),
        (
            "words that the text layer drops",
            gap(&format!("/Span << /ActualText ( ) >> BDC {} EMC", line(150, 700, "never"))),
            Outcome::Near,
        ),
        ("a bar that ends the line", next(72, 684, "145 697 200 13 re f"), Outcome::Near),
        ("a bar that opens the line", next(160, 684, "72 681 84 13 re f"), Outcome::Near),
        ("a whole line barred", next(72, 668, "72 681 290 13 re f"), Outcome::Near),
        ("a picture of a line", next(72, 668, &picture(72, 682, 250, 10)), Outcome::Near),
        ("a signature to one side", next(72, 660, &picture(270, 672, 80, 36)), Outcome::Exact),
        ("an icon", gap(&picture(160, 700, 9, 9)), Outcome::Typographic),
        ("nothing", gap(""), Outcome::Exact),
        ("a blank to fill in", gap("145 698 40 0.6 re f"), Outcome::Exact),
        ("a table's rule", gap("60 690 m 165 690 l 165 713 l 300 713 l S"), Outcome::Exact),
        ("shading", Built::new(&shaded), Outcome::Exact),
        ("pleading rules", next(72, 684, "64 40 m 64 800 l 67 40 m 67 800 l S"), Outcome::Exact),
        ("a bar on another line", next(72, 684, "72 640 200 13 re f"), Outcome::Exact),
    ];
    for (name, file, outcome) in files {
        assert_eq!(seek(&file.open(), EXCERPT).outcome, outcome, "{name}");
    }
}

#[test]
fn the_redline_shows_where_the_bar_stands_and_no_pin_crosses_it() {
    let content = line(72, 700, "The hull was") + &line(190, 700, "fit for sea") + "145 697 40 13 re f";
    let source = Built::new(&content).open();
    let difference = seek(&source, EXCERPT).near.unwrap().difference;
    let parts: Vec<&str> = difference.iter().map(|change| change.text.as_str()).collect();
    assert_eq!(parts, ["The hull was", "[bar or picture]", "fit for sea"]);
    assert!(matches!(source.choice(EXCERPT, None, &Watch::default()), Err(PinRefusal::Interrupted)));
    let across = source.text().passage(0, source.text().len()).unwrap();
    assert!(source.show(&across).unwrap().is_none() && source.show_across_ink(&across).unwrap().is_some());
    assert_eq!(seek(&source, "fit for sea").outcome, Outcome::Exact);
}
