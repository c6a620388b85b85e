//! Shapes drawn over the text or behind it.

use super::docx::{self, docx_with};
use super::rtf::rtf;
use super::{check, outline};
use crate::{Format, typeset};

const NONE: &str = "one ¦ two ¦ three ¦ four";
const FIRST: &str = "███ ¦ two ¦ three ¦ four";
const SECOND: &str = "one ¦ ███ ¦ three ¦ four";
const THIRD: &str = "one ¦ two ¦ ███ ¦ four";
const ALL: &str = "███ ¦ ███ ¦ ███ ¦ ███";
/// Each paragraph takes about 36 points.
const SPACING: &str = r#"<docDefaults><pPrDefault><pPr><spacing after="480"/></pPr></pPrDefault></docDefaults>"#;

/// Four paragraphs, with the drawing anchored in the second.
fn in_word(drawing: &str) -> String {
    let body = format!("<p>«one»</p><p>«two»<r>{drawing}</r></p><p>«three»</p><p>«four»</p>");
    outline(Format::Docx, &docx_with(&body, &[("styles", SPACING)]))
}

#[test]
fn an_older_word_shape_hides_the_paragraphs_that_it_may_reach() {
    let cases = [
        ("", "fillcolor='black'>", SECOND),
        ("", ">", SECOND),
        ("margin-top:36pt", "fillcolor='black [3213]'>", THIRD),
        ("margin-top:-.5in", ">", FIRST),
        ("margin-top:72pt;mso-position-vertical-relative:page", ">", FIRST),
        ("mso-position-vertical-relative:inner-margin-area", ">", ALL),
        ("z-index:-5", "fillcolor='#111'>", SECOND),
        ("z-index:-5", "fillcolor='yellow'>", NONE),
        ("", "filled='f'>", NONE),
        ("", "filled='f' strokeweight='12pt'>", SECOND),
        ("", "fillcolor='yellow'><fill opacity='.4'/>", NONE),
        ("", "fillcolor='black'><wrap type='square'/>", NONE),
        ("margin-left:-72pt", ">", NONE),
        ("margin-top:20pt;mso-position-vertical-relative:page", ">", NONE),
        ("visibility:hidden", ">", NONE),
    ];
    for (style, rest, shown) in cases {
        let shape =
            format!("<pict><rect style='position:absolute;width:60pt;height:13pt;{style}' {rest}</rect></pict>");
        assert_eq!(in_word(&shape), shown, "{shape}");
    }
}

#[test]
fn a_newer_word_shape_does_too() {
    let black = "<wsp><spPr><solidFill><schemeClr val='tx1'/></solidFill></spPr></wsp>";
    let faint = "<wsp><spPr><solidFill><srgbClr val='FFFF00'><alpha val='40000'/></srgbClr></solidFill></spPr></wsp>";
    let styled = "<wsp><spPr/><style><fillRef idx='1'><schemeClr val='accent1'/></fillRef></style></wsp>";
    let cases = [
        ("0", "paragraph", 0, "wrapNone", black, SECOND),
        ("0", "paragraph", 36, "wrapNone", styled, THIRD),
        ("0", "margin", 0, "wrapNone", "<pic/>", FIRST),
        ("1", "paragraph", 0, "wrapNone", black, SECOND),
        ("1", "paragraph", 0, "wrapNone", "<pic/>", NONE),
        ("0", "paragraph", 0, "wrapNone", faint, NONE),
        ("0", "paragraph", 0, "wrapNone", "<wsp><spPr><noFill/></spPr></wsp>", NONE),
        ("0", "paragraph", 0, "wrapTopAndBottom", black, NONE),
    ];
    for (behind, origin, points, wrap, shape, shown) in cases {
        let drawing = format!(
            "<drawing><anchor behindDoc='{behind}'><positionV relativeFrom='{origin}'><posOffset>{}</posOffset></positionV>
            <extent cx='762000' cy='165100'/><{wrap}/><graphic>{shape}</graphic></anchor></drawing>",
            points * 12_700
        );
        assert_eq!(in_word(&drawing), shown, "{drawing}");
    }
}

#[test]
fn a_shape_keeps_to_its_page_and_reaches_cells_notes_and_text_boxes() {
    let shape = |style| format!("<r><pict><rect style='position:absolute;width:60pt;height:12pt;{style}'/></pict></r>");
    let (here, anywhere) = (shape(""), shape("mso-position-vertical-relative:inner-margin-area"));
    docx::check(&format!("<p>«a»</p><p><pPr><pageBreakBefore/></pPr>{anywhere}«b»</p>"), "a ¦ ███");
    let at_top = shape("mso-position-vertical-relative:margin");
    docx::check(
        &format!("<p>«a»</p><p><pPr><sectPr/></pPr></p><p>«b»</p><p/><p>{at_top}«c»</p><sectPr/>"),
        "a ¦ ███ ¦ c",
    );
    let rows = format!("<tr><tc><p>«a»</p></tc><tc><p>{here}«b»</p></tc></tr><tr><tc><p/><p>«c»</p></tc><tc/></tr>");
    docx::check(&format!("<tbl>{rows}</tbl>"), "|███|███| ¦ |c||");
    let low = shape("margin-top:500pt");
    docx::check(&format!("<p>«a»<r><footnoteReference id='6'/></r>{low}</p>"), "a^1^ —— ^1^ ███");
    let text_box = "<r><pict><shape style='position:absolute;width:90pt;height:12pt' filled='f'>
        <textbox><txbxContent><p>«boxed»</p></txbxContent></textbox></shape></pict></r>";
    docx::check(&format!("<p>{text_box}</p>"), "boxed");
    docx::check(&format!("<p>{text_box}{here}</p>"), "███");
}

#[test]
fn an_rtf_shape_does_too() {
    let property = |name, value| format!(r"{{\sp{{\sn {name}}}{{\sv {value}}}}}");
    let cases = [
        (r"\shptop0\shpbottom280\shpwr3", property("fillColor", 0), SECOND),
        (r"\shptop760\shpbottom1040\shpbypara", String::new(), THIRD),
        (r"\shptop1440\shpbottom1720\shpbypage", String::new(), FIRST),
        (r"\shptop0\shpbottom280\shpfblwtxt1", property("fillColor", 0), SECOND),
        (r"\shptop0\shpbottom280\shpfblwtxt1", String::new(), NONE),
        (r"\shptop0\shpbottom280", property("fFilled", 0), NONE),
        (r"\shptop0\shpbottom280\shpwr2", property("fillColor", 0), NONE),
    ];
    let with =
        |drawing: &str| outline(Format::Rtf, &rtf(&format!(r"\sa480 one\par two{drawing}\par three\par four\par")));
    for (place, properties, shown) in cases {
        let shape = format!(r"{{\shp{{\*\shpinst\shpleft900\shpright2000{place}{properties}}}}}");
        assert_eq!(with(&shape), shown, "{shape}");
    }
    assert_eq!(with(r"{\*\do\dobypara\dprect\dpx900\dpy0\dpxsize900\dpysize280\dpfillpat1}"), SECOND);
}

#[test]
fn a_positioned_box_hides_what_it_is_placed_on() {
    let sheet = "<style>.r { position: relative } .r::after { content: ''; position: absolute; inset: 0; background: #000 }</style>";
    let bar = |style| format!("<i style='position:absolute;background:black;width:80px;height:18px;{style}'></i>");
    check(
        Format::Html,
        &[
            (&format!("{sheet}a <span class=r>no</span> b"), "a ███ b"),
            (&format!("{sheet}<div class=r><b style='position:relative;z-index:1'>yes</b></div>"), "yes"),
            (&format!("<p>a<p style='position:relative'>no{}<p>b", bar("top:0;left:90px")), "a ¦ ███ ¦ b"),
            (&format!("<p>a<p>{}no<p>b", bar("")), "a ¦ ███ ¦ b"),
            (&format!("<p>no<p>no<p>yes</p>{}", bar("top:30px")), "███ ¦ ███ ¦ yes"),
            (&format!("<p>no<p>yes</p>{}", bar("position:fixed;top:8px")), "███ ¦ yes"),
            (&format!("<p>a<p>no{}<p>b", bar("position:relative;left:-80px")), "a ¦ ███ ¦ b"),
            ("<p>a<p>no</p><div style='margin-top:-2em;height:1em;background:#000'></div><p>b", "a ¦ ███ ¦ b"),
            ("<p>no<svg style='position:absolute' width=80 height=18><rect/></svg>", "███"),
            (&format!("<p>{}yes", bar("height:2px")), "yes"),
            (&format!("<p>{}yes", bar("opacity:.3")), "yes"),
            (&format!("<p>{}yes", bar("display:none")), "yes"),
        ],
    );
}

#[test]
fn covered_words_are_listed_and_are_no_neighbours_of_others() {
    let shape = "<r><pict><rect style='position:absolute;width:60pt;height:12pt'/></pict></r>";
    let body = format!("<p>«one»<del>«gone»</del></p><p>«Dana Roe»{shape}</p><p>«three»</p>");
    let hidden = typeset(Format::Docx, &docx_with(&body, &[("styles", SPACING)])).unwrap().hidden;
    assert_eq!(hidden, [crate::Hidden { words: "gone Dana Roe".into(), before: "one".into(), after: "three".into() }]);
}
