use std::fs;
use std::io::{Cursor, Write};

use tempfile::TempDir;

use super::*;

const CLEAN: &str = "citation,source,excerpt,locator\nAmes § 2,ames.txt,\"a tenant’s notice, in writing\",4\n";

fn open_as(name: &str, bytes: &[u8]) -> Result<Run, OpenError> {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("ames.txt"), "text").unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    Run::open(&folder.path().join(name), &Default::default())
}

fn csv(text: &str) -> Run {
    open_as("table.csv", text.as_bytes()).unwrap()
}

fn rows(run: &Run) -> Vec<(String, model::Wording, Support)> {
    run.items().iter().map(|item| (item.id.to_string(), item.wording.clone(), item.support)).collect()
}

/// A workbook whose one sheet has these rows, in Excel's XML. Style 1 is a date.
fn workbook(rows: &str) -> Vec<u8> {
    const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    let relation = |kind, target| {
        format!(r#"<Relationships><Relationship Id="r1" Type="{RELATIONS}/{kind}" Target="{target}"/></Relationships>"#)
    };
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in [
        ("_rels/.rels", relation("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", relation("worksheet", "worksheets/sheet1.xml")),
        (
            "xl/workbook.xml",
            format!(r#"<workbook xmlns:r="{RELATIONS}"><sheets><sheet name="A" r:id="r1"/></sheets></workbook>"#),
        ),
        (
            "xl/styles.xml",
            r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#.into(),
        ),
        ("xl/worksheets/sheet1.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
    ] {
        archive.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(xml.as_bytes()).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn text_cells(texts: &[&str]) -> String {
    texts.iter().map(|text| format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)).collect()
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    let clean = csv(CLEAN);
    assert_eq!(clean.items()[0].excerpt(), Some("a tenant’s notice, in writing"));
    assert_eq!((clean.items()[0].support, clean.coverage()), (Support::UserSupplied, Coverage::NotAssessed));
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        format!("Evidence for the reply,,,\n\n{},,,\n\n", CLEAN.replace("locator\n", "locator\n,,,\n")),
        "sep=;\nLOCATOR; Excerpt ;Notes;Source;Citation\n4;a tenant’s notice, in writing;ask;ames.txt ; Ames § 2"
            .into(),
        "citation\tsource\texcerpt\tlocator\nAmes § 2\tames.txt\ta tenant’s notice, in writing\t4\n".into(),
    ];
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = encoding_rs::WINDOWS_1252.encode(CLEAN).0.into_owned();
    for bytes in texts.map(String::into_bytes).into_iter().chain([utf16, windows]) {
        assert_eq!(rows(&open_as("T.CSV", &bytes).unwrap()), rows(&clean), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_workbook_gives_numbers_and_dates_as_typed_and_ignores_a_far_cell() {
    let header = text_cells(&["citation", "source", "excerpt", "locator", "date", "current"]);
    let row = text_cells(&["Ames", "ames.txt", "notice"])
        + r#"<c><v>4</v></c><c s="1"><v>45352</v></c><c t="b"><v>1</v></c>"#;
    let far = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let run =
        open_as("t.xlsx", &workbook(&format!(r#"<row r="3">{header}</row><row r="5">{row}</row>{far}"#))).unwrap();
    assert_eq!(
        rows(&run),
        rows(&csv("citation,source,excerpt,locator,date,current\nAmes,ames.txt,notice,4,2024-03-01,yes"))
    );
    assert_eq!(run.items()[0].stated.as_ref().unwrap().row_number, 5);
}

#[test]
fn a_faulty_row_is_named_by_its_number_and_spoils_no_other() {
    for (row, words) in [
        (",ames.txt,notice,", "no citation"),
        ("Bell,,notice,", "neither a source file nor a URL"),
        ("Bell,bell.pdf,notice,", "missing"),
        ("Bell,../ames.txt,notice,", "\"..\""),
        ("Bell,ames.txt,notice,perhaps", "neither yes nor no"),
        ("Bell,ames.txt,notice, in writing,no", "more cells"),
        ("Bell,ames.txt,\"notice,\nCole,ames.txt,rent,", "never closed"),
    ] {
        let run =
            csv(&format!("citation,source,excerpt,current\r\nAmes,ames.txt,\"two\r\nlines\",Yes\r\n\r\n{row}\r\n"));
        let [problem] = run.problems() else { panic!("{row}: {:?}", run.problems()) };
        assert!(problem.message.starts_with("Row 4: ") && problem.message.contains(words), "{}", problem.message);
        assert!(run.items()[0].excerpt_source().is_ok() && run.items()[1].excerpt_source().is_err(), "{row}");
    }
}

#[test]
fn a_stated_status_is_kept_and_raises_nothing() {
    let run = csv("citation,source,excerpt,url,status\nReport,,rents rose,https://example.org/r,VERIFIED by me");
    let item = &run.items()[0];
    assert_eq!((item.support, item.url()), (Support::UserSupplied, Some("https://example.org/r")));
    assert_eq!(item.stated.as_ref().unwrap().status.as_deref(), Some("VERIFIED by me"));
    assert!(run.is_valid());
}

#[test]
fn evidence_ids_survive_re_sorting() {
    let mut lines =
        ["Ames,ames.txt,notice,p. 2", "Ames,ames.txt,notice,p. 1", "Bell,ames.txt,rent,", "Bell,ames.txt,rent,"];
    let read = |lines: &[&str]| -> HashMap<_, _> {
        let run = csv(&format!("citation,source,excerpt,locator\n{}", lines.join("\n")));
        rows(&run).into_iter().map(|(id, row, _)| (id, row)).collect()
    };
    let before = read(&lines);
    lines.reverse();
    assert_eq!((before.len(), &before), (4, &read(&lines)));
    assert!(before.keys().all(|id| id.starts_with("table:")));
}

#[test]
fn what_is_no_table_is_refused_with_the_cause() {
    for (name, text, words) in [
        ("t.csv", "", "headings citation, source and excerpt"),
        ("t.csv", "case,file,quote\na,b,c", "headings citation, source and excerpt"),
        ("t.csv", "citation,source,excerpt,Source\n", "two columns headed \"source\""),
        ("t.xlsx", CLEAN, "not an Excel workbook"),
    ] {
        let error = open_as(name, text.as_bytes()).err().unwrap().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn the_starter_table_lists_the_documents_and_opens_as_a_run() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("cases")).unwrap();
    for name in ["=SUM(1).pdf", "cases/Ames, § 2.docx", "cases/~$Ames.docx", ".hidden.pdf", "old.csv"] {
        fs::write(folder.path().join(name), "").unwrap();
    }
    let table = starter_table(folder.path()).unwrap();
    assert!(String::from_utf8_lossy(&table).contains("\n'=SUM(1),'=SUM(1).pdf,"));
    fs::write(folder.path().join("new.csv"), table).unwrap();
    let run = Run::open(&folder.path().join("new.csv"), &Default::default()).unwrap();
    assert_eq!(run.items().iter().map(|item| &item.written).collect::<Vec<_>>(), ["=SUM(1)", "Ames, § 2"]);
    assert!(run.is_valid());
}
