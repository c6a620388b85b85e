use std::io::{Cursor, Write};

use locate::LandmarkKind::{Note, Paragraph};
use zip::write::SimpleFileOptions;

use super::{labels, outline, refusal};
use crate::Format::Docx;
use crate::{Error, limits};

const STYLES: &str = r#"
    <style styleId="Secret"><rPr><vanish/></rPr></style>
    <style styleId="Aside"><basedOn val="Secret"/></style>
    <style styleId="Ring"><basedOn val="Ring"/></style>
    <style styleId="Clause"><pPr><numPr><numId val="1"/></numPr></pPr></style>
    <style styleId="Subclause"><basedOn val="Clause"/></style>"#;
const NUMBERING: &str = r#"
    <abstractNum abstractNumId="0">
      <lvl ilvl="0"><start val="1"/><numFmt val="decimal"/><lvlText val="%1."/></lvl>
      <lvl ilvl="1"><start val="1"/><numFmt val="decimal"/><pStyle val="Subclause"/><lvlText val="%1.%2"/></lvl>
      <lvl ilvl="2"><start val="4"/><numFmt val="lowerRoman"/><lvlText val="(%3)"/></lvl>
    </abstractNum>
    <num numId="1"><abstractNumId val="0"/></num>
    <num numId="2"><abstractNumId val="0"/></num>
    <num numId="3"><abstractNumId val="0"/><lvlOverride ilvl="0"><startOverride val="7"/></lvlOverride></num>"#;
const NOTES: &str = r#"
    <note id="5"><p><r><footnoteRef/><t>Marked.</t></r></p></note>
    <note id="7"><p><r><t>(</t><footnoteRef/><t>)</t><tab/><t>Bracketed.</t></r></p></note>
    <note id="6"><p><r><t>2 U.S.C. § 7.</t></r></p></note>"#;

pub fn docx(body: &str) -> Vec<u8> {
    docx_with(body, &[])
}

/// Each `«words»` stands for a plain run. `more` adds to the usual parts, or gives others.
pub fn docx_with(body: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let body = format!("<body>{}</body>", body.replace('«', "<r><t>").replace('»', "</t></r>"));
    let usual =
        [("document", &*body), ("styles", STYLES), ("numbering", NUMBERING), ("footnotes", NOTES), ("endnotes", NOTES)];
    let mut parts = std::collections::BTreeMap::<_, String>::new();
    for (name, xml) in more.iter().chain(&usual) {
        parts.entry(*name).or_default().push_str(xml);
    }
    for (name, xml) in parts {
        zip.start_file(format!("word/{name}.xml"), SimpleFileOptions::default()).unwrap();
        write!(zip, "<part>{xml}</part>").unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[track_caller]
pub fn check(body: &str, expected: &str) {
    assert_eq!(outline(Docx, &docx(body)), expected, "{body}");
}

fn item(list: u8, level: u8) -> String {
    format!(r#"<p><pPr><numPr><ilvl val="{level}"/><numId val="{list}"/></numPr></pPr><r><t>x</t></r></p>"#)
}

#[test]
fn tracked_changes_are_accepted() {
    check("<p>«shall »<del><r><delText>not </delText></r></del><ins>«now »</ins>«pay»</p>", "shall now pay");
    check("<p><moveFrom>«no»</moveFrom><moveTo>«yes»</moveTo></p>", "yes");
    check("<p><pPr><rPr><del/></rPr></pPr>«runs »</p><p>«on»</p>", "runs on");
    check("<tbl><tr><trPr><del/></trPr><tc><p>«no»</p></tc></tr></tbl><p>«yes»</p>", "yes");
    let deleted = r#"<p><pPr><pStyle val="Clause"/><rPr><del/></rPr></pPr><del>«no»</del></p>"#;
    check(&format!("{}{deleted}{}", item(1, 0), item(1, 0)), "{1.} x ¦ {2.} x");
}

#[test]
fn hidden_text_is_left_out_and_struck_text_is_struck() {
    for hiding in ["<vanish/>", r#"<rStyle val="Aside"/>"#, r#"<color val="FFFFFF"/>"#, r#"<sz val="2"/>"#] {
        check(&format!("<p><r><rPr>{hiding}</rPr><t>no</t></r>«yes»</p>"), "yes");
    }
    check(r#"<p><pPr><pStyle val="Aside"/></pPr>«no»<r><rPr><vanish val="0"/></rPr><t>yes</t></r></p>"#, "yes");
    check(r#"<p><pPr><pStyle val="Ring"/></pPr><r><rPr><strike/></rPr><t>not</t></r></p>"#, "~not~");
}

#[test]
fn blacked_out_words_become_one_bar() {
    let cases = [
        (r#"<highlight val="black"/>"#, "███"),
        (r#"<color val="222222"/><highlight val="black"/>"#, "███"),
        (r#"<color val="000000"/><shd fill="000000"/>"#, "███"),
        (r#"<shd fill="000000"/>"#, "Dana Roe"),
        (r#"<color val="FFFFFF"/><highlight val="black"/>"#, "Dana Roe"),
        (r#"<highlight val="yellow"/>"#, "Dana Roe"),
    ];
    for (format, shown) in cases {
        let run = |words| format!("<r><rPr>{format}</rPr><t>{words}</t></r>");
        check(&format!("<p>«Ask »{}{}« first.»</p>", run("Dana "), run("Roe")), &format!("Ask {shown} first."));
    }
}

#[test]
fn fields_boxes_and_tables() {
    let mark = |kind| format!(r#"<r><fldChar fldCharType="{kind}"/></r>"#);
    let [begin, separate, end] = ["begin", "separate", "end"].map(mark);
    check(&format!("<p>{begin}«IF »{begin}{separate}«no»{end}{separate}«yes»{end}«!»</p>"), "yes!");
    check(&format!("<p>{begin}<r><instrText> SYMBOL 147 </instrText></r>{end}«a»</p>"), "“a");
    let text_box = "<txbxContent><p>«box»</p></txbxContent>";
    let choice =
        format!("<AlternateContent><Choice>{text_box}</Choice><Fallback>{text_box}</Fallback></AlternateContent>");
    check(&format!("<p>«a »<r>{choice}</r>«b»</p>"), "a b ¦ box");
    check("<tbl><tr><tc><p>«a»</p></tc><sdt><sdtContent><tc><p>«b»</p></tc></sdtContent></sdt></tr></tbl>", "|a|b|");
}

#[test]
fn automatic_numbers() {
    let items =
        [(1, 0), (1, 1), (1, 2), (1, 2), (2, 0), (2, 2), (3, 0), (3, 0), (0, 0)].map(|(list, at)| item(list, at));
    check(&items.concat(), "{1.} x ¦ {1.1} x ¦ {(iv)} x ¦ {(v)} x ¦ {2.} x ¦ {(iv)} x ¦ {7.} x ¦ {8.} x ¦ x");
    assert_eq!(labels(Docx, docx(&items.concat()), Paragraph), "1 1.1 2 7 8");
    let styled =
        ["Clause", "Subclause", "Subclause"].map(|style| format!(r#"<p><pPr><pStyle val="{style}"/></pPr>«x»</p>"#));
    check(&styled.concat(), "{1.} x ¦ {1.1} x ¦ {1.2} x");
}

#[test]
fn notes() {
    let calls = r#"<p><r><t>a</t><footnoteReference id="5"/><t> b</t><footnoteReference id="6"/>
        <t> c</t><endnoteReference id="6"/></r></p>"#;
    check(calls, "a^1^ b^2^ c^i^ ¦ ^i^ 2 U.S.C. § 7. —— ^1^ Marked. —— ^2^ 2 U.S.C. § 7.");
    check(r#"<p>«a»<r><footnoteReference id="7"/></r></p>"#, "a^1^ —— (^1^)→Bracketed.");
    let from_nine = format!(r#"{calls}<sectPr><footnotePr><numStart val="9"/></footnotePr></sectPr>"#);
    assert_eq!(labels(Docx, docx(&from_nine), Note), "i 9 10");
    check(r#"<p>«a»<r><footnoteReference customMarkFollows="1" id="6"/><t>*</t></r></p>"#, "a* —— ^*^ 2 U.S.C. § 7.");
}

#[test]
fn refusals() {
    assert_eq!(refusal(Docx, b"\xD0\xCF\x11\xE0\xA1\xB1"), Error::ProtectedDocx);
    assert!(matches!(refusal(Docx, "<html>"), Error::DamagedDocx(_)));
    assert!(matches!(refusal(Docx, docx("<p>")), Error::DamagedDocx(_)));
    let lost_note = docx(r#"<p>«a»<r><footnoteReference id="9"/></r></p>"#);
    let endless_field = docx(r#"<p>«a»<r><fldChar fldCharType="begin"/></r></p><p>«lost»</p>"#);
    let whole = docx("<p>«a»</p>");
    for damaged in [&lost_note, &endless_field, &whole[..whole.len() - 30]] {
        assert!(matches!(refusal(Docx, damaged), Error::DamagedDocx(_)));
    }
    assert_eq!(refusal(Docx, docx("<altChunk/>")), Error::EmbeddedPart);
    let nested = |open: &str, close: &str| docx(&(open.repeat(20_000) + &close.repeat(20_000)));
    assert_eq!(refusal(Docx, nested("<tbl><tr><tc>", "</tc></tr></tbl>")), Error::TooDeep);
    assert_eq!(refusal(Docx, nested("<p><r>", "</r></p>")), Error::TooDeep);
}

#[test]
fn a_zip_bomb_is_refused_even_if_it_lies_about_its_size() {
    let mut bomb = docx(&" ".repeat(limits::MARKUP_BYTES));
    assert_eq!(refusal(Docx, &bomb), Error::TooLarge { limit: limits::MARKUP_BYTES });
    let directory = bomb.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    bomb[directory + 24..][..4].copy_from_slice(&100_u32.to_le_bytes());
    assert!(matches!(refusal(Docx, &bomb), Error::TooLarge { .. } | Error::DamagedDocx(_)));
}
