//! Type on a fill of its own colour, wherever the fill comes from; and the reverse.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::docx::{self, docx_with};
use super::outline;
use super::rtf::rtf;
use crate::{Format, typeset};

const THEME: &str = r#"<themeElements><clrScheme><dk1><sysClr val="windowText" lastClr="000000"/></dk1>
    <accent1><srgbClr val="4472C4"/></accent1></clrScheme></themeElements>"#;

/// One file for each way of putting a fill behind "Nightjar". The colours are as "RRGGBB".
fn on_every_fill(ink: &str, fill: &str) -> Vec<(Format, String, Vec<u8>)> {
    let coloured = |template: &str| template.replace("INK", ink).replace("FILL", fill);
    let word = WORD_FILLS.iter().map(|(body, part, xml)| {
        let expand = |xml: &str| {
            let xml = xml.replace("RUN", "<r><rPr>COLOUR</rPr><t>Nightjar</t></r>");
            coloured(
                &xml.replace("COLOUR", r#"<color val="INK"/>"#).replace("SHADE", r#"<shd val="clear" fill="FILL"/>"#),
            )
        };
        let bytes = docx_with(&(expand(body) + WORD_END), &[(part, &expand(xml))]);
        (Format::Docx, format!("{body} {xml}"), bytes)
    });
    let channels = |hex: &str| [0, 2, 4].map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap());
    let entry = |hex| format!(r"\red{}\green{}\blue{};", channels(hex)[0], channels(hex)[1], channels(hex)[2]);
    let [red, green, blue] = channels(fill);
    let rich = RTF_FILLS.iter().map(|body| {
        let body = body.replace("FILL", &u32::from_le_bytes([red, green, blue, 0]).to_string());
        let bytes = rtf(&format!(r"{{\colortbl;{}{}}}{body}\par\pard\plain End", entry(ink), entry(fill)));
        (Format::Rtf, body, bytes)
    });
    let web = HTML_FILLS.iter().flat_map(|markup| {
        let page = coloured(markup) + "\n\n<p style='color:#000;background:#fff'>End";
        [Format::Html, Format::Markdown].map(|format| (format, page.clone(), page.clone().into_bytes()))
    });
    word.chain(rich).chain(web).collect()
}

const WORD_END: &str = "<p>«End»</p>";
/// A body, and something to add to one part of the file.
const WORD_FILLS: [(&str, &str, &str); 17] = [
    ("<p><r><rPr>COLOUR SHADE</rPr><t>Nightjar</t></r></p>", "styles", ""),
    (r#"<p><r><rPr>COLOUR<shd val="solid" color="FILL" fill="auto"/></rPr><t>Nightjar</t></r></p>"#, "styles", ""),
    (r#"<p><r><rPr>COLOUR<shd val="pct95" color="FILL" fill="808080"/></rPr><t>Nightjar</t></r></p>"#, "styles", ""),
    ("<p><pPr>SHADE</pPr>RUN</p>", "styles", ""),
    (r#"<p><pPr>SHADE</pPr><r><rPr>COLOUR<shd val="clear" fill="auto"/></rPr><t>Nightjar</t></r></p>"#, "styles", ""),
    ("<tbl><tr><tc><tcPr>SHADE</tcPr><p>RUN</p></tc></tr></tbl>", "styles", ""),
    ("<tbl><tr><tblPrEx>SHADE</tblPrEx><tc><p>RUN</p></tc></tr></tbl>", "styles", ""),
    ("<tbl><tblPr>SHADE</tblPr><tr><tc><tbl><tr><tc><p>RUN</p></tc></tr></tbl></tc></tr></tbl>", "styles", ""),
    ("<p>RUN</p>", "document", r#"<background color="FILL"/>"#),
    (
        r#"<p><r><rPr><rStyle val="B"/></rPr><t>Nightjar</t></r></p>"#,
        "styles",
        r#"<style styleId="A"><rPr>SHADE</rPr></style><style styleId="B"><basedOn val="A"/><rPr>COLOUR</rPr></style>"#,
    ),
    (r#"<p><pPr><pStyle val="A"/></pPr>RUN</p>"#, "styles", r#"<style styleId="A"><pPr>SHADE</pPr></style>"#),
    (
        "<p><pPr>SHADE</pPr>«Nightjar»</p>",
        "styles",
        "<docDefaults><rPrDefault><rPr>COLOUR</rPr></rPrDefault></docDefaults>",
    ),
    (
        r#"<tbl><tblPr><tblStyle val="B"/></tblPr><tr><tc><p>«Nightjar»</p></tc></tr></tbl>"#,
        "styles",
        r#"<style type="table" styleId="A"><tcPr>SHADE</tcPr></style>
           <style type="table" styleId="B"><basedOn val="A"/><rPr>COLOUR</rPr></style>"#,
    ),
    (
        r#"<tbl><tblPr><tblStyle val="A"/><tblLook firstRow="1"/></tblPr><tr><tc><p>«Nightjar»</p></tc></tr></tbl>"#,
        "styles",
        r#"<style type="table" styleId="A"><tblStylePr type="firstRow"><rPr>COLOUR</rPr><tcPr>SHADE</tcPr></tblStylePr></style>"#,
    ),
    (
        r#"<tbl><tblPr><tblStyle val="A"/><tblLook val="0000"/></tblPr><tr><tc/></tr><tr><tc><p>RUN</p></tc></tr></tbl>"#,
        "styles",
        r#"<style type="table" styleId="A"><tblStylePr type="band2Horz"><tcPr>SHADE</tcPr></tblStylePr></style>"#,
    ),
    (
        r##"<p><r><pict><rect fillcolor="#FILL"><textbox><txbxContent><p>RUN</p></txbxContent></textbox></rect></pict></r></p>"##,
        "styles",
        "",
    ),
    (
        r#"<p><r><drawing><inline><wsp><spPr><solidFill><srgbClr val="FILL"/></solidFill></spPr>
           <txbx><txbxContent><p>RUN</p></txbxContent></txbx></wsp></inline></drawing></r></p>"#,
        "styles",
        "",
    ),
];
/// Colour 1 is the ink and 2 the fill.
const RTF_FILLS: [&str; 13] = [
    r"{\cf1\highlight2 Nightjar}",
    r"{\cf1\chcbpat2 Nightjar}",
    r"{\cf1\cb2 Nightjar}",
    r"{\cf1\chshdng10000\chcfpat2 Nightjar}",
    r"\cbpat2{\cf1 Nightjar}",
    r"\shading10000\cfpat2{\cf1 Nightjar}",
    r"\trowd\cellx900\clcbpat2\cellx1800\intbl\cell{\cf1 Nightjar}\cell\row\pard",
    r"\trowd\clcbpat2\cellx900\intbl\cell\row\intbl{\cf1 Nightjar}\cell\row\pard",
    r"\intbl{\cf1 Nightjar}\cell{\trowd\clshdng10000\clcfpat2\cellx900\row}\pard",
    r"\trowd\trcbpat2\cellx900\intbl{\cf1 Nightjar}\cell\row\pard",
    r"\trowd\cellx900\intbl\itap2{\cf1 Nightjar}\nestcell{\*\nesttableprops\trowd\clcbpat2\cellx9\nestrow}\itap1\cell\row\pard",
    r"{\*\background{\shp{\*\shpinst{\sp{\sn fillColor}{\sv FILL}}}}}{\cf1 Nightjar}",
    r"{\shp{\*\shpinst\shpwr2{\sp{\sn fillColor}{\sv FILL}}{\shptxt\cf1 Nightjar\par}}}",
];
const HTML_FILLS: [&str; 9] = [
    "<span style='color:#INK;background:#FILL'>Nightjar</span>",
    "<div style='background:#FILL url(paper.png) no-repeat'><p><font color=INK>Nightjar</font></div>",
    "<table bgcolor='#FILL'><tr><td style='color:#INK'>Nightjar</table>",
    "<table><tr bgcolor=FILL><td style='color:#INK'>Nightjar</table>",
    "<body bgcolor='#FILL' text='#INK'>Nightjar",
    "<style>.a { background-color: #808080; color: #INK }</style><p class=a style='background:#FILL'>Nightjar",
    "<style>:root { --Bar: #FILL } b { color: var(--ink, #INK); background: var(--Bar) }</style><p><b>Nightjar</b>",
    "<p style='color:#INK;background:linear-gradient(to right, #FILL 0%, #FILL 100%)'>Nightjar",
    "<p style='color:#808080;-webkit-text-fill-color:#INK;background:#FILL'>Nightjar",
];

/// Whether the word is on the pages, and whether it is listed as hidden.
fn fate(format: Format, bytes: &[u8]) -> (bool, bool) {
    match crate::read::read(format, bytes) {
        Ok(document) => {
            let is_listed = document.hidden.iter().any(|hidden| hidden.words.contains("Nightjar"));
            (outline(format, bytes).contains("Nightjar"), is_listed)
        }
        // Every word of the file took the hiding colour, and there was nothing to lay out.
        Err(error) => (false, error == crate::Error::Empty),
    }
}

#[test]
fn light_type_on_a_dark_fill_is_seen_and_so_is_the_reverse() {
    for (ink, fill) in [("FFFFFF", "000000"), ("FFFFFF", "1F3864"), ("000000", "D9D9D9"), ("FF0000", "00B050")] {
        for (format, source, bytes) in on_every_fill(ink, fill) {
            assert_eq!(fate(format, &bytes), (true, false), "{ink} on {fill}: {source}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 12, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn type_on_nearly_its_own_colour_is_hidden(
        fill in prop_oneof![Just([0_u8; 3]), Just([255; 3]), any::<[u8; 3]>()],
        shift in prop::array::uniform3(-20..=20_i8),
    ) {
        let hex = |channels: [u8; 3]| channels.map(|channel| format!("{channel:02X}")).concat();
        let ink = std::array::from_fn(|index| fill[index].saturating_add_signed(shift[index]));
        for (format, source, bytes) in on_every_fill(&hex(ink), &hex(fill)) {
            prop_assert_eq!(fate(format, &bytes), (false, true), "{}", source);
        }
    }
}

#[test]
fn what_word_shows_of_themes_highlights_and_effects() {
    let cases = [
        (r#"<color val="FF0000" themeColor="background1"/>"#, "a b"),
        (r#"<color val="auto" themeColor="text1"/><shd themeFill="text1" themeFillTint="F2"/>"#, "a ███ b"),
        (r#"<color val="2F5496"/><shd fill="auto" themeFill="accent1" themeFillShade="BF"/>"#, "a ███ b"),
        (r#"<color themeColor="background1"/><shd themeFill="accent1"/>"#, "a x b"),
        (r#"<color val="FFFF00"/><highlight val="yellow"/>"#, "a ███ b"),
        (r#"<highlight val="darkBlue"/>"#, "a ███ b"),
        (r#"<color val="FFFFFF"/><shd fill="000000"/><highlight val="white"/>"#, "a b"),
        (r#"<shd val="solid" color="auto"/>"#, "a x b"),
        (r#"<color val="000000"/><shd val="pct25"/>"#, "a x b"),
        ("<textFill><noFill/></textFill>", "a b"),
    ];
    for (format, shown) in cases {
        let body = format!("<p>«a »<r><rPr>{format}</rPr><t>x</t></r>« b»</p>");
        assert_eq!(outline(Format::Docx, &docx_with(&body, &[("theme/theme1", THEME)])), shown, "{format}");
    }
}

#[test]
fn a_page_colour_that_word_may_not_show_is_not_relied_on() {
    let body = r#"<p><r><rPr><color val="FFFFFF"/></rPr><t>white </t></r>«automatic»</p>"#;
    for (settings, shown) in [("<displayBackgroundShape/>", "white automatic"), ("<zoom/>", "automatic")] {
        let bytes = docx_with(body, &[("document", r#"<background color="000000"/>"#), ("settings", settings)]);
        assert_eq!(outline(Format::Docx, &bytes), shown);
    }
}

#[test]
fn a_bar_with_no_words_under_it_still_parts_the_words_beside_it() {
    docx::check(r#"<p>«was »<r><rPr><highlight val="black"/></rPr><t>     </t></r>« fit»</p>"#, "was ███ fit");
    assert_eq!(outline(Format::Rtf, &rtf(r"{\colortbl;\red0\green0\blue0;}was {\chcbpat1     } fit")), "was ███ fit");
    super::check(
        Format::Html,
        &[
            ("was <span style='background:#000'>&nbsp;&nbsp;</span> fit", "was ███ fit"),
            ("was <i style='display:inline-block;width:4em;background:#000'></i> fit", "was ███ fit"),
            ("<span style='background:#000;color:#fff'><b>was</b>\n  <b>fit</b></span>", "was fit"),
        ],
    );
}

#[test]
fn what_a_browser_shows_of_other_colours() {
    super::check(
        Format::Html,
        &[
            ("a <b style='color:transparent;background:hsl(0, 0%, 5%)'>no</b>", "a ███"),
            ("a <b style='color:teal;background:currentColor'>no</b>", "a ███"),
            ("a <b style='color:var(--x);background:var(--x)'>no</b>", "a ███"),
            ("a <b style='filter:blur(4px)'>no</b> <mark style='color:yellow'>no</mark>", "a ███"),
            ("a <b style='color:rgb(0 0 0 / 5%)'>no</b> <b style='color:#fff;background:none'>no</b>", "a"),
            ("<p style='background:linear-gradient(navy, teal);color:#fff'>yes", "yes"),
            ("<style>a:link { color: #bbb }</style><p style='background:#222'><a href=x>yes</a>", "yes"),
            (
                "a <b style='text-decoration:line-through 1em'>no</b> <s style='text-decoration-thickness:2px'>b</s>",
                "a ███ ~b~",
            ),
            ("<link rel=stylesheet href=site.css><body bgcolor=black>yes", "yes"),
            (
                "<p style='visibility:hidden'>no<b style='visibility:initial'>yes</b><b style='visibility:unset'>no</b>",
                "yes",
            ),
        ],
    );
}

#[test]
fn comments_and_machinery_are_neither_shown_nor_listed() {
    let word = docx::docx(
        r#"<p><commentRangeStart id="1"/>«yes»<r><commentReference id="1"/><fldChar fldCharType="begin"/>
        <instrText>XE "no"</instrText><fldChar fldCharType="end"/></r></p>"#,
    );
    let rich = rtf(r"yes{\atnid no}{\*\atnauthor no}\chatn{\*\annotation no}{\field{\*\fldinst TA no}{\fldrslt}}");
    let web = b"<style>p{}</style>yes<a class=msocomanchor>[no1]</a><div hidden><script>no</script></div>\
        <div style='mso-element:comment-list'>no</div><!-- no -->";
    for (format, bytes) in [(Format::Docx, &word[..]), (Format::Rtf, &rich), (Format::Html, web)] {
        assert_eq!((outline(format, bytes), typeset(format, bytes).unwrap().hidden), ("yes".into(), Vec::new()));
    }
}

#[test]
fn hidden_words_are_listed_with_their_neighbours() {
    let word =
        docx::docx("<p><r><t>Ask </t></r><del><r><delText>Dana Roe</delText></r></del><r><t> first.</t></r></p>");
    let sources: [(_, &[u8]); 4] = [
        (Format::Docx, &word),
        (Format::Rtf, br"{\rtf1 Ask {\v Dana} {\v Roe} first.}"),
        (Format::Html, b"<script>no</script><p>Ask<p hidden>Dana <b>Roe</b><p>first."),
        (Format::Markdown, b"Ask <span style='background:black'>Dana *Roe*</span> first."),
    ];
    for (format, bytes) in sources {
        let expected = crate::Hidden { words: "Dana Roe".into(), before: "Ask".into(), after: "first.".into() };
        assert_eq!(typeset(format, bytes).unwrap().hidden, [expected], "{format:?}");
    }
    let long = format!("{}<i hidden>no</i>{}", "a ".repeat(20), " b".repeat(20));
    let hidden = typeset(Format::Html, long.as_bytes()).unwrap().hidden.remove(0);
    assert_eq!((hidden.before.split(' ').count(), hidden.after.split(' ').count()), (12, 12));
}
