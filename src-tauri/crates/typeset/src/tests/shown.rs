//! What Word or a browser shows where the file's own text says something else, or nothing.

use locate::LandmarkKind::{Note, StarPage};

use super::docx::{self, docx_with};
use super::rtf::rtf;
use super::{check, labels, outline};
use crate::Format::{Docx, Html, Markdown, Rtf};
use crate::numerals::Numeral;

/// Each case stands between "a" and "b".
#[track_caller]
fn check_word(cases: &[(&str, &str)]) {
    for (runs, shown) in cases {
        docx::check(&format!("<p>«a »{runs}« b»</p>"), &format!("a {shown} b").replace("  ", " "));
    }
}

#[track_caller]
fn check_rtf(cases: &[(&str, &str)]) {
    let fonts = r"{\fonttbl{\f0 Times;}{\f1\fcharset2{\*\panose 05}Symbol;}{\f2\fcharset0 WP TypographicSymbols;}
        {\f3\fcharset2 Wingdings;}{\f4\fcharset2 Pictures;}}";
    for (body, shown) in cases {
        assert_eq!(
            outline(Rtf, &rtf(&format!("{fonts}a {body} b"))),
            format!("a {shown} b").replace("  ", " "),
            "{body}"
        );
    }
}

fn field(data: &str, instruction: &str, result: Option<&str>) -> String {
    let result = result.map(|words| format!("<r><fldChar fldCharType='separate'/></r>«{words}»")).unwrap_or_default();
    format!(
        "<r><fldChar fldCharType='begin'><ffData>{data}</ffData></fldChar></r><r><instrText>{instruction}</instrText></r>
        {result}<r><fldChar fldCharType='end'/></r>"
    )
}

#[test]
fn drop_downs_and_check_boxes() {
    let list = |choice| format!("<ddList>{choice}<listEntry val='is'/><listEntry val='is not'/></ddList>");
    let control =
        |properties, content| format!("<sdt><sdtPr>{properties}</sdtPr><sdtContent>{content}</sdtContent></sdt>");
    let items = "<dropDownList lastValue='n'><listItem value='y' displayText='is'/><listItem value='n' displayText='is not'/></dropDownList>";
    check_word(&[
        (&field(&list(""), "FORMDROPDOWN", None), "is"),
        (&field(&list("<result val='1'/>"), " FORMDROPDOWN ", None), "is not"),
        (&field(&list("<default val='1'/>"), "FORMDROPDOWN", Some("stale")), "is not"),
        (&field(&list("<result val='7'/>"), "FORMDROPDOWN", None), "[field]"),
        (&field("<checkBox><default val='0'/><checked/></checkBox>", "FORMCHECKBOX", None), "☒"),
        (&field("<checkBox><default val='1'/><checked val='0'/></checkBox>", "FORMCHECKBOX", None), "☐"),
        (&field("<textInput><default val='none'/></textInput>", "FORMTEXT", Some("ten")), "ten"),
        (&field("<textInput><default val='none'/></textInput>", "FORMTEXT", None), "none"),
        (&control(items, "«is not»"), "is not"),
        (&control(items, ""), "is not"),
        (&control("<checkbox><checked val='1'/></checkbox>", ""), "☒"),
    ]);
    let form = |name, state| format!(r"{{\field{{\*\fldinst {name}{{\*\formfield{{{state}}}}}}}{{\fldrslt}}}}");
    check_rtf(&[
        (&form("FORMDROPDOWN", r"\ffres1{\*\ffname no}{\*\ffl is}{\*\ffl isn\'92t}"), "isn’t"),
        (&form("FORMDROPDOWN", r"\ffres25\ffdefres1{\*\ffl is}{\*\ffl is not}"), "is not"),
        (&format!(r"{{\v {}}}", form("FORMDROPDOWN", r"{\*\ffl no}")), ""),
        (&form("FORMCHECKBOX", r"\ffres25\ffdefres1"), "☒"),
        (&form("FORMCHECKBOX", r"\ffres0\ffdefres1"), "☐"),
    ]);
    check(
        Html,
        &[
            ("a <select><option>is<option selected>is not</select> b", "a is not b"),
            ("a <select><optgroup label=x><option>is<option>is not</select> b", "a is b"),
            ("<input type=checkbox checked> a <input type=CHECKBOX> b <input type=radio> c", "☒ a ☐ b ○ c"),
            ("a <input value=not> <textarea>now</textarea> <input type=hidden value=no> b", "a not now b"),
            ("<input> a <input type=password value=no> b <input>", "a [blank] b"),
        ],
    );
}

#[test]
fn symbol_fonts_and_fields() {
    let run = |font, text| format!("<r><rPr><rFonts ascii='{font}' hAnsi='{font}'/></rPr><t>{text}</t></r>");
    let symbol = |font, code| format!("<r><sym font='{font}' char='{code}'/></r>");
    check_word(&[
        (&run("Symbol", "m \u{f0b3}£-±ò~"), "μ ≥≤−±∫∼"),
        (&run("WP TypographicSymbols", "A'@=CYf"), "“§”’—…⅞"),
        (&run("Webdings", "a"), "\u{fffd}"),
        (&run("Segoe UI Symbol", "m"), "m"),
        (&(symbol("Wingdings", "F0FE") + &symbol("Wingdings 2", "F0A3") + &symbol("Arial", "00A7")), "☑☐§"),
        (&field("", r#"SYMBOL 167 \f "Times New Roman" \s 12"#, None), "§"),
        (&field("", r#"symbol 0xB1 \f "Symbol""#, Some("stale")), "±"),
        (r"<fldSimple instr='SYMBOL 8805 \u'/>", "≥"),
        (&field("", "MACROBUTTON NoMacro is not", None), "is not"),
        (&field("", "LISTNUM", None), "[field]"),
        (&field("", r"SEQ CHAPTER \h \r 1", None), ""),
    ]);
    check_rtf(&[
        (r"{\f1 m\'b3\u-3987?}{\f2 A'@}{\f3\'fe}{\f4 m}", "μ≥μ“§”☑\u{fffd}"),
        (r#"{\field{\*\fldinst SYMBOL 45 \\f "Symbol" \\s 12}{\fldrslt\f1\fs24}}5"#, "−5"),
        (r"it\u8217\rquote s\u8212\emdash\u160\~so", "it’s—\u{a0}so"),
        (r"{\upr{?}{\*\ud{\u8805?}}}", "≥"),
    ]);
    check(Html, &[("5 <font face=Symbol>m</font>g <i style='font-family:\"Wingdings\", serif'>þ</i>", "5 μg ☑")]);
}

#[test]
fn capitals() {
    check_word(&[
        ("<r><rPr><caps/></rPr><t>as is, 5 µg</t></r>", "AS IS, 5 µG"),
        ("<r><rPr><smallCaps/></rPr><t>Rev.</t></r>", "Rev."),
    ]);
    check_rtf(&[(r"{\caps as\caps0  is}", "AS is")]);
    check(
        Html,
        &[
            ("<p style='text-transform:uppercase'>as <i style='text-transform:none'>is</i>", "AS is"),
            (
                "<p style='text-transform:capitalize'>buyer's r<b>isk</b> <i style='text-transform:lowercase'>NOW</i>",
                "Buyer's Risk now",
            ),
        ],
    );
    docx::check("<p><pPr><framePr dropCap='drop'/></pPr>«W»</p><p>«harves»</p>", "Wharves");
    check_rtf(&[(r"\par{\dropcapli3\dropcapt1 W\par}harves", "¦ Wharves")]);
    check(Html, &[("<div style='float:left'>W</div>harves", "Wharves")]);
}

#[test]
fn numbers_in_words() {
    let written = [1, 2, 3, 5, 8, 9, 12, 20, 21, 100, 1015].map(|value| Numeral::OrdinalWords.write(value));
    let expected =
        "First,Second,Third,Fifth,Eighth,Ninth,Twelfth,Twentieth,Twenty-first,One hundredth,One thousand fifteenth";
    assert_eq!(written.join(","), expected);
    let cases = [
        ("cardinalText", "", "{Count Two} x"),
        ("ordinalText", "<caps/>", "{COUNT SECOND} x"),
        ("hebrew1", "", "{Count [number]} x"),
        ("decimal", "<vanish/>", "x"),
    ];
    for (numeral, format, shown) in cases {
        let list = format!(
            "<abstractNum abstractNumId='9'><lvl ilvl='0'><start val='2'/><numFmt val='{numeral}'/><lvlText val='Count %1'/>
            <rPr>{format}</rPr></lvl></abstractNum><num numId='9'><abstractNumId val='9'/></num>"
        );
        let bytes = docx_with("<p><pPr><numPr><numId val='9'/></numPr></pPr>«x»</p>", &[("numbering", &list)]);
        assert_eq!(outline(Docx, &bytes), shown);
    }
}

#[test]
fn what_cannot_be_laid_out_leaves_a_placeholder() {
    let picture =
        |points: u32| format!("<drawing><inline><extent cx='{}' cy='152400'/></inline></drawing>", points * 12_700);
    let text_box = "<pict><shape><textbox><txbxContent><p>«not»</p></txbxContent></textbox></shape></pict>";
    check_word(&[
        ("<oMath><f><num>«1»</num><den>«2»</den></f></oMath>", "[equation]"),
        ("<oMath>«x=2»</oMath>", "x=2"),
        (&field("", r"EQ \f(1,2)", None), "[equation]"),
        (&format!("<r>{}</r>", picture(40)), "[picture]"),
        (&format!("<r><rPr><color val='FFFFFF'/></rPr>{}</r>", picture(40)), "[picture]"),
        (&format!("<r><rPr><vanish/></rPr>{}</r>", picture(40)), ""),
        (&format!("<r>{0}{0}</r>", picture(12)), "□"),
        ("<r><object><shape style='width:30pt;height:14pt'/><OLEObject/></object></r>", "[picture]"),
    ]);
    docx::check(&format!("<p>«a »<r>{text_box}</r>« b»</p>"), "a [text box] b ¦ not");
    docx::check(
        &format!("<p><r>{0}</r></p><p><r>{1}</r>«a»<r>{1}</r></p><p><r>{0}</r></p>", picture(90), picture(9)),
        "a ¦ [picture]",
    );
    check_rtf(&[
        (r"{\mmath{\*\moMath{\mf{\mnum 1}{\mden 2}}}{\mmathPict{\pict 00}}}", "[equation]"),
        (r"{\*\shppict{\pict\picwgoal900\pichgoal240 00}}{\nonshppict{\pict 00}}", "[picture]"),
        (r"{\pict\picwgoal480\pichgoal480\picscalex50\picscaley50 00}", "□"),
        (r"{\object{\*\objdata 00}{\result{\pict 00}}} {\object{\*\objdata 00}}", "[picture] [picture]"),
    ]);
    check(
        Html,
        &[
            ("a <math><mfrac><mn>1</mn><mn>2</mn></mfrac></math> <math><mi>x</mi></math>", "a [equation] x"),
            ("a <img src=not.png alt=no> <svg><text>no</text></svg> b", "a [picture] [picture] b"),
            ("a <img width=14 height=14>b <img width=1 height=1><img hidden>c <img class=co_flag> d", "a □b c □ d"),
        ],
    );
}

#[test]
fn an_icon_is_drawn_as_ink_and_not_as_text() {
    let document = crate::read::read(Html, b"See <img width=14 height=14>Roe").unwrap();
    assert_eq!(crate::layout::lines_by_page(&document)[0][1].2, "See Roe");
}

#[test]
fn words_that_a_style_sheet_adds() {
    let clauses = "<style>ol { counter-reset: c; list-style: none } li { counter-increment: c }
        li::before { content: '§ ' counters(c, '.') ' ' }</style><ol><li>a<ol><li>b<li>c</ol><li>d</ol>";
    let cases = [
        ("<style>.n::before { content: 'Not' }</style>a <i class=n></i> b", "a Not b"),
        ("<style>p :after { content: ' (' attr(data-x) ')\\a7' }</style><p>a <i data-x=Void>b</i>", "a b (Void)§"),
        (
            "<style>i:before { content: 'no'; display: none } b::after { content: 'no'; color: #fff }</style><p><i>a</i><b></b>",
            "a",
        ),
        (
            "<style>p { counter-increment: n 2 } p::before { content: counter(n, upper-roman); float: left }</style><p>a<p>b",
            "II a ¦ IV b",
        ),
        ("<style>li::marker { content: '(' counter(list-item) ')' }</style><ol start=3><li>a</ol>", "{(3)} a"),
        (
            "<style>q::before, q::after { content: none } i::after { content: url(x.png) }</style><p><q>a</q><i></i>",
            "a[picture]",
        ),
        (clauses, "§ 1 a ¦ § 1.1 b ¦ § 1.2 c ¦ § 2 d"),
    ];
    check(Html, &cases);
    check(Markdown, &[("<style>em::before { content: 'not ' }</style>\n\nis *due*", "is not due")]);
}

#[test]
fn xhtml_is_read_as_xml() {
    let page = r#"<html xmlns="http://www.w3.org/1999/xhtml"><head><title/><style><![CDATA[ p > .x { display: none } ]]></style>
        </head><body><script src="a/b.js" /><p>a<br/><i class="x"/>b <![CDATA[< c]]><i class="x">no</i></p></body></html>"#;
    check(Html, &[(page, "a / b < c")]);
}

#[test]
fn each_star_page_is_set_once() {
    let scholar = "a <a class=gsl_pagenum href=#p240>240</a><a class=gsl_pagenum2 id=p240 href=#p240>*240</a> b";
    let margin =
        "<style>page-number::after { content: attr(label) }</style>a <page-number label=240>*240</page-number>b";
    check(
        Html,
        &[
            (scholar, "a *240 b"),
            (margin, "a *240b"),
            ("a <span>*240</span> <span class=margin>240</span> b <span>241</span>", "a *240 b 241"),
            ("a <page-number citation-index=2 label=421>*421</page-number>48 b", "a **421 48 b"),
            ("a<span class=star-pagination label=240> </span>b <sup class=star-pagination>241</sup>", "a *240 b *241"),
        ],
    );
    assert_eq!(labels(Html, scholar, StarPage), "240");
    check_rtf(&[(r"{\b *243}48", "*243 48")]);
    let noted =
        "<opinion><author>Roe, J.</author>a<footnotemark>1</footnotemark><footnote label=1><p>Note.</p></footnote>";
    check(Html, &[(noted, "Roe, J. ¦ a^1^ ¦ {1} Note.")]);
    assert_eq!(labels(Html, noted, Note), "1");
    let landmarks = crate::typeset(Html, format!("{noted}</opinion><p>Dissent.").as_bytes()).unwrap().landmarks;
    let notes = landmarks.iter().filter(|mark| mark.kind == locate::LandmarkKind::Note);
    assert_eq!(notes.map(|mark| &*mark.label).collect::<Vec<_>>(), ["1", ""]);
    let lexis = "<p>«a»<r><footnoteReference customMarkFollows='1' id='6'/></r>«4»« [*76] b»</p>";
    assert_eq!([labels(Docx, docx::docx(lexis), Note), labels(Docx, docx::docx(lexis), StarPage)], ["4", "76"]);
}
